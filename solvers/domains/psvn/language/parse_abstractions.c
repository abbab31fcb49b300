// The user's own abstractions. Each is a comment, which other readers of PSVN pass by:
//
//     #@abstraction drop 1 2 merge tile 5 6 7 8
#include "domains/psvn/language/parser.h"

// Reads the next word unless it begins another clause or a remark.
static bool read_argument(text_reader *line) {
    text_reader after = *line;
    if (!sb_text_word(&after) || word_is(last_word(&after), "drop") ||
        word_is(last_word(&after), "merge") || after.word[0] == '#' || after.word[0] == ';') {
        return false;
    }
    *line = after;
    return true;
}

static bool read_drop(const psvn_parser *p, text_reader *line, psvn_abstraction abstraction) {
    size_t positions = p->file->space.positions;
    while (read_argument(line)) {
        int position = 0;
        if (!sb_text_is_number(line, &position) || position < 1 || (size_t)position > positions) {
            char what[sizeof p->error->cause];
            snprintf(what, sizeof what, "a position to drop (1 to %zu)", positions);
            return sb_text_unexpected(line, what, p->error);
        }
        memset(abstraction.class_of[position - 1], 0, PSVN_MAX_VALUES);
    }
    return true;
}

static void merge_values(const psvn_file *file, size_t domain, int kept, int merged,
                         psvn_abstraction abstraction) {
    for (size_t i = 0; i < file->space.positions; i++) {
        uint8_t *class_of = abstraction.class_of[i];
        uint8_t gone = class_of[merged];
        for (size_t value = 0; file->domain_of[i] == domain && value < PSVN_MAX_VALUES; value++) {
            class_of[value] = class_of[value] == gone ? class_of[kept] : class_of[value];
        }
    }
}

static bool read_merge(const psvn_parser *p, text_reader *line, psvn_abstraction abstraction) {
    const name_slot *domain =
        sb_text_word(line) ? names_find(p->file->domain_numbers, last_word(line), 0) : NULL;
    if (domain == NULL || domain->word.text == NULL) {
        return sb_text_unexpected(line, "a domain after merge", p->error);
    }
    for (int first = -1; read_argument(line);) {
        int value = value_named(&p->file->domains[domain->number], last_word(line));
        if (value < 0) {
            return sb_text_unexpected(line, "a value of the domain to merge", p->error);
        }
        first = first >= 0 ? first : value;
        merge_values(p->file, domain->number, first, value, abstraction);
    }
    return true;
}

static bool read_abstraction(const psvn_parser *p, text_reader line,
                             psvn_abstraction *abstraction) {
    size_t positions = p->file->space.positions;
    abstraction->class_of = sb_arena_take(p->arena, positions, PSVN_MAX_VALUES);
    bool going = has_memory(p);
    for (size_t i = 0; going && i < positions * PSVN_MAX_VALUES; i++) {
        abstraction->class_of[i / PSVN_MAX_VALUES][i % PSVN_MAX_VALUES] = (uint8_t)i;
    }
    while (going && sb_text_word(&line) && line.word[0] != '#' && line.word[0] != ';') {
        going = word_is(last_word(&line), "drop") ? read_drop(p, &line, *abstraction)
                : word_is(last_word(&line), "merge")
                    ? read_merge(p, &line, *abstraction)
                    : sb_text_unexpected(&line, "drop or merge", p->error);
    }
    return going;
}

bool sb_psvn_read_abstractions(psvn_parser *p) {
    psvn_file *file = p->file;
    if (p->abstraction_count > PSVN_MAX_ABSTRACTIONS) {
        return sb_fail(p->error, p->abstractions[PSVN_MAX_ABSTRACTIONS].line,
                       "more abstractions than the limit of %d", PSVN_MAX_ABSTRACTIONS);
    }
    for (size_t i = 0; i < p->abstraction_count; i++) {
        if (!read_abstraction(p, p->abstractions[i], &file->abstractions[i])) {
            return false;
        }
    }
    file->abstraction_count = p->abstraction_count;
    return true;
}
