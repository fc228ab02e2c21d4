/* GLSL's integer, bit and packing functions, against plain C. */
#include "engine_kernels.h"

typedef uint32_t Uint;

static int sign_extended(Uint x, int count) { return (int)(x << (32 - count)) >> (32 - count); }
static Uint low_bits(int count) { return (Uint)((1ULL << count) - 1); }
static int highest(Uint x) { return x ? 31 - __builtin_clz(x) : -1; }
static Uint word_of(float x) { return (Word){.f = x}.u; }

static Uint reversed(Uint x) {
    Uint result = 0;
    for (int i = 0; i < 32; i++) result |= (x >> i & 1) << (31 - i);
    return result;
}

static Uint fraction(float x, float low, float scale, int width) {
    return (Uint)(int)rintf(fminf(fmaxf(x, low), 1) * scale) & low_bits(width);
}

static float from_half(Uint half) {
    const int exponent = (int)(half >> 10 & 31), rest = (int)(half & 1023);
    const float size = exponent == 31 ? (rest ? NAN : INFINITY)
                       : exponent     ? ldexpf((float)(1024 + rest), exponent - 25)
                                      : ldexpf((float)rest, -24);
    return half & 0x8000 ? -size : size;
}

static Uint to_half(float x) {
    const int exponent = x == 0 ? -14 : MAX(ilogbf(x), -14);
    const int size = (exponent + 14) * 1024 + (int)rintf(ldexpf(fabsf(x), 10 - exponent));
    return (signbit(x) ? 0x8000U : 0) | (Uint)MIN(size, 0x7c00);
}

static Uint finite_word(float x) { return isnan(x) ? 1 : word_of(x); }

/* a and b are uints, and i and j the same as ints. `count` bits fit from `offset`. x is from -2 to
 * 2, and `wide` runs from below the least half to above the greatest. */
#define CASES(CASE)                                                                          \
    CASE("a * b + (a ^ ~b) - (a & b | 9u)", a *b + (a ^ ~b) - ((a & b) | 9U))                \
    CASE("b == 0u ? 0u : a / b", b ? a / b : 0)                                              \
    CASE("b == 0u ? 0u : a % b", b ? a % b : 0)                                              \
    CASE("j == 0 || j == -1 ? 0 : i / j", j == 0 || j == -1 ? 0 : i / j)                     \
    CASE("i / 7 + int(a % 10u + a / 3u + a % 8u)", (Uint)(i / 7) + a % 10 + a / 3 + a % 8)   \
    CASE("(i & 0x7fffffff) % (count + 1)", (i & 0x7fffffff) % (count + 1))                   \
    CASE("a << offset ^ b >> offset", a << offset ^ b >> offset)                             \
    CASE("i >> offset", i >> offset)                                                         \
    CASE("abs(i)", i < 0 ? 0 - a : a)                                                        \
    CASE("sign(i)", (i > 0) - (i < 0))                                                       \
    CASE("uint(min(i, j)) ^ max(a, b)", (Uint)MIN(i, j) ^ MAX(a, b))                         \
    CASE("uint(clamp(i, -9, 99)) ^ min(a, b)", (Uint)CLAMP(i, -9, 99) ^ MIN(a, b))           \
    CASE("int(i < j) + 2 * int(a <= b)", (i < j) + 2 * (a <= b))                             \
    CASE("bitCount(a)", __builtin_popcount(a))                                               \
    CASE("bitfieldReverse(a)", reversed(a))                                                  \
    CASE("findLSB(a)", __builtin_ffs(i) - 1)                                                 \
    CASE("findMSB(a)", highest(a))                                                           \
    CASE("findMSB(i)", highest(i < 0 ? ~a : a))                                              \
    CASE("bitfieldExtract(a, offset, count)", a >> offset & low_bits(count))                 \
    CASE("bitfieldExtract(i, offset, count)", count ? sign_extended(a >> offset, count) : 0) \
    CASE("bitfieldInsert(a, b, offset, count)",                                              \
         (a & ~(low_bits(count) << offset)) | (b & low_bits(count)) << offset)               \
    CASE("(low = uaddCarry(a, b, high), low ^ high)", (a + b) ^ (a + b < a))                 \
    CASE("(low = usubBorrow(a, b, high), low ^ high)", (a - b) ^ (a < b))                    \
    CASE("(umulExtended(a, b, high, low), high + 3u * low)",                                 \
         (Uint)((uint64_t)a * b >> 32) + 3 * a * b)                                          \
    CASE("(imulExtended(i, j, k, count), k + 3 * count)",                                    \
         (Uint)((int64_t)i * j >> 32) + 3 * a * b)                                           \
    CASE("bits(float(a))", word_of((float)a))                                                \
    CASE("bits(float(i))", word_of((float)i))                                                \
    CASE("uint(float(a >> 8 << 8))", a >> 8 << 8)                                            \
    CASE("int(wide)", (int)wide)                                                             \
    CASE("bits(roundEven(x * 8.))", word_of(rintf(x * 8)))                                   \
    CASE("bits(ldexp(x, i >> 25))", word_of(ldexpf(x, i >> 25)))                             \
    CASE("(low = bits(frexp(wide, k)), low + uint(k))",                                      \
         word_of(frexpf(wide, &(int){0})) + (Uint)ilogbf(wide) + 1)                          \
    CASE("packUnorm2x16(vec2(x, .25))", fraction(x, 0, 65535, 16) | 16384U << 16)            \
    CASE("packSnorm2x16(vec2(-1, x))", 0x8001 | fraction(x, -1, 32767, 16) << 16)            \
    CASE("packUnorm4x8(vec4(1, x, 0, -x))",                                                  \
         255 | fraction(x, 0, 255, 8) << 8 | fraction(-x, 0, 255, 8) << 24)                  \
    CASE("packSnorm4x8(vec4(x, 0, -x, 1))",                                                  \
         fraction(x, -1, 127, 8) | fraction(-x, -1, 127, 8) << 16 | 127U << 24)              \
    CASE("packHalf2x16(vec2(wide, x))", to_half(wide) | to_half(x) << 16)                    \
    CASE("bits(unpackUnorm2x16(a).y)", word_of((float)(a >> 16) / 65535))                    \
    CASE("bits(unpackSnorm2x16(a).y)", word_of(fmaxf((float)(i >> 16) / 32767, -1)))         \
    CASE("bits(unpackUnorm4x8(a).y)", word_of((float)(a >> 8 & 255) / 255))                  \
    CASE("bits(unpackSnorm4x8(a).x)", word_of(fmaxf((float)sign_extended(a, 8) / 127, -1)))  \
    CASE("bits(unpackHalf2x16(a).x)", finite_word(from_half(a & 0xffff)))                    \
    CASE("bits(unpackHalf2x16(a).y)", finite_word(from_half(a >> 16)))

#define GLSL_OF(glsl, c) glsl,
static const char *const expressions[] = {CASES(GLSL_OF)};

/* Each pair of columns is one pair of operands, and shows the two halves of a result. */
enum { COLUMNS = 2 * 2 * AWKWARD_PAIRS };

static Uint operand_at(int pair, int which) {
    const int count = COUNT(awkward_words);
    if (pair < AWKWARD_PAIRS) return awkward_words[which ? pair / count : pair % count];
    return (Uint)(pair * pair + which) * 2654435761U >> (which ? pair % 32 : 0);
}

static void work_out(Uint a, Uint b, Uint results[COUNT(expressions)]) {
    const int i = (int)a, j = (int)b, offset = (int)(b >> 8 & 31);
    const int count = MIN((int)(b & 63), 32 - offset);
    const float x = (float)(i >> 16) / 16384;
    const float wide = (Word){(a & 0x807ff001) | (100 + b % 45) << 23}.f;
#define RESULT_OF(glsl, c) *results++ = (Uint)(c);
    CASES(RESULT_OF)
}

static const char *shader_text(Arena *arena) {
    Builder text = {0};
    append(arena, &text, "#version 430\nout vec4 color;\nconst uint AWKWARD[] = uint[](");
    for (int i = 0; i < COUNT(awkward_words); i++)
        append_format(arena, &text, "%s%uu", i ? ", " : "", awkward_words[i]);
    append(
        arena, &text,
        ");\nuint operand(int pair, int which) {\n"
        "    int n = AWKWARD.length();\n"
        "    if (pair < n * n) return AWKWARD[which == 1 ? pair / n : pair % n];\n"
        "    return uint(pair * pair + which) * 2654435761u >> which * (pair % 32);\n}\n"
        "uint bits(float x) { return isnan(x) ? 1u : floatBitsToUint(x); }\n"
        "void main() {\n"
        "ivec2 p = ivec2(gl_FragCoord.xy);\n"
        "uint a = operand(p.x / 2, 0), b = operand(p.x / 2, 1), low, high, result;\n"
        "int i = int(a), j = int(b), k, offset = j >> 8 & 31, count = min(j & 63, 32 - offset);\n"
        "float x = float(i >> 16) / 16384.;\n"
        "float wide = uintBitsToFloat(a & 0x807ff001u | 100u + b % 45u << 23);\n"
        "switch (p.y) {\n");
    for (int i = 0; i < COUNT(expressions); i++)
        append_format(arena, &text, "case %d: result = uint(%s); break;\n", i, expressions[i]);
    append(arena, &text,
           "}\ncolor = vec4(uvec2(result, result >> 8) >> p.x % 2 * 16 & 255u, 0, 255) / 255.;\n}");
    return built(&text);
}

static void each_function_is_as_in_c(void **state) {
    static uint8_t pixels[COUNT(expressions)][COLUMNS][4];
    Arena arena = {0};
    sv_job *job = job_for(shader_text(&arena), engine_device());
    set_option(job, "size", text_format(&arena, "%dx%d", COLUMNS, COUNT(expressions)));
    if (sv_job_frame(job, 0, **pixels, sizeof *pixels, sizeof pixels))
        fail_msg("%s", sv_job_error(job));
    sv_job_free(job);
    arena_free(&arena);
    for (int pair = 0; pair < COLUMNS / 2; pair++) {
        const Uint a = operand_at(pair, 0), b = operand_at(pair, 1);
        Uint wanted[COUNT(expressions)];
        work_out(a, b, wanted);
        for (int i = 0; i < COUNT(expressions); i++) {
            const uint8_t *at = pixels[COUNT(expressions) - 1 - i][2 * pair];
            const Uint found = at[0] | (Uint)at[1] << 8 | (Uint)at[4] << 16 | (Uint)at[5] << 24;
            if (found != wanted[i])
                fail_msg("%s of %#x and %#x is %#x, not %#x", expressions[i], a, b, found,
                         wanted[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_function_is_as_in_c)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
