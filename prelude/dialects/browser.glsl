// Built-in functions as browsers compute them. A call to NAME goes to sv_NAME if its types fit.

// Never set, so always zero; but the compiler cannot know that.
uniform float sv_zero;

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
