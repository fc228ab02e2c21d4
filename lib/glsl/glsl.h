/* A shader in any GLSL version, with its dialect's prelude, becomes a typed tree in which every
 * result is defined. syntax/tree.h describes the tree, and how a device runs it. */
#pragma once

#include "base/inputs.h"
#include "glsl/syntax/measure.h"
#include "glsl/syntax/print.h"
#include "options/inspection.h"

typedef struct {
    Inputs *inputs;
    ShaderStage stage;
    const Source *source, *common; /* `common` may be NULL */
    const char *prelude;           /* a file in prelude/dialects, less its extension */
    const char *host_names;        /* declarations that give way to the next, or NULL */
    const char *declarations;      /* more of the prelude, or NULL */
    Strings defines;               /* the user's, as NAME or NAME=VALUE */
    Strings host_defines;          /* the dialect's */
    InputPaths include_folders;
    bool include_once;
    bool entry_may_be_macro; /* a macro mainImage(o, u) then stands for the function */
    int version;             /* what a shader with no #version sees; 100 and 300 are GLSL ES */
    Strings varyings;        /* what the pass's vertex shader passes on */
    bool has_vertex_stage;
    bool rewrite, optimise;
    bool may_hoist;   /* the vertex stage is free for values that all pixels share */
    const View *view; /* or NULL */
} GlslRequest;

/* A uniform, or one member of a struct that is. */
typedef struct {
    const char *name, *printed, *type_name;
    BaseType base;
    int rows, columns;
    int length; /* of an array; 0 for a single value */
    bool host;  /* the prelude declared it */
    bool used;
    bool initialised;
    const double *initial; /* NULL unless it is a scalar or vector with a plain initialiser */
    Place place;
} GlslUniform;

typedef struct {
    int version;
    const char *extensions; /* whole lines */
    const Tree *tree;       /* lives as long as the unit; a device that rewrites it takes a copy */
    bool typed;             /* fully; if not, the shader is wrong or only a driver can run it */
    bool rewrite, optimise, may_hoist; /* as requested */
    bool may_show;                     /* running it can come to the line of the request's view */
    Place entry;
    LIST(GlslUniform) uniforms;
    Strings varyings;     /* of a vertex shader */
    Strings used_defines; /* those of the request that had a say */
    Cost cost;            /* of one pixel */
} GlslUnit;

/* NULL only if the request has a view of a line on which no statement stands. */
const GlslUnit *glsl_translate(Arena *arena, const GlslRequest *request);

/* Turns the driver's log for `text` into errors in the user's own files. The driver was given
 * `lines_before` other lines first. */
const char *glsl_explain(Arena *arena, const GlslUnit *unit, const GlslText *text,
                         const char *driver_log, int lines_before);

/* ---- A first look at a file, from its tokens ---- */

typedef struct {
    const char *text; /* what follows `#pragma shadervid` or `#pragma shadervid-test` */
    Place place;
    bool is_test;
} GlslPragma;
typedef LIST(GlslPragma) GlslPragmas;
GlslPragmas glsl_pragmas(Arena *arena, const Source *source);

typedef struct GlslSurvey GlslSurvey;
/* Uses the request's sources, defines and folders. */
const GlslSurvey *glsl_survey(Arena *arena, const GlslRequest *request);
bool survey_has_version(const GlslSurvey *survey);
bool survey_requires_modules(const GlslSurvey *survey);
Directives survey_directives(const GlslSurvey *survey);
/* Quickly, whether the word stands anywhere outside a comment: in a macro or under #if 0 too. */
bool survey_has_word(const GlslSurvey *survey, const char *word);
/* Whether any of the names ('|' between them) stands in the code. */
bool survey_mentions(const GlslSurvey *survey, const char *names);
/* Whether any of the names is used before anything declares it. */
bool survey_takes_as_given(const GlslSurvey *survey, const char *names);
/* Whether a function of this name is declared; or, for NULL, any function. */
bool survey_defines(const GlslSurvey *survey, const char *name);
/* Whether some function of this name has two parameters. */
bool survey_takes_two(const GlslSurvey *survey, const char *name);
/* Whether any of the names is declared as a uniform or an input. */
bool survey_declares(const GlslSurvey *survey, const char *names);
/* Whether the shader or its defines leave this macro defined. */
bool survey_has_macro(const GlslSurvey *survey, const char *name);
/* The names declared as sampler uniforms. */
Strings survey_samplers(const GlslSurvey *survey);
Places survey_sampler_places(const GlslSurvey *survey);
/* The names that #if, #ifdef and #elif test. */
Strings survey_conditions(const GlslSurvey *survey);
