/* Applies -t, MEDIA and --audio to the passes' samplers. */
#pragma once

#include "dialect/dialect.h"

/* Gives the target of the shader file that a -t names, loading it first if need be. That file has
 * -t options of its own, so this leads back to apply_textures(). */
typedef RenderTarget *BufferLoader(Loader *loader, const TextureSetting *setting);

void apply_textures(ShaderFile *file, Pass *pass, BufferLoader *load_buffer);
void bind_media(Loader *loader);
