#!/usr/bin/env bats
# disk-bfs, --scratch and --disk-limit.
# shellcheck disable=SC2154 # bats' `run` sets stderr, and `start` sets started.
load helpers
load run_helpers

setup() {
    enter_scratch
    mkdir room
    board=board.slider
    head -2 "$ROOT/instances/stress/slider-1e5.slider" >"$board"
}

# has_file_in FOLDER: some process holds a file there open.
has_file_in() {
    [[ -n $(find /proc/[0-9]*/fd -lname "$(realpath "$1")/*" 2>/dev/null) ]]
}

has_no_file_in() {
    ! has_file_in "$1"
}

@test "rows tell what disk-bfs held, read and wrote, isolated or not" {
    for isolation in "" --isolate; do
        searchbench run --out "out$isolation" $isolation --solvers disk-bfs,packed-bfs --scratch room \
            --memory-limit 64M --threads 1 "$board"
        fields "out$isolation" solver status stored disk_bytes disk_read_bytes disk_written_bytes | sort >"rows$isolation"
    done
    cmp rows rows--isolate
    read -r _ status stored held read written <rows
    equals "$status" solved
    ((held > stored && written > stored && read > written))
    [[ $(tail -1 rows) =~ ^packed-bfs\ solved\ [0-9]+\ *$ ]]
    equals "$(ls -A room)" ""
}

@test "it solves in a sliver of the memory that packed-bfs needs" {
    searchbench run --out out --solvers disk-bfs,packed-bfs --memory-limit 256K "$board"
    equals "$(fields out solver status | sort | xargs)" "disk-bfs solved packed-bfs memout"
}

@test "it serves a PSVN puzzle and a plugin's, and refuses one with costs" {
    psvn=$ROOT/instances/psvn
    searchbench solve --puzzle "$psvn/hanoi.psvn" --solver disk-bfs "$psvn/towers.hanoi" | cmp - "$psvn/towers.ans"
    build_plugin "$ROOT/tests/cli/shift_puzzle.c" shift.so
    equals "$(searchbench solve --puzzle shift.so --solver disk-bfs <<<"3 5 7")" 2
    refuses cost solve --puzzle "$psvn/bridge.psvn" --solver disk-bfs "$psvn/people.bridge"
}

@test "the disk limit is a memout with a note, and part of the experiment" {
    searchbench run --out out --isolate --solvers disk-bfs --scratch room --disk-limit 50K "$board"
    equals "$(fields out status note)" "memout the states pass the disk limit of 51200 bytes"
    (($(fields out disk_bytes) <= 51200 && $(fields out lower_bound) > 1))
    refuses "--disk-limit" run --out out --resume --isolate --solvers disk-bfs --disk-limit 1M "$board"
    searchbench run --out out --resume --isolate --solvers disk-bfs --disk-limit 50K "$board"

    searchbench rerun out --out again
    equals "$(fields again status note)" "$(fields out status note)"
    contains "$(cat again/manifest.json)" "\"scratch\": \"$(realpath room)\""
    rmdir room
    searchbench rerun out --out roomy --disk-limit 1G
    equals "$(fields roomy status)" solved

    run -0 --separate-stderr searchbench solve --solver disk-bfs --disk-limit 50K "$board"
    equals "$output" memout
    contains "$stderr" "disk limit"
}

@test "so is a full disk, and a limit on the size of files" {
    skip_if_sanitized "the sanitizer must be the first library"
    build_plugin "$ROOT/tests/cli/full_disk.c" full.so -D_GNU_SOURCE
    run -0 --separate-stderr env LD_PRELOAD="$PWD/full.so" searchbench solve --solver disk-bfs --scratch room "$board"
    equals "$output" memout
    contains "$stderr" "the disk is full, in room"

    run -0 --separate-stderr bash -c 'ulimit -f 50; exec "$@"' - searchbench solve --solver disk-bfs "$board"
    equals "$output" memout
    contains "$stderr" "File too large"
}

@test "kill -9 leaves nothing in the scratch folder" {
    for isolation in "" --isolate; do
        start run --out "out$isolation" $isolation --solvers disk-bfs --warmup 0 --scratch room \
            --memory-limit 16M "$ROOT/instances/stress/slider-1e8.slider"
        eventually has_file_in room
        kill -9 "$started"
        finish 137
        eventually has_no_file_in room
        equals "$(ls -A room)" ""
    done
}

@test "a scratch folder that is none is refused, or named in the note" {
    touch file
    refuses "'missing' is none: No such file" solve --solver disk-bfs --scratch missing "$board"
    refuses "'file' is none: Not a directory" run --out out --scratch file "$board"
    refuses "--disk-limit" enumerate --disk-limit lots "$board"
    TMPDIR=missing run -0 --separate-stderr searchbench solve --solver disk-bfs "$board"
    contains "$stderr" "cannot make a file in missing"
}
