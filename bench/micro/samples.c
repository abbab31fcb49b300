#include "micro.h"

#include <searchbench/search.h>
#include <stdlib.h>

enum { SEED = 1, FEWEST_STATES = 4096, MOST_EXPANSIONS = 50000, DRAWS_PER_SHAPE = 40 };

static bool is_sizeable(const sb_instance *instance, bool must_finish) {
    sb_solver solver;
    sb_error error;
    sb_result result = {0};
    const char *blind = sb_domain_has_costs(instance->domain) ? "astar:zero" : "packed-bfs";
    if (sb_solver_find(blind, instance->domain, &solver, &error)) {
        sb_solve(&solver, instance, &(sb_limits){.nodes = MOST_EXPANSIONS}, &result);
    }
    free(result.answer.moves);
    return (result.status == SB_SOLVED || (!must_finish && result.status == SB_TIMEOUT)) &&
           result.stored >= FEWEST_STATES;
}

static const sb_instance *find_instance(const sb_domain *domain,
                                        bool (*accepts)(const sb_instance *)) {
    sb_random random = {SEED};
    sb_corpus drawn = {0};
    sb_error error;
    for (int size = domain->min_size; size <= domain->max_size; size++) {
        for (int draw = 0; draw < DRAWS_PER_SHAPE; draw++) {
            if (sb_corpus_generate(domain, &random, (sb_shape){size, -1}, &drawn, &error) &&
                (accepts == NULL || accepts(drawn.instances)) &&
                is_sizeable(drawn.instances, accepts == NULL)) {
                return drawn.instances;
            }
            sb_corpus_free(&drawn);
        }
    }
    return NULL;
}

// Variants come first, since their wide boards have tables that are quick to build.
const sb_instance *micro_instance(const sb_domain *domain, bool (*accepts)(const sb_instance *)) {
    static const char *const variants[][2] = {{"3x3", "unit"},  {"3x3", "heavy"}, {"6x3", "unit"},
                                              {"6x3", "heavy"}, {"3x3", "sqrt"},  {"6x3", "sqrt"},
                                              {NULL, "unit"},   {NULL, "heavy"}};
    const sb_instance *found = NULL;
    sb_error error;
    for (size_t i = 0; found == NULL && i < sizeof variants / sizeof *variants; i++) {
        const sb_domain *shaped = variants[i][0] != NULL
                                      ? sb_domain_variant(domain, "shape", variants[i][0], &error)
                                      : domain;
        const sb_domain *variant =
            shaped != NULL ? sb_domain_variant(shaped, "cost", variants[i][1], &error) : NULL;
        found = variant != NULL ? find_instance(variant, accepts) : NULL;
    }
    if (found == NULL && (found = find_instance(domain, accepts)) == NULL) {
        fprintf(stderr, "no %s instance suits the benchmarks\n", domain->name);
        exit(EXIT_FAILURE);
    }
    return found;
}
