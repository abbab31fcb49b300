#include "compare/comparison.h"

#include "base/memory.h"
#include "compare/matching.h"
#include "compare/subject.h"
#include "study/folder_warnings.h"

#include <stdlib.h>

#define NOTABLE_DRIFT 0.03

static void compare_solver(comparison *c, const uint32_t *old_corpus, const puzzle *p,
                           size_t solver) {
    const char *name = p->solvers[solver].name;
    const puzzle *old = study_puzzle(c->before, p->name);
    subject s = {.pair = {old, p, old != NULL ? puzzle_solver(old, name) : 0, solver, old_corpus},
                 .name = checked_format("%s: %s", p->name, name)};
    compare_answers(c, &s);
    if (s.shared_instances > 0) {
        compare_figures(c, &s);
    } else {
        sentence_add(&c->notes, "%s has no matching runs in %s.", s.name, c->options->before);
    }
    free(s.name);
}

static void compare_solvers(comparison *c) {
    g_autofree uint32_t *old_corpus = match_corpora(c->before, c->after, &c->warnings);
    for (const puzzle *p = c->after->puzzles; p < c->after->puzzles + c->after->puzzle_count; p++) {
        for (size_t solver = 0; solver < p->solver_count; solver++) {
            compare_solver(c, old_corpus, p, solver);
        }
    }
}

static void note_dropped_runs(comparison *c) {
    const study *before = c->before;
    for (const puzzle *old = before->puzzles; old < before->puzzles + before->puzzle_count; old++) {
        const puzzle *p = study_puzzle(c->after, old->name);
        for (size_t i = 0; i < old->solver_count; i++) {
            if (p == NULL || puzzle_solver(p, old->solvers[i].name) == p->solver_count) {
                sentence_add(&c->notes, "%s: %s has no runs in %s.", old->name,
                             old->solvers[i].name, c->options->after);
            }
        }
    }
    if (c->matched_runs < before->run_count) {
        sentence_add(&c->warnings, "%zu of the %zu runs in %s have no match in %s.",
                     before->run_count - c->matched_runs, before->run_count, c->options->before,
                     c->options->after);
    }
}

static void print_verdict(const comparison *c) {
    size_t count = c->regressions.count;
    printf("%s regression%s, at thresholds of %g%% for time and %g%% for memory",
           count > 0 ? quantity((double)count, UNIT_COUNT).text : "No", count > 1 ? "s" : "",
           100 * c->options->threshold, 100 * c->options->memory_threshold);
    const study_folder *old = c->before->folders;
    if (old->due_rows < old->planned_runs) {
        printf(", against only %s of the old folder's %s planned runs",
               quantity((double)old->due_rows, UNIT_COUNT).text,
               quantity((double)old->planned_runs, UNIT_COUNT).text);
    }
    puts(".");
}

static void print_comparison(const comparison *c) {
    table_write_terminal(stdout, c->changes);
    puts("Old, New and Both count finished instances. A ratio is the geometric mean of new / old "
         "over Both,\nwith 95% bootstrap intervals. Time and memory are for search alone.\n");
    if (fabs(c->drift - 1) > NOTABLE_DRIFT) {
        printf(
            "Note: the machine itself needed %s the time for a fixed task, which is allowed for.\n",
            quantity(c->drift, UNIT_RATIO).text);
    }
    sentences_print(stdout, "Improved: ", &c->improvements);
    sentences_print(stdout, "Note: ", &c->notes);
    sentences_print(stdout, "REGRESSION: ", &c->regressions);
    print_verdict(c);
}

static void comparison_free(comparison *c) {
    text_list_free(&c->regressions);
    text_list_free(&c->improvements);
    text_list_free(&c->notes);
    text_list_free(&c->warnings);
    table_free(c->changes);
    study_free(c->before);
    study_free(c->after);
}

int compare_folders(const comparison_options *options) {
    comparison c = {.options = options};
    c.before = study_load(&(study_options){.folders = &options->before, .folder_count = 1});
    c.after = study_load(&(study_options){.folders = &options->after, .folder_count = 1});
    c.changes = changes_table_new(c.after);
    c.drift = machine_slowdown(c.before->folders, c.after->folders);
    warn_about_conditions(FOR_COMPARE, c.before->folders, c.after->folders, &c.warnings);
    warn_about_folder(c.before, c.before->folders, &c.warnings);
    warn_about_folder(c.after, c.after->folders, &c.warnings);
    compare_solvers(&c);
    require_planned_runs(c.before->folders, c.after->folders, &c.regressions);
    note_dropped_runs(&c);
    sentences_print(stderr, "searchbench: warning: ", &c.warnings);
    if (c.matched_runs == 0) {
        die(EXIT_USAGE, "%s and %s have no solver and instance in common", options->before,
            options->after);
    }
    print_comparison(&c);
    int status = c.regressions.count > 0 ? EXIT_FAILED : EXIT_DONE;
    comparison_free(&c);
    return status;
}
