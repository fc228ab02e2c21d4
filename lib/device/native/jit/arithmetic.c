#include "device/native/jit/arithmetic.h"

static const LLVMOpcode opcodes[IR_CONSTANT] = {
    [IR_ADD] = LLVMFAdd, [IR_SUB] = LLVMFSub, [IR_MUL] = LLVMFMul, [IR_DIV] = LLVMFDiv,
    [IR_IADD] = LLVMAdd, [IR_ISUB] = LLVMSub, [IR_IMUL] = LLVMMul, [IR_SHL] = LLVMShl,
    [IR_SHR] = LLVMLShr, [IR_SAR] = LLVMAShr, [IR_AND] = LLVMAnd,  [IR_OR] = LLVMOr,
    [IR_XOR] = LLVMXor};

static const char *const intrinsics[IR_CONSTANT] = {
    [IR_FMA] = "llvm.fma",     [IR_ABS] = "llvm.fabs",  [IR_SQRT] = "llvm.sqrt",
    [IR_FLOOR] = "llvm.floor", [IR_CEIL] = "llvm.ceil", [IR_TRUNC] = "llvm.trunc",
    [IR_ROUND] = "llvm.rint",  [IR_IMIN] = "llvm.smin", [IR_IMAX] = "llvm.smax",
    [IR_UMIN] = "llvm.umin",   [IR_UMAX] = "llvm.umax"};

enum { CURRENT_ROUNDING = 4 }; /* for AVX-512's intrinsics */

static Llvm compare(const Emitter *e, IrOp op, Llvm a, Llvm b) {
    switch (op) {
    case IR_LT: return LLVMBuildFCmp(e->b, LLVMRealOLT, a, b, "");
    case IR_LE: return LLVMBuildFCmp(e->b, LLVMRealOLE, a, b, "");
    case IR_EQ: return LLVMBuildFCmp(e->b, a == b ? LLVMRealORD : LLVMRealOEQ, a, b, "");
    case IR_ILT: return LLVMBuildICmp(e->b, LLVMIntSLT, a, b, "");
    case IR_ULT: return LLVMBuildICmp(e->b, LLVMIntULT, a, b, "");
    default: return LLVMBuildICmp(e->b, LLVMIntEQ, a, b, "");
    }
}

/* x86's own instruction gives the IR's result for what does not fit. */
static Llvm to_int(const Emitter *e, Llvm x, bool wide) {
    LLVMTypeRef type = e->types[wide][IR_INT];
    if (wide && e->isa == ISA_AVX2) return intrinsic(e, "llvm.x86.avx.cvtt.ps2dq.256", NULL, &x, 1);
    if (wide && e->isa == ISA_AVX512) {
        Llvm args[] = {x, LLVMConstNull(type), LLVMConstAllOnes(LLVMInt16TypeInContext(e->context)),
                       int_constant(e, CURRENT_ROUNDING, false)};
        return intrinsic(e, "llvm.x86.avx512.mask.cvttps2dq.512", NULL, args, 4);
    }
    Llvm limit = from_word(e, int_constant(e, (Word){.f = 0x1p31F}.u, wide), IR_FLOAT, wide);
    Llvm fits = compare(e, IR_LT, intrinsic(e, "llvm.fabs", LLVMTypeOf(x), &x, 1), limit);
    return LLVMBuildSelect(e->b, fits, LLVMBuildFPToSI(e->b, x, type, ""),
                           int_constant(e, 0x80000000U, wide), "");
}

/* x86's own instructions give the IR's result for a denormal, and a select would keep its bits. */
static Llvm extreme(const Emitter *e, bool lesser, Llvm a, Llvm b, bool wide) {
    Llvm args[] = {a, b, int_constant(e, CURRENT_ROUNDING, false)};
    if (wide && e->isa == ISA_AVX2)
        return intrinsic(e, lesser ? "llvm.x86.avx.min.ps.256" : "llvm.x86.avx.max.ps.256", NULL,
                         args, 2);
    if (wide && e->isa == ISA_AVX512)
        return intrinsic(e, lesser ? "llvm.x86.avx512.min.ps.512" : "llvm.x86.avx512.max.ps.512",
                         NULL, args, 3);
    Llvm chosen = LLVMBuildSelect(e->b, compare(e, IR_LT, args[!lesser], args[lesser]), a, b, "");
    Llvm word = to_word(e, chosen, IR_FLOAT, wide);
    Llvm exponent = LLVMBuildAnd(e->b, word, int_constant(e, 0x7f800000U, wide), "");
    Llvm sign = LLVMBuildAnd(e->b, word, int_constant(e, 0x80000000U, wide), "");
    return from_word(e, LLVMBuildSelect(e->b, LLVMBuildIsNull(e->b, exponent, ""), sign, word, ""),
                     IR_FLOAT, wide);
}

/* No vector unit divides integers, but doubles give their quotient exactly. */
static Llvm divide(const Emitter *e, const Instr *instr, Llvm a, Llvm b) {
    const bool is_signed = instr->op == IR_IDIV, wide = is_wide(instr);
    const Instr *divisor = instr->args[1];
    const bool plain = is_constant(divisor) && constant_of(divisor).i > 0;
    if (!plain) {
        Llvm refused = compare(e, IR_IEQ, b, int_constant(e, 0, wide));
        Llvm overflows =
            LLVMBuildAnd(e->b, compare(e, IR_IEQ, a, int_constant(e, 0x80000000U, wide)),
                         compare(e, IR_IEQ, b, int_constant(e, ~0U, wide)), "");
        if (is_signed) refused = LLVMBuildOr(e->b, refused, overflows, "");
        b = LLVMBuildSelect(e->b, refused, int_constant(e, 1, wide), b, "");
    }
    if (plain || !wide) return LLVMBuildBinOp(e->b, is_signed ? LLVMSDiv : LLVMUDiv, a, b, "");
    LLVMTypeRef doubles = LLVMVectorType(LLVMDoubleTypeInContext(e->context), (unsigned)e->lanes);
    const LLVMOpcode widen = is_signed ? LLVMSIToFP : LLVMUIToFP;
    a = LLVMBuildCast(e->b, widen, a, doubles, "");
    b = LLVMBuildCast(e->b, widen, b, doubles, "");
    return LLVMBuildCast(e->b, is_signed ? LLVMFPToSI : LLVMFPToUI, LLVMBuildFDiv(e->b, a, b, ""),
                         e->types[true][IR_INT], "");
}

static Llvm from_quad(const Emitter *e, const Instr *instr, Llvm x) {
    int sources[LARGEST_GANG];
    for (int lane = 0; lane < e->lanes; lane++)
        sources[lane] = (lane & ~3) | (int)(instr->number >> 2 * (lane & 3) & 3);
    return is_wide(instr) ? shuffle(e, x, x, sources, e->lanes) : x;
}

Llvm emit_arithmetic(const Emitter *e, const Instr *instr, int part) {
    const IrOp op = instr->op;
    const bool wide = is_wide(instr);
    LLVMTypeRef type = e->types[wide][instr->type];
    Llvm x[3] = {0};
    unsigned count = 0;
    for (; count < 3 && instr->args[count]; count++)
        x[count] = operand(e, instr->args[count], wide, part);
    if (op == IR_QUAD) return from_quad(e, instr, x[0]);
    if (op == IR_SHL || op == IR_SHR || op == IR_SAR)
        x[1] = LLVMBuildAnd(e->b, x[1], int_constant(e, 31, wide), "");
    if (opcodes[op]) return LLVMBuildBinOp(e->b, opcodes[op], x[0], x[1], "");
    if (intrinsics[op]) return intrinsic(e, intrinsics[op], type, x, count);
    switch (op) {
    case IR_NEG: return LLVMBuildFNeg(e->b, x[0], "");
    case IR_LESSER:
    case IR_GREATER: return extreme(e, op == IR_LESSER, x[0], x[1], wide);
    case IR_TO_INT: return to_int(e, x[0], wide);
    case IR_FROM_INT: return LLVMBuildSIToFP(e->b, x[0], type, "");
    case IR_FROM_UINT: return LLVMBuildUIToFP(e->b, x[0], type, "");
    case IR_AS_INT:
    case IR_AS_FLOAT: return LLVMBuildBitCast(e->b, x[0], type, "");
    case IR_IDIV:
    case IR_UDIV: return divide(e, instr, x[0], x[1]);
    case IR_NOT: return LLVMBuildNot(e->b, x[0], "");
    case IR_SELECT: return blend(e, x[0], x[1], x[2]);
    default: return to_bool(e, compare(e, op, x[0], x[1]), wide);
    }
}
