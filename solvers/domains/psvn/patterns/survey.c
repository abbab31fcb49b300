#include "domains/psvn/patterns/survey.h"

#include "base/shared_table.h"
#include "domains/psvn/packed/rewriting.h"

enum { STATES_BETWEEN_REPORTS = 1 << 16 };

typedef struct collector {
    surveyor *s;
    pattern_survey *survey;
    psvn_layout layout;
    pattern_chunk *chunks;
    size_t chunk_count;
} collector;

static bool collect(void *context, int64_t distance, const uint64_t *keys, size_t count) {
    collector *c = context;
    pattern_survey *survey = c->survey;
    sb_run *run = &c->s->run;
    size_t first = survey->count;
    uint64_t *hashes =
        sb_reserve(run, survey->hashes, &survey->hash_capacity, first + count, sizeof *hashes);
    survey->hashes = hashes != NULL ? hashes : survey->hashes;
    uint32_t *distances = sb_reserve(run, survey->distances, &survey->distance_capacity,
                                     first + count, sizeof *distances);
    survey->distances = distances != NULL ? distances : survey->distances;
    if (hashes == NULL || distances == NULL) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        hashes[first + i] = pattern_hash(c->chunks, c->chunk_count, keys + i * c->layout.words);
        distances[first + i] = (uint32_t)min_size((size_t)distance, SB_NO_WAY - 1);
    }
    survey->count += count;
    survey->distance_sum += (double)distance * (double)count;
    if (c->s->name != NULL &&
        first / STATES_BETWEEN_REPORTS != survey->count / STATES_BETWEEN_REPORTS) {
        sb_table_progress(c->s->name, (double)run->generated / ((double)c->s->most_work + 1));
    }
    return true;
}

static bool prepare(collector *c, psvn_abstraction abstraction) {
    pattern_survey *survey = c->survey;
    psvn_arena *arena = &survey->arena;
    const psvn_space *space = &c->s->laws->space;
    uint8_t *classes = sb_arena_take(arena, space->positions, PSVN_MAX_VALUES);
    for (size_t i = 0; classes != NULL && i < space->positions * PSVN_MAX_VALUES; i++) {
        size_t value = i % PSVN_MAX_VALUES;
        classes[i] = abstraction.class_of != NULL ? abstraction.class_of[i / PSVN_MAX_VALUES][value]
                                                  : (uint8_t)value;
    }
    survey->abstraction.class_of = (uint8_t(*)[PSVN_MAX_VALUES])classes;
    c->s->run.generated +=
        (space->rules.count + space->goals.count + PSVN_MAX_VALUES) * space->positions;
    if (!sb_psvn_abstract(arena, space, survey->abstraction, &survey->space) ||
        !sb_psvn_lay_out(arena, &survey->space, &c->layout)) {
        return false;
    }
    c->chunk_count = sb_pattern_chunks(survey, &c->layout, NULL, NULL);
    c->chunks = ARENA_ARRAY(arena, pattern_chunk, c->chunk_count);
    sb_pattern_chunks(survey, &c->layout, NULL, c->chunks);
    return c->chunks != NULL;
}

bool sb_pattern_survey(surveyor *s, psvn_abstraction abstraction, pattern_survey *survey) {
    *survey = (pattern_survey){.arena.run = &s->run};
    collector c = {s, .survey = survey};
    exploration order = {&survey->space, &c.layout,        s->laws->part_of, s->most_states,
                         s->most_work,   .visit = collect, .context = &c};
    explore_end end = !prepare(&c, abstraction)         ? EXPLORE_FAILED
                      : c.layout.words > PSVN_MAX_WORDS ? EXPLORE_TOO_LARGE
                                                        : sb_psvn_explore(&s->run, &order);
    s->failed |= end == EXPLORE_FAILED;
    if (end != EXPLORED) {
        sb_pattern_survey_free(survey);
    }
    return end == EXPLORED;
}

void sb_pattern_survey_free(pattern_survey *survey) {
    sb_run *run = survey->arena.run;
    sb_free(run, survey->hashes, survey->hash_capacity * sizeof *survey->hashes);
    sb_free(run, survey->distances, survey->distance_capacity * sizeof *survey->distances);
    sb_arena_free(&survey->arena);
    *survey = (pattern_survey){.arena.run = run};
}
