#include "process/capture.h"

#include "base/memory.h"

#include <stdbool.h>
#include <string.h>
#include <unistd.h>

#define HALF (MAX_OUTPUT_BYTES / 2)
#define GAP_LINE "[searchbench left out the middle]\n"

static size_t next_place(uint64_t total) {
    return total < HALF ? total : HALF + total % HALF;
}

void capture_read(stream_capture *capture, int descriptor) {
    ssize_t length = 1;
    for (size_t taken = 0; length > 0 && taken <= MAX_OUTPUT_BYTES; taken += (size_t)length) {
        size_t place = next_place(capture->total);
        length = read(descriptor, capture->bytes + place, MAX_OUTPUT_BYTES - place);
        capture->total += length > 0 ? (uint64_t)length : 0;
    }
}

static int byte_from_end(const stream_capture *capture, size_t back) {
    return back <= capture->total ? capture->bytes[next_place(capture->total - back)] : '\n';
}

bool capture_ends_in(const stream_capture *capture, const char *line) {
    size_t back = byte_from_end(capture, 2) == '\r' ? 3 : 2;
    bool ends = byte_from_end(capture, 1) == '\n';
    for (size_t i = strlen(line); ends && i-- > 0; back++) {
        ends = byte_from_end(capture, back) == line[i];
    }
    return ends && byte_from_end(capture, back) == '\n';
}

// A line that is cut could show a pattern a part of a number.
static char *write_both_ends(const stream_capture *capture, char *out) {
    const char *head_end = memrchr(capture->bytes, '\n', HALF);
    out = mempcpy(out, capture->bytes, head_end ? (size_t)(head_end - capture->bytes) : HALF);
    char *tail = stpcpy(out, "\n" GAP_LINE);
    size_t oldest = next_place(capture->total);
    out = mempcpy(tail, capture->bytes + oldest, MAX_OUTPUT_BYTES - oldest);
    memcpy(out, capture->bytes + HALF, oldest - HALF);
    const char *cut_end = memchr(tail, '\n', HALF - 1);
    size_t cut = cut_end ? (size_t)(cut_end + 1 - tail) : 0;
    memmove(tail, tail + cut, HALF - cut);
    return tail + HALF - cut;
}

captured_text capture_text(const stream_capture *capture) {
    bool whole = capture->total <= MAX_OUTPUT_BYTES;
    size_t most = whole ? capture->total : MAX_OUTPUT_BYTES + sizeof GAP_LINE;
    char *bytes = checked_calloc(most + 1, 1);
    char *end = whole ? mempcpy(bytes, capture->bytes, most) : write_both_ends(capture, bytes);
    *end = '\0';
    return (captured_text){bytes, (size_t)(end - bytes)};
}

const char *last_line(captured_text text, int *length) {
    const char *end = text.bytes + text.length;
    while (end > text.bytes && (unsigned char)end[-1] <= ' ') {
        end--;
    }
    const char *line_end = memrchr(text.bytes, '\n', (size_t)(end - text.bytes));
    const char *line = line_end ? line_end + 1 : text.bytes;
    while (line < end && (unsigned char)*line <= ' ') {
        line++;
    }
    *length = (int)(end - line);
    return line;
}
