#include "device/gl/context.h"

#include "device/gl/llvm.h"

#include <stdio.h>
#include <unistd.h>

#define GPU_ADVICE                                                                             \
    "a GPU needs its driver's EGL library and a readable /dev/dri or /dev/nvidia* node; in a " \
    "container, NVIDIA also needs NVIDIA_DRIVER_CAPABILITIES=graphics and the glvnd file "     \
    "10_nvidia.json"

/* Under WSL, Mesa reaches the GPU through this node. EGL lists it as the software device, with the
 * d3d12 driver in llvmpipe's place. */
static bool is_under_wsl(void) { return access("/dev/dxg", F_OK) == 0; }

/* The order of trying, and of the devices' numbers. */
static const struct {
    const Backend *backend;
    DriverKind kind;
    bool fallback; /* only if the row before found nothing, since it would be the same device */
} ways[] = {
    {&egl_device_backend, DRIVER_GPU, false}, {&egl_surfaceless_backend, DRIVER_GPU, true},
    {&egl_device_backend, DRIVER_CPU, false}, {&egl_surfaceless_backend, DRIVER_CPU, true},
    {&osmesa_backend, DRIVER_OSMESA, false},
};

static bool load_functions(GlContext *context) {
    Gl *gl = &context->gl;
    bool complete = true;
#define LOAD(TYPE, name) gl->name = (PFNGL##TYPE##PROC)context->backend->look_up("gl" #name);
#define REQUIRE(TYPE, name) LOAD(TYPE, name) complete &= gl->name != NULL;
    GL_FUNCTIONS(REQUIRE)
    GL_OPTIONAL_FUNCTIONS(LOAD)
    if (context->robust) {
        LOAD(GETGRAPHICSRESETSTATUS, GetGraphicsResetStatus)
    }
    return complete;
}

static bool describe(GlContext *context, DriverKind way_kind) {
    const char *renderer = (const char *)context->gl.GetString(GL_RENDERER);
    const char *version = (const char *)context->gl.GetString(GL_VERSION);
    if (!renderer || !version) return false;
    snprintf(context->renderer, sizeof context->renderer, "%s", renderer);
    snprintf(context->version, sizeof context->version, "%s", version);
    context->gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &context->largest_texture);
    const bool llvmpipe = strstr(renderer, "llvmpipe") != NULL;
    const char *mesa = strstr(version, "Mesa ");
    context->is_llvmpipe = llvmpipe;
    context->caps_loops = llvmpipe && mesa && strtol(mesa + 5, NULL, 10) < 25;
    context->precise = llvmpipe && strtol(version, NULL, 10) >= 4;
    if (llvmpipe) tune_llvm();
    const bool software =
        llvmpipe || strstr(renderer, "softpipe") || strstr(renderer, "Microsoft Basic Render");
    context->kind = software ? way_kind : DRIVER_GPU;
    return software ? way_kind != DRIVER_GPU : way_kind != DRIVER_OSMESA;
}

/* Displays, and the variables that they read as they start, belong to the whole process. */
static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;

static bool try_open(GlContext *context, int way, int index) {
    *context = (GlContext){.log = context->log, .backend = ways[way].backend};
    pthread_mutex_lock(&starting);
    const bool opened = context->backend->open(context, index, ways[way].kind);
    pthread_mutex_unlock(&starting);
    if (!opened) return false;
    if (context->backend->enter(context) && load_functions(context) &&
        describe(context, ways[way].kind))
        return true;
    context->backend->close(context);
    return false;
}

/* Opens the working devices of a kind until `wanted` takes one, which stays open. */
static bool find_context(GlContext *context, DriverKind kind,
                         bool (*wanted)(const GlContext *context, void *state), void *state) {
    bool found = false;
    for (int way = 0; way < COUNT(ways); way++) {
        if ((kind != DRIVER_ANY && kind != ways[way].kind) || (ways[way].fallback && found))
            continue;
        /* With only Mesa's software device listed, surfaceless would start it a second time. */
        if (ways[way].fallback && ways[way].kind == DRIVER_GPU && egl_device_backend.count())
            continue;
        found = false;
        for (int index = 0; index < ways[way].backend->count(); index++) {
            if (!try_open(context, way, index)) continue;
            if ((kind == DRIVER_ANY || kind == context->kind) && wanted(context, state))
                return true;
            context->backend->close(context);
            found = true;
        }
    }
    return false;
}

static bool is_numbered(const GlContext *context, void *to_skip) {
    (void)context;
    return (*(int64_t *)to_skip)-- == 0;
}

/* llvmpipe reads these when a display starts. It does not know of cgroup quotas, and one thread is
 * fastest as none, which draws in the caller's. Left alone, it rounds a filtered texel to 8 bits.
 */
static void set_up_llvmpipe(int threads) {
    char text[16];
    snprintf(text, sizeof text, "%d", threads > 1 ? threads : 0);
    pthread_mutex_lock(&starting);
    setenv("LP_NUM_THREADS", text, 0);
    setenv("GALLIVM_PERF", "no_aos_sampling", 0);
    pthread_mutex_unlock(&starting);
}

void explain_absence(Log *log, DriverKind kind, const char *number) {
    if (number)
        fail(log, SV_DEVICE, "there is no device %s; 'shadervid devices' lists them", number);
    else if (kind == DRIVER_GPU)
        fail(log, SV_DEVICE, "no GPU was found, and --device gpu asks for one: " GPU_ADVICE);
    else
        fail(log, SV_DEVICE, "no OpenGL 3.3 device was found. %s",
             kind == DRIVER_OSMESA ? osmesa_backend.missing : egl_device_backend.missing);
}

GlContext *context_open(Log *log, DriverKind kind, int64_t number, int threads) {
    GlContext *context = allocate(log, 1, sizeof *context);
    if (!context) return NULL;
    context->log = log;
    set_up_llvmpipe(threads);
    if (kind == DRIVER_CPU && is_under_wsl()) setenv("GALLIUM_DRIVER", "llvmpipe", 0);
    if (find_context(context, kind, is_numbered, &number)) return context;
    free(context);
    return kind == DRIVER_GPU && is_under_wsl() ? context_open_hidden_gpu(log) : NULL;
}

GlContext *context_open_hidden_gpu(Log *log) {
    GlContext *context = allocate(log, 1, sizeof *context);
    if (!context) return NULL;
    context->log = log;
    const bool found = find_context(context, DRIVER_ANY, is_numbered, &(int64_t){0});
    if (found && context->kind == DRIVER_GPU) return context;
    if (found) context->backend->close(context);
    free(context);
    return NULL;
}

bool context_enter(GlContext *context) {
    return context->backend->enter(context) ||
           fail(context->log, SV_DEVICE, "the GL context was lost");
}

void context_leave(GlContext *context) { context->backend->leave(context); }

bool context_is_well(GlContext *context) {
    const Gl *gl = &context->gl;
    if (gl->GetGraphicsResetStatus && gl->GetGraphicsResetStatus() != GL_NO_ERROR)
        return fail(context->log, SV_DEVICE,
                    "the GPU was reset; try a smaller --tile, or --device cpu");
    const GLenum error = gl->GetError();
    if (error == GL_OUT_OF_MEMORY)
        return fail(context->log, SV_DEVICE,
                    "%s ran out of memory; try a smaller size or smaller buffers",
                    context->renderer);
    return !error ||
           fail(context->log, SV_DEVICE, "%s reported GL error 0x%x", context->renderer, error);
}

void context_close(GlContext *context) {
    if (!context) return;
    if (context->backend->enter(context)) context->gl.Finish();
    context->backend->close(context);
    free(context);
}

static bool note_context(const GlContext *context, void *state) {
    GlContexts *found = state;
    if (found->count < found->capacity) found->at[found->count++] = *context;
    return false;
}

GlContexts context_list(Arena *arena, Strings *notes) {
    enum { MOST_LISTED = 32 };
    GlContexts found = {NEW_ARRAY(arena, GlContext, MOST_LISTED), 0, MOST_LISTED};
    find_context(&(GlContext){.log = arena->log}, DRIVER_ANY, note_context, &found);
    bool seen[DRIVER_ANY] = {false};
    EACH (each, found) seen[each->kind] = true;
    if (!seen[DRIVER_GPU]) PUSH(arena, *notes, "No GPU was found: " GPU_ADVICE);
    if (!seen[DRIVER_CPU]) PUSH(arena, *notes, egl_device_backend.missing);
    if (!seen[DRIVER_OSMESA]) PUSH(arena, *notes, osmesa_backend.missing);
    return found;
}
