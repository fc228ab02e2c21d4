#include "inspect/follow.h"

#include "device/native/ir/interpreter.h"

#include <math.h>

/* Each value has a mark: its Beginning as 1 + check * CHANNELS + channel, or 0. A mark means
 * something only while the value is not finite. Operations set marks, and copies carry them. */
enum { CHANNELS = 4 };

typedef struct {
    Observer observer;
    const Notes *notes;
    const Kernel *kernel;
    int lane;
    int *marks;   /* for each instruction */
    int *pending; /* likewise, for phis */
    int *stored;  /* for each plane */
    int latest;   /* stands in for a mark that was lost in the frame's setup */

    Told told;
    const Instr *sources[MOST_NOTED];
    int count;
    const Note *breach; /* that the operation now being told has broken */

    Followed followed;
    Listener *listener;
    void *context;
} Follower;

static void tell(const Follower *f, bool failed) {
    if (f->listener) f->listener(f->context, &f->told, failed);
}

static void fail_check(Follower *f) {
    Told *first = &f->followed.failures[f->told.note->check];
    if (!first->note) *first = f->told;
    tell(f, true);
}

static bool is_not_finite(const Follower *f, int word) {
    return f->sources[word]->type == IR_FLOAT && !isfinite(f->told.words[word].f);
}

/* The operands' word that spoils this component of the result; or -1. A NaN outranks an infinity.
 */
static int spoiler_of(const Follower *f, int component) {
    const Note *note = f->told.note;
    int found = -1;
    for (int i = 0; i < note->parts.count - 1; i++) {
        const NotePart part = note->parts.at[i];
        for (int k = 0; k < part.count; k++) {
            const int word = part.first + k;
            if ((note->by_component && part.count > 1 && k != component) || !is_not_finite(f, word))
                continue;
            if (found < 0 || (isnan(f->told.words[word].f) && !isnan(f->told.words[found].f)))
                found = word;
        }
    }
    return found;
}

static void hear_operation(Follower *f) {
    const Note *note = f->told.note;
    const NotePart result = note->parts.at[note->parts.count - 1];
    const bool is_undefined = f->breach && f->breach->node == note->node && note->unit < 0;
    const int check = is_undefined ? f->breach->check : note->check;
    bool began = false;
    for (int i = 0; i < result.count; i++) {
        if (!is_not_finite(f, result.first + i)) continue;
        const int spoiler = spoiler_of(f, i);
        int mark = spoiler < 0 ? 0 : f->marks[f->sources[spoiler]->id];
        if (spoiler < 0 && check >= 0) {
            f->latest = 1 + check * CHANNELS + i % CHANNELS;
            began = true;
        }
        f->marks[f->sources[result.first + i]->id] = mark ? mark : f->latest;
    }
    if (began && !is_undefined)
        fail_check(f);
    else if (note->unit >= 0)
        tell(f, false);
    f->breach = NULL;
}

static void hear(Follower *f, const Machine *m, const Instr *store) {
    const Note *note = f->told.note = &f->notes->list.at[store->args[0]->number];
    f->sources[f->count] = store->args[1];
    f->told.words[f->count] = machine_value(m, store->args[1], f->lane);
    if (++f->count < note->words) return;
    f->count = 0;
    if (note->kind == NOTE_OPERATION) {
        hear_operation(f);
    } else if (note->kind != NOTE_BREACH) {
        tell(f, false);
    } else if (f->told.words[0].u) {
        f->breach = note;
        fail_check(f);
    }
}

static int *stored_mark(const Follower *f, const Machine *m, const Instr *access) {
    const Array array = f->kernel->arrays.at[access->number];
    const uint32_t index = machine_value(m, access->args[0], f->lane).u;
    return &f->stored[array.first_plane + (int)MIN(index, (uint32_t)array.length - 1)];
}

static void carry_marks(const Follower *f, const Instr *jump) {
    const Instrs phis = jump->join->phis;
    for (int i = 0; i < phis.count; i++)
        f->pending[phis.at[i]->id] = f->marks[jump->carried[i]->id];
    EACH (phi, phis) f->marks[(*phi)->id] = f->pending[(*phi)->id];
}

static void see(Observer *observer, const Machine *m, const Instr *instr, Lanes lanes) {
    Follower *f = (Follower *)observer;
    int *marks = f->marks;
    if (!(lanes >> f->lane & 1)) return;
    switch (instr->op) {
    case IR_STORE:
        if (instr->number == f->notes->array)
            hear(f, m, instr);
        else
            *stored_mark(f, m, instr) = marks[instr->args[1]->id];
        break;
    case IR_LOAD: marks[instr->id] = *stored_mark(f, m, instr); break;
    case IR_OUTPUT: f->stored[instr->number] = marks[instr->args[0]->id]; break;
    case IR_SELECT:
        marks[instr->id] =
            marks[instr->args[machine_value(m, instr->args[0], f->lane).u ? 1 : 2]->id];
        break;
    case IR_RESULT:
        marks[instr->id] = marks[instr->args[0]->join->owner->carried[instr->number]->id];
        break;
    case IR_LEAVE:
    case IR_LOOP:
    case IR_REPEAT:
    case IR_CALL: carry_marks(f, instr); break;
    default: marks[instr->id] = 0;
    }
}

Followed follow(Bench *b, Arena *arena, Noted *noted, Point point, Listener *listener,
                void *context) {
    Checker *checker = &noted->checker;
    probed_prepare(b, noted->probed, (Probing){&checker->probes, .interpreted = true});
    const Kernel *kernel = noted->probed->program.kernel;
    Follower f = {.observer = {see},
                  .notes = &checker->notes,
                  .kernel = kernel,
                  .lane = lane_of(point),
                  .marks = NEW_ARRAY(arena, int, kernel->instr_count),
                  .pending = NEW_ARRAY(arena, int, kernel->instr_count),
                  .stored = NEW_ARRAY(arena, int, kernel->planes),
                  .followed.failures = NEW_ARRAY(arena, Told, checker->checks->list.count),
                  .listener = listener,
                  .context = context};
    const Gang quad = run_quad(b, noted->probed, point, &f.observer);
    for (int c = 0; c < CHANNELS; c++) {
        const float value = f.followed.color[c] = gang_plane(&quad, PLANE_COLOR + c)[f.lane].f;
        const int own = f.stored[PLANE_COLOR + c], mark = isfinite(value) ? 0
                                                          : own           ? own
                                                                          : f.latest;
        f.followed.beginnings[c] =
            mark ? (Beginning){(mark - 1) / CHANNELS, (mark - 1) % CHANNELS} : (Beginning){-1, 0};
    }
    f.followed.discarded = gang_plane(&quad, PLANE_DISCARDED)[f.lane].u;
    f.followed.endless = endless_loop(&checker->trips, kernel, quad.work + f.lane, QUAD);
    return f.followed;
}
