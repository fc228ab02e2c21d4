/* The preprocessor. macros.c expands, directives.c reads the lines that start with #, and
 * condition.c works out #if. */
#pragma once

#include "base/inputs.h"
#include "glsl/preprocess/token.h"

typedef struct Macro {
    bool takes_arguments, active;
    LIST(Name *) parameters;
    Tokens body;
} Macro;

typedef struct {
    Place place;
    bool taken, in_else;
} Condition;

typedef struct {
    Lexer lexer;
    int outer_conditions;
} OpenFile;

typedef struct {
    Arena *arena;
    Arena *keep; /* outlives `arena`; holds the sources of included files */
    Names *names;
    Inputs *inputs;
    const InputPath *include_folders;
    int include_folder_count;
    bool include_once; /* as if every file had #pragma once */
    bool lenient;      /* ignore #error and missing includes, for a first look at a file */

    int version; /* from #version, or 0 */
    bool es;
    Strings extensions;

    LIST(OpenFile) files;
    LIST(Condition) conditions;
    Strings once;
    Tokens pending; /* what macros have produced, last token first */
    int work, includes, depth;
} Preprocessor;

/* Appends the source's tokens to `out`. Macros stay defined for the next source. */
void preprocess(Preprocessor *pp, const Source *source, Tokens *out);
/* Defines NAME or NAME=VALUE. */
void preprocess_define(Preprocessor *pp, const char *definition);
/* Sets __VERSION__, GL_ES and their like. */
void preprocess_set_version(Preprocessor *pp, int version, bool es);

/* The next token of the open files, with directives obeyed. */
Token next_file_token(Preprocessor *pp);
/* The next token, from a macro if one is being expanded. */
Token next_raw_token(Preprocessor *pp);
Token next_expanded_token(Preprocessor *pp);
/* Makes `tokens` come next, followed by a TOKEN_END. */
void push_isolated(Preprocessor *pp, Tokens tokens, Place end);
/* Counts tokens against the limit. */
void count_work(Preprocessor *pp, int tokens, Place place);
void define_macro(Preprocessor *pp, Tokens line, Place place);
bool evaluate_condition(Preprocessor *pp, Tokens line, Place place);
