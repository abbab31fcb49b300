#include "cli/puzzle_options.h"

#include "base/catalogue.h"
#include "base/memory.h"
#include "plan/settings.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OPTION_DOMAIN = 256, OPTION_PUZZLE, OPTION_PLUGIN };

static const struct argp_option options[] = {
    {"domain", OPTION_DOMAIN, "PUZZLE", 0,
     "The puzzle, where no file's extension tells it; see 'searchbench list'", 0},
    {"puzzle", OPTION_PUZZLE, "FILE", 0,
     "A puzzle of your own, in place of --domain: a PSVN file, or a plugin that holds one", 0},
    {"plugin", OPTION_PLUGIN, "LIBRARY", 0, "Load solvers, heuristics or a puzzle; may be repeated",
     0},
    {0},
};

static error_t note(int key, char *text, run_settings *settings) {
    switch (key) {
    case OPTION_DOMAIN:
        settings->domain_name = text;
        return 0;
    case OPTION_PUZZLE:
        text_list_add(&settings->puzzles, text);
        text_list_add(&settings->plugins, text);
        return 0;
    case OPTION_PLUGIN:
        if (access(text, R_OK) == 0 && !addition_is_library(text)) {
            die_at(EXIT_USAGE, text, 0, "this is no shared library; a PSVN file goes in --puzzle");
        }
        text_list_add(&settings->plugins, text);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static error_t note_option(int key, char *text, struct argp_state *state) {
    return note(key, text, state->input);
}

static error_t parse_option(int key, char *text, struct argp_state *state) {
    run_settings *noted = state->hook;
    switch (key) {
    case ARGP_KEY_INIT:
        state->hook = checked_calloc(1, sizeof *noted);
        return 0;
    case ARGP_KEY_END:
        settings_load_puzzles(noted);
        *(const sb_domain **)state->input = noted->domain;
        return 0;
    case ARGP_KEY_FINI:
        settings_free(noted);
        free(noted);
        return 0;
    default:
        return note(key, text, noted);
    }
}

const struct argp puzzle_parser = {.options = options, .parser = parse_option};
const struct argp puzzle_noting_parser = {.options = options, .parser = note_option};
