#include "device/native/lower/lower.h"

#include "device/native/ir/passes.h"
#include "device/native/lower/calls.h"
#include "device/native/lower/color.h"
#include "device/native/lower/expressions.h"
#include "device/native/lower/probes.h"
#include "device/native/lower/statements.h"
#include "device/native/lower/survey.h"
#include "device/native/lower/uniforms.h"
#include "device/native/lower/variables.h"
#include "glsl/syntax/reach.h"

/* An array that moves to memory may make another's values unknown. */
enum { MOST_ATTEMPTS = 4 };

static TextureUnit *texture_units(Arena *arena, const KernelOrder *order) {
    TextureUnit *units = NEW_ARRAY(arena, TextureUnit, order->pass->bindings.count);
    for (int i = 0; i < order->pass->bindings.count; i++) {
        const Binding *binding = &order->pass->bindings.at[i];
        units[i] = (TextureUnit){
            {(uint32_t)i, binding->shape, binding->filter, binding->wrap, order->floats[i]},
            .bound = binding->texture || binding->may_be_given};
    }
    return units;
}

/* As GL has them for one triangle that covers the picture. */
static Scalars builtin_value(const Lowering *l, const Symbol *symbol, const float offset[2]) {
    Ir *ir = l->ir;
    const Scalars value = constant_scalars(l, symbol->type, NULL);
    if (symbol->builtin == VARIABLE_FRONT_FACING) value.at[0] = truth(ir, true);
    if (symbol->builtin == VARIABLE_SAMPLE_POSITION) value.at[0] = value.at[1] = real(ir, 0.5F);
    if (symbol->builtin != VARIABLE_FRAG_COORD) return value;
    for (uint32_t axis = 0; axis < 2; axis++) {
        Instr *shift = ir_read(ir, IR_ARGUMENT, IR_FLOAT, ARGUMENT_SHIFT_X + axis, NULL);
        Instr *centre = add(ir, ir_read(ir, IR_INPUT, IR_FLOAT, PLANE_X + axis, NULL), shift);
        value.at[axis] = opf(ir, IR_ADD, centre, offset[axis]);
    }
    value.at[2] = real(ir, 0.5F);
    value.at[3] = real(ir, 1);
    return value;
}

static void declare_globals(Lowering *l, const Pass *pass, const float offset[2]) {
    const Tree *tree = l->survey->tree;
    const bool *reached = reach_when_run(l->ir->arena, tree).symbols;
    EACH (symbol, tree->symbols)
        if ((*symbol)->builtin) declare_variable(l, *symbol, builtin_value(l, *symbol, offset));
    for (const Node *node = tree->globals; node; node = node->next) {
        const Symbol *symbol = node->symbol;
        if (node->kind != NODE_VARIABLE || symbol->builtin || !reached[symbol->id]) continue;
        if (symbol->storage != STORAGE_UNIFORM) {
            lower_statement(l, node);
            continue;
        }
        const Scalars value =
            node->a ? lower_expression(l, node->a) : constant_scalars(l, symbol->type, NULL);
        feed_uniform(l, pass, symbol, value);
        declare_variable(l, symbol, value);
    }
}

static Shaded lower_sample(Lowering *l, const Pass *pass, const float offset[2]) {
    Ir *ir = l->ir;
    const Tree *tree = l->survey->tree;
    l->discarded_slot = ir_declare(ir, truth(ir, false));
    const int first = declare_slots(l, constant_scalars(l, tree->shade->result, NULL));
    Block block;
    ir_block(ir, l->on_discard = &block);
    declare_globals(l, pass, offset);
    call_function(l, tree->start, NULL);
    write_slots(l, first, call_function(l, tree->shade, NULL));
    ir_end_block(ir, &block);
    Shaded sample = {.discarded = ir_get(ir, l->discarded_slot)};
    for (int c = 0; c < 4; c++) sample.color.channels[c] = ir_get(ir, first + c);
    ir_forget(ir, l->discarded_slot);
    return sample;
}

static void lower_entry(Lowering *l, const KernelOrder *order) {
    static const float centre[2] = {0, 0};
    const SamplePlan *plan = order->plan;
    probe_node(l, SEEN_START, NULL);
    if (l->probes) {
        l->probes->finish(l->probes, l, lower_sample(l, order->pass, centre));
    } else if (takes_whole_grid(order)) {
        Shaded *samples = NEW_ARRAY(l->ir->arena, Shaded, plan->draws);
        for (int i = 0; i < plan->draws; i++)
            samples[i] = lower_sample(l, order->pass, plan->offsets[i]);
        output_grid(l->ir, plan, samples);
    } else {
        output_sample(l->ir, order->pass, plan, lower_sample(l, order->pass, centre));
    }
    ir_finish(l->ir);
}

Kernel *lower_pass(Arena *arena, const KernelOrder *order, Survey *survey) {
    const Tree *tree = survey->tree;
    Kernel *kernel = NEW(arena, Kernel);
    for (int attempt = 1;; attempt++) {
        Arena *own = arena_child(arena);
        Ir ir;
        ir_start(&ir, own, kernel);
        Lowering l = {.ir = &ir,
                      .survey = survey,
                      .homes = NEW_ARRAY(own, Home, tree->symbols.count),
                      .arrays = NEW_ARRAY(own, int, tree->symbols.count),
                      .uses = NEW_ARRAY(own, FunctionUse, tree->functions.count),
                      .units = texture_units(own, order),
                      .may_move_arrays = attempt < MOST_ATTEMPTS,
                      .probes = order->probes,
                      .statement = lower_statement};
        lower_entry(&l, order);
        if (!l.moved_arrays) {
            kernel_settle(own, kernel);
            return kernel;
        }
        arena_free(own);
    }
}
