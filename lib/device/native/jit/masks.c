#include "device/native/jit/masks.h"

#include <limits.h>

/* What a test of the mask is taken to cost. */
enum { TEST_COST = 12 };

struct BlockState {
    LLVMBasicBlockRef label; /* a block's end; a loop's start */
    Llvm entered[MOST_PARTS];
    Llvm arrived[MOST_PARTS]; /* variables, if it is divergent and may be escaped */
    bool may_be_empty;        /* the mask, at its start or on a plain jump to its end */
    const Instr *last_leave;  /* of those written so far */
};

Masks masks_for(Emitter *e, Arena *arena) {
    return (Masks){.e = e,
                   .arena = arena,
                   .blocks = NEW_ARRAY(arena, BlockState, e->kernel->join_count),
                   .variables = NEW_ARRAY(arena, Llvm, e->kernel->instr_count * e->parts)};
}

/* LLVM's time and memory grow as variables times blocks, so those of ended regions serve again. */
static Llvm new_variable(Masks *m, IrType type, bool wide) {
    LLVMTypeRef held = m->e->types[wide][type];
    Llvms *spare = &m->spare[wide][type];
    Llvm variable =
        spare->count ? spare->at[--spare->count] : LLVMBuildAlloca(m->e->variables, held, "");
    LLVMBuildStore(m->e->b, LLVMConstNull(held), variable);
    return variable;
}

static Llvm get(const Masks *m, Llvm variable) {
    return LLVMBuildLoad2(m->e->b, LLVMGetAllocatedType(variable), variable, "");
}

static Llvm *phi_variable(const Masks *m, const Instr *phi, int part) {
    return &m->variables[phi->id * m->e->parts + part];
}

void masks_start(Masks *m, const Llvm *first) {
    memset(m->spare, 0, sizeof m->spare);
    for (int part = 0; part < m->e->parts; part++) {
        m->mask[part] = new_variable(m, IR_BOOL, true);
        LLVMBuildStore(m->e->b, first[part], m->mask[part]);
    }
    m->may_be_empty = false;
    m->exit = new_label(m->e);
}

Llvm running(const Masks *m, int part) { return get(m, m->mask[part]); }

static void go_on_if(const Masks *m, Llvm condition, LLVMBasicBlockRef otherwise) {
    LLVMBasicBlockRef next = new_label(m->e);
    LLVMBuildCondBr(m->e->b, condition, next, otherwise);
    place_label(m->e, next);
}

void poll_status(const Masks *m) {
    const Emitter *e = m->e;
    Llvm status = load_as(e, e->types[false][IR_INT], e->status);
    LLVMSetOrdering(status, LLVMAtomicOrderingMonotonic);
    go_on_if(m, LLVMBuildICmp(e->b, LLVMIntEQ, status, int_constant(e, SV_OK, false), ""), m->exit);
}

/* ---- Skipping ---- */

static Llvm any_running(const Masks *m) {
    const Emitter *e = m->e;
    Llvm any = running(m, 0);
    for (int part = 1; part < e->parts; part++) any = LLVMBuildOr(e->b, any, running(m, part), "");
    if (e->isa == ISA_AVX2)
        any = LLVMBuildICmp(e->b, LLVMIntSLT, any, LLVMConstNull(LLVMTypeOf(any)), "");
    any =
        e->isa == ISA_NEON
            ? intrinsic(e, "llvm.vector.reduce.umax", LLVMTypeOf(any), &any, 1)
            : LLVMBuildBitCast(e->b, any, LLVMIntTypeInContext(e->context, (unsigned)e->lanes), "");
    return LLVMBuildIsNotNull(e->b, any, "");
}

/* Where the gang goes when none of it is running. The mask can be empty only inside such a block.
 */
static LLVMBasicBlockRef nearest_waiting(const Masks *m, const Instr *instr) {
    const Join *join = instr->region->join;
    while (join && !join->divergent) join = outer_join(join);
    return join ? m->blocks[join->id].label : m->exit;
}

void skip_if_idle(Masks *m, const Instr *instr, int cost) {
    if (!m->may_be_empty) return;
    if (cost <= TEST_COST - m->unchecked_cost) {
        m->unchecked_cost += cost;
        return;
    }
    go_on_if(m, any_running(m), nearest_waiting(m, instr));
    m->may_be_empty = false;
    m->unchecked_cost = 0;
}

/* ---- Jumps ---- */

static void set_phis(const Masks *m, const Instr *jump, bool for_running_only) {
    const Emitter *e = m->e;
    const Instr *earlier = m->blocks[jump->join->id].last_leave;
    /* Such a leave has put its values by for every pixel that is running now. */
    const bool covered = earlier && earlier->region == jump->region && is_wide(earlier->args[0]);
    EACH (each, jump->join->phis) {
        const Instr *phi = *each, *value = jump->carried[phi->number];
        if (covered && earlier->carried[phi->number] == value) continue;
        for (int part = 0; part < parts_of(e, phi); part++) {
            Llvm variable = *phi_variable(m, phi, part),
                 next = operand(e, value, is_wide(phi), part);
            if (for_running_only) next = blend(e, running(m, part), next, get(m, variable));
            LLVMBuildStore(e->b, next, variable);
        }
    }
}

static bool may_find_others_there(const Masks *m, const Instr *leave) {
    for (const Join *join = leave->region->join; join != leave->join; join = outer_join(join))
        if (join->owner->op == IR_LOOP) return true;
    return m->blocks[leave->join->id].last_leave != NULL;
}

/* `condition` is NULL if all that are running leave. */
static void wait_at_end(const Masks *m, const Instr *leave, const Instr *condition) {
    const Emitter *e = m->e;
    const BlockState *block = &m->blocks[leave->join->id];
    set_phis(m, leave, may_find_others_there(m, leave));
    for (int part = 0; part < e->parts; part++) {
        Llvm mask = running(m, part), leaving = mask;
        if (condition) {
            Llvm holds = operand(e, condition, true, part);
            leaving = LLVMBuildAnd(e->b, mask, holds, "");
            LLVMBuildStore(e->b, LLVMBuildAnd(e->b, mask, LLVMBuildNot(e->b, holds, ""), ""),
                           m->mask[part]);
        }
        if (block->arrived[part])
            LLVMBuildStore(e->b, LLVMBuildOr(e->b, get(m, block->arrived[part]), leaving, ""),
                           block->arrived[part]);
    }
}

void emit_leave(Masks *m, const Instr *leave) {
    const Emitter *e = m->e;
    BlockState *block = &m->blocks[leave->join->id];
    const Instr *condition = leave->args[0];
    if (is_wide(condition)) {
        wait_at_end(m, leave, condition);
        m->may_be_empty = true;
    } else {
        LLVMBasicBlockRef after = new_label(e);
        if (leave->next) go_on_if(m, operand(e, condition, false, 0), after);
        if (leave->join->divergent)
            wait_at_end(m, leave, NULL);
        else
            set_phis(m, leave, false);
        LLVMBuildBr(e->b, leave->join->divergent ? nearest_waiting(m, leave) : block->label);
        block->may_be_empty |= m->may_be_empty && !leave->join->divergent;
        place_label(e, after);
    }
    block->last_leave = leave;
}

void emit_repeat(Masks *m, const Instr *repeat) {
    skip_if_idle(m, repeat, INT_MAX);
    poll_status(m);
    set_phis(m, repeat, false);
    LLVMBuildBr(m->e->b, m->blocks[repeat->join->id].label);
    place_label(m->e, new_label(m->e));
}

/* ---- Regions ---- */

static void read_phis(const Masks *m, const Join *join) {
    const Emitter *e = m->e;
    EACH (phi, join->phis)
        for (int part = 0; part < parts_of(e, *phi); part++) {
            Llvm value = get(m, *phi_variable(m, *phi, part));
            if ((*phi)->in_quad && join->divergent)
                value = blend(e, running(m, part), value, LLVMConstNull(LLVMTypeOf(value)));
            *value_place(e, *phi, part) = value;
        }
}

void begin_region(Masks *m, const Instr *instr) {
    const Emitter *e = m->e;
    const Join *join = instr->join;
    BlockState *block = &m->blocks[join->id];
    if (instr->op == IR_LOOP) skip_if_idle(m, instr, INT_MAX);
    *block = (BlockState){.label = new_label(e), .may_be_empty = m->may_be_empty};
    EACH (phi, join->phis)
        for (int part = 0; part < parts_of(e, *phi); part++)
            *phi_variable(m, *phi, part) = new_variable(m, (*phi)->type, is_wide(*phi));
    for (int part = 0; join->divergent && part < e->parts; part++) {
        block->entered[part] = running(m, part);
        if (join->escaped) block->arrived[part] = new_variable(m, IR_BOOL, true);
    }
    if (instr->op != IR_LOOP) return;
    set_phis(m, instr, false);
    LLVMBuildBr(e->b, block->label);
    place_label(e, block->label);
    read_phis(m, join);
}

static void release_variables(Masks *m, const Join *join) {
    EACH (phi, join->phis)
        for (int part = 0; part < parts_of(m->e, *phi); part++)
            PUSH(m->arena, m->spare[is_wide(*phi)][(*phi)->type], *phi_variable(m, *phi, part));
    const Llvm *arrived = m->blocks[join->id].arrived;
    for (int part = 0; part < m->e->parts && arrived[part]; part++)
        PUSH(m->arena, m->spare[true][IR_BOOL], arrived[part]);
}

void end_region(Masks *m, const Instr *instr) {
    const Emitter *e = m->e;
    const Join *join = instr->join;
    const BlockState *block = &m->blocks[join->id];
    release_variables(m, join);
    if (instr->op == IR_LOOP) return;
    LLVMBuildUnreachable(e->b); /* the region has ended with a jump */
    place_label(e, block->label);
    for (int part = 0; join->divergent && part < e->parts; part++)
        LLVMBuildStore(e->b, join->escaped ? get(m, block->arrived[part]) : block->entered[part],
                       m->mask[part]);
    m->may_be_empty = block->may_be_empty || (join->divergent && join->escaped);
    m->unchecked_cost = 0;
    read_phis(m, join);
}
