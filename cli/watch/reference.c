#include "watch/reference.h"

static const char source[] =
    "void mainImage(out vec4 colour, in vec2 point) {\n"
    "    vec2 shape = vec2(textureSize(iChannel0, 0)), ratios = iResolution.xy / shape;\n"
    "    vec2 place = (point - 0.5 * iResolution.xy) / (shape * min(ratios.x, ratios.y));\n"
    "    colour = texture(iChannel0, place + 0.5) * step(max(abs(place.x), abs(place.y)), 0.5);\n"
    "}\n";

void reference_begin(Worker *worker, const CommandLine *line, Size size) {
    Task task = {.action = ACTION_FRAME,
                 .source = source,
                 .source_name = "reference",
                 .source_size = sizeof source - 1};
    const char *path =
        replace_all(&task.arena, named_get(line->options, "reference", ""), ",", "\\,");
    const char *texture = text_format(&task.arena, "iChannel0=%s,filter=mipmap,wrap=clamp", path);
    const char *dimensions = text_format(&task.arena, "%dx%d", size.width, size.height);
    task_set(&task, "texture", texture);
    task_set(&task, "size", dimensions);
    task_set(&task, "alpha", NULL);
    task_set(&task, "device", named_get(line->options, "device", "auto"));
    worker_begin(worker, &task);
}
