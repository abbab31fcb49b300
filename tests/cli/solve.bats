#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' `run` sets stderr, and start() sets $started.
load helpers
load run_helpers

setup() {
    enter_scratch
    # Three moves, none, an odd permutation, and one of the two hardest 8-puzzles.
    printf '%s\n' "1 2 5 3 4 0 6 7 8" "0 1 2 3 4 5 6 7 8" "0 2 1 3 4 5 6 7 8" "8 7 6 0 4 1 2 5 3" >four.tiles
}

@test "answers a file, standard input and a pipe alike" {
    equals "$(searchbench solve four.tiles | xargs)" "3 0 -1 31"
    equals "$(searchbench solve --domain tiles <four.tiles | xargs)" "3 0 -1 31"
    equals "$(searchbench solve --domain tiles <(cat four.tiles) | xargs)" "3 0 -1 31"
}

@test "prints a Link Slider answer as start, end, length and moves" {
    printf '3\n303\n323\n333\n' | searchbench solve --domain slider >answer
    printf '303323333\n323303333\n1\n3,\n\n' | cmp - answer
}

@test "keeps the input's order with any number of jobs" {
    searchbench generate --domain gap --size 7 --count 300 >deals.gap
    searchbench solve --jobs 1 deals.gap >one
    equals "$(wc -l <one)" 300
    searchbench solve --jobs 7 deals.gap | cmp - one
    searchbench solve --solver parallel-bfs --threads 2 deals.gap | cmp - one
}

@test "--show draws the start and the board after each move" {
    run -0 --separate-stderr searchbench solve --domain tiles --show <<<"1 2 5 3 4 0 6 7 8"
    equals "${lines[0]} ${lines[1]}" "3 Start"
    equals "$(grep -c '^Move [123] of 3: ' <<<"$output")" 3
    equals "$(tail -n 3 <<<"$output" | tr -dc 1-8)" 12345678
}

@test "an instance that meets a limit keeps its line, and is named" {
    run -0 --separate-stderr searchbench solve --solver astar:manhattan --node-limit 100 four.tiles
    equals "${lines[*]}" "3 0 -1 timeout"
    contains "$stderr" "four.tiles:4: instance 4 met the time or node limit"

    run -0 --separate-stderr searchbench solve --solver string-map --memory-limit 1M four.tiles
    equals "${lines[0]} ${lines[3]}" "3 memout"

    run -0 --separate-stderr searchbench solve --domain tiles --solver idastar:manhattan \
        --time-limit 50ms <<<"$(echo {15..0})"
    equals "$output" timeout
}

@test "an instance that outgrows its share of the machine is solved again alone" {
    skip_if_sanitized "ASan cannot run under ulimit -v"
    yes "1 0 2 3 4 5 6 7 8" | head -n 300 >>four.tiles
    solve=(searchbench solve --solver string-map --jobs 256 four.tiles)
    # A share of 2 GiB is then 6 MiB.
    equals "$("${solve[@]}" --memory-limit 6M | sed -n 4p)" memout
    equals "$(ulimit -s 1024 -v 2097152 && "${solve[@]}" | uniq | xargs)" "3 0 -1 31 1"
}

@test "bad input names file, line and cause, and nothing is answered" {
    echo "1 1 5 3 4 0 6 7 8" >>four.tiles
    refuses "four.tiles:5: " solve four.tiles
    refuses "standard input:5: " solve --domain tiles <four.tiles
    refuses "absent.gap: No such file" solve absent.gap
    refuses "this is a folder" solve .
}

@test "says how to name the puzzle" {
    refuses "add --domain with one of gap, slider, tiles" solve <four.tiles
    cp four.tiles four.txt
    refuses "four.txt: cannot tell which puzzle" solve four.txt
    refuses "unknown domain 'chess'" solve --domain chess four.tiles
}

@test "refuses bad option values" {
    refuses "quick" solve --solver quick four.tiles
    refuses "one file at a time" solve four.tiles four.tiles
    for jobs in 0 -1 2x "" " 2" 1.5 99999999999999999999; do
        refuses "--jobs takes a whole number" solve --jobs "$jobs" four.tiles
    done
    for seconds in 0 -1 nan inf 0x10 1,5 5x 1e99; do
        refuses "--time-limit takes seconds" solve --time-limit "$seconds" four.tiles
    done
    for size in 0 -1M M 1X 0.1 1e30G; do
        refuses "--memory-limit takes a size" solve --memory-limit "$size" four.tiles
    done
}

@test "finished answers reach the file during a hard instance, and survive any signal" {
    { yes "1 2 5 3 4 0 6 7 8" | head -n 50 && echo {15..0}; } >mixed.tiles
    for ending in INT:130 TERM:143 KILL:137; do
        : >started.out
        start solve --solver idastar:manhattan mixed.tiles
        eventually has_lines started.out 50
        kill "-${ending%:*}" "$started"
        finish "${ending#*:}"
        equals "$(uniq -c started.out | xargs)" "50 3"
    done
}

@test "an interrupt prints the answers that waited for a hard instance, each in its place" {
    { echo {15..0} && yes "1 2 5 3 4 0 6 7 8" | head -n 50; } >mixed.tiles
    run -124 --separate-stderr timeout 2 searchbench solve --jobs 2 --solver idastar:manhattan mixed.tiles
    equals "$(uniq -c <<<"$output" | xargs)" "1 timeout 50 3"
    contains "$stderr" "instance 1 was interrupted"
}

@test "a size's tables are freed after its last instance" {
    skip_if_sanitized "a sanitizer adds to RSS"
    searchbench generate --domain slider --size 9-12 >sides.slider
    peak_rss() {
        searchbench run --out "$1" --solvers it --answer 'it=(-1)' one.gap \
            --external "it=searchbench solve --jobs 1 --solver astar:two-sliders $2 >/dev/null; echo -1" >&2
        fields "$1" max_rss_bytes
    }
    deals 1 >one.gap
    cat sides.slider sides.slider >twice.slider # Here all four tables are held at once.
    searchbench solve --solver astar:two-sliders sides.slider >/dev/null
    (($(peak_rss once sides.slider) + (1 << 20) < $(peak_rss twice twice.slider)))
}

@test "a long build of a table shows its progress on a terminal" {
    shown=$(SEARCHBENCH_CACHE_DIR=$PWD/cache script -qec \
        "echo 1 0 $(echo {2..15}) | searchbench solve --domain tiles --solver astar" /dev/null </dev/null)
    contains "$shown" "] building the table"
}
