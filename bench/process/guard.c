// Starts one program, holds it to its limits and leaves nothing of it behind. See exchange.h.
//
// Memory is limited by watching RSS. RLIMIT_AS would refuse the address space that a JVM or a Go
// program reserves and never touches.
#include "process/exchange.h"

#include "base/clock.h"
#include "base/messages.h"
#include "process/process_tree.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

// A worker gets this long past its limit to stop by itself, which keeps its counters.
#define GRACE_S 1.0
#define GRACE_SHARE 0.05
// RSS is read as often as it takes to catch growth at this rate near the ceiling.
#define FASTEST_BYTES_PER_S 8e9
#define LEAST_PAUSE_S 0.001
#define MOST_PAUSE_S 0.1
#define PAUSE_PER_SEARCH_COST 20 // Searching /proc may take a twentieth of the time at most.
#define CANNOT_EXECUTE 127

enum { FROM_HARNESS, FROM_CHILDREN, FROM_OUTPUT, FROM_ERRORS, SOURCE_COUNT };

typedef struct guard {
    exchange *shared;
    run_request request; // A copy, which a worker's stray pointer cannot reach.
    guard_report report;
    size_t output_length;
    struct pollfd sources[SOURCE_COUNT];
    pid_t child;
    process_list family;
    double launched;
    double next_search;
    double next_weighing;
    double next_sample;
} guard;

// If the machine runs out of memory all the same, the kernel should pick the run, not the harness.
static void volunteer_for_oom_killer(void) {
    FILE *score = fopen("/proc/self/oom_score_adj", "we");
    if (score) {
        fputs("1000", score);
        fclose(score);
    }
}

static _Noreturn void become_program(const guard *self, char **argv, int output, int errors) {
    setsid(); // So that "kill 0" in the program cannot reach the guard.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    volunteer_for_oom_killer();
    dup2(self->request.external ? output : errors, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    if (self->request.external) {
        close(EXCHANGE_DESCRIPTOR);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (; *argv[0] != '/'; argv++) {
        putenv(argv[0]);
    }
    execv(argv[0], argv);
    perror(argv[0]);
    _exit(CANNOT_EXECUTE);
}

static bool launch(guard *self, char **argv) {
    sigset_t child_signal;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    int children = signalfd(-1, &child_signal, SFD_CLOEXEC);
    int output[2];
    int errors[2];
    if (children < 0 || pipe2(output, O_CLOEXEC) != 0 || pipe2(errors, O_CLOEXEC) != 0) {
        return false;
    }
    int descriptors[SOURCE_COUNT] = {STDOUT_FILENO, children, output[0], errors[0]};
    for (size_t i = 0; i < SOURCE_COUNT; i++) {
        fcntl(descriptors[i], F_SETFL, O_NONBLOCK);
        self->sources[i] = (struct pollfd){.fd = descriptors[i], .events = POLLIN};
    }

    self->launched = now();
    self->next_search = self->next_weighing = self->launched + 4 * LEAST_PAUSE_S;
    if (self->request.external) {
        self->shared->reply.started = self->launched;
        self->shared->reply.rss_ceiling = (int64_t)self->request.limits.bytes;
        self->shared->reply.stage = STAGE_SOLVING;
    }
    // We keep the pipes' writing ends, so they never signal an end: the child's exit does that.
    self->child = fork();
    if (self->child == 0) {
        become_program(self, argv, output[1], errors[1]);
    }
    return self->child > 0;
}

// Returns false once the output is too long.
static bool read_output(guard *self) {
    ssize_t length = 1;
    while (length > 0 && self->output_length <= MAX_OUTPUT_BYTES) {
        length = read(self->sources[FROM_OUTPUT].fd, self->shared->output + self->output_length,
                      MAX_OUTPUT_BYTES + 1 - self->output_length);
        self->output_length += length > 0 ? (size_t)length : 0;
    }
    return self->output_length <= MAX_OUTPUT_BYTES;
}

static void read_errors(guard *self) {
    char text[LAST_WORDS_BYTES + (1 << 16)];
    char *end = stpcpy(text, self->report.last_words);
    ssize_t length = read(self->sources[FROM_ERRORS].fd, end, sizeof text - LAST_WORDS_BYTES);
    if (length > 0) {
        end += length;
        *end = '\0';
        size_t kept = (size_t)fmin((double)(end - text), LAST_WORDS_BYTES - 1);
        memcpy(self->report.last_words, end - kept, kept + 1);
    }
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
        trace_add(trace, (memory_sample){.time_s = time - self->launched,
                                         .counted_bytes = SB_UNKNOWN,
                                         .allocated_bytes = SB_UNKNOWN,
                                         .active_bytes = SB_UNKNOWN,
                                         .resident_bytes = SB_UNKNOWN,
                                         .rss_bytes = bytes});
        self->next_sample = time + trace_interval(trace);
    }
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
    if (self->request.external && self->request.traced) {
        trace_external(self, time, bytes);
    }
    double pause = (double)(self->shared->reply.rss_ceiling - bytes) / FASTEST_BYTES_PER_S;
    self->next_weighing = fmin(time + fmax(pause, LEAST_PAUSE_S), self->next_search);
}

static double deadline(const guard *self) {
    double seconds = self->request.limits.seconds;
    double grace = self->request.external ? 0 : GRACE_S + seconds * GRACE_SHARE;
    return self->shared->reply.started + seconds + grace;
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
            if (time >= deadline(self)) {
                return ENDING_TIME;
            }
            pause = fmin(self->next_weighing, deadline(self)) - time;
        }
        struct timespec timeout = timespec_of(fmax(pause, 0));
        ppoll(self->sources, SOURCE_COUNT, &timeout, NULL);
        if (self->sources[FROM_HARNESS].revents) {
            return ENDING_ABANDONED;
        }
        if (self->sources[FROM_CHILDREN].revents && child_has_ended(self)) {
            return ENDING_BY_ITSELF;
        }
        if (!read_output(self)) {
            return ENDING_FLOOD;
        }
        read_errors(self);
    }
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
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

    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    report->cpu_s = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime) - reply->cpu_before;
    if (usage.ru_maxrss * 1024 > report->max_rss_bytes) {
        report->max_rss_bytes = usage.ru_maxrss * 1024;
    }
    read_errors(self);
    if (report->ending == ENDING_BY_ITSELF && !read_output(self)) {
        report->ending = ENDING_FLOOD;
    } else if (report->ending == ENDING_BY_ITSELF && is_too_heavy(self)) {
        report->ending = ENDING_MEMORY;
    }
    if (self->request.external) {
        self->shared->output_length = self->output_length;
    }
}

// Done here because the posix_spawn() of glibc 2.17 can do neither. Every signal is still blocked.
static void leave_harness_behind(void) {
    setsid();
    for (int number = 1; number < NSIG; number++) {
        signal(number, SIG_DFL);
    }
}

int guard_command(int argc, char **argv) {
    (void)argc;
    leave_harness_behind();
    guard self = {.shared = exchange_inherit("sb-guard")};
    self.request = self.shared->request;
    adopt_orphans();
    if (launch(&self, argv + 1)) {
        self.report.ending = watch(&self);
        close_accounts(&self);
    } else {
        self.report = (guard_report){.ending = ENDING_NO_PROCESS, .wait_status = errno};
    }
    self.shared->report = self.report;
    _exit(EXIT_DONE);
}
