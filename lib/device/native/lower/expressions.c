#include "device/native/lower/expressions.h"

#include "base/bounds.h"
#include "device/native/lower/builtins.h"
#include "device/native/lower/calls.h"
#include "device/native/lower/operators.h"
#include "device/native/lower/probes.h"
#include "device/native/lower/survey.h"
#include "device/native/lower/variables.h"

/* An argument with more scalars than this is not copied, where nothing could tell. */
enum { MOST_COPIED = 16 };

/* The value of an expression that reference() was given. */
static Scalars read_part(Lowering *l, const Node *node, const Reference *part) {
    return probe(l, (Sight){SEEN_READ, node, read_reference(l, part), .reference = part});
}

static void write_part(Lowering *l, const Node *node, const Reference *part, Scalars value) {
    write_reference(l, part, value);
    probe(l, (Sight){SEEN_WRITE, node, value, .reference = part});
}

static Scalars result_of(Lowering *l, const Node *node, const Scalars *operands, Scalars value) {
    return probe(l, (Sight){SEEN_OPERATION, node, value, .operands = operands});
}

/* An operand that names part of a variable is read only once all the operands have had their side
 * effects, as in browsers and in Mesa. Golfed shaders rely on it: `x *= x += y` is a square. */
static Reference reference(Lowering *l, const Node *node) {
    Reference r;
    switch (node->kind) {
    case NODE_NAME:
        if (l->homes[node->symbol->id].owner) return variable_reference(l, node->symbol);
        if (!node->value) decline(l->survey, node->place, "%s", node->symbol->name);
        break;
    case NODE_CONVERT_BACK: return reference(l, node->a);
    case NODE_FIELD:
        r = reference(l, node->a);
        narrow_to_field(&r, node);
        return r;
    case NODE_SWIZZLE:
        r = reference(l, node->a);
        narrow_to_swizzle(&r, node);
        return r;
    case NODE_INDEX: {
        r = reference(l, node->a);
        const Sight index = {SEEN_INDEX, node, .value = lower_expression(l, node->b)};
        narrow_to_element(l, &r, probe(l, index).at[0]);
        return r;
    }
    default: break;
    }
    return value_reference(lower_expression(l, node), node->type);
}

/* ---- Calls ---- */

static void write_back(Lowering *l, const Node *argument, const Reference *target, Scalars value) {
    if (argument->kind == NODE_CONVERT_BACK)
        value = convert_scalars(l, value, argument->type->base, argument->a->type->base);
    write_part(l, argument->kind == NODE_CONVERT_BACK ? argument->a : argument, target, value);
}

/* For a built-in function or a constructor. */
static Scalars with_arguments(Lowering *l, const Node *node) {
    const int count = node_count(node->a);
    const bool builtin = node->kind == NODE_BUILTIN;
    Scalars *values = NEW_ARRAY(l->ir->arena, Scalars, count);
    Reference few[4],
        *named = count <= COUNT(few) ? few : NEW_ARRAY(l->ir->arena, Reference, count);
    const Node *argument = node->a;
    for (int i = 0; i < count; i++, argument = argument->next) named[i] = reference(l, argument);
    argument = node->a;
    for (int i = 0; i < count; i++, argument = argument->next)
        values[i] = builtin && builtin_writes(node->builtin, i) ? read_reference(l, &named[i])
                                                                : read_part(l, argument, &named[i]);
    if (!builtin) return result_of(l, node, values, construct(l, node, values));
    const Scalars result = result_of(l, node, values, call_builtin(l, node, values));
    argument = node->a;
    for (int i = 0; i < count; i++, argument = argument->next)
        if (builtin_writes(node->builtin, i)) write_back(l, argument, &named[i], values[i]);
    return result;
}

static bool may_share(Lowering *l, const Node *call, const Node *argument,
                      const Symbol *parameter) {
    if (argument->kind != NODE_NAME || type_components(argument->type) <= MOST_COPIED ||
        is_better_copied(l, call->function, argument->symbol))
        return false;
    const Symbol *owner = l->homes[argument->symbol->id].owner;
    const Effects *callee = &l->survey->functions[call->function->id].effects;
    const bool writes = symbols_have(callee->written, parameter);
    if (!owner || parameter->storage == STORAGE_OUT || (writes && !is_written_back(parameter)) ||
        symbols_have(writes ? callee->used : callee->written, owner))
        return false;
    for (const Node *other = call->a; other; other = other->next) {
        if (other == argument) continue;
        const Effects effects = effects_of(l->survey, l->ir->arena, other, NULL, NULL);
        EACH (symbol, effects.used)
            if (l->homes[(*symbol)->id].owner == owner) return false;
    }
    return true;
}

/* A GL device works out a call that depends on uniforms alone once a draw, where the sine need not
 * be the quick one. The engine draws the same line, so that the two round alike. */
static Scalars enter_function(Lowering *l, const Node *call, Passed *passed) {
    const bool outer = l->in_steady_call;
    bool fixed = true;
    for (int i = 0; i < call->function->parameters.count; i++)
        for (int k = 0; k < passed[i].value.count; k++) fixed &= is_fixed(passed[i].value.at[k]);
    l->in_steady_call = outer || (fixed && judge_expression(&l->survey->judge, call) == STEADY);
    judge_parameters(&l->survey->judge, call);
    const Scalars result =
        l->in_steady_call && (call->builtin == BUILTIN_SIN || call->builtin == BUILTIN_COS)
            ? call_builtin(l, call, &passed->value)
            : call_function(l, call->function, passed);
    l->in_steady_call = outer;
    return result;
}

static Scalars call(Lowering *l, const Node *node) {
    const Function *function = node->function;
    Symbol *const *parameters = function->parameters.at;
    const int count = function->parameters.count;
    Passed *passed = NEW_ARRAY(l->ir->arena, Passed, count);
    Reference few[4],
        *named = count <= COUNT(few) ? few : NEW_ARRAY(l->ir->arena, Reference, count);
    const Node *argument = node->a;
    for (int i = 0; i < count; i++, argument = argument->next) {
        named[i] = reference(l, argument);
        if (may_share(l, node, argument, parameters[i])) passed[i].shared = argument->symbol;
    }
    argument = node->a;
    for (int i = 0; i < count; i++, argument = argument->next)
        if (!passed[i].shared && parameters[i]->storage != STORAGE_OUT)
            passed[i].value =
                probe(l, (Sight){is_written_back(parameters[i]) ? SEEN_COPY_IN : SEEN_READ,
                                 argument, read_reference(l, &named[i]), .reference = &named[i]});
    probe(l, (Sight){SEEN_CALL, node, .passed = passed});
    const Scalars result =
        probe(l, (Sight){SEEN_CALL_END, node, enter_function(l, node, passed), .passed = passed});
    argument = node->a;
    for (int i = 0; i < count; i++, argument = argument->next) {
        if (passed[i].shared || !is_written_back(parameters[i])) continue;
        const Reference own = {.home.owner = parameters[i], .type = parameters[i]->type};
        write_back(l, argument, &named[i],
                   probe(l, (Sight){SEEN_COPY_OUT, node, passed[i].value, .reference = &own}));
    }
    return result;
}

/* ---- Choices ---- */

/* `yes` where the condition holds, and else `no`. One that is NULL is the condition itself. */
static Scalars either(Lowering *l, const Type *type, Instr *condition, const Node *yes,
                      const Node *no) {
    Ir *ir = l->ir;
    if (is_constant(condition)) {
        const Node *taken = condition->number ? yes : no;
        return taken ? lower_expression(l, taken) : scalar(l, condition);
    }
    const Scalars blank = type->base == TYPE_VOID ? (Scalars){0} : constant_scalars(l, type, NULL);
    const int first = declare_slots(l, blank);
    Branch branch;
    ir_if(ir, &branch, condition);
    for (int arm = 0; arm < 2; arm++) {
        const Node *node = arm ? no : yes;
        const Scalars value = node ? lower_expression(l, node) : scalar(l, truth(ir, !arm));
        write_slots(l, first, (Scalars){value.at, blank.count});
        (arm ? ir_end_if : ir_else)(ir, &branch);
    }
    const Scalars result = read_slots(l, first, blank.count);
    ir_forget(ir, first);
    return result;
}

static Scalars binary(Lowering *l, const Node *node) {
    if (node->op == OP_AND || node->op == OP_OR) {
        Instr *first = lower_expression(l, node->a).at[0];
        return node->op == OP_AND ? either(l, node->type, first, node->b, NULL)
                                  : either(l, node->type, first, NULL, node->b);
    }
    const Reference a = reference(l, node->a);
    const Scalars b = lower_expression(l, node->b);
    if (node->op == OP_COMMA) return b;
    const Scalars operands[] = {read_part(l, node->a, &a), b};
    return result_of(l, node, operands, apply_binary(l, node, operands[0], b));
}

static Scalars unary(Lowering *l, const Node *node) {
    const Scalars operand = lower_expression(l, node->a);
    return result_of(l, node, &operand, apply_unary(l, node, operand));
}

static Scalars store(Lowering *l, const Node *node) {
    const Reference target = reference(l, node->a);
    const bool assigns = node->kind == NODE_ASSIGN;
    const Scalars old = assigns ? (Scalars){0} : read_part(l, node->a, &target);
    const Scalars value = assigns ? lower_expression(l, node->b) : apply_unary(l, node, old);
    write_part(l, node->a, &target, value);
    return node->kind == NODE_POSTFIX ? old : value;
}

static Scalars evaluate(Lowering *l, const Node *node) {
    if (node->value)
        return probe(
            l, (Sight){SEEN_CONSTANT, node, .value = constant_scalars(l, node->type, node->value)});
    switch (node->kind) {
    case NODE_ZERO: return constant_scalars(l, node->type, NULL);
    case NODE_CONVERT:
        return convert_scalars(l, lower_expression(l, node->a), node->a->type->base,
                               node->type->base);
    case NODE_CALL: return call(l, node);
    case NODE_BUILTIN:
    case NODE_CONSTRUCT: return with_arguments(l, node);
    case NODE_UNARY: return unary(l, node);
    case NODE_BINARY: return binary(l, node);
    case NODE_CHOICE: return either(l, node->type, lower_condition(l, node), node->b, node->c);
    case NODE_ASSIGN:
    case NODE_PREFIX:
    case NODE_POSTFIX: return store(l, node);
    case NODE_NAME:
    case NODE_FIELD:
    case NODE_SWIZZLE:
    case NODE_INDEX: {
        const Reference part = reference(l, node);
        return read_part(l, node, &part);
    }
    default: decline(l->survey, node->place, "an expression whose type is not known");
    }
}

Scalars lower_expression(Lowering *l, const Node *node) {
    if (node->type->base == TYPE_DOUBLE) decline(l->survey, node->place, "double precision");
    if (l->ir->kernel->instr_count > LIMIT_INSTRUCTIONS)
        decline(l->survey, node->place, "more than %d instructions", LIMIT_INSTRUCTIONS);
    step_down(l->survey, node);
    probe_node(l, SEEN_NODE, node);
    const Scalars value = evaluate(l, node);
    probe_node(l, SEEN_NODE_END, node);
    step_up(l->survey);
    return value;
}

Instr *lower_condition(Lowering *l, const Node *branch) {
    return probe(l, (Sight){SEEN_BRANCH, branch, .value = lower_expression(l, branch->a)}).at[0];
}
