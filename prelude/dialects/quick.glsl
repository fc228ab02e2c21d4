// Sine and cosine as a GPU does them: the angle in turns, less its whole turns, into a polynomial.
// The coefficients are minimax fits over half a turn each way, good to 1e-7. They are grouped in
// pairs because llvmpipe's loops wait on the length of the chain, not on the number of operations.
#define SV_QUICK(T) \
    T sv_quick_sin(T angle) { \
        T turns = angle * .15915494309, r = turns - roundEven(turns), s = r * r, q = s * s; \
        T sum = (6.28318282 - 41.3414214 * s) + q * (81.5961839 - 76.5801006 * s) + \
                q * q * (41.2053950 - 12.2712626 * s); \
        return clamp(r * sum, -1., 1.); \
    } \
    T sv_quick_cos(T angle) { \
        T turns = angle * .15915494309, r = turns - roundEven(turns), s = r * r, q = s * s; \
        T sum = (-19.7392058 + 64.9391622 * s) + q * (-85.4507696 + 60.1719064 * s) + \
                q * q * (-25.9814610 + 6.54589237 * s); \
        return max(1. + s * sum, -1.); \
    }
SV_QUICK(float) SV_QUICK(vec2) SV_QUICK(vec3) SV_QUICK(vec4)
