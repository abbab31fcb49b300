#!/usr/bin/env bats
# searchbench enumerate.
# shellcheck disable=SC2154 # bats' `run` sets stderr, and `start` sets started.
load helpers
load run_helpers

# The last distance, and the states in all.
extent() {
    awk -F, 'NR > 1 { last = $1; total += $2 } END { print last, total }'
}

# Its moves cannot all be undone, and it has two million states in 196 layers.
write_board() {
    searchbench generate --domain slider --size 11 --pieces 3 --seed 2 >board.slider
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

@test "what memory cannot hold goes to disk, on any number of threads" {
    mkdir room
    write_board
    searchbench enumerate board.slider >roomy.csv
    for options in "--memory-limit 400K" "--memory-limit 1M --threads 3" "--memory-limit 5M --scratch room"; do
        # shellcheck disable=SC2086 # Several words.
        TMPDIR=room searchbench enumerate $options board.slider | cmp - roomy.csv
    done
    equals "$(ls -A room)" ""
}

@test "past a limit it gives the layers that are whole, fails and leaves no file" {
    mkdir room
    write_board
    run -1 --separate-stderr searchbench enumerate --memory-limit 200K --disk-limit 100K --scratch room board.slider
    contains "$stderr" "pass the disk limit of 102400 bytes"
    equals "$output" "$(searchbench enumerate board.slider | head -${#lines[@]})"
    ((${#lines[@]} > 5))
    equals "$(ls -A room)" ""
    run -1 --separate-stderr searchbench enumerate --memory-limit 2K board.slider
    contains "$stderr" "do not fit in memory"
}

@test "a count on disk goes on after kill -9, with other threads and memory" {
    mkdir room
    write_board
    start enumerate --scratch room --memory-limit 400K --threads 1 board.slider
    eventually has_lines started.out 30
    kill -STOP "$started"
    run -1 --separate-stderr searchbench enumerate --scratch room board.slider
    contains "$stderr" "the same count is already running"
    kill -9 "$started"
    finish 137
    reached=$(tail -1 started.out | cut -d, -f1)

    # Neither another count nor a limit that is too low harms the file.
    equals "$(searchbench enumerate --scratch room --domain slider <<<"2 03 33" | xargs)" "distance,states 0,1 1,2 2,1"
    run -1 searchbench enumerate --scratch room --memory-limit 2K board.slider

    run -0 --separate-stderr searchbench enumerate --scratch room --memory-limit 8M --threads 3 board.slider
    [[ $stderr =~ "holds distances 0 to "([0-9]+) ]]
    ((BASH_REMATCH[1] >= reached))
    equals "$output" "$(searchbench enumerate board.slider)"
    equals "$(ls -A room)" ""
}

@test "a PSVN puzzle is counted on disk from all its goals" {
    mkdir room
    # The first digit may only rise, three are free, and a ring of 14 takes few of its 14! orders.
    ring=(A B C D E F G H I J K L M N)
    {
        echo 18 10{,,,} 14{,,,,,,,,,,,,,}
        for digit in {0..8}; do echo "$digit - - - ${ring[*]/?/-} => $((digit + 1)) - - - ${ring[*]/?/-}"; done
        echo "- - - - ${ring[*]} => - - - - ${ring[*]:1} A"
        echo GOAL 9 - - - {0..13}
    } >rise.psvn
    expected=$(for moves in {0..9}+{0..13}; do echo $((moves)); done | sort -n | uniq -c | awk '{ print $2 "," $1 * 1000 }')
    equals "$(searchbench enumerate --puzzle rise.psvn --scratch room --memory-limit 1M | tail -n +2)" "$expected"
    run -1 searchbench enumerate --puzzle rise.psvn --scratch room --disk-limit 10K
    contains "$output" "disk limit"
}

@test "--plot draws the layers" {
    searchbench enumerate --domain pancake --plot drawn/here <<<"1 2 3 4" >layers.csv
    equals "$(grep '^[0-9]' drawn/here/layers.dat | tr ' ' ,)" "$(tail -n +2 layers.csv)"
    contains "$(cat drawn/here/layers.svg)" "pancake: 24 states"
    [[ -s drawn/here/layers.png && -s drawn/here/layers.pdf ]]
}

@test "it takes exactly one instance" {
    refuses "input:2: states are counted from one instance, but it holds 2" enumerate --domain pancake - <<<$'1 2\n2 1'
    refuses "name a corpus" enumerate
}
