/* Plays a shader through a worker, one frame at a time, without ever waiting for it. */
#pragma once

#include "line/command_line.h"
#include "process/supervisor.h"
#include "watch/changes.h"
#include "watch/terminal.h"

typedef enum {
    PLAYER_STALE,   /* the shader must be read again */
    PLAYER_READING, /* for its size, rate and length */
    PLAYER_COMPILING,
    PLAYER_PLAYING,
    PLAYER_FAILED
} PlayerState;

typedef struct {
    const CommandLine *line;
    Worker *worker;
    PlayerState state;
    PreviewFrame frame; /* the last good one */
    Builder error;      /* empty if there is none */
    Builder warnings;   /* a line each */

    Size size;
    double rate;
    long long frames;
    bool has_state, paused;
    long long asked, shown; /* frame numbers */
    double position;        /* in frames, when the clock read `position_time` */
    double position_time;
} Player;

void player_reload(Player *player);
/* Takes the worker's answer, if it has one, and asks for what is due next. Adds the files that the
 * shader reads to `changes`. Returns true if there is something new to show. */
bool player_advance(Player *player, Screen screen, Changes *changes);
/* Seconds until player_advance() has a frame to ask for. */
double player_idle_time(const Player *player);
void player_pause(Player *player, bool paused);
/* Moves by a number of frames, round the end of the film if need be. */
void player_move(Player *player, double frames);
void player_rewind(Player *player);
