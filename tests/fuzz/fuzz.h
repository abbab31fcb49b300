// What the fuzz targets share.
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <searchbench/puzzle.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Unlike assert(), this holds in an optimised build too.
#define REQUIRE(condition) require(condition, #condition, __FILE__, __LINE__)

static inline void require(bool holds, const char *condition, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s is false\n", file, line, condition);
        abort();
    }
}

// A refusal names its cause in one line, and no line that the text lacks.
static inline void require_explained(const sb_error *error, size_t text_bytes) {
    REQUIRE(error->cause[0] && memchr(error->cause, 0, sizeof error->cause));
    REQUIRE(!strchr(error->cause, '\n'));
    REQUIRE(error->line <= text_bytes + 1);
}

static inline FILE *open_bytes(const void *data, size_t size) {
    FILE *in = fmemopen((void *)data, size, "r");
    REQUIRE(in != NULL);
    return in;
}

#endif
