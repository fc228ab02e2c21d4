/* One tab of a Shadertoy shader, with its four channels. */
#pragma once

#include "dialect/passes.h"

typedef enum { ENTRY_IMAGE, ENTRY_CUBE, ENTRY_SOUND, ENTRY_BLANK } ToyEntry;
enum { TOY_CHANNELS = 4 };
/* VS Code calls mainImage after the shader's text, as the site once did, so a macro alone serves.
 */
bool has_entry_macro(const GlslSurvey *survey);
/* `shapes` are the channels' types where no -t says otherwise. */
Pass *make_toy_pass(ShaderFile *file, PassRecipe recipe, ToyEntry entry,
                    const Shape shapes[TOY_CHANNELS]);
void make_toy_target(RenderTarget *target, bool cube);
