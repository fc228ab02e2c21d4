/* Computes once a draw what is the same for every pixel.
 *
 * An expression is steady if it depends on uniforms and constants alone. The dearest ones move to
 * the vertex stage and come back as flat inputs. llvmpipe would work each out again for every
 * pixel, and again on every pass of a loop. A function that is given a steady argument is copied
 * for that call, so that the parameter is steady inside the copy. */
#include "base/text.h"
#include "glsl/syntax/tree.h"

#include <math.h>

enum {
    LEAST_OPERATIONS = 12, /* below this, reading an input costs as much */
    MOST_COMPONENTS = 48,  /* GL 3.3 promises 60 between the stages */
    MOST_NODES_COPIED = 20000,
    MOST_VISITS = 2000000,
    MOST_DEPTH = 200,
};

typedef enum { VARYING, FIXED, STEADY } Steadiness; /* FIXED is steady without any uniform */

struct Steady {
    Steadiness steadiness;
    Node *value;
    Symbol *mirror; /* the variable that holds it in the vertex stage */
};

struct Purity {
    Steadiness steadiness; /* of a call, given fixed arguments */
    bool walked;
};

typedef struct {
    Node *node;
    double saving;
} Candidate;

typedef struct {
    Tree *tree;
    LIST(Candidate) candidates;
    LIST(Node *) mirrors; /* declarations for the vertex stage, each after those it uses */
    double weight;        /* how often the code being walked runs for a pixel */
    int copied, visits, depth;
} Hoister;

static Steadiness both(Steadiness a, Steadiness b) { return a && b ? MAX(a, b) : VARYING; }

static bool may_descend(Hoister *h) { return h->depth < MOST_DEPTH && ++h->visits < MOST_VISITS; }

/* ---- What is steady ---- */

typedef struct {
    Hoister *hoister;
    bool in_function; /* judging a whole function, whose own variables are free to change */
    Steadiness result;
} Judgement;

static Steadiness judge(Hoister *h, Node *node, bool in_function);

static void judge_child(Node *child, void *context) {
    Judgement *j = context;
    if (j->result) j->result = both(j->result, judge(j->hoister, child, j->in_function));
}

static bool is_plain(const Type *type) {
    return type_is_numeric(type) && type->base != TYPE_DOUBLE;
}

static Steadiness judge_variable(Hoister *h, Symbol *symbol) {
    if (!symbol || symbol->kind != SYMBOL_VARIABLE) return VARYING;
    if (symbol->storage == STORAGE_UNIFORM) return STEADY;
    if (!symbol->steady) {
        symbol->steady = NEW(h->tree->arena, struct Steady);
        if (symbol->value && !symbol->writes && (!symbol->scope || is_plain(symbol->type)))
            *symbol->steady = (struct Steady){judge(h, symbol->value, false), symbol->value, NULL};
    }
    return symbol->steady->steadiness;
}

static struct Purity *purity_of(Hoister *h, Function *function) {
    if (function->purity) return function->purity;
    function->purity = NEW(h->tree->arena, struct Purity);
    /* A loop that may never end must not run where a branch was guarding it. */
    bool pure = function->body && function->cost.iterations < 4096 && !function->cost.discards;
    EACH (parameter, function->parameters)
        pure &= (*parameter)->storage != STORAGE_OUT && (*parameter)->storage != STORAGE_INOUT;
    if (pure) function->purity->steadiness = judge(h, function->body, true);
    return function->purity;
}

static Steadiness judge(Hoister *h, Node *node, bool in_function) {
    if (!may_descend(h)) return VARYING;
    Judgement j = {h, in_function, FIXED};
    h->depth++;
    if (node->kind == NODE_NAME) {
        if (!(in_function && node->symbol && node->symbol->scope))
            j.result = judge_variable(h, node->symbol);
    } else if (node->kind == NODE_CALL) {
        j.result = node->function ? purity_of(h, node->function)->steadiness
                   : node->builtin && node->builtin->effect <= EFFECT_FETCH ? FIXED
                                                                            : VARYING;
    } else if (!in_function &&
               (is_assignment(node) || (node->kind == NODE_CONSTRUCT && !is_plain(node->type)))) {
        j.result = VARYING;
    }
    each_child(node, judge_child, &j);
    h->depth--;
    return j.result;
}

/* ---- Copies ---- */

static Symbol *copy_symbol(Hoister *h, Symbol *symbol) {
    Symbol *twin = NEW(h->tree->arena, Symbol);
    *twin = *symbol;
    twin->steady = NULL;
    twin->twin = NULL;
    symbol->twin = twin;
    return twin;
}

static Node *copy_nodes(Hoister *h, const Node *list) {
    Node *first = NULL, **end = &first;
    for (; list; list = list->next, end = &(*end)->next) {
        Node *copy = *end = node_detached(h->tree, list);
        h->copied++;
        if (list->kind == NODE_VARIABLE) {
            Node *value = copy_nodes(h, list->symbol->value);
            copy_symbol(h, list->symbol)->value = value;
        }
        if (list->symbol && list->symbol->twin) copy->symbol = list->symbol->twin;
        copy->a = copy_nodes(h, list->a);
        copy->b = copy_nodes(h, list->b);
        copy->c = copy_nodes(h, list->c);
        copy->d = copy_nodes(h, list->d);
    }
    return first;
}

static void forget_twins(Node *node, void *context) {
    each_child(node, forget_twins, context);
    if (node->symbol) node->symbol->twin = NULL;
}

/* Points the call at a copy of its function, declared right after the original. */
static void copy_callee(Hoister *h, Node *call) {
    Arena *arena = h->tree->arena;
    Function *original = call->function, *copy = NEW(arena, Function);
    *copy = (Function){.symbol = NEW(arena, Symbol),
                       .result = original->result,
                       .cost = original->cost,
                       .needed = true,
                       .reachable = true,
                       .measured = true};
    *copy->symbol = (Symbol){.kind = SYMBOL_FUNCTION,
                             .name = original->symbol->name,
                             .printed = text_format(arena, "svu_%d_%s", 1000 + ++h->tree->serial,
                                                    original->symbol->name->text)};
    PUSH(arena, copy->symbol->overloads, copy);
    EACH (parameter, original->parameters)
        PUSH(arena, copy->parameters, copy_symbol(h, *parameter));
    copy->body = copy_nodes(h, original->body);
    forget_twins(original->body, NULL);
    EACH (parameter, original->parameters) (*parameter)->twin = NULL;

    copy->definition = NEW(arena, Node);
    *copy->definition = *original->definition;
    copy->definition->function = copy;
    original->definition->next = copy->definition;
    call->function = copy;
    call->symbol = copy->symbol;
}

/* ---- Finding candidates ---- */

static void walk(Node *node, void *context);

static Steadiness judge_argument(Hoister *h, const Symbol *parameter, Node *argument) {
    const bool unchanged = !parameter->writes && parameter->storage != STORAGE_OUT &&
                           parameter->storage != STORAGE_INOUT;
    return unchanged && is_plain(parameter->type) ? judge(h, argument, false) : VARYING;
}

static void specialise(Hoister *h, Node *call) {
    if (call->function->has_prototype || h->copied > MOST_NODES_COPIED) return;
    bool any = false;
    Node *argument = call->a;
    EACH (parameter, call->function->parameters) {
        any |= judge_argument(h, *parameter, argument) == STEADY;
        argument = argument->next;
    }
    if (!any) return;
    copy_callee(h, call);
    argument = call->a;
    EACH (parameter, call->function->parameters) {
        (*parameter)->steady = NEW(h->tree->arena, struct Steady);
        *(*parameter)->steady =
            (struct Steady){judge_argument(h, *parameter, argument), argument, NULL};
        argument = argument->next;
    }
}

static void walk_callee(Hoister *h, Node *call) {
    if (!call->function || !call->function->body) return;
    specialise(h, call);
    struct Purity *purity = purity_of(h, call->function);
    if (purity->walked) return;
    purity->walked = true;
    walk(call->function->body, h);
}

static void walk(Node *node, void *context) {
    Hoister *h = context;
    if (node->constant || !may_descend(h)) return;
    if (node->kind < NODE_BLOCK && node->type->base == TYPE_FLOAT &&
        judge(h, node, false) == STEADY) {
        const double operations = cost_of(node).operations;
        if (operations >= LEAST_OPERATIONS)
            PUSH(h->tree->arena, h->candidates, (Candidate){node, operations * h->weight});
        return;
    }
    const double outer = h->weight;
    if (node->kind == NODE_FOR || node->kind == NODE_DO)
        h->weight *= fmin(trip_count(node) + 1, 32);
    h->depth++;
    each_child(node, walk, h);
    if (node->kind == NODE_CALL) walk_callee(h, node);
    h->depth--;
    h->weight = outer;
}

static int by_saving(const void *a, const void *b) {
    const Candidate *first = a, *second = b;
    if (first->saving != second->saving) return first->saving < second->saving ? 1 : -1;
    return first->node->place.offset - second->node->place.offset;
}

/* ---- The vertex stage ---- */

static Symbol *new_global(Hoister *h, const char *name, const Node *like, Storage storage) {
    Symbol *symbol = variable_new(h->tree, name, like->place, like->type);
    symbol->storage = storage;
    symbol->qualifiers = storage ? "flat " : "";
    symbol->needed = true;
    return symbol;
}

static void export_uses(Node *node, void *context);

/* Declares a vertex-stage global that is given a copy of `value` in sv_start(). */
static Symbol *add_mirror(Hoister *h, const char *name, const Node *like, const Node *value,
                          Storage storage) {
    Symbol *mirror = new_global(h, name, like, storage);
    mirror->value = copy_nodes(h, node_detached(h->tree, value));
    mirror->deferred = true;
    export_uses(mirror->value, h);
    PUSH(h->tree->arena, h->mirrors, node_symbol(h->tree, NODE_VARIABLE, like->place, mirror));
    return mirror;
}

/* Points the local variables in a copied expression at their mirrors. */
static void export_uses(Node *node, void *context) {
    Hoister *h = context;
    each_child(node, export_uses, h);
    if (node->kind != NODE_NAME || !node->symbol->scope) return;
    struct Steady *steady = node->symbol->steady;
    if (!steady->mirror)
        steady->mirror = add_mirror(h, text_format(h->tree->arena, "sv_local%d", ++h->tree->serial),
                                    node, steady->value, STORAGE_PLAIN);
    node->symbol = steady->mirror;
}

/* The globals that steady expressions can use, copied as they are before any is replaced. */
static Node **copy_steady_globals(Hoister *h, Node **end) {
    for (const Node *node = h->tree->globals; node; node = node->next) {
        Node *copy = node_detached(h->tree, node);
        if (node->function) {
            if (!node->function->purity || !node->function->purity->steadiness) continue;
            copy->function = NEW(h->tree->arena, Function);
            *copy->function = *node->function;
            copy->function->body = copy_nodes(h, node->function->body);
            forget_twins(node->function->body, NULL);
        } else if (node->kind == NODE_VARIABLE) {
            const Symbol *symbol = node->symbol;
            if (!symbol->constant && symbol->storage != STORAGE_UNIFORM &&
                !(symbol->steady && symbol->steady->steadiness))
                continue;
            copy->symbol = NEW(h->tree->arena, Symbol);
            *copy->symbol = *symbol;
            copy->symbol->value = copy_nodes(h, symbol->value);
        } else if (node->kind != NODE_STRUCT) {
            continue;
        }
        *end = copy;
        end = &copy->next;
    }
    return end;
}

static void find_candidates(Hoister *h) {
    for (Node *node = h->tree->globals; node; node = node->next) {
        const bool entry = node->kind == NODE_FUNCTION && same(node->symbol->printed, "sv_shade");
        if (entry ||
            (node->kind == NODE_VARIABLE && node->symbol->deferred && node->symbol->reachable))
            each_child(node, walk, h);
    }
    if (h->candidates.count)
        qsort(h->candidates.at, (size_t)h->candidates.count, sizeof(Candidate), by_saving);
}

Node *hoist(Tree *tree) {
    Hoister h = {.tree = tree, .weight = 1};
    find_candidates(&h);
    if (!h.candidates.count) return NULL;
    Node *vertex = NULL, **end = copy_steady_globals(&h, &vertex);

    int room = MOST_COMPONENTS;
    LIST(Node *) chosen = {0};
    Strings names = {0};
    EACH (candidate, h.candidates) {
        const Type *type = candidate->node->type;
        if (type->rows * type->columns > room) continue;
        room -= type->rows * type->columns;
        PUSH(tree->arena, chosen, candidate->node);
        PUSH(tree->arena, names, text_format(tree->arena, "sv_steady%d", names.count));
        add_mirror(&h, names.at[names.count - 1], candidate->node, candidate->node, STORAGE_OUT);
    }
    for (int i = 0; i < chosen.count; i++) {
        Node *node = chosen.at[i];
        Symbol *input = new_global(&h, names.at[i], node, STORAGE_IN);
        Node *declaration = node_symbol(tree, NODE_VARIABLE, node->place, input);
        declaration->next = tree->globals;
        tree->globals = declaration;
        node_replace(node, node_symbol(tree, NODE_NAME, node->place, input));
    }
    EACH (mirror, h.mirrors) {
        *end = *mirror;
        end = &(*mirror)->next;
    }
    return vertex;
}
