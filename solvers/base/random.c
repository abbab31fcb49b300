// SplitMix64: integer arithmetic only, so a seed means the same corpus on every machine.
#include "base/random.h"

#include "base/compiler.h"

uint64_t sb_random_next(sb_random *random) {
    uint64_t mixed = random->state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31);
}

uint64_t sb_random_below(sb_random *random, uint64_t bound) {
    return (uint64_t)(((uint128)sb_random_next(random) * bound) >> 64);
}

void sb_shuffle(sb_random *random, uint8_t *cells, size_t count) {
    for (size_t left = count; left > 1; left--) {
        swap_cells(cells, left - 1, sb_random_below(random, left));
    }
}
