// The files that a page carries: one gzip stream, in which each is its name and its size on a line
// each, and then its bytes. data.js reads it.
#ifndef BENCH_REPORT_PAGE_ARCHIVE_H
#define BENCH_REPORT_PAGE_ARCHIVE_H

#include <stdio.h>

typedef struct archive archive;

archive *archive_new(void);

// What is written to the stream until archive_end_file() becomes FOLDER/NAME.EXTENSION.
FILE *archive_begin_file(archive *a);
void archive_end_file(archive *a, const char *folder, const char *name, const char *extension);

// About how many bytes of a page it would take now.
size_t archive_page_bytes(const archive *a);

// Writes it as an element of a page, and frees it.
void archive_close(archive *a, FILE *out);

#endif
