/* A scene and the devices, as JSON. */
#pragma once

#include "job/job.h"

/* These add the facts "info" and "devices". */
void describe_scene(sv_job *job);
void describe_devices(sv_job *job);
