#ifdef GL_ES
precision mediump float;
#endif
struct Light { vec3 at; float power[2]; };
uniform Light lights[2];
uniform vec2 offset = vec2(1, -2) * .5;
uniform sampler2D picture;
layout(std140) uniform Block { mat3 turn; } block;
varying vec2 v_texcoord;
float round(float x);
float round(float x) { return floor(x + .5); }
void main(void) {
    vec2 sample = gl_FragCoord.xy / resolution + offset * cos(time);
    for (float i = 0.; i < 4.; i += 1.) sample += normalize(lights[1].at.xy) / i;
    gl_FragColor = texture2D(picture, v_texcoord) * round(sample.x);
}
