// Choosing a solver and running it on one instance.
//
// Any number of threads may call sb_solve() at once. Each run has its own deadline, counters and
// memory budget; running out is a status, and everything is freed.
#ifndef SEARCHBENCH_SOLVER_H
#define SEARCHBENCH_SOLVER_H

#include "puzzle.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SB_UNKNOWN (-1)

typedef enum sb_status { SB_SOLVED, SB_UNSOLVABLE, SB_TIMEOUT, SB_MEMOUT } sb_status;

// A solver's name resolved for one puzzle. Callers read the first two members only.
typedef struct sb_solver {
    const sb_domain *domain;
    bool parallel; // Spreads one search over sb_limits.threads threads.

    const struct sb_method *method;
    uint64_t reserved[4]; // Callers allocate this struct, so its size is fixed.
} sb_solver;

// Zero means no limit, so `(sb_limits){0}` is a valid choice.
typedef struct sb_limits {
    double seconds; // Wall clock.
    uint64_t nodes; // Expansions.
    uint64_t bytes;
    int threads; // For a parallel solver and for building tables; 0 means all.

    // If set, the run keeps the bytes that it holds here, for another thread to read atomically.
    uint64_t *live_bytes;
    // If set, the run ends in SB_TIMEOUT soon after this turns non-zero.
    const volatile int *cancel;
    // If set, the allocation with this number (from 1) fails, to test how a solver gives up.
    uint64_t failing_allocation;
} sb_limits;

// Counts that a solver does not keep are SB_UNKNOWN.
typedef struct sb_result {
    sb_status status;
    sb_answer answer; // Meaningful when solved or unsolvable. The caller frees answer.moves.
    int threads;
    int initial_h;
    int lower_bound; // The best bound proved, when a limit ended the run.
    int64_t expanded;
    int64_t generated;
    int64_t stored;
    double table_s;      // What the shared tables took to build or load; outside the figures below.
    int64_t table_bytes; // 0 when the run used none.
    double wall_s;
    double cpu_s;
    int64_t peak_bytes;
    int64_t allocations;
} sb_result;

// Names have the form ALGORITHM[:OPTION[+OPTION]...]; an option is a heuristic, a pruning rule,
// KEY=VALUE or `indirect`. "auto" is the fastest choice for the puzzle.
#define SB_DEFAULT_SOLVER "auto"
bool sb_solver_find(const char *name, const sb_domain *domain, sb_solver *solver, sb_error *error);

// Builds the shared tables that a run would use, so that no other run waits beside the build.
// Returns their bytes. Optional: sb_solve() builds what it needs with its clocks stopped.
int64_t sb_solver_prepare(const sb_solver *solver, const sb_instance *instance, int threads);

void sb_solve(const sb_solver *solver, const sb_instance *instance, const sb_limits *limits,
              sb_result *result);

typedef enum sb_entry_kind { SB_ENTRY_SOLVER, SB_ENTRY_HEURISTIC, SB_ENTRY_PRUNING } sb_entry_kind;

typedef struct sb_entry {
    sb_entry_kind kind;
    const char *name;
    const char *summary;
    const char *domain; // NULL when it serves every puzzle.
    bool standard;      // A solver that an experiment runs when the user names none.
    bool from_plugin;
} sb_entry;

// Everything that a solver's name can hold, plugins included; false past the last entry.
bool sb_catalogue_at(size_t index, sb_entry *entry);

// What sb_audit() found. `board`, `estimate` and `distance` describe the worst overestimate.
// Where costs are fractions, the last two are in thousandths.
typedef struct sb_audit_report {
    uint64_t states;
    uint64_t states_with_distance; // Those from which the goal was seen; only they can be judged.
    bool exhaustive; // If not, distances are upper bounds; an overestimate is still certain.
    uint64_t overestimates;
    uint64_t inconsistent_moves; // The estimate falls by more than 1: legal, but A* must reopen.
    uint64_t harmful_prunings;   // States that lose every optimal move; judged only if exhaustive.
    int estimate;
    int distance;
    uint8_t board[SB_MAX_CELLS];
} sb_audit_report;

// Compares the solver's heuristic and pruning with true distances on up to `max_states` states
// around the start and around one optimal path. False if memory ran out.
bool sb_audit(const sb_solver *solver, const sb_instance *instance, uint64_t max_states,
              sb_audit_report *report);

// The allocator under every run: "jemalloc" (the default) or "system". Choose before the first
// run. A sanitizer build has only "system".
bool sb_allocator_select(const char *name);
const char *sb_allocator_name(void);
const char *sb_allocator_version(void);

typedef struct sb_allocator_usage {
    int64_t allocated; // Handed out, in the whole process.
    int64_t active;    // In pages that hold something handed out.
    int64_t resident;  // In pages that the allocator keeps in memory; SB_UNKNOWN if it cannot say.
} sb_allocator_usage;

sb_allocator_usage sb_allocator_measure(void);

// "avx2" or "portable". SEARCHBENCH_PORTABLE=1 in the environment forces the second.
const char *sb_kernel_name(void);
const char *sb_version(void);

#ifdef __cplusplus
}
#endif

#endif
