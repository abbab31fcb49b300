#include "stress/stress_test.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/stop.h"
#include "render/text.h"
#include "results/reach.h"
#include "run/experiment.h"
#include "run/resume.h"
#include "run/stored_inputs.h"
#include "stress/climb.h"
#include "study/reaches.h"

#include <stdlib.h>

static void begin_folder(experiment_state *experiment) {
    bool *done = checked_calloc(experiment->plan.numbering.total + 1, sizeof *done);
    earlier_rows rows = resume_rows(experiment, done);
    free(done);
    names_add(&experiment->plan.columns, BUDGET_COLUMN);
    plan_name_columns(&experiment->plan);
    experiment_save(experiment);
    store_plugins(experiment);
    resume_begin_runs(experiment, rows);
}

// The default times suit this budget, and grow in step with a larger one.
#define USUAL_BUDGET 0x1p26
#define USUAL_DURATION_S 120
#define USUAL_TIME_LIMIT_S 10
#define NEVER_S 1e9

static double budget_scale(const run_settings *settings) {
    return fmax(1, (double)settings->manifest.limits.bytes / USUAL_BUDGET);
}

static double call_time(void *context) {
    (void)context;
    stop_as_planned();
    return NEVER_S;
}

static void note_early_ending(experiment_state *experiment) {
    experiment_manifest *m = experiment->manifest;
    if (stop_is_planned()) {
        m->ending = "duration";
        message("time is up; the same command with --resume goes further");
    } else if (stop_requested()) {
        m->ending = "interrupted";
        message("stopped; the same command with --resume goes on");
    } else {
        uint64_t last = 0;
        for (size_t i = 0; i < m->corpora.count; i++) {
            last = MAX(last, m->corpora.items[i].step);
        }
        m->ending = "no harder step";
        message("found no harder instances than those of step %zu", (size_t)last);
    }
    experiment_save(experiment);
}

// From the folder, as its report will.
static void print_answer(const char *out) {
    study *s = study_load(&(study_options){.folders = (char *const *)&out, .folder_count = 1});
    for (size_t i = 0; i < s->puzzle_count; i++) {
        reach_list reaches = reaches_find(&s->puzzles[i]);
        table *answer = table_new(NULL, "answer", "How far each solver gets");
        reaches_tabulate(&reaches, answer);
        table_write_terminal(stdout, answer);
        sentences_print(stdout, "", &(text_list){&answer->caption, 1});
        table_free(answer);
        reaches_free(&reaches);
    }
    study_free(s);
}

void stress_perform(experiment_state *experiment) {
    const run_settings *settings = experiment->settings;
    double duration = settings->manifest.duration > 0 ? settings->manifest.duration
                                                      : USUAL_DURATION_S * budget_scale(settings);
    ticker_thread timer;
    ticker_start(&timer, fmin(duration, NEVER_S), call_time, NULL);
    stress_climb climb;
    climb_begin(&climb, experiment);
    begin_folder(experiment);
    stop_on_signals();
    bool ended = climb_to_end(&climb);
    ticker_stop(&timer);
    if (!ended) {
        note_early_ending(experiment);
    }
    if (climb_has_rows(&climb) && !experiment->folder.runs.failed) {
        print_answer(settings->out);
        experiment_hint(experiment);
    }
    climb_free(&climb);
}

static void require_generator(const sb_domain *domain) {
    sb_corpus corpus = {0};
    sb_error error = {0};
    if (!sb_corpus_generate(domain, &(sb_random){1}, domain->ladder[0], &corpus, &error)) {
        die(EXIT_USAGE, "%s", error.cause);
    }
    sb_corpus_free(&corpus);
}

void stress_choose_puzzle(experiment_state *experiment) {
    experiment_manifest *m = experiment->manifest;
    m->steps.domain = experiment->settings->domain->name;
    m->steps.instances = m->steps.instances ? m->steps.instances : USUAL_STEP_INSTANCES;
    plan_add_puzzle(&experiment->plan, experiment->settings->domain);
}

int stress_test(run_settings *settings) {
    settings->manifest.isolate = true;
    if (settings->manifest.limits.seconds == 0 && settings->manifest.limits.cpu_seconds == 0) {
        settings->manifest.limits.seconds = USUAL_TIME_LIMIT_S * budget_scale(settings);
    }
    settings_expand(settings);
    require_generator(settings->domain);
    experiment_state experiment;
    experiment_begin(&experiment, settings);
    stress_choose_puzzle(&experiment);
    if (experiment_find_resumed(&experiment)) {
        steps_restore(&experiment);
        resume_plan(&experiment);
    }
    plan_choose_solvers(&experiment.plan, settings, experiment.resumed.plugins.count);
    experiment_complete_plan(&experiment, &experiment.resumed);
    stress_perform(&experiment);
    return experiment_end(&experiment);
}
