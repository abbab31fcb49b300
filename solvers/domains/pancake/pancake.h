// Pancakes: a board is the sizes from the top, counted from 0, and a move is how many to turn over.
#ifndef SB_DOMAINS_PANCAKE_H
#define SB_DOMAINS_PANCAKE_H

#include "kernel/guidance.h"

enum { PANCAKE_MIN_HEIGHT = 2, PANCAKE_MAX_HEIGHT = 64, PANCAKE_LEAST_FLIP = 2 };
enum { PANCAKE_IGNORE }; // The parameter of `gaps`.

extern const sb_domain sb_pancake;

// sb_pancake itself, or the same with heavy costs; NULL, with the error filled, for another choice.
const sb_domain *sb_pancake_vary(const sb_domain *domain, const char *key, const char *value,
                                 sb_error *error);

bool sb_pancake_parse(const sb_domain *domain, const char *text, size_t length, sb_corpus *corpus,
                      sb_error *error);
void sb_pancake_write_corpus(FILE *out, const sb_instance *instances, size_t count);
void sb_pancake_write_move(FILE *out, const sb_instance *instance, sb_move move);
void sb_pancake_draw(FILE *out, const sb_instance *instance, const uint8_t *board);
bool sb_pancake_rank(const sb_instance *stack, struct ranked_space *space);

#endif
