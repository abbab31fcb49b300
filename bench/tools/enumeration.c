#include "tools/enumeration.h"

#include "base/catalogue.h"
#include "base/corpus.h"
#include "base/machine.h"
#include "base/memory.h"
#include "base/messages.h"
#include "render/gnuplot.h"
#include "render/plot.h"
#include "results/folder.h"

#include <inttypes.h>
#include <searchbench/enumerate.h>
#include <searchbench/psvn.h>

typedef struct census {
    const sb_domain *domain;
    uint64_t total;
    plot *plot;
} census;

static void show_progress(int64_t distance, double share, void *context) {
    const census *c = context;
    char text[128];
    snprintf(text, sizeof text, "%" PRIu64 " states so far; distance %s is %.0f%% expanded",
             c->total, cost_text(cost_of(c->domain, distance)).text, 100 * share);
    progress_show(text);
}

static void print_layer(int64_t distance, uint64_t states, void *context) {
    census *c = context;
    progress_clear();
    printf("%s%s,%" PRIu64 "\n", c->total == 0 ? "distance,states\n" : "",
           cost_text(cost_of(c->domain, distance)).text, states);
    fflush(stdout);
    c->total += states;
    plot_add_point(c->plot, cost_of(c->domain, distance).value, (double)states);
    show_progress(distance, 0, c);
}

static void pass_on(const char *sentence, void *context) {
    (void)context;
    progress_interrupt(sentence);
}

static corpus_file load_start(const enumeration *wanted) {
    corpus_file file = corpus_load(wanted->path ? wanted->path : "-", wanted->domain);
    if (file.corpus.count != 1) {
        die_at(EXIT_USAGE, file.path, file.corpus.count > 1 ? file.corpus.instances[1].line : 0,
               "states are counted from one instance, but it holds %zu", file.corpus.count);
    }
    return file;
}

static bool draw_layers(census *c, const char *folder, const sb_domain *domain, bool whole) {
    plot *f = c->plot;
    f->name = checked_strdup("layers");
    f->title = checked_format("%s: %s%" PRIu64 " states", domain->name, whole ? "" : "the first ",
                              c->total);
    plot_finish(f);
    plot_write_files(f, folder, false);
    return gnuplot_run(folder, &f->name, 1);
}

int enumerate_states(const enumeration *wanted) {
    bool backwards = !wanted->path && sb_domain_is_psvn(wanted->domain);
    corpus_file start = backwards ? (corpus_file){0} : load_start(wanted);
    const sb_domain *domain = backwards ? wanted->domain : start.corpus.instances->domain;
    if (wanted->plot) {
        folder_create(wanted->plot);
    }
    census c = {domain, .plot = checked_calloc(1, sizeof *c.plot)};
    const char *distance = sb_domain_has_costs(domain) ? "least cost" : "distance";
    *c.plot = (plot){
        .kind = PLOT_LINES,
        .x = linear_axis(distance, sb_cost_unit(domain) > 1 ? UNIT_NUMBER : UNIT_COUNT, true),
        .y = log_axis("states", UNIT_ROUGH_COUNT)};
    plot_add_series(c.plot, backwards ? "to a goal" : "from the start", numbered_style(0));
    const run_limits *limits = &wanted->limits;
    sb_enumeration order = {
        .size = sizeof order,
        .limits = {.bytes = limits->bytes ? limits->bytes : default_memory_limit(1),
                   .threads = wanted->threads ? wanted->threads : available_cores()},
        .scratch = limits->scratch,
        .disk_bytes = limits->disk_bytes,
        .rules = puzzle_rules(domain),
        .visit = print_layer,
        .progress = show_progress,
        .tell = pass_on,
        .context = &c};
    sb_error error;
    bool whole = (backwards ? sb_psvn_enumerate(domain, &order, &error)
                            : sb_enumerate(start.corpus.instances, &order, &error)) == SB_SOLVED;
    progress_clear();
    if (!whole) {
        message("the count ended early, after %" PRIu64 " states: %s", c.total, error.cause);
    }
    bool drawn = !wanted->plot || c.total == 0 || draw_layers(&c, wanted->plot, domain, whole);
    plot_free(c.plot);
    if (!backwards) {
        corpus_file_free(&start);
    }
    return whole && drawn ? EXIT_DONE : EXIT_FAILED;
}
