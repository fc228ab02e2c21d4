#include "glsl/syntax/usage.h"

static Use *entry_for(Usage *usage, const Symbol *variable) {
    while (usage->by_id.count <= variable->id) PUSH(usage->arena, usage->by_id, (Use){0});
    return &usage->by_id.at[variable->id];
}

static void note_write(Usage *usage, const Node *target) {
    const Node *root = root_of_target(target);
    if (root->kind == NODE_NAME) entry_for(usage, root->symbol)->writes++;
}

static bool writes_operand(const Node *node, int index) {
    switch (node->kind) {
    case NODE_CALL: return is_written_back(node->function->parameters.at[index]);
    case NODE_BUILTIN: return builtin_writes(node->builtin, index);
    case NODE_UNKNOWN_CALL: return true;
    default: return is_store(node);
    }
}

static void note(Node *node, void *usage) {
    if ((node->kind == NODE_VARIABLE || node->kind == NODE_SET) && !node->symbol->parameter)
        entry_for(usage, node->symbol)->first = node->a;
    int index = 0;
    for (const Node *operand = node->a; operand; operand = operand->next)
        if (writes_operand(node, index++)) note_write(usage, operand);
}

Usage usage_find(Arena *arena, const Tree *tree) {
    Usage usage = {.arena = arena};
    each_node(tree, note, &usage);
    return usage;
}

void usage_add(Usage *usage, Node *code) { each_node_of(code, note, usage); }

Use use_of(const Usage *usage, const Symbol *variable) {
    return variable->id < usage->by_id.count ? usage->by_id.at[variable->id] : (Use){0};
}
