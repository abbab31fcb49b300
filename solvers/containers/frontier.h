// The two halves of sb_frontier_expand(), for frontiers that share a search and hand each other
// their children. Those name a state as its number * peer_count + the place of its frontier.
#ifndef SB_CONTAINERS_FRONTIER_H
#define SB_CONTAINERS_FRONTIER_H

#include <searchbench/containers.h>

// Closes those of the states that are open, makes them parents, and returns how many they are.
size_t sb_frontier_close_states(const sb_frontier *frontier, const uint32_t *numbers, size_t count,
                                sb_parent *parents);
// Leaves in the block the states that are new or cheaper than before, and estimates them.
bool sb_frontier_sift(sb_frontier *frontier, sb_block *block);

#endif
