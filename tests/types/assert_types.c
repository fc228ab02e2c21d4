/* assert_types FOLDER OPTION=VALUE...
 *
 * Writes each stage of a shader to FOLDER as GLSL that compiles only if the front end's types are
 * right. Each numeric expression is passed through a function that takes exactly the type that we
 * gave it. Our conversions are left out, so the compiler makes its own and chooses its own
 * overloads. A struct's or an array's type shows in those of its members.
 *
 * Exits 1 if the tree is not fully typed, and with the library's status if there is no tree. */
#include "glsl/syntax/copy.h"
#include "glsl/syntax/make.h"
#include "job/job.h"

#include <stdio.h>

static _Noreturn void refuse(Tree *tree, Place place, const char *why) {
    reject_at(tree->arena, SV_DIFFERENT, place, "%s", why);
}

/* ---- What tree.h promises, which leaving the conversions out would hide ---- */

static bool is_converted(const Node *node) {
    const Node *argument = node->a;
    switch (node->kind) {
    case NODE_BINARY:
        return node->op == OP_COMMA || operators[node->op].operands == OPERANDS_SHIFTED ||
               node->a->type->base == node->b->type->base;
    case NODE_ASSIGN: return types_equal(node->a->type, node->b->type);
    case NODE_CHOICE: return types_equal(node->b->type, node->c->type);
    case NODE_VARIABLE:
    case NODE_SET: return !node->a || types_equal(node->symbol->type, node->a->type);
    case NODE_CALL:
        EACH (parameter, node->function->parameters) {
            if (!types_equal(argument->type, (*parameter)->type)) return false;
            argument = argument->next;
        }
        return true;
    default: return true;
    }
}

static void check_node(Node *node, void *tree) {
    if (is_expression(node) && !type_is_complete(node->type))
        refuse(tree, node->place, "this has no type");
    if (!is_converted(node)) refuse(tree, node->place, "a conversion is missing here");
}

/* ---- Assertions ---- */

static void drop_conversion(Node *node, void *context) {
    (void)context;
    if (node->kind == NODE_CONVERT || node->kind == NODE_CONVERT_BACK) node_replace(node, node->a);
}

/* A node of ours was made for operands that were already converted. */
static void drop_conversions(Node *parent, void *context) {
    if (!parent->made) each_child(parent, drop_conversion, context);
}

static void wrap(Tree *tree, Node *node) {
    const Type *type = type_basic(node->type->base, node->type->rows, node->type->columns);
    Node *call = node_new(tree, NODE_UNKNOWN_CALL, node->place, node_detached(tree, node), NULL);
    call->text = text_format(tree->arena, "is_%s_", type->name);
    call->type = type;
    node_replace(node, call);
}

static bool is_target(const Node *parent, int index) {
    if (parent->kind == NODE_CALL) return is_written_back(parent->function->parameters.at[index]);
    if (parent->kind == NODE_BUILTIN) return builtin_writes(parent->builtin, index);
    return is_store(parent);
}

/* A texture's offset, or a label. */
static bool must_be_constant(const Node *parent, const Node *child) {
    const bool reads_texture = parent->kind == NODE_BUILTIN && parent->a->type->base == TYPE_OPAQUE;
    return parent->kind == NODE_CASE ||
           (reads_texture && child->constant && type_is_integer(child->type));
}

static void assert_value(Node *node, void *tree);

static void assert_target(Tree *tree, Node *node) {
    if (node->a) assert_target(tree, node->a);
    if (node->b) assert_value(node->b, tree);
}

/* The declaration stays as it is, and a twin after it has the assertions. */
static void assert_constant(Tree *tree, Node *node) {
    Symbol *twin =
        make_variable(tree, fresh_name(tree, "twin"), node->place, node->symbol->type, 1);
    Node *value = node_copy(tree, node->a);
    node_prepend(&node->next, make_start(tree, NODE_VARIABLE, twin, value));
}

static void assert_value(Node *node, void *tree) {
    if (node->kind == NODE_VARIABLE && node->a && node->symbol->storage != STORAGE_PLAIN) {
        assert_constant(tree, node);
        return;
    }
    if (node->kind == NODE_FUNCTION) assert_value(node->function->body, tree);
    int index = 0;
    for (Node *child = node->a; child; child = child->next, index++) {
        if (is_target(node, index))
            assert_target(tree, child);
        else if (!must_be_constant(node, child))
            assert_value(child, tree);
    }
    Node *const others[] = {node->b, node->c, node->d};
    for (int i = 0; i < COUNT(others); i++)
        if (others[i]) assert_value(others[i], tree);
    if (!is_expression(node) || !type_is_numeric(node->type) || node->kind == NODE_ZERO) return;
    /* The second refuses the void that the first gives for a type that only converts. */
    wrap(tree, node);
    wrap(tree, node);
}

static void write_assertions(FILE *file) {
    for (BaseType base = TYPE_BOOL; base <= TYPE_DOUBLE; base++)
        for (int shape = 0; shape < 16; shape++) {
            const Type *type = type_basic(base, shape % 4 + 1, shape / 4 + 1);
            if (type == &unknown_type) continue;
            fprintf(file, "%s is_%s_(%s x) { return x; }\n", type->name, type->name, type->name);
            for (BaseType narrow = TYPE_INT; narrow < base; narrow++) {
                const Type *other = type_basic(narrow, type->rows, type->columns);
                if (other != &unknown_type)
                    fprintf(file, "void is_%s_(%s x) {}\n", type->name, other->name);
            }
        }
}

static void write_unit(Arena *arena, const GlslUnit *unit, const char *path) {
    Arena *scratch = arena_child(arena);
    Tree *tree = tree_copy(scratch, unit->tree);
    if (!unit->typed) refuse(tree, tree->untyped, "the tree is not fully typed");
    each_node(tree, check_node, tree);
    each_node(tree, drop_conversions, NULL);
    for (Node *node = tree->globals; node; node = node->next) assert_value(node, tree);
    const char *text = tree_print(scratch, tree, CALLS_AS_WRITTEN).text;
    FILE *file = fopen(path, "w");
    if (!file) reject(arena, SV_OUTPUT, "cannot write %s", path);
    fprintf(file, "#version 460\n");
    write_assertions(file);
    fprintf(file, "%svoid main() { sv_start(); sv_shade(); }\n", text);
    if (fclose(file)) reject(arena, SV_OUTPUT, "cannot write %s", path);
    arena_free(scratch);
}

typedef struct {
    sv_job *job;
    const char *folder;
} Task;

static void write_units(void *context) {
    const Task *task = context;
    Arena *arena = &task->job->work;
    bool has_entry = true;
    task->job->inputs = (Inputs){.arena = arena};
    const Passes passes = scene_passes(arena, read_shader(task->job, &has_entry));
    for (int i = 0; i < passes.count; i++) {
        const Pass *pass = passes.at[i];
        write_unit(arena, pass->fragment, text_format(arena, "%s/%d.frag", task->folder, i));
        if (pass->vertex)
            write_unit(arena, pass->vertex, text_format(arena, "%s/%d.vert", task->folder, i));
    }
}

int main(int count, char **arguments) {
    if (count < 3) return SV_USAGE;
    sv_job *job = sv_job_new();
    sv_status status = SV_OK;
    for (int i = 2; i < count && !status; i++) {
        char *value = strchr(arguments[i], '=');
        if (value) *value++ = 0;
        status = sv_job_set(job, arguments[i], value);
    }
    if (!status && !arena_try(&job->work, write_units, &(Task){job, arguments[1]}))
        status = job->log.status;
    if (status) fprintf(stderr, "%s\n", job->log.message);
    sv_job_free(job);
    return (int)status;
}
