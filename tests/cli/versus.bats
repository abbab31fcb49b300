#!/usr/bin/env bats
load helpers

setup() {
    enter_scratch
    echo "1 2 5 3 4 0 6 7 8" >one.tiles
    versus=("$ROOT/scripts/versus" --rounds 2 --input one.tiles)
}

@test "versus runs the programs in turn, and prints a row for each" {
    run -0 "${versus[@]}" --ours "sh -c 'printf A >>order'" "other=sh -c 'printf B >>order'"
    equals "$(<order)" BAABBA
    [[ ${lines[1]} =~ ^searchbench\ .*\ 1\.00x\ +1\.00x ]]
    [[ ${lines[2]} =~ ^other\ +0\.[0-9]{5} ]]
}

@test "versus gives each program its own peak RSS" {
    run -0 "${versus[@]}" --ours true 'big=dd if=/dev/zero of=/dev/null bs=64M count=1'
    equals "$(awk 'NR > 1 { print int($4 / 16) }' <<<"$output" | xargs)" "0 4"
}

@test "with --each, versus takes the geometric mean over the files" {
    echo 16 >small && echo 64 >large
    # shellcheck disable=SC2016 # For the inner shell.
    run -0 "$ROOT/scripts/versus" --each --rounds 1 --input small --input large --ours true \
        'big=sh -c '\''read -r size && exec dd if=/dev/zero of=/dev/null bs="$size"M count=1'\'
    equals "$(awk 'NR == 3 { print int($4 / 8) }' <<<"$output")" 4
}

@test "versus checks that outputs agree" {
    run -0 "${versus[@]}" --check 'right=echo 3'
    contains "$output" "The outputs agree."
    run -1 "${versus[@]}" --check 'mistaken=echo 4'
    contains "$output" "mistaken (>) and searchbench (<) disagree on one.tiles"
    run -0 "${versus[@]}" --filter 'tr -dc 0-9' 'wordy=echo 3 moves'
}

@test "versus measures no program that fails" {
    run -1 "${versus[@]}" 'broken=false'
    contains "$output" "broken ended with status 1"
    run -2 "${versus[@]}" nameless
}
