/* Options that take [FORMAT:]VALUE. Each is offered to every output, and one must take it. */
#pragma once

#include "encode/formats.h"

typedef struct {
    const char *option, *text, *value;
    const Format *format; /* NULL for any */
    bool used;
    const char *refusal; /* why the last output that was offered it did not take it */
} Request;

typedef LIST(Request) Requests;

/* Returns NULL if it takes the value, or else why not. */
typedef const char *Taker(void *context, const char *value);

void requests_add(Arena *arena, Requests *requests, const char *option, Strings texts);
/* Values for any format come first, so that those for this format replace them. */
void requests_offer(Requests requests, const char *option, const Format *format, Taker *take,
                    void *context);
/* Rejects one that no output took. */
void requests_check(Arena *arena, Requests requests);
