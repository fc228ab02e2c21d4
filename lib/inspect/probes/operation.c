#include "inspect/probes/operation.h"

#include "base/text.h"

static bool calls(const Node *node, const char *name) {
    return node->kind == NODE_CALL && same(node->function->symbol->name, name);
}

/* What a wrapper of ours holds; NULL if the node is none. */
static const Node *inside(const Node *node) {
    if (!node->made) return NULL;
    if (is_binary(node, OP_DIVIDE)) return node->b;
    return node->kind == NODE_BUILTIN || calls(node, "sv_divisor") ? node->a : NULL;
}

void remember(const Lowering *l, Memory *memory, const Node *node, Scalars value) {
    PUSH(l->ir->arena, *memory, (Remembered){node, value});
}

Scalars recall(const Memory *memory, const Node *node) {
    for (int i = memory->count - 1; i >= 0; i--)
        if (memory->at[i].node == node) return memory->at[i].value;
    return (Scalars){0};
}

Operand as_written(const Lowering *l, const Memory *memory, const Node *node, Scalars value) {
    const Node *own = inside(node);
    if (!own) return (Operand){node->type, value};
    return (Operand){own->type, own->value ? constant_scalars(l, own->type, own->value)
                                           : recall(memory, node)};
}

static void name_operation(Operation *o) {
    const Node *node = o->node;
    if (calls(node, "sv_remainder"))
        o->op = OP_REMAINDER;
    else if (node->kind == NODE_BINARY)
        o->op = node->op == OP_MULTIPLY && inside(node->b) ? OP_DIVIDE : node->op;
    else if (node->kind == NODE_UNARY)
        o->op = node->op;
    else if (node->kind == NODE_BUILTIN || node->kind == NODE_CALL)
        o->builtin = node->builtin;
    o->name = o->op                        ? operators[o->op].text
              : o->builtin                 ? builtins[o->builtin].name
              : node->kind == NODE_CALL    ? node->function->symbol->name
              : node->kind == NODE_LITERAL ? node->text
                                           : node->type->name;
}

bool read_operation(const Lowering *l, Memory *memory, const Node *node, const Scalars *operands,
                    Scalars result, Operation *o) {
    if (place_is_ours(node->place)) return false;
    if (inside(node)) remember(l, memory, node, operands[inside(node) == node->b]);
    if (node->made && !calls(node, "sv_remainder")) return false;
    /* The others only move values about. */
    if (node->kind == NODE_CONSTRUCT && node->type->base != TYPE_UINT) return false;
    *o = (Operation){.node = node, .result = result};
    name_operation(o);
    for (const Node *child = node->a; child && o->count < MOST_OPERANDS; o->count++) {
        o->operands[o->count] = as_written(l, memory, child, operands[o->count]);
        if (!type_is_numeric(child->type) && child->type->base != TYPE_OPAQUE) return false;
        child = node->kind == NODE_BINARY && child == node->a ? node->b : child->next;
    }
    return result.count > 0;
}

bool is_by_component(const Operation *o) {
    if (o->op) return !is_matrix_product(o->node) && o->op != OP_EQUAL && o->op != OP_NOT_EQUAL;
    return o->builtin && o->builtin <= BUILTIN_UINT_BITS_TO_FLOAT;
}

int unit_of(const Operation *o) {
    const Operand *first = o->operands;
    const bool reads = o->count > 1 && first->type->base == TYPE_OPAQUE &&
                       o->node->type->base == TYPE_FLOAT && is_constant(first->value.at[0]);
    return reads ? (int)first->value.at[0]->number : -1;
}
