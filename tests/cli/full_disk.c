// With LD_PRELOAD, a disk that is full after 50,000 bytes of any one file.
#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { ROOM = 50000 };

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved
ssize_t pwrite(int file, const void *bytes, size_t count, off_t offset) {
    if (offset >= ROOM) {
        errno = ENOSPC;
        return -1;
    }
    size_t left = (size_t)(ROOM - offset);
    return syscall(SYS_pwrite64, file, bytes, count < left ? count : left, offset);
}
