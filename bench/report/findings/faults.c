// The tables with a row for each run that went wrong.
#include "report/chapter.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct run_list {
    const study *study;
    const char *out;
    bool with_kept;
    const study_run *runs[]; // Unless they are the study's faults.
} run_list;

// From one folder to another, both by their real paths. The caller frees it.
static char *relative_path(const char *from, const char *to) {
    g_autofree char *start = checked_format("%s/", strcmp(from, "/") == 0 ? "" : from);
    g_autofree char *end = checked_format("%s/", to);
    size_t shared = 0;
    for (size_t i = 0; start[i] != '\0' && start[i] == end[i]; i++) {
        shared = start[i] == '/' ? i + 1 : shared;
    }
    char *path = NULL;
    for (const char *at = start + shared; *at != '\0'; at++) {
        text_append(&path, "%s", *at == '/' ? "../" : "");
    }
    text_append(&path, "%s", end + shared);
    return path;
}

static void add_kept_link(table *t, const run_list *list, const study_run *run) {
    const char *kept = run_kept(list->study, run);
    if (*kept == '\0') {
        table_add_text(t, "");
        return;
    }
    g_autofree char *path =
        checked_format("%s/%s", list->study->solvers[run->solver].folder->path, kept);
    g_autofree char *from = realpath(list->out, NULL);
    g_autofree char *to = realpath(path, NULL);
    g_autofree char *link = from != NULL && to != NULL ? relative_path(from, to) : NULL;
    if (link != NULL) {
        table_add_link(t, link);
    } else {
        table_add_text(t, "missing");
    }
}

static table *run_table_new(const char *name, const char *title) {
    table *t = table_new(NULL, name, title);
    table_add_column(t, "domain", "Puzzle", UNIT_TEXT);
    table_add_column(t, "corpus", "Corpus", UNIT_TEXT);
    table_add_column(t, "instance", "Instance", UNIT_COUNT);
    table_add_column(t, "solver", "Solver", UNIT_TEXT);
    table_add_column(t, "repeat", "Repeat", UNIT_COUNT);
    return t;
}

static void add_identity(table *t, const study *s, const study_run *run) {
    table_add_text(t, s->domains.names[run->domain]);
    table_add_text(t, s->corpora[run->corpus].name);
    table_add_value(t, (double)run->instance);
    table_add_solver(t, &s->solvers[run->solver]);
    table_add_value(t, run->repeat);
}

// The judge's note may name a solver that this report leaves out, or shows under another name.
static char *without_hidden_names(const study *s, const study_run *run) {
    GString *note = g_string_new(run_note(s, run));
    for (const study_solver *other = s->solvers; other < s->solvers + s->solver_count; other++) {
        if (other->folder == s->solvers[run->solver].folder &&
            (!other->chosen || other->name != other->full_name)) {
            g_autofree char *named = checked_format(" but %s ", other->own_name);
            g_autofree char *shown =
                checked_format(" but %s ", other->chosen ? other->name : "another solver");
            g_string_replace(note, named, shown, 1);
        }
    }
    return g_string_free(note, false);
}

char *fault_cause(const study *s, const study_fault *fault) {
    const study_run *run = &s->runs[fault->run];
    if (status_failed(run->written)) {
        return without_hidden_names(s, run);
    }
    const study_solver *opponent = &s->solvers[fault->against.solver];
    char reason[REASON_BYTES];
    verdict_reason((claim_verdict){run->disputed ? CLAIM_DISPUTED : CLAIM_REFUTED, fault->against},
                   run_claim_of(s, run), opponent->chosen ? opponent->name : "another solver",
                   reason);
    return checked_strdup(reason);
}

static void add_fault(table *t, const void *context, size_t row) {
    const run_list *list = context;
    const study_fault *fault = &list->study->faults[row];
    const study_run *run = &list->study->runs[fault->run];
    add_identity(t, list->study, run);
    table_add_text(t, run->disputed ? "disputed" : status_names[run->status]);
    g_autofree char *cause = fault_cause(list->study, fault);
    table_add_text(t, cause);
    if (list->with_kept) {
        add_kept_link(t, list, run);
    }
}

table *find_faults(const study *s, const char *out) {
    size_t count = s->fault_count;
    run_list *list = checked_calloc(1, sizeof *list);
    *list = (run_list){s, out, false};
    for (size_t i = 0; i < count; i++) {
        list->with_kept |= *run_kept(s, &s->runs[s->faults[i].run]) != '\0';
    }
    table *t = run_table_new("faults", "Wrong, crashed and disputed runs");
    table_add_column(t, "fault", "Fault", UNIT_TEXT);
    table_add_column(t, "note", "Note", UNIT_TEXT);
    if (list->with_kept) {
        table_add_column(t, "kept", "Input and output", UNIT_TEXT);
    }
    t->folded = true;
    t->maker = (row_maker){.count = count, .context = list, .add_cells = add_fault};
    table *groups = group_faults(s->puzzles, s->puzzle_count);
    text_append(&t->caption, "%s", groups->caption);
    table_free(groups);
    return t;
}

static void add_kept_run(table *t, const void *context, size_t row) {
    const run_list *list = context;
    add_identity(t, list->study, list->runs[row]);
    table_add_text(t, status_names[list->runs[row]->status]);
    add_kept_link(t, list, list->runs[row]);
}

static bool is_kept_at_a_limit(const study *s, const study_run *run) {
    return !status_finished(run->status) && !status_failed(run->status) && run_is_chosen(s, run) &&
           *run_kept(s, run) != '\0';
}

table *find_kept_runs(const study *s, const char *out) {
    size_t count = 0;
    for (size_t i = 0; i < s->run_count; i++) {
        count += is_kept_at_a_limit(s, &s->runs[i]);
    }
    run_list *list = checked_calloc(1, sizeof *list + count * sizeof(study_run *));
    *list = (run_list){s, out, true};
    for (size_t i = 0, listed = 0; i < s->run_count; i++) {
        if (is_kept_at_a_limit(s, &s->runs[i])) {
            list->runs[listed++] = &s->runs[i];
        }
    }
    table *t = run_table_new("kept", "Runs that reached a limit, with their output");
    table_add_column(t, "status", "Status", UNIT_TEXT);
    table_add_column(t, "kept", "Input and output", UNIT_TEXT);
    t->folded = t->csv_only = true;
    t->maker = (row_maker){.count = count, .context = list, .add_cells = add_kept_run};
    text_append(&t->caption, "Each folder holds what the program was given and what it printed.");
    return t;
}
