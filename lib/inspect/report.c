#include "inspect/report.h"

#include "base/path.h"
#include "encode/png_writer.h"
#include "inspect/heatmap.h"
#include "output/claims.h"
#include "output/file.h"

#include <inttypes.h>
#include <libavutil/base64.h>
#include <math.h>

/* The page has no script, and its policy lets it load nothing but its own pictures. */
static const char page_head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<style>\n"
    "body{margin:0;display:flex;height:100vh;background:#16161a;color:#ddd;font:14px sans-serif}\n"
    "main,aside{overflow:auto;padding:0 16px 16px}main{flex:3}aside{flex:2;background:#202026}\n"
    "h1{font-size:18px}h2{font-size:15px}a{color:#9cf}figure{margin:12px 0}\n"
    "img{width:100%;image-rendering:pixelated;display:block}\n"
    "table{border-collapse:collapse;width:100%}td,th{padding:0 8px;text-align:right}\n"
    "aside td:first-child,aside th:first-child{text-align:left;padding-left:0}\n"
    "main td{font:13px monospace;vertical-align:top;width:1%;color:#bbb}\n"
    "main td:last-child{text-align:left;width:auto;color:#eee;white-space:pre-wrap;"
    "overflow-wrap:anywhere;tab-size:4}\n"
    ":target{outline:2px solid #9cf}.scale{height:10px;margin:4px 0}\n"
    "@media(max-width:800px){body{flex-direction:column-reverse;height:auto}}\n"
    "</style>\n";

typedef struct {
    Arena *arena;
    const Shares *shares;
    OutFile *file;
    Builder text; /* not yet written */
    /* A picture's bytes that wait for more, since base64 takes three at a time. */
    uint8_t waiting[3 * 1024];
    int waiting_count;
} Page;

static bool flush(Page *p) {
    const size_t size = (size_t)p->text.count;
    p->text.count = 0;
    return !size || file_write(p->file, p->text.at, size);
}

static void add_text(Page *p, const char *text, size_t length) {
    for (const char *at = text; at < text + length; at++) {
        if (strchr("&<>\"'", *at))
            append_format(p->arena, &p->text, "&#%d;", *at);
        else
            append_bytes(p->arena, &p->text, *at > 0 && *at < ' ' && *at != '\t' ? " " : at, 1);
    }
}

static void add_name(Page *p, const char *name) {
    name = as_utf8(p->arena, name);
    add_text(p, name, strlen(name));
}

/* ---- Pictures ---- */

static bool write_png(ByteStore store, const Picture *picture) {
    PngWriter *writer =
        png_writer_open(store, (PngShape){picture->width, picture->height, .depth = 8});
    const bool written = writer && png_writer_add(writer, picture);
    png_writer_close(writer);
    return written;
}

static bool write_waiting(Page *p) {
    char text[AV_BASE64_SIZE(sizeof p->waiting)];
    av_base64_encode(text, sizeof text, p->waiting, p->waiting_count);
    p->waiting_count = 0;
    return file_write(p->file, text, strlen(text));
}

static bool write_base64(void *page, int64_t position, const void *bytes, size_t size) {
    (void)position;
    Page *p = page;
    for (size_t i = 0; i < size; i++) {
        p->waiting[p->waiting_count++] = ((const uint8_t *)bytes)[i];
        if (p->waiting_count == COUNT(p->waiting) && !write_waiting(p)) return false;
    }
    return true;
}

static void add_picture(Page *p, const char *id, const Picture *picture) {
    const ByteStore store = {p->arena->log, p->file->name, true, p, .write_at = write_base64};
    append_format(p->arena, &p->text,
                  "<figure><img id=\"%s\" alt=\"%s\" src=\"data:image/png;base64,", id, id);
    if (!flush(p) || !write_png(store, picture) || !write_waiting(p)) arena_escape(p->arena);
    append(p->arena, &p->text, "\">\n");
}

static void add_pictures(Page *p, const Profile *profile, const Heatmap *heatmap) {
    add_picture(p, "frame", &profile->picture);
    append_format(p->arena, &p->text, "<figcaption>Frame %" PRId64 "</figcaption></figure>\n",
                  profile->frame);
    add_picture(p, "heat", &heatmap->picture);
    append(p->arena, &p->text, "<div class=\"scale\" style=\"background:linear-gradient(90deg");
    for (int i = 0; i < HEAT_STOPS; i++)
        append_format(p->arena, &p->text, ",rgb(%d,%d,%d)", heat_colors[i][0], heat_colors[i][1],
                      heat_colors[i][2]);
    append_format(p->arena, &p->text,
                  ")\"></div><figcaption>Each pixel's own work, from 0 to %.0f operations or more"
                  "</figcaption></figure>\n",
                  heatmap->most);
}

/* ---- Tables ---- */

static void add_source(Page *p, int number, double costliest) {
    const SourceWork *each = &p->shares->sources.at[number];
    append(p->arena, &p->text, "<h2>");
    add_name(p, each->source->name);
    append(p->arena, &p->text, "</h2>\n<table>\n");
    const char *at = each->source->text;
    for (int line = 1; line <= each->line_count && *at; line++) {
        const size_t length = strcspn(at, "\n");
        const double work = each->lines[line];
        append_format(p->arena, &p->text, "<tr id=\"s%d-%d\"", number, line);
        if (work > 0)
            append_format(p->arena, &p->text,
                          " style=\"background:rgba(200,50,40,%.3f)\"><td>%.1f%%",
                          0.85 * sqrt(work / costliest), 100 * share_of(p->shares, work));
        append_format(p->arena, &p->text, "%s<td>%d<td>", work > 0 ? "" : "><td>", line);
        add_text(p, at, length);
        append(p->arena, &p->text, "</tr>\n");
        at += length + (at[length] == '\n');
    }
    append(p->arena, &p->text, "</table>\n");
}

static void add_sources(Page *p) {
    double costliest = 0;
    EACH (each, p->shares->sources)
        for (int line = 1; line <= each->line_count; line++)
            costliest = fmax(costliest, each->lines[line]);
    for (int i = 0; i < p->shares->sources.count; i++) add_source(p, i, costliest);
}

/* Starts a row with a link to the place. */
static void add_link(Page *p, Place place, const char *text) {
    int number = 0;
    while (number < p->shares->sources.count &&
           !same(p->shares->sources.at[number].source->name, place.source->name))
        number++;
    append_format(p->arena, &p->text, "<tr><td><a href=\"#s%d-%d\">", number, place_line(place));
    add_name(p, text);
    append(p->arena, &p->text, "</a>");
}

static void add_tables(Page *p) {
    const Shares *s = p->shares;
    append(p->arena, &p->text, "<table id=\"functions\"><tr><th>Function<th>Own<th>With calls\n");
    EACH (function, s->functions) {
        add_link(p, function->place, function->name);
        append_format(p->arena, &p->text, "<td>%.1f%%<td>%.1f%%\n",
                      100 * share_of(s, function->own), 100 * share_of(s, function->with_calls));
    }
    append(p->arena, &p->text, "</table>\n");
    if (!s->loops.count) return;
    append(p->arena, &p->text,
           "<p></p><table id=\"loops\"><tr><th>Loop<th>Runs a pixel<th>Mean trips<th>Most\n");
    EACH (loop, s->loops) {
        add_link(p, loop->place,
                 text_format(p->arena, "%s:%d", path_name(loop->place.source->name),
                             place_line(loop->place)));
        append_format(p->arena, &p->text, "<td>%.2f<td>%.1f<td>%u\n", loop->entries / s->pixels,
                      loop->trips / loop->entries, loop->most);
    }
    append(p->arena, &p->text, "</table>\n");
}

static void write_page(Page *p, const char *title, const Profile *profile, const Heatmap *heatmap) {
    append_format(p->arena, &p->text, "%s<title>Profile of ", page_head);
    add_name(p, title);
    append(p->arena, &p->text, "</title>\n<main>\n");
    add_sources(p);
    append(p->arena, &p->text, "</main>\n<aside>\n<h1>");
    add_name(p, title);
    append_format(p->arena, &p->text, ": %.0f operations a pixel</h1>\n",
                  p->shares->total / p->shares->pixels);
    add_pictures(p, profile, heatmap);
    add_tables(p);
    append(p->arena, &p->text, "</aside>\n</html>\n");
    if (!flush(p)) arena_escape(p->arena);
}

/* ---- Files ---- */

void check_profile_files(Arena *arena, const Settings *settings, const Inputs *inputs) {
    const struct {
        const char *option, *path, *extensions;
    } files[] = {{"heatmap", settings->heatmap, "png"}, {"report", settings->report, "html|htm"}};
    Claims claims = {0};
    for (int i = 0; i < COUNT(files); i++) {
        if (!files[i].path) continue;
        if (word_index(path_extension(files[i].path), files[i].extensions) < 0)
            reject(arena, SV_USAGE, "--%s %s: name a .%s file; --json prints the numbers",
                   files[i].option, files[i].path, word_at(arena, files[i].extensions, 0));
        PUSH(arena, claims, (Claim){files[i].path, .is_written = true});
    }
    refuse_clashes(arena, claims, inputs);
}

static void close_file(void *file) { file_close(file); }

static OutFile *create(Arena *arena, const Settings *settings, const char *path) {
    void **owner = arena_defer(arena, close_file);
    *owner = file_create(arena->log, path, settings->no_clobber == SWITCH_ON);
    if (!*owner) arena_escape(arena);
    return *owner;
}

void write_profile_files(Arena *outer, const Scene *scene, const Profile *profile) {
    const Settings *settings = &scene->settings;
    if (!profile->heat) return;
    Arena *arena = arena_child(outer);
    const Heatmap heatmap = draw_heatmap(arena, profile);
    OutFile *files[2];
    int count = 0;
    if (settings->heatmap) {
        OutFile *file = files[count++] = create(arena, settings, settings->heatmap);
        if (!write_png(file_store(file), &heatmap.picture)) arena_escape(arena);
    }
    if (settings->report) {
        Page page = {arena, &profile->shares, .file = create(arena, settings, settings->report)};
        write_page(&page, path_name(settings->shader.path), profile, &heatmap);
        files[count++] = page.file;
    }
    for (int i = 0; i < count; i++)
        if (!file_sync(files[i])) arena_escape(arena);
    if (!files_publish(files, count)) arena_escape(arena);
    arena_free(arena);
}
