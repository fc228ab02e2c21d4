/* Prints a tree as desktop GLSL, noting where each piece came from. */
#include "base/text.h"
#include "glsl/syntax/tree.h"

typedef struct {
    Arena *arena;
    GlslText *out;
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
    PUSH(p->arena, p->out->marks, (GlslMark){p->line, p->column + 1, place});
    put(p, text);
}

static void print_expression(Printer *p, const Node *node);

static void print_dimensions(Printer *p, const Type *type) {
    for (; type->base == TYPE_ARRAY; type = type->element) {
        put(p, "[");
        if (type->length)
            put(p, text_format(p->arena, "%d", type->length));
        else if (type->size)
            print_expression(p, type->size);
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
        print_expression(p, arguments);
        if (arguments->next) put(p, ", ");
    }
    put(p, ")");
}

static void print_expression(Printer *p, const Node *node) {
    if (node->kind >= NODE_FIELD && node->kind != NODE_PREFIX) print_expression(p, node->a);
    switch (node->kind) {
    case NODE_LITERAL:
    case NODE_NAME:
    case NODE_CALL:
        put_at(p, node->place, node->symbol ? node->symbol->printed : node->text);
        if (node->kind == NODE_CALL) print_arguments(p, node->a);
        break;
    case NODE_CONSTRUCT:
        print_type(p, node->place, node->type);
        print_arguments(p, node->a);
        break;
    case NODE_BRACKETS:
        put_at(p, node->place, "");
        print_arguments(p, node->a);
        break;
    case NODE_FIELD:
        put(p, node->a->kind == NODE_LITERAL ? " ." : ".");
        put_at(p, node->place, node->text);
        break;
    case NODE_LENGTH: put(p, ".length()"); break;
    case NODE_INDEX:
        put(p, "[");
        print_expression(p, node->b);
        put(p, "]");
        break;
    case NODE_PREFIX:
        put_at(p, node->place, node->text);
        if (node->a->kind == NODE_PREFIX) put(p, " ");
        print_expression(p, node->a);
        break;
    case NODE_POSTFIX: put_at(p, node->place, node->text); break;
    default:
        if (*node->text != ',') put(p, " ");
        put_at(p, node->place, node->text);
        put(p, " ");
        print_expression(p, node->b);
        if (node->kind != NODE_CHOICE) break;
        put(p, " : ");
        print_expression(p, node->c);
    }
}

/* Zeroes member by member, so that no struct's name is needed: a variable may be hiding it. */
static void print_zeroing(Printer *p, Place place, const char *target, const Type *type) {
    enum { LONGEST_LIST = 64 };
    if (type_is_numeric(type)) {
        put_at(p, place, target);
        end_line(p, text_format(p->arena, " = %s(0);", type->name));
    } else if (type->base == TYPE_STRUCT) {
        EACH (field, type->fields)
            print_zeroing(p, place, text_format(p->arena, "%s.%s", target, (*field)->printed),
                          (*field)->type);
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

static void print_declarator(Printer *p, const Symbol *symbol) {
    static const char *const storages[] = {"", "const ", "uniform ", "in ", "out ", "inout "};
    put_at(p, symbol->place, symbol->qualifiers);
    put(p, storages[symbol->storage]);
    put(p, symbol->type->name);
    put(p, " ");
    put(p, symbol->printed);
    print_dimensions(p, symbol->type);
}

static void print_variable(Printer *p, const Symbol *symbol) {
    print_declarator(p, symbol);
    const bool zeroed_here = symbol->zeroed && !symbol->deferred;
    if (symbol->value && !symbol->deferred) {
        put(p, " = ");
        print_expression(p, symbol->value);
    } else if (zeroed_here && type_is_numeric(symbol->type)) {
        put(p, text_format(p->arena, " = %s(0)", symbol->type->name));
    }
    end_line(p, ";");
    if (zeroed_here && !type_is_numeric(symbol->type))
        print_zeroing(p, symbol->place, symbol->printed, symbol->type);
}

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
    EACH (field, node->symbol->type->fields) print_variable(p, *field);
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

static void print_statement(Printer *p, const Node *node) {
    switch (node->kind) {
    case NODE_BLOCK: print_block(p, node->a, NULL); break;
    case NODE_VARIABLE: print_variable(p, node->symbol); break;
    case NODE_STRUCT: print_struct(p, node); break;
    case NODE_ZERO: print_zeroing(p, node->place, node->symbol->printed, node->symbol->type); break;
    case NODE_PROTOTYPE:
    case NODE_FUNCTION: print_function(p, node); break;
    case NODE_FOR: print_for(p, node); break;
    case NODE_DO:
        put_at(p, node->place, "do ");
        print_block(p, node->d->a, " while ");
        print_arguments(p, node->b);
        end_line(p, ";");
        break;
    case NODE_IF:
    case NODE_SWITCH:
        put_at(p, node->place, node->kind == NODE_IF ? "if " : "switch ");
        print_arguments(p, node->a);
        put(p, " ");
        print_block(p, node->b->a, node->c ? " else " : NULL);
        if (node->c) print_statement(p, node->c);
        break;
    default:
        if (node->text) put_at(p, node->place, node->text);
        if (node->text && node->a) put(p, " ");
        if (node->a) print_expression(p, node->a);
        end_line(p, node->kind == NODE_CASE ? ":" : node->kind == NODE_VERBATIM ? "" : ";");
    }
}

static bool is_needed(const Node *node) {
    if (node->function) return node->function->needed;
    return node->kind != NODE_VARIABLE || node->symbol->needed;
}

void print(Tree *tree, Node *globals, Arena *arena, GlslText *out) {
    GlslText scratch = {0};
    Printer p = {.arena = tree->arena, .out = &scratch, .line = 1};
    for (const Node *node = globals; node; node = node->next)
        if (is_needed(node)) print_statement(&p, node);
    end_line(&p, "void sv_start() {");
    p.indent++;
    for (const Node *node = globals; node; node = node->next) {
        const Symbol *symbol = node->symbol;
        if (node->kind != NODE_VARIABLE || !symbol->deferred || !symbol->needed) continue;
        if (!symbol->value) {
            print_zeroing(&p, symbol->place, symbol->printed, symbol->type);
            continue;
        }
        put_at(&p, symbol->place, symbol->printed);
        put(&p, " = ");
        print_expression(&p, symbol->value);
        end_line(&p, ";");
    }
    p.indent--;
    end_line(&p, "}");

    out->text = text_copy(arena, p.text.at);
    out->marks.at = NEW_ARRAY(arena, GlslMark, scratch.marks.count);
    EACH (mark, scratch.marks) out->marks.at[out->marks.count++] = *mark;
}
