// Link Slider's answers as text: start board, final board, length, moves, and an empty line.
#include "domains/slider/slider.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static void final_board(const sb_instance *instance, const sb_answer *answer, uint8_t *board) {
    memcpy(board, instance->cells, instance->cell_count);
    for (int i = 0; i < answer->length; i++) {
        sb_slider_play(instance, board, answer->moves[i]);
    }
}

void sb_slider_write_answer(FILE *out, const sb_instance *instance, const sb_answer *answer) {
    sb_slider_write_digits(out, instance, instance->cells);
    fputc('\n', out);
    if (answer->length >= 0) {
        uint8_t board[SB_MAX_CELLS];
        final_board(instance, answer, board);
        sb_slider_write_digits(out, instance, board);
    }
    fprintf(out, "\n%d\n", answer->length);
    for (int i = 0; i < answer->length; i++) {
        fputc('0' + answer->moves[i], out);
        fputc(',', out);
    }
    fputs("\n\n", out);
}

static bool word_is_board(const text_reader *reader, const uint8_t *board, size_t cell_count) {
    bool same = reader->word_length == cell_count;
    for (size_t cell = 0; same && cell < cell_count; cell++) {
        same = reader->word[cell] == '0' + board[cell];
    }
    return same;
}

static bool parse_moves(text_reader *reader, sb_answer *answer, sb_error *error) {
    const char *what = "as many moves as the length says, each 0 to 3 and a comma";
    size_t count = (size_t)answer->length;
    if (!sb_text_word(reader) || reader->word_length != 2 * count) {
        return sb_text_unexpected(reader, what, error);
    }
    answer->moves = calloc(count, 1);
    if (answer->moves == NULL) {
        return sb_fail(error, reader->line, "out of memory");
    }
    for (size_t i = 0; i < count; i++) {
        answer->moves[i] = (sb_move)(reader->word[2 * i] - '0');
        if (answer->moves[i] >= DIRECTIONS || reader->word[2 * i + 1] != ',') {
            return sb_text_unexpected(reader, what, error);
        }
    }
    return true;
}

static bool parse_solution(text_reader *reader, const sb_instance *instance, sb_answer *answer,
                           sb_error *error) {
    text_reader claimed = *reader;
    if (!sb_text_number(reader, "a length", &answer->length, error)) {
        return false;
    }
    if (answer->length < 0) {
        return sb_text_unexpected(reader, "a length after a final board", error);
    }
    if (answer->length > 0 && !parse_moves(reader, answer, error)) {
        return false;
    }
    uint8_t board[SB_MAX_CELLS];
    final_board(instance, answer, board);
    // Moves that miss the goal are a wrong answer, which is for the caller to judge, not bad text.
    return !sb_replays_to_goal(instance, answer->moves, answer->length) ||
           word_is_board(&claimed, board, instance->cell_count) ||
           sb_text_unexpected(&claimed, "the board that the moves lead to", error);
}

bool sb_slider_parse_answer(const char *text, size_t length, const sb_instance *instance,
                            sb_answer *answer, sb_error *error) {
    text_reader reader = sb_text_open(text, length);
    *answer = (sb_answer){SB_UNSOLVABLE_LENGTH, NULL};
    if (!sb_text_word(&reader) || !word_is_board(&reader, instance->cells, instance->cell_count)) {
        return sb_text_unexpected(&reader, "the start board", error);
    }
    if (!sb_text_word(&reader)) {
        return sb_fail(error, reader.line, "expected the final board or -1, but the text ends");
    }
    bool unsolvable = reader.word_length == 2 && memcmp(reader.word, "-1", 2) == 0;
    if ((unsolvable || parse_solution(&reader, instance, answer, error)) &&
        sb_text_expect_end(&reader, error)) {
        return true;
    }
    free(answer->moves);
    answer->moves = NULL;
    return false;
}
