#include "stress/step_plan.h"

#include "base/memory.h"
#include "base/messages.h"
#include "render/quantity.h"
#include "results/reach.h"
#include "run/resume.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static char *file_path(const sb_domain *domain, step_name name) {
    return checked_format("%s-%02" PRIu64 ".%s",
                          name.is_spare ? SPARES_FOLDER "/spare" : STEPS_FOLDER "/step", name.step,
                          sb_domain_extension(domain));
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

const plan_corpus *step_corpus(const run_plan *plan, step_name name, uint64_t budget) {
    for (const plan_corpus *c = plan->corpora; c < plan->corpora + plan->corpus_count; c++) {
        if (c->entry.step == name.step && c->entry.is_spare == name.is_spare &&
            c->entry.budget == budget) {
            return c;
        }
    }
    return NULL;
}

static void add_saved(experiment_state *experiment, step_name name, uint64_t states) {
    const experiment_manifest *m = experiment->manifest;
    const sb_domain *domain = experiment->settings->domain;
    g_autofree char *within = file_path(domain, name);
    g_autofree char *path = checked_format("%s/%s", experiment->settings->out, within);
    for (size_t b = m->budgets.count; b-- > 0;) {
        corpus_file file = corpus_load(path, sb_domain_named(domain->name));
        if (!name.is_spare && file.corpus.count != m->steps.instances) {
            die_at(EXIT_USAGE, path, 0, "cannot resume, as this step no longer has %u instances",
                   m->steps.instances);
        }
        file.domain = domain; // The plan has one puzzle, however a file spells it.
        g_autofree char *own = b + 1 == m->budgets.count
                                   ? checked_strdup(basename(path))
                                   : corpus_name(basename(path), m->budgets.items[b]);
        plan_corpus *corpus = plan_add_corpus(&experiment->plan, own, file);
        corpus->pieces = step_shape(domain, name.step).pieces;
        corpus->entry.step = name.step;
        corpus->entry.is_spare = name.is_spare;
        corpus->entry.states = states;
        corpus->entry.budget = m->budgets.items[b];
    }
}

void steps_restore(experiment_state *experiment) {
    const experiment_manifest *earlier = &experiment->resumed;
    if (manifest_is_stress(earlier) && !earlier->steps.domain) {
        die_at(EXIT_USAGE, experiment->settings->out, 0,
               "cannot resume a stress test of release 1.0.0; 'rerun' makes it anew");
    }
    resume_check_conditions(experiment);
    for (size_t i = 0; i < earlier->corpora.count; i += earlier->budgets.count) {
        const corpus_entry *entry = &earlier->corpora.items[i];
        add_saved(experiment, (step_name){MAX(entry->step, 1), entry->is_spare}, entry->states);
    }
}

bool steps_add(experiment_state *experiment, step_name name) {
    const experiment_manifest *m = experiment->manifest;
    const sb_domain *domain = experiment->settings->domain;
    const plan_corpus *model = step_corpus(
        &experiment->plan, (step_name){name.step - !name.is_spare, false}, m->limits.bytes);
    step_order order = {domain,
                        m->seed,
                        name.step,
                        m->steps.instances,
                        model ? &model->file.corpus : NULL,
                        model ? MAX(model->entry.states, 1) : 0};
    drawn_step step = {0};
    progress_show("looking for harder instances");
    bool found = name.is_spare ? step_draw_spares(order, &step.corpus) : step_draw(order, &step);
    progress_clear();
    if (!found) {
        return false;
    }
    g_autofree char *folder = checked_format("%s/%s", experiment->settings->out,
                                             name.is_spare ? SPARES_FOLDER : STEPS_FOLDER);
    g_autofree char *within = file_path(domain, name);
    folder_create(folder);
    corpus_keep_data(step.corpus.instances, step.corpus.count, folder);
    output_file saved = output_open(experiment->settings->out, within, "");
    domain->write_corpus(saved.stream, step.corpus.instances, step.corpus.count);
    output_close(&saved);
    add_saved(experiment, name, step.states);
    plan_number_runs(&experiment->plan);
    experiment_save(experiment);
    if (!name.is_spare) {
        message("step %zu: size %d, and about %s states for the solver auto", order.number,
                step.corpus.instances[0].size,
                quantity((double)step.states, UNIT_ROUGH_COUNT).text);
    }
    sb_corpus_free(&step.corpus);
    return true;
}
