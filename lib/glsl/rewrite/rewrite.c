#include "glsl/rewrite/rewrite.h"

#include "glsl/rewrite/steps.h"

void rewrite_tree(Tree *tree, RewriteOptions options) {
    connect_inputs(tree, options.varyings);
    if (options.as_browsers) {
        clamp_indices(tree);
        use_safe_builtins(tree);
        saturate_unsigned(tree);
        define_integer_division(tree);
        multiply_by_reciprocals(tree);
        add_missing_returns(tree);
        zero_variables(tree);
    }
    defer_globals(tree);
    if (options.optimise) quicken_sines(tree);
}
