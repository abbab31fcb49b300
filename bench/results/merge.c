// The shards are read twice: to judge their answers and learn their columns, and then to copy.
#include "results/merge.h"

#include "base/memory.h"
#include "base/strings.h"
#include "results/conditions.h"
#include "results/ledger.h"
#include "results/merged_folder.h"
#include "results/row_copier.h"

#include <inttypes.h>
#include <string.h>

#define NAMED_AT_MOST 20 // Runs named for each kind of fault.

typedef enum fault { MISSING, DOUBLED, FAILED, DISAGREEING, FAULT_COUNT } fault;

typedef struct merger {
    run_numbering numbering;
    claim_ledger ledger;
    name_table columns;
    name_table warned; // The conditions that were said to differ.
    row_copier copier;
    bool *seen; // By run number.
    uint64_t kept;
    uint64_t faults[FAULT_COUNT];
} merger;

static void name_fault(merger *m, fault kind, const char *what, const run_id *id,
                       const char *reason) {
    uint64_t count = ++m->faults[kind];
    if (count <= NAMED_AT_MOST) {
        message("%s: %s, corpus %s, instance %" PRId64 ", repeat %" PRId64 "%s%s%s", what,
                id->solver, id->corpus, id->instance, id->repeat, *reason ? ": " : "", reason,
                count == NAMED_AT_MOST ? " (any more are only counted)" : "");
    }
}

static bool enter_row(const void *row, void *context, sb_error *error) {
    merger *m = context;
    uint64_t number = planned_number(&m->numbering, row, error);
    if (number != NOT_PLANNED) {
        ledger_enter(&m->ledger, number, row);
        columns_gather(&m->columns, row);
    }
    return number != NOT_PLANNED;
}

static bool copy_row(const void *row, void *context, sb_error *error) {
    run_record record = *(const run_record *)row;
    merger *m = context;
    uint64_t number = planned_number(&m->numbering, &record, error);
    if (number == NOT_PLANNED) {
        return false;
    }
    char reason[REASON_BYTES];
    if (ledger_settle(&m->ledger, number, &record, reason).kind == CLAIM_DISPUTED) {
        name_fault(m, DISAGREEING, "disagrees with another run", &record.id, reason);
    } else if (status_failed(record.status)) {
        name_fault(m, FAILED, status_names[record.status], &record.id, record.note);
    }
    if (m->seen[number]) {
        name_fault(m, DOUBLED, "doubled, and kept once", &record.id, "");
        return true;
    }
    m->seen[number] = true;
    m->kept++;
    copier_put(&m->copier, &record);
    return true;
}

static void read_shard(merger *m, const char *shard, const json_t *manifest, row_visitor visit) {
    // In release 1.0.0, a row cut within its moves still has every cell.
    row_reader reader = {.visit = visit,
                         .context = m,
                         .require_line_end =
                             json_is_true(manifest_at(manifest, "execution.save_moves")),
                         .quiet = visit == copy_row};
    if (folder_has(shard, RUNS_FILE)) {
        folder_read_rows(shard, RUNS_FILE, &record_layout, &reader);
    }
}

static json_t *load_shard_manifest(const char *shard) {
    json_t *manifest = manifest_load(shard);
    if (manifest == NULL) {
        die_at(EXIT_USAGE, shard, 0, "not a result folder: it has no %s", MANIFEST_FILE);
    }
    if (manifest_is_stress(manifest)) {
        die_at(EXIT_USAGE, shard, 0, "a folder from 'stress' is not a shard");
    }
    return manifest;
}

static void tell_mismatch(const condition_mismatch *mismatch, void *context) {
    merger *m = context;
    if (mismatch->fatal) {
        die(EXIT_USAGE, "these are different experiments: %s", mismatch->difference);
    }
    if (names_find(&m->warned, mismatch->what) == NO_NAME) {
        names_add(&m->warned, mismatch->what);
        message("warning: runs may not be comparable, as %s differs: %s", mismatch->what,
                mismatch->difference);
    }
}

// Returns what the manifest says of this shard alone.
static json_t *enter_shard(merger *m, named_manifest first, const char *shard) {
    json_t *manifest = load_shard_manifest(shard);
    conditions_check(FOR_MERGE, first, (named_manifest){manifest, shard}, tell_mismatch, m);
    read_shard(m, shard, manifest, enter_row);
    json_object_del(manifest, "plan");
    json_object_del(manifest, "build");
    return manifest;
}

static void name_missing(merger *m, double planned_shards) {
    size_t shards =
        planned_shards >= 1 && planned_shards <= MAX_SHARDS ? (size_t)planned_shards : 1;
    bool *incomplete = checked_calloc(shards, sizeof *incomplete);
    for (uint64_t number = 0; number < m->numbering.total; number++) {
        if (!m->seen[number]) {
            incomplete[number % shards] = true;
            run_id id = numbered_run(&m->numbering, number);
            name_fault(m, MISSING, "missing", &id, "");
        }
    }
    for (size_t i = 0; i < shards && shards > 1; i++) {
        if (incomplete[i]) {
            message("shard %zu/%zu has missing runs", i + 1, shards);
        }
    }
    free(incomplete);
}

static void write_folder(merger *m, const char *out, json_t *manifest, char *const *shards) {
    const json_t *merged = manifest_at(manifest, "merged");
    int lock = merged_folder_claim(out);
    m->copier = copier_open(out, &m->columns);
    for (size_t i = 0; i < json_array_size(merged); i++) {
        read_shard(m, shards[i], json_array_get(merged, i), copy_row);
    }
    name_missing(m, manifest_number(manifest, "shard.count"));
    merged_folder_gather(out, shards, json_array_size(merged));
    json_object_set_new(manifest, "shard", json_pack("{s:i, s:i}", "index", 1, "count", 1));
    manifest_save(out, manifest);
    copier_close(&m->copier);
    merged_folder_finish(out, lock);
}

static int conclude(const merger *m, const char *out) {
    printf("%s: %" PRIu64 " of %" PRIu64 " runs; %" PRIu64 " missing, %" PRIu64 " doubled, %" PRIu64
           " wrong or crashed, %" PRIu64 " in disagreement\n",
           out, m->kept, m->numbering.total, m->faults[MISSING], m->faults[DOUBLED],
           m->faults[FAILED], m->faults[DISAGREEING]);
    if (m->faults[MISSING] > 0) {
        char *word = shell_quoted(out);
        message("'searchbench run --resume' on %s, or on the shards, runs what is missing", word);
        free(word);
    }
    bool sound = m->faults[MISSING] + m->faults[FAILED] + m->faults[DISAGREEING] == 0;
    return sound ? EXIT_DONE : EXIT_FAILED;
}

int merge_shards(const char *out, char *const *shards, size_t shard_count) {
    merged_folder_check(out);
    json_t *manifest = load_shard_manifest(shards[0]);
    merger m = {0};
    if (!numbering_make(manifest, &m.numbering)) {
        die_at(EXIT_USAGE, shards[0], 0, "%s holds no plan of runs", MANIFEST_FILE);
    }
    m.seen = checked_calloc(m.numbering.total, sizeof *m.seen);
    m.ledger = ledger_new(&m.numbering);

    json_t *merged = checked(json_array());
    for (size_t i = 0; i < shard_count; i++) {
        json_array_append_new(merged,
                              enter_shard(&m, (named_manifest){manifest, shards[0]}, shards[i]));
    }
    ledger_close(&m.ledger);
    json_object_set_new(manifest, "merged", merged);
    write_folder(&m, out, manifest, shards);
    int status = conclude(&m, out);

    free(m.seen);
    names_free(&m.columns);
    names_free(&m.warned);
    ledger_free(&m.ledger);
    numbering_free(&m.numbering);
    json_decref(manifest);
    return status;
}
