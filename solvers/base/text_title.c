// Tells a title from a mistyped instance. In doubt a line is no title, and so gets a message.
#include "base/text.h"

typedef struct line_survey {
    size_t words;   // Those with a letter.
    size_t names;   // Those that start with one.
    size_t numbers; // A date or a time counts as one.
    size_t others;
    size_t numbers_in_a_row;
    bool has_prose; // Three letters in a row, which no slip of a finger gives.
    bool has_data;
} line_survey;

// Also the first byte of a letter in UTF-8: not of a symbol, nor of a full-width digit.
static bool is_letter(char c) {
    uint8_t byte = (uint8_t)c;
    return ((byte | ' ') >= 'a' && (byte | ' ') <= 'z') ||
           (byte >= 0xC3 && byte <= 0xED && byte != 0xE2);
}

static void survey_word(const text_reader *reader, line_survey *line) {
    size_t in_a_row = 0;
    bool lettered = false;
    for (size_t i = 0; i < reader->word_length; i++) {
        bool continues_letter = ((uint8_t)reader->word[i] & 0xC0) == 0x80;
        in_a_row = is_letter(reader->word[i]) ? in_a_row + 1 : continues_letter ? in_a_row : 0;
        lettered |= in_a_row > 0;
        line->has_prose |= in_a_row >= 3;
        line->has_data |= reader->word[i] == '\0';
    }
    line->words += lettered;
    line->names += is_letter(reader->word[0]);
    line->others += !is_letter(reader->word[0]);
    line->numbers_in_a_row = 0;
}

static void survey_number(const text_reader *reader, line_survey *line) {
    // A board of Link Slider is one long number.
    line->has_data |= reader->word_length > 8;
    line->others++;
    bool continues_date = line->numbers_in_a_row > 0 && reader->word_length % 2 == 0 &&
                          (reader->word[-1] == '/' || reader->word[-1] == ':');
    if (!continues_date) {
        line->numbers++;
        line->has_data |= ++line->numbers_in_a_row >= 3;
    }
}

static bool is_digits(const text_reader *reader) {
    size_t i = 0;
    while (i < reader->word_length && reader->word[i] >= '0' && reader->word[i] <= '9') {
        i++;
    }
    return i == reader->word_length;
}

bool sb_text_skip_title(text_reader *reader) {
    text_reader after = *reader;
    line_survey line = {0};
    while (!line.has_data && sb_text_word(&after)) {
        int number = 0;
        if (is_digits(&after) || sb_text_is_number(&after, &number)) {
            survey_number(&after, &line);
        } else {
            survey_word(&after, &line);
        }
        if (sb_text_at_line_end(&after)) {
            break;
        }
    }
    bool column_names = line.names >= 2 && line.others == 0;
    bool prose = line.has_prose && line.numbers <= line.words;
    bool title = !line.has_data && (column_names || prose);
    if (title) {
        *reader = after;
    }
    return title;
}

void sb_text_skip_titles(text_reader *reader) {
    text_reader after = *reader;
    while (sb_text_skip_title(&after)) {
    }
    if (!sb_text_at_end(&after)) {
        *reader = after;
    }
}
