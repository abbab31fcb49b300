// Puzzles that are added at run time.
#ifndef SEARCHBENCH_OWN_PUZZLE_H
#define SEARCHBENCH_OWN_PUZZLE_H

#include "puzzle.h"

#ifdef __cplusplus
extern "C" {
#endif

// For the host program, before any run. The puzzle must outlive every use. sb_domain_at() lists it
// after the built-in ones, and it hides one of those that has its name. Refuses a name that was
// registered before, is empty or over 100 bytes, or holds a control character.
bool sb_domain_register(const sb_domain *domain, sb_error *error);

// Names a move that is played on `board`.
void sb_move_write(FILE *out, const sb_instance *instance, const uint8_t *board, sb_move move);

#ifdef __cplusplus
}
#endif

#endif
