#include "rerun/rerun.h"

#include "base/additions.h"
#include "rerun/restore.h"
#include "results/conditions.h"
#include "run/manifest_json.h"
#include "run/run_experiment.h"
#include "stress/stress_test.h"

// A solver that the user named must exist. Returns how many of the others are left out.
static size_t add_solvers(experiment_state *experiment, const json_t *manifest, bool all) {
    const run_settings *settings = experiment->settings;
    size_t missing = 0;
    for (size_t i = 0; i < settings->solvers.count; i++) {
        const char *name = settings->solvers.items[i];
        const json_t *entry = solver_entry_named(manifest_at(manifest, "plan.solvers"), name);
        sb_error error = {.cause = "its plugin is missing"};
        // Without its plugin, the name could fall to a built-in solver.
        if ((manifest_at(entry, "plugin") && !any_plugin_is_loaded()) ||
            !plan_add_solver(&experiment->plan, settings, name, &error)) {
            if (!all) {
                die(EXIT_USAGE, "%s: %s", name, error.cause);
            }
            message("cannot restore the solver %s: %s", name, error.cause);
            missing++;
        }
    }
    if (experiment->plan.solver_count == 0) {
        die(EXIT_USAGE, "no solver is left to run");
    }
    return missing;
}

static void tell_difference(const condition_mismatch *mismatch, void *context) {
    (void)context;
    message("%s differs: %s", mismatch->what, mismatch->difference);
}

static void tell_differences(const experiment_state *experiment, earlier_experiment earlier) {
    json_t *present = manifest_json(experiment);
    conditions_check(FOR_JOINED_REPORT, (named_manifest){earlier.manifest, earlier.folder},
                     (named_manifest){present, "this command"}, tell_difference, NULL);
    json_decref(present);
}

static int repeat(earlier_experiment earlier, run_settings *settings) {
    restore_plugins(earlier, settings);
    restore_options(earlier, settings);
    bool all = restore_solvers(earlier, settings);
    experiment_state experiment;
    experiment_begin(&experiment, settings);
    bool stress = settings->budget_count > 0;
    size_t missing = stress ? 0 : restore_corpora(earlier, settings, &experiment.plan);
    if (stress) {
        settings->domain = stress_variant(earlier.manifest, settings->domain);
        plan_add_puzzle(&experiment.plan, settings->domain);
    } else if (experiment.plan.corpus_count == 0) {
        die_at(EXIT_USAGE, earlier.folder, 0, "no corpus is left to run");
    }
    missing += add_solvers(&experiment, earlier.manifest, all);

    json_t *resumed = find_resumed(&experiment);
    experiment_complete_plan(&experiment, earlier.manifest);
    tell_differences(&experiment, earlier);
    if (stress) {
        repeat_stress(&experiment, earlier.manifest, resumed);
    } else {
        perform_plan(&experiment, resumed);
    }
    int status = experiment_end(&experiment);
    json_decref(resumed);
    if (missing > 0) {
        message("corpora and solvers that could not be restored, and were left out: %zu", missing);
    }
    return missing > 0 ? EXIT_FAILED : status;
}

int rerun_experiment(const char *folder, run_settings *settings) {
    json_t *manifest = manifest_load(folder);
    if (json_array_size(manifest_at(manifest, "plan.solvers")) == 0) {
        die_at(EXIT_USAGE, folder, 0, "not a result folder: it has no %s with a plan",
               MANIFEST_FILE);
    }
    int status = repeat((earlier_experiment){folder, manifest}, settings);
    json_decref(manifest);
    return status;
}
