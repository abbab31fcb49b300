// What the tests of sliding tiles share.
#ifndef TESTS_SOLVERS_TILES_FIXTURES_H
#define TESTS_SOLVERS_TILES_FIXTURES_H

#include "fixtures.h"

typedef struct tiles_kind {
    const char *shape;
    const char *goal;
    const char *cost;
} tiles_kind;

static inline const sb_domain *tiles_domain(tiles_kind kind) {
    const char *choices[][2] = {{"shape", kind.shape}, {"goal", kind.goal}, {"cost", kind.cost}};
    const sb_domain *domain = sb_domain_named("tiles");
    for (size_t i = 0; i < SB_COUNT_OF(choices); i++) {
        sb_error error;
        domain = sb_domain_variant(domain, choices[i][0], choices[i][1], &error);
        assert_non_null(domain);
    }
    return domain;
}

// Walks of so many moves, or with -1 any solvable boards.
static inline sb_corpus draw_tiles(tiles_kind kind, int moves, size_t count) {
    const sb_domain *domain = tiles_domain(kind);
    sb_corpus corpus = {0};
    sb_random random = {(uint64_t)(domain->min_size * 1000 + moves)};
    while (corpus.count < count) {
        sb_error error;
        assert_true(sb_corpus_generate(domain, &random, (sb_shape){domain->min_size, moves},
                                       &corpus, &error));
    }
    return corpus;
}

static inline void for_each_goal_and_cost(const char *shape, void (*visit)(tiles_kind kind)) {
    for (int i = 0; i < 4; i++) {
        visit((tiles_kind){shape, i % 2 ? "blank-last" : "blank-first", i / 2 ? "heavy" : "unit"});
    }
}

#endif
