#include "glsl/preprocess/condition.h"

#include "base/bounds.h"
#include "base/text.h"
#include "glsl/preprocess/macros.h"

typedef struct {
    Preprocessor *pp;
    const char *directive;
    Token token;
    int depth;
    int unevaluated; /* inside the side of && or || that does not count */
} Evaluation;

static void advance(Evaluation *e) { e->token = next_expanded_token(e->pp); }

static _Noreturn void reject_condition(const Evaluation *e, const char *wanted) {
    reject_at(e->pp->arena, SV_SHADER, e->token.place, "#%s expects %s here", e->directive, wanted);
}

static int32_t binary(Evaluation *e, Precedence weakest);

static bool is_defined(Evaluation *e) {
    e->token = next_raw_token(e->pp);
    const bool bracketed = token_is(&e->token, "(");
    if (bracketed) e->token = next_raw_token(e->pp);
    if (e->token.kind != TOKEN_NAME) reject_condition(e, "a name");
    const bool defined =
        consult_macro(e->token.name) || word_in(e->token.name->text, "__LINE__|__FILE__");
    if (bracketed) e->token = next_raw_token(e->pp);
    if (bracketed && !token_is(&e->token, ")")) reject_condition(e, "')'");
    return defined;
}

static int32_t operand(Evaluation *e) {
    const char *text = e->token.name->text;
    const Operator unary = e->token.name->means.unary;
    if (unary && unary != OP_INCREMENT && unary != OP_DECREMENT) {
        int64_t result = 0;
        advance(e);
        apply_integer_operator(unary, binary(e, PRECEDENCE_UNARY), 0, &result);
        return (int32_t)result;
    }
    int32_t value = 0;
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

static int32_t binary(Evaluation *e, Precedence weakest) {
    if (++e->depth > LIMIT_NESTING)
        reject_at(e->pp->arena, SV_INPUT, e->token.place, "#if nests past the limit of %d",
                  LIMIT_NESTING);
    int32_t left = operand(e);
    for (Operator op; operators[op = e->token.name->means.binary].precedence >= weakest;) {
        const Place place = e->token.place;
        const bool decided = op == (left ? OP_OR : OP_AND);
        advance(e);
        e->unevaluated += decided;
        const int32_t right = binary(e, operators[op].precedence + 1);
        e->unevaluated -= decided;
        int64_t result = 0;
        if (!apply_integer_operator(op, left, right, &result) && !e->unevaluated)
            reject_at(e->pp->arena, SV_SHADER, place, "'%s' by %d has no result",
                      operators[op].text, right);
        left = (int32_t)result;
    }
    e->depth--;
    return left;
}

bool evaluate_condition(Preprocessor *pp, Tokens line, Place place) {
    Evaluation e = {.pp = pp, .directive = "if"};
    push_isolated(pp, line, place);
    advance(&e);
    const bool value = binary(&e, PRECEDENCE_OR) != 0;
    if (e.token.kind != TOKEN_END) reject_condition(&e, "an operator");
    return value;
}

int evaluate_line_numbers(Preprocessor *pp, Tokens line, Place place, int32_t numbers[2]) {
    Evaluation e = {.pp = pp, .directive = "line"};
    push_isolated(pp, line, place);
    advance(&e);
    int count = 0;
    while (count < 2 && (e.token.kind == TOKEN_NUMBER || word_in(e.token.name->text, "(|+")))
        numbers[count++] = binary(&e, PRECEDENCE_OR);
    while (e.token.kind != TOKEN_END) advance(&e); /* such as a file's name, in quotes */
    return count;
}
