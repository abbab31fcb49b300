#include "run/judge.h"

#include <stdatomic.h>

static bool replays(const sb_instance *instance, const sb_answer *answer) {
    return (answer->moves || answer->length == 0) &&
           sb_replays_to_goal(instance, answer->moves, answer->length);
}

static void compare_with_known(run_attempt *attempt, int known) {
    const sb_result *result = &attempt->result;
    if (status_finished(attempt->status)) {
        int length =
            attempt->status == STATUS_SOLVED ? result->answer.length : SB_UNSOLVABLE_LENGTH;
        if (length != known) {
            conclude(attempt, STATUS_WRONG, "answered %d but the .ans file has %d", length, known);
        }
    } else if (known != SB_UNSOLVABLE_LENGTH && result->lower_bound > known) {
        conclude(attempt, STATUS_WRONG, "claimed a lower bound of %d but the .ans file has %d",
                 result->lower_bound, known);
    }
}

void judge_attempt(const planned_run *run, run_attempt *attempt) {
    const sb_answer *answer = &attempt->result.answer;
    if (attempt->status == STATUS_SOLVED &&
        (answer->length < 0 || (attempt->has_moves && !replays(run_instance(run), answer)))) {
        conclude(attempt, STATUS_WRONG, "its %d moves do not replay to the goal", answer->length);
    } else if (run->corpus->file.lengths) {
        compare_with_known(attempt, run->corpus->file.lengths[run->instance]);
    }
}

bool judge_agrees(const run_plan *plan, const planned_run *run, const run_record *record,
                  char note[NOTE_BYTES]) {
    bool alone = plan->solver_count == 1 && plan->repeats == 1;
    if (alone || run->corpus->file.lengths || !status_finished(record->status)) {
        return true;
    }
    // A claim is the solver's place, counted from 1, above the length.
    int length = record->status == STATUS_SOLVED ? (int)record->length : SB_UNSOLVABLE_LENGTH;
    uint64_t claim = (uint64_t)(run->solver - plan->solvers + 1) << 32 | (uint32_t)length;
    uint64_t first = 0;
    if (atomic_compare_exchange_strong(&run->corpus->claims[run->instance], &first, claim) ||
        (int)(uint32_t)first == length) {
        return true;
    }
    snprintf(note, NOTE_BYTES, "answered %d but %s answered %d", length,
             plan->solvers[(first >> 32) - 1].label, (int)(uint32_t)first);
    return false;
}
