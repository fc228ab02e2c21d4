// The vertex stage of a pass with no vertex shader: one triangle over the viewport.
void main() {
#if SV_HOISTED
    sv_start();
#endif
    gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
}
