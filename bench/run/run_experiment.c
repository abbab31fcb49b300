#include "run/run_experiment.h"

#include "base/memory.h"
#include "base/stop.h"
#include "run/manifest_json.h"
#include "run/resume.h"
#include "run/scheduler.h"
#include "run/stored_inputs.h"

#include <inttypes.h>
#include <stdlib.h>

json_t *find_resumed(experiment_state *experiment) {
    const run_settings *settings = experiment->settings;
    const char *out = settings->out;
    if (!out || !(settings->resume || settings->dry_run) || !folder_has_results(out)) {
        return NULL;
    }
    if (!settings->dry_run) {
        writer_open(&experiment->folder, out, true);
    }
    json_t *earlier = manifest_load(out);
    if (!earlier && folder_has_rows(out)) {
        die_at(EXIT_USAGE, out, 0, "cannot resume without %s", MANIFEST_FILE);
    }
    return earlier;
}

static int most_threads(const experiment_state *experiment) {
    const run_plan *plan = &experiment->plan;
    int most = experiment->resources.threads;
    for (size_t i = 0; i < plan->solver_count * plan->puzzle_count; i++) {
        int threads =
            plan->solvers[i / plan->puzzle_count].bindings[i % plan->puzzle_count].threads;
        most = threads > most ? threads : most;
    }
    return most;
}

static void print_dry_run(const experiment_state *experiment, size_t missing) {
    const run_settings *settings = experiment->settings;
    uint64_t runs =
        (experiment->plan.numbering.total + settings->shard_count - settings->shard_index) /
        settings->shard_count;
    printf("runs %" PRIu64 "\nmissing %zu\ntime_limit_s %.9g\nmemory_limit_bytes %" PRIu64
           "\njobs %d\nthreads %d\n",
           runs, missing, settings->limits.seconds, experiment->resources.memory_limit,
           experiment->resources.jobs, most_threads(experiment));
}

static void begin_folder(experiment_state *experiment, const json_t *manifest, earlier_rows rows) {
    const char *out = experiment->settings->out;
    if (!experiment->folder.path) {
        writer_open(&experiment->folder, out, false);
    }
    manifest_save(out, manifest);
    store_corpora(experiment);
    store_plugins(experiment);
    resume_begin_runs(experiment, rows);
}

static void conclude_runs(const experiment_state *experiment) {
    if (stop_requested()) {
        message("stopped; what had finished is in %s, and the same command with --resume does the "
                "rest",
                experiment->settings->out);
        return;
    }
    tally_print(&experiment->tally);
    experiment_hint(experiment);
}

void perform_plan(experiment_state *experiment, json_t *resumed) {
    json_t *present = manifest_json(experiment);
    bool *done = checked_calloc(experiment->plan.numbering.total + 1, sizeof *done);
    earlier_rows rows = {0};
    if (resumed) {
        resume_manifest(experiment, resumed, present);
        rows = resume_rows(experiment, done);
    }
    plan_name_columns(&experiment->plan);
    run_list missing = plan_schedule(&experiment->plan, experiment->settings, done);
    free(done);
    if (resumed) {
        resume_check_solvers(&experiment->plan, &missing);
    }
    if (experiment->settings->dry_run) {
        print_dry_run(experiment, missing.count);
    } else {
        begin_folder(experiment, resumed ? resumed : present, rows);
        perform_runs(experiment, missing);
        conclude_runs(experiment);
    }
    free(missing.numbers);
    json_decref(present);
}

int run_experiment(run_settings *settings) {
    settings_expand(settings);
    experiment_state experiment;
    experiment_begin(&experiment, settings);
    plan_load_corpora(&experiment.plan, &settings->corpora, settings->domain);
    json_t *earlier = find_resumed(&experiment);
    if (earlier) {
        resume_plan(&experiment, earlier);
    }
    plan_choose_solvers(&experiment.plan, settings,
                        json_array_size(manifest_at(earlier, "plan.plugins")));
    experiment_complete_plan(&experiment, earlier);
    perform_plan(&experiment, earlier);
    int status = experiment_end(&experiment);
    json_decref(earlier);
    return settings->dry_run ? EXIT_DONE : status;
}
