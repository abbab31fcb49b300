#include "stress/step_plan.h"

#include "base/array.h"
#include "base/progress.h"
#include "render/quantity.h"
#include "results/reach.h"
#include "run/manifest_json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MOST_STATES 0x1p53

static char *file_name(const run_settings *settings, size_t step) {
    return checked_format("step-%02zu.%s", step, settings->domain->name);
}

// The budget is exact, and as a user would type it.
static char *corpus_name(const char *file, uint64_t budget) {
    static const char *const units[] = {"", "K", "M", "G", "T"};
    size_t power = 0;
    for (; budget % 1024 == 0 && power + 1 < sizeof units / sizeof *units; power++) {
        budget /= 1024;
    }
    return checked_format("%s@%" PRIu64 "%s", file, budget, units[power]);
}

static void add_saved_step(step_plan *steps, uint64_t states) {
    const run_settings *settings = steps->experiment->settings;
    *APPEND(steps->states, steps->count) = states;
    char *name = file_name(settings, steps->count);
    char *path = checked_format("%s/" STEPS_FOLDER "/%s", settings->out, name);
    for (size_t b = settings->budget_count; b-- > 0;) {
        corpus_file file = corpus_load(path, sb_domain_named(settings->domain->name));
        if (file.corpus.count != steps->choices.instances) {
            die_at(EXIT_USAGE, path, 0, "cannot resume, as this step no longer has %zu instances",
                   steps->choices.instances);
        }
        file.domain = settings->domain; // The plan has one puzzle, however a file spells it.
        char *own = b + 1 == settings->budget_count ? checked_strdup(name)
                                                    : corpus_name(name, settings->budgets[b]);
        plan_add_corpus(&steps->experiment->plan, own, file)->pieces =
            step_shape(settings->domain, steps->count).pieces;
    }
    free(path);
    free(name);
}

void step_plan_number(const step_plan *steps) {
    run_plan *plan = &steps->experiment->plan;
    plan_number_runs(plan);
    for (size_t i = 0; i < plan->corpus_count; i++) {
        size_t step = i / steps->experiment->settings->budget_count;
        json_object_update_new(
            json_array_get(manifest_at(plan->listing, "corpora"), i),
            json_pack("{sI sI sI}", "step", (json_int_t)step + 1, "states",
                      (json_int_t)steps->states[step], BUDGET_NAME,
                      (json_int_t)corpus_memory_limit(steps->experiment, &plan->corpora[i])));
    }
    // Again, so that the judge takes a step's instances to be the same under all budgets.
    json_t *manifest = checked(json_pack("{sO}", "plan", plan->listing));
    numbering_free(&plan->numbering);
    numbering_make(manifest, &plan->numbering);
    json_decref(manifest);
}

json_t *step_plan_manifest(const step_plan *steps) {
    json_t *manifest = manifest_json(steps->experiment);
    json_t *variant = json_object_size(steps->choices.variant) > 0 ? steps->choices.variant : NULL;
    json_object_set_new(manifest_at(manifest, "plan"), "steps",
                        json_pack("{ss sI sO*}", "domain",
                                  steps->experiment->settings->domain->name, "instances",
                                  (json_int_t)steps->choices.instances, "variant", variant));
    return manifest;
}

step_choices step_choices_of(const json_t *manifest) {
    double instances = manifest_number(manifest, "plan.steps.instances");
    bool usable = instances >= 1 && instances <= MAX_STEP_INSTANCES;
    return (step_choices){usable ? (size_t)instances : USUAL_STEP_INSTANCES,
                          manifest_at(manifest, "plan.steps.variant")};
}

static void require_same_steps(const step_plan *steps, const json_t *earlier) {
    static const char *const members[][2] = {
        {"kind", "the kind of experiment"},      {"version", "the release"},
        {"plan.steps.domain", "the puzzle"},     {"plan.steps.variant", "the puzzle"},
        {"plan.steps.instances", "--instances"}, {"plan.budgets", "--memory-limit"}};
    if (manifest_is_stress(earlier) && !manifest_at(earlier, "plan.steps")) {
        die_at(EXIT_USAGE, steps->experiment->settings->out, 0,
               "cannot resume a stress test of release 1.0.0; 'rerun' makes it anew");
    }
    json_t *present = step_plan_manifest(steps);
    for (size_t i = 0; i < sizeof members / sizeof *members; i++) {
        char *difference =
            manifest_difference(earlier, "the folder", present, "this command", members[i][0]);
        if (difference) {
            die_at(EXIT_USAGE, steps->experiment->settings->out, 0,
                   "cannot resume, as %s changed: %s", members[i][1], difference);
        }
    }
    json_decref(present);
}

void step_plan_restore(step_plan *steps, const json_t *earlier) {
    step_plan_number(steps);
    require_same_steps(steps, earlier);
    const json_t *corpora = manifest_at(earlier, "plan.corpora");
    size_t budgets = steps->experiment->settings->budget_count;
    for (size_t i = 0; i < json_array_size(corpora); i += budgets) {
        double states = manifest_number(json_array_get(corpora, i), "states");
        add_saved_step(steps, (uint64_t)fmin(fmax(states, 1), MOST_STATES));
    }
}

static void save_step(const run_settings *settings, size_t number, const sb_corpus *corpus) {
    char *name = file_name(settings, number);
    output_file saved = output_open(settings->out, STEPS_FOLDER "/", name);
    settings->domain->write_corpus(saved.stream, corpus->instances, corpus->count);
    output_close(&saved);
    free(name);
}

bool step_plan_extend(step_plan *steps) {
    const run_settings *settings = steps->experiment->settings;
    const run_plan *plan = &steps->experiment->plan;
    step_order order = {settings->domain,         settings->seed, steps->count + 1,
                        steps->choices.instances, NULL,           0};
    if (steps->count > 0) {
        order.last = &plan->corpora[plan->corpus_count - 1].file.corpus;
        order.last_states = steps->states[steps->count - 1];
    }
    progress_show("looking for harder instances");
    drawn_step step;
    bool found = step_draw(order, &step);
    progress_clear();
    if (!found) {
        return false;
    }
    save_step(settings, order.number, &step.corpus);
    add_saved_step(steps, step.states);
    step_plan_number(steps);
    json_object_set(manifest_at(steps->manifest, "plan"), "corpora",
                    manifest_at(plan->listing, "corpora"));
    manifest_save(settings->out, steps->manifest);
    message("step %zu: size %d, and about %s states for the solver auto", order.number,
            step.corpus.instances[0].size, quantity((double)step.states, UNIT_ROUGH_COUNT).text);
    sb_corpus_free(&step.corpus);
    return true;
}

void step_plan_free(step_plan *steps) {
    free(steps->states);
    json_decref(steps->manifest);
}
