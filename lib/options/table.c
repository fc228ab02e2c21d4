#include "options/table.h"

#include "base/bounds.h"
#include "base/text.h"
#include "options/bindings.h"
#include "options/controls.h"
#include "options/inspection_readers.h"
#include "options/readers.h"

#define AT(member) offsetof(Settings, member)
#define FORMAT_WORDS "mp4|mov|mkv|webm|gif|webp|apng|png|jpg|exr|wav|y4m|raw|hash|null"

/* The commands in which an option takes effect. */
#define RENDERS "render|batch|watch"
#define DEVICES RENDERS "|check"
#define SHADERS DEVICES "|info"
#define EVERY SHADERS "|join|compare|devices|completions"

/* clang-format off */
static const Option options[] = {
    {{"size", 's', "WxH", NULL, "scene", "WxH, N (square), 720p, 1080p, 4k or input (1920x1080)", true, SHADERS},
     read_size, AT(size), 0, 0, NEEDS_PICTURES},
    {{"fps", 'r', "RATE", NULL, "scene", "frames a second, such as 30000/1001 (60; 50 for a GIF)", true, SHADERS},
     read_rate, AT(fps), 0, 0, 0},
    {{"duration", 'd', "TIME", NULL, "scene", "length, such as 7, 1.5s, 1:30 or 2pi (7)", true, SHADERS},
     read_duration, AT(duration), 0, 0, NEEDS_FILM},
    {{"loop", 0, "TIME", NULL, "scene", "a length of exactly one period, for a seamless loop", true, SHADERS},
     read_loop, AT(duration), 0, 0, NEEDS_FILM},
    {{"start", 0, "TIME", NULL, "scene", "the time at frame 0 (0)", false, SHADERS},
     read_time, AT(start), 0, 0, 0},
    {{"samples", 0, "N", NULL, "scene", "antialias with an N x N grid in each pixel", true, SHADERS},
     read_integer, AT(samples), 1, 16, NEEDS_PICTURES | NEEDS_UNBUFFERED_GRID | NEEDS_NO_DRAFT},
    {{"sampling", 0, "MODE", "adaptive|full", "scene", "where the grid is shaded (adaptive)", false, SHADERS},
     read_keyword, AT(sampling), 0, 0, NEEDS_PICTURES | NEEDS_GRID | NEEDS_CHOICE_OF_SAMPLES},
    {{"motion-blur", 0, "N", NULL, "scene", "moments in each frame (1)", false, SHADERS},
     read_integer, AT(motion_blur), 1, 1024, NEEDS_PICTURES | NEEDS_UNBUFFERED_BLUR},
    {{"shutter", 0, "F", NULL, "scene", "the part of a frame that the moments cover (0.5)", false, SHADERS},
     read_real, AT(shutter), 0.001, 16, NEEDS_PICTURES | NEEDS_BLUR},
    {{"draft", 0, NULL, NULL, "scene", "a quick look: half the size, one sample, the fastest preset", true, SHADERS},
     read_switch, AT(draft), 0, 0, NEEDS_PICTURES},
    {{"linear", 0, NULL, NULL, "scene", "average samples in linear light", false, SHADERS},
     read_switch, AT(linear), 0, 0, NEEDS_PICTURES | NEEDS_SUM},
    {{"alpha", 0, NULL, NULL, "scene", "keep transparency", true, SHADERS},
     read_switch, AT(alpha), 0, 0, NEEDS_PICTURES},
    {{"uniform", 'u', "NAME=V", NULL, "scene", "set a uniform; NAME@TIME=V sets a key", true, SHADERS},
     read_uniform, AT(uniforms), 0, 0, PER_FILE},
    {{"keys", 0, "FILE", NULL, "scene", "keys of uniforms and the mouse, from a CSV file", false, SHADERS},
     read_paths, AT(key_files), 0, 0, 0},
    {{"ease", 0, "[NAME=]KIND", EASE_WORDS, "scene", "the way from one key to the next (linear)", false, SHADERS},
     read_ease, AT(eases), 0, 0, NEEDS_KEYS},
    {{"mouse", 0, "[T=]X,Y", NULL, "scene", "the pointer, from 0 to 1; repeat it to drag, T=up lets go", false, SHADERS},
     read_mouse, AT(mouse), 0, 0, NEEDS_MOUSE},
    {{"key", 0, "NAME@T1-T2", NULL, "scene", "hold a key down, such as left, space or a", false, SHADERS},
     read_key_press, AT(presses), 0, 0, NEEDS_KEYBOARD},
    {{"texture", 't', "NAME=FILE", NULL, "scene", "bind a picture, video, sound or buffer shader", true, SHADERS},
     read_texture, AT(textures), 0, 0, PER_FILE},
    {{"vertex", 0, "FILE", NULL, "scene", "a vertex shader", false, SHADERS},
     read_path, AT(vertex), 0, 0, PER_FILE},
    {{"mesh", 0, "CxR", NULL, "scene", "the grid of cells that the vertex shader moves (1x1)", false, SHADERS},
     read_grid, AT(mesh), 0, LIMIT_MESH_CELLS, PER_FILE},
    {{"dialect", 0, "NAME", DIALECT_WORDS, "scene", "the shader's dialect (detected)", false, SHADERS},
     read_keyword, AT(dialect), 0, 0, PER_FILE | NEEDS_GLSL},
    {{"common", 0, "FILE", NULL, "scene", "text to put before every pass", false, SHADERS},
     read_path, AT(common), 0, 0, NEEDS_NO_COMMON_TAB},
    {{"define", 'D', "NAME[=V]", NULL, "scene", "define a macro", false, SHADERS},
     read_define, AT(defines), 0, 0, 0},
    {{"include", 'I', "DIR", NULL, "scene", "look for #include files here too", false, SHADERS},
     read_folders, AT(include_folders), 0, 0, 0},
    {{"date", 0, "ISO", NULL, "scene", "the date uniform at time 0, or now (2000-01-01)", false, SHADERS},
     read_date, AT(date), 0, 0, NEEDS_DATE},
    {{"audio", 0, "FILE", NULL, "scene", "the soundtrack; --no-audio for none", true, SHADERS},
     read_audio, AT(audio), 0, 0, NEEDS_LISTENER},
    {{"media", 0, "DIR", NULL, "scene", "where a Shadertoy export's textures are", false, SHADERS},
     read_path, AT(media_folder), 0, 0, NEEDS_EXPORT},
    {{"id", 0, "ID", NULL, "scene", "one shader from a Shadertoy export of many", false, SHADERS},
     read_text, AT(id), 0, 0, NEEDS_EXPORT},
    {{"crossfade", 0, "TIME", NULL, "scene", "with --loop, fade the end into the start, so any shader loops", false, SHADERS},
     read_span, AT(crossfade), 0, 0, USES_LENGTH},
    {{"fade-in", 0, "TIME", NULL, "scene", "start from black or clear, and silence", false, SHADERS},
     read_span, AT(fade_in), 0, 0, 0},
    {{"fade-out", 0, "TIME", NULL, "scene", "end in black or clear, and silence", false, SHADERS},
     read_span, AT(fade_out), 0, 0, USES_LENGTH},
    {{"sim-fps", 0, "RATE", NULL, "scene", "steps of the buffers a second (--fps)", false, SHADERS},
     read_rate, AT(sim_fps), 0, 0, NEEDS_PICTURES | NEEDS_BUFFERS},
    {{"warmup", 0, "TIME", NULL, "scene", "run the shader this long before frame 0", false, SHADERS},
     read_span, AT(warmup), 0, 0, 0},
    {{"accumulate", 0, "N", NULL, "scene", "clear the buffers for each frame, and run N steps", false, SHADERS},
     read_integer, AT(accumulate), 1, LIMIT_ACCUMULATE, NEEDS_PICTURES | NEEDS_BUFFERS},
    {{"then", 0, "SHADER", NULL, "scene", "pass the finished picture through this filter", false, SHADERS},
     read_paths, AT(then), 0, 0, NEEDS_PICTURES},
    {{"hold", 0, "TIME", NULL, "scene", "make a reel of all MEDIA, with each picture this long (3)", false, SHADERS},
     read_length, AT(hold), 0, 0, NEEDS_MEDIA},
    {{"overlap", 0, "TIME", NULL, "scene", "make a reel of all MEDIA, with transitions this long (1)", false, SHADERS},
     read_span, AT(overlap), 0, 0, NEEDS_MEDIA},
    {{"pass", 0, "NAME", NULL, "scene", "output this buffer in place of the final pass", false, SHADERS},
     read_text, AT(pass), 0, 0, NEEDS_PICTURES},
    {{"show", 0, "LINE:EXPR", NULL, "scene", "output a value as it stands after [FILE:]LINE", false, SHADERS},
     read_show, AT(view), 0, 0, NEEDS_PICTURES},
    {{"range", 0, "A:B", NULL, "scene", "the values that are shown as black and white (0:1)", false, SHADERS},
     read_range, AT(view), 0, 0, NEEDS_PICTURES},

    {{"output", 'o', "FILE", NULL, "output", "a video, GIF, picture, folder/ or name%04d.png", true, RENDERS "|join"},
     read_texts, AT(outputs), 0, 0, 0},
    {{"frames", 0, "LIST", NULL, "output", "only these: 100-110, 0-99x5, 1,7,30-, last or 5s-10s", true, RENDERS},
     read_frames, AT(frames), 0, 0, 0},
    {{"time", 0, "TIME", NULL, "output", "one still, this far into the film, such as 1.5 or 50%", true, RENDERS},
     read_moment, AT(time), 0, 0, 0},
    {{"sheet", 0, "CxR", NULL, "output", "one picture of evenly spaced, labelled frames", false, RENDERS},
     read_grid, AT(sheet), 0, 4096, 0},
    {{"format", 0, "NAME", FORMAT_WORDS, "output", "the format, in place of the extension", false, RENDERS "|join"},
     read_text, AT(format), 0, 0, 0},
    {{"codec", 0, "NAME", "h264|hevc|vp9|av1|prores|prores4444|ffv1", "output", "the video codec, or any FFmpeg encoder", false, RENDERS},
     read_texts, AT(codecs), 0, 0, 0},
    {{"crf", 0, "N", NULL, "output", "constant quality; lower is better (18 for H.264)", false, RENDERS},
     read_texts, AT(crfs), 0, 0, 0},
    {{"bitrate", 0, "BITS", NULL, "output", "a bit rate in place of --crf, such as 8M", false, RENDERS},
     read_texts, AT(bitrates), 0, 0, 0},
    {{"max-size", 0, "BYTES", NULL, "output", "the best file that is no larger, such as 8M or 500k", true, RENDERS},
     read_texts, AT(max_sizes), 0, 0, 0},
    {{"preset", 0, "NAME", NULL, "output", "the encoder's speed preset", false, RENDERS},
     read_texts, AT(presets), 0, 0, NEEDS_NO_DRAFT},
    {{"pix-fmt", 0, "NAME", NULL, "output", "the pixel format, such as yuv444p", false, RENDERS},
     read_texts, AT(pix_fmts), 0, 0, 0},
    {{"codec-option", 0, "KEY=V", NULL, "output", "any option of the encoder", false, RENDERS},
     read_texts, AT(codec_options), 0, 0, 0},
    {{"audio-codec", 0, "NAME", "aac|opus|flac|pcm", "output", "the sound's codec, or any FFmpeg encoder", false, RENDERS},
     read_texts, AT(audio_codecs), 0, 0, 0},
    {{"transfer", 0, "NAME", TRANSFER_WORDS, "output", "the transfer tag, linear light in EXR, or HDR video (srgb)", false, RENDERS},
     read_keyword, AT(transfer), 0, 0, NEEDS_TAGS},
    {{"plays", 0, "N", NULL, "output", "how often a GIF, WebP or APNG plays (0, for ever)", false, RENDERS},
     read_integer, AT(plays), 0, 65535, 0},
    {{"colors", 0, "N", NULL, "output", "the most colours in a GIF's palette (255)", false, RENDERS},
     read_integer, AT(colors), 2, 256, 0},
    {{"depth", 0, "BITS", "8|10|16|32", "output", "bits a channel (the format's own)", false, RENDERS},
     read_depth, AT(depth), 0, 0, NEEDS_PICTURES},
    {{"dither", 0, NULL, NULL, "output", "hide banding with a fine pattern", false, RENDERS},
     read_switch, AT(dither), 0, 0, NEEDS_PICTURES | NEEDS_ROUNDING},
    {{"no-clobber", 'n', NULL, NULL, "output", "refuse to replace a file", false, RENDERS "|join|compare"},
     read_switch, AT(no_clobber), 0, 0, 0},
    {{"resume", 0, NULL, NULL, "output", "keep finished work, and carry on from it", false, RENDERS},
     read_switch, AT(resume), 0, 0, 0},
    {{"shard", 0, "K/N", NULL, "output", "the K-th of N runs of the frames, for join", false, RENDERS},
     read_shard, AT(shard), 0, 0, 0},
    {{"depfile", 0, "FILE", NULL, "output", "write the files that were read as a make rule", false, RENDERS},
     read_text, AT(depfile), 0, 0, 0},

    {{"device", 0, "NAME", "auto|gpu|native|native:avx2|native:avx512|native:neon|reference|cpu|osmesa", "running", "a kind, or a number from 'shadervid devices' (auto)", false, DEVICES},
     read_device, AT(device), 0, 0, 0},
    {{"threads", 0, "N", NULL, "running", "CPUs to use (all that are allowed)", false, SHADERS "|compare"},
     read_integer, AT(threads), 1, 1024, 0},
    {{"tile", 0, "N", NULL, "running", "the largest piece drawn at once", false, DEVICES},
     read_integer, AT(tile), 2, LIMIT_OUTPUT_SIDE, NEEDS_PICTURES},
    {{"pipeline", 0, "NAME", "auto|cpu|gpu", "running", "the way frames are drawn and read back (auto)", false, DEVICES},
     read_keyword, AT(pipeline), 0, 0, NEEDS_PICTURES},
    {{"timeout", 0, "TIME", NULL, "running", "give up after this long", false, SHADERS "|join|compare|devices"},
     read_span, AT(timeout), 0, 0, 0},
    {{"confine", 0, "DIR", NULL, "running", "let shaders read files below this folder only", false, SHADERS "|compare"},
     read_text, AT(confine), 0, 0, 0},
    {{"strict", 0, NULL, NULL, "running", "fail on a warning", false, EVERY},
     read_switch, AT(strict), 0, 0, 0},
    {{"no-rewrites", 0, NULL, NULL, "running", "leave out the browser rewrites", false, SHADERS},
     read_switch, AT(no_rewrites), 0, 0, 0},
    {{"no-optimise", 0, NULL, NULL, "running", "leave out the rewrites that are for speed", false, SHADERS},
     read_switch, AT(no_optimise), 0, 0, 0},
    {{"progress", 0, "STYLE", "auto|bar|plain|json|none", "running", "how progress is shown on stderr (auto)", false, EVERY},
     read_keyword, FOR_COMMAND, 0, 0, 0},
    {{"quiet", 'q', NULL, NULL, "running", "print warnings and errors only", false, EVERY},
     read_switch, FOR_COMMAND, 0, 0, 0},
    {{"verbose", 'v', NULL, NULL, "running", "say more, and where the time went", false, EVERY},
     read_switch, FOR_COMMAND, 0, 0, 0},
    {{"dump-glsl", 0, NULL, NULL, "running", "print what the driver is given, and stop", false, "info"},
     read_switch, FOR_COMMAND, 0, 0, 0},
    {{"json", 0, NULL, NULL, "running", "answer in JSON (info, devices, compare)", false, "info|devices|compare"},
     read_switch, FOR_COMMAND, 0, 0, 0},
    {{"help", 'h', NULL, NULL, "running", "the common options; --help=all for every one", false, EVERY},
     read_switch, FOR_COMMAND, 0, 0, 0},
    {{"version", 0, NULL, NULL, "running", "print the version", false, EVERY},
     read_switch, FOR_COMMAND, 0, 0, 0},

    {{"jobs", 'j', "N", NULL, "batch", "shaders rendered at once (one for each CPU, at most 4)", false, "batch"},
     read_integer, FOR_COMMAND, 1, 256, 0},
    {{"exclude", 0, "GLOB", NULL, "batch", "pass over files that match", false, "batch|check"},
     read_text, FOR_COMMAND, 0, 0, 0},
    {{"vary", 0, "NAME=A:B:N", NULL, "batch", "render N values of a uniform, from A to B", false, "batch"},
     read_text, FOR_COMMAND, 0, 0, 0},
    {{"expect", 0, "FILE", NULL, "batch", "compare each output with this reference", false, "batch"},
     read_text, FOR_COMMAND, 0, 0, 0},
    {{"update", 0, NULL, NULL, "batch", "write the references", false, "batch"},
     read_switch, FOR_COMMAND, 0, 0, 0},
    {{"report", 0, "FILE", NULL, "batch", "write .json, JUnit .xml or an .html gallery", false, "batch"},
     read_text, FOR_COMMAND, 0, 0, 0},
    {{"min-psnr", 0, "DB", NULL, "compare", "the least that the worst frame may score (45)", false, "batch|compare"},
     read_real, AT(min_psnr), 0, 1000, 0},
    {{"diff", 0, "FILE", NULL, "compare", "write a PNG of the worst frame's differences", false, "batch|compare"},
     read_text, AT(diff), 0, 0, 0},
    {{"reference", 0, "FILE", NULL, "watch", "a picture to flash over the preview", false, "watch"},
     read_text, FOR_COMMAND, 0, 0, 0},
};

/* The command's bare arguments, by the names that sv_job_set() takes. */
static const Option arguments[] = {
    {{"shader", 0, "FILE", NULL, "argument", "", false, ""}, read_path, AT(shader), 0, 0, 0},
    {{"bind", 0, "FILE", NULL, "argument", "", false, ""}, read_paths, AT(media), 0, 0, 0},
    {{"input", 0, "FILE", NULL, "argument", "", false, ""}, read_texts, AT(inputs), 0, 0, 0},
    {{"stem", 0, "NAME", NULL, "argument", "", false, ""}, read_text, AT(stem), 0, 0, 0},
    {{"excuse", 0, "NAME", NULL, "argument", "", false, ""}, read_texts, AT(excused), 0, 0, 0},
};
/* clang-format on */

const sv_option *sv_option_at(size_t index) {
    return index < (size_t)COUNT(options) ? &options[index].about : NULL;
}

const Option *option_named(const char *name) {
    for (int i = 0; i < COUNT(options); i++)
        if (same(options[i].about.name, name)) return &options[i];
    for (int i = 0; i < COUNT(arguments); i++)
        if (same(arguments[i].about.name, name)) return &arguments[i];
    return NULL;
}

bool sv_suggest(const char *word, const char *choices, char *nearest, size_t size) {
    return nearest_word(word, choices, nearest, size);
}
