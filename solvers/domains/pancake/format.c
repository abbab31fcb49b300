// Pancakes as text: one stack a line, from the top, numbered from 0 or from 1.
#include "domains/pancake/pancake.h"

#include "base/text.h"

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

static int smallest_size(const typed_stack *stack) {
    for (size_t i = 0; i < stack->height; i++) {
        if (stack->sizes[i] == 0) {
            return 0;
        }
    }
    return 1;
}

static bool fill_stack(const typed_stack *typed, sb_instance *stack, sb_error *error) {
    int first = smallest_size(typed);
    int last = first + stack->size - 1;
    bool seen[PANCAKE_MAX_HEIGHT] = {false};
    for (size_t i = 0; i < typed->height; i++) {
        int size = typed->sizes[i];
        if (size < first || size > last) {
            return sb_fail(error, stack->line,
                           "%d is not a size: a stack of %d has each of %d to %d once%s", size,
                           stack->size, first, last, size < 0 ? ", and none is burnt" : "");
        }
        if (seen[size - first]) {
            return sb_fail(error, stack->line, "size %d is repeated%s", size,
                           size == typed->sizes[0]
                               ? "; if the first one numbers the line, put a colon after it"
                               : ", so another is missing");
        }
        seen[size - first] = true;
        stack->cells[i] = (uint8_t)(size - first);
    }
    return true;
}

bool sb_pancake_parse(const char *text, size_t length, sb_corpus *corpus, sb_error *error) {
    text_reader reader = sb_text_open_typed(text, length);
    sb_text_skip_titles(&reader);
    do {
        typed_stack typed = {0};
        if (!read_line(&reader, &typed, error)) {
            return false;
        }
        sb_instance *stack =
            sb_corpus_append(corpus, &sb_pancake, (int)typed.height, reader.line, error);
        if (stack == NULL || !fill_stack(&typed, stack, error)) {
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
    for (size_t i = 0; i < count; i++) {
        sb_pancake_draw(out, &instances[i], instances[i].cells);
    }
}

void sb_pancake_write_move(FILE *out, const sb_instance *instance, sb_move move) {
    (void)instance;
    fprintf(out, "flip %d", move);
}
