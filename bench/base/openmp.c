#include "base/openmp.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool binds_threads(const char *variable) {
    static const char *const names[] = {
        "OMP_PROC_BIND=", "OMP_PLACES=", "GOMP_CPU_AFFINITY=", "KMP_AFFINITY="};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strncmp(variable, names[i], strlen(names[i])) == 0) {
            return true;
        }
    }
    return false;
}

// It is too early for unsetenv().
void openmp_drop_binding(int argc, char **argv, char **environment) {
    (void)argc, (void)argv;
    char **kept = environment;
    for (char **variable = environment; *variable; variable++) {
        if (!binds_threads(*variable)) {
            *kept++ = *variable;
        }
    }
    *kept = NULL;
}

void openmp_remove_traces(pid_t process) {
    char path[96];
    snprintf(path, sizeof path, "/dev/shm/__KMP_REGISTERED_LIB_%d_%u", process, getuid());
    unlink(path);
}
