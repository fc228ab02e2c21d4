/* Where and when the image pass is sampled. */
#pragma once

#include "device/device.h"
#include "scene/values.h"

/* Adaptive sampling decides in blocks. A device's batch holds a whole number of them. */
enum { BLOCK = 128 };

/* `type` is that of the rows wanted. */
SamplePlan plan_samples(const Scene *scene, PixelType type, bool unclamped);
/* The moment of one of a frame's draws, under motion blur. */
Moment blurred_moment(const Scene *scene, const SamplePlan *plan, Moment moment, int draw);
/* The counts in a pass's PassInputs. */
int numbers_of(const Pass *pass);
int moments_of(const Scene *scene, const SamplePlan *plan, const Pass *pass);
