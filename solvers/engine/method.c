// What a solver is once its name has been read: what it serves, promises and declares.
#include "base/text.h"
#include "engine/engine.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

const sb_heuristic_spec *sb_method_heuristic(const sb_method *method) {
    if (method->plugin_heuristic != NULL) {
        return &method->plugin_heuristic->spec;
    }
    return method->heuristic >= 0 ? &method->domain->guidance->heuristics[method->heuristic]
                                  : &sb_zero_heuristic;
}

// Those that every heuristic has that the method may use.
static unsigned heuristic_traits(const sb_method *method) {
    const sb_guidance *guidance = method->domain->guidance;
    unsigned traits = sb_method_heuristic(method)->traits;
    for (size_t i = 0; method->heuristic == HEURISTIC_BEST && i < guidance->heuristic_count; i++) {
        unsigned own = guidance->heuristics[i].traits;
        traits &= (own & IN_BATCHES) == 0 ? own : traits; // It is chosen only where it may be.
    }
    return method->plugin_heuristic != NULL ? traits : traits | SB_COSTS;
}

static bool has_backward_side(const sb_domain *domain) {
    unsigned traits = 0;
    for (size_t i = 0; i < domain->guidance->heuristic_count; i++) {
        traits |= domain->guidance->heuristics[i].traits;
    }
    return (traits & SB_TWO_WAY) != 0;
}

static bool heuristic_serves(const sb_method *method, const sb_domain *domain, sb_error *error) {
    const sb_solver_spec *solver = method->solver;
    const sb_heuristic_spec *heuristic = sb_method_heuristic(method);
    unsigned needs = solver->traits & (SB_TWO_WAY | SB_CONSISTENT);
    unsigned lacks =
        (needs | (sb_domain_has_costs(domain) ? SB_COSTS : 0)) & ~heuristic_traits(method);
    const char *reason = lacks & SB_COSTS     ? "does not heed the costs of moves"
                         : lacks & SB_TWO_WAY ? "has no estimate towards the start"
                         : lacks != 0         ? "is not known to be consistent"
                                              : NULL;
    if (method->plugin_heuristic != NULL && heuristic->cost_to_goal == NULL &&
        sb_cost_unit(domain) > 1) {
        reason = "gives an `int`, where costs are fractions and need cost_to_goal()";
    }
    if (method->plugin_heuristic != NULL &&
        (solver->traits & (SB_PARALLEL | FROM_PLUGIN)) == SB_PARALLEL) {
        reason = "is a plugin's, which is written for one thread";
    }
    if (reason != NULL) {
        return sb_fail(error, 0, "%s cannot use '%s', which %s", solver->name, heuristic->name,
                       reason);
    }
    size_t parameters = sb_parameter_count(solver->parameters);
    for (size_t i = 0; i < sb_parameter_count(heuristic->parameters); i++) {
        for (size_t j = 0; j < parameters; j++) {
            if (strcmp(heuristic->parameters[i].key, solver->parameters[j].key) == 0) {
                return sb_fail(error, 0, "%s and '%s' both have a parameter '%s'", solver->name,
                               heuristic->name, solver->parameters[j].key);
            }
        }
    }
    return true;
}

bool sb_method_serves(const sb_method *method, const sb_domain *domain, sb_error *error) {
    const sb_solver_spec *solver = method->solver;
    const heuristic_entry *heuristic = method->plugin_heuristic;
    if (solver->domain != NULL && strcmp(solver->domain, domain->name) != 0) {
        return sb_fail(error, 0, "solver '%s' is for %s, not %s", solver->name, solver->domain,
                       domain->name);
    }
    bool old_heuristic = heuristic != NULL && heuristic->abi_1 != NULL;
    bool old_solver =
        (solver->traits & FROM_PLUGIN) != 0 && ((const solver_entry *)solver)->abi_1 != NULL;
    if ((old_solver || old_heuristic) && !domain->guidance->serves_abi_1) {
        return sb_fail(error, 0,
                       "'%s' uses the first plugin interface, which knows only Gap, Link Slider "
                       "and the plain 8- and 15-puzzle; plugin2.h serves all",
                       old_heuristic ? heuristic->spec.name : solver->name);
    }
    if (sb_domain_has_costs(domain) && (solver->traits & SB_COSTS) == 0) {
        return sb_fail(error, 0, "%s counts moves, but here they have costs; 'dijkstra' heeds them",
                       solver->name);
    }
    if (solver->solve != NULL && sb_cost_unit(domain) > 1) {
        return sb_fail(error, 0,
                       "%s takes costs as an `int`, but here they are fractions; a solver with "
                       "search() gets them",
                       solver->name);
    }
    if ((solver->traits & SB_TWO_WAY) != 0 && !has_backward_side(domain)) {
        return sb_fail(error, 0,
                       "%s needs one goal state and an estimate towards the start, which %s lacks",
                       solver->name, domain->name);
    }
    return heuristic_serves(method, domain, error);
}

static bool leaves_closed(const sb_method *method) {
    const sb_solver_spec *solver = method->solver;
    bool found = false;
    for (size_t i = 0; (solver->traits & REOPENS) != 0 && solver->parameters[i].key != NULL; i++) {
        found |= method->values[i] == 0 && strcmp(solver->parameters[i].key, "reopen") == 0;
    }
    return found;
}

double sb_method_bound(const sb_method *method) {
    if (leaves_closed(method) && (heuristic_traits(method) & SB_CONSISTENT) == 0) {
        return INFINITY;
    }
    return method->solver->bound != NULL ? method->solver->bound(method->values) : 1;
}

void sb_method_settle(sb_method *method, const sb_instance *instance) {
    const sb_guidance *guidance = instance->domain->guidance;
    if (method->heuristic == HEURISTIC_BEST) {
        bool batches = guidance->best_in_batches != NULL &&
                       (method->solver->traits & IN_BATCHES) != 0 && !leaves_closed(method);
        method->heuristic =
            (batches ? guidance->best_in_batches : guidance->best_heuristic)(instance);
        sb_parameters_fill(sb_method_heuristic(method)->parameters,
                           method->values + sb_parameter_count(method->solver->parameters));
    }
}

// An sb_solver has no room for a method and is never freed, so each distinct one is kept for good.
static const sb_method *keep(const sb_method *method) {
    typedef struct kept_method {
        sb_method method;
        struct kept_method *next;
    } kept_method;
    static kept_method *first;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    kept_method *kept = first;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): no padding; unequal bytes cost a copy
    while (kept != NULL && memcmp(&kept->method, method, sizeof *method) != 0) {
        kept = kept->next;
    }
    if (kept == NULL && (kept = malloc(sizeof *kept)) != NULL) {
        *kept = (kept_method){*method, first};
        first = kept;
    }
    pthread_mutex_unlock(&lock);
    return kept != NULL ? &kept->method : NULL;
}

static bool serves_some_puzzle(const char *name) {
    bool serves = false;
    for (size_t i = 0; !serves && sb_domain_at(i) != NULL; i++) {
        serves = sb_method_parse(name, sb_domain_at(i), true, &(sb_method){0}, &(sb_error){0});
    }
    return serves;
}

sb_resolution sb_solver_resolve(const char *name, const sb_domain *domain, sb_solver *solver,
                                sb_error *error) {
    sb_method method;
    if (!sb_method_parse(name, domain, true, &method, error)) {
        return serves_some_puzzle(name) ? SB_NOT_SERVED : SB_BAD_NAME;
    }
    if (!(sb_method_bound(&method) >= 1)) {
        sb_fail(error, 0, "'%s' declares a bound below 1", name);
        return SB_BAD_NAME;
    }
    *solver = (sb_solver){.domain = domain,
                          .parallel = (method.solver->traits & SB_PARALLEL) != 0,
                          .method = keep(&method)};
    return solver->method != NULL || sb_fail(error, 0, "out of memory") ? SB_RESOLVED : SB_BAD_NAME;
}

bool sb_solver_find(const char *name, const sb_domain *domain, sb_solver *solver, sb_error *error) {
    return sb_solver_resolve(name, domain, solver, error) == SB_RESOLVED;
}

const sb_parameter *sb_solver_parameter(const sb_solver *solver, size_t index, double *value) {
    const sb_method *method = solver->method;
    const sb_parameter *own = method->solver->parameters;
    const sb_parameter *guiding = sb_method_heuristic(method)->parameters;
    size_t own_count = sb_parameter_count(own);
    size_t count = own_count + sb_parameter_count(guiding);
    if (index < count) {
        *value = method->values[index];
        return index < own_count ? &own[index] : &guiding[index - own_count];
    }
    *value = method->threads;
    bool parallel = (method->solver->traits & SB_PARALLEL) != 0;
    return index == count && parallel ? &sb_threads_parameter : NULL;
}

const char *sb_solver_counter(const sb_solver *solver, size_t index) {
    const char *const *own = solver->method->solver->counters;
    const char *const *guiding = sb_method_heuristic(solver->method)->counters;
    size_t own_count = sb_counter_count(own);
    if (index < own_count) {
        return own[index];
    }
    return index - own_count < sb_counter_count(guiding) ? guiding[index - own_count] : NULL;
}

double sb_solver_bound(const sb_solver *solver) {
    return sb_method_bound(solver->method);
}

int sb_solver_threads(const sb_solver *solver) {
    return solver->method->threads;
}

bool sb_solver_is_plugin(const sb_solver *solver) {
    return (solver->method->solver->traits & FROM_PLUGIN) != 0 ||
           solver->method->plugin_heuristic != NULL;
}

const char *sb_solver_caveat(const sb_solver *solver, const sb_instance *instance) {
    const sb_method *method = solver->method;
    const sb_guidance *guidance = instance->domain->guidance;
    const sb_kernel *kernel = sb_kernel_for(instance);
    if ((method->solver->traits & DEEPENS) != 0 && method->values[DEEPENING_SKIP] == SKIP_REPEATS &&
        !kernel->has_rules && !kernel->has_histories &&
        (kernel->walk == NULL || kernel->walk->probed_heuristic < 0)) {
        return "this puzzle lists no repeats, so skip=repeats searches as skip=undo does";
    }
    if ((method->solver->traits & BACKWARD) != 0 && kernel->backward == NULL &&
        (guidance->lacks_backward_side || !kernel->has_predecessors)) {
        return "this puzzle has no backward side, so bidirectional searches as packed-bfs does";
    }
    return guidance->caveat != NULL && method->heuristic >= 0
               ? guidance->caveat(instance, method->heuristic)
               : NULL;
}
