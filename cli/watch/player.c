#include "watch/player.h"

#include "console/answer.h"
#include "console/console.h"
#include "watch/draw.h"

#include <math.h>

/* A frame that is nearly done is worth waiting for, since a new worker must open a device. */
static const double PATIENCE_SECONDS = 0.15;

/* The options that choose files and frames belong to -o alone. */
static void begin(Player *player, Action action) {
    Task task = {.action = action, .frame = player->asked, .timeout = player->arguments->timeout};
    const Settings *given = &player->arguments->settings;
    for (const Setting *at = given->at; at < given->at + given->count; at++)
        if (!same(option_for(at->name)->group, "output"))
            settings_add(&task.settings, at->name, at->value);
    if (action == ACTION_FRAME) {
        char *size = format("%dx%d", player->size.width, player->size.height);
        settings_add(&task.settings, "size", size);
        settings_add(&task.settings, "samples", "1");
        settings_add(&task.settings, "motion-blur", "1");
        task.same_job = player->state == PLAYER_PLAYING;
        free(size);
    }
    if (task_add_shader(&task, player->arguments) != SV_OK) return;
    worker_begin(player->worker, &task);
    settings_free(&task.settings);
}

static double position_now(const Player *player) {
    const bool runs = !player->paused && player->state == PLAYER_PLAYING;
    return player->position + (runs ? (seconds_now() - player->position_time) * player->rate : 0);
}

static void set_position(Player *player, double position) {
    const double length = player->frames > 0 ? (double)player->frames : 1;
    player->position = position - length * floor(position / length);
    player->position_time = seconds_now();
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
    json_t *info = json_loads(settings_get(&outcome->facts, "info", ""), 0, NULL);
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
        free(player->error);
        player->error = NULL;
        strings_free(&player->warnings);
        set_position(player, player->position);
        player->state = PLAYER_PLAYING;
    }
    for (size_t i = 0; i < outcome->warnings.count; i++)
        if (!strings_have(&player->warnings, outcome->warnings.at[i]))
            strings_add(&player->warnings, outcome->warnings.at[i]);
    buffer_free(&player->picture.pixels);
    player->picture = (PreviewFrame){player->size, outcome->pixels};
    outcome->pixels = (Buffer){0};
    player->shown = player->asked;
}

static void take_outcome(Player *player, Screen screen, Changes *changes) {
    Outcome outcome = worker_collect(player->worker);
    changes_watch(changes, &outcome.inputs);
    if (outcome.status != SV_OK) {
        free(player->error);
        player->error = copy(outcome.error);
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
        if (worker->busy && seconds_now() - worker->began < PATIENCE_SECONDS) return false;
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

void player_free(Player *player) {
    buffer_free(&player->picture.pixels);
    free(player->error);
    strings_free(&player->warnings);
}
