#include "study/choices.h"

#include "base/memory.h"
#include "render/text.h"

#include <stdlib.h>
#include <string.h>

bool solver_is_called(const study_solver *solver, const char *name) {
    return strcmp(solver->full_name, name) == 0 || strcmp(solver->own_name, name) == 0;
}

static uint32_t place_in(const name_table *names, const study_solver *solver) {
    uint32_t place = names_find(names, solver->full_name);
    return place != NO_NAME ? place : names_find(names, solver->own_name);
}

const char *naming_text(const char *naming, const char *name) {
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
    name_table shown = {0};
    for (study_solver *solver = s->solvers; solver < s->solvers + s->solver_count; solver++) {
        solver->chosen =
            (options->solvers.count == 0 || place_in(&options->solvers, solver) != NO_NAME) &&
            place_in(&options->excluded, solver) == NO_NAME;
        s->hides_solvers |= !solver->chosen;
        s->folders[solver->folder - s->folders].chosen |= solver->chosen;
        solver->place = place_in(&options->order, solver);
        const char *given = given_name(s, solver->full_name);
        given = given != NULL ? given : given_name(s, solver->own_name);
        solver->name = given != NULL ? given : solver->full_name;
        size_t before = shown.count;
        if (solver->chosen && names_add(&shown, solver->name) < before &&
            options->names.count > 0) {
            die(EXIT_USAGE, "--name would show two solvers as '%s'; one is '%s'", solver->name,
                solver->full_name);
        }
    }
    names_free(&shown);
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
        char *known = NULL;
        for (size_t i = 0; i < s->corpus_count; i++) {
            list_append(&known, ", ", s->corpora[i].name);
        }
        message("--corpus takes %s; not '%s'", known, name);
        free(known);
        exit(EXIT_USAGE);
    }
}

void study_choose(study *s) {
    choose_solvers(s);
    const name_table *corpora = &s->options.corpora;
    for (size_t i = 0; i < corpora->count; i++) {
        choose_corpus(s, corpora->names[i]);
    }
    for (study_corpus *corpus = s->corpora; corpus < s->corpora + s->corpus_count; corpus++) {
        corpus->chosen |= corpora->count == 0;
        s->hides_corpora |= !corpus->chosen;
    }
}
