#include "stress/stress_test.h"

#include "base/stop.h"
#include "base/ticker.h"
#include "render/text.h"
#include "run/resume.h"
#include "run/run_experiment.h"
#include "stress/climb.h"
#include "stress/stress_folder.h"
#include "study/reaches.h"

#include <stdlib.h>

// The default times suit this budget, and grow in step with a larger one.
#define USUAL_BUDGET 0x1p26
#define USUAL_DURATION_S 120
#define USUAL_TIME_LIMIT_S 10
#define NEVER_S 1e9

static double budget_scale(const run_settings *settings) {
    return fmax(1, (double)settings->limits.bytes / USUAL_BUDGET);
}

static double call_time(void *context) {
    (void)context;
    stop_as_planned();
    return NEVER_S;
}

static void note_early_ending(const step_plan *steps) {
    const char *ending = "no harder step";
    if (stop_is_planned()) {
        ending = "duration";
        message("time is up; the same command with --resume goes further");
    } else if (stop_requested()) {
        ending = "interrupted";
        message("stopped; the same command with --resume goes on");
    } else {
        message("found no harder instances than those of step %zu", steps->count);
    }
    json_object_set_new(steps->manifest, ENDING_NAME, json_string(ending));
    manifest_save(steps->experiment->settings->out, steps->manifest);
}

// From the folder, as its report will.
static void print_answer(const char *out) {
    study *s = study_load(&(study_options){.folders = (char *const *)&out, .folder_count = 1});
    for (size_t i = 0; i < s->puzzle_count; i++) {
        reach_list reaches = reaches_find(&s->puzzles[i]);
        table *answer = table_new(NULL, "answer", "How far each solver gets");
        reaches_tabulate(&reaches, answer);
        table_write_terminal(stdout, answer);
        sentences_print(stdout, "", &(sentence_list){&answer->caption, 1});
        table_free(answer);
        reaches_free(&reaches);
    }
    study_free(s);
}

static void perform_stress(step_plan *steps, json_t *resumed) {
    experiment_state *experiment = steps->experiment;
    const run_settings *settings = experiment->settings;
    double duration =
        settings->duration > 0 ? settings->duration : USUAL_DURATION_S * budget_scale(settings);
    ticker_thread timer;
    ticker_start(&timer, fmin(duration, NEVER_S), call_time, NULL);
    stress_climb climb;
    climb_begin(&climb, steps);
    stress_folder_begin(steps, resumed);
    stop_on_signals();
    bool ended = climb_to_end(&climb);
    ticker_stop(&timer);
    if (!ended) {
        note_early_ending(steps);
    }
    if (climb_has_rows(&climb) && !experiment->folder.runs.failed) {
        print_answer(settings->out);
        experiment_hint(experiment);
    }
    climb_free(&climb);
    step_plan_free(steps);
}

static void require_generator(const sb_domain *domain) {
    sb_corpus corpus = {0};
    sb_error error = {0};
    if (!sb_corpus_generate(domain, &(sb_random){1}, domain->ladder[0], &corpus, &error)) {
        die(EXIT_USAGE, "%s", error.cause);
    }
    sb_corpus_free(&corpus);
}

int stress_test(run_settings *settings, step_choices choices) {
    settings->isolate = true;
    if (settings->limits.seconds == 0 && settings->limits.cpu_seconds == 0) {
        settings->limits.seconds = USUAL_TIME_LIMIT_S * budget_scale(settings);
    }
    settings_expand(settings);
    require_generator(settings->domain);
    experiment_state experiment;
    experiment_begin(&experiment, settings);
    plan_add_puzzle(&experiment.plan, settings->domain);
    step_plan steps = {.experiment = &experiment, .choices = choices};
    json_t *resumed = find_resumed(&experiment);
    if (resumed) {
        step_plan_restore(&steps, resumed);
        resume_plan(&experiment, resumed);
    }
    plan_choose_solvers(&experiment.plan, settings,
                        json_array_size(manifest_at(resumed, "plan.plugins")));
    experiment_complete_plan(&experiment, resumed);
    perform_stress(&steps, resumed);
    int status = experiment_end(&experiment);
    json_decref(resumed);
    return status;
}

const sb_domain *stress_variant(const json_t *manifest, const sb_domain *domain) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(step_choices_of(manifest).variant, key, value) {
        sb_error error = {0};
        domain = sb_domain_variant(domain, key,
                                   json_is_string(value) ? json_string_value(value) : "", &error);
        if (!domain) {
            die(EXIT_USAGE, "plan.steps.variant in %s: %s", MANIFEST_FILE, error.cause);
        }
    }
    return domain;
}

void repeat_stress(experiment_state *experiment, const json_t *manifest, json_t *resumed) {
    step_plan steps = {.experiment = experiment, .choices = step_choices_of(manifest)};
    if (resumed) {
        step_plan_restore(&steps, resumed);
    }
    perform_stress(&steps, resumed);
}
