#!/usr/bin/env bats
# Parameters, sweeps and counters, and their columns.
# shellcheck disable=SC2016 # External commands are expanded by their own shell.
load helpers
load run_helpers

setup() {
    enter_scratch
    echo 1 2 5 3 4 0 6 7 8 >three.tiles # Three moves.
}

@test "list shows each parameter with its range and default" {
    [[ $(searchbench list | awk '$1 == "parameter" && $2 == "wastar:w"') == *"from 1 to "*default* ]]
}

@test "a wrong key or value is refused before any run, with the valid ones" {
    refuses weight run --out out --solvers astar,wastar:weight=2 three.tiles
    refuses "from 1 to" run --out out --solvers 'wastar:w={w}' --sweep w=2,0.5 three.tiles
    refuses "from 1 to" solve --solver wastar:w=x three.tiles
    [[ ! -e out ]]
}

@test "sweeps multiply, and each value is a column" {
    searchbench run --out out --solvers 'packed-bfs,wastar:{h}+w={w}' --sweep 'w=1, 1.5' \
        --sweep h=manhattan,zero three.tiles
    equals "$(fields out solver param_h param_w bound | LC_ALL=C sort)" "packed-bfs   1
wastar:manhattan+w=1 manhattan 1 1
wastar:manhattan+w=1.5 manhattan 1.5 1.5
wastar:zero+w=1 zero 1 1
wastar:zero+w=1.5 zero 1.5 1.5"
}

@test "threads can be swept" {
    deals 2 >a.gap
    options=(--solvers 'parallel-bfs:threads={t}' --sweep "t=1,2,3" a.gap)
    searchbench run --out out "${options[@]}"
    equals "$(fields out param_t threads | sort -u | xargs)" "1 1 2 2 3 3"
    contains "$(searchbench run --dry-run --threads 1 "${options[@]}")" "threads 3"
}

@test "an external's name, command and bound are swept, and other braces stay" {
    searchbench run --out out --solvers 'x{w},y' --sweep w=1,2 --sweep d=-1,0 three.tiles \
        --external 'x{w}=w=3; echo $((${w} * {w})) | awk "{print}"' --bound 'x{w}={w}' \
        --external 'y=echo $((3 + 0 * {d}))'
    equals "$(fields out solver cost bound param_w param_d | LC_ALL=C sort)" "x1 3 1 1 
x2 6 2 2 
y:d=-1 3 1  -1
y:d=0 3 1  0"
}

@test "a key that is unused, undefined, doubled or too large is refused" {
    again=(run --out out three.tiles)
    refuses "--sweep w changes nothing" "${again[@]}" --solvers astar --sweep w=1,2
    refuses "--sweep w=V1,V2" "${again[@]}" --solvers 'wastar:w={w}'
    refuses "--sweep v=V1,V2" "${again[@]}" --external 'x{v}=echo {w}' --sweep w=1
    refuses twice "${again[@]}" --sweep w=1 --sweep w=2
    refuses "empty" "${again[@]}" --sweep w=1,,2
    refuses "KEY=V1,V2" "${again[@]}" --sweep w
    refuses "limit of 1000" "${again[@]}" --external 'x=echo {a}{b}' --sweep "a=$(seq -s, 40)" \
        --sweep "b=$(seq -s, 40)"
    [[ ! -e out ]]
}

@test "a solver's counters are columns, the same when isolated" {
    echo 8 7 6 0 4 1 2 5 3 >far.tiles
    searchbench run --out here --solvers idastar:manhattan,packed-bfs far.tiles
    searchbench run --out apart --isolate --solvers idastar:manhattan,packed-bfs far.tiles
    (($(fields here solver counter_iterations | awk '$1 != "packed-bfs" { print $2 }') > 1))
    contains "$(fields here solver counter_iterations status)" "packed-bfs  solved"
    equals "$(fields apart solver counter_iterations | sort)" "$(fields here solver counter_iterations | sort)"
}

@test "--resume with a new solver gains its columns, and keeps the user's own" {
    searchbench run --out out --solvers packed-bfs three.tiles
    sed -i '1s/$/,mine/; 2s/$/,good/' out/runs.csv
    searchbench run --out out --resume --solvers 'wastar:w={v}' --sweep v=2,3 three.tiles
    searchbench run --out out --resume --repeats 2 three.tiles
    equals "$(fields out solver repeat param_v mine | LC_ALL=C sort | xargs)" \
        "packed-bfs 1 good packed-bfs 2 wastar:w=2 1 2 wastar:w=2 2 2 wastar:w=3 1 3 wastar:w=3 2 3"
}

@test "a resume that cannot write its new columns loses no row" {
    deals 200 >a.gap
    searchbench run --out out --solvers packed-bfs a.gap
    cp out/runs.csv before.csv
    again=(run --out out --resume --solvers wastar a.gap)
    run -1 bash -c 'ulimit -f 8; exec searchbench "$@"' - "${again[@]}"
    cmp out/runs.csv before.csv
    [[ ! -e out/runs.csv.part ]]
    searchbench "${again[@]}"
    equals "$(row_count out) $(fields out param_w | grep -c .)" "400 200"
}

@test "a solver that serves no corpus is skipped with its reason, unless all are" {
    write_one_deal
    run -0 searchbench run --out out --solvers astar:manhattan,packed-bfs one.gap
    equals "$(grep -c "astar:manhattan does not serve gap" <<<"$output")" 1
    refuses "no solver serves" run --out none --solvers astar:manhattan one.gap
}
