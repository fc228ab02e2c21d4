/* The IR's operations, its verifier and its dump. */
#include "device/native/ir/dump.h"
#include "device/native/ir/verify.h"
#include "engine_kernels.h"

static void each_operation_has_the_same_bits_everywhere(void **state) {
    for (IrOp op = 0; is_arithmetic(op); op++) {
        Arena arena = {0};
        Ir ir;
        ir_start(&ir, &arena, NEW(&arena, Kernel));
        results_of(&ir, op_rows[op].name, operation_of(&ir, op), awkward_operands(&arena),
                   AWKWARD_PAIRS);
        arena_free(&arena);
    }
}

static void operations_are_defined_where_c_s_are_not(void **state) {
    static const struct {
        IrOp op;
        Word a, b, wanted;
    } cases[] = {
        {IR_IDIV, {7}, {0}, {7}},
        {IR_UDIV, {7}, {0}, {7}},
        {IR_IDIV, {.i = INT32_MIN}, {.i = -1}, {.i = INT32_MIN}},
        {IR_IDIV, {.i = -7}, {2}, {.i = -3}},
        {IR_SHL, {1}, {33}, {2}},
        {IR_SAR, {.i = -8}, {.i = -30}, {.i = -2}},
        {IR_TO_INT, {.f = NAN}, {0}, {.i = INT32_MIN}},
        {IR_TO_INT, {.f = 3e9F}, {0}, {.i = INT32_MIN}},
        {IR_LESSER, {0x80000001}, {.f = 1}, {0x80000000}},
        {IR_ROUND, {.f = 2.5F}, {0}, {.f = 2}},
        {IR_MUL, {.f = 1e-30F}, {.f = 1e-10F}, {0}},
    };
    const uint64_t mode = flush_denormals();
    for (int i = 0; i < COUNT(cases); i++)
        assert_int_equal(op_evaluate(cases[i].op, cases[i].a, cases[i].b, (Word){0}).u,
                         cases[i].wanted.u);
    restore_denormals(mode);
}

/* x = X; while (x < uniform * 2) x += 1.5; and that is the colour. */
typedef struct {
    Ir ir;
    Kernel kernel;
    Instr *start, *test, *sum, *leave, *repeat, *output;
} Counting;

static void build_counting(Counting *c, Arena *arena) {
    Ir *ir = &c->ir;
    ir_start(ir, arena, &c->kernel);
    Instr *limit = opf(ir, IR_MUL, ir_read(ir, IR_UNIFORM, IR_FLOAT, 0, NULL), 2);
    int x = ir_declare(ir, c->start = operand_of(ir, 0, IR_FLOAT));
    Block block;
    Loop loop;
    ir_block(ir, &block);
    ir_loop(ir, &loop, (SlotNumbers){&x, 1, 1});
    ir_leave_if(ir, &block, c->test = op2(ir, IR_LE, limit, ir_get(ir, x)));
    c->leave = ir->region->last;
    ir_set(ir, x, c->sum = opf(ir, IR_ADD, ir_get(ir, x), 1.5F));
    ir_end_loop(ir, &loop);
    c->repeat = loop.join->body.last;
    ir_end_block(ir, &block);
    finish_with(ir, ir_get(ir, x));
    c->output = block.join->owner->next;
}

static void a_small_kernel_is_dumped(void **state) {
    Arena arena = {0};
    Counting c;
    build_counting(&c, &arena);
    assert_string_equal(kernel_dump(&arena, &c.kernel), "setup\n"
                                                        "  f1 = uniform #0\n"
                                                        "  f3 = mul f1 2.00000000\n"
                                                        "routine @0\n"
                                                        "  p4 = input #2\n"
                                                        "  block @1 -> p14 (divergent)\n"
                                                        "    loop @2 with p4 -> p7\n"
                                                        "      p8 = le f3 p7\n"
                                                        "      leave @1 p8 with p7\n"
                                                        "      p11 = add p7 1.50000000\n"
                                                        "      repeat @2 with p11\n"
                                                        "  output #4 p14\n"
                                                        "  return @0\n");
    arena_free(&arena);
}

static const char *break_a_rule(Counting *c, int which) {
    switch (which) {
    case 0: c->test->args[1] = c->sum; return "a value is defined before it is used";
    case 1: c->output->args[0] = c->sum; return "a value is defined before it is used";
    case 2: c->sum->args[1] = NULL; return "a value is defined before it is used";
    case 3: c->sum->args[1] = c->test; return "operands have the right types";
    case 4: c->repeat->carried[0] = c->test; return "operands have the right types";
    case 5: c->leave->args[0] = c->start; return "operands have the right types";
    case 6: c->sum->rate = RATE_GANG; return "no operand varies more than the result";
    case 7: c->sum->region = c->start->region; return "it knows its region";
    case 8: c->repeat->next = c->output; return "it ends its region";
    case 9: (c->repeat->region->last = c->sum)->next = NULL; return "no region runs off its end";
    case 10:
        *c->output = (Instr){IR_LEAVE, .args = {truth(&c->ir, false)}, .join = c->leave->join,
                             .region = c->output->region, .next = c->output->next};
        return "a leave is inside its block";
    default: return NULL;
    }
}

static void verify(void *counting) {
    const Counting *c = counting;
    kernel_verify(c->ir.arena, &c->kernel);
}

static void the_verifier_names_each_broken_rule(void **state) {
    const char *rule = "";
    for (int which = 0; rule; which++) {
        Log log;
        log_init(&log);
        Arena building = {0}, checking = {.log = &log};
        Counting c;
        build_counting(&c, &building);
        rule = break_a_rule(&c, which);
        c.ir.arena = &checking;
        assert_int_equal(arena_try(&checking, verify, &c), !rule);
        if (rule && !strstr(log.message, rule)) fail_msg("case %d: %s", which, log.message);
        arena_free(&building);
        arena_free(&checking);
        log_destroy(&log);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_operation_has_the_same_bits_everywhere),
        cmocka_unit_test(operations_are_defined_where_c_s_are_not),
        cmocka_unit_test(a_small_kernel_is_dumped),
        cmocka_unit_test(the_verifier_names_each_broken_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
