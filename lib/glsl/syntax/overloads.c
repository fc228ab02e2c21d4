#include "glsl/syntax/overloads.h"

/* GLSL 4.00's order of conversions, best first. */
typedef enum { RANK_EXACT, RANK_WIDENED, RANK_CONVERTED, RANK_TO_DOUBLE, RANK_NONE } Rank;

static Rank rank_of(const Symbol *parameter, const Node *argument) {
    const bool backwards = parameter->storage == STORAGE_OUT;
    const Type *from = backwards ? parameter->type : argument->type;
    const Type *to = backwards ? argument->type : parameter->type;
    if (types_equal(from, to)) return RANK_EXACT;
    if (!type_is_complete(from) || !type_is_complete(to)) return RANK_CONVERTED;
    if (!type_converts(from, to) || parameter->storage == STORAGE_INOUT) return RANK_NONE;
    if (to->base != TYPE_DOUBLE) return RANK_CONVERTED;
    return from->base == TYPE_FLOAT ? RANK_WIDENED : RANK_TO_DOUBLE;
}

static Match match_of(const Function *function, const Node *arguments) {
    Rank worst = RANK_EXACT;
    EACH (parameter, function->parameters) {
        if (!arguments) return MATCH_NONE;
        const Rank rank = rank_of(*parameter, arguments);
        worst = MAX(worst, rank);
        arguments = arguments->next;
    }
    if (arguments || worst == RANK_NONE) return MATCH_NONE;
    return worst == RANK_EXACT ? MATCH_EXACT : MATCH_CONVERTED;
}

/* Better for some argument, and worse for none. Both must fit. */
static bool is_better(const Function *a, const Function *b, const Node *arguments) {
    bool better = false;
    for (int i = 0; arguments; arguments = arguments->next, i++) {
        const Rank first = rank_of(a->parameters.at[i], arguments);
        const Rank second = rank_of(b->parameters.at[i], arguments);
        if (first > second) return false;
        better |= first < second;
    }
    return better;
}

Overload choose_overload(const Symbol *symbol, const Node *arguments) {
    Function *best = NULL;
    if (!symbol) return (Overload){MATCH_NONE, NULL};
    EACH (overload, symbol->overloads) {
        const Match match = match_of(*overload, arguments);
        if (match == MATCH_EXACT) return (Overload){match, *overload};
        if (match && (!best || is_better(*overload, best, arguments))) best = *overload;
    }
    if (!best) return (Overload){MATCH_NONE, NULL};
    EACH (overload, symbol->overloads)
        if (*overload != best && match_of(*overload, arguments) &&
            !is_better(best, *overload, arguments))
            return (Overload){MATCH_CONVERTED, NULL};
    return (Overload){MATCH_CONVERTED, best};
}
