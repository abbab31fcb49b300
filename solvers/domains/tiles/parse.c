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

// A board as it is written.
typedef struct raw_board {
    int columns, rows;
    int numbers[TILES_MAX_CELLS];
    size_t lines[TILES_MAX_CELLS];
    const char *hint; // For a mistake in its numbers.
} raw_board;

typedef enum blank_style {
    BLANK_UNSEEN,
    BLANK_IS_ZERO,
    BLANK_BEFORE_ZERO,
    BLANK_BEFORE_ONE,
    BLANK_IS_HIGHEST
} blank_style;

typedef struct board_parser {
    text_reader reader;
    tiles_choices choices;
    const sb_domain *domain;
    sb_corpus *corpus;
    // -1 until the first board on one line settles it. Holding the rest to that stops a line that
    // has lost a tile from passing for one without a number.
    int numbered;
    blank_style style; // Likewise held, since a board that differs is more likely mistyped.
    raw_board raw;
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

static blank_style style_of(const int *numbers, int cells) {
    bool has_zero = false;
    bool has_negative = false;
    int highest = 0;
    for (int i = 0; i < cells; i++) {
        has_zero |= numbers[i] == 0;
        has_negative |= numbers[i] == -1;
        highest = max_int(highest, numbers[i]);
    }
    if (has_negative) {
        return has_zero ? BLANK_BEFORE_ZERO : BLANK_BEFORE_ONE;
    }
    return !has_zero && highest == cells ? BLANK_IS_HIGHEST : BLANK_IS_ZERO;
}

static bool place_tiles(const raw_board *raw, blank_style style, uint8_t *board, sb_error *error) {
    int cells = raw->columns * raw->rows;
    int blank = style == BLANK_IS_ZERO ? 0 : style == BLANK_IS_HIGHEST ? cells : -1;
    int first = style != BLANK_BEFORE_ZERO;
    for (int i = 0; i < cells; i++) {
        int number = raw->numbers[i];
        if (number != blank && (number < first || number > first + cells - 2)) {
            return sb_fail(error, raw->lines[i],
                           "%d is not a tile: they are %d to %d, and the blank is %d%s", number,
                           first, first + cells - 2, blank, raw->hint);
        }
        board[i] = (uint8_t)(number == blank ? 0 : number + 1 - first);
        if (memchr(board, board[i], (size_t)i) != NULL) {
            return sb_fail(error, raw->lines[i], "tile %d is repeated, so another is missing%s",
                           number, raw->hint);
        }
    }
    return true;
}

static void take_numbers(raw_board *raw, size_t first, const number_line *line, size_t skipped) {
    for (size_t i = skipped; i < line->count; i++, first++) {
        raw->numbers[first] = line->numbers[i];
        raw->lines[first] = line->line;
    }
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
    p->raw = (raw_board){columns, rows, .hint = hint_for(p, line->count == 10)};
    take_numbers(&p->raw, 0, line, extra);
    return true;
}

static bool parse_rows(board_parser *p, number_line row, int columns, int rows) {
    p->raw = (raw_board){columns, rows, .hint = hint_for(p, true)};
    for (int done = 0; done < rows; done++) {
        if (done > 0 && sb_text_at_end(&p->reader)) {
            return sb_fail(p->error, row.line, "the board ends after %d of %d rows of %d tiles%s",
                           done, rows, columns, p->raw.hint);
        }
        if (done > 0 && !read_line(&p->reader, &row, p->error)) {
            return false;
        }
        if (row.count != (size_t)columns) {
            return sb_fail(p->error, row.line,
                           "the row has %zu tiles, but the board's first, on line %zu, has %d; "
                           "write the blank as 0 or _",
                           row.count, p->raw.lines[0], columns);
        }
        take_numbers(&p->raw, (size_t)done * row.count, &row, 0);
    }
    return true;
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
    return sb_fail(p->error, line->line,
                   "the line has %zu numbers, but a square board is 4, 9, 16 and so on up to 64 "
                   "tiles with 0 for "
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

static bool add_board(board_parser *p, const uint8_t *board) {
    const raw_board *raw = &p->raw;
    p->choices.unusual_side |= tiles_side_is_unusual(raw->columns);
    p->choices.is_large |= raw->columns * raw->rows > PACKED_CELLS;
    int size = raw->columns == raw->rows ? raw->columns : raw->columns * raw->rows;
    sb_instance *added = sb_corpus_append(p->corpus, p->domain, size, raw->lines[0], p->error);
    return added != NULL && memcpy(added->cells, board, added->cell_count) != NULL;
}

// Between the boards of two files that were joined, it would pass for the goal of the first too.
static bool add_goal(board_parser *p, const uint8_t *board) {
    bool is_late =
        p->choices.goal == GOAL_UNNAMED && p->corpus->count > 1 && !sb_text_at_end(&p->reader);
    if (is_late) {
        return sb_fail(
            p->error, p->raw.lines[0],
            "the goal holds for the whole file, so it must come before the boards or after them");
    }
    bool fits = sb_tiles_choose_goal(&p->choices, board, p->raw.columns * p->raw.rows, p->error);
    p->error->line = fits ? 0 : p->raw.lines[0];
    return fits;
}

static bool parse_labelled(board_parser *p) {
    bool is_goal = sb_tiles_read_label(&p->reader) == LABEL_GOAL;
    int numbered = p->numbered;
    p->numbered = is_goal ? -1 : numbered;
    if (!parse_board(p)) {
        return false;
    }
    p->numbered = is_goal ? numbered : p->numbered;
    blank_style own = style_of(p->raw.numbers, p->raw.columns * p->raw.rows);
    p->style = p->style == BLANK_UNSEEN && !is_goal ? own : p->style;
    uint8_t board[TILES_MAX_CELLS];
    return place_tiles(&p->raw, is_goal ? own : p->style, board, p->error) &&
           (is_goal ? add_goal : add_board)(p, board);
}

bool sb_tiles_parse(const sb_domain *domain, const char *text, size_t length, sb_corpus *corpus,
                    sb_error *error) {
    board_parser p = {.reader = sb_text_open_typed(text, length),
                      .choices = *tiles_choices_of(domain),
                      .corpus = corpus,
                      .numbered = -1,
                      .error = error};
    p.choices.unusual_side = p.choices.is_large = false;
    for (;;) {
        if (!sb_tiles_read_header(&p.reader, &p.choices, corpus->count > 0, error)) {
            return false;
        }
        if (corpus->count > 0 && sb_text_at_end(&p.reader)) {
            break;
        }
        p.domain = corpus->count == 0 ? sb_tiles_settle(p.choices, error) : p.domain;
        if (p.domain == NULL || !parse_labelled(&p)) {
            return false;
        }
    }
    const sb_domain *of_all = sb_tiles_settle(p.choices, error);
    for (sb_instance *board = corpus->instances;
         of_all != NULL && board < corpus->instances + corpus->count; board++) {
        board->domain = of_all;
        if (p.choices.goal_cells != 0 && board->cell_count != (size_t)p.choices.goal_cells) {
            return sb_fail(error, board->line, "the board has %zu cells, but the goal has %d",
                           board->cell_count, p.choices.goal_cells);
        }
    }
    return of_all != NULL;
}

bool sb_tiles_parse_goal(tiles_choices *choices, const char *text, sb_error *error) {
    text_reader reader = sb_text_open_typed(text, strlen(text));
    raw_board raw = {.rows = 1, .hint = ""};
    do {
        number_line line;
        if (!read_line(&reader, &line, error)) {
            return false;
        }
        if ((size_t)raw.columns + line.count > TILES_MAX_CELLS) {
            return sb_fail(error, 0, "the goal has more than the limit of %d cells",
                           TILES_MAX_CELLS);
        }
        take_numbers(&raw, (size_t)raw.columns, &line, 0);
        raw.columns += (int)line.count;
    } while (!sb_text_at_end(&reader));
    uint8_t board[TILES_MAX_CELLS];
    return (raw.columns >= SMALLEST_CELLS ||
            sb_fail(error, 0, "the goal is blank-first, blank-last or a whole board")) &&
           place_tiles(&raw, style_of(raw.numbers, raw.columns), board, error) &&
           sb_tiles_choose_goal(choices, board, raw.columns, error);
}
