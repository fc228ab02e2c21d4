#include "dialect/keyed.h"

#include "dialect/controls.h"
#include "dialect/matching.h"
#include "dialect/sheet_numbers.h"
#include "dialect/wiring.h"

#include <math.h>

typedef struct {
    Loader *loader;
    Sheet sheet;
    char mark;
    bool from_command;
} KeyFile;

/* ---- What a column names ---- */

typedef struct {
    Value *value;
    int first, width;
} Aim;
typedef LIST(Aim) Aims;

typedef int Comparison(const char *a, const char *b, size_t length);

/* Negative if it is none. */
static int component_named(const char *suffix) {
    return word_index(suffix, ".x|.y|.z|.w|.r|.g|.b|.a") % 4;
}

/* NAME, NAME.x, NAME[2] or NAME[2].x. The width is 0 if it is no part of this uniform. */
static Aim aim_at(Value *value, const char *name, Comparison *compare) {
    const GlslUniform *uniform = &value->uniform;
    if (compare(name, uniform->name, strlen(uniform->name)) != 0) return (Aim){0};
    name += strlen(uniform->name);
    Aim aim = {value, 0, value_count(value)};
    if (name[0] == '[' && is_digit(name[1])) {
        char *end = NULL;
        const long index = strtol(name + 1, &end, 10);
        if (*end != ']' || index >= uniform->length) return (Aim){0};
        aim.width = uniform->rows * uniform->columns;
        aim.first = (int)index * aim.width;
        name = end + 1;
    }
    if (!*name) return aim;
    const int component = component_named(name);
    if (component < 0 || component >= uniform->rows || aim.width != uniform->rows) return (Aim){0};
    return (Aim){value, aim.first + component, 1};
}

typedef struct {
    const ShaderFile *file;
    Pass *pass;
} FilePass;
typedef LIST(FilePass) FilePasses;

static FilePasses all_passes(const Loader *loader) {
    FilePasses passes = {0};
    EACH (file, loader->files) {
        EACH (pass, (*file)->passes) PUSH(loader->arena, passes, (FilePass){*file, *pass});
        if ((*file)->sound) PUSH(loader->arena, passes, (FilePass){*file, (*file)->sound});
    }
    return passes;
}

static Aims aims_of(Arena *arena, FilePasses passes, const char *header, Comparison *compare) {
    const char *colon = strrchr(header, ':'), *name = colon ? colon + 1 : header;
    const char *wanted = colon ? text_slice(arena, header, (size_t)(colon - header)) : NULL;
    Aims aims = {0};
    EACH (each, passes) {
        if (!names_pass(wanted, each->file, each->pass->name)) continue;
        Aim found = {0};
        EACH (value, each->pass->values) {
            const Aim aim = aim_at(value, name, compare);
            if (aim.width) found = aim; /* the user's comes after ours */
        }
        if (found.width &&
            (wanted || !shader_claims_uniform(each->file, found.value->uniform.name)))
            PUSH(arena, aims, found);
    }
    return aims;
}

static bool holds_numbers(const Sheet *sheet, const Column *column) {
    EACH (cell, column->cells)
        if (strchr("0123456789+-.#", sheet->texts.at[cell->text])) return true;
    return false;
}

static _Noreturn void reject_column(const Sheet *sheet, FilePasses passes, const Column *column) {
    Builder names = {0};
    append(sheet->arena, &names, "mouse.x|mouse.y");
    EACH (each, passes)
        EACH (value, each->pass->values)
            append_format(sheet->arena, &names, "|%s", value->uniform.name);
    const char *hint = did_you_mean(sheet->arena, column->name, names.at);
    reject_row(sheet, sheet->header_row, "the shader has no uniform '%.80s'%s", column->name,
               *hint ? hint : "; 'shadervid info' lists them");
}

/* ---- Uniforms ---- */

static void note_clock(const KeyFile *file, Keys keys) {
    if (file->sheet.in_frames) PUSH(file->loader->arena, file->loader->scene->frame_keys, keys);
}

static Keys read_keys(const KeyFile *file, const Column *column, Aim aim) {
    Arena *arena = file->loader->arena;
    const int count = column->cells.count;
    Keys keys = {NEW_ARRAY(arena, Key, count), 0, count};
    double *numbers = NEW_ARRAY(arena, double, (size_t)count *(size_t)aim.width);
    EACH (cell, column->cells) {
        cell_numbers(&file->sheet, file->mark, column, cell, aim.width, numbers);
        for (int i = 0; i < aim.width; i++)
            if (!value_can_hold(aim.value, numbers[i]))
                reject_row(&file->sheet, cell->row, "%g does not fit %.80s, whose type is %s",
                           numbers[i], column->name, aim.value->uniform.type_name);
        keys.at[keys.count++] = (Key){cell_time(&file->sheet, file->mark, cell), numbers};
        numbers += aim.width;
    }
    keys_sort(arena, keys);
    note_clock(file, keys);
    return keys;
}

static bool command_sets(const Loader *loader, const char *name) {
    EACH (setting, loader->command.uniforms)
        if (same(setting->name, name)) return true;
    return false;
}

/* The components that no column names stay as -u or the shader has them. */
static void add_track(const KeyFile *file, Aim aim, Keys keys) {
    Arena *arena = file->loader->arena;
    Value *value = aim.value;
    if (command_sets(file->loader, value->uniform.name)) {
        if (!file->from_command) return;
        if (aim.width == value_count(value))
            warn(arena->log, SV_USAGE, "-u %s has no effect, since %s has keys for it",
                 value->uniform.name, file->sheet.path);
    }
    if (!value->feed && value->uniform.initial)
        set_key(arena, value, (Key){0, value->uniform.initial});
    value->feed = FEED_KEYS;
    PUSH(arena, value->tracks, (Track){.first = aim.first, .width = aim.width, .keys = keys});
}

static void apply_column(const KeyFile *file, FilePasses passes, const Column *column) {
    const Sheet *sheet = &file->sheet;
    Aims aims = aims_of(sheet->arena, passes, column->name, strncmp);
    if (!aims.count) aims = aims_of(sheet->arena, passes, column->name, strncasecmp);
    if (!aims.count && holds_numbers(sheet, column)) reject_column(sheet, passes, column);
    if (!aims.count) return; /* remarks */
    const Keys keys = read_keys(file, column, aims.at[0]);
    EACH (aim, aims) {
        if (aim->width != aims.at[0].width)
            reject_row(sheet, sheet->header_row,
                       "the passes give %.80s different types; name one, as PASS:%.80s",
                       column->name, column->name);
        add_track(file, *aim, keys);
    }
}

/* ---- The pointer ---- */

static int mouse_axis(const Column *column) { return word_index(column->name, "mouse.x|mouse.y"); }

static void read_axis(const KeyFile *file, const Column *column, Keys *drag) {
    const Sheet *sheet = &file->sheet;
    EACH (cell, column->cells) {
        double *place = NULL;
        if (!same_caseless(sheet->texts.at + cell->text, "up")) {
            place = NEW_ARRAY(file->loader->arena, double, 2);
            place[0] = place[1] = NAN;
            double *fraction = place + mouse_axis(column);
            cell_numbers(sheet, file->mark, column, cell, 1, fraction);
            if (fabs(*fraction) > MOUSE_REACH)
                reject_row(sheet, cell->row, "give %s in fractions of the picture, not pixels",
                           column->name);
        }
        PUSH(sheet->arena, *drag, (Key){cell_time(sheet, file->mark, cell), place});
    }
}

static void apply_drag(const KeyFile *file, Keys drag) {
    Scene *scene = file->loader->scene;
    if (file->loader->command.mouse.count) {
        if (!file->from_command) return;
        warn(file->loader->arena->log, SV_USAGE, "--mouse has no effect, since %s has keys for it",
             file->sheet.path);
    }
    scene->mouse = mouse_through(file->loader->arena, drag);
    EACH (track, scene->mouse.place) note_clock(file, track->keys);
    note_clock(file, scene->mouse.button.keys);
}

static void apply_file(Loader *loader, InputPath path, SheetTotals *totals) {
    KeyFile file = {loader, sheet_read(loader->inputs, path, totals), 0, path.trusted};
    file.mark = decimal_mark_of(&file.sheet);
    const FilePasses passes = all_passes(loader);
    Keys drag = {0};
    EACH (column, file.sheet.columns) {
        if (!column->cells.count) continue;
        for (const Column *earlier = file.sheet.columns.at; earlier < column; earlier++)
            if (earlier->cells.count && same(earlier->name, column->name))
                reject_row(&file.sheet, file.sheet.header_row, "two columns are named %.80s",
                           column->name);
        if (mouse_axis(column) >= 0)
            read_axis(&file, column, &drag);
        else
            apply_column(&file, passes, column);
    }
    if (drag.count) apply_drag(&file, drag);
    arena_free(file.sheet.arena);
}

void apply_key_files(Loader *loader) {
    const Settings *settings = &loader->scene->settings;
    SheetTotals totals = {0};
    EACH (path, settings->key_files) {
        settings_blame(loader->arena->log, settings, "keys");
        apply_file(loader, *path, &totals);
    }
    log_blame(loader->arena->log, NULL);
}

/* ---- Easing ---- */

/* By NAME, or by NAME.x for a column of that name. */
static bool names_track(const char *wanted, const char *name, const Track *track) {
    if (!wanted || (starts_with(name, wanted) && strchr(".[", name[strlen(wanted)]))) return true;
    return starts_with(wanted, name) && track->width == 1 &&
           component_named(wanted + strlen(name)) == track->first;
}

/* Returns whether any that it names moves. */
static bool ease_tracks(Tracks tracks, const char *name, const EaseSetting *ease) {
    bool moves = false;
    EACH (track, tracks) {
        if (!names_track(ease->name, name, track)) continue;
        track->ease = ease->kind;
        moves |= track->keys.count > 1;
    }
    return moves;
}

static void apply_ease(Loader *loader, FilePasses passes, const EaseSetting *ease) {
    Scene *scene = loader->scene;
    bool moves = !ease->pass && ease_tracks(scene->mouse.place, "mouse", ease);
    Builder names = {0};
    append(loader->arena, &names, "mouse");
    EACH (each, passes) {
        if (!names_pass(ease->pass, each->file, each->pass->name)) continue;
        EACH (value, each->pass->values) {
            moves |= ease_tracks(value->tracks, value->uniform.name, ease);
            if (value->tracks.count)
                append_format(loader->arena, &names, "|%s", value->uniform.name);
        }
    }
    scene->eases |= moves || ease->name;
    /* A pragma is not at fault if the command line took its keys away. */
    if (moves || !ease->name || (ease->where && command_sets(loader, ease->name))) return;
    log_blame(loader->arena->log, ease->where);
    warn(loader->arena->log, SV_USAGE,
         "--ease %s has no effect, since nothing of that name has two keys%s",
         ease->pass ? text_format(loader->arena, "%s:%s", ease->pass, ease->name) : ease->name,
         word_in(ease->name, names.at) ? "" : did_you_mean(loader->arena, ease->name, names.at));
    log_blame(loader->arena->log, NULL);
}

void apply_eases(Loader *loader) {
    if (!loader->scene->settings.eases.count) return;
    const FilePasses passes = all_passes(loader);
    /* One that has a name beats one for all, and one with a pass too beats that. */
    for (int named = 0; named < 3; named++)
        EACH (ease, loader->scene->settings.eases)
            if ((ease->name != NULL) + (ease->pass != NULL) == named)
                apply_ease(loader, passes, ease);
}
