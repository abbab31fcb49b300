#include "cli/variant_options.h"

#include "base/memory.h"
#include <searchbench/search.h>

enum { FIRST_CHOICE = 256, MOST_CHOICES = 16, GROUP = 9 };

// After the heading, each option's name is the key of a choice.
static struct argp_option options[MOST_CHOICES + 2] = {
    {NULL, 0, NULL, 0,
     "Variants of a puzzle, most of which a line at the top of a file can choose too:", GROUP}};
static const char *values[MOST_CHOICES];

__attribute__((constructor)) static void list_options(void) {
    for (size_t i = 0; i < MOST_CHOICES && sb_choice_at(i); i++) {
        const sb_choice *choice = sb_choice_at(i);
        options[i + 1] = (struct argp_option){choice->key, FIRST_CHOICE + (int)i, choice->value,
                                              0,           choice->summary,       GROUP};
    }
}

static error_t parse_option(int key, char *text, struct argp_state *state) {
    (void)state;
    if (key < FIRST_CHOICE || key >= FIRST_CHOICE + MOST_CHOICES) {
        return ARGP_ERR_UNKNOWN;
    }
    values[key - FIRST_CHOICE] = text;
    return 0;
}

const struct argp variant_parser = {.options = options, .parser = parse_option};

const sb_domain *chosen_variant(const sb_domain *domain) {
    for (const struct argp_option *option = options + 1; option->name; option++) {
        const char *value = values[option->key - FIRST_CHOICE];
        sb_error error = {0};
        if (value && !(domain = sb_domain_variant(domain, option->name, value, &error))) {
            die(EXIT_USAGE, "--%s: %s", option->name, error.cause);
        }
    }
    return domain;
}

json_t *variant_choices(void) {
    json_t *choices = checked(json_object());
    for (const struct argp_option *option = options + 1; option->name; option++) {
        const char *value = values[option->key - FIRST_CHOICE];
        if (value) {
            json_object_set_new(choices, option->name, json_string(value));
        }
    }
    return choices;
}
