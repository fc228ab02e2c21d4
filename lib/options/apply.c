/* Finds an option by name, and reads pragmas. */
#include "base/text.h"
#include "options/table.h"

static PRINTF(3) _Noreturn void reject_from(Arena *arena, Origin origin, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *problem = text_format_v(arena, format, args);
    va_end(args);
    if (origin.where) reject(arena, SV_SHADER, "%s: error: %s", origin.where, problem);
    reject(arena, SV_USAGE, "%s", problem);
}

void reject_value(const Reading *reading, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *problem = text_format_v(reading->arena, format, args);
    va_end(args);
    reject_from(reading->arena, reading->origin, "--%s '%.200s': %s", reading->option->about.name,
                reading->value ? reading->value : "", problem);
}

static _Noreturn void reject_unknown(Arena *arena, const char *name, Origin origin) {
    Builder names = {0};
    const sv_option *option;
    for (size_t i = 0; (option = sv_option_at(i)); i++)
        append_format(arena, &names, "--%s|", option->name);
    append(arena, &names, "--no-audio");
    const char *flag = text_format(arena, "--%.100s", name);
    const char *hint = did_you_mean(arena, flag, names.at);
    reject_from(arena, origin, "unknown option %s%s", flag, *hint ? hint : "; see --help=all");
}

/* Every switch has an opposite, with "no-" added or taken away. So has --audio. */
static const Option *find_option(Arena *arena, const char *name, Origin origin, bool *opposite) {
    const Option *option = option_named(name);
    *opposite = !option;
    if (option) return option;
    option = option_named(starts_with(name, "no-") ? name + 3 : text_format(arena, "no-%s", name));
    if (!option || (option->about.value && option->read != read_audio))
        reject_unknown(arena, name, origin);
    return option;
}

void settings_apply(Arena *arena, Settings *settings, const char *name, const char *value,
                    Origin origin) {
    bool opposite = false, on = true;
    const Option *option = find_option(arena, name, origin, &opposite);
    if (origin.where && !same(option->about.group, "scene"))
        reject_from(arena, origin, "--%s cannot be set by a pragma; give it on the command line",
                    name);
    max_align_t unused[2];
    Reading reading = {
        arena,  settings,
        option, value,
        origin, option->field == FOR_COMMAND ? (void *)unused : (char *)settings + option->field};
    if (!option->about.value || opposite) {
        if (value && !parse_yes_no(value, &on)) reject_value(&reading, "a switch takes yes or no");
        reading.value = on != opposite ? "yes" : NULL;
        if (option->about.value && reading.value) return; /* --no-audio=no */
    } else if (!value || !*value) {
        reject_from(arena, origin, "--%s needs a value: %s", name, option->about.value);
    }
    option->read(&reading);
}

void settings_apply_all(Arena *arena, Settings *settings, NamedValues arguments) {
    EACH (argument, arguments)
        settings_apply(arena, settings, argument->name, argument->value, (Origin){0});
}

/* Words as a shell would see them, with no expansion. A comment may follow them. */
static Strings split_words(Arena *arena, const char *text, Origin origin) {
    Strings words = {0};
    while (*(text += strspn(text, " \t")) && !starts_with(text, "//") &&
           !starts_with(text, "/* ")) {
        Builder word = {0};
        char quote = 0;
        for (; *text && (quote || !strchr(" \t", *text)); text++) {
            if (*text == '\\' && text[1] && quote != '\'' &&
                strchr(quote ? "\"\\" : "\"'\\ ", text[1]))
                append_bytes(arena, &word, ++text, 1);
            else if (*text == quote)
                quote = 0;
            else if (!quote && strchr("\"'", *text))
                quote = *text;
            else
                append_bytes(arena, &word, text, 1);
        }
        if (quote) reject_from(arena, origin, "the pragma has a %c with no partner", quote);
        PUSH(arena, words, built(&word));
    }
    return words;
}

void settings_apply_pragma(Arena *arena, Settings *settings, const char *text, Origin origin) {
    const Strings words = split_words(arena, text, origin);
    for (int i = 0; i < words.count; i++) {
        const char *word = words.at[i], *name = NULL, *value = NULL;
        const Option *lettered = *word == '-' ? option_lettered(word[1]) : NULL;
        if (starts_with(word, "--")) {
            const size_t length = strcspn(word + 2, "=");
            name = text_slice(arena, word + 2, length);
            value = word[2 + length] ? word + 3 + length : NULL;
        } else if (lettered) {
            name = lettered->about.name;
            value = word[2] ? word + 2 : NULL;
        } else {
            reject_from(arena, origin,
                        "'%.100s' is not an option; write the pragma as "
                        "#pragma shadervid --size 720p --duration 4",
                        word);
        }
        const Option *option = option_named(name);
        if (option && option->about.value && !value && i + 1 < words.count) value = words.at[++i];
        settings_apply(arena, settings, name, value, origin);
    }
}
