// How the runs were made: the manifests in words, and then in full.
#include "report/page/page.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static void add_text(char **words, const char *before, const char *text, const char *after) {
    if (text != NULL) {
        text_append(words, "%s%s%s%s", *words != NULL ? ", " : "", before, text, after);
    }
}

static void add_amount(char **words, const char *before, double amount, unit u, const char *after) {
    add_text(words, before, amount > 0 ? tick_quantity(amount, u).text : NULL, after);
    size_t end = amount == 1 && u == UNIT_COUNT && *words != NULL ? strlen(*words) - 1 : 0;
    if (end > 0 && (*words)[end] == 's') {
        (*words)[end] = '\0';
    }
}

static void write_words(FILE *out, const char *title, char **words) {
    if (*words != NULL) {
        fprintf(out, "<div><dt>%s</dt>", title);
        write_element(out, "<dd>", *words, "</dd></div>");
    }
    free(*words);
    *words = NULL;
}

static void write_manifest(FILE *out, const experiment_manifest *m) {
    char *words = NULL;
    add_amount(&words, "", m->limits.seconds, UNIT_SECONDS, " a run");
    add_amount(&words, "", m->limits.cpu_seconds, UNIT_SECONDS, " of CPU time");
    add_amount(&words, "", (double)m->limits.nodes, UNIT_COUNT, " nodes");
    add_amount(&words, "", (double)m->used.memory_limit, UNIT_BYTES, " of memory");
    add_amount(&words, "", (double)m->limits.disk_bytes, UNIT_BYTES, " of disk");
    add_amount(&words, "", m->duration, UNIT_SECONDS, " in all");
    write_words(out, "Limits", &words);
    add_amount(&words, "", m->repeats, UNIT_COUNT, " repeats");
    add_amount(&words, "", m->used.jobs, UNIT_COUNT, " at a time");
    add_amount(&words, "parallel solvers on ", m->used.threads, UNIT_COUNT, " threads");
    add_text(&words, "", m->pin ? "pinned to cores" : NULL, "");
    add_text(&words, "", m->isolate ? "each in a process of its own" : NULL, "");
    write_words(out, "Runs", &words);
    add_text(&words, "", m->machine.cpu, "");
    add_amount(&words, "", m->machine.cores, UNIT_COUNT, " cores");
    add_amount(&words, "", (double)m->machine.memory_bytes, UNIT_BYTES, "");
    add_text(&words, "", m->machine.system, "");
    add_text(&words, "", m->machine.kernel, " code");
    write_words(out, "Machine", &words);
    add_text(&words, "searchbench ", m->version, "");
    if (m->build.commit != NULL) { // The start of its hash will do.
        text_append(&words, "%scommit %.10s%s", words != NULL ? ", " : "", m->build.commit,
                    strchrnul(m->build.commit, '-'));
    }
    add_text(&words, "", m->build.compiler, "");
    add_text(&words, "", m->build.flags, "");
    add_text(&words, "", m->allocator.name, "");
    write_words(out, "Build", &words);
}

void write_conditions(FILE *out, const study *s) {
    for (const study_folder *folder = s->folders; folder < s->folders + s->folder_count; folder++) {
        if (folder->manifest.document == NULL || !folder->chosen) {
            continue;
        }
        if (s->folder_count > 1) {
            write_element(out, "<h4>", folder->label, "</h4>");
        }
        fputs("<dl class=\"conditions\">", out);
        write_manifest(out, &folder->manifest);
        fputs("</dl>\n", out);
    }
}

static void write_solver(FILE *out, const study_solver *solver) {
    const solver_entry *entry = solver->entry != NULL ? solver->entry : &(solver_entry){0};
    bool renamed = strcmp(solver->name, solver->full_name) != 0;
    if (entry->program.command == NULL && !entry->is_plugin && !renamed) {
        return;
    }
    write_element(out, "<p><b>", solver->name, "</b>");
    if (renamed) {
        write_element(out, " is <code>", solver->full_name,
                      entry->is_plugin || entry->program.command ? "</code>, which" : "</code>");
    }
    if (entry->program.command != NULL) {
        write_element(out, " runs <code>", entry->program.command, "</code>");
    }
    for (size_t i = 0; i < entry->libraries.count; i++) {
        write_element(out, i == 0 ? " is from <code>" : " and <code>", entry->libraries.items[i],
                      "</code>");
    }
    fputs(entry->is_plugin && entry->libraries.count == 0 ? " is from a plugin</p>\n" : "</p>\n",
          out);
}

void write_setup(FILE *out, const study *s) {
    fputs("<footer>\n", out);
    for (const study_solver *solver = s->solvers; solver < s->solvers + s->solver_count; solver++) {
        if (solver->chosen) {
            write_solver(out, solver);
        }
    }
    // A manifest names every solver.
    for (const study_folder *folder = s->folders; folder < s->folders + s->folder_count; folder++) {
        if (folder->manifest.document != NULL && !s->hides_solvers) {
            write_element(out,
                          s->folder_count > 1 ? "<details class=\"manifest\"><summary>Manifest of "
                                              : "<details class=\"manifest\"><summary>Manifest",
                          s->folder_count > 1 ? folder->label : "", "</summary>");
            g_autofree char *text = checked(
                json_dumps(folder->manifest.document, JSON_INDENT(2) | JSON_REAL_PRECISION(15)));
            write_element(out, "<pre>", text, "</pre></details>\n");
        }
    }
    fputs("</footer>\n", out);
}
