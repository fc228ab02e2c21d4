/* For AArch64: runs NAME.so on what NAME.case holds, and fails unless the bits are those recorded.
 * A single operation is worked out in C too, as the frame's setup and the interpreter would. */
#include "recording.h"

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>

static void *take(FILE *file, size_t size) {
    void *bytes = calloc(1, size + 1);
    if (!bytes || fread(bytes, 1, size, file) != size) exit(2);
    return bytes;
}

static bool differs(IrType type, Word a, Word b) {
    return a.u != b.u && !(type == IR_FLOAT && isnan(a.f) && isnan(b.f));
}

static Word in_c(IrOp op, const Word inputs[INPUTS]) {
    const Word first = *op_rows[op].operands == 'b' ? (Word){inputs[0].i < 0} : inputs[0];
    return op_evaluate(op, first, inputs[1], inputs[2]);
}

int main(int count, char **arguments) {
    static const _Atomic sv_status status = SV_OK;
    static Recording *r;
    static Word *frame, *work, *results, (*inputs)[INPUTS];
    if (count != 3) return 2;
    void *library = dlopen(arguments[1], RTLD_NOW);
    FILE *file = fopen(arguments[2], "rb");
    GangFunction *shade = NULL;
    if (!library || !file || !(*(void **)&shade = dlsym(library, "shade"))) return 2;
    r = take(file, sizeof *r);
    frame = take(file, sizeof(Word) * (size_t)r->frame_words);
    for (int i = 0; i < MOST_IMAGES; i++) r->images[i].texels = take(file, r->image_bytes[i]);
    inputs = take(file, sizeof *inputs * (size_t)r->pixels);
    results = take(file, sizeof(Word) * (size_t)r->pixels);
    if (!(work = calloc((size_t)r->planes * (size_t)r->gang, sizeof(Word)))) return 2;

    int wrong = 0;
    flush_denormals();
    for (int first = 0; first < r->pixels; first += r->gang) {
        const int lanes = MIN(r->gang, r->pixels - first);
        for (int lane = 0; lane < lanes; lane++)
            for (int i = 0; i < INPUTS; i++)
                work[(int)r->inputs[i] * r->gang + lane] = inputs[first + lane][i];
        shade(frame, r->images, work, &status);
        for (int lane = 0; lane < lanes; lane++) {
            const Word *in = inputs[first + lane], wanted = results[first + lane];
            const Word compiled = work[(int)r->output * r->gang + lane];
            const Word plain = r->op == IR_OP_COUNT ? wanted : in_c(r->op, in);
            if ((differs(r->type, compiled, wanted) || differs(r->type, plain, wanted)) &&
                wrong++ < 3)
                printf("%s: %#x, %#x and %#x give %#x, and %#x in C, not %#x\n", arguments[1],
                       in[0].u, in[1].u, in[2].u, compiled.u, plain.u, wanted.u);
        }
    }
    return wrong != 0;
}
