/* Builds a kernel of one expression, and runs it over lists of operands. */
#pragma once

#include "device/native/ir/flow.h"
#include "device/native/ir/interpreter.h"
#include "device/native/ir/passes.h"
#include "device/native/ir/setup.h"
#include "engine_jobs.h"

#include <math.h>

enum { OPERANDS = 3 };

typedef struct {
    Word at[OPERANDS];
} Operands;

static const Plane operand_planes[OPERANDS] = {PLANE_X, PLANE_Y, PLANE_BYTES};

static inline Instr *operand_of(Ir *ir, int which, IrType type) {
    return ir_read(ir, IR_INPUT, type, operand_planes[which], NULL);
}

static inline void finish_with(Ir *ir, Instr *result) {
    ir_output(ir, PLANE_COLOR, result);
    ir_finish(ir);
    kernel_settle(ir->arena, ir->kernel);
}

/* ISA_NONE is the interpreter. */
static inline Word *run_on(const Ir *ir, Isa isa, const Operands *operands, int count) {
    static const _Atomic sv_status status = SV_OK;
    const Kernel *kernel = ir->kernel;
    const MachineCode code = isa == ISA_NONE
                                 ? (MachineCode){NULL, QUAD, kernel->planes}
                                 : jit_compile(ir->arena, kernel, isa, isa_rows[isa].lanes);
    Word *frame = NEW_ARRAY(ir->arena, Word, kernel->frame_words);
    Word *work = NEW_ARRAY(ir->arena, Word, code.planes * code.gang);
    Word *values = NEW_ARRAY(ir->arena, Word, interpreter_words(kernel));
    Word *results = NEW_ARRAY(ir->arena, Word, count + code.gang);
    const uint64_t mode = flush_denormals();
    kernel_prepare(kernel, NULL, NULL, frame);
    for (int first = 0; first < count; first += code.gang) {
        for (int lane = 0; lane < MIN(code.gang, count - first); lane++)
            for (int i = 0; i < OPERANDS; i++)
                work[(int)operand_planes[i] * code.gang + lane] = operands[first + lane].at[i];
        if (code.shade)
            code.shade(frame, NULL, work, &status);
        else
            interpret(kernel, values, frame, NULL, work, &status);
        memcpy(results + first, work + PLANE_COLOR * code.gang, sizeof *work * (size_t)code.gang);
    }
    restore_denormals(mode);
    return results;
}

/* One NaN is as good as another. */
static inline bool is_same_word(IrType type, Word a, Word b) {
    return a.u == b.u || (type == IR_FLOAT && isnan(a.f) && isnan(b.f));
}

/* The interpreter's results, once every instruction set has given the same. */
static inline const Word *results_of(Ir *ir, const char *name, Instr *result,
                                     const Operands *operands, int count) {
    finish_with(ir, result);
    const Word *wanted = run_on(ir, ISA_NONE, operands, count);
    for (Isa isa = 0; isa < ISA_NONE; isa++) {
        if (!can_compile_for(isa)) continue;
        const Word *found = run_on(ir, isa, operands, count);
        for (int i = 0; i < count; i++)
            if (!is_same_word(result->type, found[i], wanted[i]))
                fail_msg("%s of %#x, %#x and %#x is %#x on %s, not %#x", name, operands[i].at[0].u,
                         operands[i].at[1].u, operands[i].at[2].u, found[i].u, isa_rows[isa].name,
                         wanted[i].u);
    }
    return wanted;
}

/* As floats: zeros, denormals, halves, the ends of the ints, infinities and NaNs. */
static const uint32_t awkward_words[] = {
    0,          1,          2,          31,         32,         0x007fffff, 0x00800000, 0x3f000000,
    0x3f800000, 0x3fc00000, 0x40200000, 0x4b000001, 0x4effffff, 0x4f000000, 0x4f800000, 0x7f7fffff,
    0x7f800000, 0x7fc00000, 0x7fffffff, 0x80000000, 0x80000001, 0x80800000, 0xbf000000, 0xbf800000,
    0xc0490fdb, 0xcf000000, 0xff800000, 0xfffffff9, 0xffffffff};
enum { AWKWARD_PAIRS = COUNT(awkward_words) * COUNT(awkward_words) };

static inline const Operands *awkward_operands(Arena *arena) {
    const int count = COUNT(awkward_words);
    Operands *all = NEW_ARRAY(arena, Operands, AWKWARD_PAIRS);
    for (int i = 0; i < AWKWARD_PAIRS; i++)
        all[i] = (Operands){{{awkward_words[i % count]},
                             {awkward_words[i / count]},
                             {awkward_words[(i + i / count) % count]}}};
    return all;
}

/* An arithmetic operation on the operands. One that takes any type is given ints. */
static inline Instr *operation_of(Ir *ir, IrOp op) {
    Instr *args[OPERANDS] = {0};
    const char *types = op_rows[op].operands;
    for (int i = 0; i < OPERANDS && types[i]; i++) {
        args[i] = operand_of(ir, i, types[i] == 'f' ? IR_FLOAT : IR_INT);
        if (types[i] == 'b') args[i] = opi(ir, IR_ILT, args[i], 0);
    }
    return ir_op(ir, op, args[0], args[1], args[2]);
}
