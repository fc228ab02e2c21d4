/* The messages that pass between the supervisor and a worker, over a socket. */
#pragma once

#include "base/text.h"

typedef enum {
    /* To the worker. */
    MESSAGE_NEW_JOB,
    MESSAGE_SET,    /* name, data: an option and its value, if it has one */
    MESSAGE_SOURCE, /* name, data: the shader's name and text */
    MESSAGE_RUN,    /* code: an Action; done: the frame, for ACTION_FRAME */
    /* From the worker. */
    MESSAGE_EVENT,  /* code, name, done, total, step: an sv_event */
    MESSAGE_FACT,   /* name, data: an answer of sv_job_get() */
    MESSAGE_PIXELS, /* data: a frame */
    MESSAGE_DONE    /* code: an sv_status; name: the error */
} MessageKind;

typedef struct {
    MessageKind kind;
    int code;
    int64_t done, total, step;
    const char *name; /* NULL is received as "" */
    const char *data; /* may be NULL; a zero follows it when received */
    size_t size;
} Message;

typedef struct {
    int socket;
    Arena arena;
    Builder received;
    size_t taken;
} Channel;

/* These two return false once the other end has gone. */
bool channel_send(const Channel *channel, Message message);
/* Waits for more bytes. Messages that were taken before it are no longer valid. */
bool channel_receive(Channel *channel);
/* Returns false if no whole message has been received. */
bool channel_take(Channel *channel, Message *message);
void channel_close(Channel *channel);
