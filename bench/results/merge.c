#include "results/merge.h"

#include "base/memory.h"
#include "results/cell_parse.h"
#include "results/folder.h"
#include "results/numbering.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#define NAMED_AT_MOST 20 // Runs named for each kind of fault.
#define MAX_SHARDS 1e6

typedef enum fault { MISSING, DOUBLED, FAILED, DISAGREEING, FAULT_COUNT } fault;

typedef struct merger {
    run_numbering numbering;
    uint8_t *seen;    // By run number.
    int64_t *answers; // By instance: 0 for none yet, -1 for unsolvable, else the length plus 1.
    FILE *rows;
    char *line;
    uint64_t kept;
    uint64_t faults[FAULT_COUNT];
} merger;

static void name_fault(merger *m, fault kind, const char *what, const run_id *id) {
    uint64_t count = ++m->faults[kind];
    if (count <= NAMED_AT_MOST) {
        message("%s: %s, corpus %s, instance %" PRId64 ", repeat %" PRId64 "%s", what, id->solver,
                id->corpus, id->instance, id->repeat,
                count == NAMED_AT_MOST ? " (any more are only counted)" : "");
    }
}

// Runs of one instance land in different shards, so only here can they all be compared.
static void check_answer(merger *m, const run_record *record, uint64_t instance) {
    if (status_failed(record->status)) {
        name_fault(m, FAILED, status_names[record->status], &record->id);
    }
    int64_t answer = record->status == STATUS_UNSOLVABLE ? -1
                     : record->status == STATUS_SOLVED   ? record->length + 1
                                                         : 0;
    if (m->answers[instance] == 0) {
        m->answers[instance] = answer;
    } else if (answer != 0 && answer != m->answers[instance]) {
        name_fault(m, DISAGREEING, "disagrees with another run", &record->id);
    }
}

static bool take_row(const void *row, void *context, sb_error *error) {
    run_record known = *(const run_record *)row;
    known.extras.count = 0;
    const run_record *record = &known;
    merger *m = context;
    uint64_t instance = 0;
    uint64_t number = run_number(&m->numbering, &record->id, &instance);
    if (number == NOT_PLANNED) {
        return refuse(error, "this run is not in the plan of %s", MANIFEST_FILE);
    }
    check_answer(m, record, instance);
    if (m->seen[number]) {
        name_fault(m, DOUBLED, "doubled, and kept once", &record->id);
        return true;
    }
    m->seen[number] = 1;
    m->kept++;
    m->line = checked_realloc(m->line, row_size_bound(&record_layout, record), 1);
    fwrite(m->line, 1, row_format(&record_layout, record, m->line), m->rows);
    return true;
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

static void check_same_experiment(const json_t *first, const char *first_name, const json_t *other,
                                  const char *other_name) {
    static const struct {
        const char *path;
        bool fatal;
    } checks[] = {
        {"format", true}, {"kind", true},         {"plan", true},
        {"build", true},  {"machine.cpu", false}, {"execution.memory_limit_bytes", false},
    };
    for (size_t i = 0; i < sizeof checks / sizeof *checks; i++) {
        char *difference =
            manifest_difference(first, first_name, other, other_name, checks[i].path);
        if (difference != NULL && checks[i].fatal) {
            die(EXIT_USAGE, "these are different experiments: %s", difference);
        }
        if (difference != NULL) {
            message("warning: runs may not be comparable: %s", difference);
        }
        free(difference);
    }
}

// Returns what the manifest says of this shard alone.
static json_t *take_shard(merger *m, const json_t *first, const char *first_name,
                          const char *shard) {
    json_t *manifest = load_shard_manifest(shard);
    check_same_experiment(first, first_name, manifest, shard);
    if (folder_has(shard, RUNS_FILE)) {
        // A row cut within its moves still has every cell.
        row_reader reader = {.visit = take_row,
                             .context = m,
                             .require_line_end =
                                 json_is_true(manifest_at(manifest, "execution.save_moves"))};
        folder_read_rows(shard, RUNS_FILE, &record_layout, &reader);
    }
    json_object_del(manifest, "plan");
    json_object_del(manifest, "build");
    return manifest;
}

static void name_missing(merger *m, double planned_shards) {
    size_t shards =
        planned_shards >= 1 && planned_shards <= MAX_SHARDS ? (size_t)planned_shards : 1;
    bool *incomplete = checked_calloc(shards, sizeof *incomplete);
    for (uint64_t number = 0; number < m->numbering.total; number++) {
        if (m->seen[number]) {
            continue;
        }
        incomplete[number % shards] = true;
        run_id id =
            m->faults[MISSING] < NAMED_AT_MOST ? numbered_run(&m->numbering, number) : (run_id){0};
        name_fault(m, MISSING, "missing", &id);
    }
    for (size_t i = 0; i < shards && shards > 1; i++) {
        if (incomplete[i]) {
            message("shard %zu/%zu has missing runs", i + 1, shards);
        }
    }
    free(incomplete);
}

static void refuse_used_folder(const char *out) {
    DIR *folder = opendir(out);
    if (folder == NULL) {
        if (errno != ENOENT) {
            die_at(EXIT_USAGE, out, 0, "%s", strerror(errno));
        }
        return;
    }
    for (struct dirent *entry = readdir(folder); entry != NULL; entry = readdir(folder)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            die_at(EXIT_USAGE, out, 0,
                   "the folder already exists and is not empty; choose another");
        }
    }
    closedir(folder);
}

// Another writer may have started since the folder was seen to be empty.
static void claim_folder(const char *out) {
    folder_create(out);
    char *path = checked_format("%s/%s", out, RUNS_FILE);
    int claimed = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (claimed < 0) {
        die_at(EXIT_FAILED, path, 0, "cannot write: %s", strerror(errno));
    }
    close(claimed);
    free(path);
}

static void write_folder(const char *out, const json_t *manifest, const char *rows, size_t size) {
    claim_folder(out);
    output_file file = output_open(out, MANIFEST_FILE, "");
    json_dumpf(manifest, file.stream, JSON_INDENT(2));
    fputc('\n', file.stream);
    output_close(&file);

    file = output_open(out, RUNS_FILE, "");
    char *header = header_format(&record_layout, NULL, 0);
    fputs(header, file.stream);
    free(header);
    fwrite(rows, 1, size, file.stream);
    output_close(&file);
}

static int conclude(const merger *m, const char *out) {
    printf("%s: %" PRIu64 " of %" PRIu64 " runs; %" PRIu64 " missing, %" PRIu64 " doubled, %" PRIu64
           " wrong or crashed, %" PRIu64 " in disagreement\n",
           out, m->kept, m->numbering.total, m->faults[MISSING], m->faults[DOUBLED],
           m->faults[FAILED], m->faults[DISAGREEING]);
    if (m->faults[MISSING] > 0) {
        message("'searchbench run --resume' on %s, or on the shards, runs what is missing", out);
    }
    bool sound = m->faults[MISSING] + m->faults[FAILED] + m->faults[DISAGREEING] == 0;
    return sound ? EXIT_DONE : EXIT_FAILED;
}

int merge_shards(const char *out, char *const *shards, size_t shard_count) {
    refuse_used_folder(out);
    json_t *manifest = load_shard_manifest(shards[0]);
    merger m = {0};
    if (!numbering_make(manifest, &m.numbering)) {
        die_at(EXIT_USAGE, shards[0], 0, "%s holds no plan of runs", MANIFEST_FILE);
    }
    m.seen = checked_calloc(m.numbering.total, sizeof *m.seen);
    m.answers = checked_calloc(m.numbering.instance_count, sizeof *m.answers);
    char *rows = NULL;
    size_t size = 0;
    m.rows = checked(open_memstream(&rows, &size));

    json_t *merged = checked(json_array());
    for (size_t i = 0; i < shard_count; i++) {
        json_array_append_new(merged, take_shard(&m, manifest, shards[0], shards[i]));
    }
    if (ferror(m.rows) || fclose(m.rows) != 0) {
        die(EXIT_FAILED, "out of memory");
    }
    name_missing(&m, manifest_number(manifest, "shard.count"));
    json_object_set_new(manifest, "merged", merged);
    json_object_set_new(manifest, "shard", json_pack("{s:i, s:i}", "index", 1, "count", 1));
    write_folder(out, manifest, rows, size);
    int status = conclude(&m, out);

    free(rows);
    free(m.line);
    free(m.answers);
    free(m.seen);
    numbering_free(&m.numbering);
    json_decref(manifest);
    return status;
}
