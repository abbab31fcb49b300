#include "base/additions.h"

#include "base/array.h"
#include "base/digest.h"
#include "base/strings.h"

#include <elf.h>
#include <errno.h>
#include <searchbench/own_puzzle.h>
#include <searchbench/psvn.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct added_puzzle {
    const sb_domain *domain;
    char *path;
    digest rules;
} added_puzzle;

static added_puzzle *puzzles;
static size_t puzzle_count;
static bool has_plugin;

static bool fail(sb_error *error, const char *cause) {
    *error = (sb_error){0};
    snprintf(error->cause, sizeof error->cause, "%s", cause);
    return false;
}

static bool is_plain_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool addition_is_library(const char *path) {
    char magic[SELFMAG] = "";
    FILE *in = is_plain_file(path) ? fopen(path, "re") : NULL;
    bool is_library = in && fread(magic, SELFMAG, 1, in) == 1 && !memcmp(magic, ELFMAG, SELFMAG);
    if (in) {
        fclose(in);
    }
    return is_library;
}

static bool note_puzzle(const sb_domain *domain, const char *path, sb_error *error) {
    if (!is_printable_name(domain->name)) {
        return fail(error, "a puzzle's name must be UTF-8 without control characters");
    }
    if (strcasecmp(domain->name, "ans") == 0) {
        return fail(error, "a puzzle cannot be named 'ans', as its corpora would be answer files");
    }
    const char *edition = sb_puzzle_edition(domain);
    *APPEND(puzzles, puzzle_count) = (added_puzzle){
        domain, checked_strdup(path), edition ? digest_of_text(edition) : digest_of_file(path)};
    return true;
}

static bool load_puzzle(const char *path, sb_error *error) {
    if (access(path, R_OK) != 0) {
        return fail(error, strerror(errno));
    }
    if (!is_plain_file(path)) {
        return fail(error, "this must be a plain file, which each process can read for itself");
    }
    const sb_domain *domain = NULL;
    bool loaded = addition_is_library(path) ? sb_puzzle_load(path, &domain, error)
                                            : (domain = sb_psvn_load(path, error)) != NULL;
    return loaded && (!domain || note_puzzle(domain, path, error));
}

bool addition_try(const char *path, loading_step step, sb_error *error) {
    if (step == LOAD_PUZZLES) {
        return load_puzzle(path, error);
    }
    bool is_library = addition_is_library(path);
    has_plugin |= is_library;
    return !is_library || sb_plugin_load(path, error);
}

void addition_load(const char *path, loading_step step) {
    sb_error error = {0};
    if (!addition_try(path, step, &error)) {
        die_at(EXIT_USAGE, path, error.line, "%s", error.cause);
    }
}

void additions_load(char *const *paths, size_t count) {
    for (loading_step step = 0; step < LOADING_STEPS; step++) {
        for (size_t i = 0; i < count; i++) {
            addition_load(paths[i], step);
        }
    }
}

bool any_plugin_is_loaded(void) {
    return has_plugin;
}

const sb_domain *puzzle_of_file(const char *path) {
    for (size_t i = 0; i < puzzle_count; i++) {
        if (strcmp(puzzles[i].path, path) == 0) {
            return puzzles[i].domain;
        }
    }
    return NULL;
}

static const added_puzzle *find(const sb_domain *domain) {
    for (size_t i = 0; i < puzzle_count; i++) {
        if (puzzles[i].domain == domain) {
            return &puzzles[i];
        }
    }
    return NULL;
}

const char *puzzle_file(const sb_domain *domain) {
    const added_puzzle *puzzle = find(domain);
    return puzzle ? puzzle->path : NULL;
}

const char *puzzle_rules(const sb_domain *domain) {
    const added_puzzle *puzzle = find(domain);
    return puzzle ? puzzle->rules.text : NULL;
}

void puzzle_tell_warnings(const sb_domain *domain) {
    const sb_error *warning = NULL;
    for (size_t i = 0; (warning = sb_psvn_warning(domain, i)); i++) {
        message_at(puzzle_file(domain), warning->line, "warning: %s", warning->cause);
    }
}
