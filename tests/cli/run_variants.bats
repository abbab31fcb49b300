#!/usr/bin/env bats
# One puzzle's name with several sets of rules, in one experiment.
load helpers
load run_helpers

setup() {
    enter_scratch
    echo 1 2 5 3 4 0 6 7 8 >plain.tiles # Tiles 5, 2 and 1 move.
    { echo cost heavy && cat plain.tiles; } >heavy.tiles
}

@test "a solver skips the variants that it does not serve, in shards, workers and reruns alike" {
    for shard in 1 2; do
        run -0 searchbench run --out $shard --shard $shard/2 --isolate --solvers packed-bfs,astar ./*.tiles
        equals "$(grep -c "packed-bfs does not serve" <<<"$output")" 1
    done
    searchbench merge --out all 1 2
    equals "$(fields all corpus solver length cost | sort | xargs)" \
        "heavy.tiles astar 3 8 plain.tiles astar 3 3 plain.tiles packed-bfs 3 3"
    equals "$(jq -c '[.plan.solvers[0].skips, ([.plan.corpora[].digest] | unique | length)]' all/manifest.json)" \
        '[["heavy.tiles"],2]'
    searchbench rerun all --out again
    equals "$(stable_rows again)" "$(stable_rows all)"
    refuses "no solver serves" run --out none --solvers packed-bfs heavy.tiles
}

@test "where moves have costs, an .ans file and a program's number are costs" {
    searchbench solve heavy.tiles >heavy.ans
    run -1 searchbench run --out out --solvers astar,good,short heavy.tiles --external 'short=echo 3' \
        --external 'good=searchbench solve --domain tiles'
    equals "$(fields out solver status length cost | sort)" $'astar solved 3 8\ngood solved  8\nshort wrong  '
    contains "$output" "answered 3 but the .ans file has the cost 8"
}
