#include "device/gl/backend.h"
#include "device/gl/llvm.h"

#include <stdio.h>

#define GPU_ADVICE                                                                             \
    "a GPU needs its driver's EGL library and a readable /dev/dri or /dev/nvidia* node; in a " \
    "container, NVIDIA also needs NVIDIA_DRIVER_CAPABILITIES=graphics and the glvnd file "     \
    "10_nvidia.json"

/* The order of trying, and of the devices' numbers. */
static const struct {
    const Backend *backend;
    DeviceKind kind;
    bool fallback; /* only if the row before found nothing, since it would be the same device */
} ways[] = {
    {&egl_device_backend, DEVICE_GPU, false}, {&egl_surfaceless_backend, DEVICE_GPU, true},
    {&egl_device_backend, DEVICE_CPU, false}, {&egl_surfaceless_backend, DEVICE_CPU, true},
    {&osmesa_backend, DEVICE_OSMESA, false},
};

static bool load_functions(Device *device) {
    Gl *gl = &device->gl;
    bool complete = true;
#define LOAD(TYPE, name) gl->name = (PFNGL##TYPE##PROC)device->backend->look_up("gl" #name);
#define REQUIRE(TYPE, name) LOAD(TYPE, name) complete &= gl->name != NULL;
    GL_FUNCTIONS(REQUIRE)
    GL_OPTIONAL_FUNCTIONS(LOAD)
    if (device->robust) {
        LOAD(GETGRAPHICSRESETSTATUS, GetGraphicsResetStatus)
    }
    return complete;
}

static bool describe(Device *device, DeviceKind kind) {
    const char *renderer = (const char *)device->gl.GetString(GL_RENDERER);
    const char *version = (const char *)device->gl.GetString(GL_VERSION);
    if (!renderer || !version) return false;
    snprintf(device->renderer, sizeof device->renderer, "%s", renderer);
    snprintf(device->version, sizeof device->version, "%s", version);
    device->gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &device->largest_texture);
    const bool llvmpipe = strstr(renderer, "llvmpipe") != NULL;
    const char *mesa = strstr(version, "Mesa ");
    device->caps_loops = llvmpipe && mesa && strtol(mesa + 5, NULL, 10) < 25;
    device->precise = llvmpipe && strtol(version, NULL, 10) >= 4;
    if (llvmpipe) tune_llvm();
    device->kind = kind;
    return (llvmpipe || strstr(renderer, "softpipe")) == (kind != DEVICE_GPU);
}

static bool try_open(Device *device, int way, int index) {
    *device = (Device){.log = device->log, .backend = ways[way].backend};
    if (!device->backend->open(device, index, ways[way].kind)) return false;
    if (device->backend->enter(device) && load_functions(device) &&
        describe(device, ways[way].kind))
        return true;
    device->backend->close(device);
    return false;
}

/* Opens the working devices of a kind (-1 for any) until `wanted` takes one, which stays open. */
static bool find_device(Device *device, int kind,
                        bool (*wanted)(const Device *device, void *context), void *context) {
    bool found = false;
    for (int way = 0; way < COUNT(ways); way++) {
        if ((kind >= 0 && kind != (int)ways[way].kind) || (ways[way].fallback && found)) continue;
        /* With only Mesa's software device listed, surfaceless would start it a second time. */
        if (ways[way].fallback && ways[way].kind == DEVICE_GPU && egl_device_backend.count())
            continue;
        found = false;
        for (int index = 0; index < ways[way].backend->count(); index++) {
            if (!try_open(device, way, index)) continue;
            if (wanted(device, context)) return true;
            device->backend->close(device);
            found = true;
        }
    }
    return false;
}

static bool is_numbered(const Device *device, void *to_skip) {
    (void)device;
    return (*(int64_t *)to_skip)-- == 0;
}

/* llvmpipe reads this when a display starts, and does not know of cgroup quotas. One thread is
 * fastest as none, which draws in the caller's. */
static void limit_threads(int threads) {
    static atomic_flag done = ATOMIC_FLAG_INIT;
    char text[16];
    snprintf(text, sizeof text, "%d", threads > 1 ? threads : 0);
    if (!atomic_flag_test_and_set(&done)) setenv("LP_NUM_THREADS", text, 0);
}

static void explain_absence(Log *log, const char *choice, int kind) {
    if (choice && is_digit(*choice))
        fail(log, SV_DEVICE, "there is no device %s; 'shadervid devices' lists them", choice);
    else if (kind == DEVICE_GPU)
        fail(log, SV_DEVICE, "no GPU was found, and --device gpu asks for one: " GPU_ADVICE);
    else
        fail(log, SV_DEVICE, "no OpenGL 3.3 device was found. %s",
             kind == DEVICE_OSMESA ? osmesa_backend.missing : egl_device_backend.missing);
}

Device *device_open(Log *log, const char *choice, int threads) {
    Device *device = allocate(log, 1, sizeof *device);
    if (!device) return NULL;
    device->log = log;
    limit_threads(threads);
    const int kind = choice ? word_index(choice, DEVICE_WORDS) : -1;
    int64_t to_skip = choice ? strtoll(choice, NULL, 10) : 0;
    if (find_device(device, kind, is_numbered, &to_skip)) return device;
    explain_absence(log, choice, kind);
    free(device);
    return NULL;
}

bool device_enter(Device *device) {
    return device->backend->enter(device) ||
           fail(device->log, SV_DEVICE, "the GL context was lost");
}

void device_leave(Device *device) { device->backend->leave(device); }

bool device_is_well(Device *device) {
    const Gl *gl = &device->gl;
    if (gl->GetGraphicsResetStatus && gl->GetGraphicsResetStatus() != GL_NO_ERROR)
        return fail(device->log, SV_DEVICE,
                    "the GPU was reset; try a smaller --tile, or --device cpu");
    const GLenum error = gl->GetError();
    if (error == GL_OUT_OF_MEMORY)
        return fail(device->log, SV_DEVICE,
                    "%s ran out of memory; try a smaller size or smaller buffers",
                    device->renderer);
    return !error ||
           fail(device->log, SV_DEVICE, "%s reported GL error 0x%x", device->renderer, error);
}

void device_close(Device *device) {
    if (!device) return;
    if (device->backend->enter(device)) device->gl.Finish();
    device->backend->close(device);
    free(device);
}

typedef struct {
    LIST(Device) found;
    Device room[32];
} Listing;

static bool note_device(const Device *device, void *context) {
    Listing *listing = context;
    if (listing->found.count < COUNT(listing->room))
        listing->room[listing->found.count++] = *device;
    return false;
}

Strings device_list(Arena *arena, void (*visit)(const Device *device, void *context),
                    void *context) {
    Listing *listing = NEW(arena, Listing);
    listing->found.at = listing->room;
    Device device = {.log = arena->log};
    find_device(&device, -1, note_device, listing);
    bool seen[3] = {false};
    EACH (each, listing->found) {
        seen[each->kind] = true;
        visit(each, context);
    }
    Strings notes = {0};
    if (!seen[DEVICE_GPU]) PUSH(arena, notes, "No GPU was found: " GPU_ADVICE);
    if (!seen[DEVICE_CPU]) PUSH(arena, notes, egl_device_backend.missing);
    if (!seen[DEVICE_OSMESA]) PUSH(arena, notes, osmesa_backend.missing);
    return notes;
}
