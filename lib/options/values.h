/* The grammars of option values. Each returns false if the text does not fit. */
#pragma once

#include "base/picture.h"
#include "base/rational.h"
#include "base/text.h"

bool parse_integer(const char *text, int64_t *value);
/* 12, 1.5, .5 or 3/2. */
bool parse_fraction(const char *text, Rational *value);
/* 7, -2, 1.5s, 500ms, 1:30, 1:02:03.5, 1/3, 2pi. */
bool parse_time(const char *text, Rational *seconds);
/* 60, 30000/1001, or 29.97, which means the same. */
bool parse_rate(const char *text, Rational *rate);
/* WxH, N for a square, 720p, 4k. */
bool parse_size(const char *text, Size *size);
/* CxR, or N for N x N. */
bool parse_grid(const char *text, Size *grid);
/* 2500000, 800k, 2.5M. */
bool parse_bitrate(const char *text, int64_t *bits);
/* 8M, 500k, 1.5GB or "8 MB", in powers of 1000; 8MiB, in powers of 1024; or plain bytes. */
bool parse_bytes(const char *text, int64_t *bytes);
/* 2000-01-01, with an optional T12:30[:45], or "now": seconds since 1970, with no time zone. */
bool parse_date(const char *text, int64_t *seconds);

typedef LIST(double) Numbers;
/* Numbers, `true`, `false` and `#rrggbb[aa]` colours, with commas between. */
bool parse_numbers(Arena *arena, const char *text, Numbers *numbers);
