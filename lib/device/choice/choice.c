#include "device/choice/choice.h"

#include "device/gl/gl_device.h"
#include "device/gl/stages.h"

Device *device_open(const DeviceOrder *order) {
    const char *choice = order->scene->settings.device;
    const int word = choice ? word_index(choice, DRIVER_WORDS) : -1;
    const DriverKind kind = word < 0 ? DRIVER_ANY : (DriverKind)word;
    const char *number = choice && is_digit(*choice) ? choice : NULL;
    GlContext *context =
        context_open(order->log, kind, number ? strtoll(number, NULL, 10) : 0, order->threads);
    if (context) return gl_device_open(order, context);
    explain_absence(order->log, kind, number);
    return NULL;
}

DeviceListing device_list(Arena *arena) {
    DeviceListing listing = {0};
    const GlContexts contexts = context_list(arena, &listing.notes);
    EACH (context, contexts)
        PUSH(arena, listing.devices,
             (DeviceEntry){word_at(arena, DRIVER_WORDS, (int)context->kind), context->renderer,
                           context->version, context->id});
    return listing;
}

const char *device_glsl(Arena *arena, Passes passes, const SamplePlan *plan) {
    return passes_glsl(arena, passes, plan);
}
