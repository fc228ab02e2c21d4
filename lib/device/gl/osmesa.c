/* OSMesa, opened at run time because Mesa 25.1 dropped it, header and all. */
#include "device/gl/backend.h"

#include <stdio.h>

enum {
    OSMESA_FORMAT = 0x22,
    OSMESA_PROFILE = 0x33,
    OSMESA_CORE_PROFILE = 0x34,
    OSMESA_CONTEXT_MAJOR_VERSION = 0x36,
    OSMESA_CONTEXT_MINOR_VERSION = 0x37
};

typedef void *(*CreateFunction)(const int *attributes, void *shared);
typedef GLboolean (*MakeCurrentFunction)(void *context, void *pixels, GLenum type, GLsizei width,
                                         GLsizei height);
typedef void (*DestroyFunction)(void *context);
typedef AnyFunction (*LookUpFunction)(const char *name);

static struct {
    CreateFunction create;
    MakeCurrentFunction make_current;
    DestroyFunction destroy;
    LookUpFunction look_up;
} osmesa;

static void load_once(void) {
    void *library = dlopen("libOSMesa.so.8", RTLD_NOW | RTLD_LOCAL);
    osmesa.create = (CreateFunction)library_function(library, "OSMesaCreateContextAttribs");
    osmesa.make_current = (MakeCurrentFunction)library_function(library, "OSMesaMakeCurrent");
    osmesa.destroy = (DestroyFunction)library_function(library, "OSMesaDestroyContext");
    osmesa.look_up = (LookUpFunction)library_function(library, "OSMesaGetProcAddress");
}

static int count(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_once);
    return osmesa.create && osmesa.make_current && osmesa.destroy && osmesa.look_up;
}

static bool open_context(GlContext *context, int index, DriverKind kind) {
    (void)index;
    (void)kind;
    static const int attributes[] = {OSMESA_FORMAT,
                                     GL_RGBA,
                                     OSMESA_PROFILE,
                                     OSMESA_CORE_PROFILE,
                                     OSMESA_CONTEXT_MAJOR_VERSION,
                                     3,
                                     OSMESA_CONTEXT_MINOR_VERSION,
                                     3,
                                     0};
    snprintf(context->id, sizeof context->id, "osmesa");
    context->handle = osmesa.create(attributes, NULL);
    return context->handle != NULL;
}

static bool enter(GlContext *context) {
    return osmesa.make_current(context->handle, &context->osmesa_pixel, GL_UNSIGNED_BYTE, 1, 1);
}

static void leave(GlContext *context) {
    (void)context;
    osmesa.make_current(NULL, NULL, GL_UNSIGNED_BYTE, 0, 0);
}

static void close_context(GlContext *context) {
    leave(context);
    osmesa.destroy(context->handle);
}

static AnyFunction look_up(const char *name) { return osmesa.look_up(name); }

const Backend osmesa_backend = {"OSMesa, the last resort, is not installed (libosmesa6)",
                                count,
                                open_context,
                                enter,
                                leave,
                                close_context,
                                look_up};
