/* The typed syntax tree.
 *
 * In a tree that is fully typed, every expression has a complete type, and every implicit
 * conversion is a node. Whether the shader is valid is for a compiler to judge: what cannot be
 * typed keeps TYPE_UNKNOWN and is printed as it was written, so that the compiler names the
 * mistake.
 *
 * A device runs one sample so: it gives the uniforms their values and each other global the
 * constant that it is declared with, sets `frag_coord`, calls `start`, and takes what `shade`
 * returns. Only the first step may be shared between samples. */
#pragma once

#include "glsl/syntax/builtins.h"

typedef struct Node Node;
typedef struct Symbol Symbol;
typedef struct Function Function;

typedef enum { SYMBOL_VARIABLE, SYMBOL_FUNCTION, SYMBOL_STRUCT } SymbolKind;

/* A parameter that is neither STORAGE_OUT nor STORAGE_INOUT is passed by value. A global is
 * STORAGE_IN or STORAGE_OUT only if it passes between a vertex and a fragment stage. */
typedef enum {
    STORAGE_PLAIN,
    STORAGE_CONST,
    STORAGE_UNIFORM,
    STORAGE_IN,
    STORAGE_OUT,
    STORAGE_INOUT
} Storage;

typedef enum {
    QUALIFIER_PRECISE = 1,
    QUALIFIER_FLAT = 2,
    QUALIFIER_SMOOTH = 4,
    QUALIFIER_NOPERSPECTIVE = 8,
    QUALIFIER_CENTROID = 16,
} Qualifier;
/* In the order of the bits. */
#define QUALIFIER_WORDS "precise|flat|smooth|noperspective|centroid"

struct Symbol {
    SymbolKind kind;
    int id;              /* its index in the tree's `symbols` */
    const char *name;    /* as its author wrote it */
    const char *printed; /* in the driver's text, and in GlslUniform */
    Place place;
    const Type *type;
    Storage storage;
    unsigned qualifiers;     /* Qualifier bits */
    BuiltinVariable builtin; /* no node declares these, but for VARIABLE_FRAG_COORD */
    int scope;               /* how deeply it is nested; 0 is global */
    bool host;               /* the prelude's */
    bool made;               /* a temporary of ours */
    bool parameter;
    bool constant;              /* usable in a constant expression */
    const double *value;        /* of a constant, as in Node */
    LIST(Function *) overloads; /* of a function's name */
};

struct Function {
    int id;         /* its index in the tree's `functions` */
    Symbol *symbol; /* its name, which its overloads share */
    Place place;    /* of its definition, or else of its prototype */
    const Type *result;
    LIST(Symbol *) parameters;
    Node *body; /* a block; NULL if there is only a prototype */
    bool has_prototype;
};

typedef enum { JUMP_RETURN, JUMP_BREAK, JUMP_CONTINUE, JUMP_DISCARD } Jump;
/* In that order. */
#define JUMP_WORDS "return|break|continue|discard"

/* The comments name the children a, b, c and d. "a..." heads a list, linked by `next`.
 * No node has two parents. */
typedef enum {
    NODE_LITERAL, /* `value`; `text` is its spelling */
    NODE_NAME,    /* the variable `symbol` */
    NODE_ZERO,    /* zero, of any type; only as the `a` of NODE_VARIABLE or NODE_SET */
    NODE_CONVERT, /* a, implicitly converted to another base type of the same shape */
    /* The target a as an `out` argument, where the value converts on its way back. The node has
     * the parameter's type. */
    NODE_CONVERT_BACK,
    /* function(a...). Where a rewrite sent a built-in call to the prelude, `builtin` says which. */
    NODE_CALL,
    /* builtin(a...). An argument stays a scalar where the signature has one: max(v, 0.) */
    NODE_BUILTIN,
    /* type(a...). A struct's or an array's arguments have their members' types. Those of a
     * scalar, vector or matrix may be any numeric types, which the constructor converts. */
    NODE_CONSTRUCT,
    NODE_FIELD,   /* a.fields[field] */
    NODE_SWIZZLE, /* components of a, one in `swizzle` for each row of the node's type */
    NODE_LENGTH,  /* a.length(), which is `value` */
    NODE_INDEX,   /* a[b], with b an int or a uint */
    NODE_UNARY,   /* op a, for + - ! and ~ */
    NODE_PREFIX,  /* ++a or --a */
    NODE_POSTFIX, /* a++ or a-- */
    /* a op b. They have one base type, except around a shift or a comma. Either may be a scalar
     * beside a vector or matrix. && and || leave b out when a decides. */
    NODE_BINARY,
    /* a = b, both of one type; a's indices are worked out first. `x += y` is here as `x = x + y`,
     * with any side effects of x moved ahead of it, and `op` tells that it was written so. */
    NODE_ASSIGN,
    NODE_CHOICE, /* a ? b : c */

    /* Only in a tree that is not fully typed. */
    NODE_UNKNOWN_NAME,  /* text */
    NODE_UNKNOWN_CALL,  /* text(a...); `symbol` has the overloads, if the name has any */
    NODE_UNKNOWN_FIELD, /* a.text */

    NODE_BLOCK,      /* { a... }; the first of the statements */
    NODE_EXPRESSION, /* a; */
    /* Declares `symbol`, with the initialiser a if there is one. A global's is a constant: the
     * others are NODE_SETs in sv_start(), in the order of the source. */
    NODE_VARIABLE,
    NODE_SET,       /* gives `symbol`, a global or an `out` parameter, its first value a */
    NODE_STRUCT,    /* declares `symbol` */
    NODE_IF,        /* if (a) b else c; b is a block, and c a block, a NODE_IF or NULL */
    NODE_FOR,       /* for (a...; b; c) d; a while loop has b and d only; d is a block */
    NODE_DO,        /* do d while (b) */
    NODE_SWITCH,    /* switch (a) b; the labels are among b's statements */
    NODE_CASE,      /* case a: or default: */
    NODE_JUMP,      /* `jump`, with the value a if it returns one */
    NODE_PROTOTYPE, /* of `function` */
    NODE_FUNCTION,  /* defines `function` */
    NODE_VERBATIM,  /* `text`, passed on as it is; only in a tree that is not fully typed */
} NodeKind;

struct Node {
    NodeKind kind;
    uint16_t depth; /* of nesting, as it was written */
    bool constant;  /* a constant expression */
    bool made;      /* added by us, at the place of what it serves */
    Place place;    /* in the prelude, `place.source->host` is set */
    const Type *type;
    /* A constant's scalars, each exactly as its base type holds it: a matrix by columns, arrays
     * and structs in order. NULL if there is no result, as for 1 / 0. Built-in functions are
     * worked out with the C library. */
    const double *value;
    const char *text;
    Symbol *symbol;
    Function *function;
    union {
        Operator op;
        Builtin builtin;
        Jump jump;
        int field;
        uint8_t swizzle[4];
    };
    Node *a, *b, *c, *d, *next;
};

/* What to add to a compiler's complaint of a name that nothing declares. */
typedef struct {
    const char *name, *advice;
} Hint;

struct Tree {
    Arena *arena;
    ShaderStage stage;
    bool has_vertex_stage; /* ahead of this fragment stage */
    Node *globals;         /* the prelude's too, used or not; reach.h tells which are */
    LIST(Symbol *) symbols;
    LIST(Function *) functions;
    Function *start; /* void sv_start(), which gives the globals that can change their values */
    Function *shade; /* sv_shade(), which returns the colour; void in a vertex shader */
    Symbol *frag_coord;
    Place entry;   /* the user's function that the prelude calls */
    Place untyped; /* the first thing that could not be typed; no `source` if there is none */
    LIST(Hint) hints;
};

/* ---- Making ---- */

/* With no type yet. */
Node *node_new(Tree *tree, NodeKind kind, Place place, Node *a, Node *b);
/* These give it its id. A function joins the overloads of its name. */
Symbol *symbol_add(Tree *tree, Symbol symbol);
Function *function_add(Tree *tree, Function function);

/* A list of nodes being built. */
typedef struct {
    Node *first, *last;
} Chain;
void chain_add(Chain *chain, Node *node);
/* Links the nodes, which end with NULL, into a list. */
__attribute__((sentinel)) Node *node_list(Node *first, ...);
void node_prepend(Node **list, Node *node);
void node_append(Node **list, Node *nodes);
/* Puts `with` where `node` stands, keeping its place in a list. */
void node_replace(Node *node, const Node *with);
/* A node that takes over this one's children and belongs to no list, so that a wrapper around it
 * can replace the original. */
Node *node_detached(Tree *tree, const Node *node);

/* ---- Reading ---- */

typedef void Visit(Node *node, void *context);
/* Calls `visit` on each child of the node. A function's body is a child of its definition. */
void each_child(const Node *node, Visit *visit, void *context);
/* Calls `visit` on every node of the tree, children first. */
void each_node(const Tree *tree, Visit *visit, void *context);
/* The same for one node and those below it. */
void each_node_of(Node *node, Visit *visit, void *context);
/* Whether the node or any below it is wanted. */
bool node_contains(const Node *node, bool (*wanted)(const Node *node));
int node_count(const Node *list);

static inline bool is_expression(const Node *node) { return node->kind < NODE_BLOCK; }
static inline bool is_binary(const Node *node, Operator op) {
    return node->kind == NODE_BINARY && node->op == op;
}
/* A * that is not done component by component. */
static inline bool is_matrix_product(const Node *node) {
    if (!is_binary(node, OP_MULTIPLY)) return false;
    const Type *a = node->a->type, *b = node->b->type;
    return a->rows > 1 && b->rows > 1 && (a->columns > 1 || b->columns > 1);
}
/* An assignment, ++ or --, whose target is `a`. */
static inline bool is_store(const Node *node) {
    return node->kind == NODE_ASSIGN || node->kind == NODE_PREFIX || node->kind == NODE_POSTFIX;
}
static inline bool is_written_back(const Symbol *parameter) {
    return parameter->storage == STORAGE_OUT || parameter->storage == STORAGE_INOUT;
}
/* What a debugger should not show as the user's. Its children may still be the user's. */
static inline bool is_ours(const Node *node) { return node->made || place_is_ours(node->place); }
/* What an expression such as a.b[i].x is part of. */
const Node *root_of_target(const Node *node);
/* False only for a constant with no zero component. */
bool may_be_zero(const Node *node);
/* A division of floats, written by the user, whose divisor is not known to differ from zero. */
bool may_divide_by_zero(const Node *node);
/* The prelude's global of this name, or NULL. It is a search, so keep the answer. */
Symbol *prelude_symbol(const Tree *tree, const char *name);
