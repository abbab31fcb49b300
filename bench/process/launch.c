#include "process/launch.h"

#include "base/memory.h"
#include "base/stop.h"
#include "process/instance_file.h"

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

typedef struct channels {
    FILE *input;
    int exchange;
    int lifeline[2]; // Ours, then the guard's.
} channels;

// Returns a descriptor, or -1. glibc 2.17 has no memfd_create().
static int memory_file(const char *name) {
    return (int)syscall(SYS_memfd_create, name, MFD_CLOEXEC);
}

static int open_channels(channels *open, const sb_instance *instance) {
    *open = (channels){.input = fdopen(memory_file("instance"), "w+"),
                       .exchange = memory_file("exchange"),
                       .lifeline = {-1, -1}};
    if (!open->input || open->exchange < 0) {
        return errno;
    }
    if (instance) {
        instance->domain->write_corpus(open->input, instance, 1);
    }
    bool ready = fflush(open->input) == 0 && lseek(fileno(open->input), 0, SEEK_SET) == 0 &&
                 ftruncate(open->exchange, sizeof(exchange)) == 0 &&
                 socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, open->lifeline) == 0;
    return ready ? 0 : errno;
}

static void close_once(int *descriptor) {
    if (*descriptor >= 0) {
        close(*descriptor);
        *descriptor = -1;
    }
}

static void close_channels(channels *open) {
    if (open->input) {
        fclose(open->input);
    }
    close_once(&open->exchange);
    close_once(&open->lifeline[0]);
    close_once(&open->lifeline[1]);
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
static int spawn_guard(const channels *open, const char *const *arguments, pid_t *guard) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, fileno(open->input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, open->lifeline[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, open->exchange, EXCHANGE_DESCRIPTOR);

    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_USEVFORK);

    char **argv = guard_arguments(arguments);
    int failure = posix_spawn(guard, THIS_PROGRAM, &files, &attributes, argv, environ);
    free(argv);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

static int run_guard(channels *open, const char *const *arguments) {
    pid_t guard = 0;
    int failure = spawn_guard(open, arguments, &guard);
    if (failure) {
        return failure;
    }
    close_once(&open->lifeline[1]);
    struct pollfd ended = {.fd = open->lifeline[0], .events = POLLIN};
    while (!stop_requested() && poll(&ended, 1, STOP_CHECK_MS) <= 0) {
    }
    shutdown(open->lifeline[0], SHUT_RDWR);
    waitpid(guard, NULL, 0);
    return 0;
}

exchange *launch_guarded(const run_request *request, const sb_instance *instance,
                         const char *const *arguments) {
    channels open;
    exchange *shared = NULL;
    int failure = open_channels(&open, instance);
    if (!failure) {
        shared = exchange_map(open.exchange);
        failure = shared ? 0 : errno;
    }
    if (shared) {
        shared->request = *request;
        failure = run_guard(&open, arguments);
        if (request->external) {
            instance_file_remove(shared);
        }
        if (shared->report.ending == ENDING_NO_PROCESS) {
            failure = shared->report.wait_status;
        }
    }
    close_channels(&open);
    if (failure) {
        stop_because("cannot start a process: %s", strerror(failure));
    }
    if (shared && (failure || shared->report.ending == ENDING_ABANDONED)) {
        launch_release(shared);
        return NULL;
    }
    return shared;
}

void launch_release(exchange *shared) {
    munmap(shared, sizeof *shared);
}
