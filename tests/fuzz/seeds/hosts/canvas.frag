#pragma glslify: other = require('./other.glsl', size = gain)
#pragma glslify: export(main)
uniform sampler2D u_tex0; // pictures/a.png
uniform sampler2D u_buffer0; // 3x2
uniform vec2 u_resolution;
uniform float fGlobalTime, gain;
in VertexData { vec4 v_position; vec2 v_texcoord; } inData;
void main() { gl_FragColor = texture2D(u_tex0, gl_FragCoord.xy / u_resolution) * fGlobalTime; }
