// A seeded directed graph as a layered_space, with its distances by plain BFS.
#ifndef TESTS_SOLVERS_RANDOM_SPACE_H
#define TESTS_SOLVERS_RANDOM_SPACE_H

#include "fixtures.h"

#include "containers/key.h"
#include "containers/layered.h"

#include <stdlib.h>

enum { MOST_DISTANCES = 4096, NO_NODE = -1 };

typedef struct space_shape {
    size_t words;
    uint32_t nodes;
    uint32_t moves;
    uint32_t reach;  // How far ahead a move may lead; a short reach makes many thin layers.
    uint32_t starts; // The first nodes.
    unsigned spread; // Keys are node numbers times a number of so many bits, up to 64.
} space_shape;

typedef struct random_space {
    sb_problem problem;
    space_shape shape;
    uint64_t factor;
    uint64_t inverse;
    int64_t goal;
    int *distances; // Or NO_NODE.
    uint64_t sizes[MOST_DISTANCES];
    size_t depth;
    uint64_t *starts;
    census_space space;
} random_space;

// One move in eight leads back to any earlier node, and so to a layer of any age.
static inline uint32_t node_after(const random_space *s, uint32_t node, size_t move) {
    uint64_t hash = key_hash((const uint64_t[]){s->factor, node, move}, 3) >> 16;
    uint64_t ahead = (node + 1 + hash / 8 % s->shape.reach) % s->shape.nodes;
    return (uint32_t)(hash % 8 == 0 ? hash / 8 % (node + 1) : ahead);
}

// Node 0 has all bits set and the last node none, which no code may take for a mark.
static inline void pack_node(const random_space *s, uint32_t node, uint64_t *key) {
    bool last = node + 1 == s->shape.nodes;
    for (size_t i = 0; i < s->shape.words; i++) {
        key[i] = last ? 0 : ~((node >> (3 * i % 19)) * s->factor);
    }
}

static inline uint32_t unpack_node(const random_space *s, const uint64_t *key) {
    return *key == 0 ? s->shape.nodes - 1 : (uint32_t)(~*key * s->inverse);
}

static inline size_t expand_nodes(const sb_problem *problem, const uint64_t *keys, size_t count,
                                  uint64_t *children) {
    const random_space *s = (const random_space *)problem;
    for (size_t i = 0; i < count * s->shape.moves; i++) {
        uint32_t node = unpack_node(s, keys + i / s->shape.moves * s->shape.words);
        pack_node(s, node_after(s, node, i % s->shape.moves), children + i * s->shape.words);
    }
    return count * s->shape.moves;
}

static inline size_t find_goal_node(const sb_problem *problem, const uint64_t *keys, size_t count) {
    const random_space *s = (const random_space *)problem;
    size_t i = 0;
    while (i < count && unpack_node(s, keys + i * s->shape.words) != s->goal) {
        i++;
    }
    return i;
}

static inline bool find_node_move(const sb_problem *problem, const uint64_t *parent,
                                  const uint64_t *child, sb_step *step) {
    sb_move *move = step->moves;
    step->length = 1;
    const random_space *s = (const random_space *)problem;
    for (*move = 0; *move < s->shape.moves; ++*move) {
        if (node_after(s, unpack_node(s, parent), *move) == unpack_node(s, child)) {
            return true;
        }
    }
    return false;
}

static inline void measure_distances(random_space *s) {
    uint32_t *queue = test_calloc(s->shape.nodes, sizeof *queue);
    size_t end = 0;
    for (uint32_t node = 0; node < s->shape.nodes; node++) {
        s->distances[node] = node < s->shape.starts ? 0 : NO_NODE;
        queue[node] = node;
        end += node < s->shape.starts;
    }
    for (size_t head = 0; head < end; head++) {
        int distance = s->distances[queue[head]];
        assert_true(distance < MOST_DISTANCES);
        s->sizes[distance]++;
        s->depth = (size_t)distance + 1;
        for (size_t move = 0; move < s->shape.moves; move++) {
            uint32_t next = node_after(s, queue[head], move);
            if (s->distances[next] == NO_NODE) {
                s->distances[next] = distance + 1;
                queue[end++] = next;
            }
        }
    }
    test_free(queue);
}

static inline random_space *draw_space(space_shape shape, uint64_t seed) {
    random_space *s = test_calloc(1, sizeof *s);
    s->shape = shape;
    s->goal = NO_NODE;
    s->inverse = s->factor = key_hash(&seed, 1) >> (64 - shape.spread) | 1;
    for (int step = 0; step < 5; step++) {
        s->inverse *= 2 - s->factor * s->inverse;
    }
    s->distances = test_calloc(shape.nodes, sizeof *s->distances);
    s->starts = test_calloc(shape.starts * shape.words, sizeof *s->starts);
    for (uint32_t node = 0; node < shape.starts; node++) {
        pack_node(s, node, s->starts + node * shape.words);
    }
    s->problem = (sb_problem){.key_words = shape.words,
                              .start = s->starts,
                              .expand_keys = expand_nodes,
                              .most_moves = shape.moves,
                              .find_goal = find_goal_node,
                              .find_step = find_node_move};
    s->space = (census_space){&s->problem, false, s->starts, shape.starts, s->factor};
    measure_distances(s);
    return s;
}

static inline void free_space(random_space *s) {
    test_free(s->distances);
    test_free(s->starts);
    test_free(s);
}

#endif
