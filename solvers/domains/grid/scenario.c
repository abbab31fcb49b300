// Scenarios in the format of Moving AI: a row for each query, with its map and its least cost.
#include "domains/grid/grid.h"

#include "base/text.h"

#include <ctype.h>
#include <limits.h>

enum { WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, NUMBERS };

typedef struct scenario {
    const sb_domain *domain;
    const char *path;
    char written[PATH_MAX]; // The map of the latest row.
    const data_file *file;
    sb_error *error;
} scenario;

static bool parts_fields(char c) {
    return strchr(" \t,;\"", c) != NULL;
}

// The map's name may hold spaces, so the fields after it are counted from the end.
static const char *last_fields(const char *start, const char *end, int count) {
    for (; count >= 0; count--) {
        while (end > start && parts_fields(end[-1])) {
            end--;
        }
        while (count > 0 && end > start && !parts_fields(end[-1])) {
            end--;
        }
    }
    return end;
}

static bool find_map(scenario *s, const char *name, size_t length, size_t line) {
    if (s->file != NULL && strlen(s->written) == length && memcmp(s->written, name, length) == 0) {
        return true;
    }
    snprintf(s->written, sizeof s->written, "%.*s", (int)min_size(length, PATH_MAX), name);
    char *found = s->domain->data == NULL ? sb_data_find(s->written, s->path) : NULL;
    const char *path = s->domain->data != NULL ? s->domain->data->path : found;
    s->file = path != NULL ? sb_data_open(sb_grid_read_map, path, s->written, s->error)
                           : sb_grid_generated(s->written);
    if (path == NULL && s->file == NULL) {
        sb_fail(s->error, line,
                "cannot find the map %.150s; put it beside this file, or give --map", s->written);
    }
    s->error->line = line;
    free(found);
    return s->file != NULL;
}

static bool check_ends(const scenario *s, const int *numbers, size_t line) {
    const grid_map *map = s->file->contents;
    if (numbers[WIDTH] != map->land.width || numbers[HEIGHT] != map->land.height) {
        return sb_fail(s->error, line,
                       "the row is for a map of width %d and height %d, but %.100s has %d and %d",
                       numbers[WIDTH], numbers[HEIGHT], s->file->name, map->land.width,
                       map->land.height);
    }
    for (int end = START_X; end <= GOAL_X; end += 2) {
        grid_place at = {numbers[end], numbers[end + 1]};
        bool is_inside =
            at.x >= 0 && at.x < map->land.width && at.y >= 0 && at.y < map->land.height;
        if (!is_inside || !grid_is_open(layer_at(map, at), at)) {
            return sb_fail(s->error, line, "the %s, x = %d and y = %d, %s %.100s",
                           end == START_X ? "start" : "goal", at.x, at.y,
                           is_inside ? "is a blocked cell of" : "lies outside", s->file->name);
        }
    }
    return true;
}

// A result folder keeps a scenario's maps side by side.
static bool has_own_name(const scenario *s, const sb_corpus *corpus, size_t line) {
    for (size_t i = corpus->count; i-- > 0;) {
        const data_file *other = sb_grid_file(&corpus->instances[i]);
        if (other->contents == s->file->contents) {
            break;
        }
        if (strcmp(other->name, s->file->name) == 0) {
            return sb_fail(s->error, line, "two different maps are named %.100s; split the file",
                           other->name);
        }
    }
    return true;
}

static bool read_row(scenario *s, text_reader *reader, sb_corpus *corpus, sb_decimal *answer) {
    size_t length = sb_text_line(reader);
    const char *end = reader->word + length;
    const char *name = reader->word;
    while (name < end && !parts_fields(*name)) {
        name++;
    }
    while (name < end && parts_fields(*name)) {
        name++;
    }
    const char *name_end = last_fields(name, end, NUMBERS + 1);
    if (name_end == name) {
        return sb_fail(s->error, reader->line,
                       "a row has nine fields: bucket, map, width, height, the start's x and y, "
                       "the goal's x and y, and the least cost");
    }
    text_reader fields = {name_end, end, reader->line, .line = reader->line, .typed = true};
    int numbers[NUMBERS];
    for (int i = 0; i < NUMBERS; i++) {
        if (!sb_text_number(&fields, "a whole number", &numbers[i], s->error)) {
            return false;
        }
    }
    if (!sb_text_cost(&fields, false, answer, s->error) ||
        !find_map(s, name, (size_t)(name_end - name), fields.line) ||
        !check_ends(s, numbers, fields.line) || !has_own_name(s, corpus, fields.line)) {
        return false;
    }
    sb_instance *instance = sb_corpus_append(
        corpus, &sb_grid, max_int(numbers[WIDTH], numbers[HEIGHT]), fields.line, s->error);
    grid_query query = {(uint16_t)numbers[START_X], (uint16_t)numbers[START_Y],
                        (uint16_t)numbers[GOAL_X], (uint16_t)numbers[GOAL_Y],
                        ((const grid_map *)s->file->contents)->digest};
    return instance != NULL && memcpy(instance->cells, &query, sizeof query) != NULL;
}

// The version, a title or the names of the columns. A row starts with its bucket.
static void skip_words(text_reader *reader, bool is_first) {
    while (!sb_text_at_end(reader) && (sb_text_keyword(reader, "version") ||
                                       (is_first && !isdigit((unsigned char)*reader->next)))) {
        sb_text_line(reader);
    }
}

bool sb_grid_load(const sb_domain *domain, const char *text, size_t length, const char *path,
                  sb_corpus *corpus, sb_decimal **answers, sb_error *error) {
    scenario s = {domain, path, .error = error};
    text_reader reader = sb_text_open_typed(text, length);
    bool are_known = true;
    for (skip_words(&reader, true); !sb_text_at_end(&reader); skip_words(&reader, false)) {
        size_t count = corpus->count;
        sb_decimal *grown = (count & (count - 1)) == 0
                                ? realloc(*answers, (2 * count + 1) * sizeof *grown)
                                : *answers;
        if (grown == NULL) {
            return sb_fail(error, 0, "out of memory");
        }
        *answers = grown;
        if (!read_row(&s, &reader, corpus, &grown[count])) {
            return false;
        }
        grid_query query = query_of(corpus->instances[count].cells);
        are_known &= grown[count].value >= 0;
        if (grown[count].value == 0 && (query.x != query.goal_x || query.y != query.goal_y)) {
            grown[count] = (sb_decimal){SB_UNSOLVABLE_LENGTH, SB_EXACT};
        }
    }
    if (!are_known) {
        free(*answers);
        *answers = NULL;
    }
    return corpus->count > 0 || sb_fail(error, reader.line, "it holds no row of a scenario");
}

// Without costs, the last column is -1.
void sb_grid_write(FILE *out, const sb_instance *instances, size_t count, const sb_cost *costs) {
    fputs("version 1\n", out);
    for (size_t i = 0; i < count; i++) {
        const data_file *file = sb_grid_file(&instances[i]);
        const grid_layer *size = &((const grid_map *)file->contents)->land;
        grid_query query = query_of(instances[i].cells);
        double cost = costs != NULL ? (double)max_cost(costs[i], 0) / GRID_STRAIGHT : -1;
        fprintf(out, "%d\t%s\t%d\t%d\t%d\t%d\t%d\t%d\t%.*f\n", (int)(cost / 4),
                data_reference(file, count), size->width, size->height, query.x, query.y,
                query.goal_x, query.goal_y, cost > 0 ? 8 : 0, cost);
    }
}
