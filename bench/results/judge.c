#include "results/judge.h"

#include "base/strings.h"

#include <inttypes.h>
#include <math.h>

// A bound such as 1.1 has no exact double, and 11 over it must still allow 10.
#define ROUNDING_SLACK (1 - 1e-12)

static sb_cost below_none(int64_t cost) {
    return cost < NO_SOLUTION ? cost : NO_SOLUTION - 1;
}

run_claim claim_of(const run_record *record) {
    run_claim claim = {.cost = NO_SOLUTION};
    if (record->status == STATUS_UNSOLVABLE) {
        claim.least = NO_SOLUTION;
    } else if (record->status == STATUS_SOLVED && record_cost(record) >= 0) {
        double bound = record_bound(record);
        claim.cost = below_none(record_cost(record));
        claim.least =
            bound == 1 ? claim.cost : (sb_cost)ceil((double)claim.cost / bound * ROUNDING_SLACK);
        claim.replayed = record_replayed(record);
    } else if (!status_failed(record->status) && record->lower_bound > 0) {
        claim.least = below_none(record->lower_bound);
    }
    return claim;
}

instance_evidence no_evidence(void) {
    return (instance_evidence){
        {NO_SOLUTION, UINT32_MAX}, {NO_SOLUTION, UINT32_MAX}, {0, UINT32_MAX}};
}

static void prefer(testimony *kept, testimony other, bool better) {
    if (better || (other.cost == kept->cost && other.solver < kept->solver)) {
        *kept = other;
    }
}

void evidence_add_proof(instance_evidence *evidence, run_claim claim, uint32_t solver) {
    if (claim.replayed) {
        prefer(&evidence->proved, (testimony){claim.cost, solver},
               claim.cost < evidence->proved.cost);
    }
}

void evidence_add_claim(instance_evidence *evidence, run_claim claim, uint32_t solver) {
    if (claim.least <= evidence->proved.cost) {
        prefer(&evidence->cheapest, (testimony){claim.cost, solver},
               claim.cost < evidence->cheapest.cost);
        prefer(&evidence->highest, (testimony){claim.least, solver},
               claim.least > evidence->highest.cost);
    }
}

claim_verdict judge_claim(const instance_evidence *evidence, run_claim claim) {
    if (claim.least > evidence->proved.cost) {
        return (claim_verdict){CLAIM_REFUTED, evidence->proved};
    }
    if (claim.least > evidence->cheapest.cost) {
        return (claim_verdict){CLAIM_DISPUTED, evidence->cheapest};
    }
    if (claim.cost < evidence->highest.cost) {
        return (claim_verdict){CLAIM_DISPUTED, evidence->highest};
    }
    return (claim_verdict){.kind = CLAIM_STANDS};
}

bool claim_allows(run_claim claim, sb_cost known) {
    sb_cost cost = known == SB_UNSOLVABLE_LENGTH ? NO_SOLUTION : known;
    return claim.least <= cost && cost <= claim.cost;
}

void claim_describe(run_claim claim, char *text, size_t size) {
    if (claim.least == NO_SOLUTION) {
        snprintf(text, size, "answered %d", SB_UNSOLVABLE_LENGTH);
    } else if (claim.cost == NO_SOLUTION) {
        snprintf(text, size, "claimed a lower bound of %" PRId64, claim.least);
    } else if (claim.least == claim.cost || claim.least == 0) {
        snprintf(text, size, "answered %" PRId64, claim.cost);
    } else {
        snprintf(text, size, "answered %" PRId64 " (so at least %" PRId64 " by its bound)",
                 claim.cost, claim.least);
    }
}

void verdict_reason(claim_verdict verdict, run_claim claim, const char *opponent,
                    char reason[REASON_BYTES]) {
    char said[100];
    claim_describe(claim, said, sizeof said);
    sb_cost cost = verdict.against.cost;
    const char *verb = verdict.kind == CLAIM_REFUTED               ? "has a replayed solution of"
                       : cost < claim.least || cost == NO_SOLUTION ? "answered"
                                                                   : "found none below";
    snprintf(reason, REASON_BYTES, "%s but %.*s %s %" PRId64, said, utf8_prefix(opponent, 200),
             opponent, verb, cost == NO_SOLUTION ? SB_UNSOLVABLE_LENGTH : cost);
}
