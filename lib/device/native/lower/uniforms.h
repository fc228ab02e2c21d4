/* Uniforms, as reads of the pass's numbers and as texture units. */
#pragma once

#include "device/native/lower/state.h"
#include "scene/scene.h"

/* `value` is what the shader gives it, and gets what the scene feeds it. */
void feed_uniform(Lowering *l, const Pass *pass, const Symbol *uniform, Scalars value);
