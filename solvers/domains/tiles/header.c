#include "domains/tiles/header.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const char *const keys[] = {"shape", "goal", "cost"};

// The start of a line, as its first word and the rest with single spaces. "=" parts words too.
typedef struct keyed_line {
    char key[16];
    char value[48];
} keyed_line;

static keyed_line read_keyed_line(text_reader *reader) {
    char text[sizeof(keyed_line)] = "";
    size_t used = 0;
    do {
        sb_text_word(reader);
        for (size_t i = 0; i <= reader->word_length && used + 1 < sizeof text; i++) {
            int c =
                i < reader->word_length && reader->word[i] != '=' ? (uint8_t)reader->word[i] : ' ';
            if (c != ' ' || (used > 0 && text[used - 1] != ' ')) {
                text[used++] = (char)(iscntrl(c) ? '?' : c);
            }
        }
    } while (!sb_text_at_line_end(reader));
    text[used > 0 && text[used - 1] == ' ' ? used - 1 : used] = '\0';
    keyed_line line = {"", ""};
    sscanf(text, "%15s %47[^\n]", line.key, line.value);
    return line;
}

static bool is_key(const char *word) {
    for (size_t i = 0; i < SB_COUNT_OF(keys); i++) {
        if (strcasecmp(word, keys[i]) == 0) {
            return true;
        }
    }
    return false;
}

// "costs heavy" or "blank-last" is no title: to skip it would answer another puzzle.
static bool check_title(const keyed_line *line, size_t number, sb_error *error) {
    char whole[sizeof *line];
    snprintf(whole, sizeof whole, "%s%s%s", line->key, line->value[0] != '\0' ? " " : "",
             line->value);
    for (size_t i = 0; i < 2 * SB_COUNT_OF(keys); i++) {
        const char *value = i % 2 == 0 ? line->value : whole;
        tiles_choices choices = {0};
        if (sb_tiles_choose(&choices, keys[i / 2], value, error) &&
            (choices.columns != choices.rows || choices.goal > GOAL_BLANK_FIRST ||
             choices.cost > COST_UNIT)) {
            return sb_fail(error, number,
                           "write \"%s %s\", or put # before \"%s\" if it is a remark", keys[i / 2],
                           value, whole);
        }
    }
    return true;
}

static bool take_choice(const keyed_line *line, size_t number, tiles_choices *choices, bool settled,
                        sb_error *error) {
    tiles_choices before = *choices;
    if (!sb_tiles_choose(choices, line->key, line->value, error)) {
        error->line = number;
        return false;
    }
    return !settled || memcmp(&before, choices, sizeof before) == 0 ||
           sb_fail(error, number,
                   "the %s must come before the first board, and holds for the whole file",
                   line->key);
}

static bool is_at_any(text_reader *reader, const char *const *words) {
    while (*words != NULL && !sb_text_keyword(reader, *words)) {
        words++;
    }
    return *words != NULL;
}

board_label sb_tiles_read_label(text_reader *reader) {
    text_reader after = *reader;
    board_label label = is_at_any(&after, (const char *[]){"goal", "target", NULL}) ? LABEL_GOAL
                        : is_at_any(&after, (const char *[]){"start", "initial", NULL})
                            ? LABEL_START
                            : LABEL_NONE;
    is_at_any(&after, (const char *[]){"state", "board", "position", "configuration", NULL});
    text_reader word = after;
    if (label == LABEL_NONE || !sb_text_word(&word) ||
        (isalpha((unsigned char)*word.word) && word.word_length > 2)) {
        return LABEL_NONE;
    }
    *reader = after;
    return label;
}

bool sb_tiles_read_header(text_reader *reader, tiles_choices *choices, bool settled,
                          sb_error *error) {
    while (!sb_text_at_end(reader)) {
        text_reader after_title = *reader;
        if (sb_tiles_read_label(&after_title) != LABEL_NONE) {
            break;
        }
        bool is_title = sb_text_skip_title(&after_title);
        if (!is_title && !isalpha((unsigned char)*reader->next)) {
            break;
        }
        text_reader after_line = *reader;
        keyed_line line = read_keyed_line(&after_line);
        if (is_key(line.key)) {
            if (!take_choice(&line, after_line.line, choices, settled, error)) {
                return false;
            }
        } else if (!check_title(&line, after_line.line, error)) {
            return false;
        } else if (!is_title || sb_text_at_end(&after_title)) {
            break;
        }
        *reader = after_line;
    }
    return true;
}
