#include "watch/draw.h"

#include "support/files.h"

#include <unistd.h>

/* Kitty graphics travel as text, so the terminal is left to stretch a modest picture. */
static const Size MOST_SENT = {640, 640};

static int least(int a, int b) { return a < b ? a : b; }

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

static void append_colour(Buffer *codes, int layer, const uint8_t *rgb, const uint8_t *before) {
    if (!before || memcmp(rgb, before, 3) != 0)
        append_format(codes, "\033[%d;2;%d;%d;%dm", layer, rgb[0], rgb[1], rgb[2]);
}

static void append_half_blocks(Buffer *codes, const uint8_t *rgb, Size size, int columns) {
    enum { FOREGROUND = 38, BACKGROUND = 48 };
    for (int y = 0; y < size.height; y += 2) {
        append_format(codes, "\033[%dH", y / 2 + 1);
        for (int x = 0; x < size.width; x++) {
            const uint8_t *upper = rgb + 3 * (y * size.width + x), *lower = upper + 3 * size.width;
            append_colour(codes, FOREGROUND, upper, x ? upper - 3 : NULL);
            if (y + 1 < size.height) append_colour(codes, BACKGROUND, lower, x ? lower - 3 : NULL);
            append(codes, "\xe2\x96\x80"); /* upper half block */
        }
        append(codes, "\033[0m");
        /* From the last column, erasing would take the last block with it. */
        if (size.width < columns) append(codes, "\033[K");
    }
}

/* Three bytes are four digits of base 64, so every pixel stands alone. */
static void append_kitty_image(Buffer *codes, const uint8_t *rgb, Size size, Size cells) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    enum { CHUNK_PIXELS = 1024 };
    for (int row = 1; row <= cells.height; row++) append_format(codes, "\033[%dH\033[K", row);
    append_format(codes, "\033[H\033_Ga=T,f=24,i=1,p=1,C=1,s=%d,v=%d,c=%d,r=%d,", size.width,
                  size.height, cells.width, cells.height);
    for (int left = size.width * size.height; left > 0; left -= CHUNK_PIXELS) {
        append_format(codes, "q=2,m=%d;", left > CHUNK_PIXELS);
        for (int i = 0; i < least(left, CHUNK_PIXELS); i++, rgb += 3) {
            const int bits = rgb[0] << 16 | rgb[1] << 8 | rgb[2];
            const char group[] = {digits[bits >> 18], digits[bits >> 12 & 63],
                                  digits[bits >> 6 & 63], digits[bits & 63]};
            append_bytes(codes, group, sizeof group);
        }
        append(codes, left > CHUNK_PIXELS ? "\033\\\033_G" : "\033\\");
    }
}

/* Returns the rows that it took. */
static int append_picture(Buffer *codes, const View *view, Screen screen, int message_rows) {
    if (!view->picture->pixels.size) return 0;
    const Size shown = size_to_fit(view->picture->size, room_for_picture(screen, message_rows));
    const Size size = size_sent(shown, screen), cell = screen.dots_per_cell;
    const Size cells = {(shown.width + cell.width - 1) / cell.width,
                        (shown.height + cell.height - 1) / cell.height};
    uint8_t *rgb = picture_flatten(view->picture, size);
    if (view->overlay) {
        uint8_t *over = picture_flatten(view->overlay, size);
        for (int i = 0; i < 3 * size.width * size.height; i++)
            rgb[i] = (uint8_t)((rgb[i] + over[i] + 1) / 2);
        free(over);
    }
    if (screen.has_graphics)
        append_kitty_image(codes, rgb, size, cells);
    else
        append_half_blocks(codes, rgb, size, screen.cells.width);
    free(rgb);
    return cells.height;
}

/* Cuts the text into rows of at most `columns` characters. */
static Strings wrap(const char *text, int columns) {
    Strings rows = {0};
    char *clean = printable(text);
    for (const char *at = clean; *at; at += *at == '\n') {
        const char *start = at;
        for (int column = 0; column < columns && *at && *at != '\n'; column++)
            for (at++; (*at & 0xc0) == 0x80;) at++;
        char *row = format("%.*s", (int)(at - start), start);
        for (char *tab = row; (tab = strchr(tab, '\t'));) *tab = ' ';
        strings_add(&rows, row);
        free(row);
    }
    free(clean);
    return rows;
}

bool draw(const View *view, Screen screen) {
    Strings status = wrap(view->status, screen.cells.width);
    Strings messages = wrap(view->messages, screen.cells.width);
    const int message_rows = least((int)messages.count, screen.cells.height / 2);
    Buffer codes = {0};
    append(&codes, "\033[?2026h"); /* where it can, the terminal shows the whole update at once */
    int row = append_picture(&codes, view, screen, message_rows) + 1;
    append_format(&codes, "\033[%dH\033[J\033[7m%s\033[0m", row, status.count ? status.at[0] : "");
    for (int i = 0; i < message_rows; i++)
        append_format(&codes, "\033[%dH\033[%dm%s\033[0m", ++row, view->is_error ? 31 : 33,
                      messages.at[i]);
    append(&codes, "\033[?2026l");
    const bool drawn = write_all(STDOUT_FILENO, codes.at, codes.size);
    buffer_free(&codes);
    strings_free(&status);
    strings_free(&messages);
    return drawn;
}
