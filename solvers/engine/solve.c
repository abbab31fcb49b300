// One run from start to finish: clocks, dispatch, the result, and the steps of `auto`.
#include "engine/engine.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// No search starts on a goal or a dead end.
static sb_status search_problem(sb_run *run, const sb_problem *problem, void *context) {
    (void)context;
    const sb_solver_spec *solver = run->solver;
    if (solver->solve != NULL) {
        return sb_solve_by_graph(run, problem);
    }
    if (problem->find_goal(problem, problem->start, 1) == 0) {
        run->stored = 1;
        return sb_solution(run, 0) != NULL ? SB_SOLVED : SB_MEMOUT;
    }
    if ((solver->traits & SB_INFORMED) != 0) {
        sb_state start = {0};
        problem->estimate(problem, problem->start, &start, 1, SB_NEVER);
        run->generated = (solver->traits & DEEPENS) != 0; // Published counts include the root.
        run->stored = (solver->traits & FROM_PLUGIN) == 0 || start.estimate == SB_NEVER;
        if (start.estimate == SB_NEVER) {
            return SB_UNSOLVABLE;
        }
        run->lower_bound = run->initial_h = start.estimate;
    }
    return solver->search(run, problem, &run->own);
}

static sb_status dispatch(sb_run *run, void *context) {
    return (run->solver->traits & PLAIN) != 0
               ? run->solver->search(run, NULL, &run->own)
               : sb_kernel_for(run->instance)->open(run, search_problem, context);
}

// A plugin that has searched and has a count of 0 does not keep that count.
static int64_t known_count(const sb_run *run, uint64_t count) {
    bool unsearched = run->answer.length == 0 || (run->solver->solve == NULL && run->stored == 1);
    bool kept = count != 0 || (run->solver->traits & FROM_PLUGIN) == 0 || unsearched;
    return kept ? (int64_t)count : SB_UNKNOWN;
}

static sb_limit limit_met(const sb_run *run, const sb_result *result) {
    if (run->limit != SB_LIMIT_NONE || result->status == SB_MEMOUT) {
        return run->limit != SB_LIMIT_NONE ? run->limit : SB_LIMIT_MEMORY;
    }
    return run->expanded >= run->limits.nodes                          ? SB_LIMIT_NODES
           : run->cpu_limit_s > 0 && result->cpu_s >= run->cpu_limit_s ? SB_LIMIT_CPU
                                                                       : SB_LIMIT_TIME;
}

static void fill_findings(equipped_run *equipped, sb_findings *findings) {
    sb_run *run = &equipped->run;
    sb_result *result = &findings->result;
    for (size_t i = 0; i < equipped->table_count; i++) {
        run->has_crashed |= sb_table_has_changed(equipped->tables[i], &run->trouble);
    }
    findings->crashed = run->has_crashed;
    if (run->has_crashed) {
        result->status = SB_TIMEOUT;
        run->lower_bound = SB_UNKNOWN;
    }
    sb_release_solution(run);
    if (result->status != SB_SOLVED) {
        free(run->answer.moves);
        run->answer = (sb_answer){SB_UNSOLVABLE_LENGTH, NULL};
    }
    bool finished = result->status == SB_SOLVED || result->status == SB_UNSOLVABLE;
    findings->gave_up = run->gave_up && result->status == SB_TIMEOUT && !run->has_crashed;
    findings->limit = finished || findings->gave_up ? SB_LIMIT_NONE : limit_met(run, result);
    findings->initial_h = run->initial_h;
    findings->lower_bound = finished ? SB_UNKNOWN : run->lower_bound;
    findings->table_source = equipped->table_source;
    findings->table_cpu_s = equipped->table_cpu_s;
    findings->trouble = run->trouble;
    memcpy(findings->counters, equipped->counters, sizeof findings->counters);
    result->answer = run->answer;
    result->threads = run->threads;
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
    run->listen = request->listen;
    run->listener = request->listener;
    run->scratch = request->scratch;
    run->disk_limit = request->disk_bytes;
    bool served = instance->domain == method->domain ||
                  sb_method_serves(method, instance->domain, &(sb_error){0});
    bool hopeless = guidance->is_hopeless != NULL && guidance->is_hopeless(instance);
    bool ready = served && !hopeless && sb_equip_tables(&equipped);
    sb_status status = hopeless ? SB_UNSOLVABLE : served ? run->failure : SB_TIMEOUT;

    bool has_plugin = run->own.board != NULL;
    if (has_plugin) {
        sb_watch_heap(run);
    }
    start_clocks(run, request, has_plugin);
    run->wall_start = sb_clock_seconds(CLOCK_MONOTONIC);
    run->deadline = run->wall_start + request->limits.seconds;
    if (ready) {
        status = sb_with_heuristic(run, dispatch, NULL);
    }
    double wall_s = sb_clock_seconds(CLOCK_MONOTONIC) - run->wall_start;
    double cpu_s = sb_clock_seconds(run->cpu_clock) - run->cpu_start;

    if (has_plugin && !sb_heap_stayed_within(run)) {
        status = SB_MEMOUT;
    }
    findings->table_failed = served && !hopeless && !ready;
    findings->broke_interface = (unsigned)status > SB_MEMOUT;
    findings->result = (sb_result){.status = findings->broke_interface ? SB_TIMEOUT : status,
                                   .table_s = equipped.table_s,
                                   .table_bytes = (int64_t)equipped.table_bytes,
                                   .wall_s = wall_s,
                                   .cpu_s = cpu_s + (run->alone ? 0 : run->other_threads_cpu_s)};
    fill_findings(&equipped, findings);
}

static bool is_staged(const sb_solver *solver) {
    return (solver->method->solver->traits & STAGED) != 0;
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

// A series has the number of its instances that are done, and then each step's expansions.
static uint64_t add_to_series(sb_series *series, size_t place, uint64_t more) {
    return series != NULL && place < SB_COUNT_OF(series->private_counts)
               ? __atomic_add_fetch(&series->private_counts[place], more, __ATOMIC_RELAXED)
               : 0;
}

// A table is built once going without it has cost as much, which at most doubles the time. It is
// built sooner if the instances that are left look set to cost that.
static uint64_t rent_left(sb_series *series, int step, uint64_t price) {
    uint64_t done = add_to_series(series, 0, 0);
    uint64_t left = series != NULL && series->count > done ? series->count - done : 1;
    double share = fmin(fmax((double)(done + 1) / (double)left, 0.125), 1.25);
    uint64_t rent = (uint64_t)(share * (double)price);
    return rent - min_size(rent, add_to_series(series, 1 + (size_t)step, 0));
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
    sb_cost lower_bound = SB_UNKNOWN;
    double table_cpu_s = 0;
    for (int step = 0;; step++) {
        sb_method method;
        uint64_t share = stage_method(instance, &left, step, &method);
        if (share >= AS_RENT && (share = rent_left(left.series, step, share - AS_RENT)) == 0) {
            continue;
        }
        uint64_t nodes_left = nodes > 0 ? nodes - (uint64_t)earlier.expanded : 0;
        bool last = share == 0 || (nodes_left != 0 && nodes_left <= share);
        left.limits.nodes = last ? nodes_left : share;
        search_once(&method, instance, &left, findings);
        add_to_series(left.series, 1 + (size_t)step, (uint64_t)result->expanded);
        findings->step = step;
        findings->table_failed = false; // An easier instance may never come to this step.

        bool gave_way = result->status == SB_MEMOUT ||
                        (result->status == SB_TIMEOUT && (uint64_t)result->expanded == share);
        bool in_time =
            spend(&left.limits.seconds, result->wall_s) && spend(&left.cpu_seconds, result->cpu_s);
        add_earlier_stages(result, &earlier);
        findings->table_cpu_s = table_cpu_s += findings->table_cpu_s;
        findings->table_source = source = joint_source(source, findings->table_source);
        if (findings->lower_bound != SB_UNKNOWN) {
            findings->lower_bound = lower_bound = max_cost(findings->lower_bound, lower_bound);
        }
        if (last || !gave_way || !in_time || findings->crashed) {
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
        add_to_series(asked.series, 0, 1);
    } else {
        search_once(solver->method, instance, &asked, &found);
    }
    found.result.initial_h = (int)min_cost(found.initial_h, INT_MAX);
    found.result.lower_bound = (int)min_cost(found.lower_bound, INT_MAX);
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

void sb_solver_makeup(const sb_solver *solver, const sb_instance *instance, int step,
                      sb_makeup *makeup) {
    const sb_guidance *guidance = instance->domain->guidance;
    sb_method method = *solver->method;
    if (is_staged(solver) && step >= 0) {
        stage_method(instance, &(sb_request){0}, step, &method);
    }
    sb_method_settle(&method, instance);
    bool informed = (method.solver->traits & SB_INFORMED) != 0;
    sb_makeup whole = {min_size(makeup->size, sizeof whole), method.solver->name,
                       informed ? sb_method_heuristic(&method)->name : "", ""};
    for (unsigned rules = method.pruning; rules != 0; rules &= rules - 1) {
        const char *parts[] = {*whole.pruning != '\0' ? "+" : "",
                               guidance->prunings[lowest_bit(rules)].name};
        for (size_t i = 0; i < SB_COUNT_OF(parts); i++) {
            strncat(whole.pruning, parts[i], sizeof whole.pruning - 1 - strlen(whole.pruning));
        }
    }
    memcpy(makeup, &whole, whole.size);
}
