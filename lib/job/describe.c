#include "job/describe.h"

#include "base/encoding.h"
#include "device/choice/choice.h"
#include "scene/sizes.h"
#include "stock/catalogue.h"

#include <jansson.h>
#include <math.h>

/* Jansson's constructors return NULL when memory runs out, and take NULL parts as a failure. */
static void add(sv_job *job, json_t *list, json_t *item) {
    if (json_array_append_new(list, item) != 0) require(job, fail_memory(&job->log));
}

static void release(void *json) { json_decref(json); }

static json_t *new_list(sv_job *job) {
    void **owner = arena_defer(&job->work, release);
    *owner = json_array();
    if (!*owner) require(job, fail_memory(&job->log));
    return *owner;
}

/* File names need not be UTF-8. */
static const char *as_utf8(sv_job *job, const char *text) {
    return text ? decode_text(&job->work, text, strlen(text)) : NULL;
}

static const char *source_of(Arena *arena, const Texture *texture) {
    static const char *const generated[] = {
        [TEXTURE_PICTURE] = "the finished picture", [TEXTURE_NOISE] = "builtin:noise",
        [TEXTURE_KEYBOARD] = "builtin:keyboard",    [TEXTURE_STOCK] = "stand-in picture",
        [TEXTURE_PATTERN] = "stand-in picture",     [TEXTURE_BEAT] = "stand-in music"};
    if (!texture) return NULL;
    if (texture->stock == stock_font()) return "builtin:font";
    if (texture->kind == TEXTURE_TEXT) return text_format(arena, "text:%s", texture->text.words);
    return texture->target      ? texture->target->name
           : texture->file.path ? texture->file.path
                                : generated[texture->kind];
}

static json_t *describe_inputs(sv_job *job, const Pass *pass) {
    json_t *list = new_list(job);
    EACH (binding, pass->bindings) {
        const GlslUniform *uniform = &binding->uniform;
        if (uniform->host && !uniform->used && !binding->offered && !binding->texture) continue;
        add(job, list,
            json_pack("{ss ss ss? ss* sb ss ss}", "name", uniform->name, "type", uniform->type_name,
                      "source", as_utf8(job, source_of(&job->work, binding->texture)), "missing",
                      as_utf8(job, binding->missing), "used", uniform->used, "filter",
                      word_at(&job->work, FILTER_WORDS, (int)binding->filter - 1), "wrap",
                      word_at(&job->work, WRAP_WORDS, (int)binding->wrap - 1)));
    }
    return list;
}

static json_t *describe_default(sv_job *job, const Value *value) {
    const double *numbers = value->feed ? value->live : value->uniform.initial;
    if (value->feed == FEED_KEYS) {
        double *first = NEW_ARRAY(&job->work, double, value_count(value));
        tracks_at(value->tracks, -INFINITY, first);
        numbers = first;
    }
    if (!numbers) return json_null();
    json_t *list = new_list(job);
    for (int i = 0; i < value_count(value); i++) add(job, list, json_real(numbers[i]));
    return list;
}

static json_t *describe_uniforms(sv_job *job, const Pass *pass) {
    json_t *list = new_list(job);
    EACH (value, pass->values) {
        const GlslUniform *uniform = &value->uniform;
        if (uniform->host && !uniform->used && value->feed != FEED_KEYS) continue;
        const char *type =
            uniform->length ? text_format(&job->work, "%s[%d]", uniform->type_name, uniform->length)
                            : uniform->type_name;
        add(job, list,
            json_pack("{ss ss sb sb sO}", "name", uniform->name, "type", type, "used",
                      uniform->used, "builtin", value->feed > FEED_KEYS, "default",
                      describe_default(job, value)));
    }
    return list;
}

static const char *control_state(bool is_read, bool is_given) {
    return !is_read ? "unread" : is_given ? "given" : "missing";
}

void describe_scene(sv_job *job) {
    static const char *const kinds[] = {"buffer", "image", "sound", "finish"};
    load_scene(job);
    const Scene *scene = job->scene;
    const Passes passes = scene_passes(&job->work, scene);
    json_t *list = new_list(job);
    EACH (each, passes) {
        const Pass *pass = *each;
        const Size size =
            pass->target ? target_size(scene, pass->target, scene->start) : scene->size;
        add(job, list,
            json_pack("{ss ss si si si sO sO}", "name", as_utf8(job, pass->name), "kind",
                      draws_cube(pass) ? "cube" : kinds[pass->kind], "width", size.width, "height",
                      size.height, "steps", pass->steps, "inputs", describe_inputs(job, pass),
                      "uniforms", describe_uniforms(job, pass)));
    }
    const char *mouse = control_state(scene->reads_mouse, scene->mouse.place.count > 0);
    const char *keyboard = control_state(scene->reads_keyboard, scene->keyboard != NULL);
    void **info = arena_defer(&job->work, release);
    *info = json_pack("{ss ss ss ss si si ss sI si sb sb sO}", "dialect", scene->dialect, "host",
                      scene->host, "mouse", mouse, "keyboard", keyboard, "width", scene->size.width,
                      "height", scene->size.height, "fps", get_fact(job, "fps"), "frames",
                      (json_int_t)(scene->is_open_ended ? 0 : scene->frames), "samples",
                      scene->samples, "stateful", scene->stateful, "sound",
                      scene->sound || scene->soundtrack.count, "passes", list);
    set_json_fact(job, "info", *info, JSON_INDENT(2));
}

void describe_devices(sv_job *job) {
    const DeviceListing listing = device_list(&job->work);
    json_t *devices = new_list(job), *engines = new_list(job), *notes = new_list(job);
    EACH (device, listing.devices)
        add(job, devices,
            json_pack("{si ss ss ss ss}", "index", (int)json_array_size(devices), "kind",
                      device->kind, "renderer", device->name, "version", device->version, "id",
                      device->id));
    EACH (engine, listing.engines)
        add(job, engines,
            json_pack("{ss ss ss ss}", "kind", engine->kind, "renderer", engine->name, "version",
                      engine->version, "id", engine->id));
    EACH (note, listing.notes) add(job, notes, json_string(*note));
    void **answer = arena_defer(&job->work, release);
    *answer = json_pack("{sO sO sO}", "devices", devices, "engines", engines, "notes", notes);
    set_json_fact(job, "devices", *answer, JSON_INDENT(2));
}
