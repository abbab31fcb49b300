// The price of the tables that runs share. A solver's tables are told apart by puzzle, size and
// bytes. Each is paid for once, however many processes or repeats made it again.
#include "base/memory.h"
#include "study/loading.h"
#include "study/outcome.h"

#include <inttypes.h>
#include <stdlib.h>

double study_register_table(study *s, table_register *known, const run_record *record) {
    if (record->table_bytes <= 0 && record->table_s <= 0) {
        return NAN;
    }
    // Those of the folder that is being read join the study's solvers after its last row.
    g_autofree char *likeness = checked_format("%zu %" PRId64 " %" PRId64 " %s", s->solver_count,
                                               record->table_bytes < 0 ? 0 : record->size,
                                               record->table_bytes, record->id.domain);
    g_autofree char *identity = checked_format("%s\n%s", likeness, record->id.solver);
    uint32_t number = names_add(&known->tables, identity);
    if (number == s->table_count) {
        *APPEND(s->tables, s->table_count) =
            (shared_table){.likeness = names_add(&known->likenesses, likeness),
                           .bytes = fmax((double)record->table_bytes, 0)};
    }
    return number;
}

typedef struct table_use {
    const study_run *last;
    sample seconds; // Only from the dearest source.
} table_use;

static void add_use(shared_table *used, table_use *use, const study_run *run, double seconds) {
    used->domain = run->domain;
    used->solver = run->solver;
    used->instance_count += use->last == NULL || !same_instance(use->last, run);
    use->last = run;
    if (run->table_source > used->source) {
        used->source = run->table_source;
        use->seconds.count = 0;
    }
    if (run->table_source == used->source) {
        sample_add(&use->seconds, seconds);
    }
}

// Where rows do not say, the first process may have built the table and the others loaded it.
static double typical_seconds(table_source source, sample *seconds) {
    if (seconds->count == 0) {
        return 0;
    }
    sample_sort(seconds);
    return source == TABLE_UNRECORDED ? seconds->values[seconds->count - 1]
                                      : sample_take_median(seconds);
}

// A solver gains nothing from running after another that left their table in the cache.
static void charge_for_builds_by_others(study *s) {
    g_autofree double *built = checked_calloc(s->table_count, sizeof *built);
    for (const shared_table *t = s->tables; t < s->tables + s->table_count; t++) {
        built[t->likeness] = fmax(built[t->likeness], t->source == TABLE_BUILT ? t->seconds : 0);
    }
    for (shared_table *t = s->tables; t < s->tables + s->table_count; t++) {
        if (t->source == TABLE_LOADED && built[t->likeness] > 0) {
            t->source = TABLE_BUILT;
            t->seconds = built[t->likeness];
        }
    }
}

void study_price_tables(study *s) {
    if (s->table_count == 0) {
        return;
    }
    g_autofree table_use *uses = checked_calloc(s->table_count, sizeof *uses);
    for (const study_run *run = s->runs; run < s->runs + s->run_count; run++) {
        double number = column_get(&s->table_numbers, run->row);
        double cpu_s = run_value(s, run, METRIC_TABLE_CPU); // Release 1.1 has only the wall time.
        if (!isnan(number)) {
            add_use(&s->tables[(size_t)number], &uses[(size_t)number], run,
                    s->options.cpu_time && !isnan(cpu_s) ? cpu_s
                                                         : run_value(s, run, METRIC_TABLE_TIME));
        }
    }
    for (size_t i = 0; i < s->table_count; i++) {
        s->tables[i].seconds = typical_seconds(s->tables[i].source, &uses[i].seconds);
        free(uses[i].seconds.values);
    }
    charge_for_builds_by_others(s);
}

table_bill solver_tables(const puzzle *p, size_t solver) {
    const study *s = p->study;
    table_bill bill = {0};
    for (size_t i = 0; i < s->table_count; i++) {
        const shared_table *t = &s->tables[i];
        if (t->domain == p->number && t->solver == p->solvers[solver].number) {
            bill.seconds += t->seconds;
            bill.bytes = fmax(bill.bytes, t->bytes);
            bill.sources |= 1U << t->source;
            bill.count++;
        }
    }
    return bill;
}

const char *table_bill_source(table_bill bill) {
    switch (bill.sources) {
    case 0:
        return "";
    case 1U << TABLE_BUILT:
        return "built";
    case 1U << TABLE_LOADED:
        return "loaded";
    case 1U << TABLE_BUILT | 1U << TABLE_LOADED:
        return "built and loaded";
    default:
        return "built or loaded";
    }
}
