// Maps in the format of Moving AI.
#include "domains/grid/grid.h"

#include "base/text.h"

#include <ctype.h>
#include <xxhash.h>

static bool open_cell(grid_layer *layer, grid_place at) {
    for (int view = 0; view < 4; view++) {
        grid_view *lines = &layer->views[view];
        if (lines->bits == NULL) {
            lines->line_bytes = (size_t)(view % 2 == 0 ? layer->width : layer->height) / 8 + 10;
            lines->bytes =
                (size_t)((view % 2 == 0 ? layer->height : layer->width) + 2) * lines->line_bytes;
            if ((lines->bits = calloc(lines->bytes, 2)) == NULL) {
                return false;
            }
        }
        grid_place turned = place_in_view(layer, view, at);
        *view_byte(lines, turned) |= (uint8_t)(1U << turned.x % 8);
    }
    return true;
}

static unsigned past_corners(const uint8_t *byte) {
    return *byte & ~(unsigned)(*byte << 1 | byte[-1] >> 7);
}

static void mark_ends_of_jumps(const grid_view *view) {
    for (size_t i = view->line_bytes + 1; i + view->line_bytes < view->bytes; i++) {
        const uint8_t *byte = view->bits + i;
        view->bits[view->bytes + i] =
            (uint8_t)(~(unsigned)*byte | past_corners(byte - view->line_bytes) |
                      past_corners(byte + view->line_bytes));
    }
}

static bool read_side(text_reader *reader, const char *name, int *side, sb_error *error) {
    return sb_text_number(reader, "a number of cells", side, error) &&
           ((*side >= 1 && *side <= GRID_MAX_SIDE) ||
            sb_fail(error, reader->line, "the %s is %d, but must be 1 to %d", name, *side,
                    GRID_MAX_SIDE));
}

// Lines of other words before "map", such as the type or a title, are passed over.
static bool read_header(text_reader *reader, grid_layer *size, sb_error *error) {
    while (!sb_text_at_end(reader)) {
        bool sound = true;
        bool ends = false;
        if (sb_text_keyword(reader, "height")) {
            sound = read_side(reader, "height", &size->height, error);
        } else if (sb_text_keyword(reader, "width")) {
            sound = read_side(reader, "width", &size->width, error);
        } else if (sb_text_keyword(reader, "type")) {
            sound = sb_text_keyword(reader, "octile") ||
                    sb_fail(error, reader->line, "the type of a map must be octile");
        } else {
            ends = sb_text_keyword(reader, "map");
        }
        bool is_alone = strspn(reader->next, " \t,;") == strcspn(reader->next, "\r\n");
        sb_text_line(reader);
        if (!sound || (ends && is_alone && size->width > 0 && size->height > 0)) {
            return sound;
        }
    }
    return sb_fail(
        error, 1,
        "a map begins with the lines \"type octile\", \"height H\", \"width W\" and \"map\"");
}

static bool read_row(text_reader *reader, grid_map *map, int y, sb_error *error) {
    if (sb_text_at_end(reader)) {
        return sb_fail(error, reader->line, "the map ends after %d of its %d rows", y,
                       map->land.height);
    }
    if (sb_text_line(reader) != (size_t)map->land.width) {
        return sb_fail(error, reader->line, "the row has %zu cells, but the width is %d",
                       reader->word_length, map->land.width);
    }
    for (int x = 0; x < map->land.width; x++) {
        int cell = toupper((unsigned char)reader->word[x]);
        bool is_open = cell == '.' || cell == 'G' || cell == 'S' || cell == 'W';
        if (!is_open && cell != '@' && cell != 'O' && cell != 'T') {
            return sb_fail(error, reader->line,
                           "the cell at x = %d is '%c', which is none of . G S W @ O T", x,
                           isgraph(cell) ? cell : '?');
        }
        if (is_open && !open_cell(cell == 'W' ? &map->water : &map->land, (grid_place){x, y})) {
            return sb_fail(error, 0, "out of memory");
        }
    }
    return true;
}

static void free_map(grid_map *map) {
    for (int view = 0; map != NULL && view < 4; view++) {
        free(map->land.views[view].bits);
        free(map->water.views[view].bits);
    }
    free(map);
}

const void *sb_grid_read_map(const char *text, size_t length, sb_error *error) {
    text_reader reader = sb_text_open_typed(text, length);
    grid_map *map = calloc(1, sizeof *map);
    if (map == NULL || !read_header(&reader, &map->land, error)) {
        free(map);
        return NULL;
    }
    map->water = map->land;
    bool sound = true;
    for (int y = 0; sound && y < map->land.height; y++) {
        sound = read_row(&reader, map, y, error);
    }
    if (!sound || !(sb_text_at_end(&reader) ||
                    sb_fail(error, reader.next_line, "the map has more than its %d rows",
                            map->land.height))) {
        free_map(map);
        return NULL;
    }
    map->digest = key_of_place((grid_place){map->land.width, map->land.height});
    for (const grid_layer *layer = &map->land; layer != NULL;
         layer = layer == &map->land ? &map->water : NULL) {
        map->digest = XXH3_64bits_withSeed(layer->views->bits, layer->views->bytes, map->digest);
        for (int view = 0; view < 4; view++) {
            mark_ends_of_jumps(&layer->views[view]);
        }
    }
    for (const data_file *file = sb_data_files(); file != NULL; file = file->next) {
        if (file->read == sb_grid_read_map &&
            ((const grid_map *)file->contents)->digest == map->digest) {
            free_map(map);
            return file->contents;
        }
    }
    return map;
}

const data_file *sb_grid_file(const sb_instance *instance) {
    static _Thread_local const data_file *latest;
    uint64_t digest = query_of(instance->cells).map;
    if (latest == NULL || ((const grid_map *)latest->contents)->digest != digest) {
        latest = sb_data_files();
        while (latest != NULL && (latest->read != sb_grid_read_map ||
                                  ((const grid_map *)latest->contents)->digest != digest)) {
            latest = latest->next;
        }
    }
    return latest;
}

// The part of the map that the path crosses, with a margin.
void sb_grid_draw_path(FILE *out, const sb_instance *instance, const sb_answer *answer) {
    enum { MARGIN = 8 };
    const grid_map *map = sb_grid_file(instance)->contents;
    grid_query query = query_of(instance->cells);
    grid_place first = {min_int(query.x, query.goal_x), min_int(query.y, query.goal_y)};
    grid_place last = {max_int(query.x, query.goal_x), max_int(query.y, query.goal_y)};
    grid_place at = {query.x, query.y};
    for (int i = 0; i < answer->length; i++) {
        at = grid_step(at, answer->moves[i], 1);
        first = (grid_place){min_int(first.x, at.x), min_int(first.y, at.y)};
        last = (grid_place){max_int(last.x, at.x), max_int(last.y, at.y)};
    }
    first = (grid_place){max_int(first.x - MARGIN, 0), max_int(first.y - MARGIN, 0)};
    int columns = min_int(last.x + MARGIN + 1, map->land.width) - first.x + 1;
    int rows = min_int(last.y + MARGIN + 1, map->land.height) - first.y;
    char *picture = malloc((size_t)columns * (size_t)rows);
    if (picture == NULL) {
        return;
    }
    for (int i = 0; i < columns * rows; i++) {
        at = (grid_place){first.x + i % columns, first.y + i / columns};
        picture[i] = (char)(i % columns == columns - 1      ? '\n'
                            : grid_is_open(&map->land, at)  ? '.'
                            : grid_is_open(&map->water, at) ? 'W'
                                                            : '@');
    }
    at = (grid_place){query.x - first.x, query.y - first.y};
    picture[at.y * columns + at.x] = 'A';
    for (int i = 0; i < answer->length; i++) {
        at = grid_step(at, answer->moves[i], 1);
        picture[at.y * columns + at.x] = '*';
    }
    picture[(query.goal_y - first.y) * columns + query.goal_x - first.x] = 'B';
    fprintf(out, "From A to B; the upper left is x = %d, y = %d\n", first.x, first.y);
    fwrite(picture, (size_t)columns, (size_t)rows, out);
    free(picture);
}
