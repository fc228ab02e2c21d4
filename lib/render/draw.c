/* One draw of one pass, in pieces that are short enough for a GPU's watchdog. */
#include "device/gl/program.h"
#include "render/state.h"

enum { FIRST_GPU_PIECE = 64, LARGEST_GPU_PIECE = 1024 };
/* A piece is four times the last, so it takes 40 ms at most: a shader may grow fifty times dearer
 * before it meets a two-second watchdog. */
#define QUICK_PIECE_SECONDS 0.01

bool leaves_gaps(const Pass *pass) { return pass->vertex || pass->fragment->discards; }

Program *use_pass(Renderer *r, PassState *state, Variant variant, const Moment *moment) {
    const Gl *gl = r->gl;
    const Pass *pass = state->pass;
    Program *program = program_for(r, state, variant);
    if (!program) return NULL;
    GLuint unit = PLACES_UNIT;
    EACH (binding, pass->bindings) {
        if (!binding->uniform.used) continue;
        gl->ActiveTexture(GL_TEXTURE0 + ++unit);
        gl->BindSampler(unit, r->samplers[binding->filter][binding->wrap]);
        if (!bind_input(r, binding, moment->media_time)) return NULL;
    }
    gl->ActiveTexture(GL_TEXTURE0 + PLACES_UNIT); /* so that making a surface disturbs no input */
    gl->UseProgram(program->id);
    for (int i = 0; i < pass->values.count; i++) {
        const Value *value = &pass->values.at[i];
        if (program->values[i] < 0 || !value->feed) continue;
        value_at(r->scene, pass, value, moment, r->numbers);
        program_set(gl, program->values[i], &value->uniform, r->numbers,
                    r->numbers + r->most_numbers);
    }
    return program;
}

static void draw_piece(const Renderer *r, const Pass *pass, Rect piece) {
    r->gl->Scissor(piece.x, piece.y, piece.width, piece.height);
    r->gl->DrawArrays(GL_TRIANGLES, 0,
                      pass && pass->vertex ? 6 * pass->mesh.width * pass->mesh.height : 3);
}

/* Drivers do most of their compiling at the first draw, even one that covers nothing. */
static void finish_compiling(Renderer *r, const Pass *pass, Program *program) {
    const Stage outer = enter_stage(r, STAGE_COMPILING);
    draw_piece(r, pass, (Rect){0});
    enter_stage(r, outer);
    program->drawn = true;
    program->piece = r->gpu ? MIN(r->tile, FIRST_GPU_PIECE) : r->tile;
    program->piece_known = !r->gpu;
}

/* On a GPU, a program's first draws are timed, and its pieces grow while they are quick. After
 * that nothing waits. */
static bool draw_in_pieces(Renderer *r, const Pass *pass, Program *program, Rect to) {
    const int side = program->piece;
    double slowest = 0;
    for (int y = 0; y < to.height; y += side)
        for (int x = 0; x < to.width; x += side) {
            if (!may_continue(r->log)) return false;
            const double since = clock_seconds();
            draw_piece(
                r, pass,
                (Rect){to.x + x, to.y + y, MIN(side, to.width - x), MIN(side, to.height - y)});
            if (!program->piece_known)
                r->gl->Finish();
            else if (r->gpu)
                r->gl->Flush();
            slowest = MAX(slowest, clock_seconds() - since);
        }
    if (program->piece_known) return true;
    program->piece_known =
        slowest > QUICK_PIECE_SECONDS || 2 * side > MIN(r->tile, LARGEST_GPU_PIECE);
    if (!program->piece_known) program->piece *= 2;
    return true;
}

bool draw_rect(Renderer *r, const Pass *pass, Program *program, Rect to, int x, int y,
               const float offset[2], Size picture) {
    const Gl *gl = r->gl;
    gl->Viewport(to.x, to.y, to.width, to.height);
    gl->Uniform2fv(program->shift, 1,
                   (const float[]){(float)(x - to.x) + offset[0], (float)(y - to.y) + offset[1]});
    if (program->window >= 0) {
        const double left = x + (double)offset[0], bottom = y + (double)offset[1];
        const float window[] = {(float)picture.width / (float)to.width,
                                (float)picture.height / (float)to.height,
                                (float)((picture.width - 2 * left) / to.width - 1),
                                (float)((picture.height - 2 * bottom) / to.height - 1)};
        gl->Uniform4fv(program->window, 1, window);
    }
    if (!program->drawn) finish_compiling(r, pass, program);
    return draw_in_pieces(r, pass, program, to);
}
