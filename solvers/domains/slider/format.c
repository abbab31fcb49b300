// Link Slider's boards as text: N, which may be left out, then the digits on one line or as N rows.
#include "domains/slider/slider.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

// Adds the next line's digits to the board and counts them, also those that do not fit.
static bool parse_line(text_reader *reader, sb_instance *board, size_t *filled, size_t *player_line,
                       sb_error *error) {
    do {
        sb_text_word(reader);
        for (size_t i = 0; i < reader->word_length; i++, ++*filled) {
            int cell = reader->word[i] - '0';
            if (cell != CELL_PLAYER && cell != CELL_SLIDER && cell != CELL_FLOOR) {
                reader->word += i;
                reader->word_length = 1;
                return sb_text_unexpected(reader, "0 (player), 2 (slider) or 3 (floor)", error);
            }
            if (*filled >= board->cell_count) {
                continue;
            }
            if (cell == CELL_PLAYER && *player_line != 0) {
                return sb_fail(error, reader->line,
                               "the board has two players (0); the first is on line %zu",
                               *player_line);
            }
            *player_line = cell == CELL_PLAYER ? reader->line : *player_line;
            board->cells[*filled] = (uint8_t)cell;
        }
    } while (!sb_text_at_line_end(reader));
    return true;
}

static bool parse_board(text_reader *reader, sb_instance *board, sb_error *error) {
    size_t side = (size_t)board->size;
    size_t player_line = 0;
    for (size_t filled = 0; filled < board->cell_count;) {
        size_t before = filled;
        if (sb_text_at_end(reader)) {
            return sb_fail(error, reader->line, "the board ends after %zu of its %zu cells", filled,
                           board->cell_count);
        }
        if (!parse_line(reader, board, &filled, &player_line, error)) {
            return false;
        }
        if (filled - before != side && (before != 0 || filled != board->cell_count)) {
            return sb_fail(error, reader->line,
                           "wrong length: the line has %zu cells, but a board of side %zu needs "
                           "%zu in each row, or all %zu on one line",
                           filled - before, side, side, board->cell_count);
        }
    }
    return player_line != 0 || sb_fail(error, reader->line, "the board has no player (0)");
}

static bool read_side(text_reader *reader, int *side, sb_error *error) {
    return sb_text_number(reader, "a board's side", side, error) &&
           ((*side >= 1 && *side <= SLIDER_MAX_SIDE) ||
            sb_fail(error, reader->line, "a board's side must be 1 to %d, not %d", SLIDER_MAX_SIDE,
                    *side));
}

static size_t measure_line(text_reader *reader, bool *has_player) {
    size_t cells = 0;
    *has_player = false;
    while (sb_text_word(reader)) {
        cells += reader->word_length;
        *has_player |= memchr(reader->word, '0' + CELL_PLAYER, reader->word_length) != NULL;
        if (sb_text_at_line_end(reader)) {
            break;
        }
    }
    return cells;
}

// The next line is a whole board if it could be one and the line after it is not its second row,
// which would be as long and have no player.
static bool infer_side(text_reader *reader, int *side, sb_error *error) {
    text_reader ahead = *reader;
    bool has_player = false;
    size_t cells = measure_line(&ahead, &has_player);
    size_t root = 1;
    while (root < SLIDER_MAX_SIDE && root * root < cells) {
        root++;
    }
    bool whole = root * root == cells &&
                 (cells > SLIDER_MAX_SIDE ||
                  (has_player && (measure_line(&ahead, &has_player) != cells || has_player)));
    reader->line = reader->next_line;
    *side = (int)(whole ? root : cells);
    return whole || cells <= SLIDER_MAX_SIDE ||
           sb_fail(error, reader->line,
                   "the line has %zu cells: too many for a row (%d at most), and no whole board",
                   cells, SLIDER_MAX_SIDE);
}

static bool parse_boards(text_reader reader, bool sides_are_given, sb_corpus *corpus,
                         sb_error *error) {
    do {
        int side = 0;
        if (!(sides_are_given ? read_side : infer_side)(&reader, &side, error)) {
            return false;
        }
        sb_instance *board = sb_corpus_append(corpus, &sb_slider, side, reader.line, error);
        if (board == NULL || !parse_board(&reader, board, error)) {
            return false;
        }
    } while (!sb_text_at_end(&reader));
    return true;
}

// The first number may be a side or a cell, so the file is read with sides first and then without.
// If both fail, the reading that came further names the cause.
bool sb_slider_parse(const char *text, size_t length, sb_corpus *corpus, sb_error *error) {
    text_reader reader = sb_text_open_typed(text, length);
    sb_text_skip_titles(&reader);
    bool empty = sb_text_at_end(&reader);
    if (parse_boards(reader, true, corpus, error)) {
        return true;
    }
    if (empty || (*reader.next != '0' && *reader.next != '2' && *reader.next != '3')) {
        return false;
    }
    while (corpus->count > 0) {
        free(corpus->instances[--corpus->count].cells);
    }
    sb_error without_sides;
    if (parse_boards(reader, false, corpus, &without_sides)) {
        return true;
    }
    *error = without_sides.line >= error->line ? without_sides : *error;
    return false;
}

void sb_slider_write_digits(FILE *out, const sb_instance *instance, const uint8_t *board) {
    char digits[SB_MAX_CELLS];
    for (size_t cell = 0; cell < instance->cell_count; cell++) {
        digits[cell] = (char)('0' + board[cell]);
    }
    fwrite(digits, 1, instance->cell_count, out);
}

void sb_slider_write_corpus(FILE *out, const sb_instance *instances, size_t count) {
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "%d\n", instances[i].size);
        sb_slider_write_digits(out, &instances[i], instances[i].cells);
        fputc('\n', out);
    }
}

void sb_slider_write_move(FILE *out, const sb_instance *instance, sb_move move) {
    static const char *const names[DIRECTIONS] = {"left", "right", "up", "down"};
    (void)instance;
    fputs(move < DIRECTIONS ? names[move] : "?", out);
}

void sb_slider_draw(FILE *out, const sb_instance *instance, const uint8_t *board) {
    int side = instance->size;
    for (int cell = 0; cell < side * side; cell++) {
        int ground = cell == slider_centre(side) ? '+' : '.';
        fputc(board[cell] == CELL_PLAYER ? '@' : board[cell] == CELL_SLIDER ? '#' : ground, out);
        fputc(cell % side == side - 1 ? '\n' : ' ', out);
    }
}
