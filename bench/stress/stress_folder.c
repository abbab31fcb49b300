#include "stress/stress_folder.h"

#include "base/memory.h"
#include "results/reach.h"
#include "run/resume.h"
#include "run/stored_inputs.h"

#include <stdlib.h>

typedef struct sample_sieve {
    const run_numbering *numbering;
    const bool *done;
    FILE *out;
} sample_sieve;

static bool copy_sample(const void *row, void *context, sb_error *error) {
    (void)error;
    const sample_sieve *sieve = context;
    uint64_t instance = 0;
    uint64_t number = run_number(sieve->numbering, &((const memory_sample *)row)->id, &instance);
    if (number != NOT_PLANNED && sieve->done[number]) {
        char *line = checked_calloc(row_size_bound(&sample_layout, row), 1);
        fwrite(line, row_format(&sample_layout, row, line), 1, sieve->out);
        free(line);
    }
    return true;
}

// A run's samples are written before its row. Those of a run that goes again would mix with its new
// ones.
static void drop_samples_without_row(const experiment_state *experiment, const bool *done,
                                     bool any_row) {
    const char *out = experiment->settings->out;
    output_file copy = output_open(out, MEMORY_FILE, "");
    char *header = header_format(&sample_layout, NULL, 0);
    fputs(header, copy.stream);
    free(header);
    if (any_row && folder_has(out, MEMORY_FILE)) {
        sample_sieve sieve = {&experiment->plan.numbering, done, copy.stream};
        row_reader reader = {
            .visit = copy_sample, .context = &sieve, .require_line_end = true, .quiet = true};
        folder_read_rows(out, MEMORY_FILE, &sample_layout, &reader);
    }
    output_close(&copy);
}

static earlier_rows take_earlier_rows(experiment_state *experiment) {
    bool *done = checked_calloc(experiment->plan.numbering.total + 1, sizeof *done);
    earlier_rows rows = resume_rows(experiment, done);
    drop_samples_without_row(experiment, done, rows.whole_bytes > 0);
    free(done);
    return rows;
}

void stress_folder_begin(step_plan *steps, json_t *resumed) {
    experiment_state *experiment = steps->experiment;
    const char *out = experiment->settings->out;
    step_plan_number(steps);
    steps->manifest = step_plan_manifest(steps);
    earlier_rows rows = {0};
    if (resumed) {
        resume_manifest(experiment, resumed, steps->manifest);
        json_decref(steps->manifest);
        steps->manifest = json_incref(resumed);
        json_object_del(resumed, ENDING_NAME);
        rows = take_earlier_rows(experiment);
    } else if (!experiment->folder.path) {
        writer_open(&experiment->folder, out, false);
    }
    names_add(&experiment->plan.columns, BUDGET_NAME);
    plan_name_columns(&experiment->plan);
    manifest_save(out, steps->manifest);
    store_plugins(experiment);
    resume_begin_runs(experiment, rows);
    writer_begin_memory(&experiment->folder);
    char *folder = checked_format("%s/" STEPS_FOLDER, out);
    folder_create(folder);
    free(folder);
}
