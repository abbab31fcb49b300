// Sliding tiles written as text.
#include "domains/tiles/tiles.h"

#include "base/text.h"

void sb_tiles_write_corpus(FILE *out, const sb_instance *instances, size_t count) {
    if (count > 0) {
        sb_tiles_write_choices(out, tiles_choices_of(instances->domain));
    }
    for (const sb_instance *board = instances; board < instances + count; board++) {
        char line[3 * TILES_MAX_CELLS]; // fprintf() would take longer than an easy search.
        size_t length = 0;
        for (size_t cell = 0; cell < board->cell_count; cell++) {
            line[length] = (char)('0' + board->cells[cell] / 10);
            length += board->cells[cell] >= 10;
            line[length++] = (char)('0' + board->cells[cell] % 10);
            line[length++] = cell + 1 == board->cell_count ? '\n' : ' ';
        }
        fwrite(line, 1, length, out);
    }
}

void sb_tiles_write_move(FILE *out, const sb_instance *instance, sb_move move) {
    static const char *const names[BLANK_MOVES] = {"up", "left", "right", "down"};
    (void)instance;
    fputs(move < BLANK_MOVES ? names[move] : "?", out);
}

void sb_tiles_draw(FILE *out, const sb_instance *instance, const uint8_t *board) {
    size_t columns = (size_t)tiles_rules_of(instance).columns;
    for (size_t cell = 0; cell < instance->cell_count; cell++) {
        if (board[cell] == 0) {
            fputs(" .", out);
        } else {
            fprintf(out, "%2d", board[cell]);
        }
        fputc((cell + 1) % columns == 0 ? '\n' : ' ', out);
    }
}

static bool suits_only_blank_last(const sb_instance *board) {
    tiles_rules rules = tiles_rules_of(board);
    bool as_assumed = sb_tiles_is_solvable(rules, board->cells);
    rules.blank_last = true;
    return !as_assumed && sb_tiles_is_solvable(rules, board->cells);
}

static bool remark_on_parity(const sb_corpus *corpus, sb_error *remark) {
    size_t count = 0;
    size_t first = 0;
    for (size_t i = 0; i < corpus->count; i++) {
        if (suits_only_blank_last(&corpus->instances[i]) && count++ == 0) {
            first = i;
        }
    }
    char others[48] = "";
    if (count > 1) {
        snprintf(others, sizeof others, " (and %zu more)", count - 1);
    }
    if (count > 0) {
        sb_fail(remark, corpus->instances[first].line,
                "instance %zu%s cannot reach blank-first, but can reach blank-last", first + 1,
                others);
    }
    return count > 0;
}

bool sb_tiles_remark(const sb_corpus *corpus, size_t index, sb_error *remark) {
    if (tiles_choices_of(corpus->instances->domain)->goal != GOAL_UNNAMED) {
        return false;
    }
    if (index == 0) {
        sb_fail(remark, 0,
                "assuming the goal blank-first (0 1 2 ...); for 1 2 ... with the blank last, add "
                "--goal blank-last or begin the file with the line 'goal blank-last'");
        return true;
    }
    return index == 1 && remark_on_parity(corpus, remark);
}
