#include "cli/variant_options.h"

#include "base/memory.h"

enum { OPTION_SHAPE = 256, OPTION_GOAL, OPTION_COST, OPTIONS_END };

// After the heading, each option's name is the key of a choice.
static const struct argp_option options[] = {
    {NULL, 0, NULL, 0, "Sliding tiles, as the same lines at the top of a file:", 9},
    {"shape", OPTION_SHAPE, "COLUMNSxROWS", 0, "Such as 4x3, up to 25 cells (default: square)", 9},
    {"goal", OPTION_GOAL, "GOAL", 0, "blank-first (default) or blank-last", 9},
    {"cost", OPTION_COST, "COST", 0, "unit (default), or heavy: a move costs its tile's number", 9},
    {0},
};

static const char *values[OPTIONS_END - OPTION_SHAPE];

static error_t parse_option(int key, char *text, struct argp_state *state) {
    (void)state;
    if (key < OPTION_SHAPE || key >= OPTIONS_END) {
        return ARGP_ERR_UNKNOWN;
    }
    values[key - OPTION_SHAPE] = text;
    return 0;
}

const struct argp variant_parser = {.options = options, .parser = parse_option};

const sb_domain *chosen_variant(const sb_domain *domain) {
    for (const struct argp_option *option = options + 1; option->name; option++) {
        const char *value = values[option->key - OPTION_SHAPE];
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
        const char *value = values[option->key - OPTION_SHAPE];
        if (value) {
            json_object_set_new(choices, option->name, json_string(value));
        }
    }
    return choices;
}
