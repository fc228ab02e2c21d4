/* The fonts of one text: the one that was asked for, and installed ones for what that lacks. Their
 * files go through the gate for inputs, so they are part of the job's hash. */
#pragma once

#include "base/inputs.h"

#include <freetype/freetype.h>

/* Faces are scaled to this many of FreeType's 64ths of a pixel. */
enum { FACE_EM = 1024 * 64 };

typedef struct Faces Faces;

/* `font` is a file's path if `is_file`; else a family's or a face's name, or a Fontconfig alias
 * such as "serif". Rejects one that is not there. With no name it is DejaVu Sans, or else whatever
 * is installed. The faces last as long as `arena`. */
Faces *faces_open(Arena *arena, Inputs *inputs, InputPath font, bool is_file);
/* The first face that has all these characters, or NULL. */
FT_Face faces_having(Faces *faces, const uint32_t *codes, int count);
FT_Face faces_first(const Faces *faces);
