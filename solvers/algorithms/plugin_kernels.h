// What searchbench_add_puzzle() adds to a plugin, as the symbol searchbench_kernels.
#ifndef SB_ALGORITHMS_PLUGIN_KERNELS_H
#define SB_ALGORITHMS_PLUGIN_KERNELS_H

#include "algorithms/dispatch.h"
#include "kernel/guidance.h"

typedef struct sb_plugin_kernels {
    // Of the headers that it shares with the program. It comes first in every release, and nothing
    // after it may be read unless it is the program's.
    const char *digest;
    const sb_kernel *portable;
    const sb_kernel *avx2; // May be NULL.
    bool has_costs;
    const sb_guidance *guidance; // NULL for one heuristic and no more.
} sb_plugin_kernels;

#endif
