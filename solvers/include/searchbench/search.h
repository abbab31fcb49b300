// What solver.h's frozen structs have no room for: parameters, bounds, counters and costs.
//
// A struct that starts with `size` may grow in later releases: set it to sizeof the struct.
#ifndef SEARCHBENCH_SEARCH_H
#define SEARCHBENCH_SEARCH_H

#include "solver.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SB_MAX_PARAMETERS 16 // Of a solver and its heuristic together.
#define SB_MAX_COUNTERS 16   // Likewise.
#define SB_VALUE_BYTES 64

// A few of SB_NEVER can be added without overflow.
#define SB_NEVER ((sb_cost)1 << 61)     // The cost where there is no way.
#define SB_MOST_COST ((sb_cost)1 << 58) // A search that passes it ends at the limit `cost`.

typedef enum sb_resolution {
    SB_RESOLVED,
    SB_NOT_SERVED, // The name is good, but not for this puzzle; an experiment skips it.
    SB_BAD_NAME,   // No puzzle would take it: an unknown solver, option, key or value.
} sb_resolution;

// sb_solver_find(), with the kind of refusal. Give it the `domain` of the instances to be solved.
sb_resolution sb_solver_resolve(const char *name, const sb_domain *domain, sb_solver *solver,
                                sb_error *error);

typedef enum sb_parameter_type { SB_INTEGER, SB_REAL, SB_BYTES, SB_CHOICE } sb_parameter_type;

// Given in a solver's name as KEY=VALUE. Keys and counters' names are a-z, 0-9, '_' and '-'.
typedef struct sb_parameter {
    const char *key;
    const char *summary;
    sb_parameter_type type;
    double least; // The range, for all but a choice.
    double most;
    double usual;               // The default; for a choice, its index.
    const char *const *choices; // Ends with NULL.
} sb_parameter;

// The parameters of a catalogue's entry (see sb_catalogue_at()) in order; NULL past the last.
const sb_parameter *sb_entry_parameter(size_t entry, size_t index);
// Those of a solver and its heuristic, with the values that its name gives them.
const sb_parameter *sb_solver_parameter(const sb_solver *solver, size_t index, double *value);
// A value as a user would type it, but bytes as a plain number: "1.5", "16777216", "high-g".
void sb_parameter_write(const sb_parameter *parameter, double value, char text[SB_VALUE_BYTES]);
// What it takes, such as "a number from 1 to 1000 (default 2)". It fits an sb_error's cause.
void sb_parameter_describe(const sb_parameter *parameter, char *text, size_t size);

// The names of a solver's own counters in order; NULL past the last.
const char *sb_solver_counter(const sb_solver *solver, size_t index);

// The solver's cost is at most this many times the least: 1 if it is optimal, or INFINITY.
double sb_solver_bound(const sb_solver *solver);

// The `threads=N` in a parallel solver's name, which overrides sb_limits.threads; else 0.
int sb_solver_threads(const sb_solver *solver);

// If another method runs under the solver's name on this instance, a sentence that says which and
// why; else NULL. The text is static.
const char *sb_solver_caveat(const sb_solver *solver, const sb_instance *instance);

// Instances of one puzzle and size that are solved one after another, on any threads. What `auto`
// has spent on them, and how many are left, tell it when a larger table will pay.
typedef struct sb_series {
    uint64_t count;
    uint64_t private_counts[15]; // Start them at 0.
} sb_series;

// A solution that a solver has announced while it goes on looking for a better one.
typedef struct sb_milestone {
    sb_answer answer; // Its moves last until the listener returns.
    double wall_s;
    int64_t expanded;
    sb_cost lower_bound;
} sb_milestone;

typedef struct sb_request {
    size_t size;
    sb_limits limits;
    double cpu_seconds; // On all the run's threads; 0 means no limit. Passing it is SB_TIMEOUT.
    // Set when nothing else in the process is at work. All its CPU time then counts as the run's,
    // with that of any threads that a plugin starts.
    bool alone;
    // The folder for states on disk; NULL means $TMPDIR, or else /var/tmp. Its files have no names.
    const char *scratch;
    uint64_t disk_bytes; // 0 means no limit. Passing it, or filling the disk, is SB_MEMOUT.
    // Only the answer matters. `auto` may then build very large tables for a hard instance, and
    // choose its steps by the tables at hand, so that its counts can vary from run to run.
    bool eager;
    sb_series *series; // Optional, for an eager request.
    // Optional. The run's clocks stand still while it is called.
    void (*listen)(const sb_milestone *milestone, void *listener);
    void *listener;
} sb_request;

typedef enum sb_table_source { SB_NO_TABLE, SB_TABLE_BUILT, SB_TABLE_LOADED } sb_table_source;

typedef enum sb_limit {
    SB_LIMIT_NONE,
    SB_LIMIT_TIME,
    SB_LIMIT_CPU,
    SB_LIMIT_NODES,
    SB_LIMIT_MEMORY,
    SB_LIMIT_DISK,
    SB_LIMIT_COST,
} sb_limit;

typedef struct sb_findings {
    size_t size;
    sb_result result; // Its lower_bound is one on the cost, and `threads` is the team that ran.
    sb_table_source table_source;      // SB_TABLE_BUILT if any of the run's tables was.
    int64_t counters[SB_MAX_COUNTERS]; // As sb_solver_counter() names them.
    // A plugin's solve() returned no sb_status; result.status is then SB_TIMEOUT, as sb_solve() has
    // no other way to say that there is no answer.
    bool broke_interface;
    sb_error trouble;  // What ended the run, if its status does not say; else its cause is empty.
    sb_limit limit;    // That ended the run.
    sb_cost initial_h; // These two in full; those of `result` stop at INT_MAX.
    sb_cost lower_bound;
    int step;          // The last that `auto` took, from 0.
    bool table_failed; // It needs a table that could not be built, and so will every run like it.
    // The solver said so, or a table's file changed under it. `trouble` has the cause.
    bool crashed;
    double table_cpu_s; // What the process spent during result.table_s.
    bool gave_up;       // It ended by itself, in SB_TIMEOUT, with neither a solution nor a proof.
} sb_findings;

// What really runs under a solver's name, also a bare one. A part that it lacks is "".
typedef struct sb_makeup {
    size_t size;
    const char *algorithm;
    const char *heuristic;
    char pruning[256]; // The rules, joined by '+'.
} sb_makeup;

// For `auto`, `step` is from the findings of a request that was not eager, or SB_UNKNOWN.
void sb_solver_makeup(const sb_solver *solver, const sb_instance *instance, int step,
                      sb_makeup *makeup);

// sb_solve() with all that a run can be asked and can tell.
void sb_search(const sb_solver *solver, const sb_instance *instance, const sb_request *request,
               sb_findings *findings);

// Whether this solver may start threads of its own, which only an `alone` request can count.
bool sb_solver_is_plugin(const sb_solver *solver);

// What a heuristic needs to know of an instance beside its cells. It may gain members at its end.
typedef struct sb_board {
    size_t size;
    int columns; // A board that is not a grid is one row.
    int rows;
    bool has_goal; // One board is the goal, and `goal` has it.
    uint8_t goal[SB_MAX_CELLS];
    // What it costs at least to move the piece that a cell holds as this value.
    sb_cost piece_costs[UINT8_MAX + 1];
} sb_board;

// Runs find this in their sb_context; a table's recipe can ask for it.
void sb_board_describe(const sb_instance *instance, sb_board *board);

// A cost as people write it. One with decimals stands for every cost that rounds to it.
typedef struct sb_decimal {
    double value; // -1 where there is no solution.
    int decimals; // SB_EXACT for a whole number of a puzzle whose costs are whole.
} sb_decimal;
#define SB_EXACT (-1)

// How many units make a cost of 1. It is 1 unless costs are fractions.
sb_cost sb_cost_unit(const sb_domain *domain);
// sb_lengths_read() for any costs.
bool sb_costs_read(const sb_domain *domain, FILE *in, sb_decimal *costs, size_t count,
                   sb_error *error);
// Reads an answer that is a cost alone, or -1.
bool sb_cost_parse(const sb_domain *domain, const char *text, size_t length, sb_decimal *cost,
                   sb_error *error);

const char *sb_domain_extension(const sb_domain *domain);
// The keys that sb_domain_variant() takes for some puzzle; NULL past the last.
typedef struct sb_choice {
    const char *key, *value, *summary;
} sb_choice;
const sb_choice *sb_choice_at(size_t index);

// sb_corpus_read() for a file at `path`, near which its data files are looked for. Where the file
// holds the answers too, they come from malloc(); else `answers` is set to NULL.
bool sb_corpus_load(const sb_domain *domain, FILE *in, const char *path, sb_corpus *corpus,
                    sb_decimal **answers, sb_error *error);
// Whether the puzzle's files hold their answers; and write_corpus() with these least costs in them.
bool sb_domain_files_answer(const sb_domain *domain);
void sb_corpus_write_answered(FILE *out, const sb_instance *instances, size_t count,
                              const sb_cost *costs);

// What was made of the instance's data file, such as its map; NULL if it has none. The file is read
// once, and shared by all its instances.
const void *sb_instance_data(const sb_instance *instance);
uint64_t sb_data_digest(const sb_instance *instance); // Of that file.
// Puts a copy of it into the folder, where a corpus will find it. From then on, write_corpus() of
// one instance names that copy. No run may be under way.
bool sb_data_keep(const sb_instance *instance, const char *folder, sb_error *error);

// Of a legal move from this board.
sb_cost sb_move_cost(const sb_instance *instance, const uint8_t *board, sb_move move);
// Whether some move of the puzzle does not cost 1.
bool sb_domain_has_costs(const sb_domain *domain);
// The cost of the moves by the plain rules, or SB_UNKNOWN unless they replay to the goal.
int64_t sb_solution_cost(const sb_instance *instance, const sb_move *moves, int length);

// What the build of each shared table may take from now on; 0 means no limit. The bytes are those
// of the table and of the build's working memory. A build that fails is not tried again: each run
// that needs it ends at once, in SB_TIMEOUT or SB_MEMOUT, with the cause in `trouble`.
void sb_tables_limit(double seconds, uint64_t bytes);

// A cached table that was built after this time of CLOCK_REALTIME counts as built, with the seconds
// that it took. So processes that share an experiment agree on its tables.
void sb_tables_charge_since(double time);

// The path of a cached table that is in use and has changed on disk, or NULL. It is safe in a
// signal handler, which is where a file that was cut short shows first.
const char *sb_changed_table(void);

// Frees the shared tables that were made for instances of this one's puzzle and size. No run on
// such an instance may be under way. A later one builds or loads them again.
void sb_tables_release(const sb_instance *instance);

// Told how a long build of a table goes, from any of its threads; `share` ends on 1.
typedef void sb_table_watcher(const char *table, double share);
void sb_tables_watch(sb_table_watcher *chosen);

#ifdef __cplusplus
}
#endif

#endif
