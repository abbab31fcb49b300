// The one judge of answers, which `run`, `merge`, `report` and `compare` all ask.
//
// A row claims a range for its instance's least cost. A replayed solution is proof, and refutes
// every range that lies above it. Ranges that exclude each other without proof are in dispute.
//
// For each instance: start from no_evidence(), give every claim to evidence_add_proof(), then every
// claim to evidence_add_claim(), then judge_claim(). Within a step, the order does not matter.
#ifndef BENCH_RESULTS_JUDGE_H
#define BENCH_RESULTS_JUDGE_H

#include "results/record.h"

#include <searchbench/search.h>

#define NO_SOLUTION SB_NEVER
#define REASON_BYTES 400

typedef struct run_claim {
    sb_cost least; // No solution is cheaper: the cost over the bound, or a lower bound. 0 at worst.
    sb_cost cost;  // Of the solution that it found.
    bool replayed;
} run_claim;

// A crashed or wrong row claims nothing, and so stands.
run_claim claim_of(const run_record *record);

// A cost, and the caller's number for the solver that gave it; the lowest number wins a tie.
typedef struct testimony {
    sb_cost cost;
    uint32_t solver;
} testimony;

typedef struct instance_evidence {
    testimony proved;   // The cheapest replayed solution.
    testimony cheapest; // The cheapest solution, replayed or not.
    testimony highest;  // The highest `least` that is not refuted.
} instance_evidence;

instance_evidence no_evidence(void);
void evidence_add_proof(instance_evidence *evidence, run_claim claim, uint32_t solver);
void evidence_add_claim(instance_evidence *evidence, run_claim claim, uint32_t solver);

typedef enum verdict_kind { CLAIM_STANDS, CLAIM_REFUTED, CLAIM_DISPUTED } verdict_kind;

typedef struct claim_verdict {
    verdict_kind kind;
    testimony against; // Unless the claim stands.
} claim_verdict;

claim_verdict judge_claim(const instance_evidence *evidence, run_claim claim);

// Such as "answered -1 but astar has a replayed solution of 36". `opponent` is the name of
// verdict.against.solver.
void verdict_reason(claim_verdict verdict, run_claim claim, const char *opponent,
                    char reason[REASON_BYTES]);

// Whether the claim allows a least cost that is known for certain; -1 means unsolvable.
bool claim_allows(run_claim claim, sb_cost known);
// Such as "answered 40" or "claimed a lower bound of 12".
void claim_describe(run_claim claim, char *text, size_t size);

#endif
