#include "tools/generation.h"

#include "base/catalogue.h"
#include "base/corpus.h"
#include "base/machine.h"
#include "base/memory.h"
#include "base/run_limits.h"
#include "results/folder.h"

#include <inttypes.h>
#include <stdlib.h>

// No format spends more than four bytes on a cell, so the result is a file that we can read.
#define MAX_CELLS_IN_ALL (SB_MAX_FILE_BYTES / 4)

static void draw(const generation *wanted, sb_random *random, int size, sb_corpus *corpus) {
    sb_error error = {0};
    if (!sb_corpus_generate(wanted->domain, random, (sb_shape){size, wanted->pieces}, corpus,
                            &error)) {
        die(EXIT_USAGE, "%s", error.cause);
    }
}

// Whether a sample of every size reads back from one file. A shape out of range is refused.
static bool sizes_share_a_file(const generation *wanted) {
    g_autofree char *text = NULL;
    size_t length = 0;
    FILE *out = checked(open_memstream(&text, &length));
    for (size_t i = 0; i < wanted->size_count; i++) {
        sb_corpus sample = {0};
        draw(wanted, &(sb_random){wanted->seed}, wanted->sizes[i], &sample);
        wanted->domain->write_corpus(out, sample.instances, 1);
        sb_corpus_free(&sample);
    }
    fclose(out);
    sb_corpus read = {0};
    bool shared = sb_corpus_parse(wanted->domain, checked(text), length, &read, &(sb_error){0}) &&
                  read.count == wanted->size_count;
    sb_corpus_free(&read);
    return shared;
}

// Padded, so that the files sort by size.
static char *file_name(const generation *wanted, int size) {
    return checked_format("%s-%02d.%s", wanted->domain->name, size,
                          sb_domain_extension(wanted->domain));
}

static void check_files(const generation *wanted) {
    if (!sizes_share_a_file(wanted) && !wanted->out) {
        die(EXIT_USAGE, "a .%s file holds one size; add --out DIR to get a file for each",
            sb_domain_extension(wanted->domain));
    }
    size_t cells = 0;
    for (size_t i = 0; i < wanted->size_count; i++) {
        cells = wanted->domain->cell_count(wanted->sizes[i]) + (wanted->out ? 0 : cells);
        if (wanted->count > MAX_CELLS_IN_ALL / cells) {
            die(EXIT_USAGE, "--count at this size is at most %zu, for a file that can be read back",
                MAX_CELLS_IN_ALL / cells);
        }
        g_autofree char *name = file_name(wanted, wanted->sizes[i]);
        if (wanted->out && folder_has(wanted->out, name)) {
            die_at(EXIT_USAGE, wanted->out, 0, "%s exists already; choose another --out", name);
        }
    }
}

// Returns how many of the corpus's instances passed; only the last can have failed.
static size_t fill_corpus(const generation *wanted, const size_filter *filter, int size,
                          sb_corpus *corpus) {
    sb_random random = {wanted->seed};
    for (size_t i = 0; i < wanted->count; i++) {
        draw(wanted, &random, size, corpus);
        if (!size_filter_is_set(filter)) {
            continue;
        }
        search_size search;
        if (!size_filter_apply(filter, &random, (sb_shape){size, wanted->pieces},
                               &corpus->instances[i], &search)) {
            return i;
        }
        message("instance %zu: %s%" PRIu64 " states", i + 1, search.cut_short ? "at least " : "",
                search.states);
    }
    return corpus->count;
}

static void write_corpus(FILE *out, const sb_instance *instances, size_t count) {
    if (!sb_domain_files_answer(instances->domain)) {
        instances->domain->write_corpus(out, instances, count);
        return;
    }
    sb_solver solver = find_solver(SB_DEFAULT_SOLVER, instances->domain);
    g_autofree sb_cost *costs = checked_calloc(count, sizeof *costs);
    for (size_t i = 0; i < count; i++) {
        sb_result result;
        sb_solve(&solver, &instances[i], &(sb_limits){.bytes = default_memory_limit(1)}, &result);
        if (result.status == SB_MEMOUT) {
            die(EXIT_FAILED, "memory ran out in the search for the least cost of instance %zu",
                i + 1);
        }
        costs[i] = result.status == SB_SOLVED
                       ? sb_solution_cost(&instances[i], result.answer.moves, result.answer.length)
                       : SB_UNSOLVABLE_LENGTH;
        free(result.answer.moves);
    }
    sb_corpus_write_answered(out, instances, count, costs);
}

static void write_instances(const generation *wanted, const sb_instance *instances, size_t count) {
    if (!wanted->out) {
        write_corpus(stdout, instances, count);
        fflush(stdout);
        return;
    }
    g_autofree char *name = file_name(wanted, instances->size);
    output_file file = output_open(wanted->out, name, "");
    write_corpus(file.stream, instances, count);
    corpus_keep_data(instances, count, wanted->out);
    output_close(&file);
}

static bool generate_size(const generation *wanted, const size_filter *filter, int size) {
    if (wanted->size_count > 1 && size_filter_is_set(filter)) {
        message("size %d", size);
    }
    sb_corpus corpus = {0};
    size_t found = fill_corpus(wanted, filter, size, &corpus);
    if (found > 0) {
        write_instances(wanted, corpus.instances, found);
        sb_tables_release(corpus.instances);
    }
    sb_corpus_free(&corpus);
    if (found < wanted->count) {
        message("found %zu of %" PRIu64 " instances, then %" PRIu64 " draws in a row failed; "
                "change --size, or raise --climb or --attempts",
                found, wanted->count, filter->attempts);
    }
    return found == wanted->count;
}

int generate_corpora(const generation *wanted) {
    size_filter filter = wanted->filter;
    filter.solver = find_solver(wanted->solver, wanted->domain);
    check_files(wanted);
    if (wanted->out) {
        folder_create(wanted->out);
    }
    bool complete = true;
    for (size_t i = 0; i < wanted->size_count; i++) {
        complete &= generate_size(wanted, &filter, wanted->sizes[i]);
    }
    return complete ? EXIT_DONE : EXIT_FAILED;
}
