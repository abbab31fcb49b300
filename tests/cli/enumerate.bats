#!/usr/bin/env bats
# searchbench enumerate.
# shellcheck disable=SC2154 # bats' `run` sets stderr.
load helpers

# The last distance, and the states in all.
extent() {
    awk -F, 'NR > 1 { last = $1; total += $2 } END { print last, total }'
}

@test "the 8-puzzle has half of all boards, up to 31 moves away" {
    echo 0 1 2 3 4 5 6 7 8 >goal.tiles
    searchbench enumerate goal.tiles >layers.csv
    equals "$(head -4 layers.csv | xargs)" "distance,states 0,1 1,2 2,4"
    equals "$(extent <layers.csv)" "31 181440"
}

@test "it counts from the start, which need not be the goal" {
    equals "$(searchbench enumerate --domain pancake <<<"2 4 1 3" | xargs)" "distance,states 0,1 1,3 2,6 3,11 4,3"
}

@test "with costs a distance is the least cost, and some moves are free" {
    build_plugin "$ROOT/tests/cli/shift_puzzle.c" shift.so -DMOVES=9 -DMORE=.cost=by_sevens
    # Each of the 9 x 9 boards costs what its two bytes do: 0 to 6, and 0 and 1 again.
    expected=$(for board in {0..8}%7+{0..8}%7; do echo $((board)); done | sort -n | uniq -c | awk '{ print $2 "," $1 }')
    equals "$(searchbench enumerate --puzzle shift.so <<<"0 0" | tail -n +2)" "$expected"
}

@test "past the memory limit it gives the layers that are whole, and fails" {
    run -1 --separate-stderr searchbench enumerate --domain tiles --memory-limit 200K <<<"0 1 2 3 4 5 6 7 8"
    contains "$stderr" "do not fit in memory"
    equals "$output" "$(searchbench enumerate --domain tiles <<<"0 1 2 3 4 5 6 7 8" | head -${#lines[@]})"
    ((${#lines[@]} > 10))
}

@test "it takes exactly one instance" {
    refuses "input:2: states are counted from one instance, but it holds 2" enumerate --domain pancake - <<<$'1 2\n2 1'
    refuses "name a corpus" enumerate
}
