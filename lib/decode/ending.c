#include "decode/ending.h"

#include "decode/faults.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

typedef struct {
    int descriptor;
    int64_t size;
} File;

typedef enum { LITTLE, BIG } ByteOrder;

/* Bytes past the end read as zero. */
static uint64_t number_at(File file, int64_t offset, int length, ByteOrder order) {
    uint8_t bytes[8] = {0};
    if (pread(file.descriptor, bytes, (size_t)length, offset) < 0) return 0;
    uint64_t number = 0;
    for (int i = 0; i < length; i++)
        number = number << 8 | bytes[order == BIG ? i : length - 1 - i];
    return number;
}

static int byte_at(File file, int64_t offset) { return (int)number_at(file, offset, 1, BIG); }

static bool text_at(File file, int64_t offset, const char *text) {
    char bytes[16] = {0};
    return pread(file.descriptor, bytes, strlen(text), offset) > 0 && same(bytes, text);
}

/* WAV, AVI, WebP and AIFF are one chunk. A writer to a pipe cannot know its length and puts a
 * huge one, and some writers count the chunk's own header. */
static bool chunk_is_whole(File file, ByteOrder order) {
    const int64_t length = (int64_t)number_at(file, 4, 4, order);
    return length >= 0x7f000000 || length <= file.size;
}

/* Steps over a Matroska element's ID and length. Returns the length, or 0 if it is left open. */
static int64_t enter_element(File file, int64_t *offset) {
    const int first = byte_at(file, *offset + 4);
    int bytes = 1;
    while (bytes < 8 && !(first & 0x100 >> bytes)) bytes++;
    const uint64_t mask = (UINT64_C(1) << 7 * bytes) - 1;
    const uint64_t length = number_at(file, *offset + 4, bytes, BIG) & mask;
    *offset += 4 + bytes;
    return length == mask ? 0 : (int64_t)length;
}

static bool matroska_is_whole(File file) {
    int64_t offset = 0;
    const int64_t header = enter_element(file, &offset);
    offset += header;
    if (!text_at(file, offset, "\x18\x53\x80\x67")) return offset < file.size;
    const int64_t segment = enter_element(file, &offset);
    return offset + segment <= file.size;
}

/* Writers may pad the end with zeros. */
static bool gif_is_whole(File file) {
    int64_t last = file.size - 1;
    while (last > MAX(1, file.size - 4096) && byte_at(file, last) == 0) last--;
    return byte_at(file, last) == ';' || byte_at(file, last) == '\n';
}

static bool ogg_is_whole(File file) {
    enum { HEADER = 27 };
    int64_t offset = 0;
    while (text_at(file, offset, "OggS")) {
        uint8_t lengths[255] = {0};
        const int count = byte_at(file, offset + HEADER - 1);
        if (pread(file.descriptor, lengths, (size_t)count, offset + HEADER) < 0) return false;
        offset += HEADER + count;
        for (int i = 0; i < count; i++) offset += lengths[i];
    }
    return offset <= file.size;
}

static int64_t after_string(File file, int64_t offset) {
    const int64_t longest = offset + 256;
    while (offset < longest && byte_at(file, offset)) offset++;
    return offset + 1;
}

/* A table of the blocks' offsets follows the attributes, and ends where the first block starts. */
static bool exr_is_whole(File file) {
    enum { TILED = 0x02, DEEP_OR_MULTIPART = 0x18 };
    const int flags = byte_at(file, 5);
    if (flags & DEEP_OR_MULTIPART) return true;
    int64_t offset = 8;
    while (byte_at(file, offset)) {
        offset = after_string(file, after_string(file, offset));
        offset += 4 + (int64_t)number_at(file, offset, 4, LITTLE);
    }
    int64_t first = file.size, last = 0;
    for (offset++; offset < first; offset += 8) {
        const uint64_t block = number_at(file, offset, 8, LITTLE);
        if (block == 0) return true; /* the decoder rebuilds a table that was left empty */
        if (block >= (uint64_t)file.size) return false;
        first = MIN(first, (int64_t)block);
        last = MAX(last, (int64_t)block);
    }
    const int64_t length_at = last + (flags & TILED ? 16 : 4);
    return last && length_at + 4 + (int64_t)number_at(file, length_at, 4, LITTLE) <= file.size;
}

static bool is_whole(File file) {
    if (text_at(file, 0, "RIFF")) return chunk_is_whole(file, LITTLE);
    if (text_at(file, 0, "FORM")) return chunk_is_whole(file, BIG);
    if (text_at(file, 0, "\x1a\x45\xdf\xa3")) return matroska_is_whole(file);
    if (text_at(file, 0, "GIF8")) return gif_is_whole(file);
    if (text_at(file, 0, "OggS")) return ogg_is_whole(file);
    if (text_at(file, 0, "\x76\x2f\x31\x01")) return exr_is_whole(file);
    if (text_at(file, 0, "qoif")) return number_at(file, file.size - 8, 8, BIG) == 1;
    return true;
}

bool check_ending(Log *log, const char *path) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return fail_unreadable(log, path, errno);
    const File file = {descriptor, lseek(descriptor, 0, SEEK_END)};
    const bool whole = is_whole(file);
    close(descriptor);
    if (file.size == 0) return fail_cut_off(log, path, "it is empty");
    return whole || fail_cut_off(log, path, "it ends before its header says");
}

bool is_animated_webp(const char *path) {
    enum { FLAGS_AT = 20, ANIMATED = 0x02 };
    const File file = {.descriptor = open(path, O_RDONLY | O_CLOEXEC)};
    if (file.descriptor < 0) return false;
    const bool animated = text_at(file, 8, "WEBPVP8X") && byte_at(file, FLAGS_AT) & ANIMATED;
    close(file.descriptor);
    return animated;
}
