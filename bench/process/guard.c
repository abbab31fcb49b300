// Starts one program, holds it to its limits and leaves nothing of it behind. See exchange.h.
//
// Memory is limited by watching RSS. RLIMIT_AS would refuse the address space that a JVM or a Go
// program reserves and never touches.
#include "base/clock.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/messages.h"
#include "base/stop.h"
#include "process/exchange.h"
#include "process/process_tree.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

static bool make_folder(char folder[PATH_MAX]) {
    const char *chosen = getenv("TMPDIR");
    g_autofree char *above = realpath(chosen && *chosen ? chosen : P_tmpdir, NULL);
    bool made = above && snprintf(folder, PATH_MAX, "%s/searchbench-XXXXXX", above) < PATH_MAX &&
                mkdtemp(folder);
    if (!made) {
        *folder = '\0';
    }
    return made;
}

// Copies standard input, rewinds it and sets the variable. Returns 0 or an errno.
static int instance_file_make(exchange *shared) {
    unsetenv(INSTANCE_VARIABLE);
    if (!make_folder(shared->instance_folder)) {
        return errno;
    }
    g_autofree char *path =
        checked_format("%s/instance.%s", shared->instance_folder, shared->request.extension);
    FILE *out = fopen(path, "we");
    rewind(stdin);
    bool copied = out && stream_copy(stdin, out);
    int failure = file_close(out) && copied ? setenv(INSTANCE_VARIABLE, path, 1) : errno;
    lseek(STDIN_FILENO, 0, SEEK_SET);
    return failure;
}

#define CANNOT_EXECUTE 127

// Done here because the posix_spawn() of glibc 2.17 can do neither. Every signal is still blocked.
static void leave_harness_behind(void) {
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

// `argv` is [NAME=VALUE]... PROGRAM [ARGUMENT]...
static _Noreturn void become_program(const run_request *request, char **argv, int output,
                                     int errors) {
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

// A worker gets this long past its limit to stop by itself, which keeps its counters.
#define GRACE_S 1.0
#define GRACE_SHARE 0.05
// RSS is read as often as it takes to catch growth at this rate near the ceiling.
#define FASTEST_BYTES_PER_S 8e9
#define LEAST_PAUSE_S 0.001
#define MOST_PAUSE_S 0.1
#define PAUSE_PER_SEARCH_COST 20 // Searching /proc may take a twentieth of the time at most.

enum { FROM_HARNESS, FROM_CHILDREN, FROM_OUTPUT, FROM_ERRORS, SOURCE_COUNT };

typedef struct guard {
    exchange *shared;
    run_request request; // A copy, which a worker's stray pointer cannot reach.
    guard_report report;
    struct pollfd sources[SOURCE_COUNT];
    int input; // Of a persistent program.
    pid_t child;
    process_list family;
    double launched;
    double next_search;
    double next_weighing;
    double next_sample;
} guard;

static bool launch(guard *self, char **argv) {
    sigset_t child_signal;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    int children = signalfd(-1, &child_signal, SFD_CLOEXEC);
    int output[2];
    int errors[2];
    int input[2];
    if (children < 0 || pipe2(output, O_CLOEXEC) != 0 || pipe2(errors, O_CLOEXEC) != 0 ||
        pipe2(input, O_CLOEXEC) != 0) {
        return false;
    }
    int descriptors[SOURCE_COUNT] = {STDOUT_FILENO, children, output[0], errors[0]};
    for (size_t i = 0; i < SOURCE_COUNT; i++) {
        fcntl(descriptors[i], F_SETFL, O_NONBLOCK);
        self->sources[i] = (struct pollfd){.fd = descriptors[i], .events = POLLIN};
    }

    self->launched = now();
    self->next_search = self->next_weighing = self->launched + 4 * LEAST_PAUSE_S;
    self->input = input[1];
    if (self->request.external && !self->request.persistent) {
        self->shared->reply.started = self->launched;
        self->shared->reply.rss_ceiling = (int64_t)self->request.search.limits.bytes;
        self->shared->reply.stage = STAGE_SOLVING;
    }
    // We keep the pipes' writing ends, so they never signal an end: the child's exit does that.
    self->child = fork();
    if (self->child == 0) {
        dup2(self->request.persistent ? input[0] : STDIN_FILENO, STDIN_FILENO);
        become_program(&self->request, argv, output[1], errors[1]);
    }
    return self->child > 0;
}

// Returns false once the output is too long.
static bool read_streams(guard *self) {
    capture_read(&self->shared->output, self->sources[FROM_OUTPUT].fd);
    capture_read(&self->shared->errors, self->sources[FROM_ERRORS].fd);
    return self->request.talkative || self->shared->output.total <= MAX_OUTPUT_BYTES;
}

// Also reaps the orphans that end on the way.
static bool child_has_ended(guard *self) {
    struct signalfd_siginfo unused;
    if (read(self->sources[FROM_CHILDREN].fd, &unused, sizeof unused) < 0) {
        return false;
    }
    for (;;) {
        pid_t ended = waitpid(-1, &self->report.wait_status, WNOHANG);
        if (ended <= 0 || ended == self->child) {
            return ended == self->child;
        }
    }
}

// Often at first, when a shell starts its commands; then seldom, since it is costly.
static void search_family(guard *self) {
    double began = now();
    free(self->family.items);
    self->family = find_descendants();
    double pause = fmin(began - self->launched, MOST_PAUSE_S);
    self->next_search = began + fmax(pause, (now() - began) * PAUSE_PER_SEARCH_COST);
}

static void trace_external(guard *self, double time, int64_t bytes) {
    memory_trace *trace = &self->shared->trace;
    if (time >= self->next_sample) {
        trace_add(trace, (memory_sample){.time_s = time - self->shared->reply.started,
                                         .counted_bytes = SB_UNKNOWN,
                                         .allocated_bytes = SB_UNKNOWN,
                                         .active_bytes = SB_UNKNOWN,
                                         .resident_bytes = SB_UNKNOWN,
                                         .rss_bytes = bytes});
        self->next_sample = time + trace_interval(trace);
    }
}

// Parents come first in the list, so a child that is reaped meanwhile is not counted twice.
static double family_cpu_seconds(const guard *self) {
    struct rusage reaped;
    getrusage(RUSAGE_CHILDREN, &reaped);
    double seconds = cpu_seconds_of(&reaped) - self->shared->reply.cpu_before;
    for (size_t i = 0; i < self->family.count; i++) {
        seconds += process_cpu_seconds(self->family.items[i].id);
    }
    return seconds;
}

static void weigh_family(guard *self, double time) {
    if (time >= self->next_search) {
        search_family(self);
    }
    int64_t bytes = 0;
    for (size_t i = 0; i < self->family.count; i++) {
        bytes += resident_bytes(self->family.items[i].id);
    }
    if (bytes > self->report.max_rss_bytes) {
        self->report.max_rss_bytes = bytes;
    }
    if (self->request.search.cpu_seconds > 0) {
        self->report.cpu_s = family_cpu_seconds(self);
    }
    if (self->request.external && self->request.traced) {
        trace_external(self, time, bytes);
    }
    double pause = (double)(self->shared->reply.rss_ceiling - bytes) / FASTEST_BYTES_PER_S;
    self->next_weighing =
        fmin(time + fmin(fmax(pause, LEAST_PAUSE_S), MOST_PAUSE_S), self->next_search);
}

static double with_grace(const guard *self, double seconds) {
    return seconds + (self->request.external ? 0 : GRACE_S + seconds * GRACE_SHARE);
}

static double deadline(const guard *self) {
    return self->shared->reply.started + with_grace(self, self->request.search.limits.seconds);
}

static bool is_too_busy(const guard *self) {
    double limit = self->request.search.cpu_seconds;
    return limit > 0 && self->report.cpu_s > with_grace(self, limit);
}

static bool is_too_heavy(const guard *self) {
    return self->shared->reply.stage != STAGE_PREPARING &&
           self->report.max_rss_bytes > self->shared->reply.rss_ceiling;
}

static run_ending watch(guard *self) {
    for (;;) {
        double pause = 5 * LEAST_PAUSE_S;
        if (self->shared->reply.stage != STAGE_PREPARING) {
            double time = now();
            if (time >= self->next_weighing) {
                weigh_family(self, time);
            }
            if (is_too_heavy(self)) {
                return ENDING_MEMORY;
            }
            if (is_too_busy(self)) {
                return ENDING_CPU_TIME;
            }
            if (time >= deadline(self)) {
                return ENDING_TIME;
            }
            pause = fmin(self->next_weighing, deadline(self)) - time;
        } else if (now() - self->launched > with_grace(self, self->request.tables.seconds)) {
            return ENDING_TABLE_TIME;
        } else if (resident_bytes(self->child) - BASE_BYTES > (int64_t)self->request.tables.bytes) {
            return ENDING_TABLE_MEMORY;
        }
        struct timespec timeout = timespec_of(fmax(pause, 0));
        ppoll(self->sources, SOURCE_COUNT, &timeout, NULL);
        if (self->sources[FROM_HARNESS].revents) {
            return ENDING_ABANDONED;
        }

        if (!read_streams(self)) {
            return ENDING_FLOOD;
        }
        if (self->request.persistent && capture_ends_in(&self->shared->output, READY_LINE)) {
            return ENDING_READY;
        }
        if (self->sources[FROM_CHILDREN].revents && child_has_ended(self)) {
            return ENDING_BY_ITSELF;
        }
    }
}

// Once every descendant is reaped, the kernel's totals cover them all, and the peak between looks.
static void close_accounts(guard *self) {
    guard_report *report = &self->report;
    const run_reply *reply = &self->shared->reply;
    report->wall_s = now() - fmax(reply->started, self->launched);
    if (report->ending != ENDING_BY_ITSELF) {
        killpg(self->child, SIGKILL);
    }
    report->strays = end_descendants();
    openmp_remove_traces(self->child);
    for (size_t i = 0; i < self->family.count; i++) {
        openmp_remove_traces(self->family.items[i].id);
    }

    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    report->cpu_s = cpu_seconds_of(&usage) - reply->cpu_before;
    int64_t peak = usage.ru_maxrss * 1024;
    report->max_rss_bytes =
        MAX(report->max_rss_bytes, peak > reply->peak_before ? peak : reply->rss_before);
    bool flooded = !read_streams(self);
    if (report->ending == ENDING_BY_ITSELF) {
        report->ending = flooded              ? ENDING_FLOOD
                         : is_too_heavy(self) ? ENDING_MEMORY
                         : is_too_busy(self)  ? ENDING_CPU_TIME
                                              : ENDING_BY_ITSELF;
    }
}

static void begin_round(guard *self) {
    exchange *shared = self->shared;
    instance_file_remove(shared);
    self->report.instance_file_error = instance_file_make(shared);
    self->request = shared->request;
    shared->output.total = shared->errors.total = 0;
    shared->trace = (memory_trace){0};
    self->report.cpu_s = 0;
    self->report.max_rss_bytes = 0;
    shared->reply.cpu_before += family_cpu_seconds(self);
    shared->reply.rss_ceiling = (int64_t)self->request.search.limits.bytes;
    shared->reply.stage = STAGE_SOLVING;
    shared->reply.started = now();
    self->next_weighing = shared->reply.started + LEAST_PAUSE_S;
    dprintf(self->input, "%s\n", getenv(INSTANCE_VARIABLE) ? getenv(INSTANCE_VARIABLE) : "");
}

// Gives a persistent program one instance after another, until it or the harness ends.
static run_ending serve(guard *self) {
    guard_report *report = &self->report;
    run_ending ending = watch(self);
    report->start_wall_s = now() - self->launched;
    search_family(self);
    report->start_cpu_s = family_cpu_seconds(self);
    while (ending == ENDING_READY) {
        begin_round(self);
        if ((ending = watch(self)) != ENDING_READY) {
            break;
        }
        report->wall_s = now() - self->shared->reply.started;
        weigh_family(self, now());
        report->cpu_s = family_cpu_seconds(self);
        if (is_too_heavy(self) || is_too_busy(self)) {
            return is_too_heavy(self) ? ENDING_MEMORY : ENDING_CPU_TIME;
        }
        report->ending = ENDING_READY;
        self->shared->report = *report;
        char byte = 0;
        if (write(STDOUT_FILENO, &byte, 1) != 1 || poll(&self->sources[FROM_HARNESS], 1, -1) != 1 ||
            read(STDOUT_FILENO, &byte, 1) != 1) {
            return ENDING_ABANDONED;
        }
    }
    return ending;
}

int guard_command(int argc, char **argv) {
    (void)argc;
    leave_harness_behind();
    guard self = {.shared = exchange_inherit("sb-guard")};
    self.request = self.shared->request;
    adopt_orphans();
    if (self.request.external && !self.request.persistent) {
        self.report.instance_file_error = instance_file_make(self.shared);
    }
    if (launch(&self, argv + 1)) {
        self.report.ending = self.request.persistent ? serve(&self) : watch(&self);
        close_accounts(&self);
    } else {
        self.report = (guard_report){.ending = ENDING_NO_PROCESS, .wait_status = errno};
    }
    if (self.request.external) {
        instance_file_remove(self.shared);
    }
    self.shared->report = self.report;
    _exit(EXIT_DONE);
}
