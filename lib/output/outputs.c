/* The threads that feed the sinks. Bands come from a small pool, which is what bounds memory:
 * a band returns to it when every sink that wanted it is done with it. */
#include "output/outputs.h"

#include "base/bounds.h"
#include "output/open_end.h"

/* What the bands that wait for sinks may take, though there is always one. */
#define QUEUE_BYTES (256 * MEGABYTE)

typedef struct {
    Band band; /* first, so that a Band leads back to its Parcel */
    uint8_t *memory;
    int users;
} Parcel;

typedef struct {
    Outputs *outputs;
    Sink *sink;
    int index;
    pthread_t thread;
    Parcel **queue; /* a ring with room for every parcel */
    int head, waiting;
} Lane;

struct Outputs {
    Plan *plan;
    Sink **sinks; /* one for each destination */
    OutFile *depfile;
    OutFile **files;     /* room for all that are published together */
    Rendition rendition; /* being fed */
    size_t band_bytes;

    pthread_mutex_t lock; /* guards the queues, each parcel's users, and `ending` */
    pthread_cond_t changed;
    bool ending;
    Parcel *parcels;
    int parcel_count;
    Lane *lanes;
    int lane_count; /* those that are running */
};

Outputs *outputs_new(Arena *arena, Plan *plan) {
    Outputs *outputs = NEW(arena, Outputs);
    *outputs = (Outputs){.plan = plan,
                         .sinks = NEW_ARRAY(arena, Sink *, plan->destinations.count),
                         .files = NEW_ARRAY(arena, OutFile *, plan->destinations.count + 1),
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .changed = PTHREAD_COND_INITIALIZER};
    return outputs;
}

static void *run_lane(void *argument) {
    Lane *lane = argument;
    Outputs *outputs = lane->outputs;
    Sink *sink = lane->sink;
    pthread_mutex_lock(&outputs->lock);
    while (lane->waiting || !outputs->ending) {
        if (!lane->waiting) {
            pthread_cond_wait(&outputs->changed, &outputs->lock);
            continue;
        }
        Parcel *parcel = lane->queue[lane->head];
        lane->head = (lane->head + 1) % outputs->parcel_count;
        lane->waiting--;
        pthread_mutex_unlock(&outputs->lock);
        /* A failure is in the log, where every thread sees it; the queue is then only emptied. */
        if (sink->log->status == SV_OK) sink->kind->write(sink, lane->index, &parcel->band);
        pthread_mutex_lock(&outputs->lock);
        parcel->users--;
        pthread_cond_broadcast(&outputs->changed);
    }
    pthread_mutex_unlock(&outputs->lock);
    return NULL;
}

static bool start_lane(Outputs *outputs, Sink *sink, int index) {
    Lane *lane = &outputs->lanes[outputs->lane_count];
    *lane = (Lane){.outputs = outputs, .sink = sink, .index = index};
    lane->queue = allocate(sink->log, (size_t)outputs->parcel_count, sizeof *lane->queue);
    if (!lane->queue) return false;
    if (pthread_create(&lane->thread, NULL, run_lane, lane)) {
        free(lane->queue);
        return fail(sink->log, SV_DEVICE, "cannot start a thread; try a lower --threads");
    }
    outputs->lane_count++;
    return true;
}

static int lanes_of(const Outputs *outputs, int index) {
    const Sink *sink = outputs->sinks[index];
    return sink->destination->rendition == outputs->rendition ? sink->lanes : 0;
}

static bool start_lanes(Outputs *outputs, int held) {
    Log *log = outputs->plan->log;
    int all = 0, most = 0;
    for (int i = 0; i < outputs->plan->destinations.count; i++) {
        all += lanes_of(outputs, i);
        most = MAX(most, lanes_of(outputs, i));
    }
    const int queued = (int)CLAMP(QUEUE_BYTES / outputs->band_bytes, 1, (size_t)most + 2);
    outputs->parcels = allocate(log, (size_t)held + (size_t)queued, sizeof *outputs->parcels);
    outputs->lanes = allocate(log, (size_t)all, sizeof *outputs->lanes);
    if (!outputs->parcels || !outputs->lanes) return false;
    outputs->parcel_count = held + queued;
    for (int i = 0; i < outputs->plan->destinations.count; i++)
        for (int index = 0; index < lanes_of(outputs, i); index++)
            if (!start_lane(outputs, outputs->sinks[i], index)) return false;
    return true;
}

static void stop_lanes(Outputs *outputs) {
    pthread_mutex_lock(&outputs->lock);
    outputs->ending = true;
    pthread_cond_broadcast(&outputs->changed);
    pthread_mutex_unlock(&outputs->lock);
    for (int i = 0; i < outputs->lane_count; i++) {
        pthread_join(outputs->lanes[i].thread, NULL);
        free(outputs->lanes[i].queue);
    }
    for (int i = 0; i < outputs->parcel_count; i++) free(outputs->parcels[i].memory);
    free(outputs->parcels);
    free(outputs->lanes);
    outputs->parcels = NULL;
    outputs->lanes = NULL;
    outputs->parcel_count = outputs->lane_count = 0;
    outputs->ending = false;
}

bool outputs_open(Outputs *outputs, const char *renderer) {
    Plan *plan = outputs->plan;
    snprintf(plan->renderer, sizeof plan->renderer, "%s", renderer ? renderer : "");
    for (int i = 0; i < plan->destinations.count; i++) {
        const Destination *destination = &plan->destinations.at[i];
        outputs->sinks[i] = sink_open(destination->sink, destination);
        if (!outputs->sinks[i]) return false;
    }
    /* A run with nothing left to resume succeeds under --no-clobber, so its rule must too. */
    if (!plan->dependencies || (keeps_files(plan) && is_resuming(plan) &&
                                file_holds(plan->settings.depfile, plan->dependencies)))
        return true;
    outputs->depfile = file_create(plan->log, plan->settings.depfile, keeps_files(plan));
    return outputs->depfile;
}

bool outputs_begin(Outputs *outputs, Rendition rendition, int band_rows, int held) {
    stop_lanes(outputs);
    outputs->rendition = rendition;
    outputs->band_bytes = pixel_size(rendition_type(rendition)) *
                          (size_t)outputs->plan->film.width * (size_t)MAX(band_rows, 1);
    return start_lanes(outputs, held);
}

bool outputs_want(const Outputs *outputs, Rendition rendition, int64_t place) {
    for (int i = 0; i < outputs->plan->destinations.count; i++) {
        const Sink *sink = outputs->sinks[i];
        if (sink->destination->rendition == rendition && sink_wants(sink, place)) return true;
    }
    return false;
}

static Parcel *wait_for_parcel(Outputs *outputs) {
    pthread_mutex_lock(&outputs->lock);
    for (;; pthread_cond_wait(&outputs->changed, &outputs->lock))
        for (int i = 0; i < outputs->parcel_count; i++) {
            if (outputs->parcels[i].users) continue;
            outputs->parcels[i].users = 1;
            pthread_mutex_unlock(&outputs->lock);
            return &outputs->parcels[i];
        }
}

Band *outputs_take_band(Outputs *outputs, int64_t place, int first_row, int rows) {
    const Plan *plan = outputs->plan;
    Parcel *parcel = wait_for_parcel(outputs);
    if (!parcel->memory) parcel->memory = allocate(plan->log, 1, outputs->band_bytes);
    if (!parcel->memory || !may_continue(plan->log)) return NULL;
    parcel->band = (Band){picture_bottom_up(parcel->memory, plan->film.width, rows,
                                            rendition_type(outputs->rendition)),
                          first_row, place};
    return &parcel->band;
}

bool outputs_send(Outputs *outputs, Band *band) {
    Parcel *parcel = (Parcel *)band;
    const int64_t place = band->place;
    const bool ends_frame = ends_picture(band, outputs->plan->film.height);
    pthread_mutex_lock(&outputs->lock);
    for (Lane *lane = outputs->lanes; lane < outputs->lanes + outputs->lane_count; lane++) {
        if (place % lane->sink->lanes != lane->index || !sink_wants(lane->sink, place)) continue;
        lane->queue[(lane->head + lane->waiting++) % outputs->parcel_count] = parcel;
        parcel->users++;
    }
    parcel->users--;
    pthread_cond_broadcast(&outputs->changed);
    pthread_mutex_unlock(&outputs->lock);

    for (int i = 0; ends_frame && i < outputs->plan->destinations.count; i++) {
        Sink *sink = outputs->sinks[i];
        if (!lanes_of(outputs, i)) continue;
        if (sink->kind->advance && !sink->kind->advance(sink, place + 1)) return false;
    }
    return outputs->plan->log->status == SV_OK;
}

void outputs_end_at(Outputs *outputs, int64_t count) {
    stop_lanes(outputs);
    end_plan_at(outputs->plan, count);
}

bool outputs_finish(Outputs *outputs) {
    const Plan *plan = outputs->plan;
    OutFile *depfile = outputs->depfile;
    stop_lanes(outputs);
    for (int i = 0; i < plan->destinations.count; i++)
        if (!may_continue(plan->log) || !sink_finish(outputs->sinks[i])) return false;
    if (depfile && !(file_write(depfile, plan->dependencies, strlen(plan->dependencies)) &&
                     file_sync(depfile)))
        return false;
    int count = 0;
    if (depfile) outputs->files[count++] = depfile;
    for (int i = 0; i < plan->destinations.count; i++)
        if (outputs->sinks[i]->file) outputs->files[count++] = outputs->sinks[i]->file;
    if (!may_continue(plan->log) || !files_publish(outputs->files, count)) return false;
    for (int i = 0; i < plan->destinations.count; i++)
        if (!sink_published(outputs->sinks[i])) return false;
    return true;
}

void outputs_close(Outputs *outputs) {
    if (!outputs) return;
    stop_lanes(outputs);
    for (int i = 0; i < outputs->plan->destinations.count; i++) {
        sink_close(outputs->sinks[i]);
        outputs->sinks[i] = NULL;
    }
    file_close(outputs->depfile);
    outputs->depfile = NULL;
}
