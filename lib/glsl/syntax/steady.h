/* Finds what is the same for every pixel of a draw. */
#pragma once

#include "glsl/syntax/measure.h"

/* STEADY depends on uniforms and constants alone, and FIXED on constants alone. */
typedef enum { VARYING, FIXED, STEADY } Steadiness;

typedef struct {
    bool judged;
    Steadiness steadiness;
    const Node *value; /* what a steady variable always holds */
} Verdict;

typedef struct {
    Arena *arena;
    const Measures *measures;
    LIST(Verdict) variables, functions; /* by id */
    int visits, depth;
} Judge;

Steadiness judge_expression(Judge *judge, const Node *node);
/* Of a call, given fixed arguments. */
Steadiness judge_function(Judge *judge, const Function *function);
/* Of the parameter, given this argument. */
Steadiness judge_argument(Judge *judge, const Symbol *parameter, const Node *argument);
/* Makes the verdicts on the callee's parameters those that hold in this call. */
void judge_parameters(Judge *judge, const Node *call);
/* What is known so far. These pointers last until the next call of any function here. */
Verdict *verdict_on_variable(Judge *judge, const Symbol *variable);
Verdict *verdict_on_function(Judge *judge, const Function *function);
/* False once a walk is too deep or has gone on too long. It then finds nothing more. */
bool may_descend(Judge *judge);
