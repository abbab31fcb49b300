// The shards are read twice: to judge their answers and learn their columns, and then to copy.
#include "results/merge.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/typed.h"
#include "results/folder.h"
#include "results/judge.h"
#include "results/manifest.h"
#include "results/speed.h"
#include "results/writer.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

// runs.csv comes last. Until then this marks the folder, so that a merge that failed can be given
// again.
#define MARK "unfinished-merge"

static const char *const trees[] = {STORED_FOLDER, KEPT_FOLDER};

static void merged_folder_check(const char *out) {
    if (folder_has(out, MARK) && !folder_has(out, RUNS_FILE)) {
        return;
    }
    DIR *folder = opendir(out);
    if (folder == NULL) {
        if (errno != ENOENT) {
            die_at(EXIT_USAGE, out, 0, "%s", strerror(errno));
        }
        return;
    }
    for (struct dirent *entry = readdir(folder); entry != NULL; entry = readdir(folder)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            strcmp(entry->d_name, LOCK_FILE) != 0) {
            die_at(EXIT_USAGE, out, 0,
                   "the folder already exists and is not empty; choose another");
        }
    }
    closedir(folder);
}

static void remove_from(const char *folder, const char *name) {
    g_autofree char *path = checked_format("%s/%s", folder, name);
    tree_remove(path);
}

static int merged_folder_claim(const char *out) {
    merged_folder_check(out); // Another writer may have started while the shards were read.
    folder_create(out);
    int lock = folder_lock(out);
    output_file mark = output_open(out, MARK, "");
    output_close(&mark);
    remove_from(out, SPEED_FILE);
    remove_from(out, SOLUTIONS_FILE);
    for (size_t i = 0; i < sizeof trees / sizeof *trees; i++) {
        remove_from(out, trees[i]);
    }
    return lock;
}

static void gather_tree(const char *out, const char *shard, const char *name) {
    g_autofree char *from = checked_format("%s/%s", shard, name);
    g_autofree char *to = checked_format("%s/%s", out, name);
    if (!tree_copy(from, to)) {
        die(EXIT_FAILED, "cannot copy %s to %s: %s", from, to, strerror(errno));
    }
}

static void merged_folder_gather(const char *out, char *const *shards, size_t shard_count) {
    for (size_t shard = 0; shard < shard_count; shard++) {
        for (size_t i = 0; i < sizeof trees / sizeof *trees; i++) {
            gather_tree(out, shards[shard], trees[i]);
        }
    }
    speed_join(out, shards, shard_count);
}

#define NAMED_AT_MOST 20 // Runs named for each kind of fault.

typedef enum fault { MISSING, DOUBLED, FAILED, DISAGREEING, FAULT_COUNT } fault;

typedef struct merger {
    run_numbering numbering;
    folder_judge judge;
    name_set warned; // The conditions that were said to differ.
    row_copier copier;
    uint32_t *seen; // By run number: the shard whose row is kept, from 1.
    uint32_t shard;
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

static void copy_row(judged_row *row, void *context) {
    merger *m = context;
    const run_record *record = &row->record;
    if (row->verdict.kind == CLAIM_DISPUTED) {
        name_fault(m, DISAGREEING, "disagrees with another run", &record->id, row->reason);
    } else if (status_failed(record->status)) {
        name_fault(m, FAILED, status_names[record->status], &record->id, record->note);
    }
    if (m->seen[row->number]) {
        name_fault(m, DOUBLED, "doubled, and kept once", &record->id, "");
        return;
    }
    m->seen[row->number] = m->shard;
    m->kept++;
    copier_put(&m->copier, record);
}

static bool is_of_kept_row(const run_id *id, size_t shard, void *context) {
    const merger *m = context;
    uint64_t number = run_number(&m->numbering, id);
    return number != NOT_PLANNED && m->seen[number] == shard + 1;
}

static experiment_manifest load_shard(const char *shard) {
    experiment_manifest manifest;
    if (!manifest_load(shard, &manifest)) {
        die_at(EXIT_USAGE, shard, 0, "not a result folder: it has no %s", MANIFEST_FILE);
    }
    if (manifest_is_stress(&manifest)) {
        die_at(EXIT_USAGE, shard, 0, "a folder from 'stress' is not a shard");
    }
    return manifest;
}

static void tell_mismatch(const manifest_mismatch *mismatch, void *context) {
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

// Notes in `merged` what the manifest says of this shard alone, and returns whether it saved moves.
// In release 1.0.0, a row cut within those still has every cell.
static bool enter_shard(merger *m, named_manifest first, const char *shard, json_t *merged) {
    experiment_manifest own = load_shard(shard);
    manifests_compare(FOR_MERGE, first, (named_manifest){&own, shard}, tell_mismatch, m);
    bool has_moves = own.save_moves;
    judge_enter_folder(&m->judge, shard, has_moves);
    json_object_del(own.document, "plan");
    json_object_del(own.document, "build");
    json_array_append(merged, own.document);
    manifest_free(&own);
    return has_moves;
}

static void name_missing(merger *m, size_t shards) {
    g_autofree bool *incomplete = checked_calloc(shards, sizeof *incomplete);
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
}

static int conclude(const merger *m, const char *out) {
    printf("%s: %" PRIu64 " of %" PRIu64 " runs; %" PRIu64 " missing, %" PRIu64 " doubled, %" PRIu64
           " wrong or crashed, %" PRIu64 " in disagreement\n",
           out, m->kept, m->numbering.total, m->faults[MISSING], m->faults[DOUBLED],
           m->faults[FAILED], m->faults[DISAGREEING]);
    if (m->faults[MISSING] > 0) {
        g_autofree char *word = shell_quoted(out);
        message("'searchbench run --resume' on %s, or on the shards, runs what is missing", word);
    }
    bool sound = m->faults[MISSING] + m->faults[FAILED] + m->faults[DISAGREEING] == 0;
    return sound ? EXIT_DONE : EXIT_FAILED;
}

int merge_shards(const char *out, char *const *shards, size_t shard_count) {
    merged_folder_check(out);
    experiment_manifest manifest = load_shard(shards[0]);
    merger m = {.judge = {&m.numbering, copy_row, .context = &m}};
    if (!numbering_make(&manifest, &m.numbering)) {
        die_at(EXIT_USAGE, shards[0], 0, "%s holds no plan of runs", MANIFEST_FILE);
    }
    m.seen = checked_calloc(m.numbering.total, sizeof *m.seen);
    json_decref(manifest.merged);
    manifest.merged = checked(json_array());
    g_autofree bool *has_moves = checked_calloc(shard_count, sizeof *has_moves);
    for (size_t i = 0; i < shard_count; i++) {
        has_moves[i] =
            enter_shard(&m, (named_manifest){&manifest, shards[0]}, shards[i], manifest.merged);
    }

    int lock = merged_folder_claim(out);
    m.copier = copier_open(out, &m.judge.columns);
    for (size_t i = 0; i < shard_count; i++) {
        m.shard++;
        judge_tell_folder(&m.judge, shards[i], has_moves[i]);
    }
    details_gather(out, DETAIL_SOLUTIONS, shards, shard_count, is_of_kept_row, &m);
    name_missing(&m, MAX(manifest.shard_count, 1));
    merged_folder_gather(out, shards, shard_count);
    manifest.shard_index = manifest.shard_count = 1;
    manifest_save(out, &manifest);
    copier_close(&m.copier);
    remove_from(out, MARK);
    folder_unlock(out, lock);
    folder_sync(out);

    int status = conclude(&m, out);
    free(m.seen);
    names_free(&m.warned);
    folder_judge_free(&m.judge);
    numbering_free(&m.numbering);
    manifest_free(&manifest);
    return status;
}
