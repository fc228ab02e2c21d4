/* The syntax tree. Types are worked out only as far as the rewrites need; what cannot be worked
 * out is TYPE_UNKNOWN, and type errors are left to the driver. */
#pragma once

#include "glsl/glsl.h"
#include "glsl/preprocess/token.h"

typedef struct Node Node;
typedef struct Symbol Symbol;
typedef struct Type Type;
typedef struct Function Function;

struct Type {
    BaseType base;
    int rows, columns; /* a vector has one column */
    int length;        /* of an array; 0 if it is not known */
    const char *name;
    LIST(Symbol *) fields;
    const Type *element;
    Node *size; /* of an array, as written */
};

typedef enum { SYMBOL_VARIABLE, SYMBOL_FUNCTION, SYMBOL_STRUCT } SymbolKind;
typedef enum {
    STORAGE_PLAIN,
    STORAGE_CONST,
    STORAGE_UNIFORM,
    STORAGE_IN,
    STORAGE_OUT,
    STORAGE_INOUT
} Storage;

struct Symbol {
    SymbolKind kind;
    Name *name;
    const char *printed; /* its name in the driver's text */
    Place place;
    const Type *type;
    Storage storage;
    const char *qualifiers; /* passed on as they are, such as "flat " */
    Node *value;            /* the initialiser */
    LIST(Function *) overloads;
    Symbol *shadows;
    int scope; /* 0 is global */
    bool host, parameter;
    int writes;
    bool constant;  /* usable in a constant expression */
    bool fixed;     /* always holds a value that a compiler can work out */
    bool zeroed;    /* starts at zero, having no initialiser */
    bool deferred;  /* a global that is given its value in sv_start() */
    bool needed;    /* must be printed */
    bool reachable; /* from the entry point */
    bool known;     /* `numbers` holds its constant value */
    double numbers[4];
    struct Steady *steady; /* hoist.c's notes */
    Symbol *twin;          /* its copy, while its function is being copied */
};

/* What running a piece of code involves, at most. */
typedef struct {
    double operations, iterations;
    bool loops, discards, differentiates, samples_implicitly;
} Cost;

struct Function {
    Symbol *symbol;
    const Type *result;
    LIST(Symbol *) parameters;
    Node *body;
    Node *definition; /* its place among the globals */
    bool has_prototype, needed, reachable;
    bool measured;
    Cost cost;
    struct Purity *purity; /* hoist.c's notes */
};

/* The comments name the children a, b, c and d. A child may head a list, linked by `next`. */
typedef enum {
    NODE_LITERAL,
    NODE_NAME,
    NODE_BRACKETS,  /* (a) */
    NODE_CALL,      /* text(a...); `symbol` is NULL for a built-in */
    NODE_CONSTRUCT, /* type(a...) */
    NODE_FIELD,     /* a.text */
    NODE_LENGTH,    /* a.length() */
    NODE_INDEX,     /* a[b] */
    NODE_PREFIX,
    NODE_POSTFIX,
    NODE_BINARY, /* a text b, assignments and the comma included */
    NODE_CHOICE, /* a ? b : c */

    NODE_BLOCK,      /* { a... } */
    NODE_EXPRESSION, /* a; */
    NODE_VARIABLE,   /* declares `symbol` */
    NODE_STRUCT,     /* declares `symbol` */
    NODE_ZERO,       /* sets `symbol` to zero */
    NODE_IF,         /* if (a) b else c */
    NODE_FOR,        /* for (a...; b; c) d; a while loop has b and d only */
    NODE_DO,         /* do d while (b) */
    NODE_SWITCH,     /* switch (a) b */
    NODE_CASE,       /* case a: or default: */
    NODE_JUMP,       /* text a; for return, break, continue and discard */
    NODE_PROTOTYPE,
    NODE_FUNCTION,
    NODE_VERBATIM, /* text that is passed on as it is */
} NodeKind;

struct Node {
    NodeKind kind;
    uint16_t depth;
    bool constant;
    Place place;
    const char *text;
    const Type *type;
    Symbol *symbol;
    Function *function; /* for a call, the overload if the types tell which */
    const struct Builtin *builtin;
    Node *a, *b, *c, *d, *next;
};

typedef struct {
    Arena *arena;
    Names *names;
    ShaderStage stage;
    Node *globals;
    Place entry; /* the user's function that the prelude calls */
    int serial;  /* for making names */
} Tree;

/* ---- tree.c ---- */

Node *node_new(Tree *tree, NodeKind kind, Place place, Node *a, Node *b);
Node *node_text(Tree *tree, NodeKind kind, Place place, const char *text, const Type *type);
Node *node_float(Tree *tree, Place place, const char *text);
Node *node_bracketed(Tree *tree, Node *inner);
Node *node_symbol(Tree *tree, NodeKind kind, Place place, Symbol *symbol);
/* A plain variable that no scope knows of. */
Symbol *variable_new(Tree *tree, const char *name, Place place, const Type *type);
/* Links the nodes, which end with NULL, into a list. */
__attribute__((sentinel)) Node *node_list(Node *first, ...);
int node_count(const Node *list);
/* Puts `with` where `node` stands, keeping its place in a list. */
void node_replace(Node *node, const Node *with);
/* A copy that shares the children and belongs to no list. */
Node *node_detached(Tree *tree, const Node *node);
/* Calls `visit` on each child of the node, a declaration's initialiser or a function's body too. */
void each_child(Node *node, void (*visit)(Node *child, void *context), void *context);
bool is_assignment(const Node *node);
/* The variable that an expression such as a.b[i].x is part of, or NULL. */
Symbol *root_symbol(const Node *node);

/* ---- types.c ---- */

extern const Type unknown_type;
/* Teaches `names` the built-in types. */
void types_install(Names *names);
const Type *type_basic(BaseType base, int rows, int columns);
const Type *type_array(Arena *arena, const Type *element, int length, Node *size);
bool type_is_numeric(const Type *type);
bool types_equal(const Type *a, const Type *b);
const Type *type_of_binary(const char *op, const Type *a, const Type *b);
const Type *type_of_field(const Type *type, const char *field);
const Type *type_of_element(const Type *type);

/* ---- builtins.c ---- */

typedef enum {
    RESULT_FIRST,
    RESULT_LAST,
    RESULT_SCALAR,
    RESULT_BOOL,
    RESULT_BOOLS,
    RESULT_INTS,
    RESULT_UINTS,
    RESULT_FLOATS,
    RESULT_UINT,
    RESULT_VEC2,
    RESULT_TEXEL,
    RESULT_TEXTURE_SIZE,
    RESULT_UNKNOWN
} ResultRule;

typedef enum {
    EFFECT_NONE,   /* a pure function, and constant if its arguments are */
    EFFECT_FETCH,  /* reads a texture at a given level */
    EFFECT_SAMPLE, /* reads a texture, choosing the level from derivatives */
    EFFECT_DERIVATIVE,
    EFFECT_WRITES, /* may write to any argument but the first */
} Effect;

typedef struct Builtin {
    const char *names;
    ResultRule result;
    Effect effect;
    int operations; /* for each component, roughly */
} Builtin;

/* Teaches `names` the built-in functions and the reserved words. */
void builtins_install(Names *names);
const Type *builtin_result(const Builtin *builtin, const Node *arguments);
/* texture2D and its kin as desktop GLSL calls them; any other name comes back as it is. */
const char *builtin_modern_name(const char *name);

/* ---- constant.c ---- */

/* The value of a constant scalar or vector. False if it cannot be worked out. */
bool constant_value(const Node *node, double numbers[4]);
/* False only for a constant with no zero component. */
bool may_be_zero(const Node *node);

/* ---- division.c ---- */

/* Must see every node, children first, in the order of the source. */
void rewrite_division(Tree *tree, Node *node);

/* ---- The stages, in order ---- */

void parse(Tree *tree, Tokens tokens);
/* Looks for the overload that the call's argument types select. */
void resolve_call(Node *call, Symbol *symbol);
void connect_inputs(Tree *tree, Strings varyings);
void apply_browser_rewrites(Tree *tree);
void defer_globals(Tree *tree);
/* Marks what is needed and what is reachable, and returns the cost of the entry point. */
Cost measure(Tree *tree);
Cost cost_of(Node *node);
/* How often a for loop runs at most; infinite if that is not plain to see. */
double trip_count(const Node *loop);
/* Returns a tree for the vertex stage that computes what was hoisted, or NULL. */
Node *hoist(Tree *tree);
void guard_loops(Tree *tree);
void rotate_loops(Tree *tree);
void quicken_sines(Tree *tree);
/* Returns the globals, with any that it has added. */
Node *keep_written_order(Tree *tree, Node *globals);
void print(Tree *tree, Node *globals, Arena *arena, GlslText *out);
