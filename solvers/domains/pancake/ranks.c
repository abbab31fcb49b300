// Numbers the stacks, with the pancakes renamed so that the start is sorted.
//
// Digit i of a rank counts the larger pancakes above place i, and weighs i!. A flip thus changes
// only the lowest digits, and stays near in memory. Many stacks go through the same steps at once,
// in 16-bit lanes; a rank is cut into three limbs that fit those.
#include "containers/two_bit_layers.h"
#include "domains/pancake/pancake.h"

enum { MOST_RANKED = 16, LIMBS = 3, LANES = 8 };

typedef uint16_t lanes __attribute__((vector_size(LANES * sizeof(uint16_t))));

static const size_t first_digit[LIMBS + 1] = {1, 8, 12, MOST_RANKED};
static const uint32_t limb_weight[LIMBS] = {1, 40320, 479001600};

static void read_digits(const uint64_t *ranks, lanes *digits, lanes *limbs) {
    for (size_t lane = 0; lane < LANES; lane++) {
        uint32_t low = (uint32_t)(ranks[lane] % limb_weight[2]);
        limbs[0][lane] = (uint16_t)(low % limb_weight[1]);
        limbs[1][lane] = (uint16_t)(low / limb_weight[1]);
        limbs[2][lane] = (uint16_t)(ranks[lane] / limb_weight[2]);
    }
#pragma GCC unroll 3
    for (size_t limb = 0; limb < LIMBS; limb++) {
        lanes rest = limbs[limb];
#pragma GCC unroll 8
        for (size_t i = first_digit[limb]; i < first_digit[limb + 1]; i++) {
            digits[i] = rest % (uint16_t)(i + 1);
            rest /= (uint16_t)(i + 1);
        }
    }
}

// `larger[j]` counts the larger pancakes between places j and `last`, and so becomes the digit of
// place last - j.
SB_INLINE void write_flipped(const lanes *digits, const lanes *larger, size_t last,
                             const lanes *limbs, uint64_t *ranks) {
    lanes flipped[LIMBS];
#pragma GCC unroll 3
    for (size_t limb = 0; limb < LIMBS; limb++) {
        lanes change = {0};
#pragma GCC unroll 8
        for (size_t i = min_size(last + 1, first_digit[limb + 1]); i-- > first_digit[limb];) {
            change = change * (uint16_t)(i + 1) + larger[last - i] - digits[i];
        }
        flipped[limb] = limbs[limb] + change;
    }
    for (size_t lane = 0; lane < LANES; lane++) {
        ranks[lane] = flipped[0][lane] + (uint64_t)flipped[1][lane] * limb_weight[1] +
                      (uint64_t)flipped[2][lane] * limb_weight[2];
    }
}

// Builds the stacks from the top down, and flips each as far as it has got.
static void flip_all(size_t height, const uint64_t *ranks, size_t stride, uint64_t *neighbours) {
    lanes digits[MOST_RANKED];
    lanes limbs[LIMBS];
    lanes sizes[MOST_RANKED] = {{0}}; // Among the pancakes so far.
    lanes larger[MOST_RANKED] = {{0}};
    read_digits(ranks, digits, limbs);
#pragma GCC unroll 16
    for (size_t last = 1; last < MOST_RANKED; last++) {
        if (last == height) {
            break;
        }
        sizes[last] = (uint16_t)last - digits[last];
        for (size_t j = 0; j < last; j++) {
            lanes is_smaller = (lanes)(sizes[j] < sizes[last]); // All ones, or -1.
            sizes[j] += 1 + is_smaller;
            larger[j] -= is_smaller;
        }
        write_flipped(digits, larger, last, limbs, neighbours + (last - 1) * stride);
    }
}

static uint64_t expand(const void *context, const uint64_t *ranks, size_t count,
                       const two_bit_layers *layers) {
    size_t height = ((const sb_instance *)context)->cell_count;
    uint64_t neighbours[(MOST_RANKED - 1) * RANK_BATCH];
    for (size_t first = 0; first < count; first += LANES) {
        flip_all(height, ranks + first, RANK_BATCH, neighbours + first);
    }
    if (count == RANK_BATCH) {
        return sb_two_bits_add(layers, neighbours, (height - 1) * RANK_BATCH);
    }
    uint64_t added = 0;
    for (size_t flip = 0; flip + 1 < height; flip++) {
        added += sb_two_bits_add(layers, neighbours + flip * RANK_BATCH, count);
    }
    return added;
}

bool sb_pancake_rank(const sb_instance *stack, ranked_space *space) {
    *space = (ranked_space){.size = 1, .expand = expand, .context = stack};
    for (size_t i = 2; i <= min_size(stack->cell_count, MOST_RANKED); i++) {
        space->size *= i;
    }
    return stack->cell_count <= MOST_RANKED;
}
