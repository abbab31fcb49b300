// Turning solvers' names into the solvers of a plan.
#include "plan/plan.h"

#include "base/memory.h"
#include "base/strings.h"

#include <stdlib.h>
#include <string.h>

plan_solver *plan_append_solver(run_plan *plan, const char *name, const char *label) {
    plan->solvers = checked_realloc(plan->solvers, plan->solver_count + 1, sizeof *plan->solvers);
    plan_solver *solver = &plan->solvers[plan->solver_count++];
    *solver = (plan_solver){.name = checked_strdup(name), .label = checked_strdup(label)};
    return solver;
}

static bool add_external(run_plan *plan, const external_solver *external, sb_error *error) {
    plan_solver *solver = NULL;
    for (size_t i = 0; sb_domain_at(i); i++) {
        if (plan->has_domain[i] && (!external->domain || external->domain == sb_domain_at(i))) {
            solver = solver ? solver : plan_append_solver(plan, external->name, external->name);
            solver->command = external->command;
            solver->serves[i] = true;
        }
    }
    if (!solver) {
        snprintf(error->cause, sizeof error->cause, "no corpus is of the puzzle that '%s' solves",
                 external->name);
    }
    return solver != NULL;
}

static bool add_library_solver(run_plan *plan, const text_list *allocators, const char *name,
                               sb_error *error) {
    plan_solver found = {0};
    bool serves_any = false;
    for (size_t i = 0; sb_domain_at(i); i++) {
        found.serves[i] =
            plan->has_domain[i] && sb_solver_find(name, sb_domain_at(i), &found.resolved[i], error);
        serves_any |= found.serves[i];
    }
    for (size_t i = 0; serves_any && i < allocators->count; i++) {
        char *label = allocators->count > 1 ? checked_format("%s@%s", name, allocators->items[i])
                                            : checked_strdup(name);
        plan_solver *solver = plan_append_solver(plan, name, label);
        solver->allocator = allocators->items[i];
        memcpy(solver->serves, found.serves, sizeof found.serves);
        memcpy(solver->resolved, found.resolved, sizeof found.resolved);
        free(label);
    }
    return serves_any;
}

static const plan_solver *named(const run_plan *plan, const char *name) {
    for (size_t i = 0; i < plan->solver_count; i++) {
        if (strcmp(plan->solvers[i].name, name) == 0) {
            return &plan->solvers[i];
        }
    }
    return NULL;
}

bool plan_add_solver(run_plan *plan, const run_settings *settings, const char *name,
                     sb_error *error) {
    if (named(plan, name)) {
        return true;
    }
    if (!is_printable_name(name)) {
        die(EXIT_USAGE, "a solver's name must be UTF-8 without control characters");
    }
    const external_solver *external = settings_external(settings, name);
    return external ? add_external(plan, external, error)
                    : add_library_solver(plan, &settings->allocators, name, error);
}

static void add_or_refuse(run_plan *plan, const run_settings *settings, const char *name) {
    sb_error error = {0};
    if (!plan_add_solver(plan, settings, name, &error)) {
        die(EXIT_USAGE, "%s", error.cause);
    }
}

static void add_from_catalogue(run_plan *plan, const run_settings *settings, bool with_plugins) {
    bool with_standard = plan->solver_count == 0;
    sb_entry entry;
    for (size_t i = 0; sb_catalogue_at(i, &entry); i++) {
        if (entry.kind == SB_ENTRY_SOLVER &&
            (entry.from_plugin ? with_plugins : entry.standard && with_standard)) {
            sb_error other_puzzle;
            plan_add_solver(plan, settings, entry.name, &other_puzzle);
        }
    }
}

static void add_named(run_plan *plan, const run_settings *settings, const char *name) {
    add_or_refuse(plan, settings, name);
    const plan_solver *solver = named(plan, name);
    for (size_t i = 0; !solver->command && sb_domain_at(i); i++) {
        if (plan->has_domain[i] && !solver->serves[i]) {
            message("%s does not serve %s, and skips those corpora", name, sb_domain_at(i)->name);
        }
    }
}

void plan_choose_solvers(run_plan *plan, const run_settings *settings, size_t earlier_plugins) {
    bool chosen = settings->solvers.count > 0;
    if (!chosen) {
        add_from_catalogue(plan, settings, settings->plugins.count > earlier_plugins);
    }
    for (size_t i = 0; i < settings->solvers.count; i++) {
        add_named(plan, settings, settings->solvers.items[i]);
    }
    for (size_t i = 0; i < settings->external_count; i++) {
        const char *name = settings->externals[i].name;
        if (!chosen) {
            add_or_refuse(plan, settings, name);
        } else if (!named(plan, name)) {
            message("the external solver %s is not in --solvers, and will not run", name);
        }
    }
    for (size_t i = 0; i < plan->solver_count; i++) {
        for (size_t j = 0; j < i; j++) {
            if (strcmp(plan->solvers[i].label, plan->solvers[j].label) == 0) {
                die(EXIT_USAGE, "two solvers would be called %s", plan->solvers[i].label);
            }
        }
    }
}
