/* Writes well-typed shaders from a seed. Each pixel shows a hash of all that it worked out. */
#pragma once

#include "base/text.h"

/* Each has all that those before it have. */
typedef enum {
    EXACT,    /* GLSL defines every bit */
    ROUNDING, /* maths, filters, and derivatives where pixels have parted */
    WILD,     /* any index, divisor and coordinate */
    MANNER_COUNT
} Manner;

/* In a rule, $ and a letter stand for one of that letter's rules. Past some depth, a capital is
 * taken for its small letter, whose rules soon end. */
typedef struct {
    char letter;
    Manner manner;
    const char *choices; /* with ` between them */
} Rules;

static const Rules grammar[] = {
    /* A digit; and an int that all pixels tend to share. */
    {'d', EXACT, "0`1`2`3`4`5`6`7`9"},
    {'u', EXACT, "three`i`i`u`u`$d`(u + i)`(three * $d)"},

    /* Ints, and what may be assigned one. */
    {'i', EXACT, "a`a`b`b`g`P.x`P.y`(P.x >> 3)`s.i`$u`$u`few[1]"},
    {'I', EXACT,
     "$i`$V`($I + $I)`($I - $I)`($I * $I)`($I ^ $I)`($I >> ($I & 7))`($I << ($I & 7))`"
     "($B ? $I : $I)`(($I & 1023) / (($I & 7) + 1))`(($I & 1023) % (($I & 7) + 1))`"
     "int(uint($I) / uint(($I & 255) + 1))`min($I, $I)`int($B)`SHORT[$7]`LONG[$I & 63]`"
     "ivec3(a, b, u)[$3]`int(texelFetch(bytes, ivec2($I, $I) & 31, 0).g * 255. + .5)"},
    {'I', ROUNDING, "bits($F)`bits($F)`int($F)`bitCount($I)`int(packHalf2x16(vec2($F, $f)))"},
    {'I', WILD,
     "($I / $I)`($I % $I)`($I / $w)`($w / $u)`int(uint($I) % uint($I))`($I << $I)`$w`"
     "int(uint($F))`LONG[b ^ $I]`textureSize(mipped, $I).x`bitfieldExtract($I, $I, $I)"},
    {'w', WILD, "(-1)`(a - b)`(three - 3)`0x7fffffff`(1 << 31)`(a << 30)`(P.x - 9)"},
    {'v', EXACT, "a`b`g`s.i`u"},
    {'V', EXACT,
     "$v`$v`few[$3]`many[$7]`own[$7]`s.k[$3]`pairs[$3].k[$3]`pairs[$3].i`wide[$7]`big.n"},

    /* Indices below 3 and 7. */
    {'3', EXACT, "uint($i) % 3u`$u & 1`2"},
    {'7', EXACT, "uint($i) % 7u`$u & 3`$i & 3"},
    {'3', WILD, "a * 99999 - b`b + $w"},
    {'7', WILD, "a * 99999 - b`b + $w"},

    /* Floats. The exact ones are small whole numbers. */
    {'f', EXACT, "x`x`y`e`s.v.y`float(P.x)`float($u & 7)`$d."},
    {'F', EXACT,
     "$f`float($I & 15)`max($F, $F)`($B ? $F : $F)`mod($F * $F + 1., 16.)`abs($F - $F)`"
     "floor($F * .5)`pairs[$3].v[$i & 1]"},
    {'F', ROUNDING,
     "sin($F)`($F * .37 + $F)`sqrt(abs($F))`exp2(-$F)`atan($F, $F)`($F / ($F + 1.5))`"
     "dFdx($F)`dFdy($F)`fwidth($F)`dFdx($f)`dFdy(float($I))`$T.r`$T.a`dot($T, vec4(1, 2, 3, 4))"},
    {'F', WILD, "$n`$n`($F / $F)`log($F - 3.)`pow($F, $F)`intBitsToFloat($I)`min($F, $n)"},
    {'n', WILD, "(x / float(three - 3))`sqrt(-1. - x)`(y * 1e37)`(x * -3e9)`(1. / (x - y))"},
    {'t', ROUNDING, "texture(mipped, vec2(x, y) * .02)`texture(floats, vec2(e, x) * .1)"},
    {'T', ROUNDING,
     "texture(mipped, vec2($F, $f) * .03)`texture(mipped, vec2($f, $f) * .01, $f)`"
     "texture(bytes, vec2($F, $f) * .1)`textureLod(floats, vec2($f, $F) * .1, $f * .3)`"
     "texture(floats, vec2($f, $f) * .2)`texture(volume, vec3($f, $f, $F) * .1)`"
     "texture(cube, vec3($f, $F, $f) - 4.)`textureGather(bytes, vec2($f, $F) * .1, 1)`"
     "textureOffset(mipped, vec2($f, $F) * .1, ivec2(-3, 2))`texelFetch(floats, P & 3, 0)"},
    {'T', WILD,
     "texelFetch(floats, ivec2($I, $w), $i)`texelFetch(volume, ivec3($w, $i, $I), 0)`"
     "textureLod(cube, vec3($n, $F, $f), $n)`texture(floats, vec2($n, $F))`"
     "textureGrad(mipped, vec2($F, $n), vec2($n), vec2($f))`texture(volume, vec3($n, $n, $f))"},

    /* Bools: of single pixels, of patches, and of all. */
    {'b', EXACT, "((a & 1) == 0)`((b & 7) == 1)`(P.x < $d)`(P.y > $d)`($u < $d)`($u == $u)`s.b"},
    {'B', EXACT,
     "$b`$b`$b`(($I & 3) == 1)`($I < $I)`($F < $F)`($B && $B)`($B || $B)`!$B`($b ^^ $b)"},

    /* Statements. $C is a call, and $J a jump that is allowed where it stands. */
    {'s', EXACT,
     "$V = $I;`$v += $I;`a = a * 5 + $i;`b ^= $I;`u = $u + 1;`x = $F;`y = $F;`e = $F;`"
     "note($I);`note($i);`s.b = $B;`pairs[$3] = s;`s = pairs[$3];`s.v = vec2($F, s.v.x);`"
     "if ($B) $J`if ($b) { $v = $I; $J }`$C`$C`stir($i);"},
    {'s', ROUNDING, "note(bits($F));`note(bits(fwidth($f)));`x = dFdx($f) + y;`note(bits($T.g));"},
    {'s', WILD, "$v = $i / $w;`$v = $w % $i;`y = $n;`many[$7] = own[$7];`note(bits($T.b));"},
    {'S', EXACT,
     "$s`$s`$s`if ($B) {$L}`if ($B) {$L} else {$L}`if ($b) {$L $J} else if ($B) {$L}`"
     "for (int i = 0; i < ($I & 3); i++) {$R}`for (int i = 0; i < three; i++) {$R}`"
     "for (int i = 0; i < 3 && $B; i++) {$R}`{ int i = 0; do {$R} while (++i < ($i & 3)); }`"
     "{ int i = $u & 1; while (true) { if (i++ > ($i & 3)) break; $R} }`"
     "switch ($I & 7) { case 0: $K case 1: case 5: $K break; default: $K case 2: $K }`"
     "switch ($u & 3) { case 3: $K break; case 1: $K case 0: $K }`"
     "{ int own[7] = many; $L note(own[$7]); }"},
};

enum { FUNCTIONS = 3, STATEMENT_DEPTH = 3, EXPRESSION_DEPTH = 2 };
/* Once a function has this many bytes, nothing in it nests any more. */
enum { FUNCTION_BYTES = 700 };

typedef struct {
    Arena *arena;
    Builder text;
    uint64_t state;
    Manner manner;
    int callable;     /* how many functions have been written */
    int function_end; /* where in the text the present one should end */
} ShaderWriter;

/* Where in a function a rule is applied. */
typedef struct {
    int statements, expressions; /* how much deeper they may nest */
    int loops;
    bool in_switch;
} Position;

static inline int random_below(uint64_t *state, int bound) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (int)((*state >> 33) % (uint64_t)bound);
}

static inline const char *choose_rule(ShaderWriter *w, char letter) {
    Strings all = {0};
    for (int i = 0; i < COUNT(grammar); i++) {
        if (grammar[i].letter != letter || grammar[i].manner > w->manner) continue;
        const Strings choices = text_split(w->arena, grammar[i].choices, '`');
        EACH (choice, choices) PUSH(w->arena, all, *choice);
    }
    if (!all.at) reject(w->arena, SV_USAGE, "no rule for $%c", letter);
    return all.at[random_below(&w->state, all.count)];
}

static inline const char *choose_jump(ShaderWriter *w, Position at) {
    const int roll = random_below(&w->state, 8);
    if (roll < 3 && at.loops) return "continue;";
    if (roll < 6 && (at.loops || at.in_switch)) return "break;";
    return roll == 7 ? "{ if (((a ^ P.y) & 7) == 3) discard; }" : "return $i;";
}

static inline const char *choose_call(ShaderWriter *w, Position at) {
    static const char *const calls[] = {"$v = f%d($I, b, y, few, $u, wide, big);",
                                        "note(f%d(a, s.i, x, s.k, three, wide, big));",
                                        "if ($b && f%d($i, a, y, few, i, wide, big) > 3) $J",
                                        "a = $b ? f%d($u, u, x, few, $i, wide, big) : b;"};
    if (!w->callable || at.loops > 1) return "b += a;";
    const char *call = calls[random_below(&w->state, COUNT(calls))];
    return text_format(w->arena, call, random_below(&w->state, w->callable));
}

static inline void expand(ShaderWriter *w, const char *text, Position at);

static inline void expand_letter(ShaderWriter *w, char letter, Position at) {
    if (strchr("LRK", letter)) { /* statements: plain, of a loop, or of a case */
        at.loops += letter == 'R';
        at.in_switch |= letter == 'K';
        for (int more = letter == 'K' ? 0 : random_below(&w->state, 3); more >= 0; more--)
            expand(w, "\n$S", at);
    } else if (letter == 'J' || letter == 'C') {
        expand(w, (letter == 'J' ? choose_jump : choose_call)(w, at), at);
    } else {
        int *depth = letter == 'S' ? &at.statements : &at.expressions;
        const bool spent = w->text.count > w->function_end;
        if (letter >= 'A' && letter <= 'Z' && ((*depth)-- <= 0 || spent)) letter += 'a' - 'A';
        expand(w, choose_rule(w, letter), at);
    }
}

static inline void expand(ShaderWriter *w, const char *text, Position at) {
    for (; *text; text++)
        if (*text == '$')
            expand_letter(w, *++text, at);
        else
            append_bytes(w->arena, &w->text, text, 1);
}

/* It needs the uniform `three`, and its five samplers bound. */
static inline const char *random_shader(Arena *arena, uint64_t seed, Manner manner) {
    ShaderWriter w = {arena, .state = seed * 0x9e3779b97f4a7c15U, .manner = manner};
    const Position top = {STATEMENT_DEPTH, EXPRESSION_DEPTH - (int)(seed & 1)};
    expand(&w,
           "#version 430\n"
           "uniform int three;\n"
           "uniform sampler2D bytes, mipped, floats;\n"
           "uniform sampler3D volume;\n"
           "uniform samplerCube cube;\n"
           "out vec4 color;\n"
           "struct Pair { int i; vec2 v; bool b; int k[3]; };\n"
           "struct Big { mat4 m; int n; };\n"
           "const int SHORT[7] = int[](3, 1, 4, 15, 9, 26, 5), LONG[64] = int[](0",
           top);
    for (int i = 1; i < 64; i++) expand(&w, ", 1$d$d", top);
    expand(
        &w,
        ");\n"
        "ivec2 P; int g, many[7]; float e; uint hash; Pair pairs[3];\n"
        "void note(int n) { hash = (hash ^ uint(n)) * 747796405u; hash ^= hash >> 15; }\n"
        /* It is too large to be written out twice, and only its stores show that it ran. */
        "void stir(int n) { for (int i = 0; i < 8; i++)\n"
        "many[uint(n + i) % 7u] += (n ^ i) * (n + 5) + (n >> i) * (n | 9) - (n & 6) * (n - i) +\n"
        "(n << 2) * (i ^ 3) - (n | i) * (n + 1); }\n"
        /* Which NaN an operation gives is left to the CPU. */
        "int bits(float x) { return isnan(x) ? 1 : floatBitsToInt(x); }\n",
        top);
    for (; w.callable < FUNCTIONS; w.callable++) {
        w.function_end = w.text.count + FUNCTION_BYTES;
        append_format(arena, &w.text, "int f%d", w.callable);
        expand(&w,
               "(int a, inout int b, out float y, inout int few[3], int u,\n"
               "inout int wide[17], inout Big big) {\n"
               "int i = 1, own[7] = int[](a, b, 2, u, 4, g, 6);\n"
               "float x = float(a & 15); y = float(b & 7);\n"
               "Pair s = Pair(b, vec2(x, y), a > b, few);\n"
               "$L$L\n"
               "wide[$7] += a; big.n ^= b;\n"
               "note(a + u + s.i + s.k[1] + own[$7] + int(x));\n"
               "return $I;\n}\n",
               top);
    }
    expand(&w,
           "void main() {\n"
           "P = ivec2(gl_FragCoord.xy); g = three; e = 2.; hash = 1u;\n"
           "many = int[](1, 2, P.y, 4, 5, 6, 7);\n"
           "int b = P.y * 7 + P.x, few[3] = int[](P.x, 1, 2); float y;\n"
           "for (int i = 0; i < three; i++) pairs[i] = Pair(i, vec2(P.y, i), P.x > 5, few);\n"
           "int wide[17], other[17]; Big big = Big(mat4(1), P.y);\n"
           "for (int i = 0; i < 17; i++) { wide[i] = i; other[i] = P.x; }\n"
           "note(f2(P.x * 3 + P.y, b, y, few, three, wide, big)); note(b + int(y));\n"
           "for (int i = 1; i < three; i++)\n"
           "if ((P.x + i & 7) > 1) note(f1(b, g, y, few, i, other, big));\n"
           "note(f0(P.x ^ 5, b, y, few, 0, wide, big)); note(big.n);\n"
           "for (int i = 0; i < 7; i++) note(wide[i] + 3 * other[i]);\n"
           "stir(b); stir(g); note(b); note(g); note(int(y)); note(int(e));\n"
           "for (int i = 0; i < three; i++) note(few[i] + many[i] + pairs[i].i + pairs[i].k[i]);\n"
           "color = vec4(uvec3(hash, hash >> 8, hash >> 16) & 255u, 255) / 255.;\n}\n",
           top);
    return built(&w.text);
}
