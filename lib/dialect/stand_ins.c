#include "dialect/stand_ins.h"

void note_stand_in(StandIns *all, const ShaderFile *file, const Binding *binding,
                   const char *sampler) {
    if (!all->file) {
        all->file = file;
        all->sampler = sampler;
    }
    if (!strings_have(all->titles, binding->stands_in))
        PUSH(file->arena, all->titles, binding->stands_in);
    all->has_files |= binding->missing != NULL;
    all->has_titles |= binding->missing && !same(binding->missing, binding->stands_in);
    detail(file->arena->log, "%s stands in for %s", sampler,
           binding->missing ? binding->missing : binding->stands_in);
}

static const char *advice_on_files(const StandIns *all) {
    const bool is_one = all->titles.count == 1;
    if (!all->has_files) return "give a recording with";
    if (all->file->survey) return is_one ? "put it there, or give" : "put them there, or give";
    return text_format(all->file->arena, "put %s in a folder named by --media%s, or use",
                       is_one ? "that file" : "the files",
                       all->has_titles ? is_one ? " (-v names it)" : " (-v names them)" : "");
}

void warn_of_stand_ins(const StandIns *all) {
    if (!all->file) return;
    Arena *arena = all->file->arena;
    warn(arena->log, SV_INPUT, "%s gets %s for %s; %s -t '%s=FILE'", all->file->source->name,
         all->titles.count == 1 ? "a stand-in" : "stand-ins", text_join(arena, all->titles, ", "),
         advice_on_files(all), all->sampler);
}
