#include "watch/reference.h"

static const char source[] =
    "void mainImage(out vec4 colour, in vec2 point) {\n"
    "    vec2 shape = vec2(textureSize(iChannel0, 0)), ratios = iResolution.xy / shape;\n"
    "    vec2 place = (point - 0.5 * iResolution.xy) / (shape * min(ratios.x, ratios.y));\n"
    "    colour = texture(iChannel0, place + 0.5) * step(max(abs(place.x), abs(place.y)), 0.5);\n"
    "}\n";

void reference_begin(Worker *worker, const CommandLine *arguments, Size size) {
    Task task = {.action = ACTION_FRAME,
                 .source = source,
                 .source_name = "reference",
                 .source_size = sizeof source - 1};
    char *path = replace_all(settings_get(&arguments->settings, "reference", ""), ",", "\\,");
    char *texture = format("iChannel0=%s,filter=mipmap,wrap=clamp", path);
    char *dimensions = format("%dx%d", size.width, size.height);
    settings_add(&task.settings, "texture", texture);
    settings_add(&task.settings, "size", dimensions);
    settings_add(&task.settings, "alpha", NULL);
    settings_add(&task.settings, "device", settings_get(&arguments->settings, "device", "auto"));
    worker_begin(worker, &task);
    settings_free(&task.settings);
    free(dimensions);
    free(texture);
    free(path);
}
