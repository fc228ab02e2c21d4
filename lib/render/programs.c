/* Puts a pass's text together for the driver, and compiles it. */
#include "base/embedded.h"
#include "device/gl/program.h"
#include "render/state.h"

enum { LOOP_BUDGET = 65535 };

typedef struct {
    const char *text;
    int lines_before; /* ahead of the unit's own text */
} StageText;

typedef struct {
    const Pass *pass;
    const SamplePlan *sampler;
    Variant variant;
    int probe; /* the pass's number, or 0 for no probe */
    GlslOrder order;
    bool gpu;
} Form;

static StageText assemble(Arena *arena, const GlslUnit *unit, const char *switches,
                          const char *body, const char *main_file) {
    const char *head =
        text_format(arena, "#version %d core\n%s%s", unit->version, unit->extensions, switches);
    StageText stage = {
        text_format(arena, "%s%s%s", head, body ? body : "", embedded_file(main_file)), 0};
    for (; *head; head++) stage.lines_before += *head == '\n';
    return stage;
}

static StageText vertex_text(Arena *arena, Form form) {
    const Pass *pass = form.pass;
    if (pass->vertex)
        return assemble(arena, pass->vertex, "", pass->vertex->code[form.order].body.text,
                        "render/mesh.glsl");
    const char *hoisted = pass->fragment->code[form.order].hoisted.text;
    return assemble(arena, pass->fragment,
                    text_format(arena, "#define SV_HOISTED %d\n", hoisted != NULL), hoisted,
                    "render/triangle.glsl");
}

/* Written out with constants, so that samples in one row or column share their arithmetic. */
static void define_sum_of_samples(Arena *arena, Builder *text, const SamplePlan *sampler) {
    append(arena, text, "#define SV_SUM_OF_SAMPLES");
    for (int i = 0; i < sampler->draws; i++) {
        float offset[2];
        sample_offset(sampler, i, offset);
        append_format(arena, text, "%s sv_sample(at + vec2(%.9g, %.9g))", i ? " +" : "",
                      (double)offset[0], (double)offset[1]);
    }
    append(arena, text, "\n");
}

static StageText fragment_text(Arena *arena, Form form) {
    const SamplePlan *s = form.sampler;
    const bool image = form.pass->kind == PASS_IMAGE, bytes = image && s->type == PIXELS_U8;
    const struct {
        const char *name;
        int value;
    } switches[] = {
        {"FINAL", image},
        {"CLAMP", s->clamped},
        {"LINEAR", s->linear},
        {"ALPHA", s->alpha},
        {"PREMULTIPLY", s->premultiplied},
        {"BYTES", bytes},
        {"ROUNDED", bytes && form.gpu && (s->draws == 1 || form.variant == VARIANT_FUSED)},
        {"PACKED", form.variant == VARIANT_PACKED},
        {"WEIGHTED", form.variant == VARIANT_WEIGHTED},
        {"FUSED", form.variant == VARIANT_FUSED ? s->draws : 0},
        {"PROBE", form.probe}};
    Builder text = {0};
    if (form.probe)
        append(arena, &text, "#extension GL_ARB_shader_storage_buffer_object : require\n");
    for (int i = 0; i < COUNT(switches); i++)
        append_format(arena, &text, "#define SV_%s %d\n", switches[i].name, switches[i].value);
    if (form.variant == VARIANT_FUSED) define_sum_of_samples(arena, &text, s);
    return assemble(arena, form.pass->fragment, text.at,
                    form.pass->fragment->code[form.order].body.text, "render/fragment.glsl");
}

const char *scene_glsl(Arena *arena, const Scene *scene) {
    const SamplePlan sampler = sampler_for(scene, (RenderOptions){.type = PIXELS_U8});
    const Passes passes = scene_passes(arena, scene);
    Builder out = {0};
    EACH (pass, passes) {
        const Form form = {.pass = *pass, .sampler = &sampler, .variant = VARIANT_PLAIN};
        append_format(arena, &out,
                      "// ---- %s: vertex stage ----\n%s// ---- %s: fragment stage ----\n%s",
                      (*pass)->name, vertex_text(arena, form).text, (*pass)->name,
                      fragment_text(arena, form).text);
    }
    return built(&out);
}

bool needs_probe(const Renderer *r, const Pass *pass) {
    return r->device->caps_loops && pass->fragment->iterations >= LOOP_BUDGET;
}

typedef struct {
    Renderer *renderer;
    const PassState *state; /* NULL for the adder */
    Variant variant;
    Program *program;
} Order;

static GLuint compile_pass(Arena *arena, const Renderer *r, Form form) {
    const Pass *pass = form.pass;
    const StageText vertex = vertex_text(arena, form), fragment = fragment_text(arena, form);
    Compilation *result = NEW(arena, Compilation);
    program_compile(r->gl, vertex.text, fragment.text, result);
    if (result->id) return result->id;
    const bool in_vertex = result->failed_stage == GL_VERTEX_SHADER;
    const GlslUnit *unit = in_vertex && pass->vertex ? pass->vertex : pass->fragment;
    const GlslCode *code = &unit->code[form.order];
    reject(arena, SV_SHADER, "%s",
           glsl_explain(arena, unit, in_vertex && !pass->vertex ? &code->hoisted : &code->body,
                        result->log, (in_vertex ? vertex : fragment).lines_before));
}

static GLuint compile_adder(Arena *arena, const Renderer *r) {
    const GlslUnit plain = {.version = 330, .extensions = ""};
    Compilation *result = NEW(arena, Compilation);
    program_compile(r->gl, vertex_text(arena, (Form){.pass = &(Pass){.fragment = &plain}}).text,
                    assemble(arena, &plain, "", NULL, "render/add.glsl").text, result);
    if (!result->id) reject(arena, SV_DEVICE, "the driver refuses a plain shader: %s", result->log);
    return result->id;
}

static void set_constants(Renderer *r, const Pass *pass, Program *program) {
    const Gl *gl = r->gl;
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
    program->values = NEW_ARRAY(&r->arena, GLint, pass->values.count);
    for (int i = 0; i < pass->values.count; i++)
        program->values[i] = gl->GetUniformLocation(id, pass->values.at[i].uniform.printed);
}

static Form form_of(const Order *order) {
    const Renderer *r = order->renderer;
    const Pass *pass = order->state->pass;
    return (Form){.pass = pass,
                  .sampler = &r->sampler,
                  .variant = order->variant,
                  .probe = needs_probe(r, pass) ? order->state->number : 0,
                  .order = r->device->precise ? ORDER_WRITTEN : ORDER_FREE,
                  .gpu = r->gpu};
}

static void compile(void *context) {
    const Order *order = context;
    Renderer *r = order->renderer;
    const Gl *gl = r->gl;
    const Pass *pass = order->state ? order->state->pass : NULL;
    Arena *scratch = arena_child(&r->arena);
    const GLuint id = pass ? compile_pass(scratch, r, form_of(order)) : compile_adder(scratch, r);
    arena_free(scratch);
    Program program = {.id = id,
                       .shift = gl->GetUniformLocation(id, "sv_shift"),
                       .weight = gl->GetUniformLocation(id, "sv_weight"),
                       .rounded = gl->GetUniformLocation(id, "sv_rounded"),
                       .corner = gl->GetUniformLocation(id, "sv_corner"),
                       .window = gl->GetUniformLocation(id, "sv_window"),
                       .face = gl->GetUniformLocation(id, "sv_face")};
    gl->UseProgram(id);
    if (pass) set_constants(r, pass, &program);
    *order->program = program;
}

static Program *compiled(Order order) {
    if (order.program->id) return order.program;
    const Stage outer = enter_stage(order.renderer, STAGE_COMPILING);
    const bool ok = arena_try(&order.renderer->arena, compile, &order);
    enter_stage(order.renderer, outer);
    return ok ? order.program : NULL;
}

Program *program_for(Renderer *r, PassState *state, Variant variant) {
    return compiled((Order){r, state, variant, &state->programs[variant]});
}

Program *adder_program(Renderer *r) { return compiled((Order){r, NULL, VARIANT_PLAIN, &r->adder}); }
