#include "plan/externals.h"

#include "base/array.h"
#include "base/pattern.h"
#include "base/strings.h"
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
    *external = (external_solver){.name = checked_strdup(name),
                                  .written = checked_strdup(name),
                                  .command = checked_strdup(command),
                                  .domain = domain,
                                  .bound = 1,
                                  .counters = checked(json_object())};
    return external;
}

void externals_add_option(external_list *list, const char *text) {
    const char *equals = strchr(text + (*text != '\0'), '='); // A name may start with one.
    if (!equals || equals[1 + strspn(equals + 1, " \t")] == '\0') {
        die(EXIT_USAGE, "--external takes NAME=COMMAND, not '%s'", text);
    }
    char *name = checked(strndup(text, (size_t)(equals - text)));
    externals_add(list, name, equals + 1, NULL);
    free(name);
}

void external_find_puzzle(external_solver *external) {
    char *colon = strrchr(external->name, ':');
    external->domain = colon ? sb_domain_named(colon + 1) : NULL;
    if (external->domain) {
        *colon = '\0';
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
        external_solver *external = &list->items[i];
        free(external->name);
        free(external->written);
        free(external->command);
        free(external->answer);
        free(external->directory);
        json_decref(external->counters);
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

static void require_known_name(const external_list *list, const char *form, const char *text) {
    for (size_t i = 0; i < list->count; i++) {
        if (value_for(&list->items[i], text)) {
            return;
        }
    }
    die(EXIT_USAGE, "%s needs the NAME of an --external, not '%s'", form, text);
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

void externals_set_bound(external_list *list, const char *text, const json_t *sweep_values) {
    require_known_name(list, "--bound NAME=W", text);
    for (size_t i = 0; i < list->count; i++) {
        const char *value = value_for(&list->items[i], text);
        if (value) {
            char *filled = sweep_fill(value, json_object_get(sweep_values, list->items[i].name));
            list->items[i].bound = parse_bound(filled);
            free(filled);
        }
    }
}

static void check_pattern(const char *option, const char *pattern) {
    if (!*pattern || !is_utf8(pattern)) {
        die(EXIT_USAGE, "%s takes NAME=REGEX, with a REGEX in UTF-8", option);
    }
    pattern_check(option, pattern);
}

void externals_set_answer(external_list *list, const char *text) {
    require_known_name(list, "--answer NAME=REGEX", text);
    for (size_t i = 0; i < list->count; i++) {
        const char *pattern = value_for(&list->items[i], text);
        if (pattern) {
            check_pattern("--answer", pattern);
            free(list->items[i].answer);
            list->items[i].answer = checked_strdup(pattern);
        }
    }
}

void externals_add_counter(external_list *list, const char *text) {
    size_t length = key_length(text);
    if (length == 0 || text[length] != '=') {
        die(EXIT_USAGE, "--counter takes NAME=REGEX, with a NAME of " KEY_RULE ", not '%s'", text);
    }
    if (list->count == 0) {
        die(EXIT_USAGE, "--counter reads the output of an --external, and there is none");
    }
    check_pattern("--counter", text + length + 1);
    for (size_t i = 0; i < list->count; i++) {
        json_t *counters = list->items[i].counters;
        if (json_object_getn(counters, text, length) && !list->items[i].restored) {
            die(EXIT_USAGE, "--counter names %.*s twice", (int)length, text);
        }
        json_object_setn_new(counters, text, length, json_string(text + length + 1));
    }
}
