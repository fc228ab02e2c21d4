#include "dialect/header.h"

/* Whether the first key is written without quotes, as VEDA allows. */
static bool starts_with_bare_key(const char *brace) {
    const char *at = brace + 1 + strspn(brace + 1, " \t\n");
    while (starts_with(at, "//")) {
        at += strcspn(at, "\n");
        at += strspn(at, " \t\n");
    }
    const char *key = at;
    while (is_letter(*at) || *at == '\'' || *at == '"') at++;
    return at > key && at[strspn(at, " ")] == ':';
}

static bool starts_as_json(const char *brace) {
    return strchr("\"}", brace[1 + strspn(brace + 1, " \t\n")]) != NULL;
}

int header_offset(const Source *source) {
    const char *at = source->text;
    while (*(at += strspn(at, " \t\n")) == '#' || starts_with(at, "//")) at += strcspn(at, "\n");
    if (!starts_with(at, "/*")) return -1;
    at += 2 + strspn(at + 2, " \t\n*");
    const bool object = *at == '{' && (starts_as_json(at) || starts_with_bare_key(at));
    return object ? (int)(at - source->text) : -1;
}

static bool header_mentions(const char *header, const char *word) {
    const char *found = strstr(header, word), *end = strstr(header, "*/");
    return found && (!end || found < end);
}

/* A header in looser syntax counts only if there is something in it to act on. */
bool has_isf_header(const Source *source) {
    const int offset = header_offset(source);
    if (offset < 0) return false;
    const char *header = source->text + offset;
    return starts_as_json(header) || header_mentions(header, "PASSES") ||
           header_mentions(header, "IMPORTED");
}

bool has_veda_header(const ShaderFile *file) {
    const int offset = header_offset(file->source);
    if (offset < 0) return false;
    const char *header = file->source->text + offset;
    return !header_mentions(header, "INPUTS") && !header_mentions(header, "ISFVSN") &&
           survey_declares(file->survey, "time|resolution|mouse|backbuffer|PASSINDEX|FRAMEINDEX|"
                                         "volume|spectrum|samples|key|camera");
}
