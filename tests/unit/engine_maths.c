/* The engine's functions of floats, against libm's in double precision. */
#include "device/native/maths/reals.h"
#include "engine_kernels.h"

enum { POINTS = 8192 };

static Instr *real_sqrt(Ir *ir, Instr *x) { return op1(ir, IR_SQRT, x); }
static double inverse_sqrt(double x) { return 1 / sqrt(x); }
static double fract(double x) { return x - floor(x); }

typedef struct {
    const char *name;
    Instr *(*of_one)(Ir *ir, Instr *x), *(*of_two)(Ir *ir, Instr *x, Instr *y);
} Function;
#define ONE(name) ((Function){#name, real_##name, NULL})
#define TWO(name) ((Function){#name, NULL, real_##name})

static const Word *apply(Arena *arena, Function f, const Operands *operands, int count) {
    Ir ir;
    ir_start(&ir, arena, NEW(arena, Kernel));
    Instr *x = operand_of(&ir, 0, IR_FLOAT), *y = operand_of(&ir, 1, IR_FLOAT);
    return results_of(&ir, f.name, f.of_one ? f.of_one(&ir, x) : f.of_two(&ir, x, y), operands,
                      count);
}

/* A range that is all above zero is covered evenly in its logarithm. */
typedef struct {
    double low, high;
} Range;

static float point_in(Range range, double part) {
    return (float)(range.low > 0 ? range.low * pow(range.high / range.low, part)
                                 : range.low + (range.high - range.low) * part);
}

/* The error is a share of the true value's size; for MIXED, of that or 1, whichever is more. */
typedef enum { RELATIVE, MIXED } Measure;

typedef struct {
    Function function;
    double (*of_one)(double x), (*of_two)(double x, double y);
    Measure measure;
    double bound;
    Range x, y;
} Bound;

static double worst_error(const Bound *b) {
    Arena arena = {0};
    Operands *operands = NEW_ARRAY(&arena, Operands, POINTS);
    for (int i = 0; i < POINTS; i++) {
        operands[i].at[0].f = point_in(b->x, (double)i / (POINTS - 1));
        operands[i].at[1].f = point_in(b->y, fract(i * M_SQRT2));
    }
    const Word *found = apply(&arena, b->function, operands, POINTS);
    double worst = 0;
    for (int i = 0; i < POINTS; i++) {
        const double x = operands[i].at[0].f, y = operands[i].at[1].f;
        const double wanted = b->of_one ? b->of_one(x) : b->of_two(x, y);
        const double error = fabs(found[i].f - wanted) / fmax(fabs(wanted), b->measure == MIXED);
        worst = isnan(error) ? INFINITY : fmax(worst, error);
    }
    arena_free(&arena);
    return worst;
}

static void each_function_keeps_its_bound(void **state) {
    const Bound bounds[] = {
        {ONE(sin), sin, NULL, MIXED, 1e-7, {-10, 10}},
        {ONE(sin), sin, NULL, MIXED, 1e-7, {-1e5, 1e5}},
        {ONE(cos), cos, NULL, MIXED, 1e-7, {-10, 10}},
        {ONE(cos), cos, NULL, MIXED, 1e-7, {-1e5, 1e5}},
        {ONE(tan), tan, NULL, MIXED, 3e-7, {-10, 10}},
        {ONE(asin), asin, NULL, MIXED, 3e-7, {-1, 1}},
        {ONE(acos), acos, NULL, MIXED, 3e-7, {-1, 1}},
        {ONE(atan), atan, NULL, MIXED, 4e-6, {-4, 4}},
        {ONE(atan), atan, NULL, MIXED, 4e-6, {1e-30, 1e30}},
        {TWO(atan2), NULL, atan2, MIXED, 4e-6, {-9, 9}, {-9, 9}},
        {ONE(exp2), exp2, NULL, RELATIVE, 3e-7, {-126, 127.9}},
        {ONE(exp), exp, NULL, RELATIVE, 8e-7, {-10, 10}},
        {ONE(exp), exp, NULL, RELATIVE, 5e-6, {-87, 88}},
        {ONE(log2), log2, NULL, MIXED, 2e-7, {1e-37, 1e38}},
        {ONE(log2), log2, NULL, MIXED, 2e-7, {0.25, 4}},
        {ONE(log), log, NULL, MIXED, 2e-7, {1e-37, 1e38}},
        {TWO(pow), NULL, pow, RELATIVE, 4e-6, {0.01, 100}, {-8, 8}},
        {ONE(sqrt), sqrt, NULL, RELATIVE, 6e-8, {1e-37, 1e38}},
        {ONE(inverse_sqrt), inverse_sqrt, NULL, RELATIVE, 1.2e-7, {1e-37, 1e38}},
        {ONE(sinh), sinh, NULL, MIXED, 8e-7, {-10, 10}},
        {ONE(cosh), cosh, NULL, RELATIVE, 8e-7, {-10, 10}},
        {ONE(tanh), tanh, NULL, MIXED, 3e-7, {-20, 20}},
        {ONE(asinh), asinh, NULL, MIXED, 3e-7, {-10, 10}},
        {ONE(asinh), asinh, NULL, MIXED, 3e-7, {1e-9, 1e19}},
        {ONE(acosh), acosh, NULL, MIXED, 3e-7, {1.01, 1e19}},
        {ONE(atanh), atanh, NULL, MIXED, 3e-7, {-0.9999, 0.9999}},
        {ONE(fract), fract, NULL, MIXED, 3e-8, {-100, 100}},
    };
    int broken = 0;
    for (const Bound *b = bounds; b < bounds + COUNT(bounds); b++) {
        const double worst = worst_error(b);
        if (worst <= b->bound) continue;
        print_error("%s from %g to %g is off by %.3g, past %g\n", b->function.name, b->x.low,
                    b->x.high, worst, b->bound);
        broken++;
    }
    assert_int_equal(broken, 0);
}

typedef struct {
    Function function;
    float x, y, wanted;
} Special;

static void check_specials(const Special *specials, int count) {
    int broken = 0;
    for (const Special *s = specials; s < specials + count; s++) {
        Arena arena = {0};
        const float found =
            apply(&arena, s->function, &(Operands){{{.f = s->x}, {.f = s->y}}}, 1)->f;
        const bool rounded = isfinite(s->wanted) && s->wanted != truncf(s->wanted);
        if (isnan(s->wanted) ? !isnan(found)
            : rounded        ? !(fabsf(found - s->wanted) < 4e-6F)
                             : found != s->wanted) {
            print_error("%s of %g and %g is %.9g, not %g\n", s->function.name, s->x, s->y, found,
                        s->wanted);
            broken++;
        }
        arena_free(&arena);
    }
    assert_int_equal(broken, 0);
}

#define INF INFINITY
#define PI 3.14159265F

static void special_values_are_as_in_libm(void **state) {
    const Special specials[] = {
        {ONE(sin), 0, 0, 0},           {ONE(sin), INF, 0, NAN},     {ONE(sin), NAN, 0, NAN},
        {ONE(cos), 0, 0, 1},           {ONE(cos), -INF, 0, NAN},    {ONE(cos), NAN, 0, NAN},
        {ONE(tan), 0, 0, 0},           {ONE(tan), INF, 0, NAN},     {ONE(asin), 0, 0, 0},
        {ONE(asin), -1, 0, -PI / 2},   {ONE(asin), 1.5F, 0, NAN},   {ONE(asin), NAN, 0, NAN},
        {ONE(acos), -1, 0, PI},        {ONE(acos), -2, 0, NAN},     {ONE(atan), 0, 0, 0},
        {ONE(atan), -INF, 0, -PI / 2}, {ONE(atan), NAN, 0, NAN},    {TWO(atan2), 0, 1, 0},
        {TWO(atan2), 0, -1, PI},       {TWO(atan2), -0.F, -1, -PI}, {TWO(atan2), -1, 0, -PI / 2},
        {TWO(atan2), 1, INF, 0},       {TWO(atan2), NAN, 1, NAN},   {TWO(atan2), INF, INF, PI / 4},
        {ONE(exp2), 0, 0, 1},          {ONE(exp2), 10, 0, 1024},    {ONE(exp2), 128, 0, INF},
        {ONE(exp2), -INF, 0, 0},       {ONE(exp2), NAN, 0, NAN},    {ONE(exp), 0, 0, 1},
        {ONE(exp), INF, 0, INF},       {ONE(exp), -200, 0, 0},      {ONE(log2), 1, 0, 0},
        {ONE(log2), 1024, 0, 10},      {ONE(log2), 0, 0, -INF},     {ONE(log2), -1, 0, NAN},
        {ONE(log2), INF, 0, INF},      {ONE(log2), NAN, 0, NAN},    {ONE(log), 1, 0, 0},
        {ONE(log), -0.F, 0, -INF},     {TWO(pow), 0, 2, 0},         {TWO(pow), 2, 10, 1024},
        {TWO(pow), 5, 0, 1},           {TWO(pow), INF, -1, 0},      {TWO(pow), 2, INF, INF},
        {ONE(sqrt), -1, 0, NAN},       {ONE(sqrt), INF, 0, INF},    {ONE(inverse_sqrt), 0, 0, INF},
        {ONE(sinh), 0, 0, 0},          {ONE(sinh), -INF, 0, -INF},  {ONE(cosh), 0, 0, 1},
        {ONE(cosh), -INF, 0, INF},     {ONE(tanh), 0, 0, 0},        {ONE(tanh), INF, 0, 1},
        {ONE(tanh), -99, 0, -1},       {ONE(asinh), 0, 0, 0},       {ONE(asinh), -INF, 0, -INF},
        {ONE(acosh), 1, 0, 0},         {ONE(acosh), 0.5F, 0, NAN},  {ONE(atanh), 1, 0, INF},
        {ONE(atanh), -1, 0, -INF},     {ONE(atanh), 2, 0, NAN},     {TWO(min), NAN, 2, 2},
        {TWO(min), 2, NAN, 2},         {TWO(max), NAN, -INF, -INF}, {TWO(max), 2, NAN, 2},
    };
    check_specials(specials, COUNT(specials));
}

/* These are the bare functions. The browser rewrites put their own cases ahead of pow and atan. */
static void what_glsl_leaves_open_is_pinned(void **state) {
    const Special specials[] = {
        {TWO(pow), 0, 0, 0},       {TWO(pow), 0, -1, 0},           {TWO(pow), -2, 2, NAN},
        {TWO(pow), 1, INF, NAN},   {TWO(atan2), 0, 0, 3 * PI / 4}, {ONE(tanh), NAN, 0, -1},
        {ONE(sign), NAN, 0, 0},    {TWO(mod), 1, 0, NAN},          {TWO(mod), -1, 3, 2},
        {ONE(fract), INF, 0, NAN}, {ONE(fract), -1e-9F, 0, 1},     {ONE(asinh), 1e20F, 0, INF},
        {ONE(exp2), -127, 0, 0},   {ONE(log2), 1e-40F, 0, -INF},   {ONE(sqrt), 1e-40F, 0, 0},
    };
    check_specials(specials, COUNT(specials));
}

static void a_sine_of_any_finite_angle_is_from_minus_one_to_one(void **state) {
    Arena arena = {0};
    Operands *operands = NEW_ARRAY(&arena, Operands, POINTS);
    for (int i = 0; i < POINTS; i++)
        operands[i].at[0].f = point_in((Range){1e5, 3e38}, (double)i / POINTS);
    const Word *sines = apply(&arena, ONE(sin), operands, POINTS);
    const Word *cosines = apply(&arena, ONE(cos), operands, POINTS);
    for (int i = 0; i < POINTS; i++)
        assert_true(fabsf(sines[i].f) <= 1 && fabsf(cosines[i].f) <= 1);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_function_keeps_its_bound),
        cmocka_unit_test(special_values_are_as_in_libm),
        cmocka_unit_test(what_glsl_leaves_open_is_pinned),
        cmocka_unit_test(a_sine_of_any_finite_angle_is_from_minus_one_to_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
