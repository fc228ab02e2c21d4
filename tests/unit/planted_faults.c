/* sv_job_debug(): a fault of each kind is planted in a sample, and must be the first finding. */
#include "small_jobs.h"

#include <jansson.h>

#define BEFORE "    vec3 c = hex_color(0x0a0820)"

static const NamedValue faults[] = {
    {"nan", "tint *= log(pixel.x);"},
    {"infinity", "tint /= floor(r);"},
    {"pow", "tint *= pow(pixel.x, 2.5);"},
    {"normalize", "tint.xy = normalize(floor(pixel));"},
    {"smoothstep", "tint *= smoothstep(1., 0., r);"},
    {"clamp", "tint *= clamp(r, 1., pixel.x);"},
    {"atan", "tint += atan(floor(r), floor(r));"},
    {"division", "tint *= float(1 / n);"},
    {"remainder", "tint *= float(n % 3);"},
    {"shift", "tint *= float(2 >> n + 64);"},
    {"conversion", "tint *= float(uint(pixel.x * 4.) % 2u);"},
    {"texel", "tint += texelFetch(music, ivec2(n), 0).rgb;"},
    {"index", "tint *= tint[n];"},
    {"unset", "float gain; if (n > 0) gain = 1.; tint *= gain;"},
    {"derivative", "if (gl_FragCoord.x < 5.) tint *= dFdx(r);"},
    {"mipmap", "if (gl_FragCoord.x < 5.) tint *= texture(music, pixel).r;"}};

static char sample[8192];

static int read_sample(void **state) {
    FILE *file = fopen("samples/spectrum.frag", "re");
    if (!file) return -1;
    const size_t size = fread(sample, 1, sizeof sample - 1, file);
    return fclose(file) || !size ? -1 : enter_scratch_folder(state);
}

static const char *replaced(const char *text, const char *old, const char *new) {
    const char *at = strstr(text, old);
    assert_non_null(at);
    return text_format(&scratch, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

/* The first finding's line and kind, and whether it harms the picture. */
static const char *first_finding(const char *fault, sv_status *status) {
    const char *planted = text_format(&scratch, "int n = int(pixel.x * 4.); %s\n" BEFORE, fault);
    const char *text = replaced(sample, BEFORE, planted);
    save("a.frag", replaced(text, "spectrum/tune.ogg", "builtin:noise,filter=mipmap"));
    sv_job *job = small_job("a.frag", "size=10x6 frames=0");
    *status = sv_job_debug(job);
    json_t *answer = json_loads(sv_job_get(job, "debug"), 0, NULL);
    assert_non_null(answer);
    int line = 0;
    const char *kind = "nothing", *effect = "none";
    json_unpack(answer, "{s[{si ss ss}]}", "findings", "line", &line, "kind", &kind, "effect",
                &effect);
    text = text_format(&scratch, "%d %s %s", line, kind,
                       same(effect, "none") ? "harmless" : "harmful");
    json_decref(answer);
    sv_job_free(job);
    return text;
}

static void the_sample_has_no_finding(void **state) {
    (void)state;
    sv_status status;
    assert_string_equal(first_finding("", &status), "0 nothing harmless");
    assert_int_equal(status, SV_OK);
}

static void each_fault_is_the_first_finding(void **state) {
    (void)state;
    int line = 1;
    for (const char *at = strstr(sample, BEFORE); at > sample;) line += *--at == '\n';
    for (int i = 0; i < COUNT(faults); i++) {
        sv_status status;
        assert_string_equal(first_finding(faults[i].value, &status),
                            text_format(&scratch, "%d %s harmful", line, faults[i].name));
        if (word_in(faults[i].name, "nan|infinity")) assert_int_equal(status, SV_DIFFERENT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_sample_has_no_finding),
                                       cmocka_unit_test(each_fault_is_the_first_finding)};
    return cmocka_run_group_tests(tests, read_sample, leave_scratch_folder);
}
