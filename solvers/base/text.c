#include "base/text.h"

#include "base/compiler.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_QUOTED = 20 };

// What a byte may be. Only typed text has anything but words and blanks.
enum { WORD, BLANK, SEPARATOR, COMMENT, WIDE_LEAD, RULE };

static const uint8_t kind_of[256] = {
    ['\t'] = BLANK,     ['\n'] = BLANK,     ['\v'] = BLANK,     ['\f'] = BLANK,
    ['\r'] = BLANK,     [' '] = BLANK,      [','] = SEPARATOR,  [';'] = SEPARATOR,
    [':'] = SEPARATOR,  ['|'] = SEPARATOR,  ['/'] = SEPARATOR,  ['('] = SEPARATOR,
    [')'] = SEPARATOR,  ['['] = SEPARATOR,  [']'] = SEPARATOR,  ['{'] = SEPARATOR,
    ['}'] = SEPARATOR,  ['"'] = SEPARATOR,  ['\''] = SEPARATOR, ['`'] = SEPARATOR,
    [0x1A] = SEPARATOR, ['#'] = COMMENT,    [0xC2] = WIDE_LEAD, [0xE2] = WIDE_LEAD,
    [0xE3] = WIDE_LEAD, [0xEF] = WIDE_LEAD, ['-'] = RULE,       ['+'] = RULE,
    ['='] = RULE,
};

static bool is_line_break(char c) {
    return c == '\n' || c == '\r';
}

// The bytes of the Unicode space, quote, comma or box-drawing character at `text`, or 0.
static size_t wide_separator(const char *text, const char *end) {
    static const uint16_t ranges[][2] = {{0x2000, 0x200F}, {0x2018, 0x201F}, {0x202F, 0x202F},
                                         {0x205F, 0x2060}, {0x2500, 0x257F}, {0x3000, 0x3001},
                                         {0xFEFF, 0xFEFF}, {0xFF0C, 0xFF0C}};
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] == 0xC2) {
        return end - text >= 2 && bytes[1] == 0xA0 ? 2 : 0;
    }
    if (end - text < 3 || (bytes[1] & 0xC0) != 0x80 || (bytes[2] & 0xC0) != 0x80) {
        return 0;
    }
    int code = (bytes[0] & 0x0F) << 12 | (bytes[1] & 0x3F) << 6 | (bytes[2] & 0x3F);
    for (size_t i = 0; i < SB_COUNT_OF(ranges); i++) {
        if (code >= ranges[i][0] && code <= ranges[i][1]) {
            return 3;
        }
    }
    return 0;
}

static size_t rest_of_line(const char *text, const char *end) {
    const char *at = text;
    while (at < end && !is_line_break(*at)) {
        at++;
    }
    return (size_t)(at - text);
}

// The bytes of a line such as "+---+---+" or "--- | ---", or 0.
static size_t table_rule(const char *text, const char *end) {
    const char *at = text;
    while (at < end && *at != '\0' && strchr("-+=|: \t", *at) != NULL) {
        at++;
    }
    return at - text >= 3 && (at == end || is_line_break(*at)) ? (size_t)(at - text) : 0;
}

// The bytes of typed text at reader->next that belong to no word.
static size_t filler(const text_reader *reader) {
    const char *at = reader->next;
    switch (kind_of[(uint8_t)*at]) {
    case SEPARATOR:
        return *at == '/' && at + 1 < reader->end && at[1] == '/' ? rest_of_line(at, reader->end)
                                                                  : 1;
    case COMMENT:
        return rest_of_line(at, reader->end);
    case WIDE_LEAD:
        return wide_separator(at, reader->end);
    case RULE:
        return reader->word == NULL || reader->line != reader->next_line
                   ? table_rule(at, reader->end)
                   : 0;
    default:
        return 0;
    }
}

static bool ends_word(const text_reader *reader, const char *at) {
    int kind = kind_of[(uint8_t)*at];
    if (kind <= BLANK || !reader->typed) {
        return kind == BLANK;
    }
    return kind == WIDE_LEAD ? wide_separator(at, reader->end) != 0 : kind != RULE;
}

text_reader sb_text_open(const char *text, size_t length) {
    size_t mark = length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return (text_reader){.next = text + mark, .end = text + length, .next_line = 1, .line = 1};
}

text_reader sb_text_open_typed(const char *text, size_t length) {
    text_reader reader = sb_text_open(text, length);
    reader.typed = true;
    return reader;
}

bool sb_text_at_end(text_reader *reader) {
    while (reader->next < reader->end) {
        const char *at = reader->next;
        int kind = kind_of[(uint8_t)*at];
        size_t skipped = kind > BLANK && reader->typed ? filler(reader) : kind == BLANK;
        if (skipped == 0) {
            return false;
        }
        reader->next_line +=
            *at == '\n' || (*at == '\r' && (at + 1 == reader->end || at[1] != '\n'));
        reader->next += skipped;
    }
    return true;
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
    const char *at = reader->next + 1;
    while (at < reader->end && !ends_word(reader, at)) {
        at++;
    }
    reader->next = at;
    reader->word_length = (size_t)(at - reader->word);
    return true;
}

static size_t minus_sign(const text_reader *reader) {
    bool typographic =
        reader->typed && reader->word_length > 3 && memcmp(reader->word, "\u2212", 3) == 0;
    return typographic ? 3 : reader->word[0] == '-';
}

static bool is_whole_number(const text_reader *reader, size_t most_digits, int64_t *value) {
    size_t first = minus_sign(reader);
    size_t last = first;
    int64_t magnitude = 0;
    for (; last < reader->word_length && last - first < most_digits && reader->word[last] >= '0' &&
           reader->word[last] <= '9';
         last++) {
        magnitude = magnitude * 10 + (reader->word[last] - '0');
    }
    size_t rest = reader->word_length - last;
    if (last == first || (rest > 0 && (!reader->typed || rest > 2 ||
                                       memcmp(reader->word + last, ".0", rest) != 0))) {
        return false;
    }
    *value = first > 0 ? -magnitude : magnitude;
    return true;
}

bool sb_text_is_number(const text_reader *reader, int *value) {
    int64_t wide = 0;
    bool is_number = is_whole_number(reader, TEXT_MAX_DIGITS, &wide);
    *value = is_number ? (int)wide : *value;
    return is_number;
}

// Such as 12.5, .5 or 1.25e+01; also with one point at its end.
static bool is_decimal(const text_reader *reader, sb_decimal *number) {
    char text[64] = "";
    size_t sign = minus_sign(reader);
    size_t length = reader->word_length - sign;
    if (length >= sizeof text) {
        return false;
    }
    memcpy(text, reader->word + sign, length);
    char *end = NULL;
    number->value = (sign > 0 ? -1 : 1) * strtod(text, &end);
    size_t digits = strcspn(text, "eE");
    long exponent = digits < length ? strtol(text + digits + 1, NULL, 10) : 0;
    long decimals =
        (long)(digits - min_size(strcspn(text, ".") + 1, digits)) - max_cost(exponent, -99);
    number->decimals = (int)min_cost(max_cost(decimals, 0), 15);
    return length > 0 && end == text + length && strspn(text, "0123456789.eE+-") == length &&
           number->value < 1e18;
}

bool sb_text_cost(text_reader *reader, bool is_whole, sb_decimal *cost, sb_error *error) {
    enum { MOST_DIGITS = 18 };
    const char *what = is_whole ? "a length or -1" : "a cost or -1";
    if (!sb_text_word(reader)) {
        return sb_fail(error, reader->line, "expected %s, but the text ends", what);
    }
    int64_t whole = 0;
    bool is_number =
        is_whole ? is_whole_number(reader, MOST_DIGITS, &whole) : is_decimal(reader, cost);
    if (is_whole || (is_number && cost->value < 0)) {
        *cost = (sb_decimal){is_whole ? (double)whole : cost->value, SB_EXACT};
    }
    return (is_number && (cost->value >= 0 || cost->value == SB_UNSOLVABLE_LENGTH)) ||
           sb_text_unexpected(reader, what, error);
}

size_t sb_text_line(text_reader *reader) {
    const char *at = reader->word = reader->next;
    size_t length = 0;
    for (; at < reader->end && !is_line_break(*at); at++) {
        length = kind_of[(uint8_t)*at] == BLANK ? length : (size_t)(at + 1 - reader->word);
    }
    at += reader->end - at >= 2 && at[0] == '\r' && at[1] == '\n';
    reader->next = at + (at < reader->end);
    reader->line = reader->next_line++;
    return reader->word_length = length;
}

bool sb_text_keyword(text_reader *reader, const char *keyword) {
    text_reader after = *reader;
    size_t length = strlen(keyword);
    if (!sb_text_word(&after) || after.word_length < length ||
        strncasecmp(after.word, keyword, length) != 0 ||
        (after.word_length > length && after.word[length] != '=')) {
        return false;
    }
    for (after.next = after.word + length;
         after.next < after.end && strchr(" \t=:", *after.next) != NULL;) {
        after.next++;
    }
    *reader = after;
    return true;
}

bool sb_text_number(text_reader *reader, const char *what, int *value, sb_error *error) {
    if (text_plain_number(reader, value)) {
        return true;
    }
    if (!sb_text_word(reader)) {
        return sb_fail(error, reader->line, "expected %s, but the text ends", what);
    }
    return sb_text_is_number(reader, value) || sb_text_unexpected(reader, what, error);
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
    bool prose = reader->typed && strspn(quoted, "-0123456789.") == 0 && used >= 3;
    const char *hint = prose ? " (put # before a remark)" : "";
    return sb_fail(error, reader->line, "expected %s, found \"%s%s\"%s", what, quoted,
                   reader->word_length > MAX_QUOTED ? "..." : "",
                   plain ? hint : " (the format is plain ASCII text)");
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
