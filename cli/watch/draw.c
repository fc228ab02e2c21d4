#include "watch/draw.h"

#include "base/unicode.h"
#include "support/files.h"

#include <libavutil/base64.h>
#include <unistd.h>

/* Kitty graphics travel as text, so the terminal is left to stretch a modest picture. */
static const Size MOST_SENT = {640, 640};

static Size room_for_picture(Screen screen, int message_rows) {
    const int rows = screen.cells.height - 1 - message_rows;
    return (Size){screen.cells.width * screen.dots_per_cell.width,
                  (rows > 1 ? rows : 1) * screen.dots_per_cell.height};
}

static Size size_sent(Size shown, Screen screen) {
    const bool is_large = shown.width > MOST_SENT.width || shown.height > MOST_SENT.height;
    return screen.has_graphics && is_large ? size_to_fit(shown, MOST_SENT) : shown;
}

Size preview_size(Size shape, Screen screen) {
    const Size sent = size_sent(size_to_fit(shape, room_for_picture(screen, 0)), screen);
    /* Scaling down antialiases with one program, where --samples would compile several. */
    const int factor = screen.has_graphics ? 2 : 3;
    if (factor * sent.width >= shape.width) return shape;
    return (Size){factor * sent.width, factor * sent.height};
}

static void append_colour(Arena *arena, Builder *codes, int layer, const uint8_t *rgb,
                          const uint8_t *before) {
    if (!before || memcmp(rgb, before, 3) != 0)
        append_format(arena, codes, "\033[%d;2;%d;%d;%dm", layer, rgb[0], rgb[1], rgb[2]);
}

static void append_half_blocks(Arena *arena, Builder *codes, const uint8_t *rgb, Size size,
                               int columns) {
    enum { FOREGROUND = 38, BACKGROUND = 48 };
    for (int y = 0; y < size.height; y += 2) {
        append_format(arena, codes, "\033[%dH", y / 2 + 1);
        for (int x = 0; x < size.width; x++) {
            const uint8_t *upper = rgb + 3 * (y * size.width + x), *lower = upper + 3 * size.width;
            append_colour(arena, codes, FOREGROUND, upper, x ? upper - 3 : NULL);
            if (y + 1 < size.height)
                append_colour(arena, codes, BACKGROUND, lower, x ? lower - 3 : NULL);
            append(arena, codes, "\xe2\x96\x80"); /* upper half block */
        }
        append(arena, codes, "\033[0m");
        /* From the last column, erasing would take the last block with it. */
        if (size.width < columns) append(arena, codes, "\033[K");
    }
}

static void append_kitty_image(Arena *arena, Builder *codes, const uint8_t *rgb, Size size,
                               Size cells) {
    enum { CHUNK_SIZE = 3072 }; /* 4096 digits, the most that the protocol takes at once */
    for (int row = 1; row <= cells.height; row++)
        append_format(arena, codes, "\033[%dH\033[K", row);
    append_format(arena, codes, "\033[H\033_Ga=T,f=24,i=1,p=1,C=1,s=%d,v=%d,c=%d,r=%d,", size.width,
                  size.height, cells.width, cells.height);
    const int total = 3 * size.width * size.height;
    for (int sent = 0; sent < total; sent += CHUNK_SIZE) {
        const bool has_more = total - sent > CHUNK_SIZE;
        char digits[AV_BASE64_SIZE(CHUNK_SIZE)];
        av_base64_encode(digits, sizeof digits, rgb + sent, MIN(total - sent, CHUNK_SIZE));
        append_format(arena, codes, "q=2,m=%d;%s\033\\%s", has_more, digits,
                      has_more ? "\033_G" : "");
    }
}

/* Returns the rows that it took. */
static int append_frame(Arena *arena, Builder *codes, const View *view, Screen screen,
                        int message_rows) {
    if (!view->frame->pixels.count) return 0;
    const Size shown = size_to_fit(view->frame->size, room_for_picture(screen, message_rows));
    const Size size = size_sent(shown, screen), cell = screen.dots_per_cell;
    const Size cells = {(shown.width + cell.width - 1) / cell.width,
                        (shown.height + cell.height - 1) / cell.height};
    uint8_t *rgb = preview_frame_flatten(arena, view->frame, size);
    if (view->overlay) {
        uint8_t *over = preview_frame_flatten(arena, view->overlay, size);
        for (int i = 0; i < 3 * size.width * size.height; i++)
            rgb[i] = (uint8_t)((rgb[i] + over[i] + 1) / 2);
    }
    if (screen.has_graphics)
        append_kitty_image(arena, codes, rgb, size, cells);
    else
        append_half_blocks(arena, codes, rgb, size, screen.cells.width);
    return cells.height;
}

/* Cuts the text into rows of at most `columns` characters. */
static Strings wrap(Arena *arena, const char *text, int columns) {
    Strings rows = {0};
    const char *clean = printable(arena, text);
    const char *end = clean + strlen(clean);
    int32_t code = 0;
    for (const char *at = clean; *at; at += *at == '\n') {
        const char *start = at;
        for (int column = 0; column < columns && *at && *at != '\n'; column++)
            at += utf8_read(at, end, &code);
        char *row = text_slice(arena, start, (size_t)(at - start));
        for (char *tab = row; (tab = strchr(tab, '\t'));) *tab = ' ';
        PUSH(arena, rows, row);
    }
    return rows;
}

bool draw(const View *view, Screen screen) {
    Arena scratch = {0};
    const Strings status = wrap(&scratch, view->status, screen.cells.width);
    const Strings messages = wrap(&scratch, view->messages, screen.cells.width);
    const int message_rows = MIN(messages.count, screen.cells.height / 2);
    Builder codes = {0};
    append(&scratch, &codes,
           "\033[?2026h"); /* where it can, the terminal shows the whole update at once */
    int row = append_frame(&scratch, &codes, view, screen, message_rows) + 1;
    append_format(&scratch, &codes, "\033[%dH\033[J\033[7m%s\033[0m", row,
                  status.count ? status.at[0] : "");
    for (int i = 0; i < message_rows; i++)
        append_format(&scratch, &codes, "\033[%dH\033[%dm%s\033[0m", ++row,
                      view->is_error ? 31 : 33, messages.at[i]);
    append(&scratch, &codes, "\033[?2026l");
    const bool drawn = write_all(STDOUT_FILENO, codes.at, (size_t)codes.count);
    arena_free(&scratch);
    return drawn;
}
