#include "device/native/judge.h"

#include "base/text.h"
#include "device/native/cache/cache.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <glslang/build_info.h>

static void start_glslang(void) { glslang_initialize_process(); }

static void delete_shader(void *shader) { glslang_shader_delete(shader); }

/* NULL if the text is valid. */
static const char *errors_in(Arena *arena, const char *text) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_glslang);
    const glslang_input_t input = {.language = GLSLANG_SOURCE_GLSL,
                                   .stage = GLSLANG_STAGE_FRAGMENT,
                                   .code = text,
                                   .default_version = 330,
                                   .default_profile = GLSLANG_CORE_PROFILE,
                                   .messages = GLSLANG_MSG_SUPPRESS_WARNINGS_BIT,
                                   .resource = glslang_default_resource()};
    void **owner = arena_defer(arena, delete_shader);
    /* glslang fills in globals of its own as it goes, so it is given one shader at a time. */
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&turn);
    glslang_shader_t *shader = *owner = glslang_shader_create(&input);
    const bool valid =
        glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input);
    pthread_mutex_unlock(&turn);
    return valid ? NULL : glslang_shader_get_info_log(shader);
}

void judge_unit(Arena *outer, const GlslUnit *unit) {
    Arena *arena = arena_child(outer);
    /* glslang cannot work out every built-in function in a constant expression. */
    const GlslText body = tree_print(arena, unit->tree, CALLS_WITH_VALUES);
    const char *head = text_format(arena, "#version %d core\n%s", unit->version, unit->extensions);
    const char *text = text_format(arena, "%s%s", head, body.text);
    /* Starting glslang takes longer than a small job does, so a verdict of valid is kept. */
    const char *judge = text_format(arena, "glslang %d.%d.%d", GLSLANG_VERSION_MAJOR,
                                    GLSLANG_VERSION_MINOR, GLSLANG_VERSION_PATCH);
    const CacheKey key = cache_key(arena, judge, (Bytes){text, strlen(text)});
    if (!cache_find(arena, &key).at) {
        const char *errors = errors_in(arena, text);
        if (errors)
            reject(
                arena, SV_SHADER, "%s",
                glsl_explain(arena, unit, &body, errors, text_split(arena, head, '\n').count - 1));
        cache_keep(arena, &key, (Bytes){"", 0});
    }
    arena_free(arena);
}
