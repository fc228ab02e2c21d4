uniform vec2 r, m;
uniform float t, f, s;
uniform sampler2D b;
vec4 o;
#define FC gl_FragCoord

const float PI = 3.141592653589793, PI2 = 2. * PI;

vec3 hsv(float hue, float saturation, float value) {
    vec3 wheel = clamp(abs(6. * fract(hue + vec3(3, 2, 1) / 3.) - 3.) - 1., 0., 1.);
    return value * mix(vec3(1), wheel, saturation);
}

mat2 rotate2D(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }

// Rodrigues' formula.
mat3 rotate3D(float angle, vec3 axis) {
    vec3 k = normalize(axis);
    mat3 turn = mat3(0, k.z, -k.y, -k.z, 0, k.x, k.y, -k.x, 0);
    return mat3(cos(angle)) + sin(angle) * turn + (1. - cos(angle)) * outerProduct(k, k);
}

float fsnoise(vec2 at) { return fract(43758.5453 * sin(dot(at, vec2(12.9898, 78.233)))); }
float fsnoiseDigits(vec2 at) { return fract(437.585453 * sin(dot(at, vec2(.129898, .78233)))); }

// Simplex noise. The hash, the gradients and the scales are those of McEwan, Sheets, Gustavson and
// Richardson's "Efficient computational noise in GLSL", so that the pattern is the site's.
#define SV_HASHES(T) \
    T mod289(T x) { return x - 289. * floor(x * (1. / 289.)); } \
    T permute(T x) { return mod289(x * (34. * x + 1.)); } \
    T taylorInvSqrt(T x) { return 1.79284291400159 - .85373472095314 * x; }
SV_HASHES(float) SV_HASHES(vec2) SV_HASHES(vec3) SV_HASHES(vec4)

// What one corner adds: its gradient's slope, faded out at a squared distance of `reach`.
float sv_corner(vec4 gradient, vec4 away, float reach) {
    float fade = max(reach - dot(away, away), 0.);
    return fade * fade * fade * fade * taylorInvSqrt(dot(gradient, gradient)) * dot(gradient, away);
}

float snoise2D(vec2 at) {
    const float skew = .366025403784439, unskew = .211324865405187;
    vec2 cell = floor(at + skew * (at.x + at.y)), inside = at - cell + unskew * (cell.x + cell.y);
    vec2 rank = inside.x > inside.y ? vec2(1, 0) : vec2(0, 1);
    float sum = 0.;
    for (float k = 0.; k < 3.; k++) {
        vec2 corner = step(2. - k, rank), id = mod289(cell) + corner;
        float x = 2. * fract(permute(permute(id.y) + id.x) / 41.) - 1.;
        sum += sv_corner(vec4(x - floor(x + .5), abs(x) - .5, 0, 0), vec4(inside - corner + k * unskew, 0, 0), .5);
    }
    return 130. * sum;
}

float snoise3D(vec3 at) {
    vec3 cell = floor(at + dot(at, vec3(1. / 3.))), inside = at - cell + dot(cell, vec3(1. / 6.));
    vec3 beats = vec3(step(inside.yz, inside.xy), inside.z > inside.x), rank = beats + 1. - beats.zxy;
    float sum = 0.;
    for (float k = 0.; k < 4.; k++) {
        vec3 corner = step(3. - k, rank), id = mod289(cell) + corner;
        int hash = int(permute(permute(permute(id.z) + id.y) + id.x)) % 49;
        vec2 square = (2. * vec2(hash / 7, hash % 7) + .5) / 7. - 1.;
        float height = 1. - abs(square.x) - abs(square.y);
        if (height <= 0.) square -= sign(square);
        sum += sv_corner(vec4(square, height, 0), vec4(inside - corner + k / 6., 0), .6);
    }
    return 42. * sum;
}

float snoise4D(vec4 at) {
    const float skew = .309016994374947, unskew = .138196601125011;
    vec4 cell = floor(at + dot(at, vec4(skew))), inside = at - cell + dot(cell, vec4(unskew));
    vec3 next = step(inside.yzw, inside.xyz);
    vec3 far = step(inside.zww, inside.xyx);
    vec4 rank = vec4(next.x + far.x + far.z, 1. - next.x + next.y + far.y,
                     2. - far.x - next.y + next.z, 3. - far.z - far.y - next.z);
    float sum = 0.;
    for (float k = 0.; k < 5.; k++) {
        vec4 corner = step(4. - k, rank), id = mod289(cell) + corner;
        float hash = permute(permute(permute(permute(id.w) + id.z) + id.y) + id.x);
        vec3 cube = floor(7. * fract(hash * (1. / vec3(294, 49, 7)))) / 7. - 1.;
        float height = 1.5 - dot(abs(cube), vec3(1));
        if (height < 0.) cube += 1.;
        sum += sv_corner(vec4(cube, height), inside - corner + k * unskew, .6);
    }
    return 49. * sum;
}

#ifdef SV_BARE
void sv_bare_main() {
#endif

// The user's shader goes here.

#ifdef SV_BARE
}
#endif

// The shader writes one of the two, and the other stays at zero.
vec4 sv_shade() {
#ifdef SV_BARE
    sv_bare_main();
#else
    main();
#endif
    return o + sv_rgba(sv_output);
}
