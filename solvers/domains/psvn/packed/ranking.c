#include "domains/psvn/packed/ranking.h"

#include "containers/key.h"
#include "kernel/rules.h"

#define RANK_MASK (((uint64_t)1 << RANK_BITS) - 1)

enum { STEP_BITS = 4, USUAL_MASK = (1 << STEP_BITS) - 1, LANES = 6 };
enum { MOST_EDGES = 1 << 22, MOST_CODES = 1 << 22 };

// The counts that a part has yet to place are one code, with a digit for each value.
typedef struct part_code {
    uint32_t weights[PSVN_MAX_VALUES];
    uint32_t whole;
} part_code;

typedef struct planned_step {
    size_t part;
    const part_code *code;
    size_t positions[STEP_BITS];
    size_t position_count;
    uint64_t *nodes; // By code: its first edge and its keys, as in an edge, or 0.
} planned_step;

typedef struct builder {
    psvn_arena *arena;
    const psvn_counts *counts;
    const psvn_layout *layout;
    psvn_ranking *ranking;
    planned_step *plan;
    size_t codes;
    size_t edge_count;
} builder;

static const part_code *code_part(builder *b, size_t part) {
    part_code *code = ARENA_ARRAY(b->arena, part_code, 1);
    size_t codes = 1;
    for (size_t value = 0; code != NULL && value < PSVN_MAX_VALUES; value++) {
        code->weights[value] = (uint32_t)codes;
        codes = min_size(codes * (size_t)(max_int(b->counts->in_part[part][value], 0) + 1),
                         MOST_CODES + 1);
        code->whole = (uint32_t)codes - 1;
    }
    return code;
}

static bool joins_step(psvn_field step, psvn_field field) {
    unsigned bits = count_bits(field.mask);
    return field.word == step.word && field.shift + bits == step.shift &&
           count_bits(step.mask) + bits <= STEP_BITS;
}

static bool plan_part(builder *b, size_t part) {
    psvn_ranking *r = b->ranking;
    const part_code *code = code_part(b, part);
    size_t first = r->step_count;
    for (size_t i = b->counts->space->positions; code != NULL && i-- > part;) {
        if (!is_counted_in(b->counts, part, i)) {
            continue;
        }
        psvn_field field = b->layout->fields[i];
        if (r->step_count > first && joins_step(r->steps[r->step_count - 1], field)) {
            field.mask |= (uint8_t)(r->steps[r->step_count - 1].mask << count_bits(field.mask));
        } else if ((b->codes += code->whole + 1) <= MOST_CODES) {
            b->plan[r->step_count++] = (planned_step){
                part, code, .nodes = ARENA_ARRAY(b->arena, uint64_t, code->whole + 1)};
        } else {
            return false;
        }
        planned_step *step = &b->plan[r->step_count - 1];
        step->positions[step->position_count++] = i;
        r->steps[r->step_count - 1] = field;
    }
    return !b->arena->failed;
}

// Takes the values in `bits` out of the code. False if it lacks one.
static bool place_values(const builder *b, size_t number, uint64_t bits, uint32_t *code) {
    const planned_step *step = &b->plan[number];
    for (size_t i = 0; i < step->position_count; i++) {
        psvn_field field = b->layout->fields[step->positions[i]];
        size_t value = bits >> (field.shift - b->ranking->steps[number].shift) & field.mask;
        int count = b->counts->in_part[step->part][value];
        if (value >= b->counts->space->sizes[step->positions[i]] ||
            (count != COUNT_VARIES &&
             *code / step->code->weights[value] % (uint32_t)(count + 1) == 0)) {
            return false;
        }
        *code -= count != COUNT_VARIES ? step->code->weights[value] : 0;
    }
    return true;
}

// Returns the node's first edge and its keys. It only counts edges while there are none to fill.
// NOLINTNEXTLINE(misc-no-recursion): as deep as a state has positions.
static uint64_t make_node(builder *b, size_t number, uint32_t code) {
    psvn_ranking *r = b->ranking;
    if (number == 0 || number == r->step_count ||
        b->plan[number].part != b->plan[number - 1].part) {
        if (code != 0 || number == r->step_count) {
            return code == 0;
        }
        code = b->plan[number].code->whole;
    }
    uint64_t *node = &b->plan[number].nodes[code];
    if (*node != 0 || b->edge_count > MOST_EDGES) {
        return *node;
    }
    uint64_t first = b->edge_count;
    uint64_t keys = 0;
    b->edge_count += r->steps[number].mask + 1U;
    for (uint64_t bits = 0; bits <= r->steps[number].mask; bits++) {
        uint32_t left = code;
        uint64_t next = place_values(b, number, bits, &left) ? make_node(b, number + 1, left) : 0;
        if (r->edges != NULL) {
            r->edges[first + bits] = (next & ~RANK_MASK) | keys;
        }
        keys += next & RANK_MASK;
    }
    return *node = first << RANK_BITS | keys;
}

static uint64_t make_nodes(builder *b) {
    for (size_t i = 0; i < b->ranking->step_count; i++) {
        memset(b->plan[i].nodes, 0, (b->plan[i].code->whole + 1) * sizeof(uint64_t));
    }
    b->edge_count = 1; // So that no node is 0.
    return make_node(b, 0, 0);
}

// The first positions are the ones that most puzzles change most, so they get the least weight.
bool sb_psvn_make_ranking(psvn_arena *arena, const psvn_counts *counts, const psvn_layout *layout,
                          psvn_ranking *ranking) {
    size_t positions = counts->space->positions;
    *ranking =
        (psvn_ranking){.words = layout->words, .steps = ARENA_ARRAY(arena, psvn_field, positions)};
    builder b = {arena, counts, layout, ranking,
                 .plan = ARENA_ARRAY(arena, planned_step, positions)};
    bool going = !arena->failed && counts->most_states < (double)RANK_MASK;
    for (size_t part = positions; going && part-- > 0;) {
        going = counts->part_of[part] != part || plan_part(&b, part);
    }
    if (!going || make_nodes(&b) == 0 || b.edge_count > MOST_EDGES ||
        (ranking->edges = ARENA_ARRAY(arena, uint64_t, b.edge_count)) == NULL) {
        return false;
    }
    uint64_t root = make_nodes(&b);
    ranking->root = root & ~RANK_MASK;
    ranking->size = root & RANK_MASK;
    return true;
}

// A few keys take each step together, so that their look-ups overlap and yet stay in registers.
// The last key fills the lanes that are left over.
SB_INLINE void rank_lanes(const psvn_ranking *r, size_t words, const uint64_t *keys, size_t count,
                          uint64_t *ranks) {
    uint64_t sums[LANES];
    for (size_t i = 0; i < LANES; i++) {
        sums[i] = r->root;
    }
    for (const psvn_field *step = r->steps; step < r->steps + r->step_count; step++) {
        const uint64_t *word = keys + (words > 1 ? step->word : 0);
#pragma GCC unroll LANES
        for (size_t i = 0; i < LANES; i++) {
            uint64_t bits = word[min_size(i, count - 1) * words] >> step->shift & step->mask;
            sums[i] = (sums[i] & RANK_MASK) + r->edges[(sums[i] >> RANK_BITS) + bits];
        }
    }
    memcpy(ranks, sums, count * sizeof *ranks);
}

void sb_psvn_rank(const psvn_ranking *ranking, const uint64_t *keys, size_t count,
                  uint64_t *ranks) {
    size_t words = ranking->words;
    size_t first = 0;
    for (; words == 1 && first + LANES <= count; first += LANES) {
        rank_lanes(ranking, 1, keys + first, LANES, ranks + first);
    }
    for (; first < count; first += LANES) {
        rank_lanes(ranking, words, keys + first * words, min_size(LANES, count - first),
                   ranks + first);
    }
}

// The node's last edge that has at most `rank` keys before it.
SB_INLINE uint64_t edge_to(const uint64_t *edges, uint64_t node, unsigned mask, uint64_t rank) {
    for (uint64_t half = (mask + 1) / 2; half > 0; half /= 2) {
        node += half & -(uint64_t)((edges[node + half] & RANK_MASK) <= rank);
    }
    return node;
}

// Neighbouring ranks take the same first steps. Those are taken once, for the whole batch.
void sb_psvn_unrank(const psvn_ranking *ranking, const uint64_t *ranks, size_t count,
                    uint64_t *restrict keys) {
    const psvn_ranking r = *ranking;
    uint64_t rest[RULE_BATCH];
    uint64_t nodes[RULE_BATCH];
    uint64_t taken[RULE_BATCH];
    uint64_t shared[PSVN_MAX_WORDS];
    memset(shared, 0, r.words * sizeof *shared);
    uint64_t before = 0;
    uint64_t node = r.root >> RANK_BITS;
    const psvn_field *step = r.steps;
    for (; step < r.steps + r.step_count; step++) {
        uint64_t edge = edge_to(r.edges, node, step->mask, ranks[0] - before);
        if (edge != edge_to(r.edges, node, step->mask, ranks[count - 1] - before)) {
            break;
        }
        shared[step->word] |= field_bits(*step, edge - node);
        before += r.edges[edge] & RANK_MASK;
        node = r.edges[edge] >> RANK_BITS;
    }
    for (size_t i = 0; i < count; i++) {
        key_copy(keys + i * r.words, shared, r.words);
        rest[i] = ranks[i] - before;
        nodes[i] = node;
    }
    for (; step < r.steps + r.step_count; step++) {
        const psvn_field field = *step;
        for (size_t i = 0; i < count; i++) {
            taken[i] = field.mask == USUAL_MASK ? edge_to(r.edges, nodes[i], USUAL_MASK, rest[i])
                                                : edge_to(r.edges, nodes[i], field.mask, rest[i]);
        }
        for (size_t i = 0; i < count; i++) {
            keys[i * r.words + field.word] |= field_bits(field, taken[i] - nodes[i]);
            rest[i] -= r.edges[taken[i]] & RANK_MASK;
            nodes[i] = r.edges[taken[i]] >> RANK_BITS;
        }
    }
}
