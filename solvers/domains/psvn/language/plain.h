// The plain interpreter, which reads a rule token by token and judges the packed solvers.
//
// A move is its place among the state's successors. They come rule by rule, and within a rule the
// leftmost unbound variable changes fastest.
#ifndef SB_DOMAINS_PSVN_LANGUAGE_PLAIN_H
#define SB_DOMAINS_PSVN_LANGUAGE_PLAIN_H

#include "domains/psvn/language/file.h"

bool sb_psvn_is_goal(const psvn_space *space, const uint8_t *state);
size_t sb_psvn_count_moves(const psvn_space *space, const uint8_t *state);
// Writes the successor, and returns the rule that gave it; NULL if there is no such move.
const psvn_rule *sb_psvn_move(const psvn_space *space, const uint8_t *state, size_t move,
                              uint8_t *successor);

void sb_psvn_draw_goal(const psvn_space *space, sb_random *random, uint8_t *state);
// Takes up to `steps` random moves backwards, so a state that is solvable stays so.
void sb_psvn_walk_back(const psvn_space *space, sb_random *random, uint8_t *state, int steps);

// One state a line.
bool sb_psvn_read_states(const psvn_file *file, const sb_domain *domain, const char *text,
                         size_t length, sb_corpus *corpus, sb_error *error);
void sb_psvn_write_state(FILE *out, const psvn_file *file, const uint8_t *state);

#endif
