// A solution as text: its moves by name, with spaces between.
#ifndef BENCH_BASE_MOVES_H
#define BENCH_BASE_MOVES_H

#include "base/cost.h"
#include <searchbench/own_puzzle.h>

// The caller frees it.
char *moves_format(const sb_instance *instance, const sb_answer *answer);

// Reads moves that lead to the goal, in any letter case and also with commas between. If there are
// none such it returns false, and `rest` is the text from the first move that cannot be played.
// Where a name fits several moves it looks for a reading at this cost, unless that is negative.
bool moves_parse(const sb_instance *instance, const char *text, sb_decimal cost, sb_answer *answer,
                 const char **rest);

#endif
