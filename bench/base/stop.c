#include "base/stop.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/messages.h"

#include <searchbench/search.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define FAILURE (-1)
#define TIME_UP (-2)
#define SAME_REQUEST_S 0.1

static volatile sig_atomic_t cause; // 0, a signal, FAILURE or TIME_UP.

static void die_of(int number) {
    leftovers_remove();
    signal(number, SIG_DFL);
    raise(number);
}

// timeout(1) sends its signal twice in a row, which is not a user who insists.
static void note_signal(int number) {
    static _Atomic double first;
    if (cause <= 0) {
        first = now();
        cause = number;
    } else if (now() - first > SAME_REQUEST_S) {
        die_of(number);
    }
}

void stop_on_signals(void) {
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) { // Under nohup it stays ignored.
        sigaction(SIGHUP, &action, NULL);
    }
}

void stop_because(const char *format, ...) {
    if (__sync_bool_compare_and_swap(&cause, 0, FAILURE) ||
        __sync_bool_compare_and_swap(&cause, TIME_UP, FAILURE)) {
        char text[1024];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(text, sizeof text, format, arguments);
        va_end(arguments);
        progress_interrupt(text);
    }
}

void stop_as_planned(void) {
    __sync_bool_compare_and_swap(&cause, 0, TIME_UP);
}

bool stop_is_planned(void) {
    return cause == TIME_UP;
}

bool stop_requested(void) {
    return cause != 0;
}

const volatile int *stop_flag(void) {
    return &cause;
}

void stop_pass_signal_on(void) {
    if (cause > 0) {
        fflush(stdout);
        openmp_remove_traces(getpid());
        die_of(cause);
    }
}

_Thread_local const char *solver_at_work;

static void write_error(const char *text) {
    ssize_t ignored = write(STDERR_FILENO, text, strlen(text));
    (void)ignored;
}

static void explain_crash(int signal) {
    const char *table = sb_changed_table();
    if (table) {
        write_error("\nsearchbench: the cached table ");
        write_error(table);
        write_error(" changed while it was in use\n");
        _exit(EXIT_FAILED);
    }
    if (solver_at_work) {
        write_error("\nsearchbench: ");
        write_error(solver_at_work);
        write_error(" crashed; with --isolate a crash costs only its own row\n");
    }
    raise(signal);
}

void explain_crashes(void) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    struct sigaction action = {.sa_handler = explain_crash, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        sigaction(signals[i], &action, NULL);
    }
}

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
