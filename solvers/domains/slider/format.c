// Link Slider's boards as text: N, then the digits on one line or as N rows.
#include "domains/slider/slider.h"

#include "base/text.h"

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

bool sb_slider_parse(const char *text, size_t length, sb_corpus *corpus, sb_error *error) {
    text_reader reader = sb_text_open(text, length);
    do {
        int side = 0;
        if (!sb_text_number(&reader, "a board's side", &side, error)) {
            return false;
        }
        if (side < 1 || side > SLIDER_MAX_SIDE) {
            return sb_fail(error, reader.line, "a board's side must be 1 to %d, not %d",
                           SLIDER_MAX_SIDE, side);
        }
        sb_instance *board = sb_corpus_append(corpus, &sb_slider, side, reader.line, error);
        if (board == NULL || !parse_board(&reader, board, error)) {
            return false;
        }
    } while (!sb_text_at_end(&reader));
    return true;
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
