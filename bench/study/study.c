#include "study/study.h"

#include "base/memory.h"
#include "render/text.h"
#include "study/loading.h"
#include "study/outcome.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define MAX_OUTCOMES 1e8
#define BYTES_A_ROW 150

static const study *latest;

// Any allocation may be the one that fails, so this adds to its message what the memory was for.
static void explain_memory(int status, void *unused) {
    (void)unused;
    if (status != EXIT_DONE && errno == ENOMEM && latest != NULL) {
        message("memory ran out with %s rows of %s read. Each needs up to %d bytes: allow more "
                "memory (see 'ulimit -v'), or take fewer rows at once",
                count_text(latest->run_count).text, RUNS_FILE, BYTES_A_ROW);
    }
}

static void refuse_doubled_folder(const study *s, size_t last) {
    struct stat own;
    struct stat other;
    for (size_t i = 0; i < last && stat(s->folders[last].path, &own) == 0; i++) {
        if (stat(s->folders[i].path, &other) == 0 && own.st_dev == other.st_dev &&
            own.st_ino == other.st_ino) {
            die(EXIT_USAGE, "%s and %s are the same folder", s->folders[i].path,
                s->folders[last].path);
        }
    }
}

static void list_solvers(study *s, puzzle *p, const study_run *first, const study_run *end) {
    study_solver *all = checked_calloc(s->solver_count, sizeof *all);
    for (const study_run *run = first; run < end; run++) {
        if (!run_is_chosen(s, run)) {
            continue;
        }
        study_solver *solver = &all[run->solver];
        if (solver->name == NULL) {
            *solver = s->solvers[run->solver];
            solver->row = run->row;
        }
        solver->bound = fmax(solver->bound, run_value(s, run, METRIC_BOUND));
        solver->memory_is_rss |= status_finished(run->status) &&
                                 isnan(run_value(s, run, METRIC_PEAK)) &&
                                 !isnan(run_value(s, run, METRIC_RSS));
        p->has_costs |= fabs(run_value(s, run, METRIC_COST) - run_value(s, run, METRIC_LENGTH)) > 0;
        s->chosen_run_count++;
    }
    for (size_t i = 0; i < s->solver_count; i++) {
        if (all[i].chosen) {
            all[p->solver_count++] = all[i];
        }
    }
    p->solvers = all;
}

static bool settles(const study *s, const study_run *run) {
    return run->status == STATUS_UNSOLVABLE ||
           (run->status == STATUS_SOLVED && run_value(s, run, METRIC_BOUND) == 1 &&
            run_value(s, run, METRIC_COST) >= 0);
}

// A solver that is left out still refutes others by its solutions, but disputes none.
static void judge_instance(study *s, study_instance *instance, study_run *runs) {
    claim_judge judge = {0};
    study_run *end = runs + instance->run_count;
    for (const study_run *run = runs; run < end; run++) {
        if (run->replayed || s->solvers[run->solver].chosen) {
            judge_enter(&judge, 0, run->solver, run_claim_of(s, run));
        }
    }
    instance->best_cost = NO_SOLUTION;
    instance->decimals = SB_EXACT;
    for (study_run *run = runs; run < end; run++) {
        run_claim claim = run_claim_of(s, run);
        claim_verdict verdict = judge_claim(&judge, 0, claim);
        run->status = verdict.kind == CLAIM_REFUTED ? STATUS_WRONG : run->status;
        run->disputed = verdict.kind == CLAIM_DISPUTED;
        instance->disputed |= run->disputed && s->solvers[run->solver].chosen;
        if (verdict.kind == CLAIM_STANDS) {
            instance->settled |= settles(s, run);
            if (cost_high(claim.cost) < cost_high(best_known(instance))) {
                instance->best_cost = claim.cost.value;
                instance->decimals = (int8_t)claim.cost.decimals;
            }
        }
        if ((run->disputed || status_failed(run->status)) && s->solvers[run->solver].chosen) {
            *APPEND(s->faults, s->fault_count) =
                (study_fault){(uint32_t)(run - s->runs), verdict.against};
        }
    }
    instance->disputed &= !instance->settled;
    judge_free(&judge);
}

static void list_instances(study *s, puzzle *p, study_run *first, const study_run *end) {
    size_t most = 0;
    for (const study_run *run = first; run < end; run++) {
        most += run == first || !same_instance(run, run - 1);
    }
    p->instances = checked_calloc(most, sizeof *p->instances);
    for (study_run *run = first; run < end; first = run) {
        study_instance instance = {.runs = first, .size = NAN};
        bool chosen = false;
        for (; run < end && same_instance(run, first); run++) {
            instance.run_count++;
            instance.size = fmaxf(instance.size, (float)run_value(s, run, METRIC_SIZE));
            chosen |= run_is_chosen(s, run);
        }
        if (chosen) {
            judge_instance(s, &instance, first);
            p->instances[p->instance_count++] = instance;
        }
    }
}

static void add_puzzle(study *s, study_run *first, const study_run *end) {
    puzzle p = {.study = s, .name = s->domains.names[first->domain], .number = first->domain};
    list_solvers(s, &p, first, end);
    if (p.solver_count == 0) {
        free(p.solvers);
        return;
    }
    list_instances(s, &p, first, end);
    *APPEND(s->puzzles, s->puzzle_count) = p;
    if ((double)p.instance_count * (double)p.solver_count > MAX_OUTCOMES) {
        die(EXIT_USAGE, "%s: %s has more than %.0f pairs of an instance and a solver",
            s->folders->path, p.name, MAX_OUTCOMES);
    }
}

// Earlier releases do not record how a corpus prices its moves, but their rows show whether it
// does.
static void name_costs(study *s) {
    names_add(&s->cost_names, "unit");
    for (const study_run *run = s->runs; run < s->runs + s->run_count; run++) {
        study_corpus *corpus = &s->corpora[run->corpus];
        const char *name = corpus->entry != NULL ? corpus->entry->costs : NULL;
        if (name == NULL &&
            fabs(run_value(s, run, METRIC_COST) - run_value(s, run, METRIC_LENGTH)) > 0) {
            name = "weighted";
        }
        corpus->costs =
            corpus->costs == 0 && name != NULL ? names_add(&s->cost_names, name) : corpus->costs;
    }
}

study *study_load(const study_options *options) {
    study *s = checked_calloc(1, sizeof *s);
    if (latest == NULL) {
        on_exit(explain_memory, NULL);
    }
    latest = s;
    s->options = *options;
    s->folders = checked_calloc(options->folder_count, sizeof *s->folders);
    for (; s->folder_count < options->folder_count; s->folder_count++) {
        s->folders[s->folder_count].path = options->folders[s->folder_count];
        refuse_doubled_folder(s, s->folder_count);
    }
    metrics_begin(&s->metrics);
    s->metrics.items[METRIC_TIME].label =
        metric_of(s, options->cpu_time ? METRIC_CPU : METRIC_WALL)->label;
    study_read_rows(s);
    study_label_names(s);
    study_order_levels(s);
    study_price_tables(s);
    study_choose(s);
    name_costs(s);
    s->is_stress = true;
    for (size_t i = 0; i < s->folder_count; i++) {
        s->is_stress &= manifest_is_stress(&s->folders[i].manifest);
    }
    for (size_t first = 0, end = 0; first < s->run_count; first = end) {
        while (end < s->run_count && s->runs[end].domain == s->runs[first].domain) {
            end++;
        }
        add_puzzle(s, s->runs + first, s->runs + end);
    }
    if (s->puzzle_count == 0) {
        die(EXIT_USAGE, "%s/%s: the file holds no runs of the chosen solvers%s", s->folders->path,
            RUNS_FILE, s->hides_corpora ? " on the chosen corpora" : "");
    }
    study_name_solvers(s);
    return s;
}

static void free_names(study *s) {
    for (study_folder *folder = s->folders; folder < s->folders + s->folder_count; folder++) {
        free(folder->label);
        free(folder->corpus_numbers);
        names_free(&folder->corpora);
        names_free(&folder->solvers);
        manifest_free(&folder->manifest);
        g_hash_table_destroy(folder->puzzle_names);
    }
    for (size_t i = 0; i < s->corpus_count; i++) {
        free(s->corpora[i].name);
    }
    for (size_t i = 0; i < s->solver_count; i++) {
        free(s->solvers[i].full_name);
    }
    free(s->folders);
    free(s->corpora);
    free(s->solvers);
    names_free(&s->domains);
    names_free(&s->cost_names);
}

void study_free(study *s) {
    latest = NULL;
    for (size_t i = 0; i < s->puzzle_count; i++) {
        free(s->puzzles[i].solvers);
        free(s->puzzles[i].instances);
    }
    free_names(s);
    metrics_free(&s->metrics);
    column_free(&s->table_numbers);
    column_free(&s->notes);
    column_free(&s->kept);
    column_free(&s->makeups);
    names_free(&s->makeup_names);
    free(s->texts);
    free(s->tables);
    free(s->runs);
    free(s->puzzles);
    free(s->faults);
    free(s->solutions.items);
    free(s);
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
    for (size_t i = 0; i < p->solver_count; i++) {
        if (solver_is_called(&p->solvers[i], name)) {
            return i;
        }
    }
    return p->solver_count;
}

static int by_corpus_and_number(const void *key, const void *instance) {
    const study_run *x = key;
    const study_run *y = ((const study_instance *)instance)->runs;
    ORDER_BY(corpus)
    ORDER_BY(instance)
    return 0;
}

size_t puzzle_instance(const puzzle *p, uint32_t corpus, int64_t number) {
    if (p->instance_count == 0) {
        return 0;
    }
    study_run key = {.corpus = corpus, .instance = number};
    const study_instance *found =
        bsearch(&key, p->instances, p->instance_count, sizeof *found, by_corpus_and_number);
    return found != NULL ? (size_t)(found - p->instances) : p->instance_count;
}
