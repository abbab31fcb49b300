#include "plan/sweeps.h"

#include "base/memory.h"
#include "base/typed.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

size_t key_length(const char *text) {
    size_t length = 0;
    while (isalpha((unsigned char)text[length]) ||
           (length > 0 && text[length] && strchr("0123456789_-", text[length]))) {
        length++;
    }
    return length;
}

void sweeps_add_value(json_t *sweeps, const char *key, const char *value) {
    if (!json_object_get(sweeps, key)) {
        json_object_set_new(sweeps, key, json_array());
    }
    json_t *values = json_object_get(sweeps, key);
    for (size_t i = 0; i < json_array_size(values); i++) {
        if (strcmp(json_string_value(json_array_get(values, i)), value) == 0) {
            return;
        }
    }
    if (json_array_size(values) == MAX_SOLVERS) {
        die(EXIT_USAGE, "--sweep %s has more than the limit of %d values", key, MAX_SOLVERS);
    }
    json_array_append_new(values, json_string(value));
}

static char *without_spaces_around(char *text) {
    text += strspn(text, " ");
    for (size_t length = strlen(text); length > 0 && text[length - 1] == ' '; length--) {
        text[length - 1] = '\0';
    }
    return text;
}

void sweeps_add_option(json_t *sweeps, const char *text) {
    size_t length = key_length(text);
    if (length == 0 || text[length] != '=') {
        die(EXIT_USAGE, "--sweep takes KEY=V1,V2,... with a KEY of " KEY_RULE ", not '%s'", text);
    }
    if (json_object_getn(sweeps, text, length)) {
        die(EXIT_USAGE, "--sweep names %.*s twice", (int)length, text);
    }
    g_autofree char *copy = checked_strdup(text);
    char *rest = copy;
    const char *key = strsep(&rest, "=");
    while (rest) {
        const char *value = without_spaces_around(strsep(&rest, ","));
        if (!is_printable_name(value)) {
            die(EXIT_USAGE, "--sweep %s has a value that is empty, or not plain UTF-8", key);
        }
        sweeps_add_value(sweeps, key, value);
    }
}

const char *next_placeholder(const char *text) {
    for (const char *at = strchr(text, '{'); at; at = strchr(at + 1, '{')) {
        size_t length = key_length(at + 1);
        if (length > 0 && at[length + 1] == '}' && (at == text || at[-1] != '$')) {
            return at;
        }
    }
    return NULL;
}

bool sweep_is_used(const char *text, const char *key) {
    for (const char *at = next_placeholder(text); at; at = next_placeholder(at + 1)) {
        if (key_length(at + 1) == strlen(key) && strncmp(at + 1, key, strlen(key)) == 0) {
            return true;
        }
    }
    return false;
}

static json_t *multiply(const json_t *points, const char *key, const json_t *values) {
    json_t *product = checked(json_array());
    for (size_t i = 0; i < json_array_size(points); i++) {
        for (size_t j = 0; j < json_array_size(values); j++) {
            json_t *point = json_copy(json_array_get(points, i));
            json_object_set(point, key, json_array_get(values, j));
            json_array_append_new(product, point);
        }
    }
    return product;
}

json_t *sweep_points(const json_t *sweeps, const char *name, const char *command) {
    json_t *points = checked(json_pack("[{}]"));
    const char *key = NULL;
    json_t *values = NULL;
    json_object_foreach((json_t *)sweeps, key, values) {
        if (!sweep_is_used(name, key) && !sweep_is_used(command, key)) {
            continue;
        }
        if (json_array_size(points) * json_array_size(values) > MAX_SOLVERS) {
            die(EXIT_USAGE, "the sweeps of %s multiply to more than the limit of %d solvers", name,
                MAX_SOLVERS);
        }
        json_t *product = multiply(points, key, values);
        json_decref(points);
        points = product;
    }
    return points;
}

char *sweep_fill(const char *text, const json_t *point) {
    char *filled = NULL;
    size_t size = 0;
    FILE *out = checked(open_memstream(&filled, &size));
    for (const char *at = next_placeholder(text); at; at = next_placeholder(at + 1)) {
        size_t length = key_length(at + 1);
        const char *value = json_string_value(json_object_getn(point, at + 1, length));
        if (value) {
            fprintf(out, "%.*s%s", (int)(at - text), text, value);
            text = at + length + strlen("{}");
        }
    }
    fputs(text, out);
    fclose(out);
    return checked(filled);
}
