/* Makes defined what browsers define and desktop GL leaves open. docs/dialects.md has the list. */
#include "base/text.h"
#include "glsl/syntax/tree.h"

static Node *call_builtin(Tree *tree, const char *name, const Type *type, Node *arguments) {
    Node *call = node_text(tree, NODE_CALL, arguments->place, name, type);
    call->builtin = name_of(tree->names, name)->builtin;
    call->a = arguments;
    call->constant = arguments->constant;
    return call;
}

static Node *integer(Tree *tree, Place place, int value) {
    return node_text(tree, NODE_LITERAL, place, text_format(tree->arena, "%d", value),
                     type_basic(TYPE_INT, 1, 1));
}

static Node *last_index(Tree *tree, const Node *container, Place place) {
    const Type *type = container->type, *int_type = type_basic(TYPE_INT, 1, 1);
    const int length = type->base == TYPE_ARRAY ? type->length
                       : type->columns > 1      ? type->columns
                                                : type->rows;
    if (length) return integer(tree, place, length - 1);
    if (!type->size) return NULL;
    Node *size = node_new(tree, NODE_CONSTRUCT, place, node_detached(tree, type->size), NULL);
    Node *last = node_new(tree, NODE_BINARY, place, size, integer(tree, place, 1));
    size->type = last->type = int_type;
    last->text = "-";
    return last;
}

static void clamp_index(Tree *tree, Node *node) {
    Node *index = node->b;
    const Type *int_type = type_basic(TYPE_INT, 1, 1);
    const bool whole_number = index->type->base == TYPE_INT || index->type->base == TYPE_UINT;
    if (index->constant || !whole_number || node->type->base == TYPE_OPAQUE) return;
    Node *last = last_index(tree, node->a, index->place);
    if (!last) return;
    Node *signed_index =
        node_new(tree, NODE_CONSTRUCT, index->place, node_bracketed(tree, index), NULL);
    signed_index->type = int_type;
    node->b = call_builtin(tree, "clamp", int_type,
                           node_list(signed_index, integer(tree, index->place, 0), last, NULL));
}

static bool all_float(const Node *arguments) {
    for (; arguments; arguments = arguments->next)
        if (arguments->type->base != TYPE_FLOAT) return false;
    return true;
}

/* Sends the call to the prelude's sv_NAME. A call with wrong types stays, for a clear error. */
static void use_safe_version(Tree *tree, Node *call) {
    Symbol *safe = name_of(tree->names, text_format(tree->arena, "sv_%s", call->text))->host_symbol;
    if (!safe || call->constant || !all_float(call->a)) return;
    Node redirected = *call;
    resolve_call(&redirected, safe);
    if (redirected.function) *call = redirected;
}

static void rewrite_call(Tree *tree, Node *call) {
    if (!call->builtin || call->place.source->host) return;
    if (same(call->text, "pow") && node_count(call->a) == 2 && call->a->type->base != TYPE_UINT)
        node_replace(call->a,
                     call_builtin(tree, "abs", call->a->type, node_detached(tree, call->a)));
    use_safe_version(tree, call);
}

/* A negative float becomes the uint 0, where llvmpipe wraps it around. */
static void saturate_arguments(Tree *tree, Node *constructor) {
    for (Node *argument = constructor->a; argument; argument = argument->next) {
        if (argument->constant || argument->type->base != TYPE_FLOAT || argument->type->columns > 1)
            continue;
        Node *zero = node_float(tree, argument->place, "0.");
        node_replace(argument, call_builtin(tree, "max", argument->type,
                                            node_list(node_detached(tree, argument), zero, NULL)));
    }
}

static void rewrite_function(Tree *tree, Function *function) {
    Node *body = function->body, **end = &body->a;
    const Node *last = NULL;
    for (; *end; end = &(*end)->next) last = *end;
    if (function->result->base != TYPE_VOID && !(last && last->kind == NODE_JUMP && last->a)) {
        Symbol *result = variable_new(tree, "sv_result", body->place, function->result);
        result->scope = 2;
        result->zeroed = true;
        Node *jump = node_text(tree, NODE_JUMP, body->place, "return", &unknown_type);
        jump->a = node_symbol(tree, NODE_NAME, body->place, result);
        *end = node_list(node_symbol(tree, NODE_VARIABLE, body->place, result), jump, NULL);
    }
    EACH (parameter, function->parameters) {
        if ((*parameter)->storage != STORAGE_OUT) continue;
        Node *zero = node_symbol(tree, NODE_ZERO, (*parameter)->place, *parameter);
        zero->next = body->a;
        body->a = zero;
    }
}

static void rewrite(Node *node, void *context) {
    Tree *tree = context;
    each_child(node, rewrite, tree);
    if (node->kind == NODE_INDEX) clamp_index(tree, node);
    if (node->kind == NODE_CALL) rewrite_call(tree, node);
    rewrite_division(tree, node);
    if (node->kind == NODE_CONSTRUCT && node->type->base == TYPE_UINT)
        saturate_arguments(tree, node);
    if (node->kind == NODE_FUNCTION) rewrite_function(tree, node->function);
    if (node->kind == NODE_VARIABLE && !node->symbol->value &&
        node->symbol->storage == STORAGE_PLAIN)
        node->symbol->zeroed = !same(node->symbol->printed, "sv_FragCoord");
}

void apply_browser_rewrites(Tree *tree) {
    for (Node *node = tree->globals; node; node = node->next) rewrite(node, tree);
}
