// Where the figures of a report could mislead.
#include "report/chapter.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define TICKS_FOR_A_FAIR_TIME 20
#define SHORTEST_FAIR_TIME 1e-6 // Reading the clock takes a good part of anything shorter.

// Each of these says whether a warning applies to one solver.
typedef bool (*solver_check)(const chapter *c, size_t solver);

static double shortest_fair_time(const study *s) {
    return fmax(TICKS_FOR_A_FAIR_TIME * s->clock_tick, SHORTEST_FAIR_TIME);
}

static metric clock_of(const chapter *c) {
    return c->study->options.cpu_time ? METRIC_CPU : METRIC_WALL;
}

static bool often_too_short(const chapter *c, size_t solver) {
    size_t timed = 0;
    size_t too_short = 0;
    for (size_t i = 0; i < c->puzzle->instance_count; i++) {
        double seconds = finished_value(c->puzzle, i, solver, clock_of(c));
        timed += seconds > 0;
        too_short += seconds < shortest_fair_time(c->study);
    }
    return too_short * 4 > timed;
}

static bool has_no_times(const chapter *c, size_t solver) {
    for (size_t i = 0; i < c->puzzle->instance_count; i++) {
        outcome o = outcome_at(c->puzzle, i, solver);
        if (outcome_finished(o) && isnan(outcome_value(o, clock_of(c)))) {
            return true;
        }
    }
    return false;
}

static bool has_only_rss(const chapter *c, size_t solver) {
    return c->puzzle->solvers[solver].memory_is_rss;
}

static bool overestimates(const chapter *c, size_t solver) {
    for (size_t i = 0; i < c->puzzle->instance_count; i++) {
        outcome o = outcome_at(c->puzzle, i, solver);
        double cost = optimal_cost(o.instance);
        if (cost >= 0 && cost_exceeds((sb_decimal){outcome_value(o, METRIC_INITIAL_H),
                                                   o.runs != NULL ? o.runs->decimals : SB_EXACT},
                                      best_known(o.instance))) {
            return true;
        }
    }
    return false;
}

static bool finishes_only_some_repeats(const chapter *c, size_t solver) {
    for (size_t i = 0; i < c->puzzle->instance_count; i++) {
        outcome o = outcome_at(c->puzzle, i, solver);
        for (size_t r = 0; r < o.run_count && !outcome_finished(o); r++) {
            if (status_finished(o.runs[r].status)) {
                return true;
            }
        }
    }
    return false;
}

static bool misses_instances(const chapter *c, size_t solver) {
    for (size_t i = 0; i < c->puzzle->instance_count; i++) {
        if (outcome_at(c->puzzle, i, solver).runs == NULL) {
            return true;
        }
    }
    return false;
}

// That is unfair only beside a solver that built its own.
static bool loaded_tables(const chapter *c, size_t solver) {
    if (c->study->options.search_only ||
        solver_tables(c->puzzle, solver).sources != 1U << TABLE_LOADED) {
        return false;
    }
    for (size_t other = 0; other < c->puzzle->solver_count; other++) {
        if (solver_tables(c->puzzle, other).sources & 1U << TABLE_BUILT) {
            return true;
        }
    }
    return false;
}

static void warn_about_solvers(const chapter *c, solver_check applies, const char *warning,
                               text_list *warnings) {
    text_list concerned = {0};
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        if (applies(c, c->standings[rank].solver)) {
            text_list_append(&concerned, ranked_solver(c, rank)->name);
        }
    }
    g_autofree char *names = take_names(&concerned);
    if (names != NULL) {
        sentence_add(warnings, "%s: %s: %s.", c->puzzle->name, warning, names);
    }
}

// Neighbours in the ranking are where noise could change the order.
static void warn_about_noise(const chapter *c, text_list *warnings) {
    const puzzle *p = c->puzzle;
    g_autofree standing *ranks = checked_calloc(p->solver_count, sizeof *ranks);
    memcpy(ranks, c->standings, p->solver_count * sizeof *ranks);
    standings_sort(ranks, p->solver_count);
    text_list close = {0};
    double noise_above = solver_noise(p, ranks[0].solver);
    for (size_t rank = 1; rank < p->solver_count; rank++) {
        size_t solver = ranks[rank].solver;
        size_t above = ranks[rank - 1].solver;
        double own_noise = solver_noise(p, solver);
        double noise = fmax(own_noise, noise_above);
        double factor = isnan(noise) ? NAN : solver_factor(p, solver, above, METRIC_TIME);
        double difference = expm1(fabs(log(factor)));
        if (difference < noise && ranks[rank].bounded == ranks[rank - 1].bounded) {
            sentence_add(&close, "%s and %s (%s apart, %s noise)", p->solvers[above].name,
                         p->solvers[solver].name, quantity(difference, UNIT_PERCENT).text,
                         quantity(noise, UNIT_PERCENT).text);
        }
        noise_above = own_noise;
    }
    if (close.count > 2) {
        sentence_add(warnings,
                     "%s: noise between repeats swamps the difference in time of %s, and of "
                     "%zu more pairs of neighbours in the ranking.",
                     p->name, close.items[0], close.count - 1);
    } else if (close.count > 0) {
        sentence_add(warnings, "%s: noise between repeats swamps the difference in time of %s%s%s.",
                     p->name, close.items[0], close.count > 1 ? "; " : "",
                     close.count > 1 ? close.items[1] : "");
    }
    text_list_free(&close);
}

static void warn_about_times(const chapter *c, text_list *warnings) {
    warn_about_noise(c, warnings);
    g_autofree char *too_short = NULL;
    text_append(&too_short,
                "the clock cannot resolve times under %s, and over a quarter of these solvers' "
                "runs are that short",
                tick_quantity(shortest_fair_time(c->study), UNIT_SECONDS).text);
    warn_about_solvers(c, often_too_short, too_short, warnings);
    warn_about_solvers(c, has_no_times,
                       clock_of(c) == METRIC_CPU ? "cpu_s is absent or empty for finished runs of"
                                                 : "wall_s is absent or empty for finished runs of",
                       warnings);
    warn_about_solvers(c, loaded_tables,
                       "these solvers loaded their tables from the cache, while others are charged "
                       "for building theirs",
                       warnings);
}

void warn_about_chapter(const chapter *c, text_list *warnings) {
    warn_about_methods(c, warnings);
    if (!c->study->is_stress) {
        warn_about_times(c, warnings);
        warn_about_solvers(
            c, misses_instances,
            "the ranking covers only the instances that every solver ran, so see the "
            "winners of each corpus too. These solvers did not run them all",
            warnings);
    }
    warn_about_solvers(
        c, has_only_rss,
        "these solvers' memory is the peak RSS of a whole process, and not counted bytes",
        warnings);
    warn_about_solvers(
        c, overestimates,
        "these solvers' heuristics exceed the optimal cost, so they are not admissible", warnings);
    warn_about_solvers(
        c, finishes_only_some_repeats,
        "these solvers finished only some repeats of an instance, which then counts as unfinished",
        warnings);
}
