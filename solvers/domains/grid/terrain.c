// Random maps and queries. A map's name holds all that makes it, so a scenario needs no file for
// it.
#include "domains/grid/grid.h"

#include <inttypes.h>

#define NAME_FORMAT "searchbench-%s-%d-%" PRIu32 ".map"

enum { BLOCKED_PERCENT = 20, ROOM_PITCH = 8, MAZE_PITCH = 3, NAME_BYTES = 64, HEADER_BYTES = 64 };

const char *const sb_grid_terrains[TERRAINS] = {"random", "rooms", "maze"};

typedef struct canvas {
    char *rows;
    int side;
    sb_random random;
} canvas;

static char *cell_at(const canvas *c, int x, int y) {
    return c->rows + (size_t)y * (size_t)(c->side + 1) + (size_t)x;
}

static int below(canvas *c, int bound) {
    return (int)sb_random_below(&c->random, (uint64_t)bound);
}

// Opens some of the wall between a chamber and the next, to its east or its south.
static void open_wall(canvas *c, int pitch, grid_place chamber, bool south, int width) {
    int along = (south ? chamber.x : chamber.y) * pitch;
    int across = (south ? chamber.y : chamber.x) * pitch + pitch - 1;
    int length = min_int(pitch - 1, c->side - along);
    width = min_int(width, length);
    along += below(c, length - width + 1);
    for (int i = along; i < along + width; i++) {
        *(south ? cell_at(c, i, across) : cell_at(c, across, i)) = '.';
    }
}

// A depth-first walk joins all chambers, with one way between any two. Rooms get further doors.
static bool join_chambers(canvas *c, int pitch, bool is_maze) {
    int count = (c->side + pitch - 1) / pitch;
    uint8_t *came_by = calloc((size_t)count * (size_t)count, 1); // A straight move, plus 1.
    if (came_by == NULL) {
        return false;
    }
    *came_by = UINT8_MAX;
    for (grid_place at = {0, 0};;) {
        unsigned moves[4];
        int choices = 0;
        for (unsigned move = 0; move < GRID_MOVES; move += 2) {
            grid_place next = grid_step(at, move, 1);
            moves[choices] = move;
            choices += next.x >= 0 && next.x < count && next.y >= 0 && next.y < count &&
                       came_by[next.y * count + next.x] == 0;
        }
        if (choices == 0 && at.x + at.y == 0) {
            break;
        }
        unsigned move = choices > 0 ? moves[below(c, choices)]
                                    : (came_by[at.y * count + at.x] + 3U) % GRID_MOVES;
        grid_place next = grid_step(at, move, 1);
        if (choices > 0) {
            came_by[next.y * count + next.x] = (uint8_t)(move + 1);
            open_wall(c, pitch, move < 4 ? at : next, move % 4 == 2, is_maze ? pitch : 1);
        }
        at = next;
    }
    for (int i = 0; !is_maze && i < 2 * count * (count - 1); i++) {
        grid_place chamber = {i / 2 / count, i / 2 % count};
        if (below(c, 2) == 0) {
            open_wall(c, pitch, i % 2 == 0 ? chamber : (grid_place){chamber.y, chamber.x},
                      i % 2 == 1, 1);
        }
    }
    free(came_by);
    return true;
}

static const data_file *make_map(int terrain, int side, uint32_t seed) {
    char name[NAME_BYTES];
    snprintf(name, sizeof name, NAME_FORMAT, sb_grid_terrains[terrain], side, seed);
    for (const data_file *file = sb_data_files(); file != NULL; file = file->next) {
        if (file->text != NULL && strcmp(file->name, name) == 0) {
            return file;
        }
    }
    char *text = calloc(HEADER_BYTES + (size_t)side * (size_t)(side + 1), 1);
    if (text == NULL) {
        return NULL;
    }
    canvas c = {
        text + snprintf(text, HEADER_BYTES, "type octile\nheight %d\nwidth %d\nmap\n", side, side),
        side,
        {seed}};
    int pitch = terrain == TERRAIN_MAZE ? MAZE_PITCH : ROOM_PITCH;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            bool is_wall = terrain == TERRAIN_RANDOM
                               ? below(&c, 100) < BLOCKED_PERCENT
                               : x % pitch == pitch - 1 || y % pitch == pitch - 1;
            *cell_at(&c, x, y) = is_wall && x + y > 0 ? '@' : '.';
        }
        *cell_at(&c, side, y) = '\n';
    }
    if (terrain != TERRAIN_RANDOM && !join_chambers(&c, pitch, terrain == TERRAIN_MAZE)) {
        free(text);
        return NULL;
    }
    return sb_data_make(sb_grid_read_map, text, name, &(sb_error){0});
}

const data_file *sb_grid_generated(const char *name) {
    for (int terrain = 0; terrain < TERRAINS; terrain++) {
        char again[NAME_BYTES];
        size_t start =
            (size_t)snprintf(again, sizeof again, "searchbench-%s-", sb_grid_terrains[terrain]);
        if (strncmp(name, again, start) == 0) {
            char *end = NULL;
            int side = (int)min_size(strtoul(name + start, &end, 10), GRID_MOST_GENERATED);
            uint32_t seed = (uint32_t)strtoul(end + (*end == '-'), NULL, 10);
            snprintf(again, sizeof again, NAME_FORMAT, sb_grid_terrains[terrain], side, seed);
            return side > 0 && strcmp(name, again) == 0 ? make_map(terrain, side, seed) : NULL;
        }
    }
    return NULL;
}

static void move_to_open_cell(sb_random *random, const grid_map *map, uint16_t *x, uint16_t *y) {
    const grid_layer *layer = map->land.views->bits != NULL ? &map->land : &map->water;
    do {
        *x = (uint16_t)sb_random_below(random, (uint64_t)layer->width);
        *y = (uint16_t)sb_random_below(random, (uint64_t)layer->height);
    } while (!grid_is_open(layer, (grid_place){*x, *y}));
}

// An instance that has a map keeps it.
void sb_grid_generate(sb_random *random, int terrain, sb_instance *instance) {
    const data_file *file =
        instance->domain->data != NULL ? instance->domain->data : sb_grid_file(instance);
    file = file != NULL
               ? file
               : make_map(terrain, instance->size, (uint32_t)(sb_random_next(random) >> 40));
    if (file == NULL) {
        fputs("searchbench: out of memory for a map\n", stderr);
        exit(EXIT_FAILURE);
    }
    const grid_map *map = file->contents;
    grid_query query = {.map = map->digest};
    move_to_open_cell(random, map, &query.x, &query.y);
    move_to_open_cell(random, map, &query.goal_x, &query.goal_y);
    memcpy(instance->cells, &query, sizeof query);
}

void sb_grid_mutate(sb_random *random, sb_instance *instance) {
    grid_query query = query_of(instance->cells);
    bool start = sb_random_below(random, 2) == 0;
    move_to_open_cell(random, sb_grid_file(instance)->contents, start ? &query.x : &query.goal_x,
                      start ? &query.y : &query.goal_y);
    memcpy(instance->cells, &query, sizeof query);
}
