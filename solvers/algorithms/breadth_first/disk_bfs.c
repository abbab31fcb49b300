// BFS whose layers lie on disk. containers/layered.h is the search.
#include "algorithms/algorithm.h"
#include "containers/layered.h"

static sb_status search(sb_run *run, const sb_problem *problem, const sb_context *context) {
    disk_traffic traffic;
    sb_status status = sb_layered_search(run, problem, &traffic);
    context->counters[0] = traffic.most_held;
    context->counters[1] = traffic.read;
    context->counters[2] = traffic.written;
    return status;
}

const sb_solver_spec sb_disk_bfs = {
    .name = "disk-bfs",
    .summary = "BFS over sorted, compressed layers on disk",
    .traits = SB_PARALLEL,
    .counters = (const char *const[]){"disk_bytes", "disk_read_bytes", "disk_written_bytes", NULL},
    .search = search,
};
