#!/usr/bin/env bats
# --isolate, --external and --allocator: runs in processes of their own.
# shellcheck disable=SC2016 # External commands are expanded by their own shell.
# shellcheck disable=SC2154 # start() sets $started.
load helpers
load run_helpers

setup() {
    enter_scratch
    write_one_deal
}

# external STATUS COMMAND [OPTION...]: the command's one run gets that status, and astar's is fine.
external() {
    rm -rf out
    local expected=0
    [[ $1 != crashed && $1 != wrong ]] || expected=1
    run "-$expected" searchbench run --out out --external "it=$2" --solvers it,astar "${@:3}" one.gap
    equals "$(fields out solver status | sort | xargs)" "astar solved it $1"
}

@test "an external program gets one instance, and its answers are checked" {
    deals 6 >a.gap
    searchbench generate --domain slider --size 5 --count 4 --seed 1 >b.slider
    searchbench run --out out --solvers g,s,packed-bfs --external "g:gap=$SOLVE_GAP" \
        --external 's:slider=searchbench solve --domain slider' a.gap b.slider
    answers() { fields out solver corpus instance status length | grep -E "^($1) " | cut -d' ' -f2- | sort; }
    equals "$(answers 'g|s')" "$(answers packed-bfs)"
    equals "$(answers 'g|s' | wc -l)" 10
    equals "$(fields out solver peak_bytes stored allocator | grep '^g' | sort -u)" "g   "
}

@test "a false length or false moves from an external program are wrong" {
    external wrong 'echo 999'
    printf '3\n033333323\n' >a.slider
    run -1 searchbench run --out moves --solvers it \
        --external 'it=printf "033333323\n333303323\n2\n0,0,\n\n"' a.slider
    equals "$(fields moves status)" wrong
}

@test "a crash, a failure, silence and nonsense each cost one crashed row" {
    external crashed 'kill -SEGV $$'
    contains "$output" "signal 11"
    external crashed "$SOLVE_GAP; echo out of cheese >&2; exit 3"
    contains "$(<out/runs.csv)" "exited with status 3: out of cheese"
    external crashed no-such-program
    contains "$output" "not found"
    external crashed true
    external crashed 'echo many'
    external crashed 'kill -9 0'
}

@test "a flood of output is cut off, and a noisy standard error does no harm" {
    external crashed yes
    contains "$output" "wrote more than"
    external solved "head -c 5000000 /dev/zero >&2; $SOLVE_GAP"
    external timeout 'yes >&2' --time-limit 0.3
}

@test "a hang ends at the time limit, with everything it started" {
    external timeout 'trap "" TERM; setsid sleep 60 & echo $! >ids; echo $$ >>ids; sleep 60' \
        --time-limit 1
    all_gone ids
}

@test "children left behind are killed, even in another session, and the answer stands" {
    external solved "sleep 60 & echo \$! >ids; (setsid sleep 60 & echo \$! >>ids); $SOLVE_GAP"
    all_gone ids
    contains "$(<out/runs.csv)" "left behind and killed: 2"
}

@test "no process is left when searchbench is interrupted or killed" {
    for ending in INT:130 TERM:143 KILL:137; do
        : >ids
        start run --out "out-${ending%:*}" --solvers it one.gap \
            --external 'it=(setsid sleep 60 & echo $! >>ids); echo $$ >>ids; sleep 60'
        eventually has_lines ids 2
        kill "-${ending%:*}" "$started"
        finish "${ending#*:}"
        eventually all_gone ids
        equals "$(row_count "out-${ending%:*}")" 0
    done
}

@test "no process is left when the guard itself is killed" {
    external crashed 'setsid sleep 60 & echo $! >ids; kill -9 $PPID; sleep 60'
    all_gone ids
}

@test "an external program is held to resident memory, not to address space" {
    cat >reserve.c <<'END'
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
int main(int argc, char **argv) {
    char *space = mmap(0, 8UL << 30, 3, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    memset(space, argc, (size_t)atoi(argv[1]) << 20);
}
END
    "${CC:-cc}" -o reserve reserve.c
    external solved './reserve 40 && cat one.ans' --memory-limit 100M
    rss=$(fields out solver max_rss_bytes | sed -n 's/^it //p')
    ((rss >= 40 << 20 && rss < 80 << 20))
    external memout './reserve 400; cat one.ans' --memory-limit 100M
}

@test "an external program is told its limits, and pinned if asked" {
    external solved 'echo $SEARCHBENCH_TIME_LIMIT $SEARCHBENCH_MEMORY_LIMIT $(nproc) >told
        cat one.ans' --time-limit 7.5 --memory-limit 1G --pin
    equals "$(<told)" "7.5 1073741824 1"
}

@test "an external program warms up only on request" {
    external solved 'echo >>calls; cat one.ans'
    equals "$(wc -l <calls)" 1
    external solved 'echo >>calls; cat one.ans' --warmup 2
    equals "$(wc -l <calls)" 4
}

@test "an odd name stays text" {
    name='=a,"b" `c` <é>'
    searchbench run --out out --external "$name=cat one.ans" --solvers "astar,$name" one.gap
    equals "$(jq -r '.plan.solvers[1].name' out/manifest.json)" "$name"
    searchbench run --out out --resume one.gap
    equals "$(row_count out)" 2
}

@test "an isolated solver that crashes, quits, hangs or hoards costs one row" {
    build_unruly
    run -1 searchbench run --out out --isolate --plugin ./unruly.so --warmup 0 \
        --solvers crash,quit,astar one.gap
    equals "$(fields out solver status | sort | xargs)" "astar solved crash crashed quit crashed"
    searchbench run --out hang --isolate --plugin ./unruly.so --warmup 0 --solvers hang \
        --time-limit 0.1 one.gap
    equals "$(fields hang status)" timeout
    searchbench run --out hoard --isolate --plugin ./unruly.so --warmup 0 --solvers hoard \
        --memory-limit 32M one.gap
    equals "$(fields hoard status)" memout
}

@test "a crash without --isolate names the solver and the remedy" {
    build_unruly
    run -134 searchbench run --out out --plugin ./unruly.so --solvers crash one.gap
    contains "$output" "crash crashed; with --isolate"
}

@test "a plugin that is rebuilt during the experiment stops it" {
    build_unruly -DBOGUS_LENGTH=4
    mv unruly.so next.so
    build_unruly
    run -1 searchbench run --out out --isolate --jobs 1 --repeats 2 --plugin ./unruly.so \
        --solvers astar,it --external 'it=mv next.so unruly.so; cat one.ans' one.gap
    contains "$output" "plugin changed"
}

@test "peak RSS is the run's own, however large the harness" {
    skip_if_sanitized "a sanitizer adds to RSS"
    searchbench generate --domain slider --size 64 --count 10000 --seed 1 >large.slider # 40 MB
    searchbench run --out out --isolate --solvers packed-bfs,it --external 'it:gap=cat one.ans' \
        --shard 1/10001 large.slider one.gap --node-limit 10
    equals "$(row_count out)" 2
    for rss in $(fields out max_rss_bytes); do
        ((rss > 1 << 19 && rss < 16 << 20))
    done
}

@test "an isolated run that meets its budget stops by itself, within the stated RSS" {
    skip_if_sanitized "a sanitizer adds to RSS"
    echo 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0 >far.tiles
    searchbench run --out out --isolate --memory-limit 48M \
        --solvers string-map,packed-bfs,bidirectional,astar:manhattan far.tiles
    equals "$(fields out status note | sort -u)" "memout "
    while read -r peak rss tables; do
        ((peak <= 48 << 20 && rss <= (48 << 20) * 11 / 10 + tables + (16 << 20)))
    done < <(fields out peak_bytes max_rss_bytes table_bytes)
}

@test "allocators and their settings stand side by side in one experiment" {
    skip_if_sanitized "a sanitizer build has no jemalloc"
    searchbench run --out out --solvers astar --allocator system,jemalloc \
        --allocator jemalloc:tcache:false one.gap
    equals "$(fields out solver allocator | LC_ALL=C sort)" "astar@jemalloc jemalloc
astar@jemalloc:tcache:false jemalloc:tcache:false
astar@system system"
    (($(fields out max_rss_bytes | sort -n | head -1) > 0))
    searchbench run --out out --resume --solvers packed-bfs \
        --allocator system,jemalloc,jemalloc:tcache:false one.gap
    equals "$(row_count out)" 6

    searchbench run --out list --solvers astar \
        --allocator jemalloc:narenas:1,tcache:false,system one.gap
    equals "$(jq -c .plan.allocators list/manifest.json)" \
        '["jemalloc:narenas:1,tcache:false","system"]'
    refuses "typo" run --out bad --allocator jemalloc:typo:1 one.gap
    refuses "jemalloc:nocolon" run --out bad --allocator jemalloc:nocolon one.gap
    [[ ! -e bad ]]
}
