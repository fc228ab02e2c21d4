#include "device/native/lower/loops.h"

#include "device/native/lower/expressions.h"
#include "device/native/lower/probes.h"
#include "device/native/lower/survey.h"
#include "device/native/lower/variables.h"

enum {
    MOST_TRIPS = 64,
    UNROLLED_SIZE = 2400,     /* of all the trips together, in operations */
    LARGEST_UNROLLING = 20000 /* a kernel past this size unrolls no more */
};

/* Each side of && is a test of its own, so that one which a whole gang agrees on stays cheap. */
static void leave_unless(Lowering *l, const Node *condition) {
    if (!condition || l->ir->ended) return;
    if (is_binary(condition, OP_AND)) {
        leave_unless(l, condition->a);
        leave_unless(l, condition->b);
        return;
    }
    ir_leave_if(l->ir, l->on_break, op1(l->ir, IR_NOT, lower_expression(l, condition).at[0]));
}

static void one_trip(Lowering *l, const Node *loop) {
    Block rest, *const outer = l->on_continue;
    if (loop->kind == NODE_FOR) leave_unless(l, loop->b);
    if (l->ir->ended) return;
    probe_node(l, SEEN_TRIP, loop);
    ir_block(l->ir, l->on_continue = &rest);
    l->statement(l, loop->d);
    ir_end_block(l->ir, &rest);
    l->on_continue = outer;
    if (loop->kind == NODE_DO) leave_unless(l, loop->b);
    if (loop->c && !l->ir->ended) lower_expression(l, loop->c);
}

static SlotNumbers slots_written(const Lowering *l, const Effects *effects) {
    SlotNumbers slots = {0};
    EACH (symbol, effects->written) list_slots(l, *symbol, &slots);
    return slots;
}

/* Runs the loop's header alone, with all that its body writes unknown. Returns the number of times
 * that the test passes at most, or -1 if that is not known or is more than `most`. */
static int count_trips(Lowering *l, const Node *loop, int most) {
    Ir *ir = l->ir;
    const Node *test = loop->b;
    if (loop->kind != NODE_FOR || !test) return -1;
    Effects others = effects_of(l->survey, ir->arena, loop->d, NULL, NULL);
    for (; is_binary(test, OP_AND); test = test->a) {
        const Effects rest = effects_of(l->survey, ir->arena, test->b, NULL, NULL);
        EACH (symbol, rest.written) PUSH(ir->arena, others.written, *symbol);
    }
    if (effects_of(l->survey, ir->arena, test, loop->c, NULL).calls) return -1;

    const SlotNumbers unknown = slots_written(l, &others);
    const Scope trial = ir_trial(ir);
    int trips = 0;
    for (;; trips++) {
        EACH (slot, unknown)
            ir_set(ir, *slot, ir_read(ir, IR_INPUT, ir_get(ir, *slot)->type, PLANE_X, NULL));
        const Instr *passes = lower_expression(l, test).at[0];
        if (!is_constant(passes) || trips > most) trips = -1;
        if (trips < 0 || !passes->number) break;
        if (loop->c) lower_expression(l, loop->c);
    }
    ir_end_trial(ir, trial);
    return trips;
}

void lower_loop(Lowering *l, const Node *node) {
    Ir *ir = l->ir;
    const Effects effects = effects_of(l->survey, ir->arena, node->b, node->c, node->d);
    const int most = ir->emitted > LARGEST_UNROLLING
                         ? 1
                         : (int)CLAMP(UNROLLED_SIZE / (effects.size + 1), 1, MOST_TRIPS);
    Probes *const probes = l->probes;
    l->probes = NULL; /* what the count builds is thrown away */
    const int trips = count_trips(l, node, most);
    l->probes = probes;
    probe_node(l, SEEN_LOOP, node);
    Block block, *const outer = l->on_break;
    ir_block(ir, l->on_break = &block);
    for (int trip = 0; trip <= trips && !ir->ended; trip++) one_trip(l, node);
    if (!ir->ended) {
        Loop loop;
        ir_loop(ir, &loop, slots_written(l, &effects));
        probe_node(l, SEEN_ROUND, node);
        one_trip(l, node);
        ir_end_loop(ir, &loop);
    }
    ir_end_block(ir, &block);
    l->on_break = outer;
    probe_node(l, SEEN_LOOP_END, node);
}
