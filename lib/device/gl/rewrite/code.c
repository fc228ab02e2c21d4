#include "device/gl/rewrite/code.h"

#include "device/gl/rewrite/steps.h"
#include "glsl/rewrite/steps.h"
#include "glsl/syntax/copy.h"

static GlslText finish_stage(Arena *arena, Tree *tree, const GlslUnit *unit, GlslOrder order) {
    if (unit->rewrite) hide_zero_divisors(tree);
    if (unit->rewrite && order == ORDER_WRITTEN) keep_written_order(tree);
    return tree_print(arena, tree, CALLS_AS_WRITTEN);
}

GlslCode driver_code(Arena *arena, const GlslUnit *unit, GlslOrder order) {
    Arena *scratch = arena_child(arena);
    Tree *tree = tree_copy(scratch, unit->tree);
    /* A sine that runs once a draw need not be quick, and what is hoisted hides no hash. */
    restore_sines(tree);
    Measures measures = measure(scratch, tree);
    Tree *vertex = unit->optimise && unit->may_hoist ? hoist(tree, &measures) : NULL;
    guard_loops(tree);
    if (unit->optimise) rotate_loops(tree, &measures);
    lift_nested_continues(tree);
    if (unit->optimise) quicken_sines(tree);

    GlslCode code = {.body = finish_stage(arena, tree, unit, order)};
    if (vertex) code.hoisted = finish_stage(arena, vertex, unit, order);
    arena_free(scratch);
    return code;
}
