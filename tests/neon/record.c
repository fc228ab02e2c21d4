/* Compiles kernels for NEON, and writes each into the present folder: N.o, and in N.case what it is
 * given and what the interpreter makes of that. The argument is the number of seeds. */
#include "../unit/engine_kernels.h"
#include "../unit/shader_grammar.h"
#include "device/native/ir/walk.h"
#include "device/native/jit/object.h"
#include "recording.h"

#include <llvm-c/Target.h>

static Arena arena;
static char *folder;
static const char *name; /* of the kernel that is wanted next, or NULL */
static int gang;

static FILE *create(const char *extension) {
    FILE *file = fopen(text_format(&arena, "%s/%s.%s", folder, name, extension), "wb");
    assert_non_null(file);
    return file;
}

static void put(FILE *file, const void *bytes, size_t size) {
    if (size) assert_int_equal(fwrite(bytes, size, 1, file), 1);
}

static void record(const Kernel *kernel, Recording r, const Word *frame, const Operands *inputs,
                   const Word *results) {
    const MachineObject object = jit_object(&arena, kernel, ISA_NEON, gang);
    FILE *file = create("o");
    put(file, object.bytes.at, object.bytes.size);
    assert_int_equal(fclose(file), 0);
    r.gang = gang;
    r.planes = object.planes;
    r.frame_words = kernel->frame_words;
    memcpy(r.inputs, operand_planes, sizeof r.inputs);
    put(file = create("case"), &r, sizeof r);
    put(file, frame, sizeof *frame * (size_t)r.frame_words);
    for (int i = 0; i < MOST_IMAGES; i++) put(file, r.images[i].texels, r.image_bytes[i]);
    put(file, inputs, sizeof *inputs * (size_t)r.pixels);
    put(file, results, sizeof *results * (size_t)r.pixels);
    assert_int_equal(fclose(file), 0);
    name = NULL;
}

static void record_operation(IrOp op) {
    Ir ir;
    ir_start(&ir, &arena, NEW(&arena, Kernel));
    Instr *result = operation_of(&ir, op);
    finish_with(&ir, result);
    const Operands *operands = awkward_operands(&arena);
    name = op_rows[op].name;
    gang = isa_rows[ISA_NEON].lanes;
    record(
        ir.kernel,
        (Recording){.pixels = AWKWARD_PAIRS, .output = PLANE_COLOR, .type = result->type, .op = op},
        NEW_ARRAY(&arena, Word, ir.kernel->frame_words), operands,
        run_on(&ir, ISA_NONE, operands, AWKWARD_PAIRS));
}

/* ---- Shaders: the linker sends the reference device's calls of interpret() here ---- */

typedef struct {
    Recording recording;
    const ImageView *images;
} Reading;

static void note_image(Instr *instr, void *context) {
    Reading *reading = context;
    if (instr->op != IR_TEXEL) return;
    assert_in_range(instr->number / 4, 0, MOST_IMAGES - 1);
    const ImageView *image = &reading->images[instr->number / 4];
    reading->recording.images[instr->number / 4] = *image;
    reading->recording.image_bytes[instr->number / 4] =
        ((size_t)image->last + 1) * (instr->type == IR_FLOAT ? 16 : 4);
}

__typeof__(interpret) real_interpret __asm__("__real_interpret");
__typeof__(interpret) recording_interpret __asm__("__wrap_interpret");

void recording_interpret(const Kernel *kernel, Word *values, const Word *frame,
                         const ImageView *images, Word *work, const _Atomic sv_status *status) {
    enum { SIDE = 16, PIXELS = SIDE * SIDE };
    if (!name || !images) {
        real_interpret(kernel, values, frame, images, work, status);
        return;
    }
    Operands inputs[PIXELS] = {0};
    Word results[PIXELS];
    for (int quad = 0; quad < PIXELS / QUAD; quad++) {
        memset(work, 0, sizeof *work * QUAD * PLANE_COUNT);
        for (int lane = 0; lane < QUAD; lane++) {
            Word *at = inputs[QUAD * quad + lane].at;
            const int x = 2 * quad % SIDE + lane % 2, y = 2 * quad / SIDE * 2 + lane / 2;
            work[PLANE_X * QUAD + lane].f = at[0].f = (float)x + 0.5F;
            work[PLANE_Y * QUAD + lane].f = at[1].f = (float)y + 0.5F;
        }
        real_interpret(kernel, values, frame, images, work, status);
        memcpy(results + QUAD * quad, work + PLANE_BYTES * QUAD, sizeof *work * QUAD);
    }
    Reading reading = {{.pixels = PIXELS, .output = PLANE_BYTES, .type = IR_INT, .op = IR_OP_COUNT},
                       images};
    each_instr(kernel, note_image, &reading);
    record(kernel, reading.recording, frame, inputs, results);
}

int main(int count, char **arguments) {
    void *textures = NULL;
    folder = getcwd(NULL, 0);
    if (count != 2 || enter_texture_folder(&textures) != 0) return 2;
    LLVMInitializeAArch64TargetInfo();
    LLVMInitializeAArch64Target();
    LLVMInitializeAArch64TargetMC();
    LLVMInitializeAArch64AsmPrinter();
    for (IrOp op = 0; is_arithmetic(op); op++) record_operation(op);
    for (int seed = 1; seed <= atoi(arguments[1]); seed++)
        for (Manner manner = 0; manner < MANNER_COUNT; manner++) {
            name = text_format(&arena, "shader-%d-%d", seed, manner);
            gang = isa_rows[ISA_NEON].lanes << seed % 3;
            drawing_of(job_with_textures(random_shader(&arena, (uint64_t)seed, manner), "reference",
                                         seed % 2));
            assert_null(name);
            arena_free(&arena);
        }
    return leave_texture_folder(&textures);
}
