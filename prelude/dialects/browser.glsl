// Built-in functions as browsers compute them. A call to NAME goes to sv_NAME if its types fit.

// Never set, so always false; but the compiler cannot know that.
uniform bool sv_never;

// atan(0, 0) is 0.
float sv_atan(float y, float x) { return atan(y, x == 0. && y == 0. ? 1. : x); }
#define SV_ATAN(T) T sv_atan(T y, T x) { return atan(y, x + T(equal(abs(x) + abs(y), T(0)))); }
SV_ATAN(vec2) SV_ATAN(vec3) SV_ATAN(vec4)

// Anything to the power 0 is 1, and 0 to a negative power is infinite. Small whole powers are
// products, so that they are exact; a fixed exponent leaves only its own case.
#define SV_POW(T, IS) \
    T sv_pow(T x, T y) { \
        T square = x * x, other = mix(exp2(log2(x) * y), square * square, IS(y, T(4))); \
        return mix(mix(mix(other, square, IS(y, T(2))), x, IS(y, T(1))), T(1), IS(y, T(0))); \
    }
#define SV_SAME(a, b) a == b
SV_POW(float, SV_SAME) SV_POW(vec2, equal) SV_POW(vec3, equal) SV_POW(vec4, equal)

// The smallest float changes no difference, but keeps the compiler from folding away one that is 0.
// So equal edges give a step, and an infinite weight gives NaN whether the ends are fixed or not.
#define SV_BLENDS(S, T) \
    T sv_smoothstep(S low, S high, T x) { \
        T t = clamp((x - low) / (high - low + 1e-45), 0., 1.); \
        return t * t * (3. - 2. * t); \
    } \
    T sv_mix(T from, T to, S t) { return from + (to - from + 1e-45) * t; }
SV_BLENDS(float, float) SV_BLENDS(float, vec2) SV_BLENDS(float, vec3) SV_BLENDS(float, vec4)
SV_BLENDS(vec2, vec2) SV_BLENDS(vec3, vec3) SV_BLENDS(vec4, vec4)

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
#define SV_GEOMETRY(T) \
    float sv_length(T a) { return sqrt(sv_dot(a, a)); } \
    float sv_distance(T a, T b) { return sv_length(a - b); } \
    T sv_normalize(T a) { return a * inversesqrt(sv_dot(a, a)); } \
    T sv_reflect(T a, T normal) { return a - 2. * sv_dot(normal, a) * normal; }
SV_GEOMETRY(vec3) SV_GEOMETRY(vec4)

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
