/* The programs that people write shaders in, and what the names that they give a shader mean.
 * docs/hosts.md has the same table, and a test holds the two together. */
#pragma once

#include "scene/scene.h"

/* One that shares a dialect with others. Each dialect is also a host, of its own name. */
typedef struct {
    const char *name;
    /* Words that give it away, beyond its rows' names. `a+b` wants both. May be NULL. */
    const char *marks;
    const char *prelude; /* a file in prelude/hosts, less its extension, or NULL */
    Filter filter;       /* these two replace the dialect's, if they are set */
    Wrap wrap;
} Host;

typedef enum {
    /* Any shader has it. If just one host has it, it also gives that host away. */
    FOR_ANY,
    /* A common word, so only its hosts' shaders have it. */
    FOR_HOSTS,
    /* The same, and it is for the shader or a prelude to declare. */
    FOR_HOSTS_DECLARED,
} Audience;

/* What a name is, beyond a uniform with a Feed. */
typedef enum {
    ROLE_UNIFORM,
    ROLE_PER_CHANNEL, /* an array, with the feed for each iChannelN */
    ROLE_VARYING,
    ROLE_ATTRIBUTE,
    ROLE_PICTURE, /* this and the rest are samplers */
    ROLE_PREVIOUS_FRAME,
    ROLE_PREVIOUS_FLOATS,
    ROLE_SOUND,
    ROLE_KEYBOARD,
    ROLE_STOCK,
} Role;

typedef struct {
    const char *names, *type;
    const char *hosts; /* or "all" */
    Audience audience;
    Feed feed;
    Role role;
    const char *text; /* a varying's or attribute's value in GLSL, or the stock picture's file */
    AudioLayout layout;
    int key_rows;
} HostName;

/* Both end with an empty row. Among hosts, and among rows with one name, the first that fits
 * counts.
 */
extern const Host hosts[];
extern const HostName host_names[];
