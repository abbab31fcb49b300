// Paths on a map of square cells, in eight directions and without cutting corners.
#ifndef SB_DOMAINS_GRID_H
#define SB_DOMAINS_GRID_H

#include "base/compiler.h"
#include "base/data_file.h"

#include <searchbench/problem.h>

#include <stdlib.h>
#include <string.h>

enum { GRID_MAX_SIDE = 16384, GRID_MOVES = 8, GRID_MOST_JUMPS = 128 };

// Their ratio is the square root of 2 to within 2e-12.
#define GRID_STRAIGHT ((sb_cost)470832)
#define GRID_DIAGONAL ((sb_cost)665857)

// A move goes east, and then round by south in eighths of a turn. The odd ones are diagonal.
static const int8_t grid_dx[GRID_MOVES] = {1, 1, 0, -1, -1, -1, 0, 1};
static const int8_t grid_dy[GRID_MOVES] = {0, 1, 1, 1, 0, -1, -1, -1};

typedef struct grid_place {
    int x, y;
} grid_place;

// The cells of an instance, and a board.
typedef struct grid_query {
    uint16_t x, y, goal_x, goal_y;
    uint64_t map; // Its digest.
} grid_query;

// A bit for each open cell, in lines that all run in one direction, with closed cells all round.
typedef struct grid_view {
    uint8_t *bits;
    size_t line_bytes;
    size_t bytes; // As many follow for the cells that end a jump: closed, or just past a corner.
} grid_view;

// Land and water do not join, so each is a map of its own.
typedef struct grid_layer {
    grid_view views[4]; // East, south, west and north. NULL bits if the map has no such cell.
    int width, height;
} grid_layer;

typedef struct grid_map {
    grid_layer land, water;
    uint64_t digest;
} grid_map;

extern const sb_domain sb_grid;

// Along a view's lines, and across them.
SB_INLINE grid_place place_in_view(const grid_layer *layer, int view, grid_place at) {
    grid_place turned = view % 2 == 0 ? at : (grid_place){at.y, at.x};
    int length = view % 2 == 0 ? layer->width : layer->height;
    return (grid_place){view < 2 ? turned.x : length - 1 - turned.x, turned.y};
}

SB_INLINE uint8_t *view_byte(const grid_view *view, grid_place at) {
    return view->bits + (size_t)(at.y + 1) * view->line_bytes + (size_t)(at.x + 8) / 8;
}

// At least 57 cells, from this one on. It may lie just outside the map.
SB_INLINE uint64_t view_bits(const grid_view *view, grid_place at) {
    uint64_t bits = 0;
    memcpy(&bits, view_byte(view, at), sizeof bits);
    return bits >> (at.x & 7);
}

SB_INLINE bool grid_is_open(const grid_layer *layer, grid_place at) {
    return layer->views->bits != NULL && (view_bits(layer->views, at) & 1) != 0;
}

// That of an open cell.
SB_INLINE const grid_layer *layer_at(const grid_map *map, grid_place at) {
    return grid_is_open(&map->water, at) ? &map->water : &map->land;
}

// A bit for each neighbour that is open, and one for each move that is legal.
SB_INLINE unsigned open_around(const grid_layer *layer, grid_place at) {
    unsigned above = view_bits(layer->views, (grid_place){at.x - 1, at.y - 1}) & 7;
    unsigned level = view_bits(layer->views, (grid_place){at.x - 1, at.y}) & 7;
    unsigned below = view_bits(layer->views, (grid_place){at.x - 1, at.y + 1}) & 7;
    return level >> 2 | (0x73516240U >> 4 * below & 7) << 1 | (level & 1) << 4 | above << 5;
}

SB_INLINE unsigned legal_among(unsigned open) {
    return open & (0x55 | (open << 1 & (open >> 1 | open << 7)));
}

SB_INLINE sb_cost octile(grid_place a, grid_place b) {
    int dx = abs(a.x - b.x);
    int dy = abs(a.y - b.y);
    return max_int(dx, dy) * GRID_STRAIGHT + min_int(dx, dy) * (GRID_DIAGONAL - GRID_STRAIGHT);
}

SB_INLINE sb_cost grid_move_cost(unsigned move) {
    return move % 2 == 0 ? GRID_STRAIGHT : GRID_DIAGONAL;
}

SB_INLINE grid_place grid_step(grid_place at, unsigned move, int steps) {
    return (grid_place){at.x + steps * grid_dx[move], at.y + steps * grid_dy[move]};
}

SB_INLINE uint64_t key_of_place(grid_place at) {
    return (uint64_t)at.y << 16 | (uint64_t)at.x;
}

SB_INLINE grid_place place_of_key(uint64_t key) {
    return (grid_place){(int)(key & UINT16_MAX), (int)(key >> 16)};
}

SB_INLINE grid_query query_of(const uint8_t *cells) {
    grid_query query;
    memcpy(&query, cells, sizeof query);
    return query;
}

// What one run knows.
typedef struct grid_trip {
    const grid_layer *layer;
    grid_place start, goal;
    int longest_jump;
    grid_query query;
} grid_trip;

// map.c. The first is a data_reader.
const void *sb_grid_read_map(const char *text, size_t length, sb_error *error);
const data_file *sb_grid_file(const sb_instance *instance);
void sb_grid_draw_path(FILE *out, const sb_instance *instance, const sb_answer *answer);

// terrain.c. A generated map is known by its name alone; NULL for any other name.
enum { TERRAIN_RANDOM, TERRAIN_ROOMS, TERRAIN_MAZE, TERRAINS, GRID_MOST_GENERATED = 8192 };
extern const char *const sb_grid_terrains[TERRAINS];
const data_file *sb_grid_generated(const char *name);
void sb_grid_generate(sb_random *random, int terrain, sb_instance *instance);
void sb_grid_mutate(sb_random *random, sb_instance *instance);

// scenario.c
bool sb_grid_load(const sb_domain *domain, const char *text, size_t length, const char *path,
                  sb_corpus *corpus, sb_decimal **answers, sb_error *error);
void sb_grid_write(FILE *out, const sb_instance *instances, size_t count, const sb_cost *costs);

// jumps.c. The first lists up to GRID_MOST_JUMPS states; the others are members of an sb_problem.
size_t sb_grid_jump(const grid_trip *trip, uint64_t key, const uint64_t *came_from,
                    uint64_t *children);
size_t sb_grid_expand_jumps(const sb_problem *problem, const sb_parent *parents, size_t count,
                            sb_block *children);
size_t sb_grid_spell_step(const sb_problem *problem, const uint64_t *from, const uint64_t *to,
                          sb_move *moves);

// astar.c and jump_astar.c
sb_status sb_grid_jump_astar(sb_run *run, const sb_problem *problem);
sb_status sb_grid_astar(sb_run *run, const sb_problem *problem);

#endif
