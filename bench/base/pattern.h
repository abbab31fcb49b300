// Users' regular expressions: as in Python, through PCRE2. ^ and $ fit at every line.
#ifndef BENCH_BASE_PATTERN_H
#define BENCH_BASE_PATTERN_H

#include <stddef.h>

// Ends the program with EXIT_USAGE, naming `option`, unless the pattern is well formed.
void pattern_check(const char *option, const char *pattern);

// The first group of the last match, or the whole match of a pattern without groups. NULL if there
// is none. The caller frees it.
char *pattern_find(const char *pattern, const char *text, size_t length);

#endif
