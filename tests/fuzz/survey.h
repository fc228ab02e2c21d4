/* For targets that go through the public interface. */
#pragma once

#include "fuzz.h"

static inline sv_job *confined_job(const char *name, const char *source, size_t size) {
    sv_job *job = sv_job_new();
    PROMISE(job && sv_job_set(job, "confine", ".") == SV_OK);
    if (sv_job_set_source(job, name, source, size) == SV_OK) return job;
    PROMISE(*sv_job_error(job));
    sv_job_free(job);
    return NULL;
}

static inline void end_job(sv_job *job, sv_status status) {
    PROMISE((status == SV_OK) == !*sv_job_error(job));
    sv_job_free(job);
}

/* Needs no device. */
static inline sv_status survey(sv_job *job) {
    const sv_status status = sv_job_survey(job);
    return status == SV_OK ? sv_job_describe(job) : status;
}

/* Reads the bytes as a file of this name. */
static inline void survey_as(const Trial *trial, const char *name) {
    sv_job *job = confined_job(name, trial->bytes, trial->size);
    if (job) end_job(job, survey(job));
}

/* A job with state, a pointer and uniforms of several shapes, for options to act on. */
static inline sv_job *job_to_direct(void) {
    static const char source[] = "uniform float zoom; uniform vec2 pos; uniform ivec2 at[2];\n"
                                 "uniform bool on; uniform sampler2D last;\n"
                                 "struct Ray { vec3 from; float t[2]; };\n"
                                 "void mainImage(out vec4 c, vec2 p) {\n"
                                 "    Ray ray = Ray(vec3(pos, zoom), float[](p.x, iTime));\n"
                                 "    for (int i = 0; i < at[1].x; i++) ray.from += iMouse.xyz;\n"
                                 "    c = on ? texture(last, p) : ray.from.xyzz;\n"
                                 "}\n";
    sv_job *job = confined_job("fuzz.frag", source, strlen(source));
    PROMISE(job && sv_job_set(job, "texture", "last=self") == SV_OK);
    return job;
}
