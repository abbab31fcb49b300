#include "results/numbering.h"

#include "base/memory.h"

#include <string.h>

#define MAX_PLANNED_RUNS 1e10

static char *block_name(const run_id *id) {
    return checked_format("%s\x1f%s\x1f%s", id->domain, id->corpus, id->solver);
}

// A step of a stress test is listed once for each budget, but its instances are the same.
static uint64_t first_instance_of(const experiment_manifest *m, size_t place,
                                  run_numbering *numbering) {
    const corpus_entry *corpus = &m->corpora.items[place];
    for (size_t i = 0; corpus->step > 0 && i < place; i++) {
        const corpus_entry *other = &m->corpora.items[i];
        if (other->step == corpus->step && other->is_spare == corpus->is_spare &&
            other->instances == corpus->instances) {
            return numbering->first_instances[i];
        }
    }
    numbering->instance_count += corpus->instances;
    return numbering->instance_count - corpus->instances;
}

bool numbering_make(const experiment_manifest *m, run_numbering *numbering) {
    *numbering =
        (run_numbering){.first_instances = checked_calloc(m->corpora.count, sizeof(uint64_t))};
    for (size_t i = 0; i < m->corpora.count; i++) {
        if ((double)m->corpora.items[i].instances > MAX_PLANNED_RUNS) {
            return false;
        }
        numbering->first_instances[i] = first_instance_of(m, i, numbering);
    }
    for (uint32_t s = 0; s < m->solvers.count; s++) {
        for (uint32_t c = 0; c < m->corpora.count; c++) {
            const corpus_entry *corpus = &m->corpora.items[c];
            run_id first = {corpus->domain, corpus->name, 1, m->solvers.items[s].label, 1};
            if (solver_takes_corpus(&m->solvers.items[s], corpus)) {
                *APPEND(numbering->blocks, numbering->block_count) =
                    (run_block){first, s, c, numbering->per_repeat, corpus->instances};
                numbering->per_repeat += corpus->instances;
                g_autofree char *name = block_name(&first);
                names_add(&numbering->block_names, name);
            }
        }
    }
    double total = (double)m->repeats * (double)numbering->per_repeat;
    if (numbering->block_names.count != numbering->block_count || total < 1 ||
        total > MAX_PLANNED_RUNS) {
        return false;
    }
    numbering->total = m->repeats * numbering->per_repeat;
    return true;
}

void numbering_free(run_numbering *numbering) {
    free(numbering->blocks);
    free(numbering->first_instances);
    names_free(&numbering->block_names);
}

uint64_t run_number(const run_numbering *numbering, const run_id *id) {
    g_autofree char *name = block_name(id);
    uint32_t index = names_find(&numbering->block_names, name);
    uint64_t place = (uint64_t)id->instance - 1;
    uint64_t round = (uint64_t)id->repeat - 1;
    if (index == NO_NAME || place >= numbering->blocks[index].count ||
        round >= numbering->total / numbering->per_repeat) {
        return NOT_PLANNED;
    }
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
