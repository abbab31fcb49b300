// A solver plugin: breadth-first search that works on every puzzle.
//
//     cc -O2 -shared -fPIC $(pkg-config --cflags searchbench) simple_bfs.c -o simple_bfs.so
//     searchbench run --out mine --plugin ./simple_bfs.so --solvers simple-bfs,packed-bfs deals.gap
#include <searchbench/plugin.h>
#include <string.h>

typedef struct node {
    struct node *parent;
    struct node *next;     // In the queue, which holds every node ever made.
    struct node *child[2]; // In a binary tree that branches on the bits of a key's hash.
    int depth;
    sb_move move;
    uint64_t key[];
} node;

// Runs go on several threads at once, so all state lives here and none in globals.
typedef struct search {
    sb_run *run;
    size_t key_words;
    node *first;
    node *last;
    uint64_t stored;
} search;

// The link that points to the node with this key, or the empty one where it belongs.
static node **find(search *s, const uint64_t *key) {
    uint64_t hash = 0;
    for (size_t i = 0; i < s->key_words; i++) {
        hash = (hash ^ hash >> 32 ^ key[i]) * 0x9e3779b97f4a7c15;
    }
    node **link = &s->first;
    for (; *link && memcmp((*link)->key, key, s->key_words * sizeof *key) != 0; hash <<= 1) {
        link = &(*link)->child[hash >> 63];
    }
    return link;
}

// Memory from sb_alloc() counts towards peak_bytes, and is refused past --memory-limit.
static node *add(search *s, const uint64_t *key, node *parent, sb_move move) {
    node *added = sb_alloc(s->run, sizeof(node) + s->key_words * sizeof *key);
    if (added) {
        *added = (node){.parent = parent, .depth = parent ? parent->depth + 1 : 0, .move = move};
        memcpy(added->key, key, s->key_words * sizeof *key);
        if (s->last) {
            s->last->next = added;
        }
        s->last = added;
        sb_note_stored(s->run, ++s->stored);
    }
    return added;
}

// The harness replays these moves with the puzzle's plain rules.
static sb_status report_path(sb_run *run, const node *goal) {
    sb_move *moves = sb_solution(run, goal->depth);
    if (!moves) {
        return SB_MEMOUT;
    }
    for (; goal->parent; goal = goal->parent) {
        moves[goal->depth - 1] = goal->move;
    }
    return SB_SOLVED;
}

static sb_status explore(search *s, const sb_space *space) {
    for (node *at = s->first; at; at = at->next) {
        if (space->is_goal(space, at->key)) {
            return report_path(s->run, at);
        }
        if (!sb_may_expand(s->run)) { // Counts the expansion, and watches the time and node limits.
            sb_note_lower_bound(s->run, at->depth);
            return SB_TIMEOUT;
        }
        uint64_t keys[SB_MAX_SUCCESSORS * SB_MAX_KEY_WORDS];
        sb_move moves[SB_MAX_SUCCESSORS];
        size_t count = space->expand(space, at->key, keys, moves);
        sb_count_generated(s->run, count);
        for (size_t i = 0; i < count; i++) {
            const uint64_t *key = &keys[i * s->key_words];
            node **link = find(s, key);
            *link = *link ? *link : add(s, key, at, moves[i]);
            if (!*link) {
                return SB_MEMOUT;
            }
        }
    }
    return SB_UNSOLVABLE;
}

static sb_status solve(sb_run *run, const sb_space *space) {
    search s = {.run = run, .key_words = space->key_words};
    s.first = add(&s, space->start, NULL, 0);
    sb_status status = s.first ? explore(&s, space) : SB_MEMOUT;
    for (node *at = s.first, *next = NULL; at; at = next) {
        next = at->next;
        sb_free(run, at, sizeof(node) + s.key_words * sizeof *at->key);
    }
    return status;
}

static const sb_plugin_solver solver = {
    .name = "simple-bfs",
    .summary = "Breadth-first search with a node per state",
    .solve = solve,
};

const sb_plugin searchbench_plugin = {.abi = SB_PLUGIN_ABI, .solvers = &solver, .solver_count = 1};
