#include "report/report.h"

#include "base/memory.h"
#include "base/stop.h"
#include "render/gnuplot.h"
#include "render/plot.h"
#include "render/table.h"
#include "results/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_PAPER_ROWS 1000     // In all.tex.
#define LISTING ".report-files" // What the last report wrote: a path on each line.

static void add_paths(name_set *paths, const char *folder, const char *name,
                      const char *const *extensions) {
    for (; *extensions != NULL; extensions++) {
        g_autofree char *path = checked_format("%s/%s.%s", folder, name, *extensions);
        names_add(paths, path);
    }
}

static name_set list_outputs(const report *r) {
    name_set paths = {0};
    add_paths(&paths, TABLE_FOLDER, "index", (const char *[]){"md", NULL});
    add_paths(&paths, PLOT_FOLDER, "index",
              (const char *[]){r->options->no_plots ? NULL : "md", NULL});
    add_paths(&paths, TABLE_FOLDER, "all", (const char *[]){"tex", NULL});
    for (size_t i = 0; i < r->table_count; i++) {
        add_paths(&paths, TABLE_FOLDER, r->tables[i]->name,
                  (const char *[]){"csv", r->tables[i]->csv_only ? NULL : "md", "tex", NULL});
    }
    for (size_t i = 0; i < r->plot_count && !r->options->no_plots; i++) {
        add_paths(&paths, PLOT_FOLDER, r->plots[i]->name,
                  (const char *[]){"svg", "png", "pdf", "gp", "dat", NULL});
    }
    return paths;
}

static bool lies_in(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && strrchr(path, '/') == path + length;
}

// Plots that are not drawn again stay, unless they may show what this report leaves out.
static void clear_listed(const report *r, name_set *paths) {
    const char *out = r->options->out;
    g_autofree char *listing = checked_format("%s/" LISTING, out);
    FILE *in = fopen(listing, "re");
    for (char line[512]; in != NULL && fgets(line, sizeof line, in) != NULL;) {
        line[strcspn(line, "\r\n")] = '\0';
        bool is_plot = lies_in(line, PLOT_FOLDER);
        if (is_plot && r->options->no_plots && r->filter == NULL) {
            names_add(paths, line);
        } else if ((is_plot || lies_in(line, TABLE_FOLDER)) && names_find(paths, line) == NO_NAME) {
            g_autofree char *path = checked_format("%s/%s", out, line);
            if (unlink(path) != 0 && errno != ENOENT) {
                die_at(EXIT_FAILED, path, 0, "cannot delete this old file: %s", strerror(errno));
            }
        }
    }
    if (in != NULL) {
        fclose(in);
    }
}

static void warn_about_strangers(const report *r, const char *folder, const name_set *paths) {
    g_autofree char *whole = checked_format("%s/%s", r->options->out, folder);
    DIR *listing = opendir(whole);
    size_t count = 0;
    for (const struct dirent *entry; listing != NULL && (entry = readdir(listing)) != NULL;) {
        g_autofree char *path = checked_format("%s/%s", folder, entry->d_name);
        count += entry->d_name[0] != '.' && names_find(paths, path) == NO_NAME;
    }
    if (count > 0) {
        message("warning: %s holds %zu other file%s, which may show what this report leaves out; "
                "--out writes to a new folder",
                whole, count, plural(count));
    }
    if (listing != NULL) {
        closedir(listing);
    }
}

void outputs_clear_stale(const report *r) {
    name_set paths = list_outputs(r);
    clear_listed(r, &paths);
    if (r->filter != NULL) {
        warn_about_strangers(r, PLOT_FOLDER, &paths);
        warn_about_strangers(r, TABLE_FOLDER, &paths);
    }
    folder_create(r->options->out);
    output_file listing = output_open(r->options->out, LISTING, "");
    for (size_t i = 0; i < paths.count; i++) {
        fprintf(listing.stream, "%s\n", paths.names[i]);
    }
    output_close(&listing);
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

static void index_entry(FILE *out, const char *name, const char *extension, const char *title) {
    fprintf(out, "- [%s](%s.%s): ", name, name, extension);
    write_markdown(out, title);
    fputc('\n', out);
}

static void index_tables(const report *r, const char *folder) {
    output_file index = output_open(folder, "index", ".md");
    fputs("# Tables\n\nEach table is here as CSV and, unless it has a row for each instance, as "
          "LaTeX and "
          "Markdown. all.tex shows them together.\n",
          index.stream);
    for (int rest = 0; rest <= 1; rest++) {
        fputs(rest ? "\n## Details\n\n" : "\n## For a paper\n\n", index.stream);
        for (size_t i = 0; i < r->table_count; i++) {
            const table *t = r->tables[i];
            if (t->is_headline != rest) {
                index_entry(index.stream, t->name, t->csv_only ? "csv" : "tex", t->title);
            }
        }
    }
    output_close(&index);
}

static void index_plots(const report *r, const char *folder) {
    output_file index = output_open(folder, "index", ".md");
    fputs("# Plots\n\nEach plot is here as PDF, SVG and PNG, with the gnuplot script (.gp) and the "
          "data "
          "(.dat) that draw it. `searchbench report --paper` sizes them for a column.\n",
          index.stream);
    name_set groups = {0};
    names_add(&groups, "For a paper");
    for (size_t group = 0; group < groups.count; group++) {
        fprintf(index.stream, "\n## %s\n\n", groups.names[group]);
        for (size_t i = 0; i < r->plot_count; i++) {
            const plot *f = r->plots[i];
            const char *heading = !f->is_headline ? f->group
                                  : f->is_of_part ? "Each corpus and size"
                                                  : groups.names[0];
            if (names_add(&groups, heading) == group) {
                index_entry(index.stream, f->name, "pdf", f->title);
            }
        }
    }
    names_free(&groups);
    output_close(&index);
}

void outputs_write_tables(const report *r) {
    g_autofree char *folder = checked_format("%s/" TABLE_FOLDER, r->options->out);
    folder_create(folder);
    output_file document = output_open(folder, "all", ".tex");
    latex_begin_document(document.stream);
    for (size_t i = 0; i < r->table_count; i++) {
        write_table(folder, r->tables[i], document.stream);
    }
    latex_end_document(document.stream);
    output_close(&document);
    index_tables(r, folder);
}

bool outputs_draw_plots(const report *r) {
    g_autofree char *folder = checked_format("%s/" PLOT_FOLDER, r->options->out);
    folder_create(folder);
    text_list names = {0};
    for (size_t i = 0; i < r->plot_count; i++) {
        plot_write_files(r->plots[i], folder, r->options->paper);
        sentence_add(&names, "%s", r->plots[i]->name);
    }
    index_plots(r, folder);
    stop_on_signals(); // So that gnuplot is ended and cleared up after.
    bool drawn = gnuplot_run(folder, names.items, names.count);
    stop_pass_signal_on();
    text_list_free(&names);
    return drawn;
}
