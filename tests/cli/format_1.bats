#!/usr/bin/env bats
# Folders that release 1.0.0 wrote must open in every later one. Never make these fixtures again:
# a new format gets a new folder beside them.
load helpers

setup() {
    enter_scratch
    cp -r "$ROOT"/tests/fixtures/format-1/* .
}

@test "a folder from run reports, compares and merges" {
    searchbench report run
    equals "$(cut -d, -f 1-3,8 run/tables/gap-summary.csv | tail -n +2)" \
        $'astar,4,1.347e-06,9664\npacked-bfs,4,7.296e-06,8384'
    run -0 searchbench merge --out merged run
    contains "$output" "28 of 28 runs"
    equals "$(column_of moves merged/runs.csv)" "$(column_of moves run/runs.csv)"
    searchbench compare run merged
}

@test "a folder from stress gives the budgets, the allocator's figures and memory over time" {
    run -0 searchbench report stress
    contains "$output" "Furthest within 2 MiB, at step-06.gap, size 10: packed-bfs."
    equals "$(column_of stored stress/tables/gap-largest.csv | xargs)" "4350 35210 4350 13524"
    equals "$(column_of allocations stress/tables/gap-largest.csv | xargs)" "15 23 4359 13533"
    equals "$(sed -n 2p stress/tables/gap-fragmentation.csv)" \
        "packed-bfs,2097152,2746528,2818048,6074368,8212480,0.0253792696,3.91601562"
    for plot in reach allocations fragmentation rss-over-counted memory-over-time-string-map; do
        [ -s "stress/plots/gap-$plot.png" ]
    done
    searchbench compare stress stress
    refuses "not a shard" merge --out merged stress
}
