// What the parts of the parser share.
#ifndef SB_DOMAINS_PSVN_LANGUAGE_PARSER_H
#define SB_DOMAINS_PSVN_LANGUAGE_PARSER_H

#include "domains/psvn/language/file.h"

typedef struct psvn_parser {
    text_reader reader;
    psvn_arena *arena;
    psvn_file *file;
    sb_error *error;
    size_t domain_count;
    // Each stands on the first word of a comment that gives an abstraction.
    text_reader abstractions[PSVN_MAX_ABSTRACTIONS + 1];
    size_t abstraction_count;
} psvn_parser;

// Moves past comments; true if nothing else follows.
bool sb_psvn_at_end(psvn_parser *p);
// Reads the next token if it is this one.
bool sb_psvn_accept(psvn_parser *p, const char *keyword);
// `what` completes "expected ...".
bool sb_psvn_word(psvn_parser *p, const char *what);
bool sb_psvn_number(psvn_parser *p, const char *what, int least, int most, int *value);

bool sb_psvn_read_rules(psvn_parser *p);
bool sb_psvn_read_abstractions(psvn_parser *p);

// Moves the reader to the end of its line, and returns one for what it has passed.
static inline text_reader take_line(text_reader *reader) {
    text_reader line = *reader;
    while (reader->next < reader->end && *reader->next != '\n' && *reader->next != '\r') {
        reader->next++;
    }
    line.end = reader->next;
    return line;
}

static inline bool has_memory(const psvn_parser *p) {
    return !p->arena->failed || sb_fail(p->error, 0, "out of memory");
}

#endif
