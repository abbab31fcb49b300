// The states of a PSVN puzzle as text: one a line.
#include "domains/psvn/language/plain.h"

static int read_value(const psvn_domain *domain, const text_reader *reader) {
    int value = value_named(domain, last_word(reader));
    int number = 0;
    if (value >= 0 || !sb_text_is_number(reader, &number)) {
        return value;
    }
    char text[sizeof "-2147483648"]; // A spreadsheet may have made "7.0" of 7.
    return value_named(domain, (psvn_word){text, sprintf(text, "%d", number)});
}

static bool refuse_value(const psvn_domain *domain, size_t position, const text_reader *reader,
                         sb_error *error) {
    char what[sizeof error->cause];
    snprintf(what, sizeof what, "a value of position %zu (%.*s to %.*s)", position + 1,
             QUOTED_WORD(domain->values[0]), QUOTED_WORD(domain->values[domain->size - 1]));
    return sb_text_unexpected(reader, what, error);
}

static bool read_line(const psvn_file *file, text_reader *reader, uint8_t *state, sb_error *error) {
    size_t positions = file->space.positions;
    size_t count = 0;
    while ((count == 0 || !sb_text_at_line_end(reader)) && sb_text_word(reader)) {
        if (count < positions) {
            int value = read_value(domain_at(file, count), reader);
            if (value < 0) {
                return refuse_value(domain_at(file, count), count, reader, error);
            }
            state[count] = (uint8_t)value;
        }
        count++;
    }
    return count == positions ||
           sb_fail(error, reader->line, "a state is one line of %zu values, but this has %zu",
                   positions, count);
}

// A value may hold a character that parts the words of typed text, so that reading comes second.
static bool read_state(const psvn_file *file, text_reader *reader, uint8_t *state,
                       sb_error *error) {
    text_reader plain = *reader;
    plain.typed = false;
    if (!read_line(file, &plain, state, error)) {
        return read_line(file, reader, state, error);
    }
    *reader = plain;
    reader->typed = true;
    return true;
}

// Where values are names, a mistyped state looks like a title, but most of its words are values.
static bool skip_title(const psvn_file *file, text_reader *reader) {
    text_reader after = *reader;
    if (!sb_text_skip_title(&after) || sb_text_at_end(&after)) {
        return false;
    }
    size_t words = 0;
    size_t values = 0;
    for (text_reader line = *reader; sb_text_word(&line) && line.line == after.line; words++) {
        values += read_value(domain_at(file, words % file->space.positions), &line) >= 0;
    }
    if (2 * values >= words) {
        return false;
    }
    *reader = after;
    return true;
}

// Skips lines that hold nothing, and stops at the start of the next, before any separator.
static bool find_line(text_reader *reader) {
    text_reader word = *reader;
    if (sb_text_at_end(&word)) {
        return false;
    }
    while (word.next > reader->next && word.next[-1] != '\n' && word.next[-1] != '\r') {
        word.next--;
    }
    *reader = word;
    return true;
}

bool sb_psvn_read_states(const psvn_file *file, const sb_domain *domain, const char *text,
                         size_t length, sb_corpus *corpus, sb_error *error) {
    text_reader reader = sb_text_open_typed(text, length);
    while (find_line(&reader)) {
        uint8_t state[PSVN_MAX_POSITIONS];
        text_reader line = reader;
        if (read_state(file, &reader, state, error)) {
            sb_instance *instance =
                sb_corpus_append(corpus, domain, domain->min_size, reader.line, error);
            if (instance == NULL) {
                return false;
            }
            memcpy(instance->cells, state, instance->cell_count);
        } else if (corpus->count == 0 && skip_title(file, &line)) {
            reader = line;
        } else {
            return false;
        }
    }
    return corpus->count > 0 || sb_fail(error, reader.line, "expected a state, but the text ends");
}

void sb_psvn_write_state(FILE *out, const psvn_file *file, const uint8_t *state) {
    for (size_t i = 0; i < file->space.positions; i++) {
        psvn_word value = domain_at(file, i)->values[state[i]];
        fprintf(out, "%.*s%c", value.length, value.text,
                i + 1 == file->space.positions ? '\n' : ' ');
    }
}
