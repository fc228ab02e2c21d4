#include "encode/requests.h"

#include "base/text.h"

void requests_add(Arena *arena, Requests *requests, const char *option, Strings texts) {
    EACH (text, texts) {
        Request request = {.option = option, .text = *text, .value = *text};
        const char *colon = strchr(*text, ':');
        if (colon) request.format = format_named(text_slice(arena, *text, (size_t)(colon - *text)));
        if (request.format) request.value = colon + 1;
        PUSH(arena, *requests, request);
    }
}

void requests_offer(Requests requests, const char *option, const Format *format, Taker *take,
                    void *context) {
    const Format *const order[] = {NULL, format};
    for (int i = 0; i < COUNT(order); i++)
        EACH (request, requests) {
            if (request->format != order[i] || !same(request->option, option)) continue;
            request->refusal = take(context, request->value);
            request->used |= !request->refusal;
        }
}

void requests_check(Arena *arena, Requests requests) {
    EACH (request, requests)
        if (!request->used)
            reject(arena, SV_USAGE, "--%s %s: %s", request->option, request->text,
                   request->refusal ? request->refusal : "no output is of a format that takes it");
}
