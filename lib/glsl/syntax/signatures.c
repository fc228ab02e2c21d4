#include "glsl/syntax/signatures.h"

typedef struct {
    char letter;
    int size; /* 0 if no digit gives it */
    bool written;
} Term;

/* What the arguments decide. */
typedef struct {
    int n, k;
    BaseType widest, base;
    const Type *sampler;
} Unknowns;

static Term read_term(const char **at) {
    Term term = {.written = **at == '&'};
    *at += term.written;
    term.letter = *(*at)++;
    if (is_digit(**at)) term.size = *(*at)++ - '0';
    return term;
}

static void learn(Unknowns *u, Term term, const Type *given) {
    if (!u->n && strchr("BIUFTVMQA", term.letter)) u->n = given->rows;
    if (term.letter == 'W') u->k = given->rows;
    if (term.letter == 'M') u->k = given->columns;
    if (term.letter == 's' && given->base == TYPE_OPAQUE) u->sampler = given;
    if (strchr("TSVWMQA", term.letter) && !term.written) u->widest = MAX(u->widest, given->base);
}

static const Type *texture_type(char letter, const Type *sampler, const Type *given) {
    static const int sides[] = {
        [SAMPLER_1D] = 1,        [SAMPLER_2D] = 2,     [SAMPLER_3D] = 3,         [SAMPLER_CUBE] = 3,
        [SAMPLER_RECTANGLE] = 2, [SAMPLER_BUFFER] = 1, [SAMPLER_MULTISAMPLE] = 2};
    const SamplerKind kind = sampler->sampler;
    const int axes = sides[kind.shape], layered = axes + kind.layered;
    switch (letter) {
    case 'P': return type_basic(TYPE_FLOAT, kind.shadow ? CLAMP(layered + 1, 3, 4) : layered, 1);
    case 'J': return type_basic(TYPE_FLOAT, kind.shadow || given->rows == 4 ? 4 : axes + 1, 1);
    case 'L': return type_basic(TYPE_FLOAT, layered, 1);
    case 'C': return type_basic(TYPE_INT, layered, 1);
    case 'D': return type_basic(TYPE_FLOAT, axes, 1);
    case 'O': return type_basic(TYPE_INT, axes, 1);
    case 'G': return type_basic(kind.texel, kind.shadow ? 1 : 4, 1);
    case 'H': return type_basic(kind.texel, 4, 1);
    case 'Z': return type_basic(TYPE_INT, layered - (kind.shape == SAMPLER_CUBE), 1);
    default: return sampler;
    }
}

static const Type *type_for(Term term, const Unknowns *u, const Type *given) {
    const int one = term.size ? term.size : 1, n = term.size ? term.size : u->n;
    switch (term.letter) {
    case 'v': return type_void();
    case 'b': return type_basic(TYPE_BOOL, one, 1);
    case 'i': return type_basic(TYPE_INT, one, 1);
    case 'u': return type_basic(TYPE_UINT, one, 1);
    case 'f': return type_basic(TYPE_FLOAT, one, 1);
    case 'd': return type_basic(TYPE_DOUBLE, one, 1);
    case 'B': return type_basic(TYPE_BOOL, n, 1);
    case 'I': return type_basic(TYPE_INT, n, 1);
    case 'U': return type_basic(TYPE_UINT, n, 1);
    case 'F': return type_basic(TYPE_FLOAT, n, 1);
    case 'A': return type_basic(u->widest, n, 1);
    case 'T': return type_basic(u->base, n, 1);
    case 'S': return type_scalar(u->base);
    case 'V': return type_basic(u->base, MAX(n, 2), 1);
    case 'W': return type_basic(u->base, MAX(u->k, 2), 1);
    case 'M': return type_basic(u->base, n, MAX(u->k, 2));
    case 'X': return type_basic(u->base, u->k, n);
    case 'Q': return type_basic(u->base, n, MAX(n, 2));
    default: return u->sampler ? texture_type(term.letter, u->sampler, given) : &unknown_type;
    }
}

static bool fits(const char *text, unsigned bases, const Node *arguments, Signature *signature) {
    const Term result = read_term(&text);
    Term terms[MOST_BUILTIN_PARAMETERS] = {0};
    int count = 0;
    for (text++; *text && *text != ' ';) terms[count++] = read_term(&text);
    if (count != node_count(arguments)) return false;

    Unknowns u = {0};
    int i = 0;
    for (const Node *argument = arguments; argument; argument = argument->next)
        learn(&u, terms[i++], argument->type);
    for (u.base = u.widest; u.base <= TYPE_DOUBLE && !(bases & 1U << u.base);) u.base++;

    *signature = (Signature){.result = type_for(result, &u, &unknown_type), .exact = true};
    i = 0;
    for (const Node *argument = arguments; argument; argument = argument->next, i++) {
        const Type *given = argument->type, *wanted = type_for(terms[i], &u, given);
        if (!(terms[i].written ? type_converts(wanted, given) : type_converts(given, wanted)))
            return false;
        signature->parameters[i] = wanted;
        signature->exact &= types_equal(given, wanted);
    }
    return true;
}

bool signature_for(Builtin builtin, const Node *arguments, Signature *signature) {
    const BuiltinRow *row = &builtins[builtin];
    for (const char *text = row->signatures; text; text = strchr(text, ' ')) {
        text += *text == ' ';
        if (fits(text, row->bases, arguments, signature)) return true;
    }
    return false;
}
