// A PSVN file is refused with a cause, or gives a puzzle whose kernel and plain rules agree. What
// follows a form feed is read as its states.
#include "domains/psvn/psvn.h"
#include "fuzz.h"

static void solve(const char *name, const sb_instance *instance, bool is_solvable) {
    sb_solver solver;
    sb_result result;
    REQUIRE(sb_solver_find(name, instance->domain, &solver, &(sb_error){0}));
    sb_solve(&solver, instance, &(sb_limits){.nodes = 50}, &result);
    REQUIRE(result.status != SB_UNSOLVABLE || !is_solvable);
    REQUIRE(result.status != SB_SOLVED ||
            sb_replays_to_goal(instance, result.answer.moves, result.answer.length));
    free(result.answer.moves);
}

static void try_puzzle(const sb_domain *domain, const char *states, size_t length) {
    sb_corpus corpus = {0};
    sb_error error = {0};
    if (sb_corpus_parse(domain, states, length, &corpus, &error)) {
        solve("astar:zero", corpus.instances, false);
    } else {
        require_explained(&error, length);
    }
    sb_shape shape = {domain->min_size, 3};
    REQUIRE(sb_corpus_generate(domain, &(sb_random){length}, shape, &corpus, &error));
    solve("astar:zero", &corpus.instances[corpus.count - 1], true);
    solve("idastar:zero", &corpus.instances[corpus.count - 1], true);
    sb_corpus_free(&corpus);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = (const char *)data;
    const char *feed = memchr(text, '\f', size);
    size_t length = feed != NULL ? (size_t)(feed - text) : size;
    sb_error error = {0};
    psvn_puzzle *puzzle = sb_psvn_open((psvn_word){"fuzz", 4}, text, length, &error);
    if (puzzle == NULL) {
        require_explained(&error, length);
    } else {
        try_puzzle(&puzzle->domain, text + length, size - length);
        sb_psvn_close(puzzle);
    }
    return 0;
}
