#include "glsl/syntax/steady.h"

enum {
    MOST_VISITS = 2000000,
    MOST_DEPTH = 200,
    /* A loop that may never end must not run where a branch was guarding it. */
    MOST_ITERATIONS = 4096,
};

bool may_descend(Judge *judge) {
    return judge->depth < MOST_DEPTH && ++judge->visits < MOST_VISITS;
}

/* Whether a value of this type can be held for the vertex stage. */
static bool is_plain(const Type *type) {
    return type_is_numeric(type) && type->base != TYPE_DOUBLE;
}

Verdict *verdict_on_variable(Judge *judge, const Symbol *variable) {
    while (judge->variables.count <= variable->id)
        PUSH(judge->arena, judge->variables, (Verdict){0});
    return &judge->variables.at[variable->id];
}

Verdict *verdict_on_function(Judge *judge, const Function *function) {
    while (judge->functions.count <= function->id)
        PUSH(judge->arena, judge->functions, (Verdict){0});
    return &judge->functions.at[function->id];
}

typedef struct {
    Judge *judge;
    bool in_function; /* judging a whole function, whose own variables are free to change */
    Steadiness result;
} Hearing;

static Steadiness judge_node(Judge *judge, const Node *node, bool in_function);

static Steadiness judge_variable(Judge *judge, const Symbol *variable) {
    if (variable->storage == STORAGE_UNIFORM) return STEADY;
    if (verdict_on_variable(judge, variable)->judged)
        return verdict_on_variable(judge, variable)->steadiness;
    verdict_on_variable(judge, variable)->judged = true;
    const Use use = use_of(&judge->measures->usage, variable);
    if (!use.first || use.writes || (variable->scope && !is_plain(variable->type))) return VARYING;
    const Steadiness steadiness = judge_node(judge, use.first, false);
    *verdict_on_variable(judge, variable) = (Verdict){true, steadiness, use.first};
    return steadiness;
}

Steadiness judge_function(Judge *judge, const Function *function) {
    if (verdict_on_function(judge, function)->judged)
        return verdict_on_function(judge, function)->steadiness;
    verdict_on_function(judge, function)->judged = true;
    const Cost cost = judge->measures->functions.at[function->id];
    if (!function->body || cost.iterations >= MOST_ITERATIONS || cost.discards) return VARYING;
    EACH (parameter, function->parameters)
        if (is_written_back(*parameter)) return VARYING;
    const Steadiness steadiness = judge_node(judge, function->body, true);
    verdict_on_function(judge, function)->steadiness = steadiness;
    return steadiness;
}

/* Without its children. */
static Steadiness judge_alone(Judge *judge, const Node *node, bool in_function) {
    switch (node->kind) {
    case NODE_NAME:
        return in_function && node->symbol->scope ? FIXED : judge_variable(judge, node->symbol);
    case NODE_CALL: return judge_function(judge, node->function);
    case NODE_BUILTIN: return builtins[node->builtin].effect <= EFFECT_FETCH ? FIXED : VARYING;
    case NODE_UNKNOWN_NAME:
    case NODE_UNKNOWN_CALL: return VARYING;
    case NODE_CONSTRUCT: return in_function || is_plain(node->type) ? FIXED : VARYING;
    default: return in_function || !(is_store(node) || node->kind == NODE_ZERO) ? FIXED : VARYING;
    }
}

static void judge_child(Node *child, void *context) {
    Hearing *h = context;
    if (h->result == VARYING) return;
    const Steadiness own = judge_node(h->judge, child, h->in_function);
    h->result = own == VARYING ? VARYING : MAX(h->result, own);
}

static Steadiness judge_node(Judge *judge, const Node *node, bool in_function) {
    if (!may_descend(judge)) return VARYING;
    judge->depth++;
    Hearing hearing = {judge, in_function, judge_alone(judge, node, in_function)};
    each_child(node, judge_child, &hearing);
    judge->depth--;
    return hearing.result;
}

Steadiness judge_expression(Judge *judge, const Node *node) {
    return judge_node(judge, node, false);
}

Steadiness judge_argument(Judge *judge, const Symbol *parameter, const Node *argument) {
    const bool changes =
        use_of(&judge->measures->usage, parameter).writes || is_written_back(parameter);
    return !changes && is_plain(parameter->type) ? judge_expression(judge, argument) : VARYING;
}

void judge_parameters(Judge *judge, const Node *call) {
    const Node *argument = call->a;
    EACH (parameter, call->function->parameters) {
        const Verdict verdict = {true, judge_argument(judge, *parameter, argument), argument};
        *verdict_on_variable(judge, *parameter) = verdict;
        argument = argument->next;
    }
}
