/* Finds what the entry point reaches, and what running it involves. */
#include "base/text.h"
#include "glsl/syntax/tree.h"

#include <math.h>

/* ---- Reach ---- */

typedef struct {
    Arena *arena;
    bool from_entry;
    LIST(Node *) waiting; /* a work list, since a chain of calls can be any length */
} Marking;

static bool newly_marked(const Marking *marking, bool *needed, bool *reachable) {
    const bool fresh = marking->from_entry ? !*reachable : !*needed;
    *needed = true;
    *reachable |= marking->from_entry;
    return fresh;
}

static void mark_function(Marking *marking, Function *function) {
    if (newly_marked(marking, &function->needed, &function->reachable) && function->body)
        PUSH(marking->arena, marking->waiting, function->body);
}

static void mark_variable(Marking *marking, Symbol *symbol) {
    if (newly_marked(marking, &symbol->needed, &symbol->reachable) && !symbol->scope &&
        symbol->value)
        PUSH(marking->arena, marking->waiting, symbol->value);
}

static void mark(Node *node, void *context) {
    Marking *marking = context;
    each_child(node, mark, marking);
    if (node->kind == NODE_NAME && node->symbol) mark_variable(marking, node->symbol);
    if (node->kind != NODE_CALL || !node->symbol) return;
    EACH (overload, node->symbol->overloads)
        if (!node->function || node->function == *overload) mark_function(marking, *overload);
}

static bool is_entry(const Node *node) {
    return node->kind == NODE_FUNCTION && same(node->symbol->printed, "sv_shade");
}

/* All of the user's code is needed, reached or not, so that the driver checks it. */
static void mark_all(Tree *tree, bool from_entry) {
    Marking marking = {.arena = tree->arena, .from_entry = from_entry};
    for (const Node *node = tree->globals; node; node = node->next) {
        if (!node->symbol) continue;
        const bool own = !node->symbol->host;
        if (node->function && (from_entry ? is_entry(node) : own))
            mark_function(&marking, node->function);
        if (node->kind == NODE_VARIABLE && (own || same(node->symbol->printed, "sv_FragCoord")) &&
            (!from_entry || node->symbol->deferred))
            mark_variable(&marking, node->symbol);
    }
    while (marking.waiting.count) mark(marking.waiting.at[--marking.waiting.count], &marking);
}

/* ---- Loops ---- */

static bool scalar_value(const Node *node, double *value) {
    double numbers[4] = {0};
    if (!node || node->type->rows != 1 || !constant_value(node, numbers)) return false;
    *value = numbers[0];
    return true;
}

/* What the expression, or one part of a comma list, adds to the counter. 0 if it is not plain. */
static double stride_of(const Node *step, const Symbol *counter) {
    double stride = 0;
    if (step->kind == NODE_BINARY && *step->text == ',')
        return stride_of(step->a, counter) + stride_of(step->b, counter);
    if (!is_assignment(step) || step->a->kind != NODE_NAME || step->a->symbol != counter) return 0;
    if (step->kind != NODE_BINARY) return *step->text == '+' ? 1 : -1;
    if (!word_in(step->text, "+=|-=") || !scalar_value(step->b, &stride)) return 0;
    return *step->text == '+' ? stride : -stride;
}

static double trips_allowed(const Node *condition, const Node *loop) {
    if (condition->kind != NODE_BINARY) return INFINITY;
    if (same(condition->text, "&&"))
        return fmin(trips_allowed(condition->a, loop), trips_allowed(condition->b, loop));
    const Symbol *counter = condition->a->kind == NODE_NAME ? condition->a->symbol : NULL;
    double from = 0, to = 0;
    if (!counter || !counter->scope || counter->parameter || counter->writes != 1 || !loop->c ||
        !word_in(condition->text, "<|<=|>|>=") || !scalar_value(condition->b, &to) ||
        !(counter->zeroed || scalar_value(counter->value, &from)))
        return INFINITY;
    const double stride = stride_of(loop->c, counter);
    if (stride == 0 || (stride > 0) != (*condition->text == '<')) return INFINITY;
    const double trips = (to - from) / stride;
    return fmax(0, condition->text[1] ? floor(trips) + 1 : ceil(trips));
}

double trip_count(const Node *loop) {
    return loop->kind == NODE_FOR && loop->b ? trips_allowed(loop->b, loop) : (double)INFINITY;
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

static void add_child_cost(Node *child, void *sum) { add_cost(sum, cost_of(child), 1); }

/* A function that is not measured yet comes later in the file: assume the worst of it. */
static Cost cost_of_call(const Node *call) {
    Cost cost = {0};
    if (call->builtin) {
        cost.operations = call->builtin->operations * MAX(1, call->type->rows);
        cost.differentiates = call->builtin->effect == EFFECT_DERIVATIVE;
        cost.samples_implicitly = call->builtin->effect == EFFECT_SAMPLE;
    } else if (call->symbol) {
        EACH (overload, call->symbol->overloads)
            if (!call->function || call->function == *overload)
                add_cost(&cost,
                         (*overload)->measured ? (*overload)->cost
                                               : (Cost){INFINITY, INFINITY, true, true, true, true},
                         1);
    }
    return cost;
}

Cost cost_of(Node *node) {
    Cost cost = {0};
    if (node->constant) return cost;
    each_child(node, add_child_cost, &cost);
    if (node->kind == NODE_FOR || node->kind == NODE_DO) {
        const double passes = trip_count(node) + 1; /* llvmpipe runs the body once more, masked */
        Cost loop = {.iterations = passes, .loops = true};
        add_cost(&loop, cost, passes);
        return loop;
    }
    if (node->kind == NODE_CALL) add_cost(&cost, cost_of_call(node), 1);
    if (node->kind == NODE_BINARY || node->kind == NODE_CHOICE)
        cost.operations += MAX(1, node->type->rows * node->type->columns);
    if (node->kind == NODE_SWITCH) cost.iterations += 1; /* Mesa makes a loop of it */
    if ((node->kind == NODE_ZERO || node->kind == NODE_VARIABLE) &&
        !type_is_numeric(node->symbol->type) && !node->symbol->value)
        cost.iterations = INFINITY; /* it may be zeroed by a loop */
    cost.discards |= node->kind == NODE_JUMP && same(node->text, "discard");
    return cost;
}

Cost measure(Tree *tree) {
    mark_all(tree, true);
    mark_all(tree, false);
    Cost total = {0};
    /* Each round carries costs one step further back through prototypes. */
    for (int round = 0; round < 3; round++) {
        total = (Cost){0};
        for (Node *node = tree->globals; node; node = node->next) {
            if (node->kind == NODE_FUNCTION) {
                node->function->cost = cost_of(node->function->body);
                node->function->measured = true;
            }
            if (is_entry(node) ||
                (node->kind == NODE_VARIABLE && node->symbol->deferred && node->symbol->reachable))
                add_cost(&total, cost_of(node), 1);
        }
    }
    return total;
}
