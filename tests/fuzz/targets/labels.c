/* The label of a part. One of the present version can be written again, and then reads the same. */
#include "../fuzz.h"
#include "parts/label.h"

void fuzz(Trial *trial) {
    Label label;
    char first[LABEL_SIZE], second[LABEL_SIZE];
    if (label_read(trial_text(trial), &label) != LABEL_READ || !*label.job.detail) return;
    label_write(label, first);
    PROMISE(label_read(first, &label) == LABEL_READ);
    label_write(label, second);
    PROMISE(same(first, second));
}
