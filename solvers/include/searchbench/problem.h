// An instance as every algorithm sees it, built in or from a plugin: a graph that is expanded and
// estimated a block of states at a time, so that one call serves many states.
//
// containers.h has the store, the queue and the frontier that go with it.
#ifndef SEARCHBENCH_PROBLEM_H
#define SEARCHBENCH_PROBLEM_H

#include "plugin2.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SB_BLOCK_PARENTS 256 // No problem's `block_parents` is more.
#define SB_BLOCK_STATES 1280 // Both include room for a kernel to scribble on.
#define SB_BLOCK_WORDS 33280
#define SB_STEP_MOVES 7

// A state that is to be expanded.
typedef struct sb_parent {
    const uint64_t *key;
    const uint64_t *came_from; // The child with this key is left out. NULL leaves out none.
    sb_cost cost;              // Of the way here.
    uint32_t name;             // Any number, by which the children will know it.
    uint32_t history;          // For expand_unrepeated(): its own as a child, or 0 to start afresh.
} sb_parent;

// What a block knows of one state beside its key.
typedef struct sb_state {
    sb_cost cost;
    sb_cost estimate; // SB_NEVER at a dead end. This and `is_goal` come from estimate().
    uint32_t parent;  // Its name.
    uint32_t history; // What the puzzle notes of the way here. estimate() needs that, or 0.
    bool is_goal;
} sb_state;

// A place in a queue.
typedef struct sb_rank {
    sb_cost priority;
    sb_cost tie;
} sb_rank;

// It is large, so keep one for each thread and use it again and again.
typedef struct sb_block {
    size_t count;
    sb_state states[SB_BLOCK_STATES];
    sb_rank ranks[SB_BLOCK_STATES]; // For the algorithm to fill in; see sb_frontier_push().
    uint64_t keys[SB_BLOCK_WORDS];  // End to end.

    // Private: where the states belong in a frontier.
    uint64_t hashes[SB_BLOCK_STATES];
    uint32_t *vacancies[SB_BLOCK_STATES];
} sb_block;

// The way from a state to a child. Under a pruning rule it may be more than one move.
typedef struct sb_step {
    uint8_t length;
    sb_move moves[SB_STEP_MOVES];
} sb_step;

// A key is `key_words` words; equal boards have equal keys, and only they. Any number of threads
// may call these functions at once. The struct may gain members at its end.
struct sb_problem {
    const sb_instance *instance;
    size_t key_words;
    const uint64_t *start;
    sb_cost least_cost; // Of any move; it may be 0.
    sb_cost most_cost;  // Of any move; SB_MOST_COST if that is not known.
    bool is_acyclic;    // No play returns to a state.

    // Fills the block with the children of at most `block_parents` states, in order, as far as the
    // run's pruning rules leave them. Returns how many were generated, with those that went back.
    size_t (*expand)(const sb_problem *problem, const sb_parent *parents, size_t count,
                     sb_block *children);
    size_t block_parents;
    size_t most_children; // Of one state.

    // Fills in `estimate` and `is_goal`, by the run's heuristic. It may stop raising an estimate
    // once that and the state's cost add up to more than `enough`; SB_NEVER asks for it in full.
    // One that is not consistent may rest on the `history`. It is then a lower bound where the way
    // here begins a cheapest solution, which is all that a search with reopening needs.
    void (*estimate)(const sb_problem *problem, const uint64_t *keys, sb_state *states,
                     size_t count, sb_cost enough);

    // For a search that needs no costs, estimates or pruning: writes the keys of the children of
    // any number of keys, and returns how many they are. `children` needs room for `most_moves`
    // keys for each, and for `spare_keys` more.
    size_t (*expand_keys)(const sb_problem *problem, const uint64_t *keys, size_t count,
                          uint64_t *children);
    size_t most_moves; // From one state.
    size_t spare_keys;
    // The position of the first goal, or `count`.
    size_t (*find_goal)(const sb_problem *problem, const uint64_t *keys, size_t count);

    // One state's moves, with no pruning. Each array needs room for `most_moves`.
    size_t (*list_moves)(const sb_problem *problem, const uint64_t *key, uint64_t *children,
                         sb_move *moves, sb_cost *costs);
    // The cheapest step from one state to another; false if there is none.
    bool (*find_step)(const sb_problem *problem, const uint64_t *from, const uint64_t *to,
                      sb_step *step);
    void (*unpack)(const sb_problem *problem, const uint64_t *key, uint8_t *board);

    // The same graph with its moves reversed, from the one goal state; NULL if there is none such.
    // It names no moves and has no pruning. A solver with SB_TWO_WAY always gets it, with estimates
    // of the cost from the start.
    const sb_problem *backward;

    // Optional, for depth-first search with SB_SKIPS_REPEATS: expand(), less the moves that end a
    // sequence for which another is as good. It fills in the children's `history`.
    size_t (*expand_unrepeated)(const sb_problem *problem, const sb_parent *parents, size_t count,
                                sb_block *children);

    // The distance to go: about how many moves lie between each state and a goal. It gets the
    // states as estimate() left them. Where every move costs 1 it is the estimate. If neither the
    // heuristic nor the puzzle gives one, the estimate over the cheapest move stands in.
    void (*count_moves)(const sb_problem *problem, const uint64_t *keys, const sb_state *states,
                        size_t count, sb_cost *moves);

    // Optional, where a step can be too long for an sb_step: writes its moves, unless `moves` is
    // NULL, and returns how many they are.
    size_t (*spell_step)(const sb_problem *problem, const uint64_t *from, const uint64_t *to,
                         sb_move *moves);
};

// Counts up to `wanted` expansions, and returns how many may go ahead. It is 0 at a limit.
size_t sb_claim(sb_run *run, size_t wanted);
// Gives back expansions that were claimed but not made.
void sb_unclaim(sb_run *run, size_t unused);
uint64_t sb_expansions(const sb_run *run); // So far.
// How many states to expand together now: at least 1, and at most `largest`. Batches let look-ups
// overlap but stray from a best-first order, so they grow only as the square root of the search.
size_t sb_batch_size(const sb_run *run, const sb_problem *problem, size_t largest);
// What to return when one of our functions has failed: the limit that it met.
sb_status sb_failure(const sb_run *run);
// What to return when the solver itself has gone wrong. The run is recorded as crashed.
sb_status sb_crash(sb_run *run, const char *cause);
// What to return when the search ends with neither a solution nor a proof. The run is `unknown`.
sb_status sb_give_up(sb_run *run);

// Announces the solution that the run has just made, and lets the search go on. The best one is
// kept if a limit then ends the run. Returns its cost by a replay, which is outside the run's time.
sb_cost sb_announce_solution(sb_run *run);

// No solution costs less than this.
void sb_note_least_cost(sb_run *run, sb_cost bound);
// Makes the run's solution of the states on its way, from the start to a goal. Return the result.
sb_status sb_solution_through(sb_run *run, const sb_problem *problem, const uint64_t *const *keys,
                              size_t count);

#ifdef __cplusplus
}
#endif

#endif
