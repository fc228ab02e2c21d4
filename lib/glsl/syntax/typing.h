/* The rules of types. Every expression goes through add_type() once, after its children, whether
 * the parser or a rewrite made it. That is early enough for an array's length to be any constant.
 */
#pragma once

#include "glsl/syntax/tree.h"

/* Gives the node its type, converts its operands, and works out its value if it is constant.
 * A constructor comes with its type, and a NODE_CALL with its function. Returns the node. */
Node *add_type(Tree *tree, Node *node);
/* Turns the node, where it stands, into one of this type. False if GLSL does not allow that. */
bool convert_to(Tree *tree, Node *node, const Type *type);
/* Records that the tree is not fully typed. */
void note_untyped(Tree *tree, Place place);
