#include "process/process_tree.h"

#include "base/memory.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define LINE_BYTES 256

void adopt_orphans(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

// Allocates nothing, so that weighing a process does not change its weight.
static bool read_process_file(pid_t id, const char *name, char line[LINE_BYTES]) {
    snprintf(line, LINE_BYTES, "/proc/%d/%s", id, name);
    int descriptor = open(line, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    ssize_t length = read(descriptor, line, LINE_BYTES - 1);
    close(descriptor);
    line[length > 0 ? length : 0] = '\0';
    return length > 0;
}

// statm holds the virtual size, then the resident size, in pages.
int64_t resident_bytes(pid_t id) {
    char line[LINE_BYTES];
    const char *resident = read_process_file(id, "statm", line) ? strchr(line, ' ') : NULL;
    return resident ? strtoll(resident, NULL, 10) * sysconf(_SC_PAGESIZE) : 0;
}

// The numbers of stat, which begins "ID (NAME) STATE", where NAME may hold anything.
enum { STAT_PARENT, STAT_SESSION = 2, STAT_CHILDREN_TIME = 12, STAT_NUMBERS = 14 };

static bool read_stat(pid_t id, long numbers[STAT_NUMBERS]) {
    char line[LINE_BYTES];
    char *rest = read_process_file(id, "stat", line) ? strrchr(line, ')') : NULL;
    if (!rest) {
        return false;
    }
    rest += strlen(") S ");
    for (size_t i = 0; i < STAT_NUMBERS; i++) {
        numbers[i] = strtol(rest, &rest, 10);
    }
    return true;
}

static bool read_process(pid_t id, process *found) {
    long numbers[STAT_NUMBERS];
    if (!read_stat(id, numbers)) {
        return false;
    }
    *found = (process){id, (pid_t)numbers[STAT_PARENT], (pid_t)numbers[STAT_SESSION]};
    return true;
}

// Its own clock is far finer than the ticks of stat.
double process_cpu_seconds(pid_t id) {
    long numbers[STAT_NUMBERS] = {0};
    read_stat(id, numbers);
    clockid_t clock = 0;
    struct timespec own = {0};
    if (clock_getcpuclockid(id, &clock) == 0) {
        clock_gettime(clock, &own);
    }
    long ticks = numbers[STAT_CHILDREN_TIME] + numbers[STAT_CHILDREN_TIME + 1];
    return (double)own.tv_sec + (double)own.tv_nsec * 1e-9 +
           (double)ticks / (double)sysconf(_SC_CLK_TCK);
}

static process_list find_all(void) {
    process_list all = {0};
    DIR *folder = opendir("/proc");
    if (!folder) {
        return all;
    }
    for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        process found;
        pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
        if (id > 0 && read_process(id, &found)) {
            *PUSH(all) = found;
        }
    }
    closedir(folder);
    return all;
}

process_list find_descendants(void) {
    process_list all = find_all();
    // Breadth first: the descendants found so far gather at the front.
    size_t found = 0;
    for (size_t visited = 0; visited <= found; visited++) {
        pid_t parent = visited == 0 ? getpid() : all.items[visited - 1].id;
        for (size_t i = found; i < all.count; i++) {
            if (all.items[i].parent == parent) {
                process child = all.items[i];
                all.items[i] = all.items[found];
                all.items[found++] = child;
            }
        }
    }
    all.count = found;
    return all;
}

// Only children are signalled: until we reap one, its id cannot pass to another process.
static size_t end_children(void) {
    process_list below = find_descendants();
    size_t killed = 0;
    for (size_t i = 0; i < below.count; i++) {
        process child = below.items[i];
        if (child.parent == getpid() && child.session != getsid(0) &&
            kill(child.id, SIGKILL) == 0) {
            killpg(child.id, SIGKILL);
            below.items[killed++] = child;
        }
    }
    for (size_t i = 0; i < killed; i++) {
        waitpid(below.items[i].id, NULL, 0);
    }
    free(below.items);
    return killed;
}

static bool has_children(void) {
    siginfo_t unused;
    return waitid(P_ALL, 0, &unused, WEXITED | WNOHANG | WNOWAIT) == 0;
}

size_t end_descendants(void) {
    size_t total = 0;
    for (size_t ended = 1; ended > 0 && has_children(); total += ended) {
        ended = end_children();
    }
    return total;
}
