#include "compare/subject.h"

#include <inttypes.h>

typedef enum event {
    NEWLY_FAILED,
    NEW_ANSWER,
    NEWLY_DISPUTED,
    LOST,
    LOST_AT_LIMIT,
    STILL_FAILED,
    GAINED,
    NO_EVENT
} event;

// A bounded solver's cost may move, as long as it fits what the old folder knows.
static bool contradicts_old_folder(outcome_pair pair) {
    const study_instance *old = pair.before.instance;
    for (size_t r = 0; old != NULL && r < pair.after.run_count; r++) {
        const study_run *run = &pair.after.runs[r];
        run_claim claim = run_claim_of(pair.after.study, run);
        bool answered = claim.cost.value != NO_SOLUTION || claim.least.value == NO_SOLUTION;
        bool fits = old->settled ? claim_allows(claim, best_known(old))
                                 : !cost_exceeds(claim.least, best_known(old));
        if (answered && !fits) {
            return true;
        }
    }
    return false;
}

static event classify(const comparison *c, outcome_pair pair) {
    bool ran_before = pair.before.runs != NULL;
    if (status_failed(pair.after.status) && ran_before && pair.before.status == pair.after.status) {
        return STILL_FAILED;
    }
    if (contradicts_old_folder(pair)) {
        return NEW_ANSWER;
    }
    if (status_failed(pair.after.status)) {
        return NEWLY_FAILED;
    }
    const study_instance *old = pair.before.instance;
    if (pair.after.disputed && (old == NULL || !(old->settled || old->disputed))) {
        return NEWLY_DISPUTED;
    }
    if (!ran_before || outcome_finished(pair.before) == outcome_finished(pair.after)) {
        return NO_EVENT;
    }
    if (outcome_finished(pair.after)) {
        return GAINED;
    }
    double threshold =
        pair.after.status == STATUS_MEMOUT ? c->options->memory_threshold : c->options->threshold;
    return lost_at_the_limit(pair, threshold) ? LOST_AT_LIMIT : LOST;
}

static void tell_event(comparison *c, const subject *s, event e, size_t count, size_t first) {
    const struct {
        text_list *list;
        const char *what;
    } tellings[NO_EVENT] = {
        [NEWLY_FAILED] = {&c->regressions, "is now wrong or crashes on"},
        [NEW_ANSWER] = {&c->regressions, "gives a changed answer to"},
        [NEWLY_DISPUTED] = {&c->regressions, "now disagrees with another run on"},
        [LOST] = {&c->regressions, "no longer finishes"},
        [LOST_AT_LIMIT] = {&c->notes, "was at the limit already, and no longer finishes"},
        [STILL_FAILED] = {&c->notes, "is still wrong or crashes on"},
        [GAINED] = {&c->improvements, "now finishes"},
    };
    const puzzle *p = s->pair.puzzle;
    sentence_add(tellings[e].list, "%s %s %zu instance%s (%s%s, instance %" PRId64 ": %s).",
                 s->name, tellings[e].what, count, plural(count), count > 1 ? "first " : "",
                 instance_corpus(p, first)->name, instance_number(p, first),
                 status_names[outcome_at(p, first, s->pair.solver).status]);
}

void compare_answers(comparison *c, subject *s) {
    size_t counts[NO_EVENT] = {0};
    size_t firsts[NO_EVENT] = {0};
    for (size_t i = 0; i < s->pair.puzzle->instance_count; i++) {
        outcome_pair pair = pair_at(&s->pair, i);
        if (pair.after.runs == NULL) {
            continue;
        }
        if (pair.before.runs != NULL) {
            s->shared_instances++;
            s->finished_before += outcome_finished(pair.before);
            s->finished_after += outcome_finished(pair.after);
            c->matched_runs += pair.before.run_count;
        }
        event e = classify(c, pair);
        if (e != NO_EVENT && counts[e]++ == 0) {
            firsts[e] = i;
        }
    }
    for (event e = 0; e < NO_EVENT; e++) {
        if (counts[e] > 0) {
            tell_event(c, s, e, counts[e], firsts[e]);
        }
    }
}
