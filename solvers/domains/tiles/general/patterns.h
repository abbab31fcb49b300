// Additive pattern databases for any goal and any costs. They leave the blank out, so a tile may
// move to any free cell beside it. A group is the next few tiles in the goal.
#ifndef SB_DOMAINS_TILES_GENERAL_PATTERNS_H
#define SB_DOMAINS_TILES_GENERAL_PATTERNS_H

#include "domains/tiles/tiles.h"

typedef struct general_patterns {
    uint32_t group_count;
    uint32_t group_entries;
    uint8_t group_of[TILES_MAX_CELLS]; // By tile.
    uint32_t unit[TILES_MAX_CELLS]; // A group's index is the sum of its tiles' cells times these.
    sb_cost entries[];
} general_patterns;

extern const sb_table_recipe sb_tiles_general_patterns;

#endif
