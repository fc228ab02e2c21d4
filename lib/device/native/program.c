#include "device/native/program.h"

#include "device/native/ir/interpreter.h"
#include "device/native/judge.h"
#include "device/native/lower/survey.h"

/* A gang is narrowed until its code and its arrays are no larger than this. Beyond it they fit no
 * cache, and the code takes long to compile. */
enum { MOST_VECTOR_OPERATIONS = 80000, MOST_IN_ONE_ROUTINE = 28000, MOST_WORK_WORDS = 1 << 18 };

void program_start(NativeProgram *p, KernelOrder order, Isa isa) {
    *p = (NativeProgram){.order = order, .isa = isa};
    log_init(&p->log);
    p->arena.log = &p->log;
}

void program_end(NativeProgram *p) {
    arena_free(&p->arena);
    log_destroy(&p->log);
}

static int gang_for(const Kernel *kernel, Isa isa) {
    const int lanes = isa_rows[isa].lanes;
    const char *asked = getenv("SHADERVID_GANG");
    const long widest = asked ? strtol(asked, NULL, 10) : isa_rows[isa].gang;
    int gang = lanes, largest = 0;
    EACH (routine, kernel->routines) largest = MAX(largest, (*routine)->size);
    while (2 * gang <= MIN(widest, MIN(LARGEST_GANG, MOST_PARTS * lanes)) &&
           2 * gang / lanes * kernel->size <= MOST_VECTOR_OPERATIONS &&
           2 * gang / lanes * largest <= MOST_IN_ONE_ROUTINE &&
           2 * gang * kernel->planes <= MOST_WORK_WORDS)
        gang *= 2;
    return gang;
}

static void build(void *context) {
    NativeProgram *p = context;
    const Pass *pass = p->order.pass;
    const GlslUnit *unit = pass->fragment;
    /* The engine's limits come first, since glslang takes hundreds of megabytes over a huge shader.
     */
    Survey *survey =
        unit->typed && !pass->vertex ? survey_tree(&p->arena, unit->tree, &p->declined) : NULL;
    if (!p->judged && !pass->vertex) judge_unit(&p->arena, unit);
    p->judged = true;
    p->declined = !survey;
    if (p->declined)
        reject(&p->arena, SV_DEVICE, "%s",
               pass->vertex ? "a mesh with its own vertex shader"
                            : "GLSL that only a driver knows");
    p->kernel = lower_pass(&p->arena, &p->order, survey);
    p->code = p->isa == ISA_NONE
                  ? (MachineCode){NULL, QUAD, p->kernel->planes}
                  : jit_compile(&p->arena, p->kernel, p->isa, gang_for(p->kernel, p->isa));
}

void program_build(NativeProgram *p) {
    arena_free(&p->arena);
    const uint64_t mode = flush_denormals();
    arena_try(&p->arena, build, p);
    restore_denormals(mode);
}

static size_t plane_words(const NativeProgram *p) {
    return (size_t)p->code.planes * (size_t)p->code.gang;
}

size_t program_work_words(const NativeProgram *p) {
    return plane_words(p) + (p->code.shade ? 0 : interpreter_words(p->kernel));
}

void program_run(const NativeProgram *p, const Word *frame, const ImageView *images, Word *work,
                 const _Atomic sv_status *status) {
    if (p->code.shade)
        p->code.shade(frame, images, work, status);
    else
        interpret(p->kernel, work + plane_words(p), frame, images, work, status);
}
