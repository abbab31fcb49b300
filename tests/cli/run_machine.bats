#!/usr/bin/env bats
# What the machine and its environment do to a measurement.
# shellcheck disable=SC2016 # External commands are expanded by their own shell.
# shellcheck disable=SC2154 # start() sets $started.
load helpers
load run_helpers

TELL_CORES='it=grep Cpus_allowed_list /proc/self/status >>cores
    until [ $(wc -l <cores) -ge 2 ]; do sleep 0.02; done; cat one.ans'

setup() {
    enter_scratch
    write_one_deal
}

need_two_cores() {
    (($(nproc) > 1)) || skip "one core"
}

@test "OpenMP's binding variables move neither pinned jobs nor programs to one core" {
    need_two_cores
    for variable in OMP_PROC_BIND=true OMP_PLACES=cores GOMP_CPU_AFFINITY=0; do
        for pin in --pin --seed=1; do
            rm -rf out cores
            env $variable searchbench run --out out $pin --jobs 2 --repeats 2 --time-limit 20 \
                --solvers it --external "$TELL_CORES" one.gap
            if [[ $pin == --pin ]]; then
                equals "$(sort -u cores | wc -l)" 2
            else
                equals "$(sort -u cores)" "$(grep Cpus_allowed_list /proc/self/status)"
            fi
        done
    done
}

@test "separate pinned processes take separate cores" {
    need_two_cores
    options=(--pin --jobs 1 --time-limit 20 --solvers it --external "$TELL_CORES" one.gap)
    start run --out first "${options[@]}"
    searchbench run --out second "${options[@]}" 2>>started.err
    finish 0
    # Another test may hold a core.
    grep -q "hold the cores" started.err || equals "$(sort -u cores | wc -l)" 2
}

@test "rows name their host and kernel, and other conditions earn a warning" {
    skip_if_sanitized "a sanitizer build has no jemalloc"
    options=(--solvers astar --repeats 2 one.gap)
    searchbench run --out 1 --shard 1/2 "${options[@]}"
    SEARCHBENCH_PORTABLE=1 MALLOC_CONF=narenas:1 searchbench run --out 2 --shard 2/2 "${options[@]}"
    equals "$(fields 2 host kernel)" "$(uname -n) portable"
    run -0 searchbench merge --out all 1 2
    merged=$output
    run -0 searchbench run --out 2 --shard 2/2 --resume "${options[@]}"
    for said in "$merged" "$output"; do
        contains "$said" "warning: runs may not be comparable, as MALLOC_CONF"
        [[ $(fields 1 kernel) == portable ]] || contains "$said" machine.kernel
    done
}

@test "rows say whether a table was built or loaded" {
    echo 1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15 >a.tiles
    for source in built loaded; do
        SEARCHBENCH_CACHE_DIR=$PWD/cache searchbench run --out $source --isolate --solvers idastar:pdb,idastar:manhattan a.tiles
        equals "$(fields $source solver table_source | grep pdb)" "idastar:pdb $source"
    done
    (($(fields built table_cpu_s | awk '$1 > 0' | wc -l) > 0))
}

@test "a plugin's threads count in cpu_s, or the user is told" {
    build_unruly
    options=(--plugin ./unruly.so --solvers delegate --warmup 0 --repeats 2 one.gap)
    for how in --jobs=1 --isolate; do
        searchbench run --out "out$how" $how "${options[@]}"
        equals "$(fields "out$how" cpu_s | awk '$1 >= 0.1' | wc -l)" 2
    done
    run -0 searchbench run --out shared --jobs 2 "${options[@]}"
    contains "$output" "missing from cpu_s"
}

@test "--cpu-limit ends what works, and not what waits" {
    build_unruly
    options=(--cpu-limit 0.2 --time-limit 50 --warmup 0 --plugin ./unruly.so one.gap)
    searchbench run --out out "${options[@]}" --solvers idle,busy,waiting \
        --external 'busy=sh -c "while :; do :; done" | cat' \
        --external 'waiting=sleep 0.5; echo $SEARCHBENCH_CPU_LIMIT >told; cat one.ans'
    searchbench run --out apart "${options[@]}" --solvers idle --isolate
    equals "$(fields out solver status | sort | xargs)" "busy timeout idle timeout waiting solved"
    equals "$({ fields out cpu_s && fields apart cpu_s; } | awk '$1 >= 0.2 && $1 < 5' | wc -l)" 3
    equals "$(<told)" 0.2
    equals "$(timeout 50 searchbench solve --cpu-limit 0.1 --plugin ./unruly.so --solver idle one.gap)" timeout
    refuses "--cpu-limit changed" run --out apart --resume --isolate --time-limit 50 one.gap
}

@test "a write that fails only when it is synced fails the command" {
    skip_if_sanitized "ASan must be the first library"
    for call in fdatasync fsync; do
        echo "#include <errno.h>
            int $call(int descriptor) { errno = EDQUOT; return -1; }" >quota.c
        build_plugin quota.c quota.so
        run -1 env LD_PRELOAD="$PWD/quota.so" searchbench run --out $call --solvers astar one.gap
        contains "$output" "quota exceeded"
    done
    equals "$(ls fsync)" runs.csv
}

@test "an isolated run leaves nothing in /dev/shm" {
    # As LLVM's OpenMP runtime does.
    searchbench run --out out --solvers it one.gap \
        --external 'it=echo /dev/shm/__KMP_REGISTERED_LIB_$$_$(id -ru) >path; touch $(cat path); cat one.ans'
    [[ -s path && ! -e $(<path) ]]
}

@test "hints can be pasted into a shell" {
    run -0 searchbench run --out "it's mine" --solvers astar one.gap
    eval "${lines[-1]#*next: } --no-plots"
    [[ -f "it's mine/report.html" ]]
    run -0 searchbench stress --domain gap --out "my dir" --solvers packed-bfs --memory-limit 64K
    contains "$output" "searchbench report 'my dir'"
}
