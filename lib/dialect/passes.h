/* From a recipe to a translated pass. */
#pragma once

#include "dialect/dialect.h"

typedef struct {
    const char *name; /* default: the file's */
    const char *prelude;
    const char *declarations; /* may be NULL */
    const char *define;       /* macros with '|' between them, or NULL */
    const Source *source;     /* default: the file's */
    const Source *common;     /* default: --common */
    const Source *vertex;     /* default: --vertex */
    bool include_once, entry_may_be_macro;
    bool flat; /* takes no vertex shader */
} PassRecipe;

/* Translates a pass, and feeds the uniforms that the dialect knows. It joins no list. */
Pass *make_pass(ShaderFile *file, PassRecipe recipe);
/* The same, as the file's next pass. */
Pass *add_pass(ShaderFile *file, PassRecipe recipe);
/* Translates the pass again, to draw a view, and feeds it what that reads. NULL if the view is of a
 * line that the pass lacks. */
const GlslUnit *translate_view(Loader *loader, Pass *pass, const View *view);
/* A pass of ours that is all prelude, and copies a picture. It joins no list. */
Pass *make_own_pass(Loader *loader, const char *name, const char *source_name, const char *prelude,
                    const char *declarations);
/* A pass that shows a buffer. It joins no list. */
Pass *make_copy_pass(Loader *loader, RenderTarget *target);
const char *sampler_type(Shape shape);
