#include "glsl/syntax/measure.h"

#include <math.h>

/* ---- Loops ---- */

static bool scalar_value(const Node *node, double *value) {
    if (!node || !type_is_scalar(node->type)) return false;
    *value = node->value ? *node->value : 0;
    return node->kind == NODE_ZERO || (node->value && isfinite(*value));
}

/* What the expression, or one part of a comma list, adds to the counter. 0 if it is not plain. */
static double stride_of(const Node *step, const Symbol *counter) {
    double stride = 0;
    if (is_binary(step, OP_COMMA)) return stride_of(step->a, counter) + stride_of(step->b, counter);
    if (!is_store(step) || step->a->kind != NODE_NAME || step->a->symbol != counter) return 0;
    if (step->kind != NODE_ASSIGN) return step->op == OP_INCREMENT ? 1 : -1;
    if ((step->op != OP_ADD && step->op != OP_SUBTRACT) || !scalar_value(step->b->b, &stride))
        return 0;
    return step->op == OP_ADD ? stride : -stride;
}

static double trips_allowed(const Usage *usage, const Node *test, const Node *step) {
    if (is_binary(test, OP_AND))
        return fmin(trips_allowed(usage, test->a, step), trips_allowed(usage, test->b, step));
    if (test->kind != NODE_BINARY || operators[test->op].operands != OPERANDS_ORDERED)
        return INFINITY;
    const Node *name = test->a->kind == NODE_CONVERT ? test->a->a : test->a;
    if (name->kind != NODE_NAME || !name->symbol->scope) return INFINITY;
    const Use counter = use_of(usage, name->symbol);
    double from = 0, to = 0;
    if (counter.writes != 1 || !scalar_value(counter.first, &from) || !scalar_value(test->b, &to))
        return INFINITY;
    const double stride = stride_of(step, name->symbol);
    const bool rises = test->op == OP_LESS || test->op == OP_LESS_EQUAL;
    const bool inclusive = test->op == OP_LESS_EQUAL || test->op == OP_GREATER_EQUAL;
    if (stride == 0 || (stride > 0) != rises) return INFINITY;
    const double trips = (to - from) / stride;
    return fmax(0, inclusive ? floor(trips) + 1 : ceil(trips));
}

double trip_count(const Measures *measures, const Node *loop) {
    if (loop->kind != NODE_FOR || !loop->b || !loop->c) return INFINITY;
    return trips_allowed(&measures->usage, loop->b, loop->c);
}

/* ---- Cost ---- */

static void add_cost(Cost *sum, Cost part, double times) {
    sum->operations += part.operations > 0 ? part.operations * times : 0;
    sum->iterations += part.iterations > 0 ? part.iterations * times : 0;
    sum->loops |= part.loops;
    sum->discards |= part.discards;
    sum->differentiates |= part.differentiates;
    sum->samples_implicitly |= part.samples_implicitly;
}

static Cost cost_of_builtin(const Node *call) {
    const BuiltinRow *row = &builtins[call->builtin];
    return (Cost){.operations = row->operations * MAX(1, call->type->rows),
                  .differentiates = row->effect == EFFECT_DERIVATIVE,
                  .samples_implicitly = row->effect == EFFECT_SAMPLE};
}

static Cost cost_of_call(const Measures *measures, const Node *call) {
    Cost cost = {0};
    /* The prelude's sines have more operations than a driver's, but take no longer. */
    if (call->builtin == BUILTIN_SIN || call->builtin == BUILTIN_COS) return cost_of_builtin(call);
    if (call->function) return measures->functions.at[call->function->id];
    if (call->symbol)
        EACH (overload, call->symbol->overloads)
            add_cost(&cost, measures->functions.at[(*overload)->id], 1);
    return cost;
}

static int components_of(const Node *node) {
    return MAX(1, node->type->rows * node->type->columns);
}

/* Without its children's. */
static Cost own_cost(const Measures *measures, const Node *node) {
    switch (node->kind) {
    case NODE_BUILTIN: return cost_of_builtin(node);
    case NODE_CALL:
    case NODE_UNKNOWN_CALL: return cost_of_call(measures, node);
    case NODE_BINARY:
        return (Cost){.operations = components_of(node) +
                                    (may_divide_by_zero(node) ? components_of(node->b) : 0)};
    case NODE_ASSIGN:
    case NODE_CHOICE: return (Cost){.operations = components_of(node)};
    case NODE_SWITCH: return (Cost){.iterations = 1}; /* Mesa makes a loop of it */
    case NODE_ZERO: return (Cost){.iterations = type_is_numeric(node->type) ? 0 : INFINITY};
    case NODE_JUMP: return (Cost){.discards = node->jump == JUMP_DISCARD};
    default: return (Cost){0};
    }
}

typedef struct {
    const Measures *measures;
    Cost cost;
} CostSum;

static void add_child_cost(Node *child, void *context) {
    CostSum *sum = context;
    add_cost(&sum->cost, cost_of(sum->measures, child), 1);
}

Cost cost_of(const Measures *measures, const Node *node) {
    if (node->constant) return (Cost){0};
    /* x += y is one operation, and finds x once. */
    if (node->kind == NODE_ASSIGN && node->op) return cost_of(measures, node->b);
    CostSum sum = {measures, own_cost(measures, node)};
    each_child(node, add_child_cost, &sum);
    if (node->kind != NODE_FOR && node->kind != NODE_DO) return sum.cost;
    const double passes = trip_count(measures, node) + 1; /* the last only fails the test */
    Cost loop = {.iterations = passes, .loops = true};
    add_cost(&loop, sum.cost, passes);
    return loop;
}

Measures measure(Arena *arena, const Tree *tree) {
    const int count = tree->functions.count;
    Measures measures = {.usage = usage_find(arena, tree),
                         .functions = {NEW_ARRAY(arena, Cost, count), count, count}};
    /* Until a function is measured, the worst is assumed of it. Each round carries costs one step
     * further back through prototypes. */
    for (int i = 0; i < count; i++)
        measures.functions.at[i] = (Cost){INFINITY, INFINITY, true, true, true, true};
    for (int round = 0; round < 3; round++)
        for (const Node *node = tree->globals; node; node = node->next)
            if (node->kind == NODE_FUNCTION)
                measures.functions.at[node->function->id] = cost_of(&measures, node);
    add_cost(&measures.sample, cost_of(&measures, tree->start->body), 1);
    add_cost(&measures.sample, cost_of(&measures, tree->shade->body), 1);
    return measures;
}
