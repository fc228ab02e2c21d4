#include "watch/preview.h"

#include "console/console.h"
#include "process/signals.h"
#include "support/files.h"
#include "watch/draw.h"
#include "watch/player.h"
#include "watch/reference.h"

#include <math.h>
#include <signal.h>

enum { PLAYER, REFERENCE, WRITER, WORKERS };
typedef enum { TRACING_FLASH, TRACING_MIX, TRACING_OFF, TRACING_MODES } Tracing;

typedef struct {
    const CommandLine *line;
    Worker workers[WORKERS];
    Player player;
    Changes changes;
    Screen screen;
    PreviewFrame reference;
    Tracing tracing;
    bool shows_reference;
    Builder side_error; /* of the reference or of -o; or empty */
    const char *saved;  /* how -o stands */
    bool reference_is_stale, output_is_stale, needs_drawing, has_quit;
} Session;

static bool has_option(const Session *session, const char *name) {
    return named_get(session->line->options, name, NULL) != NULL;
}

static void reload(Session *session, bool was_saved) {
    player_reload(&session->player);
    session->reference_is_stale = has_option(session, "reference");
    if (!was_saved) return;
    replace_text(&session->side_error, "");
    session->saved = "";
    session->output_is_stale = has_option(session, "output");
    if (session->workers[WRITER].busy) worker_dismiss(&session->workers[WRITER]);
}

/* These wait for the preview's first frame, so as not to slow it. */
static void begin_side_work(Session *session) {
    if (session->player.state != PLAYER_PLAYING) return;
    if (session->reference_is_stale && !session->workers[REFERENCE].busy) {
        reference_begin(&session->workers[REFERENCE], session->line, session->player.size);
        session->reference_is_stale = false;
    }
    if (!session->output_is_stale) return;
    session->output_is_stale = false;
    Task task = task_from(session->line, ACTION_RENDER, "");
    task.listener = NULL;
    task_add_shader(&task, session->line);
    worker_begin(&session->workers[WRITER], &task);
    session->saved = "  writing";
    session->needs_drawing = true;
}

static void take_side_work(Session *session, int which) {
    if (!session->workers[which].has_outcome) return;
    Outcome outcome = worker_collect(&session->workers[which]);
    changes_watch(&session->changes, outcome.inputs);
    if (which == WRITER) session->saved = outcome.status == SV_OK ? "  written" : "  not written";
    if (outcome.status != SV_OK) {
        replace_text(&session->side_error, outcome.error);
    } else if (which == REFERENCE) {
        const Size size = {(int)named_integer(outcome.facts, "width"),
                           (int)named_integer(outcome.facts, "height")};
        preview_frame_set(&session->reference, size, outcome.pixels);
    }
    session->needs_drawing = true;
    outcome_close(&outcome);
}

static void obey_key(Session *session, int key) {
    Player *player = &session->player;
    switch (key) {
    case 'q': session->has_quit = true; break;
    case ' ': player_pause(player, !player->paused); break;
    case 'r': session->tracing = (session->tracing + 1) % TRACING_MODES; break;
    case ',':
    case '.':
    case KEY_LEFT:
    case KEY_RIGHT:
        player_pause(player, true);
        player_move(player, key == '.' || key == KEY_RIGHT ? 1 : -1);
        break;
    case ']':
    case KEY_UP: player_move(player, player->rate); break;
    case '[':
    case KEY_DOWN: player_move(player, -player->rate); break;
    case '0':
    case KEY_HOME: player_rewind(player); break;
    case KEY_SUSPEND:
        terminal_leave();
        raise(SIGTSTP);
        terminal_enter();
        break;
    default: break;
    }
    session->needs_drawing = true;
}

static const char *status_line(Arena *arena, const Session *session) {
    const Player *player = &session->player;
    const char *state = player->state == PLAYER_FAILED    ? "error"
                        : player->state != PLAYER_PLAYING ? "loading"
                        : player->paused                  ? "paused"
                                                          : "playing";
    return text_format(arena, " %s  %s  frame %lld/%lld  %.2f s%s  | space, arrows, 0, %sq ",
                       path_name(session->line->files.at[0]), state, player->shown, player->frames,
                       player->rate > 0 ? (double)player->shown / player->rate : 0, session->saved,
                       has_option(session, "reference") ? "r, " : "");
}

static bool redraw(const Session *session) {
    const Player *player = &session->player;
    const Builder *error = player->error.count ? &player->error : &session->side_error;
    Arena scratch = {0};
    const bool mixes = session->tracing == TRACING_MIX && session->reference.pixels.count;
    const View view = {session->shows_reference ? &session->reference : &player->frame,
                       mixes ? &session->reference : NULL, status_line(&scratch, session),
                       built(error->count ? error : &player->warnings), error->count > 0};
    const bool drawn = draw(&view, session->screen);
    arena_free(&scratch);
    return drawn;
}

static void step(Session *session) {
    workers_serve(session->workers, WORKERS, terminal_keyboard(),
                  player_idle_time(&session->player));
    for (int key; (key = terminal_key()) != KEY_NONE;) obey_key(session, key);
    const Screen screen = terminal_screen();
    const bool was_resized = screen.cells.width != session->screen.cells.width ||
                             screen.cells.height != session->screen.cells.height;
    const bool was_saved = changes_poll(&session->changes);
    session->screen = screen;
    if (was_saved || was_resized) reload(session, was_saved);

    session->needs_drawing |= player_advance(&session->player, screen, &session->changes);
    take_side_work(session, REFERENCE);
    take_side_work(session, WRITER);
    begin_side_work(session);
    const bool shows_reference = session->tracing == TRACING_FLASH &&
                                 session->reference.pixels.count && fmod(clock_seconds(), 1) < 0.4;
    session->needs_drawing |= shows_reference != session->shows_reference;
    session->shows_reference = shows_reference;
}

int watch_with_preview(const CommandLine *line) {
    Session session = {.line = line};
    session.player = (Player){.line = line, .worker = &session.workers[PLAYER]};
    changes_watch(&session.changes, line->files);
    terminal_enter();
    session.screen = terminal_screen();
    reload(&session, true);
    bool has_terminal = true;
    while (!session.has_quit && !stop_signal() && has_terminal) {
        step(&session);
        if (session.needs_drawing) has_terminal = redraw(&session);
        session.needs_drawing = false;
    }
    terminal_leave();
    if (session.workers[WRITER].busy) say_warning("the last save was not written to the output");
    for (int i = 0; i < WORKERS; i++) worker_dismiss(&session.workers[i]);
    if (stop_signal()) return EXIT_SIGNAL + stop_signal();
    return has_terminal ? SV_OK : say_error(SV_OUTPUT, "cannot write to the terminal");
}
