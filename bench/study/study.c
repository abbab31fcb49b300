#include "study/study.h"

#include "base/array.h"
#include "study/study_rows.h"

#include <stdlib.h>
#include <string.h>

#define MAX_OUTCOMES 1e8

const metric_name metric_names[METRIC_COUNT] = {
    [METRIC_WALL] = {"time", "time", UNIT_SECONDS},
    [METRIC_CPU] = {"time", "CPU time", UNIT_SECONDS},
    [METRIC_MEMORY] = {"memory", "peak memory", UNIT_BYTES},
    [METRIC_RSS] = {"rss", "peak RSS", UNIT_BYTES},
    [METRIC_EXPANDED] = {"expanded", "states expanded", UNIT_ROUGH_COUNT},
    [METRIC_STORED] = {"stored", "states stored", UNIT_ROUGH_COUNT},
    [METRIC_ALLOCATIONS] = {"allocations", "allocations", UNIT_ROUGH_COUNT},
};

static bool same_instance(const study_run *a, const study_run *b) {
    return a->corpus == b->corpus && a->instance == b->instance;
}

static void learn_instance(study_instance *instance, const study_run *run) {
    double answer = run_answer(run);
    instance->size = fmax(instance->size, run->size);
    instance->pieces = fmax(instance->pieces, run->pieces);
    if (!isnan(answer)) {
        instance->disputed |= !isnan(instance->length) && instance->length != answer;
        instance->length = instance->disputed ? NAN : answer;
    }
}

static void list_instances(puzzle *p, const study_run *first, const study_run *end) {
    for (const study_run *run = first; run < end; run++) {
        if (run == first || !same_instance(run, run - 1)) {
            *APPEND(p->instances, p->instance_count) =
                (study_instance){run->corpus, run->instance, NAN, NAN, NAN, false};
        }
        learn_instance(&p->instances[p->instance_count - 1], run);
    }
}

// Returns the column of each solver of the study that ran this puzzle; the caller frees it.
static size_t *list_solvers(const study *s, puzzle *p, const study_run *first,
                            const study_run *end) {
    study_solver *all = checked_calloc(s->solvers.count, sizeof *all);
    for (const study_run *run = first; run < end; run++) {
        study_solver *solver = &all[run->solver];
        if (solver->name == NULL) {
            *solver = (study_solver){s->solvers.names[run->solver], run->solver, NAN, NAN, false};
        }
        solver->table_s = fmax(solver->table_s, run->table_s);
        solver->table_bytes = fmax(solver->table_bytes, run->table_bytes);
        solver->memory_is_rss |= run->memory_is_rss && status_finished(run->status);
    }
    size_t *columns = checked_calloc(s->solvers.count, sizeof *columns);
    for (size_t i = 0; i < s->solvers.count; i++) {
        if (all[i].name != NULL) {
            columns[i] = p->solver_count;
            all[p->solver_count++] = all[i];
        }
    }
    p->solvers = all;
    return columns;
}

static outcome join_repeats(const study_run *runs, uint32_t count, sample *scratch) {
    outcome o = {.runs = runs, .run_count = count, .status = runs->status};
    memcpy(o.value, runs->value, sizeof o.value);
    for (uint32_t i = 1; i < count; i++) {
        o.status = runs[i].status > o.status ? runs[i].status : o.status;
    }
    for (metric m = 0; m < METRIC_COUNT && count > 1; m++) {
        for (uint32_t i = 0; i < count; i++) {
            sample_add(scratch, runs[i].value[m]);
        }
        o.value[m] = sample_take_median(scratch);
    }
    return o;
}

static puzzle make_puzzle(const study *s, const study_run *first, const study_run *end) {
    puzzle p = {.name = s->domains.names[first->domain]};
    list_instances(&p, first, end);
    size_t *columns = list_solvers(s, &p, first, end);
    if ((double)p.instance_count * (double)p.solver_count > MAX_OUTCOMES) {
        die(EXIT_USAGE, "%s: %s has more than %.0f pairs of an instance and a solver", s->folder,
            p.name, MAX_OUTCOMES);
    }
    p.outcomes = checked_calloc(p.instance_count * p.solver_count, sizeof *p.outcomes);
    sample scratch = {0};
    size_t instance = 0;
    for (const study_run *run = first, *next = first; run < end; run = next) {
        while (next < end && same_instance(run, next) && run->solver == next->solver) {
            next++;
        }
        instance += run > first && !same_instance(run, run - 1);
        p.outcomes[columns[run->solver] * p.instance_count + instance] =
            join_repeats(run, (uint32_t)(next - run), &scratch);
    }
    free(scratch.values);
    free(columns);
    return p;
}

study study_load(const char *folder, const name_table *chosen) {
    study s = {.folder = folder, .manifest = manifest_load(folder)};
    study_read_rows(&s, chosen);
    for (size_t first = 0, end = 0; first < s.run_count; first = end) {
        while (end < s.run_count && s.runs[end].domain == s.runs[first].domain) {
            end++;
        }
        *APPEND(s.puzzles, s.puzzle_count) = make_puzzle(&s, s.runs + first, s.runs + end);
    }
    return s;
}

void study_free(study *s) {
    for (size_t i = 0; i < s->puzzle_count; i++) {
        free(s->puzzles[i].solvers);
        free(s->puzzles[i].instances);
        free(s->puzzles[i].outcomes);
    }
    for (size_t i = 0; i < s->run_count; i++) {
        free(s->runs[i].note);
    }
    free(s->puzzles);
    free(s->runs);
    names_free(&s->domains);
    names_free(&s->corpora);
    names_free(&s->solvers);
    json_decref(s->manifest);
}

const puzzle *study_puzzle(const study *s, const char *name) {
    for (size_t i = 0; i < s->puzzle_count; i++) {
        if (strcmp(s->puzzles[i].name, name) == 0) {
            return &s->puzzles[i];
        }
    }
    return NULL;
}

size_t puzzle_solver(const puzzle *p, const char *name) {
    size_t solver = 0;
    while (solver < p->solver_count && strcmp(p->solvers[solver].name, name) != 0) {
        solver++;
    }
    return solver;
}

static int by_corpus_and_number(const void *a, const void *b) {
    const study_instance *x = a;
    const study_instance *y = b;
    ORDER_BY(corpus)
    ORDER_BY(number)
    return 0;
}

size_t puzzle_instance(const puzzle *p, uint32_t corpus, int64_t number) {
    if (p->instance_count == 0) {
        return 0;
    }
    study_instance key = {.corpus = corpus, .number = number};
    const study_instance *found =
        bsearch(&key, p->instances, p->instance_count, sizeof key, by_corpus_and_number);
    return found != NULL ? (size_t)(found - p->instances) : p->instance_count;
}

size_t corpus_end(const puzzle *p, size_t first) {
    size_t end = first;
    while (end < p->instance_count && p->instances[end].corpus == p->instances[first].corpus) {
        end++;
    }
    return end;
}
