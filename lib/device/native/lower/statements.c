#include "device/native/lower/statements.h"

#include "device/native/lower/calls.h"
#include "device/native/lower/expressions.h"
#include "device/native/lower/loops.h"
#include "device/native/lower/probes.h"
#include "device/native/lower/survey.h"
#include "device/native/lower/variables.h"

static void lower_list(Lowering *l, const Node *first) {
    for (const Node *node = first; node; node = node->next) lower_statement(l, node);
}

static void lower_if(Lowering *l, const Node *node) {
    Instr *condition = lower_condition(l, node);
    if (is_constant(condition)) {
        lower_statement(l, condition->number ? node->b : node->c);
        return;
    }
    Branch branch;
    ir_if(l->ir, &branch, condition);
    lower_statement(l, node->b);
    ir_else(l->ir, &branch);
    lower_statement(l, node->c);
    ir_end_if(l->ir, &branch);
}

/* With no scalars, it is zero. */
static Scalars first_value(Lowering *l, const Node *node) {
    return !node->a || node->a->kind == NODE_ZERO ? (Scalars){0} : lower_expression(l, node->a);
}

static void add_variable(Lowering *l, const Node *node) {
    /* Its value may come from a parameter, whose verdict changes from call to call. */
    *verdict_on_variable(&l->survey->judge, node->symbol) = (Verdict){0};
    const Scalars value = first_value(l, node);
    declare_variable(l, node->symbol, value);
    const Reference variable = variable_reference(l, node->symbol);
    probe(l, (Sight){SEEN_WRITE, node, value, .reference = &variable});
}

static void set_variable(Lowering *l, const Node *node) {
    const Reference variable = variable_reference(l, node->symbol);
    if (!variable.home.owner) return; /* a global that nothing reads */
    const Scalars value = first_value(l, node);
    if (value.count)
        write_reference(l, &variable, value);
    else
        zero_variable(l, node->symbol);
    probe(l, (Sight){SEEN_WRITE, node, value, .reference = &variable});
}

/* ---- Switches: a row of branches, each taken by the pixels that have met their label ---- */

static Instr *matches(Lowering *l, const Node *label, Instr *value) {
    return op2(l->ir, IR_IEQ, value, lower_expression(l, label->a).at[0]);
}

static Instr *matches_none(Lowering *l, const Node *body, Instr *value) {
    Instr *any = truth(l->ir, false);
    for (const Node *node = body->a; node; node = node->next)
        if (node->kind == NODE_CASE && node->a)
            any = op2(l->ir, IR_OR, any, matches(l, node, value));
    return op1(l->ir, IR_NOT, any);
}

/* Lowers the statements up to the next label, where `taken` holds. Returns whether they may fall
 * through. */
static bool lower_arm(Lowering *l, const Node *first, Instr *taken) {
    if (is_constant(taken) && !taken->number) return false;
    Branch branch;
    if (!is_constant(taken)) ir_if(l->ir, &branch, taken);
    for (const Node *node = first; node && node->kind != NODE_CASE; node = node->next) {
        if (node->kind == NODE_VARIABLE && !l->ir->ended)
            set_variable(l, node);
        else
            lower_statement(l, node);
    }
    const bool falls = !l->ir->ended;
    if (!is_constant(taken)) {
        ir_else(l->ir, &branch);
        ir_end_if(l->ir, &branch);
    }
    return falls;
}

/* One arm sees the variables of those before it. A constant has its value even if they are skipped.
 */
static void declare_for_all_arms(Lowering *l, const Symbol *symbol) {
    declare_variable(
        l, symbol, symbol->value ? constant_scalars(l, symbol->type, symbol->value) : (Scalars){0});
}

static void lower_switch(Lowering *l, const Node *node) {
    Ir *ir = l->ir;
    Instr *value = lower_condition(l, node), *taken = truth(ir, false);
    Block block, *const outer = l->on_break;
    ir_block(ir, l->on_break = &block);
    for (const Node *each = node->b->a; each; each = each->next)
        if (each->kind == NODE_VARIABLE) declare_for_all_arms(l, each->symbol);
    for (const Node *label = node->b->a; label && !ir->ended; label = label->next) {
        if (label->kind != NODE_CASE) continue;
        taken = op2(ir, IR_OR, taken,
                    label->a ? matches(l, label, value) : matches_none(l, node->b, value));
        if (!lower_arm(l, label->next, taken)) taken = truth(ir, false);
    }
    ir_end_block(ir, &block);
    l->on_break = outer;
}

static void lower_jump(Lowering *l, const Node *node) {
    const Scalars value =
        probe(l, (Sight){SEEN_JUMP, node,
                         .value = node->a ? lower_expression(l, node->a) : (Scalars){0}});
    switch (node->jump) {
    case JUMP_BREAK: ir_leave(l->ir, l->on_break); break;
    case JUMP_CONTINUE: ir_leave(l->ir, l->on_continue); break;
    case JUMP_DISCARD: discard_if(l, truth(l->ir, true)); break;
    case JUMP_RETURN:
        if (node->a && node->a->type->base != TYPE_VOID) write_slots(l, l->result_slot, value);
        ir_leave(l->ir, l->on_return);
    }
}

void lower_statement(Lowering *l, const Node *node) {
    if (!node || l->ir->ended) return;
    const int first = l->ir->slots.count;
    step_down(l->survey, node);
    probe_node(l, SEEN_NODE, node);
    switch (node->kind) {
    case NODE_BLOCK:
    case NODE_FOR:
    case NODE_DO:
        lower_list(l, node->a);
        if (node->kind != NODE_BLOCK) lower_loop(l, node);
        ir_forget(l->ir, first);
        break;
    case NODE_EXPRESSION: lower_expression(l, node->a); break;
    case NODE_VARIABLE: add_variable(l, node); break;
    case NODE_SET: set_variable(l, node); break;
    case NODE_IF: lower_if(l, node); break;
    case NODE_SWITCH: lower_switch(l, node); break;
    case NODE_JUMP: lower_jump(l, node); break;
    default: break; /* declarations of types and functions */
    }
    probe_node(l, SEEN_NODE_END, node);
    step_up(l->survey);
}
