#include "inspect/wording.h"

#include "base/bounds.h"

#include <math.h>

/* ---- Values ---- */

const char *float_text(Arena *arena, float value) {
    return isnan(value) ? "NaN" : text_format(arena, "%.6g", (double)value);
}

const char *floats_text(Arena *arena, const float *values, int count) {
    Strings parts = {0};
    for (int i = 0; i < count; i++) PUSH(arena, parts, float_text(arena, values[i]));
    return text_format(arena, "(%s)", text_join(arena, parts, ", "));
}

typedef struct {
    Arena *arena;
    const Pass *pass;
    const Word *at, *end;
    Builder text;
} Printing;

static const char *scalar_text(const Printing *p, BaseType base, Word word) {
    switch (base) {
    case TYPE_FLOAT: return float_text(p->arena, word.f);
    case TYPE_BOOL: return word.u ? "true" : "false";
    case TYPE_UINT: return text_format(p->arena, "%uu", word.u);
    case TYPE_OPAQUE:
        return p->pass && word.u < (uint32_t)p->pass->bindings.count
                   ? p->pass->bindings.at[word.u].uniform.name
                   : "sampler";
    default: return text_format(p->arena, "%d", word.i);
    }
}

static void print_value(Printing *p, const Type *type) {
    if (type_is_scalar(type) || type->base == TYPE_OPAQUE) {
        append(p->arena, &p->text, scalar_text(p, type->base, *p->at++));
        return;
    }
    const char *brackets = type->base == TYPE_STRUCT  ? "{}"
                           : type->base == TYPE_ARRAY ? "[]"
                                                      : "()";
    const int count = type->base == TYPE_STRUCT ? type->fields.count : type_length(type);
    append_bytes(p->arena, &p->text, brackets, 1);
    for (int i = 0; i < count; i++) {
        const StructField *field = type->base == TYPE_STRUCT ? &type->fields.at[i] : NULL;
        append(p->arena, &p->text, i ? ", " : "");
        if (p->at == p->end) {
            append(p->arena, &p->text, "...");
            break;
        }
        if (field) append_format(p->arena, &p->text, "%s: ", field->name);
        print_value(p, field ? field->type : type_of_element(type));
    }
    append(p->arena, &p->text, brackets + 1);
}

const char *part_text(Arena *arena, const Pass *pass, const Told *told, int part) {
    const NotePart *own = &told->note->parts.at[part];
    const Word *first = told->words + own->first;
    Printing p = {arena, pass, first, .end = first + own->count};
    if (own->count) print_value(&p, own->type);
    return own->count ? p.text.at : "...";
}

/* ---- Names ---- */

static const char *variable_text(const Symbol *symbol) {
    if (symbol->host && same(symbol->name, "sv_FragColor")) return "gl_FragColor";
    return symbol->builtin == VARIABLE_FRAG_COORD ? "gl_FragCoord" : symbol->name;
}

/* The indices are the note's parts from `*part` up to `end`. */
static const char *path_text(Arena *arena, const Node *node, const Told *told, int *part, int end) {
    if (node == root_of_target(node))
        return node->kind == NODE_NAME || !is_expression(node) ? variable_text(node->symbol)
                                                               : "(...)";
    const char *whole = path_text(arena, node->a, told, part, end);
    if (node->kind == NODE_INDEX)
        return text_format(arena, "%s[%s]", whole,
                           *part < end ? part_text(arena, NULL, told, (*part)++) : "...");
    return text_format(arena, "%s.%s", whole,
                       node->kind == NODE_FIELD ? node->a->type->fields.at[node->field].name
                                                : node->text);
}

const char *target_text(Arena *arena, const Told *told) {
    return path_text(arena, told->note->node, told, &(int){0}, told->note->parts.count - 1);
}

const char *operation_text(Arena *arena, const Pass *pass, const Told *told) {
    const Note *note = told->note;
    const bool is_breach = note->kind == NOTE_BREACH;
    Strings operands = {0};
    for (int i = is_breach; i < note->parts.count - !is_breach; i++)
        PUSH(arena, operands, part_text(arena, pass, told, i));
    if (!operands.count) return note->name;
    if (note->is_operator && operands.count == 2)
        return text_format(arena, "%s %s %s", operands.at[0], note->name, operands.at[1]);
    return text_format(arena, "%s(%s)", note->name, text_join(arena, operands, ", "));
}

/* ---- Complaints ---- */

static Complaint overflow_complaint(Arena *arena, const Pass *pass, const Told *told) {
    const int last = told->note->parts.count - 1;
    const NotePart result = told->note->parts.at[last];
    bool has_nan = false;
    for (int i = 0; i < result.count; i++) has_nan |= isnan(told->words[result.first + i].f);
    return (Complaint){has_nan ? "nan" : "infinity",
                       text_format(arena, "%s %s %s", operation_text(arena, pass, told),
                                   told->note->unit < 0 ? "gives" : "reads",
                                   part_text(arena, pass, told, last))};
}

static const char *unset_message(Arena *arena, const Told *told) {
    const Node *node = told->note->node;
    const int last = told->note->parts.count - 1;
    const NotePart unset = told->note->parts.at[last];
    const char *name = path_text(arena, node, told, &(int){1}, last);
    const char *letters = node->kind == NODE_SWIZZLE ? node->text : "xyzw";
    Builder missing = {0};
    for (int i = 0; i < unset.count; i++)
        if (told->words[unset.first + i].u) append_bytes(arena, &missing, letters + i, 1);
    if (missing.count == unset.count)
        return text_format(arena, "%s %s", name, rule_rows[RULE_UNSET].complaint);
    return text_format(arena, "%s is read before its .%s is set", name, built(&missing));
}

Complaint complaint_of(Arena *arena, const Pass *pass, const Check *check, const Told *told) {
    const RuleRow *row = &rule_rows[check->rule];
    const Node *node = told->note->node;
    if (check->rule == RULE_FINITE) return overflow_complaint(arena, pass, told);
    if (check->rule == RULE_UNSET) return (Complaint){row->name, unset_message(arena, told)};
    if (counts_only_if_used(check->rule))
        return (Complaint){row->name, text_format(arena, "%s %s", check->name, row->complaint)};
    if (check->rule == RULE_INDEX)
        return (Complaint){
            row->name, text_format(arena, "%s %s: the index must be from 0 to %d",
                                   path_text(arena, node, told, &(int){1}, told->note->parts.count),
                                   row->complaint, type_length(node->a->type) - 1)};
    return (Complaint){
        row->name, text_format(arena, "%s %s", operation_text(arena, pass, told), row->complaint)};
}

Complaint endless_complaint(Arena *arena) {
    return (Complaint){"endless", text_format(arena,
                                              "this loop seems endless: it was still running when "
                                              "the pixel had made %d trips, in all its loops",
                                              LIMIT_DEBUG_TRIPS)};
}
