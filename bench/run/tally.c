#include "run/tally.h"

#include "base/memory.h"
#include "base/progress.h"
#include "render/table.h"
#include "run/judge.h"

#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#define FAULTS_PRINTED 10

run_tally tally_new(const run_plan *plan) {
    return (run_tally){
        .plan = plan,
        .totals = checked_calloc(plan->solver_count * MAX_DOMAINS + 1, sizeof(solver_tally))};
}

void tally_free(run_tally *tally) {
    free(tally->totals);
}

static void print_fault(const run_id *id, const char *kind, const char *note) {
    static atomic_size_t printed;
    size_t number = ++printed;
    if (number <= FAULTS_PRINTED) {
        char *text = checked_format("%s: %s on %s, instance %" PRId64 ": %s", kind, id->solver,
                                    id->corpus, id->instance, note);
        progress_interrupt(text);
        free(text);
    } else if (number == FAULTS_PRINTED + 1) {
        progress_interrupt("further faults are only counted");
    }
}

void tally_count(run_tally *tally, const planned_run *run, const run_record *record) {
    size_t solver = (size_t)(run->solver - tally->plan->solvers);
    solver_tally *total = &tally->totals[solver * MAX_DOMAINS + run->corpus->domain];
    total->runs[record->status]++;
    total->cpu_s += record->cpu_s > 0 ? record->cpu_s : 0;
    if (record_bytes(record) > total->most_bytes) {
        total->most_bytes = record_bytes(record);
    }

    char note[NOTE_BYTES];
    if (record->status == STATUS_WRONG || record->status == STATUS_CRASHED) {
        tally->faults++;
        print_fault(&record->id, status_names[record->status], record->note);
    } else if (!judge_agrees(tally->plan, run, record, note)) {
        tally->faults++;
        print_fault(&record->id, "solvers disagree", note);
    }
}

void tally_merge(run_tally *into, const run_tally *from) {
    into->faults += from->faults;
    for (size_t i = 0; i < into->plan->solver_count * MAX_DOMAINS; i++) {
        solver_tally *total = &into->totals[i];
        const solver_tally *part = &from->totals[i];
        for (size_t status = 0; status < STATUS_COUNT; status++) {
            total->runs[status] += part->runs[status];
        }
        total->cpu_s += part->cpu_s;
        total->most_bytes =
            part->most_bytes > total->most_bytes ? part->most_bytes : total->most_bytes;
    }
}

static void add_row(table *summary, const char *domain, const char *solver,
                    const solver_tally *total) {
    table_add_text(summary, domain);
    table_add_text(summary, solver);
    for (size_t status = 0; status < STATUS_COUNT; status++) {
        table_add_value(summary, (double)total->runs[status]);
    }
    table_add_value(summary, total->cpu_s);
    table_add_value(summary, total->most_bytes > 0 ? (double)total->most_bytes : NAN);
}

void tally_print(const run_tally *tally) {
    table *summary = table_new(NULL, "summary", "Runs by outcome");
    table_add_column(summary, "domain", "puzzle", UNIT_TEXT);
    table_add_column(summary, "solver", "solver", UNIT_TEXT);
    for (size_t status = 0; status < STATUS_COUNT; status++) {
        table_add_column(summary, status_names[status], status_names[status], UNIT_COUNT);
    }
    table_add_column(summary, "cpu_s", "total CPU", UNIT_SECONDS);
    table_add_column(summary, "peak_bytes", "most memory", UNIT_BYTES);
    for (size_t domain = 0; sb_domain_at(domain); domain++) {
        for (size_t i = 0; i < tally->plan->solver_count; i++) {
            if (tally->plan->solvers[i].serves[domain]) {
                add_row(summary, sb_domain_at(domain)->name, tally->plan->solvers[i].label,
                        &tally->totals[i * MAX_DOMAINS + domain]);
            }
        }
    }
    table_write_terminal(stdout, summary);
    table_free(summary);
    if (tally->faults > 0) {
        fflush(stdout);
        message("runs that crashed, were wrong or disagreed: %zu", tally->faults);
    }
}
