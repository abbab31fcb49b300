// Writes Gap's deals, moves and boards as text.
#include "domains/gap/gap.h"

void sb_gap_write_corpus(FILE *out, const sb_instance *instances, size_t count) {
    fprintf(out, "%zu\n", count);
    for (const sb_instance *deal = instances; deal < instances + count; deal++) {
        size_t ranks = (size_t)deal->size;
        fputc('\n', out);
        for (size_t index = 0; index < GAP_SUITS * ranks; index++) {
            fprintf(out, "%d%c",
                    gap_written(deal->size, deal->cells[gap_dealt_cell(deal->size, index)]),
                    (index + 1) % ranks == 0 ? '\n' : ' ');
        }
    }
}

void sb_gap_write_move(FILE *out, const sb_instance *instance, sb_move move) {
    fprintf(out, "%d", gap_written(instance->size, move));
}

void sb_gap_draw(FILE *out, const sb_instance *instance, const uint8_t *board) {
    for (size_t cell = 0; cell < instance->cell_count; cell++) {
        if (board[cell] == 0) {
            fputs(instance->size < 10 ? ".." : "...", out);
        } else {
            fprintf(out, "%d", gap_written(instance->size, board[cell]));
        }
        fputc((cell + 1) % ((size_t)instance->size + 1) == 0 ? '\n' : ' ', out);
    }
}
