#include "run/kept_output.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/stop.h"
#include "results/judge.h"
#include "run/tally.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LABEL_BYTES 64
#define MAX_SPOOL_BYTES (1L << 30)

enum { STREAM_COUNT = 2 };
static const char *const stream_files[STREAM_COUNT] = {KEPT_OUTPUT, KEPT_ERRORS};

typedef struct spooled_run {
    uint32_t number;
    long offset;
    size_t lengths[STREAM_COUNT];
} spooled_run;

// The number keeps apart the names that differ only in what a file's name should not hold.
static void write_label(char label[LABEL_BYTES], ptrdiff_t place, const char *name) {
    snprintf(label, LABEL_BYTES, "%td-%s", place + 1, name);
    for (char *at = label; *at; at++) {
        if (!isalnum((unsigned char)*at) && !strchr(".-", *at)) {
            *at = '_';
        }
    }
}

static char *folder_of(const run_plan *plan, const planned_run *run) {
    char solver[LABEL_BYTES];
    char corpus[LABEL_BYTES];
    write_label(solver, run->solver - plan->solvers, run->solver->label);
    write_label(corpus, run->corpus - plan->corpora, run->corpus->entry.name);
    return checked_format(KEPT_FOLDER "/%s/%s/%u-%u", solver, corpus, run->instance + 1,
                          run->repeat + 1);
}

static void write_file(const output_keeper *keeper, const char *folder, const char *name,
                       captured_text text) {
    g_autofree char *path = checked_format("%s/%s/%s", keeper->out, folder, name);
    FILE *out = file_create(path);
    if (out) {
        fwrite(text.bytes, 1, text.length, out);
    }
    if (!file_close(out)) {
        stop_because("%s: %s", path, strerror(errno));
    }
}

static void write_expected(const output_keeper *keeper, const char *folder, sb_decimal answer) {
    char line[COST_BYTES + 1];
    size_t length = (size_t)snprintf(line, sizeof line, "%s\n", cost_text(answer).text);
    write_file(keeper, folder, KEPT_EXPECTED, (captured_text){line, length});
}

// The inputs must not pass for corpora.
static void mark_as_copies(const output_keeper *keeper) {
    write_file(keeper, KEPT_FOLDER, COPIES_MARK, (captured_text){"", 0});
}

static char *keep_input(const output_keeper *keeper, const planned_run *run,
                        const sb_decimal *expected) {
    mark_as_copies(keeper);
    char *folder = folder_of(keeper->plan, run);
    const sb_instance *instance = run_instance(run);
    captured_text input = {0};
    input.bytes = instance_text(instance, &input.length);
    g_autofree char *name =
        checked_format(KEPT_INPUT_STEM "%s", sb_domain_extension(instance->domain));
    write_file(keeper, folder, name, input);
    free(input.bytes);
    if (expected) {
        write_expected(keeper, folder, *expected);
    }
    return folder;
}

char *keep_now(output_keeper *keeper, const planned_run *run, const run_attempt *attempt) {
    const sb_decimal *known = run->corpus->file.lengths;
    char *folder = keep_input(keeper, run, known ? &known[run->instance] : NULL);
    write_file(keeper, folder, KEPT_OUTPUT, attempt->output);
    write_file(keeper, folder, KEPT_ERRORS, attempt->errors);
    if (!known) {
        pthread_mutex_lock(&keeper->lock);
        *APPEND(keeper->unanswered.items, keeper->unanswered.count) = run->number;
        pthread_mutex_unlock(&keeper->lock);
    }
    return folder;
}

void keep_agreed_answers(const output_keeper *keeper) {
    for (size_t i = 0; i < keeper->unanswered.count; i++) {
        planned_run run = plan_run_at(keeper->plan, keeper->unanswered.items[i]);
        sb_decimal answer;
        if (claims_agree(&run, &answer)) {
            g_autofree char *folder = folder_of(keeper->plan, &run);
            write_expected(keeper, folder, answer);
        }
    }
}

static FILE *open_spool(const char *out) {
    g_autofree char *path = checked_format("%s/.output-XXXXXX", out);
    int descriptor = mkostemp(path, O_CLOEXEC);
    FILE *spool = descriptor >= 0 && unlink(path) == 0 ? fdopen(descriptor, "w+") : NULL;
    return spool;
}

static bool spool_run(output_keeper *keeper, const planned_run *run, const run_attempt *attempt) {
    spooled_run entry = {
        run->number, ftell(keeper->spool), {attempt->output.length, attempt->errors.length}};
    if (entry.offset > MAX_SPOOL_BYTES) {
        return true;
    }
    fwrite(attempt->output.bytes, 1, attempt->output.length, keeper->spool);
    fwrite(attempt->errors.bytes, 1, attempt->errors.length, keeper->spool);
    *APPEND(keeper->spooled, keeper->spooled_count) = entry;
    return !ferror(keeper->spool);
}

void keep_in_case(output_keeper *keeper, const planned_run *run, const run_attempt *attempt) {
    pthread_mutex_lock(&keeper->lock);
    keeper->spool = keeper->spool ? keeper->spool : open_spool(keeper->out);
    if (!keeper->spool || !spool_run(keeper, run, attempt)) {
        stop_because("%s: cannot keep the programs' output: %s", keeper->out, strerror(errno));
    }
    pthread_mutex_unlock(&keeper->lock);
}

static int by_number(const void *a, const void *b) {
    const spooled_run *x = a;
    const spooled_run *y = b;
    ORDER_BY(number)
    return 0;
}

static const spooled_run *find_spooled(output_keeper *keeper, uint32_t number) {
    if (!keeper->spooled) {
        return NULL;
    }
    if (!keeper->sorted) {
        qsort(keeper->spooled, keeper->spooled_count, sizeof *keeper->spooled, by_number);
        keeper->sorted = true;
    }
    return bsearch(&(spooled_run){.number = number}, keeper->spooled, keeper->spooled_count,
                   sizeof *keeper->spooled, by_number);
}

char *keep_after_all(output_keeper *keeper, const planned_run *run, sb_decimal proved) {
    char *folder = keep_input(keeper, run, proved.value >= 0 ? &proved : NULL);
    const spooled_run *entry = find_spooled(keeper, run->number);
    if (entry && fseek(keeper->spool, entry->offset, SEEK_SET) == 0) {
        for (size_t i = 0; i < STREAM_COUNT; i++) {
            captured_text text = {.bytes = checked_calloc(entry->lengths[i], 1)};
            text.length = fread(text.bytes, 1, entry->lengths[i], keeper->spool);
            write_file(keeper, folder, stream_files[i], text);
            free(text.bytes);
        }
    }
    return folder;
}

void keeper_clear(output_keeper *keeper) {
    if (keeper->spool) {
        fclose(keeper->spool);
    }
    free(keeper->spooled);
    free(keeper->unanswered.items);
    keeper->unanswered = (run_list){0};
    keeper->spool = NULL;
    keeper->spooled = NULL;
    keeper->spooled_count = 0;
    keeper->sorted = false;
}
