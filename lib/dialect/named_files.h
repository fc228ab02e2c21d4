/* Files that a shader names in its own text. */
#pragma once

#include "dialect/dialect.h"

/* As seen from the place's file. A URL is never fetched: it means the file of its last part's name
 * there, and stays a URL if there is none. */
InputPath named_file(const ShaderFile *file, Place place, const char *name);
/* What to tell a user whose shader wants this URL for a sampler. */
const char *advice_on_url(Arena *arena, const char *url, const char *sampler);

/* glslCanvas's way: `uniform sampler2D name; // picture.png`. */
bool names_picture_in_comment(const ShaderFile *file);
void bind_commented_picture(const ShaderFile *file, const Pass *pass, Binding *binding);

/* VEDA's way: the IMPORTED of a .vedarc beside the shader. */
bool has_veda_project(const ShaderFile *file);
void bind_project_picture(ShaderFile *file, Pass *pass, Binding *binding);
