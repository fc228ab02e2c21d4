/* What the files that write LLVM's IR share, and the small pieces that they build with.
 *
 * A value that differs between pixels is several parts, each one register wide. */
#pragma once

#include "device/native/ir/ir.h"
#include "device/native/jit/isa.h"

#include <llvm-c/Core.h>

typedef LLVMValueRef Llvm;

typedef struct {
    const Kernel *kernel;
    Isa isa;
    int lanes, parts;
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef b;
    LLVMTypeRef types[2][IR_BOOL + 1]; /* single, and as a part */
    Llvm *values;                      /* `parts` for each instruction */
    int spare_plane;                   /* the first of SPARE_PLANES */

    /* The function being written. */
    Llvm function, frame, images, work, status;
    LLVMBuilderRef variables; /* at its start */
} Emitter;

enum { SPARE_PLANES = 5 };

static inline bool is_wide(const Instr *value) { return value->rate == RATE_PIXEL; }
static inline int parts_of(const Emitter *e, const Instr *value) {
    return is_wide(value) ? e->parts : 1;
}
static inline Llvm *value_place(const Emitter *e, const Instr *value, int part) {
    return &e->values[(size_t)value->id * (size_t)e->parts + (size_t)part];
}

void emitter_set_types(Emitter *e);
/* One part of a value if `wide`, and else the value itself. */
Llvm operand(const Emitter *e, const Instr *value, bool wide, int part);
Llvm int_constant(const Emitter *e, uint32_t value, bool wide);
Llvm splat(const Emitter *e, Llvm single);
/* `sources` has an index for each lane of the result. */
Llvm shuffle(const Emitter *e, Llvm a, Llvm b, const int *sources, int count);
/* `overload` is the type that picks among the intrinsic's forms, or NULL if it has one only. */
Llvm intrinsic(const Emitter *e, const char *name, LLVMTypeRef overload, Llvm *args,
               unsigned count);

/* Between LLVM's bits and our bools, which fill their lanes except on AVX-512. */
Llvm to_bool(const Emitter *e, Llvm bits, bool wide);
Llvm blend(const Emitter *e, Llvm condition, Llvm yes, Llvm no);
/* Between a value and the words that memory holds. */
Llvm to_word(const Emitter *e, Llvm value, IrType type, bool wide);
Llvm from_word(const Emitter *e, Llvm word, IrType type, bool wide);

/* `index` counts words from `base`, and is taken as unsigned. */
Llvm word_address(const Emitter *e, Llvm base, Llvm index);
Llvm load_as(const Emitter *e, LLVMTypeRef type, Llvm address);
Llvm store_to(const Emitter *e, Llvm address, Llvm value);
Llvm plane_address(const Emitter *e, int plane, int part);
Llvm load_plane(const Emitter *e, int plane, int part, IrType type, bool wide);
void store_plane(const Emitter *e, int plane, int part, Llvm value, IrType type, bool wide);

LLVMBasicBlockRef new_label(const Emitter *e);
/* Goes on writing at the label, which is put last in the function. */
void place_label(const Emitter *e, LLVMBasicBlockRef label);
