#include "base/bounds.h"
#include "base/text.h"
#include "glsl/preprocess/operators.h"
#include "glsl/preprocess/preprocessor.h"

typedef struct {
    Preprocessor *pp;
    Token token;
    int depth;
    int unevaluated; /* inside the side of && or || that does not count */
} Evaluation;

static void advance(Evaluation *e) { e->token = next_expanded_token(e->pp); }

static _Noreturn void reject_condition(const Evaluation *e, const char *wanted) {
    reject_at(e->pp->arena, SV_SHADER, e->token.place, "#if expects %s here", wanted);
}

static int32_t binary(Evaluation *e, int weakest);

static bool is_defined(Evaluation *e) {
    e->token = next_raw_token(e->pp);
    const bool bracketed = token_is(&e->token, "(");
    if (bracketed) e->token = next_raw_token(e->pp);
    if (e->token.kind != TOKEN_NAME) reject_condition(e, "a name");
    const bool defined = e->token.name->macro || token_is(&e->token, "__LINE__");
    if (bracketed) e->token = next_raw_token(e->pp);
    if (bracketed && !token_is(&e->token, ")")) reject_condition(e, "')'");
    return defined;
}

static int32_t operand(Evaluation *e) {
    const char *text = e->token.name->text;
    int32_t value = 0;
    if (word_in(text, "+|-|~|!")) {
        advance(e);
        value = binary(e, PRECEDENCE_UNARY);
        return *text == '-'   ? (int32_t)(0U - (uint32_t)value)
               : *text == '~' ? ~value
               : *text == '!' ? !value
                              : value;
    }
    if (same(text, "(")) {
        advance(e);
        value = binary(e, PRECEDENCE_OR);
        if (!token_is(&e->token, ")")) reject_condition(e, "')'");
    } else if (same(text, "defined")) {
        value = is_defined(e);
    } else if (e->token.kind == TOKEN_NUMBER) {
        char *end = NULL;
        value = (int32_t)(uint32_t)strtoull(text, &end, 0);
        if (*end && !same_caseless(end, "u")) reject_condition(e, "a whole number");
    } else if (e->token.kind != TOKEN_NAME) {
        reject_condition(e, "a number or a name");
    }
    advance(e);
    return value;
}

static int32_t binary(Evaluation *e, int weakest) {
    if (++e->depth > LIMIT_NESTING)
        reject_at(e->pp->arena, SV_INPUT, e->token.place, "#if nests past the limit of %d",
                  LIMIT_NESTING);
    int32_t left = operand(e);
    for (int strength; (strength = (int)precedence_of(e->token.name->text)) >= weakest;) {
        const Token op = e->token;
        const bool decided = token_is(&op, left ? "||" : "&&");
        advance(e);
        e->unevaluated += decided;
        const int32_t right = binary(e, strength + 1);
        e->unevaluated -= decided;
        int64_t result = 0;
        if (!apply_integer_operator(op.name->text, left, right, &result) && !e->unevaluated)
            reject_at(e->pp->arena, SV_SHADER, op.place, "'%s' by %d has no result", op.name->text,
                      right);
        left = (int32_t)result;
    }
    e->depth--;
    return left;
}

bool evaluate_condition(Preprocessor *pp, Tokens line, Place place) {
    Evaluation e = {.pp = pp};
    push_isolated(pp, line, place);
    advance(&e);
    const bool value = binary(&e, PRECEDENCE_OR) != 0;
    if (e.token.kind != TOKEN_END) reject_condition(&e, "an operator");
    return value;
}
