// Backward search for Link Slider, whose goal is a set of states.
//
// A pattern names the player's cell, cells that must hold a slider and cells that must be floor.
// It stands for every state that agrees with it, and all of those reach the goal by the same moves.
// Patterns live in a trie of these conditions, which answers whether one of them covers a state or
// another pattern.
#ifndef SB_DOMAINS_SLIDER_PATTERNS_H
#define SB_DOMAINS_SLIDER_PATTERNS_H

#include "base/run.h"

#define NO_PATTERN UINT32_MAX

typedef struct trie_node {
    uint32_t first_child; // 0 for none, since node 0 is a root.
    uint32_t next_sibling;
    uint32_t parent;
    uint32_t pattern; // The one that ends here.
    uint16_t cell;
    uint8_t content; // What the cell must hold.
} trie_node;

typedef struct slider_pattern {
    uint32_t node;
    uint32_t after; // The pattern that `move` leads into.
    sb_move move;
} slider_pattern;

typedef struct pattern_search {
    sb_run *run;
    size_t sliders;
    trie_node *nodes; // The first are the roots, one for each cell of the player.
    size_t node_count;
    size_t node_capacity;
    slider_pattern *patterns;
    size_t count;
    size_t capacity;
    size_t layer_start;
} pattern_search;

// Starts with the goal's pattern. Close the search even if this fails.
bool sb_patterns_open(pattern_search *search, sb_run *run);
void sb_patterns_close(pattern_search *search);
// Adds the patterns that are one move farther from the goal than the last layer.
bool sb_patterns_grow(pattern_search *search);
// A pattern whose every condition holds on `board`, or NO_PATTERN.
uint32_t sb_patterns_match(const pattern_search *search, int player, const uint8_t *board);

#endif
