/* What the names in an expression stand for. */
#pragma once

#include "glsl/syntax/parser.h"

Node *resolve_name(Parser *p, const Token *name);
/* gl_FragData[index] */
Node *resolve_frag_data(Parser *p, const Token *name, const Node *index);
Node *resolve_call(Parser *p, const Token *name, Node *arguments);
Node *resolve_member(Parser *p, Node *object, const Token *name);
