#include "options/reading.h"

#include "base/text.h"

void reject_from(Arena *arena, const char *where, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *problem = text_format_v(arena, format, args);
    va_end(args);
    if (where) reject(arena, SV_SHADER, "%s: error: %s", where, problem);
    reject(arena, SV_USAGE, "%s", problem);
}

void reject_value(const Reading *reading, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *problem = text_format_v(reading->arena, format, args);
    va_end(args);
    reject_from(reading->arena, reading->origin.where, "--%s '%.200s': %s",
                reading->option->about.name, reading->value ? reading->value : "", problem);
}
