// How the runs were made: the manifests in words, and then in full.
#include "report/page/sections.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

// A member of the manifest between two pieces of text. A true one is the first piece alone.
typedef struct phrase {
    const char *before, *path, *after;
    unit unit;
} phrase;

static const phrase limits[] = {{"", "plan.limits.time_s", " a run", UNIT_SECONDS},
                                {"", "plan.limits.cpu_s", " of CPU time", UNIT_SECONDS},
                                {"", "plan.limits.nodes", " nodes", UNIT_COUNT},
                                {"", "execution.memory_limit_bytes", " of memory", UNIT_BYTES},
                                {"", "plan.limits.disk_bytes", " of disk", UNIT_BYTES},
                                {"", "execution.duration_s", " in all", UNIT_SECONDS},
                                {0}};
static const phrase method[] = {
    {"", "plan.repeats", " repeats", UNIT_COUNT},
    {"", "execution.jobs", " at a time", UNIT_COUNT},
    {"parallel solvers on ", "execution.threads", " threads", UNIT_COUNT},
    {"pinned to cores", "execution.pin", "", UNIT_TEXT},
    {"each in a process of its own", "plan.isolate", "", UNIT_TEXT},
    {0}};
static const phrase machine[] = {
    {"", "machine.cpu", "", UNIT_TEXT},           {"", "machine.cores", " cores", UNIT_COUNT},
    {"", "machine.memory_bytes", "", UNIT_BYTES}, {"", "machine.system", "", UNIT_TEXT},
    {"", "machine.kernel", " code", UNIT_TEXT},   {0}};
static const phrase build[] = {
    {"searchbench ", "version", "", UNIT_TEXT}, {"commit ", "build.commit", "", UNIT_TEXT},
    {"", "build.compiler", "", UNIT_TEXT},      {"", "build.flags", "", UNIT_TEXT},
    {"", "allocator.name", "", UNIT_TEXT},      {0}};

static void write_phrases(FILE *out, const char *title, const phrase *phrases,
                          const json_t *manifest) {
    char *words = NULL;
    for (const phrase *p = phrases; p->path != NULL; p++) {
        double number = manifest_number(manifest, p->path);
        const char *text = manifest_text(manifest, p->path);
        if (number > 0 || *text != '\0' || json_is_true(manifest_at(manifest, p->path))) {
            // The start of a commit's hash will do.
            size_t digits = strspn(text, "0123456789abcdef");
            size_t cut = digits >= 40 ? digits - 10 : 0;
            bool single = number == 1 && p->unit == UNIT_COUNT && strchr(p->after, '\0')[-1] == 's';
            text_append(&words, "%s%s%.*s%s%.*s", words != NULL ? ", " : "", p->before,
                        cut > 0 ? 10 : 0, text,
                        number > 0 ? tick_quantity(number, p->unit).text
                                   : text + (cut > 0 ? digits : 0),
                        (int)strlen(p->after) - single, p->after);
        }
    }
    if (words != NULL) {
        fprintf(out, "<div><dt>%s</dt>", title);
        write_element(out, "<dd>", words, "</dd></div>");
    }
    free(words);
}

void write_conditions(FILE *out, const study *s) {
    for (const study_folder *folder = s->folders; folder < s->folders + s->folder_count; folder++) {
        if (folder->manifest == NULL || !folder->chosen) {
            continue;
        }
        if (s->folder_count > 1) {
            write_element(out, "<h4>", folder->label, "</h4>");
        }
        fputs("<dl class=\"conditions\">", out);
        write_phrases(out, "Limits", limits, folder->manifest);
        write_phrases(out, "Runs", method, folder->manifest);
        write_phrases(out, "Machine", machine, folder->manifest);
        write_phrases(out, "Build", build, folder->manifest);
        fputs("</dl>\n", out);
    }
}

static const json_t *plan_entry(const study_solver *solver) {
    const json_t *entries = manifest_at(solver->folder->manifest, "plan.solvers");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        if (strcmp(manifest_text(json_array_get(entries, i), "name"), solver->own_name) == 0) {
            return json_array_get(entries, i);
        }
    }
    return NULL;
}

static void write_solver(FILE *out, const study_solver *solver) {
    const char *command = manifest_text(plan_entry(solver), "external");
    const char *plugin = manifest_text(plan_entry(solver), "plugin");
    bool renamed = strcmp(solver->name, solver->full_name) != 0;
    if (*command != '\0' || *plugin != '\0' || renamed) {
        write_element(out, "<p><b>", solver->name, "</b> ");
        write_element(out,
                      *command != '\0'  ? "runs <code>"
                      : *plugin != '\0' ? "is from <code>"
                                        : "is <code>",
                      *command != '\0'  ? command
                      : *plugin != '\0' ? plugin
                                        : solver->full_name,
                      "</code></p>\n");
    }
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
        if (folder->manifest != NULL && !s->hides_solvers) {
            write_element(out,
                          s->folder_count > 1 ? "<details class=\"manifest\"><summary>Manifest of "
                                              : "<details class=\"manifest\"><summary>Manifest",
                          s->folder_count > 1 ? folder->label : "", "</summary>");
            char *text =
                checked(json_dumps(folder->manifest, JSON_INDENT(2) | JSON_REAL_PRECISION(15)));
            write_element(out, "<pre>", text, "</pre></details>\n");
            free(text);
        }
    }
    fputs("</footer>\n", out);
}
