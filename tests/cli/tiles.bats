#!/usr/bin/env bats
# Sliding tiles of other shapes, goals and costs, as a user meets them.
# shellcheck disable=SC2154 # bats' `run` sets stderr.
load helpers

solve=(searchbench solve --domain tiles)

@test "solve says which goal it assumed, and when a board suits only the other" {
    run -0 --separate-stderr "${solve[@]}" <<<"1 2 3 4 5 6 7 0 8"
    equals "$output" 21
    contains "$stderr" "assuming the goal blank-first"
    contains "$stderr" "--goal blank-last"
    equals "$(wc -l <<<"$stderr")" 1

    run -0 --separate-stderr "${solve[@]}" <<<"1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15"
    equals "$output" -1
    contains "$stderr" "standard input:1: instance 1 cannot reach blank-first, but can reach blank-last"
}

@test "a goal that is named, by option or by header, gets no remark" {
    run -0 "${solve[@]}" --goal blank-last <<<"1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15"
    equals "$output" 1
    run -0 "${solve[@]}" <<<$'goal blank-last\n1 2 3 4 5 6 7 0 8'
    equals "$output" 1
    run -0 "${solve[@]}" --goal blank-first <<<"1 2 3 4 5 6 7 0 8"
    equals "$output" 21
}

@test "solve prints the least cost of heavy tiles, and draws any shape" {
    printf '%s\n' "# Two moves" "1, 2, 3" "_, 4, 5" >board.tiles
    options=(--shape 3x2 --goal blank-last board.tiles)
    equals "$(searchbench solve "${options[@]}")" 2
    equals "$(searchbench solve --cost heavy "${options[@]}")" 9
    contains "$(searchbench solve --show "${options[@]}")" $'right\n 1  2  3\n 4  5  .'
}

@test "options that contradict the file, or the puzzle, are refused" {
    printf '%s\n' "goal blank-last" "1 2 3 4 5 6 7 0 8" >last.tiles
    refuses 'last.tiles:1: "goal blank-last" contradicts' solve --goal blank-first last.tiles
    refuses "last.tiles:2: the line has 9 numbers, but the shape 4x3" solve --shape 4x3 last.tiles
    refuses "--shape: the shape 1x9 is too thin" solve --shape 1x9 last.tiles
    refuses "--cost: the cost is unit, heavy, inverse or sqrt" solve --cost light last.tiles
    refuses "--goal: gap has no goal" generate --domain gap --size 4 --goal blank-last
    refuses "--size 4 contradicts" generate --domain tiles --shape 4x3 --size 4
    refuses "costs" solve --cost heavy --solver packed-bfs last.tiles
}

@test "generate writes the header lines, and isolated runs read them" {
    searchbench generate --domain tiles --shape 4x3 --goal blank-last --cost heavy --pieces 12 --count 3 >heavy.tiles
    equals "$(head -n 3 heavy.tiles | xargs)" "shape 4x3 goal blank-last cost heavy"
    searchbench solve --solver dijkstra heavy.tiles >heavy.ans
    searchbench run --out out --isolate --solvers idastar,astar:linear-conflict,bae heavy.tiles
    equals "$(column_of status out/runs.csv | sort -u)" solved
    equals "$(column_of cost out/runs.csv | sort -u)" "$(sort -u heavy.ans)"
}

@test "an easy 24-puzzle is solved without the large tables" {
    searchbench generate --domain tiles --size 5 --pieces 50 --count 3 >walks.tiles
    equals "$(awk '{ print NF }' walks.tiles | xargs)" "25 25 25"
    SEARCHBENCH_CACHE_DIR=cache searchbench solve walks.tiles >walks.ans
    [[ ! -e cache ]]
    searchbench solve --solver astar:pdb+group=3 walks.tiles | cmp - walks.ans
}

@test "the two goals share a cached table at unit cost" {
    for goal in blank-first blank-last; do
        searchbench generate --domain tiles --shape 6x3 --goal $goal --pieces 30 --count 3 >$goal.tiles
        SEARCHBENCH_CACHE_DIR=cache searchbench solve --solver idastar:pdb $goal.tiles >lengths
        searchbench solve --solver idastar:manhattan $goal.tiles | cmp - lengths
    done
    files=(cache/*pdb*)
    equals "${#files[@]}" 1
}

@test "wide and heavy kernels have the same counts with and without vector code" {
    searchbench generate --domain tiles --size 5 --pieces 12 --count 3 >wide.tiles
    searchbench generate --domain tiles --size 4 --cost heavy --pieces 12 --count 3 >heavy.tiles
    for portable in 0 1; do
        SEARCHBENCH_PORTABLE=$portable searchbench run --out $portable --solvers astar:zero,idastar:pdb+group=3,nbs ./*.tiles
        paste <(column_of expanded $portable/runs.csv) <(column_of generated $portable/runs.csv) | sort >$portable.rows
    done
    equals "$(wc -l <0.rows)" 18
    diff 0.rows 1.rows
}

@test "check-heuristic and stress take the same options" {
    run -0 searchbench check-heuristic --domain tiles --shape 3x2 --cost heavy <<<"1 2 0 3 4 5"
    contains "$output" "astar:pdb: no overestimate on any of 360 states"
    searchbench stress --domain tiles --shape 5x5 --cost heavy --solvers astar:zero --memory-limit 1M --out out
    equals "$(head -n 1 out/steps/step-01.tiles)" "cost heavy"
    equals "$(column_of size out/runs.csv | sort -u)" 5
    contains "$(column_of status out/runs.csv)" memout
}

@test "the shipped corpora of variants have their answers" {
    skip_if_sanitized "their tables take a minute to build"
    for name in tiles-4x3 tiles-15-last tiles-heavy-08 tiles-24-walks; do
        searchbench solve "$ROOT/instances/graded/$name.tiles" | cmp - "$ROOT/instances/graded/$name.ans"
    done
}

@test "any goal is given by option, by header or as a second board, for every heuristic" {
    printf '%s\n' "goal 1 2 3 8 0 4 7 6 5" "2 8 3 1 6 4 7 0 5" >header.tiles
    printf '%s\r\n' Start: "2 8 3" "1 6 4" "7 _ 5" "" Goal: "1 2 3" "8 _ 4" "7 6 5" >textbook.tiles
    for solver in auto bae packed-bfs {astar,idastar}:{manhattan,linear-conflict,pdb}; do
        equals "$("${solve[@]}" --solver "$solver" --goal '1 2 3 8 0 4 7 6 5' <<<"2 8 3 1 6 4 7 0 5")" 5
        equals "$(searchbench solve --solver "$solver" header.tiles) $(searchbench solve --solver "$solver" textbook.tiles)" "5 5"
    done
    refuses "header.tiles:1: " solve --goal blank-last header.tiles
}

@test "a blank may be -1 or the highest number" {
    for board in "1 2 3 4 5 6 7 -1 8" "0 1 2 3 4 5 6 -1 7" "1 2 3 4 5 6 7 9 8"; do
        equals "$("${solve[@]}" --goal blank-last <<<"$board")" 1
    done
}

@test "boards of up to 64 cells are solved within a bound, and a larger one is refused" {
    for side in 6 7 8; do
        searchbench generate --domain tiles --size $side --pieces 30 --count 2 >$side.tiles
    done
    searchbench run --out out --solvers astar,wastar:w=2,ees:w=2,beam ./?.tiles
    equals "$(column_of status out/runs.csv | uniq -c | xargs)" "24 solved"
    refuses "64" solve --domain tiles <<<"$(seq -s ' ' 0 80)"
}

@test "a decimal agrees with every cost that rounds to it, wherever it comes from" {
    printf '%s\n' "cost sqrt" "1 2 0 3 4 5 6 7 8" >root.tiles
    equals "$(searchbench solve root.tiles)" 2.41421356
    for answer in 2.41421356 2.414 2.4; do
        echo $answer >root.ans
        searchbench run --out "$answer" --solvers astar,short,long --external 'short=echo 2.41' \
            --external 'long=echo 2.414213562373095' root.tiles
        equals "$(column_of status "$answer/runs.csv" | uniq)" solved
    done
    searchbench compare 2.4 2.414
    contains "$(searchbench report --no-plots 2.4)" "No run is wrong"
    run -1 searchbench run --out off --solvers astar,off --external 'off=echo 2.4143' root.tiles
    equals "$(column_of status off/runs.csv | sort | xargs)" "solved wrong"
    echo 2.42 >root.ans
    run -1 searchbench run --out wrong --solvers astar root.tiles
    equals "$(searchbench solve --domain tiles --cost inverse <<<"1 2 0 3 4 5 6 7 8")" 1.50000000
}

@test "check-heuristic gives the worst overestimate in decimals where costs are fractions" {
    sed 's/return sum;/return 2 * sum;/' "$ROOT/docs/examples/tile_distances.c" >double.c
    build_plugin double.c double.so
    run -1 searchbench check-heuristic --plugin ./double.so --domain tiles --cost sqrt <<<"1 0 2 3"
    contains "$output" "is estimated at 16.586 but costs 8.292"
}
