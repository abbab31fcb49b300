// The register of puzzles: the built-in ones, then those that were added at run time.
#include "base/compiler.h"
#include "base/text.h"
#include "engine/engine.h"

#include <searchbench/own_puzzle.h>

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { MOST_ADDED = 256 };

#define DOMAIN(symbol) extern const sb_domain symbol;
#include "domains/domains.def"
#undef DOMAIN

static const sb_domain *const built_in[] = {
#define DOMAIN(symbol) &(symbol),
#include "domains/domains.def"
#undef DOMAIN
};

static const sb_domain *added[MOST_ADDED];
static size_t added_count;

static const sb_domain *find(const sb_domain *const *domains, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        if (strcasecmp(domains[i]->name, name) == 0) {
            return domains[i];
        }
    }
    return NULL;
}

// A user's puzzle hides ours, so that no later built-in one breaks it.
const sb_domain *sb_domain_named(const char *name) {
    const sb_domain *own = find(added, added_count, name);
    return own != NULL ? own : find(built_in, SB_COUNT_OF(built_in), name);
}

const sb_domain *sb_domain_at(size_t index) {
    for (size_t i = 0; i < SB_COUNT_OF(built_in); i++) {
        if (find(added, added_count, built_in[i]->name) == NULL && index-- == 0) {
            return built_in[i];
        }
    }
    return index < added_count ? added[index] : NULL;
}

const char *sb_domain_extension(const sb_domain *domain) {
    return domain->extension != NULL ? domain->extension : domain->name;
}

const sb_choice *sb_choice_at(size_t index) {
    static const sb_choice choices[] = {
        {"shape", "COLUMNSxROWS", "Tiles: such as 4x3, up to 64 cells (default: square)"},
        {"goal", "GOAL", "Tiles: blank-first (default), blank-last, or a board"},
        {"cost", "COST",
         "Tiles and pancakes: unit (default) or heavy; for tiles also inverse or sqrt"},
        {"map", "FILE",
         "The map of a scenario, or the data file of your own puzzle, where it is not found by "
         "itself"},
        {"terrain", "KIND", "The maps that are generated: random (default), rooms or maze"}};
    return index < SB_COUNT_OF(choices) ? &choices[index] : NULL;
}

const sb_domain *sb_domain_of_path(const char *path) {
    // A user's puzzle may have dots in its name.
    const sb_domain *domain = NULL;
    for (const char *dot = strchr(path, '.'); dot != NULL && domain == NULL;
         dot = strchr(dot + 1, '.')) {
        domain = find(added, added_count, dot + 1);
        for (size_t i = 0; domain == NULL && i < SB_COUNT_OF(built_in); i++) {
            domain =
                strcasecmp(sb_domain_extension(built_in[i]), dot + 1) == 0 ? built_in[i] : NULL;
        }
    }
    return domain;
}

static bool suits_a_file(const char *name) {
    while (*name != '\0' && *name != '/' && !iscntrl((unsigned char)*name)) {
        name++;
    }
    return *name == '\0';
}

bool sb_domain_register(const sb_domain *domain, sb_error *error) {
    const char *name = domain->name;
    if (name == NULL || *name == '\0' || strlen(name) > MAX_NAME_BYTES || !suits_a_file(name)) {
        return sb_fail(error, 0,
                       "a puzzle's name must be 1 to %d bytes, with no slash or control character",
                       MAX_NAME_BYTES);
    }
    if (find(added, added_count, name) != NULL) {
        return sb_fail(error, 0, "another puzzle that was given is named '%s' too", name);
    }
    if (added_count == MOST_ADDED) {
        return sb_fail(error, 0, "at most %d puzzles may be added", MOST_ADDED);
    }
    added[added_count++] = domain;
    return true;
}
