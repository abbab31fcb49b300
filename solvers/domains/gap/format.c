// Gap's text: the number of deals, which may be left out, then each deal's cards row by row.
#include "domains/gap/gap.h"

#include "base/text.h"

#include <string.h>

enum { HIGHEST_WRITTEN_RANK = 99, CARD_CODES = (GAP_SUITS + 1) * GAP_SUIT_UNIT };

static int suit_factor(int ranks) {
    return ranks < 10 ? 10 : 100;
}

static int written(int ranks, uint8_t card) {
    return gap_suit(card) * suit_factor(ranks) + gap_rank(card);
}

// What the file does not state is read off all its cards, before the first deal is.
typedef struct survey {
    size_t cells;
    size_t gaps;
    size_t times[HIGHEST_WRITTEN_RANK + 1];
} survey;

static int written_rank(int number) {
    return number < 0 ? 0 : number % (number < 100 ? 10 : 100);
}

// A gap is 0 or a mark such as "..", and gives 0.
static bool read_cell(text_reader *reader, int *value, sb_error *error) {
    sb_text_word(reader);
    if (sb_text_is_number(reader, value)) {
        return true;
    }
    *value = 0;
    for (size_t i = 0; i < reader->word_length; i++) {
        if (reader->word[i] == '\0' || strchr(".-_*xX", reader->word[i]) == NULL) {
            sb_text_unexpected(reader, "a card", error);
            size_t used = strlen(error->cause);
            snprintf(error->cause + used, sizeof error->cause - used,
                     "; a card is its suit (1 to 4) and rank in digits, as in 27 or 213");
            return false;
        }
    }
    return true;
}

static bool take_survey(text_reader reader, survey *file, sb_error *error) {
    for (; !sb_text_at_end(&reader); file->cells++) {
        int number = 0;
        if (!read_cell(&reader, &number, error)) {
            return false;
        }
        file->gaps += number == 0;
        file->times[written_rank(number)] += number != 0;
    }
    return true;
}

// Taking the highest rank that is about as common as the others means that one mistyped or missing
// card is reported as such, on its own line.
static bool find_ranks(const survey *file, size_t line, int *ranks, sb_error *error) {
    size_t most = 0;
    for (int rank = 0; rank <= HIGHEST_WRITTEN_RANK; rank++) {
        most = file->times[rank] > most ? file->times[rank] : most;
    }
    *ranks = HIGHEST_WRITTEN_RANK;
    while (*ranks > 0 && file->times[*ranks] * 5 <= most * 2) {
        --*ranks;
    }
    if (most == 0) {
        return sb_fail(error, line, "no cards follow the number of deals");
    }
    return (*ranks >= GAP_MIN_RANKS && *ranks <= GAP_MAX_RANKS) ||
           sb_fail(error, line, "the cards go up to rank %d, but Gap takes %d to %d ranks", *ranks,
                   GAP_MIN_RANKS, GAP_MAX_RANKS);
}

// Deals come in fours of cells, so a sound file leaves no doubt. In another, the answer only
// decides which message it gets. `reader` has just read `first`, and `rest` cells follow.
static bool is_count(text_reader reader, int first, size_t rest) {
    if (first > 0 && rest % ((size_t)first * GAP_SUITS) == 0) {
        return true;
    }
    if (sb_text_at_line_end(&reader) && sb_text_word(&reader) && !sb_text_at_line_end(&reader)) {
        return true;
    }
    return first > 0 && first < 10;
}

static int first_missing(int ranks, const size_t *line_of) {
    int index = 0;
    while (line_of[gap_card(index / ranks + 1, index % ranks + 1)] != 0) {
        index++;
    }
    return written(ranks, gap_card(index / ranks + 1, index % ranks + 1));
}

// Reads the next `count` cells into `cards`, with 0 for a gap.
static bool parse_cards(text_reader *reader, int ranks, size_t number, uint8_t *cards, int count,
                        sb_error *error) {
    int factor = suit_factor(ranks);
    int dealt = 0;
    size_t line_of[CARD_CODES] = {0};
    for (int index = 0; index < count; index++) {
        int value = 0;
        if (sb_text_at_end(reader) && dealt < GAP_SUITS * ranks) {
            return sb_fail(error, reader->line,
                           "deal %zu is short: it has %d of %d cards, and card %d is missing",
                           number, dealt, GAP_SUITS * ranks, first_missing(ranks, line_of));
        }
        if (sb_text_at_end(reader)) {
            return sb_fail(error, reader->line,
                           "deal %zu is short: the file marks gaps, and this deal has %d of 4",
                           number, index - dealt);
        }
        if (!read_cell(reader, &value, error)) {
            return false;
        }
        if (value == 0 && index - dealt < count - GAP_SUITS * ranks) {
            continue;
        }
        if (value == 0) {
            return sb_fail(
                error, reader->line,
                "deal %zu has a gap in place of a card: mark four gaps in every deal, or none",
                number);
        }
        int suit = value / factor;
        int rank = value % factor;
        if (suit < 1 || suit > GAP_SUITS || rank < 1 || rank > ranks) {
            return sb_fail(error, reader->line,
                           "%d is not a card: this file's are suit (1 to 4) x %d + rank (1 to %d)",
                           value, factor, ranks);
        }
        uint8_t card = gap_card(suit, rank);
        if (line_of[card] != 0 && dealt == GAP_SUITS * ranks) {
            return sb_fail(
                error, reader->line,
                "deal %zu lacks a gap before card %d: mark four gaps in every deal, or none",
                number, value);
        }
        if (line_of[card] != 0) {
            return sb_fail(error, reader->line,
                           "card %d is repeated in deal %zu (first on line %zu), or that deal is "
                           "short: card %d is missing so far",
                           value, number, line_of[card], first_missing(ranks, line_of));
        }
        line_of[card] = reader->line;
        cards[index] = card;
        dealt++;
    }
    return true;
}

// Aces that lie in column 0 go back into the gaps, which gives a deal that sets up as this board.
static bool gather_aces(sb_instance *deal, size_t number, sb_error *error) {
    for (int suit = 1; suit <= GAP_SUITS; suit++) {
        uint8_t *first = &deal->cells[(size_t)(suit - 1) * ((size_t)deal->size + 1)];
        if (*first != 0 && *first != gap_card(suit, 1)) {
            return sb_fail(error, deal->line,
                           "deal %zu marks its gaps, so its row %d must start with a gap or the "
                           "ace %d, not %d",
                           number, suit, written(deal->size, gap_card(suit, 1)),
                           written(deal->size, *first));
        }
        for (size_t index = 0; *first != 0; index++) {
            uint8_t *cell = &deal->cells[gap_dealt_cell(deal->size, index)];
            if (*cell == 0) {
                *cell = *first;
                *first = 0;
            }
        }
    }
    return true;
}

static bool parse_deal(text_reader *reader, bool laid_out, sb_instance *deal, size_t number,
                       sb_error *error) {
    int ranks = deal->size;
    if (laid_out) {
        return parse_cards(reader, ranks, number, deal->cells, (int)deal->cell_count, error) &&
               gather_aces(deal, number, error);
    }
    uint8_t cards[GAP_SUITS * GAP_MAX_RANKS] = {0};
    if (!parse_cards(reader, ranks, number, cards, GAP_SUITS * ranks, error)) {
        return false;
    }
    for (size_t index = 0; index < GAP_SUITS * (size_t)ranks; index += (size_t)ranks) {
        memcpy(deal->cells + gap_dealt_cell(ranks, index), cards + index, (size_t)ranks);
    }
    return true;
}

// Reads at most `most` deals.
static bool parse_deals(text_reader *reader, const survey *file, size_t most, sb_corpus *corpus,
                        sb_error *error) {
    int ranks = 0;
    if (!find_ranks(file, sb_text_at_end(reader) ? reader->line : reader->next_line, &ranks,
                    error)) {
        return false;
    }
    bool laid_out = file->gaps * 2 * ((size_t)ranks + 1) > file->cells;
    while (corpus->count < most && !sb_text_at_end(reader)) {
        sb_instance *deal = sb_corpus_append(corpus, &sb_gap, ranks, reader->next_line, error);
        if (deal == NULL || !parse_deal(reader, laid_out, deal, corpus->count, error)) {
            return false;
        }
    }
    return true;
}

static bool parse_counted(text_reader *reader, const survey *file, int count, sb_corpus *corpus,
                          sb_error *error) {
    size_t count_line = reader->line;
    if (!parse_deals(reader, file, (size_t)count, corpus, error)) {
        return false;
    }
    if (corpus->count < (size_t)count) {
        return sb_fail(error, count_line, "the count says %d deals, but the file holds %zu", count,
                       corpus->count);
    }
    return sb_text_at_end(reader) ||
           sb_fail(error, reader->next_line, "more cards follow, but the count on line %zu is %d",
                   count_line, count);
}

bool sb_gap_parse(const char *text, size_t length, sb_corpus *corpus, sb_error *error) {
    text_reader start = sb_text_open_typed(text, length);
    sb_text_skip_titles(&start);
    text_reader rest = start;
    int first = 0;
    bool counts = sb_text_word(&rest) && sb_text_is_number(&rest, &first);
    if (first < 0 || (!counts && sb_text_at_line_end(&rest))) {
        return sb_text_number(&start, "the number of deals", &first, error) &&
               sb_text_unexpected(&start, "the number of deals", error);
    }
    if (counts && first == 0 && sb_text_at_end(&rest)) {
        return true;
    }
    survey file = {0};
    if (!take_survey(counts ? rest : start, &file, error)) {
        return false;
    }
    if (counts && is_count(rest, first, file.cells)) {
        return parse_counted(&rest, &file, first, corpus, error);
    }
    file.times[written_rank(first)] += first != 0;
    return parse_deals(&start, &file, SIZE_MAX, corpus, error);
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
