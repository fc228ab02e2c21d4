/* An input that no vertex shader writes becomes a global, set from the prelude. */
#include "base/bounds.h"
#include "base/text.h"
#include "glsl/rewrite/steps.h"
#include "glsl/syntax/make.h"

static Symbol *provider_of(Tree *tree, const Symbol *input) {
    Symbol *host = prelude_symbol(tree, input->name);
    if (host && host->kind == SYMBOL_VARIABLE) return host;
    const bool vertex = tree->stage == SHADER_VERTEX;
    if (vertex || input->type->rows != 2 || input->type->columns != 1)
        reject_at(tree->arena, SV_SHADER, input->place, "nothing provides the input '%s'; %s",
                  input->name,
                  vertex ? "a vertex shader can read a_position and a_texcoord"
                         : "write it in a vertex shader, and name that with --vertex");
    /* vUv, texCoord and their like come from a vertex shader that we were not given. */
    warn_at(tree->arena, input->place,
            "no vertex shader writes '%s', so it is given the pixel's position", input->name);
    return same(input->name, "fragCoord") ? tree->frag_coord : prelude_symbol(tree, "sv_uv");
}

/* Missing components are those of (0, 0, 0, 1), as for a vertex attribute. */
static Node *value_for(Tree *tree, const Symbol *input) {
    if (input->type->base == TYPE_STRUCT) {
        Chain members = {0};
        EACH (field, input->type->fields)
            chain_add(&members, value_for(tree, &(Symbol){.name = field->name,
                                                          .place = field->place,
                                                          .type = field->type}));
        return make_constructor(tree, input->type, members.first);
    }
    Node *parts = make_name(tree, input->place, provider_of(tree, input));
    for (int row = parts->type->rows; row < input->type->rows; row++)
        node_append(&parts, make_literal(tree, input->place, TYPE_FLOAT, row == 3 ? "1." : "0."));
    return make_constructor(tree, input->type, parts);
}

static void note_mention(Node *node, void *mentioned) {
    if (node->kind == NODE_NAME) ((bool *)mentioned)[node->symbol->id] = true;
}

void connect_inputs(Tree *tree, Strings varyings) {
    Arena *scratch = arena_child(tree->arena);
    bool *mentioned = NEW_ARRAY(scratch, bool, tree->symbols.count);
    each_node(tree, note_mention, mentioned);
    int inputs = 0;
    for (Node *node = tree->globals; node; node = node->next) {
        Symbol *symbol = node->symbol;
        if (node->kind != NODE_VARIABLE || symbol->storage != STORAGE_IN) continue;
        if (++inputs > LIMIT_STAGE_INPUTS)
            reject_at(tree->arena, SV_SHADER, symbol->place, "a shader may have at most %d inputs",
                      LIMIT_STAGE_INPUTS);
        if (strings_have(varyings, symbol->printed)) continue;
        symbol->storage = STORAGE_PLAIN;
        symbol->qualifiers = 0;
        if (mentioned[symbol->id]) node->a = value_for(tree, symbol);
    }
    arena_free(scratch);
}
