#include "inspect/probes/notes.h"

Note note_about(NoteKind kind, const Node *node, const Operation *o, int check) {
    Note note = {.kind = kind, .node = node, .check = check, .unit = -1};
    if (!o) return note;
    note.name = o->name;
    note.is_operator = o->op != OP_NONE;
    note.by_component = is_by_component(o);
    note.unit = unit_of(o);
    return note;
}

void add_note(Notes *notes, Ir *ir, Note note, const Operand *parts, int count) {
    Instr *number = integer(ir, notes->list.count);
    for (int i = 0; i < count; i++) {
        const int room = MIN(MOST_IN_A_PART, MOST_NOTED - note.words);
        const NotePart part = {parts[i].type, note.words, MIN(parts[i].value.count, room)};
        for (int k = 0; k < part.count; k++)
            ir_store(ir, notes->array, number, parts[i].value.at[k]);
        PUSH(ir->arena, note.parts, part);
        note.words += part.count;
    }
    if (!note.words) ir_store(ir, notes->array, number, number);
    PUSH(ir->arena, notes->list, note);
}

int indices_of(const Memory *indices, const Node *node, Operand parts[MOST_OPERANDS]) {
    if (node == root_of_target(node)) return 0;
    int count = indices_of(indices, node->a, parts);
    if (node->kind == NODE_INDEX && count < MOST_OPERANDS)
        parts[count++] = (Operand){type_scalar(TYPE_INT), recall(indices, node)};
    return count;
}

static void note_write(Notes *notes, Ir *ir, const Memory *indices, const Sight *write) {
    const Node *node = write->node;
    const bool declares = !is_expression(node);
    if (!write->value.count || place_is_ours(node->place)) return;
    if (declares ? node->symbol->made || node->symbol->constant : node->made) return;
    Operand parts[MOST_OPERANDS + 1];
    const int count = indices_of(indices, node, parts);
    parts[count] = (Operand){declares ? node->symbol->type : node->type, write->value};
    add_note(notes, ir, note_about(NOTE_WRITE, node, NULL, -1), parts, count + 1);
}

static void note_call(Notes *notes, Ir *ir, const Sight *sight) {
    const Function *function = sight->node->function;
    if (is_our_function(function)) return;
    const bool ends = sight->kind == SEEN_CALL_END;
    const int count = ends ? sight->value.count > 0 : function->parameters.count;
    Operand *parts = NEW_ARRAY(ir->arena, Operand, count);
    for (int i = 0; i < count; i++)
        parts[i] = ends ? (Operand){function->result, sight->value}
                        : (Operand){function->parameters.at[i]->type, sight->passed[i].value};
    add_note(notes, ir, note_about(ends ? NOTE_CALL_END : NOTE_CALL, sight->node, NULL, -1), parts,
             count);
}

void note_step(Notes *notes, Lowering *l, const Memory *indices, const Sight *sight) {
    NoteKind kind;
    switch (sight->kind) {
    case SEEN_WRITE: note_write(notes, l->ir, indices, sight); return;
    case SEEN_CALL:
    case SEEN_CALL_END: note_call(notes, l->ir, sight); return;
    case SEEN_BRANCH: kind = NOTE_BRANCH; break;
    case SEEN_JUMP: kind = NOTE_JUMP; break;
    case SEEN_LOOP: kind = NOTE_LOOP; break;
    case SEEN_TRIP: kind = NOTE_TRIP; break;
    case SEEN_LOOP_END: kind = NOTE_LOOP_END; break;
    default: return;
    }
    const Node *node = sight->node;
    const Operand value = {sight->value.count ? node->a->type : NULL, sight->value};
    if (!is_ours(node))
        add_note(notes, l->ir, note_about(kind, node, NULL, -1), &value, value.type != NULL);
}
