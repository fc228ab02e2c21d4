#include "device/gl/stages.h"

#include "base/embedded.h"
#include "base/text.h"

static StageText assemble(Arena *arena, const GlslUnit *unit, const char *switches, GlslText own,
                          const char *main_file) {
    const char *head =
        text_format(arena, "#version %d core\n%s%s", unit->version, unit->extensions, switches);
    StageText stage = {
        text_format(arena, "%s%s%s", head, own.text ? own.text : "", embedded_file(main_file)), own,
        0};
    for (; *head; head++) stage.lines_before += *head == '\n';
    return stage;
}

static StageText vertex_text(Arena *arena, Form form, GlslText hoisted) {
    const Pass *pass = form.pass;
    if (pass->vertex)
        return assemble(arena, pass->vertex, "", driver_code(arena, pass->vertex, form.order).body,
                        "render/mesh.glsl");
    return assemble(arena, pass->fragment,
                    text_format(arena, "#define SV_HOISTED %d\n", hoisted.text != NULL), hoisted,
                    "render/triangle.glsl");
}

/* Written out with constants, so that samples in one row or column share their arithmetic. */
static void define_sum_of_samples(Arena *arena, Builder *text, const SamplePlan *plan) {
    append(arena, text, "#define SV_SUM_OF_SAMPLES");
    for (int i = 0; i < plan->draws; i++) {
        const float *offset = draw_offset(plan, i);
        append_format(arena, text, "%s sv_sample(at + vec2(%.9g, %.9g))", i ? " +" : "",
                      (double)offset[0], (double)offset[1]);
    }
    append(arena, text, "\n");
}

static StageText fragment_text(Arena *arena, Form form, GlslText body) {
    const SamplePlan *s = form.plan;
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
        {"ROUNDED", bytes && form.pipelined && (s->draws == 1 || form.variant == VARIANT_FUSED)},
        {"PACKED", form.variant == VARIANT_PACKED},
        {"WEIGHTED", form.variant == VARIANT_WEIGHTED},
        {"FUSED", form.variant == VARIANT_FUSED ? s->draws : 0},
        {"PROBE", form.probe}};
    Builder text = {0};
    if (form.probe)
        append(arena, &text,
               "#extension GL_ARB_shader_storage_buffer_object : require\n"
               "void sv_check_loops();\n"
               "#define discard { sv_check_loops(); discard; }\n");
    for (int i = 0; i < COUNT(switches); i++)
        append_format(arena, &text, "#define SV_%s %d\n", switches[i].name, switches[i].value);
    if (form.variant == VARIANT_FUSED) define_sum_of_samples(arena, &text, s);
    return assemble(arena, form.pass->fragment, text.at, body, "render/fragment.glsl");
}

void pass_texts(Arena *arena, Form form, StageText *vertex, StageText *fragment) {
    const GlslCode code = driver_code(arena, form.pass->fragment, form.order);
    *vertex = vertex_text(arena, form, code.hoisted);
    *fragment = fragment_text(arena, form, code.body);
}

void adder_texts(Arena *arena, StageText *vertex, StageText *fragment) {
    const GlslUnit plain = {.version = 330, .extensions = ""};
    *vertex = vertex_text(arena, (Form){.pass = &(Pass){.fragment = &plain}}, (GlslText){0});
    *fragment = assemble(arena, &plain, "", (GlslText){0}, "render/add.glsl");
}

const char *passes_glsl(Arena *arena, Passes passes, const SamplePlan *plan) {
    Builder out = {0};
    EACH (pass, passes) {
        const Form form = {.pass = *pass, .plan = plan, .variant = VARIANT_PLAIN};
        StageText vertex, fragment;
        pass_texts(arena, form, &vertex, &fragment);
        append_format(arena, &out,
                      "// ---- %s: vertex stage ----\n%s// ---- %s: fragment stage ----\n%s",
                      (*pass)->name, vertex.text, (*pass)->name, fragment.text);
    }
    return built(&out);
}
