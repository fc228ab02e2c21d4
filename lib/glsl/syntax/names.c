#include "glsl/syntax/names.h"

#include "glsl/syntax/hints.h"
#include "glsl/syntax/overloads.h"
#include "glsl/syntax/signatures.h"

/* ---- Variables ---- */

static Symbol *host_symbol(Parser *p, const char *name) {
    return name_of(p->names, name)->host_symbol;
}

/* The fragment stage's position and outputs are ours, so that samples can move and be summed. */
static Symbol *stand_in_for(Parser *p, const Token *name) {
    if (token_is(name, "gl_FragCoord")) return host_symbol(p, "sv_FragCoord");
    if (token_is(name, "gl_FragColor")) return host_symbol(p, "sv_FragColor");
    if (token_is(name, "sv_output")) return p->output ? p->output : host_symbol(p, "sv_FragColor");
    return NULL;
}

Node *resolve_frag_data(Parser *p, const Token *name, const Node *index) {
    const bool first = !index->value || *index->value == 0;
    Node *node = node_new(p->tree, NODE_NAME, name->place, NULL, NULL);
    node->symbol = host_symbol(p, first ? "sv_FragColor" : "sv_unused_output");
    return finished(p, node);
}

static Symbol *builtin_variable(Parser *p, const Token *name) {
    for (BuiltinVariable id = VARIABLE_ORDINARY + 1; id < VARIABLE_COUNT; id++) {
        const BuiltinVariableRow *row = &builtin_variables[id];
        if (!token_is(name, row->name)) continue;
        if (!p->builtin_variables[id])
            p->builtin_variables[id] =
                symbol_add(p->tree, (Symbol){.name = row->name,
                                             .printed = row->name,
                                             .place = name->place,
                                             .type = type_basic(row->base, row->rows, 1),
                                             .storage = row->output ? STORAGE_OUT : STORAGE_IN,
                                             .builtin = id});
        return p->builtin_variables[id];
    }
    return NULL;
}

Node *resolve_name(Parser *p, const Token *name) {
    Symbol *symbol = look_up(name);
    if (!symbol) symbol = stand_in_for(p, name);
    if (!symbol) symbol = builtin_variable(p, name);
    if (!symbol) hint_at_variable(p, name);
    Node *node = node_new(p->tree, NODE_UNKNOWN_NAME, name->place, NULL, NULL);
    if (symbol && symbol->kind == SYMBOL_VARIABLE) {
        node->kind = NODE_NAME;
        node->symbol = symbol;
    } else {
        node->text = symbol ? symbol->printed : safe_name(p->tree->arena, name->name);
    }
    return finished(p, node);
}

/* ---- Calls ---- */

static Match match_of_builtin(Builtin builtin, const Node *arguments) {
    Signature signature;
    if (!builtin || !signature_for(builtin, arguments, &signature)) return MATCH_NONE;
    return signature.exact ? MATCH_EXACT : MATCH_CONVERTED;
}

/* A shader may add overloads to a built-in function, or to one of the prelude's. A call goes to
 * the best match, and among equals to the innermost. */
Node *resolve_call(Parser *p, const Token *name, Node *arguments) {
    const Builtin builtin = builtin_named(name->name);
    const bool from_host = name->place.source->host;
    Symbol *symbol = look_up(name);
    if (symbol && from_host && builtin && !symbol->host) symbol = NULL;
    Overload chosen = choose_overload(symbol, arguments);
    if (!chosen.match && name->name->host_symbol) {
        chosen = choose_overload(name->name->host_symbol, arguments);
        if (chosen.match) symbol = name->name->host_symbol;
    }

    Node *call = node_new(p->tree, NODE_UNKNOWN_CALL, name->place, arguments, NULL);
    if (builtin && (!chosen.match || match_of_builtin(builtin, arguments) > chosen.match)) {
        call->kind = NODE_BUILTIN;
        call->builtin = builtin;
        return finished(p, call);
    }
    if (symbol && from_host && !symbol->host) p->tree->entry = symbol->place;
    if (!symbol) hint_at_function(p, name);
    if (chosen.function) {
        call->kind = NODE_CALL;
        call->function = chosen.function;
    } else {
        call->symbol = symbol;
        call->text = symbol ? symbol->printed : name->name->text;
    }
    return finished(p, call);
}

/* ---- Members ---- */

static bool read_swizzle(const char *text, const Type *type, uint8_t swizzle[4]) {
    static const char letters[] = "xyzwrgbastpq";
    if (type->columns != 1 || strlen(text) > 4) return false;
    for (int i = 0; text[i]; i++) {
        const char *letter = strchr(letters, text[i]);
        if (!letter || (letter - letters) % 4 >= type->rows) return false;
        swizzle[i] = (uint8_t)((letter - letters) % 4);
    }
    return true;
}

Node *resolve_member(Parser *p, Node *object, const Token *name) {
    const Type *type = object->type;
    Node *node = node_new(p->tree, NODE_UNKNOWN_FIELD, name->place, object, NULL);
    node->text = type_is_numeric(type) ? name->name->text : safe_name(p->tree->arena, name->name);
    if (type_is_numeric(type) && read_swizzle(node->text, type, node->swizzle))
        node->kind = NODE_SWIZZLE;
    for (int i = 0; i < type->fields.count; i++) {
        if (!token_is(name, type->fields.at[i].name)) continue;
        node->kind = NODE_FIELD;
        node->field = i;
    }
    return finished(p, node);
}
