#include "decode/still_png.h"

#include "decode/faults.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>

typedef struct {
    Log *log;
    const char *path;
    FILE *file;
    bool out_of_memory;
} PngFile;

static void on_error(png_structp png, png_const_charp message) {
    const PngFile *source = png_get_error_ptr(png);
    if (source->out_of_memory)
        fail_memory(source->log);
    else if (feof(source->file))
        fail_cut_off(source->log, source->path, "it ends before its last chunk");
    else
        fail_damaged(source->log, source->path, message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    const PngFile *source = png_get_error_ptr(png);
    detail(source->log, "%s: %s", source->path, message);
}

static png_voidp on_allocate(png_structp png, png_alloc_size_t size) {
    PngFile *source = png_get_mem_ptr(png);
    void *memory = malloc(size);
    source->out_of_memory |= !memory;
    return memory;
}

static void on_free(png_structp png, png_voidp memory) {
    (void)png;
    free(memory);
}

static bool read_picture(const PngFile *source, png_structp png, png_infop info, Canvas *canvas) {
    png_init_io(png, source->file);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours give a better message */
    /* Text and colour profiles go unused, and can inflate to any size. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "eXIf", 1);
    png_read_info(png, info);
    const int width = (int)png_get_image_width(png, info);
    const int height = (int)png_get_image_height(png, info);
    const bool deep = png_get_bit_depth(png, info) == 16;
    if (!check_picture_size(source->log, source->path, width, height) ||
        !canvas_prepare(source->log, canvas, width, height, deep ? PIXELS_U16 : PIXELS_U8))
        return false;

    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    if (deep && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) png_set_swap(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < height; y++) png_read_row(png, picture_row(&canvas->picture, y), NULL);
    png_read_end(png, info);

    png_uint_32 size = 0;
    png_bytep exif = NULL;
    if (png_get_eXIf_1(png, info, &size, &exif) &&
        !orientation_from_exif(source->log, exif, size, &canvas->orientation))
        return false;
    return !source->out_of_memory || fail_memory(source->log);
}

static bool try_to_read(const PngFile *source, png_structp png, png_infop info, Canvas *canvas) {
    if (setjmp(png_jmpbuf(png))) return false;
    return read_picture(source, png, info, canvas);
}

bool still_read_png(Log *log, const char *path, Canvas *canvas) {
    PngFile source = {.log = log, .path = path, .file = fopen(path, "rbe")};
    if (!source.file) return fail_unreadable(log, path, errno);
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &source, on_error, on_warning,
                                               &source, on_allocate, on_free);
    png_infop info = png_create_info_struct(png);
    const bool ok = info ? try_to_read(&source, png, info, canvas) : fail_memory(log);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(source.file);
    return ok;
}
