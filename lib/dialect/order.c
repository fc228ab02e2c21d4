#include "dialect/order.h"

typedef uint64_t FileSet; /* a bit for each file; LIMIT_PASSES fits */

static FileSet files_read_by(const Loader *loader, const ShaderFile *file) {
    FileSet set = 0;
    EACH (pass, file->passes)
        EACH (binding, (*pass)->bindings)
            for (int i = 1; binding->texture && binding->uniform.used && i < loader->files.count;
                 i++)
                if (binding->texture->target &&
                    binding->texture->target == loader->files.at[i]->target)
                    set |= (FileSet)1 << i;
    return set;
}

static bool has(FileSet set, int index) { return (set >> index) & 1; }

static int next_file(const Loader *loader, const FileSet *reach, FileSet waiting) {
    ShaderFile *const *files = loader->files.at;
    int best = 0;
    for (int i = 1; i < loader->files.count; i++) {
        bool ready = has(waiting, i);
        for (int k = 1; ready && k < loader->files.count; k++) {
            const bool needs =
                files[k]->order == files[i]->order && has(reach[i], k) && !has(reach[k], i);
            ready = !has(waiting, k) || !(needs || files[k]->order < files[i]->order);
        }
        if (ready && (!best || strverscmp(files[i]->name, files[best]->name) < 0)) best = i;
    }
    return best;
}

static void add_file(const ShaderFile *file, Passes *into) {
    EACH (each, file->passes) {
        Pass *pass = *each;
        if (!pass->target) {
            pass->target = file->target;
            pass->steps = MAX(1, file->steps);
        }
        PUSH(file->arena, *into, pass);
    }
}

void order_passes(const ShaderFile *head, Passes *into) {
    const Loader *loader = head->loader;
    ShaderFile *const *files = loader->files.at;
    const int count = loader->files.count;
    FileSet *reach = NEW_ARRAY(loader->arena, FileSet, count), waiting = 0;
    for (int i = 1; i < count; i++)
        if (files[i]->head == head && files[i] != head) waiting |= (FileSet)1 << i;
    for (int i = 1; i < count; i++) reach[i] = files_read_by(loader, files[i]) & waiting;
    for (int via = 1; via < count; via++)
        for (int i = 1; i < count; i++)
            if (has(reach[i], via)) reach[i] |= reach[via];
    for (int next; (next = next_file(loader, reach, waiting)); waiting &= ~((FileSet)1 << next))
        add_file(files[next], into);
    add_file(head, into);
}
