// What a puzzle offers to informed search, by name.
#ifndef SB_KERNEL_GUIDANCE_H
#define SB_KERNEL_GUIDANCE_H

#include <searchbench/plugin2.h>

// Every puzzle has this heuristic, so its own are numbered from 0 without it.
#define HEURISTIC_ZERO (-1)
// Stands for best_heuristic() until the instance is known.
#define HEURISTIC_BEST (-2)

// A trait. Such a heuristic is fast only on many states at once, and need not be consistent. Such a
// solver estimates many states at once, and reopens them.
enum { IN_BATCHES = 1 << 22 };

typedef struct named_option {
    const char *name;
    const char *summary;
} named_option;

// One step of the `auto` solver. A step that uses up its expansions hands over to the next.
typedef struct solver_stage {
    const char *solver;
    uint64_t expansions; // 0 for the last step.
} solver_stage;

// Added to a step's expansions where they are the price of the next step's table. The instances of
// a series then share them, and the step is left out once none are left.
#define AS_RENT ((uint64_t)1 << 63)

#define DEEPENING_IN_A_TREE ":table=0+skip=undo"
#define DEEPENING_BY_PROBES ":table=0+skip=repeats+batch=128"
#define DEEPENING_BY_RULES ":skip=repeats+batch=32"

struct ranked_space;

typedef struct sb_guidance {
    // Their names, summaries, traits and parameters; the kernel has their code. All must heed the
    // puzzle's costs. The first that is two-way and consistent serves a bare `mm`, `nbs` or `bae`.
    const sb_heuristic_spec *heuristics;
    size_t heuristic_count;
    int (*best_heuristic)(const sb_instance *instance); // Taken with its usual parameters.
    // Rule i is bit i of sb_run.pruning. The bare `astar` takes them all.
    const named_option *prunings;
    size_t pruning_count;
    // The table that a heuristic reads, or NULL. May itself be NULL.
    const sb_table_recipe *(*table_for)(const sb_instance *instance, int heuristic);
    solver_stage (*auto_stage)(const sb_instance *instance, int step);
    // Optional: its stand-in for an eager request, which may take so many bytes.
    solver_stage (*eager_stage)(const sb_instance *instance, int step, uint64_t bytes);
    // Optional: true for an instance known to be unsolvable whose states no search could list.
    bool (*is_hopeless)(const sb_instance *instance);
    // Optional: a sentence for the user if a weaker heuristic stands in on this instance, or NULL.
    const char *(*caveat)(const sb_instance *instance, int heuristic);
    // Optional: numbers the states that the instance reaches, if it can, for `enumerate`.
    bool (*rank)(const sb_instance *instance, struct ranked_space *space);
    bool serves_abi_1;        // The puzzle is as plugins of the first interface know it.
    bool lacks_backward_side; // Though its kernel has one for other puzzles of its family.

    // All that follows is optional. The defaults of `idastar`, as in a solver's name, or NULL. They
    // are the same for every heuristic, unless one is made to be looked up in batches.
    const char *(*deepening)(const sb_domain *domain, int heuristic);
    // True if no play reaches the goal, for a search that could not find that out.
    bool (*is_unsolvable)(const sb_instance *instance);
    // What puzzle_follow() reads. It gets the parameters of the puzzle's own heuristic, or zeros.
    const sb_table_recipe *histories;
    // Corrects a description of one row with no goal, whose pieces cost 1, or 0 if moves have
    // costs.
    void (*describe)(const sb_instance *instance, sb_board *board);
    // Stands in for best_heuristic() with a solver that has IN_BATCHES.
    int (*best_in_batches)(const sb_instance *instance);
} sb_guidance;

#endif
