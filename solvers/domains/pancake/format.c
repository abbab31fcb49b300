// Pancakes as text: one stack a line, from the top, numbered from 0 or from 1.
#include "domains/pancake/pancake.h"

#include "base/compiler.h"
#include "base/text.h"
#include <string.h>

typedef struct typed_stack {
    int sizes[PANCAKE_MAX_HEIGHT];
    size_t height;
} typed_stack;

// The 7 of "7: 2 1 3", "7) 2 1 3" or "7. 2 1 3" numbers the line, and is no pancake.
static void skip_line_number(text_reader *reader) {
    text_reader after = *reader;
    int number = 0;
    if (!sb_text_word(&after) || !sb_text_is_number(&after, &number) || after.next == after.end) {
        return;
    }
    bool marked = *after.next == ':' || *after.next == ')';
    bool dotted = after.next[-1] == '.';
    text_reader second = after;
    if (!sb_text_at_line_end(&second) && sb_text_word(&second) &&
        (marked || (dotted && second.next[-1] != '.'))) {
        *reader = after;
    }
}

static bool read_line(text_reader *reader, typed_stack *stack, sb_error *error) {
    skip_line_number(reader);
    do {
        int size = 0;
        if (!sb_text_number(reader, "a pancake's size", &size, error)) {
            return false;
        }
        if (stack->height == PANCAKE_MAX_HEIGHT) {
            return sb_fail(error, reader->line,
                           "a stack is one line of at most %d pancakes, and this line has more",
                           PANCAKE_MAX_HEIGHT);
        }
        stack->sizes[stack->height++] = size;
    } while (!sb_text_at_line_end(reader));
    return stack->height >= PANCAKE_MIN_HEIGHT ||
           sb_fail(error, reader->line,
                   "the line has one number, but a stack is one line of %d to %d sizes with spaces "
                   "between, and needs no count before it",
                   PANCAKE_MIN_HEIGHT, PANCAKE_MAX_HEIGHT);
}

// A pancake is known by how many are smaller.
static bool fill_stack(const typed_stack *typed, sb_instance *stack, sb_error *error) {
    int first = 1;
    for (size_t i = 0; i < typed->height; i++) {
        int size = typed->sizes[i];
        if (size < 0) {
            return sb_fail(error, stack->line, "%d is not a size; burnt pancakes are not supported",
                           size);
        }
        for (size_t other = 0; other < typed->height; other++) {
            if (other < i && typed->sizes[other] == size) {
                return sb_fail(
                    error, stack->line, "size %d is repeated%s", size,
                    other == 0 ? "; if the first one numbers the line, put a colon after it" : "");
            }
            stack->cells[i] = (uint8_t)(stack->cells[i] + (typed->sizes[other] < size));
        }
        first = min_int(first, size);
    }
    for (size_t i = 0; i < typed->height && sb_domain_has_costs(stack->domain); i++) {
        if (typed->sizes[i] != stack->cells[i] + first) {
            return sb_fail(
                error, stack->line,
                "with heavy costs, a stack of %d has each of the sizes 1 to %d, and not %d",
                stack->size, stack->size, typed->sizes[i]);
        }
    }
    return true;
}

// Titles, and lines such as "cost heavy", which may only repeat themselves after the first stack.
static bool read_header(text_reader *reader, const sb_domain **domain, bool is_settled,
                        sb_error *error) {
    for (const sb_domain *before = *domain; !sb_text_at_end(reader);) {
        if (sb_text_keyword(reader, "cost") || sb_text_keyword(reader, "costs")) {
            char value[41] = "";
            if (!sb_text_at_line_end(reader) && sb_text_word(reader)) {
                memcpy(value, reader->word, min_size(reader->word_length, sizeof value - 1));
            }
            *domain = sb_pancake_vary(*domain, "cost", value, error);
            error->line = reader->line;
            if (*domain == NULL || (is_settled && *domain != before)) {
                return *domain != NULL && sb_fail(error, reader->line,
                                                  "the cost must come before the first stack, and "
                                                  "holds for the whole file");
            }
            continue;
        }
        text_reader after = *reader;
        if (is_settled || !sb_text_skip_title(&after) || sb_text_at_end(&after)) {
            break;
        }
        if (sb_text_keyword(reader, "heavy") && sb_text_at_line_end(reader)) {
            return sb_fail(error, reader->line, "write \"cost heavy\", or put # before a remark");
        }
        *reader = after;
    }
    return true;
}

bool sb_pancake_parse(const sb_domain *domain, const char *text, size_t length, sb_corpus *corpus,
                      sb_error *error) {
    text_reader reader = sb_text_open_typed(text, length);
    if (!read_header(&reader, &domain, false, error)) {
        return false;
    }
    do {
        typed_stack typed = {0};
        if (!read_line(&reader, &typed, error)) {
            return false;
        }
        sb_instance *stack =
            sb_corpus_append(corpus, domain, (int)typed.height, reader.line, error);
        if (stack == NULL || !fill_stack(&typed, stack, error) ||
            !read_header(&reader, &domain, true, error)) {
            return false;
        }
    } while (!sb_text_at_end(&reader));
    return true;
}

void sb_pancake_draw(FILE *out, const sb_instance *instance, const uint8_t *board) {
    for (size_t i = 0; i < instance->cell_count; i++) {
        fprintf(out, "%d%c", board[i] + 1, i + 1 == instance->cell_count ? '\n' : ' ');
    }
}

void sb_pancake_write_corpus(FILE *out, const sb_instance *instances, size_t count) {
    fputs(count > 0 && sb_domain_has_costs(instances->domain) ? "cost heavy\n" : "", out);
    for (size_t i = 0; i < count; i++) {
        sb_pancake_draw(out, &instances[i], instances[i].cells);
    }
}

void sb_pancake_write_move(FILE *out, const sb_instance *instance, sb_move move) {
    (void)instance;
    fprintf(out, "flip %d", move);
}
