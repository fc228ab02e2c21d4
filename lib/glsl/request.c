#include "glsl/request.h"

Preprocessor preprocessor_for(Names *names, Arena *scratch, const GlslRequest *request) {
    Preprocessor pp = {.arena = scratch,
                       .keep = names->arena,
                       .names = names,
                       .inputs = request->inputs,
                       .include_folders = request->include_folders,
                       .include_once = request->include_once,
                       .pragma_source = request->stage == SHADER_FRAGMENT ? request->source : NULL};
    preprocess_set_version(&pp, request->version,
                           request->version == 100 || request->version == 300);
    return pp;
}

void preprocess_request(Preprocessor *pp, const GlslRequest *request, Tokens *out) {
    EACH (define, request->defines) preprocess_define(pp, *define)->requested = true;
    EACH (define, request->host_defines) preprocess_define(pp, *define);
    if (request->common) preprocess(pp, request->common, out);
    preprocess(pp, request->source, out);
}
