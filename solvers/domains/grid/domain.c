// Grid maps as the library sees them: plain rules, variants and the entry in the table of puzzles.
#include "domains/grid/grid.h"

#include "base/text.h"
#include "base/variants.h"
#include "kernel/guidance.h"

#include <pthread.h>
#include <strings.h>

// It has a terrain to generate, or a map that the user has named.
typedef struct grid_variant {
    sb_domain domain;
    int terrain;
    sb_shape only_shape;
    struct grid_variant *next;
} grid_variant;

static size_t cell_count(int side) {
    (void)side;
    return sizeof(grid_query);
}

static bool play(const sb_instance *instance, uint8_t *board, sb_move move) {
    grid_query query = query_of(board);
    grid_place from = {query.x, query.y};
    grid_place to = grid_step(from, move % GRID_MOVES, 1);
    const grid_layer *layer = layer_at(sb_grid_file(instance)->contents, from);
    if (move >= GRID_MOVES || !grid_is_open(layer, to) ||
        !grid_is_open(layer, (grid_place){from.x, to.y}) ||
        !grid_is_open(layer, (grid_place){to.x, from.y})) {
        return false;
    }
    query.x = (uint16_t)to.x;
    query.y = (uint16_t)to.y;
    memcpy(board, &query, sizeof query);
    return true;
}

static bool is_goal(const sb_instance *instance, const uint8_t *board) {
    (void)instance;
    grid_query query = query_of(board);
    return query.x == query.goal_x && query.y == query.goal_y;
}

static size_t candidate_moves(const sb_instance *instance, const uint8_t *board, sb_move *moves) {
    (void)instance, (void)board;
    for (size_t move = 0; move < GRID_MOVES; move++) {
        moves[move] = (sb_move)move;
    }
    return GRID_MOVES;
}

static sb_cost fine_cost(const sb_instance *instance, const uint8_t *board, sb_move move) {
    (void)instance, (void)board;
    return grid_move_cost(move);
}

static void write_move(FILE *out, const sb_instance *instance, sb_move move) {
    static const char *const names[GRID_MOVES] = {"e", "se", "s", "sw", "w", "nw", "n", "ne"};
    (void)instance;
    fputs(move < GRID_MOVES ? names[move] : "?", out);
}

static void draw(FILE *out, const sb_instance *instance, const uint8_t *board) {
    (void)instance;
    fprintf(out, "x = %d, y = %d\n", query_of(board).x, query_of(board).y);
}

static void write_corpus(FILE *out, const sb_instance *instances, size_t count) {
    sb_grid_write(out, instances, count, NULL);
}

static int terrain_of(const sb_domain *domain) {
    return domain->family != NULL ? ((const grid_variant *)domain)->terrain : TERRAIN_RANDOM;
}

static const sb_domain *variant_with(int terrain, const data_file *data) {
    static grid_variant *variants;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    grid_variant *v = variants;
    while (v != NULL && (v->terrain != terrain || v->domain.data != data)) {
        v = v->next;
    }
    if (v == NULL && (v = malloc(sizeof *v)) != NULL) {
        *v = (grid_variant){sb_grid, terrain, .next = variants};
        variants = v;
        v->domain.family = &sb_grid;
        v->domain.data = data;
        if (data != NULL) {
            const grid_layer *size = &((const grid_map *)data->contents)->land;
            v->only_shape = (sb_shape){max_int(size->width, size->height), -1};
            v->domain.min_size = v->domain.max_size = v->only_shape.size;
            v->domain.ladder = &v->only_shape;
            v->domain.ladder_length = 1;
        }
    }
    pthread_mutex_unlock(&lock);
    return v != NULL ? &v->domain : NULL;
}

static const sb_domain *vary(const sb_domain *domain, const char *key, const char *value,
                             sb_error *error) {
    if (strcasecmp(key, "map") == 0) {
        const data_file *data = sb_data_open(sb_grid_read_map, value, value, error);
        return data != NULL ? variant_with(terrain_of(domain), data) : NULL;
    }
    for (int terrain = 0; terrain < TERRAINS && strcasecmp(key, "terrain") == 0; terrain++) {
        if (strcasecmp(value, sb_grid_terrains[terrain]) == 0 && domain->data == NULL) {
            return variant_with(terrain, NULL);
        }
    }
    sb_fail(error, 0, "a grid has either a map to choose, or a terrain: random, rooms or maze");
    return NULL;
}

static const sb_domain *domain_of_size(const sb_domain *domain, int size, sb_error *error) {
    const grid_map *map = domain->data != NULL ? domain->data->contents : NULL;
    (void)size;
    if (map != NULL && map->land.views->bits == NULL && map->water.views->bits == NULL) {
        sb_fail(error, 0, "the map has no open cell");
        return NULL;
    }
    return domain;
}

static void generate(sb_random *random, sb_shape shape, sb_instance *instance) {
    (void)shape;
    sb_grid_generate(random, terrain_of(instance->domain), instance);
}

static const sb_variants variants = {.vary = vary,
                                     .generate = generate,
                                     .domain_of_size = domain_of_size,
                                     .load = sb_grid_load,
                                     .write_answered = sb_grid_write,
                                     .data_of = sb_grid_file};

static int best_heuristic(const sb_instance *instance) {
    (void)instance;
    return 0;
}

static solver_stage auto_stage(const sb_instance *instance, int step) {
    (void)instance, (void)step;
    return (solver_stage){"astar", 0};
}

static void describe(const sb_instance *instance, sb_board *board) {
    const grid_map *map = sb_grid_file(instance)->contents;
    grid_query query = query_of(instance->cells);
    query.x = query.goal_x;
    query.y = query.goal_y;
    board->columns = map->land.width;
    board->rows = map->land.height;
    board->has_goal = true;
    memcpy(board->goal, &query, sizeof query);
}

static const sb_guidance guidance = {
    .heuristics = &(sb_heuristic_spec){.name = "octile",
                                       .summary = "the cost on a map with no obstacle",
                                       .traits = SB_COSTS | SB_CONSISTENT | SB_TWO_WAY},
    .heuristic_count = 1,
    .best_heuristic = best_heuristic,
    .prunings =
        &(named_option){"jump", "jump points: go straight on until a corner offers a new way"},
    .pruning_count = 1,
    .auto_stage = auto_stage,
    .describe = describe,
};

static const sb_shape ladder[] = {{24, -1},   {40, -1},   {64, -1},   {112, -1},
                                  {192, -1},  {320, -1},  {576, -1},  {1024, -1},
                                  {1728, -1}, {3072, -1}, {5120, -1}, {8192, -1}};

const sb_domain sb_grid = {
    .name = "grid",
    .extension = "scen",
    .summary = "shortest paths on the grid maps of Moving AI; its files are *.scen",
    .size_unit = "side",
    .min_size = 2,
    .max_size = GRID_MOST_GENERATED,
    .write_corpus = write_corpus,
    .write_answer = sb_write_length,
    .parse_answer = sb_parse_length,
    .write_move = write_move,
    .draw = draw,
    .draw_solution = sb_grid_draw_path,
    .cell_count = cell_count,
    .play = play,
    .is_goal = is_goal,
    .candidate_moves = candidate_moves,
    .cost_name = "octile",
    .cost_unit = GRID_STRAIGHT,
    .fine_cost = fine_cost,
    .mutate = sb_grid_mutate,
    .ladder = ladder,
    .ladder_length = SB_COUNT_OF(ladder),
    .guidance = &guidance,
    .variants = &variants,
};
