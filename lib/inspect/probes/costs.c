#include "inspect/probes/costs.h"

/* A value that a whole gang shares is worked out once, beside the work on its several registers. */
#define SHARED_WEIGHT 0.125

/* ---- Tags ---- */

/* With no place, the present tag holds on. */
static void enter_tag(Costs *c, Ir *ir, Tag tag) {
    PUSH(ir->arena, c->outer_tags, ir->tag);
    if (!tag.place.source || place_is_ours(tag.place)) return;
    tag.routine = ir->region->routine;
    ir->tag = c->tags.count;
    PUSH(ir->arena, c->tags, tag);
}

static void enter_node(Costs *c, Ir *ir, const Node *node) {
    const Caller *caller = c->tags.at[ir->tag].caller;
    enter_tag(c, ir, (Tag){node->place, caller ? caller->function : NULL, .caller = caller});
}

/* Making the call is the work of the line that asks for it. */
static void enter_call(Costs *c, Ir *ir, const Function *function) {
    Tag tag = c->tags.at[ir->tag];
    Caller *caller = NEW(ir->arena, Caller);
    *caller = (Caller){function, tag.caller, ir->region->routine};
    if (!tag.place.source) tag = (Tag){function->place, .function = function};
    tag.caller = caller;
    enter_tag(c, ir, is_our_function(function) ? (Tag){0} : tag);
}

static Scalars see(Probes *probes, Lowering *l, const Sight *sight) {
    Costs *c = (Costs *)probes;
    Ir *ir = l->ir;
    const Node *node = sight->node;
    switch (sight->kind) {
    case SEEN_START:
        *c = (Costs){.probes = c->probes, .colors = c->colors};
        PUSH(ir->arena, c->tags, (Tag){0});
        break;
    case SEEN_NODE: enter_node(c, ir, node); break;
    case SEEN_CALL: enter_call(c, ir, node->function); break;
    case SEEN_NODE_END:
    case SEEN_CALL_END: ir->tag = c->outer_tags.at[--c->outer_tags.count]; break;
    default: break;
    }
    return sight->value;
}

static void finish(Probes *probes, Lowering *l, Shaded sample) {
    for (int c = 0; c < ((Costs *)probes)->colors; c++)
        ir_output(l->ir, (Plane)(PLANE_COLOR + c), sample.color.channels[c]);
    ir_output(l->ir, PLANE_DISCARDED, sample.discarded);
}

Costs costs_for(int colors) { return (Costs){.probes = {see, finish}, .colors = colors}; }

/* ---- Counters ---- */

static double weight_of(const Instr *instr) {
    const bool is_shared = is_pure(instr->op) && instr->rate != RATE_PIXEL;
    return op_rows[instr->op].cost * (is_shared ? SHARED_WEIGHT : 1);
}

typedef struct {
    Costs *costs;
    Ir ir;
    uint32_t work; /* an array */
    Region *region;
    Instr **link; /* where the next instruction goes */
} Counting;

static Instr *insert(Counting *c, IrOp op, IrType type, uint32_t number, Instr *a, Instr *b) {
    Instr *instr = ir_new(&c->ir, op, type);
    *instr = (Instr){.op = op,
                     .type = type,
                     .rate = RATE_PIXEL,
                     .id = instr->id,
                     .number = number,
                     .live = true,
                     .args = {a, b},
                     .region = c->region,
                     .next = *c->link};
    *c->link = instr;
    c->link = &instr->next;
    return instr;
}

/* An output is written for the whole gang, whoever is running; a store is not. */
static void count_stretch(Counting *c, Stretch stretch, double weight) {
    Ir *ir = &c->ir;
    const uint32_t plane = (uint32_t)(stretch.plane = ir->kernel->planes++);
    Instr *runs = insert(c, IR_INPUT, IR_INT, plane, NULL, NULL);
    insert(c, IR_OUTPUT, IR_INT, plane, insert(c, IR_IADD, IR_INT, 0, runs, integer(ir, 1)), NULL);
    Instr *work = insert(c, IR_LOAD, IR_FLOAT, c->work, integer(ir, 0), NULL);
    work = insert(c, IR_ADD, IR_FLOAT, 0, work, real(ir, (float)weight));
    insert(c, IR_STORE, IR_FLOAT, c->work, integer(ir, 0), work);
    PUSH(ir->arena, c->costs->stretches, stretch);
}

static void count_region(Counting *c, const Join *routine, Region *region) {
    for (Instr **link = &region->first; *link;) {
        Instr *last = *link;
        double weight = weight_of(last);
        while (!is_control(last->op)) weight += weight_of(last = last->next);
        c->region = region;
        c->link = link;
        if (weight > 0) count_stretch(c, (Stretch){*link, last, routine, 0}, weight);
        if (opens_region(last)) count_region(c, routine, &last->join->body);
        link = &last->next;
    }
}

void add_counters(Costs *costs, Arena *arena, Kernel *kernel) {
    Counting c = {.costs = costs, .ir = {.arena = arena, .kernel = kernel}};
    costs->work_plane = kernel->planes;
    c.work = ir_array(&c.ir, 1);
    EACH (routine, kernel->routines) count_region(&c, *routine, &(*routine)->body);
}

/* ---- Weighing ---- */

/* A routine's work is shared among its calls by how often each was made. */
typedef struct {
    double calls;
    double total;   /* with that of the routines that it calls */
    double unowned; /* the part at no place of the user's, as in a texture's filter */
    bool weighed;
} RoutineWork;

typedef struct {
    const Costs *costs;
    const double *runs;
    RoutineWork *routines; /* for each join */
    double *by_tag;
    Work work;
} Weighing;

static const RoutineWork *weigh_routine(Weighing *w, const Join *routine);

static void weigh_instr(Weighing *w, const Join *routine, const Instr *instr, double runs) {
    RoutineWork *own = &w->routines[routine->id];
    double here = runs * weight_of(instr), total = here;
    if (instr->op == IR_CALL) {
        const RoutineWork *callee = weigh_routine(w, instr->join);
        here += callee->unowned * runs / callee->calls;
        total += callee->total * runs / callee->calls;
    }
    const Tag *tag = &w->costs->tags.at[instr->tag];
    own->total += total;
    *(tag->routine == routine ? &w->by_tag[instr->tag] : &own->unowned) += here;
    for (const Caller *each = tag->caller; each && each->routine == routine; each = each->outer)
        w->work.with_calls[each->function->id] += total;
}

static const RoutineWork *weigh_routine(Weighing *w, const Join *routine) {
    RoutineWork *own = &w->routines[routine->id];
    if (own->weighed) return own;
    own->weighed = true;
    for (int i = 0; i < w->costs->stretches.count; i++) {
        const Stretch *stretch = &w->costs->stretches.at[i];
        if (stretch->routine != routine || w->runs[i] == 0) continue;
        for (const Instr *instr = stretch->first;; instr = instr->next) {
            weigh_instr(w, routine, instr, w->runs[i]);
            if (instr == stretch->last) break;
        }
    }
    return own;
}

Work weigh(const Costs *costs, Arena *arena, const Kernel *kernel, const Tree *tree,
           const double *runs) {
    Weighing w = {.costs = costs,
                  .runs = runs,
                  .routines = NEW_ARRAY(arena, RoutineWork, kernel->join_count),
                  .by_tag = NEW_ARRAY(arena, double, costs->tags.count),
                  .work.with_calls = NEW_ARRAY(arena, double, tree->functions.count)};
    for (int i = 0; i < costs->stretches.count; i++) {
        const Instr *last = costs->stretches.at[i].last;
        if (last->op == IR_CALL) w.routines[last->join->id].calls += runs[i];
    }
    w.work.total = weigh_routine(&w, kernel->routines.at[0])->total;
    for (int i = 1; i < costs->tags.count; i++) {
        const Tag *tag = &costs->tags.at[i];
        if (w.by_tag[i] > 0)
            PUSH(arena, w.work.places, (PlaceWork){tag->place, tag->function, w.by_tag[i]});
    }
    return w.work;
}
