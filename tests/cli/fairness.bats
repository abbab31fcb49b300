#!/usr/bin/env bats
# A name says what runs, and the rows and the report say it too.
# shellcheck disable=SC2154 # bats' `run` sets stderr.
load helpers
load run_helpers

boards() {
    searchbench generate --domain tiles --size 3 --count 8 --seed 18 >boards.tiles
}

@test "a row names the algorithm, the heuristic and the pruning behind a bare name" {
    deals 1 >one.gap
    searchbench run --out out --solvers astar,packed-bfs,astar:misplaced one.gap
    equals "$(fields out solver algorithm heuristic pruning | sort)" "astar astar blockers dead-ends+persistent+blocks
astar:misplaced astar misplaced 
packed-bfs packed-bfs  "
}

@test "the report warns when algorithms meet under different heuristics, and only then" {
    boards
    searchbench run --out unequal --solvers astar:linear-conflict,mm boards.tiles
    searchbench run --out equal --solvers astar:manhattan,mm boards.tiles
    contains "$(searchbench report unequal 2>&1)" "different heuristics"
    [[ $(searchbench report equal 2>&1) != *"different heuristics"* ]]
}

@test "wastar and greedy take one state at a time unless they are asked for batches" {
    boards
    for solver in wastar greedy; do
        for options in "" +batch=1 +batch=64; do
            searchbench run --out "$solver$options" --solvers "$solver:manhattan$options" boards.tiles
        done
        equals "$(fields $solver instance expanded | sort)" "$(fields $solver+batch=1 instance expanded | sort)"
        [[ $(fields $solver instance expanded | sort) != "$(fields $solver+batch=64 instance expanded | sort)" ]]
    done
}

@test "MMe expands less than MM under a weak heuristic" {
    searchbench generate --domain pancake --size 9 --count 8 --seed 18 >stacks.pancake
    searchbench run --out out --solvers mm:gaps+ignore=3,mm:gaps+ignore=3+epsilon=yes stacks.pancake
    fields out solver expanded | awk '{ sum[$1 ~ /epsilon/] += $2 } END { exit !(sum[1] < sum[0]) }'
}
