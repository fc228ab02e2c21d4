/*{"PERSISTENT_BUFFERS":["a"],"IMPORTED":{"b":{"PATH":"b.png"}},"PASSES":[{"TARGET":"a"}],}*/
void main() { gl_FragColor = IMG_THIS_PIXEL(a) + vv_FragNormCoord.xyxy * TIME; }
