#include "process/launch.h"

#include "base/memory.h"
#include "base/stop.h"

#include <errno.h>
#include <linux/memfd.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define STOP_CHECK_MS 50

// Functions here that return an int return 0 or an errno.

// Returns a descriptor, or -1. glibc 2.17 has no memfd_create().
static int memory_file(const char *name) {
    return (int)syscall(SYS_memfd_create, name, MFD_CLOEXEC);
}

static char **guard_arguments(const char *const *arguments) {
    size_t count = 0;
    while (arguments[count]) {
        count++;
    }
    char **argv = checked_calloc(count + 3, sizeof *argv);
    argv[0] = "sb-guard";
    argv[1] = GUARD_COMMAND;
    memcpy(argv + 2, arguments, count * sizeof *argv);
    return argv;
}

// The guard blocks every signal from its first moment: it must outlive whatever ends the rest.
static int spawn_guard(guarded_process *process, int lifeline, int shared,
                       const char *const *arguments) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, fileno(process->input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, lifeline, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, shared, EXCHANGE_DESCRIPTOR);

    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_USEVFORK);

    g_autofree char **argv = guard_arguments(arguments);
    int failure = posix_spawn(&process->guard, THIS_PROGRAM, &files, &attributes, argv, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

static int start(guarded_process *process, const run_request *request,
                 const char *const *arguments) {
    int shared = memory_file("exchange");
    int sockets[2] = {-1, -1};
    bool ready = shared >= 0 && ftruncate(shared, sizeof(exchange)) == 0 &&
                 socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) == 0 &&
                 (process->shared = exchange_map(shared));
    int failure = errno;
    process->lifeline = sockets[0];
    if (ready) {
        process->shared->request = *request;
        failure = spawn_guard(process, sockets[1], shared, arguments);
    }
    close(sockets[1]);
    close(shared);
    return failure;
}

static int write_input(guarded_process *process, const sb_instance *instance) {
    process->input = process->input ? process->input : fdopen(memory_file("instance"), "w+");
    if (!process->input || fseek(process->input, 0, SEEK_SET) != 0 ||
        ftruncate(fileno(process->input), 0) != 0) {
        return errno;
    }
    if (instance) {
        instance->domain->write_corpus(process->input, instance, 1);
    }
    return fflush(process->input) == 0 && lseek(fileno(process->input), 0, SEEK_SET) == 0 ? 0
                                                                                          : errno;
}

static void end_guard(guarded_process *process, bool is_external) {
    if (process->guard > 0) {
        shutdown(process->lifeline, SHUT_RDWR);
        waitpid(process->guard, NULL, 0);
        process->guard = 0;
        if (is_external) {
            instance_file_remove(process->shared);
        }
    }
}

bool guarded_run(guarded_process *process, const run_request *request, const sb_instance *instance,
                 const char *const *arguments) {
    char byte = 0;
    int failure = write_input(process, instance);
    if (!failure && process->guard > 0) {
        process->shared->request = *request;
        process->shared->report.ending = ENDING_UNKNOWN;
        send(process->lifeline, &byte, 1, MSG_NOSIGNAL);
    } else if (!failure) {
        failure = start(process, request, arguments);
    }
    if (!failure) {
        struct pollfd answered = {.fd = process->lifeline, .events = POLLIN};
        while (!stop_requested() && poll(&answered, 1, STOP_CHECK_MS) <= 0) {
        }
        if (recv(process->lifeline, &byte, 1, MSG_DONTWAIT) != 1) {
            end_guard(process, request->external);
        }
        const guard_report *report = &process->shared->report;
        failure = report->ending == ENDING_NO_PROCESS ? report->wait_status : 0;
    }
    if (failure) {
        stop_because("cannot start a process: %s", strerror(failure));
    }
    return !failure && process->shared->report.ending != ENDING_ABANDONED;
}

void guarded_close(guarded_process *process) {
    end_guard(process, true);
    if (process->shared) {
        munmap(process->shared, sizeof(exchange));
    }
    if (process->input) {
        fclose(process->input);
    }
    if (process->lifeline > 0) {
        close(process->lifeline);
    }
    *process = (guarded_process){0};
}
