// One run from start to finish: tables, clocks, dispatch and the result.
#include "engine/engine.h"
#include "kernel/guidance.h"

#include <stdlib.h>

bool sb_solver_settle(sb_solver *solver, const sb_instance *instance, int threads,
                      const shared_table **table) {
    const sb_guidance *guidance = instance->domain->guidance;
    if (solver->heuristic == HEURISTIC_BEST) {
        solver->heuristic = guidance->best_heuristic(instance);
    }
    const table_recipe *recipe =
        guidance->table_for != NULL ? guidance->table_for(instance, solver->heuristic) : NULL;
    *table = recipe != NULL ? sb_shared_table(recipe, instance->size, threads) : NULL;
    return recipe == NULL || *table != NULL;
}

sb_status sb_with_heuristic(sb_run *run, sb_status (*search)(sb_run *run, void *context),
                            void *context) {
    const sb_plugin_heuristic *heuristic = run->solver->plugin_heuristic;
    if (heuristic != NULL && heuristic->prepare != NULL) {
        run->heuristic_data = heuristic->prepare(run, run->instance);
        if (run->heuristic_data == NULL) {
            return SB_MEMOUT;
        }
    }
    sb_status status = search(run, context);
    if (heuristic != NULL && heuristic->release != NULL) {
        heuristic->release(run, run->heuristic_data);
    }
    return status;
}

static sb_status search_space(sb_run *run, const sb_space *space, void *context) {
    (void)context;
    const sb_plugin_solver *plugin = run->solver->plugin_solver;
    if (plugin == NULL) {
        run->space = space;
        return sb_kernel_for(NULL)->searches[run->solver->algorithm->id](run);
    }
    if (plugin->uses_heuristic) {
        run->initial_h = space->estimate(space, space->start);
    }
    return plugin->solve(run, space);
}

static sb_status dispatch(sb_run *run, void *context) {
    const sb_algorithm *algorithm = run->solver->algorithm;
    if (algorithm != NULL && algorithm->plain != NULL) {
        return algorithm->plain(run);
    }
    const sb_kernel *kernel = sb_kernel_for(run->instance);
    return algorithm == NULL || run->solver->indirect
               ? kernel->with_space(run, search_space, context)
               : kernel->searches[algorithm->id](run);
}

static bool is_hopeless(const sb_instance *instance) {
    const sb_guidance *guidance = instance->domain->guidance;
    return guidance->is_hopeless != NULL && guidance->is_hopeless(instance);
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
    result->initial_h = run->initial_h < SB_DEAD_END ? run->initial_h : SB_UNKNOWN;
    result->lower_bound = finished ? SB_UNKNOWN : run->lower_bound;
    result->expanded = (int64_t)run->expanded;
    result->generated = (int64_t)run->generated;
    result->stored = run->stored != 0 ? (int64_t)run->stored : SB_UNKNOWN;
    result->peak_bytes = (int64_t)run->peak_bytes;
    result->allocations = (int64_t)run->allocations;
}

static void solve_once(sb_solver solver, const sb_instance *instance, const sb_limits *limits,
                       sb_result *result) {
    const shared_table *table = NULL;
    bool hopeless = is_hopeless(instance);
    bool ready = !hopeless && sb_solver_settle(&solver, instance, limits->threads, &table);
    *result = (sb_result){.status = hopeless ? SB_UNSOLVABLE : SB_MEMOUT};
    sb_run run;
    sb_run_start(&run, &solver, instance, limits);
    if (table != NULL) {
        run.tables = table->data;
        result->table_s = table->seconds;
        result->table_bytes = (int64_t)table->bytes;
    }

    double cpu_start = sb_clock_seconds(CLOCK_THREAD_CPUTIME_ID);
    double wall_start = sb_clock_seconds(CLOCK_MONOTONIC);
    run.deadline = wall_start + limits->seconds;
    if (ready) {
        result->status = sb_with_heuristic(&run, dispatch, NULL);
    }
    result->wall_s = sb_clock_seconds(CLOCK_MONOTONIC) - wall_start;
    result->cpu_s = sb_clock_seconds(CLOCK_THREAD_CPUTIME_ID) - cpu_start + run.other_threads_cpu_s;
    fill_result(&run, result);
}

static bool is_staged(const sb_solver *solver) {
    return solver->algorithm != NULL && (solver->algorithm->traits & STAGED) != 0;
}

// Returns the step's share of expansions, which is 0 for the last.
static uint64_t stage_solver(const sb_instance *instance, int step, sb_solver *solver) {
    solver_stage stage = instance->domain->guidance->auto_stage(instance, step);
    sb_error error;
    if (!sb_solver_find(stage.solver, instance->domain, solver, &error)) {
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

static void solve_in_stages(const sb_instance *instance, const sb_limits *limits,
                            sb_result *result) {
    sb_result earlier = {.stored = SB_UNKNOWN};
    for (int step = 0;; step++) {
        sb_solver solver;
        uint64_t share = stage_solver(instance, step, &solver);
        sb_limits left = *limits;
        left.seconds -= limits->seconds > 0 ? earlier.wall_s : 0;
        left.nodes -= limits->nodes > 0 ? (uint64_t)earlier.expanded : 0;
        bool last = share == 0 || (left.nodes != 0 && left.nodes <= share);
        left.nodes = last ? left.nodes : share;
        solve_once(solver, instance, &left, result);

        bool gave_way = result->status == SB_MEMOUT ||
                        (result->status == SB_TIMEOUT && (uint64_t)result->expanded == share);
        add_earlier_stages(result, &earlier);
        if (last || !gave_way || (limits->seconds > 0 && result->wall_s >= limits->seconds)) {
            return;
        }
        earlier = *result;
    }
}

void sb_solve(const sb_solver *solver, const sb_instance *instance, const sb_limits *limits,
              sb_result *result) {
    if (is_staged(solver)) {
        solve_in_stages(instance, limits, result);
    } else {
        solve_once(*solver, instance, limits, result);
    }
}

static int64_t prepare_once(sb_solver solver, const sb_instance *instance, int threads) {
    const shared_table *table = NULL;
    sb_solver_settle(&solver, instance, threads, &table);
    return table != NULL ? (int64_t)table->bytes : 0;
}

int64_t sb_solver_prepare(const sb_solver *solver, const sb_instance *instance, int threads) {
    if (!is_staged(solver)) {
        return prepare_once(*solver, instance, threads);
    }
    int64_t bytes = 0;
    bool more = true;
    for (int step = 0; more; step++) {
        sb_solver stage;
        more = stage_solver(instance, step, &stage) != 0;
        bytes += prepare_once(stage, instance, threads);
    }
    return bytes;
}
