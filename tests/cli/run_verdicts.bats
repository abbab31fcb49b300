#!/usr/bin/env bats
# Runs are judged against each other, and each solver by its own bound.
# shellcheck disable=SC2154 # start() sets $started.
load helpers
load run_helpers

setup() {
    enter_scratch
    echo 1 2 5 3 4 0 6 7 8 >three.tiles # Three moves.
}

statuses() {
    fields "$1" solver status | sort | xargs
}

@test "a replayed solution refutes 'unsolvable' and a higher bound, in any order" {
    build_unruly
    deals 12 >a.gap
    solvable=$(searchbench solve a.gap | grep -vc -- -1)
    for jobs in 1 2; do
        run -1 searchbench run --out $jobs --jobs $jobs --seed $jobs --plugin ./unruly.so \
            --solvers deny,boast,astar a.gap
        equals "$(row_count $jobs)" 36
        equals "$(fields $jobs solver status | grep wrong | sort | uniq -c | xargs)" \
            "$solvable boast wrong $solvable deny wrong"
        equals "$(awk '$2 == "deny" { print $4, $8 }' <<<"$output")" "$((12 - solvable)) $solvable"
    done
    equals "$(fields 1 instance solver status note | sort)" "$(fields 2 instance solver status note | sort)"
    contains "$(fields 1 note)" "answered -1 but astar has a replayed solution of"
}

@test "a row of an earlier command is refuted by a solver that a resume adds" {
    build_unruly
    searchbench run --out out --plugin ./unruly.so --solvers deny three.tiles
    run -1 searchbench run --out out --resume --solvers astar three.tiles
    equals "$(statuses out)" "astar solved deny wrong"
}

@test "rows that kill -9 left unjudged are judged on resume" {
    build_unruly
    options=(--out out --jobs 3 --plugin ./unruly.so --solvers "deny,astar,slow" three.tiles
        --external 'slow=until [ -e go ]; do sleep 0.02; done; echo 3')
    start run "${options[@]}"
    eventually has_rows out 2
    kill -9 "$started"
    finish 137
    touch go
    run -1 searchbench run --resume "${options[@]}"
    equals "$(statuses out)" "astar solved deny wrong slow solved"
}

@test "where nothing decides, both sides are named and no row changes" {
    run -1 searchbench run --out out --external 'a=echo 3' --external 'b=echo 5' --solvers a,b three.tiles
    equals "$(statuses out)" "a solved b solved"
    contains "$output" "solvers disagree: b on three.tiles, instance 1: answered 5 but a answered 3"
    contains "$output" "solvers disagree: a on"
    run -1 searchbench run --out less --external 'a=echo 1' --solvers a,astar three.tiles
    equals "$(fields less solver status replayed | sort | xargs)" "a solved 0 astar solved 1"
}

@test "a program is wrong only past its bound, with or without an .ans file" {
    options=(--solvers "astar,within,past,free" three.tiles
        --external 'within=echo 6' --external 'past=echo 7' --external 'free=echo 99'
        --bound within=2 --bound past=2 --bound free=inf)
    run -1 searchbench run --out judged "${options[@]}"
    echo 3 >three.ans
    run -1 searchbench run --out known "${options[@]}"
    for folder in judged known; do
        equals "$(fields $folder solver status bound cost | sort | xargs)" \
            "astar solved 1 3 free solved inf 99 past wrong 2 within solved 2 6"
    done
    run -1 searchbench run --out below --solvers it --external 'it=echo 2' --bound it=inf three.tiles
    equals "$(statuses below)" "it wrong"
}

@test "built-in bounded solvers stand beside optimal ones, in run and in merge" {
    searchbench generate --domain tiles --size 3 --count 30 >a.tiles
    for shard in 1 2; do
        searchbench run --out $shard --shard $shard/2 --solvers astar,wastar:w=3,greedy a.tiles
    done
    searchbench merge --out all 1 2
    equals "$(fields all solver bound | sort -u | xargs)" "astar 1 greedy inf wastar:w=3 3"
    (($(fields all instance cost | sort -u | wc -l) > 30))
}

@test "merge refutes a row of one shard by a row of another" {
    build_unruly
    for shard in 1 2; do
        searchbench run --out $shard --shard $shard/2 --plugin ./unruly.so --solvers deny,astar three.tiles
    done
    run -1 searchbench merge --out all 1 2
    contains "$output" "wrong: deny, corpus three.tiles, instance 1, repeat 1: answered -1 but astar"
    equals "$(statuses all)" "astar solved deny wrong"
}

@test "a solver that is refuted in a stress test gives out" {
    build_unruly
    run -1 searchbench stress --domain tiles --out out --plugin ./unruly.so --solvers deny,astar:manhattan \
        --memory-limit 256K
    equals "$(fields out solver corpus status | grep deny | uniq)" "deny step-01.tiles wrong"
    equals "$(awk '$1 == "deny" { print $4, $6 }' <<<"$output")" "0 wrong"
}

@test "a plugin that returns no status has crashed" {
    build_unruly
    for isolation in --jobs=1 --isolate; do
        run -1 searchbench run --out "out$isolation" $isolation --plugin ./unruly.so --solvers shrug three.tiles
        equals "$(statuses "out$isolation")" "shrug crashed"
    done
    run -1 searchbench solve --plugin ./unruly.so --solver shrug three.tiles
    contains "$output" "returned no sb_status"
}

@test "a method that runs under another's name is told once, and noted in its rows" {
    searchbench generate --domain slider --size 22 --count 3 >a.slider
    run -0 searchbench run --out out --solvers astar:two-sliders --node-limit 10 a.slider
    equals "$(grep -c 'searchbench: astar:two-sliders: ' <<<"$output")" 1
    equals "$(fields out note | grep -c .)" 3
    run -0 searchbench solve --solver astar:two-sliders --node-limit 10 a.slider
    equals "$(grep -c 'searchbench: astar:two-sliders: ' <<<"$output")" 1
}
