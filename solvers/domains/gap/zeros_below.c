// The table behind the vector code's reading of a key.
#include "domains/gap/gap.h"

_Alignas(64) uint8_t sb_gap_zeros_below[256][2 * GAP_SUIT_UNIT];

__attribute__((constructor)) static void fill_zeros_below(void) {
    for (unsigned byte = 0; byte < 256; byte++) {
        unsigned rest = byte | 0xFFFF00; // Ones past the byte see all of its zeros.
        for (int one = 0; one < GAP_SUIT_UNIT; one++, rest &= rest - 1) {
            sb_gap_zeros_below[byte][GAP_SUIT_UNIT + one] = (uint8_t)(__builtin_ctz(rest) - one);
        }
    }
}
