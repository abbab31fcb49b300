// An experiment as manifest.json records it. One table of fields loads, saves and compares it, and
// docs/result-format.md describes them.
//
// What is absent is zero, and a text then NULL. A manifest owns its lists and its JSON values, and
// its texts last as long as the program.
#ifndef BENCH_RESULTS_MANIFEST_H
#define BENCH_RESULTS_MANIFEST_H

#include "base/run_limits.h"
#include "base/typed.h"

#include <jansson.h>

#define MAX_BUDGETS 16
#define MAX_RUNS 100000000
#define MAX_SEED ((uint64_t)1 << 53) // Any JSON reader keeps it exact.
#define MAX_SHARDS 1000000
#define MAX_STEP_INSTANCES 25
#define MAX_WARMUP 1000

typedef struct corpus_entry {
    const char *name;
    const char *domain;
    const char *rules; // A digest, for a user's puzzle.
    uint64_t instances;
    bool answers;
    const char *digest;
    const char *costs;            // How its moves are priced, unless each costs 1.
    const char *instances_digest; // NULL where release 1.0.0 had answers.
    // A stress test lists each step once for each budget, from the largest down.
    uint64_t step;
    uint64_t states;
    uint64_t budget; // 0 in release 1.0.0, which ran each step under the largest alone.
    bool is_spare;   // Its instances only serve to fill a budget.
} corpus_entry;

typedef struct program_entry {
    const char *command; // NULL for a solver of the library.
    double bound;
    const char *answer; // Patterns. With neither, all its output is the answer.
    const char *moves;
    json_t *counters; // Patterns by name.
    bool persistent;
} program_entry;

typedef struct solver_entry {
    const char *label; // As in runs.csv.
    const char *name;  // The same without its allocator.
    text_list domains;
    text_list skips; // The corpora of those domains that it does not serve.
    bool is_plugin;
    text_list libraries; // The plugin behind each part of its name that has one.
    const char *family;  // The name as it was written, if a sweep filled it in.
    json_t *sweep;       // Values by key.
    program_entry program;
} solver_entry;

typedef struct plugin_entry {
    const char *name;
    const char *digest;
} plugin_entry;

typedef struct experiment_manifest {
    uint32_t format;
    const char *kind;
    const char *version;
    json_t *command;
    const char *started;

    // The plan. Zero leaves a choice open.
    LIST(corpus_entry) corpora;
    LIST(solver_entry) solvers;
    LIST(plugin_entry) plugins;
    uint32_t repeats;
    text_list allocators; // "system", "jemalloc" or "jemalloc:SETTINGS".
    uint64_t seed;
    run_limits limits;
    int threads;
    bool isolate;
    LIST(uint64_t) budgets; // Rising. With any, the experiment is a stress test.
    struct {
        const char *domain; // NULL in release 1.0.0.
        uint32_t instances;
        json_t *variant; // The choices that made the puzzle's variant, by key.
    } steps;
    uint32_t shard_index; // From 1.
    uint32_t shard_count;

    struct {
        const char *commit, *compiler, *flags, *digest;
    } build;
    struct {
        const char *host, *cpu, *system, *kernel;
        int cores;
        uint64_t memory_bytes;
        double clock_resolution_s;
    } machine;
    struct {
        const char *name, *version, *environment;
    } allocator;

    // What the choices came to, and what else shaped the runs.
    struct {
        int jobs;
        int threads; // Of a parallel solver whose name gives none.
        uint64_t memory_limit;
    } used;
    bool pin;
    int warmup;
    bool warm_externals;
    bool save_moves;
    bool keep_output;
    double duration;
    json_t *directories;   // By external program: where it ran,
    json_t *program_files; // and the digest of each file that its command names.
    const char *ending;    // Why a stress test ended with solvers still climbing.
    json_t *resumed;
    json_t *merged;

    json_t *document; // As it was loaded, with the members of later releases.
    const char *flaw; // The first field that was out of range, and so was left out.
} experiment_manifest;

// False if the folder has none. One that is damaged, or of a later format, ends the program with
// EXIT_USAGE.
bool manifest_load(const char *folder, experiment_manifest *m);
// Replaces the folder's manifest in one step, or ends the program with EXIT_FAILED.
void manifest_save(const char *folder, const experiment_manifest *m);
// Release it with json_decref().
json_t *manifest_json(const experiment_manifest *m);
void manifest_free(experiment_manifest *m);
// Frees the corpora and the solvers.
void manifest_clear_runs(experiment_manifest *m);
solver_entry solver_entry_copy(const solver_entry *entry);

// Takes the limits and the switches that `m` leaves open from an earlier experiment.
void manifest_inherit(experiment_manifest *m, const experiment_manifest *earlier);

static inline bool manifest_is_stress(const experiment_manifest *m) {
    return same_text(m->kind, "stress");
}

// These give NULL if there is none. The first finds a solver under its first allocator.
const solver_entry *manifest_solver(const experiment_manifest *m, const char *name);
const corpus_entry *manifest_corpus(const experiment_manifest *m, const char *name);
bool solver_takes_corpus(const solver_entry *solver, const corpus_entry *corpus);
// Whether two corpora are known to hold the same instances, with or without answers.
bool corpora_match(const corpus_entry *a, const corpus_entry *b);

// What must, or should, be the same in two manifests before their rows are put together.
typedef enum manifest_use { FOR_MERGE, FOR_RESUME, FOR_COMPARE, FOR_JOINED_REPORT } manifest_use;

typedef struct named_manifest {
    const experiment_manifest *manifest;
    const char *name;
} named_manifest;

typedef struct manifest_mismatch {
    bool fatal;       // Else it earns a warning. Only merging and resuming have fatal ones.
    const char *what; // As a user knows it: "--time-limit", "the processor". The text is static.
    const char *difference; // "plan.seed is 1 in A and 2 in B". It lasts until the visitor returns.
} manifest_mismatch;

typedef void mismatch_visitor(const manifest_mismatch *mismatch, void *context);

void manifests_compare(manifest_use use, named_manifest a, named_manifest b,
                       mismatch_visitor *visit, void *context);
// The same for the solvers that both have, which resuming does once it has made its plan.
void manifests_compare_solvers(named_manifest a, named_manifest b, mismatch_visitor *visit,
                               void *context);

#endif
