// What a program wrote to one stream: all of it, or past the limit its start and its end.
#ifndef BENCH_PROCESS_CAPTURE_H
#define BENCH_PROCESS_CAPTURE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MAX_OUTPUT_BYTES (1 << 20)

// It starts zeroed.
typedef struct stream_capture {
    uint64_t total;
    char bytes[MAX_OUTPUT_BYTES]; // The second half is a ring.
} stream_capture;

// Takes what a descriptor that does not block has to give, up to about a mebibyte.
void capture_read(stream_capture *capture, int descriptor);

// Whether the last thing written is this short line, with its end.
bool capture_ends_in(const stream_capture *capture, const char *line);

typedef struct captured_text {
    char *bytes; // With a NUL after them, and perhaps among them. The caller frees it.
    size_t length;
} captured_text;

// Where whole lines were left out, one line says so.
captured_text capture_text(const stream_capture *capture);

// The last line that is not blank, as its start and length.
const char *last_line(captured_text text, int *length);

#endif
