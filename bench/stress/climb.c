#include "stress/climb.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/stop.h"
#include "run/checking.h"
#include "run/resume.h"
#include "run/scheduler.h"
#include "run/settling.h"

#include <math.h>
#include <stdlib.h>

#define NO_CORPUS SIZE_MAX
// How far a climber's time may be ahead of the least before it waits.
#define LEAD_FACTOR 2
#define LEAD_S 0.5

static experiment_state *experiment_of(const stress_climb *climb) {
    return climb->steps->experiment;
}

static size_t budget_count(const stress_climb *climb) {
    return experiment_of(climb)->settings->budget_count;
}

static size_t climber_count(const stress_climb *climb) {
    return experiment_of(climb)->plan.solver_count * budget_count(climb);
}

static run_fate *fates_of(const stress_climb *climb, size_t corpus, size_t solver) {
    size_t pair = corpus * experiment_of(climb)->plan.solver_count + solver;
    return &climb->fates[pair * climb->steps->choices.instances];
}

static void make_room(stress_climb *climb) {
    const run_plan *plan = &experiment_of(climb)->plan;
    size_t count = plan->corpus_count * plan->solver_count * climb->steps->choices.instances;
    climb->fates = checked_realloc(climb->fates, count + 1, sizeof *climb->fates);
    while (climb->fate_count < count) {
        climb->fates[climb->fate_count++] = FATE_NOT_RUN;
    }
}

// Each run has a fate of its own, so the jobs need no lock.
static void observe(void *context, const planned_run *run, const run_record *record) {
    stress_climb *climb = context;
    const experiment_state *experiment = experiment_of(climb);
    size_t corpus = (size_t)(run->corpus - experiment->plan.corpora);
    size_t budget = corpus % budget_count(climb);
    size_t solver = (size_t)(run->solver - experiment->plan.solvers);
    fates_of(climb, corpus, solver)[run->instance] =
        fate_within((double)corpus_memory_limit(experiment, run->corpus), record->status,
                    (double)record_bytes(record), (double)record->table_bytes);
    double *seconds = &climb->seconds[solver * budget_count(climb) + budget];
#pragma omp atomic
    *seconds += fmax(record->wall_s, 0) + fmax(record->table_s, 0);

    // The claims under all budgets meet in the step's first corpus.
    planned_run twin = *run;
    twin.corpus -= budget;
    if (claim_collides(&twin, record)) {
        climb->claims_collide = true;
    }
}

void climb_begin(stress_climb *climb, step_plan *steps) {
    *climb = (stress_climb){.steps = steps};
    climb->seconds = checked_calloc(climber_count(climb), sizeof *climb->seconds);
    make_room(climb);
    steps->experiment->observe = observe;
    steps->experiment->observer = climb;
}

bool climb_has_rows(const stress_climb *climb) {
    for (size_t i = 0; i < climb->fate_count; i++) {
        if (climb->fates[i] != FATE_NOT_RUN) {
            return true;
        }
    }
    return false;
}

void climb_free(stress_climb *climb) {
    free(climb->fates);
    free(climb->seconds);
}

static step_score score_of(const stress_climb *climb, size_t corpus, size_t solver) {
    step_score score = {0};
    for (size_t i = 0; i < climb->steps->choices.instances; i++) {
        score_add(&score, fates_of(climb, corpus, solver)[i]);
    }
    return score;
}

// The corpus in which a climber has its next run, which may be of a step that is yet to be drawn.
static size_t next_corpus(const stress_climb *climb, size_t climber) {
    size_t corpus = climber % budget_count(climb);
    for (; corpus < experiment_of(climb)->plan.corpus_count; corpus += budget_count(climb)) {
        step_score score = score_of(climb, corpus, climber / budget_count(climb));
        if (score_misses_left(&score) == 0) {
            return NO_CORPUS;
        }
        if (score.counts[FATE_NOT_RUN] > 0) {
            return corpus;
        }
    }
    return climb->has_last_step ? NO_CORPUS : corpus;
}

// Gives each climber its next corpus, or NO_CORPUS if it has no turn. False if none has one.
static bool choose_turns(const stress_climb *climb, size_t *corpora) {
    double least = INFINITY;
    for (size_t i = 0; i < climber_count(climb); i++) {
        corpora[i] = next_corpus(climb, i);
        least = corpora[i] != NO_CORPUS ? fmin(least, climb->seconds[i]) : least;
    }
    for (size_t i = 0; i < climber_count(climb); i++) {
        corpora[i] = climb->seconds[i] <= least * LEAD_FACTOR + LEAD_S ? corpora[i] : NO_CORPUS;
    }
    return isfinite(least);
}

// The judge tells only of the rows from `unsettled` on, as it has told of the others.
static void settle(stress_climb *climb) {
    experiment_state *experiment = experiment_of(climb);
    experiment->tally.claims_collide |= climb->claims_collide;
    experiment->settled_corpora = climb->unsettled - climb->unsettled % budget_count(climb);
    settle_rows(experiment);
    climb->claims_collide = false;
    climb->unsettled = experiment->plan.corpus_count;
    writer_sync(&experiment->folder);
}

// False if no climber with a turn needs a new step. Those that do pay for the time that it takes.
static bool draw_wanted_step(stress_climb *climb, const size_t *corpora) {
    size_t drawn = experiment_of(climb)->plan.corpus_count;
    size_t waiting = 0;
    for (size_t i = 0; i < climber_count(climb); i++) {
        waiting += corpora[i] != NO_CORPUS && corpora[i] >= drawn;
    }
    if (waiting == 0) {
        return false;
    }
    settle(climb); // A new step numbers the runs anew.
    double started = now();
    climb->has_last_step = !step_plan_extend(climb->steps) && !stop_requested();
    make_room(climb);
    for (size_t i = 0; i < climber_count(climb); i++) {
        if (corpora[i] != NO_CORPUS && corpora[i] >= drawn) {
            climb->seconds[i] += (now() - started) / (double)waiting;
        }
    }
    return true;
}

// Only as many as it would take to lose the step, since a miss is the dearest kind of run.
static void add_next_runs(const stress_climb *climb, size_t corpus, size_t solver, run_list *runs) {
    const run_plan *plan = &experiment_of(climb)->plan;
    step_score score = score_of(climb, corpus, solver);
    size_t left = score_misses_left(&score);
    for (size_t i = 0; i < score.instances && left > 0; i++) {
        if (fates_of(climb, corpus, solver)[i] == FATE_NOT_RUN) {
            const run_block *block = &plan->numbering.blocks[solver * plan->corpus_count + corpus];
            runs->numbers[runs->count++] = (uint32_t)(block->start + i);
            left--;
        }
    }
}

static void perform_round(stress_climb *climb, const size_t *corpora) {
    experiment_state *experiment = experiment_of(climb);
    size_t room = climber_count(climb) * climb->steps->choices.instances;
    run_list runs = {checked_calloc(room, sizeof *runs.numbers), 0};
    for (size_t i = 0; i < climber_count(climb); i++) {
        if (corpora[i] != NO_CORPUS) {
            add_next_runs(climb, corpora[i], i / budget_count(climb), &runs);
            climb->unsettled = corpora[i] < climb->unsettled ? corpora[i] : climb->unsettled;
        }
    }
    resume_check_solvers(&experiment->plan, &runs);
    perform_unsettled(experiment, runs);
    free(runs.numbers);
    if (climb->claims_collide) {
        settle(climb);
    }
}

bool climb_to_end(stress_climb *climb) {
    size_t *corpora = checked_calloc(climber_count(climb), sizeof *corpora);
    settle(climb);
    while (!stop_requested() && choose_turns(climb, corpora)) {
        if (!draw_wanted_step(climb, corpora)) {
            perform_round(climb, corpora);
        }
    }
    free(corpora);
    settle(climb);
    return !stop_requested() && !climb->has_last_step;
}
