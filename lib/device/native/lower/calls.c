#include "device/native/lower/calls.h"

#include "device/native/lower/survey.h"
#include "device/native/lower/variables.h"

enum {
    LARGEST_IN_LOOP = 1000,
    SMALL_KERNEL = 6000,
    COPY_COST = 4,       /* of each scalar that goes into a routine and out again */
    MOST_VARIANTS = 3,   /* routines that are built for the fixed values among their inputs */
    MOST_FIXED_CALLS = 8 /* times that a large function is written out for fixed inputs */
};

void discard_if(Lowering *l, Instr *condition) {
    ir_set(l->ir, l->discarded_slot, truth(l->ir, true));
    ir_leave_if(l->ir, l->on_discard, condition);
    ir_set(l->ir, l->discarded_slot, truth(l->ir, false));
}

static int result_count(const Function *function) {
    return function->result->base == TYPE_VOID ? 0 : type_components(function->result);
}

static bool is_copied_back(const Function *function, const Passed *arguments, int i) {
    return is_written_back(function->parameters.at[i]) && !arguments[i].shared;
}

static Scalars write_out(Lowering *l, const Function *function, Passed *arguments) {
    Ir *ir = l->ir;
    Block block, *const outer_return = l->on_return;
    const int outer_result = l->result_slot, count = result_count(function);
    const int first = l->result_slot =
        declare_slots(l, count ? constant_scalars(l, function->result, NULL) : (Scalars){0});
    for (int i = 0; i < function->parameters.count; i++) {
        const Symbol *parameter = function->parameters.at[i];
        if (arguments[i].shared)
            l->homes[parameter->id] = l->homes[arguments[i].shared->id];
        else
            declare_variable(l, parameter, arguments[i].value);
    }
    ir_block(ir, l->on_return = &block);
    l->statement(l, function->body);
    ir_end_block_and_go_on(ir, &block);
    for (int i = 0; i < function->parameters.count; i++) {
        const Reference parameter = variable_reference(l, function->parameters.at[i]);
        if (is_copied_back(function, arguments, i))
            arguments[i].value = read_reference(l, &parameter);
    }
    const Scalars result = read_slots(l, first, count);
    ir_forget(ir, first);
    l->on_return = outer_return;
    l->result_slot = outer_result;
    return result;
}

/* ---- Routines ---- */

/* The globals that pass in and out of a function's routines. */
typedef struct {
    SlotNumbers in, out;
} Globals;

static Globals globals_of(const Lowering *l, const Effects *effects) {
    Globals globals = {0};
    EACH (symbol, effects->used) {
        if ((*symbol)->parameter) continue;
        SlotNumbers slots = {0};
        list_slots(l, *symbol, &slots);
        EACH (slot, slots)
            if (l->survey->changes[(*symbol)->id] || !is_fixed(ir_get(l->ir, *slot)))
                PUSH(l->ir->arena, globals.in, *slot);
    }
    EACH (symbol, effects->written)
        if (!(*symbol)->parameter) list_slots(l, *symbol, &globals.out);
    return globals;
}

static void add_scalars(const Lowering *l, Instrs *list, Scalars value) {
    for (int i = 0; i < value.count; i++) PUSH(l->ir->arena, *list, value.at[i]);
}

static bool has_sampler(const Type *type) {
    EACH (field, type->fields)
        if (has_sampler(field->type)) return true;
    return type->base == TYPE_OPAQUE || (type->base == TYPE_ARRAY && has_sampler(type->element));
}

/* The inputs that a routine is to be built for, and NULL for those that it is to be given. */
static Instr **key_for(const Lowering *l, const Function *function, const Passed *arguments,
                       Instrs inputs, bool specialised) {
    Instr **key = NEW_ARRAY(l->ir->arena, Instr *, inputs.count);
    int at = 0;
    for (int i = 0; i < function->parameters.count; i++)
        for (int k = 0; k < arguments[i].value.count; k++, at++)
            if (has_sampler(function->parameters.at[i]->type) && is_fixed(inputs.at[at]))
                key[at] = inputs.at[at];
    for (int i = 0; specialised && i < inputs.count; i++)
        if (is_fixed(inputs.at[i])) key[i] = inputs.at[i];
    return key;
}

/* Its results are the function's own, what it writes back, the globals, and a discard. */
static Join *build_routine(Lowering *l, const Function *function, const Passed *arguments,
                           Globals globals, Instrs inputs, Instr *const *key) {
    Ir *ir = l->ir;
    Routine routine;
    ir_routine(ir, &routine);
    Scalars given = scalars_new(l, inputs.count);
    for (int i = 0; i < inputs.count; i++)
        given.at[i] = key[i] ? key[i] : ir_parameter(ir, &routine, inputs.at[i]->type);
    Passed *own = NEW_ARRAY(ir->arena, Passed, function->parameters.count);
    for (int i = 0; i < function->parameters.count; i++) {
        own[i] = (Passed){{given.at, arguments[i].value.count}, arguments[i].shared};
        given.at += own[i].value.count;
    }
    EACH (slot, globals.in) ir_set(ir, *slot, *given.at++);

    Instrs results = {0};
    if (result_count(function))
        add_scalars(l, &results, constant_scalars(l, function->result, NULL));
    for (int i = 0; i < function->parameters.count; i++)
        if (is_copied_back(function, own, i))
            add_scalars(l, &results, constant_scalars(l, function->parameters.at[i]->type, NULL));
    const int first = declare_slots(l, (Scalars){results.at, results.count});

    Block block, *const outer_discard = l->on_discard;
    ir_block(ir, l->on_discard = &block);
    results.count = 0;
    add_scalars(l, &results, write_out(l, function, own));
    for (int i = 0; i < function->parameters.count; i++)
        if (is_copied_back(function, own, i)) add_scalars(l, &results, own[i].value);
    write_slots(l, first, (Scalars){results.at, results.count});
    ir_end_block(ir, &block);
    l->on_discard = outer_discard;

    for (int i = 0; i < results.count; i++) results.at[i] = ir_get(ir, first + i);
    EACH (slot, globals.out) PUSH(ir->arena, results, ir_get(ir, *slot));
    PUSH(ir->arena, results, ir_get(ir, l->discarded_slot));
    return ir_end_routine(ir, &routine, results.at, results.count);
}

static const RoutineVariant *variant_for(Lowering *l, const Function *function,
                                         const Passed *arguments, Globals globals, Instrs inputs) {
    FunctionUse *use = &l->uses[function->id];
    const size_t size = (size_t)inputs.count * sizeof *inputs.at;
    const int count = function->parameters.count;
    const Symbol **shared = NEW_ARRAY(l->ir->arena, const Symbol *, count);
    for (int i = 0; i < count; i++)
        if (arguments[i].shared) shared[i] = l->homes[arguments[i].shared->id].owner;
    Instr **key = NULL;
    for (int specialised = 1; specialised >= 0; specialised--) {
        key = key_for(l, function, arguments, inputs, specialised);
        EACH (variant, use->variants)
            if (variant->inputs == inputs.count && !memcmp(variant->key, key, size) &&
                !memcmp(variant->shared, shared, (size_t)count * sizeof *shared))
                return variant;
        if (use->variants.count < MOST_VARIANTS) break;
    }
    PUSH(l->ir->arena, use->variants,
         (RoutineVariant){key, inputs.count, shared,
                          build_routine(l, function, arguments, globals, inputs, key)});
    return &use->variants.at[use->variants.count - 1];
}

static Scalars call_routine(Lowering *l, const Function *function, Passed *arguments,
                            Globals globals, Instrs inputs) {
    const RoutineVariant *variant = variant_for(l, function, arguments, globals, inputs);
    int passed = 0;
    for (int i = 0; i < inputs.count; i++)
        if (!variant->key[i]) inputs.at[passed++] = inputs.at[i];
    const Scalars results = scalars_new(l, variant->routine->result_count);
    ir_call(l->ir, variant->routine, inputs.at, results.at);

    Instr **next = results.at + result_count(function);
    for (int i = 0; i < function->parameters.count; i++) {
        if (!is_copied_back(function, arguments, i)) continue;
        arguments[i].value = (Scalars){next, type_components(function->parameters.at[i]->type)};
        next += arguments[i].value.count;
    }
    EACH (slot, globals.out) ir_set(l->ir, *slot, *next++);
    Block block;
    ir_block(l->ir, &block);
    discard_if(l, *next);
    ir_end_block_and_go_on(l->ir, &block);
    return (Scalars){results.at, result_count(function)};
}

/* A call in a loop is worth more code, while the kernel is still small. */
static int largest_inlined(const Ir *ir) {
    return ir->region->loops && ir->emitted < SMALL_KERNEL ? LARGEST_IN_LOOP : LARGEST_INLINED;
}

bool is_better_copied(const Lowering *l, const Function *function, const Symbol *variable) {
    const int size = l->uses[function->id].largest;
    return !l->homes[variable->id].in_memory && size > largest_inlined(l->ir) &&
           size / COPY_COST > type_components(variable->type);
}

Scalars call_function(Lowering *l, const Function *function, Passed *arguments) {
    FunctionUse *use = &l->uses[function->id];
    bool as_routine = use->largest > largest_inlined(l->ir);
    for (int i = 0; i < function->parameters.count; i++)
        as_routine &= !arguments[i].shared || l->homes[arguments[i].shared->id].in_memory;
    if (as_routine) {
        const Globals globals = globals_of(l, &l->survey->functions[function->id].effects);
        Instrs inputs = {0};
        for (int i = 0; i < function->parameters.count; i++)
            add_scalars(l, &inputs, arguments[i].value);
        EACH (slot, globals.in) PUSH(l->ir->arena, inputs, ir_get(l->ir, *slot));
        /* With fixed inputs alone, the work can go to the frame's setup. */
        bool fixed = use->fixed_calls < MOST_FIXED_CALLS;
        EACH (input, inputs) fixed &= is_fixed(*input);
        if (!fixed) return call_routine(l, function, arguments, globals, inputs);
        use->fixed_calls++;
    }
    const int emitted = l->ir->emitted, calls = l->calls_written++;
    const Scalars result = write_out(l, function, arguments);
    /* Calls that fold to nothing still take time and memory to write out. */
    use->largest = MAX(use->largest, MAX(l->ir->emitted - emitted, l->calls_written - calls));
    return result;
}
