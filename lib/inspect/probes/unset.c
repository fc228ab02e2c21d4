#include "inspect/probes/unset.h"

/* A longer variable is taken to be set. */
enum { MOST_WATCHED = 16384 };

static Instr *generation(Ir *ir, uint32_t array, const Symbol *symbol) {
    return ir_load(ir, IR_INT, array, integer(ir, type_components(symbol->type)));
}

static void forget_value(const Unset *u, Ir *ir, const Symbol *symbol) {
    const int length = type_components(symbol->type);
    if (symbol->host || symbol->made || length > MOST_WATCHED) return;
    if (!u->arrays[symbol->id]) u->arrays[symbol->id] = 1 + (int)ir_array(ir, length + 1);
    const uint32_t array = (uint32_t)u->arrays[symbol->id] - 1;
    ir_store(ir, array, integer(ir, length), opi(ir, IR_IADD, generation(ir, array, symbol), 1));
}

static void note_write(const Unset *u, Ir *ir, const Sight *write) {
    const Symbol *owner = write->reference->home.owner;
    if (!write->value.count) {
        /* A global's value may be waiting in sv_start(). */
        const Node *first = use_of(&u->usage, owner).first;
        if (write->node->kind == NODE_VARIABLE && (!first || first->kind == NODE_ZERO))
            forget_value(u, ir, owner);
    } else if (u->arrays[owner->id]) {
        const uint32_t array = (uint32_t)u->arrays[owner->id] - 1;
        Instr *now = generation(ir, array, owner);
        for (int i = 0; i < write->value.count; i++)
            ir_store(ir, array, address_of(ir, write->reference, i), now);
    }
}

void unset_see(Unset *u, Lowering *l, const Sight *sight) {
    const Tree *tree = l->survey->tree;
    Ir *ir = l->ir;
    if (sight->kind == SEEN_START)
        *u = (Unset){usage_find(ir->arena, tree), NEW_ARRAY(ir->arena, int, tree->symbols.count)};
    if (sight->kind == SEEN_WRITE) note_write(u, ir, sight);
    if (sight->kind != SEEN_CALL) return;
    EACH (parameter, sight->node->function->parameters)
        if ((*parameter)->storage == STORAGE_OUT) forget_value(u, ir, *parameter);
}

Scalars unset_scalars(const Unset *u, Lowering *l, const Sight *read) {
    Ir *ir = l->ir;
    const Symbol *owner = read->reference->home.owner;
    if (!owner || !u->arrays[owner->id]) return (Scalars){0};
    const uint32_t array = (uint32_t)u->arrays[owner->id] - 1;
    const Scalars unset = scalars_new(l, read->value.count);
    Instr *now = generation(ir, array, owner);
    for (int i = 0; i < unset.count; i++) {
        Instr *then = ir_load(ir, IR_INT, array, address_of(ir, read->reference, i));
        unset.at[i] = op1(ir, IR_NOT, op2(ir, IR_IEQ, then, now));
    }
    return unset;
}
