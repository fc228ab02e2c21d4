// The main() around a user's vertex shader.
uniform vec4 sv_window; // scale and shift, from the whole frame to this piece and this sample

void main() {
    sv_start();
    sv_shade();
    gl_Position.xy = gl_Position.xy * sv_window.xy + gl_Position.w * sv_window.zw;
}
