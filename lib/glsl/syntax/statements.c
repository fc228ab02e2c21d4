#include "glsl/syntax/statements.h"

#include "base/text.h"
#include "glsl/syntax/declarations.h"
#include "glsl/syntax/expressions.h"
#include "glsl/syntax/make.h"
#include "glsl/syntax/show.h"
#include "glsl/syntax/typing.h"

static void parse_statement(Parser *p, Chain *out);

Node *parse_block(Parser *p) {
    const Place place = p->at->place;
    Chain statements = {0};
    expect(p, "{");
    open_scope(p);
    while (!take_if(p, "}")) {
        const bool ran_off = p->at->place.source->host && !place.source->host;
        if (p->at->kind == TOKEN_END || ran_off)
            reject_at(p->scratch, SV_SHADER, place, "this '{' has no '}'");
        parse_statement(p, &statements);
    }
    close_scope(p);
    return checked_depth(p, node_new(p->tree, NODE_BLOCK, place, statements.first, NULL));
}

/* The body of a branch or a loop is always a block, so that rewrites can add statements to it. */
static Node *parse_body(Parser *p) {
    if (token_is(p->at, "{")) return parse_block(p);
    const Place place = p->at->place;
    Chain statements = {0};
    open_scope(p);
    parse_statement(p, &statements);
    close_scope(p);
    return checked_depth(p, node_new(p->tree, NODE_BLOCK, place, statements.first, NULL));
}

static Node *parse_condition(Parser *p) {
    expect(p, "(");
    Node *condition = parse_expression(p);
    expect(p, ")");
    return condition;
}

static Node *parse_optional(Parser *p, const char *end) {
    Node *expression = token_is(p->at, end) ? NULL : parse_expression(p);
    expect(p, end);
    return expression;
}

static void parse_simple(Parser *p, Chain *out) {
    const Place place = p->at->place;
    if (at_declaration(p)) {
        if (parse_declaration(p, out))
            reject_at(p->scratch, SV_SHADER, p->at->place,
                      "a function cannot be declared inside another; is a '}' missing?");
        return;
    }
    Node *expression = parse_optional(p, ";");
    if (expression)
        chain_add(out,
                  checked_depth(p, node_new(p->tree, NODE_EXPRESSION, place, expression, NULL)));
}

static void parse_if(Parser *p, Node *node) {
    node->kind = NODE_IF;
    node->a = parse_condition(p);
    node->b = parse_body(p);
    if (!take_if(p, "else")) return;
    Chain next = {0};
    if (token_is(p->at, "if") && !p->showing) parse_statement(p, &next);
    node->c = next.first ? next.first : parse_body(p);
}

/* A loop's condition may declare a variable. It becomes the start of the body. */
static void parse_loop_rest(Parser *p, Node *loop, bool has_step) {
    Chain body = {0};
    if (at_declaration(p) && type_named(p->at) && p->at[1].kind == TOKEN_NAME &&
        token_is(p->at + 2, "=")) {
        Tree *tree = p->tree;
        Node *variable = parse_condition_variable(p);
        const Place place = variable->place;
        Node *fails = make_unary(tree, OP_NOT, make_name(tree, place, variable->symbol));
        chain_add(&body, variable);
        chain_add(&body, make_if(tree, fails, make_jump(tree, place, JUMP_BREAK, NULL)));
    }
    loop->kind = NODE_FOR;
    loop->b = parse_optional(p, has_step ? ";" : ")");
    if (has_step) loop->c = parse_optional(p, ")");
    loop->d = parse_body(p);
    if (!body.first) return;
    chain_add(&body, loop->d);
    loop->d = checked_depth(p, node_new(p->tree, NODE_BLOCK, loop->place, body.first, NULL));
}

static void parse_loop(Parser *p, Node *loop, bool is_for) {
    Chain start = {0};
    expect(p, "(");
    open_scope(p);
    if (is_for) parse_simple(p, &start);
    loop->a = start.first;
    parse_loop_rest(p, loop, is_for);
    close_scope(p);
}

/* The statement that starts with a keyword, or NULL if none does here. */
static Node *parse_control(Parser *p) {
    const char *word = p->at->name->text;
    if (p->at->kind != TOKEN_NAME ||
        !word_in(word, "if|for|while|do|switch|case|default|" JUMP_WORDS))
        return NULL;
    Node *node = node_new(p->tree, NODE_JUMP, take_token(p)->place, NULL, NULL);
    if (same(word, "if")) {
        parse_if(p, node);
    } else if (word_in(word, "for|while")) {
        parse_loop(p, node, same(word, "for"));
    } else if (same(word, "do")) {
        node->kind = NODE_DO;
        node->d = parse_body(p);
        expect(p, "while");
        node->b = parse_condition(p);
        expect(p, ";");
    } else if (same(word, "switch")) {
        node->kind = NODE_SWITCH;
        node->a = parse_condition(p);
        node->b = parse_block(p);
    } else if (word_in(word, "case|default")) {
        node->kind = NODE_CASE;
        node->a = parse_optional(p, ":");
    } else {
        node->jump = (Jump)word_index(word, JUMP_WORDS);
        node->a = parse_optional(p, ";");
        if (node->a) convert_to(p->tree, node->a, p->function->result);
    }
    return checked_depth(p, node);
}

static void parse_statement(Parser *p, Chain *out) {
    const Token *first = p->at;
    descend(p);
    show_before(p, out);
    Node *node = token_is(p->at, "{") ? parse_block(p) : parse_control(p);
    if (node)
        chain_add(out, node);
    else
        parse_simple(p, out);
    show_after(p, first, out);
    ascend(p);
}
