#include "process/isolated.h"

#include "base/memory.h"
#include "base/stop.h"
#include "process/allocators.h"
#include "process/launch.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define SHELL_SIGNAL_BASE 128
#define SHUTDOWN_PAUSE_US 200000

static exchange *launch_external(const planned_run *run, const run_request *request) {
    char seconds[64];
    char bytes[64];
    snprintf(seconds, sizeof seconds, "SEARCHBENCH_TIME_LIMIT=%.9g", request->limits.seconds);
    snprintf(bytes, sizeof bytes, "SEARCHBENCH_MEMORY_LIMIT=%" PRIu64, request->limits.bytes);
    const char *arguments[] = {seconds, bytes, "/bin/sh", "-c", run->solver->command, NULL};
    return launch_guarded(request, run_instance(run), arguments);
}

static exchange *launch_worker(const planned_run *run, const run_request *request,
                               const text_list *plugins) {
    char *environment = allocator_environment(run->solver->allocator);
    const char *fixed[] = {environment,       THIS_PROGRAM,
                           WORKER_COMMAND,    run->corpus->file.domain->name,
                           run->solver->name, run->solver->allocator};
    size_t fixed_count = sizeof fixed / sizeof *fixed;
    const char **arguments = checked_calloc(fixed_count + plugins->count + 1, sizeof *arguments);
    memcpy(arguments, fixed, sizeof fixed);
    for (size_t i = 0; i < plugins->count; i++) {
        arguments[fixed_count + i] = plugins->items[i];
    }
    exchange *shared = launch_guarded(request, run_instance(run), arguments);
    free(arguments);
    free(environment);
    return shared;
}

// A shell reports the signal that killed its command as an exit status.
static int fatal_signal(int wait_status) {
    if (WIFSIGNALED(wait_status)) {
        return WTERMSIG(wait_status);
    }
    int signal = WEXITSTATUS(wait_status) - SHELL_SIGNAL_BASE;
    return signal > 0 && signal <= SIGSYS ? signal : 0;
}

static void conclude_crash(const exchange *shared, run_attempt *attempt) {
    char words[LAST_WORDS_BYTES];
    launch_last_words(shared, words);
    const char *colon = *words ? ": " : "";
    int signal = fatal_signal(shared->report.wait_status);
    if (signal) {
        conclude(attempt, STATUS_CRASHED, "killed by signal %d (%s)%s%s", signal, strsignal(signal),
                 colon, words);
    } else {
        conclude(attempt, STATUS_CRASHED, "exited with status %d%s%s",
                 WEXITSTATUS(shared->report.wait_status), colon, words);
    }
}

static void take_external_answer(const exchange *shared, const sb_instance *instance,
                                 run_attempt *attempt) {
    sb_answer answer = {0};
    sb_error error = {0};
    if (!instance->domain->parse_answer(shared->output, shared->output_length, instance, &answer,
                                        &error)) {
        conclude(attempt, STATUS_CRASHED, "its output is not an answer: %s", error.cause);
        return;
    }
    attempt->status = answer.length == SB_UNSOLVABLE_LENGTH ? STATUS_UNSOLVABLE : STATUS_SOLVED;
    attempt->result.answer = answer;
    attempt->has_moves = instance->domain->answers_have_moves;
}

static void take_worker_result(const exchange *shared, run_attempt *attempt) {
    sb_result *result = &attempt->result;
    *result = shared->reply.result;
    result->answer.moves = NULL;
    size_t length = (size_t)result->answer.length;
    if (result->status == SB_SOLVED && length == shared->output_length &&
        length <= MAX_OUTPUT_BYTES) {
        result->answer.moves = memcpy(checked_calloc(length + 1, 1), shared->output, length);
    }
    attempt->status =
        (unsigned)result->status <= SB_MEMOUT ? (run_status)result->status : STATUS_CRASHED;
    attempt->has_moves = true;
}

static run_attempt seen_from_outside(const guard_report *report) {
    bool measured = report->ending != ENDING_UNKNOWN;
    return (run_attempt){
        .max_rss_bytes = measured ? report->max_rss_bytes : SB_UNKNOWN,
        .result = {.threads = SB_UNKNOWN,
                   .initial_h = SB_UNKNOWN,
                   .lower_bound = SB_UNKNOWN,
                   .expanded = SB_UNKNOWN,
                   .generated = SB_UNKNOWN,
                   .stored = SB_UNKNOWN,
                   .table_s = SB_UNKNOWN,
                   .table_bytes = SB_UNKNOWN,
                   .wall_s = measured ? report->wall_s : SB_UNKNOWN,
                   .cpu_s = measured ? report->cpu_s : SB_UNKNOWN,
                   .peak_bytes = SB_UNKNOWN,
                   .allocations = SB_UNKNOWN},
    };
}

static void conclude_own_exit(const planned_run *run, const exchange *shared,
                              run_attempt *attempt) {
    bool external = run->solver->command != NULL;
    if (shared->report.wait_status != 0 || (!external && shared->reply.stage != STAGE_DONE)) {
        conclude_crash(shared, attempt);
        return;
    }
    if (external) {
        take_external_answer(shared, run_instance(run), attempt);
    }
    if (shared->report.strays > 0 && !*attempt->note) {
        conclude(attempt, attempt->status, "processes left behind and killed: %zu",
                 shared->report.strays);
    }
}

static void interpret(const planned_run *run, const exchange *shared, run_attempt *attempt) {
    *attempt = seen_from_outside(&shared->report);
    if (shared->reply.stage == STAGE_DONE) {
        take_worker_result(shared, attempt);
    }
    switch (shared->report.ending) {
    case ENDING_BY_ITSELF:
        conclude_own_exit(run, shared, attempt);
        break;
    case ENDING_TIME:
        conclude(attempt, STATUS_TIMEOUT, "killed at the time limit");
        break;
    case ENDING_MEMORY:
        conclude(attempt, STATUS_MEMOUT, "resident memory passed the limit");
        break;
    case ENDING_FLOOD:
        conclude(attempt, STATUS_CRASHED, "wrote more than %d bytes", MAX_OUTPUT_BYTES);
        break;
    default:
        conclude(attempt, STATUS_CRASHED, "the process that watched it was killed");
    }
}

// A batch system that cancels a job signals all its processes, and ours may hear of it last.
static bool may_be_shutdown(const guard_report *report) {
    int signal = fatal_signal(report->wait_status);
    return report->ending == ENDING_UNKNOWN || signal == SIGTERM || signal == SIGINT ||
           signal == SIGHUP || signal == SIGKILL;
}

bool run_isolated(const planned_run *run, const text_list *plugins, const sb_limits *limits,
                  run_attempt *attempt, memory_trace *trace) {
    run_request request = {
        .external = run->solver->command != NULL, .traced = trace != NULL, .limits = *limits};
    request.limits.cancel = NULL;
    exchange *shared =
        request.external ? launch_external(run, &request) : launch_worker(run, &request, plugins);
    if (!shared) {
        return false;
    }
    interpret(run, shared, attempt);
    if (trace) {
        *trace = shared->trace;
        trace->count = trace->count <= TRACE_CAPACITY ? trace->count : 0;
    }
    bool crashed = attempt->status == STATUS_CRASHED;
    if (crashed && may_be_shutdown(&shared->report)) {
        usleep(SHUTDOWN_PAUSE_US);
    }
    launch_release(shared);
    if (crashed && stop_requested()) {
        free(attempt->result.answer.moves);
        return false;
    }
    return true;
}
