#include "encode/png_writer.h"

#include "encode/pixels.h"

#include <png.h>
#include <zlib.h>

/* At level 4, flat-coloured pictures come out over a fifth larger than from ffmpeg. */
enum { COMPRESSION_LEVEL = 6, CHUNK_SIZE = 1 << 17 };

struct PngWriter {
    ByteStore store;
    int64_t position;
    PngShape shape;
    png_structp png;
    png_infop info;
    int next_row;
    uint8_t *scratch;
};

static void on_error(png_structp png, png_const_charp message) {
    const ByteStore *store = png_get_error_ptr(png);
    log_failure(store->log, SV_OUTPUT, "cannot write %s: %s", store->name, message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    const ByteStore *store = png_get_error_ptr(png);
    detail(store->log, "libpng: %s", message);
}

static png_voidp on_allocate(png_structp png, png_alloc_size_t size) {
    return allocate(png_get_mem_ptr(png), 1, size);
}

static void on_free(png_structp png, png_voidp memory) {
    (void)png;
    free(memory);
}

static void on_write(png_structp png, png_bytep bytes, size_t size) {
    PngWriter *writer = png_get_io_ptr(png);
    if (!writer->store.write_at(writer->store.file, writer->position, bytes, size))
        png_longjmp(png, 1);
    writer->position += (int64_t)size;
}

/* Given none, libpng would take our writer for a FILE. */
static void on_flush(png_structp png) { (void)png; }

static bool write_header(PngWriter *writer) {
    png_structp png = writer->png;
    const PngShape *shape = &writer->shape;
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_write_fn(png, writer, on_write, on_flush);
    png_set_compression_buffer_size(png, CHUNK_SIZE);
    /* Trying every filter on every row costs more time than it saves bytes. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_set_compression_strategy(png, Z_DEFAULT_STRATEGY);
    png_set_IHDR(png, writer->info, (png_uint_32)shape->width, (png_uint_32)shape->height,
                 shape->depth, shape->alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    png_set_sRGB(png, writer->info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, writer->info);
    if (!shape->alpha) png_set_filler(png, 0, PNG_FILLER_AFTER);
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) png_set_swap(png);
    return true;
}

PngWriter *png_writer_open(ByteStore store, PngShape shape) {
    PngWriter *writer = allocate(store.log, 1, sizeof *writer);
    if (!writer) return NULL;
    *writer = (PngWriter){.store = store, .shape = shape};
    writer->scratch = allocate(store.log, (size_t)shape.width, pixel_size(PIXELS_U16));
    writer->png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, &writer->store, on_error,
                                            on_warning, store.log, on_allocate, on_free);
    writer->info = png_create_info_struct(writer->png);
    if (writer->scratch && writer->info ? write_header(writer) : fail_memory(store.log))
        return writer;
    png_writer_close(writer);
    return NULL;
}

static void write_rows(PngWriter *writer, const Picture *rows) {
    const double start = clock_seconds();
    for (int row = 0; row < rows->height; row++)
        png_write_row(writer->png, row_at_depth(rows, row, writer->next_row++, writer->shape.depth,
                                                writer->shape.dither, writer->scratch));
    if (writer->next_row == writer->shape.height) png_write_end(writer->png, NULL);
    log_time(writer->store.log, STAGE_ENCODING, start);
}

bool png_writer_add(PngWriter *writer, const Picture *rows) {
    if (setjmp(png_jmpbuf(writer->png))) return false;
    write_rows(writer, rows);
    return true;
}

void png_writer_close(PngWriter *writer) {
    if (!writer) return;
    png_destroy_write_struct(&writer->png, &writer->info);
    free(writer->scratch);
    free(writer);
}
