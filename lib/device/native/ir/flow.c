#include "device/native/ir/flow.h"

/* An arm that costs no more than this is run for every pixel, which is cheaper than testing. */
enum { LIGHT_ARM = 16 };

/* ---- Slots ---- */

int ir_declare(Ir *ir, Instr *value) {
    PUSH(ir->arena, ir->slots, value);
    if (ir->stamps.count < ir->slots.count) PUSH(ir->arena, ir->stamps, 0);
    return ir->slots.count - 1;
}

void ir_set(Ir *ir, int slot, Instr *value) {
    if (slot < ir->outer_slots && value != ir_get(ir, slot))
        PUSH(ir->arena, ir->undo, (SlotValue){slot, ir_get(ir, slot)});
    ir->slots.at[slot] = value;
}

static void set_all(Ir *ir, SlotValues changes) {
    EACH (change, changes) ir_set(ir, change->slot, change->value);
}

static void undo_to(Ir *ir, int count) {
    while (ir->undo.count > count) {
        const SlotValue old = ir->undo.at[--ir->undo.count];
        ir->slots.at[old.slot] = old.value;
    }
}

/* True the first time that it is asked about a slot since ir->stamp was raised. */
static bool is_unstamped(Ir *ir, int slot) {
    const bool fresh = ir->stamps.at[slot] != ir->stamp;
    ir->stamps.at[slot] = ir->stamp;
    return fresh;
}

/* The slots from before the scope that have been set in it, as they are now. */
static SlotValues changes_in(Ir *ir, const Scope *scope) {
    SlotValues changes = {0};
    ir->stamp++;
    for (int i = scope->undo; i < ir->undo.count; i++) {
        const int slot = ir->undo.at[i].slot;
        if (slot < scope->slots && is_unstamped(ir, slot))
            PUSH(ir->arena, changes, (SlotValue){slot, ir_get(ir, slot)});
    }
    return changes;
}

/* ---- Regions ---- */

static Scope enter(Ir *ir, Region *region) {
    const Scope scope = {ir->region, ir->slots.count, ir->outer_slots, ir->undo.count};
    region->open = true;
    if (ir->region) {
        region->routine = ir->region->routine;
        region->loops = ir->region->loops;
    }
    ir->region = region;
    ir->outer_slots = ir->slots.count;
    return scope;
}

/* The slots go back to how they were when the scope began. */
static void go_back(Ir *ir, const Scope *scope) {
    undo_to(ir, scope->undo);
    ir_forget(ir, scope->slots);
    ir->region->open = false;
    ir->region = scope->region;
    ir->outer_slots = scope->outer_slots;
    ir->ended = false;
}

/* Moves the start of `from`, up to and including `last`, to the end of the present region. */
static void take_over(Ir *ir, Region *from, const Instr *last) {
    for (bool done = !last; !done;) {
        Instr *instr = from->first;
        done = instr == last;
        from->first = instr->next;
        instr->next = NULL;
        ir->emitted -= op_rows[instr->op].cost;
        ir_append(ir, ir->region, instr);
        if (instr->op == IR_BLOCK)
            EACH (phi, instr->join->phis) (*phi)->region = ir->region;
    }
}

static Join *join_new(Ir *ir, IrOp op) {
    Join *join = NEW(ir->arena, Join);
    *join =
        (Join){.body.join = join, .owner = ir_new(ir, op, IR_INT), .id = ir->kernel->join_count++};
    join->owner->join = join;
    return join;
}

static Instr *add_phi(Ir *ir, Join *join, IrType type, Region *region) {
    Instr *phi = ir_new(ir, IR_PHI, type);
    phi->join = join;
    phi->number = (uint32_t)join->phis.count;
    phi->region = region;
    PUSH(ir->arena, join->phis, phi);
    return phi;
}

static Instr *add_jump(Ir *ir, IrOp op, Join *join) {
    Instr *jump = ir_new(ir, op, IR_INT);
    jump->join = join;
    PUSH(ir->arena, join->jumps, jump);
    ir_append(ir, ir->region, jump);
    return jump;
}

/* ---- Blocks ---- */

void ir_block(Ir *ir, Block *block) {
    *block = (Block){.join = join_new(ir, IR_BLOCK)};
    block->scope = enter(ir, &block->join->body);
}

void ir_leave_if(Ir *ir, Block *block, Instr *condition) {
    if (ir->ended || (is_constant(condition) && !condition->number)) return;
    if (!block->arrivals.count) block->before_leaves = block->join->body.last;
    Instr *leave = add_jump(ir, IR_LEAVE, block->join);
    leave->args[0] = condition;
    PUSH(ir->arena, block->arrivals, (Arrival){leave, changes_in(ir, &block->scope)});
    ir->ended = is_constant(condition);
}

void ir_leave(Ir *ir, Block *block) { ir_leave_if(ir, block, truth(ir, true)); }

/* Gives each slot that was set on some way out its value after the block. */
static void merge_arrivals(Ir *ir, const Block *block) {
    Join *join = block->join;
    SlotNumbers slots = {0};
    ir->stamp++;
    EACH (arrival, block->arrivals)
        EACH (change, arrival->changes)
            if (is_unstamped(ir, change->slot)) PUSH(ir->arena, slots, change->slot);
    EACH (arrival, block->arrivals) {
        const Scope scope = ir_trial(ir);
        set_all(ir, arrival->changes);
        Instr **carried = arrival->leave->carried = NEW_ARRAY(ir->arena, Instr *, slots.count);
        for (int i = 0; i < slots.count; i++) carried[i] = ir_get(ir, slots.at[i]);
        ir_end_trial(ir, scope);
    }
    for (int i = 0; i < slots.count; i++) {
        Instr *value = join->jumps.at[0]->carried[i];
        bool needs_phi = !is_fixed(value) && !value->region->open;
        EACH (leave, join->jumps) needs_phi |= (*leave)->carried[i] != value;
        if (needs_phi) {
            value = add_phi(ir, join, value->type, ir->region);
            EACH (leave, join->jumps) (*leave)->carried[value->number] = (*leave)->carried[i];
        }
        ir_set(ir, slots.at[i], value);
    }
}

void ir_end_block(Ir *ir, Block *block) {
    Region *body = &block->join->body;
    ir_leave(ir, block);
    go_back(ir, &block->scope);
    if (!block->arrivals.count) {
        if (body->last->op == IR_LOOP) body->last->join->endless = true;
        take_over(ir, body, body->last);
        ir->ended = true;
        return;
    }
    take_over(ir, body, block->before_leaves);
    const Arrival *first = block->arrivals.at;
    if (body->first == first->leave && first->leave->args[0] == truth(ir, true)) {
        ir->emitted -= op_rows[IR_LEAVE].cost;
        set_all(ir, first->changes);
        return;
    }
    ir_append(ir, ir->region, block->join->owner);
    merge_arrivals(ir, block);
}

void ir_end_block_and_go_on(Ir *ir, Block *block) {
    Region *body = &block->join->body;
    if (ir->ended && !block->arrivals.count) {
        Instr *never = ir_new(ir, IR_LEAVE, IR_INT);
        *never = (Instr){IR_LEAVE,
                         .id = never->id,
                         .rate = RATE_GANG,
                         .args = {truth(ir, false)},
                         .join = block->join,
                         .region = body,
                         .next = body->first};
        body->first = never;
        PUSH(ir->arena, block->join->jumps, never);
        PUSH(ir->arena, block->arrivals, (Arrival){.leave = never});
    }
    ir_end_block(ir, block);
}

/* ---- Branches ---- */

Scope ir_trial(Ir *ir) { return enter(ir, NEW(ir->arena, Region)); }

void ir_end_trial(Ir *ir, Scope scope) {
    for (const Instr *instr = ir->region->first; instr; instr = instr->next)
        ir->emitted -= op_rows[instr->op].cost;
    go_back(ir, &scope);
}

static Arm end_arm(Ir *ir, const Scope *scope) {
    const Arm arm = {ir->region, changes_in(ir, scope), ir->ended};
    go_back(ir, scope);
    return arm;
}

void ir_if(Ir *ir, Branch *branch, Instr *condition) {
    *branch = (Branch){.scope = ir_trial(ir), .condition = condition};
}

void ir_else(Ir *ir, Branch *branch) {
    branch->yes = end_arm(ir, &branch->scope);
    branch->scope = ir_trial(ir);
}

/* Whether the arm is a few pure operations, and perhaps a leave at its end. */
static bool is_light(const Arm *arm) {
    int cost = 0;
    for (const Instr *instr = arm->region->first; instr; instr = instr->next) {
        if (instr->op == IR_LEAVE && arm->ended && !instr->next) break;
        cost += op_rows[instr->op].cost;
        if (!is_pure(instr->op) || cost > LIGHT_ARM) return false;
    }
    return true;
}

static void replay(Ir *ir, const Arm *arm) {
    take_over(ir, arm->region, arm->region->last);
    set_all(ir, arm->changes);
    ir->ended = arm->ended;
}

static void select_between(Ir *ir, Instr *condition, const Arm *yes, const Arm *no) {
    take_over(ir, yes->region, yes->region->last);
    SlotValues taken = {0};
    ir->stamp++;
    EACH (change, yes->changes)
        if (is_unstamped(ir, change->slot)) PUSH(ir->arena, taken, *change);
    EACH (change, no->changes)
        if (is_unstamped(ir, change->slot))
            PUSH(ir->arena, taken, (SlotValue){change->slot, ir_get(ir, change->slot)});
    replay(ir, no);
    EACH (each, taken)
        ir_set(ir, each->slot, choose(ir, condition, each->value, ir_get(ir, each->slot)));
}

/* Runs `first` where the condition holds, and `second` elsewhere. */
static void branch_around(Ir *ir, Instr *condition, const Arm *first, const Arm *second) {
    if (first->ended && is_light(first)) {
        first->region->last->args[0] = condition;
        take_over(ir, first->region, first->region->last);
        replay(ir, second);
        return;
    }
    Block both, skip;
    Instr *otherwise = op1(ir, IR_NOT, condition);
    ir_block(ir, &both);
    if (!first->ended && is_light(second)) {
        const int before = ir->undo.count;
        replay(ir, second);
        ir_leave_if(ir, &both, otherwise);
        undo_to(ir, before);
        replay(ir, first);
    } else {
        ir_block(ir, &skip);
        ir_leave_if(ir, &skip, otherwise);
        replay(ir, first);
        ir_leave(ir, &both);
        ir_end_block(ir, &skip);
        replay(ir, second);
    }
    ir_end_block(ir, &both);
}

/* Which arm is better put first: one that leaves, and above all one that only leaves; else the one
 * that is worth skipping. */
static int precedence(const Arm *arm) { return arm->ended ? 2 + is_light(arm) : !is_light(arm); }

void ir_end_if(Ir *ir, Branch *branch) {
    const Arm yes = branch->yes, no = end_arm(ir, &branch->scope);
    Instr *condition = branch->condition;
    if (!precedence(&yes) && !precedence(&no))
        select_between(ir, condition, &yes, &no);
    else if (precedence(&yes) >= precedence(&no))
        branch_around(ir, condition, &yes, &no);
    else
        branch_around(ir, op1(ir, IR_NOT, condition), &no, &yes);
}

/* ---- Loops ---- */

static Instr **values_of(Ir *ir, SlotNumbers slots) {
    Instr **values = NEW_ARRAY(ir->arena, Instr *, slots.count);
    for (int i = 0; i < slots.count; i++) values[i] = ir_get(ir, slots.at[i]);
    return values;
}

void ir_loop(Ir *ir, Loop *loop, SlotNumbers slots) {
    Join *join = join_new(ir, IR_LOOP);
    join->owner->carried = values_of(ir, slots);
    PUSH(ir->arena, join->jumps, join->owner);
    PUSH(ir->arena, ir->preheaders, ir->region);
    *loop = (Loop){enter(ir, &join->body), join, slots};
    join->body.loops++;
    EACH (slot, slots) ir_set(ir, *slot, add_phi(ir, join, ir_get(ir, *slot)->type, &join->body));
}

void ir_end_loop(Ir *ir, Loop *loop) {
    if (!ir->ended) add_jump(ir, IR_REPEAT, loop->join)->carried = values_of(ir, loop->slots);
    go_back(ir, &loop->scope);
    ir->preheaders.count--;
    ir_append(ir, ir->region, loop->join->owner);
    ir->ended = true;
}

/* ---- Routines ---- */

void ir_routine(Ir *ir, Routine *routine) {
    Join *join = join_new(ir, IR_RETURN);
    PUSH(ir->arena, ir->kernel->routines, join);
    *routine = (Routine){enter(ir, &join->body), join, ir->routine_preheaders};
    join->body.routine = join;
    join->body.loops = 0;
    ir->routine_preheaders = ir->preheaders.count;
}

Instr *ir_parameter(Ir *ir, Routine *routine, IrType type) {
    return add_phi(ir, routine->join, type, &routine->join->body);
}

static Instr **copy_of(Ir *ir, Instr *const *values, int count) {
    Instr **copy = NEW_ARRAY(ir->arena, Instr *, count);
    for (int i = 0; i < count; i++) copy[i] = values[i];
    return copy;
}

static void add_return(Ir *ir, Join *join, Instr *const *results, int count) {
    join->owner->carried = copy_of(ir, results, count);
    join->result_count = count;
    join->result_is_live = NEW_ARRAY(ir->arena, bool, count);
    ir_append(ir, &join->body, join->owner);
}

Join *ir_end_routine(Ir *ir, Routine *routine, Instr *const *results, int count) {
    add_return(ir, routine->join, results, count);
    go_back(ir, &routine->scope);
    ir->routine_preheaders = routine->routine_preheaders;
    return routine->join;
}

void ir_call(Ir *ir, Join *routine, Instr *const *arguments, Instr **results) {
    Instr *call = add_jump(ir, IR_CALL, routine);
    call->carried = copy_of(ir, arguments, routine->phis.count);
    for (int i = 0; i < routine->result_count; i++) {
        results[i] = routine->owner->carried[i];
        if (is_fixed(results[i])) continue;
        results[i] = ir_new(ir, IR_RESULT, results[i]->type);
        results[i]->args[0] = call;
        results[i]->number = (uint32_t)i;
        ir_append(ir, ir->region, results[i]);
    }
}

void ir_start(Ir *ir, Arena *arena, Kernel *kernel) {
    *kernel = (Kernel){.planes = PLANE_COUNT};
    *ir = (Ir){.arena = arena, .kernel = kernel};
    ir_routine(ir, &(Routine){0});
}

void ir_finish(Ir *ir) { add_return(ir, ir->kernel->routines.at[0], NULL, 0); }
