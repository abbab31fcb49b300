// From a method and an instance to a run that is ready to search.
#include "base/shared_table.h"
#include "engine/engine.h"

int sb_team_size(int wanted) {
    if (omp_get_active_level() >= omp_get_max_active_levels()) {
        return 1;
    }
    return min_int(wanted > 0 ? wanted : omp_get_num_procs(), omp_get_thread_limit());
}

void sb_equip(equipped_run *equipped, const sb_method *method, const sb_instance *instance,
              const sb_limits *limits) {
    *equipped = (equipped_run){.method = *method};
    sb_method *settled = &equipped->method;
    const sb_solver_spec *solver = &method->solver->spec;
    double *guiding_values = settled->values + sb_parameter_count(solver->parameters);
    sb_run *run = &equipped->run;
    sb_run_open(run, instance, limits);
    run->bound = sb_method_bound(method);
    if (method->heuristic == HEURISTIC_BEST) {
        settled->heuristic = instance->domain->guidance->best_heuristic(instance);
        sb_parameters_fill(sb_method_heuristic(settled)->parameters, guiding_values);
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
}

static bool fetch_table(equipped_run *equipped, const sb_table_recipe *recipe,
                        const sb_parameter *parameters, sb_context *context) {
    if (recipe == NULL) {
        return true;
    }
    table_order order = {recipe, equipped->run.instance, context->parameters,
                         sb_parameter_count(parameters), equipped->run.limits.threads};
    shared_table table;
    if (!sb_shared_table(&order, &table)) {
        return false;
    }
    context->table = table.data;
    equipped->table_s += table.seconds;
    equipped->table_bytes += table.bytes;
    equipped->table_source = joint_source(equipped->table_source, table.source);
    return true;
}

bool sb_equip_tables(equipped_run *equipped) {
    sb_run *run = &equipped->run;
    const sb_guidance *guidance = run->instance->domain->guidance;
    const sb_heuristic_spec *heuristic = sb_method_heuristic(&equipped->method);
    const sb_table_recipe *guiding = run->heuristic >= 0 && guidance->table_for != NULL
                                         ? guidance->table_for(run->instance, run->heuristic)
                                         : heuristic->table;
    return fetch_table(equipped, guiding, heuristic->parameters, &run->guide) &&
           fetch_table(equipped, run->solver->table, run->solver->parameters, &run->own);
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
