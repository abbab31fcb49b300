// Dijkstra's search from the goal, one cost at a time, with a bit for each ordering of each node.
//
// A ring of layers holds the orderings that are due at the next few costs. A placement only writes
// to its own nodes, reading what its neighbours have just settled, so threads share nothing. A move
// along a row keeps the ordering, and at unit cost it carries 64 states at a time.
#include "domains/tiles/database.h"

#include "base/shared_table.h"
#include "domains/tiles/placements.h"

#include <stdatomic.h>
#include <string.h>

enum { MAX_WORDS = (MAX_ORDERINGS + 63) / 64, PLACEMENTS_PER_TASK = 128, DISTANCE_BITS = 16 };

// Where in `settled` a node's newest orderings are listed.
typedef struct span {
    uint32_t first;
    uint32_t count;
} span;

typedef struct database_search {
    const tiles_grid *grid;
    const planned_group *group;
    const placement_graph *graph;
    uint8_t *entries;
    size_t words; // Of one node's orderings.
    size_t layer_count;
    uint64_t *seen;
    uint64_t *layers;
    bool *occupied; // For each layer, which of its nodes may have a bit set.
    span *spans;
    uint16_t *settled; // Has room for every state, but only those of one cost are ever touched.
    atomic_size_t *settled_count;
    size_t cost;
    size_t current;              // The layer of `cost`.
    size_t due[MAX_GROUP_TILES]; // By slot: the layer that a move of its tile leads to.
    // By cell and slot: the tile's part of an index, above its part of the Manhattan distance.
    uint64_t terms[PACKED_CELLS][MAX_GROUP_TILES];
    uint32_t *skipped; // By ordering: what a dense index leaves out.
} database_search;

static uint64_t *orderings_at(const database_search *s, size_t layer, size_t node) {
    return s->layers + (layer * s->graph->node_count + node) * s->words;
}

static bool *occupied_at(const database_search *s, size_t layer, size_t node) {
    return s->occupied + layer * s->graph->node_count + node;
}

static size_t list_bits(const uint64_t *bits, size_t words, uint16_t *list) {
    size_t count = 0;
    for (size_t word = 0; word < words; word++) {
        for (uint64_t left = bits[word]; left != 0; left &= left - 1) {
            list[count++] = (uint16_t)(word * 64 + lowest_bit(left));
        }
    }
    return count;
}

// An entry gets the cost at which its ordering first turns up in any region.
SB_INLINE void write_entries(const database_search *s, const placement *here, size_t positions,
                             const uint64_t *fresh) {
    static const uint64_t no_tile[MAX_GROUP_TILES];
    const uint64_t *terms[MAX_GROUP_TILES];
    cell_set cells = here->covered;
    for (size_t position = 0; position < positions; position++, cells &= cells - 1) {
        terms[position] = cells != 0 ? s->terms[lowest_bit(cells)] : no_tile;
    }
    uint64_t unknown[MAX_WORDS];
    for (size_t word = 0; word < s->words; word++) {
        unknown[word] = fresh[word];
        for (size_t region = 0; region < here->region_count; region++) {
            unknown[word] &= ~s->seen[(here->first_node + region) * s->words + word];
        }
    }
    uint16_t list[MAX_ORDERINGS];
    size_t count = list_bits(unknown, s->words, list);
    const placement_graph *graph = s->graph;
    const uint32_t *skipped = s->skipped;
    uint8_t *entries = s->entries;
    size_t cost = s->cost;
    for (size_t i = 0; i < count; i++) {
        uint64_t sum = 0;
        for (size_t position = 0; position < positions; position++) {
            sum += terms[position][graph->orderings[list[i]][position]];
        }
        entries[(sum >> DISTANCE_BITS) - skipped[list[i]]] =
            (uint8_t)min_size((cost - (uint16_t)sum) / 2, UINT8_MAX);
    }
}

// Leaves only new states in the current layer, and lists them.
static void settle_node(const database_search *s, const placement *here, size_t node) {
    uint64_t *fresh = orderings_at(s, s->current, node);
    uint64_t *seen = s->seen + node * s->words;
    for (size_t word = 0; word < s->words; word++) {
        fresh[word] &= ~seen[word];
    }
    uint16_t list[MAX_ORDERINGS];
    size_t count = list_bits(fresh, s->words, list);
    if (count == 0) {
        return;
    }
    if (is_dense(s->group)) {
        write_entries(s, here, MAX_GROUP_TILES, fresh);
    } else {
        write_entries(s, here, MAX_SPARSE_TILES, fresh);
    }
    for (size_t word = 0; word < s->words; word++) {
        seen[word] |= fresh[word];
    }
    size_t first = atomic_fetch_add(s->settled_count, count);
    memcpy(s->settled + first, list, count * sizeof *list);
    s->spans[node] = (span){(uint32_t)first, (uint32_t)count};
}

// What a layer holds from earlier rounds of the ring has all been seen, so it is never cleared.
static void settle(const database_search *s, const placement *here) {
    for (size_t node = here->first_node; node < here->first_node + here->region_count; node++) {
        s->spans[node].count = 0;
        if (*occupied_at(s, s->current, node)) {
            *occupied_at(s, s->current, node) = false;
            settle_node(s, here, node);
        }
    }
}

static void arrive_at_unit_cost(const database_search *s, arrival move, size_t node) {
    uint64_t *target = orderings_at(s, s->due[0], node);
    *occupied_at(s, s->due[0], node) = true;
    if (move.from == move.to) {
        const uint64_t *source = orderings_at(s, s->current, move.source);
        for (size_t word = 0, words = s->words; word < words; word++) {
            target[word] |= source[word];
        }
        return;
    }
    const uint16_t *reordered = s->graph->reordered[move.from][move.to];
    span source = s->spans[move.source];
    const uint16_t *list = s->settled + source.first;
    for (size_t i = 0; i < source.count; i++) {
        target[reordered[list[i]] / 64] |= bit_at(reordered[list[i]] % 64);
    }
}

static void arrive_by_weight(const database_search *s, arrival move, size_t node) {
    const uint16_t *reordered = s->graph->reordered[move.from][move.to];
    span source = s->spans[move.source];
    const uint16_t *list = s->settled + source.first;
    for (size_t i = 0; i < source.count; i++) {
        size_t layer = s->due[s->graph->orderings[list[i]][move.from]];
        orderings_at(s, layer, node)[reordered[list[i]] / 64] |= bit_at(reordered[list[i]] % 64);
        *occupied_at(s, layer, node) = true;
    }
}

static void arrive(const database_search *s, const placement *here) {
    for (const arrival *move = here->arrivals; move < here->arrivals + here->arrival_count;
         move++) {
        if (s->spans[move->source].count == 0) {
            continue;
        }
        if (s->grid->heavy) {
            arrive_by_weight(s, *move, here->first_node + move->region);
        } else {
            arrive_at_unit_cost(s, *move, here->first_node + move->region);
        }
    }
}

// Returns how many states have this cost.
static size_t search_cost(database_search *s, size_t cost, int threads) {
    _Alignas(64) atomic_size_t settled_count = 0;
    s->settled_count = &settled_count;
    s->cost = cost;
    s->current = cost % s->layer_count;
    for (int slot = 0; slot < s->group->tile_count; slot++) {
        s->due[slot] = (cost + s->grid->weight[s->group->tiles[slot]]) % s->layer_count;
    }
    const placement_graph *graph = s->graph;
#pragma omp parallel num_threads(threads)
    {
#pragma omp for schedule(dynamic, PLACEMENTS_PER_TASK)
        for (size_t i = 0; i < graph->placement_count; i++) {
            settle(s, &graph->placements[i]);
        }
#pragma omp for schedule(dynamic, PLACEMENTS_PER_TASK) nowait
        for (size_t i = 0; i < graph->placement_count; i++) {
            arrive(s, &graph->placements[i]);
        }
    }
    s->settled_count = NULL;
    return settled_count;
}

// False if its time ran out.
static bool search(database_search *s, int threads, build_share share) {
    double states = (double)(s->graph->node_count * s->graph->ordering_count);
    *orderings_at(s, 0, s->graph->goal_node) = 1;
    *occupied_at(s, 0, s->graph->goal_node) = true;
    size_t settled = 0;
    for (size_t cost = 0, last_found = 0; cost < last_found + s->layer_count; cost++) {
        if (!sb_table_may_go_on()) {
            return false;
        }
        size_t count = search_cost(s, cost, threads);
        last_found = count != 0 ? cost : last_found;
        settled += count;
        if (share.name != NULL && count != 0 && (double)settled < states) {
            sb_table_progress(share.name, share.start + share.width * (double)settled / states);
        }
    }
    return true;
}

static void weigh_tiles(database_search *s) {
    for (int slot = 0; slot < s->group->tile_count; slot++) {
        uint64_t unit = sb_tiles_slot_unit(s->group, slot) << DISTANCE_BITS;
        int tile = s->group->tiles[slot];
        int weight = s->grid->weight[tile];
        s->layer_count = max_size(s->layer_count, (size_t)weight + 1);
        for (int cell = 0; cell < s->grid->cells; cell++) {
            s->terms[cell][slot] =
                unit * (uint64_t)cell + (uint64_t)(weight * grid_distance(s->grid, cell, tile));
        }
    }
}

static void count_skipped(const database_search *s) {
    for (size_t ordering = 0; is_dense(s->group) && ordering < s->graph->ordering_count;
         ordering++) {
        const uint8_t *slots = s->graph->orderings[ordering];
        for (int position = 0; position < s->group->tile_count; position++) {
            uint32_t unit = (uint32_t)sb_tiles_slot_unit(s->group, slots[position]);
            for (int earlier = 0; earlier < position; earlier++) {
                s->skipped[ordering] += slots[earlier] > slots[position] ? unit : 0;
            }
        }
    }
}

bool sb_tiles_build_database(uint8_t *entries, const tiles_grid *grid, const planned_group *group,
                             int threads, build_share share) {
    placement_graph *graph = sb_placements_open(grid, group, threads);
    if (graph == NULL) {
        return false;
    }
    database_search s = {.grid = grid,
                         .group = group,
                         .graph = graph,
                         .entries = entries,
                         .words = (graph->ordering_count + 63) / 64,
                         .layer_count = 1};
    weigh_tiles(&s);
    sb_run run;
    sb_table_open_run(&run);
    size_t nodes = graph->node_count;
    const size_t bytes[] = {nodes * s.words * sizeof *s.seen,
                            s.layer_count * nodes * s.words * sizeof *s.layers,
                            s.layer_count * nodes * sizeof *s.occupied,
                            nodes * sizeof *s.spans,
                            nodes * graph->ordering_count * sizeof *s.settled,
                            graph->ordering_count * sizeof *s.skipped};
    void *blocks[SB_COUNT_OF(bytes)];
    bool built = true;
    for (size_t i = 0; i < SB_COUNT_OF(bytes); i++) {
        built &= (blocks[i] = sb_alloc_zeroed(&run, bytes[i])) != NULL;
    }
    if (built) {
        s.seen = blocks[0];
        s.layers = blocks[1];
        s.occupied = blocks[2];
        s.spans = blocks[3];
        s.settled = blocks[4];
        s.skipped = blocks[5];
        count_skipped(&s);
        built = search(&s, threads, share);
    }
    for (size_t i = 0; i < SB_COUNT_OF(bytes); i++) {
        sb_free(&run, blocks[i], bytes[i]);
    }
    sb_placements_close(graph);
    return built;
}
