#include "run/pinning.h"

#include "base/messages.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define CORE_FOLDER "/sys/devices/system/cpu/cpu%d"

static bool is_first_sibling(int core) {
    char text[96];
    snprintf(text, sizeof text, CORE_FOLDER "/topology/thread_siblings_list", core);
    FILE *siblings = fopen(text, "re");
    if (!siblings) {
        return true;
    }
    bool first = !fgets(text, sizeof text, siblings) || strtol(text, NULL, 10) == core;
    fclose(siblings);
    return first;
}

// The kernel's folder for a core serves as its lock: every user can take it, nothing is written,
// and it ends with the process. False if another holds it.
static bool lock_core(int core, int *lock) {
    char path[64];
    snprintf(path, sizeof path, CORE_FOLDER, core);
    *lock = open(path, O_RDONLY | O_CLOEXEC);
    if (*lock >= 0 && flock(*lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(*lock);
        return false;
    }
    return true;
}

// Moves the cores that it takes from `left` to the claims.
static void take_cores(core_claims *claims, cpu_set_t *left, int jobs, bool only_first_siblings,
                       bool shared) {
    for (size_t core = 0; core < CPU_SETSIZE && claims->count < jobs; core++) {
        int lock = -1;
        if (CPU_ISSET(core, left) && (!only_first_siblings || is_first_sibling((int)core)) &&
            (shared || lock_core((int)core, &lock))) {
            CPU_CLR(core, left);
            claims->locks[claims->count] = lock;
            claims->cores[claims->count++] = (int)core;
        }
    }
}

void cores_claim(core_claims *claims, int jobs) {
    if (sched_getaffinity(0, sizeof claims->allowed, &claims->allowed) != 0) {
        die(EXIT_FAILED, "cannot tell which cores to pin to: %s", strerror(errno));
    }
    claims->count = 0;
    cpu_set_t left = claims->allowed;
    take_cores(claims, &left, jobs, true, false);
    take_cores(claims, &left, jobs, false, false);
    int own = claims->count;
    take_cores(claims, &left, jobs, false, true);
    if (claims->count > own) {
        progress_tell_once("--pin", "other searchbench processes hold the cores, so jobs share "
                                    "them and wall times will be too long");
    }
}

void cores_release(const core_claims *claims) {
    for (int i = 0; i < claims->count; i++) {
        if (claims->locks[i] >= 0) {
            close(claims->locks[i]);
        }
    }
}

void pin_to_core(const core_claims *claims, int job) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)claims->cores[job % claims->count], &one);
    sched_setaffinity(0, sizeof one, &one);
}

void unpin(const core_claims *claims) {
    sched_setaffinity(0, sizeof claims->allowed, &claims->allowed);
}
