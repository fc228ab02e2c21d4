#include "device/native/ir/dump.h"

#include "base/text.h"

typedef struct {
    Arena *arena;
    Builder text;
} Dump;

/* A value's name starts with its rate: frame, gang or pixel. */
static void put_value(Dump *d, const Instr *value) {
    const Word word = constant_of(value);
    if (!is_constant(value))
        append_format(d->arena, &d->text, " %c%d", " fgp"[value->rate], value -> id);
    else if (value->type == IR_FLOAT)
        append_format(d->arena, &d->text, " %#.9g", (double)word.f);
    else if (value->type == IR_INT)
        append_format(d->arena, &d->text, " %d", word.i);
    else
        append(d->arena, &d->text, word.u ? " true" : " false");
}

static void put_list(Dump *d, const char *label, Instr *const *values, int count) {
    if (count) append(d->arena, &d->text, label);
    for (int i = 0; i < count; i++) put_value(d, values[i]);
}

static void put_instr(Dump *d, const Instr *instr, int depth) {
    const IrOp op = instr->op;
    append_format(d->arena, &d->text, "%*s", 2 * depth - 1, "");
    if (is_pure(op) || op == IR_LOAD || op == IR_RESULT) {
        put_value(d, instr);
        append(d->arena, &d->text, " =");
    }
    append_format(d->arena, &d->text, " %s", op_rows[op].name);
    if (is_control(op))
        append_format(d->arena, &d->text, " @%d", instr->join->id);
    else if (!is_arithmetic(op))
        append_format(d->arena, &d->text, " #%u", instr->number);
    for (int i = 0; i < 3 && instr->args[i] && op != IR_RESULT; i++) put_value(d, instr->args[i]);
    put_list(d, " with", instr->carried, carried_count(instr));
    if (opens_region(instr)) put_list(d, " ->", instr->join->phis.at, instr->join->phis.count);
    append(d->arena, &d->text, op == IR_BLOCK && instr->join->divergent ? " (divergent)\n" : "\n");
}

static void put_region(Dump *d, const Region *region, int depth) {
    for (const Instr *instr = region->first; instr; instr = instr->next) {
        put_instr(d, instr, depth);
        if (opens_region(instr)) put_region(d, &instr->join->body, depth + 1);
    }
}

const char *kernel_dump(Arena *arena, const Kernel *kernel) {
    Dump d = {.arena = arena};
    append(arena, &d.text, "setup\n");
    EACH (value, kernel->setup) put_instr(&d, *value, 1);
    EACH (table, kernel->tables) {
        if (table->slot < 0) continue;
        append_format(arena, &d.text, "table #%d", (int)(table - kernel->tables.at));
        put_list(&d, "", table->items.at, table->items.count);
        append(arena, &d.text, "\n");
    }
    EACH (routine, kernel->routines) {
        append_format(arena, &d.text, "routine @%d", (*routine)->id);
        put_list(&d, " ->", (*routine)->phis.at, (*routine)->phis.count);
        append(arena, &d.text, "\n");
        put_region(&d, &(*routine)->body, 1);
    }
    return built(&d.text);
}
