// The tokens of a PSVN file, and its head: domains and positions.
#include "domains/psvn/language/parser.h"

enum { NUMBER_BYTES = sizeof "256" };

bool sb_psvn_at_end(psvn_parser *p) {
    text_reader *reader = &p->reader;
    while (!sb_text_at_end(reader)) {
        if (*reader->next != '#' && *reader->next != ';') {
            return false;
        }
        text_reader comment = take_line(reader);
        if (sb_text_word(&comment) && word_is(last_word(&comment), "#@abstraction") &&
            p->abstraction_count < SB_COUNT_OF(p->abstractions)) {
            p->abstractions[p->abstraction_count++] = comment;
        }
    }
    return true;
}

bool sb_psvn_accept(psvn_parser *p, const char *keyword) {
    if (sb_psvn_at_end(p)) {
        return false;
    }
    text_reader after = p->reader;
    bool found = sb_text_word(&after) && word_is(last_word(&after), keyword);
    if (found) {
        p->reader = after;
    }
    return found;
}

bool sb_psvn_word(psvn_parser *p, const char *what) {
    if (sb_psvn_at_end(p) || !sb_text_word(&p->reader)) {
        return sb_fail(p->error, p->reader.line, "expected %s, but the file ends", what);
    }
    for (size_t i = 0; i < p->reader.word_length; i++) {
        if (iscntrl((uint8_t)p->reader.word[i])) {
            return sb_text_unexpected(&p->reader, what, p->error);
        }
    }
    return true;
}

bool sb_psvn_number(psvn_parser *p, const char *what, int least, int most, int *value) {
    if (!sb_psvn_word(p, what)) {
        return false;
    }
    if (sb_text_is_number(&p->reader, value) && *value >= least && *value <= most) {
        return true;
    }
    char range[sizeof p->error->cause];
    snprintf(range, sizeof range, "%s (%d to %d)", what, least, most);
    return sb_text_unexpected(&p->reader, range, p->error);
}

// Whether the word is `k` or `kN`, and if so the size and the first value.
static bool is_numeric_domain(text_reader reader, int *size, int *first) {
    *first = reader.word_length > 1 && tolower((uint8_t)reader.word[reader.word_length - 1]) == 'n';
    reader.word_length -= (size_t)*first;
    return reader.word[0] != '-' && sb_text_is_number(&reader, size);
}

static psvn_domain *add_domain(psvn_parser *p, psvn_word name, int size) {
    if (p->domain_count == PSVN_MAX_DOMAINS) {
        sb_fail(p->error, p->reader.line, "more domains than the limit of %d", PSVN_MAX_DOMAINS);
        return NULL;
    }
    *names_find(p->file->domain_numbers, name, 0) = (name_slot){name, 0, p->domain_count};
    psvn_domain *domain = &p->file->domains[p->domain_count++];
    domain->values = ARENA_ARRAY(p->arena, psvn_word, (size_t)size);
    domain->numbers = names_open(p->arena, (size_t)size);
    return has_memory(p) ? domain : NULL;
}

static void add_value(psvn_domain *domain, psvn_word value) {
    *names_find(domain->numbers, value, 0) = (name_slot){value, 0, domain->size};
    domain->values[domain->size++] = value;
}

static bool read_value(psvn_parser *p, psvn_domain *domain, psvn_word name, int size) {
    if (!sb_psvn_word(p, "a value of the domain")) {
        return false;
    }
    psvn_word value = last_word(&p->reader);
    bool reserved = word_is(value, "-") || word_is(value, "=>") || value.text[0] == '*';
    if (reserved || value_named(domain, value) >= 0) {
        return sb_fail(p->error, p->reader.line, "value %zu of the %d in domain %.*s, \"%.*s\", %s",
                       domain->size + 1, size, QUOTED_WORD(name), QUOTED_WORD(value),
                       reserved ? "has another meaning in rules" : "is repeated");
    }
    add_value(domain, value);
    return true;
}

static bool read_domain(psvn_parser *p) {
    int size = 0;
    if (!sb_psvn_word(p, "the domain's name")) {
        return false;
    }
    psvn_word name = last_word(&p->reader);
    if (is_numeric_domain(p->reader, &size, &(int){0})) {
        return sb_text_unexpected(&p->reader, "the domain's name, which is no number", p->error);
    }
    if (names_find(p->file->domain_numbers, name, 0)->word.text != NULL) {
        return sb_fail(p->error, p->reader.line, "domain %.*s is defined twice", QUOTED_WORD(name));
    }
    psvn_domain *domain = sb_psvn_number(p, "the number of values", 1, PSVN_MAX_VALUES, &size)
                              ? add_domain(p, name, size)
                              : NULL;
    while (domain != NULL && domain->size < (size_t)size) {
        if (!read_value(p, domain, name, size)) {
            return false;
        }
    }
    return domain != NULL;
}

static bool add_numeric_domain(psvn_parser *p, psvn_word name, int size, int first) {
    if (size < 1 || size > PSVN_MAX_VALUES) {
        return sb_fail(p->error, p->reader.line, "a domain has 1 to %d values, not %d",
                       PSVN_MAX_VALUES, size);
    }
    char *text = sb_arena_take(p->arena, (size_t)size, NUMBER_BYTES);
    psvn_domain *domain = add_domain(p, name, size);
    for (int i = 0; domain != NULL && i < size; i++, text += NUMBER_BYTES) {
        add_value(domain, (psvn_word){text, sprintf(text, "%d", (uint8_t)i + (first != 0))});
    }
    return domain != NULL;
}

static bool read_position(psvn_parser *p, size_t position) {
    if (!sb_psvn_word(p, "a position's domain")) {
        return false;
    }
    psvn_word name = last_word(&p->reader);
    int size = 0;
    int first = 0;
    bool is_numeric = is_numeric_domain(p->reader, &size, &first);
    while (is_numeric && size > 0 && name.text[0] == '0') {
        name = (psvn_word){name.text + 1, name.length - 1};
    }
    const name_slot *slot = names_find(p->file->domain_numbers, name, 0);
    if (slot->word.text == NULL && !is_numeric) {
        return sb_fail(p->error, p->reader.line,
                       "position %zu of %zu has the domain \"%.*s\", which is not defined",
                       position + 1, p->file->space.positions, QUOTED_WORD(name));
    }
    if (slot->word.text == NULL && !add_numeric_domain(p, name, size, first)) {
        return false;
    }
    p->file->domain_of[position] = slot->number;
    return true;
}

static bool read_positions(psvn_parser *p) {
    int count = 0;
    if (!sb_psvn_number(p, "DOMAIN or the number of positions", 1, PSVN_MAX_POSITIONS, &count)) {
        return false;
    }
    psvn_file *file = p->file;
    size_t *sizes = ARENA_ARRAY(p->arena, size_t, (size_t)count);
    file->space = (psvn_space){.positions = (size_t)count, .sizes = sizes};
    file->domain_of = ARENA_ARRAY(p->arena, size_t, (size_t)count);
    for (size_t i = 0; i < file->space.positions; i++) {
        if (!has_memory(p) || !read_position(p, i)) {
            return false;
        }
        sizes[i] = domain_at(file, i)->size;
    }
    return true;
}

static void skip_title(psvn_parser *p) {
    if (sb_psvn_at_end(p)) {
        return;
    }
    text_reader first = p->reader;
    sb_text_word(&first);
    bool is_head = isdigit((uint8_t)first.word[0]) || word_is(last_word(&first), "DOMAIN");
    if (!is_head) {
        sb_text_skip_title(&p->reader);
    }
}

bool sb_psvn_parse(psvn_arena *arena, const char *text, size_t length, psvn_file *file,
                   sb_error *error) {
    *file = (psvn_file){.domains = ARENA_ARRAY(arena, psvn_domain, PSVN_MAX_DOMAINS),
                        .domain_numbers = names_open(arena, PSVN_MAX_DOMAINS)};
    psvn_parser p = {sb_text_open(text, length), arena, file, .error = error};
    skip_title(&p);
    bool going = has_memory(&p);
    while (going && sb_psvn_accept(&p, "DOMAIN")) {
        going = read_domain(&p);
    }
    return going && read_positions(&p) && sb_psvn_read_rules(&p) && sb_psvn_read_abstractions(&p);
}
