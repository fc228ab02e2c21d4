/* Notes are how a kernel tells an observer of the interpreter what the shader is doing. A note is a
 * run of stores to one array, whose index is the note's number. */
#pragma once

#include "inspect/probes/operation.h"
#include "inspect/probes/tallies.h"

enum { MOST_NOTED = 64, MOST_IN_A_PART = 16 };

typedef enum {
    NOTE_OPERATION, /* the operands, then the result */
    NOTE_BREACH,    /* whether `check` fails, then what its message names */
    NOTE_WRITE,     /* the target's indices, then the value */
    NOTE_CALL,      /* the arguments */
    NOTE_CALL_END,  /* the result, if there is one */
    NOTE_BRANCH,
    NOTE_JUMP,
    NOTE_LOOP,
    NOTE_TRIP,
    NOTE_LOOP_END,
} NoteKind;

/* One value. A long one is cut short. */
typedef struct {
    const Type *type;
    int first, count; /* among the note's words */
} NotePart;

typedef struct {
    NoteKind kind;
    const Node *node;
    LIST(NotePart) parts;
    int words;
    int check; /* that it is about, or -1 */
    /* Of an operation, or a breach by one. */
    const char *name;
    bool is_operator, by_component;
    int unit;
} Note;

typedef struct {
    Tally array;
    LIST(Note) list;
} Notes;

/* A note with no parts yet. `operation` may be NULL. */
Note note_about(NoteKind kind, const Node *node, const Operation *operation, int check);
void add_note(Notes *notes, Ir *ir, Note note, const Operand *parts, int count);
/* Adds the note for a step of the user's code, if the sight is one. `indices` has those that have
 * been seen. */
void note_step(Notes *notes, Lowering *l, const Memory *indices, const Sight *sight);
/* The indices in an expression such as a[i].b[j], in the order written. Returns how many. */
int indices_of(const Memory *indices, const Node *node, Operand parts[MOST_OPERANDS]);
