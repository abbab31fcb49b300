#!/usr/bin/env bats
# --puzzle FILE.psvn on each command, and in result folders.
# shellcheck disable=SC2154 # bats' `run` sets stderr.
load helpers

# write_puzzle FILE COST: three tokens, of which the first two swap, or all turn at that cost.
write_puzzle() {
    printf '%s\n' 3 '3 3 3' 'A B - => B A - LABEL swap' "A B C => B C A LABEL turn COST $2" 'GOAL 0 1 2' >"$1"
}

setup() {
    enter_scratch
    mkdir dear
    write_puzzle ring.psvn 1
    write_puzzle dear/ring.psvn 5
    printf '%s\n' "2 0 1" "1 0 2" "0 0 0" >states.txt
}

experiment() {
    searchbench run --solvers dijkstra,astar --out "$@" states.txt
}

@test "solve takes a corpus of any name, and shows moves by their labels" {
    equals "$(searchbench solve states.txt --puzzle ring.psvn | xargs)" "1 1 -1"
    equals "$(searchbench solve --puzzle dear/ring.psvn --domain ring <states.txt | xargs)" "5 1 -1"
    equals "$(searchbench solve --puzzle ring.psvn --show states.txt | grep ^Move | xargs)" \
        "Move 1 of 1: turn Move 1 of 1: swap"
}

@test "generate, check-heuristic, list, enumerate and stress take it" {
    hanoi=$ROOT/docs/examples/hanoi/hanoi.psvn
    searchbench generate --puzzle "$hanoi" --count 5 --out corpora
    equals "$(searchbench solve --puzzle "$hanoi" corpora/* | grep -c '^[0-5]$')" 5
    contains "$(searchbench check-heuristic --puzzle "$hanoi" corpora/*)" "no overestimate"
    equals "$(searchbench list --puzzle "$hanoi" | awk '$1 == "puzzle" { print $2 }')" hanoi
    equals "$(searchbench enumerate --puzzle "$hanoi" | xargs)" "distance,states 0,1 1,3 2,6 3,12 4,30 5,12"
    equals "$(searchbench enumerate --puzzle dear/ring.psvn - <<<"0 0 1" | xargs)" "distance,states 0,1 5,1 6,1"
    searchbench stress --puzzle "$ROOT/instances/psvn/hanoi.psvn" --solvers packed-bfs --memory-limit 32K \
        --instances 1 --out stress
    equals "$(column_of status stress/runs.csv | uniq | xargs)" "solved memout"
    searchbench rerun stress --out again
    equals "$(column_of domain again/runs.csv | sort -u)" hanoi
}

@test "a wrong file gets its line, and a warning is shown once" {
    printf '%s\n' 2 '2 2' '0 1 => 1' >short.psvn
    refuses "short.psvn:3: " solve --puzzle short.psvn states.txt
    refuses "absent.psvn: No such file" solve --puzzle absent.psvn states.txt
    refuses "goes in --puzzle" solve --plugin ring.psvn states.txt
    refuses "must be a plain file" solve --puzzle <(cat ring.psvn) states.txt
    refuses "named 'ring' too" solve --puzzle ring.psvn --puzzle dear/ring.psvn states.txt
    echo 'typo 1 2 => 0 1 2' >>ring.psvn
    run -0 --separate-stderr experiment out --puzzle ring.psvn --isolate --keep-output
    equals "$(grep -ci 'ring.psvn:6: warning: .*typo' <<<"$stderr")" 1
    run -1 grep -r warning: out
}

@test "the folder keeps the file, for isolated runs again" {
    experiment out --puzzle dear/ring.psvn --isolate
    cmp dear/ring.psvn out/stored-inputs/plugins/*/ring.psvn
    rm -r dear states.txt
    searchbench rerun out --out again
    equals "$(column_of cost again/runs.csv | sort | xargs)" "1 1 5 5"
    run -0 --separate-stderr searchbench rerun out --out cheaper --puzzle ring.psvn
    contains "$stderr" "this is not the puzzle of that name"
    equals "$(column_of cost cheaper/runs.csv | sort | xargs)" "1 1 1 1"
}

@test "two puzzles of one name are told apart" {
    experiment a --puzzle ring.psvn --shard 1/2
    experiment b --puzzle dear/ring.psvn --shard 2/2
    run -2 experiment a --puzzle dear/ring.psvn --shard 1/2 --resume
    contains "$output" "the puzzle ring changed"
    refuses rules merge --out all a b

    experiment cheap --puzzle ring.psvn
    experiment costly --puzzle dear/ring.psvn
    run searchbench compare cheap costly
    contains "$output" "of another puzzle named ring"
    equals "$(searchbench report cheap costly --out both | grep '^ring (rules [0-9a-f]*)$' | sort -u | wc -l)" 2
}

@test "a puzzle hides the built-in one of its name, which never stands in for it" {
    mv ring.psvn pancake.psvn
    echo 2 0 1 >stack.pancake
    equals "$(searchbench solve stack.pancake) $(searchbench solve --puzzle pancake.psvn stack.pancake)" "2 1"
    searchbench run --puzzle pancake.psvn --solvers astar --isolate --out own stack.pancake
    searchbench run --solvers astar --out ours stack.pancake
    equals "$(searchbench report own ours --out both | grep -c '^pancake')" 2
    rm -r own/stored-inputs/plugins
    run -2 searchbench rerun own --out again
    contains "$output" "cannot restore the puzzle pancake.psvn"
}

@test "a stem may hold odd characters" {
    name="-my \"ring\", <b>v1.2 \`é\`"
    mv -- ring.psvn "$name.psvn"
    searchbench generate --puzzle "$name.psvn" --count 3 --out corpora
    searchbench run --puzzle "$name.psvn" --solvers astar,packed-bfs --isolate --out out corpora
    searchbench rerun out --out again
    searchbench report again
    equals "$(grep -c ',solved,' again/runs.csv)" 6
    contains "$(<again/report.html)" "&lt;b&gt;v1.2"
    mv -- "$name.psvn" ans.psvn
    refuses "cannot be named 'ans'" list --puzzle ans.psvn
    mv ans.psvn $'\xFF.psvn'
    refuses "UTF-8" list --puzzle $'\xFF.psvn'
}

@test "several puzzles share an experiment by their corpora's extensions" {
    mv dear/ring.psvn toll.psvn
    echo 2 0 1 | tee one.ring >one.toll
    searchbench run --puzzle ring.psvn --puzzle toll.psvn --solvers astar --out out one.ring one.toll
    equals "$(paste <(column_of domain out/runs.csv) <(column_of cost out/runs.csv) | sort | xargs)" "ring 1 toll 5"
}
