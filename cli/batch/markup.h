#pragma once

#include "support/strings.h"

/* Appends any bytes as the text of an element or an attribute, in XML or HTML. */
void append_markup(Builder *markup, const char *text);
