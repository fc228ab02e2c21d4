#include "batch/markup.h"

void append_markup(Builder *markup, const char *text) {
    for (const char *at = printable(lasting, text); *at; at++) {
        if (strchr("&<>\"'", *at))
            append_format(lasting, markup, "&#%d;", *at);
        else
            append_bytes(lasting, markup, at, 1);
    }
}
