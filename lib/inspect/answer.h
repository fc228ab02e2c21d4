/* The JSON that debug and profile answer with. Each value belongs to the arena, and what holds it
 * takes a reference of its own. */
#pragma once

#include "dialect/view.h"
#include "inspect/follow.h"

#include <jansson.h>

/* As json_pack(). Give it values with O, and never with o. */
json_t *pack(Arena *arena, const char *format, ...);
void put(Arena *arena, json_t *object, const char *key, json_t *value);
void add_item(Arena *arena, json_t *list, json_t *item);
/* A name need not be UTF-8. */
const char *as_utf8(Arena *arena, const char *text);
/* An object with "file" and "line". */
json_t *place_json(Arena *arena, Place place);
/* One number, or a list of them. What is not finite is "NaN", "inf" or "-inf". */
json_t *part_json(Arena *arena, const Told *told, int part);
json_t *floats_json(Arena *arena, const float *values, int count);
json_t *point_json(Arena *arena, const Pass *pass, Point point);
json_t *frames_json(Arena *arena, FrameList frames);
