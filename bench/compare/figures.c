#include "compare/subject.h"

#define NOTABLE_EXPANSIONS 0.005 // Less would print as no change.

// Time must be past the threshold both as measured and with the machine's own change taken out.
static double time_bound(const comparison *c) {
    return (1 + c->options->threshold) * fmax(c->drift, 1);
}

static bool is_past(double factor, double threshold) {
    return factor > 1 + threshold || factor < 1 / (1 + threshold);
}

// An `exact` figure has no noise, so its mean is judged. For any other, its whole interval is.
static void judge(comparison *c, const subject *s, const char *label, bool is_time, ratio change,
                  bool exact) {
    double room = 1 + (is_time ? c->options->threshold : c->options->memory_threshold);
    double drift = is_time ? c->drift : 1;
    short_text amount = ratio_text(change);
    if ((exact ? change.value : change.low) > (is_time ? time_bound(c) : room)) {
        sentence_add(&c->regressions, "%s is %s: %s the %s.", s->name,
                     is_time ? "slower" : "larger", amount.text, label);
    } else if ((exact ? change.value : change.high) < fmin(drift, 1) / room) {
        sentence_add(&c->improvements, "%s is %s: %s the %s.", s->name,
                     is_time ? "faster" : "smaller", amount.text, label);
    } else if (change.value > room * drift) {
        sentence_add(&c->notes,
                     "%s needs %s the %s, which is too uncertain to judge; measure again.", s->name,
                     amount.text, label);
    }
}

static void compare_time(comparison *c, const subject *s) {
    ratio wall = change_in(&s->pair, METRIC_WALL);
    ratio cpu = change_in(&s->pair, METRIC_CPU);
    bool cpu_says_more = c->options->cpu_time_only || wall.count == 0 ||
                         (cpu.low > time_bound(c) && !(wall.low > time_bound(c)));
    judge(c, s, cpu_says_more ? "CPU time" : "time", true, cpu_says_more ? cpu : wall, false);
    table_add_value(c->changes, fmax((double)wall.count, (double)cpu.count));
    table_add_ratio(c->changes, wall);
    table_add_ratio(c->changes, cpu);
}

// A large table would hide the search's growth, and the search alone would hide the table's.
static void compare_memory(comparison *c, const subject *s) {
    bool exact = !s->pair.puzzle->solvers[s->pair.solver].memory_is_rss;
    ratio search = change_in(&s->pair, METRIC_SEARCH_MEMORY);
    ratio whole = change_in(&s->pair, METRIC_MEMORY);
    double threshold = c->options->memory_threshold;
    judge(c, s, "peak memory", false, search, exact);
    if (is_past(whole.value, threshold) &&
        !(is_past(search.value, threshold) && (search.value > 1) == (whole.value > 1))) {
        judge(c, s, "peak memory with its shared tables", false, whole, exact);
    }
    table_add_ratio(c->changes, search);
}

static void compare_expansions(comparison *c, const subject *s) {
    double factor = change_in(&s->pair, METRIC_EXPANDED).value;
    if (is_past(factor, NOTABLE_EXPANSIONS)) {
        sentence_add(&c->notes, "%s has expanded %s the states.", s->name,
                     quantity(factor, UNIT_RATIO).text);
    }
    table_add_value(c->changes, factor);
}

static short_text describe_bill(table_bill bill) {
    short_text text = {"none"};
    if (bill.count > 0) {
        snprintf(text.text, sizeof text.text, "%.20s, %s in %.20s",
                 quantity(bill.bytes, UNIT_BYTES).text, table_bill_source(bill),
                 quantity(bill.seconds, UNIT_SECONDS).text);
    }
    return text;
}

// A table is timed once, so a change is told and not judged.
static void compare_tables(comparison *c, const subject *s) {
    table_bill before = solver_tables(s->pair.old_puzzle, s->pair.old_solver);
    table_bill after = solver_tables(s->pair.puzzle, s->pair.solver);
    double factor = after.seconds / before.seconds;
    if (is_past(factor, c->options->threshold) || before.bytes != after.bytes) {
        sentence_add(&c->notes, "%s has other table time or size: from %s to %s.", s->name,
                     describe_bill(before).text, describe_bill(after).text);
    }
    table_add_value(c->changes, after.count > 0 ? factor : NAN);
}

static void compare_cost(comparison *c, const subject *s) {
    double factor = change_in(&s->pair, METRIC_COST).value;
    bool bounded = !solver_is_optimal(&s->pair.puzzle->solvers[s->pair.solver]);
    if (bounded && is_past(factor, c->options->threshold)) {
        sentence_add(factor > 1 ? &c->notes : &c->improvements,
                     "%s finds %s solutions: %s the cost.", s->name,
                     factor > 1 ? "costlier" : "cheaper", quantity(factor, UNIT_RATIO).text);
    }
    table_add_value(c->changes, bounded ? factor : NAN);
}

static bool has_bounded_solver(const study *s) {
    bool any = false;
    for (const puzzle *p = s->puzzles; p < s->puzzles + s->puzzle_count; p++) {
        for (size_t i = 0; i < p->solver_count; i++) {
            any |= !solver_is_optimal(&p->solvers[i]);
        }
    }
    return any;
}

table *changes_table_new(const study *after) {
    table *t = table_new(NULL, "changes", "Changes");
    table_add_column(t, "domain", "Puzzle", UNIT_TEXT);
    table_add_column(t, "solver", "Solver", UNIT_TEXT);
    table_add_column(t, "finished_old", "Old", UNIT_COUNT);
    table_add_column(t, "finished_new", "New", UNIT_COUNT);
    table_add_column(t, "finished_both", "Both", UNIT_COUNT);
    table_add_column(t, "wall_ratio", "Time", UNIT_RATIO);
    table_add_column(t, "cpu_ratio", "CPU time", UNIT_RATIO);
    table_add_column(t, "memory_ratio", "Memory", UNIT_RATIO);
    table_add_column(t, "expanded_ratio", "Expanded", UNIT_RATIO);
    table_add_column(t, "table_time_ratio", "Table time", UNIT_RATIO);
    if (has_bounded_solver(after)) {
        table_add_column(t, "cost_ratio", "Cost", UNIT_FACTOR);
    }
    return t;
}

void compare_figures(comparison *c, const subject *s) {
    const puzzle *p = s->pair.puzzle;
    table_add_text(c->changes, p->name);
    table_add_text(c->changes, p->solvers[s->pair.solver].name);
    table_add_value(c->changes, (double)s->finished_before);
    table_add_value(c->changes, (double)s->finished_after);
    compare_time(c, s);
    compare_memory(c, s);
    compare_expansions(c, s);
    compare_tables(c, s);
    if (has_bounded_solver(c->after)) {
        compare_cost(c, s);
    }
}
