#!/usr/bin/env bats
# Nothing finished is lost, and --resume does exactly the rest.
# shellcheck disable=SC2154 # start() sets $started.
load helpers
load run_helpers

OPTIONS=(--solvers "packed-bfs,astar" --repeats 2 a.gap)

setup() {
    enter_scratch
    deals 25 >a.gap
    searchbench run --out whole "${OPTIONS[@]}"
}

# The folder's whole rows are kept as they are, and the result is that of one unbroken run.
resumes_to_whole() {
    local kept
    kept=$(head -n "$(wc -l <out/runs.csv)" out/runs.csv)
    searchbench run --out out --resume "${OPTIONS[@]}"
    [[ $(<out/runs.csv) == "$kept"* ]]
    equals "$(stable_rows out)" "$(stable_rows whole)"
}

@test "a file cut anywhere is completed" {
    header=$(head -1 whole/runs.csv | wc -c)
    size=$(wc -c <whole/runs.csv)
    for bytes in 0 10 $((header - 1)) "$header" $((header + 9)) $((size / 2)) $((size - 1)) "$size"; do
        rm -rf out
        cp -r whole out
        truncate -s "$bytes" out/runs.csv
        resumes_to_whole
    done
}

@test "the zeros that a power cut can leave at the end are dropped" {
    cp -r whole out
    head -30 whole/runs.csv >out/runs.csv
    truncate -s +4096 out/runs.csv
    resumes_to_whole
}

@test "rows missing from the middle are run, and counted by --dry-run" {
    cp -r whole out
    sed -i '5d; 20,22d' out/runs.csv
    contains "$(searchbench run --dry-run --out out "${OPTIONS[@]}")" $'runs 100\nmissing 4'
    resumes_to_whole
    equals "$(jq '.resumed | length' out/manifest.json)" 1
}

@test "--resume starts a folder that does not exist, or that died at birth" {
    searchbench run --out fresh --resume "${OPTIONS[@]}"
    equals "$(stable_rows fresh)" "$(stable_rows whole)"
    mkdir out
    touch out/runs.csv
    resumes_to_whole
}

@test "a full disk stops the experiment with whole rows, and it can be resumed" {
    run -1 bash -c 'ulimit -f 4; exec searchbench "$@"' - run --out out "${OPTIONS[@]}"
    contains "$output" "out/runs.csv: File too large"
    contains "$output" --resume
    equals "$(tail -c1 out/runs.csv)" ""
    has_rows out 10
    resumes_to_whole
}

@test "finished rows reach the file during a long run, and survive Ctrl-C and kill -9" {
    write_one_deal
    build_unruly
    for ending in INT:130 KILL:137; do
        rm -rf out
        start run --out out --jobs 2 --plugin ./unruly.so --solvers idle,astar one.gap
        eventually has_rows out 1
        kill "-${ending%:*}" "$started"
        finish "${ending#*:}"
        equals "$(fields out solver status)" "astar solved"
        contains "$(searchbench run --dry-run --out out --plugin ./unruly.so one.gap)" "missing 1"
    done
}

@test "after kill -9 only the runs without a row are run again" {
    deals 8 >few.gap
    # The fifth call kills searchbench, whose id the test leaves in a file.
    command="echo >>calls; [ \$(wc -l <calls) != 5 ] ||
        { until [ -s id ]; do sleep 0.01; done; kill -9 \$(cat id); sleep 60; }; $SOLVE_GAP"
    options=(--out out --jobs 1 --solvers it --external "it=$command" few.gap)
    start run "${options[@]}"
    echo "$started" >id
    finish 137
    equals "$(row_count out)" 4
    searchbench run --resume "${options[@]}"
    equals "$(fields out instance | sort -n | xargs)" "1 2 3 4 5 6 7 8"
    equals "$(wc -l <calls)" 9
}

@test "two runs cannot write one folder" {
    write_one_deal
    options=(--out out --solvers it --external "it=touch busy; until [ -e go ]; do sleep 0.02; done
        cat one.ans" one.gap)
    start run "${options[@]}"
    eventually test -e busy
    refuses "another searchbench is writing" run --resume "${options[@]}"
    refuses "already holds results" run "${options[@]}"
    touch go
    finish 0
    equals "$(row_count out)" 1
}

@test "a solver and repeats can be added, and the earlier ones need not be named again" {
    searchbench run --out out --solvers packed-bfs a.gap
    searchbench run --out out --resume --solvers astar a.gap
    equals "$(row_count out)" 50
    searchbench run --out out --resume --repeats 2 a.gap
    equals "$(stable_rows out)" "$(stable_rows whole)"
    equals "$(jq -c .plan out/manifest.json)" "$(jq -c .plan whole/manifest.json)"
}

@test "an external solver or a plugin must be given again only if it has runs to do" {
    write_one_deal
    build_unruly
    searchbench run --out out --node-limit 99 --plugin ./unruly.so --external 'it=cat one.ans' \
        --solvers it,idle one.gap
    again=(run --out out --resume --node-limit 99 one.gap)
    searchbench "${again[@]}" --solvers astar
    equals "$(row_count out)" 3
    refuses "it has runs to do; give its --external again" "${again[@]}" --repeats 2 \
        --plugin ./unruly.so --solvers idle
    refuses "idle has runs to do; give its --plugin again" "${again[@]}" --repeats 2 \
        --external 'it=cat one.ans'
    refuses "cat  one.ans" "${again[@]}" --external 'it=cat  one.ans'
    build_unruly -DBOGUS_LENGTH=4
    refuses "the plugin unruly.so changed" "${again[@]}" --plugin ./unruly.so
}

@test "a change of corpus, limit or build is refused by name, and nothing is touched" {
    cp -r whole out
    truncate -s -20 out/runs.csv
    cp -r out before
    again=(run --out out --resume "${OPTIONS[@]}")
    for option in --time-limit=9 --node-limit=9 --memory-limit=9M --seed=9 --threads=1 --isolate \
        --shard=1/2; do
        refuses "${option%=*} changed" "${again[@]}" "$option"
    done
    deals 1 >b.gap
    refuses "the corpus b.gap is new" "${again[@]}" b.gap
    refuses "the corpus a.gap is not in this command" run --out out --resume b.gap

    mkdir rebuilt
    { cat "$SEARCHBENCH" && echo; } >rebuilt/searchbench
    chmod +x rebuilt/searchbench
    PATH=$PWD/rebuilt:$PATH refuses "the build changed" "${again[@]}"

    searchbench solve a.gap >a.ans
    refuses "the corpus a.gap changed" "${again[@]}"
    rm a.ans
    deals 25 2 >a.gap
    refuses "the corpus a.gap changed" "${again[@]}"
    diff -r before out
}

@test "a moved corpus and other --jobs are no change, and the memory limit stays" {
    searchbench run --out out --jobs 2 --solvers astar a.gap
    mkdir moved
    sed 's/$/\r/' a.gap >moved/a.gap
    searchbench run --out out --resume --jobs 1 --repeats 2 moved
    equals "$(row_count out)" 50
    jq -e '.resumed[0].execution.memory_limit_bytes == .execution.memory_limit_bytes' \
        out/manifest.json
}

@test "a folder that was damaged is refused with the cause" {
    again=(run --out out --resume "${OPTIONS[@]}")
    cp -r whole out
    sed -i '3s/a.gap/b.gap/' out/runs.csv
    refuses "runs.csv:3: this run is not in the plan" "${again[@]}"
    echo '{' >out/manifest.json
    refuses manifest.json "${again[@]}"
    rm out/manifest.json
    refuses "without manifest.json" "${again[@]}"
}

@test "merged shards can be resumed, but one shard of several repeats cannot gain a solver" {
    searchbench run --out part --shard 1/2 "${OPTIONS[@]}"
    refuses "merge the shards" run --out part --resume --shard 1/2 --solvers string-map a.gap
    run -1 searchbench merge --out out part
    resumes_to_whole
}

@test "rows that were saved in another way are all kept, and the file becomes ours again" {
    for edit in "tr '\n' '\r'" "sed 's/$/\r/'" "tr , ';'" "sed 's/^/x,/'"; do
        rm -rf out
        cp -r whole out
        head -30 whole/runs.csv | eval "$edit" | sed -z 's/\r\n\?$//' >out/runs.csv
        contains "$(searchbench run --dry-run --out out "${OPTIONS[@]}")" "missing 71"
        searchbench run --out out --resume "${OPTIONS[@]}"
        equals "$(stable_rows out)" "$(stable_rows whole)"
        equals "$(fields out wall_s | head -29)" "$(fields whole wall_s | head -29)"
    done
}
