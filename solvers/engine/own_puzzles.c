// Checks and registers the puzzles that plugins add.
#include "base/text.h"
#include "domains/own/own.h"
#include "engine/engine.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

typedef struct own_entry {
    own_puzzle own;
    const sb_puzzle *source;
    struct own_entry *next;
} own_entry;

static own_entry *entries;

static const own_puzzle *find(const sb_domain *domain) {
    for (const own_entry *entry = entries; entry != NULL; entry = entry->next) {
        if (domain == &entry->own.domain || domain->family == &entry->own.domain) {
            return &entry->own;
        }
    }
    return NULL;
}

const sb_kernel *sb_own_kernel(const sb_domain *domain) {
    const own_puzzle *own = find(domain);
    return own != NULL ? own->kernel : NULL;
}

const char *sb_puzzle_edition(const sb_domain *domain) {
    const own_puzzle *own = find(domain);
    return own != NULL ? own->rules.edition : NULL;
}

static bool take_rules(own_puzzle *own, const sb_puzzle *puzzle, sb_error *error) {
    sb_puzzle *rules = &own->rules;
    if (puzzle->size > sizeof *rules) {
        return sb_fail(error, 0, "it was built for a later searchbench; rebuild it");
    }
    memcpy(rules, puzzle, puzzle->size);
    if (rules->name == NULL || rules->moves == NULL || rules->play == NULL ||
        rules->is_goal == NULL) {
        return sb_fail(error, 0, "a puzzle needs SB_PUZZLE, a name, moves(), play() and is_goal()");
    }
    if ((rules->read == NULL) != (rules->write == NULL) ||
        (rules->paragraphs && rules->read == NULL)) {
        return sb_fail(error, 0, "a puzzle with a text of its own needs both read() and write()");
    }
    return rules->max_moves <= SB_PUZZLE_MAX_MOVES ||
           sb_fail(error, 0, "max_moves is above the limit of %d", SB_PUZZLE_MAX_MOVES);
}

static bool take_kernel(own_puzzle *own, const sb_plugin_kernels *kernels, sb_error *error) {
    own->kernel = &sb_kernel_own_portable;
    if (kernels == NULL) {
        return true;
    }
    if (strcmp(kernels->digest, SB_KERNEL_DIGEST) != 0) {
        return sb_fail(error, 0, "its kernel was " SB_REBUILD_ADVICE);
    }
    bool wide = kernels->avx2 != NULL && strcmp(sb_kernel_name(), "avx2") == 0;
    own->kernel = wide ? kernels->avx2 : kernels->portable;
    return own->kernel->has_costs == (own->rules.cost != NULL) ||
           sb_fail(error, 0, "cost() in the rules and PUZZLE_HAS_COSTS in the kernel go together");
}

static bool has_sound_sizes(const sb_domain *domain, sb_error *error) {
    if (domain->min_size > domain->max_size) {
        return sb_fail(error, 0, "min_size is above max_size");
    }
    for (int size = domain->min_size; size <= domain->max_size; size++) {
        size_t cells = domain->cell_count(size);
        if (cells == 0 || cells > SB_PUZZLE_MAX_CELLS || size > SB_PUZZLE_MAX_CELLS) {
            return sb_fail(error, 0, "the size %d has %zu cells, but both must be 1 to %d", size,
                           cells, SB_PUZZLE_MAX_CELLS);
        }
    }
    return true;
}

static bool has_sound_names(const own_puzzle *own, sb_error *error) {
    const sb_puzzle *rules = &own->rules;
    const char *heuristic = rules->heuristic;
    if (*heuristic == '\0' || strpbrk(heuristic, ":+=,") != NULL ||
        strcmp(heuristic, sb_zero_heuristic.name) == 0 || strcmp(heuristic, "indirect") == 0) {
        return sb_fail(error, 0, "'%.100s' cannot be the name of a heuristic", heuristic);
    }
    sb_method method;
    sb_error cause = {.cause = "it must be an optimal solver other than auto"};
    return (sb_method_parse(rules->solver, &own->domain, false, &method, &cause) &&
            (method.solver->traits & STAGED) == 0 && sb_method_bound(&method) == 1) ||
           sb_fail(error, 0, "the puzzle's solver '%.50s': %.170s", rules->solver, cause.cause);
}

static bool make(own_puzzle *own, const sb_puzzle *puzzle, const sb_plugin_kernels *kernels,
                 sb_error *error) {
    if (!take_rules(own, puzzle, error) || !take_kernel(own, kernels, error)) {
        return false;
    }
    sb_own_complete(own);
    if (kernels != NULL && kernels->guidance != NULL) {
        own->domain.guidance = kernels->guidance;
    }
    return has_sound_sizes(&own->domain, error) && has_sound_names(own, error);
}

static const sb_domain *add(const sb_puzzle *puzzle, const sb_plugin_kernels *kernels,
                            sb_error *error) {
    for (const own_entry *entry = entries; entry != NULL; entry = entry->next) {
        if (entry->source == puzzle) {
            return &entry->own.domain;
        }
    }
    own_entry *entry = calloc(1, sizeof *entry);
    if (entry == NULL) {
        sb_fail(error, 0, "out of memory");
        return NULL;
    }
    if (!make(&entry->own, puzzle, kernels, error) ||
        !sb_domain_register(&entry->own.domain, error)) {
        free(entry);
        return NULL;
    }
    entry->source = puzzle;
    entry->next = entries;
    entries = entry;
    return &entry->own.domain;
}

const sb_domain *sb_puzzle_register(const sb_puzzle *puzzle, sb_error *error) {
    return add(puzzle, NULL, error);
}

bool sb_puzzle_load(const char *path, const sb_domain **domain, sb_error *error) {
    void *library = sb_library_open(path, error);
    const sb_puzzle *puzzle = library != NULL ? dlsym(library, "searchbench_puzzle") : NULL;
    *domain = puzzle != NULL ? add(puzzle, dlsym(library, "searchbench_kernels"), error) : NULL;
    return library != NULL && (puzzle == NULL || *domain != NULL);
}
