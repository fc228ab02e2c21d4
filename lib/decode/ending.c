/* FFmpeg reads these formats up to a cut and calls that their end. What it logs is no guide, since
 * it says the same of a whole file that was written to a pipe. */
#include "decode/ending.h"

#include "decode/faults.h"
#include "decode/ffmpeg.h"

#include <libavformat/avio.h>
#include <libavutil/error.h>
#include <ogg/ogg.h>

/* Each starts just after the format's four-byte mark. Bytes past the end read as zero. */
typedef bool WholenessTest(AVIOContext *file, int64_t size);

/* WAV, AVI, WebP and AIFF are one chunk. A writer to a pipe cannot know its length and puts a
 * huge one, and some writers count the chunk's own header. */
static bool chunk_fits(int64_t length, int64_t size) {
    return length >= 0x7f000000 || length <= size;
}

static bool riff_is_whole(AVIOContext *file, int64_t size) {
    return chunk_fits(avio_rl32(file), size);
}

static bool aiff_is_whole(AVIOContext *file, int64_t size) {
    return chunk_fits(avio_rb32(file), size);
}

/* Reads a Matroska element's length, and gives where it ends. One left open counts as empty. */
static int64_t element_end(AVIOContext *file) {
    const int64_t start = avio_tell(file);
    uint64_t length = (uint64_t)avio_r8(file);
    int bytes = 1;
    for (; bytes < 8 && !(length >> 7 * bytes); bytes++)
        length = length << 8 | (uint64_t)avio_r8(file);
    const uint64_t open = (UINT64_C(1) << 7 * bytes) - 1;
    return start + bytes + ((length & open) == open ? 0 : (int64_t)(length & open));
}

static bool matroska_is_whole(AVIOContext *file, int64_t size) {
    enum { SEGMENT_ID = 0x18538067 };
    const int64_t header_end = element_end(file);
    if (header_end >= size) return false;
    avio_seek(file, header_end, SEEK_SET);
    return avio_rb32(file) != SEGMENT_ID || element_end(file) <= size;
}

static void skip_gif_palette(AVIOContext *file, int flags) {
    if (flags & 0x80) avio_skip(file, 6 << (flags & 7));
}

/* Its blocks lead to a trailer, and anything may follow that. */
static bool gif_is_whole(AVIOContext *file, int64_t size) {
    enum { EXTENSION = '!', PICTURE = ',', TRAILER = ';', FLAGS_AT = 10, PLACE_SIZE = 8 };
    enum { MOST_STRAYS = 4 }; /* some writers leave a byte or two between blocks */
    avio_seek(file, FLAGS_AT, SEEK_SET);
    const int flags = avio_r8(file);
    avio_rl16(file); /* background and aspect */
    skip_gif_palette(file, flags);
    for (int strays = 0; avio_tell(file) < size && strays <= MOST_STRAYS;) {
        const int block = avio_r8(file);
        if (block == TRAILER) return true;
        const bool is_stray = block != EXTENSION && block != PICTURE;
        strays = is_stray ? strays + 1 : 0;
        if (is_stray) continue;
        if (block == PICTURE) {
            avio_skip(file, PLACE_SIZE);
            skip_gif_palette(file, avio_r8(file));
        }
        avio_r8(file); /* the extension's label, or the size of the picture's codes */
        for (int length; (length = avio_r8(file));)
            if (avio_skip(file, length) < 0) return false;
    }
    return false;
}

/* libogg takes out whole pages and steps over junk, so only a page that was cut is left. */
static bool ogg_is_whole(AVIOContext *file, int64_t size) {
    enum { BLOCK_SIZE = 65536 };
    (void)size;
    avio_seek(file, 0, SEEK_SET);
    ogg_sync_state pages;
    ogg_sync_init(&pages);
    for (char *block; (block = ogg_sync_buffer(&pages, BLOCK_SIZE));) {
        const int count = avio_read(file, (uint8_t *)block, BLOCK_SIZE);
        if (count <= 0) break;
        ogg_sync_wrote(&pages, count);
        while (ogg_sync_pageseek(&pages, NULL)) continue;
    }
    const bool is_cut =
        pages.fill - pages.returned >= 4 && memcmp(pages.data + pages.returned, "OggS", 4) == 0;
    ogg_sync_clear(&pages);
    return !is_cut;
}

/* A table of the blocks' offsets follows the attributes, and ends where the first block starts. */
static bool exr_is_whole(AVIOContext *file, int64_t size) {
    enum { TILED = 0x200, DEEP_OR_MULTIPART = 0x1800, LONGEST_NAME = 256 };
    const unsigned flags = avio_rl32(file);
    if (flags & DEEP_OR_MULTIPART) return true;
    for (char name[2]; avio_get_str(file, LONGEST_NAME, name, sizeof name) > 1;) {
        avio_get_str(file, LONGEST_NAME, name, sizeof name); /* the attribute's type */
        if (avio_skip(file, avio_rl32(file)) < 0) return false;
    }
    int64_t first = size, last = 0;
    while (avio_tell(file) < first) {
        const uint64_t block = avio_rl64(file);
        if (block == 0) return true; /* the decoder rebuilds a table that was left empty */
        if (block >= (uint64_t)size) return false;
        first = MIN(first, (int64_t)block);
        last = MAX(last, (int64_t)block);
    }
    const int64_t length_at = last + (flags & TILED ? 16 : 4);
    avio_seek(file, length_at, SEEK_SET);
    return last && length_at + 4 + avio_rl32(file) <= size;
}

static bool qoi_is_whole(AVIOContext *file, int64_t size) {
    /* No pixels are coded as its end mark, so that may be looked for before trailing bytes. */
    avio_seek(file, MAX(size - 4096, 14), SEEK_SET);
    uint64_t last = UINT64_MAX;
    while (last != 1 && !avio_feof(file)) last = last << 8 | (uint64_t)avio_r8(file);
    return last == 1;
}

static bool is_whole(AVIOContext *file, int64_t size, bool has_head_only) {
    static const struct {
        const char *mark;
        WholenessTest *test;
        bool needs_all;
    } formats[] = {
        {"RIFF", riff_is_whole, false},
        {"FORM", aiff_is_whole, false},
        {"\x1a\x45\xdf\xa3", matroska_is_whole, false},
        {"GIF8", gif_is_whole, true},
        {"OggS", ogg_is_whole, true},
        {"\x76\x2f\x31\x01", exr_is_whole, true},
        {"qoif", qoi_is_whole, true},
    };
    uint8_t mark[4] = {0};
    avio_read(file, mark, sizeof mark);
    for (int i = 0; i < COUNT(formats); i++)
        if (memcmp(mark, formats[i].mark, sizeof mark) == 0)
            return (has_head_only && formats[i].needs_all) || formats[i].test(file, size);
    return true;
}

bool check_ending(Log *log, const char *path) {
    ffmpeg_quiet();
    char url[FILE_URL_SIZE];
    AVIOContext *file = NULL;
    const int code = avio_open(&file, ffmpeg_file_url(path, url), AVIO_FLAG_READ);
    if (code < 0) return fail_unreadable(log, path, AVUNERROR(code));
    const int64_t size = avio_size(file);
    const bool is_gif = avio_r8(file) == 'G';
    avio_seek(file, 0, SEEK_SET);
    const bool whole = is_whole(file, size, false);
    avio_close(file);
    if (size == 0) return fail_cut_off(log, path, "it is empty");
    if (!whole && is_gif) return fail_damaged(log, path, "its blocks do not lead to an end mark");
    return whole || fail_cut_off(log, path, "it ends before its header says");
}

void outline_add(Outline *outline, int64_t at, const uint8_t *bytes, int count) {
    if (at < OUTLINE_HEAD) memcpy(outline->head + at, bytes, (size_t)MIN(count, OUTLINE_HEAD - at));
    if (at + count <= outline->size) return;
    outline->size = at + count;
    outline->last = bytes[count - 1];
}

bool check_outline(Log *log, const char *name, Outline *outline) {
    enum { TS_SYNC = 0x47, TS_PACKET = 188 };
    const uint8_t *head = outline->head;
    if (head[0] == TS_SYNC && head[TS_PACKET] == TS_SYNC && outline->size % TS_PACKET)
        warn_cut_in_packet(log, name);
    if (memcmp(head, "GIF8", 4) == 0 && outline->last != ';')
        warn(log, SV_INPUT, "%s does not end with a GIF's end mark, so it may be cut off", name);
    AVIOContext *file = avio_alloc_context(outline->head, OUTLINE_HEAD, 0, NULL, NULL, NULL, NULL);
    if (!file) return fail_memory(log);
    const bool whole = is_whole(file, outline->size, true);
    avio_context_free(&file);
    return whole || fail_cut_off(log, name, "it ends before its header says");
}
