#include "base/catalogue.h"

#include "base/corpus.h"
#include "base/memory.h"
#include "base/typed.h"

#include <elf.h>
#include <errno.h>
#include <glib.h>
#include <searchbench/own_puzzle.h>
#include <searchbench/psvn.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static char *list_domains(bool by_extension) {
    char *names = NULL;
    for (size_t i = 0; sb_domain_at(i); i++) {
        char *longer = checked_format("%s%s%s", names ? names : "", names ? ", " : "",
                                      by_extension ? sb_domain_extension(sb_domain_at(i))
                                                   : sb_domain_at(i)->name);
        free(names);
        names = longer;
    }
    return names;
}

char *domain_names(void) {
    return list_domains(false);
}

char *domain_extensions(void) {
    return list_domains(true);
}

const sb_domain *find_domain(const char *name) {
    const sb_domain *domain = sb_domain_named(name);
    if (!domain) {
        g_autofree char *names = domain_names();
        die(EXIT_USAGE,
            "unknown domain '%s'; the domains are %s, and those of --puzzle and --plugin", name,
            names);
    }
    return domain;
}

sb_solver find_solver(const char *name, const sb_domain *domain) {
    sb_solver solver = {0};
    sb_error error = {0};
    if (sb_solver_resolve(name, domain, &solver, &error) != SB_RESOLVED) {
        const char *file = puzzle_file(domain);
        die(EXIT_USAGE, "%s; see 'searchbench list --%s %s'", error.cause,
            file ? "puzzle" : "domain", file ? file : domain->name);
    }
    return solver;
}

bool entry_serves(const sb_entry *entry, const sb_domain *domain) {
    return !entry->domain || strcmp(entry->domain, domain->name) == 0;
}

typedef struct added_puzzle {
    const sb_domain *domain;
    char *path;
    digest rules;
} added_puzzle;

static added_puzzle *puzzles;
static size_t puzzle_count;
static bool has_plugin;
static name_set plugin_parts;  // Solvers and heuristics,
static text_list plugin_files; // and the file that each came from.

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
    if (is_library && !sb_plugin_load(path, error)) {
        return false;
    }
    sb_entry entry;
    for (size_t i = 0; sb_catalogue_at(i, &entry); i++) {
        if (entry.from_plugin && names_add(&plugin_parts, entry.name) == plugin_files.count) {
            text_list_append(&plugin_files, is_utf8(basename(path)) ? basename(path) : "plugin.so");
        }
    }
    return true;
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

text_list plugins_of_solver(const char *name) {
    text_list files = {0};
    char **parts = g_strsplit_set(name, ":+", 0);
    for (char **part = parts; *part; part++) {
        uint32_t place = names_find(&plugin_parts, *part);
        if (place != NO_NAME) {
            text_list_append(&files, plugin_files.items[place]);
        }
    }
    g_strfreev(parts);
    return files;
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
        if (puzzles[i].domain == domain || puzzles[i].domain == domain->family) {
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
