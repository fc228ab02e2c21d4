/* What a worker is asked to do. */
#pragma once

#include "support/named_values.h"

typedef enum {
    ACTION_RENDER,
    ACTION_CHECK,
    ACTION_SURVEY,
    ACTION_PLAN,
    ACTION_DESCRIBE,
    ACTION_DUMP_GLSL,
    ACTION_LIST_DEVICES,
    ACTION_JOIN,
    ACTION_COMPARE,
    ACTION_DEBUG,
    ACTION_PROFILE,
    ACTION_FRAME
} Action;

typedef struct {
    Arena arena; /* for the options; freed when a worker takes the task */
    Action action;
    NamedValues options;
    const char *source, *source_name; /* the shader as text, in place of a "shader" option */
    size_t source_size;
    bool same_job;              /* carry on with the worker's last job, if it still has it */
    int64_t frame;              /* for ACTION_FRAME */
    double timeout;             /* seconds; 0 is none */
    double spent;               /* of those, before it began */
    sv_event_handler *listener; /* may be NULL */
} Task;

/* The strings must last until a worker takes the task. */
static inline void task_set(Task *task, const char *name, const char *value) {
    named_add(&task->arena, &task->options, name, value);
}
