/* The sizes of targets and textures. */
#pragma once

#include "scene/scene.h"

typedef struct {
    int width, height, depth;
} Extent;

/* Expressions over $WIDTH, $HEIGHT and the pass's uniforms as $NAME. NULL is the frame's own. */
struct SizeRule *size_rule_new(Arena *arena, const Pass *pass, const char *width,
                               const char *height);
/* May be past the limits; scene_complete() checks the sizes at the start and at each key. */
Size target_size(const Scene *scene, const RenderTarget *target, Rational time);
Extent texture_extent(const Scene *scene, const Texture *texture, Rational time);
