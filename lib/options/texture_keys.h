/* The keys of -t, and the kinds of source on which each takes effect. */
#pragma once

typedef enum {
    SOURCE_PICTURE = 1 << 0,
    SOURCE_CUBE = 1 << 1,
    SOURCE_VOLUME = 1 << 2,
    SOURCE_VIDEO = 1 << 3,
    SOURCE_SEQUENCE = 1 << 4,
    SOURCE_SOUND = 1 << 5,
    SOURCE_BUILTIN = 1 << 6,
    SOURCE_TEXT = 1 << 7,
    SOURCE_BUFFER = 1 << 8,
    SOURCE_FINAL_SHADER = 1 << 9, /* a buffer that is one of its passes */
} SourceKind;

typedef enum {
    KEY_FILTER,
    KEY_WRAP,
    KEY_FLIP,
    KEY_TYPE,
    KEY_START,
    KEY_FPS,
    KEY_SIZE,
    KEY_SCALE,
    KEY_ORDER,
    KEY_STEPS,
    KEY_FIT,
    KEY_FONT,
    KEY_COUNT
} TextureKey;

typedef struct {
    const char *name;
    unsigned sources; /* of SourceKind */
    const char *sources_in_prose;
} TextureKeyRow;

extern const TextureKeyRow texture_keys[KEY_COUNT];
