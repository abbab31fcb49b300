// The one judge of answers, which `run`, `merge`, `report` and `compare` all ask.
//
// A row claims a range for its instance's least cost. A replayed solution is proof, and refutes
// every range that lies above it. Ranges that exclude each other without proof are in dispute. But
// a cost that comes without moves disputes no solver of the library, so it alone is then the
// dissenter.
#ifndef BENCH_RESULTS_JUDGE_H
#define BENCH_RESULTS_JUDGE_H

#include "results/numbering.h"

#include <searchbench/search.h>

#define NO_SOLUTION INFINITY
#define REASON_BYTES 400

typedef struct run_claim {
    sb_decimal
        least; // No solution is cheaper: the cost over the bound, or a lower bound. 0 at worst.
    sb_decimal cost; // Of the solution that it found.
    bool replayed;
    bool is_from_library;
    bool is_unfinished;
} run_claim;

// A crashed or wrong row claims nothing, and so stands.
run_claim claim_of(const run_record *record);

// A cost, and the caller's number for the solver that gave it; the lowest number wins a tie.
typedef struct testimony {
    sb_decimal cost;
    uint32_t solver;
} testimony;

typedef enum verdict_kind { CLAIM_STANDS, CLAIM_REFUTED, CLAIM_DISPUTED } verdict_kind;

typedef struct claim_verdict {
    verdict_kind kind;
    testimony against; // Unless the claim stands.
} claim_verdict;

// Every claim is entered, and then each can be judged. The caller numbers the instances and the
// solvers. A judge starts zeroed.
typedef struct claim_judge {
    LIST(struct instance_evidence) instances;
    LIST(struct entered_claim) claims; // Those that have yet to be weighed against the proofs.
} claim_judge;

void judge_enter(claim_judge *judge, uint64_t instance, uint32_t solver, run_claim claim);
claim_verdict judge_claim(claim_judge *judge, uint64_t instance, run_claim claim);
void judge_free(claim_judge *judge);

// The same for the rows of folders with one plan.
typedef struct judged_row {
    run_record record; // A refuted one has become `wrong`.
    uint64_t number;
    run_status before;
    claim_verdict verdict;
    char reason[REASON_BYTES]; // Unless it stands.
} judged_row;

typedef struct folder_judge {
    const run_numbering *numbering;
    void (*tell)(judged_row *row, void *context);
    void *context;
    claim_judge claims;
    name_set columns; // The extra ones of all the rows.
} folder_judge;

// Enter every folder, and then have the rows of each told. `whole_lines` is as require_line_end.
void judge_enter_folder(folder_judge *judge, const char *folder, bool whole_lines);
void judge_tell_folder(folder_judge *judge, const char *folder, bool whole_lines);
void folder_judge_free(folder_judge *judge);

// The run's number, or NOT_PLANNED with the cause in `error`.
uint64_t planned_number(const run_numbering *numbering, const run_record *record, sb_error *error);

// Such as "answered -1 but astar has a replayed solution of 36". `opponent` is the name of
// verdict.against.solver.
void verdict_reason(claim_verdict verdict, run_claim claim, const char *opponent,
                    char reason[REASON_BYTES]);

// Whether the claim allows a least cost that is known for certain; -1 means unsolvable.
bool claim_allows(run_claim claim, sb_decimal known);
// Such as "answered 40" or "claimed a lower bound of 12".
void claim_describe(run_claim claim, char *text, size_t size);

#endif
