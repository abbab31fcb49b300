// From a PSVN file to a registered puzzle.
#include "domains/psvn/psvn.h"

#include <errno.h>
#include <searchbench/own_puzzle.h>
#include <searchbench/psvn.h>
#include <stdlib.h>
#include <sys/stat.h>

static psvn_word stem_of(const char *path) {
    const char *name = basename(path);
    const char *dot = strrchr(name, '.');
    return (psvn_word){name, (int)(dot != NULL ? (size_t)(dot - name) : strlen(name))};
}

static psvn_puzzle *read_puzzle(FILE *in, psvn_word name, sb_error *error) {
    struct stat status;
    bool has_size = fstat(fileno(in), &status) == 0 && S_ISREG(status.st_mode);
    size_t room = min_size(has_size ? (size_t)status.st_size : SIZE_MAX, PSVN_MAX_BYTES) + 1;
    char *text = malloc(room);
    size_t length = text != NULL ? fread(text, 1, room, in) : 0;
    psvn_puzzle *puzzle = NULL;
    if (text == NULL || ferror(in)) {
        sb_fail(error, 0, "%s", strerror(errno));
    } else if (length > PSVN_MAX_BYTES) {
        sb_fail(error, 0, "the file is larger than the limit of %d MiB", PSVN_MAX_BYTES >> 20);
    } else {
        puzzle = sb_psvn_open(name, text, length, error);
    }
    free(text);
    return puzzle;
}

const sb_domain *sb_psvn_load(const char *path, sb_error *error) {
    FILE *in = fopen(path, "rbe");
    if (in == NULL) {
        sb_fail(error, 0, "%s", strerror(errno));
        return NULL;
    }
    psvn_puzzle *puzzle = read_puzzle(in, stem_of(path), error);
    fclose(in);
    if (puzzle != NULL && !sb_domain_register(&puzzle->domain, error)) {
        sb_psvn_close(puzzle);
        return NULL;
    }
    return puzzle != NULL ? &puzzle->domain : NULL;
}
