#include "options/texture_keys.h"

enum {
    ANY = 2 * SOURCE_FINAL_SHADER - 1,
    MOVING = SOURCE_VIDEO | SOURCE_SEQUENCE,
    BUFFERS = SOURCE_BUFFER | SOURCE_FINAL_SHADER
};

const TextureKeyRow texture_keys[KEY_COUNT] = {
    [KEY_FILTER] = {"filter", ANY, "any texture"},
    [KEY_WRAP] = {"wrap", ANY & ~SOURCE_CUBE, "textures with edges, which a cube map lacks"},
    [KEY_FLIP] = {"flip", SOURCE_PICTURE | SOURCE_CUBE | MOVING | SOURCE_TEXT,
                  "pictures, videos, sequences and text"},
    [KEY_TYPE] = {"type", ANY, "any texture"},
    [KEY_START] = {"start", MOVING | SOURCE_SOUND, "videos, sequences and sound"},
    [KEY_FPS] = {"fps", SOURCE_SEQUENCE, "sequences of pictures"},
    [KEY_SIZE] = {"size", BUFFERS | SOURCE_TEXT | SOURCE_PICTURE | MOVING,
                  "buffers, text, and pictures with fit="},
    [KEY_SCALE] = {"scale", BUFFERS, "buffers"},
    [KEY_ORDER] = {"order", SOURCE_BUFFER, "other shaders than the final one, which runs last"},
    [KEY_STEPS] = {"steps", BUFFERS, "buffers"},
    [KEY_FIT] = {"fit", SOURCE_PICTURE | MOVING, "flat pictures, videos and sequences"},
    [KEY_FONT] = {"font", SOURCE_TEXT, "text:WORDS"},
};
