/* Runs the front end's stages in order. */
#include "base/bounds.h"
#include "base/embedded.h"
#include "base/text.h"
#include "glsl/preprocess/entry_macro.h"
#include "glsl/request.h"
#include "glsl/rewrite/rewrite.h"
#include "glsl/syntax/measure.h"
#include "glsl/syntax/parse.h"
#include "glsl/syntax/reach.h"

#include <math.h>

/* In a prelude file, this line is where the user's text goes. */
#define SHADER_MARK "// The user's shader goes here.\n"

static Source *add_host_text(Preprocessor *pp, const char *text, Tokens *out) {
    Source *source = NEW(pp->keep, Source);
    *source = (Source){.name = "<prelude>", .text = text, .host = true};
    preprocess(pp, source, out);
    return source;
}

/* Adds the first part of a prelude file, and returns the second. */
static const char *add_opening(Preprocessor *pp, const char *name, Tokens *out) {
    const char *text = embedded_file(text_format(pp->keep, "dialects/%s.glsl", name));
    const char *end = strstr(text, SHADER_MARK);
    add_host_text(pp, text_slice(pp->keep, text, (size_t)(end - text)), out);
    return end;
}

static const char *open_view(Preprocessor *pp, const View *view, Tokens *out) {
    const bool ranged = view->black != view->white;
    preprocess_define(pp, text_format(pp->arena, "SV_BLACK=(%.9e)", ranged ? view->black : 0));
    preprocess_define(pp, text_format(pp->arena, "SV_WHITE=(%.9e)", ranged ? view->white : 1));
    if (view->expression) preprocess_define(pp, "SV_SHOW");
    return add_opening(pp, "view", out);
}

/* The expression sees the macros as the shader leaves them. */
static Showing showing_for(Preprocessor *pp, const GlslRequest *request) {
    const char *text = request->view->expression;
    const Source *source = source_new(pp->keep, "--show", NULL, text);
    Showing showing = {.line = request->view->line, .own = request->source};
    preprocess(pp, source, &showing.expression);
    PUSH(pp->arena, showing.expression,
         (Token){.name = name_of(pp->names, ""), .place = {source, (int)strlen(text)}});
    return showing;
}

/* The prelude's end is expanded before the user's text is, so that no user macro can alter it. */
static Tokens gather_tokens(Preprocessor *pp, const GlslRequest *request) {
    Tokens tokens = {0}, ending = {0};
    add_host_text(pp, embedded_file("dialects/common.glsl"), &tokens);
    add_host_text(pp, embedded_file("dialects/browser.glsl"), &tokens);
    add_host_text(pp, embedded_file("dialects/quick.glsl"), &tokens);
    if (request->host_names) add_host_text(pp, request->host_names, &tokens);
    if (request->declarations) add_host_text(pp, request->declarations, &tokens)->has_inputs = true;
    const char *view_end = request->view ? open_view(pp, request->view, &tokens) : NULL;
    add_host_text(pp, add_opening(pp, request->prelude, &tokens), &ending);
    if (view_end) add_host_text(pp, view_end, &ending);
    const int first = tokens.count;
    preprocess_request(pp, request, &tokens);
    if (request->entry_may_be_macro) wrap_entry_macro(pp, request->source, &tokens, first);
    EACH (token, ending) PUSH(pp->arena, tokens, *token);
    PUSH(pp->arena, tokens, (Token){.name = name_of(pp->names, ""), .place = {request->source, 0}});
    return tokens;
}

static void list_uniform(Arena *arena, GlslUnit *unit, GlslUniform uniform, const Type *type) {
    if (unit->uniforms.count >= LIMIT_UNIFORMS)
        reject_at(arena, SV_SHADER, uniform.place, "a shader may have at most %d uniforms",
                  LIMIT_UNIFORMS);
    const GlslUniform outer = uniform;
    if (type->base == TYPE_STRUCT) {
        EACH (field, type->fields) {
            uniform.name = text_format(arena, "%s.%s", outer.name, field->name);
            uniform.printed = text_format(arena, "%s.%s", outer.printed, field->printed);
            list_uniform(arena, unit, uniform, field->type);
        }
    } else if (type->base == TYPE_ARRAY && !type_is_numeric(type->element)) {
        for (int i = 0; i < MIN(type->length, LIMIT_UNIFORMS); i++) {
            uniform.name = text_format(arena, "%s[%d]", outer.name, i);
            uniform.printed = text_format(arena, "%s[%d]", outer.printed, i);
            list_uniform(arena, unit, uniform, type->element);
        }
    } else {
        const Type *element = type->base == TYPE_ARRAY ? type->element : type;
        if (type->length > LIMIT_UNIFORM_LENGTH)
            reject_at(arena, SV_SHADER, uniform.place,
                      "a uniform array may have at most %d elements", LIMIT_UNIFORM_LENGTH);
        uniform.type_name = element->name;
        uniform.base = element->base;
        uniform.rows = element->rows;
        uniform.columns = element->columns;
        uniform.length = type->base == TYPE_ARRAY ? MAX(type->length, 1) : 0;
        PUSH(arena, unit->uniforms, uniform);
    }
}

static const double *plain_value(const Node *node) {
    if (!node->value || node->type->columns != 1) return NULL;
    for (int i = 0; i < node->type->rows; i++)
        if (!isfinite(node->value[i])) return NULL;
    return node->value;
}

static void list_interface(Arena *arena, const Tree *tree, Reach reach, GlslUnit *unit) {
    for (const Node *node = tree->globals; node; node = node->next) {
        const Symbol *symbol = node->symbol;
        if (node->kind != NODE_VARIABLE) continue;
        if (symbol->storage == STORAGE_OUT) PUSH(arena, unit->varyings, symbol->printed);
        if (symbol->storage != STORAGE_UNIFORM || same(symbol->printed, "sv_never")) continue;
        const bool one_value = node->a && types_equal(node->a->type, symbol->type);
        const GlslUniform uniform = {.name = symbol->name,
                                     .printed = symbol->printed,
                                     .host = symbol->host,
                                     .used = reach.symbols[symbol->id],
                                     .initialised = node->a != NULL,
                                     .initial = one_value ? plain_value(node->a) : NULL,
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

const GlslUnit *glsl_translate(Arena *arena, const GlslRequest *request) {
    Arena *scratch = arena_child(arena);
    Names names = {.arena = arena};
    types_install(&names);
    builtins_install(&names);
    Preprocessor pp = preprocessor_for(&names, scratch, request);
    Tree *tree = NEW(arena, Tree);
    *tree = (Tree){.arena = arena,
                   .stage = request->stage,
                   .has_vertex_stage = request->has_vertex_stage,
                   .entry = {request->source, 0}};

    const Tokens tokens = gather_tokens(&pp, request);
    const bool shows = request->view && request->view->expression;
    Showing showing = shows ? showing_for(&pp, request) : (Showing){0};
    parse(tree, scratch, &names, tokens, shows ? &showing : NULL);
    if (shows && !showing.placed) {
        if (showing.problem)
            reject(arena, SV_USAGE, "--show: cannot show '%.200s' at line %d: %s",
                   request->view->expression, showing.line.number, showing.problem);
        arena_free(scratch);
        return NULL;
    }
    rewrite_tree(tree, (RewriteOptions){request->varyings, request->rewrite, request->optimise});

    const Cost cost = measure(scratch, tree).sample;
    GlslUnit *unit = NEW(arena, GlslUnit);
    *unit = (GlslUnit){.tree = tree,
                       .typed = !tree->untyped.source,
                       .rewrite = request->rewrite,
                       .optimise = request->optimise,
                       .may_hoist = request->may_hoist,
                       .entry = tree->entry,
                       .cost = cost};
    const Reach reach = reach_when_run(scratch, tree);
    list_interface(arena, tree, reach, unit);
    EACH (function, tree->functions)
        unit->may_show |=
            reach.functions[(*function)->id] && same((*function)->symbol->printed, "sv_keep");
    describe_language(arena, &pp, unit);
    EACH (define, request->defines)
        if (name_of(&names, text_slice(scratch, *define, strcspn(*define, "=(")))->consulted)
            PUSH(arena, unit->used_defines, *define);
    arena_free(scratch);
    return unit;
}
