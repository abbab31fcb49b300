#include "results/record.h"

_Static_assert(sizeof(run_status) == sizeof(int), "a choice column is read as an int");

const char *const status_names[STATUS_COUNT + 1] = {
    [STATUS_SOLVED] = "solved",   [STATUS_UNSOLVABLE] = "unsolvable", [STATUS_TIMEOUT] = "timeout",
    [STATUS_MEMOUT] = "memout",   [STATUS_CRASHED] = "crashed",       [STATUS_WRONG] = "wrong",
    [STATUS_UNKNOWN] = "unknown",
};

// Every kind of row starts with its run_id.
// clang-format off
#define ID(name, kind) {#name, offsetof(run_id, name), COLUMN_##kind, true, NULL}
#define RECORD(name, kind) {#name, offsetof(run_record, name), COLUMN_##kind, false, NULL}
#define SAMPLE(name, kind) {#name, offsetof(memory_sample, name), COLUMN_##kind, false, NULL}
#define SOLUTION(name, kind) {#name, offsetof(solution_row, name), COLUMN_##kind, false, NULL}
#define ID_COLUMNS \
    ID(domain, TEXT), ID(corpus, TEXT), ID(instance, COUNT), ID(solver, TEXT), ID(repeat, COUNT)
// clang-format on

static const column record_columns[] = {
    ID_COLUMNS,
    {"status", offsetof(run_record, status), COLUMN_CHOICE, true, status_names},
    RECORD(length, COUNT),
    RECORD(size, COUNT),
    RECORD(threads, COUNT),
    RECORD(initial_h, COST),
    RECORD(lower_bound, COST),
    RECORD(expanded, COUNT),
    RECORD(generated, COUNT),
    RECORD(stored, COUNT),
    RECORD(table_s, SECONDS),
    RECORD(table_bytes, COUNT),
    RECORD(wall_s, SECONDS),
    RECORD(cpu_s, SECONDS),
    RECORD(peak_bytes, COUNT),
    RECORD(max_rss_bytes, COUNT),
    RECORD(allocations, COUNT),
    RECORD(allocator, TEXT),
    RECORD(pieces, COUNT),
    RECORD(note, TEXT),
    RECORD(moves, TEXT),
    RECORD(cost, COST),
    RECORD(bound, FACTOR),
    RECORD(replayed, COUNT),
    RECORD(table_source, TEXT),
    RECORD(host, TEXT),
    RECORD(kernel, TEXT),
    RECORD(algorithm, TEXT),
    RECORD(heuristic, TEXT),
    RECORD(pruning, TEXT),
    RECORD(limit, TEXT),
    RECORD(family, TEXT),
    RECORD(refuted_by, TEXT),
    RECORD(table_cpu_s, SECONDS),
    RECORD(best_cost, COST),
    RECORD(kept, TEXT),
};

static const column sample_columns[] = {
    ID_COLUMNS,
    SAMPLE(time_s, SECONDS),
    SAMPLE(counted_bytes, COUNT),
    SAMPLE(allocated_bytes, COUNT),
    SAMPLE(active_bytes, COUNT),
    SAMPLE(resident_bytes, COUNT),
    SAMPLE(rss_bytes, COUNT),
};

static const column solution_columns[] = {
    ID_COLUMNS,           SOLUTION(time_s, SECONDS),   SOLUTION(expanded, COUNT),
    SOLUTION(cost, COST), SOLUTION(lower_bound, COST),
};

const row_layout solution_layout = {solution_columns, sizeof solution_columns / sizeof(column),
                                    sizeof(solution_row), 0};
const row_layout record_layout = {record_columns, sizeof record_columns / sizeof(column),
                                  sizeof(run_record), offsetof(run_record, extras)};
const row_layout sample_layout = {sample_columns, sizeof sample_columns / sizeof(column),
                                  sizeof(memory_sample), 0};

run_status status_found(const sb_findings *found) {
    bool failed =
        found->crashed || found->broke_interface || (unsigned)found->result.status > SB_MEMOUT;
    return failed           ? STATUS_CRASHED
           : found->gave_up ? STATUS_UNKNOWN
                            : (run_status)found->result.status;
}

run_record record_blank(run_id id, run_status status) {
    run_record record = {0};
    for (size_t i = 0; i < record_layout.column_count; i++) {
        void *value = (char *)&record + record_columns[i].offset;
        if (record_columns[i].kind == COLUMN_COUNT) {
            *(int64_t *)value = SB_UNKNOWN;
        } else if (record_columns[i].kind == COLUMN_SECONDS) {
            *(double *)value = SB_UNKNOWN;
        } else if (record_columns[i].kind == COLUMN_COST) {
            *(sb_decimal *)value = NO_COST;
        }
    }
    record.id = id;
    record.status = status;
    return record;
}

// Release 1.0.0 replayed what the library found, and what a program printed with its moves.
bool record_replayed(const run_record *record) {
    if (record->status != STATUS_SOLVED || record->replayed >= 0) {
        return record->status == STATUS_SOLVED && record->replayed > 0;
    }
    const sb_domain *domain = sb_domain_named(record->id.domain);
    return record->peak_bytes >= 0 || (record->allocator && *record->allocator) ||
           (domain && domain->answers_have_moves && record->max_rss_bytes >= 0);
}

void record_mark_wrong(run_record *record, const char *note, const char *refuted_by) {
    record->status = STATUS_WRONG;
    record->length = record->replayed = SB_UNKNOWN;
    record->cost = record->best_cost = NO_COST;
    record->note = note;
    record->refuted_by = refuted_by;
}
