#!/usr/bin/env bats
# The example plugins of docs/examples, and check-heuristic.
# shellcheck disable=SC2154 # bats' `run` sets stderr.
load helpers

setup() {
    enter_scratch
    examples=$ROOT/docs/examples
    printf '%s\n' "1 2 5 3 4 0 6 7 8" "3 1 2 6 0 5 7 4 8" >small.tiles
}

# build_changed EXAMPLE SED_SCRIPT: the example with a planted fault, as faulty.so.
build_changed() {
    sed "$2" "$examples/$1" >faulty.c
    run -1 cmp -s "$examples/$1" faulty.c
    build_plugin faulty.c faulty.so
}

@test "the example solver agrees with packed-bfs on every puzzle" {
    build_plugin "$examples/simple_bfs.c" bfs.so
    searchbench generate --domain gap --size 6 --count 30 >deals.gap
    searchbench generate --domain slider --size 6 --count 30 >boards.slider
    for corpus in deals.gap boards.slider small.tiles; do
        searchbench solve --solver packed-bfs $corpus >expected
        searchbench solve --plugin ./bfs.so --solver simple-bfs $corpus | cmp - expected
    done
    contains "$(searchbench list --plugin ./bfs.so)" simple-bfs
}

@test "the example solver keeps to the limits" {
    build_plugin "$examples/simple_bfs.c" bfs.so
    solve=(searchbench solve --plugin ./bfs.so --solver simple-bfs --domain tiles)
    equals "$("${solve[@]}" --node-limit 50 <<<"8 7 6 0 4 1 2 5 3")" timeout
    equals "$("${solve[@]}" --memory-limit 64K <<<"8 7 6 0 4 1 2 5 3")" memout
}

@test "solve catches moves that do not reach the goal" {
    build_changed simple_bfs.c 's/= goal->move;/= 0;/'
    run -1 --separate-stderr searchbench solve --plugin ./faulty.so --solver simple-bfs small.tiles
    equals "${lines[*]}" "wrong wrong"
    contains "$stderr" "small.tiles:2: the solver's moves for instance 2 do not lead to the goal"
}

@test "the example heuristic guides astar and passes the check" {
    build_plugin "$examples/misplaced_tiles.c" misplaced.so
    equals "$(searchbench solve --plugin ./misplaced.so --solver astar:misplaced-tiles small.tiles | xargs)" "3 4"
    run -0 searchbench check-heuristic --plugin ./misplaced.so --max-states 2000 small.tiles
    contains "$output" "astar:misplaced-tiles: no overestimate"
}

@test "check-heuristic draws the board on which a heuristic overestimates" {
    build_changed misplaced_tiles.c 's/return misplaced;/return misplaced + 9 * (board[1] == 0 \&\& misplaced == 1);/'
    run -1 searchbench check-heuristic --plugin ./faulty.so --max-states 2000 small.tiles
    contains "${lines[0]}" "OVERESTIMATES on 2 of" # One board, which both instances reach.
    contains "${lines[1]}" "is estimated at 10 but needs"
    equals "$(printf '%s' "${lines[@]:2:3}" | tr -dc 1-8)" 12345678
}

@test "without a plugin, check-heuristic checks the built-in heuristics" {
    searchbench generate --domain gap --size 5 --count 20 >deals.gap
    run -0 searchbench check-heuristic deals.gap
    equals "$(grep -c 'no overestimate' <<<"$output")" "$(searchbench list --domain gap | grep -c ^heuristic)"
    contains "$(searchbench check-heuristic --solver astar:misplaced+dead-ends deals.gap)" "20 of 20 instances examined whole"
}

@test "check-heuristic does not pass what it could not check" {
    build_plugin "$examples/misplaced_tiles.c" misplaced.so
    searchbench generate --domain gap --size 5 >deal.gap
    refuses "no plugin adds a heuristic for gap" check-heuristic --plugin ./misplaced.so deal.gap
    refuses "nothing can be checked" check-heuristic --domain tiles --max-states 100 <<<"0 2 1 3 4 5 6 7 8"
    refuses "takes no heuristic" check-heuristic --solver packed-bfs deal.gap
    refuses "absent.so" check-heuristic --plugin ./absent.so small.tiles
}

# counts_of SOLVER FOLDER: its runs with their answers and counts, in one order.
counts_of() {
    local name
    for name in solver corpus instance status cost expanded generated stored; do
        column_of "$name" "$2/runs.csv" >"$name.column"
    done
    paste {solver,corpus,instance,status,cost,expanded,generated,stored}.column |
        awk -v solver="$1" '$1 == solver { $1 = ""; print }' | sort | grep .
}

draw_corpora() {
    searchbench generate --domain gap --size 8 --count 30 >deals.gap
    searchbench generate --domain slider --size 11 --count 10 >boards.slider
    searchbench generate --domain pancake --size 12 --count 5 >stacks.pancake
    searchbench generate --domain tiles --size 3 --count 8 >unit.tiles
    searchbench generate --domain tiles --shape 4x2 --cost heavy --goal blank-last --count 8 >heavy.tiles
}

@test "the example A* has the counts of astar" {
    build_plugin "$examples/block_astar.c" astar.so
    draw_corpora
    searchbench run --out r --plugin ./astar.so --solvers astar,block-astar,astar:zero,block-astar:zero \
        --node-limit 50000 ./*.gap ./*.slider ./*.pancake ./*.tiles
    equals "$(counts_of block-astar r)" "$(counts_of astar r)"
    equals "$(counts_of block-astar:zero r)" "$(counts_of astar:zero r)"
}

@test "a plugin's copy of a heuristic gives each algorithm the counts of the built-in one" {
    build_plugin "$examples/tile_distances.c" distances.so
    draw_corpora
    echo "0 2 1 3 4 5 6 7 8" >odd.tiles
    for name in idastar:H idastar:H+table=1M idastar:H+skip=repeats idastar:H+skip=cycles+table=64K astar:H wastar:H; do
        searchbench run --out "r-$name" --plugin ./distances.so --solvers "${name/H/manhattan},${name/H/distances}" \
            unit.tiles heavy.tiles
        equals "$(counts_of "${name/H/distances}" "r-$name")" "$(counts_of "${name/H/manhattan}" "r-$name")"
    done
    equals "$(searchbench solve --plugin ./distances.so --solver idastar:distances odd.tiles)" -1
}

@test "the C++ example is optimal, and its default heap is counted and limited" {
    "${CXX:-c++}" -std=c++17 -O2 -shared -fPIC -I "$ROOT/solvers/include" "$examples/stl_astar.cpp" -o stl.so
    draw_corpora
    searchbench run --out r --plugin ./stl.so --solvers astar,stl-astar ./*.gap ./*.slider heavy.tiles
    equals "$(counts_of stl-astar r | cut -d ' ' -f 1-5)" "$(counts_of astar r | cut -d ' ' -f 1-5)"

    skip_if_sanitized "the sanitizer has its own heap"
    echo "8 7 6 0 4 1 2 5 3" >far.tiles
    for isolation in --jobs=1 --isolate; do
        searchbench run --out "free$isolation" $isolation --plugin ./stl.so --solvers stl-astar:zero far.tiles
        # A node of the map and its key's own block take at least 80 bytes.
        (($(column_of peak_bytes "free$isolation/runs.csv") > 80 * $(column_of stored "free$isolation/runs.csv")))
        searchbench run --out "tight$isolation" $isolation --memory-limit 4M --plugin ./stl.so \
            --solvers stl-astar:zero far.tiles
        equals "$(column_of status "tight$isolation/runs.csv") $(column_of limit "tight$isolation/runs.csv")" "memout memory"
    done
}

@test "an exception in a C++ plugin costs its own row" {
    sed 's/^        sb::check(sb_may_expand(run));/ways.at({});/' "$examples/stl_astar.cpp" >faulty.cpp
    "${CXX:-c++}" -std=c++17 -shared -fPIC -I "$ROOT/solvers/include" faulty.cpp -o faulty.so
    skip_if_sanitized "the sanitizer cannot throw from a library that the program was not linked with"
    run -1 searchbench run --out r --plugin ./faulty.so --solvers stl-astar small.tiles
    equals "$(column_of status r/runs.csv | xargs) $(column_of note r/runs.csv | sort -u)" "crashed crashed map::at"
}
