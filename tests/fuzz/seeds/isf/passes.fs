/*{"ISFVSN":"2","INPUTS":[{"NAME":"level","TYPE":"float","DEFAULT":0.5,"MIN":0,"MAX":1},
{"NAME":"tint","TYPE":"color","DEFAULT":[1,0,0,1]},{"NAME":"at","TYPE":"point2D"},
{"NAME":"mode","TYPE":"long","VALUES":[0,1],"DEFAULT":1},{"NAME":"on","TYPE":"bool","DEFAULT":true},
{"NAME":"inputImage","TYPE":"image"},{"NAME":"song","TYPE":"audioFFT","MAX":16}],
"PASSES":[{"TARGET":"last","PERSISTENT":true,"FLOAT":true,"WIDTH":"floor($WIDTH/2.0)*$level","HEIGHT":8},{}]}*/
void main() { gl_FragColor = PASSINDEX == 0 ? tint : IMG_NORM_PIXEL(last, isf_FragNormCoord); }
