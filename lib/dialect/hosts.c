#include "dialect/hosts.h"

#include "base/embedded.h"
#include "dialect/header.h"
#include "dialect/named_files.h"

static const char *dialect_name(const ShaderFile *file) {
    return word_at(file->arena, DIALECT_WORDS, (int)file->dialect->id - 1);
}

const char *host_name_of(const ShaderFile *file) {
    return file->host ? file->host->name : dialect_name(file);
}

/* ---- Which host ---- */

static bool bears_mark(const ShaderFile *file, const char *marks) {
    const Strings choices = text_split(file->arena, marks, '|');
    EACH (choice, choices) {
        const Strings words = text_split(file->arena, *choice, '+');
        bool has_all = true;
        EACH (word, words) has_all &= survey_has_word(file->survey, *word);
        if (has_all) return true;
    }
    return false;
}

/* As a uniform or an input, and not as something of its own. */
static bool takes_from_host(const ShaderFile *file, const char *names) {
    const Strings words = text_split(file->arena, names, '|');
    EACH (word, words)
        if (survey_has_word(file->survey, *word) &&
            (survey_declares(file->survey, *word) || survey_takes_as_given(file->survey, *word)))
            return true;
    return false;
}

static bool shows_names_of(const ShaderFile *file, const Host *host) {
    for (const HostName *row = host_names; row->names; row++)
        if (row->audience == FOR_ANY && same(row->hosts, host->name) &&
            takes_from_host(file, row->names))
            return true;
    return host->marks && bears_mark(file, host->marks);
}

/* Some hosts are told by more than names. */
static bool shows_habits_of(const ShaderFile *file, const Host *host) {
    const GlslSurvey *survey = file->survey;
    if (same(host->name, "veda"))
        return has_veda_header(file) ||
               (file->dialect->id == DIALECT_SANDBOX && has_veda_project(file));
    if (same(host->name, "glslcanvas")) return names_picture_in_comment(file);
    if (same(host->name, "glslify")) return survey_requires_modules(survey);
    if (!same(host->name, "vscode")) return false;
    return survey_directives(survey).count ||
           (file->dialect->id != DIALECT_ISF && survey_defines(survey, "main") &&
            survey_takes_as_given(survey, "iTime|iGlobalTime|iResolution"));
}

const Host *detect_host(const ShaderFile *file) {
    if (!file->survey) return NULL;
    const DialectId id = file->dialect->id;
    const bool has_own_host =
        id == DIALECT_PIXEL || id == DIALECT_ISF || id == DIALECT_TWIGL || id == DIALECT_TRANSITION;
    for (const Host *host = hosts; host->name; host++)
        if (shows_habits_of(file, host) || (!has_own_host && shows_names_of(file, host)))
            return host;
    return NULL;
}

/* ---- Which row ---- */

typedef struct {
    const ShaderFile *file;
    const char *dialect;
} Asker;

static bool is_dialects(Asker asker, const HostName *row) {
    return same(row->hosts, "all") || word_in(asker.dialect, row->hosts);
}

static const HostName *row_for(Asker asker, const char *name) {
    const ShaderFile *file = asker.file;
    const HostName *shared = NULL;
    for (const HostName *row = host_names; row->names; row++) {
        if (!word_in(name, row->names)) continue;
        if (is_dialects(asker, row) || (file->host && word_in(file->host->name, row->hosts)))
            return row;
        /* An export gets what its site gives, and no more. */
        if (!shared && row->audience == FOR_ANY && file->survey) shared = row;
    }
    return shared;
}

/* People declare iResolution as a vec2 and a frame number as a float, so the fit is loose. */
static bool has_like_type(const HostName *row, const GlslUniform *uniform) {
    return (strchr(row->type, '[') != NULL) == (uniform->length > 0) &&
           starts_with(row->type, "mat") == (uniform->columns > 1) &&
           starts_with(row->type, "vec") == (uniform->columns == 1 && uniform->rows > 1);
}

const HostName *host_meaning(const ShaderFile *file, const GlslUniform *uniform) {
    /* Most names are in no row, and a shader may have thousands. */
    const HostName *row = host_names;
    while (row->names && !word_in(uniform->name, row->names)) row++;
    if (!row->names) return NULL;
    const Asker asker = {file, dialect_name(file)};
    row = row_for(asker, uniform->name);
    if (!row || (row->role >= ROLE_PICTURE) != (uniform->base == TYPE_OPAQUE)) return NULL;
    if (is_dialects(asker, row)) return row;
    return !uniform->initialised && has_like_type(row, uniform) ? row : NULL;
}

/* ---- Declaring ---- */

/* A name that nothing uses costs a place in `info` and among the inputs, so few are declared. */
static bool is_wanted(Asker asker, const HostName *row, const char *name, ShaderStage stage) {
    const ShaderFile *file = asker.file;
    const GlslSurvey *survey = file->survey;
    if (row->audience == FOR_HOSTS_DECLARED) return false;
    if (row->role == ROLE_ATTRIBUTE) return stage == SHADER_VERTEX;
    if (row->role == ROLE_VARYING && stage == SHADER_VERTEX) return false;
    if (row->role >= ROLE_PICTURE)
        return survey && survey_has_word(survey, name) && survey_takes_as_given(survey, name);
    if (is_dialects(asker, row) && (file->dialect->declares_names || row->role == ROLE_VARYING))
        return true;
    return survey && survey_has_word(survey, name);
}

static void declare_name(Arena *arena, Builder *out, const HostName *row, const char *name) {
    if (row->role == ROLE_VARYING || row->role == ROLE_ATTRIBUTE)
        append_format(arena, out, "%s %s = %s;\n", row->type, name, row->text);
    else
        append_format(arena, out, "uniform %s %s;\n", row->type, name);
    if (row->role == ROLE_PICTURE) append_format(arena, out, "uniform vec2 %sResolution;\n", name);
}

const char *host_declarations(const ShaderFile *file, ShaderStage stage, const char *declared) {
    Arena *arena = file->arena;
    const Asker asker = {file, dialect_name(file)};
    Builder out = {0};
    if (stage == SHADER_VERTEX) append(arena, &out, "vec2 sv_mesh_point();\n");
    for (const HostName *row = host_names; row->names; row++) {
        const Strings names = text_split(arena, row->names, '|');
        EACH (name, names)
            if (is_wanted(asker, row, *name, stage) && row_for(asker, *name) == row &&
                !strstr(declared, text_format(arena, " %s;", *name)))
                declare_name(arena, &out, row, *name);
    }
    if (file->host && file->host->prelude)
        append(arena, &out,
               embedded_file(text_format(arena, "hosts/%s.glsl", file->host->prelude)));
    return built(&out);
}
