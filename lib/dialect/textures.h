/* Applies -t, MEDIA and --audio to the passes' samplers. */
#pragma once

#include "dialect/dialect.h"

/* Gives the target of the shader file that a -t names, loading it first if need be. That file has
 * -t options of its own, so this leads back to apply_textures(). */
typedef RenderTarget *BufferLoader(Loader *loader, const TextureSetting *setting);

void apply_textures(ShaderFile *file, Pass *pass, BufferLoader *load_buffer);
void bind_media(Loader *loader, InputPaths media);
/* Gives the filter that is being loaded its picture, where MEDIA would go. False if none would. */
bool bind_first_input(Loader *loader, const Texture *picture);
/* A file as the sampler wants it. */
Texture file_texture(const Binding *binding, InputPath file);
