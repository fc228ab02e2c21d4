#include "job/kept.h"

#include "base/bounds.h"
#include "base/text.h"

static LiveValue named(Arena *arena, const char *target) {
    if (!target) reject(arena, SV_USAGE, "a uniform or a texture needs a name");
    const char *colon = strrchr(target, ':');
    return (LiveValue){.pass = colon ? text_slice(arena, target, (size_t)(colon - target)) : NULL,
                       .name = colon ? colon + 1 : target};
}

LiveValue given_numbers(Arena *arena, const char *target, const double *numbers, size_t count) {
    LiveValue value = named(arena, target);
    if (!numbers || !count || count > INT32_MAX)
        reject(arena, SV_USAGE, "%s: give a number for each of the uniform's parts", target);
    value.numbers = numbers;
    value.count = (int)count;
    return value;
}

LiveValue given_picture(Arena *arena, const char *target, CallersPixels pixels) {
    LiveValue value = named(arena, target);
    if (pixels.type != SV_PIXEL_U8 && pixels.type != SV_PIXEL_F32)
        reject(arena, SV_USAGE, "%s: the pixels must be SV_PIXEL_U8 or SV_PIXEL_F32", target);
    if (pixels.channels != 1 && pixels.channels != 3 && pixels.channels != 4)
        reject(arena, SV_USAGE, "%s: a picture has 1, 3 or 4 channels, not %d", target,
               pixels.channels);
    if (!pixels.top || !pixels.width || !pixels.height)
        reject(arena, SV_USAGE, "%s: the picture has no pixels", target);
    if (MAX(pixels.width, pixels.height) > LIMIT_TEXTURE_SIDE ||
        pixels.width * pixels.height > LIMIT_TEXTURE_PIXELS)
        reject(arena, SV_INPUT, "%s: %zux%zu is past the limit of %d a side and %d pixels", target,
               pixels.width, pixels.height, LIMIT_TEXTURE_SIDE, LIMIT_TEXTURE_PIXELS);
    const PixelType type = pixels.type == SV_PIXEL_U8 ? PIXELS_U8 : PIXELS_F32;
    const size_t row = pixels.width * pixel_size(type);
    if (pixels.stride < row / 4 * (size_t)pixels.channels)
        reject(arena, SV_USAGE, "%s: a stride of %zu bytes is less than a row", target,
               pixels.stride);
    value.picture = (Picture){(int)pixels.width, (int)pixels.height, type, NULL, (ptrdiff_t)row};
    return value;
}

/* One channel is grey, and a missing alpha is 1. Inlined, so that `size` is a constant. */
static inline void widen_row(uint8_t *to, const uint8_t *from, size_t count, size_t channels,
                             const void *one, size_t size) {
    const size_t step = channels == 1 ? 0 : size;
    for (size_t x = 0; x < count; x++, to += 4 * size, from += channels * size) {
        for (size_t c = 0; c < 3; c++) memcpy(to + c * size, from + c * step, size);
        memcpy(to + 3 * size, one, size);
    }
}

static void copy_pixels(const Picture *to, CallersPixels from) {
    const size_t channels = (size_t)from.channels;
    for (int y = 0; y < to->height; y++) {
        const uint8_t *row = (const uint8_t *)from.top + (size_t)y * from.stride;
        if (channels == 4)
            memcpy(picture_row(to, y), row, (size_t)to->stride);
        else if (to->type == PIXELS_U8)
            widen_row(picture_row(to, y), row, from.width, channels, &(uint8_t){UINT8_MAX}, 1);
        else
            widen_row(picture_row(to, y), row, from.width, channels, &(float){1}, sizeof(float));
    }
}

static bool has_target(const LiveValue *value, const char *pass, const char *name) {
    return same(value->name, name) && (value->pass == pass || same_caseless(value->pass, pass));
}

static Kept *kept_new(Log *log, LiveValue value) {
    const size_t name_size = strlen(value.name) + 1;
    const size_t pass_size = value.pass ? strlen(value.pass) + 1 : 0;
    Kept *fresh = allocate(log, 1, sizeof *fresh + name_size + pass_size);
    if (!fresh) return NULL;
    fresh->value.name = memcpy(fresh->names, value.name, name_size);
    if (value.pass) fresh->value.pass = memcpy(fresh->names + name_size, value.pass, pass_size);
    return fresh;
}

/* Finds or makes the one for this target, and moves it to the end. */
static Kept *newest(Log *log, KeptValues *kept, LiveValue value) {
    Kept *found = NULL, **link = &kept->first;
    while (*link) {
        const LiveValue *each = &(*link)->value;
        if (has_target(each, value.pass, value.name) && !each->numbers == !value.numbers) {
            found = *link;
            *link = found->next;
            found->next = NULL;
        } else {
            link = &(*link)->next;
        }
    }
    return *link = found ? found : kept_new(log, value);
}

const LiveValue *kept_put(Log *log, KeptValues *kept, LiveValue value, CallersPixels pixels) {
    void *data = value.numbers
                     ? allocate(log, (size_t)value.count, sizeof(double))
                     : allocate(log, (size_t)value.picture.height, (size_t)value.picture.stride);
    Kept *entry = data ? newest(log, kept, value) : NULL;
    if (!entry) {
        free(data);
        return NULL;
    }
    if (value.numbers) {
        value.numbers = memcpy(data, value.numbers, (size_t)value.count * sizeof(double));
    } else {
        value.picture.top = data;
        copy_pixels(&value.picture, pixels);
    }
    free(entry->data);
    entry->data = data;
    value.pass = entry->value.pass;
    value.name = entry->value.name;
    value.revision = ++kept->revisions;
    entry->value = value;
    return &entry->value;
}

bool kept_copy(Log *log, KeptValues *to, const KeptValues *from) {
    for (const Kept *each = from->first; each; each = each->next) {
        const Picture *picture = &each->value.picture;
        const CallersPixels pixels = {
            .top = picture->top, .stride = (size_t)picture->stride, .channels = 4};
        if (!kept_put(log, to, each->value, pixels)) return false;
    }
    return true;
}

static void drop(Kept **link) {
    Kept *entry = *link;
    *link = entry->next;
    free(entry->data);
    free(entry);
}

void kept_drop(KeptValues *kept, const char *pass, const char *name) {
    for (Kept **link = &kept->first; *link;) {
        const LiveValue *value = &(*link)->value;
        const bool is_element = starts_with(value->name, name) && value->name[strlen(name)] == '[';
        if ((same(value->name, name) || is_element) && (!pass || same_caseless(value->pass, pass)))
            drop(link);
        else
            link = &(*link)->next;
    }
}

void kept_free(KeptValues *kept) {
    while (kept->first) drop(&kept->first);
}
