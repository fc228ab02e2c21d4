/* The comment tag that says which frames of which job a video holds. docs/farm.md gives
 * its form, which every later release must read. */
#pragma once

#include "output/plan.h"

enum { LABEL_SIZE = 640 };

/* The sum of a file that is yet to be sealed, or of a stream, which never is. */
#define NO_SUM "00000000000000000000000000000000"
#define SUM_FIELD " sum="

typedef struct {
    JobName job;
    int64_t shard, shards;
    int64_t first, count, total; /* places in the frame list; a segment's label has a count of 0 */
    Rational fps;
    char sum[sizeof NO_SUM];
    char renderer[RENDERER_SIZE];
} Label;

/* The label of the whole of an output. */
Label label_of(const Destination *destination);
void label_write(Label label, char text[LABEL_SIZE]);

typedef enum { LABEL_READ, LABEL_ABSENT, LABEL_TOO_NEW, LABEL_DAMAGED } LabelState;
LabelState label_read(const char *text, Label *label);
