#include "device/native/jit/module.h"

#include "device/native/jit/access.h"
#include "device/native/jit/arithmetic.h"
#include "device/native/jit/masks.h"

#include <limits.h>
#include <llvm/Config/llvm-config.h>

/* LLVM's time grows faster than a basic block's length, so a long one is cut by a poll. */
enum { LONGEST_BLOCK = 800 };
/* Short enough that the CPU sees several parts of it at once. */
enum { STRETCH = 16 };

/* A routine is given its mask and its parameters in planes of its own, and answers in more. */
typedef struct {
    Llvm function;
    int mask_plane, parameter_planes, result_planes;
} Callee;

typedef struct {
    Emitter e;
    Masks masks;
    Callee *callees; /* for each join */
    int block_length;
} Writer;

static void emit_call(Writer *w, const Instr *call) {
    const Emitter *e = &w->e;
    const Callee *callee = &w->callees[call->join->id];
    skip_if_idle(&w->masks, call, INT_MAX);
    for (int part = 0; part < e->parts; part++)
        store_plane(e, callee->mask_plane, part, running(&w->masks, part), IR_BOOL, true);
    EACH (each, call->join->phis) {
        const Instr *phi = *each;
        for (int part = 0; part < parts_of(e, phi); part++)
            store_plane(e, callee->parameter_planes + (int)phi->number, part,
                        operand(e, call->carried[phi->number], is_wide(phi), part), phi->type,
                        is_wide(phi));
    }
    LLVMBuildCall2(e->b, LLVMGlobalGetValueType(callee->function), callee->function,
                   (Llvm[]){e->frame, e->images, e->work, e->status}, 4, "");
}

static void emit_return(const Writer *w, const Instr *instr) {
    const Emitter *e = &w->e;
    const Join *routine = instr->join;
    for (int i = 0; i < routine->result_count; i++) {
        const Instr *result = instr->carried[i];
        for (int part = 0; routine->result_is_live[i] && part < parts_of(e, result); part++)
            store_plane(e, w->callees[routine->id].result_planes + i, part,
                        operand(e, result, is_wide(result), part), result->type, is_wide(result));
    }
}

static bool only_computes(const Instr *instr) {
    return is_arithmetic(instr->op) || instr->op == IR_QUAD;
}

static void emit_part(const Writer *w, const Instr *instr, int part) {
    const Emitter *e = &w->e;
    Llvm *value = value_place(e, instr, part);
    if (only_computes(instr)) {
        *value = emit_arithmetic(e, instr, part);
    } else if (instr->op == IR_RESULT) {
        const int plane = w->callees[instr->args[0]->join->id].result_planes + (int)instr->number;
        *value = load_plane(e, plane, part, instr->type, is_wide(instr));
    } else if (instr->op == IR_STORE) {
        emit_store(e, instr, part, running(&w->masks, part));
    } else if (instr->op == IR_OUTPUT) {
        store_plane(e, (int)instr->number, part, operand(e, instr->args[0], true, part),
                    instr->type, true);
    } else {
        *value = emit_read(e, instr, part);
        if (instr->op == IR_LOAD && instr->in_quad)
            *value = blend(e, running(&w->masks, part), *value, LLVMConstNull(LLVMTypeOf(*value)));
    }
}

/* Writes a stretch of arithmetic for one part, and then for the next. The CPU still runs the parts
 * side by side, and what lives only within the stretch needs one register, not one for each.
 * Returns the number of instructions. */
static int emit_stretch(Writer *w, const Instr *first) {
    int count = 1;
    if (only_computes(first))
        for (const Instr *next = first->next; count < STRETCH && only_computes(next);
             next = next->next)
            count++;
    for (int part = 0; part < w->e.parts; part++) {
        const Instr *instr = first;
        for (int i = 0; i < count; i++, instr = instr->next) {
            if (part && !is_wide(instr) && instr->op != IR_STORE && instr->op != IR_OUTPUT)
                continue;
            emit_part(w, instr, part);
            w->block_length++;
        }
    }
    return count;
}

/* Writes the instructions up to the next jump or region, and returns that. */
static const Instr *emit_run(Writer *w, const Instr *first) {
    int cost = 0;
    for (const Instr *instr = first; !is_control(instr->op); instr = instr->next)
        cost += op_rows[instr->op].cost;
    skip_if_idle(&w->masks, first, cost);
    const Instr *instr = first;
    while (!is_control(instr->op)) {
        int count = emit_whole_texels(&w->e, instr);
        if (!count) count = emit_stretch(w, instr);
        while (count--) instr = instr->next;
        if (w->block_length < LONGEST_BLOCK) continue;
        poll_status(&w->masks);
        w->block_length = 0;
    }
    return instr;
}

static void emit_region(Writer *w, const Region *region) {
    for (const Instr *instr = region->first; instr; instr = instr->next) {
        instr = emit_run(w, instr);
        if (opens_region(instr)) {
            begin_region(&w->masks, instr);
            emit_region(w, &instr->join->body);
            end_region(&w->masks, instr);
        }
        if (instr->op == IR_LEAVE) emit_leave(&w->masks, instr);
        if (instr->op == IR_REPEAT) emit_repeat(&w->masks, instr);
        if (instr->op == IR_CALL) emit_call(w, instr);
        if (instr->op == IR_RETURN) emit_return(w, instr);
    }
}

static void emit_routine(Writer *w, const Join *routine, bool is_entry) {
    Emitter *e = &w->e;
    const Callee *callee = &w->callees[routine->id];
    e->function = callee->function;
    e->frame = LLVMGetParam(e->function, 0);
    e->images = LLVMGetParam(e->function, 1);
    e->work = LLVMGetParam(e->function, 2);
    e->status = LLVMGetParam(e->function, 3);
    LLVMBasicBlockRef start = new_label(e), body = new_label(e);
    LLVMPositionBuilderAtEnd(e->variables, start);
    LLVMPositionBuilderAtEnd(e->b, body);

    Llvm mask[MOST_PARTS];
    for (int part = 0; part < e->parts; part++)
        mask[part] = is_entry ? LLVMConstAllOnes(e->types[true][IR_BOOL])
                              : load_plane(e, callee->mask_plane, part, IR_BOOL, true);
    masks_start(&w->masks, mask);
    if (!is_entry) poll_status(&w->masks);
    EACH (phi, routine->phis)
        for (int part = 0; part < parts_of(e, *phi); part++)
            *value_place(e, *phi, part) =
                load_plane(e, callee->parameter_planes + (int)(*phi)->number, part, (*phi)->type,
                           is_wide(*phi));
    w->block_length = 0;
    emit_region(w, &routine->body);
    LLVMBuildBr(e->b, w->masks.exit);
    place_label(e, w->masks.exit);
    LLVMBuildRetVoid(e->b);
    LLVMBuildBr(e->variables, body);
}

static void add_attribute(const Emitter *e, Llvm function, LLVMAttributeIndex index,
                          const char *name) {
    const unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    LLVMAddAttributeAtIndex(function, index, LLVMCreateEnumAttribute(e->context, kind, 0));
}

static void declare_denormals_flushed(const Emitter *e, Llvm function) {
#if LLVM_VERSION_MAJOR >= 23
    const LLVMDenormalModeKind zero = LLVMDenormalModeKindPreserveSign;
    LLVMAddAttributeAtIndex(function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                            LLVMCreateDenormalFPEnvAttribute(e->context, zero, zero, zero, zero));
#else
    (void)e;
    LLVMAddTargetDependentFunctionAttr(function, "denormal-fp-math", "preserve-sign,preserve-sign");
#endif
}

static Llvm declare_routine(const Emitter *e, bool is_entry) {
    LLVMTypeRef words = LLVMPointerType(e->types[false][IR_INT], 0);
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(e->context),
                                        (LLVMTypeRef[]){words, words, words, words}, 4, false);
    Llvm function = LLVMAddFunction(e->module, is_entry ? ENTRY_NAME : "routine", type);
    if (!is_entry) LLVMSetLinkage(function, LLVMInternalLinkage);
    add_attribute(e, function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex, "nounwind");
    for (LLVMAttributeIndex parameter = 1; parameter <= 3; parameter++)
        add_attribute(e, function, parameter, "noalias");
    declare_denormals_flushed(e, function);
    /* Without a frame pointer LLVM does not align the stack, and each spill spans two cache lines.
     */
    LLVMAddTargetDependentFunctionAttr(function, "frame-pointer", "all");
    return function;
}

static void dispose_builder(void *builder) { LLVMDisposeBuilder(builder); }

static LLVMBuilderRef new_builder(Arena *arena, LLVMContextRef context) {
    void **owner = arena_defer(arena, dispose_builder);
    return *owner = LLVMCreateBuilderInContext(context);
}

int emit_kernel(Arena *arena, LLVMModuleRef module, const Kernel *kernel, Isa isa, int gang) {
    LLVMContextRef context = LLVMGetModuleContext(module);
    const int lanes = isa_rows[isa].lanes;
    Writer w = {.e = {.kernel = kernel,
                      .isa = isa,
                      .lanes = lanes,
                      .parts = gang / lanes,
                      .context = context,
                      .module = module,
                      .values = NEW_ARRAY(arena, Llvm, kernel->instr_count * (gang / lanes)),
                      .spare_plane = kernel->planes},
                .callees = NEW_ARRAY(arena, Callee, kernel->join_count)};
    w.e.b = new_builder(arena, context);
    w.e.variables = new_builder(arena, context);
    w.masks = masks_for(&w.e, arena);
    emitter_set_types(&w.e);
    int planes = kernel->planes + SPARE_PLANES;
    EACH (routine, kernel->routines) {
        Callee *callee = &w.callees[(*routine)->id];
        *callee = (Callee){declare_routine(&w.e, routine == kernel->routines.at), planes,
                           planes + 1, planes + 1 + (*routine)->phis.count};
        planes = callee->result_planes + (*routine)->result_count;
    }
    EACH (routine, kernel->routines) emit_routine(&w, *routine, routine == kernel->routines.at);
    return planes;
}
