#include "results/judge.h"

#include "base/typed.h"
#include "results/writer.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

// A bound such as 1.1 has no exact double, and 11 over it must still allow 10.
#define ROUNDING_SLACK (1 - 1e-12)

static const sb_decimal nothing = {0, SB_EXACT};
static const sb_decimal never = {NO_SOLUTION, SB_EXACT};

run_claim claim_of(const run_record *record) {
    run_claim claim = {nothing, never, .is_from_library = record->allocator && *record->allocator,
                       .is_unfinished = !status_finished(record->status)};
    if (status_failed(record->status)) {
        return claim;
    }
    if (record->status == STATUS_UNSOLVABLE) {
        claim.least = never;
    } else if (record->status == STATUS_SOLVED && record_cost(record).value >= 0) {
        claim.least = claim.cost = record_cost(record);
        claim.least.value /= record_bound(record);
        if (claim.least.decimals == SB_EXACT && record_bound(record) > 1) {
            claim.least.value = ceil(claim.least.value * ROUNDING_SLACK);
        }
        claim.replayed = record_replayed(record);
    } else if (record->lower_bound.value > 0) {
        claim.least = record->lower_bound;
    }
    if (record->best_cost.value >= 0 && record->best_cost.value < claim.cost.value) {
        claim.cost = record->best_cost;
        claim.replayed = true;
    }
    return claim;
}

typedef struct instance_evidence {
    testimony proved;   // The cheapest replayed solution.
    testimony cheapest; // The cheapest solution, replayed or not.
    testimony highest;  // The highest `least` that is not refuted.
} instance_evidence;

typedef struct entered_claim {
    uint64_t instance;
    uint32_t solver;
    run_claim claim;
} entered_claim;

static void prefer(testimony *kept, testimony other, double gain) {
    if (gain > 0 || (other.cost.value == kept->cost.value && other.solver < kept->solver)) {
        *kept = other;
    }
}

void judge_enter(claim_judge *judge, uint64_t instance, uint32_t solver, run_claim claim) {
    while (judge->instances.count <= instance) {
        *PUSH(judge->instances) =
            (instance_evidence){{never, UINT32_MAX}, {never, UINT32_MAX}, {nothing, UINT32_MAX}};
    }
    testimony *proved = &judge->instances.items[instance].proved;
    if (claim.replayed) {
        prefer(proved, (testimony){claim.cost, solver},
               cost_high(proved->cost) - cost_high(claim.cost));
    }
    *PUSH(judge->claims) = (entered_claim){instance, solver, claim};
}

static void weigh_claims(claim_judge *judge) {
    for (; judge->claims.count > 0; judge->claims.count--) {
        entered_claim e = judge->claims.items[judge->claims.count - 1];
        instance_evidence *evidence = &judge->instances.items[e.instance];
        if (!cost_exceeds(e.claim.least, evidence->proved.cost)) {
            prefer(&evidence->cheapest, (testimony){e.claim.cost, e.solver},
                   cost_high(evidence->cheapest.cost) - cost_high(e.claim.cost));
            prefer(&evidence->highest, (testimony){e.claim.least, e.solver},
                   cost_low(e.claim.least) - cost_low(evidence->highest.cost));
        }
    }
}

void judge_free(claim_judge *judge) {
    free(judge->instances.items);
    free(judge->claims.items);
}

claim_verdict judge_claim(claim_judge *judge, uint64_t instance, run_claim claim) {
    weigh_claims(judge);
    const instance_evidence *evidence = &judge->instances.items[instance];
    if (cost_exceeds(claim.least, evidence->proved.cost)) {
        return (claim_verdict){CLAIM_REFUTED, evidence->proved};
    }
    if (cost_exceeds(claim.least, evidence->cheapest.cost) && !claim.replayed &&
        !claim.is_from_library) {
        return (claim_verdict){CLAIM_DISPUTED, evidence->cheapest};
    }
    if (cost_exceeds(evidence->highest.cost, claim.cost)) {
        return (claim_verdict){CLAIM_DISPUTED, evidence->highest};
    }
    return (claim_verdict){.kind = CLAIM_STANDS};
}

bool claim_allows(run_claim claim, sb_decimal known) {
    sb_decimal cost = known.value < 0 ? never : known;
    return !cost_exceeds(claim.least, cost) && !cost_exceeds(cost, claim.cost);
}

void claim_describe(run_claim claim, char *text, size_t size) {
    cost_words least = cost_text(claim.least);
    cost_words cost = cost_text(claim.cost);
    if (claim.least.value == NO_SOLUTION) {
        snprintf(text, size, "answered %d", SB_UNSOLVABLE_LENGTH);
    } else if (claim.cost.value == NO_SOLUTION) {
        snprintf(text, size, "claimed a lower bound of %s", least.text);
    } else if (claim.is_unfinished || claim.least.value > claim.cost.value) {
        snprintf(text, size, "found a solution of %s and claimed a lower bound of %s", cost.text,
                 least.text);
    } else if (claim.least.value == claim.cost.value || claim.least.value == 0) {
        snprintf(text, size, "answered %s", cost.text);
    } else {
        snprintf(text, size, "answered %s (so at least %s by its bound)", cost.text, least.text);
    }
}

void verdict_reason(claim_verdict verdict, run_claim claim, const char *opponent,
                    char reason[REASON_BYTES]) {
    char said[128];
    claim_describe(claim, said, sizeof said);
    sb_decimal cost = verdict.against.cost;
    const char *verb = verdict.kind == CLAIM_REFUTED ? "has a replayed solution of"
                       : cost.value < claim.least.value || cost.value == NO_SOLUTION
                           ? "answered"
                           : "found none below";
    snprintf(reason, REASON_BYTES, "%s but %.*s %s %s", said, utf8_prefix(opponent, 200), opponent,
             verb, cost_text(cost).text);
}

uint64_t planned_number(const run_numbering *numbering, const run_record *record, sb_error *error) {
    uint64_t number = run_number(numbering, &record->id);
    if (number == NOT_PLANNED) {
        refuse(error, "this run is not in the plan of %s", MANIFEST_FILE);
    }
    return number;
}

static uint64_t instance_of(const run_numbering *numbering, run_place place) {
    return numbering->first_instances[place.block->corpus] + place.instance;
}

// The judge's number for a solver is that of its block.
static bool enter_row(const void *row, void *context, sb_error *error) {
    folder_judge *judge = context;
    uint64_t number = planned_number(judge->numbering, row, error);
    if (number != NOT_PLANNED) {
        run_place place = place_of_run(judge->numbering, number);
        judge_enter(&judge->claims, instance_of(judge->numbering, place),
                    (uint32_t)(place.block - judge->numbering->blocks), claim_of(row));
        columns_gather(&judge->columns, row);
    }
    return number != NOT_PLANNED;
}

static bool tell_row(const void *row, void *context, sb_error *error) {
    folder_judge *judge = context;
    judged_row judged = {*(const run_record *)row,
                         .number = planned_number(judge->numbering, row, error)};
    if (judged.number == NOT_PLANNED) {
        return false;
    }
    uint64_t instance =
        instance_of(judge->numbering, place_of_run(judge->numbering, judged.number));
    run_claim claim = claim_of(row);
    judged.before = judged.record.status;
    // Another process may have added the row since it was entered.
    if (instance < judge->claims.instances.count) {
        judged.verdict = judge_claim(&judge->claims, instance, claim);
    }
    if (judged.verdict.kind != CLAIM_STANDS) {
        const char *opponent = judge->numbering->blocks[judged.verdict.against.solver].first.solver;
        verdict_reason(judged.verdict, claim, opponent, judged.reason);
        if (judged.verdict.kind == CLAIM_REFUTED) {
            record_mark_wrong(&judged.record, judged.reason, opponent);
        }
    }
    judge->tell(&judged, judge->context);
    return true;
}

static void read_folder(const char *folder, row_reader reader) {
    if (folder_has(folder, RUNS_FILE)) {
        folder_read_rows(folder, RUNS_FILE, &record_layout, &reader);
    }
}

void judge_enter_folder(folder_judge *judge, const char *folder, bool whole_lines) {
    read_folder(folder, (row_reader){enter_row, judge, .require_line_end = whole_lines});
}

void judge_tell_folder(folder_judge *judge, const char *folder, bool whole_lines) {
    read_folder(folder, (row_reader){tell_row, judge, whole_lines, .quiet = true});
}

void folder_judge_free(folder_judge *judge) {
    judge_free(&judge->claims);
    names_free(&judge->columns);
}
