#include "decode/typeset.h"

#include "base/bounds.h"
#include "base/text.h"
#include "base/unicode.h"
#include "decode/faces.h"

#include <freetype/ftbbox.h>
#include <freetype/ftoutln.h>
#include <hb.h>
#include <math.h>
#include <raqm.h>

/* Hinting differs between versions and settings of FreeType, and outlines do not. */
#define LOAD_FLAGS (FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP)

/* The most characters of a letter and its marks that are looked for in one font. */
enum { LONGEST_CLUSTER = 16 };

/* Its glyphs, about the middle of its baseline. */
typedef LIST(FT_Outline) Line;

struct Typeset {
    FT_Library freetype;
    LIST(Line) lines;
    FT_Pos leading;  /* from one baseline to the next */
    int32_t missing; /* the first character that no font has, or 0 */
};

typedef LIST(uint32_t) Codes;

typedef struct {
    Arena *arena, *scratch;
    Faces *faces;
    Typeset *typeset;
} Setter;

static void release_freetype(void *freetype) { FT_Done_FreeType(freetype); }
static void release_layout(void *layout) { raqm_destroy(layout); }

static void *copy_of(Arena *arena, const void *items, size_t size) {
    return memcpy(arena_alloc(arena, size), items, size);
}

/* Joiners, marks of direction and variation selectors, which a font need not have. */
static bool is_invisible(uint32_t code) {
    return (code >= 0xfe00 && code <= 0xfe0f) || (code >= 0xe0100 && code <= 0xe01ef) ||
           hb_unicode_general_category(hb_unicode_funcs_get_default(), code) ==
               HB_UNICODE_GENERAL_CATEGORY_FORMAT;
}

static bool is_mark(uint32_t code) {
    const hb_unicode_general_category_t kind =
        hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
    return kind >= HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK &&
           kind <= HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
}

/* A letter and its marks share a font, since only then can they be placed together. */
static bool choose_faces(const Setter *s, raqm_t *layout, Codes codes) {
    for (int start = 0, end; start < codes.count; start = end) {
        uint32_t visible[LONGEST_CLUSTER];
        int count = 0;
        for (end = start; end < codes.count; end++) {
            const uint32_t code = codes.at[end];
            if (is_invisible(code)) continue;
            if (count && !is_mark(code)) break;
            if (count < LONGEST_CLUSTER) visible[count++] = code;
        }
        FT_Face face = faces_having(s->faces, visible, count);
        if (!face) face = faces_having(s->faces, visible, 1);
        if (!face) face = faces_first(s->faces);
        s->typeset->leading = MAX(s->typeset->leading, face->size->metrics.height);
        if (!raqm_set_freetype_face_range(layout, face, (size_t)start, (size_t)(end - start)))
            return false;
    }
    return true;
}

/* A glyph stands for a letter and its marks, of which any may be the one that is lacking. */
static void note_missing(const Setter *s, Codes codes, const raqm_glyph_t *glyph) {
    for (int i = (int)glyph->cluster; !s->typeset->missing && i < codes.count; i++)
        if (!is_invisible(codes.at[i]) && !FT_Get_Char_Index(glyph->ftface, codes.at[i]))
            s->typeset->missing = (int32_t)codes.at[i];
}

static void add_glyph(const Setter *s, Line *line, const raqm_glyph_t *glyph, FT_Pos pen) {
    if (FT_Load_Glyph(glyph->ftface, glyph->index, LOAD_FLAGS))
        reject(s->arena, SV_INPUT, "the font %s is damaged", glyph->ftface->family_name);
    FT_Outline outline = glyph->ftface->glyph->outline;
    const size_t points = (size_t)outline.n_points, contours = (size_t)outline.n_contours;
    if (!points) return;
    outline.points = copy_of(s->arena, outline.points, points * sizeof *outline.points);
    outline.tags = copy_of(s->arena, outline.tags, points * sizeof *outline.tags);
    outline.contours = copy_of(s->arena, outline.contours, contours * sizeof *outline.contours);
    FT_Outline_Translate(&outline, pen + glyph->x_offset, glyph->y_offset);
    PUSH(s->arena, *line, outline);
}

static Line set_line(const Setter *s, Codes codes) {
    Line line = {0};
    if (!codes.count) return line;
    void **owner = arena_defer(s->scratch, release_layout);
    raqm_t *layout = *owner = raqm_create();
    /* With no language, HarfBuzz would take the locale's. */
    if (!raqm_set_text(layout, codes.at, (size_t)codes.count) ||
        !raqm_set_language(layout, "und", 0, (size_t)codes.count) ||
        !choose_faces(s, layout, codes) || !raqm_set_freetype_load_flags(layout, LOAD_FLAGS) ||
        !raqm_layout(layout))
        reject(s->arena, SV_DEVICE, "out of memory");
    size_t count = 0;
    const raqm_glyph_t *glyphs = raqm_get_glyphs(layout, &count);
    FT_Pos width = 0;
    for (size_t i = 0; i < count; i++) width += glyphs[i].x_advance;
    FT_Pos pen = -width / 2;
    for (size_t i = 0; i < count; pen += glyphs[i++].x_advance)
        if (glyphs[i].index)
            add_glyph(s, &line, &glyphs[i], pen);
        else
            note_missing(s, codes, &glyphs[i]);
    raqm_destroy(layout);
    *owner = NULL;
    return line;
}

const Typeset *typeset_words(Inputs *inputs, const char *words, InputPath font, bool is_file) {
    Arena *arena = inputs->arena, *scratch = arena_child(arena);
    const char *end = words + strlen(words);
    if (end - words > LIMIT_TEXT_BYTES)
        reject(arena, SV_INPUT, "the text is past the limit of %d bytes", LIMIT_TEXT_BYTES);
    Typeset *typeset = NEW(arena, Typeset);
    void **owner = arena_defer(arena, release_freetype);
    if (FT_Init_FreeType(&typeset->freetype)) reject(arena, SV_DEVICE, "out of memory");
    *owner = typeset->freetype;
    const Setter setter = {arena, scratch, faces_open(scratch, inputs, font, is_file), typeset};
    Codes codes = {0};
    for (const char *at = words; at <= end;) {
        int32_t code = '\n';
        at += MAX(utf8_read(at, end, &code), 1);
        if (code == '\n') {
            PUSH(arena, typeset->lines, set_line(&setter, codes));
            codes.count = 0;
        } else if (code != '\r') {
            PUSH(scratch, codes, code == '\t' ? ' ' : (uint32_t)code);
        }
    }
    arena_free(scratch);
    return typeset;
}

void typeset_require_glyphs(Arena *arena, const Typeset *typeset) {
    if (!typeset->missing) return;
    reject(arena, SV_INPUT,
           "no installed font has an outline for %s (U+%04X); install one that has, such as "
           "Debian's fonts-noto-core, fonts-noto-cjk or fonts-symbola, or give font=FILE",
           typeset->missing < ' ' ? "a control character" : utf8_of(arena, typeset->missing),
           (unsigned)typeset->missing);
}

/* ---- Drawing ---- */

typedef struct {
    Size size;
    uint8_t *coverage;
} Surface;

/* Coverage adds up, so that no seam shows where two letters of a joined script meet. */
static void add_spans(int y, int count, const FT_Span *spans, void *user) {
    const Surface *surface = user;
    uint8_t *row =
        surface->coverage + (ptrdiff_t)(surface->size.height - 1 - y) * surface->size.width;
    for (const FT_Span *span = spans; span < spans + count; span++)
        for (int x = span->x; x < span->x + span->len; x++)
            row[x] = (uint8_t)MIN(row[x] + span->coverage, UINT8_MAX);
}

bool typeset_draw_line(Log *log, const Typeset *typeset, int line, Placing placing, Size size,
                       uint8_t *coverage) {
    Surface surface = {.size = size};
    surface.coverage = coverage;
    FT_Raster_Params raster = {.flags =
                                   FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
                               .gray_spans = add_spans,
                               .user = &surface,
                               .clip_box = {0, 0, size.width, size.height}};
    EACH (glyph, typeset->lines.at[line]) {
        FT_Outline placed = *glyph;
        placed.points = allocate(log, (size_t)glyph->n_points, sizeof *placed.points);
        if (!placed.points) return false;
        for (int i = 0; i < glyph->n_points; i++) {
            const double x = (double)glyph->points[i].x / FACE_EM,
                         y = (double)glyph->points[i].y / FACE_EM;
            placed.points[i] = (FT_Vector){lround(64 * (placing.x + x * placing.em_width)),
                                           lround(64 * (placing.y + y * placing.em_height))};
        }
        const FT_Pos bolder = lround(64 * placing.bolder);
        FT_Outline_Embolden(&placed, bolder);
        FT_Outline_Translate(&placed, -bolder / 2, -bolder / 2);
        const FT_Error error = FT_Outline_Render(typeset->freetype, &placed, &raster);
        free(placed.points);
        if (error) return fail(log, SV_INPUT, "a glyph cannot be drawn, so its font is damaged");
    }
    return true;
}

static const Ink no_ink = {INFINITY, INFINITY, -INFINITY, -INFINITY};

static Ink joined(Ink a, Ink b) {
    return (Ink){fmin(a.left, b.left), fmin(a.bottom, b.bottom), fmax(a.right, b.right),
                 fmax(a.top, b.top)};
}

Ink typeset_ink(const Typeset *typeset, int line) {
    Ink ink = no_ink;
    EACH (glyph, typeset->lines.at[line]) {
        FT_BBox box;
        FT_Outline_Get_BBox(glyph, &box);
        ink = joined(ink, (Ink){(double)box.xMin / FACE_EM, (double)box.yMin / FACE_EM,
                                (double)box.xMax / FACE_EM, (double)box.yMax / FACE_EM});
    }
    return ink;
}

/* How far below the first a line's baseline is, in ems. */
static double drop_of(const Typeset *typeset, int line) {
    return (double)(line * typeset->leading) / FACE_EM;
}

static Ink whole_ink(const Typeset *typeset) {
    Ink ink = no_ink;
    for (int i = 0; i < typeset->lines.count; i++) {
        const Ink own = typeset_ink(typeset, i);
        const double drop = drop_of(typeset, i);
        ink = joined(ink, (Ink){own.left, own.bottom - drop, own.right, own.top - drop});
    }
    return ink;
}

bool typeset_draw(Log *log, const Typeset *typeset, Size size, Canvas *canvas) {
    const size_t count = (size_t)size.width * (size_t)size.height;
    if (!canvas_prepare(log, canvas, size.width, size.height, PIXELS_U8)) return false;
    uint8_t *pixels = canvas->picture.top;
    memset(pixels, 0, 4 * count);
    const Ink ink = whole_ink(typeset);
    if (ink.left >= ink.right || ink.bottom >= ink.top) return true;
    const double em = fmin(MAX(size.width - 2, 1) / (ink.right - ink.left),
                           MAX(size.height - 2, 1) / (ink.top - ink.bottom));
    for (int i = 0; i < typeset->lines.count; i++) {
        const double down = drop_of(typeset, i);
        const Placing placing = {(size.width - em * (ink.left + ink.right)) / 2,
                                 (size.height - em * (ink.bottom + ink.top)) / 2 - em * down, em,
                                 em, 0};
        if (!typeset_draw_line(log, typeset, i, placing, size, pixels)) return false;
    }
    /* From the end, since the coverage lies at the start of the same memory. */
    for (size_t i = count; i--;) {
        const uint8_t alpha = pixels[i];
        memset(pixels + 4 * i, alpha ? UINT8_MAX : 0, 3);
        pixels[4 * i + 3] = alpha;
    }
    return true;
}
