// One run from start to finish: clocks, dispatch, the result, and the steps of `auto`.
#include "engine/engine.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static sb_status search_graph(sb_run *run, const sb_graph *graph, void *context) {
    const solver_entry *solver = context;
    if (solver->spec.solve == NULL) {
        run->graph = graph;
        return sb_kernel_for(run->instance, true)->searches[solver->id](run);
    }
    if ((solver->spec.traits & SB_INFORMED) != 0) {
        int h = graph->estimate(graph, graph->start);
        run->initial_h = h != SB_NO_WAY ? h : SB_UNKNOWN;
    }
    return solver->spec.solve(run, graph, &run->own);
}

static sb_status dispatch(sb_run *run, void *context) {
    const sb_method *method = context;
    const solver_entry *solver = method->solver;
    if (solver->plain != NULL) {
        return solver->plain(run);
    }
    const sb_kernel *kernel = sb_kernel_for(run->instance, false);
    return solver->spec.solve != NULL || method->indirect || kernel->searches[solver->id] == NULL
               ? kernel->with_graph(run, search_graph, (void *)solver)
               : kernel->searches[solver->id](run);
}

// A plugin that has searched and has a count of 0 does not keep that count.
static int64_t known_count(const sb_run *run, uint64_t count) {
    bool kept = count != 0 || run->solver->solve == NULL || run->answer.length == 0;
    return kept ? (int64_t)count : SB_UNKNOWN;
}

static void fill_result(sb_run *run, sb_result *result) {
    sb_release_solution(run);
    if (result->status != SB_SOLVED) {
        free(run->answer.moves);
        run->answer = (sb_answer){SB_UNSOLVABLE_LENGTH, NULL};
    }
    bool finished = result->status == SB_SOLVED || result->status == SB_UNSOLVABLE;
    result->answer = run->answer;
    result->threads = run->threads;
    result->initial_h = run->initial_h;
    result->lower_bound = finished ? SB_UNKNOWN : run->lower_bound;
    result->expanded = known_count(run, run->expanded);
    result->generated = known_count(run, run->generated);
    result->stored = run->stored != 0 ? (int64_t)run->stored : SB_UNKNOWN;
    result->peak_bytes = (int64_t)run->peak_bytes;
    result->allocations = (int64_t)run->allocations;
}

// A built-in solver's threads are counted one by one, which leaves out the caller's other threads.
static void start_clocks(sb_run *run, const sb_request *request, bool is_plugin) {
    run->alone = request->alone && is_plugin;
    run->cpu_limit_s = request->cpu_seconds;
    run->cpu_clock = run->alone ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_THREAD_CPUTIME_ID;
    if (!run->alone && run->threads > 1) {
        pthread_getcpuclockid(pthread_self(), &run->cpu_clock);
    }
    run->cpu_start = sb_clock_seconds(run->cpu_clock);
}

static void search_once(const sb_method *method, const sb_instance *instance,
                        const sb_request *request, sb_findings *findings) {
    const sb_guidance *guidance = instance->domain->guidance;
    equipped_run equipped;
    sb_run *run = &equipped.run;
    sb_equip(&equipped, method, instance, &request->limits);
    run->scratch = request->scratch;
    run->disk_limit = request->disk_bytes;
    bool served = instance->domain == method->domain ||
                  sb_method_serves(method, instance->domain, &(sb_error){0});
    bool hopeless = guidance->is_hopeless != NULL && guidance->is_hopeless(instance);
    bool ready = served && !hopeless && sb_equip_tables(&equipped);
    sb_status status = hopeless ? SB_UNSOLVABLE : served ? SB_MEMOUT : SB_TIMEOUT;

    start_clocks(run, request, run->solver->solve != NULL || run->plugin_heuristic != NULL);
    double wall_start = sb_clock_seconds(CLOCK_MONOTONIC);
    run->deadline = wall_start + request->limits.seconds;
    if (ready) {
        status = sb_with_heuristic(run, dispatch, &equipped.method);
    }
    double wall_s = sb_clock_seconds(CLOCK_MONOTONIC) - wall_start;
    double cpu_s = sb_clock_seconds(run->cpu_clock) - run->cpu_start;

    findings->broke_interface = (unsigned)status > SB_MEMOUT;
    findings->result = (sb_result){.status = findings->broke_interface ? SB_TIMEOUT : status,
                                   .table_s = equipped.table_s,
                                   .table_bytes = (int64_t)equipped.table_bytes,
                                   .wall_s = wall_s,
                                   .cpu_s = cpu_s + (run->alone ? 0 : run->other_threads_cpu_s)};
    findings->table_source = equipped.table_source;
    findings->trouble = run->trouble;
    memcpy(findings->counters, equipped.counters, sizeof findings->counters);
    fill_result(run, &findings->result);
}

static bool is_staged(const sb_solver *solver) {
    return (solver->method->solver->spec.traits & STAGED) != 0;
}

// Returns the step's share of expansions, which is 0 for the last.
static uint64_t stage_method(const sb_instance *instance, const sb_request *request, int step,
                             sb_method *method) {
    const sb_guidance *guidance = instance->domain->guidance;
    solver_stage stage = request->eager && guidance->eager_stage != NULL
                             ? guidance->eager_stage(instance, step, request->limits.bytes)
                             : guidance->auto_stage(instance, step);
    sb_error error;
    if (!sb_method_parse(stage.solver, instance->domain, false, method, &error)) {
        abort(); // A puzzle's own steps must name real solvers.
    }
    return stage.expansions;
}

static int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static void add_earlier_stages(sb_result *result, const sb_result *earlier) {
    result->expanded += earlier->expanded;
    result->generated += earlier->generated;
    result->allocations += earlier->allocations;
    result->wall_s += earlier->wall_s;
    result->cpu_s += earlier->cpu_s;
    result->table_s += earlier->table_s;
    result->table_bytes += earlier->table_bytes;
    result->stored = larger(result->stored, earlier->stored);
    result->peak_bytes = larger(result->peak_bytes, earlier->peak_bytes);
    if (result->lower_bound != SB_UNKNOWN) {
        result->lower_bound = max_int(result->lower_bound, earlier->lower_bound);
    }
}

// Takes what a step has used from a limit, where 0 is none. False if nothing is left.
static bool spend(double *limit, double used) {
    return *limit <= 0 || (*limit -= used) > 0;
}

static void search_in_stages(const sb_instance *instance, sb_request left, sb_findings *findings) {
    sb_result *result = &findings->result;
    sb_result earlier = {.stored = SB_UNKNOWN};
    sb_table_source source = SB_NO_TABLE;
    uint64_t nodes = left.limits.nodes;
    for (int step = 0;; step++) {
        sb_method method;
        uint64_t share = stage_method(instance, &left, step, &method);
        uint64_t nodes_left = nodes > 0 ? nodes - (uint64_t)earlier.expanded : 0;
        bool last = share == 0 || (nodes_left != 0 && nodes_left <= share);
        left.limits.nodes = last ? nodes_left : share;
        search_once(&method, instance, &left, findings);

        bool gave_way = result->status == SB_MEMOUT ||
                        (result->status == SB_TIMEOUT && (uint64_t)result->expanded == share);
        bool in_time =
            spend(&left.limits.seconds, result->wall_s) && spend(&left.cpu_seconds, result->cpu_s);
        add_earlier_stages(result, &earlier);
        findings->table_source = source = joint_source(source, findings->table_source);
        if (last || !gave_way || !in_time) {
            return;
        }
        earlier = *result;
    }
}

void sb_search(const sb_solver *solver, const sb_instance *instance, const sb_request *request,
               sb_findings *findings) {
    sb_request asked = {0};
    sb_findings found = {.size = min_size(findings->size, sizeof found)};
    memcpy(&asked, request, min_size(request->size, sizeof asked));
    if (is_staged(solver)) {
        search_in_stages(instance, asked, &found);
    } else {
        search_once(solver->method, instance, &asked, &found);
    }
    memcpy(findings, &found, found.size);
}

void sb_solve(const sb_solver *solver, const sb_instance *instance, const sb_limits *limits,
              sb_result *result) {
    sb_findings findings = {.size = sizeof findings};
    sb_search(solver, instance, &(sb_request){.size = sizeof(sb_request), .limits = *limits},
              &findings);
    *result = findings.result;
}

static int64_t prepare_once(const sb_method *method, const sb_instance *instance, int threads) {
    equipped_run equipped;
    sb_equip(&equipped, method, instance, &(sb_limits){.threads = threads});
    sb_equip_tables(&equipped);
    return (int64_t)equipped.table_bytes;
}

int64_t sb_solver_prepare(const sb_solver *solver, const sb_instance *instance, int threads) {
    if (!is_staged(solver)) {
        return prepare_once(solver->method, instance, threads);
    }
    int64_t bytes = 0;
    bool more = true;
    for (int step = 0; more; step++) {
        sb_method stage;
        more = stage_method(instance, &(sb_request){0}, step, &stage) != 0;
        bytes += prepare_once(&stage, instance, threads);
    }
    return bytes;
}
