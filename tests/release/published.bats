#!/usr/bin/env bats
# Checks against other people's answers and programs, which lie beside the checkout, not in it.
load ../cli/helpers

setup() {
    enter_scratch
    answers=$ROOT/../shared/answers outside=$ROOT/../shared/outside
    originals=$ROOT/../shared/originals
}

# all_answered RUNS OPTION...: `run` has compared each of that many rows with the .ans file.
all_answered() {
    searchbench run --out out --warmup 0 "${@:2}"
    equals "$(column_of status out/runs.csv | grep -cxE 'solved|unsolvable')" "$1"
}

# by_instance COLUMN
by_instance() {
    paste <(column_of instance out/runs.csv) <(column_of "$1" out/runs.csv) | sort -n
}

# first_boards COUNT CORPUS: a file per board, as 001.slider and so on.
first_boards() {
    head -n $((2 * $1)) "$2" | split --lines=2 --numeric-suffixes=1 -a 3 --additional-suffix=.slider - ""
}

@test "every solver answers the contest's deals and 1000 random ones" {
    all_answered $((8 * 1004)) --solvers string-map,memo-dfs,packed-bfs,bidirectional,astar,lean,parallel-bfs,auto \
        "$answers/random-1000.gap" "$outside/contest-sample.gap"
    searchbench solve "$answers/random-1000.gap" | cmp - "$answers/random-1000.ans"
    SEARCHBENCH_PORTABLE=1 searchbench solve "$answers/random-1000.gap" | cmp - "$answers/random-1000.ans"
}

@test "every solver answers 151 boards; the depth-first ones may give up but are never wrong" {
    boards=("$answers/example.slider" "$answers/mixed-150.slider")
    all_answered $((7 * 151)) --solvers string-map,packed-bfs,bidirectional,astar,lean,parallel-bfs,auto "${boards[@]}"
    searchbench run --out deep --solvers memo-dfs,idastar --node-limit 100000 "${boards[@]}"
    equals "$(column_of status deep/runs.csv | grep -cxE 'solved|unsolvable|timeout')" $((2 * 151))
}

@test "packed-bfs and the default solver answer the ten hard boards" {
    all_answered 20 --solvers packed-bfs,auto "$answers/hard-10.slider"
}

@test "packed-bfs stores as many states as Solvitaire reaches" {
    all_answered 11 --solvers packed-bfs "$outside/solvitaire.gap"
    awk '$3 == "unsolvable" { print $1 "\t" $4 }' "$outside/solvitaire-states.tsv" >expected
    by_instance stored | grep -Fxf expected | cmp - expected
}

@test "the default solver finds Korf's 100 lengths" {
    # A broken table would otherwise keep this searching for hours.
    timeout 300 searchbench solve "$outside/korf-100.tiles" | cmp - "$outside/korf-100.ans"
}

@test "idastar:manhattan generates the known counts on Korf's easier instances" {
    paste "$outside/korf-100.generated" "$outside/korf-100.tiles" | sort -n | head -n 20 >easier
    cut -f 2- easier >easier.tiles
    all_answered 20 --solvers idastar:manhattan easier.tiles
    equals "$(by_instance generated | cut -f 2)" "$(cut -f 1 easier)"
}

@test "the heuristic solvers find the lengths of Pavlik's 100 stacks" {
    searchbench solve "$outside/pavlik-14.pancake" | cmp - "$outside/pavlik-14.ans"
    all_answered $((5 * 100)) --solvers "$(echo {astar,idastar,mm,nbs,bae}:gaps+ignore=1 | tr ' ' ,)" \
        "$outside/pavlik-14.pancake"
}

@test "string-map prints what the original Link Slider program prints" {
    searchbench solve --solver string-map "$answers/example.slider" | cmp - "$answers/example.out"
    c++ -O2 -w "$originals/link_slider.cpp" -o original
    first_boards 150 "$answers/mixed-150.slider"
    for board in *.slider; do
        searchbench solve --solver string-map "$board" >ours
        # The original misses a start on the centre.
        [[ $(sed -n 3p ours) == 0 ]] || ./original <"$board" | cmp - ours
    done
}

@test "both original programs run as external solvers and reach the plots" {
    c++ -O2 -w "$originals/link_slider.cpp" -o original
    javac -d . "$originals/AOJ1245.java"
    all_answered 8 --solvers packed-bfs,java --external "java=java -cp . AOJ1245" "$outside/contest-sample.gap"
    searchbench report out
    grep -rlq java out/plots --include='*.svg'
    rm -r out
    all_answered 2 --solvers packed-bfs,original --external original=./original "$answers/example.slider"
    searchbench report out
    grep -rlq original out/plots --include='*.svg'
}
