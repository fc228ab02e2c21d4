#include "device/native/jit/access.h"

static Llvm at_most(const Emitter *e, Llvm index, Llvm last) {
    return intrinsic(e, "llvm.umin", LLVMTypeOf(index), (Llvm[]){index, last}, 2);
}

static Llvm lane_of(const Emitter *e, Llvm vector, int lane) {
    return LLVMBuildExtractElement(e->b, vector, int_constant(e, (uint32_t)lane, false), "");
}

static Llvm load_word(const Emitter *e, Llvm base, Llvm index) {
    return load_as(e, e->types[false][IR_INT], word_address(e, base, index));
}

/* The indices must be below 2^31. */
static Llvm gather(const Emitter *e, Llvm base, Llvm indices) {
    Llvm words = LLVMConstNull(e->types[true][IR_INT]);
    LLVMTypeRef byte = LLVMInt8TypeInContext(e->context);
    Llvm args[] = {words, LLVMBuildBitCast(e->b, base, LLVMPointerType(byte, 0), ""), indices,
                   LLVMConstAllOnes(e->types[true][IR_BOOL]), int_constant(e, sizeof(Word), false)};
    if (e->isa == ISA_AVX512)
        return intrinsic(e, "llvm.x86.avx512.mask.gather.dpi.512", NULL, args, 5);
    if (e->isa == ISA_AVX2) {
        args[4] = LLVMConstInt(byte, sizeof(Word), false);
        return intrinsic(e, "llvm.x86.avx2.gather.d.d.256", NULL, args, 5);
    }
    for (int lane = 0; lane < e->lanes; lane++)
        words = LLVMBuildInsertElement(e->b, words, load_word(e, base, lane_of(e, indices, lane)),
                                       int_constant(e, (uint32_t)lane, false), "");
    return words;
}

/* ---- Tables ---- */

static Llvm permuted(const Emitter *e, Llvm start, int first, Llvm indices) {
    Llvm items = load_as(e, e->types[true][IR_INT],
                         word_address(e, start, int_constant(e, (uint32_t)first, false)));
    return intrinsic(e,
                     e->isa == ISA_AVX2 ? "llvm.x86.avx2.permd" : "llvm.x86.avx512.permvar.si.512",
                     NULL, (Llvm[]){items, indices}, 2);
}

static Llvm read_table(const Emitter *e, const Instr *instr, int part) {
    const Table *table = &e->kernel->tables.at[instr->number];
    const bool wide = is_wide(instr);
    const int count = table->items.count;
    Llvm start = word_address(e, e->frame, int_constant(e, (uint32_t)table->slot, false));
    Llvm index = at_most(e, operand(e, instr->args[0], wide, part),
                         int_constant(e, (uint32_t)count - 1, wide));
    if (!wide) return load_word(e, start, index);
    if (e->isa == ISA_NEON || count > 4 * e->lanes) return gather(e, start, index);
    Llvm words = permuted(e, start, 0, index);
    for (int first = e->lanes; first < count; first += e->lanes) {
        Llvm before =
            LLVMBuildICmp(e->b, LLVMIntSLT, index, int_constant(e, (uint32_t)first, true), "");
        words = LLVMBuildSelect(e->b, before, words, permuted(e, start, first, index), "");
    }
    return words;
}

/* ---- Arrays: each element is a plane ---- */

/* From the array's start, in words: to the part if the index is single, and else to each lane. */
static Llvm element_offset(const Emitter *e, const Instr *instr, int part) {
    const bool wide = is_wide(instr->args[0]);
    const uint32_t last = (uint32_t)e->kernel->arrays.at[instr->number].length - 1;
    Llvm index = at_most(e, operand(e, instr->args[0], wide, part), int_constant(e, last, wide));
    Llvm offset =
        LLVMBuildMul(e->b, index, int_constant(e, (uint32_t)(e->lanes * e->parts), wide), "");
    if (!wide) return offset;
    Llvm lanes[LARGEST_GANG];
    for (int lane = 0; lane < e->lanes; lane++)
        lanes[lane] = int_constant(e, (uint32_t)lane, false);
    return LLVMBuildOr(e->b, offset, LLVMConstVector(lanes, (unsigned)e->lanes), "");
}

static Llvm array_start(const Emitter *e, const Instr *instr, int part) {
    return plane_address(e, e->kernel->arrays.at[instr->number].first_plane, part);
}

static Llvm read_array(const Emitter *e, const Instr *instr, int part) {
    Llvm start = array_start(e, instr, part), offset = element_offset(e, instr, part);
    return is_wide(instr->args[0])
               ? gather(e, start, offset)
               : load_as(e, e->types[true][IR_INT], word_address(e, start, offset));
}

void emit_store(const Emitter *e, const Instr *instr, int part, Llvm mask) {
    Llvm start = array_start(e, instr, part), offset = element_offset(e, instr, part);
    Llvm words = to_word(e, operand(e, instr->args[1], true, part), instr->type, true);
    if (!is_wide(instr->args[0])) {
        store_to(e, word_address(e, start, offset),
                 blend(e, mask, words, read_array(e, instr, part)));
        return;
    }
    if (e->isa == ISA_AVX512) {
        LLVMTypeRef bytes = LLVMPointerType(LLVMInt8TypeInContext(e->context), 0);
        Llvm args[] = {LLVMBuildBitCast(e->b, start, bytes, ""), mask, offset, words,
                       int_constant(e, sizeof(Word), false)};
        intrinsic(e, "llvm.x86.avx512.mask.scatter.dpi.512", NULL, args, 5);
        return;
    }
    /* An idle pixel writes to a spare plane. */
    const int spare = e->spare_plane - e->kernel->arrays.at[instr->number].first_plane;
    offset = blend(e, mask, offset, int_constant(e, (uint32_t)(spare * e->lanes * e->parts), true));
    for (int lane = 0; lane < e->lanes; lane++)
        store_to(e, word_address(e, start, lane_of(e, offset, lane)), lane_of(e, words, lane));
}

/* ---- Texels ---- */

static Llvm view_member(const Emitter *e, const Instr *texel, size_t offset, LLVMTypeRef type) {
    const size_t at = (texel->number / 4 * sizeof(ImageView) + offset) / sizeof(Word);
    return load_as(e, type, word_address(e, e->images, int_constant(e, (uint32_t)at, false)));
}

static Llvm texels_of(const Emitter *e, const Instr *texel) {
    return view_member(e, texel, offsetof(ImageView, texels), LLVMTypeOf(e->work));
}

static Llvm texel_index(const Emitter *e, const Instr *texel, int part) {
    Llvm last = view_member(e, texel, offsetof(ImageView, last), e->types[false][IR_INT]);
    const bool wide = is_wide(texel);
    return at_most(e, operand(e, texel->args[0], wide, part), wide ? splat(e, last) : last);
}

static Llvm read_texel(const Emitter *e, const Instr *instr, int part) {
    const bool wide = is_wide(instr);
    Llvm index = texel_index(e, instr, part), texels = texels_of(e, instr);
    if (instr->type == IR_FLOAT) {
        index = LLVMBuildShl(e->b, index, int_constant(e, 2, wide), "");
        texels = word_address(e, texels, int_constant(e, instr->number % 4, false));
    }
    return (wide ? gather : load_word)(e, texels, index);
}

static Llvm joined(const Emitter *e, const Llvm *pieces, int count, int stride) {
    if (count == 1) return pieces[0];
    int sources[LARGEST_GANG];
    for (int i = 0; i < 4 * count; i++) sources[i] = i;
    Llvm low = joined(e, pieces, count / 2, stride);
    return shuffle(e, low, joined(e, pieces + count / 2 * stride, count / 2, stride), sources,
                   4 * count);
}

/* Takes runs of `run` floats from the lower or upper half of each four, from a and b in turn. */
static Llvm interleaved(const Emitter *e, Llvm a, Llvm b, int run, int half) {
    int sources[LARGEST_GANG];
    for (int lane = 0; lane < e->lanes; lane++) {
        const int within = lane & 3;
        sources[lane] = (lane & ~3) + 2 * half + within / (2 * run) + within % run +
                        within / run % 2 * e->lanes;
    }
    return shuffle(e, a, b, sources, e->lanes);
}

/* One load for each pixel and a few shuffles cost far less than four gathers. `at` is where a
 * part's indices are, in a plane that the four channels' planes follow. */
static void transpose_texels(const Emitter *e, Llvm texels, Llvm at) {
    LLVMTypeRef rgba = LLVMVectorType(e->types[false][IR_FLOAT], 4);
    Llvm pixels[LARGEST_GANG] = {0}, rows[4];
    for (int lane = 0; lane < e->lanes; lane++) {
        Llvm index = load_word(e, at, int_constant(e, (uint32_t)lane, false));
        pixels[lane] = load_as(e, rgba, word_address(e, texels, index));
    }
    for (int i = 0; i < 4; i++) rows[i] = joined(e, pixels + i, e->lanes / 4, 4);
    for (int c = 0; c < 4; c++) {
        Llvm lower = interleaved(e, rows[0], rows[1], 1, c / 2);
        Llvm channel = interleaved(e, lower, interleaved(e, rows[2], rows[3], 1, c / 2), 2, c % 2);
        const uint32_t offset = (uint32_t)((c + 1) * e->lanes * e->parts);
        store_to(e, word_address(e, at, int_constant(e, offset, false)), channel);
    }
}

static bool is_same_texel(const Instr *instr, const Instr *first) {
    return instr->op == IR_TEXEL && instr->type == IR_FLOAT && is_wide(instr) &&
           instr->args[0] == first->args[0] && instr->number / 4 == first->number / 4;
}

int emit_whole_texels(const Emitter *e, const Instr *first) {
    int count = 0;
    for (const Instr *instr = first; is_same_texel(instr, first); instr = instr->next) count++;
    if (count < 2) return 0;
    for (int part = 0; part < e->parts; part++) {
        Llvm words = LLVMBuildShl(e->b, texel_index(e, first, part), int_constant(e, 2, true), "");
        store_plane(e, e->spare_plane, part, words, IR_INT, true);
    }
    /* A loop over the parts keeps the code short. */
    Llvm texels = texels_of(e, first), zero = int_constant(e, 0, false);
    LLVMBasicBlockRef before = LLVMGetInsertBlock(e->b), loop = new_label(e), after = new_label(e);
    LLVMBuildBr(e->b, loop);
    place_label(e, loop);
    Llvm lane = LLVMBuildPhi(e->b, LLVMTypeOf(zero), "");
    transpose_texels(e, texels, word_address(e, plane_address(e, e->spare_plane, 0), lane));
    Llvm next = LLVMBuildAdd(e->b, lane, int_constant(e, (uint32_t)e->lanes, false), "");
    LLVMAddIncoming(lane, (Llvm[]){zero, next}, (LLVMBasicBlockRef[]){before, loop}, 2);
    Llvm gang = int_constant(e, (uint32_t)(e->lanes * e->parts), false);
    LLVMBuildCondBr(e->b, LLVMBuildICmp(e->b, LLVMIntULT, next, gang, ""), loop, after);
    place_label(e, after);

    const Instr *instr = first;
    for (int i = 0; i < count; i++, instr = instr->next)
        for (int part = 0; part < e->parts; part++)
            *value_place(e, instr, part) =
                load_plane(e, e->spare_plane + 1 + (int)(instr->number % 4), part, IR_FLOAT, true);
    return count;
}

Llvm emit_read(const Emitter *e, const Instr *instr, int part) {
    if (instr->op == IR_INPUT) return load_plane(e, (int)instr->number, part, instr->type, true);
    Llvm word = instr->op == IR_ARGUMENT
                    ? load_word(e, e->work, int_constant(e, instr->number, false))
                : instr->op == IR_TABLE ? read_table(e, instr, part)
                : instr->op == IR_LOAD  ? read_array(e, instr, part)
                                        : read_texel(e, instr, part);
    return from_word(e, word, instr->type, is_wide(instr));
}
