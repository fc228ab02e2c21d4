#include "device/native/jit/emitter.h"

void emitter_set_types(Emitter *e) {
    LLVMTypeRef *single = e->types[false], *wide = e->types[true];
    single[IR_FLOAT] = LLVMFloatTypeInContext(e->context);
    single[IR_INT] = LLVMInt32TypeInContext(e->context);
    single[IR_BOOL] = LLVMInt1TypeInContext(e->context);
    for (int type = IR_FLOAT; type <= IR_BOOL; type++)
        wide[type] = LLVMVectorType(single[type], (unsigned)e->lanes);
    if (e->isa != ISA_AVX512) wide[IR_BOOL] = wide[IR_INT];
}

Llvm shuffle(const Emitter *e, Llvm a, Llvm b, const int *sources, int count) {
    Llvm indices[LARGEST_GANG];
    for (int i = 0; i < count; i++) indices[i] = int_constant(e, (uint32_t)sources[i], false);
    return LLVMBuildShuffleVector(e->b, a, b, LLVMConstVector(indices, (unsigned)count), "");
}

Llvm splat(const Emitter *e, Llvm single) {
    LLVMTypeRef type = LLVMVectorType(LLVMTypeOf(single), (unsigned)e->lanes);
    Llvm blank = LLVMGetUndef(type);
    Llvm first = LLVMBuildInsertElement(e->b, blank, single, int_constant(e, 0, false), "");
    return LLVMBuildShuffleVector(e->b, first, blank, LLVMConstNull(e->types[true][IR_INT]), "");
}

Llvm int_constant(const Emitter *e, uint32_t value, bool wide) {
    Llvm single = LLVMConstInt(e->types[false][IR_INT], value, false);
    return wide ? splat(e, single) : single;
}

Llvm intrinsic(const Emitter *e, const char *name, LLVMTypeRef overload, Llvm *args,
               unsigned count) {
    Llvm function = LLVMGetIntrinsicDeclaration(
        e->module, LLVMLookupIntrinsicID(name, strlen(name)), &overload, overload != NULL);
    return LLVMBuildCall2(e->b, LLVMGlobalGetValueType(function), function, args, count, "");
}

/* ---- Bools ---- */

Llvm to_bool(const Emitter *e, Llvm bits, bool wide) {
    return LLVMBuildSExtOrBitCast(e->b, bits, e->types[wide][IR_BOOL], "");
}

Llvm blend(const Emitter *e, Llvm condition, Llvm yes, Llvm no) {
    LLVMTypeRef words = e->types[true][IR_INT];
    if (LLVMTypeOf(condition) == words)
        condition = LLVMBuildICmp(e->b, LLVMIntSLT, condition, LLVMConstNull(words), "");
    return LLVMBuildSelect(e->b, condition, yes, no, "");
}

Llvm to_word(const Emitter *e, Llvm value, IrType type, bool wide) {
    LLVMTypeRef word = e->types[wide][IR_INT];
    if (type != IR_BOOL) return LLVMBuildBitCast(e->b, value, word, "");
    return blend(e, value, int_constant(e, 1, wide), LLVMConstNull(word));
}

Llvm from_word(const Emitter *e, Llvm word, IrType type, bool wide) {
    if (type != IR_BOOL) return LLVMBuildBitCast(e->b, word, e->types[wide][type], "");
    return to_bool(e, LLVMBuildICmp(e->b, LLVMIntNE, word, int_constant(e, 0, wide), ""), wide);
}

/* ---- Memory ---- */

Llvm word_address(const Emitter *e, Llvm base, Llvm index) {
    index = LLVMBuildZExtOrBitCast(e->b, index, LLVMInt64TypeInContext(e->context), "");
    return LLVMBuildGEP2(e->b, e->types[false][IR_INT], base, &index, 1, "");
}

static Llvm pointer_to(const Emitter *e, LLVMTypeRef type, Llvm address) {
    return LLVMBuildBitCast(e->b, address, LLVMPointerType(type, 0), "");
}

Llvm load_as(const Emitter *e, LLVMTypeRef type, Llvm address) {
    Llvm value = LLVMBuildLoad2(e->b, type, pointer_to(e, type, address), "");
    LLVMSetAlignment(value, sizeof(Word));
    return value;
}

Llvm store_to(const Emitter *e, Llvm address, Llvm value) {
    Llvm store = LLVMBuildStore(e->b, value, pointer_to(e, LLVMTypeOf(value), address));
    LLVMSetAlignment(store, sizeof(Word));
    return store;
}

Llvm plane_address(const Emitter *e, int plane, int part) {
    return word_address(e, e->work,
                        int_constant(e, (uint32_t)((plane * e->parts + part) * e->lanes), false));
}

/* A float is loaded as one, so that it never passes through an integer register. */
static Llvm load_value(const Emitter *e, Llvm address, IrType type, bool wide) {
    if (type != IR_BOOL) return load_as(e, e->types[wide][type], address);
    return from_word(e, load_as(e, e->types[wide][IR_INT], address), type, wide);
}

Llvm load_plane(const Emitter *e, int plane, int part, IrType type, bool wide) {
    return load_value(e, plane_address(e, plane, part), type, wide);
}

void store_plane(const Emitter *e, int plane, int part, Llvm value, IrType type, bool wide) {
    store_to(e, plane_address(e, plane, part),
             type == IR_BOOL ? to_word(e, value, type, wide) : value);
}

/* A value of the frame is loaded where it is used, which costs nothing and holds no register. */
static Llvm single_value(const Emitter *e, const Instr *value) {
    if (is_constant(value) && !value->in_frame)
        return from_word(e, int_constant(e, value->number, false), value->type, false);
    if (!is_fixed(value)) return *value_place(e, value, 0);
    return load_value(e, word_address(e, e->frame, int_constant(e, (uint32_t)value->slot, false)),
                      value->type, false);
}

Llvm operand(const Emitter *e, const Instr *value, bool wide, int part) {
    if (is_wide(value)) return *value_place(e, value, part);
    Llvm single = single_value(e, value);
    if (!wide) return single;
    return splat(e, LLVMBuildSExtOrBitCast(e->b, single,
                                           LLVMGetElementType(e->types[true][value->type]), ""));
}

LLVMBasicBlockRef new_label(const Emitter *e) {
    return LLVMAppendBasicBlockInContext(e->context, e->function, "");
}

void place_label(const Emitter *e, LLVMBasicBlockRef label) {
    LLVMMoveBasicBlockAfter(label, LLVMGetInsertBlock(e->b));
    LLVMPositionBuilderAtEnd(e->b, label);
}
