#include "device/choice/choice.h"

#include "device/gl/gl_device.h"
#include "device/gl/stages.h"
#include "device/native/jit/jit.h"
#include "device/native/native_device.h"

#include <stdio.h>

/* ---- Drivers ---- */

static Device *open_driver(const DeviceOrder *order, DriverKind kind, const char *number) {
    GlContext *context =
        context_open(order->log, kind, number ? strtoll(number, NULL, 10) : 0, order->threads);
    if (!context && kind == DRIVER_GPU) context = context_open_hidden_gpu(order->log);
    if (context) return gl_device_open(order, context);
    explain_absence(order->log, kind, number);
    return NULL;
}

/* ---- Our own engine ---- */

static Isa best_isa(void) {
    Isa isa = 0;
    while (isa < ISA_NONE && !cpu_has(isa)) isa++;
    return isa;
}

/* Why there can be no compiled code for this instruction set here; or NULL. */
static const char *what_is_missing(Isa isa) {
    if (!jit_version()) return "this build has no LLVM";
    if (isa == ISA_NONE) return "this CPU has none of AVX2, AVX-512 and NEON";
    return cpu_has(isa) ? NULL : "this CPU lacks that instruction set";
}

static void report_refusal(Log *log, const Refusal *refusal, const char *advice) {
    if (refusal->status == SV_SHADER)
        fail(log, SV_SHADER, "%s", refusal->message);
    else if (refusal->status != SV_OK)
        fail(log, SV_DEVICE, "the native engine cannot draw %s; %s", refusal->message, advice);
}

static Device *open_engine(const DeviceOrder *order, const char *choice) {
    const char *set = strchr(choice, ':');
    const bool interpreted = same_caseless(choice, "reference");
    const Isa isa = interpreted ? ISA_NONE : set ? (Isa)word_index(set + 1, ISA_WORDS) : best_isa();
    const char *missing = interpreted ? NULL : what_is_missing(isa);
    if (missing) {
        fail(order->log, SV_DEVICE, "--device %s cannot run: %s", choice, missing);
        return NULL;
    }
    if (order->scene->settings.pipeline == PIPELINE_GPU) {
        fail(order->log, SV_USAGE, "--pipeline gpu is for an OpenGL device, not for %s", choice);
        return NULL;
    }
    Refusal refusal;
    Device *device = native_device_open(order, isa, &refusal);
    report_refusal(order->log, &refusal,
                   order->scene->is_inspected ? "debug and profile run on no other device"
                                              : "try --device cpu");
    return device;
}

/* ---- The choice that is left to us ---- */

/* For what the engine does not draw. A test takes Mesa before a GPU. */
static GlContext *open_fallback(const DeviceOrder *order) {
    GlContext *mesa = order->scene->settings.test_case
                          ? context_open(order->log, DRIVER_CPU, 0, order->threads)
                          : NULL;
    return mesa ? mesa : context_open(order->log, DRIVER_ANY, 0, order->threads);
}

static Device *engine_or_mesa(const DeviceOrder *order) {
    Log *log = order->log;
    const char *reason = order->scene->settings.pipeline == PIPELINE_GPU
                             ? "--pipeline gpu is for an OpenGL device"
                             : what_is_missing(best_isa());
    if (reason) {
        detail(log, "not native: %s", reason);
        GlContext *context = open_fallback(order);
        if (context) return gl_device_open(order, context);
        explain_absence(log, DRIVER_ANY, NULL);
        return NULL;
    }
    Refusal refusal;
    Device *device = native_device_open(order, best_isa(), &refusal);
    if (refusal.status == SV_OK) return device;
    /* Drivers forgive some of what glslang does not, so one has the last word. */
    detail(log, "not native: %s %.*s", refusal.status == SV_SHADER ? "it finds" : "it cannot draw",
           (int)strcspn(refusal.message, "\n"), refusal.message);
    GlContext *context = open_fallback(order);
    if (context) return gl_device_open(order, context);
    report_refusal(log, &refusal,
                   "that needs Mesa: install libegl1, libegl-mesa0 and libgl1-mesa-dri");
    return NULL;
}

static Device *open_best(const DeviceOrder *order) {
    GlContext *gpu = context_open(order->log, DRIVER_GPU, 0, order->threads);
    if (gpu) return gl_device_open(order, gpu);
    return may_continue(order->log) ? engine_or_mesa(order) : NULL;
}

/* Work that names no device was begun before there was an engine, on the first driver. */
static Device *open_as_before(const DeviceOrder *order) {
    if (starts_with(order->begun_on, "native")) return engine_or_mesa(order);
    detail(order->log, "not native: the work that is resumed was begun on an OpenGL device");
    GlContext *mesa = starts_with(order->begun_on, "llvmpipe")
                          ? context_open(order->log, DRIVER_CPU, 0, order->threads)
                          : NULL;
    return mesa ? gl_device_open(order, mesa) : open_driver(order, DRIVER_ANY, NULL);
}

static Device *open_for_inspection(const DeviceOrder *order, const char *choice) {
    if (!choice || same_caseless(choice, "auto"))
        return open_engine(order, what_is_missing(best_isa()) ? "reference" : "native");
    if (is_letter(*choice) && word_index(choice, DRIVER_WORDS) < 0)
        return open_engine(order, choice);
    fail(order->log, SV_USAGE, "--device %s: debug and profile run on native or reference", choice);
    return NULL;
}

Device *device_open(const DeviceOrder *order) {
    const char *choice = order->scene->settings.device;
    if (order->scene->is_inspected) return open_for_inspection(order, choice);
    if (!choice || same_caseless(choice, "auto")) {
        if (order->begun_on) return open_as_before(order);
        /* A test's references must hold on machines with another GPU, or none. */
        return order->scene->settings.test_case ? engine_or_mesa(order) : open_best(order);
    }
    const int driver = word_index(choice, DRIVER_WORDS);
    if (driver >= 0) return open_driver(order, (DriverKind)driver, NULL);
    return is_letter(*choice) ? open_engine(order, choice) : open_driver(order, DRIVER_ANY, choice);
}

DeviceListing device_list(Arena *arena) {
    DeviceListing listing = {0};
    const GlContexts contexts = context_list(arena, &listing.notes);
    EACH (context, contexts)
        PUSH(arena, listing.devices,
             (DeviceEntry){word_at(arena, DRIVER_WORDS, (int)context->kind), context->renderer,
                           context->version, context->id});
    for (Isa isa = 0; isa < ISA_NONE; isa++)
        if (!what_is_missing(isa))
            PUSH(arena, listing.engines,
                 (DeviceEntry){"native", native_name(isa), native_version(isa),
                               text_format(arena, "native:%s", isa_rows[isa].name)});
    if (!listing.engines.count)
        PUSH(arena, listing.notes,
             text_format(arena, "There is no native device: %s", what_is_missing(best_isa())));
    PUSH(arena, listing.engines,
         (DeviceEntry){"reference", native_name(ISA_NONE), native_version(ISA_NONE), "reference"});
    return listing;
}

const char *device_glsl(Arena *arena, Passes passes, const SamplePlan *plan) {
    return passes_glsl(arena, passes, plan);
}
