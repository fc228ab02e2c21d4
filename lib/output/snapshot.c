#include "output/snapshot.h"

#include "encode/png_writer.h"
#include "output/file.h"

bool snapshot_write(Log *log, const char *path, const Picture *picture) {
    const PngShape shape = {picture->width, picture->height, .depth = 8, .alpha = true};
    OutFile *file = file_create(log, path, false);
    PngWriter *writer = file ? png_writer_open(file_store(file), shape) : NULL;
    const bool written =
        writer && png_writer_add(writer, picture) && file_sync(file) && file_publish(file);
    png_writer_close(writer);
    file_close(file);
    return written;
}
