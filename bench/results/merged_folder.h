// The folder that `merge` fills. Its runs.csv comes last, and until then a mark says that it is
// unfinished, so a merge that failed or was killed can be given again.
#ifndef BENCH_RESULTS_MERGED_FOLDER_H
#define BENCH_RESULTS_MERGED_FOLDER_H

#include <stddef.h>

// Ends the program with EXIT_USAGE unless the folder is new, empty or unfinished. Writes nothing.
void merged_folder_check(const char *out);

// Makes the folder, or clears an unfinished one. Returns the lock that merged_folder_finish()
// takes.
int merged_folder_claim(const char *out);
// Gathers all but the rows and the manifest: stored inputs, kept output and speed.csv.
void merged_folder_gather(const char *out, char *const *shards, size_t shard_count);
void merged_folder_finish(const char *out, int lock);

#endif
