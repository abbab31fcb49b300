// Unfinished files, which must not outlast the program. They are removed at exit, and on a signal
// that would end it. A handler of one's own that ends the program calls leftovers_remove().
#ifndef BENCH_BASE_LEFTOVERS_H
#define BENCH_BASE_LEFTOVERS_H

// `path` is a file or an empty folder, and stays valid until it is forgotten. Later ones are
// removed first. For the main thread only.
void leftover_add(const char *path);
void leftover_forget(const char *path);

// Safe in a signal handler.
void leftovers_remove(void);

#endif
