// The lines of words in a file of tiles: its shape, goal and cost, and titles.
#ifndef SB_DOMAINS_TILES_HEADER_H
#define SB_DOMAINS_TILES_HEADER_H

#include "base/text.h"
#include "domains/tiles/tiles.h"

// Reads up to the next board. Once `settled`, a choice may only be repeated, as where two files
// were joined.
bool sb_tiles_read_header(text_reader *reader, tiles_choices *choices, bool settled,
                          sb_error *error);

#endif
