/* Gives global variables their values: inputs from the prelude, and the rest in sv_start(). */
#include "base/text.h"
#include "glsl/syntax/tree.h"

/* The prelude's variable that an input stands for. */
static Symbol *provider_of(Tree *tree, const Symbol *input) {
    Symbol *host = input->name->host_symbol;
    if (host && host->kind == SYMBOL_VARIABLE) return host;
    const bool vertex = tree->stage == SHADER_VERTEX;
    if (!vertex && input->type->rows == 2 && input->type->columns == 1) {
        /* vUv, texCoord and their like come from a vertex shader that we were not given. */
        host = name_of(tree->names, same(input->name->text, "fragCoord") ? "sv_FragCoord" : "sv_uv")
                   ->host_symbol;
        warn(tree->arena->log, SV_SHADER,
             "%s: no vertex shader writes '%s', so it is given the pixel's position",
             place_name(tree->arena, input->place), input->name->text);
        if (host) return host;
    }
    reject_at(tree->arena, SV_SHADER, input->place, "nothing provides the input '%s'; %s",
              input->name->text,
              vertex ? "a vertex shader can read a_position and a_texcoord"
                     : "write it in a vertex shader, and name that with --vertex");
}

static bool is_read(Node *node, const Symbol *symbol);

typedef struct {
    const Symbol *symbol;
    bool found;
} Search;

static void search_child(Node *child, void *context) {
    Search *search = context;
    search->found = search->found || is_read(child, search->symbol);
}

static bool is_read(Node *node, const Symbol *symbol) {
    Search search = {symbol, node->kind == NODE_NAME && node->symbol == symbol};
    each_child(node, search_child, &search);
    return search.found;
}

void connect_inputs(Tree *tree, Strings varyings) {
    Node *everything = node_new(tree, NODE_BLOCK, tree->entry, tree->globals, NULL);
    int inputs = 0;
    for (const Node *node = tree->globals; node; node = node->next) {
        Symbol *symbol = node->symbol;
        if (node->kind != NODE_VARIABLE || symbol->storage != STORAGE_IN) continue;
        if (++inputs > 128)
            reject_at(tree->arena, SV_SHADER, symbol->place,
                      "a shader may have at most 128 inputs");
        if (strings_have(varyings, symbol->printed)) continue;
        symbol->storage = STORAGE_PLAIN;
        symbol->qualifiers = "";
        if (!is_read(everything, symbol)) continue;
        Node *provider = node_symbol(tree, NODE_NAME, symbol->place, provider_of(tree, symbol));
        for (int missing = symbol->type->rows - provider->type->rows; missing > 0; missing--) {
            Node *filler = node_text(tree, NODE_LITERAL, symbol->place,
                                     symbol->type->rows == 4 && !provider->next ? "1." : "0.",
                                     type_basic(TYPE_FLOAT, 1, 1));
            filler->next = provider->next;
            provider->next = filler;
        }
        symbol->value = node_new(tree, NODE_CONSTRUCT, symbol->place, provider, NULL);
        symbol->value->type = symbol->type;
    }
}

void defer_globals(Tree *tree) {
    for (const Node *node = tree->globals; node; node = node->next) {
        Symbol *symbol = node->symbol;
        if (node->kind != NODE_VARIABLE || symbol->storage != STORAGE_PLAIN) continue;
        /* What a sample has changed must be set again for the next one in the same invocation. */
        symbol->deferred =
            symbol->zeroed || (symbol->value && (symbol->writes || !symbol->value->constant));
    }
}
