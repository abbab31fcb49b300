// Every puzzle's reader of an external solver's output. An input is an instance, '@', an answer.
#include "fuzz.h"

static void read_answer(const sb_instance *instance, const char *text, size_t length) {
    const sb_domain *domain = instance->domain;
    sb_answer answer = {0};
    sb_error error = {0};
    if (!domain->parse_answer(text, length, instance, &answer, &error)) {
        require_explained(&error, length);
        return;
    }
    REQUIRE(answer.length >= SB_UNSOLVABLE_LENGTH);
    if (domain->answers_have_moves && answer.length > 0) {
        REQUIRE(answer.moves != NULL);
        sb_replays_to_goal(instance, answer.moves, answer.length);
    }
    free(answer.moves);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = (const char *)data;
    const char *mark = memchr(text, '@', size);
    for (size_t i = 0; mark && sb_domain_at(i); i++) {
        size_t before = (size_t)(mark - text);
        sb_corpus corpus;
        sb_error error;
        if (sb_corpus_parse(sb_domain_at(i), text, before, &corpus, &error)) {
            if (corpus.count > 0) {
                read_answer(&corpus.instances[0], mark + 1, size - before - 1);
            }
            sb_corpus_free(&corpus);
        }
    }
    return 0;
}
