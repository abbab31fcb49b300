#include "study/study.h"

#include "base/memory.h"
#include "render/text.h"
#include "study/loading.h"
#include "study/parameters.h"

#include <stdlib.h>
#include <string.h>

bool solver_is_called(const study_solver *solver, const char *name) {
    return strcmp(solver->full_name, name) == 0 || strcmp(solver->own_name, name) == 0;
}

static uint32_t place_in(const name_set *names, const study_solver *solver) {
    uint32_t place = names_find(names, solver->full_name);
    return place != NO_NAME ? place : names_find(names, solver->own_name);
}

// The TEXT of `naming` if that is NAME=TEXT, or NULL. Either part may hold more equals signs.
static const char *naming_text(const char *naming, const char *name) {
    size_t length = strlen(name);
    bool fits = strncmp(naming, name, length) == 0 && naming[length] == '=';
    return fits && naming[length + 1] != '\0' ? naming + length + 1 : NULL;
}

// The last that applies.
static const char *given_name(const study *s, const char *name) {
    const char *text = NULL;
    for (size_t i = s->options.names.count; i-- > 0 && text == NULL;) {
        text = naming_text(s->options.names.names[i], name);
    }
    return text;
}

const char *family_shown_name(const study *s, const char *name) {
    const char *text = given_name(s, name);
    return text != NULL ? text : name;
}

static void choose_solvers(study *s) {
    const study_options *options = &s->options;

    for (study_solver *solver = s->solvers; solver < s->solvers + s->solver_count; solver++) {
        solver->chosen =
            (options->solvers.count == 0 || place_in(&options->solvers, solver) != NO_NAME) &&
            place_in(&options->excluded, solver) == NO_NAME;
        s->hides_solvers |= !solver->chosen;
        s->folders[solver->folder - s->folders].chosen |= solver->chosen;
        solver->place = place_in(&options->order, solver);
        solver->name = solver->full_name;
    }
}

// Marks in `used` each naming that applies to the name.
static const char *take_name(const study *s, const char *name, bool *used) {
    for (size_t i = 0; i < s->options.names.count; i++) {
        used[i] |= naming_text(s->options.names.names[i], name) != NULL;
    }
    return given_name(s, name);
}

// The member of a family that has a name is shown as "NAME (w=2)".
static void name_members(study *s, const puzzle *p, metric parameter, bool *used) {
    family_set families = find_families(p, parameter, false);
    for (size_t i = 0; i < families.member_count; i++) {
        const family_member *member = &families.members[i];
        const char *given = take_name(s, families.names.names[member->family], used);
        if (given != NULL) {
            g_autofree char *name =
                checked_format("%s (%s=%s)", given, metric_of(s, parameter)->label,
                               solver_parameter(p, member->solver, parameter));
            s->solvers[p->solvers[member->solver].number].name = lasting(name);
        }
    }
    families_free(&families);
}

void study_name_solvers(study *s) {
    const name_set *namings = &s->options.names;
    bool *used = checked_calloc(namings->count + 1, sizeof *used);
    for (const puzzle *p = s->puzzles; p < s->puzzles + s->puzzle_count && namings->count > 0;
         p++) {
        for (metric m = KNOWN_METRICS; m < s->metrics.count; m++) {
            if (metric_of(s, m)->kind == PARAMETER_METRIC) {
                name_members(s, p, m, used);
            }
        }
    }
    for (study_solver *solver = s->solvers; solver < s->solvers + s->solver_count; solver++) {
        const char *own = take_name(s, solver->own_name, used);
        const char *full = take_name(s, solver->full_name, used);
        solver->name = full != NULL ? full : own != NULL ? own : solver->name;
    }
    for (size_t i = 0; i < namings->count; i++) {
        if (!used[i]) {
            die(EXIT_USAGE,
                "--name takes SOLVER=TEXT for a solver or a family of this report, not '%s'",
                namings->names[i]);
        }
    }
    free(used);
    for (const puzzle *p = s->puzzles; p < s->puzzles + s->puzzle_count && namings->count > 0;
         p++) {
        name_set shown = {0};
        for (size_t i = 0; i < p->solver_count; i++) {
            study_solver *solver = &p->solvers[i];
            solver->name = s->solvers[solver->number].name;
            if (names_add(&shown, solver->name) < i) {
                die(EXIT_USAGE, "--name would show two solvers of %s as '%s'; one is '%s'", p->name,
                    solver->name, solver->full_name);
            }
        }
        names_free(&shown);
    }
}

// With or without its extension.
static bool corpus_is_called(const char *corpus, const char *name) {
    const char *dot = strrchr(corpus, '.');
    size_t stem = dot != NULL ? (size_t)(dot - corpus) : 0;
    return strcmp(corpus, name) == 0 ||
           (stem > 0 && strlen(name) == stem && strncmp(corpus, name, stem) == 0);
}

// Any folder's name for it will do.
static void choose_corpus(study *s, const char *name) {
    bool found = false;
    for (const study_folder *folder = s->folders; folder < s->folders + s->folder_count; folder++) {
        for (size_t i = 0; i < folder->corpora.count; i++) {
            study_corpus *corpus = &s->corpora[folder->corpus_numbers[i]];
            if (corpus_is_called(folder->corpora.names[i], name) ||
                strcmp(corpus->name, name) == 0) {
                found = corpus->chosen = true;
            }
        }
    }
    if (!found) {
        g_autofree char *known = NULL;
        for (size_t i = 0; i < s->corpus_count; i++) {
            list_append(&known, ", ", s->corpora[i].name);
        }
        die(EXIT_USAGE, "--corpus takes %s; not '%s'", known, name);
    }
}

void study_choose(study *s) {
    choose_solvers(s);
    const name_set *corpora = &s->options.corpora;
    for (size_t i = 0; i < corpora->count; i++) {
        choose_corpus(s, corpora->names[i]);
    }
    for (study_corpus *corpus = s->corpora; corpus < s->corpora + s->corpus_count; corpus++) {
        corpus->chosen |= corpora->count == 0;
        s->hides_corpora |= !corpus->chosen;
    }
}
