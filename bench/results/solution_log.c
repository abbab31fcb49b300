#include "results/solution_log.h"

void log_add(solution_log *log, solution_row row) {
    if (log->count == 0 || row.cost.value < log_best(log).value) {
        size_t place = log->count < LOG_CAPACITY ? log->count : LOG_CAPACITY - 1;
        log->rows[place] = row;
        log->count = place + 1;
    }
}

static void hear(const sb_milestone *milestone, void *listener) {
    solution_log *log = listener;
    const sb_domain *domain = log->instance->domain;
    sb_cost cost =
        sb_solution_cost(log->instance, milestone->answer.moves, milestone->answer.length);
    log->has_false |= cost < 0;
    if (cost >= 0) {
        log_add(log, (solution_row){.time_s = milestone->wall_s,
                                    .expanded = milestone->expanded,
                                    .cost = cost_of(domain, cost),
                                    .lower_bound = cost_of(domain, milestone->lower_bound)});
    }
}

void log_listen(solution_log *log, const sb_instance *instance, sb_request *request) {
    log->instance = instance;
    log->has_false = false;
    atomic_store_explicit(&log->count, 0, memory_order_relaxed);
    request->listen = hear;
    request->listener = log;
}
