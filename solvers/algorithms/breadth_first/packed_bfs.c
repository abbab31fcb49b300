// BFS over exact packed keys. It tests for the goal as it generates, and prunes nothing.
#include "algorithms/breadth_first/bfs.h"
#include "algorithms/dispatch.h"

static sb_status search_layers(bfs_shard *bfs, const puzzle *p, sb_run *run) {
    for (int depth = 1; bfs->head < bfs->layer_end; depth++) {
        run->lower_bound = depth;
        while (bfs->head < bfs->layer_end) {
            bool found = false;
            if (!bfs_advance(bfs, p, true, &found)) {
                return run->failure;
            }
            if (found) {
                return bfs_solution(bfs, p, 0, bfs->store.count - 1, depth);
            }
        }
        bfs->layer_end = bfs->store.count;
    }
    return SB_UNSOLVABLE;
}

static sb_status search(sb_run *run, const puzzle *p, const uint64_t *start) {
    bfs_shard bfs = {.store = store_open(run, keys_only(p))};
    sb_status status = bfs_start(&bfs, p, start) ? search_layers(&bfs, p, run) : run->failure;
    run->stored = bfs.store.count;
    bfs_close(&bfs);
    return status;
}

sb_status KERNEL_NAME(sb_packed_bfs)(sb_run *run) {
    return open_and_search(run, search);
}
