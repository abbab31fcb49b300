#!/usr/bin/env bats
# Solvers that find ever better solutions, or give up.
load helpers
load run_helpers

setup() {
    enter_scratch
    searchbench generate --domain tiles --size 4 --cost heavy --count 4 --seed 2 >hard.tiles
    options=(--solvers 'arastar:manhattan+w=5,wastar:manhattan+w=5' --node-limit 200000)
}

# solutions FOLDER: all that must not depend on timing or order.
solutions() {
    tail -n +2 "$1/solutions.csv" | cut -d, -f 1-5,7- | sort -t, -s -k 1,5
}

@test "each solution is better than the last, and the best survives a limit" {
    searchbench run --out out "${options[@]}" hard.tiles
    equals "$(head -1 out/solutions.csv)" domain,corpus,instance,solver,repeat,time_s,expanded,cost,lower_bound
    equals "$(solutions out | awk -F, '$3 == last && ($7 >= cost || $6 < expanded) || $8 > $7; { last = $3; expanded = $6; cost = $7 }')" ""
    equals "$(fields out solver instance status limit best_cost | grep arastar | cut -d' ' -f 2- | sort)" \
        "$(solutions out | awk -F, '{ best[$3] = $7 } END { for (i in best) print i, "timeout nodes", best[i] }' | sort)"
    equals "$(fields out solver cost best_cost | awk '/wastar/ && $2 != "" && $2 == $3' | wc -l)" 3
}

@test "isolated runs, shards, a resume and a rerun have the same solutions" {
    searchbench run --out whole "${options[@]}" hard.tiles
    (($(solutions whole | wc -l) > 4))
    searchbench run --out isolated --isolate "${options[@]}" hard.tiles
    searchbench rerun whole --out again
    for shard in 1 2; do
        searchbench run --out $shard --shard $shard/2 "${options[@]}" hard.tiles
    done
    searchbench merge --out merged 1 2
    cp -r whole resumed
    head -4 whole/runs.csv >resumed/runs.csv
    searchbench run --out resumed --resume "${options[@]}" hard.tiles
    for folder in isolated again merged resumed; do
        equals "$(solutions $folder)" "$(solutions whole)"
    done
}

@test "the report has the first solution, the quality at the limit, and their plots" {
    searchbench run --out out "${options[@]}" hard.tiles
    searchbench report out
    equals "$(cut -d, -f 1,2,7 out/tables/tiles-anytime.csv | tail -n +2 | sort | xargs)" \
        "arastar:manhattan+w=5,1,0 wastar:manhattan+w=5,0.75,0.75"
    for plot in time expanded coverage; do
        contains "$(<out/plots/tiles-anytime-$plot.dat)" "arastar:manhattan+w=5"
    done
}

@test "a beam that runs dry is unknown, and contradicts nobody" {
    searchbench generate --domain gap --size 9 --count 30 --solvable >deals.gap
    searchbench run --out out --solvers astar,beam:width=1 deals.gap
    equals "$(fields out solver status | sort -u | xargs)" "astar solved beam:width=1 solved beam:width=1 unknown"
    contains "$(searchbench report --no-plots out)" "No run is wrong"
    run searchbench solve --solver beam:width=1 deals.gap
    equals "$(grep -cx unknown <<<"$output")" "$(column_of status out/runs.csv | grep -c unknown)"
}
