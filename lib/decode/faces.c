#include "decode/faces.h"

#include "base/text.h"

#include <fontconfig/fontconfig.h>

#define DEFAULT_FAMILY "DejaVu Sans"
#define FIXED_FAMILY "DejaVu Sans Mono"
#define ALIASES "sans|sans-serif|serif|mono|monospace|cursive|fantasy|system-ui"

struct Faces {
    Arena *arena;
    Inputs *inputs;
    FT_Library freetype;
    FcConfig *installed;
    FcFontSet *fallbacks; /* the likest first; NULL until one is needed */
    LIST(FT_Face) loaded;
};

static void release_faces(void *object) {
    const Faces *faces = object;
    if (faces->fallbacks) FcFontSetDestroy(faces->fallbacks);
    if (faces->installed) FcConfigDestroy(faces->installed);
    FT_Done_FreeType(faces->freetype); /* and with it the faces */
}

static void release_pattern(void *pattern) { FcPatternDestroy(pattern); }
static void release_set(void *set) { FcFontSetDestroy(set); }

static void *needed(const Faces *faces, void *object) {
    if (!object) reject(faces->arena, SV_DEVICE, "out of memory");
    return object;
}

static FcPattern *new_pattern(const Faces *faces, const char *property, const char *value) {
    void **owner = arena_defer(faces->arena, release_pattern);
    *owner = FcPatternBuild(NULL, property, FcTypeString, value, FC_OUTLINE, FcTypeBool, FcTrue,
                            (char *)NULL);
    return needed(faces, *owner);
}

/* The installed fonts, the likest first. */
static FcFontSet *sort_fonts(const Faces *faces, FcPattern *wanted) {
    FcConfigSubstitute(faces->installed, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result = FcResultNoMatch;
    FcFontSet *sorted = FcFontSort(faces->installed, wanted, FcFalse, NULL, &result);
    return needed(faces, sorted ? sorted : FcFontSetCreate());
}

static const char *text_of(const FcPattern *font, const char *property, int place) {
    FcChar8 *text = NULL;
    FcPatternGetString(font, property, place, &text);
    return (const char *)text;
}

/* Fonts of coloured emoji hold pictures or layers, and no plain outlines. */
static bool has_outlines(const FcPattern *font) {
    FcBool outline = FcFalse, coloured = FcFalse;
    FcPatternGetBool(font, FC_OUTLINE, 0, &outline);
    FcPatternGetBool(font, FC_COLOR, 0, &coloured);
    return outline && !coloured;
}

static bool is_named(const FcPattern *font, const char *property, const char *name) {
    const char *each;
    for (int i = 0; (each = text_of(font, property, i)); i++)
        if (same_caseless(each, name)) return true;
    return false;
}

static FT_Face load_file(Faces *faces, InputPath file, int index) {
    input_admit(faces->inputs, file);
    FT_Face face = NULL;
    if (FT_New_Face(faces->freetype, file.path, index, &face) || !FT_IS_SCALABLE(face) ||
        FT_Set_Char_Size(face, 0, FACE_EM, 0, 0))
        reject(faces->arena, SV_INPUT,
               "%s is not a font with outlines, or is damaged; give a TrueType, OpenType or WOFF "
               "file",
               file.path);
    detail(faces->arena->log, "font: %s", file.path);
    PUSH(faces->arena, faces->loaded, face);
    return face;
}

static FT_Face load_installed(Faces *faces, const FcPattern *font) {
    int index = 0;
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    const char *path = text_copy(faces->inputs->arena, text_of(font, FC_FILE, 0));
    return load_file(faces, (InputPath){path, true}, index);
}

/* Fontconfig answers any name with some font, so the name is checked here. */
static const FcPattern *find_installed(const Faces *faces, const char *name) {
    Arena *arena = faces->arena;
    void **owner = arena_defer(arena, release_set);
    /* Our own choice comes first, since machines differ in Fontconfig's. */
    const char *family = !name ? DEFAULT_FAMILY : same(name, "monospace") ? FIXED_FAMILY : name;
    const FcFontSet *sorted = *owner = sort_fonts(faces, new_pattern(faces, FC_FAMILY, family));
    const bool takes_any = !name || word_index(name, ALIASES) >= 0;
    Builder known = {0};
    for (int i = 0; i < sorted->nfont; i++) {
        const FcPattern *font = sorted->fonts[i];
        if (!has_outlines(font)) continue;
        if (takes_any || is_named(font, FC_FAMILY, name) || is_named(font, FC_FULLNAME, name) ||
            is_named(font, FC_POSTSCRIPT_NAME, name))
            return font;
        if (text_of(font, FC_FULLNAME, 0))
            append_format(arena, &known, "%s|", text_of(font, FC_FULLNAME, 0));
    }
    if (takes_any)
        reject(arena, SV_INPUT,
               "no font is installed, so text cannot be drawn; install one, such as Debian's "
               "fonts-dejavu-core");
    const char *hint = did_you_mean(arena, name, built(&known));
    reject(arena, SV_INPUT, "the font '%s' is not installed%s", name,
           *hint ? hint : "; give its file, or a name that 'fc-list : fullname' prints");
}

Faces *faces_open(Arena *arena, Inputs *inputs, InputPath font, bool is_file) {
    Faces *faces = NEW(arena, Faces);
    *faces = (Faces){.arena = arena, .inputs = inputs};
    *arena_defer(arena, release_faces) = faces;
    FT_Init_FreeType(&faces->freetype);
    needed(faces, faces->freetype);
    /* A list of our own leaves Fontconfig's global one to the program that we are part of. */
    faces->installed = needed(faces, FcInitLoadConfigAndFonts());
    if (is_file)
        load_file(faces, font, 0);
    else
        load_installed(faces, find_installed(faces, font.path));
    return faces;
}

FT_Face faces_first(const Faces *faces) { return faces->loaded.at[0]; }

static FcFontSet *sort_fallbacks(const Faces *faces) {
    const FT_FaceRec *first = faces_first(faces);
    FcPattern *wanted =
        new_pattern(faces, FC_FAMILY, first->family_name ? first->family_name : DEFAULT_FAMILY);
    if (first->style_flags & FT_STYLE_FLAG_BOLD)
        FcPatternAddInteger(wanted, FC_WEIGHT, FC_WEIGHT_BOLD);
    if (first->style_flags & FT_STYLE_FLAG_ITALIC)
        FcPatternAddInteger(wanted, FC_SLANT, FC_SLANT_ITALIC);
    return sort_fonts(faces, wanted);
}

FT_Face faces_having(Faces *faces, const uint32_t *codes, int count) {
    EACH (face, faces->loaded) {
        int had = 0;
        while (had < count && FT_Get_Char_Index(*face, codes[had])) had++;
        if (had == count) return *face;
    }
    if (!faces->fallbacks) faces->fallbacks = sort_fallbacks(faces);
    for (int i = 0; i < faces->fallbacks->nfont; i++) {
        const FcPattern *font = faces->fallbacks->fonts[i];
        FcCharSet *set = NULL;
        FcPatternGetCharSet(font, FC_CHARSET, 0, &set);
        int had = 0;
        while (had < count && FcCharSetHasChar(set, codes[had])) had++;
        if (had == count && has_outlines(font)) return load_installed(faces, font);
    }
    return NULL;
}
