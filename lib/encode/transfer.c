#include "encode/transfer.h"

/* Past this, the light would be past the 1e30 that the renderer allows a value. */
#define BRIGHTEST_VALUE 3e12f

bool transfer_changes_pixels(ColourTags tags) {
    return tags.transfer == AVCOL_TRC_LINEAR || tags.transfer == AVCOL_TRC_SMPTE2084 ||
           tags.transfer == AVCOL_TRC_ARIB_STD_B67;
}

bool transfer_row(Log *log, TransferState *state, ColourTags tags, float *rgba, int width) {
    const PlanesShape row = {.width = width, .height = 1};
    if (!planes_prepare(log, &state->shaded,
                        rgb_shape(row, FLOAT_DEPTH, AVCOL_PRI_BT709, AVCOL_TRC_IEC61966_2_1)) ||
        !planes_prepare(log, &state->converted,
                        rgb_shape(row, FLOAT_DEPTH, tags.primaries, tags.transfer)))
        return false;
    for (int c = 0; c < 3; c++) {
        float *values = plane_row(&state->shaded, c, 0);
        for (int x = 0; x < width; x++) values[x] = CLAMP(rgba[4 * x + c], 0, BRIGHTEST_VALUE);
    }
    if (recolour(&state->recolourer, &state->shaded, &state->converted) < 0)
        return fail_memory(log);
    const bool premultiplies = tags.transfer == AVCOL_TRC_LINEAR;
    for (int c = 0; c < 3; c++) {
        const float *values = plane_row(&state->converted, c, 0);
        for (int x = 0; x < width; x++)
            rgba[4 * x + c] = premultiplies ? values[x] * rgba[4 * x + 3] : values[x];
    }
    return true;
}

void transfer_close(TransferState *state) {
    planes_free(&state->shaded);
    planes_free(&state->converted);
    recolourer_close(&state->recolourer);
}
