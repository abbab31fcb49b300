// What the user asked of an experiment, and what that comes to on this machine.
#ifndef BENCH_PLAN_SETTINGS_H
#define BENCH_PLAN_SETTINGS_H

#include <searchbench/solver.h>

#define MAX_BUDGETS 16

// Owns its texts, and holds each once.
typedef struct text_list {
    char **items;
    size_t count;
} text_list;

void text_list_add(text_list *list, const char *text, size_t length);
bool text_list_has(const text_list *list, const char *text);
void text_list_free(text_list *list);

typedef struct external_solver {
    char *name;
    const char *command;
    const sb_domain *domain; // NULL for every puzzle.
} external_solver;

// Zero leaves a choice open, except where a command sets a default.
typedef struct run_settings {
    char **command; // The arguments as typed, from the command's name on; ends with NULL.
    const char *out;
    const sb_domain *domain;

    text_list solvers;
    text_list plugins;
    text_list allocators; // "system", "jemalloc" or "jemalloc:SETTINGS"; never empty.
    external_solver *externals;
    size_t external_count;

    double seconds;
    uint64_t nodes;
    uint64_t memory_bytes;
    uint64_t seed;
    uint32_t repeats;
    uint32_t shard_index; // From 1.
    uint32_t shard_count;
    int jobs;
    int threads;
    int warmup;
    bool warm_externals;
    bool isolate;
    bool pin;
    bool save_moves;

    // Rising. An experiment with budgets is a stress test, and records memory over time.
    uint64_t budgets[MAX_BUDGETS];
    size_t budget_count;
} run_settings;

const external_solver *settings_external(const run_settings *settings, const char *name);
void settings_free(run_settings *settings);

typedef struct run_resources {
    int jobs;
    int threads; // Of one parallel solver.
    uint64_t memory_limit;
} run_resources;

// `earlier_limit` is the memory limit that a resumed experiment has had so far, or 0.
run_resources resources_choose(const run_settings *settings, uint64_t earlier_limit);

#endif
