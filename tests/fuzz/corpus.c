// Every puzzle's parser: what it accepts survives being written and read, and is safe to search.
#include "fuzz.h"

#include <searchbench/solver.h>

static void require_round_trip(const sb_domain *domain, const sb_corpus *corpus) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    domain->write_corpus(out, corpus->instances, corpus->count);
    fclose(out);

    sb_corpus again;
    sb_error error;
    REQUIRE(sb_corpus_parse(domain, text, length, &again, &error));
    REQUIRE(again.count == corpus->count);
    for (size_t i = 0; i < corpus->count; i++) {
        const sb_instance *first = &corpus->instances[i];
        REQUIRE(again.instances[i].size == first->size);
        REQUIRE(memcmp(again.instances[i].cells, first->cells, first->cell_count) == 0);
    }
    sb_corpus_free(&again);
    free(text);
}

static void require_searchable(const sb_instance *instance) {
    sb_solver solver;
    sb_error error;
    sb_result result;
    REQUIRE(sb_solver_find("dijkstra", instance->domain, &solver, &error));
    sb_solve(&solver, instance, &(sb_limits){.nodes = 30}, &result);
    REQUIRE(result.status != SB_SOLVED ||
            sb_replays_to_goal(instance, result.answer.moves, result.answer.length));
    free(result.answer.moves);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (size_t i = 0; sb_domain_at(i); i++) {
        sb_corpus corpus;
        sb_error error = {0};
        if (!sb_corpus_parse(sb_domain_at(i), (const char *)data, size, &corpus, &error)) {
            require_explained(&error, size);
            continue;
        }
        if (corpus.count > 0) {
            require_round_trip(sb_domain_at(i), &corpus);
            require_searchable(&corpus.instances[0]);
        }
        sb_corpus_free(&corpus);
    }
    return 0;
}
