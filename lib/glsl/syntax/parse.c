#include "glsl/syntax/parse.h"

#include "glsl/syntax/declarations.h"
#include "glsl/syntax/functions.h"

void parse(Tree *tree, Arena *scratch, Names *names, Tokens tokens, Showing *showing) {
    Parser p = {.tree = tree,
                .scratch = scratch,
                .names = names,
                .at = tokens.at,
                .first = tokens.at,
                .showing = showing};
    Chain globals = {0};
    while (p.at->kind != TOKEN_END) {
        if (take_if(&p, ";")) continue;
        Chain declared = {0};
        const Type *result = parse_declaration(&p, &declared);
        if (result) parse_function(&p, result, &declared);
        for (Node *node = with_temporaries(&p, declared.first); node; node = node->next)
            chain_add(&globals, node);
    }
    tree->globals = globals.first;
    tree->frag_coord = name_of(names, "sv_FragCoord")->host_symbol;
    tree->frag_coord->builtin = VARIABLE_FRAG_COORD;
    const Symbol *shade = name_of(names, "sv_shade")->host_symbol;
    if (!shade || shade->kind != SYMBOL_FUNCTION)
        reject_at(scratch, SV_SHADER, tree->entry, "the shader ends in the middle of something");
    tree->shade = shade->overloads.at[0];
}
