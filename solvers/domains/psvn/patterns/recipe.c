// The tables of `pdb`: the whole puzzle if it fits, else the file's abstractions or chosen ones.
#include "base/shared_table.h"
#include "domains/psvn/patterns/survey.h"
#include "domains/psvn/psvn.h"

#include <inttypes.h>
#include <math.h>

enum {
    BYTES_PER_STATE = 7,      // Four tables' worth, as several estimate better than one large one.
    MOST_BYTES_PER_STATE = 9, // In one table, with the widest slots.
    WORK_PER_BYTE = 8,
    LEAST_WORK = 1 << 24,
    SMALL_SPACE = 1 << 17,
    MOST_STATES = 1 << 30,
};

static bool uses_own(const psvn_puzzle *puzzle, const double *parameters) {
    return puzzle->file.abstraction_count > 0 && parameters[PDB_ABSTRACTION] == PDB_OWN;
}

static void open_surveyor(surveyor *s, const psvn_puzzle *puzzle, size_t most_states,
                          uint64_t most_work) {
    *s = (surveyor){.laws = &puzzle->machine.laws,
                    .most_states = min_size(most_states, MOST_STATES),
                    .most_work = most_work};
    sb_table_open_run(&s->run);
}

// The number of states if all fit in one table, or a bound on it; otherwise 0.
static size_t whole_space(const psvn_puzzle *puzzle, size_t size) {
    size_t room = min_size(size / BYTES_PER_STATE, MOST_STATES);
    double bound = puzzle->machine.laws.most_states;
    surveyor s;
    pattern_survey survey;
    open_surveyor(&s, puzzle, min_size(room, SMALL_SPACE), LEAST_WORK / 4);
    if (!sb_pattern_survey(&s, (psvn_abstraction){NULL}, &survey)) {
        return bound <= (double)room ? (size_t)bound + 1 : 0;
    }
    size_t count = survey.count;
    sb_pattern_survey_free(&survey);
    return count;
}

static double one_table_bytes(const psvn_file *file, double states) {
    return states * MOST_BYTES_PER_STATE +
           (double)((file->space.positions + 1) * sizeof(pattern_chunk));
}

// What the file's abstractions could take, if every combination of their classes were a state.
static double own_bytes(const psvn_file *file) {
    double bytes = 0;
    for (size_t a = 0; a < file->abstraction_count; a++) {
        double states = 1;
        for (size_t i = 0; i < file->space.positions; i++) {
            const uint8_t *class_of = file->abstractions[a].class_of[i];
            double classes = 0;
            for (size_t value = 0; value < file->space.sizes[i]; value++) {
                classes += memchr(class_of, class_of[value], value) == NULL;
            }
            states *= classes;
        }
        bytes += one_table_bytes(file, states);
    }
    return bytes;
}

static size_t table_bytes(const sb_instance *instance, const double *parameters) {
    const psvn_puzzle *puzzle = puzzle_of_domain(instance->domain);
    double most = parameters[PDB_SIZE];
    if (uses_own(puzzle, parameters)) {
        most = fmin(most, own_bytes(&puzzle->file));
    } else {
        size_t states = whole_space(puzzle, (size_t)most);
        most = states > 0 ? fmin(most, one_table_bytes(&puzzle->file, (double)states)) : most;
    }
    return sizeof(pattern_set) + (size_t)most;
}

static bool add_given(surveyor *s, const psvn_puzzle *puzzle, psvn_abstraction abstraction,
                      pattern_set *set, size_t bytes) {
    pattern_survey survey;
    if (!sb_pattern_survey(s, abstraction, &survey)) {
        return false;
    }
    pattern_fit fit = sb_pattern_add(set, bytes, &survey, &puzzle->machine.layout);
    s->failed |= fit == PATTERN_FAILED;
    sb_pattern_survey_free(&survey);
    return fit == PATTERN_ADDED;
}

static bool build_tables(uint8_t *table, const sb_instance *instance, const double *parameters,
                         int threads) {
    (void)threads;
    const psvn_puzzle *puzzle = puzzle_of_domain(instance->domain);
    size_t size = (size_t)parameters[PDB_SIZE];
    size_t bytes = table_bytes(instance, parameters);
    pattern_set *set = (pattern_set *)table;
    set->bytes = sizeof *set;
    surveyor s;
    open_surveyor(&s, puzzle, size / BYTES_PER_STATE, LEAST_WORK + WORK_PER_BYTE * size);
    s.name = puzzle->domain.name;
    if (uses_own(puzzle, parameters)) {
        s.most_states = min_size(size, MOST_STATES);
        s.most_work *= PSVN_MAX_ABSTRACTIONS;
        for (size_t i = 0; !s.failed && i < puzzle->file.abstraction_count; i++) {
            if (!add_given(&s, puzzle, puzzle->file.abstractions[i], set, bytes) && !s.failed) {
                s.failed =
                    !sb_fail(sb_table_trouble(), 0,
                             "the file's abstraction %zu does not fit in size=%zu; raise that, "
                             "or choose abstraction=auto",
                             i + 1, size);
            }
        }
    } else if (whole_space(puzzle, size) == 0 ||
               !add_given(&s, puzzle, (psvn_abstraction){NULL}, set, bytes)) {
        s.run.generated = 0;
        sb_pattern_choose(&s, &puzzle->machine.layout, set, bytes);
    }
    sb_table_progress(s.name, 1);
    sb_table_uses(set->bytes);
    return !s.failed;
}

static void name_tables(const sb_instance *instance, const double *parameters,
                        char name[SB_TABLE_NAME_BYTES]) {
    const psvn_puzzle *puzzle = puzzle_of_domain(instance->domain);
    snprintf(name, SB_TABLE_NAME_BYTES, "psvn-3-%016" PRIx64 "%016" PRIx64 "-%s-%.0f",
             puzzle->digest[0], puzzle->digest[1], uses_own(puzzle, parameters) ? "own" : "auto",
             parameters[PDB_SIZE]);
}

const sb_table_recipe sb_psvn_tables = {table_bytes, build_tables, name_tables};
