#include "device/native/ir/interpreter.h"

#include "device/native/ir/setup.h"

struct Machine {
    const Kernel *kernel;
    Word (*values)[QUAD];  /* by id. A BLOCK's first word is the pixels that have left it */
    Word (*pending)[QUAD]; /* a loop's next values, by its phis' ids */
    const Word *frame;
    const ImageView *images;
    Word *work;
    const _Atomic sv_status *status;
    Observer *observer;
};

size_t interpreter_words(const Kernel *kernel) {
    return (size_t)2 * QUAD * (size_t)kernel->instr_count;
}

static Word get(const Machine *m, const Instr *value, int lane) {
    if (!value) return (Word){0};
    return is_fixed(value) ? fixed_word(value, m->frame) : m->values[value->id][lane];
}

Word machine_value(const Machine *m, const Instr *value, int lane) { return get(m, value, lane); }

static void show(const Machine *m, const Instr *instr, Lanes lanes) {
    if (m->observer) m->observer->see(m->observer, m, instr, lanes);
}

static Word *element(const Machine *m, const Instr *access, int lane) {
    const Array array = m->kernel->arrays.at[access->number];
    const uint32_t index = MIN(get(m, access->args[0], lane).u, (uint32_t)array.length - 1);
    return &m->work[((uint32_t)array.first_plane + index) * QUAD + (uint32_t)lane];
}

static Word compute(const Machine *m, const Instr *instr, int lane, bool active) {
    Instr *const *args = instr->args;
    switch (instr->op) {
    case IR_ARGUMENT: return m->work[instr->number];
    case IR_INPUT: return m->work[instr->number * QUAD + (uint32_t)lane];
    case IR_TABLE:
    case IR_TEXEL:
        return read_indexed(m->kernel, instr, get(m, args[0], lane).u, m->frame, m->images);
    case IR_QUAD: return get(m, args[0], (int)(instr->number >> 2 * lane & 3));
    case IR_LOAD: return active ? *element(m, instr, lane) : (Word){0};
    case IR_RESULT: return get(m, args[0]->join->owner->carried[instr->number], lane);
    default:
        return op_evaluate(instr->op, get(m, args[0], lane), get(m, args[1], lane),
                           get(m, args[2], lane));
    }
}

/* All at once, since one phi may be another's new value. */
static void set_phis(const Machine *m, const Instr *jump, Lanes lanes) {
    const Instrs phis = jump->join->phis;
    show(m, jump, lanes);
    for (int i = 0; i < phis.count; i++)
        for (int lane = 0; lane < QUAD; lane++)
            m->pending[phis.at[i]->id][lane] = get(m, jump->carried[i], lane);
    EACH (phi, phis)
        for (int lane = 0; lane < QUAD; lane++)
            if (lanes >> lane & 1) m->values[(*phi)->id][lane] = m->pending[(*phi)->id][lane];
}

static Lanes leave(const Machine *m, const Instr *instr, Lanes active) {
    Lanes leaving = 0, *arrived = &m->values[instr->join->owner->id][0].u;
    for (int lane = 0; lane < QUAD; lane++) leaving |= get(m, instr->args[0], lane).u << lane;
    if (!(leaving & active)) return active;
    set_phis(m, instr, ~*arrived);
    *arrived |= leaving & active;
    return active & ~leaving;
}

static void run(const Machine *m, const Region *region, Lanes active);

static Lanes run_block(const Machine *m, const Join *block, Lanes active) {
    Lanes *arrived = &m->values[block->owner->id][0].u;
    *arrived = 0;
    run(m, &block->body, active);
    for (int lane = 0; lane < QUAD && block->divergent; lane++)
        if (!(*arrived >> lane & 1))
            EACH (phi, block->phis) m->values[(*phi)->id][lane].u = 0;
    return *arrived;
}

/* Returns when every pixel has left the region. */
static void run(const Machine *m, const Region *region, Lanes active) {
    for (const Instr *instr = region->first; active;) {
        const Instr *next = instr->next;
        switch (instr->op) {
        case IR_BLOCK: active = run_block(m, instr->join, active); break;
        case IR_LEAVE: active = leave(m, instr, active); break;
        case IR_RETURN: return;
        case IR_LOOP:
        case IR_CALL:
        case IR_REPEAT:
            if (*m->status != SV_OK) return;
            set_phis(m, instr, ~0U);
            if (instr->op == IR_REPEAT)
                next = region->first;
            else
                run(m, &instr->join->body, active);
            if (instr->op == IR_LOOP) return;
            break;
        case IR_STORE:
            for (int lane = 0; lane < QUAD; lane++)
                if (active >> lane & 1) *element(m, instr, lane) = get(m, instr->args[1], lane);
            show(m, instr, active);
            break;
        case IR_OUTPUT:
            for (int lane = 0; lane < QUAD; lane++)
                m->work[instr->number * QUAD + (uint32_t)lane] = get(m, instr->args[0], lane);
            show(m, instr, active);
            break;
        default:
            for (int lane = 0; lane < QUAD; lane++)
                m->values[instr->id][lane] = compute(m, instr, lane, active >> lane & 1);
            show(m, instr, active);
        }
        instr = next;
    }
}

/* NOLINTBEGIN(readability-non-const-parameter): they are written through the machine */
void interpret_observed(const Kernel *kernel, Word *values, const Word *frame,
                        const ImageView *images, Word *work, const _Atomic sv_status *status,
                        Observer *observer) {
    /* NOLINTEND(readability-non-const-parameter) */
    Word(*rows)[QUAD] = (Word(*)[QUAD])values;
    const Machine machine = {kernel, rows,    rows + kernel->instr_count, frame, images, work,
                             status, observer};
    run(&machine, &kernel->routines.at[0]->body, (1U << QUAD) - 1);
}

void interpret(const Kernel *kernel, Word *values, const Word *frame, const ImageView *images,
               Word *work, const _Atomic sv_status *status) {
    interpret_observed(kernel, values, frame, images, work, status, NULL);
}
