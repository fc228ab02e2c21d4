#include "device/native/ir/setup.h"

#include "device/native/ir/walk.h"

#include <math.h>

/* LLVM searches its own pool of constants for each new one, which many would make slow. */
enum { MOST_IN_CODE = 500 };

typedef struct {
    Arena *arena;
    Instrs found;
} Constants;

static void find_constants(Instr *instr, void *context) {
    Constants *constants = context;
    for (int i = 0; i < 3 && instr->args[i]; i++) {
        Instr *value = instr->args[i];
        if (!is_constant(value) || value->type != IR_FLOAT || !value->number || value->in_frame)
            continue;
        value->in_frame = true;
        PUSH(constants->arena, constants->found, value);
    }
}

void lay_out_frame(Arena *arena, Kernel *kernel) {
    Constants constants = {.arena = arena};
    each_instr(kernel, find_constants, &constants);
    EACH (value, constants.found)
        if (((*value)->in_frame = constants.found.count > MOST_IN_CODE))
            PUSH(arena, kernel->setup, *value);
    EACH (value, kernel->setup) (*value)->slot = kernel->frame_words++;
    EACH (table, kernel->tables) {
        if (table->slot < 0) continue;
        table->slot = kernel->frame_words;
        kernel->frame_words += table->items.count;
    }
    kernel->frame_words += TABLE_OVERRUN;
}

Word read_indexed(const Kernel *kernel, const Instr *read, uint32_t index, const Word *frame,
                  const ImageView *images) {
    if (read->op == IR_TABLE) {
        const Instrs items = kernel->tables.at[read->number].items;
        return fixed_word(items.at[MIN(index, (uint32_t)items.count - 1)], frame);
    }
    const ImageView *image = &images[read->number / 4];
    const size_t texel = MIN(index, image->last);
    const Word *words = image->texels;
    return words[read->type == IR_INT ? texel : 4 * texel + read->number % 4];
}

static Word uniform_word(IrType type, double number) {
    if (type == IR_FLOAT) return (Word){.f = (float)number};
    const uint32_t whole_number = (uint32_t)llround(number);
    return (Word){.u = type == IR_BOOL ? whole_number != 0 : whole_number};
}

void kernel_prepare(const Kernel *kernel, const double *numbers, const ImageView *images,
                    Word *frame) {
    EACH (each, kernel->setup) {
        const Instr *value = *each;
        Word args[3] = {{0}};
        for (int i = 0; i < 3 && value->args[i]; i++) args[i] = fixed_word(value->args[i], frame);
        Word *result = &frame[value->slot];
        if (is_constant(value))
            *result = constant_of(value);
        else if (is_arithmetic(value->op))
            *result = op_evaluate(value->op, args[0], args[1], args[2]);
        else if (value->op == IR_UNIFORM)
            *result = uniform_word(value->type, numbers[value->number]);
        else if (value->op == IR_FACT)
            result->u = images[value->number / FACT_COUNT].facts[value->number % FACT_COUNT];
        else
            *result = read_indexed(kernel, value, args[0].u, frame, images);
    }
    EACH (table, kernel->tables)
        for (int i = 0; table->slot >= 0 && i < table->items.count; i++)
            frame[table->slot + i] = fixed_word(table->items.at[i], frame);
}
