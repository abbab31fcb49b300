// Gap's text: the number of deals, then each deal's cards row by row.
#include "domains/gap/gap.h"

#include "base/text.h"

enum { HIGHEST_WRITTEN_RANK = 99, CARD_CODES = (GAP_SUITS + 1) * GAP_SUIT_UNIT };

static int suit_factor(int ranks) {
    return ranks < 10 ? 10 : 100;
}

static int written(int ranks, uint8_t card) {
    return gap_suit(card) * suit_factor(ranks) + gap_rank(card);
}

// The file does not state its ranks. Taking the highest that is about as common as the others
// means that one mistyped or missing card is reported as such, on its own line.
static bool count_ranks(text_reader reader, int *ranks, sb_error *error) {
    size_t times[HIGHEST_WRITTEN_RANK + 1] = {0};
    size_t most = 0;
    size_t line = sb_text_at_end(&reader) ? reader.line : reader.next_line;
    while (!sb_text_at_end(&reader)) {
        int number = 0;
        if (!sb_text_number(&reader, "a card", &number, error)) {
            return false;
        }
        size_t seen = ++times[number < 0 ? 0 : number % (number < 100 ? 10 : 100)];
        most = seen > most ? seen : most;
    }
    *ranks = HIGHEST_WRITTEN_RANK;
    while (*ranks > 0 && times[*ranks] * 5 <= most * 2) {
        --*ranks;
    }
    if (most == 0) {
        return sb_fail(error, line, "no cards follow the number of deals");
    }
    return (*ranks >= GAP_MIN_RANKS && *ranks <= GAP_MAX_RANKS) ||
           sb_fail(error, line, "the cards go up to rank %d, but Gap takes %d to %d ranks", *ranks,
                   GAP_MIN_RANKS, GAP_MAX_RANKS);
}

static int first_missing(int ranks, const size_t *line_of) {
    int index = 0;
    while (line_of[gap_card(index / ranks + 1, index % ranks + 1)] != 0) {
        index++;
    }
    return written(ranks, gap_card(index / ranks + 1, index % ranks + 1));
}

static bool parse_deal(text_reader *reader, sb_instance *deal, size_t number, sb_error *error) {
    int ranks = deal->size;
    int factor = suit_factor(ranks);
    size_t line_of[CARD_CODES] = {0};
    for (int index = 0; index < GAP_SUITS * ranks; index++) {
        int value = 0;
        if (sb_text_at_end(reader)) {
            return sb_fail(error, reader->line,
                           "deal %zu is short: it has %d of %d cards, and card %d is missing",
                           number, index, GAP_SUITS * ranks, first_missing(ranks, line_of));
        }
        if (!sb_text_number(reader, "a card", &value, error)) {
            return false;
        }
        int suit = value / factor;
        int rank = value % factor;
        if (suit < 1 || suit > GAP_SUITS || rank < 1 || rank > ranks) {
            return sb_fail(error, reader->line,
                           "%d is not a card: this file's are suit (1 to 4) x %d + rank (1 to %d)",
                           value, factor, ranks);
        }
        uint8_t card = gap_card(suit, rank);
        if (line_of[card] != 0) {
            return sb_fail(error, reader->line,
                           "card %d is repeated in deal %zu (first on line %zu), or that deal is "
                           "short: card %d is missing so far",
                           value, number, line_of[card], first_missing(ranks, line_of));
        }
        line_of[card] = reader->line;
        deal->cells[gap_dealt_cell(ranks, (size_t)index)] = card;
    }
    return true;
}

bool sb_gap_parse(const char *text, size_t length, sb_corpus *corpus, sb_error *error) {
    text_reader reader = sb_text_open(text, length);
    int count = 0;
    int ranks = 0;
    if (!sb_text_number(&reader, "the number of deals", &count, error)) {
        return false;
    }
    if (count < 0) {
        return sb_text_unexpected(&reader, "the number of deals", error);
    }
    if (count == 0 && sb_text_at_end(&reader)) {
        return true;
    }
    size_t count_line = reader.line;
    if (!count_ranks(reader, &ranks, error)) {
        return false;
    }
    while (corpus->count < (size_t)count) {
        if (sb_text_at_end(&reader)) {
            return sb_fail(error, count_line, "the count says %d deals, but the file holds %zu",
                           count, corpus->count);
        }
        sb_instance *deal = sb_corpus_append(corpus, &sb_gap, ranks, reader.next_line, error);
        if (deal == NULL || !parse_deal(&reader, deal, corpus->count, error)) {
            return false;
        }
    }
    return sb_text_at_end(&reader) ||
           sb_fail(error, reader.next_line, "more cards follow, but the count on line %zu is %d",
                   count_line, count);
}

void sb_gap_write_corpus(FILE *out, const sb_instance *instances, size_t count) {
    fprintf(out, "%zu\n", count);
    for (const sb_instance *deal = instances; deal < instances + count; deal++) {
        size_t ranks = (size_t)deal->size;
        fputc('\n', out);
        for (size_t index = 0; index < GAP_SUITS * ranks; index++) {
            fprintf(out, "%d%c",
                    written(deal->size, deal->cells[gap_dealt_cell(deal->size, index)]),
                    (index + 1) % ranks == 0 ? '\n' : ' ');
        }
    }
}

void sb_gap_write_move(FILE *out, const sb_instance *instance, sb_move move) {
    fprintf(out, "%d", written(instance->size, move));
}

void sb_gap_draw(FILE *out, const sb_instance *instance, const uint8_t *board) {
    for (size_t cell = 0; cell < instance->cell_count; cell++) {
        if (board[cell] == 0) {
            fputs(instance->size < 10 ? ".." : "...", out);
        } else {
            fprintf(out, "%d", written(instance->size, board[cell]));
        }
        fputc((cell + 1) % ((size_t)instance->size + 1) == 0 ? '\n' : ' ', out);
    }
}
