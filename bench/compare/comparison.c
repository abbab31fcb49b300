#include "compare/comparison.h"

#include "base/array.h"
#include "compare/change.h"
#include "compare/matching.h"
#include "study/folder_warnings.h"

#include <inttypes.h>
#include <stdlib.h>

#define NOTABLE_DRIFT 0.03

typedef struct comparison {
    const comparison_options *options;
    study before, after;
    uint32_t *old_corpus; // For each new one.
    double drift;         // The machine's own slowdown.
    table *changes;
    sentence_list regressions, improvements, notes, warnings;
    size_t matched_runs; // Of the old folder.
} comparison;

typedef enum event {
    NEWLY_FAILED,
    NEW_ANSWER,
    LOST,
    LOST_AT_LIMIT,
    STILL_FAILED,
    GAINED,
    NO_EVENT
} event;

// One solver on one puzzle of the new folder.
typedef struct subject {
    const puzzle *puzzle;
    size_t solver;
    char *name;
    outcome_pair *pairs;
    size_t pair_count;
    size_t finished_before, finished_after;
    size_t event_counts[NO_EVENT];
    size_t first_instance[NO_EVENT];
} subject;

static bool answers_differ(const outcome *o, double answer) {
    for (size_t r = 0; r < o->run_count; r++) {
        if (fabs(run_answer(&o->runs[r]) - answer) > 0) {
            return true;
        }
    }
    return false;
}

// `pair.before` may be NULL. `old_answer` is that of any solver in the old folder.
static event classify(const comparison *c, outcome_pair pair, double old_answer) {
    if (status_failed(pair.after->status)) {
        return pair.before != NULL && pair.before->status == pair.after->status ? STILL_FAILED
                                                                                : NEWLY_FAILED;
    }
    if (answers_differ(pair.after, old_answer)) {
        return NEW_ANSWER;
    }
    if (pair.before == NULL || outcome_finished(pair.before) == outcome_finished(pair.after)) {
        return NO_EVENT;
    }
    if (outcome_finished(pair.after)) {
        return GAINED;
    }
    double threshold =
        pair.after->status == STATUS_MEMOUT ? c->options->memory_threshold : c->options->threshold;
    return lost_at_the_limit(pair, c->after.manifest, threshold) ? LOST_AT_LIMIT : LOST;
}

static void pair_instances(comparison *c, subject *s) {
    static const puzzle no_puzzle = {0};
    const puzzle *old = study_puzzle(&c->before, s->puzzle->name);
    old = old != NULL ? old : &no_puzzle;
    size_t old_solver = puzzle_solver(old, s->puzzle->solvers[s->solver].name);
    for (size_t i = 0; i < s->puzzle->instance_count; i++) {
        const study_instance *instance = &s->puzzle->instances[i];
        outcome_pair pair = {NULL, outcome_at(s->puzzle, i, s->solver)};
        if (pair.after->runs == NULL) {
            continue;
        }
        size_t j = puzzle_instance(old, c->old_corpus[instance->corpus], instance->number);
        bool known = j < old->instance_count;
        if (known && old_solver < old->solver_count && outcome_at(old, j, old_solver)->runs) {
            pair.before = outcome_at(old, j, old_solver);
            *APPEND(s->pairs, s->pair_count) = pair;
            s->finished_before += outcome_finished(pair.before);
            s->finished_after += outcome_finished(pair.after);
            c->matched_runs += pair.before->run_count;
        }
        event e = classify(c, pair, known ? old->instances[j].length : NAN);
        if (e != NO_EVENT && s->event_counts[e]++ == 0) {
            s->first_instance[e] = i;
        }
    }
}

static void tell_events(comparison *c, const subject *s) {
    const struct {
        sentence_list *list;
        const char *what;
    } tellings[NO_EVENT] = {
        [NEWLY_FAILED] = {&c->regressions, "is now wrong or crashes on"},
        [NEW_ANSWER] = {&c->regressions, "gives a changed answer to"},
        [LOST] = {&c->regressions, "no longer finishes"},
        [LOST_AT_LIMIT] = {&c->notes, "was at the limit already, and no longer finishes"},
        [STILL_FAILED] = {&c->notes, "is still wrong or crashes on"},
        [GAINED] = {&c->improvements, "now finishes"},
    };
    for (event e = 0; e < NO_EVENT; e++) {
        size_t count = s->event_counts[e];
        if (count > 0) {
            const study_instance *first = &s->puzzle->instances[s->first_instance[e]];
            sentence_add(
                tellings[e].list, "%s %s %zu instance%s (%s%s, instance %" PRId64 ": %s).", s->name,
                tellings[e].what, count, plural(count), count > 1 ? "first " : "",
                c->after.corpora.names[first->corpus], first->number,
                status_names[outcome_at(s->puzzle, s->first_instance[e], s->solver)->status]);
        }
    }
}

// Time must be past the threshold both as measured and with the machine's own change taken out.
static double time_bound(const comparison *c) {
    return (1 + c->options->threshold) * fmax(c->drift, 1);
}

// An `exact` figure has no noise, so its mean is judged. For any other, its whole interval is.
static void judge(comparison *c, const subject *s, metric m, ratio change, bool exact) {
    bool is_time = metric_names[m].unit == UNIT_SECONDS;
    double room = 1 + (is_time ? c->options->threshold : c->options->memory_threshold);
    double drift = is_time ? c->drift : 1;
    const char *label = metric_names[m].label;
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

static void compare_figures(comparison *c, const subject *s) {
    const study_solver *solver = &s->puzzle->solvers[s->solver];
    ratio wall = change_in(s->pairs, s->pair_count, METRIC_WALL);
    ratio cpu = change_in(s->pairs, s->pair_count, METRIC_CPU);
    ratio memory = change_in(s->pairs, s->pair_count, METRIC_MEMORY);
    bool cpu_says_more = c->options->cpu_time_only || wall.count == 0 ||
                         (cpu.low > time_bound(c) && !(wall.low > time_bound(c)));
    judge(c, s, cpu_says_more ? METRIC_CPU : METRIC_WALL, cpu_says_more ? cpu : wall, false);
    judge(c, s, METRIC_MEMORY, memory, !solver->memory_is_rss);

    table_add_text(c->changes, s->puzzle->name);
    table_add_solver(c->changes, solver);
    table_add_value(c->changes, (double)s->finished_before);
    table_add_value(c->changes, (double)s->finished_after);
    table_add_value(c->changes, fmax((double)wall.count, (double)cpu.count));
    table_add_ratio(c->changes, wall);
    table_add_ratio(c->changes, cpu);
    table_add_ratio(c->changes, memory);
    table_add_value(c->changes, change_in(s->pairs, s->pair_count, METRIC_EXPANDED).value);
}

static void compare_solver(comparison *c, const puzzle *p, size_t solver) {
    subject s = {.puzzle = p,
                 .solver = solver,
                 .name = checked_format("%s: %s", p->name, p->solvers[solver].name)};
    pair_instances(c, &s);
    tell_events(c, &s);
    if (s.pair_count > 0) {
        compare_figures(c, &s);
    } else {
        sentence_add(&c->notes, "%s has no matching runs in %s.", s.name, c->before.folder);
    }
    free(s.pairs);
    free(s.name);
}

static void note_dropped_runs(comparison *c) {
    for (const puzzle *old = c->before.puzzles; old < c->before.puzzles + c->before.puzzle_count;
         old++) {
        const puzzle *p = study_puzzle(&c->after, old->name);
        for (size_t i = 0; i < old->solver_count; i++) {
            if (p == NULL || puzzle_solver(p, old->solvers[i].name) == p->solver_count) {
                sentence_add(&c->notes, "%s: %s has no runs in %s.", old->name,
                             old->solvers[i].name, c->after.folder);
            }
        }
    }
    if (c->matched_runs < c->before.run_count) {
        sentence_add(&c->warnings, "%zu of the %zu runs in %s have no match in %s.",
                     c->before.run_count - c->matched_runs, c->before.run_count, c->before.folder,
                     c->after.folder);
    }
}

static table *changes_table_new(void) {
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
    return t;
}

static void print_comparison(const comparison *c) {
    table_write_terminal(stdout, c->changes);
    puts(
        "Old, New and Both count finished instances. Ratios are new over old: geometric means over "
        "Both,\nwith 95% bootstrap intervals.\n");
    if (fabs(c->drift - 1) > NOTABLE_DRIFT) {
        printf(
            "Note: the machine itself needed %s the time for a fixed task, which is allowed for.\n",
            quantity(c->drift, UNIT_RATIO).text);
    }
    sentences_print(stdout, "Improved: ", &c->improvements);
    sentences_print(stdout, "Note: ", &c->notes);
    sentences_print(stdout, "REGRESSION: ", &c->regressions);
    size_t count = c->regressions.count;
    printf("%s regression%s, at thresholds of %g%% for time and %g%% for memory.\n",
           count > 0 ? quantity((double)count, UNIT_COUNT).text : "No", count > 1 ? "s" : "",
           100 * c->options->threshold, 100 * c->options->memory_threshold);
}

int compare_folders(const comparison_options *options) {
    comparison c = {.options = options, .changes = changes_table_new()};
    c.before = study_load(options->before, NULL);
    c.after = study_load(options->after, NULL);
    c.old_corpus = match_corpora(&c.before, &c.after, &c.warnings);
    c.drift = machine_slowdown(&c.before, &c.after);
    warn_about_conditions(&c.before, &c.after, &c.warnings);
    warn_about_folder(&c.before, &c.warnings);
    warn_about_folder(&c.after, &c.warnings);
    for (const puzzle *p = c.after.puzzles; p < c.after.puzzles + c.after.puzzle_count; p++) {
        for (size_t solver = 0; solver < p->solver_count; solver++) {
            compare_solver(&c, p, solver);
        }
    }
    note_dropped_runs(&c);
    sentences_print(stderr, "searchbench: warning: ", &c.warnings);
    if (c.matched_runs == 0) {
        die(EXIT_USAGE, "%s and %s have no solver and instance in common", options->before,
            options->after);
    }
    print_comparison(&c);
    int status = c.regressions.count > 0 ? EXIT_FAILED : EXIT_DONE;

    sentences_free(&c.regressions);
    sentences_free(&c.improvements);
    sentences_free(&c.notes);
    sentences_free(&c.warnings);
    table_free(c.changes);
    free(c.old_corpus);
    study_free(&c.before);
    study_free(&c.after);
    return status;
}
