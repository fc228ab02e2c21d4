/* One PNG, written as its rows arrive. */
#pragma once

#include "base/picture.h"
#include "encode/store.h"

typedef struct {
    int width, height;
    int depth; /* 8 or 16 */
    bool alpha, dither;
} PngShape;

typedef struct PngWriter PngWriter;

PngWriter *png_writer_open(ByteStore store, PngShape shape);
/* Adds the next rows from the top. The last of them ends the picture. */
bool png_writer_add(PngWriter *writer, const Picture *rows);
/* Accepts NULL. */
void png_writer_close(PngWriter *writer);
