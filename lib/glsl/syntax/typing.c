#include "glsl/syntax/typing.h"

#include "glsl/syntax/fold.h"
#include "glsl/syntax/signatures.h"

void note_untyped(Tree *tree, Place place) {
    if (!tree->untyped.source) tree->untyped = place;
}

/* ---- Conversions ---- */

static void wrap(Tree *tree, Node *node, NodeKind kind, const Type *type) {
    Node *inner = node_detached(tree, node);
    node_replace(node, &(Node){.kind = kind,
                               .depth = inner->depth,
                               .constant = inner->constant,
                               .made = true,
                               .place = inner->place,
                               .type = type,
                               .a = inner});
    if (node->constant) node->value = fold(tree->arena, node);
}

bool convert_to(Tree *tree, Node *node, const Type *type) {
    if (!type_converts(node->type, type)) {
        note_untyped(tree, node->place);
        return false;
    }
    if (node->type->base != type->base) wrap(tree, node, NODE_CONVERT, type);
    return true;
}

static bool pass(Tree *tree, Node *argument, const Type *parameter, bool written) {
    if (!written) return convert_to(tree, argument, parameter);
    if (!type_converts(parameter, argument->type)) return false;
    if (argument->type->base != parameter->base) wrap(tree, argument, NODE_CONVERT_BACK, parameter);
    return true;
}

/* Gives both the wider of their base types. */
static bool balance(Tree *tree, Node *a, Node *b) {
    if (a->type->base == b->type->base) return a->type->base != TYPE_UNKNOWN;
    Node *narrow = a->type->base < b->type->base ? a : b;
    const Type *type = narrow->type;
    return convert_to(tree, narrow,
                      type_basic(MAX(a->type->base, b->type->base), type->rows, type->columns));
}

static bool make_alike(Tree *tree, Node *a, Node *b) {
    return balance(tree, a, b) && types_equal(a->type, b->type);
}

/* ---- Operators ---- */

static bool takes(Operands operands, const Type *type) {
    const bool number = type_is_numeric(type) && type->base != TYPE_BOOL;
    switch (operands) {
    case OPERANDS_LOGICAL: return type->base == TYPE_BOOL && type->rows == 1;
    case OPERANDS_ORDERED: return number && type->rows == 1;
    case OPERANDS_NUMBERS: return number;
    case OPERANDS_INTEGERS:
    case OPERANDS_SHIFTED: return type_is_integer(type);
    default: return true;
    }
}

/* Each rule below returns NULL if the operands do not fit it. */

static const Type *type_of_arithmetic(const Node *node) {
    const Type *a = node->a->type, *b = node->b->type;
    if (!is_matrix_product(node))
        return a->rows == 1 ? b : b->rows == 1 || types_equal(a, b) ? a : NULL;
    if (a->columns == 1) return a->rows == b->rows ? type_basic(a->base, b->columns, 1) : NULL;
    return a->columns == b->rows ? type_basic(a->base, a->rows, b->columns) : NULL;
}

static const Type *type_of_binary(Tree *tree, Node *node) {
    const Operands operands = operators[node->op].operands;
    Node *a = node->a, *b = node->b;
    if (!takes(operands, a->type) || !takes(operands, b->type)) return NULL;
    switch (operands) {
    case OPERANDS_ANY: return b->type;
    case OPERANDS_SHIFTED:
        return b->type->rows == 1 || b->type->rows == a->type->rows ? a->type : NULL;
    case OPERANDS_NUMBERS:
    case OPERANDS_INTEGERS: return balance(tree, a, b) ? type_of_arithmetic(node) : NULL;
    default: return make_alike(tree, a, b) ? type_scalar(TYPE_BOOL) : NULL;
    }
}

static const Type *type_of_choice(Tree *tree, Node *node) {
    const bool fits = takes(OPERANDS_LOGICAL, node->a->type) && make_alike(tree, node->b, node->c);
    return fits ? node->b->type : NULL;
}

static const Type *type_of_index(const Node *node) {
    const Type *index = node->b->type;
    return type_is_integer(index) && index->rows == 1 ? type_of_element(node->a->type) : NULL;
}

/* ---- Calls and constructors ---- */

static const Type *type_of_call(Tree *tree, Node *call) {
    Symbol *const *parameter = call->function->parameters.at;
    bool fits = true;
    for (Node *argument = call->a; argument; argument = argument->next, parameter++)
        fits &= pass(tree, argument, (*parameter)->type, is_written_back(*parameter));
    return fits ? call->function->result : NULL;
}

static const Type *type_of_builtin(Tree *tree, Node *call) {
    Signature signature;
    if (!signature_for(call->builtin, call->a, &signature)) return NULL;
    int i = 0;
    for (Node *argument = call->a; argument; argument = argument->next, i++)
        pass(tree, argument, signature.parameters[i], builtin_writes(call->builtin, i));
    return signature.result;
}

static const Type *type_of_constructor(Tree *tree, Node *node) {
    const int count = node_count(node->a);
    if (!count) return NULL;
    if (node->type->base == TYPE_ARRAY)
        node->type = type_sized_like(tree->arena, node->type,
                                     type_array(tree->arena, node->a->type, count, NULL));
    const Type *type = node->type;
    if (!type_is_numeric(type) && count != (type->element ? type->length : type->fields.count))
        return NULL;
    bool fits = true;
    int i = 0;
    for (Node *argument = node->a; argument; argument = argument->next, i++)
        fits &= type_is_numeric(type) ? type_is_numeric(argument->type)
                : type->element       ? convert_to(tree, argument, type->element)
                                      : convert_to(tree, argument, type->fields.at[i].type);
    return fits ? type : NULL;
}

/* ---- Every node ---- */

static const Type *type_of(Tree *tree, Node *node) {
    switch (node->kind) {
    case NODE_NAME: return node->symbol->type;
    case NODE_CALL: return type_of_call(tree, node);
    case NODE_BUILTIN: return type_of_builtin(tree, node);
    case NODE_CONSTRUCT: return type_of_constructor(tree, node);
    case NODE_FIELD: return node->a->type->fields.at[node->field].type;
    case NODE_SWIZZLE: return type_basic(node->a->type->base, (int)strlen(node->text), 1);
    case NODE_LENGTH: return type_length(node->a->type) ? type_scalar(TYPE_INT) : NULL;
    case NODE_INDEX: return type_of_index(node);
    case NODE_UNARY:
    case NODE_PREFIX:
    case NODE_POSTFIX:
        return takes(operators[node->op].operands, node->a->type) ? node->a->type : NULL;
    case NODE_BINARY: return type_of_binary(tree, node);
    case NODE_ASSIGN: return convert_to(tree, node->b, node->a->type) ? node->a->type : NULL;
    case NODE_CHOICE: return type_of_choice(tree, node);
    default: return NULL;
    }
}

/* What is plain even where the operands are not, so that one unknown name spoils little. */
static const Type *evident_type(const Node *node) {
    switch (node->kind) {
    case NODE_CALL: return node->function->result;
    case NODE_LENGTH: return type_scalar(TYPE_INT);
    case NODE_INDEX: return type_of_element(node->a->type);
    case NODE_ASSIGN: return node->a->type;
    default: return node->type;
    }
}

static void note_variable(Node *child, void *constant) { *(bool *)constant &= child->constant; }

static bool is_constant(const Node *node) {
    bool constant = true;
    each_child(node, note_variable, &constant);
    switch (node->kind) {
    case NODE_NAME: return node->symbol->constant;
    case NODE_UNKNOWN_NAME: return starts_with(node->text, "gl_Max");
    case NODE_LENGTH: return true;
    case NODE_BUILTIN: return constant && builtins[node->builtin].effect == EFFECT_NONE;
    case NODE_CALL:
    case NODE_UNKNOWN_CALL: return false;
    default: return constant && !is_store(node) && !is_binary(node, OP_COMMA);
    }
}

Node *add_type(Tree *tree, Node *node) {
    const Type *type = type_of(tree, node);
    node->type = type ? type : evident_type(node);
    node->constant = is_constant(node);
    if (!type || !type_is_complete(type))
        note_untyped(tree, node->place);
    else if (node->constant)
        node->value = fold(tree->arena, node);
    return node;
}
