#include "report/outputs.h"

#include "base/memory.h"
#include "base/stop.h"
#include "render/figure_files.h"
#include "render/gnuplot.h"
#include "render/latex.h"
#include "results/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_PAPER_ROWS 1000    // In all.tex.
#define LEDGER ".report-files" // What the last report wrote: a path on each line.

static void add_paths(name_table *paths, const char *folder, const char *name,
                      const char *const *extensions) {
    for (; *extensions != NULL; extensions++) {
        char *path = checked_format("%s/%s.%s", folder, name, *extensions);
        names_add(paths, path);
        free(path);
    }
}

static name_table list_outputs(const report *r) {
    name_table paths = {0};
    add_paths(&paths, TABLE_FOLDER, "all", (const char *[]){"tex", NULL});
    for (size_t i = 0; i < r->table_count; i++) {
        add_paths(&paths, TABLE_FOLDER, r->tables[i]->name,
                  (const char *[]){"csv", r->tables[i]->csv_only ? NULL : "md", "tex", NULL});
    }
    for (size_t i = 0; i < r->figure_count && !r->options->no_plots; i++) {
        add_paths(&paths, PLOT_FOLDER, r->figures[i]->name,
                  (const char *[]){"svg", "png", "pdf", "gp", "dat", NULL});
    }
    return paths;
}

static bool lies_in(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && strrchr(path, '/') == path + length;
}

// Plots that are not drawn again stay, unless they may show what this report leaves out.
static void clear_listed(const report *r, name_table *paths) {
    const char *out = r->options->out;
    char *ledger = checked_format("%s/" LEDGER, out);
    FILE *in = fopen(ledger, "re");
    for (char line[512]; in != NULL && fgets(line, sizeof line, in) != NULL;) {
        line[strcspn(line, "\r\n")] = '\0';
        bool is_plot = lies_in(line, PLOT_FOLDER);
        if (is_plot && r->options->no_plots && r->filter == NULL) {
            names_add(paths, line);
        } else if ((is_plot || lies_in(line, TABLE_FOLDER)) && names_find(paths, line) == NO_NAME) {
            char *path = checked_format("%s/%s", out, line);
            if (unlink(path) != 0 && errno != ENOENT) {
                die_at(EXIT_FAILED, path, 0, "cannot delete this old file: %s", strerror(errno));
            }
            free(path);
        }
    }
    if (in != NULL) {
        fclose(in);
    }
    free(ledger);
}

static void warn_about_strangers(const report *r, const char *folder, const name_table *paths) {
    char *whole = checked_format("%s/%s", r->options->out, folder);
    DIR *listing = opendir(whole);
    size_t count = 0;
    for (const struct dirent *entry; listing != NULL && (entry = readdir(listing)) != NULL;) {
        char *path = checked_format("%s/%s", folder, entry->d_name);
        count += entry->d_name[0] != '.' && names_find(paths, path) == NO_NAME;
        free(path);
    }
    if (count > 0) {
        message("warning: %s holds %zu other file%s, which may show what this report leaves out; "
                "--out writes to a new folder",
                whole, count, plural(count));
    }
    if (listing != NULL) {
        closedir(listing);
    }
    free(whole);
}

void outputs_clear_stale(const report *r) {
    name_table paths = list_outputs(r);
    clear_listed(r, &paths);
    if (r->filter != NULL) {
        warn_about_strangers(r, PLOT_FOLDER, &paths);
        warn_about_strangers(r, TABLE_FOLDER, &paths);
    }
    folder_create(r->options->out);
    output_file ledger = output_open(r->options->out, LEDGER, "");
    for (size_t i = 0; i < paths.count; i++) {
        fprintf(ledger.stream, "%s\n", paths.names[i]);
    }
    output_close(&ledger);
    names_free(&paths);
}

static void write_table_file(const char *folder, table *t, const char *extension,
                             void (*write)(FILE *, table *)) {
    output_file file = output_open(folder, t->name, extension);
    write(file.stream, t);
    output_close(&file);
}

static void write_table(const char *folder, table *t, FILE *document) {
    write_table_file(folder, t, ".csv", table_write_csv);
    if (!t->csv_only) {
        write_table_file(folder, t, ".md", table_write_markdown);
        write_table_file(folder, t, ".tex", latex_write_table);
    }
    if (!t->csv_only && !t->unlisted && table_row_count(t) > 0 &&
        table_row_count(t) <= MAX_PAPER_ROWS) {
        latex_include_table(document, t);
    }
}

void outputs_write_tables(const report *r) {
    char *folder = checked_format("%s/" TABLE_FOLDER, r->options->out);
    folder_create(folder);
    output_file document = output_open(folder, "all", ".tex");
    latex_begin_document(document.stream);
    for (size_t i = 0; i < r->table_count; i++) {
        write_table(folder, r->tables[i], document.stream);
    }
    latex_end_document(document.stream);
    output_close(&document);
    free(folder);
}

bool outputs_draw_plots(const report *r) {
    char *folder = checked_format("%s/" PLOT_FOLDER, r->options->out);
    folder_create(folder);
    text_list names = {0};
    for (size_t i = 0; i < r->figure_count; i++) {
        figure_write_files(r->figures[i], folder, r->options->paper);
        sentence_add(&names, "%s", r->figures[i]->name);
    }
    stop_on_signals(); // So that gnuplot is ended and cleared up after.
    bool drawn = gnuplot_run(folder, names.items, names.count);
    stop_pass_signal_on();
    text_list_free(&names);
    free(folder);
    return drawn;
}
