#include "results/numbering.h"

#include "base/array.h"

#include <string.h>

#define MAX_PLANNED_RUNS 1e10

static char *block_name(const run_id *id) {
    return checked_format("%s\x1f%s\x1f%s", id->domain, id->corpus, id->solver);
}

static bool is_listed(const json_t *list, const json_t *item) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (json_equal(json_array_get(list, i), item)) {
            return true;
        }
    }
    return false;
}

bool solver_takes_corpus(const json_t *solver, const json_t *corpus) {
    return is_listed(manifest_at(solver, "domains"), manifest_at(corpus, "domain")) &&
           !is_listed(manifest_at(solver, "skips"), manifest_at(corpus, "name"));
}

static bool add_solver(run_numbering *numbering, uint32_t place, const json_t *solver,
                       const json_t *corpora) {
    numbering->instance_count = 0;
    const json_t *before = NULL;
    for (size_t i = 0; i < json_array_size(corpora); i++) {
        const json_t *corpus = json_array_get(corpora, i);
        double instances = manifest_number(corpus, "instances");
        if (!(instances >= 0 && instances <= MAX_PLANNED_RUNS)) {
            return false;
        }
        // A step of a stress test is listed once for each budget, but its instances are the same.
        if (json_equal(manifest_at(corpus, "step"), manifest_at(before, "step")) &&
            instances == manifest_number(before, "instances")) {
            numbering->instance_count -= (uint64_t)instances;
        }
        before = corpus;
        run_id first = {manifest_text(corpus, "domain"), manifest_text(corpus, "name"), 1,
                        manifest_text(solver, "name"), 1};
        if (solver_takes_corpus(solver, corpus)) {
            *APPEND(numbering->blocks, numbering->block_count) =
                (run_block){first,
                            place,
                            (uint32_t)i,
                            numbering->per_repeat,
                            (uint64_t)instances,
                            numbering->instance_count};
            numbering->per_repeat += (uint64_t)instances;
            char *name = block_name(&first);
            names_add(&numbering->block_names, name);
            free(name);
        }
        numbering->instance_count += (uint64_t)instances;
    }
    return numbering->block_names.count == numbering->block_count;
}

bool numbering_make(const json_t *manifest, run_numbering *numbering) {
    *numbering = (run_numbering){0};
    const json_t *solvers = manifest_at(manifest, "plan.solvers");
    const json_t *corpora = manifest_at(manifest, "plan.corpora");
    for (size_t i = 0; i < json_array_size(solvers); i++) {
        if (!add_solver(numbering, (uint32_t)i, json_array_get(solvers, i), corpora)) {
            return false;
        }
    }
    double repeats = manifest_number(manifest, "plan.repeats");
    double total = repeats * (double)numbering->per_repeat;
    if (!(repeats >= 1 && total >= 1 && total <= MAX_PLANNED_RUNS)) {
        return false;
    }
    numbering->total = (uint64_t)repeats * numbering->per_repeat;
    return true;
}

void numbering_free(run_numbering *numbering) {
    free(numbering->blocks);
    names_free(&numbering->block_names);
}

uint64_t run_number(const run_numbering *numbering, const run_id *id, uint64_t *instance) {
    char *name = block_name(id);
    uint32_t index = names_find(&numbering->block_names, name);
    free(name);
    uint64_t place = (uint64_t)id->instance - 1;
    uint64_t round = (uint64_t)id->repeat - 1;
    if (index == NO_NAME || place >= numbering->blocks[index].count ||
        round >= numbering->total / numbering->per_repeat) {
        return NOT_PLANNED;
    }
    *instance = numbering->blocks[index].first_instance + place;
    return round * numbering->per_repeat + numbering->blocks[index].start + place;
}

run_place place_of_run(const run_numbering *numbering, uint64_t number) {
    uint64_t within = number % numbering->per_repeat;
    // An empty block starts where the next one does, so the last that fits is the right one.
    const run_block *block = numbering->blocks;
    for (size_t span = numbering->block_count; span > 1; span -= span / 2) {
        block += block[span / 2].start <= within ? span / 2 : 0;
    }
    return (run_place){block, within - block->start, number / numbering->per_repeat};
}

run_id numbered_run(const run_numbering *numbering, uint64_t number) {
    run_place place = place_of_run(numbering, number);
    run_id id = place.block->first;
    id.instance += (int64_t)place.instance;
    id.repeat += (int64_t)place.repeat;
    return id;
}
