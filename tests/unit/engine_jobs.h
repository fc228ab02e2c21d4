/* Draws a shader's text on a named device. */
#pragma once

#include "base/text.h"
#include "device/native/jit/jit.h"

#include <stdio.h>
#include <unistd.h>

#include <cmocka.h>

enum { WIDTH = 22, HEIGHT = 10 }; /* no gang's width or height divides these */

typedef struct {
    uint8_t bytes[HEIGHT][WIDTH][4];
} Drawing;

static inline bool can_compile_for(Isa isa) { return jit_version() && cpu_has(isa); }

/* Compiled code where there can be any, and else the interpreter. */
static inline const char *engine_device(void) {
    for (Isa isa = 0; isa < ISA_NONE; isa++)
        if (can_compile_for(isa)) return "native";
    return "reference";
}

static inline void set_option(sv_job *job, const char *name, const char *value) {
    if (sv_job_set(job, name, value)) fail_msg("%s", sv_job_error(job));
}

static inline sv_job *job_for(const char *text, const char *device) {
    sv_job *job = sv_job_new();
    assert_int_equal(sv_job_set_source(job, "test.frag", text, strlen(text)), SV_OK);
    set_option(job, "size", "22x10");
    set_option(job, "samples", "1");
    set_option(job, "threads", "1");
    set_option(job, "device", device);
    return job;
}

/* Frees the job. */
static inline Drawing drawing_of(sv_job *job) {
    Drawing drawing;
    if (sv_job_frame(job, 0, **drawing.bytes, sizeof *drawing.bytes, sizeof drawing))
        fail_msg("%s", sv_job_error(job));
    sv_job_free(job);
    return drawing;
}

/* ---- For shader_grammar.h's shaders ---- */

static inline int write_floats(int width, int height) {
    FILE *file = fopen("floats.pfm", "wb");
    if (!file) return -1;
    fprintf(file, "PF\n%d %d\n-1.0\n", width, height);
    for (int i = 0; i < width * height * 3; i++)
        fwrite(&(float){(float)(i * i % 37) / 3 - 2}, 4, 1, file);
    return fclose(file);
}

/* Moves to a new folder that holds their pictures. */
static inline int enter_texture_folder(void **state) {
    static char folder[] = "/tmp/shadervid-engine-XXXXXX";
    if (!(*state = mkdtemp(folder)) || chdir(folder) != 0) return -1;
    return write_floats(5, 7);
}

static inline int leave_texture_folder(void **state) {
    return unlink("floats.pfm") || rmdir(*state);
}

static inline sv_job *job_with_textures(const char *text, const char *device, bool rewrites) {
    static const char *const textures[] = {"bytes=builtin:noise,filter=linear,wrap=mirror",
                                           "mipped=builtin:noise,filter=mipmap,wrap=repeat",
                                           "floats=floats.pfm,filter=mipmap,wrap=clamp",
                                           "volume=builtin:noise,filter=linear,wrap=repeat",
                                           "cube=builtin:noise,filter=mipmap"};
    sv_job *job = job_for(text, device);
    for (int i = 0; i < COUNT(textures); i++) set_option(job, "texture", textures[i]);
    set_option(job, "uniform", "three=3");
    set_option(job, "rewrites", rewrites ? "yes" : "no");
    return job;
}
