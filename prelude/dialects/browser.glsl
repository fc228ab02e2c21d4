// Built-in functions as browsers compute them. A call to NAME goes to sv_NAME if its types fit.

// Never set, so always zero; but the compiler cannot know that.
uniform float sv_zero;
uniform bool sv_never;

// atan(0, 0) is 0.
float sv_atan(float y, float x) { return atan(y, x == 0. && y == 0. ? 1. : x); }
#define SV_ATAN(T) T sv_atan(T y, T x) { return atan(y, x + T(equal(abs(x) + abs(y), T(0)))); }
SV_ATAN(vec2) SV_ATAN(vec3) SV_ATAN(vec4)

// Anything to the power 0 is 1.
float sv_pow(float x, float y) { return y == 0. ? 1. : pow(x, y); }
#define SV_POW(T) T sv_pow(T x, T y) { return mix(pow(x, y), T(1), equal(y, T(0))); }
SV_POW(vec2) SV_POW(vec3) SV_POW(vec4)

// Equal edges give a step, unless the compiler sees that they are equal and folds the division.
#define SV_SMOOTHSTEP(E, T) T sv_smoothstep(E low, E high, T x) { return smoothstep(low, high + sv_zero, x); }
SV_SMOOTHSTEP(float, float) SV_SMOOTHSTEP(float, vec2) SV_SMOOTHSTEP(float, vec3)
SV_SMOOTHSTEP(float, vec4) SV_SMOOTHSTEP(vec2, vec2) SV_SMOOTHSTEP(vec3, vec3) SV_SMOOTHSTEP(vec4, vec4)

// a % b has the sign of b, and a % 0 is 0.
int sv_remainder(int a, int b) {
    int rest = a - a / b * b;
    return b == 0 ? 0 : rest != 0 && (rest ^ b) < 0 ? rest + b : rest;
}
#define SV_REMAINDER(T) \
    T sv_remainder(T a, T b) { \
        T rest = (a - a / b * b) * T(notEqual(b, T(0))); \
        return rest + b * T(lessThan(sign(rest) * sign(b), T(0))); \
    } \
    T sv_remainder(T a, int b) { return sv_remainder(a, T(b)); } \
    T sv_remainder(int a, T b) { return sv_remainder(T(a), b); }
SV_REMAINDER(ivec2) SV_REMAINDER(ivec3) SV_REMAINDER(ivec4)

// A whole divisor of 0 acts as one with every bit set.
int sv_divisor(int b) { return b - int(b == 0); }
uint sv_divisor(uint b) { return b - uint(b == 0u); }
#define SV_DIVISOR(T) T sv_divisor(T b) { return b - T(equal(b, T(0))); }
SV_DIVISOR(ivec2) SV_DIVISOR(ivec3) SV_DIVISOR(ivec4)
SV_DIVISOR(uvec2) SV_DIVISOR(uvec3) SV_DIVISOR(uvec4)

// Abramowitz and Stegun's formula 4.4.46, good to the last bits. Mesa's own is off by 4e-4.
#define SV_ARCS(T) \
    T sv_asin(T x) { \
        T a = abs(x), high = .0308918810 + a * (-.0170881256 + a * (.0066700901 - a * .0012624911)); \
        T sum = 1.5707963050 + a * (-.2145988016 + a * (.0889789874 + a * (-.0501743046 + a * high))); \
        return sign(x) * (1.5707963050 - sqrt(1. - a) * sum); \
    } \
    T sv_acos(T x) { return 1.5707963050 - sv_asin(x); }
SV_ARCS(float) SV_ARCS(vec2) SV_ARCS(vec3) SV_ARCS(vec4)

// Products are added from the left. Hashes magnify the last bit, which the order decides.
float sv_dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
float sv_dot(vec4 a, vec4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
float sv_length(vec3 a) { return sqrt(sv_dot(a, a)); }
vec3 sv_normalize(vec3 a) { return a * inversesqrt(sv_dot(a, a)); }

// The pixels of a 2x2 block share the derivatives of its even row and column, as in Direct3D.
#define SV_DERIVATIVES(T) \
    T sv_dFdx(T value) { \
        float odd = float(int(sv_FragCoord.y) & 1); \
        T here = dFdx(value), change = dFdy(here) * dFdy(odd); \
        return odd == 0. ? here : here - change; \
    } \
    T sv_dFdy(T value) { \
        float odd = float(int(sv_FragCoord.x) & 1); \
        T here = dFdy(value), change = dFdx(here) * dFdx(odd); \
        return odd == 0. ? here : here - change; \
    } \
    T sv_fwidth(T value) { return abs(sv_dFdx(value)) + abs(sv_dFdy(value)); }
SV_DERIVATIVES(float) SV_DERIVATIVES(vec2) SV_DERIVATIVES(vec3) SV_DERIVATIVES(vec4)
