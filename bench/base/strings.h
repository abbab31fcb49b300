// Checking and quoting what users type.
#ifndef BENCH_BASE_STRINGS_H
#define BENCH_BASE_STRINGS_H

#include <stdbool.h>

bool is_utf8(const char *text);
// Whether a name can stand in a row of runs.csv and in the manifest.
bool is_printable_name(const char *name);
// How many bytes to keep so that there are at most `most` and no character is cut.
int utf8_prefix(const char *text, int most);

// A path as one word of a shell command, for a hint that a user may paste. The caller frees it.
char *shell_quoted(const char *path);

#endif
