#include "scene/sizes.h"

#include "base/text.h"
#include "scene/live.h"
#include "stock/catalogue.h"

#include <libavutil/eval.h>
#include <libavutil/log.h>
#include <math.h>

enum { MOST_VARIABLES = 32, LONGEST_EXPRESSION = 1000 };

struct SizeRule {
    const Pass *pass;
    const char *variables[MOST_VARIABLES + 1]; /* each with its $; ends with NULL */
    int count;
    AVExpr *sides[2];
};

static const Value *scalar_named(const Pass *pass, const char *name) {
    EACH (value, pass->values)
        if (same(value->uniform.name, name) && value_count(value) == 1) return value;
    return NULL;
}

static _Noreturn void reject_rule(Arena *arena, const Pass *pass, const char *text,
                                  const char *problem) {
    reject_at(arena, SV_SHADER, (Place){pass->fragment->entry.source, 0},
              "the pass size \"%.100s\" %s", text, problem);
}

/* Collects the variables, and keeps out those of FFmpeg's functions that loop or print. */
static void read_names(Arena *arena, struct SizeRule *rule, const char *text) {
    for (const char *at = text; *at;) {
        size_t length = *at == '$';
        while (is_letter(at[length]) || (length && is_digit(at[length]))) length++;
        const char *word = text_slice(arena, at, length);
        at += MAX(length, 1);
        if (!length || strings_have((Strings){rule->variables, rule->count, 0}, word)) continue;
        const bool known =
            *word == '$'
                ? scalar_named(rule->pass, word + 1) && rule->count < MOST_VARIABLES
                : word_in(word,
                          "floor|ceil|round|trunc|min|max|abs|sqrt|pow|mod|exp|log|sin|cos|tan");
        if (!known)
            reject_rule(arena, rule->pass, text,
                        text_format(arena, "has the unknown name %s", word));
        if (*word == '$') rule->variables[rule->count++] = word;
    }
}

static void free_expression(void *expression) { av_expr_free(expression); }

struct SizeRule *size_rule_new(Arena *arena, const Pass *pass, const char *width,
                               const char *height) {
    struct SizeRule *rule = NEW(arena, struct SizeRule);
    *rule = (struct SizeRule){pass, {"$WIDTH", "$HEIGHT"}, 2, {NULL, NULL}};
    const char *texts[] = {width ? width : "$WIDTH", height ? height : "$HEIGHT"};
    for (int i = 0; i < 2; i++) {
        if (strlen(texts[i]) > LONGEST_EXPRESSION)
            reject_rule(arena, pass, texts[i], "is too long");
        read_names(arena, rule, texts[i]);
        void **owner = arena_defer(arena, free_expression);
        if (av_expr_parse(&rule->sides[i], texts[i], rule->variables, NULL, NULL, NULL, NULL,
                          AV_LOG_MAX_OFFSET, NULL) < 0)
            reject_rule(arena, pass, texts[i], "is not an expression");
        *owner = rule->sides[i];
    }
    return rule;
}

static int as_side(double side) { return side >= 1 ? (int)fmin(side, INT32_MAX) : 1; }

Size target_size(const Scene *scene, const RenderTarget *target, Rational time) {
    const struct SizeRule *rule = target->rule;
    if (!rule && target->size.width) return target->size;
    if (!rule)
        return (Size){as_side(round(scene->size.width * target->scale)),
                      as_side(round(scene->size.height * target->scale))};
    double numbers[MOST_VARIABLES] = {scene->size.width, scene->size.height};
    for (int i = 2; i < rule->count; i++) {
        const Value *value = scalar_named(rule->pass, rule->variables[i] + 1);
        tracks_at(value->tracks, ratio_value(time), &numbers[i]);
        if (value->live) numbers[i] = *value->live;
    }
    return (Size){as_side(av_expr_eval(rule->sides[0], numbers, NULL)),
                  as_side(av_expr_eval(rule->sides[1], numbers, NULL))};
}

Extent texture_extent(const Scene *scene, const Texture *texture, Rational time) {
    if (texture_is_audio(texture))
        return (Extent){texture->audio_width ? texture->audio_width : SPECTRUM_WIDTH, 2, 1};
    if (texture->live)
        return (Extent){texture->live->picture.width, texture->live->picture.height, 1};
    if (texture->size.width) return (Extent){texture->size.width, texture->size.height, 1};
    const Stock *stock = texture->stock;
    if (stock)
        return (Extent){stock->size.width, stock->size.height,
                        stock->shape == SHAPE_3D ? stock_layers(stock) : 1};
    if (texture->volume)
        return (Extent){texture->volume->width, texture->volume->height, texture->volume->depth};
    if (texture->media[0]) return (Extent){texture->media[0]->width, texture->media[0]->height, 1};
    if (texture->target) {
        const Size size = target_size(scene, texture->target, time);
        return (Extent){size.width, size.height, 1};
    }
    if (texture->kind == TEXTURE_PICTURE) return (Extent){scene->size.width, scene->size.height, 1};
    if (texture->kind == TEXTURE_KEYBOARD)
        return (Extent){KEY_CODES, texture->key_rows ? texture->key_rows : KEYBOARD_ROWS, 1};
    return texture->shape == SHAPE_3D ? (Extent){32, 32, 32} : (Extent){256, 256, 1};
}
