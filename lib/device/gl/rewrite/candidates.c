#include "device/gl/rewrite/candidates.h"

#include "base/text.h"
#include "glsl/syntax/copy.h"

#include <math.h>

enum {
    LEAST_OPERATIONS = 12, /* below this, reading an input costs as much */
    MOST_NODES_COPIED = 20000,
    MOST_TRIPS_COUNTED = 32,
};

typedef struct {
    Node *definition;
    bool walked;
} Callee;

typedef struct {
    Tree *tree;
    Measures *measures;
    Judge *judge;
    LIST(Callee) callees; /* by id */
    LIST(Symbol *) twins; /* by id: each variable's copy, while its function is being copied */
    Candidates found;
    double weight; /* how often the code being walked runs for a pixel */
    int copied;
} Finder;

/* ---- Copies of functions ---- */

static Symbol **twin_of(Finder *f, const Symbol *variable) {
    while (f->twins.count <= variable->id) PUSH(f->tree->arena, f->twins, NULL);
    return &f->twins.at[variable->id];
}

static Symbol *add_twin(Finder *f, const Symbol *variable) {
    return *twin_of(f, variable) = symbol_add(f->tree, *variable);
}

/* A local is declared before it is used, so a twin from an earlier copy is never seen. */
static void use_twins(Node *node, void *context) {
    Finder *f = context;
    f->copied++;
    if (node->kind == NODE_VARIABLE) add_twin(f, node->symbol);
    if (node->symbol && *twin_of(f, node->symbol)) node->symbol = *twin_of(f, node->symbol);
}

/* The copy is defined right after the original. */
static Function *copy_function(Finder *f, const Function *original) {
    Tree *tree = f->tree;
    const Symbol name = {.kind = SYMBOL_FUNCTION,
                         .name = original->symbol->name,
                         .printed = text_format(tree->arena, "svu_%d_%s", 1000 + f->callees.count,
                                                original->symbol->name),
                         .place = original->place,
                         .type = &unknown_type,
                         .made = true};
    Function *copy = function_add(tree, (Function){.symbol = symbol_add(tree, name),
                                                   .place = original->place,
                                                   .result = original->result,
                                                   .body = node_copy(tree, original->body)});
    EACH (parameter, original->parameters)
        PUSH(tree->arena, copy->parameters, add_twin(f, *parameter));
    each_node_of(copy->body, use_twins, f);
    usage_add(&f->measures->usage, copy->body);
    PUSH(tree->arena, f->measures->functions, f->measures->functions.at[original->id]);

    Node *before = f->callees.at[original->id].definition,
         *definition = node_detached(tree, before);
    definition->function = copy;
    node_prepend(&before->next, definition);
    PUSH(tree->arena, f->callees, (Callee){.definition = definition});
    return copy;
}

static void specialise(Finder *f, Node *call) {
    if (call->function->has_prototype || f->copied > MOST_NODES_COPIED) return;
    bool any = false;
    const Node *argument = call->a;
    EACH (parameter, call->function->parameters) {
        any |= judge_argument(f->judge, *parameter, argument) == STEADY;
        argument = argument->next;
    }
    if (!any) return;
    call->function = copy_function(f, call->function);
    judge_parameters(f->judge, call);
}

/* ---- The walk ---- */

static void walk(Node *node, void *context);

static void walk_callee(Finder *f, Node *call) {
    if (!call->function->body) return;
    specialise(f, call);
    judge_function(f->judge, call->function); /* the vertex stage takes those that are steady */
    if (f->callees.at[call->function->id].walked) return;
    f->callees.at[call->function->id].walked = true;
    walk(call->function->body, f);
}

static void walk(Node *node, void *context) {
    Finder *f = context;
    if (node->constant || !may_descend(f->judge)) return;
    if (is_expression(node) && node->type->base == TYPE_FLOAT &&
        judge_expression(f->judge, node) == STEADY) {
        const double operations = cost_of(f->measures, node).operations;
        if (operations >= LEAST_OPERATIONS)
            PUSH(f->tree->arena, f->found, (Candidate){node, operations * f->weight});
        return;
    }
    const double outer = f->weight;
    if (node->kind == NODE_FOR || node->kind == NODE_DO)
        f->weight *= fmin(trip_count(f->measures, node) + 1, MOST_TRIPS_COUNTED);
    f->judge->depth++;
    each_child(node, walk, f);
    if (node->kind == NODE_CALL) walk_callee(f, node);
    f->judge->depth--;
    f->weight = outer;
}

static int by_saving(const void *a, const void *b) {
    const Candidate *first = a, *second = b;
    if (first->saving != second->saving) return first->saving < second->saving ? 1 : -1;
    return first->node->place.offset - second->node->place.offset;
}

Candidates find_candidates(Tree *tree, Measures *measures, Judge *judge) {
    Finder f = {.tree = tree, .measures = measures, .judge = judge, .weight = 1};
    f.callees.at = NEW_ARRAY(tree->arena, Callee, tree->functions.count);
    f.callees.count = f.callees.capacity = tree->functions.count;
    for (Node *node = tree->globals; node; node = node->next)
        if (node->kind == NODE_FUNCTION) f.callees.at[node->function->id].definition = node;
    walk(tree->start->body, &f);
    walk(tree->shade->body, &f);
    if (f.found.count) qsort(f.found.at, (size_t)f.found.count, sizeof(Candidate), by_saving);
    return f.found;
}
