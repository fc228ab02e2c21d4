#include "device/native/lower/survey.h"

#include "base/bounds.h"
#include "base/text.h"

void decline(const Survey *survey, Place place, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *what = text_format_v(survey->arena, format, args);
    va_end(args);
    const bool in_shader = place.source && !place.source->host;
    const char *where = in_shader ? place_name(survey->arena, place) : NULL;
    *survey->declined = true;
    if (where) reject(survey->arena, SV_DEVICE, "%s (%s)", what, where);
    reject(survey->arena, SV_DEVICE, "%s", what);
}

void step_down(Survey *survey, const Node *node) {
    if (++survey->depth > LIMIT_CALL_NESTING)
        reject_at(survey->arena, SV_INPUT, node->place,
                  "calls, statements and expressions nest deeper than the limit of %d",
                  LIMIT_CALL_NESTING);
}

bool symbols_have(Symbols symbols, const Symbol *symbol) {
    EACH (each, symbols)
        if (*each == symbol) return true;
    return false;
}

/* ---- Effects ---- */

typedef struct {
    Survey *survey;
    Arena *arena;
    Effects effects;
    double weight;
} Tally;

static void note(Tally *t, Symbols *list, int *stamps, const Symbol *symbol) {
    if (stamps[symbol->id] == t->survey->stamp) return;
    stamps[symbol->id] = t->survey->stamp;
    PUSH(t->arena, *list, symbol);
}

static void note_written(Tally *t, const Symbol *symbol) {
    note(t, &t->effects.used, t->survey->used_stamps, symbol);
    note(t, &t->effects.written, t->survey->written_stamps, symbol);
}

static void note_target(Tally *t, const Node *target) {
    const Node *root = root_of_target(target->kind == NODE_CONVERT_BACK ? target->a : target);
    if (root->kind != NODE_NAME) return;
    t->survey->changes[root->symbol->id] = true;
    note_written(t, root->symbol);
}

static void add_size(Tally *t, double size, double expanded) {
    t->effects.size += t->weight * size;
    t->effects.expanded += expanded;
}

static void tally_call(Tally *t, const Node *call) {
    const Effects *callee = &t->survey->functions[call->function->id].effects;
    EACH (symbol, callee->used)
        if (!(*symbol)->parameter) note(t, &t->effects.used, t->survey->used_stamps, *symbol);
    EACH (symbol, callee->written)
        if (!(*symbol)->parameter) note_written(t, *symbol);
    const Node *argument = call->a;
    EACH (parameter, call->function->parameters) {
        if (is_written_back(*parameter)) note_target(t, argument);
        argument = argument->next;
    }
    add_size(t, MIN(callee->size, LARGEST_INLINED), callee->expanded + 1);
    t->effects.calls = true;
}

static void tally_builtin(Tally *t, const Node *call) {
    int index = 0;
    for (const Node *argument = call->a; argument; argument = argument->next)
        if (builtin_writes(call->builtin, index++)) note_target(t, argument);
    const double size = builtins[call->builtin].operations * MAX(1, call->type->rows);
    add_size(t, size, size);
    /* A lookup may be a call of its filter. */
    t->effects.calls |= call->a && call->a->type->base == TYPE_OPAQUE;
}

/* How many times over a loop counts, if the code around it is written out again. */
static double loop_weight(const Survey *survey, const Node *loop) {
    enum { MOST_COUNTED = 8 };
    return MIN(trip_count(&survey->measures, loop), MOST_COUNTED);
}

static void tally(Node *node, void *context) {
    Tally *t = context;
    Survey *survey = t->survey;
    const double weight = t->weight;
    if (node->value) return;
    if (node->kind == NODE_FOR || node->kind == NODE_DO) t->weight *= loop_weight(survey, node);
    if (node->kind == NODE_VARIABLE)
        survey->used_stamps[node->symbol->id] = survey->written_stamps[node->symbol->id] =
            survey->stamp;
    each_child(node, tally, t);
    t->weight = weight;
    if (node->kind == NODE_NAME) note(t, &t->effects.used, survey->used_stamps, node->symbol);
    if (node->kind == NODE_SET) note_written(t, node->symbol);
    if (is_store(node)) note_target(t, node->a);
    if (node->kind == NODE_CALL) tally_call(t, node);
    if (node->kind == NODE_BUILTIN) tally_builtin(t, node);
    if (node->kind == NODE_BINARY || node->kind == NODE_CHOICE) {
        const int size = node->type->rows * node->type->columns *
                         (is_matrix_product(node) ? 2 * node->b->type->rows : 1);
        add_size(t, size, size);
    }
}

Effects effects_of(Survey *survey, Arena *arena, const Node *a, const Node *b, const Node *c) {
    Tally t = {.survey = survey, .arena = arena, .weight = 1};
    const Node *const nodes[] = {a, b, c};
    survey->stamp++;
    for (int i = 0; i < COUNT(nodes); i++) {
        if (!nodes[i]) continue;
        Node alone = *nodes[i];
        tally(&alone, &t);
    }
    return t.effects;
}

/* ---- Functions, callees first ---- */

static void survey_function(Survey *survey, const Function *function, Place called_at);

static void survey_callees(Node *node, void *context) {
    Survey *survey = context;
    step_down(survey, node);
    each_child(node, survey_callees, survey);
    if (node->kind == NODE_CALL) survey_function(survey, node->function, node->place);
    step_up(survey);
}

static void survey_function(Survey *survey, const Function *function, Place called_at) {
    FunctionFacts *facts = &survey->functions[function->id];
    if (facts->state == SURVEYED) return;
    if (facts->state == BEING_SURVEYED || !function->body)
        reject_at(survey->arena, SV_SHADER, called_at,
                  function->body ? "'%s' calls itself, and GLSL has no recursion"
                                 : "'%s' is declared, but never defined",
                  function->symbol->name);
    facts->state = BEING_SURVEYED;
    survey_callees(function->body, survey);
    facts->effects = effects_of(survey, survey->arena, function->body, NULL, NULL);
    facts->state = SURVEYED;
    if (facts->effects.expanded > LIMIT_EXPANDED_OPERATIONS)
        reject_at(survey->arena, SV_INPUT, function->place,
                  "the calls in '%s' expand to more than the limit of %d operations",
                  function->symbol->name, LIMIT_EXPANDED_OPERATIONS);
}

Survey *survey_tree(Arena *arena, const Tree *tree, bool *declined) {
    const int symbols = tree->symbols.count;
    Survey *survey = NEW(arena, Survey);
    *survey = (Survey){.arena = arena,
                       .tree = tree,
                       .measures = measure(arena, tree),
                       .functions = NEW_ARRAY(arena, FunctionFacts, tree->functions.count),
                       .changes = NEW_ARRAY(arena, bool, symbols),
                       .in_memory = NEW_ARRAY(arena, bool, symbols),
                       .used_stamps = NEW_ARRAY(arena, int, symbols),
                       .written_stamps = NEW_ARRAY(arena, int, symbols)};
    survey->declined = declined;
    survey->judge = (Judge){.arena = arena, .measures = &survey->measures};
    survey_function(survey, tree->start, tree->entry);
    survey_function(survey, tree->shade, tree->entry);
    return survey;
}
