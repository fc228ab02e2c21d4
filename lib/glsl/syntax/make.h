/* Typed nodes and variables of our own, which are marked as `made`. A node takes the place of its
 * first operand, and its operands must belong to no list. */
#pragma once

#include "glsl/syntax/tree.h"

/* A plain variable that no scope knows of. `scope` is 0 for a global. */
Symbol *make_variable(Tree *tree, const char *name, Place place, const Type *type, int scope);
/* A name that nothing else has, for the next symbol. */
const char *fresh_name(const Tree *tree, const char *stem);

/* `text` is a well-formed literal of that base type. */
Node *make_literal(Tree *tree, Place place, BaseType base, const char *text);
Node *make_int(Tree *tree, Place place, int value);
Node *make_zero(Tree *tree, Place place, const Type *type);
Node *make_name(Tree *tree, Place place, Symbol *symbol);
Node *make_unary(Tree *tree, Operator op, Node *a);
Node *make_binary(Tree *tree, Operator op, Node *a, Node *b);
Node *make_assignment(Tree *tree, Node *target, Node *value);
Node *make_constructor(Tree *tree, const Type *type, Node *arguments);
Node *make_builtin(Tree *tree, Builtin builtin, Node *arguments);
/* One of the function's overloads must take the arguments. */
Node *make_call(Tree *tree, const Symbol *function, Node *arguments);

Node *make_statement(Tree *tree, NodeKind kind, Place place, Node *a, Node *b);
/* A NODE_VARIABLE or a NODE_SET. */
Node *make_start(Tree *tree, NodeKind kind, Symbol *symbol, Node *value);
Node *make_jump(Tree *tree, Place place, Jump jump, Node *value);
/* if (condition) { statement } */
Node *make_if(Tree *tree, Node *condition, Node *statement);
