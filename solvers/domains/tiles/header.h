// The lines of words in a file of tiles: its shape, goal and cost, and titles.
#ifndef SB_DOMAINS_TILES_HEADER_H
#define SB_DOMAINS_TILES_HEADER_H

#include "base/text.h"
#include "domains/tiles/tiles.h"

// Moves past words such as "Goal state:", if a board comes next.
typedef enum board_label { LABEL_NONE, LABEL_START, LABEL_GOAL } board_label;
board_label sb_tiles_read_label(text_reader *reader);

// Reads up to the next board, or its label. Once `settled`, a choice may only be repeated, as where
// two files were joined.
bool sb_tiles_read_header(text_reader *reader, tiles_choices *choices, bool settled,
                          sb_error *error);

#endif
