/* Gives a pass's samplers what their host would. */
#pragma once

#include "dialect/dialect.h"

/* Before -t, which overrides it. */
void connect_host_inputs(ShaderFile *file, Pass *pass);
/* After -u, so that it may set an array whole or in part. */
void feed_channel_arrays(const ShaderFile *file, Pass *pass);
