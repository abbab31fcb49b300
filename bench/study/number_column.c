// Counts are whole, and times are whole nanoseconds. So a block keeps each value as its distance
// from the block's least, in 1, 2 or 4 bytes, and keeps plain doubles only where that fails.
#include "study/number_column.h"

#include "base/memory.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#define BLOCK_ROWS 1024
#define NANOSECONDS 1e9
#define EXACT_BELOW 0x1p52

typedef struct number_block {
    void *cells; // NULL if all are `least`. A distance is counted from 1, and 0 is NAN.
    size_t cell_size;
    double least; // Times the scale.
    double scale;
} number_block;

static void open_block(number_column *numbers) {
    double *values = checked_calloc(BLOCK_ROWS, sizeof *values);
    for (size_t i = 0; i < BLOCK_ROWS; i++) {
        values[i] = NAN;
    }
    *APPEND(numbers->blocks, numbers->block_count) = (number_block){values, sizeof *values, 0, 1};
}

static bool all_equal(const double *values) {
    for (size_t i = 1; i < BLOCK_ROWS; i++) {
        if (values[i] != values[0] && !(isnan(values[i]) && isnan(values[0]))) {
            return false;
        }
    }
    return true;
}

// The block's shape at this scale; its cells are as large as doubles if the values do not fit.
static number_block measure(const double *values, double scale) {
    double least = INFINITY;
    double most = -INFINITY;
    for (size_t i = 0; i < BLOCK_ROWS; i++) {
        double whole = rint(values[i] * scale);
        if (!isnan(whole) && (fabs(whole) >= EXACT_BELOW || whole / scale != values[i])) {
            return (number_block){.cell_size = sizeof(double)};
        }
        least = whole < least ? whole : least;
        most = whole > most ? whole : most;
    }
    double span = most - least;
    size_t size = span < UINT8_MAX ? 1 : span < UINT16_MAX ? 2 : span < UINT32_MAX ? 4 : 8;
    return (number_block){NULL, size, least, scale};
}

static void encode(number_block *block, const double *values) {
    block->cells = checked_calloc(BLOCK_ROWS, block->cell_size);
    for (size_t i = 0; i < BLOCK_ROWS; i++) {
        uint32_t distance =
            isnan(values[i]) ? 0 : (uint32_t)(rint(values[i] * block->scale) - block->least + 1);
        if (block->cell_size == 1) {
            ((uint8_t *)block->cells)[i] = (uint8_t)distance;
        } else if (block->cell_size == 2) {
            ((uint16_t *)block->cells)[i] = (uint16_t)distance;
        } else {
            ((uint32_t *)block->cells)[i] = distance;
        }
    }
}

static void pack(number_block *block) {
    double *values = block->cells;
    number_block packed = {.least = values[0]};
    if (!all_equal(values)) {
        packed = measure(values, 1);
        packed = packed.cell_size < sizeof(double) ? packed : measure(values, NANOSECONDS);
        if (packed.cell_size == sizeof(double)) {
            return;
        }
        encode(&packed, values);
    }
    free(values);
    *block = packed;
}

void column_set(number_column *numbers, size_t row, double value) {
    if (isnan(value)) {
        return;
    }
    while (numbers->block_count <= row / BLOCK_ROWS) {
        if (numbers->block_count > 0) {
            pack(&numbers->blocks[numbers->block_count - 1]);
        }
        open_block(numbers);
    }
    ((double *)numbers->blocks[row / BLOCK_ROWS].cells)[row % BLOCK_ROWS] = value;
}

double column_get(const number_column *numbers, size_t row) {
    if (row / BLOCK_ROWS >= numbers->block_count) {
        return NAN;
    }
    const number_block *block = &numbers->blocks[row / BLOCK_ROWS];
    size_t i = row % BLOCK_ROWS;
    if (block->cells == NULL) {
        return block->least;
    }
    if (block->cell_size == sizeof(double)) {
        return ((const double *)block->cells)[i];
    }
    uint32_t distance = block->cell_size == 1   ? ((const uint8_t *)block->cells)[i]
                        : block->cell_size == 2 ? ((const uint16_t *)block->cells)[i]
                                                : ((const uint32_t *)block->cells)[i];
    return distance == 0 ? NAN : (block->least + (distance - 1)) / block->scale;
}

void column_free(number_column *numbers) {
    for (size_t i = 0; i < numbers->block_count; i++) {
        free(numbers->blocks[i].cells);
    }
    free(numbers->blocks);
}
