#include "inspect/probes/checker.h"

#include <math.h>

static int check_number(Checks *checks, Check wanted) {
    int *bucket = &checks->buckets[wanted.place.offset % CHECK_BUCKETS];
    for (int at = *bucket; at; at = checks->list.at[at - 1].next) {
        const Check *known = &checks->list.at[at - 1];
        if (known->rule == wanted.rule && known->place.source == wanted.place.source &&
            known->place.offset == wanted.place.offset && known->unit == wanted.unit &&
            same(known->name, wanted.name))
            return at - 1;
    }
    wanted.next = *bucket;
    PUSH(checks->arena, checks->list, wanted);
    *bucket = checks->list.count;
    return *bucket - 1;
}

static bool is_never(const Instr *where) { return is_constant(where) && !where->number; }

static void raise_flag(Checker *c, Ir *ir, int check, Instr *where) {
    if (is_never(where)) return;
    while (c->flags.count <= check / CHECKS_A_WORD)
        PUSH(ir->arena, c->flags, tally_new(ir, &c->tallies));
    tally_apply(ir, c->flags.at[check / CHECKS_A_WORD], IR_OR,
                choose(ir, where, bits(ir, 1U << check % CHECKS_A_WORD), integer(ir, 0)));
}

static Instr *another(Ir *ir, Instr *value) {
    if (value->type == IR_BOOL) return op1(ir, IR_NOT, value);
    if (value->type == IR_INT)
        return choose(ir, opi(ir, IR_ILT, value, 1), integer(ir, 1), integer(ir, 0));
    Instr *half = choose(ir, is_finite(ir, value), opf(ir, IR_MUL, value, 0.5F), real(ir, 0));
    return opf(ir, IR_ADD, half, 0.37F);
}

static Scalars doubted(const Lowering *l, Scalars where, Scalars value) {
    const Scalars result = scalars_new(l, value.count);
    for (int i = 0; i < value.count; i++)
        result.at[i] = choose(l->ir, component(where, i), another(l->ir, value.at[i]), value.at[i]);
    return result;
}

/* A variable that is not set holds one value, however often it is read: O - O is still zero. */
static bool is_doubted(const Checker *c, int check) {
    if (c->mode != CHECKER_DOUBTS) return false;
    const Check *own = &c->checks->list.at[check], *asked = &c->checks->list.at[c->doubted];
    return own == asked ||
           (own->rule == RULE_UNSET && asked->rule == RULE_UNSET && same(own->name, asked->name));
}

/* `note` has the check. Returns whether the value is to be doubted. */
static bool report(Checker *c, const Lowering *l, Note note, Instr *where, const Operand *named,
                   int count) {
    if (c->mode == CHECKER_FLAGS) raise_flag(c, l->ir, note.check, where);
    if (c->mode == CHECKER_NOTES && !is_never(where)) {
        Operand parts[MOST_OPERANDS + 1] = {{type_scalar(TYPE_BOOL), scalar(l, where)}};
        for (int i = 0; i < count; i++) parts[1 + i] = named[i];
        add_note(&c->notes, l->ir, note, parts, count + 1);
    }
    return is_doubted(c, note.check);
}

/* ---- Operations ---- */

static int check_of(const Checker *c, const Operation *o, Rule rule) {
    return check_number(c->checks, (Check){rule, o->node->place, o->name, .unit = unit_of(o)});
}

/* What is undefined is reported as that, even if it gives a NaN. */
static Scalars check_overflow(Checker *c, const Lowering *l, const Operation *o, Instr *undefined,
                              Scalars result) {
    Ir *ir = l->ir;
    const int check = may_overflow(o) ? check_of(c, o, RULE_FINITE) : -1;
    if (c->mode == CHECKER_NOTES) {
        Operand parts[MOST_OPERANDS + 1];
        memcpy(parts, o->operands, sizeof o->operands);
        parts[o->count] = (Operand){o->node->type, o->result};
        add_note(&c->notes, ir, note_about(NOTE_OPERATION, o->node, o, check), parts, o->count + 1);
        return result;
    }
    if (check < 0 || (c->mode == CHECKER_DOUBTS && check != c->doubted)) return result;
    Instr *where = op2(ir, IR_AND, overflows(ir, o), op1(ir, IR_NOT, undefined));
    if (c->mode == CHECKER_FLAGS) {
        raise_flag(c, ir, check, where);
        return result;
    }
    const Scalars each = scalars_new(l, result.count);
    for (int i = 0; i < each.count; i++)
        each.at[i] = op2(ir, IR_AND, where, op1(ir, IR_NOT, is_finite(ir, result.at[i])));
    return doubted(l, each, result);
}

static Scalars check_operation(Checker *c, Lowering *l, const Node *node, const Scalars *operands,
                               Scalars result) {
    Operation o;
    if (!read_operation(l, &c->wrappers, node, operands, result, &o)) return result;
    Breach breaches[MOST_BREACHES];
    Instr *undefined = truth(l->ir, false);
    for (int i = 0, count = find_breaches(l, &o, c->presence, breaches); i < count; i++) {
        Instr *where = breaches[i].where;
        if (is_never(where)) continue;
        const Note note = note_about(NOTE_BREACH, node, &o, check_of(c, &o, breaches[i].rule));
        if (report(c, l, note, where, o.operands, o.count))
            result = doubted(l, scalar(l, where), result);
        if (unit_of(&o) < 0) undefined = op2(l->ir, IR_OR, undefined, where);
    }
    return node->type->base == TYPE_FLOAT ? check_overflow(c, l, &o, undefined, result) : result;
}

static Scalars check_call(Checker *c, Lowering *l, const Sight *call) {
    const Function *function = call->node->function;
    if (!is_our_function(function)) return call->value;
    Scalars operands[MOST_OPERANDS] = {0};
    for (int i = 0; i < MIN(function->parameters.count, MOST_OPERANDS); i++)
        operands[i] = call->passed[i].value;
    return check_operation(c, l, call->node, operands, call->value);
}

/* The front end's values stand, but what it did to get them is checked like the rest. */
static void check_constant(Checker *c, Lowering *l, const Node *node) {
    const bool overflowed = node->kind == NODE_LITERAL && !isfinite(*node->value);
    Scalars operands[MOST_OPERANDS] = {0};
    int count = 0;
    if (node->kind == NODE_CHOICE) {
        const Node *taken = node->a->value && *node->a->value == 0 ? node->c : node->b;
        if (taken->value) check_constant(c, l, taken);
        return;
    }
    for (const Node *child = node->a; child;
         child = child == node->a && node->b ? node->b : child->next) {
        if (!child->value || !type_is_numeric(child->type) || child->type->base == TYPE_DOUBLE)
            return;
        check_constant(c, l, child);
        if (count < MOST_OPERANDS)
            operands[count++] = constant_scalars(l, child->type, child->value);
    }
    if (overflowed || node->kind == NODE_BINARY || node->kind == NODE_UNARY ||
        node->kind == NODE_BUILTIN || node->kind == NODE_CONSTRUCT)
        check_operation(c, l, node, operands, constant_scalars(l, node->type, node->value));
}

/* ---- Variables ---- */

static const char *variable_name(const Node *node) {
    const Node *root = root_of_target(node);
    return root->kind == NODE_NAME ? root->symbol->name : "";
}

static Scalars check_index(Checker *c, const Lowering *l, const Sight *sight) {
    Ir *ir = l->ir;
    const Node *node = sight->node;
    if (is_ours(node)) return sight->value;
    const Scalars index = as_written(l, &c->wrappers, node->b, sight->value).value;
    remember(l, &c->indices, node, index);
    const int last = type_length(node->a->type) - 1;
    Instr *where = is_outside(ir, index.at[0], last + 1);
    if (is_never(where)) return sight->value;
    const int check =
        check_number(c->checks, (Check){RULE_INDEX, node->place, variable_name(node), .unit = -1});
    Operand indices[MOST_OPERANDS];
    const int count = indices_of(&c->indices, node, indices);
    if (!report(c, l, note_about(NOTE_BREACH, node, NULL, check), where, indices, count))
        return sight->value;
    Instr *far_end = choose(ir, opi(ir, IR_ILT, index.at[0], 0), integer(ir, last), integer(ir, 0));
    return scalar(l, choose(ir, where, far_end, sight->value.at[0]));
}

static Instr *any_of(Ir *ir, Scalars bools) {
    Instr *any = truth(ir, false);
    for (int i = 0; i < bools.count; i++) any = op2(ir, IR_OR, any, bools.at[i]);
    return any;
}

static Scalars check_handing_on(Checker *c, const Lowering *l, const Sight *sight, Check wanted,
                                Scalars unset) {
    if (!unset.count || place_is_ours(wanted.place) || place_is_ours(sight->node->place))
        return sight->value;
    wanted.unit = -1;
    const Note note = note_about(NOTE_BREACH, sight->node, NULL, check_number(c->checks, wanted));
    return report(c, l, note, any_of(l->ir, unset), NULL, 0) ? doubted(l, unset, sight->value)
                                                             : sight->value;
}

static Scalars check_copy(Checker *c, Lowering *l, const Sight *copy) {
    const Check wanted = {RULE_UNSET_COPY, root_of_target(copy->node)->place,
                          .name = variable_name(copy->node)};
    return check_handing_on(c, l, copy, wanted, unset_scalars(&c->unset, l, copy));
}

static Scalars check_out_parameter(Checker *c, Lowering *l, const Sight *copy) {
    const Symbol *parameter = copy->reference->home.owner;
    if (parameter->storage != STORAGE_OUT) return copy->value;
    const Check wanted = {RULE_UNSET_OUT, parameter->place, .name = parameter->name};
    return check_handing_on(c, l, copy, wanted, unset_scalars(&c->unset, l, copy));
}

/* A function that runs off its end comes to a return that we have added. */
static Scalars check_return(Checker *c, const Lowering *l, const Sight *jump) {
    if (!jump->node->made || !jump->value.count) return jump->value;
    const Check wanted = {RULE_NO_RETURN, jump->node->place, .name = "this function"};
    return check_handing_on(c, l, jump, wanted, scalar(l, truth(l->ir, true)));
}

static Scalars check_read(Checker *c, Lowering *l, const Sight *read) {
    if (is_ours(read->node)) return read->value;
    if (!type_is_numeric(read->reference->type)) return check_copy(c, l, read);
    const Scalars unset = unset_scalars(&c->unset, l, read);
    if (!unset.count) return read->value;
    Instr *where = any_of(l->ir, unset);
    const Place place = root_of_target(read->node)->place;
    const int check =
        check_number(c->checks, (Check){RULE_UNSET, place, variable_name(read->node), .unit = -1});
    Operand parts[MOST_OPERANDS + 1];
    const int count = MIN(indices_of(&c->indices, read->node, parts), MOST_OPERANDS - 1);
    const Type *type = read->node->type;
    parts[count] = (Operand){type_basic(TYPE_BOOL, type->columns > 1 ? 1 : type->rows, 1),
                             type->columns > 1 ? scalar(l, where) : unset};
    return report(c, l, note_about(NOTE_BREACH, read->node, NULL, check), where, parts, count + 1)
               ? doubted(l, unset, read->value)
               : read->value;
}

/* ---- The probes ---- */

static void start(Checker *c, Ir *ir) {
    *c = checker_for(c->mode, c->checks, c->doubted);
    c->notes.array = tally_new(ir, &c->tallies);
    c->presence = ir_array(ir, 1);
    tally_set(ir, c->presence, real(ir, 1));
}

static Scalars check(Checker *c, Lowering *l, const Sight *sight) {
    unset_see(&c->unset, l, sight);
    if (c->mode == CHECKER_NOTES) note_step(&c->notes, l, &c->indices, sight);
    switch (sight->kind) {
    case SEEN_CONSTANT:
        if (!place_is_ours(sight->node->place)) check_constant(c, l, sight->node);
        return sight->value;
    case SEEN_OPERATION: return check_operation(c, l, sight->node, sight->operands, sight->value);
    case SEEN_CALL_END: return check_call(c, l, sight);
    case SEEN_INDEX: return check_index(c, l, sight);
    case SEEN_READ: return check_read(c, l, sight);
    case SEEN_COPY_IN: return check_copy(c, l, sight);
    case SEEN_COPY_OUT: return check_out_parameter(c, l, sight);
    case SEEN_JUMP: return check_return(c, l, sight);
    default: return sight->value;
    }
}

/* What is added does not count towards the kernel's size. So the lowering unrolls, inlines and
 * folds as it does for a render, and the shader computes the same. */
static Scalars see(Probes *probes, Lowering *l, const Sight *sight) {
    Checker *c = (Checker *)probes;
    if (l->ir->ended) return sight->value;
    const int emitted = l->ir->emitted;
    if (sight->kind == SEEN_START) start(c, l->ir);
    trips_see(&c->trips, &c->tallies, l, sight);
    const Scalars value = c->mode == CHECKER_COUNTS ? sight->value : check(c, l, sight);
    l->ir->emitted = emitted;
    return value;
}

static void finish(Probes *probes, Lowering *l, Shaded sample) {
    Ir *ir = l->ir;
    keep_tallies(ir, ((Checker *)probes)->tallies);
    for (int c = 0; c < 4; c++)
        ir_output(ir, (Plane)(PLANE_COLOR + c),
                  choose(ir, sample.discarded, real(ir, 0), sample.color.channels[c]));
    ir_output(ir, PLANE_DISCARDED, sample.discarded);
}

Checker checker_for(CheckerMode mode, Checks *checks, int doubted) {
    return (Checker){.probes = {see, finish},
                     .mode = mode,
                     .checks = checks,
                     .doubted = doubted,
                     .trips.counts = mode == CHECKER_COUNTS};
}
