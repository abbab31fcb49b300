#include "stress/stress_test.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/progress.h"
#include "base/stop.h"
#include "run/manifest_json.h"
#include "run/scheduler.h"
#include "run/stored_inputs.h"
#include "stress/standing.h"
#include "stress/steps.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

// The default times suit this budget, and grow in step with a larger one.
#define USUAL_BUDGET 0x1p26
#define USUAL_DURATION_S 120
#define USUAL_TIME_LIMIT_S 10

static void update_manifest(const experiment_state *experiment) {
    json_t *manifest = manifest_json(experiment);
    manifest_save(experiment->settings->out, manifest);
    json_decref(manifest);
}

static void add_step(experiment_state *experiment, const stress_steps *steps, sb_corpus corpus) {
    const sb_domain *domain = steps->domain;
    size_t step = experiment->plan.corpus_count + 1;
    char *name = checked_format("step-%02zu.%s", step, domain->name);
    output_file saved = output_open(experiment->settings->out, STEPS_FOLDER "/", name);
    domain->write_corpus(saved.stream, corpus.instances, corpus.count);
    output_close(&saved);

    corpus_file file = {.domain = domain, .corpus = corpus};
    plan_add_corpus(&experiment->plan, name, file)->pieces = steps->shape.pieces;
    plan_number_runs(&experiment->plan);
    update_manifest(experiment);
    progress_clear();
    message("step %zu: size %d, and %" PRIu64 " states for the fastest solver", step,
            steps->shape.size, steps->states);
}

// The runs of the latest step, by the solvers that are still going. Returns their number.
static size_t list_runs(const stress_standings *standings, uint32_t *numbers) {
    const run_plan *plan = &standings->experiment->plan;
    size_t count = 0;
    for (size_t i = 0; i < plan->solver_count; i++) {
        if (!has_given_out(&standings->solvers[i])) {
            numbers[count++] = (uint32_t)((i + 1) * plan->corpus_count - 1);
        }
    }
    return count;
}

static void climb_steps(experiment_state *experiment, stress_standings *standings,
                        double deadline) {
    stress_steps steps = steps_begin(experiment->settings->domain, experiment->settings->seed);
    run_list runs = {.numbers = checked_calloc(experiment->plan.solver_count, sizeof(uint32_t))};
    while (list_runs(standings, runs.numbers) > 0 && !stop_requested()) {
        progress_show("looking for a harder instance");
        sb_corpus corpus;
        if (!steps_next(&steps, deadline, &corpus)) {
            progress_interrupt(stop_requested() ? "stopped"
                                                : "time is up; a longer --duration goes further");
            break;
        }
        add_step(experiment, &steps, corpus);
        runs.count = list_runs(standings, runs.numbers);
        perform_runs(experiment, runs);
        standings_close_step(standings);
    }
    free(runs.numbers);
}

static void begin_folder(experiment_state *experiment) {
    writer_open(&experiment->folder, experiment->settings->out, false);
    update_manifest(experiment);
    store_plugins(experiment);
    writer_begin_runs(&experiment->folder, &experiment->plan.columns, 0);
    writer_begin_memory(&experiment->folder);
    char *steps = checked_format("%s/" STEPS_FOLDER, experiment->settings->out);
    folder_create(steps);
    free(steps);
}

static double budget_scale(const run_settings *settings) {
    return fmax(1, (double)settings->limits.bytes / USUAL_BUDGET);
}

void perform_stress(experiment_state *experiment) {
    const run_settings *settings = experiment->settings;
    plan_name_columns(&experiment->plan);
    begin_folder(experiment);
    stress_standings standings;
    standings_begin(&standings, experiment);
    double duration =
        settings->duration > 0 ? settings->duration : USUAL_DURATION_S * budget_scale(settings);
    climb_steps(experiment, &standings, now() + duration);
    standings_print(&standings);
    free(standings.solvers);
    experiment_hint(experiment);
}

static void require_generator(const sb_domain *domain) {
    sb_corpus corpus = {0};
    sb_error error = {0};
    if (!sb_corpus_generate(domain, &(sb_random){1}, domain->ladder[0], &corpus, &error)) {
        die(EXIT_USAGE, "%s", error.cause);
    }
    sb_corpus_free(&corpus);
}

int stress_test(run_settings *settings) {
    settings->isolate = true;
    if (settings->limits.seconds == 0 && settings->limits.cpu_seconds == 0) {
        settings->limits.seconds = USUAL_TIME_LIMIT_S * budget_scale(settings);
    }
    settings_expand(settings);
    require_generator(settings->domain);
    experiment_state experiment;
    experiment_begin(&experiment, settings);
    plan_add_puzzle(&experiment.plan, settings->domain);
    plan_choose_solvers(&experiment.plan, settings, 0);
    experiment_complete_plan(&experiment, NULL);
    perform_stress(&experiment);
    return experiment_end(&experiment);
}
