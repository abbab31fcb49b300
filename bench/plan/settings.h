// What the user asked of an experiment, and what that comes to on this machine.
#ifndef BENCH_PLAN_SETTINGS_H
#define BENCH_PLAN_SETTINGS_H

#include "base/run_limits.h"
#include "plan/externals.h"

#define MAX_BUDGETS 16
#define MAX_WARMUP 1000
#define MAX_SEED ((uint64_t)1 << 53) // Any JSON reader keeps it exact.

// Owns its texts, and holds each once.
typedef struct text_list {
    char **items;
    size_t count;
} text_list;

void text_list_add(text_list *list, const char *text, size_t length);
bool text_list_has(const text_list *list, const char *text);
void text_list_free(text_list *list);

// Zero leaves a choice open, except where a command sets a default.
typedef struct run_settings {
    char **command; // The arguments as typed, from the command's name on; ends with NULL.
    const char *out;
    const char *domain_name;
    const sb_domain *domain; // Set once the plugins are loaded.

    text_list corpora;
    text_list plugins; // With the files of --puzzle, which are kept and checked in the same way.
    text_list puzzles;
    text_list allocators; // "system", "jemalloc" or "jemalloc:SETTINGS".

    // As they were written, until the sweeps are filled in.
    text_list solvers;
    external_list externals;
    json_t *sweeps;       // As for sweeps.h.
    json_t *sweep_values; // By solver's name: its values by key.
    text_list bounds;
    text_list answers;
    text_list counters;

    run_limits limits;
    uint64_t seed;
    bool seed_given;
    uint32_t repeats;
    uint32_t shard_index; // From 1.
    uint32_t shard_count;
    int jobs;
    int threads;
    int warmup;
    bool warmup_given; // Only then do external programs warm up.
    bool isolate;
    bool pin;
    bool save_moves;
    bool keep_output;
    bool resume;
    bool dry_run;

    // Rising. An experiment with budgets is a stress test, and records memory over time.
    uint64_t budgets[MAX_BUDGETS];
    size_t budget_count;
    double duration;
} run_settings;

// Loads the plugins and puzzles, and sets `domain` if --domain or a lone --puzzle names one.
void settings_load_puzzles(run_settings *settings);
// Fills in the sweeps. Bad input ends the program with EXIT_USAGE.
void settings_expand(run_settings *settings);
// The two steps of that.
void settings_expand_externals(run_settings *settings);
void settings_expand_solvers(run_settings *settings);

void settings_free(run_settings *settings);

typedef struct run_resources {
    int jobs;
    int threads; // Of a parallel solver whose name gives none.
    uint64_t memory_limit;
} run_resources;

// `earlier_limit` is the memory limit that a resumed or repeated experiment has had, or 0.
run_resources resources_choose(const run_settings *settings, uint64_t earlier_limit);

#endif
