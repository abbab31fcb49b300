#include "fixtures.h"

#include <stdlib.h>
#include <string.h>

sb_corpus draw_sample(sample batch) {
    sb_corpus corpus = {0};
    sb_random random = {(uint64_t)(batch.shape.size * 1000 + batch.shape.pieces)};
    sb_error error;
    while (corpus.count < batch.count) {
        assert_true(sb_corpus_generate(sb_domain_named(batch.domain), &random, batch.shape, &corpus,
                                       &error));
    }
    return corpus;
}

sb_corpus parse_text(const char *domain, const char *text) {
    sb_corpus corpus;
    sb_error error;
    if (!sb_corpus_parse(sb_domain_named(domain), text, strlen(text), &corpus, &error)) {
        fail_msg("line %zu: %s", error.line, error.cause);
    }
    return corpus;
}

sb_solver solver_named(const char *name, const sb_domain *domain) {
    sb_solver solver;
    sb_error error;
    if (!sb_solver_find(name, domain, &solver, &error)) {
        fail_msg("%s", error.cause);
    }
    return solver;
}

sb_result solve_checked(const char *name, const sb_instance *instance, sb_limits limits) {
    sb_solver solver = solver_named(name, instance->domain);
    uint64_t live_bytes = 0;
    limits.live_bytes = &live_bytes;
    limits.threads = limits.threads != 0 ? limits.threads : 2;
    sb_result result;
    sb_solve(&solver, instance, &limits, &result);
    if (result.status == SB_SOLVED &&
        !sb_replays_to_goal(instance, result.answer.moves, result.answer.length)) {
        fail_msg("%s: the moves miss the goal", name);
    }
    assert_int_equal(live_bytes, 0);
    assert_true(limits.bytes == 0 || (uint64_t)result.peak_bytes <= limits.bytes);
    free(result.answer.moves);
    result.answer.moves = NULL;
    return result;
}

sb_findings search_for(const char *name, const sb_instance *instance, sb_request request) {
    sb_solver solver = solver_named(name, instance->domain);
    sb_findings findings = {.size = sizeof findings};
    request.size = sizeof request;
    sb_search(&solver, instance, &request, &findings);
    free(findings.result.answer.moves);
    findings.result.answer.moves = NULL;
    return findings;
}

int64_t counter_of(const char *name, const sb_instance *instance, const char *counter) {
    sb_solver solver = solver_named(name, instance->domain);
    size_t index = 0;
    while (strcmp(sb_solver_counter(&solver, index), counter) != 0) {
        index++;
    }
    return search_for(name, instance, (sb_request){0}).counters[index];
}

void for_each_option(const char *algorithm, const sb_instance *instance,
                     void (*visit)(const char *name, const sb_instance *instance)) {
    sb_entry entry;
    for (size_t i = 0; sb_catalogue_at(i, &entry); i++) {
        if (entry.kind != SB_ENTRY_SOLVER && !entry.from_plugin &&
            (entry.domain == NULL || strcmp(entry.domain, instance->domain->name) == 0)) {
            char name[128];
            snprintf(name, sizeof name, "%s:%s", algorithm, entry.name);
            visit(name, instance);
        }
    }
}

int eight_puzzle_manhattan(const uint8_t *board) {
    int sum = 0;
    for (int cell = 0; cell < 9; cell++) {
        int tile = board[cell];
        sum += tile == 0 ? 0 : abs(cell % 3 - tile % 3) + abs(cell / 3 - tile / 3);
    }
    return sum;
}
