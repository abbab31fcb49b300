#define KEY_WORK sb_key_work_portable
#include "containers/layers/key_loops.h"

uint8_t sb_gather_bytes[256][8];
uint8_t sb_spread_bytes[256][8];

__attribute__((constructor)) static void fill_byte_orders(void) {
    enum { ZERO_BYTE = 0x80 };
    memset(sb_gather_bytes, ZERO_BYTE, sizeof sb_gather_bytes);
    memset(sb_spread_bytes, ZERO_BYTE, sizeof sb_spread_bytes);
    for (unsigned mask = 0; mask < 256; mask++) {
        uint8_t packed = 0;
        for (unsigned rest = mask; rest != 0; rest &= rest - 1) {
            sb_gather_bytes[mask][packed] = (uint8_t)lowest_bit(rest);
            sb_spread_bytes[mask][lowest_bit(rest)] = packed++;
        }
    }
}
