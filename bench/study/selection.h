// Which instances a statement is about. Every mean, and the caption that names its instances, comes
// from a selection.
#ifndef BENCH_STUDY_SELECTION_H
#define BENCH_STUDY_SELECTION_H

#include "study/outcome.h"

// Parts of a puzzle's instances, each as a puzzle with all the solvers.
typedef struct puzzle_list {
    puzzle *items;
    size_t count;
    study_instance *sorted; // Unless they stood in order already.
} puzzle_list;

// Instances with one value make a part, and the parts rise by it. NAN leaves an instance out.
typedef double instance_trait(const puzzle *p, size_t instance);
instance_trait by_corpus, by_size, by_costs;

puzzle_list puzzle_split(const puzzle *p, instance_trait *trait);
// One part: the instances that every solver ran, or all if there is none. To skip a corpus is no
// failure, so solvers are ranked on these.
puzzle_list shared_instances(const puzzle *p);
void puzzle_list_free(puzzle_list *list);

size_t count_finished(const puzzle *p, size_t solver);

typedef enum statistic { MEAN, MEDIAN, GEOMETRIC_MEAN, TOTAL, STATISTIC_COUNT } statistic;

// What is said of a solver's figures on many instances.
typedef struct summary {
    statistic statistic;
    metric of;
} summary;

typedef struct selection {
    const puzzle *puzzle;
    bool *compared; // For each solver.
    bool *holds;    // For each instance.
    size_t count;
    char *description; // "the 15 of 20 instances that ..."
    LIST(struct narrowing) narrowings;
} selection;

// For the solvers that `among` marks, or for all, by the study's option `over`.
selection select_instances(const puzzle *p, const bool *among);
void selection_free(selection *s);

// A summary covers fewer instances where a figure is missing, as the cost of an unsolvable one is,
// or where a geometric mean meets a 0. It is NAN for a solver that did not finish them all.
double summarise(selection *s, size_t solver, summary what);
size_t summary_count(selection *s, summary what);
// Adds a sentence to a caption if it covers fewer.
void describe_summary(selection *s, summary what, char **caption);

static inline double selected_mean(selection *s, size_t solver, metric m) {
    return summarise(s, solver, (summary){MEAN, m});
}

#endif
