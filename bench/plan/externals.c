#include "plan/externals.h"

#include "base/corpus.h"
#include "base/memory.h"
#include "base/pattern.h"
#include "base/typed.h"
#include "plan/sweeps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

external_solver *externals_add(external_list *list, const char *name, const char *command,
                               const sb_domain *domain) {
    if (!is_printable_name(name) || !is_utf8(command)) {
        die(EXIT_USAGE, "--external takes UTF-8, and a name without control characters");
    }
    if (externals_find(list, name)) {
        die(EXIT_USAGE, "--external names %s twice", name);
    }
    external_solver *external = APPEND(list->items, list->count);
    *external =
        (external_solver){lasting(name),
                          lasting(name),
                          {lasting(command), .bound = 1, .counters = checked(json_object())},
                          .domain = domain};
    return external;
}

void externals_add_option(external_list *list, const char *text) {
    const char *equals = strchr(text + (*text != '\0'), '='); // A name may start with one.
    if (!equals || equals[1 + strspn(equals + 1, " \t")] == '\0') {
        die(EXIT_USAGE, "--external takes NAME=COMMAND, not '%s'", text);
    }
    g_autofree char *name = checked(strndup(text, (size_t)(equals - text)));
    externals_add(list, name, equals + 1, NULL);
}

void external_find_puzzle(external_solver *external) {
    g_autofree char *name = checked_strdup(external->name);
    char *colon = strrchr(name, ':');
    external->domain = colon ? sb_domain_named(colon + 1) : NULL;
    if (external->domain) {
        *colon = '\0';
        external->name = lasting(name);
    }
}

const external_solver *externals_find(const external_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i].name, name) == 0) {
            return &list->items[i];
        }
    }
    return NULL;
}

void externals_free(external_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        json_decref(list->items[i].program.counters);
    }
    free(list->items);
}

static const char *after_name(const char *text, const char *name) {
    size_t length = strlen(name);
    return strncmp(text, name, length) == 0 && text[length] == '=' ? text + length + 1 : NULL;
}

// The VALUE of NAME=VALUE if NAME is this program's, or that of its whole sweep; else NULL.
static const char *value_for(const external_solver *external, const char *text) {
    const char *value = after_name(text, external->name);
    return value ? value : after_name(text, external->written);
}

static double parse_bound(const char *text) {
    if (strcasecmp(text, "inf") == 0) {
        return INFINITY;
    }
    char *end = NULL;
    double bound = strtod(text, &end);
    if (*end || text[strspn(text, "0123456789.eE+")] || bound < 1) {
        die(EXIT_USAGE, "--bound takes a number from 1 up, or inf, not '%s'", text);
    }
    return bound;
}

static void add_counter(external_list *list, const char *text) {
    size_t length = key_length(text);
    if (length == 0 || text[length] != '=') {
        die(EXIT_USAGE, "--counter takes NAME=REGEX, with a NAME of " KEY_RULE ", not '%s'", text);
    }
    if (list->count == 0) {
        die(EXIT_USAGE, "--counter reads the output of an --external, and there is none");
    }
    pattern_check("--counter", text + length + 1);
    for (size_t i = 0; i < list->count; i++) {
        json_t *counters = list->items[i].program.counters;
        if (json_object_getn(counters, text, length) && !list->items[i].restored) {
            die(EXIT_USAGE, "--counter names %.*s twice", (int)length, text);
        }
        json_object_setn_new(counters, text, length, json_string(text + length + 1));
    }
}

void externals_describe(external_list *list, description_kind kind, const char *text,
                        const json_t *sweep_values) {
    static const char *const forms[] = {[BOUND] = "--bound NAME=W",
                                        [ANSWER] = "--answer NAME=REGEX",
                                        [MOVES] = "--moves NAME=REGEX",
                                        [PERSISTENT] = "--persistent"};
    if (kind == COUNTER) {
        add_counter(list, text);
        return;
    }
    g_autofree char *assignment = checked_format("%s%s", text, kind == PERSISTENT ? "=" : "");
    bool is_known = false;
    for (external_solver *e = list->items; e < list->items + list->count; e++) {
        const char *value = value_for(e, assignment);
        is_known |= value != NULL;
        if (value && kind == BOUND) {
            g_autofree char *filled = sweep_fill(value, json_object_get(sweep_values, e->name));
            e->program.bound = parse_bound(filled);
        } else if (value && kind == PERSISTENT) {
            e->program.persistent = true;
        } else if (value) {
            pattern_check(kind == ANSWER ? "--answer" : "--moves", value);
            *(kind == ANSWER ? &e->program.answer : &e->program.moves) = lasting(value);
        }
    }
    if (!is_known) {
        die(EXIT_USAGE, "%s needs the NAME of an --external, not '%s'", forms[kind], text);
    }
}

json_t *command_files(const char *command, const char *directory) {
    json_t *files = checked(json_object());
    char **words = NULL;
    g_shell_parse_argv(command, NULL, &words, NULL);
    for (size_t i = 0; words && words[i]; i++) {
        const char *word = strchr(words[i], '=') ? strchr(words[i], '=') + 1 : words[i];
        g_autofree char *path = g_path_is_absolute(word) || !directory
                                    ? checked_strdup(word)
                                    : g_build_filename(directory, word, NULL);
        bool is_written = i > 0 && g_str_has_suffix(words[i - 1], ">");
        if (!is_written && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            json_object_set_new(files, word, json_string(digest_of_file(path).text));
        }
    }
    g_strfreev(words);
    return files;
}
