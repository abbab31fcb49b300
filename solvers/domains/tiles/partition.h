// Which tiles share a pattern database.
#ifndef SB_DOMAINS_TILES_PARTITION_H
#define SB_DOMAINS_TILES_PARTITION_H

#include "domains/tiles/views.h"

// Two partitions into groups of at most `most_tiles`, where 0 leaves the choice to the board.
view_plan sb_tiles_plan_patterns(const sb_instance *board, int most_tiles);

#endif
