// A chapter's answer again for each corpus and each size, for a reader to choose from.
#include "report/chapter.h"

#include "base/memory.h"
#include "study/outcome.h"

#include <stdlib.h>

#define MAX_SCOPES 100       // Corpora of a puzzle; and its sizes.
#define MAX_PLOTTED_SCOPES 8 // The same.

static void rename_for_part(char **name, char **title, const char *slug, const char *label) {
    text_append(name, "-on-%s", slug);
    text_append(title, ", on %s", label);
}

static size_t add_part(chapter *c, study_instance *instances, size_t count, const char *label,
                       bool with_plots) {
    puzzle some = *c->puzzle;
    some.instances = instances;
    some.instance_count = count;
    chapter *part = APPEND(c->parts, c->part_count);
    *part = chapter_open(&some, c->requests);
    add_overview(part, with_plots);
    for (metric m = METRIC_TIME; m <= METRIC_MEMORY && with_plots; m++) {
        add_cactus(part, m);
    }
    char *slug = slug_of(label, c->part_count - 1);
    rename_for_part(&part->summary->name, &part->summary->title, slug, label);
    for (size_t i = 0; i < part->figure_count; i++) {
        rename_for_part(&part->figures[i]->name, &part->figures[i]->title, slug, label);
        part->figures[i]->optional = true;
    }
    free(slug);
    part->puzzle = c->puzzle;
    return c->part_count - 1;
}

static void add_corpora(chapter *c, bool with_plots) {
    const puzzle *p = c->puzzle;
    size_t count = 0;
    for (size_t first = 0; first < p->instance_count; first = corpus_end(p, first)) {
        count++;
    }
    for (size_t first = 0, end; first < p->instance_count && count > 1 && count <= MAX_SCOPES;
         first = end) {
        end = corpus_end(p, first);
        const char *name = instance_corpus(p, first)->name;
        size_t part = add_part(c, p->instances + first, end - first, name,
                               with_plots && count <= MAX_PLOTTED_SCOPES);
        *APPEND(c->scopes, c->scope_count) = (scope){name, NAN, part};
    }
}

// A size that is one whole corpus shares its part.
static size_t part_of_size(chapter *c, double size, bool with_plots) {
    const puzzle *p = c->puzzle;
    size_t first = 0;
    size_t last = 0;
    size_t count = 0;
    for (size_t i = 0; i < p->instance_count; i++) {
        if (p->instances[i].size == size) {
            first = count++ == 0 ? i : first;
            last = i;
        }
    }
    bool together = last + 1 - first == count;
    const study_corpus *corpus = instance_corpus(p, first);
    bool whole_corpus = together && corpus_end(p, first) == last + 1 &&
                        (first == 0 || instance_corpus(p, first - 1) != corpus);
    for (size_t i = 0; i < c->scope_count && whole_corpus; i++) {
        if (c->scopes[i].corpus == corpus->name) {
            return c->scopes[i].part;
        }
    }
    study_instance *gathered = together ? NULL : checked_calloc(count, sizeof *gathered);
    for (size_t i = first, held = 0; !together && i <= last; i++) {
        if (p->instances[i].size == size) {
            gathered[held++] = p->instances[i];
        }
    }
    char *label = checked_format("size %s", quantity(size, UNIT_EXACT).text);
    size_t part = add_part(c, together ? p->instances + first : gathered, count, label, with_plots);
    free(label);
    free(gathered);
    return part;
}

void add_parts(chapter *c, bool with_plots) {
    if (c->study->is_stress) {
        return;
    }
    add_corpora(c, with_plots);
    sample sizes = list_sizes(c->puzzle, MAX_SCOPES);
    for (size_t i = 0; i < sizes.count && sizes.count > 1 && sizes.count <= MAX_SCOPES; i++) {
        size_t part =
            part_of_size(c, sizes.values[i], with_plots && sizes.count <= MAX_PLOTTED_SCOPES);
        *APPEND(c->scopes, c->scope_count) = (scope){NULL, sizes.values[i], part};
    }
    free(sizes.values);
}
