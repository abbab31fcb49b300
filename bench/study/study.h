// Result folders in memory: for each puzzle, its instances and solvers, and the judged runs.
//
// Names are in the order of the manifests' plans, and then in alphabetical order, so nothing that
// is made from a study depends on the order of the rows.
#ifndef BENCH_STUDY_STUDY_H
#define BENCH_STUDY_STUDY_H

#include "results/judge.h"
#include "results/manifest.h"
#include "study/metrics.h"

#define MAX_STUDY_ROWS 50000000
#define MAX_STUDY_SOLVERS 1000
#define MAX_STUDY_PUZZLES 100

// Which instances a mean covers.
typedef enum mean_rule {
    OVER_MOST,   // As the next, without a solver that finished under half as many as another.
    OVER_COMMON, // Those that all the compared solvers finished, unless one finished none.
    OVER_OWN,    // Those that each finished.
} mean_rule;

typedef struct study_options {
    char *const *folders;
    size_t folder_count;
    name_set solvers;  // Empty for all. The rows of the others still serve the judge.
    name_set excluded; // Solvers.
    name_set corpora;  // Empty for all.
    name_set names;    // Each is SOLVER=TEXT.
    name_set order;    // The solvers that are listed first.
    mean_rule over;
    bool cpu_time;
    bool search_only; // Leave shared tables out of time and memory.
} study_options;

typedef struct study_folder {
    const char *path;
    char *label;                  // What tells its names from the same in another folder.
    experiment_manifest manifest; // Zeroed if it has none.
    name_set corpora, solvers;    // As it spells them.
    size_t planned_corpora, planned_solvers; // The first so many of each.
    const char *unplanned_domain;            // One such, or NULL.
    GHashTable
        *puzzle_names; // Of users' puzzles that share their names with others, in other folders.
    uint32_t *corpus_numbers; // In the study, for each of its own.
    uint32_t first_solver;    // In the study; the others follow.
    size_t row_count;
    uint32_t most_repeats;
    bool chosen; // Some solver of it is.
    // Of the whole plan and of this shard's part of it; 0 where there is no plan.
    uint64_t planned_runs, due_runs, due_rows;
} study_folder;

// Folders share a corpus if its instances are the same, whatever they call it.
typedef struct study_corpus {
    char *name;
    const corpus_entry *entry; // In the plan of the first folder that has it, or NULL.
    uint32_t costs;            // Among the study's cost_names.
    size_t folder;
    bool chosen;
} study_corpus;

// No two folders share a solver.
typedef struct study_solver {
    const char *name;     // As it is shown: the next, unless the user gave it another.
    char *full_name;      // With its folder's label, if another folder has that name too.
    const char *own_name; // As in runs.csv.
    const study_folder *folder;
    const solver_entry *entry; // In its plan, or NULL.
    uint32_t number;           // In the whole study; it fixes the solver's colour.
    uint32_t place;            // In the user's order, or NO_NAME.
    bool chosen;

    // Over one puzzle.
    uint32_t row; // Any of its own, for its parameters.
    double bound;
    bool memory_is_rss;
    bool is_absent; // From some part of it.
} study_solver;

typedef enum table_source { TABLE_LOADED, TABLE_UNRECORDED, TABLE_BUILT } table_source;

// What one solver needs before it searches instances of one puzzle and size.
typedef struct shared_table {
    uint32_t domain, solver;
    uint32_t likeness; // Equal for another solver's table of as many bytes, in the same folder.
    table_source source;
    double bytes, seconds;
    size_t instance_count;
} shared_table;

// Its figures are in the study's columns, at `row`.
typedef struct study_run {
    int64_t instance;
    uint32_t corpus, repeat, row;
    unsigned solver : 12, domain : 8;
    unsigned status : 3;  // A run_status: STATUS_WRONG if the judge refutes it,
    unsigned written : 3; // whatever runs.csv says.
    unsigned disputed : 1, replayed : 1, from_library : 1, has_limit : 1, met_disk_limit : 1,
        table_source : 2;
    int8_t decimals; // Of its costs.
} study_run;

typedef struct study_instance {
    const study_run *runs; // In order of solver and repeat.
    double best_cost;      // Of the cheapest solution that is not in dispute, or NO_SOLUTION.
    uint32_t run_count;
    float size;
    float trait;     // What puzzle_split() sorts it by.
    int8_t decimals; // Of `best_cost`.
    bool settled;    // That is the least cost, by an optimal solver; or there is no solution.
    bool disputed;   // Runs contradict each other, and nothing decides between them.
} study_instance;

static inline sb_decimal best_known(const study_instance *instance) {
    return (sb_decimal){instance->best_cost, instance->decimals};
}

// A run that is wrong, crashed or disputed.
typedef struct study_fault {
    uint32_t run;
    testimony against; // If it was the judge who objected.
} study_fault;

// A row of solutions.csv.
typedef struct study_solution {
    uint32_t run;
    double time_s, expanded, cost;
} study_solution;

typedef struct puzzle {
    const struct study *study;
    const char *name;
    uint32_t number;
    study_solver *solvers;
    size_t solver_count;
    study_instance *instances; // Those of one corpus stand together.
    size_t instance_count;
    bool has_costs; // Some solution's cost is not its length.
} puzzle;

typedef struct study {
    study_options options;
    study_folder *folders;
    size_t folder_count;
    name_set domains;
    name_set cost_names; // How moves are priced, from "unit" on. No mean pools two of these.
    study_corpus *corpora;
    size_t corpus_count;
    study_solver *solvers;
    size_t solver_count;
    bool hides_solvers, hides_corpora; // The options leave some out.
    bool is_stress;                    // Every folder is a stress test.

    study_run *runs; // In order of domain, corpus, instance, solver and repeat.
    size_t run_count;
    size_t chosen_run_count;
    metric_set metrics;
    number_column table_numbers;
    number_column notes, kept; // Places in `texts`. Only an unfinished run keeps its note.
    char *texts;
    number_column makeups; // Places in `makeup_names`, unless the row has no algorithm.
    name_set makeup_names; // Each is a row's algorithm, heuristic and pruning, on three lines.
    shared_table *tables;
    size_t table_count;
    double clock_tick; // The step of the recorded times. A time of 0 is counted as one tick.

    puzzle *puzzles;
    size_t puzzle_count;
    LIST(study_solution) solutions; // In order of run and time.
    study_fault *faults;
    size_t fault_count;
} study;

// Bad input ends the program. The study borrows what the options point to.
study *study_load(const study_options *options);
void study_free(study *s);

// Searches by name and number. These give NULL, or the count, for what is not there.
const puzzle *study_puzzle(const study *s, const char *name);
size_t puzzle_solver(const puzzle *p, const char *name);
size_t puzzle_instance(const puzzle *p, uint32_t corpus, int64_t number);

// By its name in runs.csv, with or without its folder's label.
bool solver_is_called(const study_solver *solver, const char *name);
// What the user would have a family of solvers called, or else `name`.
const char *family_shown_name(const study *s, const char *name);
// What the study calls the puzzle that has this name in the folder.
const char *folder_puzzle_name(const study_folder *folder, const char *name);

// The number in `s` of a corpus with this name and this entry in its plan, or NO_NAME. Corpora
// match by their instances where both manifests give a digest, and otherwise by name. One that is
// marked in `taken`, if that is given, is passed over.
uint32_t study_find_corpus(const study *s, const char *name, const corpus_entry *entry,
                           const bool *taken);

static inline const study_corpus *instance_corpus(const puzzle *p, size_t instance) {
    return &p->study->corpora[p->instances[instance].runs->corpus];
}

static inline int64_t instance_number(const puzzle *p, size_t instance) {
    return p->instances[instance].runs->instance;
}

// As in a .ans file; NAN unless it is settled.
static inline double optimal_cost(const study_instance *instance) {
    return !instance->settled                   ? NAN
           : instance->best_cost == NO_SOLUTION ? (double)SB_UNSOLVABLE_LENGTH
                                                : instance->best_cost;
}

static inline const study_metric *metric_of(const study *s, metric m) {
    return &s->metrics.items[m];
}

static inline bool solver_is_optimal(const study_solver *solver) {
    return solver->bound <= 1;
}

static inline bool run_is_chosen(const study *s, const study_run *run) {
    return s->solvers[run->solver].chosen && s->corpora[run->corpus].chosen;
}

#endif
