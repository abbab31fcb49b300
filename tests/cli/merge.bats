#!/usr/bin/env bats
# Joining shards.
# shellcheck disable=SC2154 # bats' `run` sets stderr.
load helpers
load made_up

# shard I [AWK]: folder sI of three. The plan has slow first, and made_up() has quick first.
shard() {
    made_up "s$1" "skip = (row + (slow ? -20 : 20)) % 3 != $1 - 1; ${2:-}"
    edit_manifest "s$1" ".shard = {index: $1, count: 3}"
}

setup() {
    enter_scratch
    shard 1 && shard 2 && shard 3
}

@test "the shards report as the whole experiment does" {
    run -0 searchbench merge --out a/merged s3 s1 s2
    equals "$output" \
        "a/merged: 120 of 120 runs; 0 missing, 0 doubled, 0 wrong or crashed, 0 in disagreement"
    equals "$(jq -c '[.shard.count, .merged[].shard.index]' a/merged/manifest.json)" "[1,3,1,2]"
    made_up whole
    searchbench report --no-plots whole
    searchbench report --no-plots a/merged
    diff -r whole/tables a/merged/tables
}

@test "missing runs and their shards are named" {
    shard 1 'if (row == 1) skip = 1'
    run -1 --separate-stderr searchbench merge --out merged s1 s2 s3
    contains "$stderr" "missing: quick, corpus a.gap, instance 2, repeat 1"
    equals "$(grep 'has missing' <<<"$stderr")" "searchbench: shard 1/3 has missing runs"
    equals "$(wc -l <merged/runs.csv)" 120
    rm s3/runs.csv
    run -1 searchbench merge --out again s1 s2 s3
    contains "$output" "79 of 120 runs; 41 missing"
}

@test "doubled runs are named and kept once" {
    run -0 searchbench merge --out merged s1 s2 s3 s2
    contains "$output" "doubled, and kept once: quick, corpus a.gap, instance 3, repeat 1"
    contains "$output" "120 of 120 runs; 0 missing, 40 doubled"
}

@test "answers are compared across shards" {
    shard 3 'if (row == 0) { moves--; bytes = "" }' # Cheaper, and not replayed.
    run -1 searchbench merge --out merged s1 s2 s3
    contains "$output" "disagrees with another run: quick, corpus a.gap, instance 1, repeat 1"
}

@test "different experiments are refused with the difference" {
    edit_manifest s2 '.plan.corpora[0].digest = "bbbb"'
    refuses 'plan.corpora[0].digest is "aaaa" in s1 and "bbbb" in s2' merge --out merged s1 s2
    edit_manifest s3 '.build.flags = "-O0"'
    refuses 'build.flags is absent in s1 and "-O0" in s3' merge --out merged s1 s3
    shard 2 'if (row == 2) instance = 21'
    refuses "s2/runs.csv:2: this run is not in the plan" merge --out merged s1 s2
    refuses "nowhere: not a result folder" merge --out merged s1 nowhere
    [ ! -e merged ]
}

@test "another machine is only a warning" {
    edit_manifest s2 '.machine.cpu = "Other"'
    run -0 searchbench merge --out merged s1 s2 s3
    contains "$output" 'machine.cpu is "Test" in s1 and "Other" in s2'
}

@test "it never overwrites" {
    cp s1/runs.csv before.csv
    refuses "s1: the folder already exists" merge --out s1 s1 s2 s3
    cmp s1/runs.csv before.csv
    refuses "name a folder with --out" merge s1
}

@test "real shards merge into a folder that resumes" {
    searchbench generate --domain gap --size 5 --count 7 --seed 1 >deals.gap
    local experiment=(--solvers 'packed-bfs,astar' --repeats 2 deals.gap)
    searchbench run --out one --shard 1/3 "${experiment[@]}"
    searchbench run --out three --shard 3/3 "${experiment[@]}"
    run -1 searchbench merge --out merged one three
    contains "$output" "19 of 28 runs; 9 missing"
    equals "$(grep 'has missing' <<<"$output")" "searchbench: shard 2/3 has missing runs"
    searchbench run --out merged --resume "${experiment[@]}"
    run -0 searchbench merge --out checked merged
    contains "$output" "28 of 28 runs; 0 missing, 0 doubled"
}

@test "it keeps unknown columns, timings and kept output" {
    searchbench generate --domain gap --size 5 --count 2 --seed 1 >deals.gap
    for part in 1 2; do
        run -1 searchbench run --out $part --shard $part/2 --solvers it --external 'it=echo oops' deals.gap
    done
    sed -i '1s/$/,mine,mine/; 2s/$/,first,second/' 2/runs.csv
    run -1 searchbench merge --out merged 1 2
    contains "$(<merged/runs.csv)" ",first,second,"
    equals "$(tail -n +2 merged/speed.csv)" "$(tail -qn +2 1/speed.csv 2/speed.csv)"
    equals "$(sed '1d; s|.*,|merged/|; s|$|/stdout.txt|' merged/runs.csv | xargs cat | xargs)" "oops oops"
}

@test "a merge that fails says why, and can be given again" {
    run -1 bash -c 'ulimit -f 2; exec searchbench "$@"' - merge --out merged s1 s2 s3
    contains "$output" ": cannot write: File too large"
    [[ ! -e merged/runs.csv ]]
    searchbench merge --out merged s1 s2 s3
    equals "$(cd merged && echo *)" "manifest.json runs.csv"
}
