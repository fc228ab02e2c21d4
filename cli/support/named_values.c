#include "support/named_values.h"

void named_add(Arena *arena, NamedValues *values, const char *name, const char *value) {
    PUSH(arena, *values, (NamedValue){name, value});
}

void named_add_all(Arena *arena, NamedValues *values, NamedValues from, const char *except) {
    EACH (each, from)
        if (!word_in(each->name, except)) PUSH(arena, *values, *each);
}

NamedValues named_copy(Arena *arena, NamedValues values) {
    NamedValues copy = {0};
    EACH (each, values)
        named_add(arena, &copy, text_copy(arena, each->name),
                  each->value ? text_copy(arena, each->value) : NULL);
    return copy;
}

const char *named_get(NamedValues values, const char *name, const char *otherwise) {
    for (int i = values.count; i-- > 0;)
        if (same(values.at[i].name, name) && values.at[i].value) return values.at[i].value;
    return otherwise;
}

long long named_integer(NamedValues values, const char *name) {
    return strtoll(named_get(values, name, "0"), NULL, 10);
}

Strings named_list(Arena *arena, NamedValues values, const char *name) {
    Strings list = {0};
    EACH (each, values)
        if (same(each->name, name)) PUSH(arena, list, each->value);
    return list;
}

static const char *without_no(const char *name) {
    return starts_with(name, "no-") ? name + 3 : name;
}

bool named_switch(NamedValues values, const char *name) {
    for (int i = values.count; i-- > 0;) {
        const NamedValue given = values.at[i];
        const bool opposite = starts_with(given.name, "no-") != starts_with(name, "no-");
        if (!same(without_no(given.name), without_no(name))) continue;
        bool yes = true;
        if (given.value) parse_yes_no(given.value, &yes);
        return yes != opposite;
    }
    return false;
}
