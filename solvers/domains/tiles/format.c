// Sliding tiles as text: one instance a line, optionally after its number.
#include "domains/tiles/tiles.h"

#include "base/text.h"

static bool fill_board(sb_instance *board, const int *tiles, sb_error *error) {
    int highest = (int)board->cell_count - 1;
    bool seen[TILES_MAX_CELLS] = {false};
    for (int cell = 0; cell <= highest; cell++) {
        int tile = tiles[cell];
        if (tile < 0 || tile > highest) {
            return sb_fail(error, board->line, "%d is not a tile: they are 0 (the blank) to %d",
                           tile, highest);
        }
        if (seen[tile]) {
            return sb_fail(error, board->line, "tile %d is repeated, so another is missing", tile);
        }
        seen[tile] = true;
        board->cells[cell] = (uint8_t)tile;
    }
    return true;
}

// `numbered` is -1 until the first line settles it. Holding the rest to that stops a line that has
// lost a tile from passing for one without a number.
static bool parse_line(text_reader *reader, int *numbered, sb_corpus *corpus, sb_error *error) {
    int numbers[TILES_MAX_CELLS + 1] = {0};
    size_t count = 0;
    do {
        int number = 0;
        if (!sb_text_number(reader, "a tile", &number, error)) {
            return false;
        }
        numbers[count < TILES_MAX_CELLS ? count : TILES_MAX_CELLS] = number;
        count++;
    } while (!sb_text_at_line_end(reader));

    int side = count < TILES_MAX_CELLS ? TILES_MIN_SIDE : TILES_MAX_SIDE;
    size_t extra = count - (size_t)side * (size_t)side;
    if (extra > 1) {
        return sb_fail(error, reader->line,
                       "the line has %zu numbers, but an instance is 9 or 16 tiles on one line, "
                       "optionally after its number",
                       count);
    }
    if (*numbered >= 0 && *numbered != (int)extra) {
        return sb_fail(error, reader->line,
                       "the line has %zu numbers, but the lines before it %s an instance number",
                       count, *numbered ? "start with" : "do not start with");
    }
    *numbered = (int)extra;
    sb_instance *board = sb_corpus_append(corpus, &sb_tiles, side, reader->line, error);
    return board != NULL && fill_board(board, numbers + extra, error);
}

bool sb_tiles_parse(const char *text, size_t length, sb_corpus *corpus, sb_error *error) {
    text_reader reader = sb_text_open(text, length);
    int numbered = -1;
    do {
        if (!parse_line(&reader, &numbered, corpus, error)) {
            return false;
        }
    } while (!sb_text_at_end(&reader));
    return true;
}

void sb_tiles_write_corpus(FILE *out, const sb_instance *instances, size_t count) {
    for (const sb_instance *board = instances; board < instances + count; board++) {
        for (size_t cell = 0; cell < board->cell_count; cell++) {
            fprintf(out, "%d%c", board->cells[cell], cell + 1 == board->cell_count ? '\n' : ' ');
        }
    }
}

void sb_tiles_write_move(FILE *out, const sb_instance *instance, sb_move move) {
    static const char *const names[BLANK_MOVES] = {"up", "left", "right", "down"};
    (void)instance;
    fputs(move < BLANK_MOVES ? names[move] : "?", out);
}

void sb_tiles_draw(FILE *out, const sb_instance *instance, const uint8_t *board) {
    for (size_t cell = 0; cell < instance->cell_count; cell++) {
        if (board[cell] == 0) {
            fputs(" .", out);
        } else {
            fprintf(out, "%2d", board[cell]);
        }
        fputc((cell + 1) % (size_t)instance->size == 0 ? '\n' : ' ', out);
    }
}
