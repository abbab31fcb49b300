#include "run/checking.h"

#include "results/judge.h"

#include <inttypes.h>
#include <stdatomic.h>

static void take_solution(const sb_instance *instance, run_attempt *attempt, run_record *record) {
    const sb_answer *answer = &attempt->found.result.answer;
    record->replayed = attempt->has_moves;
    if (!attempt->has_moves) {
        record->cost = attempt->cost;
        record->length = sb_domain_has_costs(instance->domain) ? SB_UNKNOWN : attempt->cost;
    } else if (answer->length == 0 || (answer->length > 0 && answer->moves)) {
        record->cost = sb_solution_cost(instance, answer->moves, answer->length);
        record->length = answer->length;
    }
    if (record->cost < 0) {
        conclude(attempt, STATUS_WRONG, "its %d moves do not replay to the goal", answer->length);
    }
}

static void compare_with_known(const planned_run *run, run_attempt *attempt, run_claim claim) {
    const corpus_file *file = &run->corpus->file;
    sb_cost known = file->lengths[run->instance];
    if (!claim_allows(claim, known)) {
        char said[REASON_BYTES];
        claim_describe(claim, said, sizeof said);
        conclude(attempt, STATUS_WRONG, "%s but the .ans file has %s%" PRId64, said,
                 known >= 0 && sb_domain_has_costs(file->domain) ? "the cost " : "", known);
    }
}

void check_attempt(const planned_run *run, run_attempt *attempt, run_record *record) {
    record->length = record->cost = record->replayed = SB_UNKNOWN;
    if (attempt->status == STATUS_SOLVED) {
        take_solution(run_instance(run), attempt, record);
    }
    record->status = attempt->status;
    if (run->corpus->file.lengths) {
        compare_with_known(run, attempt, claim_of(record));
    }
    if (attempt->status == STATUS_WRONG) {
        record_mark_wrong(record, attempt->note);
    }
}

bool awaits_other_runs(const run_plan *plan, const planned_run *run) {
    return !run->corpus->file.lengths && (plan->solver_count > 1 || plan->repeats > 1);
}

static void raise_to(_Atomic sb_cost *highest, sb_cost value) {
    sb_cost seen = *highest;
    while (seen < value && !atomic_compare_exchange_weak(highest, &seen, value)) {
    }
}

bool claim_collides(const planned_run *run, const run_record *record) {
    claim_range *range = &run->corpus->claims[run->instance];
    run_claim claim = claim_of(record);
    raise_to(&range->highest_least, claim.least);
    raise_to(&range->below_none, NO_SOLUTION - claim.cost);
    return range->highest_least > NO_SOLUTION - range->below_none;
}

bool claims_agree(const planned_run *run, sb_cost *answer) {
    const claim_range *range = &run->corpus->claims[run->instance];
    sb_cost cheapest = NO_SOLUTION - range->below_none;
    *answer = cheapest == NO_SOLUTION ? SB_UNSOLVABLE_LENGTH : cheapest;
    return range->highest_least == cheapest;
}
