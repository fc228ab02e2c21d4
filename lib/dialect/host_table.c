#include "dialect/host_table.h"

const Host hosts[] = {
    {.name = "vscode"},
    {.name = "veda"},
    {.name = "ghostty", .prelude = "ghostty", .filter = FILTER_LINEAR, .wrap = WRAP_CLAMP},
    {.name = "bonzomatic", .prelude = "bonzomatic", .wrap = WRAP_REPEAT},
    {.name = "kodelife", .marks = "VertexData|prevFrame+prevPass"},
    {.name = "processing", .marks = "PROCESSING_COLOR_SHADER|PROCESSING_TEXTURE_SHADER"},
    {.name = "p5"},
    {.name = "glslcanvas"},
    {.name = "glslify"},
    {0}};

#define TOYS "shadertoy|vscode|ghostty"
#define BOOKS "glslviewer|glslcanvas"
#define UNIFORM(what) .feed = (what)
#define VARYING(glsl) .role = ROLE_VARYING, .text = (glsl)
#define ATTRIBUTE(glsl) .role = ROLE_ATTRIBUTE, .text = (glsl)
#define SOUND(how) .role = ROLE_SOUND, .layout = (how)
#define STOCK(file) .role = ROLE_STOCK, .text = (file)

/* clang-format off */
const HostName host_names[] = {
    /* Time */
    {"time", "float", "all", FOR_HOSTS_DECLARED, UNIFORM(FEED_TIME)},
    {"iTime|iGlobalTime", "float", TOYS "|glsl", FOR_ANY, UNIFORM(FEED_TIME)},
    {"u_time", "float", BOOKS, FOR_ANY, UNIFORM(FEED_TIME)},
    {"TIME", "float", "isf", FOR_ANY, UNIFORM(FEED_TIME)},
    {"fGlobalTime", "float", "bonzomatic", FOR_ANY, UNIFORM(FEED_TIME)},
    {"t", "float", "twigl", FOR_HOSTS_DECLARED, UNIFORM(FEED_TIME)},
    {"time_delta", "float", "all", FOR_HOSTS_DECLARED, UNIFORM(FEED_DELTA)},
    {"iTimeDelta|iGlobalDelta", "float", TOYS "|glsl", FOR_ANY, UNIFORM(FEED_DELTA)},
    {"u_delta", "float", BOOKS, FOR_ANY, UNIFORM(FEED_DELTA)},
    {"fFrameTime", "float", "bonzomatic", FOR_ANY, UNIFORM(FEED_DELTA)},
    {"TIMEDELTA", "float", "isf", FOR_ANY, UNIFORM(FEED_DELTA_AFTER_FIRST)},
    {"f|frame", "float", "twigl", FOR_HOSTS_DECLARED, UNIFORM(FEED_FRAME_FROM_ONE)},
    {"frame", "int", "all", FOR_HOSTS_DECLARED, UNIFORM(FEED_FRAME)},
    {"iFrame|iGlobalFrame", "int", TOYS "|glsl", FOR_ANY, UNIFORM(FEED_FRAME)},
    {"u_frame", "int", "glslviewer", FOR_ANY, UNIFORM(FEED_FRAME)},
    {"FRAMEINDEX", "int", "isf|veda", FOR_ANY, UNIFORM(FEED_FRAME)},
    {"iFrameRate", "float", "shadertoy|ghostty", FOR_ANY, UNIFORM(FEED_FPS)},
    {"iDate", "vec4", TOYS "|glsl", FOR_ANY, UNIFORM(FEED_DATE)},
    {"u_date", "vec4", BOOKS, FOR_ANY, UNIFORM(FEED_DATE)},
    {"DATE", "vec4", "isf", FOR_ANY, UNIFORM(FEED_CALENDAR_DATE)},
    {"progress", "float", "transition", FOR_HOSTS_DECLARED, UNIFORM(FEED_PROGRESS)},

    /* Size */
    {"resolution", "vec2", "all", FOR_HOSTS_DECLARED, UNIFORM(FEED_RESOLUTION)},
    {"iResolution", "vec3", TOYS "|glsl|transition", FOR_ANY, UNIFORM(FEED_RESOLUTION)},
    {"u_resolution", "vec2", BOOKS, FOR_ANY, UNIFORM(FEED_RESOLUTION)},
    {"RENDERSIZE", "vec2", "isf", FOR_ANY, UNIFORM(FEED_RESOLUTION)},
    {"v2Resolution", "vec2", "bonzomatic", FOR_ANY, UNIFORM(FEED_RESOLUTION)},
    {"canvasSize", "vec2", "p5", FOR_ANY, UNIFORM(FEED_RESOLUTION)},
    {"r", "vec2", "twigl", FOR_HOSTS_DECLARED, UNIFORM(FEED_RESOLUTION)},
    {"viewport", "vec4", "processing", FOR_HOSTS, UNIFORM(FEED_VIEWPORT)},
    {"texelSize", "vec2", "p5", FOR_ANY, UNIFORM(FEED_PIXEL)},
    {"texOffset", "vec2", "processing", FOR_ANY, UNIFORM(FEED_TEXTURE_TEXEL)},
    {"surfaceSize", "vec2", "sandbox", FOR_ANY, UNIFORM(FEED_ASPECT)},
    {"ratio", "float", "transition", FOR_HOSTS_DECLARED, UNIFORM(FEED_ASPECT)},

    /* The pointer and the keyboard */
    {"iMouse", "vec4", TOYS "|glsl", FOR_ANY, UNIFORM(FEED_MOUSE_CLICKS)},
    {"u_mouse", "vec2", BOOKS, FOR_ANY, UNIFORM(FEED_MOUSE_PIXELS)},
    {"mouse", "vec2", "glsl|sandbox|twigl|vscode|veda|kodelife", FOR_ANY, UNIFORM(FEED_MOUSE)},
    {"m", "vec2", "twigl", FOR_HOSTS_DECLARED, UNIFORM(FEED_MOUSE)},
    {"iMouseButton", "vec4", "vscode", FOR_ANY, UNIFORM(FEED_MOUSE_BUTTON)},
    {"mouseButtons", "vec3", "veda", FOR_ANY, UNIFORM(FEED_MOUSE_BUTTON)},
    {"iKeyboard", "sampler2D", "vscode", FOR_ANY, .role = ROLE_KEYBOARD, .key_rows = 4},
    {"key", "sampler2D", "veda", FOR_HOSTS, .role = ROLE_KEYBOARD, .key_rows = 1},

    /* Coordinates */
    {"v_texcoord", "vec2", BOOKS "|kodelife", FOR_ANY, VARYING("sv_uv")},
    {"out_texcoord", "vec2", "bonzomatic", FOR_ANY, VARYING("sv_uv")},
    {"vTexCoord|vVertTexCoord", "vec2", "p5", FOR_ANY, VARYING("sv_uv")},
    {"vertTexCoord", "vec4", "processing", FOR_ANY, VARYING("vec4(sv_uv, 1, 1)")},
    {"v_position", "vec4", BOOKS "|kodelife", FOR_ANY, VARYING("vec4(2. * sv_uv - 1., 0, 1)")},
    {"surfacePosition", "vec2", "sandbox", FOR_ANY, VARYING("(sv_uv - .5) * vec2(resolution.x / resolution.y, 1)")},
    {"v_normal", "vec3", BOOKS "|kodelife", FOR_ANY, VARYING("vec3(0, 0, 1)")},
    {"v_color", "vec4", BOOKS, FOR_ANY, VARYING("vec4(1)")},
    {"vertColor", "vec4", "processing", FOR_ANY, VARYING("vec4(1)")},
    {"aTexCoord", "vec2", "p5", FOR_ANY, ATTRIBUTE("sv_mesh_point()")},
    {"texCoord", "vec2", "processing", FOR_HOSTS, ATTRIBUTE("sv_mesh_point()")},
    {"aPosition", "vec3", "p5", FOR_ANY, ATTRIBUTE("vec3(sv_mesh_point(), 0)")},
    {"position|vertex", "vec4", "processing", FOR_HOSTS, ATTRIBUTE("vec4(2. * sv_mesh_point() - 1., 0, 1)")},
    {"color", "vec4", "processing", FOR_HOSTS, ATTRIBUTE("vec4(1)")},
    {"uProjectionMatrix|uModelViewProjectionMatrix", "mat4", "p5", FOR_ANY, UNIFORM(FEED_UNIT_TO_CLIP)},
    {"uModelViewMatrix", "mat4", "p5", FOR_ANY, UNIFORM(FEED_IDENTITY)},
    {"transform|transformMatrix|modelview|modelviewMatrix|projection|projectionMatrix|texMatrix", "mat4", "processing", FOR_HOSTS, UNIFORM(FEED_IDENTITY)},
    {"u_modelViewProjectionMatrix|u_modelViewMatrix|u_modelMatrix|u_viewMatrix|u_projectionMatrix", "mat4", BOOKS, FOR_ANY, UNIFORM(FEED_IDENTITY)},
    {"u_view2d|u_normalMatrix", "mat3", BOOKS, FOR_ANY, UNIFORM(FEED_IDENTITY)},
    {"iViewMatrix", "mat4", "vscode", FOR_ANY, UNIFORM(FEED_IDENTITY)},

    /* Pictures */
    {"iChannel0|iChannel1|iChannel2|iChannel3", "sampler2D", TOYS, FOR_ANY, .role = ROLE_PICTURE},
    {"iChannel4|iChannel5|iChannel6|iChannel7|iChannel8|iChannel9", "sampler2D", "vscode", FOR_ANY, .role = ROLE_PICTURE},
    {"u_tex0|u_tex1|u_tex2|u_tex3", "sampler2D", BOOKS, FOR_ANY, .role = ROLE_PICTURE},
    {"u_texture_0|u_texture_1|u_texture_2|u_texture_3|u_texture0|u_texture1|u_texture2|u_texture3", "sampler2D", "glslcanvas", FOR_ANY, .role = ROLE_PICTURE},
    {"tex0", "sampler2D", "p5", FOR_HOSTS, .role = ROLE_PICTURE},
    {"texture|texMap", "sampler2D", "processing", FOR_HOSTS_DECLARED, .role = ROLE_PICTURE},
    {"texture0|texture1|texture2|texture3|prevPass", "sampler2D", "kodelife", FOR_HOSTS, .role = ROLE_PICTURE},
    {"camera|midi|note|gamepad", "sampler2D", "veda", FOR_HOSTS, .role = ROLE_PICTURE},
    {"texChecker", "sampler2D", "bonzomatic", FOR_HOSTS, STOCK("textures/checker.png")},
    {"texNoise", "sampler2D", "bonzomatic", FOR_HOSTS, STOCK("textures/noise.png")},
    {"texTex1", "sampler2D", "bonzomatic", FOR_HOSTS, STOCK("textures/tex1.jpg")},
    {"texTex2", "sampler2D", "bonzomatic", FOR_HOSTS, STOCK("textures/tex2.jpg")},
    {"texTex3", "sampler2D", "bonzomatic", FOR_HOSTS, STOCK("textures/tex3.jpg")},
    {"texTex4", "sampler2D", "bonzomatic", FOR_HOSTS, STOCK("textures/tex4.jpg")},
    {"backbuffer|b", "sampler2D", "twigl", FOR_HOSTS_DECLARED, .role = ROLE_PREVIOUS_FLOATS},
    {"backbuffer|bb", "sampler2D", "sandbox|veda", FOR_HOSTS, .role = ROLE_PREVIOUS_FRAME},
    {"texPreviousFrame", "sampler2D", "bonzomatic", FOR_ANY, .role = ROLE_PREVIOUS_FRAME},
    {"prevFrame", "sampler2D", "kodelife", FOR_HOSTS, .role = ROLE_PREVIOUS_FRAME},
    {"ppixels", "sampler2D", "processing", FOR_ANY, .role = ROLE_PREVIOUS_FRAME},
    {"iChannelResolution", "vec3[10]", "vscode", FOR_HOSTS, .feed = FEED_TEXTURE_SIZE, .role = ROLE_PER_CHANNEL},
    {"iChannelResolution", "vec3[4]", "shadertoy|ghostty", FOR_ANY, .feed = FEED_TEXTURE_SIZE, .role = ROLE_PER_CHANNEL},
    {"iChannelTime", "float[4]", "shadertoy|ghostty", FOR_ANY, .feed = FEED_TEXTURE_TIME, .role = ROLE_PER_CHANNEL},

    /* Sound */
    {"texFFT", "sampler2D", "bonzomatic", FOR_ANY, SOUND(AUDIO_MAGNITUDES)},
    {"texFFTSmoothed", "sampler2D", "bonzomatic", FOR_ANY, SOUND(AUDIO_SMOOTHED_MAGNITUDES)},
    {"texFFTIntegrated", "sampler2D", "bonzomatic", FOR_ANY, SOUND(AUDIO_SUMMED_MAGNITUDES)},
    {"spectrum", "sampler2D", "veda", FOR_HOSTS, SOUND(AUDIO_WHOLE_LEVELS)},
    {"samples", "sampler2D", "veda", FOR_HOSTS, SOUND(AUDIO_WHOLE_WAVE)},
    {"volume", "float", "veda", FOR_HOSTS, UNIFORM(FEED_VOLUME)},
    {"spectrum", "vec3", "kodelife", FOR_HOSTS, UNIFORM(FEED_BANDS)},
    {"s|sound", "float", "twigl", FOR_HOSTS_DECLARED, UNIFORM(FEED_ZERO)},
    {"iSampleRate", "float", TOYS, FOR_ANY, UNIFORM(FEED_SAMPLE_RATE)},

    /* The window and the terminal */
    {"u_pixelDensity", "float", "glslviewer", FOR_ANY, UNIFORM(FEED_ONE)},
    {"u_play", "int", "glslviewer", FOR_ANY, UNIFORM(FEED_ONE)},
    {"u_resolutionChange", "bool", "glslviewer", FOR_ANY, UNIFORM(FEED_ZERO)},
    {"u_camera", "vec3", "glslcanvas", FOR_HOSTS, UNIFORM(FEED_ZERO)},
    {"iCurrentCursor|iPreviousCursor", "vec4", "ghostty", FOR_ANY, UNIFORM(FEED_ZERO)},
    {"iCurrentCursorColor|iPreviousCursorColor", "vec4", "ghostty", FOR_ANY, UNIFORM(FEED_ONE)},
    {"iCurrentCursorStyle|iPreviousCursorStyle", "int", "ghostty", FOR_ANY, UNIFORM(FEED_ZERO)},
    {"iCursorVisible|iCurrentCursorVisible|iPreviousCursorVisible|iFocus", "int", "ghostty", FOR_ANY, UNIFORM(FEED_ONE)},
    {"iTimeCursorChange|iTimeFocus", "float", "ghostty", FOR_ANY, UNIFORM(FEED_ZERO)},
    {"iForegroundColor|iCursorColor|iSelectionBackgroundColor", "vec3", "ghostty", FOR_ANY, UNIFORM(FEED_ONE)},
    {"iBackgroundColor|iCursorText|iSelectionForegroundColor", "vec3", "ghostty", FOR_ANY, UNIFORM(FEED_ZERO)},
    {"iPalette", "vec3[256]", "ghostty", FOR_ANY, UNIFORM(FEED_PALETTE)},
    {0}};
/* clang-format on */
