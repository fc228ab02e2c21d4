#include "device/native/ir/verify.h"

typedef struct {
    Arena *arena;
    const Kernel *kernel;
    bool *in_sight;  /* for each instruction */
    bool *is_around; /* for each join */
} Check;

static _Noreturn void report(const Check *check, const Instr *instr, const char *rule) {
    reject(check->arena, SV_DEVICE, "a fault in the engine: %s %%%d breaks the rule that %s",
           op_rows[instr->op].name, instr->id, rule);
}

static void expect(const Check *check, bool holds, const Instr *instr, const char *rule) {
    if (!holds) report(check, instr, rule);
}

static void check_use(const Check *check, const Instr *user, const Instr *value, IrType type) {
    expect(check, is_constant(value) || check->in_sight[value->id], user,
           "a value is defined before it is used");
    expect(check, value->type == type, user, "operands have the right types");
}

static void check_operands(const Check *check, const Instr *instr) {
    const char *operands = op_rows[instr->op].operands;
    const Instr *any = NULL;
    for (int i = 0; operands[i]; i++) {
        const Instr *arg = instr->args[i];
        if (!arg) report(check, instr, "a value is defined before it is used");
        if (operands[i] == 't' && !any) any = arg;
        check_use(check, instr, arg,
                  operands[i] == 'f'          ? IR_FLOAT
                  : operands[i] == 'b'        ? IR_BOOL
                  : any && operands[i] == 't' ? any->type
                                              : IR_INT);
        if (is_pure(instr->op))
            expect(check, arg->rate <= instr->rate, instr,
                   "no operand varies more than the result");
    }
}

static void check_carried(const Check *check, const Instr *jump) {
    const Join *join = jump->join;
    for (int i = 0; i < carried_count(jump); i++) {
        const Instr *value = jump->carried[i];
        if (jump->op != IR_RETURN)
            check_use(check, jump, value, join->phis.at[i]->type);
        else if (join->result_is_live[i] || !jump->live)
            check_use(check, jump, value, value->type);
    }
    if (jump->op == IR_LEAVE)
        expect(check, check->is_around[join->id], jump, "a leave is inside its block");
    if (jump->op == IR_REPEAT || jump->op == IR_RETURN)
        expect(check, jump->region == &join->body && !jump->next, jump, "it ends its region");
}

static void show_phis(const Check *check, const Join *join, bool shown) {
    EACH (phi, join->phis) check->in_sight[(*phi)->id] = shown;
}

static bool jumps_away(const Instr *instr) {
    return instr->op == IR_LOOP || instr->op == IR_REPEAT || instr->op == IR_RETURN ||
           (instr->op == IR_LEAVE && is_constant(instr->args[0]));
}

static void check_join(const Check *check, const Join *join) {
    const Region *region = &join->body;
    check->is_around[join->id] = true;
    show_phis(check, join, join->owner->op != IR_BLOCK);
    for (const Instr *instr = region->first; instr; instr = instr->next) {
        expect(check, instr->region == region, instr, "it knows its region");
        check_operands(check, instr);
        check_carried(check, instr);
        if (opens_region(instr)) check_join(check, instr->join);
        if (instr->op == IR_BLOCK) show_phis(check, instr->join, true);
        check->in_sight[instr->id] = true;
    }
    expect(check, region->last && jumps_away(region->last), join->owner,
           "no region runs off its end");
    for (const Instr *instr = region->first; instr; instr = instr->next) {
        check->in_sight[instr->id] = false;
        if (instr->op == IR_BLOCK) show_phis(check, instr->join, false);
    }
    show_phis(check, join, false);
    check->is_around[join->id] = false;
}

void kernel_verify(Arena *arena, const Kernel *kernel) {
    const Check check = {arena, kernel, NEW_ARRAY(arena, bool, kernel->instr_count),
                         NEW_ARRAY(arena, bool, kernel->join_count)};
    EACH (value, kernel->setup) {
        check_operands(&check, *value);
        check.in_sight[(*value)->id] = true;
    }
    EACH (routine, kernel->routines) check_join(&check, *routine);
}
