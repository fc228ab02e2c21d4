/* EGL, opened at run time so that a machine without it can still use OSMesa. Displays are never
 * terminated: they belong to the whole process, and starting one is most of a small job's time. */
#define EGL_NO_X11
#include "device/gl/backend.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>

enum { MOST_DEVICES = 64 };

static struct {
    PFNEGLGETPROCADDRESSPROC GetProcAddress;
    PFNEGLINITIALIZEPROC Initialize;
    PFNEGLBINDAPIPROC BindAPI;
    PFNEGLCHOOSECONFIGPROC ChooseConfig;
    PFNEGLCREATECONTEXTPROC CreateContext;
    PFNEGLMAKECURRENTPROC MakeCurrent;
    PFNEGLDESTROYCONTEXTPROC DestroyContext;
    PFNEGLGETPLATFORMDISPLAYEXTPROC GetPlatformDisplay;
    PFNEGLQUERYDEVICESTRINGEXTPROC QueryDeviceString;
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint device_count;
} egl;

static void load_once(void) {
    void *library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
    egl.GetProcAddress = (PFNEGLGETPROCADDRESSPROC)library_function(library, "eglGetProcAddress");
    if (!egl.GetProcAddress) return;
    egl.Initialize = (PFNEGLINITIALIZEPROC)library_function(library, "eglInitialize");
    egl.BindAPI = (PFNEGLBINDAPIPROC)library_function(library, "eglBindAPI");
    egl.ChooseConfig = (PFNEGLCHOOSECONFIGPROC)library_function(library, "eglChooseConfig");
    egl.CreateContext = (PFNEGLCREATECONTEXTPROC)library_function(library, "eglCreateContext");
    egl.MakeCurrent = (PFNEGLMAKECURRENTPROC)library_function(library, "eglMakeCurrent");
    egl.DestroyContext = (PFNEGLDESTROYCONTEXTPROC)library_function(library, "eglDestroyContext");
    egl.GetPlatformDisplay =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)egl.GetProcAddress("eglGetPlatformDisplayEXT");
    egl.QueryDeviceString =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)egl.GetProcAddress("eglQueryDeviceStringEXT");
    const PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)egl.GetProcAddress("eglQueryDevicesEXT");
    if (!query || !egl.QueryDeviceString || !query(MOST_DEVICES, egl.devices, &egl.device_count))
        egl.device_count = 0;
}

static bool load(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_once);
    return egl.GetPlatformDisplay && egl.Initialize && egl.BindAPI && egl.ChooseConfig &&
           egl.CreateContext && egl.MakeCurrent && egl.DestroyContext;
}

static EGLContext create_context(EGLDisplay display, bool robust) {
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 3,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 3,
                                 EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                 EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                 robust ? EGL_CONTEXT_OPENGL_ROBUST_ACCESS : EGL_NONE,
                                 EGL_TRUE,
                                 EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                 EGL_LOSE_CONTEXT_ON_RESET,
                                 EGL_NONE};
    EGLContext context = egl.CreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (context) return context;
    /* Older NVIDIA drivers need a config, and only a pbuffer one exists with no display. */
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                             EGL_NONE};
    EGLConfig config = NULL;
    EGLint found = 0;
    if (!egl.ChooseConfig(display, wanted, &config, 1, &found) || !found) return EGL_NO_CONTEXT;
    return egl.CreateContext(display, config, EGL_NO_CONTEXT, attributes);
}

/* A robust context makes an out-of-range texelFetch zero, which llvmpipe's is in any case. */
static bool open_display(GlContext *context, EGLDisplay display, bool robust) {
    if (!display || !egl.Initialize(display, NULL, NULL) || !egl.BindAPI(EGL_OPENGL_API))
        return false;
    context->display = display;
    context->handle = robust ? create_context(display, true) : NULL;
    context->robust = context->handle != NULL;
    if (!context->handle) context->handle = create_context(display, false);
    return context->handle != NULL;
}

static int count_devices(void) { return load() ? egl.device_count : 0; }

static bool open_device(GlContext *context, int index, DriverKind kind) {
    const char *extensions = egl.QueryDeviceString(egl.devices[index], EGL_EXTENSIONS);
    const bool software = extensions && strstr(extensions, "EGL_MESA_device_software");
    if (software != (kind == DRIVER_CPU)) return false;
    const char *node =
        software ? "software" : egl.QueryDeviceString(egl.devices[index], EGL_DRM_DEVICE_FILE_EXT);
    if (node)
        snprintf(context->id, sizeof context->id, "egl:%s", node);
    else
        snprintf(context->id, sizeof context->id, "egl:%d", index);
    return open_display(context,
                        egl.GetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, egl.devices[index], NULL),
                        !software);
}

static int count_surfaceless(void) { return load(); }

static bool open_surfaceless(GlContext *context, int index, DriverKind kind) {
    (void)index;
    snprintf(context->id, sizeof context->id, "egl:surfaceless");
    return open_display(context, egl.GetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL),
                        kind == DRIVER_GPU);
}

static bool enter(GlContext *context) {
    return egl.BindAPI(EGL_OPENGL_API) &&
           egl.MakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->handle);
}

static void leave(GlContext *context) {
    egl.MakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

static void close_context(GlContext *context) {
    leave(context);
    egl.DestroyContext(context->display, context->handle);
}

static AnyFunction look_up(const char *name) { return egl.GetProcAddress(name); }

const Backend egl_device_backend = {
    "EGL offers no device: install libegl1, libegl-mesa0 and libgl1-mesa-dri",
    count_devices,
    open_device,
    enter,
    leave,
    close_context,
    look_up};
const Backend egl_surfaceless_backend = {NULL,  count_surfaceless, open_surfaceless, enter,
                                         leave, close_context,     look_up};
