#include "process/isolated.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/stop.h"
#include "process/allocators.h"
#include "process/attempt.h"
#include "process/launch.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define SHELL_SIGNAL_BASE 128
#define SHUTDOWN_PAUSE_US 200000

static bool launch_external(const planned_run *run, run_request *request,
                            guarded_process *process) {
    const external_solver *external = run->solver->external;
    request->external = true;
    request->persistent = external->program.persistent;
    request->talkative = external->program.answer || external->program.moves;
    snprintf(request->extension, sizeof request->extension, "%s",
             sb_domain_extension(run->corpus->file.domain));
    snprintf(request->directory, sizeof request->directory, "%s",
             external->directory ? external->directory : "");
    const sb_request *search = &request->search;
    char cpu[64];
    char seconds[64];
    char bytes[64];
    snprintf(cpu, sizeof cpu, "SEARCHBENCH_CPU_LIMIT=%.9g", search->cpu_seconds);
    snprintf(seconds, sizeof seconds, "SEARCHBENCH_TIME_LIMIT=%.9g", search->limits.seconds);
    snprintf(bytes, sizeof bytes, "SEARCHBENCH_MEMORY_LIMIT=%" PRIu64, search->limits.bytes);
    const char *arguments[] = {cpu, seconds, bytes, "/bin/sh", "-c", external->program.command,
                               NULL};
    return guarded_run(process, request, run_instance(run), arguments + (search->cpu_seconds == 0));
}

static bool launch_worker(const planned_run *run, const run_request *request,
                          guarded_process *process, const text_list *plugins) {
    g_autofree char *environment = allocator_environment(run->solver->allocator);
    const char *fixed[] = {environment,       THIS_PROGRAM,
                           WORKER_COMMAND,    run->corpus->file.domain->name,
                           run->solver->name, run->solver->allocator};
    size_t fixed_count = sizeof fixed / sizeof *fixed;
    const char **arguments = checked_calloc(fixed_count + plugins->count + 1, sizeof *arguments);
    memcpy(arguments, fixed, sizeof fixed);
    for (size_t i = 0; i < plugins->count; i++) {
        arguments[fixed_count + i] = plugins->items[i];
    }
    bool ran = guarded_run(process, request, run_instance(run), arguments);
    free(arguments);
    return ran;
}

// A shell reports the signal that killed its command as an exit status.
static int fatal_signal(int wait_status) {
    if (WIFSIGNALED(wait_status)) {
        return WTERMSIG(wait_status);
    }
    int signal = WEXITSTATUS(wait_status) - SHELL_SIGNAL_BASE;
    return signal > 0 && signal <= SIGSYS ? signal : 0;
}

static void conclude_crash(const guard_report *report, run_attempt *attempt) {
    int length = 0;
    const char *words = last_line(attempt->errors, &length);
    const char *colon = length > 0 ? ": " : "";
    int signal = fatal_signal(report->wait_status);
    if (signal) {
        conclude(attempt, STATUS_CRASHED, "killed by signal %d (%s)%s%.*s", signal,
                 strsignal(signal), colon, length, words);
    } else {
        conclude(attempt, STATUS_CRASHED, "exited with status %d%s%.*s",
                 WEXITSTATUS(report->wait_status), colon, length, words);
    }
}

static void take_worker_result(const exchange *shared, run_attempt *attempt) {
    attempt->found = shared->reply.found;
    sb_result *result = &attempt->found.result;
    result->answer.moves = NULL;
    size_t length = (size_t)result->answer.length;
    if (result->status == SB_SOLVED && length == shared->move_count && length <= MAX_MOVES) {
        result->answer.moves = memcpy(checked_calloc(length + 1, 1), shared->moves, length);
    }
    conclude_search(attempt);
}

static run_attempt seen_from_outside(const guard_report *report) {
    bool measured = report->ending != ENDING_UNKNOWN;
    run_attempt attempt = {
        .max_rss_bytes = measured ? report->max_rss_bytes : SB_UNKNOWN,
        .found.initial_h = SB_UNKNOWN,
        .found.lower_bound = SB_UNKNOWN,
        .found.step = SB_UNKNOWN,
        .found.table_cpu_s = report->start_wall_s > 0 ? report->start_cpu_s : SB_UNKNOWN,
        .found.table_source = report->start_wall_s > 0 ? SB_TABLE_BUILT : SB_NO_TABLE,
        .found.result = {.threads = SB_UNKNOWN,
                         .expanded = SB_UNKNOWN,
                         .generated = SB_UNKNOWN,
                         .stored = SB_UNKNOWN,
                         .table_s = report->start_wall_s > 0 ? report->start_wall_s : SB_UNKNOWN,
                         .table_bytes = SB_UNKNOWN,
                         .wall_s = measured ? report->wall_s : SB_UNKNOWN,
                         .cpu_s = measured ? report->cpu_s : SB_UNKNOWN,
                         .peak_bytes = SB_UNKNOWN,
                         .allocations = SB_UNKNOWN},
    };
    for (size_t i = 0; i < SB_MAX_COUNTERS; i++) {
        attempt.found.counters[i] = SB_UNKNOWN;
    }
    return attempt;
}

static void conclude_own_exit(const planned_run *run, const exchange *shared,
                              run_attempt *attempt) {
    const external_solver *external = run->solver->external;
    if (external && external->program.persistent && shared->report.wait_status == 0) {
        conclude(attempt, STATUS_CRASHED, "it ended without printing the line '" READY_LINE "'");
        return;
    }
    if (shared->report.wait_status != 0 || (!external && shared->reply.stage != STAGE_DONE)) {
        conclude_crash(&shared->report, attempt);
        return;
    }
    if (external) {
        external_take_answer(external, run_instance(run), attempt);
    }
    if (shared->report.strays > 0 && !*attempt->note) {
        conclude(attempt, attempt->status, "processes left behind and killed: %zu",
                 shared->report.strays);
    }
}

static void interpret(const planned_run *run, const exchange *shared, run_attempt *attempt) {
    *attempt = seen_from_outside(&shared->report);
    attempt->output = capture_text(&shared->output);
    attempt->errors = capture_text(&shared->errors);
    if (shared->reply.stage == STAGE_DONE) {
        take_worker_result(shared, attempt);
    }
    switch (shared->report.ending) {
    case ENDING_BY_ITSELF:
        conclude_own_exit(run, shared, attempt);
        break;
    case ENDING_READY:
        attempt->output.length =
            (size_t)(last_line(attempt->output, &(int){0}) - attempt->output.bytes);
        attempt->output.bytes[attempt->output.length] = '\0';
        external_take_answer(run->solver->external, run_instance(run), attempt);
        break;
    case ENDING_TIME:
        conclude(attempt, STATUS_TIMEOUT, "killed at the time limit");
        break;
    case ENDING_CPU_TIME:
        attempt->found.limit = SB_LIMIT_CPU;
        conclude(attempt, STATUS_TIMEOUT, "passed the CPU limit");
        break;
    case ENDING_MEMORY:
        conclude(attempt, STATUS_MEMOUT, "resident memory passed the limit");
        break;
    case ENDING_TABLE_TIME:
        attempt->found.table_failed = true;
        conclude(attempt, STATUS_TIMEOUT, "%s within the table time limit of %g s",
                 shared->request.persistent ? "it did not print '" READY_LINE "'"
                                            : "its tables were not built",
                 shared->request.tables.seconds);
        break;
    case ENDING_TABLE_MEMORY:
        attempt->found.table_failed = true;
        conclude(attempt, STATUS_MEMOUT, "the build of its tables passed the table memory limit");
        break;
    case ENDING_FLOOD:
        conclude(attempt, STATUS_CRASHED, "wrote more than %d bytes without --answer",
                 MAX_OUTPUT_BYTES);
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

bool run_isolated(const planned_run *run, const text_list *plugins, run_request *request,
                  guarded_process *process, run_attempt *attempt, memory_trace *trace) {
    sb_request *search = &request->search;
    snprintf(request->scratch, sizeof request->scratch, "%s",
             search->scratch ? search->scratch : "");
    request->traced = trace != NULL;
    search->limits.cancel = NULL;
    search->scratch = NULL;
    solution_log *solutions = search->listener;
    search->listen = NULL;
    search->listener = NULL;
    search->alone = binding_is_plugin(run_binding(run));
    if (!(run->solver->external ? launch_external(run, request, process)
                                : launch_worker(run, request, process, plugins))) {
        guarded_close(process);
        return false;
    }
    const exchange *shared = process->shared;
    interpret(run, shared, attempt);
    for (size_t i = 0; solutions && i < shared->solutions.count && i < LOG_CAPACITY; i++) {
        log_add(solutions, shared->solutions.rows[i]);
    }
    if (solutions) {
        solutions->has_false = shared->solutions.has_false;
    }
    if (trace) {
        *trace = shared->trace;
        trace->count = trace->count <= TRACE_CAPACITY ? trace->count : 0;
    }
    bool crashed = attempt->status == STATUS_CRASHED;
    if (crashed && may_be_shutdown(&shared->report)) {
        usleep(SHUTDOWN_PAUSE_US);
    }
    if (crashed && shared->report.instance_file_error) {
        progress_tell_once("$" INSTANCE_VARIABLE " is not set, as $TMPDIR or /tmp takes no file",
                           strerror(shared->report.instance_file_error));
    }
    if (process->guard == 0) {
        guarded_close(process);
    }
    if (crashed && stop_requested()) {
        attempt_free(attempt);
        return false;
    }
    return true;
}
