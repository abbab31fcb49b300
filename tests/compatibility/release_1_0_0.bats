#!/usr/bin/env bats
# Release 1.0.0 wrote everything in 1.0.0/, or was built against it. Never make those files again:
# a later release gets a folder beside it.
load ../cli/helpers

setup() {
    enter_scratch
    released=$BATS_TEST_DIRNAME/1.0.0
    cp -r "$released"/folders/* .
}

@test "a program built against the release's headers prints what it did" {
    released_program | diff - "$released/program.out"
}

@test "a plugin built against them solves, runs and is checked, under names that became built in" {
    plugin=(--plugin "${SEARCHBENCH%/*}/released_plugin.so")
    printf '%s\n' "1 2 5 3 4 0 6 7 8" "3 1 2 6 0 5 7 4 8" >easy.tiles
    equals "$(searchbench solve "${plugin[@]}" --solver wastar easy.tiles | xargs)" "3 4"
    searchbench check-heuristic "${plugin[@]}" --max-states 500 easy.tiles
    for isolation in --jobs=1 --isolate; do
        searchbench run "${plugin[@]}" $isolation --jobs 1 --out "out$isolation" --solvers mm:manhattan easy.tiles
        equals "$(column_of generated "out$isolation/runs.csv" | sort -n | head -1)" 14
    done
}

@test "generate gives the release's corpora" {
    while read -r digest options; do
        read -ra options <<<"$options"
        equals "$(searchbench generate "${options[@]}" | sha256sum | cut -c1-16) ${options[*]}" \
            "$digest ${options[*]}"
    done <"$released/generate.txt"
}

@test "its shards merge into the rows that it merged them into" {
    run -0 searchbench merge --out again shard-1 shard-2
    contains "$output" "36 of 36 runs"
    for name in $(head -1 merged/runs.csv | tr , ' '); do
        equals "$(column_of "$name" again/runs.csv)" "$(column_of "$name" merged/runs.csv)"
    done
    searchbench compare merged again
    searchbench report --no-plots merged
    contains "$(<merged/tables/tiles-coverage.csv)" "memo-dfs,2,0,0,2,0,0,0"
}

@test "its corpora match those of a new run, whose header starts with its columns" {
    searchbench run --out new --solvers packed-bfs,astar,memo-dfs --node-limit 100000 --repeats 2 \
        --jobs 1 --memory-limit 64M deals.gap boards.tiles
    [[ $(head -1 new/runs.csv) == "$(head -1 merged/runs.csv)"* ]]
    run -0 searchbench compare --threshold 1000000 merged new
    [[ $output != *"no match"* && $output != *"other instances"* ]]
}

@test "its folders give tables with every column that they had" {
    searchbench report --no-plots run
    searchbench report --no-plots stress
    contains "$(<run/tables/gap-coverage.csv)" "denier,4,0,2,0,0,0,2"
    contains "$(<stress/tables/slider-coverage.csv)" "packed-bfs,7,5,0,0,2,0,0"
    while read -r table columns; do
        for name in ${columns//,/ }; do
            contains ",$(head -1 "$table")," ",$name,"
        done
    done <"$released/tables.txt"
}
