/* The benchmark's stated baseline: what today's tools do, with none of their overhead.
 * One draw a frame, supersampled by a loop in the shader, read back and written to stdout.
 *
 *   cc -O2 plainpipe.c -o plainpipe -lEGL -lGLESv2
 *   ./plainpipe SHADER WIDTH HEIGHT FRAMES GRID |
 *       ffmpeg -f rawvideo -pix_fmt rgba -s WIDTHxHEIGHT -r 60 -i - -pix_fmt yuv420p out.mp4
 *
 * SHADER defines color_for_pixel or mainImage. Time is frame / 60. Rows come top first. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Noreturn static void die(const char *why) {
    fprintf(stderr, "plainpipe: %s\n", why);
    exit(1);
}

static void attach(GLuint program, GLenum stage, const char **parts, int count) {
    GLuint shader = glCreateShader(stage);
    GLint ok;
    static char log[4096];
    glShaderSource(shader, count, parts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &ok);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    if (!ok) die(log);
    glAttachShader(program, shader);
}

static GLuint build(const char *source, int grid) {
    const char *vertex = "#version 300 es\n"
                         "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1,"
                         " gl_VertexID == 2 ? 3 : -1, 0, 1); }";
    const char *header = "#version 300 es\nprecision highp float; precision highp int;\n"
                         "uniform float iTime; uniform vec3 iResolution; out vec4 result_;\n"
                         "#define resolution iResolution.xy\n";
    const char *call =
        strstr(source, "mainImage")
            ? "vec4 c; mainImage(c, at);"
            : "vec3 c = color_for_pixel((2. * at - resolution) / resolution.y, iTime);";
    char wrapper[1024];
    snprintf(wrapper, sizeof wrapper,
             "\nvoid main() { const int n = %d; vec3 sum = vec3(0); int i = 0, j = 0; %s {"
             "  vec2 at = vec2(gl_FragCoord.x, resolution.y - gl_FragCoord.y) - .5 + (vec2(i, j) + "
             ".5) / float(n);"
             "  %s sum += clamp(c.rgb, 0., 1.); }"
             " result_ = vec4(sum / float(n * n), 1); }",
             grid, grid > 1 ? "for (i = 0; i < n; i++) for (j = 0; j < n; j++)" : "", call);
    GLuint program = glCreateProgram();
    GLint ok;
    attach(program, GL_VERTEX_SHADER, &vertex, 1);
    attach(program, GL_FRAGMENT_SHADER, (const char *[]){header, source, wrapper}, 3);
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &ok);
    if (!ok) die("the shader does not link");
    return program;
}

int main(int argc, char **argv) {
    if (argc != 6) die("usage: plainpipe SHADER WIDTH HEIGHT FRAMES GRID");
    int width = atoi(argv[2]), height = atoi(argv[3]), frames = atoi(argv[4]), grid = atoi(argv[5]);
    static char source[1 << 20];
    FILE *file = fopen(argv[1], "rb");
    if (!file || !fread(source, 1, sizeof source - 1, file)) die("cannot read the shader");
    fclose(file);

    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(display, NULL, NULL)) die("no EGL display");
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                          (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
    if (!context || !eglMakeCurrent(display, NULL, NULL, context)) die("no GLES 3 context");

    GLuint program = build(source, grid), target, framebuffer;
    glGenRenderbuffers(1, &target);
    glBindRenderbuffer(GL_RENDERBUFFER, target);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target);
    glViewport(0, 0, width, height);
    glUseProgram(program);
    glUniform3f(glGetUniformLocation(program, "iResolution"), (float)width, (float)height, 1);

    size_t size = (size_t)width * (size_t)height * 4;
    void *pixels = malloc(size);
    if (!pixels) die("out of memory");
    for (int frame = 0; frame < frames; frame++) {
        glUniform1f(glGetUniformLocation(program, "iTime"), (float)(frame / 60.));
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        if (fwrite(pixels, 1, size, stdout) != size) die("cannot write");
    }
    free(pixels);
    return 0;
}
