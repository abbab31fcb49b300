#include "run/settling.h"

#include "results/ledger.h"

#include <stdlib.h>

typedef struct settlement {
    experiment_state *experiment;
    claim_ledger ledger;
    row_copier copier;
} settlement;

static bool enter_row(const void *row, void *context, sb_error *error) {
    settlement *self = context;
    uint64_t number = planned_number(self->ledger.numbering, row, error);
    if (number != NOT_PLANNED) {
        ledger_enter(&self->ledger, number, row);
    }
    return number != NOT_PLANNED;
}

static void tell_verdict(experiment_state *experiment, const planned_run *run,
                         const run_record *record, run_status before, const char *reason) {
    if (record->status == before) {
        tally_dispute(&experiment->tally, &record->id, reason);
        return;
    }
    tally_refute(&experiment->tally, run, before, record);
    if (experiment->observe) {
        experiment->observe(experiment->observer, run, record);
    }
}

static bool copy_row(const void *row, void *context, sb_error *error) {
    settlement *self = context;
    experiment_state *experiment = self->experiment;
    run_record record = *(const run_record *)row;
    uint64_t number = planned_number(self->ledger.numbering, &record, error);
    if (number == NOT_PLANNED) {
        return false;
    }
    planned_run run = plan_run_at(&experiment->plan, (uint32_t)number);
    run_status before = record.status;
    char reason[REASON_BYTES];
    claim_verdict verdict = ledger_settle(&self->ledger, number, &record, reason);
    char *kept = NULL;
    if (verdict.kind != CLAIM_STANDS &&
        run.corpus >= experiment->plan.corpora + experiment->settled_corpora) {
        if (run.solver->external) {
            sb_cost proved = verdict.kind == CLAIM_REFUTED ? verdict.against.cost : SB_UNKNOWN;
            record.kept = kept = keep_after_all(&experiment->keeper, &run, proved);
        }
        tell_verdict(experiment, &run, &record, before, reason);
    }
    copier_put(&self->copier, &record);
    free(kept);
    return true;
}

static void read_rows(settlement *self, row_visitor visit) {
    row_reader reader = {.visit = visit, .context = self};
    folder_read_rows(self->experiment->folder.path, RUNS_FILE, &record_layout, &reader);
}

void settle_rows(experiment_state *experiment) {
    keep_agreed_answers(&experiment->keeper);
    if (experiment->tally.claims_collide && !experiment->folder.runs.failed) {
        settlement self = {.experiment = experiment,
                           .ledger = ledger_new(&experiment->plan.numbering)};
        read_rows(&self, enter_row);
        ledger_close(&self.ledger);
        self.copier = copier_open(experiment->folder.path, &experiment->plan.columns);
        read_rows(&self, copy_row);
        writer_replace_runs(&experiment->folder, &self.copier);
        ledger_free(&self.ledger);
    }
    experiment->tally.claims_collide = false;
    experiment->settled_corpora = experiment->plan.corpus_count;
    keeper_clear(&experiment->keeper);
}
