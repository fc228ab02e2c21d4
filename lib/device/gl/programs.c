#include "device/gl/programs.h"

#include "device/gl/branch_depth.h"
#include "device/gl/compile.h"

enum { LOOP_BUDGET = 65535 };

typedef struct {
    GlDevice *device;
    int pass; /* -1 for the adder */
    Variant variant;
    Program *program;
} Wanted;

static bool needs_probe(const GlDevice *d, const Pass *pass) {
    return d->context->caps_loops && pass->fragment->cost.iterations >= LOOP_BUDGET;
}

static void check_branches(Arena *arena, const GlDevice *d, const Pass *pass) {
    if (d->context->is_llvmpipe && branch_depth(arena, pass->fragment) >= DEEPEST_BRANCH)
        warn(arena->log, SV_SHADER,
             "%s has a chain of %d branches or more. llvmpipe ignores those beyond that, so the "
             "picture may be wrong; use --device native or a GPU",
             pass->fragment->entry.source->name, DEEPEST_BRANCH);
}

static GLuint compile_pass(Arena *arena, const Wanted *wanted) {
    const GlDevice *d = wanted->device;
    const Pass *pass = d->order.passes.at[wanted->pass];
    const Form form = {.pass = pass,
                       .plan = d->order.plan,
                       .variant = wanted->variant,
                       .probe = needs_probe(d, pass) ? wanted->pass + 1 : 0,
                       .order = d->context->precise ? ORDER_WRITTEN : ORDER_FREE,
                       .pipelined = d->device.pipelined};
    StageText vertex, fragment;
    pass_texts(arena, form, &vertex, &fragment);
    Compilation *result = NEW(arena, Compilation);
    program_compile(d->gl, vertex.text, fragment.text, result);
    if (result->id) {
        check_branches(arena, d, pass);
        return result->id;
    }
    const bool in_vertex = result->failed_stage == GL_VERTEX_SHADER;
    const GlslUnit *unit = in_vertex && pass->vertex ? pass->vertex : pass->fragment;
    const StageText *stage = in_vertex ? &vertex : &fragment;
    reject(arena, SV_SHADER, "%s",
           glsl_explain(arena, unit, &stage->own, result->log, stage->lines_before));
}

static GLuint compile_adder(Arena *arena, const Gl *gl) {
    StageText vertex, fragment;
    adder_texts(arena, &vertex, &fragment);
    Compilation *result = NEW(arena, Compilation);
    program_compile(gl, vertex.text, fragment.text, result);
    if (!result->id) reject(arena, SV_DEVICE, "the driver refuses a plain shader: %s", result->log);
    return result->id;
}

static void set_constants(GlDevice *d, const Pass *pass, Program *program) {
    const Gl *gl = d->gl;
    const GLuint id = program->id;
    gl->Uniform1iv(gl->GetUniformLocation(id, "sv_four"), 1, (const GLint[]){4});
    gl->Uniform2iv(gl->GetUniformLocation(id, "sv_mesh"), 1,
                   (const GLint[]){pass->mesh.width, pass->mesh.height});
    GLint unit = PLACES_UNIT;
    EACH (binding, pass->bindings) {
        if (!binding->uniform.used) continue;
        unit++;
        gl->Uniform1iv(gl->GetUniformLocation(id, binding->uniform.printed), 1, &unit);
    }
    program->values = NEW_ARRAY(&d->arena, GLint, pass->values.count);
    for (int i = 0; i < pass->values.count; i++)
        program->values[i] = gl->GetUniformLocation(id, pass->values.at[i].uniform.printed);
}

static void compile(void *context) {
    const Wanted *wanted = context;
    GlDevice *d = wanted->device;
    const Gl *gl = d->gl;
    Arena *scratch = arena_child(&d->arena);
    const GLuint id = wanted->pass < 0 ? compile_adder(scratch, gl) : compile_pass(scratch, wanted);
    arena_free(scratch);
    Program program = {.id = id,
                       .shift = gl->GetUniformLocation(id, "sv_shift"),
                       .weight = gl->GetUniformLocation(id, "sv_weight"),
                       .rounded = gl->GetUniformLocation(id, "sv_rounded"),
                       .corner = gl->GetUniformLocation(id, "sv_corner"),
                       .window = gl->GetUniformLocation(id, "sv_window"),
                       .face = gl->GetUniformLocation(id, "sv_face")};
    gl->UseProgram(id);
    if (wanted->pass >= 0) set_constants(d, d->order.passes.at[wanted->pass], &program);
    *wanted->program = program;
}

static Program *use_program(Wanted wanted) {
    GlDevice *d = wanted.device;
    if (!wanted.program->id) {
        const Stage outer = enter_stage(d->order.watch, STAGE_COMPILING);
        const bool compiled = arena_try(&d->arena, compile, &wanted);
        enter_stage(d->order.watch, outer);
        if (!compiled) return NULL;
    }
    d->gl->UseProgram(wanted.program->id);
    return wanted.program;
}

static Program *use_variant(GlDevice *d, int pass, Variant variant) {
    return use_program((Wanted){d, pass, variant, &d->programs.of_pass[pass][variant]});
}

Program *use_adder(GlDevice *d) {
    return use_program((Wanted){d, -1, VARIANT_PLAIN, &d->programs.adder});
}

Program *use_pass(GlDevice *d, Variant variant, int draw) {
    const PassInputs *inputs = d->inputs;
    Program *program = use_variant(d, inputs->pass, variant);
    const double *numbers = inputs->numbers + draw % inputs->moments * inputs->numbers_a_moment;
    for (int i = 0; program && i < d->pass->values.count; i++) {
        const Value *value = &d->pass->values.at[i];
        if (program->values[i] >= 0 && value->feed)
            program_set(d->gl, program->values[i], &value->uniform, numbers, d->programs.scratch);
        numbers += value_count(value);
    }
    return program;
}

static void make_room(void *context) {
    GlDevice *d = context;
    int most_numbers = 1;
    EACH (pass, d->order.passes)
        EACH (value, (*pass)->values) most_numbers = MAX(most_numbers, value_count(value));
    d->programs.scratch = NEW_ARRAY(&d->arena, double, most_numbers);
    d->programs.of_pass =
        arena_alloc(&d->arena, (size_t)d->order.passes.count * sizeof *d->programs.of_pass);
}

static void make_probe(GlDevice *d) {
    d->gl->GenBuffers(1, &d->programs.probe);
    d->gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, d->programs.probe);
    d->gl->BufferData(GL_SHADER_STORAGE_BUFFER, 4 * sizeof(GLint), (const GLint[4]){0},
                      GL_DYNAMIC_READ);
}

bool programs_open(GlDevice *d) {
    if (!arena_try(&d->arena, make_room, d)) return false;
    for (int i = 0; i < d->order.passes.count; i++) {
        if (!d->programs.probe && needs_probe(d, d->order.passes.at[i])) make_probe(d);
        if (!use_variant(d, i, VARIANT_PLAIN) || !may_continue(d->order.log)) return false;
    }
    return true;
}

void check_loop_budget(GlDevice *d) {
    GLint number = 0;
    if (d->programs.probe)
        d->gl->GetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof number, &number);
    if (!number) return;
    warn(d->order.log, SV_SHADER,
         "%s ran more than 65535 loop iterations in one pixel. This version of llvmpipe stops all "
         "loops there, so the picture is wrong; loop less, or use --device native or a GPU",
         d->order.passes.at[number - 1]->fragment->entry.source->name);
}
