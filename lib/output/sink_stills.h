/* PNG, JPEG and EXR: one picture, or a numbered sequence that several threads compress. */
#pragma once

#include "encode/from_rgba.h"
#include "encode/png_writer.h"
#include "output/sink.h"

enum { MOST_LANES = 16 };

typedef struct {
    OutFile *file; /* of the sequence's frame in hand */
    PngWriter *png;
    Converter *converter;
    AVCodecContext *encoder;
} StillsLane;

typedef struct {
    Sink sink;
    StillsLane lanes[MOST_LANES];
} StillsSink;

extern const SinkKind stills_sink;

/* Its steps, for a kind of sink that builds on it. It opens in two, of which only the second
 * touches the disk, and that only for the frames that the sink wants. */
bool stills_open_encoders(Sink *sink);
bool stills_open_files(Sink *sink);
/* A sequence's frame is published as its last band is written. */
bool stills_write(Sink *sink, int index, const Band *band);
void stills_close(Sink *sink);
