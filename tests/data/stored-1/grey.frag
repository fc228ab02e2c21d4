#pragma shadervid --size 16 --fps 2 --duration 4
void mainImage(out vec4 c, in vec2 p) { c = vec4(vec3(30. * float(iFrame)) / 255., 1); }
