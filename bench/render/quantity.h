// Figures as people read them: three significant digits and a unit.
#ifndef BENCH_RENDER_QUANTITY_H
#define BENCH_RENDER_QUANTITY_H

#include "base/statistics.h"

typedef enum unit {
    UNIT_TEXT,
    UNIT_COUNT,       // 12,345
    UNIT_ROUGH_COUNT, // 12.3k
    UNIT_NUMBER,      // 12.3
    UNIT_EXACT,       // 12.345, as a user would type it.
    UNIT_PERCENT,     // 12.3%, from 0.123
    UNIT_SECONDS,     // 12.3 ms
    UNIT_BYTES,       // 12.3 MiB
    UNIT_RATIO,       // 12.3×; in a table, with its interval.
    UNIT_FACTOR,      // 1.023×
} unit;

// Returned by value, so that `quantity(...).text` can be an argument of printf().
typedef struct short_text {
    char text[128];
} short_text;

short_text quantity(double value, unit u);      // A dash for NAN.
short_text tick_quantity(double value, unit u); // Without trailing zeros.
static inline short_text count_text(size_t count) {
    return quantity((double)count, UNIT_COUNT);
}
short_text ratio_text(ratio r); // "2.31× [2.10, 2.55]"

#endif
