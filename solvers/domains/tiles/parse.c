// Sliding tiles read from text: each board on one line, perhaps after its number, or in rows.
#include "domains/tiles/header.h"

#include <string.h>

enum { MAX_NUMBERS = TILES_MAX_CELLS + 1, EIGHT_PUZZLE_CELLS = 9, SMALLEST_CELLS = 4 };

static const char shape_hint[] = "; a board that is not square needs a line such as \"shape 4x3\"";

typedef struct number_line {
    int numbers[MAX_NUMBERS];
    size_t count; // Any past MAX_NUMBERS are only counted.
    size_t line;
} number_line;

typedef struct board_parser {
    text_reader reader;
    tiles_choices choices;
    const sb_domain *domain;
    sb_corpus *corpus;
    // -1 until the first board on one line settles it. Holding the rest to that stops a line that
    // has lost a tile from passing for one without a number.
    int numbered;
    sb_error *error;
} board_parser;

static bool is_blank_mark(char c) {
    return c != '\0' && strchr("_.xX*-", c) != NULL;
}

static void add_number(number_line *line, int number) {
    line->numbers[min_size(line->count++, MAX_NUMBERS - 1)] = number;
}

// Takes a mark for the blank, perhaps doubled to fill its column, or an 8-puzzle as "12345678_".
static bool add_marks(const text_reader *reader, number_line *line) {
    const char *word = reader->word;
    size_t length = reader->word_length;
    if (length <= 2 && is_blank_mark(word[0]) && word[length - 1] == word[0]) {
        add_number(line, 0);
        return true;
    }
    int tiles[EIGHT_PUZZLE_CELLS];
    unsigned seen = 0;
    for (size_t i = 0; length == EIGHT_PUZZLE_CELLS && i < length; i++) {
        tiles[i] = is_blank_mark(word[i]) ? 0 : word[i] - '0';
        seen |= tiles[i] >= 0 && tiles[i] < EIGHT_PUZZLE_CELLS ? 1U << tiles[i] : 0;
    }
    text_reader rest = *reader;
    if (seen + 1 != 1U << EIGHT_PUZZLE_CELLS || line->count > 1 || !sb_text_at_line_end(&rest)) {
        return false;
    }
    for (size_t i = 0; i < EIGHT_PUZZLE_CELLS; i++) {
        add_number(line, tiles[i]);
    }
    return true;
}

static bool read_line(text_reader *reader, number_line *line, sb_error *error) {
    *line = (number_line){0};
    do {
        if (!sb_text_word(reader)) {
            return sb_fail(error, reader->line, "expected a tile, but the text ends");
        }
        int number = 0;
        if (add_marks(reader, line)) {
            continue;
        }
        if (!sb_text_is_number(reader, &number)) {
            return sb_text_unexpected(reader, "a tile", error);
        }
        add_number(line, number);
    } while (!sb_text_at_line_end(reader));
    line->line = reader->line;
    return true;
}

// Puts `count` tiles on the board, from cell `first` on.
static bool place_tiles(const board_parser *p, sb_instance *board, size_t first, const int *tiles,
                        size_t count, size_t line, const char *hint) {
    int highest = (int)board->cell_count - 1;
    for (size_t i = 0; i < count; i++) {
        if (tiles[i] < 0 || tiles[i] > highest) {
            return sb_fail(p->error, line, "%d is not a tile: they are 0 (the blank) to %d%s",
                           tiles[i], highest, hint);
        }
        if (memchr(board->cells, tiles[i], first + i) != NULL) {
            return sb_fail(p->error, line, "tile %d is repeated, so another is missing%s", tiles[i],
                           hint);
        }
        board->cells[first + i] = (uint8_t)tiles[i];
    }
    return true;
}

static sb_instance *add_board(board_parser *p, int columns, int rows, size_t line) {
    p->choices.unusual_side |= tiles_side_is_unusual(columns);
    int size = columns == rows ? columns : columns * rows;
    return sb_corpus_append(p->corpus, p->domain, size, line, p->error);
}

// The hint for a mistake that a missing shape would explain.
static const char *hint_for(const board_parser *p, bool might_be_oblong) {
    return might_be_oblong && p->choices.columns == 0 ? shape_hint : "";
}

static bool parse_one_line(board_parser *p, const number_line *line, int columns, int rows) {
    size_t extra = line->count - (size_t)(columns * rows);
    if (p->numbered >= 0 && p->numbered != (int)extra) {
        return sb_fail(p->error, line->line,
                       "the line has %zu numbers, but the lines before it %s an instance number",
                       line->count, p->numbered ? "start with" : "do not start with");
    }
    p->numbered = (int)extra;
    sb_instance *board = add_board(p, columns, rows, line->line);
    return board != NULL && place_tiles(p, board, 0, line->numbers + extra, board->cell_count,
                                        line->line, hint_for(p, line->count == 10));
}

static bool parse_rows(board_parser *p, number_line row, int columns, int rows) {
    const char *hint = hint_for(p, true);
    sb_instance *board = add_board(p, columns, rows, row.line);
    for (int done = 1; board != NULL; done++) {
        if (row.count != (size_t)columns) {
            return sb_fail(p->error, row.line,
                           "the row has %zu tiles, but the board's first, on line %zu, has %d; "
                           "write the blank as 0 or _",
                           row.count, board->line, columns);
        }
        text_reader ahead = p->reader;
        number_line next = {0};
        if (done < rows && sb_text_at_end(&ahead)) {
            return sb_fail(p->error, row.line, "the board ends after %d of %d rows of %d tiles%s",
                           done, rows, columns, hint);
        }
        if (done < rows && !read_line(&p->reader, &next, p->error)) {
            return false;
        }
        // A first row that lacks its blank shows in the length of the second.
        if ((done == rows || next.count == row.count) &&
            !place_tiles(p, board, (size_t)(done - 1) * row.count, row.numbers, row.count, row.line,
                         hint)) {
            return false;
        }
        if (done == rows) {
            return true;
        }
        row = next;
    }
    return false;
}

static bool ends_in_small_tiles(const number_line *line) {
    bool small = line->count == SMALLEST_CELLS || line->count == SMALLEST_CELLS + 1;
    for (size_t i = 1; small && i <= SMALLEST_CELLS; i++) {
        small = line->numbers[line->count - i] < SMALLEST_CELLS;
    }
    return small;
}

// "0 1 2 3" is a whole 2x2 board, unless a row of a larger board follows.
static bool is_smallest_board(const board_parser *p, const number_line *line) {
    text_reader ahead = p->reader;
    number_line next;
    sb_error unused;
    return ends_in_small_tiles(line) &&
           (!read_line(&ahead, &next, &unused) || ends_in_small_tiles(&next) ||
            next.count > line->count + 1);
}

static bool holds_board(const number_line *line, int cells) {
    return line->count == (size_t)cells || line->count == (size_t)cells + 1;
}

static bool parse_square(board_parser *p, const number_line *line) {
    for (int side = TILES_MIN_SIDE; side <= TILES_MAX_SIDE; side++) {
        if (holds_board(line, side * side) &&
            (side > TILES_MIN_SIDE || is_smallest_board(p, line))) {
            return parse_one_line(p, line, side, side);
        }
    }
    if (line->count >= TILES_MIN_SIDE && line->count <= TILES_MAX_SIDE) {
        return parse_rows(p, *line, (int)line->count, (int)line->count);
    }
    return sb_fail(
        p->error, line->line,
        "the line has %zu numbers, but a square board is 4, 9, 16 or 25 tiles with 0 for "
        "the blank, in rows or on one line, optionally after its number%s",
        line->count, line->count <= MAX_NUMBERS ? shape_hint : "");
}

static bool parse_shaped(board_parser *p, const number_line *line) {
    int columns = p->choices.columns;
    int rows = p->choices.rows;
    if (holds_board(line, columns * rows)) {
        return parse_one_line(p, line, columns, rows);
    }
    if (line->count == (size_t)columns) {
        return parse_rows(p, *line, columns, rows);
    }
    return sb_fail(
        p->error, line->line,
        "the line has %zu numbers, but the shape %dx%d (columns by rows) has %d tiles in "
        "a row and %d in all, counting 0 for the blank",
        line->count, columns, rows, columns, columns * rows);
}

// A number alone on the line above a board is its side, its number or a count, and is not needed.
static bool parse_board(board_parser *p) {
    number_line line;
    if (!read_line(&p->reader, &line, p->error) ||
        (line.count == 1 && !sb_text_at_end(&p->reader) &&
         !(sb_tiles_read_header(&p->reader, &p->choices, true, p->error) &&
           read_line(&p->reader, &line, p->error)))) {
        return false;
    }
    return p->choices.columns != 0 ? parse_shaped(p, &line) : parse_square(p, &line);
}

bool sb_tiles_parse(const sb_domain *domain, const char *text, size_t length, sb_corpus *corpus,
                    sb_error *error) {
    board_parser p = {.reader = sb_text_open_typed(text, length),
                      .choices = tiles_choices_of(domain),
                      .corpus = corpus,
                      .numbered = -1,
                      .error = error};
    p.choices.unusual_side = false;
    if (!sb_tiles_read_header(&p.reader, &p.choices, false, error) ||
        (p.domain = sb_tiles_settle(p.choices, error)) == NULL) {
        return false;
    }
    size_t first = corpus->count;
    do {
        if (!parse_board(&p) || !sb_tiles_read_header(&p.reader, &p.choices, true, error)) {
            return false;
        }
    } while (!sb_text_at_end(&p.reader));

    const sb_domain *of_all = sb_tiles_settle(p.choices, error);
    for (size_t i = first; of_all != NULL && i < corpus->count; i++) {
        corpus->instances[i].domain = of_all;
    }
    return of_all != NULL;
}
