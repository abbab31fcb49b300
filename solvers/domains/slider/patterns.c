#include "domains/slider/patterns.h"

#include "domains/slider/slider.h"

#include <stdlib.h>
#include <string.h>

enum { CELL_OPEN = 1 }; // A pattern says nothing of this cell.

// A pattern written out: the content of each cell, and the cells that it has touched.
typedef struct draft {
    uint8_t board[SB_MAX_CELLS];
    uint64_t touched[SB_MAX_CELLS / 64];
    size_t sliders;
} draft;

static void set_cell(draft *d, int cell, uint8_t content) {
    d->sliders += (size_t)(content == CELL_SLIDER) - (d->board[cell] == CELL_SLIDER);
    d->board[cell] = content;
    d->touched[cell / 64] |= bit_at((size_t)cell % 64);
}

static uint32_t add_node(pattern_search *search, trie_node node) {
    trie_node *nodes = sb_reserve(search->run, search->nodes, &search->node_capacity,
                                  search->node_count + 1, sizeof *nodes);
    if (nodes == NULL) {
        return NO_PATTERN;
    }
    search->nodes = nodes;
    nodes[search->node_count] = node;
    return (uint32_t)search->node_count++;
}

static uint32_t child_node(pattern_search *search, uint32_t parent, size_t cell, uint8_t content) {
    uint32_t first = search->nodes[parent].first_child;
    for (uint32_t child = first; child != 0; child = search->nodes[child].next_sibling) {
        if (search->nodes[child].cell == cell && search->nodes[child].content == content) {
            return child;
        }
    }
    uint32_t child =
        add_node(search, (trie_node){0, first, parent, NO_PATTERN, (uint16_t)cell, content});
    if (child != NO_PATTERN) {
        search->nodes[parent].first_child = child;
    }
    return child;
}

// Sliders come before floor, and cells near the centre before those far from it. Few boards meet
// such conditions and many patterns share them, so a wrong branch of the trie is left at once.
static uint32_t condition_rank(int side, int cell, uint8_t content) {
    int distance = abs(cell % side - side / 2) + abs(cell / side - side / 2);
    return (uint32_t)((content * 2 * SLIDER_MAX_SIDE + distance) * SB_MAX_CELLS + cell);
}

// The trie's node for the draft, made if need be.
static uint32_t descend(pattern_search *search, const draft *d, int player) {
    const sb_instance *board = search->run->instance;
    uint32_t ranks[SB_MAX_CELLS];
    size_t count = 0;
    for (size_t word = 0; word * 64 < board->cell_count; word++) {
        for (uint64_t bits = d->touched[word]; bits != 0; bits &= bits - 1) {
            int cell = (int)(word * 64 + lowest_bit(bits));
            if (d->board[cell] == CELL_OPEN) {
                continue;
            }
            uint32_t rank = condition_rank(board->size, cell, d->board[cell]);
            size_t hole = count++;
            for (; hole > 0 && ranks[hole - 1] > rank; hole--) {
                ranks[hole] = ranks[hole - 1];
            }
            ranks[hole] = rank;
        }
    }
    uint32_t node = (uint32_t)player;
    for (size_t i = 0; i < count && node != NO_PATTERN; i++) {
        size_t cell = ranks[i] % SB_MAX_CELLS;
        node = child_node(search, node, cell, d->board[cell]);
    }
    return node;
}

// Adds the draft unless the board has too few sliders for it, or a pattern as near covers it.
static bool offer(pattern_search *search, const draft *d, int player, size_t after, int move) {
    search->run->generated++;
    if (d->sliders > search->sliders || sb_patterns_match(search, player, d->board) != NO_PATTERN) {
        return true;
    }
    uint32_t node = descend(search, d, player);
    slider_pattern *patterns = node == NO_PATTERN
                                   ? NULL
                                   : sb_reserve(search->run, search->patterns, &search->capacity,
                                                search->count + 1, sizeof *patterns);
    if (patterns == NULL) {
        return false;
    }
    search->patterns = patterns;
    search->nodes[node].pattern = (uint32_t)search->count;
    patterns[search->count++] = (slider_pattern){node, (uint32_t)after, (sb_move)move};
    return true;
}

static bool regress_swap(pattern_search *search, draft *d, int stop, size_t after, int move) {
    int from = slider_neighbour(search->run->instance->size, stop, move ^ 1);
    if (from < 0 || d->board[from] == CELL_FLOOR) {
        return true;
    }
    uint8_t was = d->board[from];
    set_cell(d, stop, CELL_SLIDER);
    set_cell(d, from, CELL_OPEN);
    bool offered = offer(search, d, from, after, move);
    set_cell(d, from, was);
    set_cell(d, stop, CELL_OPEN);
    return offered;
}

static bool regress_slides(pattern_search *search, draft *d, int stop, size_t after, int move) {
    int side = search->run->instance->size;
    int stopper = slider_neighbour(side, stop, move);
    if (stopper >= 0 && d->board[stopper] == CELL_FLOOR) {
        return true;
    }
    uint8_t stopper_was = stopper >= 0 ? d->board[stopper] : 0;
    if (stopper >= 0) {
        set_cell(d, stopper, CELL_SLIDER);
    }
    int path[SLIDER_MAX_SIDE] = {stop};
    uint8_t was[SLIDER_MAX_SIDE] = {CELL_OPEN};
    size_t length = 1;
    bool offered = true;
    for (int from = slider_neighbour(side, stop, move ^ 1);
         offered && from >= 0 && d->board[from] != CELL_SLIDER;
         from = slider_neighbour(side, from, move ^ 1)) {
        set_cell(d, path[length - 1], CELL_FLOOR);
        path[length] = from;
        was[length++] = d->board[from];
        set_cell(d, from, CELL_OPEN);
        offered = offer(search, d, from, after, move);
    }
    while (length-- > 0) {
        set_cell(d, path[length], was[length]);
    }
    if (stopper >= 0) {
        set_cell(d, stopper, stopper_was);
    }
    return offered;
}

static void clear_draft(draft *d, size_t cells) {
    memset(d->board, CELL_OPEN, cells);
    memset(d->touched, 0, sizeof d->touched);
    d->sliders = 0;
}

static bool regress(pattern_search *search, size_t pattern) {
    size_t cells = search->run->instance->cell_count;
    draft d;
    clear_draft(&d, cells);
    uint32_t node = search->patterns[pattern].node;
    for (; node >= cells; node = search->nodes[node].parent) {
        set_cell(&d, search->nodes[node].cell, search->nodes[node].content);
    }
    for (int move = 0; move < DIRECTIONS; move++) {
        if (!regress_swap(search, &d, (int)node, pattern, move) ||
            !regress_slides(search, &d, (int)node, pattern, move)) {
            return false;
        }
    }
    return true;
}

bool sb_patterns_grow(pattern_search *search) {
    size_t layer_end = search->count;
    for (size_t pattern = search->layer_start; pattern < layer_end; pattern++) {
        if (!sb_may_expand(search->run) || !regress(search, pattern)) {
            return false;
        }
    }
    search->layer_start = layer_end;
    return true;
}

uint32_t sb_patterns_match(const pattern_search *search, int player, const uint8_t *board) {
    const trie_node *nodes = search->nodes;
    uint32_t root = (uint32_t)player;
    uint32_t node = root;
    while (nodes[node].pattern == NO_PATTERN) {
        // Depth first, into the children whose condition holds.
        uint32_t next = nodes[node].first_child;
        while (next == 0 || board[nodes[next].cell] != nodes[next].content) {
            if (next != 0) {
                next = nodes[next].next_sibling;
            } else if (node == root) {
                return NO_PATTERN;
            } else {
                next = nodes[node].next_sibling;
                node = nodes[node].parent;
            }
        }
        node = next;
    }
    return nodes[node].pattern;
}

bool sb_patterns_open(pattern_search *search, sb_run *run) {
    const sb_instance *board = run->instance;
    *search = (pattern_search){.run = run, .sliders = sb_slider_count(board)};
    for (size_t cell = 0; cell < board->cell_count; cell++) {
        if (add_node(search, (trie_node){.pattern = NO_PATTERN}) == NO_PATTERN) {
            return false;
        }
    }
    draft anything;
    clear_draft(&anything, board->cell_count);
    return offer(search, &anything, slider_centre(board->size), NO_PATTERN, 0);
}

void sb_patterns_close(pattern_search *search) {
    sb_free(search->run, search->nodes, search->node_capacity * sizeof *search->nodes);
    sb_free(search->run, search->patterns, search->capacity * sizeof *search->patterns);
}
