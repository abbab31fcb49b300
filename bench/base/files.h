// Copying and removing files. Those that return false leave the cause in errno. Any thread may
// call them.
#ifndef BENCH_BASE_FILES_H
#define BENCH_BASE_FILES_H

#include <stdbool.h>
#include <stdio.h>

// Makes the folders on the way to a file, unless they exist.
bool make_folders_for(const char *path);
// Does that, and opens the file for writing. NULL on failure.
FILE *file_create(const char *path);
// False if the stream is NULL or any write to it failed.
bool file_close(FILE *stream);

bool stream_copy(FILE *from, FILE *to);
// A copy that fails is removed.
bool file_copy(const char *from, const char *to);
// Copies the plain files below `from`, if it exists, that `to` lacks.
bool tree_copy(const char *from, const char *to);
// Follows no link.
void tree_remove(const char *path);

// Unfinished files, which must not outlast the program. They are removed at exit, and on a signal
// that would end it. A handler of one's own that ends the program calls leftovers_remove().

// `path` is a file or an empty folder, and stays valid until it is forgotten. Later ones are
// removed first. For the main thread only.
void leftover_add(const char *path);
void leftover_forget(const char *path);

// Safe in a signal handler.
void leftovers_remove(void);

#endif
