#include "device/gl/draw.h"

enum { FIRST_GPU_PIECE = 64, LARGEST_GPU_PIECE = 1024 };
/* A piece is four times the last, so it takes 40 ms at most: a shader may grow fifty times dearer
 * before it meets a two-second watchdog. */
#define QUICK_PIECE_SECONDS 0.01

static void draw_piece(const GlDevice *d, const Program *program, Rect piece) {
    const bool mesh = d->pass->vertex && program != &d->programs.adder;
    d->gl->Scissor(piece.x, piece.y, piece.width, piece.height);
    d->gl->DrawArrays(GL_TRIANGLES, 0, mesh ? 6 * d->pass->mesh.width * d->pass->mesh.height : 3);
}

/* Drivers do most of their compiling at the first draw, even one that covers nothing. */
static void finish_compiling(GlDevice *d, Program *program) {
    const Stage outer = enter_stage(d->order.watch, STAGE_COMPILING);
    draw_piece(d, program, (Rect){0});
    enter_stage(d->order.watch, outer);
    program->drawn = true;
    program->piece = d->device.pipelined ? MIN(d->tile, FIRST_GPU_PIECE) : d->tile;
    program->piece_known = !d->device.pipelined;
}

/* On a GPU, a program's first draws are timed, and its pieces grow while they are quick. After
 * that nothing waits. */
static bool draw_in_pieces(GlDevice *d, Program *program, Rect to) {
    const int side = program->piece;
    double slowest = 0;
    for (int y = 0; y < to.height; y += side)
        for (int x = 0; x < to.width; x += side) {
            if (!may_continue(d->order.log)) return false;
            const double since = clock_seconds();
            draw_piece(
                d, program,
                (Rect){to.x + x, to.y + y, MIN(side, to.width - x), MIN(side, to.height - y)});
            if (!program->piece_known)
                d->gl->Finish();
            else if (d->device.pipelined)
                d->gl->Flush();
            slowest = MAX(slowest, clock_seconds() - since);
        }
    if (program->piece_known) return true;
    program->piece_known =
        slowest > QUICK_PIECE_SECONDS || 2 * side > MIN(d->tile, LARGEST_GPU_PIECE);
    if (!program->piece_known) program->piece *= 2;
    return true;
}

bool draw_rect(GlDevice *d, Program *program, Placement where) {
    static const float centre[2] = {0, 0};
    const Gl *gl = d->gl;
    const Rect to = where.to;
    const float *offset = where.offset ? where.offset : centre;
    gl->Viewport(to.x, to.y, to.width, to.height);
    gl->Uniform2fv(
        program->shift, 1,
        (const float[]){(float)(where.x - to.x) + offset[0], (float)(where.y - to.y) + offset[1]});
    if (program->window >= 0) {
        const Size picture = where.picture;
        const double left = where.x + (double)offset[0], bottom = where.y + (double)offset[1];
        const float window[] = {(float)picture.width / (float)to.width,
                                (float)picture.height / (float)to.height,
                                (float)((picture.width - 2 * left) / to.width - 1),
                                (float)((picture.height - 2 * bottom) / to.height - 1)};
        gl->Uniform4fv(program->window, 1, window);
    }
    if (!program->drawn) finish_compiling(d, program);
    return draw_in_pieces(d, program, to);
}
