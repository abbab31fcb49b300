// What a chapter holds, and in what order: for a whole puzzle, and again for each corpus and size.
#include "report/report.h"

#include <stdlib.h>

#define MAX_PARTS 100         // Corpora of a puzzle; and its sizes.
#define MAX_FILED_PARTS 8     // With more, the plots of each get no files.
#define MAX_DETAILED_ROWS 600 // Parts times solvers. With more, each part has its answer alone.

static void add_ending(chapter *c, const char *joint, const char *label, size_t number) {
    g_autofree char *slug = slug_of(label, number);
    g_autofree char *name = checked_format("%s-on-%s", c->name_ending, slug);
    g_autofree char *title = checked_format("%s, %s %s", c->title_ending, joint, label);
    c->name_ending = lasting(name);
    c->title_ending = lasting(title);
}

// A mean over corpora that price their moves differently would mean nothing, so each kind has its
// own. The files of the first keep the plain names.
static void add_means(chapter *c) {
    const chapter whole = *c;
    puzzle_list kinds = puzzle_split(c->puzzle, by_costs);
    for (size_t i = 0; i < kinds.count; i++) {
        c->puzzle = &kinds.items[i];
        const char *kind = c->study->cost_names.names[instance_corpus(c->puzzle, 0)->costs];
        if (kinds.count > 1) {
            g_autofree char *label = checked_format("%s costs", kind);
            add_ending(c, "with", label, i);
            c->name_ending = i == 0 ? whole.name_ending : c->name_ending;
        }
        size_t first = c->table_count;
        add_paper_tables(c, false);
        add_parameters(c);
        add_costs(c);
        add_effort_tables(c);
        for (size_t t = first; t < c->table_count && kinds.count > 1; t++) {
            text_append(&c->tables[t]->caption, " Only the corpora with %s costs count.", kind);
        }
        c->name_ending = whole.name_ending;
        c->title_ending = whole.title_ending;
    }
    c->puzzle = whole.puzzle;
    puzzle_list_free(&kinds);
}

static void add_plots(chapter *c) {
    puzzle_list sizes = puzzle_split(c->puzzle, by_size);
    if (sizes.count > 1) { // Growth comes first where there is any to see.
        add_size_plots(c);
    }
    add_coverage_plots(c);
    if (sizes.count <= 1) {
        add_size_plots(c);
    }
    puzzle_list_free(&sizes);
    add_profiles(c);
    add_scatter_plots(c);
    add_growth_plots(c);
}

static void fill(chapter *c) {
    add_builds(c);
    if (!c->is_part) {
        add_stress_budgets(c);
    }
    c->answer_tables = c->table_count;
    c->answer_plots = c->plot_count;
    if (!c->is_part) {
        add_memory_traces(c);
    }
    add_verdicts(c);
    add_overview(c);
    if (!c->is_detailed) {
        return;
    }
    add_pair_tables(c);
    add_paper_tables(c, true);
    add_anytime(c);
    add_cost_plot(c);
    add_means(c);
    add_method_table(c);
    add_coverage_table(c);
    add_instance_tables(c);
    add_plots(c);
}

// Only the overview and the staircases of time and memory get files.
static void add_part(chapter *c, const puzzle *p, const char *corpus, double size, size_t among) {
    chapter *part = PUSH(c->parts);
    *part = chapter_open(p, c->requests);
    part->corpus = corpus;
    part->size = size;
    part->is_part = true;
    part->has_files = among <= MAX_FILED_PARTS;
    part->is_detailed = page_holds_all(c->study) && among * p->solver_count <= MAX_DETAILED_ROWS;
    g_autofree char *label = corpus != NULL
                                 ? checked_strdup(corpus)
                                 : checked_format("size %s", quantity(size, UNIT_EXACT).text);
    add_ending(part, "on", label, c->parts.count - 1);
    fill(part);
    for (metric m = METRIC_TIME; m <= METRIC_MEMORY && part->has_files && !part->is_detailed; m++) {
        add_cactus(part, m);
    }
}

static void add_parts(chapter *c) {
    c->corpora = puzzle_split(c->puzzle, by_corpus);
    c->sizes = puzzle_split(c->puzzle, by_size);
    size_t corpora = c->corpora.count > 1 && c->corpora.count <= MAX_PARTS ? c->corpora.count : 0;
    size_t sizes = c->sizes.count > 1 && c->sizes.count <= MAX_PARTS ? c->sizes.count : 0;
    for (const puzzle *p = c->corpora.items; p < c->corpora.items + corpora; p++) {
        add_part(c, p, instance_corpus(p, 0)->name, NAN, corpora);
    }
    for (const puzzle *p = c->sizes.items; p < c->sizes.items + sizes; p++) {
        size_t same = 0; // A size that is one whole corpus shares its part.
        while (same < corpora && !(c->corpora.items[same].instances->runs == p->instances->runs &&
                                   c->corpora.items[same].instance_count == p->instance_count &&
                                   by_corpus(p, 0) == by_corpus(p, p->instance_count - 1))) {
            same++;
        }
        if (same < corpora) {
            c->parts.items[same].size = by_size(p, 0);
        } else {
            add_part(c, p, NULL, by_size(p, 0), sizes);
        }
    }
}

void fill_chapter(chapter *c) {
    c->is_detailed = true;
    fill(c);
    if (!c->study->is_stress) {
        add_parts(c);
    }
}
