#include "glsl/syntax/print.h"

#include "base/text.h"
#include "glsl/syntax/reach.h"

#include <math.h>

typedef struct {
    Arena *arena;
    ConstantCalls constant_calls;
    GlslText out;
    Builder text;
    int line, column, indent;
} Printer;

static void put(Printer *p, const char *text) {
    if (!p->column && p->indent) {
        for (int i = 0; i < MIN(p->indent, 16); i++) append(p->arena, &p->text, "  ");
        p->column = 1; /* the driver's preprocessor leaves one space of them */
    }
    append(p->arena, &p->text, text);
    p->column += (int)strlen(text);
}

static void end_line(Printer *p, const char *text) {
    put(p, text);
    append(p->arena, &p->text, "\n");
    p->line++;
    p->column = 0;
}

static void put_at(Printer *p, Place place, const char *text) {
    put(p, "");
    PUSH(p->arena, p->out.marks, (GlslMark){p->line, p->column + 1, place});
    put(p, text);
}

/* ---- Expressions ---- */

/* In brackets, if it binds less tightly than `weakest`. */
static void print_operand(Printer *p, const Node *node, Precedence weakest);

static void print_expression(Printer *p, const Node *node) {
    print_operand(p, node, PRECEDENCE_COMMA);
}

static void print_dimensions(Printer *p, const Type *type) {
    for (; type->base == TYPE_ARRAY; type = type->element) {
        put(p, "[");
        if (type->length)
            put(p, text_format(p->arena, "%d", type->length));
        else if (type->size)
            print_operand(p, type->size, PRECEDENCE_CHOICE);
        put(p, "]");
    }
}

static void print_type(Printer *p, Place place, const Type *type) {
    put_at(p, place, type->name);
    print_dimensions(p, type);
}

static void print_arguments(Printer *p, const Node *arguments) {
    put(p, "(");
    for (; arguments; arguments = arguments->next) {
        print_operand(p, arguments, PRECEDENCE_ASSIGNMENT);
        if (arguments->next) put(p, ", ");
    }
    put(p, ")");
}

static void print_call(Printer *p, const Node *call, const char *name) {
    put_at(p, call->place, name);
    print_arguments(p, call->a);
}

/* As T[](value)[T[](call).length() - 1], which is a constant whether or not the call can be worked
 * out, and still has the call to check. A float that no literal can spell is given as 1. */
static void print_with_value(Printer *p, const Node *call) {
    const Type *type = call->type;
    put_at(p, call->place, text_format(p->arena, "%s[](%s", type->name, type->name));
    for (int i = 0; i < type_components(type); i++) {
        const double x = call->value[i];
        put(p, i ? ", " : "(");
        put(p, type->base == TYPE_FLOAT || type->base == TYPE_DOUBLE
                   ? text_format(p->arena, "%.9e", isfinite(x) ? x : 1)
                   : text_format(p->arena, "%uu", (uint32_t)(int64_t)x));
    }
    put(p, text_format(p->arena, "))[%s[](", type->name));
    print_call(p, call, builtins[call->builtin].name);
    put(p, ").length() - 1]");
}

static void print_member(Printer *p, const Node *node, const char *name) {
    print_operand(p, node->a, PRECEDENCE_POSTFIX);
    put(p, node->a->kind == NODE_LITERAL ? " ." : ".");
    put_at(p, node->place, name);
}

static void print_infix(Printer *p, const Node *node, const char *op, Precedence left,
                        Precedence right) {
    print_operand(p, node->a, left);
    if (!is_binary(node, OP_COMMA)) put(p, " ");
    put_at(p, node->place, op);
    put(p, " ");
    print_operand(p, node->b, right);
}

static Precedence precedence_of(const Node *node) {
    switch (node->kind) {
    case NODE_UNARY:
    case NODE_PREFIX:
    case NODE_BINARY: return operators[node->op].precedence;
    case NODE_ASSIGN: return PRECEDENCE_ASSIGNMENT;
    case NODE_CHOICE: return PRECEDENCE_CHOICE;
    default: return PRECEDENCE_POSTFIX;
    }
}

static void print_bare(Printer *p, const Node *node) {
    const Precedence own = precedence_of(node);
    switch (node->kind) {
    case NODE_NAME: put_at(p, node->place, node->symbol->printed); break;
    case NODE_ZERO:
        print_type(p, node->place, node->type);
        put(p, "(0)");
        break;
    case NODE_CONVERT:
    case NODE_CONSTRUCT:
        print_type(p, node->place, node->type);
        print_arguments(p, node->a);
        break;
    case NODE_CONVERT_BACK: print_operand(p, node->a, own); break;
    case NODE_CALL: print_call(p, node, node->function->symbol->printed); break;
    case NODE_BUILTIN:
        if (node->value && p->constant_calls == CALLS_WITH_VALUES)
            print_with_value(p, node);
        else
            print_call(p, node, builtins[node->builtin].name);
        break;
    case NODE_UNKNOWN_CALL: print_call(p, node, node->text); break;
    case NODE_FIELD:
    case NODE_SWIZZLE:
    case NODE_UNKNOWN_FIELD: print_member(p, node, node->text); break;
    case NODE_LENGTH: print_member(p, node, "length()"); break;
    case NODE_INDEX:
        print_operand(p, node->a, own);
        put(p, "[");
        print_expression(p, node->b);
        put(p, "]");
        break;
    case NODE_UNARY:
    case NODE_PREFIX:
        put_at(p, node->place, operators[node->op].text);
        if (precedence_of(node->a) == own) put(p, " "); /* - -x is not --x */
        print_operand(p, node->a, own);
        break;
    case NODE_POSTFIX:
        print_operand(p, node->a, own);
        put_at(p, node->place, operators[node->op].text);
        break;
    case NODE_BINARY: print_infix(p, node, operators[node->op].text, own, own + 1); break;
    case NODE_ASSIGN: print_infix(p, node, "=", PRECEDENCE_UNARY, own); break;
    case NODE_CHOICE:
        print_infix(p, node, "?", own + 1, own);
        put(p, " : ");
        print_operand(p, node->c, own);
        break;
    default: put_at(p, node->place, node->text);
    }
}

static void print_operand(Printer *p, const Node *node, Precedence weakest) {
    const bool bracketed = precedence_of(node) < weakest;
    if (bracketed) put_at(p, node->place, "(");
    print_bare(p, node);
    if (bracketed) put(p, ")");
}

/* ---- Declarations ---- */

/* Zeroes member by member, so that no struct's name is needed: a variable may be hiding it. */
static void print_zeroing(Printer *p, Place place, const char *target, const Type *type) {
    enum { LONGEST_LIST = 64 };
    if (type_is_numeric(type)) {
        put_at(p, place, target);
        end_line(p, text_format(p->arena, " = %s(0);", type->name));
    } else if (type->base == TYPE_STRUCT) {
        EACH (field, type->fields)
            print_zeroing(p, place, text_format(p->arena, "%s.%s", target, field->printed),
                          field->type);
    } else if (type->base == TYPE_ARRAY && type_is_numeric(type->element) && type->length &&
               type->length <= LONGEST_LIST) {
        for (int i = 0; i < type->length; i++)
            print_zeroing(p, place, text_format(p->arena, "%s[%d]", target, i), type->element);
    } else if (type->base == TYPE_ARRAY && (type->length || type->size)) {
        const char *i = text_format(p->arena, "sv_i%d", p->indent++);
        put_at(p, place,
               text_format(p->arena, "for (int %s = 0; %s < %s.length(); %s++)", i, i, target, i));
        end_line(p, " {");
        print_zeroing(p, place, text_format(p->arena, "%s[%s]", target, i), type->element);
        p->indent--;
        end_line(p, "}");
    }
}

static void print_set(Printer *p, const Node *node) {
    const Symbol *symbol = node->symbol;
    if (node->a->kind == NODE_ZERO) {
        print_zeroing(p, node->place, symbol->printed, symbol->type);
        return;
    }
    put_at(p, node->place, symbol->printed);
    put(p, " = ");
    print_operand(p, node->a, PRECEDENCE_ASSIGNMENT);
    end_line(p, ";");
}

static void print_typed_name(Printer *p, const Type *type, const char *name) {
    put(p, type->name);
    put(p, " ");
    put(p, name);
    print_dimensions(p, type);
}

static void print_declarator(Printer *p, const Symbol *symbol) {
    static const char *const storages[] = {"", "const ", "uniform ", "in ", "out ", "inout "};
    static const char *const qualifiers[] = {"precise", "flat", "smooth", "noperspective",
                                             "centroid"};
    put_at(p, symbol->place, "");
    for (int bit = 0; symbol->qualifiers >> bit; bit++) {
        if (!(symbol->qualifiers >> bit & 1)) continue;
        put(p, qualifiers[bit]);
        put(p, " ");
    }
    put(p, storages[symbol->storage]);
    print_typed_name(p, symbol->type, symbol->printed);
}

static void print_variable(Printer *p, const Node *node) {
    const bool set_after = node->a && node->a->kind == NODE_ZERO && !type_is_numeric(node->a->type);
    print_declarator(p, node->symbol);
    if (node->a && !set_after) {
        put(p, " = ");
        print_operand(p, node->a, PRECEDENCE_ASSIGNMENT);
    }
    end_line(p, ";");
    if (set_after) print_set(p, node);
}

/* ---- Statements ---- */

static void print_statement(Printer *p, const Node *node);

static void print_block(Printer *p, const Node *statements, const char *after) {
    end_line(p, "{");
    p->indent++;
    for (; statements; statements = statements->next) print_statement(p, statements);
    p->indent--;
    put(p, "}");
    if (after)
        put(p, after);
    else
        end_line(p, "");
}

static void print_struct(Printer *p, const Node *node) {
    put_at(p, node->place, "struct ");
    put(p, node->symbol->printed);
    end_line(p, " {");
    p->indent++;
    EACH (field, node->symbol->type->fields) {
        put_at(p, field->place, "");
        print_typed_name(p, field->type, field->printed);
        end_line(p, ";");
    }
    p->indent--;
    end_line(p, "};");
}

static void print_function(Printer *p, const Node *node) {
    const Function *function = node->function;
    print_type(p, node->place, function->result);
    put(p, " ");
    put(p, function->symbol->printed);
    put(p, "(");
    for (int i = 0; i < function->parameters.count; i++) {
        if (i) put(p, ", ");
        print_declarator(p, function->parameters.at[i]);
    }
    if (node->kind == NODE_PROTOTYPE) {
        end_line(p, ");");
        return;
    }
    put(p, ") ");
    print_block(p, function->body->a, NULL);
}

/* The loop's own declarations go in a block around it, where each can be a statement. */
static void print_for(Printer *p, const Node *node) {
    if (node->a) {
        end_line(p, "{");
        p->indent++;
        for (const Node *start = node->a; start; start = start->next) print_statement(p, start);
    }
    put_at(p, node->place, "for (; ");
    if (node->b) print_expression(p, node->b);
    put(p, "; ");
    if (node->c) print_expression(p, node->c);
    put(p, ") ");
    print_statement(p, node->d);
    if (node->a) {
        p->indent--;
        end_line(p, "}");
    }
}

static void print_simple(Printer *p, const Node *node, const char *word, const char *end) {
    if (*word) put_at(p, node->place, word);
    if (*word && node->a) put(p, " ");
    if (node->a) print_expression(p, node->a);
    end_line(p, end);
}

static void print_statement(Printer *p, const Node *node) {
    static const char *const jumps[] = {"return", "break", "continue", "discard"};
    switch (node->kind) {
    case NODE_BLOCK: print_block(p, node->a, NULL); break;
    case NODE_VARIABLE: print_variable(p, node); break;
    case NODE_STRUCT: print_struct(p, node); break;
    case NODE_SET: print_set(p, node); break;
    case NODE_PROTOTYPE:
    case NODE_FUNCTION: print_function(p, node); break;
    case NODE_FOR: print_for(p, node); break;
    case NODE_DO:
        put_at(p, node->place, "do ");
        print_block(p, node->d->a, " while (");
        print_expression(p, node->b);
        end_line(p, ");");
        break;
    case NODE_IF:
    case NODE_SWITCH:
        put_at(p, node->place, node->kind == NODE_IF ? "if (" : "switch (");
        print_expression(p, node->a);
        put(p, ") ");
        print_block(p, node->b->a, node->c ? " else " : NULL);
        if (node->c) print_statement(p, node->c);
        break;
    case NODE_CASE: print_simple(p, node, node->a ? "case" : "default", ":"); break;
    case NODE_JUMP: print_simple(p, node, jumps[node->jump], ";"); break;
    case NODE_VERBATIM: print_simple(p, node, node->text, ""); break;
    default: print_simple(p, node, "", ";");
    }
}

static bool is_needed(Reach reach, const Node *node) {
    if (node->function) return reach.functions[node->function->id];
    return !node->symbol || reach.symbols[node->symbol->id];
}

GlslText tree_print(Arena *arena, const Tree *tree, ConstantCalls constant_calls) {
    Printer p = {.arena = arena, .constant_calls = constant_calls, .line = 1};
    const Reach reach = reach_when_printed(arena, tree);
    for (const Node *node = tree->globals; node; node = node->next)
        if (is_needed(reach, node)) print_statement(&p, node);
    p.out.text = built(&p.text);
    return p.out;
}
