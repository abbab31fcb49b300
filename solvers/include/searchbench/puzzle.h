// What a puzzle is: its text format, its plain rules and its generator.
//
// Nothing here is packed or tuned. These rules judge the solvers, so they share no code with them.
#ifndef SEARCHBENCH_PUZZLE_H
#define SEARCHBENCH_PUZZLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SB_MAX_CELLS 4096
#define SB_MAX_SUCCESSORS 16
#define SB_MAX_FILE_BYTES ((size_t)1 << 30)
#define SB_UNSOLVABLE_LENGTH (-1)

// Gap: the card moved, as it is coded in a cell. Link Slider: 0 left, 1 right, 2 up, 3 down.
// Tiles: where the blank goes, 0 up, 1 left, 2 right, 3 down.
typedef uint8_t sb_move;

// Costs are whole numbers of a unit that the puzzle states, so ties are exact.
typedef int64_t sb_cost;

typedef struct sb_domain sb_domain;

typedef struct sb_error {
    size_t line; // From 1; 0 when the cause lies on no line.
    char cause[256];
} sb_error;

// A board is one byte a cell, row by row.
// Gap: suit * 16 + rank, or 0 for a gap, in 4 rows of size + 1 cells; suits and ranks count from 1.
// Link Slider: 0 player, 2 slider, 3 floor. Tiles: the tile's number, or 0 for the blank.
typedef struct sb_instance {
    const sb_domain *domain;
    int size; // Ranks, or the board's side, or the cells of a board that is not square.
    size_t line;
    size_t cell_count;
    uint8_t *cells; // As the file has them; sb_start_board() gives the board that play starts from.
} sb_instance;

typedef struct sb_corpus {
    sb_instance *instances;
    size_t count;
} sb_corpus;

typedef struct sb_answer {
    int length;     // SB_UNSOLVABLE_LENGTH when there is no solution.
    sb_move *moves; // From malloc(). NULL when there are none, or the format has none.
} sb_answer;

// The same seed gives the same numbers on every machine: `sb_random random = {seed};`
typedef struct sb_random {
    uint64_t state;
} sb_random;

typedef struct sb_shape {
    int size;
    // Gap: high cards at the ends of rows. Link Slider: sliders on the board. Tiles: moves of a
    // random walk from the goal. Negative leaves the choice to the generator.
    int pieces;
} sb_shape;

struct sb_domain {
    const char *name; // Also the extension of its files.
    const char *summary;
    const char *size_unit;
    int min_size;
    int max_size;
    bool answers_have_moves;

    // Text. write_corpus() of one instance is what an external solver reads.
    bool (*parse)(const char *text, size_t length, sb_corpus *corpus, sb_error *error);
    void (*write_corpus)(FILE *out, const sb_instance *instances, size_t count);
    void (*write_answer)(FILE *out, const sb_instance *instance, const sb_answer *answer);
    bool (*parse_answer)(const char *text, size_t length, const sb_instance *instance,
                         sb_answer *answer, sb_error *error);
    void (*write_move)(FILE *out, const sb_instance *instance, sb_move move);
    void (*draw)(FILE *out, const sb_instance *instance, const uint8_t *board);

    // Rules. play() leaves the board alone and returns false for a move that is not legal.
    size_t (*cell_count)(int size);
    void (*set_up)(const sb_instance *instance, uint8_t *board); // NULL when there is no set-up.
    bool (*play)(const sb_instance *instance, uint8_t *board, sb_move move);
    bool (*is_goal)(const sb_instance *instance, const uint8_t *board);
    // Writes at most max_successors moves, among them every legal one, and returns how many.
    size_t (*candidate_moves)(const sb_instance *instance, const uint8_t *board, sb_move *moves);

    // Generator. max_pieces is NULL for a puzzle whose size alone fixes its pieces.
    int (*max_pieces)(int size);
    void (*generate)(sb_random *random, sb_shape shape, uint8_t *cells);
    void (*mutate)(sb_random *random, sb_instance *instance); // One step of hill climbing.
    const sb_shape *ladder; // Shapes whose searches tend to grow from each to the next.
    size_t ladder_length;

    const struct sb_guidance *guidance; // Private: heuristics, pruning rules and their tables.

    // Set in a variant, such as tiles of another shape or with costs: the puzzle of the same name
    // that sb_domain_at() gives.
    const sb_domain *family;
    size_t max_successors; // 0 means SB_MAX_SUCCESSORS. At most 256.
    // What a legal move costs from this board: 0 or more. NULL when every move costs 1.
    int (*move_cost)(const sb_instance *instance, const uint8_t *board, sb_move move);
    // Private. With it, use sb_corpus_parse() and sb_instance_generate(): a variant's own parse()
    // and generate() are NULL.
    const struct sb_variants *variants;
    // Optional: write_move() for a move whose name depends on the board that it is played on.
    void (*describe_move)(FILE *out, const sb_instance *instance, const uint8_t *board,
                          sb_move move);
    const void *definition; // Private: the rules of a puzzle that is made at run time.

    // Ask for these through search.h.
    const char *extension; // Of its files, if that is not its name.
    const char *cost_name; // Such as "heavy", where a variant prices moves in its own way.
    sb_cost cost_unit;     // Where costs are fractions: how many units make 1.
    sb_cost (*fine_cost)(const sb_instance *instance, const uint8_t *board, sb_move move);
    // Optional: shows a whole solution in one picture.
    void (*draw_solution)(FILE *out, const sb_instance *instance, const sb_answer *answer);
    const struct data_file *data; // Private: the file that a variant's instances share.
};

// The puzzles in order; NULL past the last.
const sb_domain *sb_domain_at(size_t index);
const sb_domain *sb_domain_named(const char *name);
const sb_domain *sb_domain_of_path(const char *path);
// The puzzle with one more choice made, such as "shape" and "4x3" for tiles, to read or generate
// instances with. Their own `domain` is the one to solve them with. The result is never freed, and
// is NULL, with `error` filled, for a choice that the puzzle lacks or that contradicts another.
const sb_domain *sb_domain_variant(const sb_domain *domain, const char *key, const char *value,
                                   sb_error *error);

// On failure these fill `error` and leave nothing to free.
bool sb_corpus_parse(const sb_domain *domain, const char *text, size_t length, sb_corpus *corpus,
                     sb_error *error);
bool sb_corpus_read(const sb_domain *domain, FILE *in, sb_corpus *corpus, sb_error *error);
// Adds one random instance to a corpus, which starts zeroed. Refuses a shape out of range.
bool sb_corpus_generate(const sb_domain *domain, sb_random *random, sb_shape shape,
                        sb_corpus *corpus, sb_error *error);
// Draws a generated instance again, at its own size.
void sb_instance_generate(sb_random *random, sb_shape shape, sb_instance *instance);
// What a user should know of how a corpus was understood, such as a goal that was assumed. Remarks
// count from 0; false past the last.
bool sb_corpus_remark(const sb_corpus *corpus, size_t index, sb_error *remark);
void sb_corpus_free(sb_corpus *corpus);

// Reads a .ans file that must hold exactly `count` lengths.
bool sb_lengths_read(FILE *in, int *lengths, size_t count, sb_error *error);

// `board` has room for instance->cell_count cells.
void sb_start_board(const sb_instance *instance, uint8_t *board);
// Whether every move is legal and the last one reaches the goal.
bool sb_replays_to_goal(const sb_instance *instance, const sb_move *moves, int length);

uint64_t sb_random_next(sb_random *random);
uint64_t sb_random_below(sb_random *random, uint64_t bound);

#ifdef __cplusplus
}
#endif

#endif
