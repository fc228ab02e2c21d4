/* Runs the front end's stages in order. */
#include "base/embedded.h"
#include "base/text.h"
#include "glsl/request.h"
#include "glsl/syntax/tree.h"

/* In a prelude file, this line is where the user's text goes. */
#define SHADER_MARK "// The user's shader goes here.\n"

static Source *add_host_text(Preprocessor *pp, const char *text, Tokens *out) {
    Source *source = NEW(pp->keep, Source);
    *source = (Source){.name = "<prelude>", .text = text, .host = true};
    preprocess(pp, source, out);
    return source;
}

/* The prelude's end is expanded before the user's text is, so that no user macro can alter it. */
static Tokens gather_tokens(Preprocessor *pp, const GlslRequest *request) {
    Arena *keep = pp->keep;
    const char *prelude = embedded_file(text_format(keep, "dialects/%s.glsl", request->prelude));
    const char *end = strstr(prelude, SHADER_MARK);
    Tokens tokens = {0}, ending = {0};
    add_host_text(pp, embedded_file("dialects/common.glsl"), &tokens);
    add_host_text(pp, embedded_file("dialects/browser.glsl"), &tokens);
    add_host_text(pp, embedded_file("dialects/quick.glsl"), &tokens);
    if (request->declarations) add_host_text(pp, request->declarations, &tokens)->has_inputs = true;
    add_host_text(pp, text_slice(keep, prelude, (size_t)(end - prelude)), &tokens);
    add_host_text(pp, end, &ending);
    preprocess_request(pp, request, &tokens);
    EACH (token, ending) PUSH(pp->arena, tokens, *token);
    PUSH(pp->arena, tokens, (Token){.name = name_of(pp->names, ""), .place = {request->source, 0}});
    return tokens;
}

static void list_uniform(Arena *arena, GlslUnit *unit, GlslUniform uniform, const Type *type) {
    enum { MOST_UNIFORMS = 4096 };
    if (unit->uniforms.count >= MOST_UNIFORMS)
        reject_at(arena, SV_SHADER, uniform.place, "a shader may have at most %d uniforms",
                  MOST_UNIFORMS);
    const GlslUniform outer = uniform;
    if (type->base == TYPE_STRUCT) {
        EACH (field, type->fields) {
            uniform.name = text_format(arena, "%s.%s", outer.name, (*field)->name->text);
            uniform.printed = text_format(arena, "%s.%s", outer.printed, (*field)->printed);
            list_uniform(arena, unit, uniform, (*field)->type);
        }
    } else if (type->base == TYPE_ARRAY && !type_is_numeric(type->element)) {
        for (int i = 0; i < MIN(type->length, MOST_UNIFORMS); i++) {
            uniform.name = text_format(arena, "%s[%d]", outer.name, i);
            uniform.printed = text_format(arena, "%s[%d]", outer.printed, i);
            list_uniform(arena, unit, uniform, type->element);
        }
    } else {
        const Type *element = type->base == TYPE_ARRAY ? type->element : type;
        if (type->length > 16 * MOST_UNIFORMS)
            reject_at(arena, SV_SHADER, uniform.place,
                      "no driver can hold a uniform array this long");
        uniform.type_name = text_copy(arena, element->name);
        uniform.base = element->base;
        uniform.rows = element->rows;
        uniform.columns = element->columns;
        uniform.length = type->base == TYPE_ARRAY ? MAX(type->length, 1) : 0;
        PUSH(arena, unit->uniforms, uniform);
    }
}

static void list_interface(Arena *arena, const Tree *tree, GlslUnit *unit) {
    for (const Node *node = tree->globals; node; node = node->next) {
        const Symbol *symbol = node->symbol;
        if (node->kind != NODE_VARIABLE) continue;
        if (symbol->storage == STORAGE_OUT)
            PUSH(arena, unit->varyings, text_copy(arena, symbol->printed));
        if (symbol->storage != STORAGE_UNIFORM || same(symbol->printed, "sv_never")) continue;
        double *initial = NEW_ARRAY(arena, double, 4);
        const GlslUniform uniform = {
            .name = text_copy(arena, symbol->name->text),
            .printed = text_copy(arena, symbol->printed),
            .host = symbol->host,
            .used = symbol->reachable,
            .initialised = symbol->value != NULL,
            .initial = symbol->value && constant_value(symbol->value, initial) ? initial : NULL,
            .place = symbol->place};
        list_uniform(arena, unit, uniform, symbol->type);
    }
}

static void describe_language(Arena *arena, const Preprocessor *pp, GlslUnit *unit) {
    unit->version = pp->es ? (pp->version > 300 ? 450 : 330) : MAX(330, pp->version);
    Builder lines = {0};
    /* Packing is core in ES 3.00. The other two convert int to uint, and a returned value, as a
     * shader with no #version may expect of a host that compiles it as 4.x. */
    append(arena, &lines,
           "#extension GL_ARB_shading_language_packing : enable\n"
           "#extension GL_ARB_gpu_shader5 : enable\n"
           "#extension GL_ARB_shading_language_420pack : enable\n");
    EACH (name, pp->extensions) append_format(arena, &lines, "#extension %s : enable\n", *name);
    unit->extensions = lines.at;
}

static GlslCode print_code(Arena *arena, Tree *tree, Node *hoisted) {
    GlslCode code = {0};
    print(tree, tree->globals, arena, &code.body);
    if (hoisted) print(tree, hoisted, arena, &code.hoisted);
    return code;
}

const GlslUnit *glsl_translate(Arena *arena, const GlslRequest *request) {
    GlslUnit *unit = NEW(arena, GlslUnit);
    Arena *scratch = arena_child(arena);
    Names names = {.arena = scratch};
    types_install(&names);
    builtins_install(&names);
    Preprocessor pp = preprocessor_for(&names, arena, request);
    Tree tree = {
        .arena = scratch, .names = &names, .stage = request->stage, .entry = {request->source, 0}};

    parse(&tree, gather_tokens(&pp, request));
    connect_inputs(&tree, request->varyings);
    if (request->rewrite) apply_browser_rewrites(&tree);
    defer_globals(&tree);
    const Cost cost = measure(&tree);
    list_interface(arena, &tree, unit);
    Node *hoisted = request->optimise && request->may_hoist ? hoist(&tree) : NULL;
    guard_loops(&tree);
    if (request->optimise) {
        rotate_loops(&tree);
        quicken_sines(&tree);
    }

    describe_language(arena, &pp, unit);
    unit->code[ORDER_FREE] = unit->code[ORDER_WRITTEN] = print_code(arena, &tree, hoisted);
    if (request->rewrite) {
        tree.globals = keep_written_order(&tree, tree.globals);
        unit->code[ORDER_WRITTEN] = print_code(arena, &tree, keep_written_order(&tree, hoisted));
    }
    unit->entry = tree.entry;
    unit->operations = cost.operations;
    unit->iterations = cost.iterations;
    unit->loops = cost.loops;
    unit->discards = cost.discards;
    unit->differentiates = cost.differentiates;
    unit->samples_implicitly = cost.samples_implicitly;
    arena_free(scratch);
    return unit;
}
