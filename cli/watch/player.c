#include "watch/player.h"

#include "support/json.h"
#include "watch/draw.h"

#include <math.h>

/* A frame that is nearly done is worth waiting for, since a new worker must open a device. */
static const double PATIENCE_SECONDS = 0.15;

/* The options that choose files and frames belong to -o alone. */
static void begin(Player *player, Action action) {
    Task task = {.action = action, .frame = player->asked, .timeout = player->line->timeout};
    EACH (option, player->line->options)
        if (!same(option_for(option->name)->group, "output"))
            task_set(&task, option->name, option->value);
    if (action == ACTION_FRAME) {
        const char *size =
            text_format(&task.arena, "%dx%d", player->size.width, player->size.height);
        task_set(&task, "size", size);
        task_set(&task, "samples", "1");
        task_set(&task, "motion-blur", "1");
        task_set(&task, "excuse", "all"); /* it is we who took the samples away */
        task.same_job = player->state == PLAYER_PLAYING;
    }
    task_add_shader(&task, player->line);
    worker_begin(player->worker, &task);
}

static double position_now(const Player *player) {
    const bool runs = !player->paused && player->state == PLAYER_PLAYING;
    return player->position + (runs ? (clock_seconds() - player->position_time) * player->rate : 0);
}

static void set_position(Player *player, double position) {
    const double length = player->frames > 0 ? (double)player->frames : 1;
    player->position = position - length * floor(position / length);
    player->position_time = clock_seconds();
}

static long long frame_due(Player *player) {
    double position = position_now(player);
    /* With state, skipping a frame saves little, and chasing the clock would never catch it. */
    if (player->has_state) position = fmin(position, floor(player->position) + 1.5);
    set_position(player, position);
    return (long long)player->position;
}

void player_reload(Player *player) {
    set_position(player, position_now(player));
    player->state = PLAYER_STALE;
}

static void take_description(Player *player, const Outcome *outcome, Screen screen) {
    json_t *info = json_loads(named_get(outcome->facts, "info", ""), 0, NULL);
    if (!info) out_of_memory();
    const Size shape = {(int)member_integer(info, "width"), (int)member_integer(info, "height")};
    char *slash = NULL;
    player->rate = strtod(member_text(info, "fps"), &slash);
    if (*slash) player->rate /= strtod(slash + 1, NULL);
    player->frames = member_integer(info, "frames");
    player->has_state = member_is_true(info, "stateful");
    player->size = preview_size(shape, screen);
    json_decref(info);
    /* Running the state up to where the film was would hold back the first picture. */
    if (player->has_state && !player->paused) player_rewind(player);
    player->state = PLAYER_COMPILING;
    player->asked = frame_due(player);
    begin(player, ACTION_FRAME);
}

static void take_frame(Player *player, Outcome *outcome) {
    if (player->state == PLAYER_COMPILING) {
        replace_text(&player->error, "");
        replace_text(&player->warnings, "");
        set_position(player, player->position);
        player->state = PLAYER_PLAYING;
    }
    EACH (warning, outcome->warnings) {
        const char *line = text_format(&outcome->arena, "%s\n", *warning);
        if (!strstr(built(&player->warnings), line)) append(lasting, &player->warnings, line);
    }
    preview_frame_set(&player->frame, player->size, outcome->pixels);
    player->shown = player->asked;
}

static void take_outcome(Player *player, Screen screen, Changes *changes) {
    Outcome outcome = worker_collect(player->worker);
    changes_watch(changes, outcome.inputs);
    if (outcome.status != SV_OK) {
        replace_text(&player->error, outcome.error);
        set_position(player, position_now(player));
        player->state = PLAYER_FAILED;
    } else if (player->state == PLAYER_READING) {
        take_description(player, &outcome, screen);
    } else {
        take_frame(player, &outcome);
    }
    outcome_close(&outcome);
}

bool player_advance(Player *player, Screen screen, Changes *changes) {
    Worker *worker = player->worker;
    if (player->state == PLAYER_STALE) {
        if (worker->busy && clock_seconds() - worker->began < PATIENCE_SECONDS) return false;
        if (worker->busy) worker_dismiss(worker);
        player->state = PLAYER_READING;
        begin(player, ACTION_DESCRIBE);
        return true;
    }
    const bool has_news = worker->has_outcome;
    if (has_news) take_outcome(player, screen, changes);
    if (player->state == PLAYER_PLAYING && !worker->busy && !worker->has_outcome) {
        player->asked = frame_due(player);
        if (player->asked != player->shown) begin(player, ACTION_FRAME);
    }
    return has_news;
}

double player_idle_time(const Player *player) {
    if (player->worker->busy || player->paused || player->state != PLAYER_PLAYING) return 1;
    return (floor(player->position) + 1 - position_now(player)) / player->rate;
}

void player_pause(Player *player, bool paused) {
    if (paused != player->paused) set_position(player, (double)player->shown);
    player->paused = paused;
}

void player_move(Player *player, double frames) {
    set_position(player, floor(position_now(player)) + round(frames));
}

void player_rewind(Player *player) { set_position(player, 0); }
