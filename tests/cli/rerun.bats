#!/usr/bin/env bats
# A result folder stands alone.
load helpers
load run_helpers

setup() {
    enter_scratch
    mkdir -p work/{x,y} elsewhere
    cd work || return
    deals 5 >x/a.gap
}

# Only the folder is left.
move_away() {
    cd ../elsewhere && mv ../work/out moved && rm -r ../work
}

@test "an experiment is repeated from its folder alone, with the same counts" {
    deals 3 2 >y/a.gap
    searchbench solve y/a.gap >y/a.ans
    build_unruly
    searchbench generate --domain gap --size 5 --count 2 |
        searchbench run --out out --domain gap --plugin ./unruly.so --repeats 2 --seed 5 \
            --solvers 'packed-bfs,idle,wastar:w={v}' --sweep v=1.5,2 --node-limit 300 --save-moves x y -
    move_away
    searchbench rerun moved --out again
    equals "$(stable_rows again)" "$(stable_rows moved)"
    equals "$(jq -S .plan again/manifest.json)" "$(jq -S .plan moved/manifest.json)"
    equals "$(fields again param_v moves | sort)" "$(fields moved param_v moves | sort)"
    diff -r -x .copies moved/stored-inputs/plugins again/stored-inputs/plugins
    refuses "already holds results" rerun moved --out again
    sed -i 2,4d again/runs.csv
    searchbench rerun moved --out again --resume
    equals "$(stable_rows again)" "$(stable_rows moved)"
}

@test "a corpus and its answers are kept as they are, with their comments" {
    (echo "# Five deals" && deals 5) >x/a.gap
    searchbench solve x/a.gap >x/a.ans
    searchbench run --out out --solvers astar x
    diff -r x out/stored-inputs/1
}

@test "only an edited solver is run again" {
    build_unruly
    run -1 searchbench run --out out --plugin ./unruly.so --solvers 'bogus,astar,wastar:w={w}' --sweep w=2,3 x
    build_unruly -DBOGUS_LENGTH=4
    run -1 searchbench rerun out --out edited --plugin ./unruly.so --solvers bogus
    equals "$(fields edited solver note | uniq)" "bogus its 4 moves do not replay to the goal"
    for solvers in wastar 'wastar:w={w}'; do
        searchbench rerun out --out "$solvers" --solvers "$solvers"
        equals "$(fields "$solvers" solver | sort -u | xargs)" "wastar:w=2 wastar:w=3"
    done
    refuses nonsense rerun out --out bad --solvers nonsense
}

@test "an external program is named, and runs where it ran" {
    echo "echo n 7; echo is \$($SOLVE_GAP)" >talk.sh
    searchbench run --out out --solvers it --external 'it=sh talk.sh' --answer 'it=is (.*)' \
        --counter 'n=n (.*)' --bound it=1.1 x
    cd ../elsewhere
    run -0 searchbench rerun ../work/out --out again
    contains "$output" "cannot restore the external program it"
    equals "$(fields again instance cost bound counter_n | sort)" \
        "$(fields ../work/out instance cost bound counter_n | sort)"
}

@test "what is missing or changed is named, and the rest is run" {
    deals 3 2 >b.gap
    build_unruly
    searchbench run --out out --plugin ./unruly.so --solvers astar,idle --node-limit 99 x b.gap
    rm -r out/stored-inputs/plugins
    deals 3 3 >out/stored-inputs/2/b.gap
    run -1 searchbench rerun out --out again
    for part in "the plugin unruly.so" "the solver idle" "the corpus b.gap: its copy in the folder has changed"; do
        contains "$output" "cannot restore $part"
    done
    equals "$(fields again solver corpus | uniq)" "astar a.gap"
    searchbench rerun out --out whole --plugin ./unruly.so b.gap
    equals "$(stable_rows whole)" "$(stable_rows out)"
}

@test "a folder of release 1.0.0 says what it lacks, and takes its corpora by name" {
    skip_if_sanitized "a sanitizer build has no jemalloc"
    released=$ROOT/tests/compatibility/1.0.0/folders
    refuses "release 1.0.0; name its file after the folder" rerun "$released/merged" --out again
    refuses "not a result folder" rerun x --out again
    [[ ! -e again ]]
    run -0 searchbench rerun "$released/merged" --out again "$released"/{deals.gap,boards.tiles}
    contains "$output" "the build differs"
    equals "$(row_count again)" 36
}

@test "merged shards and stress tests are repeated too" {
    for shard in 1 2; do
        searchbench run --out $shard --shard $shard/2 --solvers astar x
    done
    searchbench merge --out out 2 1
    searchbench stress --domain gap --out ../elsewhere/steps --solvers packed-bfs --memory-limit 64K,128K
    move_away
    for folder in moved steps; do
        searchbench rerun $folder --out $folder-again
        equals "$(stable_rows $folder-again)" "$(stable_rows $folder)"
    done
    equals "$(jq -c .plan.budgets steps-again/manifest.json)" "[65536,131072]"
}

@test "a large corpus is stored by the first shard alone" {
    searchbench run --out first --shard 1/1000000 --solvers astar x
    searchbench run --out second --shard 2/1000000 --solvers astar x
    cmp x/a.gap first/stored-inputs/1/a.gap
    refuses "holds only its digest" rerun second --out again
}
