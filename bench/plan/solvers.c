// Turning solvers' names into the solvers of a plan.
#include "plan/plan.h"

#include "base/catalogue.h"
#include "base/memory.h"
#include "base/messages.h"
#include "base/typed.h"
#include "plan/sweeps.h"

#include <stdlib.h>
#include <string.h>

static plan_solver *named(const run_plan *plan, const char *name) {
    for (size_t i = 0; i < plan->solver_count; i++) {
        if (strcmp(plan->solvers[i].name, name) == 0) {
            return &plan->solvers[i];
        }
    }
    return NULL;
}

plan_solver *plan_append_solver(run_plan *plan, const char *name, const char *label) {
    for (size_t i = 0; i < plan->solver_count; i++) {
        if (strcmp(plan->solvers[i].label, label) == 0) {
            die(EXIT_USAGE, "two solvers would be called %s", label);
        }
    }
    if (plan->solver_count == MAX_SOLVERS) {
        die(EXIT_USAGE, "the experiment has more than the limit of %d solvers", MAX_SOLVERS);
    }
    plan->solvers = checked_realloc(plan->solvers, plan->solver_count + 1, sizeof *plan->solvers);
    plan_solver *solver = &plan->solvers[plan->solver_count++];
    *solver = (plan_solver){.name = lasting(name),
                            .label = lasting(label),
                            .bindings = checked_calloc(plan->puzzle_count, sizeof(solver_binding))};
    return solver;
}

static void note_sweep(plan_solver *solver, const run_settings *settings) {
    solver->sweep = json_object_get(settings->sweep_values, solver->name);
    solver->family = lasting(json_string_value(json_object_get(settings->families, solver->name)));
}

static void add_external(run_plan *plan, const run_settings *settings,
                         const external_solver *external) {
    plan_solver *solver = NULL;
    for (size_t i = 0; i < plan->puzzle_count; i++) {
        if (!external->domain || strcmp(external->domain->name, plan->puzzles[i]->name) == 0) {
            solver = solver ? solver : plan_append_solver(plan, external->name, external->name);
            solver->external = external;
            note_sweep(solver, settings);
            solver->bindings[i] =
                (solver_binding){.serves = true, .bound = external->program.bound};
        }
    }
    if (!solver) {
        progress_tell_once(external->name, "no corpus is of the puzzle that it solves");
    }
}

static sb_resolution bind_solver(const char *name, const char *family, const sb_domain *puzzle,
                                 solver_binding *binding, sb_error *error) {
    sb_solver solver = {0};
    sb_resolution resolution = sb_solver_resolve(name, puzzle, &solver, error);
    if (resolution == SB_RESOLVED) {
        *binding = (solver_binding){.serves = true,
                                    .resolved = solver,
                                    .bound = sb_solver_bound(&solver),
                                    .threads = sb_solver_threads(&solver)};
    } else if (resolution == SB_NOT_SERVED) {
        bool variant = puzzle != sb_domain_named(puzzle->name);
        g_autofree char *subject =
            checked_format("%s does not serve %s%s, and skips those corpora", family,
                           variant ? "this kind of " : "", puzzle->name);
        static name_set told; // Once for a whole sweep.
        if (names_find(&told, subject) == NO_NAME) {
            names_add(&told, subject);
            message("%s%s: %s", name, subject + strlen(family), error->cause);
        }
    }
    return resolution;
}

static bool add_library_solver(run_plan *plan, const run_settings *settings, const char *name,
                               sb_error *error) {
    g_autofree solver_binding *bindings = checked_calloc(plan->puzzle_count, sizeof *bindings);
    const char *family = json_string_value(json_object_get(settings->families, name));
    bool known = true;
    bool serves_any = false;
    for (size_t i = 0; known && i < plan->puzzle_count; i++) {
        known = bind_solver(name, family ? family : name, plan->puzzles[i], &bindings[i], error) !=
                SB_BAD_NAME;
        serves_any |= bindings[i].serves;
    }
    const text_list *allocators = &settings->manifest.allocators;
    for (size_t i = 0; known && serves_any && i < allocators->count; i++) {
        g_autofree char *label = allocators->count > 1
                                     ? checked_format("%s@%s", name, allocators->items[i])
                                     : checked_strdup(name);
        plan_solver *solver = plan_append_solver(plan, name, label);
        solver->allocator = allocators->items[i];
        note_sweep(solver, settings);
        memcpy(solver->bindings, bindings, plan->puzzle_count * sizeof *bindings);
    }
    return known;
}

bool plan_add_solver(run_plan *plan, const run_settings *settings, const char *name,
                     sb_error *error) {
    if (named(plan, name)) {
        return true;
    }
    if (!is_printable_name(name)) {
        die(EXIT_USAGE, "a solver's name must be UTF-8 without control characters");
    }
    const external_solver *external = externals_find(&settings->externals, name);
    if (external) {
        add_external(plan, settings, external);
    }
    return external || add_library_solver(plan, settings, name, error);
}

static void add_or_refuse(run_plan *plan, const run_settings *settings, const char *name) {
    sb_error error = {0};
    if (!plan_add_solver(plan, settings, name, &error)) {
        die(EXIT_USAGE, "%s", error.cause);
    }
}

static bool is_for_a_puzzle_of(const run_plan *plan, const sb_entry *entry) {
    for (size_t i = 0; i < plan->puzzle_count; i++) {
        // A standard solver was not asked for, so nothing is said where it has no use at all.
        if (entry_serves(entry, plan->puzzles[i]) &&
            (entry->from_plugin || sb_solver_resolve(entry->name, plan->puzzles[i], &(sb_solver){0},
                                                     &(sb_error){0}) != SB_NOT_SERVED)) {
            return true;
        }
    }
    return false;
}

static void add_from_catalogue(run_plan *plan, const run_settings *settings, bool with_plugins) {
    bool with_standard = plan->solver_count == 0;
    sb_entry entry;
    for (size_t i = 0; sb_catalogue_at(i, &entry); i++) {
        if (entry.kind == SB_ENTRY_SOLVER && is_for_a_puzzle_of(plan, &entry) &&
            (entry.from_plugin ? with_plugins : entry.standard && with_standard)) {
            add_or_refuse(plan, settings, entry.name);
        }
    }
}

void plan_choose_solvers(run_plan *plan, const run_settings *settings, size_t earlier_plugins) {
    bool chosen = settings->solvers.count > 0;
    if (!chosen) {
        add_from_catalogue(plan, settings, settings->plugins.count > earlier_plugins);
    }
    for (size_t i = 0; i < settings->solvers.count; i++) {
        add_or_refuse(plan, settings, settings->solvers.items[i]);
    }
    for (size_t i = 0; i < settings->externals.count; i++) {
        const external_solver *external = &settings->externals.items[i];
        if (!chosen) {
            add_or_refuse(plan, settings, external->name);
        } else if (!external->restored && !named(plan, external->name) &&
                   !text_list_has(&settings->solvers, external->name)) {
            message("the external solver %s is not in --solvers, and will not run", external->name);
        }
    }
    if (plan->solver_count == 0) {
        die(EXIT_USAGE, "no solver serves any of the corpora; see 'searchbench list'");
    }
}
