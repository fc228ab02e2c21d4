#include "options/apply.h"

#include "base/flags.h"
#include "base/text.h"
#include "options/readers.h"
#include "options/table.h"

#define ALSO_IN_TEST_CASES "frames|time|depth|dither|min-psnr|min-patch-psnr"

static _Noreturn void reject_unknown(Arena *arena, const char *name, Origin origin) {
    Builder names = {0};
    const sv_option *option;
    for (size_t i = 0; (option = sv_option_at(i)); i++)
        append_format(arena, &names, "--%s|", option->name);
    append(arena, &names, "--no-audio");
    const char *flag = text_format(arena, "--%.100s", name);
    const char *hint = did_you_mean(arena, flag, names.at);
    reject_from(arena, origin.where, "unknown option %s%s", flag,
                *hint ? hint : "; see --help=all");
}

/* Every switch has an opposite, with "no-" added or taken away. So has --audio. */
static const Option *find_option(Arena *arena, const char *name, Origin origin, bool *opposite) {
    const Option *option = option_named(name);
    *opposite = !option;
    if (option) return option;
    const sv_option *other = flag_opposite(sv_option_at, name);
    option = other ? option_named(other->name) : NULL;
    if (!option || (option->about.value && option->read != read_audio))
        reject_unknown(arena, name, origin);
    return option;
}

static void note_given(const Reading *r) {
    const Given given = {r->option->about.name, r->option->needs, r->origin.where,
                         r->origin.is_for_test, r->value != NULL};
    EACH (earlier, r->settings->given) {
        if (earlier->name != given.name) continue;
        *earlier = given;
        return;
    }
    PUSH(r->arena, r->settings->given, given);
}

void settings_apply(Arena *arena, Settings *settings, const char *name, const char *value,
                    Origin origin) {
    bool opposite = false, on = true;
    const Option *option = find_option(arena, name, origin, &opposite);
    if (origin.where && !same(option->about.group, "scene") &&
        !(origin.is_for_test && word_in(option->about.name, ALSO_IN_TEST_CASES)))
        reject_from(arena, origin.where,
                    "--%s cannot be set by a pragma; give it on the command line", name);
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
        reject_from(arena, origin.where, "--%s needs a value: %s", name, option->about.value);
    }
    option->read(&reading);
    note_given(&reading);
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
        if (quote) reject_from(arena, origin.where, "the pragma has a %c with no partner", quote);
        PUSH(arena, words, built(&word));
    }
    return words;
}

void settings_apply_pragma(Arena *arena, Settings *settings, const char *text, Origin origin) {
    const Flags flags = flags_parse(arena, sv_option_at, split_words(arena, text, origin));
    EACH (flag, flags) {
        if (flag->kind != FLAG_OPTION)
            reject_from(arena, origin.where,
                        "'%.100s' is not an option; write the pragma as "
                        "#pragma shadervid%s --size 720p --duration 4",
                        flag->word, origin.is_for_test ? "-test" : "");
        settings_apply(arena, settings, flag->name, flag->value, origin);
    }
}
