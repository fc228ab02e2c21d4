#iChannel0 "self"
#iChannel0::WrapMode "Repeat"
#iUniform vec2 at = vec2(1, 2) in { 0, 5 }
#iKeyboard
#pragma glslify: f = require(./a, g = h, n = 9)
#pragma glslify: export(f)
uniform sampler2D logo; // logo.png?repeat=true
in VertexData { vec2 v_texcoord; } inData;
void main() { gl_FragColor = vec4(inData.v_texcoord, at); }
