#include "decode/font.h"

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <hb-ft.h>

/* Hinting differs between versions and settings of FreeType, and outlines do not. */
#define LOAD_FLAGS (FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP)

struct Font {
    Log *log;
    FT_Library freetype;
    FT_Face face;
    hb_font_t *shaper;
};

/* Both libraries measure in 64ths of a pixel. */
static int pixels(long length) { return (int)((length + 32) >> 6); }

static FcPattern *closest_font(FcConfig *installed, const char *pattern) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)pattern);
    if (!wanted) return NULL;
    FcPatternAddBool(wanted, FC_OUTLINE, FcTrue);
    FcConfigSubstitute(installed, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result = FcResultNoMatch;
    FcPattern *found = FcFontMatch(installed, wanted, &result);
    FcPatternDestroy(wanted);
    return found;
}

static bool load_face(Font *font, const FcPattern *found, int size) {
    FcChar8 *file = NULL;
    int index = 0;
    if (!found || FcPatternGetString(found, FC_FILE, 0, &file) != FcResultMatch)
        return fail(font->log, SV_INPUT,
                    "no font is installed, so text cannot be drawn; install one, such as Debian's "
                    "fonts-dejavu-core");
    FcPatternGetInteger(found, FC_INDEX, 0, &index);
    const char *path = (const char *)file;
    if (FT_Init_FreeType(&font->freetype)) return fail_memory(font->log);
    if (FT_New_Face(font->freetype, path, index, &font->face) || !FT_IS_SCALABLE(font->face) ||
        FT_Set_Pixel_Sizes(font->face, 0, (FT_UInt)size))
        return fail(font->log, SV_INPUT,
                    "cannot draw text with the font %s; install one with outlines, such as "
                    "Debian's fonts-dejavu-core",
                    path);
    detail(font->log, "font: %s", path);
    font->shaper = hb_ft_font_create_referenced(font->face);
    hb_ft_font_set_load_flags(font->shaper, LOAD_FLAGS);
    return true;
}

Font *font_open(Log *log, const char *pattern, int size) {
    Font *font = allocate(log, 1, sizeof *font);
    if (!font) return NULL;
    font->log = log;
    /* A list of our own leaves Fontconfig's global one to the program that we are part of. */
    FcConfig *installed = FcInitLoadConfigAndFonts();
    FcPattern *found = installed ? closest_font(installed, pattern) : NULL;
    const bool loaded = load_face(font, found, size);
    if (found) FcPatternDestroy(found);
    if (installed) FcConfigDestroy(installed);
    if (loaded) return font;
    font_close(font);
    return NULL;
}

/* What falls outside the box is left out. */
static void stamp(const Lettering *lettering, const FT_Bitmap *glyph, int left, int top) {
    for (int y = MAX(top, 0); y < MIN(top + (int)glyph->rows, lettering->height); y++)
        for (int x = MAX(left, 0); x < MIN(left + (int)glyph->width, lettering->width); x++) {
            uint8_t *covered = &lettering->coverage[(ptrdiff_t)y * lettering->width + x];
            *covered = MAX(*covered, glyph->buffer[(y - top) * glyph->pitch + x - left]);
        }
}

static bool draw_glyphs(Font *font, hb_buffer_t *shaped, Lettering *lettering) {
    unsigned count = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(shaped, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(shaped, NULL);
    const FT_Size_Metrics *metrics = &font->face->size->metrics;
    long advance = 0;
    for (unsigned i = 0; i < count; i++) advance += places[i].x_advance;
    lettering->width = MAX(pixels(advance), 0);
    lettering->height = MAX(pixels(metrics->ascender - metrics->descender), 0);
    lettering->coverage = allocate(font->log, (size_t)lettering->width, (size_t)lettering->height);
    if (!lettering->coverage) return false;
    long pen = 0;
    for (unsigned i = 0; i < count; pen += places[i++].x_advance) {
        if (FT_Load_Glyph(font->face, glyphs[i].codepoint, LOAD_FLAGS | FT_LOAD_RENDER))
            return fail(font->log, SV_INPUT, "the font %s is damaged; install it again",
                        font->face->family_name);
        const FT_GlyphSlotRec *drawn = font->face->glyph;
        stamp(lettering, &drawn->bitmap, pixels(pen + places[i].x_offset) + drawn->bitmap_left,
              pixels(metrics->ascender - places[i].y_offset) - drawn->bitmap_top);
    }
    return true;
}

bool font_draw(Font *font, const char *utf8, Lettering *lettering) {
    *lettering = (Lettering){0};
    hb_buffer_t *text = hb_buffer_create();
    hb_buffer_add_utf8(text, utf8, -1, 0, -1);
    hb_buffer_guess_segment_properties(text);
    hb_shape(font->shaper, text, NULL, 0);
    const bool drawn = hb_buffer_allocation_successful(text) ? draw_glyphs(font, text, lettering)
                                                             : fail_memory(font->log);
    hb_buffer_destroy(text);
    if (drawn) return true;
    free(lettering->coverage);
    *lettering = (Lettering){0};
    return false;
}

void font_close(Font *font) {
    if (!font) return;
    hb_font_destroy(font->shaper);
    FT_Done_FreeType(font->freetype); /* and with it the face */
    free(font);
}
