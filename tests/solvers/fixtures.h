// What the solver tests share. Each helper fails the test if it cannot do its job.
#ifndef TESTS_SOLVERS_FIXTURES_H
#define TESTS_SOLVERS_FIXTURES_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"

#include <cmocka.h>
#include <searchbench/plugin2.h>

// A seeded batch of random instances.
typedef struct sample {
    const char *domain;
    sb_shape shape;
    size_t count;
} sample;

sb_corpus draw_sample(sample batch);
sb_corpus parse_text(const char *domain, const char *text);
sb_solver solver_named(const char *name, const sb_domain *domain);

// Also checks that the moves replay, that no memory is left held and that the budget was kept.
// The moves are freed.
sb_result solve_checked(const char *name, const sb_instance *instance, sb_limits limits);

// sb_search() with the sizes filled in. The moves are freed.
sb_findings search_for(const char *name, const sb_instance *instance, sb_request request);
int64_t counter_of(const char *name, const sb_instance *instance, const char *counter);

// Calls `visit` with "ALGORITHM:OPTION" for each heuristic and pruning rule of the puzzle.
void for_each_option(const char *algorithm, const sb_instance *instance,
                     void (*visit)(const char *name, const sb_instance *instance));

int eight_puzzle_manhattan(const uint8_t *board);

#endif
