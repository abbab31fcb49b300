// Adding a puzzle from a shared library, by its plain rules.
//
// The library includes this header, links to nothing of ours, and defines one symbol:
//
//     const sb_puzzle searchbench_puzzle = {SB_PUZZLE, .name = ..., .moves = ..., ...};
//
// The struct may gain members at its end, so fill it by name and leave the rest zero. Its functions
// are called from several threads at once. The library may define searchbench_plugin2 too.
#ifndef SEARCHBENCH_OWN_PUZZLE_H
#define SEARCHBENCH_OWN_PUZZLE_H

#include "plugin2.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SB_PUZZLE_MAX_CELLS 519 // With one byte more, they fill the widest key.
#define SB_PUZZLE_MAX_MOVES 256
#define SB_PUZZLE_MAX_COST 1000000 // Of one move.

// A board is instance->cell_count bytes, and two boards are one state if their bytes are equal.
// instance->cells is the start.
typedef struct sb_puzzle {
    size_t size;      // SB_PUZZLE fills it.
    const char *name; // Also the extension of its files.
    const char *summary;
    // Optional. Results from builds with the same text here count as those of one puzzle, so change
    // it with the rules. Without it, each build of the library is another puzzle.
    const char *edition;

    // The rules. moves() lists the legal moves, always in the same order, and returns how many.
    size_t (*moves)(const sb_instance *instance, const uint8_t *board, uint32_t *moves);
    void (*play)(const sb_instance *instance, uint8_t *board, uint32_t move);
    bool (*is_goal)(const sb_instance *instance, const uint8_t *board);

    // All that follows is optional.

    size_t max_moves; // From one board. A tight figure is faster than SB_PUZZLE_MAX_MOVES.
    // Of a move from this board: 0 or more. Without it, every move costs 1.
    int (*cost)(const sb_instance *instance, const uint8_t *board, uint32_t move);

    // Never more than the cost to the goal; SB_NO_WAY if there is no way.
    int (*estimate)(const sb_instance *instance, const uint8_t *board);
    const char *heuristic; // Its name in a solver's name; by default "own".
    bool consistent;       // No move changes it by more than the move's cost.
    const char *solver;    // What `auto` runs, which must be optimal.

    // An instance's size is its number of cells, unless cell_count() says otherwise.
    int min_size;
    int max_size;
    const char *size_unit;
    size_t (*cell_count)(int size);
    // Fills instance->cells at random. `generate` and `stress` need it.
    void (*generate)(sb_random *random, sb_instance *instance);

    // Without read() and write(), an instance is a line with a number from 0 to 255 for each cell.
    // read() gets a line without its end, fills up to SB_PUZZLE_MAX_CELLS cells and returns how
    // many; or else 0, with error->cause filled. write() gives that text, also without the end.
    size_t (*read)(const char *text, uint8_t *board, sb_error *error);
    void (*write)(FILE *out, const sb_instance *instance, const uint8_t *board);
    bool paragraphs;     // Their text is several lines with '\n' between, up to a blank line.
    const char *comment; // What starts a line that read() does not get; by default "#".
    // Why a start that was read is no instance, or NULL if it is one. The text is static.
    const char *(*fault)(const sb_instance *instance);
    // Without it, a move is shown as its number.
    void (*write_move)(FILE *out, const sb_instance *instance, const uint8_t *board, uint32_t move);

    // With cost(): the distance to go, in moves.
    int (*moves_to_goal)(const sb_instance *instance, const uint8_t *board);

    // For instances that share a data file, such as a map. A corpus then begins with the line
    // "map FILE", or the user gives --map. This gets the file's bytes, once, and returns what
    // sb_instance_data() is to give; or else NULL, with the error filled.
    const void *(*read_data)(const char *text, size_t length, sb_error *error);
} sb_puzzle;

#define SB_PUZZLE .size = sizeof(sb_puzzle)

extern const sb_puzzle searchbench_puzzle;

// The rest is for the host program, before any run.

// The puzzle must outlive every use. sb_domain_at() lists it after the built-in ones, and it hides
// one of those that has its name. Refuses a name that was registered before, is empty or over 100
// bytes, or holds a slash or a control character.
bool sb_domain_register(const sb_domain *domain, sb_error *error);
// Makes a domain of these rules and registers it, once; NULL on failure. There an sb_move is a
// place in the list that moves() gives.
const sb_domain *sb_puzzle_register(const sb_puzzle *puzzle, sb_error *error);
// The same for a library's puzzle alone, with its kernel if it has one. `domain` is NULL if the
// library has no puzzle. sb_plugin_load() does this too.
bool sb_puzzle_load(const char *path, const sb_domain **domain, sb_error *error);
// The `edition` of a domain made from an sb_puzzle; else NULL.
const char *sb_puzzle_edition(const sb_domain *domain);

// Names a move that is played on `board`.
void sb_move_write(FILE *out, const sb_instance *instance, const uint8_t *board, sb_move move);

#ifdef __cplusplus
}
#endif

#endif
