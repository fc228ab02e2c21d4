/* libshadervid renders a GLSL fragment shader to video, to pictures or to memory.
 *
 *     sv_job *job = sv_job_new();
 *     sv_job_set(job, "shader", "rick.frag");
 *     sv_job_set(job, "output", "rick.mp4");
 *     if (sv_job_render(job) != SV_OK)
 *         fprintf(stderr, "%s\n", sv_job_error(job));
 *     sv_job_free(job);
 *
 * General rules:
 *  - A job belongs to one thread at a time. Only sv_job_cancel() may be called from elsewhere.
 *    Separate jobs may run on separate threads.
 *  - Strings that you pass are copied. Strings that you are given belong to the job, and last
 *    until the next call that takes it, sv_job_get() and sv_job_error() aside.
 *  - The library never prints and never exits. It sets FFmpeg's log callback, and the variables
 *    LP_NUM_THREADS and GALLIVM_PERF before it first opens a device; under WSL, the device "cpu"
 *    sets GALLIUM_DRIVER too. It leaves no GL context current. It keeps compiled code in the folder
 *    that SHADERVID_CACHE names (empty for none), or else in the user's cache folder.
 *  - When it first opens llvmpipe, it gives the shared LLVM the option -disable-lsr. That holds
 *    for the whole process and for good, so for your own use of that LLVM too.
 *  - Enums gain values and structs gain fields at their end. Never allocate one of the structs,
 *    and ignore event kinds that you do not know. */
#ifndef SHADERVID_H
#define SHADERVID_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SV_VERSION "1.0.0"
#define SV_API __attribute__((visibility("default")))

/* Values up to SV_TIMEOUT are the command's exit codes. */
typedef enum sv_status {
    SV_OK = 0,
    SV_DIFFERENT = 1, /* a comparison differed, or sv_job_debug() found a fault */
    SV_USAGE = 2,     /* an option or its value is wrong */
    SV_SHADER = 3,    /* the shader is wrong */
    SV_INPUT = 4,     /* an input is missing, unreadable or past a limit */
    SV_OUTPUT = 5,    /* an output could not be written */
    SV_DEVICE = 6,    /* no device, the device failed, or memory ran out */
    SV_TIMEOUT = 7,
    SV_CANCELLED = 8
} sv_status;

/* The version of the library that is loaded, which may be newer than SV_VERSION. */
SV_API const char *sv_version(void);

/* ---- Jobs ---- */

typedef struct sv_job sv_job;

/* Returns NULL if memory runs out. */
SV_API sv_job *sv_job_new(void);
/* A new job with the same options, uniforms and textures, and no handler. Returns NULL if memory
 * runs out. */
SV_API sv_job *sv_job_copy(const sv_job *job);
/* Accepts NULL. */
SV_API void sv_job_free(sv_job *job);

/* Sets an option by its long name in shadervid(1), without the dashes. A switch takes NULL, "yes"
 * or "no". A repeatable option adds to what was set; any other replaces it. Three more names stand
 * for the command's arguments: "shader", "bind" (a MEDIA file) and "input" (a file for
 * sv_job_join() and sv_job_compare()). "stem" replaces the shader's name in the default output,
 * which is then always a file. "excuse" names an option, or "all", that is not to be warned of if
 * it has no effect on this shader. "case" is the number of a `#pragma shadervid-test`, from 1, and
 * brings the defaults of `shadervid test`. A refused value leaves the job as it was. */
SV_API sv_status sv_job_set(sv_job *job, const char *name, const char *value);

/* Gives the shader as text. `name` stands for its file in messages and relative paths. */
SV_API sv_status sv_job_set_source(sv_job *job, const char *name, const char *text, size_t size);

/* Gives a uniform, named [PASS:]NAME, `count` numbers: a matrix by columns, and an array whole or
 * as NAME[INDEX]. Set the shader first. Nothing is compiled again and buffers keep their state, but
 * see libshadervid(3). The value overrides what was set before, and lasts until it is set again,
 * here or by an option; sv_job_render() uses it too. A refused value leaves the job as it was. */
SV_API sv_status sv_job_set_uniform(sv_job *job, const char *name, const double *numbers,
                                    size_t count);

typedef enum sv_pixel_type { SV_PIXEL_U8, SV_PIXEL_F32 } sv_pixel_type;

/* The same for a sampler2D that reads no buffer. The pixels are copied. They are grey, RGB or RGBA
 * with straight alpha, for 1, 3 or 4 `channels`, top row first, with rows `stride` bytes apart. */
SV_API sv_status sv_job_set_texture(sv_job *job, const char *name, const void *pixels, size_t width,
                                    size_t height, size_t stride, int channels, sv_pixel_type type);

/* Why the last call failed, or "" if it did not. May hold several lines. */
SV_API const char *sv_job_error(const sv_job *job);

/* A fact as text, or NULL if it is not known yet. Numbers use a decimal point in every locale.
 *   always                "threads", "timeout" (seconds; 0 is none)
 *   once a shader is read "dialect", "width", "height", "fps" (as "60/1"), "frames" (0 if the film
 *                         ends with a video on standard input)
 *   once a device is open "renderer"
 * The functions below name the facts that they add. */
SV_API const char *sv_job_get(const sv_job *job, const char *name);

/* Makes the running call, or else the next one, return SV_CANCELLED: at once on our own engine, and
 * between two draws on an OpenGL device. Safe from any thread and from a signal handler. */
SV_API void sv_job_cancel(sv_job *job);

/* ---- Events ---- */

typedef enum sv_event_kind {
    SV_EVENT_WARNING,   /* text: the warning */
    SV_EVENT_DETAIL,    /* text: a line for a verbose log */
    SV_EVENT_PROGRESS,  /* done, total: frames, with a total of 0 if it is not known yet;
                         * text: "simulating", "rendering" or "fitting" */
    SV_EVENT_INPUT,     /* text: a file that the job reads, or looked for */
    SV_EVENT_OUTPUT,    /* text: an output that is now whole; done: the bytes that were written */
    SV_EVENT_TEMPORARY, /* text: a file to delete if this process is killed */
    SV_EVENT_PLANNED,   /* text: a file that the job would write; see sv_job_plan() */
    SV_EVENT_NOTE       /* text: a line for any log, such as what "max-size" chose */
} sv_event_kind;

typedef struct sv_event {
    sv_event_kind kind;
    const char *text;
    int64_t done, total;
    int64_t step; /* see sv_job_plan() */
} sv_event;

/* Runs on any of the job's threads, never twice at once. The event lasts for the call.
 * Of the job's functions it may call sv_job_cancel() only. */
typedef void sv_event_handler(const sv_event *event, void *user);
SV_API void sv_job_on_event(sv_job *job, sv_event_handler *handler, void *user);

/* ---- Errors and warnings as data ---- */

typedef enum sv_severity {
    SV_SEVERITY_ERROR,
    SV_SEVERITY_WARNING,
    SV_SEVERITY_NOTE /* a further place that belongs to the error before it */
} sv_severity;

typedef struct sv_diagnostic {
    sv_severity severity;
    const char *file;    /* NULL if it has no place. A tab of an export is "FILE.json (Image)" */
    int line, column;    /* from 1, or 0 with no file. A column counts characters */
    const char *message; /* without the place and the excerpt */
} sv_diagnostic;

/* The last call's warnings, then its errors. Returns NULL past the last one. They last as strings
 * do, and this call does not end them. */
SV_API const sv_diagnostic *sv_job_diagnostic(const sv_job *job, size_t index);

/* ---- Work ---- */

/* Writes every output. After a failure no file is left half-written, and the files that were
 * to be replaced are as they were, except for the finished frames of a sequence.
 * Adds "rendered", the number of frames drawn. */
SV_API sv_status sv_job_render(sv_job *job);

/* Reads the shader and its media, and compiles every pass. */
SV_API sv_status sv_job_check(sv_job *job);

/* Draws one frame as 8-bit RGBA, top row first, with rows `stride` bytes apart. `size` is the size
 * of `pixels` in bytes. Call sv_job_check() first to learn "width" and "height". The compiled
 * shader and its state are kept until an option changes, so rising frame numbers are fastest. */
SV_API sv_status sv_job_frame(sv_job *job, int64_t frame, uint8_t *pixels, size_t stride,
                              size_t size);

/* The same as four floats a pixel, which are not clamped. `stride` and `size` are in bytes.
 * Changing between this and sv_job_frame() or sv_job_check() compiles the shader again. */
SV_API sv_status sv_job_frame_float(sv_job *job, int64_t frame, float *pixels, size_t stride,
                                    size_t size);

/* Reads the shader's text only, and reports each file that it uses as SV_EVENT_INPUT.
 * Adds "entry": "no" if the file has no entry point, as an include file has not; and
 * "cases": the names of its test cases, with '|' between them. */
SV_API sv_status sv_job_survey(sv_job *job);

/* Does all that sv_job_render() does before it opens a device, and writes nothing. Reports each
 * file that it would read as SV_EVENT_INPUT, those of "input" too, and each that it would write as
 * SV_EVENT_PLANNED. If `total` is not 0, the text is a pattern such as %04d.png, which stands for
 * `total` numbers from `done`, `step` apart. After a failure, what was known has been reported.
 * Adds "idle": the options that would have no effect, with '|' between them. Here and for
 * "excuse", each macro is an option of its own, as "define NAME=VALUE". Also adds "drawn": the
 * frames, as "frames" takes them; "outputs": how many of the planned files, the first ones, are
 * outputs; "min-psnr" and "min-patch-psnr", if they are set; and under "changed", "fingerprint": a
 * hash of all that decides the outputs, unless they differ from run to run. */
SV_API sv_status sv_job_plan(sv_job *job);

/* Adds "info": the passes, inputs and uniforms, as JSON. Needs no device. */
SV_API sv_status sv_job_describe(sv_job *job);

/* Adds "glsl": the text that the driver is given. */
SV_API sv_status sv_job_dump_glsl(sv_job *job);

/* Adds "devices": what "device" can choose from, as JSON. */
SV_API sv_status sv_job_list_devices(sv_job *job);

/* Joins the shards given as "input" into "output", with no re-encoding. Adds "frames". */
SV_API sv_status sv_job_join(sv_job *job);

/* Compares the first "input" with the second, which is the reference. Below "min-psnr" or
 * "min-patch-psnr" it returns SV_DIFFERENT. Adds "frames", "passed" (a list of frames),
 * "worst-frame", and that frame's "psnr" and "patch-psnr" (in dB, or "inf") and "patch" ("X,Y" from
 * the top left). Two more names can be set for it. "drawn" is the fact of sv_job_plan(), so that
 * files of earlier runs do not count. "stills" is the start of a path: a frame that fails is saved
 * as that with got.png, expected.png and difference.png, and the fact "stills" says which. */
SV_API sv_status sv_job_compare(sv_job *job);

/* Scans the "frames" for NaNs, infinities and undefined results; or, with "pixel", traces that
 * pixel. Adds "debug", as JSON, even when it returns SV_DIFFERENT: that is for a NaN or an infinity
 * in a picture or a buffer, for an endless loop, and with "strict" for any finding. */
SV_API sv_status sv_job_debug(sv_job *job);

/* Counts the work of the "frames", and writes "heatmap" and "report" if they are set. Adds
 * "profile", as JSON. An endless loop is SV_DIFFERENT. */
SV_API sv_status sv_job_profile(sv_job *job);

/* ---- The option table, for help texts and completions ---- */

typedef struct sv_option {
    const char *name;
    char letter;         /* the short form, or 0 */
    const char *value;   /* what the value is called; NULL for a switch */
    const char *choices; /* keywords with '|' between them, or NULL */
    const char *group;   /* "scene", "output", "running", or the name of a subcommand */
    const char *help;
    bool common;          /* belongs in a short help text */
    const char *commands; /* the subcommands in which it takes effect, with '|' between them */
} sv_option;

/* Returns NULL past the last one. */
SV_API const sv_option *sv_option_at(size_t index);

/* The word in `choices` ('|' between them) that `word` is most likely a slip for, written to
 * `nearest`. Returns false if none is close. */
SV_API bool sv_suggest(const char *word, const char *choices, char *nearest, size_t size);

#ifdef __cplusplus
}
#endif
#endif
