#include "stress/climb.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/stop.h"
#include "run/resume.h"
#include "run/scheduler.h"

#include <math.h>
#include <stdlib.h>

// How far a climber's time may be ahead of the least before it waits.
#define LEAD_FACTOR 2
#define LEAD_S 0.5
#define WANTED_FILL (1.0 / 3)
#define SPARE_STEPS 3 // The one that it lost, and those before.

static size_t budget_count(const stress_climb *climb) {
    return climb->experiment->manifest->budgets.count;
}

static size_t climber_count(const stress_climb *climb) {
    return climb->experiment->plan.solver_count * budget_count(climb);
}

static run_fate *fates_of(const stress_climb *climb, const plan_corpus *corpus, size_t solver) {
    return climb->fates.items[corpus - climb->experiment->plan.corpora] +
           solver * corpus->entry.instances;
}

static uint64_t budget_of(const stress_climb *climb, size_t number) {
    return climb->experiment->manifest->budgets
        .items[budget_count(climb) - 1 - number % budget_count(climb)];
}

static void make_room(stress_climb *climb) {
    const run_plan *plan = &climb->experiment->plan;
    for (size_t i = climb->fates.count; i < plan->corpus_count; i++) {
        *PUSH(climb->fates) =
            checked_calloc(plan->solver_count * plan->corpora[i].entry.instances, sizeof(run_fate));
    }
}

static void observe(void *context, const planned_run *run, const run_record *record) {
    stress_climb *climb = context;
    const run_plan *plan = &climb->experiment->plan;
    size_t budget = (size_t)(run->corpus - plan->corpora) % budget_count(climb);
    size_t solver = (size_t)(run->solver - plan->solvers);
    double bytes = (double)record_bytes(record);
    run_fate fate = fate_within((double)run->corpus->entry.budget, record->status, bytes,
                                (double)record->table_bytes);
    bytes += fmax((double)record->table_bytes, 0);
    fates_of(climb, run->corpus, solver)[run->instance] = fate;
    climber *c = &climb->climbers[solver * budget_count(climb) + budget];
#pragma omp critical(climbers)
    {
        c->seconds += fmax(record->wall_s, 0);
        if (fate == FATE_FINISHED &&
            (record->stored > c->most_stored ||
             (record->stored == c->most_stored && bytes > c->largest_bytes))) {
            *c = (climber){c->seconds, record->stored, bytes};
        }
    }

    // The claims under all budgets meet in the step's first corpus.
    planned_run twin = *run;
    twin.corpus -= budget;
    if (claim_collides(&twin, record)) {
        climb->claims_collide = true;
    }
}

void climb_begin(stress_climb *climb, experiment_state *experiment) {
    *climb = (stress_climb){.experiment = experiment};
    climb->climbers = checked_calloc(climber_count(climb), sizeof *climb->climbers);
    for (size_t i = 0; i < climber_count(climb); i++) {
        climb->climbers[i].most_stored = SB_UNKNOWN;
    }
    make_room(climb);
    experiment->observe = observe;
    experiment->observer = climb;
}

bool climb_has_rows(const stress_climb *climb) {
    const run_plan *plan = &climb->experiment->plan;
    bool any = false;
    for (size_t i = 0; plan->corpus_count > 0 && i < climber_count(climb); i++) {
        any |= *fates_of(climb, &plan->corpora[i % budget_count(climb)], i / budget_count(climb)) !=
               FATE_NOT_RUN;
    }
    return any;
}

void climb_free(stress_climb *climb) {
    for (size_t i = 0; i < climb->fates.count; i++) {
        free(climb->fates.items[i]);
    }
    free(climb->fates.items);
    free(climb->climbers);
}

static step_score score_of(const stress_climb *climb, const plan_corpus *corpus, size_t solver) {
    step_score score = {0};
    for (size_t i = 0; i < corpus->entry.instances; i++) {
        score_add(&score, fates_of(climb, corpus, solver)[i]);
    }
    return score;
}

static const plan_corpus *corpus_for(const stress_climb *climb, size_t number, step_name name) {
    return step_corpus(&climb->experiment->plan, name, budget_of(climb, number));
}

static step_name next_spares(const stress_climb *climb, size_t number, uint64_t lost) {
    bool is_filled =
        climb->climbers[number].largest_bytes >= WANTED_FILL * (double)budget_of(climb, number);
    for (step_name name = {lost, true};
         !is_filled && name.step > 0 && name.step + SPARE_STEPS > lost; name.step--) {
        const plan_corpus *corpus = corpus_for(climb, number, name);
        if (!corpus ||
            score_of(climb, corpus, number / budget_count(climb)).counts[FATE_NOT_RUN] > 0) {
            return name;
        }
    }
    return (step_name){0};
}

// Where a climber has its next run, which may be yet to be drawn. Step 0 is nowhere.
static step_name next_step(const stress_climb *climb, size_t number) {
    step_name name = {1, false};
    for (const plan_corpus *corpus; (corpus = corpus_for(climb, number, name)); name.step++) {
        step_score score = score_of(climb, corpus, number / budget_count(climb));
        if (score_misses_left(&score) == 0) {
            return next_spares(climb, number,
                               score_cause(&score) == FATE_MEMOUT && name.step > 1 ? name.step : 0);
        }
        if (score.counts[FATE_NOT_RUN] > 0) {
            return name;
        }
    }
    return climb->has_last_step ? (step_name){0} : name;
}

// Gives each climber its next step, or none if it has no turn. False if none has one.
static bool choose_turns(const stress_climb *climb, step_name *turns) {
    double least = INFINITY;
    for (size_t i = 0; i < climber_count(climb); i++) {
        turns[i] = next_step(climb, i);
        least = turns[i].step > 0 ? fmin(least, climb->climbers[i].seconds) : least;
    }
    for (size_t i = 0; i < climber_count(climb); i++) {
        turns[i].step =
            climb->climbers[i].seconds <= least * LEAD_FACTOR + LEAD_S ? turns[i].step : 0;
    }
    return isfinite(least);
}

// The judge tells only of the rows from `unsettled` on, as it has told of the others.
static void settle(stress_climb *climb) {
    experiment_state *experiment = climb->experiment;
    experiment->tally.claims_collide |= climb->claims_collide;
    experiment->settled_corpora = climb->unsettled - climb->unsettled % budget_count(climb);
    settle_rows(experiment);
    climb->claims_collide = false;
    climb->unsettled = experiment->plan.corpus_count;
    writer_sync(&experiment->folder);
}

// False if no climber with a turn needs new instances. Those that do pay for the time that it
// takes.
static bool draw_wanted_step(stress_climb *climb, const step_name *turns) {
    step_name wanted = {0};
    size_t waiting = 0;
    for (size_t i = 0; i < climber_count(climb); i++) {
        wanted = wanted.step == 0 && !corpus_for(climb, i, turns[i]) ? turns[i] : wanted;
        waiting +=
            wanted.step > 0 && turns[i].step == wanted.step && turns[i].is_spare == wanted.is_spare;
    }
    if (waiting == 0) {
        return false;
    }
    settle(climb); // New instances number the runs anew.
    double started = now();
    climb->has_last_step |= !steps_add(climb->experiment, wanted) && !stop_requested();
    make_room(climb);
    for (size_t i = 0; i < climber_count(climb); i++) {
        if (turns[i].step == wanted.step && turns[i].is_spare == wanted.is_spare) {
            climb->climbers[i].seconds += (now() - started) / (double)waiting;
        }
    }
    return true;
}

// Only as many as it would take to lose the step, since a miss is the dearest kind of run.
static void add_next_runs(stress_climb *climb, const plan_corpus *corpus, size_t solver,
                          run_list *runs) {
    const run_plan *plan = &climb->experiment->plan;
    size_t place = (size_t)(corpus - plan->corpora);
    step_score score = score_of(climb, corpus, solver);
    size_t left = corpus->entry.is_spare ? 1 : score_misses_left(&score);
    for (size_t i = 0; i < score.instances && left > 0; i++) {
        if (fates_of(climb, corpus, solver)[i] == FATE_NOT_RUN) {
            *PUSH(*runs) =
                (uint32_t)(plan->numbering.blocks[solver * plan->corpus_count + place].start + i);
            left--;
        }
    }
    climb->unsettled = MIN(place, climb->unsettled);
}

static void perform_round(stress_climb *climb, const step_name *turns) {
    experiment_state *experiment = climb->experiment;
    run_list runs = {0};
    for (size_t i = 0; i < climber_count(climb); i++) {
        if (turns[i].step > 0) {
            add_next_runs(climb, corpus_for(climb, i, turns[i]), i / budget_count(climb), &runs);
        }
    }
    resume_check_solvers(&experiment->plan, &runs);
    perform_unsettled(experiment, runs);
    free(runs.items);
    if (climb->claims_collide) {
        settle(climb);
    }
}

bool climb_to_end(stress_climb *climb) {
    g_autofree step_name *turns = checked_calloc(climber_count(climb), sizeof *turns);
    settle(climb);
    while (!stop_requested() && choose_turns(climb, turns)) {
        if (!draw_wanted_step(climb, turns)) {
            perform_round(climb, turns);
        }
    }
    settle(climb);
    return !stop_requested() && !climb->has_last_step;
}
