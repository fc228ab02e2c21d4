/* For LD_PRELOAD. Memory cannot be made executable, as under SELinux's deny_execmem. */
#include <errno.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

int mprotect(void *start, size_t size, int access) {
    if (!(access & PROT_EXEC)) return (int)syscall(SYS_mprotect, start, size, access);
    errno = EACCES;
    return -1;
}
