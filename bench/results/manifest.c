#include "results/manifest.h"

#include "base/memory.h"
#include "results/folder.h"

#include <errno.h>
#include <math.h>
#include <string.h>

static void skip_byte_order_mark(FILE *in) {
    char start[4] = "";
    if (fgets(start, sizeof start, in) == NULL || strcmp(start, BYTE_ORDER_MARK) != 0) {
        rewind(in);
    }
}

static json_t *read_manifest(FILE *in, const char *path) {
    skip_byte_order_mark(in);
    json_error_t error;
    json_t *manifest = json_loadf(in, 0, &error);
    if (manifest == NULL) {
        die_at(EXIT_USAGE, path, error.line > 0 ? (size_t)error.line : 0, "%s", error.text);
    }
    double format = manifest_number(manifest, "format");
    if (format > RESULT_FORMAT_VERSION) {
        die_at(EXIT_USAGE, path, 0, "format %g needs a later searchbench; this one reads up to %d",
               format, RESULT_FORMAT_VERSION);
    }
    return manifest;
}

json_t *manifest_load(const char *folder) {
    char *path = checked_format("%s/%s", folder, MANIFEST_FILE);
    json_t *manifest = NULL;
    FILE *in = fopen(path, "r");
    if (in != NULL) {
        manifest = read_manifest(in, path);
        fclose(in);
    } else if (errno != ENOENT && errno != ENOTDIR) {
        die_at(EXIT_USAGE, path, 0, "%s", strerror(errno));
    }
    free(path);
    return manifest;
}

void manifest_save(const char *folder, const json_t *manifest) {
    output_file file = output_open(folder, MANIFEST_FILE, "");
    json_dumpf(manifest, file.stream, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    fputc('\n', file.stream);
    output_close(&file);
    folder_sync(folder);
}

json_t *manifest_real(double number) {
    char text[32];
    snprintf(text, sizeof text, "%.15g", number);
    return json_real(strtod(text, NULL));
}

json_t *manifest_at(const json_t *json, const char *path) {
    for (;;) {
        size_t length = strcspn(path, ".");
        json_t *member = json_object_getn(json, path, length);
        if (path[length] == '\0') {
            return member;
        }
        json = member;
        path += length + 1;
    }
}

double manifest_number(const json_t *json, const char *path) {
    const json_t *member = manifest_at(json, path);
    return json_is_number(member) ? json_number_value(member) : NAN;
}

const char *manifest_text(const json_t *json, const char *path) {
    const char *text = json_string_value(manifest_at(json, path));
    return text != NULL ? text : "";
}

bool manifest_is_stress(const json_t *manifest) {
    return strcmp(manifest_text(manifest, "kind"), "stress") == 0;
}

const char *solver_entry_name(const json_t *entry) {
    return manifest_text(entry, manifest_at(entry, "solver") ? "solver" : "name");
}

const json_t *solver_entry_named(const json_t *entries, const char *name) {
    for (size_t i = 0; i < json_array_size(entries); i++) {
        if (strcmp(solver_entry_name(json_array_get(entries, i)), name) == 0) {
            return json_array_get(entries, i);
        }
    }
    return NULL;
}

// Two values at one path of two manifests. NULL is an absent member.
typedef struct value_pair {
    json_t *a;
    json_t *b;
    char *path;
} value_pair;

static bool same_value(const json_t *a, const json_t *b) {
    // Tools such as jq write 300.0 back as 300.
    if (json_is_number(a) && json_is_number(b) && json_typeof(a) != json_typeof(b)) {
        return json_number_value(a) == json_number_value(b);
    }
    return a == b || json_equal(a, b);
}

// Narrows `pair` to the first value within it that differs.
// NOLINTNEXTLINE(misc-no-recursion): Jansson bounds the depth.
static bool find_difference(value_pair *pair) {
    bool objects = json_is_object(pair->a) && json_is_object(pair->b);
    bool arrays = json_is_array(pair->a) && json_is_array(pair->b);
    if (!objects && !arrays) {
        return !same_value(pair->a, pair->b);
    }
    json_t *members = json_copy(pair->a);
    if (objects) {
        json_object_update_missing(members, pair->b);
    }
    void *member = json_object_iter(members);
    bool found = false;
    for (size_t i = 0;
         !found && (member != NULL || i < json_array_size(pair->a) || i < json_array_size(pair->b));
         i++, member = json_object_iter_next(members, member)) {
        const char *key = json_object_iter_key(member);
        value_pair inner =
            objects ? (value_pair){json_object_get(pair->a, key), json_object_get(pair->b, key),
                                   checked_format("%s.%s", pair->path, key)}
                    : (value_pair){json_array_get(pair->a, i), json_array_get(pair->b, i),
                                   checked_format("%s[%zu]", pair->path, i)};
        found = find_difference(&inner);
        free(found ? pair->path : inner.path);
        if (found) {
            *pair = inner;
        }
    }
    json_decref(members);
    return found;
}

static char *describe(const json_t *value) {
    return value == NULL ? checked_strdup("absent")
                         : checked(json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)));
}

char *manifest_difference(const json_t *a, const char *a_name, const json_t *b, const char *b_name,
                          const char *path) {
    value_pair pair = {manifest_at(a, path), manifest_at(b, path), checked_strdup(path)};
    char *difference = NULL;
    if (find_difference(&pair)) {
        char *in_a = describe(pair.a);
        char *in_b = describe(pair.b);
        difference =
            checked_format("%s is %s in %s and %s in %s", pair.path, in_a, a_name, in_b, b_name);
        free(in_a);
        free(in_b);
    }
    free(pair.path);
    return difference;
}
