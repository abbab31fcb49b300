// From a method and an instance to a run that is ready to search.
#include "engine/engine.h"

#include <omp.h>
#include <string.h>

int sb_team_size(int wanted) {
    if (omp_get_active_level() >= omp_get_max_active_levels()) {
        return 1;
    }
    return min_int(wanted > 0 ? wanted : omp_get_num_procs(), omp_get_thread_limit());
}

void sb_equip(equipped_run *equipped, const sb_method *method, const sb_instance *instance,
              const sb_limits *limits) {
    memset(equipped, 0, offsetof(equipped_run, board));
    equipped->method = *method;
    sb_method *settled = &equipped->method;
    const sb_solver_spec *solver = method->solver;
    double *guiding_values = settled->values + sb_parameter_count(solver->parameters);
    sb_run *run = &equipped->run;
    sb_run_open(run, instance, limits);
    run->bound = sb_method_bound(method);
    if (instance != NULL) { // A count from a puzzle's goals has none.
        sb_method_settle(settled, instance);
    }
    if ((solver->traits & SB_PARALLEL) != 0) {
        run->threads = sb_team_size(method->threads > 0 ? method->threads : limits->threads);
    }
    run->solver = solver;
    run->own = (sb_context){settled->values, equipped->counters, .threads = run->threads};
    run->two_way = (solver->traits & SB_TWO_WAY) != 0;
    run->heuristic = settled->heuristic;
    run->plugin_heuristic =
        method->plugin_heuristic != NULL ? &method->plugin_heuristic->spec : NULL;
    run->guide = (sb_context){
        guiding_values, equipped->counters + sb_counter_count(solver->counters), .threads = 1};
    run->pruning = method->pruning;
    run->may_walk = !method->indirect;
    run->skips_repeats =
        (solver->traits & SB_SKIPS_REPEATS) != 0 ||
        ((solver->traits & DEEPENS) != 0 && settled->values[DEEPENING_SKIP] == SKIP_REPEATS);
    if ((solver->traits & FROM_PLUGIN) != 0 || run->plugin_heuristic != NULL) {
        equipped->board.size = sizeof equipped->board;
        sb_board_describe(instance, &equipped->board);
        run->own.board = run->guide.board = &equipped->board;
    }
}

static bool fetch_table(equipped_run *equipped, const sb_table_recipe *recipe,
                        const sb_parameter *parameters, const double *values,
                        const uint8_t **data) {
    sb_run *run = &equipped->run;
    if (recipe == NULL) {
        return true;
    }
    table_order order = {recipe,
                         run->instance,
                         values,
                         sb_parameter_count(parameters),
                         run->limits.threads,
                         run->limits.cancel};
    const shared_table *table = sb_shared_table(&order);
    if (table == NULL || table->data == NULL) {
        run->limit = table != NULL ? table->limit : SB_LIMIT_MEMORY;
        run->failure = run->limit == SB_LIMIT_TIME ? SB_TIMEOUT : SB_MEMOUT;
        run->trouble = table != NULL ? table->trouble : run->trouble;
        return false;
    }
    *data = table->data;
    equipped->tables[equipped->table_count++] = table;
    equipped->table_s += table->birth.wall_s;
    equipped->table_cpu_s += table->birth.cpu_s;
    equipped->table_bytes += table->bytes;
    equipped->table_source = joint_source(equipped->table_source, table->source);
    return true;
}

bool sb_equip_tables(equipped_run *equipped) {
    static const double zeros[SB_MAX_PARAMETERS];
    sb_run *run = &equipped->run;
    const sb_guidance *guidance = run->instance->domain->guidance;
    const sb_heuristic_spec *heuristic = sb_method_heuristic(&equipped->method);
    bool is_own = run->heuristic >= 0;
    const sb_table_recipe *guiding = is_own && guidance->table_for != NULL
                                         ? guidance->table_for(run->instance, run->heuristic)
                                         : heuristic->table;
    return fetch_table(equipped, guiding, heuristic->parameters, run->guide.parameters,
                       &run->guide.table) &&
           fetch_table(equipped, run->solver->table, run->solver->parameters, run->own.parameters,
                       &run->own.table) &&
           fetch_table(equipped, run->skips_repeats ? guidance->histories : NULL,
                       is_own ? heuristic->parameters : NULL,
                       is_own ? run->guide.parameters : zeros, &run->histories);
}

sb_status sb_with_heuristic(sb_run *run, sb_status (*search)(sb_run *run, void *context),
                            void *context) {
    const sb_heuristic_spec *heuristic = run->plugin_heuristic;
    if (heuristic != NULL && heuristic->prepare != NULL) {
        run->guide.data = heuristic->prepare(run, run->instance, &run->guide);
        if (run->guide.data == NULL) {
            return SB_MEMOUT;
        }
    }
    sb_status status = search(run, context);
    if (heuristic != NULL && heuristic->release != NULL) {
        heuristic->release(run, &run->guide);
    }
    return status;
}
