#include "inspect/answer.h"

#include "base/encoding.h"
#include "inspect/wording.h"

#include <math.h>

static void release(void *json) { json_decref(json); }

static void require_memory(Arena *arena, bool had) {
    if (had) return;
    fail_memory(arena->log);
    arena_escape(arena);
}

json_t *pack(Arena *arena, const char *format, ...) {
    void **owner = arena_defer(arena, release);
    va_list args;
    va_start(args, format);
    *owner = json_vpack_ex(NULL, 0, format, args);
    va_end(args);
    require_memory(arena, *owner != NULL);
    return *owner;
}

void put(Arena *arena, json_t *object, const char *key, json_t *value) {
    require_memory(arena, json_object_set(object, key, value) == 0);
}

void add_item(Arena *arena, json_t *list, json_t *item) {
    require_memory(arena, json_array_append(list, item) == 0);
}

const char *as_utf8(Arena *arena, const char *text) {
    return decode_text(arena, text, strlen(text));
}

json_t *place_json(Arena *arena, Place place) {
    return pack(arena, "{ss si}", "file", as_utf8(arena, place.source->name), "line",
                place_line(place));
}

static json_t *scalar_json(Arena *arena, BaseType base, Word word) {
    if (base == TYPE_BOOL) return pack(arena, "b", (int)word.u);
    if (base != TYPE_FLOAT)
        return pack(arena, "I", base == TYPE_UINT ? (json_int_t)word.u : (json_int_t)word.i);
    return isfinite(word.f) ? pack(arena, "f", (double)word.f)
                            : pack(arena, "s", float_text(arena, word.f));
}

json_t *part_json(Arena *arena, const Told *told, int part) {
    const NotePart *own = &told->note->parts.at[part];
    const Word *words = told->words + own->first;
    if (!type_is_numeric(own->type)) return pack(arena, "n");
    if (own->count == 1) return scalar_json(arena, own->type->base, *words);
    json_t *list = pack(arena, "[]");
    for (int i = 0; i < own->count; i++)
        add_item(arena, list, scalar_json(arena, own->type->base, words[i]));
    return list;
}

json_t *floats_json(Arena *arena, const float *values, int count) {
    json_t *list = pack(arena, "[]");
    for (int i = 0; i < count; i++)
        add_item(arena, list, scalar_json(arena, TYPE_FLOAT, (Word){.f = values[i]}));
    return list;
}

json_t *point_json(Arena *arena, const Pass *pass, Point point) {
    return draws_cube(pass) ? pack(arena, "[iii]", point.x, point.y, point.face)
                            : pack(arena, "[ii]", point.x, point.y);
}

json_t *frames_json(Arena *arena, FrameList frames) {
    json_t *list = pack(arena, "[]");
    for (int64_t i = 0; i < frames_count(frames); i++)
        add_item(arena, list, pack(arena, "I", (json_int_t)frames_at(frames, i)));
    return list;
}
