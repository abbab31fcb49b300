#!/usr/bin/env bats
# What must not depend on the machine: counts under either vector code, and the threads recorded.
load helpers
load run_helpers

@test "every solver has the same counts with and without vector code" {
    searchbench generate --domain slider --size 11 --pieces 5 --count 6 >one-word.slider
    searchbench generate --domain slider --size 11 --pieces 12 --count 6 >two-words.slider
    searchbench generate --domain gap --size 10 --count 6 >deals.gap
    searchbench generate --domain tiles --size 3 --count 6 >boards.tiles
    solvers=packed-bfs,bidirectional,lean,astar:zero,idastar:zero,wastar,mm,nbs,bae
    for portable in 0 1; do
        SEARCHBENCH_PORTABLE=$portable searchbench run --out $portable --node-limit 30000 \
            --solvers $solvers ./*.slider deals.gap boards.tiles
        fields $portable corpus instance solver status length expanded generated stored | sort >$portable.rows
    done
    diff 0.rows 1.rows
}

@test "threads is the team that OpenMP gave, not the request" {
    searchbench generate --domain tiles --size 4 --pieces 18 >board.tiles
    options=(--threads 3 --solvers "parallel-bfs,parallel-astar:zero,parallel-idastar:zero" board.tiles)
    OMP_THREAD_LIMIT=2 searchbench run --out limited --node-limit 100000 "${options[@]}"
    equals "$(fields limited threads | xargs)" "2 2 2"
}
