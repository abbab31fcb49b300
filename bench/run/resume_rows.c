// The rows that an experiment has already. See resume.h.
#include "run/resume.h"

#include "results/ledger.h"

typedef struct row_marker {
    experiment_state *experiment;
    bool *done;
    size_t row_count;
} row_marker;

static bool mark_row(const void *row, void *context, sb_error *error) {
    row_marker *marker = context;
    run_plan *plan = &marker->experiment->plan;
    uint64_t number = planned_number(&plan->numbering, row, error);
    if (number == NOT_PLANNED) {
        return false;
    }
    if (marker->row_count++ == 0) {
        columns_gather(&plan->columns, row);
    }
    if (!marker->done[number]) {
        marker->done[number] = true;
        planned_run run = plan_run_at(plan, (uint32_t)number);
        tally_count(&marker->experiment->tally, &run, row);
        if (marker->experiment->observe) {
            marker->experiment->observe(marker->experiment->observer, &run, row);
        }
    }
    return true;
}

earlier_rows resume_rows(experiment_state *experiment, bool *done) {
    const char *folder = experiment->settings->out;
    row_marker marker = {.experiment = experiment, .done = done};
    row_reader reader = {.visit = mark_row, .context = &marker, .require_line_end = true};
    if (folder_has(folder, RUNS_FILE)) {
        folder_read_rows(folder, RUNS_FILE, &record_layout, &reader);
    }
    return (earlier_rows){marker.row_count > 0 ? reader.whole_bytes : 0,
                          experiment->plan.columns.count, reader.appendable};
}

static bool copy_row(const void *row, void *copier, sb_error *error) {
    (void)error;
    copier_put(copier, row);
    return true;
}

void resume_begin_runs(experiment_state *experiment, earlier_rows rows) {
    const name_table *columns = &experiment->plan.columns;
    if (rows.whole_bytes == 0 || (rows.appendable && rows.column_count == columns->count)) {
        writer_begin_runs(&experiment->folder, columns, rows.whole_bytes);
        return;
    }
    row_copier copier = copier_open(experiment->folder.path, columns);
    row_reader reader = {
        .visit = copy_row, .context = &copier, .require_line_end = true, .quiet = true};
    folder_read_rows(experiment->folder.path, RUNS_FILE, &record_layout, &reader);
    writer_replace_runs(&experiment->folder, &copier);
}
