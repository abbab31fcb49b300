#include "process/program.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#define CANNOT_EXECUTE 127

// Done here because the posix_spawn() of glibc 2.17 can do neither. Every signal is still blocked.
void leave_harness_behind(void) {
    setsid();
    for (int number = 1; number < NSIG; number++) {
        signal(number, SIG_DFL);
    }
}

// If the machine runs out of memory all the same, the kernel should pick the run, not the harness.
static void volunteer_for_oom_killer(void) {
    FILE *score = fopen("/proc/self/oom_score_adj", "we");
    if (score) {
        fputs("1000", score);
        fclose(score);
    }
}

void become_program(const run_request *request, char **argv, int output, int errors) {
    setsid(); // So that "kill 0" in the program cannot reach the guard.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    volunteer_for_oom_killer();
    dup2(request->external ? output : errors, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    if (request->external) {
        close(EXCHANGE_DESCRIPTOR);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (; *argv[0] != '/'; argv++) {
        putenv(argv[0]);
    }
    if (*request->directory && chdir(request->directory) != 0) {
        perror(request->directory);
        _exit(CANNOT_EXECUTE);
    }
    execv(argv[0], argv);
    perror(argv[0]);
    _exit(CANNOT_EXECUTE);
}
