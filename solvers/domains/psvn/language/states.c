// The states of a PSVN puzzle as text: one a line.
#include "domains/psvn/language/parser.h"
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

static bool read_state(const psvn_file *file, text_reader line, uint8_t *state, sb_error *error) {
    size_t positions = file->space.positions;
    size_t count = 0;
    for (; sb_text_word(&line); count++) {
        if (count < positions) {
            int value = read_value(domain_at(file, count), &line);
            if (value < 0) {
                return refuse_value(domain_at(file, count), count, &line, error);
            }
            state[count] = (uint8_t)value;
        }
    }
    return count == positions ||
           sb_fail(error, line.next_line, "a state is one line of %zu values, but this has %zu",
                   positions, count);
}

// Where values are names, a mistyped state looks like a title, but half its words are values.
static bool is_title(const psvn_file *file, text_reader line) {
    text_reader after = line;
    size_t words = 0;
    size_t values = 0;
    for (; sb_text_word(&line); words++) {
        values += read_value(domain_at(file, words % file->space.positions), &line) >= 0;
    }
    return 2 * values < words && sb_text_skip_title(&after);
}

static bool holds_nothing(text_reader line) {
    return sb_text_at_end(&line);
}

// A value may hold a character that parts the words of typed text, so that reading comes second.
bool sb_psvn_read_states(const psvn_file *file, const sb_domain *domain, const char *text,
                         size_t length, sb_corpus *corpus, sb_error *error) {
    text_reader rest = sb_text_open(text, length);
    while (!sb_text_at_end(&rest)) {
        text_reader line = take_line(&rest);
        text_reader typed = line;
        typed.typed = true;
        uint8_t state[PSVN_MAX_POSITIONS];
        if (read_state(file, line, state, error) || read_state(file, typed, state, error)) {
            sb_instance *instance =
                sb_corpus_append(corpus, domain, domain->min_size, line.next_line, error);
            if (instance == NULL) {
                return false;
            }
            memcpy(instance->cells, state, instance->cell_count);
        } else if (!holds_nothing(typed) &&
                   (corpus->count > 0 || sb_text_at_end(&rest) || !is_title(file, typed))) {
            return false;
        }
    }
    return corpus->count > 0 || sb_fail(error, rest.line, "expected a state, but the text ends");
}

void sb_psvn_write_state(FILE *out, const psvn_file *file, const uint8_t *state) {
    for (size_t i = 0; i < file->space.positions; i++) {
        psvn_word value = domain_at(file, i)->values[state[i]];
        fprintf(out, "%.*s%c", value.length, value.text,
                i + 1 == file->space.positions ? '\n' : ' ');
    }
}
