/* Still pictures: their values, their orientation, and their refusal. */
#include "decode/container.h"
#include "media_fixture.h"

#include <libavutil/crc.h>
#include <libavutil/intreadwrite.h>
#include <png.h>
#include <sys/resource.h>

enum { WIDTH = 9, HEIGHT = 5 };

typedef struct {
    int colour_type, depth, channels;
    bool has_clear_colour, interlaced;
} PngKind;

static int code_at(PngKind kind, int x, int y, int channel) {
    return (x * 7919 + y * 2749 + channel * 12345) % (1 << kind.depth);
}

static int palette_value(int index, int channel) { return (index * 37 + channel * 91) % 256; }

static void set_png_colours(png_structp png, png_infop info, PngKind kind) {
    png_color palette[256];
    png_byte alphas[256];
    for (int i = 0; i < 256; i++) {
        palette[i] = (png_color){palette_value(i, 0), palette_value(i, 1), palette_value(i, 2)};
        alphas[i] = palette_value(i, 3);
    }
    png_color_16 clear = {0, code_at(kind, 1, 0, 0), code_at(kind, 1, 0, 1), code_at(kind, 1, 0, 2),
                          code_at(kind, 1, 0, 0)};
    const bool paletted = kind.colour_type == PNG_COLOR_TYPE_PALETTE;
    if (paletted) png_set_PLTE(png, info, palette, 1 << kind.depth);
    if (kind.has_clear_colour)
        png_set_tRNS(png, info, paletted ? alphas : NULL, paletted ? 1 << kind.depth : 0,
                     paletted ? NULL : &clear);
    png_set_gAMA(png, info, 1.0); /* to be ignored, as WebGL ignores it */
}

static void write_png(const char *path, PngKind kind) {
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, WIDTH, HEIGHT, kind.depth, kind.colour_type, kind.interlaced, 0, 0);
    set_png_colours(png, info, kind);
    png_write_info(png, info);
    png_set_packing(png);
    png_byte rows[HEIGHT][WIDTH * 8], *starts[HEIGHT];
    for (int y = 0; y < HEIGHT; y++) {
        png_byte *at = starts[y] = rows[y];
        for (int i = 0; i < WIDTH * kind.channels; i++) {
            const int code = code_at(kind, i / kind.channels, y, i % kind.channels);
            if (kind.depth == 16) *at++ = code >> 8;
            *at++ = code & 255;
        }
    }
    png_write_image(png, starts);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static int expected_value(PngKind kind, int x, int y, int channel) {
    const int most = kind.depth == 16 ? 65535 : 255, scale = most / ((1 << kind.depth) - 1);
    if (kind.colour_type == PNG_COLOR_TYPE_PALETTE)
        return channel < 3 || kind.has_clear_colour ? palette_value(code_at(kind, x, y, 0), channel)
                                                    : 255;
    if (channel < 3) return code_at(kind, x, y, kind.channels < 3 ? 0 : channel) * scale;
    if (kind.colour_type & PNG_COLOR_MASK_ALPHA) return code_at(kind, x, y, kind.channels - 1);
    return kind.has_clear_colour && code_at(kind, x, y, 0) == code_at(kind, 1, 0, 0) ? 0 : most;
}

static void check_png(const char *path, PngKind kind) {
    const Picture *picture = first_picture(path);
    assert_int_equal(picture->type, kind.depth == 16 ? PIXELS_U16 : PIXELS_U8);
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++)
        assert_int_equal(kind.depth == 16 ? ((uint16_t *)picture->top)[i] : picture->top[i],
                         expected_value(kind, i / 4 % WIDTH, i / 4 / WIDTH, i % 4));
}

static void every_png_type_is_exact(void **state) {
    static const struct {
        int type, channels, least_depth, most_depth;
    } types[] = {{PNG_COLOR_TYPE_GRAY, 1, 1, 16},
                 {PNG_COLOR_TYPE_PALETTE, 1, 1, 8},
                 {PNG_COLOR_TYPE_RGB, 3, 8, 16},
                 {PNG_COLOR_TYPE_GRAY_ALPHA, 2, 8, 16},
                 {PNG_COLOR_TYPE_RGB_ALPHA, 4, 8, 16}};
    for (int t = 0; t < COUNT(types); t++)
        for (int depth = types[t].least_depth; depth <= types[t].most_depth; depth *= 2)
            for (int variant = 0; variant < 4; variant++) {
                const PngKind kind = {types[t].type, depth, types[t].channels,
                                      variant & 1 && types[t].channels % 2, variant & 2};
                write_png("a.png", kind);
                check_png("a.png", kind);
            }
}

static const PngKind RGBA8 = {PNG_COLOR_TYPE_RGB_ALPHA, 8, 4, false, false};

static void other_lossless_formats_are_exact(void **state) {
    static const struct {
        PngKind kind;
        const char *path, *options;
    } cases[] = {{{PNG_COLOR_TYPE_RGB_ALPHA, 8, 4}, "a.tga", ""},
                 {{PNG_COLOR_TYPE_RGB_ALPHA, 8, 4}, "a.qoi", ""},
                 {{PNG_COLOR_TYPE_RGB_ALPHA, 16, 4}, "a.tiff", ""},
                 {{PNG_COLOR_TYPE_GRAY_ALPHA, 16, 2}, "a.pam", ""},
                 {{PNG_COLOR_TYPE_GRAY, 1, 1}, "a.pbm", ""},
                 {{PNG_COLOR_TYPE_PALETTE, 8, 1}, "a.bmp", ""},
                 {{PNG_COLOR_TYPE_RGB, 8, 3}, "a.webp", "-lossless 1 -pix_fmt bgra"}};
    for (int i = 0; i < COUNT(cases); i++) {
        write_png("a.png", cases[i].kind);
        ffmpeg("-i a.png %s %s", cases[i].options, cases[i].path);
        check_png(cases[i].path, cases[i].kind);
    }
}

static void exr_keeps_floats_and_halves(void **state) {
    const float green_blue_red_alpha[] = {-0.25f, 0x1p-12f, 1000.5f, 0.5f};
    const float rgba[] = {1000.5f, -0.25f, 0x1p-12f, 0.5f};
    write_file("planes", green_blue_red_alpha, sizeof green_blue_red_alpha);
    for (int half = 0; half < 2; half++) {
        ffmpeg("-f rawvideo -pix_fmt gbrapf32le -s 1x1 -i planes -format %s a.exr",
               half ? "half" : "float");
        const Picture *picture = first_picture("a.exr");
        assert_int_equal(picture->type, PIXELS_F32);
        assert_memory_equal(picture->top, rgba, sizeof rgba);
    }
}

/* Writes `bytes` with `insert` put in at `offset`. */
static void write_spliced(const char *path, Builder bytes, int offset, const void *insert,
                          size_t size) {
    Builder out = {0};
    append_bytes(&test_arena, &out, bytes.at, (size_t)offset);
    append_bytes(&test_arena, &out, insert, size);
    append_bytes(&test_arena, &out, bytes.at + offset, (size_t)(bytes.count - offset));
    write_file(path, out.at, (size_t)out.count);
}

/* Fills in the CRC that follows a PNG chunk. */
static void seal_chunk(uint8_t *chunk) {
    const size_t size = AV_RB32(chunk) + 4;
    const uint32_t crc = ~av_crc(av_crc_get_table(AV_CRC_32_IEEE_LE), ~0u, chunk + 4, size);
    AV_WB32(chunk + 4 + size, crc);
}

#define EXIF "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0\0\0\0\0"

static void exif_turns_and_mirrors(void **state) {
    enum { PNG_HEADER_SIZE = 33 };
    /* The stored corners, left to right and top to bottom, are 0, 1, 2 and 3, times 80. */
    static const char *const shown[] = {"0123", "1032", "3210", "2301",
                                        "0213", "2031", "3120", "1302"};
    ffmpeg("-f lavfi -i 'nullsrc=32x16,format=gray,geq=80*(gte(X\\,16)+2*gte(Y\\,8))' "
           "-frames:v 1 a.png -frames:v 1 -q:v 1 -pix_fmt yuvj420p a.jpg");
    for (int tag = 1; tag <= 8; tag++) {
        uint8_t segment[] = "\xff\xe1\0\x22"
                            "Exif\0\0" EXIF;
        uint8_t chunk[] = "\0\0\0\x1a"
                          "eXIf" EXIF "crc.";
        *(uint8_t *)memchr(segment, '?', sizeof segment) = tag;
        *(uint8_t *)memchr(chunk, '?', sizeof chunk) = tag;
        seal_chunk(chunk);
        write_spliced("b.jpg", read_file("a.jpg"), 2, segment, sizeof segment - 1);
        write_spliced("b.png", read_file("a.png"), PNG_HEADER_SIZE, chunk, sizeof chunk - 1);
        for (int png = 0; png < 2; png++) {
            const Picture *picture = first_picture(png ? "b.png" : "b.jpg");
            assert_int_equal(picture->width, tag < 5 ? 32 : 16);
            char corners[5] = {0};
            for (int i = 0; i < 4; i++) {
                const uint8_t *row = picture_row(picture, i / 2 * (picture->height - 1));
                corners[i] = (char)('0' + (row[i % 2 * 4 * (picture->width - 1)] + 40) / 80);
            }
            assert_string_equal(corners, shown[tag - 1]);
        }
    }
}

static void odd_names_are_plain_files(void **state) {
    static const char *const names[] = {"concat:a.tga", "100%d.tga", "%04d.png",
                                        "a*[1].tga",    "pipe:0",    "#1.jpg"};
    write_png("a.png", RGBA8);
    ffmpeg("-i a.png a.tga");
    for (int i = 0; i < COUNT(names); i++) {
        shell("cp a.%s '%s'", strstr(names[i], ".tga") ? "tga" : "png", names[i]);
        assert_int_equal(probe(names[i])->kind, MEDIA_IMAGE);
        check_png(names[i], RGBA8);
    }
}

static void cut_off_pictures_are_refused(void **state) {
    static const char *const names[] = {"a.png", "a.jpg",  "a.webp", "a.exr", "a.bmp",
                                        "a.qoi", "a.tiff", "a.gif",  "a.ppm"};
    Builder outputs = {0};
    for (int i = 0; i < COUNT(names); i++)
        append_format(&test_arena, &outputs, " -frames:v 1 %s", names[i]);
    ffmpeg("-f lavfi -i testsrc2=128x96 %s", outputs.at);
    for (int i = 0; i < COUNT(names); i++) {
        assert_int_equal(probe(names[i])->kind, MEDIA_IMAGE);
        const Builder bytes = read_file(names[i]);
        for (int tenths = 9; tenths >= 0; tenths -= 3) {
            write_file(names[i], bytes.at, (size_t)(bytes.count * tenths / 10));
            assert_refused(names[i], "cut off");
        }
    }
}

static void bytes_after_a_whole_picture_are_no_damage(void **state) {
    static const char *const names[] = {"a.png", "a.jpg",  "a.webp", "a.exr", "a.bmp",
                                        "a.qoi", "a.tiff", "a.gif",  "a.y4m"};
    Builder outputs = {0};
    for (int i = 0; i < COUNT(names); i++)
        append_format(&test_arena, &outputs, " -frames:v 1 %s", names[i]);
    ffmpeg("-f lavfi -i testsrc2=32x24 %s", outputs.at);
    for (int i = 0; i < COUNT(names); i++) {
        const Picture *clean = first_picture(names[i]);
        const Builder bytes = read_file(names[i]);
        const char *path = text_format(&test_arena, "b%s", names[i]);
        write_spliced(path, bytes, bytes.count, "<!-- served -->", 15);
        assert_memory_equal(first_picture(path)->top, clean->top, 24 * clean->stride);
        assert_string_equal(test_warnings, "");
    }
}

/* An uncompressed 1x1 TIFF of zeros, with one more tag or another value for one. */
static void write_tiff(int photometric, int samples, int bits, int tag, int value) {
    const int tags[][2] = {
        {256, 1}, {257, 1},       {258, bits}, {259, tag == 259 ? value : 1}, {262, photometric},
        {273, 8}, {277, samples}, {278, 1},    {279, samples * bits / 8},     {tag, value}};
    uint8_t file[200] = "II*\0\x20";
    file[32] = COUNT(tags);
    for (int i = 0; i < COUNT(tags); i++) {
        uint8_t *entry = file + 34 + (ptrdiff_t)12 * i;
        AV_WL16(entry, tags[i][0]);
        AV_WL16(entry + 2, 3);
        AV_WL32(entry + 4, 1);
        AV_WL16(entry + 8, tags[i][1]);
    }
    write_file("a.tif", file, sizeof file);
}

static void unreadable_kinds_are_refused_by_name(void **state) {
    static const struct {
        int photometric, samples, bits, tag, value;
        const char *name;
    } tiffs[] = {{5, 4, 16, 284, 1, "16-bit CMYK"},    {8, 3, 8, 284, 1, "Lab"},
                 {1, 1, 16, 339, 3, "floating-point"}, {1, 1, 16, 339, 2, "signed"},
                 {2, 3, 32, 339, 1, "over 16 bits"},   {2, 3, 8, 259, 50000, "Zstandard"},
                 {2, 3, 8, 322, 16, "tiled"}};
    write_tiff(2, 3, 8, 284, 1);
    assert_int_equal(probe("a.tif")->width, 1);
    for (int i = 0; i < COUNT(tiffs); i++) {
        write_tiff(tiffs[i].photometric, tiffs[i].samples, tiffs[i].bits, tiffs[i].tag,
                   tiffs[i].value);
        assert_refused("a.tif", tiffs[i].name);
    }
    write_file("a.heic",
               "\0\0\0\x18"
               "ftypheic\0\0\0\0mif1heic",
               24);
    assert_refused("a.heic", "a HEIC picture");
    write_file("a.tif", "II+\0\x08\0\0\0\x10\0\0\0\0\0\0\0", 16);
    assert_refused("a.tif", "a BigTIFF");
    ffmpeg("-f lavfi -i testsrc2=16x16 -frames:v 1 a.jpg");
    const Builder jpeg = read_file("a.jpg");
    ((char *)memmem(jpeg.at, (size_t)jpeg.count, "\xff\xc0", 2))[1] = '\xc9';
    write_file("a.jpg", jpeg.at, (size_t)jpeg.count);
    assert_refused("a.jpg", "arithmetic-coded");
}

static long peak_megabytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024;
}

static void huge_sizes_are_refused_unread(void **state) {
    static const int sizes[][2] = {{60000, 60000}, {20000, 6000}, {16000, 16000}};
    ffmpeg("-f lavfi -i testsrc2=64x64 -frames:v 1 a.png -frames:v 1 a.qoi");
    const long before = peak_megabytes();
    for (int i = 0; i < COUNT(sizes); i++) {
        const char *size = text_format(&test_arena, "%dx%d, past", sizes[i][0], sizes[i][1]);
        const Builder png = read_file("a.png"), qoi = read_file("a.qoi");
        AV_WB32(png.at + 16, sizes[i][0]);
        AV_WB32(png.at + 20, sizes[i][1]);
        seal_chunk((uint8_t *)png.at + 8);
        memcpy(qoi.at + 4, png.at + 16, 8);
        write_file("huge.png", png.at, (size_t)png.count);
        write_file("huge.qoi", qoi.at, (size_t)qoi.count);
        assert_refused("huge.png", size);
        assert_refused("huge.qoi", size);
    }
    assert_in_range(peak_megabytes() - before, 0, 50);
}

static void what_is_no_media_is_refused(void **state) {
    shell("yes 'some words' | head -n 500 > notes.txt && mkdir empty");
    assert_refused("notes.txt", "no picture, video or sound");
    assert_refused("missing.png", "No such file");
    assert_refused("empty", "no pictures");
    assert_refused("frame%03d.png", "no file matches");
}

/* A folder can be opened, and then fails every read. */
static void a_failed_read_is_not_an_unknown_format(void **state) {
    assert_null(container_format(&test_log, "."));
    assert_string_equal(test_log.message, "cannot read .: Is a directory");
}

int main(void) {
    const struct CMUnitTest tests[] = {MEDIA_TEST(huge_sizes_are_refused_unread),
                                       MEDIA_TEST(every_png_type_is_exact),
                                       MEDIA_TEST(other_lossless_formats_are_exact),
                                       MEDIA_TEST(exr_keeps_floats_and_halves),
                                       MEDIA_TEST(exif_turns_and_mirrors),
                                       MEDIA_TEST(odd_names_are_plain_files),
                                       MEDIA_TEST(cut_off_pictures_are_refused),
                                       MEDIA_TEST(bytes_after_a_whole_picture_are_no_damage),
                                       MEDIA_TEST(unreadable_kinds_are_refused_by_name),
                                       MEDIA_TEST(what_is_no_media_is_refused),
                                       MEDIA_TEST(a_failed_read_is_not_an_unknown_format)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
