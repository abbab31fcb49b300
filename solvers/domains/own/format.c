// Files of the user's instances: lines of numbers, or whatever her read() and write() deal in.
#include "base/data_file.h"
#include "base/text.h"
#include "domains/own/own.h"

#include <ctype.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static bool add_instance(const sb_domain *domain, const uint8_t *board, size_t cells, size_t line,
                         sb_corpus *corpus, sb_error *error) {
    const own_puzzle *own = own_of(domain);
    int size = domain->min_size;
    while (size <= domain->max_size && domain->cell_count(size) != cells) {
        size++;
    }
    if (size > domain->max_size) {
        return sb_fail(error, line, "no board of %s has %zu cells; its boards have %zu to %zu",
                       domain->name, cells, domain->cell_count(domain->min_size),
                       domain->cell_count(domain->max_size));
    }
    sb_instance *instance = sb_corpus_append(corpus, domain, size, line, error);
    if (instance == NULL) {
        return false;
    }
    memcpy(instance->cells, board, cells);
    const char *fault = own->rules.fault != NULL ? own->rules.fault(instance) : NULL;
    if (fault == NULL && !own->kernel->accepts(instance)) {
        fault = "the puzzle's kernel does not accept this instance";
    }
    return fault == NULL || sb_fail(error, line, "%s", fault);
}

static bool parse_numbers(const sb_domain *domain, text_reader *reader, sb_corpus *corpus,
                          sb_error *error) {
    static const char what[] = "a number from 0 to 255";
    uint8_t board[SB_PUZZLE_MAX_CELLS];
    size_t cells = 0;
    do {
        int value = 0;
        if (!sb_text_number(reader, what, &value, error)) {
            return false;
        }
        if (value < 0 || value > UINT8_MAX) {
            return sb_text_unexpected(reader, what, error);
        }
        if (cells == SB_PUZZLE_MAX_CELLS) {
            return sb_fail(error, reader->line, "the line has more than the limit of %d cells",
                           SB_PUZZLE_MAX_CELLS);
        }
        board[cells++] = (uint8_t)value;
    } while (!sb_text_at_line_end(reader));
    return add_instance(domain, board, cells, reader->line, corpus, error);
}

// The lines of one instance, as read() gets them.
typedef struct passage {
    char *text; // With room for the whole file.
    size_t length;
    size_t line;
} passage;

static void take_passage(const sb_puzzle *rules, text_reader *reader, passage *p) {
    size_t mark = strlen(rules->comment);
    p->length = 0;
    for (bool whole = false; !whole && reader->next < reader->end;) {
        size_t length = sb_text_line(reader);
        bool comment =
            mark > 0 && length >= mark && memcmp(reader->word, rules->comment, mark) == 0;
        if (length > 0 && !comment) {
            p->line = p->length == 0 ? reader->line : p->line;
            memcpy(p->text + p->length, reader->word, length);
            p->length += length;
            p->text[p->length++] = '\n';
        }
        whole = p->length > 0 && (length == 0 || !rules->paragraphs);
    }
}

static bool parse_passage(const sb_domain *domain, const passage *p, sb_corpus *corpus,
                          sb_error *error) {
    if (memchr(p->text, '\0', p->length) != NULL) {
        return sb_fail(error, p->line, "it holds a zero byte; save the file as UTF-8");
    }
    p->text[p->length - 1] = '\0';
    uint8_t board[SB_MAX_CELLS] = {0};
    sb_error refusal = {.cause = "the puzzle's read() refuses this"};
    size_t cells = own_of(domain)->rules.read(p->text, board, &refusal);
    return cells > 0 ? add_instance(domain, board, cells, p->line, corpus, error)
                     : sb_fail(error, p->line, "%.255s", refusal.cause);
}

static bool parse_own_text(const sb_domain *domain, text_reader *reader, sb_corpus *corpus,
                           sb_error *error) {
    passage p = {.text = malloc((size_t)(reader->end - reader->next) + 1)};
    bool parsed = p.text != NULL || sb_fail(error, 0, "out of memory");
    while (parsed && p.text != NULL && reader->next < reader->end) {
        take_passage(&own_of(domain)->rules, reader, &p);
        parsed = p.length == 0 || parse_passage(domain, &p, corpus, error);
    }
    free(p.text);
    return parsed && (corpus->count > 0 || sb_fail(error, 0, "it holds no instance"));
}

// One domain for each data file, made when first asked for and kept.
static const sb_domain *with_data(const sb_domain *domain, const char *path, sb_error *error) {
    typedef struct variant {
        sb_domain domain;
        struct variant *next;
    } variant;
    static variant *variants;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    const own_puzzle *own = own_of(domain);
    const data_file *data = sb_data_open(own->rules.read_data, path, path, error);
    pthread_mutex_lock(&lock);
    variant *found = variants;
    while (found != NULL && (found->domain.data != data || found->domain.family != &own->domain)) {
        found = found->next;
    }
    if (data != NULL && found == NULL && (found = malloc(sizeof *found)) != NULL) {
        *found = (variant){own->domain, variants};
        found->domain.family = &own->domain;
        found->domain.data = data;
        variants = found;
    }
    pthread_mutex_unlock(&lock);
    return found != NULL ? &found->domain : NULL;
}

const sb_domain *sb_own_vary(const sb_domain *domain, const char *key, const char *value,
                             sb_error *error) {
    if (own_of(domain)->rules.read_data == NULL || strcmp(key, "map") != 0) {
        sb_fail(error, 0, "%s has no %.40s to choose", domain->name, key);
        return NULL;
    }
    return with_data(domain, value, error);
}

// Reads the line "map FILE". A file that the user has chosen takes the place of that one.
static const sb_domain *take_data(const sb_domain *domain, text_reader *reader, const char *path,
                                  sb_error *error) {
    char written[PATH_MAX] = "";
    if (sb_text_keyword(reader, "map")) {
        int length = (int)min_size(sb_text_line(reader), sizeof written - 1);
        snprintf(written, sizeof written, "%.*s", length, reader->word);
    }
    char *found = domain->data == NULL && *written != '\0' ? sb_data_find(written, path) : NULL;
    if (domain->data == NULL && found == NULL) {
        sb_fail(error, reader->line,
                *written != '\0' ? "cannot find %.150s; put it beside this file, or give --map"
                                 : "%sthis puzzle needs a data file; begin with the line \"map "
                                   "FILE\", or give --map",
                written);
        return NULL;
    }
    domain = found != NULL ? with_data(domain, found, error) : domain;
    error->line = reader->line;
    free(found);
    return domain;
}

bool sb_own_load(const sb_domain *domain, const char *text, size_t length, const char *path,
                 sb_corpus *corpus, sb_decimal **answers, sb_error *error) {
    (void)answers;
    text_reader reader = sb_text_open_typed(text, length);
    if (own_of(domain)->rules.read_data != NULL &&
        (domain = take_data(domain, &reader, path, error)) == NULL) {
        return false;
    }
    if (own_of(domain)->rules.read != NULL) {
        return parse_own_text(domain, &reader, corpus, error);
    }
    sb_text_skip_titles(&reader);
    do {
        if (!parse_numbers(domain, &reader, corpus, error)) {
            return false;
        }
    } while (!sb_text_at_end(&reader));
    return true;
}

void sb_own_draw(FILE *out, const sb_instance *instance, const uint8_t *board) {
    const sb_puzzle *rules = &own_of(instance->domain)->rules;
    if (rules->write != NULL) {
        rules->write(out, instance, board);
    }
    for (size_t i = 0; rules->write == NULL && i < instance->cell_count; i++) {
        fprintf(out, "%s%d", i > 0 ? " " : "", board[i]);
    }
    fputc('\n', out);
}

void sb_own_write_corpus(FILE *out, const sb_instance *instances, size_t count) {
    if (count > 0 && instances->domain->data != NULL) {
        fprintf(out, "map %s\n", data_reference(instances->domain->data, count));
    }
    for (size_t i = 0; i < count; i++) {
        sb_own_draw(out, &instances[i], instances[i].cells);
        fputs(own_of(instances[i].domain)->rules.paragraphs ? "\n" : "", out);
    }
}
