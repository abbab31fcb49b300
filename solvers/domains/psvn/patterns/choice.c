// Chooses abstractions. A series lists what an abstraction may keep: values, parts or positions,
// from the first or from the last. Each series is tried on a small scale, and the one with the
// greatest mean distance is grown until a table is full. Further tables start elsewhere in it.
#include "domains/psvn/patterns/survey.h"

enum { TRIAL_STATES = 1 << 16, TRIAL_WORK = 1 << 23, MOST_PINNED = 2, WHOLE = PSVN_MAX_VALUES };

enum series_kind { BY_VALUE, BY_PART, BY_POSITION, SERIES_KINDS };

// One value in a flow, or the WHOLE of a part or position.
typedef struct feature {
    uint16_t place;
    uint16_t value;
} feature;

typedef bool value_set[PSVN_MAX_VALUES + 1];

typedef struct chooser {
    surveyor *s;
    const psvn_laws *laws;
    value_set *pinned; // By flow: values that the rules turn on, such as a blank.
    value_set *kept;
    psvn_abstraction abstraction;
    int kind;
    feature *features;
    size_t count;
} chooser;

static void find_pinned(const chooser *c) {
    const psvn_space *space = &c->laws->space;
    for (size_t r = 0; r < space->rules.count; r++) {
        for (size_t i = 0; i < space->positions; i++) {
            psvn_token test = space->rules.items[r].left[i];
            c->pinned[c->laws->flow_of[i]][test.kind == TOKEN_VALUE ? test.index : WHOLE] = true;
        }
    }
    for (size_t flow = 0; flow < space->positions; flow++) {
        size_t count = 0;
        for (size_t value = 0; value < WHOLE; value++) {
            count += c->pinned[flow][value];
        }
        c->pinned[flow][WHOLE] = false;
        if (count > MOST_PINNED || count + 1 >= space->sizes[flow]) {
            memset(c->pinned[flow], 0, sizeof(value_set));
        }
    }
}

static size_t place_of(const chooser *c, size_t position) {
    return c->kind == BY_VALUE  ? c->laws->flow_of[position]
           : c->kind == BY_PART ? c->laws->part_of[position]
                                : position;
}

// Series 0 and 1 are of the first kind, from the last and from the first; and so on.
static void list_series(chooser *c, int series) {
    const psvn_space *space = &c->laws->space;
    c->kind = series / 2;
    c->count = 0;
    for (size_t step = 0; step < space->positions; step++) {
        size_t place = series % 2 == 0 ? space->positions - 1 - step : step;
        size_t size = place_of(c, place) == place ? space->sizes[place] : 0;
        if (c->kind != BY_VALUE && size > 1) {
            c->features[c->count++] = (feature){(uint16_t)place, WHOLE};
        }
        for (size_t i = 0; c->kind == BY_VALUE && size > 1 && i < size; i++) {
            size_t value = series % 2 == 0 ? size - 1 - i : i;
            if (!c->pinned[place][value]) {
                c->features[c->count++] = (feature){(uint16_t)place, (uint16_t)value};
            }
        }
    }
}

// Keeps `count` features from `first` on, round the end, and merges all other values.
static bool survey_features(chooser *c, size_t first, size_t count, pattern_survey *survey) {
    size_t positions = c->laws->space.positions;
    memset(c->kept, 0, positions * sizeof(value_set));
    for (size_t i = first; i < first + count; i++) {
        feature f = c->features[i % c->count];
        c->kept[f.place][f.value] = true;
    }
    for (size_t i = 0; i < positions; i++) {
        size_t place = place_of(c, i);
        size_t merged = WHOLE;
        for (size_t value = 0; value < WHOLE; value++) {
            bool kept = c->kept[place][WHOLE] || c->kept[place][value] ||
                        (c->kind == BY_VALUE && c->pinned[place][value]);
            merged = kept ? merged : min_size(merged, value);
            c->abstraction.class_of[i][value] = (uint8_t)(kept ? value : merged);
        }
    }
    return sb_pattern_survey(c->s, c->abstraction, survey);
}

static bool may_go_on(const surveyor *s) {
    return !s->failed && s->run.generated <= s->most_work;
}

// Returns how many features the best has. It takes larger steps while they add few states.
static size_t grow(chooser *c, pattern_survey *best) {
    *best = (pattern_survey){.arena.run = &c->s->run};
    size_t count = 0;
    size_t too_many = c->count + 1;
    for (size_t step = 1; count + 1 < too_many && may_go_on(c->s);) {
        size_t tried = count + min_size(step, (too_many - count) / 2);
        pattern_survey survey;
        if (!survey_features(c, 0, tried, &survey)) {
            too_many = tried;
            continue;
        }
        // A failure costs as much as a table, so half of this growth must fit once more.
        bool is_last = tried == count + 1 && best->count > 0 &&
                       survey.count / best->count * survey.count / 2 > c->s->most_states;
        too_many = is_last ? tried + 1 : too_many;
        step = survey.count < 2 * best->count ? 2 * step : (step + 1) / 2;
        count = tried;
        sb_pattern_survey_free(best);
        *best = survey;
    }
    return count;
}

static void pick_series(chooser *c) {
    surveyor *s = c->s;
    surveyor whole = *s;
    s->most_states = min_size(s->most_states, TRIAL_STATES);
    s->name = NULL;
    int best = 0;
    double best_mean = -1;
    for (int series = 0; series < 2 * SERIES_KINDS; series++) {
        pattern_survey survey;
        s->most_work = s->run.generated + TRIAL_WORK;
        list_series(c, series);
        grow(c, &survey);
        double mean = survey.count > 0 ? survey.distance_sum / (double)survey.count : -1;
        best = mean > best_mean ? series : best;
        best_mean = mean > best_mean ? mean : best_mean;
        sb_pattern_survey_free(&survey);
    }
    s->most_states = whole.most_states;
    s->most_work = whole.most_work + s->run.generated;
    s->name = whole.name;
    list_series(c, best);
}

// Frees the survey.
static bool add_table(surveyor *s, pattern_survey *survey, const psvn_layout *layout,
                      pattern_set *set, size_t bytes) {
    pattern_fit fit =
        survey->count > 0 ? sb_pattern_add(set, bytes, survey, layout) : PATTERN_TOO_LARGE;
    s->failed |= fit == PATTERN_FAILED;
    sb_pattern_survey_free(survey);
    return fit == PATTERN_ADDED;
}

static void add_tables(chooser *c, const psvn_layout *layout, pattern_set *set, size_t bytes) {
    static const size_t eighths[PSVN_MAX_ABSTRACTIONS] = {0, 4, 2, 6, 1, 5, 3, 7};
    surveyor *s = c->s;
    pattern_survey survey;
    size_t count = grow(c, &survey);
    size_t before = set->bytes;
    if (!add_table(s, &survey, layout, set, bytes) || count == c->count) {
        return;
    }
    size_t usual_bytes = set->bytes - before;
    uint64_t tried = 1; // A bit for each start, where the series is so short that two may meet.
    for (size_t t = 1; t < SB_COUNT_OF(eighths) && set->bytes + usual_bytes <= bytes; t++) {
        size_t first = c->count * eighths[t] / 8;
        bool is_new = c->count > 64 || (tried >> first & 1) == 0;
        tried |= bit_at(first % 64);
        for (size_t fewer = count; is_new && fewer > 0 && may_go_on(s); fewer = fewer * 3 / 4) {
            if (survey_features(c, first, fewer, &survey)) {
                add_table(s, &survey, layout, set, bytes);
                break;
            }
        }
    }
}

void sb_pattern_choose(surveyor *s, const psvn_layout *layout, pattern_set *set, size_t bytes) {
    size_t positions = s->laws->space.positions;
    psvn_arena arena = {.run = &s->run};
    chooser c = {s,
                 s->laws,
                 ARENA_ARRAY(&arena, value_set, positions),
                 ARENA_ARRAY(&arena, value_set, positions),
                 {sb_arena_take(&arena, positions, PSVN_MAX_VALUES)},
                 .features = ARENA_ARRAY(&arena, feature, positions * PSVN_MAX_VALUES)};
    s->failed |= arena.failed;
    if (!s->failed) {
        find_pinned(&c);
        pick_series(&c);
        add_tables(&c, layout, set, bytes);
    }
    sb_arena_free(&arena);
}
