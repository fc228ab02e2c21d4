#include "decode/kinds.h"

#include "base/util.h"
#include "decode/ffmpeg.h"

#include <libavformat/avio.h>
#include <webp/decode.h>

enum { HEAD_SIZE = 256 };

/* Bytes past the end read as zero. */
typedef struct {
    AVIOContext *bytes;
    uint8_t head[HEAD_SIZE];
} File;

static bool has_mark(const File *file, int at, const char *mark) {
    return memcmp(file->head + at, mark, strlen(mark)) == 0;
}

/* ---- TIFF ---- */

typedef struct {
    unsigned bits, compression, photometric, tile_width, sample_format, dng_version;
} TiffTags;

static unsigned tiff_number(const File *file, bool is_long) {
    if (file->head[0] == 'M') return is_long ? avio_rb32(file->bytes) : avio_rb16(file->bytes);
    return is_long ? avio_rl32(file->bytes) : avio_rl16(file->bytes);
}

/* The first value of each tag of the first picture. */
static TiffTags read_tiff_tags(const File *file) {
    enum { ENTRY_SIZE = 12, TYPE_LONG = 4 };
    TiffTags tags = {0};
    avio_seek(file->bytes, 4, SEEK_SET);
    const int64_t directory = tiff_number(file, true);
    avio_seek(file->bytes, directory, SEEK_SET);
    const int64_t entries = tiff_number(file, false);
    for (int64_t i = 0; i < entries && !avio_feof(file->bytes); i++) {
        avio_seek(file->bytes, directory + 2 + i * ENTRY_SIZE, SEEK_SET);
        const unsigned tag = tiff_number(file, false);
        const bool is_long = tiff_number(file, false) == TYPE_LONG;
        unsigned *value = tag == 258     ? &tags.bits
                          : tag == 259   ? &tags.compression
                          : tag == 262   ? &tags.photometric
                          : tag == 322   ? &tags.tile_width
                          : tag == 339   ? &tags.sample_format
                          : tag == 50706 ? &tags.dng_version
                                         : NULL;
        if (!value) continue;
        if (tiff_number(file, true) > (is_long ? 1U : 2U) && value != &tags.dng_version)
            avio_seek(file->bytes, tiff_number(file, true), SEEK_SET);
        *value = tiff_number(file, is_long);
    }
    return tags;
}

static bool is_tiff(const File *file) {
    return memcmp(file->head, "II*\0", 4) == 0 || memcmp(file->head, "MM\0*", 4) == 0;
}

static const char *misread_tiff(const File *file) {
    enum { CMYK = 5, FIRST_LAB = 8, LAST_LAB = 10, SIGNED = 2, FLOAT = 3 };
    const TiffTags tags = read_tiff_tags(file);
    if (tags.photometric == CMYK && tags.bits > 8) return "a 16-bit CMYK TIFF";
    if (tags.photometric >= FIRST_LAB && tags.photometric <= LAST_LAB) return "a TIFF in CIE Lab";
    if (tags.sample_format == SIGNED) return "a TIFF of signed numbers";
    if (tags.sample_format == FLOAT) return "a floating-point TIFF";
    if (tags.bits > 16) return "a TIFF of over 16 bits a channel";
    if (tags.dng_version) return "a camera's raw DNG";
    return tags.tile_width ? "a tiled TIFF" : NULL;
}

static const char *unreadable_tiff(const File *file) {
    const TiffTags tags = read_tiff_tags(file);
    if (tags.compression == 6 || tags.compression == 7) return "a TIFF with JPEG compression";
    if (tags.compression == 50000) return "a TIFF with Zstandard compression";
    return tags.compression == 50001 ? "a TIFF with WebP compression" : NULL;
}

/* ---- The rest ---- */

/* The marker that starts the frame tells how it is coded. */
static const char *unreadable_jpeg(const File *file) {
    avio_seek(file->bytes, 2, SEEK_SET);
    while (avio_r8(file->bytes) == 0xFF) {
        const int marker = avio_r8(file->bytes);
        if (marker >= 0xC5 && marker <= 0xC7) return "a hierarchical JPEG";
        if (marker >= 0xC9 && marker <= 0xCF) return "an arithmetic-coded JPEG";
        const int64_t length = avio_rb16(file->bytes);
        if (length < 2 || avio_skip(file->bytes, length - 2) < 0) break;
    }
    return NULL;
}

static const char *unreadable(const File *file) {
    static const struct {
        int at;
        const char *mark, *kind;
    } marks[] = {
        {4, "ftyphei", "a HEIC picture"},
        {4, "ftypmif1", "a HEIF picture"},
        {4, "ftypcrx ", "a Canon raw picture"},
        {0, "FUJIFILMCCD-RAW", "a Fujifilm raw picture"},
        {0, "II+", "a BigTIFF"},
        {0, "II\xBC", "a JPEG XR"},
        {0, "%PDF", "a PDF"},
        {0, "gimp xcf", "a GIMP project"},
        {0, "\xABKTX", "a KTX texture"},
    };
    for (int i = 0; i < COUNT(marks); i++)
        if (has_mark(file, marks[i].at, marks[i].mark)) return marks[i].kind;
    if (memcmp(file->head, "MM\0+", 4) == 0) return "a BigTIFF";
    if (is_tiff(file)) return unreadable_tiff(file);
    if (has_mark(file, 0, "\xFF\xD8")) return unreadable_jpeg(file);
    if (has_mark(file, 0, "8BPS") && (file->head[25] == 7 || file->head[25] == 9))
        return "a Photoshop file in Lab or spot colours";
    if (has_mark(file, 0, "\x76\x2f\x31\x01") && file->head[5] & 0x08) return "a deep EXR";
    WebPBitstreamFeatures webp;
    if (WebPGetFeatures(file->head, HEAD_SIZE, &webp) == VP8_STATUS_OK && webp.has_animation)
        return "an animated WebP";
    return NULL;
}

static const char *misread(const File *file) { return is_tiff(file) ? misread_tiff(file) : NULL; }

static const char *kind_by(const char *path, const char *(*tell)(const File *)) {
    char url[FILE_URL_SIZE];
    File file = {0};
    if (avio_open(&file.bytes, ffmpeg_file_url(path, url), AVIO_FLAG_READ) < 0) return NULL;
    avio_read(file.bytes, file.head, HEAD_SIZE);
    const char *kind = tell(&file);
    avio_close(file.bytes);
    return kind;
}

const char *misread_kind(const char *path) { return kind_by(path, misread); }
const char *unreadable_kind(const char *path) { return kind_by(path, unreadable); }
