// An allocator is named "system", "jemalloc" or "jemalloc:SETTINGS", with SETTINGS as in
// MALLOC_CONF. jemalloc reads those once, as a process starts, so they need isolated runs.
#ifndef BENCH_PROCESS_ALLOCATORS_H
#define BENCH_PROCESS_ALLOCATORS_H

#include "plan/settings.h"

// Adds a comma-separated list. Settings have commas too, and are told apart by their colons.
void allocators_add(text_list *allocators, const char *list);

bool allocators_need_processes(const text_list *allocators);

// Ends the program with EXIT_USAGE unless each one works. Selects the first for this process.
void allocators_check(const text_list *allocators);

// Ends the program with EXIT_USAGE if this build has no such allocator. Ignores the settings.
void allocator_select(const char *allocator);

// "MALLOC_CONF=..." for a worker with this allocator. The caller frees it.
char *allocator_environment(const char *allocator);

#endif
