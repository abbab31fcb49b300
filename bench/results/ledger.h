// The judge at work on a whole experiment: every row is entered, and then each can be settled.
#ifndef BENCH_RESULTS_LEDGER_H
#define BENCH_RESULTS_LEDGER_H

#include "results/judge.h"
#include "results/numbering.h"

typedef struct claim_ledger {
    const run_numbering *numbering;
    instance_evidence *evidence; // By instance.
    struct ledger_entry *entries;
    size_t entry_count;
} claim_ledger;

claim_ledger ledger_new(const run_numbering *numbering);
void ledger_free(claim_ledger *ledger);

// The run's number, or NOT_PLANNED with the cause in `error`.
uint64_t planned_number(const run_numbering *numbering, const run_record *record, sb_error *error);

void ledger_enter(claim_ledger *ledger, uint64_t number, const run_record *record);
// Call once, after the last row is entered.
void ledger_close(claim_ledger *ledger);

// Fills `reason` unless the row stands. A refuted row becomes `wrong`, with `reason` as its note.
claim_verdict ledger_settle(const claim_ledger *ledger, uint64_t number, run_record *record,
                            char reason[REASON_BYTES]);

#endif
