#include "base/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DIGITS = 9, MAX_QUOTED = 20 };

static bool is_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

text_reader sb_text_open(const char *text, size_t length) {
    size_t mark = length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return (text_reader){.next = text + mark, .end = text + length, .next_line = 1, .line = 1};
}

bool sb_text_at_end(text_reader *reader) {
    for (; reader->next < reader->end && is_blank(*reader->next); reader->next++) {
        bool before_newline = reader->next + 1 < reader->end && reader->next[1] == '\n';
        reader->next_line += *reader->next == '\n' || (*reader->next == '\r' && !before_newline);
    }
    return reader->next == reader->end;
}

bool sb_text_at_line_end(text_reader *reader) {
    return sb_text_at_end(reader) || reader->next_line != reader->line;
}

bool sb_text_word(text_reader *reader) {
    if (sb_text_at_end(reader)) {
        return false;
    }
    reader->word = reader->next;
    reader->line = reader->next_line;
    while (reader->next < reader->end && !is_blank(*reader->next)) {
        reader->next++;
    }
    reader->word_length = (size_t)(reader->next - reader->word);
    return true;
}

bool sb_text_number(text_reader *reader, const char *what, int *value, sb_error *error) {
    if (!sb_text_word(reader)) {
        return sb_fail(error, reader->line, "expected %s, but the text ends", what);
    }
    size_t first = reader->word[0] == '-';
    if (reader->word_length == first || reader->word_length - first > MAX_DIGITS) {
        return sb_text_unexpected(reader, what, error);
    }
    int magnitude = 0;
    for (size_t i = first; i < reader->word_length; i++) {
        if (reader->word[i] < '0' || reader->word[i] > '9') {
            return sb_text_unexpected(reader, what, error);
        }
        magnitude = magnitude * 10 + (reader->word[i] - '0');
    }
    *value = first ? -magnitude : magnitude;
    return true;
}

bool sb_text_length(text_reader *reader, int *length, sb_error *error) {
    const char *what = "a length or -1";
    return sb_text_number(reader, what, length, error) &&
           (*length >= SB_UNSOLVABLE_LENGTH || sb_text_unexpected(reader, what, error));
}

bool sb_text_unexpected(const text_reader *reader, const char *what, sb_error *error) {
    char quoted[MAX_QUOTED * 4 + 1] = "";
    size_t used = 0;
    for (size_t i = 0; i < reader->word_length && i < MAX_QUOTED; i++) {
        unsigned char c = (unsigned char)reader->word[i];
        used += (size_t)snprintf(quoted + used, 5, c > ' ' && c <= '~' ? "%c" : "\\x%02X", c);
    }
    bool plain = strstr(quoted, "\\x") == NULL;
    return sb_fail(error, reader->line, "expected %s, found \"%s%s\"%s", what, quoted,
                   reader->word_length > MAX_QUOTED ? "..." : "",
                   plain ? "" : " (the format is plain ASCII text)");
}

bool sb_text_expect_end(text_reader *reader, sb_error *error) {
    return !sb_text_word(reader) || sb_text_unexpected(reader, "nothing more", error);
}

bool sb_fail(sb_error *error, size_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->line = line;
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): va_start is two lines up
    vsnprintf(error->cause, sizeof error->cause, format, arguments);
    va_end(arguments);
    return false;
}

sb_instance *sb_corpus_append(sb_corpus *corpus, const sb_domain *domain, int size, size_t line,
                              sb_error *error) {
    size_t cell_count = domain->cell_count(size);
    uint8_t *cells = calloc(cell_count, 1);
    sb_instance *instances = corpus->instances;
    // The array is full whenever its count is a power of two.
    if (cells != NULL && (corpus->count & (corpus->count - 1)) == 0) {
        instances = realloc(instances, (corpus->count * 2 + 1) * sizeof *instances);
    }
    if (cells == NULL || instances == NULL) {
        free(cells);
        sb_fail(error, line, "out of memory");
        return NULL;
    }
    corpus->instances = instances;
    instances[corpus->count] = (sb_instance){domain, size, line, cell_count, cells};
    return &instances[corpus->count++];
}

void sb_write_length(FILE *out, const sb_instance *instance, const sb_answer *answer) {
    (void)instance;
    fprintf(out, "%d\n", answer->length);
}

bool sb_parse_length(const char *text, size_t length, const sb_instance *instance,
                     sb_answer *answer, sb_error *error) {
    (void)instance;
    text_reader reader = sb_text_open(text, length);
    answer->moves = NULL;
    return sb_text_length(&reader, &answer->length, error) && sb_text_expect_end(&reader, error);
}
