/* What the preprocessor's files share. */
#pragma once

#include "base/inputs.h"
#include "glsl/preprocess/token.h"

typedef struct Macro {
    bool takes_arguments, active;
    bool requested; /* by the user, with -D */
    Place place;    /* of its name */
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
    int64_t line_shift; /* what #line has added to __LINE__ */
    int32_t number;     /* __FILE__ */
    int module;         /* of glslify's, from 1; 0 is the shader itself */
    bool starts_module, in_struct;
    const Name *previous;
} OpenFile;

typedef struct Preprocessor Preprocessor;
struct Preprocessor {
    Arena *arena;
    Arena *keep; /* outlives `arena`; holds the sources of included files */
    Names *names;
    Inputs *inputs;
    InputPaths include_folders;
    bool include_once;           /* as if every file had #pragma once */
    const Source *pragma_source; /* the one file whose `#pragma shadervid` lines count */
    bool lenient; /* ignore #error and missing includes, for a first look at a file */

    int version; /* from #version, or 0 */
    bool es;
    Strings extensions;
    Directives directives; /* in `keep` */
    Strings modules;       /* what tells each from the others */

    LIST(OpenFile) files;
    LIST(Condition) conditions;
    Strings once;
    /* The next token of the open files, with directives obeyed. Macros read through this, and
     * directives expand macros. */
    Token (*next_file_token)(Preprocessor *pp);
    Tokens pending; /* what macros have produced, last token first */
    int work, includes, depth;
};

static inline Macro *consult_macro(Name *name) {
    name->consulted |= name->macro != NULL;
    return name->macro;
}

static inline OpenFile *current_file(const Preprocessor *pp) {
    return &pp->files.at[pp->files.count - 1];
}
