/* Targets and textures, and what a pass's samplers and uniforms are given. */
#pragma once

#include "dialect/dialect.h"

RenderTarget *add_target(Loader *loader, const char *name);
/* The target that holds the file's picture, made when first asked for. */
RenderTarget *file_target(ShaderFile *file);
/* The scene's texture that is like `wanted`, added if there is none. */
Texture *find_texture(Loader *loader, Texture wanted);
/* Binds each of the pass's samplers of this name. Unset modes stay as the dialect has them. */
void bind_texture(Pass *pass, const char *name, Texture *texture, Filter filter, Wrap wrap);
void bind_target(Loader *loader, Pass *pass, const char *name, RenderTarget *target);
void feed_from_sampler(Pass *pass, const char *name, Feed feed, const char *sampler);
/* Makes this the uniform's only key. */
void set_key(Arena *arena, Value *value, Key key);
/* Gives a uniform a value. A single number fills every component. */
void set_default(Arena *arena, Pass *pass, const char *name, Numbers numbers);
/* Turns an array's value into one for each element, named NAME[0] and so on. */
void split_array(Arena *arena, Pass *pass, const char *name);
