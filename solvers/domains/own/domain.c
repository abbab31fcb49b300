// What the user's rules leave out of an sb_domain: defaults, a generator's parts and guidance.
#include "base/text.h"
#include "base/variants.h"
#include "domains/own/own.h"

#include <string.h>

static const sb_domain *domain_of_size(const sb_domain *domain, int size, sb_error *error) {
    const own_puzzle *own = own_of(domain);
    uint8_t cells[SB_PUZZLE_MAX_CELLS] = {0};
    sb_instance sample = {domain, size, 0, domain->cell_count(size), cells};
    if (own->rules.generate == NULL) {
        sb_fail(error, 0, "the plugin of %s has no generate()", domain->name);
        return NULL;
    }
    if (own->rules.read_data != NULL && domain->data == NULL) {
        sb_fail(error, 0, "%s needs a data file; give --map", domain->name);
        return NULL;
    }
    own->rules.generate(&(sb_random){1}, &sample);
    if (!own->kernel->accepts(&sample)) {
        sb_fail(error, 0, "the kernel of %s does not accept the size %d", domain->name, size);
        return NULL;
    }
    return domain;
}

static void generate(sb_random *random, sb_shape shape, sb_instance *instance) {
    (void)shape;
    memset(instance->cells, 0, instance->cell_count);
    own_of(instance->domain)->rules.generate(random, instance);
}

static const sb_variants variants = {.vary = sb_own_vary,
                                     .load = sb_own_load,
                                     .generate = generate,
                                     .domain_of_size = domain_of_size};

// A move is the one small change that is known to leave a proper board.
static void mutate(sb_random *random, sb_instance *instance) {
    uint8_t board[SB_PUZZLE_MAX_CELLS];
    uint32_t moves[OWN_MOVE_ROOM];
    memcpy(board, instance->cells, instance->cell_count);
    size_t count = sb_own_moves(instance, board, moves);
    if (count > 0) {
        uint32_t move = moves[sb_random_below(random, count)];
        own_of(instance->domain)->rules.play(instance, board, move);
        memcpy(instance->cells, board, instance->cell_count);
    }
}

static void write_place(FILE *out, const sb_instance *instance, sb_move place) {
    (void)instance;
    fprintf(out, "%d", place);
}

static size_t cell_for_each(int size) {
    return (size_t)size;
}

static int best_heuristic(const sb_instance *instance) {
    return instance->domain->guidance->heuristic_count > 0 ? 0 : HEURISTIC_ZERO;
}

static solver_stage auto_stage(const sb_instance *instance, int step) {
    (void)step;
    return (solver_stage){own_of(instance->domain)->rules.solver, 0};
}

static const char *text_or(const char *text, const char *usual) {
    return text != NULL ? text : usual;
}

static void fill_defaults(sb_puzzle *rules) {
    rules->max_moves = rules->max_moves > 0 ? rules->max_moves : SB_PUZZLE_MAX_MOVES;
    rules->cell_count = rules->cell_count != NULL ? rules->cell_count : cell_for_each;
    rules->min_size = max_int(rules->min_size, 1);
    if (rules->max_size == 0) {
        rules->max_size = rules->min_size;
        while (rules->max_size < SB_PUZZLE_MAX_CELLS &&
               rules->cell_count(rules->max_size + 1) <= SB_PUZZLE_MAX_CELLS) {
            rules->max_size++;
        }
    }
    rules->summary = text_or(rules->summary, "a plugin's puzzle");
    rules->size_unit = text_or(rules->size_unit, "cells");
    rules->heuristic = text_or(rules->heuristic, "own");
    rules->comment = text_or(rules->comment, "#");
}

static void fill_guidance(own_puzzle *own) {
    sb_puzzle *rules = &own->rules;
    bool informed = rules->estimate != NULL || own->kernel != &sb_kernel_own_portable;
    bool two_way = own->kernel->is_two_way;
    own->heuristic = (sb_heuristic_spec){.name = rules->heuristic,
                                         .summary = "the puzzle's own estimate",
                                         .traits = (rules->consistent ? SB_CONSISTENT : 0U) |
                                                   (two_way ? SB_TWO_WAY : 0U)};
    own->guidance = (sb_guidance){.heuristics = &own->heuristic,
                                  .heuristic_count = informed,
                                  .best_heuristic = best_heuristic,
                                  .auto_stage = auto_stage};
    rules->solver =
        text_or(rules->solver, informed || rules->cost != NULL ? "astar" : "packed-bfs");
}

void sb_own_complete(own_puzzle *own) {
    const sb_puzzle *rules = &own->rules;
    fill_defaults(&own->rules);
    fill_guidance(own);
    size_t rungs = 0;
    for (int size = rules->min_size; size <= rules->max_size && rungs < SB_COUNT_OF(own->ladder);
         size++) {
        own->ladder[rungs++] = (sb_shape){size, -1};
    }
    own->domain = (sb_domain){.name = rules->name,
                              .summary = rules->summary,
                              .size_unit = rules->size_unit,
                              .min_size = rules->min_size,
                              .max_size = rules->max_size,
                              .write_corpus = sb_own_write_corpus,
                              .write_answer = sb_write_length,
                              .parse_answer = sb_parse_length,
                              .write_move = write_place,
                              .describe_move = sb_own_describe,
                              .draw = sb_own_draw,
                              .cell_count = rules->cell_count,
                              .play = sb_own_play,
                              .is_goal = rules->is_goal,
                              .candidate_moves = sb_own_places,
                              .max_successors = rules->max_moves,
                              .move_cost = rules->cost != NULL ? sb_own_place_cost : NULL,
                              .mutate = mutate,
                              .ladder = own->ladder,
                              .ladder_length = rungs,
                              .guidance = &own->guidance,
                              .variants = &variants,
                              .definition = own};
}
