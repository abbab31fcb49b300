#!/usr/bin/env bats
# Release 1.1 wrote everything in 1.1/, or shipped it. Never make those files again: a later release
# gets a folder beside it. The folders lack only their copies of compiled plugins.
load ../cli/helpers

setup() {
    enter_scratch
    released=$BATS_TEST_DIRNAME/1.1
    cp -r "$released"/folders/. .
}

# build_released SOURCE: against the release's headers, as its name with .so.
build_released() {
    local name=${1%.c}
    "${CC:-cc}" -std=c17 -O2 -shared -fPIC -I "$released/include" "$released/examples/$1" -o "${name//\//-}.so"
}

# counts_in FOLDER: each run with its answer and its counts, in one order.
counts_in() {
    local name
    for name in corpus instance solver status cost initial_h expanded generated; do
        column_of "$name" "$1/runs.csv" >"$name.column"
    done
    paste {corpus,instance,solver,status,cost,initial_h,expanded,generated}.column | sort
}

@test "its example plugins give the counts that they gave" {
    plugins=()
    for name in weighted_ida stack_jumps simple_bfs misplaced_tiles; do
        build_released "$name.c"
        plugins+=(--plugin "$name.so")
    done
    searchbench run --out new "${plugins[@]}" --sweep w=1,1.5 unit.tiles stacks.pancake \
        --solvers 'widastar:w={w},astar:jumps,simple-bfs,astar:misplaced-tiles'
    equals "$(counts_in new)" "$(counts_in sweep)"
}

@test "its example puzzle gives the counts that it gave, by its rules and in PSVN" {
    build_released hanoi/rules.c
    searchbench run --out by-rules --puzzle hanoi-rules.so --solvers packed-bfs,astar,idastar five.hanoi
    equals "$(counts_in by-rules)" "$(counts_in own)"
    searchbench run --out in-psvn --puzzle towers.psvn --solvers astar,idastar random.towers
    equals "$(counts_in in-psvn)" "$(counts_in psvn)"
}

@test "the built-in solvers give the counts that they gave" {
    searchbench run --out new --solvers packed-bfs,bidirectional,astar,idastar,lean,dijkstra,nbs,bae,auto \
        deals.gap boards.slider unit.tiles heavy.tiles stacks.pancake
    # On Link Slider these two have since been given a better heuristic.
    changed=$'^boards.slider\t.*\t(astar|auto)\t'
    equals "$(counts_in new | grep -vE "$changed")" "$(counts_in merged | grep -vE "$changed")"
    equals "$(counts_in new | cut -f 1-5)" "$(counts_in merged | cut -f 1-5)"
    for name in $(head -1 merged/runs.csv | tr , ' '); do
        contains ",$(head -1 new/runs.csv)," ",$name,"
    done
    searchbench compare --threshold 1000000 merged new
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
    contains "$output" "96 of 96 runs"
    for name in $(head -1 merged/runs.csv | tr , ' '); do
        equals "$(column_of "$name" again/runs.csv)" "$(column_of "$name" merged/runs.csv)"
    done
}

@test "its folders are reported and run again" {
    for folder in merged sweep own psvn stress; do
        searchbench report --no-plots "$folder"
    done
    contains "$(<merged/tables/gap-coverage.csv)" "lean,3,3,0,0,0,0,0"
    contains "$(<sweep/tables/tiles-coverage.csv)" "widastar:w=1.5,2,2,0,0,0,0,0"
    contains "$(<stress/tables/slider-coverage.csv)" "string-map,6,5,0,0,1,0,0"
    [[ ${SEARCHBENCH_SANITIZED:-0} == 0 ]] || allocator=(--allocator system) # The only one there.
    searchbench rerun --out again "${allocator[@]}" psvn
    equals "$(counts_in again)" "$(counts_in psvn)"
}
