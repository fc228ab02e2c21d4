#include "base/flags.h"

#include "base/text.h"

typedef struct {
    Arena *arena;
    OptionTable *table;
    Strings words;
    int next;
    Flags flags;
} FlagReader;

const sv_option *flag_named(OptionTable *table, const char *name) {
    const sv_option *option;
    for (size_t i = 0; (option = table(i)) && !same(option->name, name);) i++;
    return option;
}

const sv_option *flag_opposite(OptionTable *table, const char *name) {
    if (starts_with(name, "no-")) return flag_named(table, name + 3);
    const sv_option *option;
    for (size_t i = 0; (option = table(i)); i++)
        if (starts_with(option->name, "no-") && same(option->name + 3, name)) break;
    return option;
}

static const sv_option *flag_lettered(OptionTable *table, char letter) {
    const sv_option *option;
    for (size_t i = 0; (option = table(i)) && option->letter != letter;) i++;
    return option;
}

/* NULL after the last. */
static const char *take_word(FlagReader *reader) {
    return reader->next < reader->words.count ? reader->words.at[reader->next++] : NULL;
}

static void add(FlagReader *reader, Flag flag) { PUSH(reader->arena, reader->flags, flag); }

static void read_long(FlagReader *reader, const char *word) {
    const char *name = text_slice(reader->arena, word + 2, strcspn(word + 2, "="));
    const char *equals = strchr(word, '=');
    const sv_option *option = flag_named(reader->table, name);
    const char *value = equals ? equals + 1 : option && option->value ? take_word(reader) : NULL;
    add(reader, (Flag){.kind = FLAG_OPTION, .word = word, .name = name, .value = value});
}

static void read_letters(FlagReader *reader, const char *word) {
    for (const char *letter = word + 1; *letter; letter++) {
        const sv_option *option = flag_lettered(reader->table, *letter);
        if (!option) {
            add(reader, (Flag){.kind = FLAG_UNKNOWN_LETTER, .word = word, .letter = *letter});
            return;
        }
        const char *value = !option->value ? NULL : letter[1] ? letter + 1 : take_word(reader);
        add(reader,
            (Flag){.kind = FLAG_OPTION, .word = word, .name = option->name, .value = value});
        if (option->value) return;
    }
}

Flags flags_parse(Arena *arena, OptionTable *table, Strings words) {
    FlagReader reader = {.arena = arena, .table = table, .words = words};
    bool options_ended = false;
    for (const char *word; (word = take_word(&reader));) {
        if (options_ended || *word != '-' || same(word, "-"))
            add(&reader, (Flag){.kind = FLAG_OPERAND, .word = word});
        else if (same(word, "--"))
            options_ended = true;
        else if (starts_with(word, "--"))
            read_long(&reader, word);
        else if (word[2] && flag_named(table, word + 1))
            add(&reader, (Flag){.kind = FLAG_ONE_DASH, .word = word});
        else
            read_letters(&reader, word);
    }
    return reader.flags;
}
