#include "scene/track.h"

/* The last key that is not after the time, or else the first. */
static const Key *key_before(Keys keys, double time) {
    const Key *before = keys.at;
    for (const Key *latest = before + keys.count - 1; before < latest;) {
        const Key *middle = before + (latest - before + 1) / 2;
        if (middle->time <= time)
            before = middle;
        else
            latest = middle - 1;
    }
    return before;
}

static double eased(Ease ease, double part) {
    switch (ease) {
    case EASE_SMOOTH: return part * part * (3 - 2 * part);
    case EASE_IN: return part * part;
    case EASE_OUT: return part * (2 - part);
    default: return part;
    }
}

/* Catmull and Rom's: that of the line through its neighbours. A jump ends a curve. */
static double slope_at(Keys keys, const Key *key, int component) {
    const Key *from = key > keys.at && key[-1].time < key->time ? key - 1 : key;
    const Key *to = key + 1 < keys.at + keys.count && key[1].time > key->time ? key + 1 : key;
    return (to->numbers[component] - from->numbers[component]) / (to->time - from->time);
}

/* How far Hermite's cubic lies from the straight line to the next key. */
static double bulge(Keys keys, const Key *key, int component, double part) {
    const double span = key[1].time - key->time;
    const double rise = key[1].numbers[component] - key->numbers[component];
    const double leaving = slope_at(keys, key, component) * span - rise;
    const double arriving = slope_at(keys, key + 1, component) * span - rise;
    return part * (1 - part) * (leaving * (1 - part) - arriving * part);
}

void track_at(const Track *track, double time, double *numbers) {
    const Keys keys = track->keys;
    const Key *key = key_before(keys, time);
    numbers += track->first;
    memcpy(numbers, key->numbers, (size_t)track->width * sizeof *numbers);
    if (track->ease == EASE_STEP || time <= key->time || key == keys.at + keys.count - 1) return;
    const double part = (time - key->time) / (key[1].time - key->time);
    for (int i = 0; i < track->width; i++) {
        numbers[i] += eased(track->ease, part) * (key[1].numbers[i] - key->numbers[i]);
        if (track->ease == EASE_SPLINE) numbers[i] += bulge(keys, key, i, part);
    }
}

void tracks_at(Tracks tracks, double time, double *numbers) {
    EACH (track, tracks) track_at(track, time, numbers);
}

Tracks tracks_slice(Arena *arena, Tracks tracks, int first, int width) {
    Tracks slices = {0};
    EACH (track, tracks) {
        const int from = MAX(first, track->first);
        const int to = MIN(first + width, track->first + track->width);
        if (from >= to) continue;
        Track slice = {.first = from - first, .width = to - from, .ease = track->ease};
        EACH (key, track->keys)
            PUSH(arena, slice.keys, (Key){key->time, key->numbers + (from - track->first)});
        PUSH(arena, slices, slice);
    }
    return slices;
}

static int by_time(const void *a, const void *b, void *given) {
    const int first = *(const int *)a, second = *(const int *)b;
    const Key *keys = given;
    if (keys[first].time == keys[second].time) return first - second;
    return keys[first].time < keys[second].time ? -1 : 1;
}

void keys_sort(Arena *arena, Keys keys) {
    int in_order = 1;
    while (in_order < keys.count && keys.at[in_order - 1].time <= keys.at[in_order].time)
        in_order++;
    if (in_order >= keys.count) return;
    Arena *scratch = arena_child(arena);
    int *order = NEW_ARRAY(scratch, int, keys.count);
    for (int i = 0; i < keys.count; i++) order[i] = i;
    qsort_r(order, (size_t)keys.count, sizeof *order, by_time, keys.at);
    Key *sorted = NEW_ARRAY(scratch, Key, keys.count);
    for (int i = 0; i < keys.count; i++) sorted[i] = keys.at[order[i]];
    memcpy(keys.at, sorted, (size_t)keys.count * sizeof *sorted);
    arena_free(scratch);
}
