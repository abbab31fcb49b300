// Reads Gap's text: the number of deals, which may be left out, then each deal's cards row by row.
#include "domains/gap/gap.h"

#include "base/text.h"

#include <string.h>

enum { HIGHEST_WRITTEN_RANK = 99, CARD_CODES = (GAP_SUITS + 1) * GAP_SUIT_UNIT };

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
    for (int number = 0;; file->cells++) {
        if (!text_plain_number(&reader, &number)) {
            if (sb_text_at_end(&reader)) {
                return true;
            }
            if (!read_cell(&reader, &number, error)) {
                return false;
            }
        }
        file->gaps += number == 0;
        file->times[written_rank(number)] += number != 0;
    }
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
    return gap_written(ranks, gap_card(index / ranks + 1, index % ranks + 1));
}

// The cells of one deal as the file lists them, with 0 for a gap.
typedef struct listing {
    int ranks;
    size_t number;
    int cards;
    int gaps;
    int gaps_wanted;
    uint8_t cells[GAP_SUITS * (GAP_MAX_RANKS + 1)];
    size_t line_of[CARD_CODES];
} listing;

static bool fail_on_gaps(const listing *deal, size_t line, sb_error *error) {
    return sb_fail(error, line, "deal %zu has %s: mark four gaps in every deal, or none",
                   deal->number,
                   deal->gaps < deal->gaps_wanted ? "too few gaps" : "a gap in place of a card");
}

static bool add_card(listing *deal, int value, size_t line, sb_error *error) {
    int ranks = deal->ranks;
    int factor = gap_suit_factor(ranks);
    int suit = ranks < 10 ? value / 10 : value / 100; // Constant divisors are much faster.
    int rank = value - suit * factor;
    if (suit < 1 || suit > GAP_SUITS || rank < 1 || rank > ranks) {
        return sb_fail(error, line,
                       "%d is not a card: this file's are suit (1 to 4) x %d + rank (1 to %d)",
                       value, factor, ranks);
    }
    uint8_t card = gap_card(suit, rank);
    if (deal->line_of[card] != 0) {
        return sb_fail(error, line,
                       "card %d is repeated in deal %zu (first on line %zu), or that deal is "
                       "short: card %d is missing so far",
                       value, deal->number, deal->line_of[card],
                       first_missing(ranks, deal->line_of));
    }
    deal->line_of[card] = line;
    deal->cells[deal->gaps + deal->cards++] = card;
    return true;
}

static bool read_listing(text_reader *reader, listing *deal, sb_error *error) {
    int cards_wanted = GAP_SUITS * deal->ranks;
    while (deal->cards < cards_wanted || deal->gaps < deal->gaps_wanted) {
        int value = 0;
        bool plain = text_plain_number(reader, &value);
        if (!plain && sb_text_at_end(reader)) {
            return deal->cards == cards_wanted
                       ? fail_on_gaps(deal, reader->line, error)
                       : sb_fail(error, reader->line,
                                 "deal %zu is short: it has %d of %d cards, and card %d is missing",
                                 deal->number, deal->cards, cards_wanted,
                                 first_missing(deal->ranks, deal->line_of));
        }
        if (!plain && !read_cell(reader, &value, error)) {
            return false;
        }
        if (value == 0 ? deal->gaps == deal->gaps_wanted : deal->cards == cards_wanted) {
            return fail_on_gaps(deal, reader->line, error);
        }
        deal->gaps += value == 0;
        if (value != 0 && !add_card(deal, value, reader->line, error)) {
            return false;
        }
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
                           number, suit, gap_written(deal->size, gap_card(suit, 1)),
                           gap_written(deal->size, *first));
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
    listing listed = {
        .ranks = deal->size, .number = number, .gaps_wanted = laid_out ? GAP_SUITS : 0};
    if (!read_listing(reader, &listed, error)) {
        return false;
    }
    if (laid_out) {
        memcpy(deal->cells, listed.cells, deal->cell_count);
        return gather_aces(deal, number, error);
    }
    size_t ranks = (size_t)deal->size;
    for (size_t row = 0; row < GAP_SUITS; row++) {
        memcpy(deal->cells + row * (ranks + 1) + 1, listed.cells + row * ranks, ranks);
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
