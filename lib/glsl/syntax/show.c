#include "glsl/syntax/show.h"

#include "base/text.h"
#include "glsl/syntax/expressions.h"
#include "glsl/syntax/make.h"

static bool is_in_file(const Showing *s, const Token *token) {
    const Source *source = token->place.source;
    return s->line.file ? source_is_named(source, s->line.file) : source == s->own;
}

/* Whether the line lies among the tokens from `first` to `last`. */
static bool spans_line(const Showing *s, const Token *first, const Token *last) {
    return is_in_file(s, first) && is_in_file(s, last) &&
           place_line(first->place) <= s->line.number && s->line.number <= place_line(last->place);
}

static void add_name(Parser *p, Strings *names, const Symbol *symbol) {
    if (symbol->kind == SYMBOL_VARIABLE && !symbol->made && !strings_have(*names, symbol->name))
        PUSH(p->scratch, *names, symbol->name);
}

/* The innermost first. */
static Strings names_in_scope(Parser *p) {
    Strings names = {0};
    for (int i = p->hidden.count - 1; i >= 0; i--)
        add_name(p, &names, p->hidden.at[i].name->symbol);
    EACH (symbol, p->tree->symbols)
        if (!(*symbol)->scope && !(*symbol)->host) add_name(p, &names, *symbol);
    EACH (symbol, p->tree->symbols)
        if ((*symbol)->host && (*symbol)->storage == STORAGE_UNIFORM &&
            !starts_with((*symbol)->name, "sv_"))
            add_name(p, &names, *symbol);
    return names;
}

static void find_unknown(Node *node, void *found) {
    const bool unknown =
        node->kind == NODE_UNKNOWN_NAME || (node->kind == NODE_UNKNOWN_CALL && !node->symbol);
    if (unknown && !*(Node **)found) *(Node **)found = node;
}

/* Why the value cannot be shown; or NULL. */
static const char *problem_with(Parser *p, Node *value) {
    Arena *arena = p->scratch;
    Node *unknown = NULL;
    each_node_of(value, find_unknown, &unknown);
    if (unknown) {
        const Strings names = names_in_scope(p);
        return text_format(arena, "'%s' is not in scope there%s\nIn scope: %.2000s", unknown->text,
                           did_you_mean(arena, unknown->text, text_join(arena, names, "|")),
                           text_join(arena, names, ", "));
    }
    if (p->tree->untyped.source) return "the types in it do not fit together";
    if (node_contains(value, is_store)) return "it would change a variable";
    if (value->type->columns == 1 && value->type->base != TYPE_DOUBLE) return NULL;
    return text_format(arena, "it is of type %s%s; give a scalar or a vector", value->type->name,
                       value->type->base == TYPE_ARRAY ? "[]" : "");
}

/* A line may hold several statements, and the expression need make sense after one only. */
static void add_expression(Parser *p, Chain *out) {
    Showing *s = p->showing;
    const Token *resume = p->at, *first = p->first;
    const Place untyped = p->tree->untyped;
    p->at = p->first = s->expression.at;
    p->tree->untyped = (Place){0};
    Node *value = parse_expression(p);
    if (p->at->kind != TOKEN_END) reject_token(p, "the end of the expression");
    s->problem = problem_with(p, value);
    p->tree->untyped = untyped;
    p->at = resume;
    p->first = first;
    if (s->problem) return;
    s->placed = true;
    Node *call = make_call(p->tree, name_of(p->names, "sv_show")->host_symbol, value);
    chain_add(out, make_statement(p->tree, NODE_EXPRESSION, resume->place, call, NULL));
}

void show_before(Parser *p, Chain *out) {
    const Showing *s = p->showing;
    if (!s || word_in(p->at->name->text, "case|default")) return;
    const bool may_jump = word_in(p->at->name->text, "if|switch|for|while|do|" JUMP_WORDS);
    const Token *last = p->at, *before = p->at - 1;
    if (token_is(p->at, "return"))
        while (last->kind != TOKEN_END && !token_is(last, ";")) last++;
    if ((may_jump && spans_line(s, p->at, last)) ||
        (word_in(before->name->text, "{|)|:|else|do") && spans_line(s, before, before)))
        add_expression(p, out);
}

/* What was seen before a discard must still be drawn, so the function returns instead, and nothing
 * more is seen. */
static void undo_discard(Parser *p, Node *discard) {
    Tree *tree = p->tree;
    const Place place = discard->place;
    const Type *type = p->function->result;
    Node *flag = make_name(tree, place, name_of(p->names, "sv_discarded")->host_symbol);
    Node *set = make_assignment(tree, flag, make_literal(tree, place, TYPE_BOOL, "true"));
    Chain steps = {0};
    chain_add(&steps, make_statement(tree, NODE_EXPRESSION, place, set, NULL));
    Node *value = NULL;
    if (type->base != TYPE_VOID) {
        Symbol *result = make_variable(tree, fresh_name(tree, "result"), place, type, p->scope + 1);
        chain_add(&steps, make_start(tree, NODE_VARIABLE, result, make_zero(tree, place, type)));
        value = make_name(tree, place, result);
    }
    chain_add(&steps, make_jump(tree, place, JUMP_RETURN, value));
    node_replace(discard, make_statement(tree, NODE_BLOCK, place, steps.first, NULL));
}

void show_after(Parser *p, const Token *first, Chain *out) {
    if (!p->showing || word_in(first->name->text, "case|default")) return;
    if (token_is(first, "discard")) undo_discard(p, out->last);
    if (word_in(first->name->text, JUMP_WORDS)) return;
    const Token *last = p->at - 1;
    const bool has_statements = word_in(first->name->text, "{|if|switch|for|while|do");
    if (spans_line(p->showing, has_statements ? last : first, last)) add_expression(p, out);
}
