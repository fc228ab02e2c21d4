#include "process/channel.h"

#include "support/files.h"

#include <errno.h>
#include <unistd.h>

/* Both ends are one program, so the layout needs no care. The name and the data follow. */
typedef struct {
    int64_t kind, code, done, total, step;
    size_t name_size, data_size; /* each with its zero; data_size is 0 for no data */
} Header;

bool channel_send(const Channel *channel, Message message) {
    const char *name = message.name ? message.name : "";
    const Header header = {message.kind,
                           message.code,
                           message.done,
                           message.total,
                           message.step,
                           strlen(name) + 1,
                           message.data ? message.size + 1 : 0};
    Arena scratch = {0};
    Builder bytes = {0};
    append_bytes(&scratch, &bytes, (const char *)&header, sizeof header);
    append_bytes(&scratch, &bytes, name, header.name_size);
    if (message.data) append_bytes(&scratch, &bytes, message.data, message.size);
    const bool sent =
        write_all(channel->socket, bytes.at, sizeof header + header.name_size + header.data_size);
    arena_free(&scratch);
    return sent;
}

bool channel_receive(Channel *channel) {
    Builder *received = &channel->received;
    if (channel->taken) {
        received->count -= (int)channel->taken;
        memmove(received->at, received->at + channel->taken, (size_t)received->count);
        channel->taken = 0;
    }
    char block[65536];
    const ssize_t size = read(channel->socket, block, sizeof block);
    if (size > 0) append_bytes(&channel->arena, received, block, (size_t)size);
    return size > 0 || (size < 0 && errno == EINTR);
}

bool channel_take(Channel *channel, Message *message) {
    Header header;
    const size_t waiting = (size_t)channel->received.count - channel->taken;
    if (waiting < sizeof header) return false;
    const char *start = channel->received.at + channel->taken;
    memcpy(&header, start, sizeof header);
    const size_t size = sizeof header + header.name_size + header.data_size;
    if (waiting < size) return false;
    channel->taken += size;
    *message = (Message){.kind = (MessageKind)header.kind,
                         .code = (int)header.code,
                         .done = header.done,
                         .total = header.total,
                         .step = header.step,
                         .name = start + sizeof header};
    if (header.data_size) {
        message->data = message->name + header.name_size;
        message->size = header.data_size - 1;
    }
    return true;
}

void channel_close(Channel *channel) {
    (void)close(channel->socket);
    arena_free(&channel->arena);
    *channel = (Channel){.socket = -1};
}
