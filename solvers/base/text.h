// Words and numbers with their line, for the puzzles' parsers.
//
// Line ends of every kind, a byte-order mark, tabs and blank lines are dealt with here, once.
#ifndef SB_BASE_TEXT_H
#define SB_BASE_TEXT_H

#include <searchbench/search.h>

enum { TEXT_MAX_DIGITS = 9 };

typedef struct text_reader {
    const char *next;
    const char *end;
    size_t next_line;
    // The word last read. They stay when the text ends, so a message can point at the last one.
    const char *word;
    size_t word_length;
    size_t line;
    bool typed;
} text_reader;

// For what a program printed: only white space lies between words.
text_reader sb_text_open(const char *text, size_t length);
// For what a person typed or pasted. Between words may also lie comments (from # or // to the end
// of the line), any of , ; : | / ( ) [ ] { } ' " `, typographic quotes, Unicode spaces, and the
// rules of a table. A number may end in "." or ".0".
text_reader sb_text_open_typed(const char *text, size_t length);
// Skips the next line if it is plainly a title or a row of column names, and could not be a
// mistyped or labelled instance. For formats that have lines of words of their own.
bool sb_text_skip_title(text_reader *reader);
// Skips all such lines, unless nothing follows them.
void sb_text_skip_titles(text_reader *reader);
bool sb_text_at_end(text_reader *reader);
bool sb_text_at_line_end(text_reader *reader);
// False at the end of the text.
bool sb_text_word(text_reader *reader);
// Whether the word last read is a number of at most nine digits.
bool sb_text_is_number(const text_reader *reader, int *value);
// A short cut for what nearly every word is: digits, with spaces or newlines around them. If the
// next word is anything else, this reads nothing.
static inline bool text_plain_number(text_reader *reader, int *value) {
    const char *word = reader->next;
    size_t line = reader->next_line;
    for (; word < reader->end && (*word == ' ' || *word == '\n'); word++) {
        line += *word == '\n';
    }
    const char *at = word;
    unsigned number = 0;
    for (; at < reader->end && *at >= '0' && *at <= '9'; at++) {
        number = number * 10 + (unsigned)(*at - '0');
    }
    if (at == word || at - word > TEXT_MAX_DIGITS || at == reader->end ||
        (*at != ' ' && *at != '\n')) {
        return false;
    }
    *reader = (text_reader){at, reader->end, line, word, (size_t)(at - word), line, reader->typed};
    *value = (int)number;
    return true;
}
// `what` completes "expected ...".
bool sb_text_number(text_reader *reader, const char *what, int *value, sb_error *error);
// Reads an optimal length: -1 or more.
bool sb_text_length(text_reader *reader, int *length, sb_error *error);
bool sb_text_cost(text_reader *reader, bool is_whole, sb_decimal *cost, sb_error *error);
// Moves past the rest of the line, which becomes the word, without the blanks at its end. Returns
// its length.
size_t sb_text_line(text_reader *reader);
// If the next word is this one, in any letter case, moves past it and any "=" or ":".
bool sb_text_keyword(text_reader *reader, const char *keyword);
// Complains of the word last read, and returns false.
bool sb_text_unexpected(const text_reader *reader, const char *what, sb_error *error);
bool sb_text_expect_end(text_reader *reader, sb_error *error);

// Fills the error and returns false.
__attribute__((format(printf, 3, 4))) bool sb_fail(sb_error *error, size_t line, const char *format,
                                                   ...);

// Appends an instance with zeroed cells; NULL, with the error filled, if memory runs out.
sb_instance *sb_corpus_append(sb_corpus *corpus, const sb_domain *domain, int size, size_t line,
                              sb_error *error);

// The answer format of puzzles that print only the length.
void sb_write_length(FILE *out, const sb_instance *instance, const sb_answer *answer);
bool sb_parse_length(const char *text, size_t length, const sb_instance *instance,
                     sb_answer *answer, sb_error *error);

#endif
