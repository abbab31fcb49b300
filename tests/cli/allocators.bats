#!/usr/bin/env bats
load helpers

@test "peak_bytes on the system allocator does not depend on the runs before" {
    searchbench generate --domain gap --size 7 --count 60 --seed 1 >deals.gap
    searchbench run --out out --allocator system --solvers string-map,packed-bfs,astar --repeats 3 \
        --jobs 1 deals.gap
    paste <(column_of solver out/runs.csv) <(column_of instance out/runs.csv) \
        <(column_of peak_bytes out/runs.csv) | sort -u >peaks
    equals "$(wc -l <peaks)" 180
}

@test "the system allocator is charged by glibc's rule: a word more, in steps of 16, at least 32" {
    cat >take.c <<'END'
#include <searchbench/plugin.h>
#include <stdlib.h>
static sb_status solve(sb_run *run, const sb_space *space) {
    size_t bytes = (size_t)atoi(getenv("BYTES"));
    sb_free(run, sb_alloc(run, bytes), bytes);
    return SB_TIMEOUT;
}
static const sb_plugin_solver solver = {.name = "take", .summary = "one block", .solve = solve};
const sb_plugin searchbench_plugin = {.abi = SB_PLUGIN_ABI, .solvers = &solver, .solver_count = 1};
END
    build_plugin take.c take.so
    echo "1 0 2 3 4 5 6 7 8" >one.tiles
    for bytes in 1 24 25 1000 1001 200000; do
        BYTES=$bytes searchbench run --out "$bytes" --allocator system --plugin ./take.so --solvers take one.tiles
        peaks+=("$(column_of peak_bytes "$bytes/runs.csv")")
    done
    equals "${peaks[*]}" "32 32 48 1008 1024 200016"
}
