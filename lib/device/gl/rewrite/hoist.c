/* Computes once a draw what is the same for every pixel.
 *
 * The dearest steady expressions move to the vertex stage and come back as flat inputs. llvmpipe
 * would work each out again for every pixel, and again on every pass of a loop. */
#include "base/text.h"
#include "device/gl/rewrite/candidates.h"
#include "device/gl/rewrite/steps.h"
#include "glsl/syntax/copy.h"
#include "glsl/syntax/make.h"

enum { MOST_COMPONENTS = 48 }; /* GL 3.3 promises 60 between the stages */

typedef struct {
    Tree *tree;
    Judge *judge;
    Symbol **mirrors; /* by id: the global that holds a steady local of the fragment stage */
    Chain globals, sets;
} VertexStage;

static bool is_steady(Judge *judge, const Node *global) {
    if (global->function)
        return verdict_on_function(judge, global->function)->steadiness != VARYING;
    if (global->kind == NODE_STRUCT) return true;
    const Symbol *variable = global->symbol;
    return variable && (variable->constant || variable->storage == STORAGE_UNIFORM ||
                        verdict_on_variable(judge, variable)->steadiness != VARYING);
}

/* The globals that steady expressions can use, as they are before any is replaced. */
static void copy_steady_globals(VertexStage *v, const Tree *fragment) {
    for (const Node *node = fragment->globals; node; node = node->next)
        if (is_steady(v->judge, node)) chain_add(&v->globals, node_copy(v->tree, node));
    for (const Node *set = fragment->start->body->a; set; set = set->next)
        if (is_steady(v->judge, set)) chain_add(&v->sets, node_copy(v->tree, set));
}

static void use_mirrors(Node *node, void *context);

/* Declares a global, and sets it to a copy of `value` after those that the value uses. */
static Symbol *add_global(VertexStage *v, const char *name, const Node *value) {
    Symbol *global = make_variable(v->tree, name, value->place, value->type, 0);
    Node *copy = node_copy(v->tree, value);
    each_node_of(copy, use_mirrors, v);
    chain_add(&v->globals, make_start(v->tree, NODE_VARIABLE, global, NULL));
    chain_add(&v->sets, make_start(v->tree, NODE_SET, global, copy));
    return global;
}

static void use_mirrors(Node *node, void *context) {
    VertexStage *v = context;
    if (node->kind != NODE_NAME || !node->symbol->scope) return;
    Symbol **mirror = &v->mirrors[node->symbol->id];
    if (!*mirror)
        *mirror = add_global(v, text_format(v->tree->arena, "sv_local%d", node->symbol->id),
                             verdict_on_variable(v->judge, node->symbol)->value);
    node->symbol = *mirror;
}

static Tree *finish_vertex_stage(VertexStage *v) {
    Tree *tree = v->tree;
    Node *start = make_statement(tree, NODE_FUNCTION, tree->start->place, NULL, NULL);
    start->function = tree->start;
    tree->start->body = make_statement(tree, NODE_BLOCK, start->place, v->sets.first, NULL);
    chain_add(&v->globals, start);
    tree->globals = v->globals.first;
    tree->stage = SHADER_VERTEX;
    tree->shade = NULL;
    return tree;
}

static void make_flat(Symbol *variable, Storage storage) {
    variable->storage = storage;
    variable->qualifiers = QUALIFIER_FLAT;
}

static void read_input_instead(Tree *tree, Node *node, const char *name) {
    Symbol *input = make_variable(tree, name, node->place, node->type, 0);
    make_flat(input, STORAGE_IN);
    node_prepend(&tree->globals, make_start(tree, NODE_VARIABLE, input, NULL));
    node_replace(node, make_name(tree, node->place, input));
}

static Candidates those_that_fit(Arena *arena, Candidates candidates) {
    Candidates chosen = {0};
    int room = MOST_COMPONENTS;
    EACH (candidate, candidates) {
        const int size = type_components(candidate->node->type);
        if (size > room) continue;
        room -= size;
        PUSH(arena, chosen, *candidate);
    }
    return chosen;
}

static const char *input_name(Arena *arena, int index) {
    return text_format(arena, "sv_steady%d", index);
}

Tree *hoist(Tree *tree, Measures *measures) {
    Arena *arena = tree->arena;
    Judge judge = {.arena = arena, .measures = measures};
    const Candidates chosen = those_that_fit(arena, find_candidates(tree, measures, &judge));
    if (!chosen.count) return NULL;

    VertexStage v = {.tree = tree_copy_names(arena, tree),
                     .judge = &judge,
                     .mirrors = NEW_ARRAY(arena, Symbol *, tree->symbols.count)};
    copy_steady_globals(&v, tree);
    for (int i = 0; i < chosen.count; i++)
        make_flat(add_global(&v, input_name(arena, i), chosen.at[i].node), STORAGE_OUT);
    /* Only now, since one of them may be the value of a variable that another uses. */
    for (int i = 0; i < chosen.count; i++)
        read_input_instead(tree, chosen.at[i].node, input_name(arena, i));
    return finish_vertex_stage(&v);
}
