// Builds one group's pattern database.
#ifndef SB_DOMAINS_TILES_DATABASE_H
#define SB_DOMAINS_TILES_DATABASE_H

#include "domains/tiles/views.h"

// The part of a table's progress bar that one database takes. No name shows no progress.
typedef struct build_share {
    const char *name;
    double start;
    double width;
} build_share;

// Fills the group's zeroed entries; false if memory runs out.
bool sb_tiles_build_database(uint8_t *entries, const tiles_grid *grid, const planned_group *group,
                             int threads, build_share share);

#endif
