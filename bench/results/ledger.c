#include "results/ledger.h"

#include "base/array.h"
#include "results/cell_parse.h"

#include <stdlib.h>

// The judge's number for a solver is that of its block.
typedef struct ledger_entry {
    uint64_t instance;
    uint32_t block;
    run_claim claim;
} ledger_entry;

claim_ledger ledger_new(const run_numbering *numbering) {
    claim_ledger ledger = {.numbering = numbering};
    ledger.evidence = checked_calloc(numbering->instance_count, sizeof *ledger.evidence);
    for (uint64_t i = 0; i < numbering->instance_count; i++) {
        ledger.evidence[i] = no_evidence();
    }
    return ledger;
}

void ledger_free(claim_ledger *ledger) {
    free(ledger->evidence);
    free(ledger->entries);
}

uint64_t planned_number(const run_numbering *numbering, const run_record *record, sb_error *error) {
    uint64_t instance = 0;
    uint64_t number = run_number(numbering, &record->id, &instance);
    if (number == NOT_PLANNED) {
        refuse(error, "this run is not in the plan of %s", MANIFEST_FILE);
    }
    return number;
}

static ledger_entry entry_of(const claim_ledger *ledger, uint64_t number,
                             const run_record *record) {
    run_place place = place_of_run(ledger->numbering, number);
    return (ledger_entry){place.block->first_instance + place.instance,
                          (uint32_t)(place.block - ledger->numbering->blocks), claim_of(record)};
}

void ledger_enter(claim_ledger *ledger, uint64_t number, const run_record *record) {
    ledger_entry entry = entry_of(ledger, number, record);
    evidence_add_proof(&ledger->evidence[entry.instance], entry.claim, entry.block);
    *APPEND(ledger->entries, ledger->entry_count) = entry;
}

void ledger_close(claim_ledger *ledger) {
    for (size_t i = 0; i < ledger->entry_count; i++) {
        const ledger_entry *entry = &ledger->entries[i];
        evidence_add_claim(&ledger->evidence[entry->instance], entry->claim, entry->block);
    }
}

claim_verdict ledger_settle(const claim_ledger *ledger, uint64_t number, run_record *record,
                            char reason[REASON_BYTES]) {
    ledger_entry entry = entry_of(ledger, number, record);
    claim_verdict verdict = judge_claim(&ledger->evidence[entry.instance], entry.claim);
    if (verdict.kind != CLAIM_STANDS) {
        verdict_reason(verdict, entry.claim,
                       ledger->numbering->blocks[verdict.against.solver].first.solver, reason);
    }
    if (verdict.kind == CLAIM_REFUTED) {
        record_mark_wrong(record, reason);
    }
    return verdict;
}
