// A PSVN puzzle as the library sees it: its plain rules, its text and its generator.
#include "base/variants.h"
#include "domains/psvn/language/plain.h"
#include "domains/psvn/psvn.h"

#include <searchbench/psvn.h>
#include <stdlib.h>
#include <xxhash.h>

enum { USUAL_WALK = 1000, LONGEST_WALK = 10000000 };

static const psvn_space *space_of(const sb_instance *instance) {
    return &puzzle_of_domain(instance->domain)->file.space;
}

static size_t cell_count(int positions) {
    return (size_t)positions;
}

static bool play(const sb_instance *instance, uint8_t *board, sb_move move) {
    uint8_t successor[PSVN_MAX_POSITIONS];
    bool legal = sb_psvn_move(space_of(instance), board, move, successor) != NULL;
    if (legal) {
        memcpy(board, successor, instance->cell_count);
    }
    return legal;
}

static int move_cost(const sb_instance *instance, const uint8_t *board, sb_move move) {
    uint8_t successor[PSVN_MAX_POSITIONS];
    return sb_psvn_move(space_of(instance), board, move, successor)->cost;
}

static bool is_goal(const sb_instance *instance, const uint8_t *board) {
    return sb_psvn_is_goal(space_of(instance), board);
}

static size_t candidate_moves(const sb_instance *instance, const uint8_t *board, sb_move *moves) {
    size_t count =
        min_size(sb_psvn_count_moves(space_of(instance), board), instance->domain->max_successors);
    for (size_t i = 0; i < count; i++) {
        moves[i] = (sb_move)i;
    }
    return count;
}

static void write_move(FILE *out, const sb_instance *instance, sb_move move) {
    (void)instance;
    fprintf(out, "successor %d", move + 1);
}

static void describe_move(FILE *out, const sb_instance *instance, const uint8_t *board,
                          sb_move move) {
    uint8_t successor[PSVN_MAX_POSITIONS];
    const psvn_rule *rule = sb_psvn_move(space_of(instance), board, move, successor);
    if (rule == NULL) {
        write_move(out, instance, move);
    } else if (rule->label.length > 0) {
        fprintf(out, "%.*s", rule->label.length, rule->label.text);
    } else {
        fprintf(out, "rule_%td", rule - space_of(instance)->rules.items + 1);
    }
}

static void draw(FILE *out, const sb_instance *instance, const uint8_t *board) {
    sb_psvn_write_state(out, &puzzle_of_domain(instance->domain)->file, board);
}

static void write_corpus(FILE *out, const sb_instance *instances, size_t count) {
    for (size_t i = 0; i < count; i++) {
        draw(out, &instances[i], instances[i].cells);
    }
}

static bool parse(const sb_domain *domain, const char *text, size_t length, sb_corpus *corpus,
                  sb_error *error) {
    const psvn_puzzle *puzzle = puzzle_of_domain(domain);
    if (!sb_psvn_read_states(&puzzle->file, domain, text, length, corpus, error)) {
        return false;
    }
    for (size_t i = 0; puzzle->machine.needs_lawful && i < corpus->count; i++) {
        if (!sb_psvn_is_lawful(&puzzle->machine.laws, corpus->instances[i].cells)) {
            return sb_fail(error, corpus->instances[i].line,
                           "this is no state of the puzzle: it repeats or lacks a value that the "
                           "goal has once and that the rules only move about");
        }
    }
    return true;
}

static int max_pieces(int positions) {
    (void)positions;
    return LONGEST_WALK;
}

// Walks of one length could reach only half of the states.
static void generate(sb_random *random, sb_shape shape, sb_instance *instance) {
    int steps =
        shape.pieces >= 0 ? shape.pieces : USUAL_WALK + (int)sb_random_below(random, USUAL_WALK);
    sb_psvn_draw_goal(space_of(instance), random, instance->cells);
    sb_psvn_walk_back(space_of(instance), random, instance->cells, steps);
}

static void mutate(sb_random *random, sb_instance *instance) {
    sb_psvn_walk_back(space_of(instance), random, instance->cells, 1);
}

static const sb_domain *vary(const sb_domain *domain, const char *key, const char *value,
                             sb_error *error) {
    (void)value;
    sb_fail(error, 0, "%s has no %.40s to choose", domain->name, key);
    return NULL;
}

static bool remark(const sb_corpus *corpus, size_t index, sb_error *text) {
    (void)corpus;
    (void)index;
    (void)text;
    return false;
}

static const sb_domain *domain_of_size(const sb_domain *domain, int size, sb_error *error) {
    (void)size;
    (void)error;
    return domain;
}

static const sb_variants variants = {.vary = vary,
                                     .parse = parse,
                                     .generate = generate,
                                     .remark = remark,
                                     .domain_of_size = domain_of_size};

const sb_domain sb_psvn = {
    .name = "psvn",
    .summary = "a puzzle written in PSVN",
    .size_unit = "positions",
    .write_corpus = write_corpus,
    .write_answer = sb_write_length,
    .parse_answer = sb_parse_length,
    .write_move = write_move,
    .describe_move = describe_move,
    .draw = draw,
    .cell_count = cell_count,
    .play = play,
    .is_goal = is_goal,
    .candidate_moves = candidate_moves,
    .max_pieces = max_pieces,
    .mutate = mutate,
    .ladder_length = PSVN_LADDER_STEPS,
    .variants = &variants,
};

static void fill_domain(psvn_puzzle *puzzle, const char *name) {
    static const int walks[PSVN_LADDER_STEPS] = {3,  5,  7,  9,   11,  14,   18,
                                                 24, 32, 50, 100, 300, 1000, 10000};
    const psvn_machine *machine = &puzzle->machine;
    sb_domain *domain = &puzzle->domain;
    *domain = sb_psvn;
    domain->name = name;
    domain->min_size = domain->max_size = (int)puzzle->file.space.positions;
    domain->ladder = puzzle->ladder;
    domain->guidance = &puzzle->guidance;
    domain->family = &sb_psvn;
    domain->max_successors =
        (machine->needs_lawful ? machine->lawful : machine->unlawful).most_moves;
    domain->move_cost = machine->has_costs ? move_cost : NULL;
    domain->definition = puzzle;
    for (size_t i = 0; i < PSVN_LADDER_STEPS; i++) {
        puzzle->ladder[i] = (sb_shape){domain->min_size, walks[i]};
    }
}

static bool fill_puzzle(psvn_puzzle *puzzle, psvn_word name, const char *text, size_t length,
                        sb_error *error) {
    sb_run_open(&puzzle->memory, NULL, &(sb_limits){0});
    puzzle->arena.run = &puzzle->memory;
    char *copy = sb_arena_take(&puzzle->arena, length + (size_t)name.length + 1, 1);
    if (copy == NULL) {
        return sb_fail(error, 0, "out of memory");
    }
    memcpy(mempcpy(copy, text, length), name.text, (size_t)name.length);
    if (!sb_psvn_parse(&puzzle->arena, copy, length, &puzzle->file, error) ||
        !sb_psvn_build_machine(&puzzle->arena, &puzzle->file, &puzzle->machine, error)) {
        return false;
    }
    XXH128_hash_t digest = XXH3_128bits(text, length);
    puzzle->digest[0] = digest.high64;
    puzzle->digest[1] = digest.low64;
    fill_domain(puzzle, copy + length);
    sb_psvn_guide(puzzle);
    return true;
}

psvn_puzzle *sb_psvn_open(psvn_word name, const char *text, size_t length, sb_error *error) {
    psvn_puzzle *puzzle = calloc(1, sizeof *puzzle);
    if (puzzle == NULL) {
        sb_fail(error, 0, "out of memory");
    } else if (!fill_puzzle(puzzle, name, text, length, error)) {
        sb_psvn_close(puzzle);
        return NULL;
    }
    return puzzle;
}

void sb_psvn_close(psvn_puzzle *puzzle) {
    sb_tables_release(&(sb_instance){&puzzle->domain, .size = puzzle->domain.min_size});
    sb_arena_free(&puzzle->arena);
    free(puzzle);
}

bool sb_domain_is_psvn(const sb_domain *domain) {
    return domain->family == &sb_psvn;
}

const sb_error *sb_psvn_warning(const sb_domain *domain, size_t index) {
    const psvn_file *file = sb_domain_is_psvn(domain) ? &puzzle_of_domain(domain)->file : NULL;
    return file != NULL && index < file->warning_count ? &file->warnings[index] : NULL;
}
