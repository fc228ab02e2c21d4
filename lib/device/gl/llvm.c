#include "device/gl/llvm.h"

#include "device/gl/backend.h"

#include <limits.h>
#include <link.h>
#include <stdio.h>

typedef void (*ParseFunction)(int count, const char *const *words, const char *overview);

/* Keeps the last that was loaded, since the engine's own may be another version. */
static int find_library(struct dl_phdr_info *library, size_t size, void *path) {
    (void)size;
    if (strstr(library->dlpi_name, "/libLLVM")) snprintf(path, PATH_MAX, "%s", library->dlpi_name);
    return 0;
}

/* Loop strength reduction can take minutes over a shader with sixteen loops in a row, and shaders
 * run as fast without it. */
static void tune_once(void) {
    static const char *const words[] = {"shadervid", "-disable-lsr"};
    char path[PATH_MAX] = "";
    dl_iterate_phdr(find_library, path);
    if (!*path) return;
    /* Never closed, so that the option outlives any unloading of the driver. */
    void *library = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    const ParseFunction parse =
        (ParseFunction)library_function(library, "LLVMParseCommandLineOptions");
    if (parse) parse(COUNT(words), words, NULL);
}

void tune_llvm(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, tune_once);
}

/* GCC makes some of a library's variables unique in the process, whatever their version, and marks
 * its header for that. */
static int count_sharing(struct dl_phdr_info *library, size_t size, void *count) {
    (void)size;
    if (!strstr(library->dlpi_name, "/libLLVM")) return 0;
    const ElfW(Ehdr) *header = (void *)library->dlpi_addr; /* NOLINT(performance-no-int-to-ptr) */
    *(int *)count += header->e_ident[EI_OSABI] == ELFOSABI_GNU;
    return 0;
}

void warn_of_two_llvms(Log *log) {
    int count = 0;
    dl_iterate_phdr(count_sharing, &count);
    if (count > 1)
        warn(log, SV_DEVICE,
             "Mesa and shadervid have loaded two versions of LLVM that share variables, so the "
             "picture may be wrong; build shadervid with Mesa's LLVM, or with none");
}
