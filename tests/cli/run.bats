#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' `run` sets stderr.
load helpers
load run_helpers

@test "runs solvers x instances x repeats once each, with the answers that solve gives" {
    deals 20 >a.gap
    run -0 --separate-stderr searchbench run --out out --solvers packed-bfs,astar --repeats 3 a.gap
    equals "$(row_count out)" 120
    equals "$(fields out solver instance repeat | sort -u | wc -l)" 120
    equals "$(fields out instance length | sort -nu | awk '{ print $2 == "" ? -1 : $2 }')" \
        "$(searchbench solve a.gap)"
    solved=$(searchbench solve a.gap | grep -vc -- -1)
    equals "$(awk '$2 == "astar" { print $3, $4 }' <<<"$output")" "$((3 * solved)) $((60 - 3 * solved))"
    equals "$(column_of max_rss_bytes out/runs.csv | sort -u)" ""
}

@test "rows are the same with one job, two jobs, pinned jobs and isolated runs" {
    deals 12 >a.gap
    searchbench generate --domain slider --size 6 --count 6 --seed 1 >b.slider
    searchbench run --out one --jobs 1 --node-limit 20000 a.gap b.slider
    searchbench run --out two --jobs 2 --node-limit 20000 a.gap b.slider
    searchbench run --out pinned --jobs 2 --pin --warmup 0 --node-limit 20000 a.gap b.slider
    searchbench run --out apart --isolate --node-limit 20000 a.gap b.slider
    for folder in two pinned apart; do
        equals "$(stable_rows $folder)" "$(stable_rows one)"
    done
    for solver in string-map memo-dfs packed-bfs bidirectional astar; do
        equals "$(column_of solver one/runs.csv | grep -cx $solver)" 18
    done
}

@test "the seed fixes the order, which mixes solvers and finishes a repeat before the next" {
    deals 30 >a.gap
    for pair in a:1 b:1 c:2; do
        searchbench run --out "${pair%:*}" --seed "${pair#*:}" --jobs 1 --repeats 2 \
            --solvers packed-bfs,astar a.gap
    done
    equals "$(fields b solver instance)" "$(fields a solver instance)"
    [[ $(fields c solver instance) != "$(fields a solver instance)" ]]
    (($(fields a solver | uniq | wc -l) > 20))
    equals "$(fields a repeat | uniq)" $'1\n2'
}

@test "the manifest records the command, the build, the machine and the corpora" {
    write_one_deal
    searchbench run one.gap --out out --solvers astar --memory-limit 64M
    field() { jq -r "$1" out/manifest.json; }
    equals "$(field '.command | join(" ")')" \
        "searchbench run one.gap --out out --solvers astar --memory-limit 64M"
    equals "searchbench $(field .version)" "$(searchbench --version)"
    equals "$(field '[.format, .plan.limits.time_s, .execution.memory_limit_bytes] | @csv')" \
        1,300,67108864
    [[ $(field .build.compiler) =~ ^(GNU|Clang)\ [0-9] ]]
    contains "$(field .build.flags)" -std=c17
    [[ $(field .build.commit) =~ ^([0-9a-f]{40}(-dirty)?|null)$ ]]
    [[ $(field .build.digest) =~ ^[0-9a-f]{32}$ ]]
    equals "$(field '.plan.corpora[0] | [.name, .domain, .instances, .answers] | @tsv')" \
        $'one.gap\tgap\t1\ttrue'
}

@test "a corpus's digest survives re-saving, but not a change of instance or answer" {
    digest() {
        searchbench run --out "out-$1" --solvers astar "$1/a.gap" >&2
        jq -r '.plan.corpora[0].digest' "out-$1/manifest.json"
    }
    mkdir plain saved other answered
    deals 5 | tee plain/a.gap >answered/a.gap
    { printf '\xef\xbb\xbf' && sed 's/ /\t/g; s/$/\r/' plain/a.gap; } >saved/a.gap
    deals 5 2 >other/a.gap
    searchbench solve plain/a.gap >answered/a.ans
    plain=$(digest plain)
    equals "$(digest saved)" "$plain"
    [[ $(digest other) != "$plain" && $(digest answered) != "$plain" ]]
    equals "$(jq -r '.plan.corpora[0].instances_digest' out-answered/manifest.json)" "$plain"
}

@test "corpora with one file name stay apart, and a file named twice runs once" {
    mkdir -p all/{x,xx,y/x}
    deals 1 | tee all/x/a.gap all/xx/a.gap all/y/x/a.gap all/ba.gap >all/b.gap
    searchbench run --out out --solvers astar all ./all/x/../b.gap
    equals "$(fields out corpus | LC_ALL=C sort | xargs)" \
        "all/x/a.gap b.gap ba.gap xx/a.gap y/x/a.gap"
}

@test "each limit ends a run with its status, and the command still succeeds" {
    searchbench generate --domain gap --size 10 --count 1 --seed 1 --min-states 5000 >a.gap
    searchbench run --out nodes --solvers packed-bfs --node-limit 100 a.gap
    equals "$(fields nodes status expanded length)" "timeout 100 "
    searchbench run --out bytes --solvers string-map --memory-limit 100K a.gap
    equals "$(fields bytes status)" memout
    (($(fields bytes peak_bytes) <= 102400))
    build_unruly
    searchbench run --out time --plugin ./unruly.so --solvers idle --time-limit 0.05 a.gap
    equals "$(fields time status)" timeout
}

@test "the default memory limit keeps all jobs within the machine" {
    write_one_deal
    searchbench run --out out --jobs 8 --solvers astar one.gap
    jq -e '.execution.memory_limit_bytes * 8 <= .machine.memory_bytes' out/manifest.json
}

@test "false moves, a false answer and a false bound are wrong" {
    write_one_deal
    build_unruly
    run -1 searchbench run --out out --plugin ./unruly.so --solvers bogus,deny,boast,astar one.gap
    equals "$(fields out solver status | sort | xargs)" \
        "astar solved boast wrong bogus wrong deny wrong"
    contains "$output" "wrong: bogus on one.gap, instance 1: its 3 moves do not replay"
    contains "$output" "answered -1 but the .ans file has $(<one.ans)"
}

@test "--save-moves writes moves that are as many as the length" {
    deals 20 >a.gap
    searchbench run --out out --solvers astar --save-moves a.gap
    fields out status length moves | awk '$1 == "solved" { seen++; if (NF - 2 != $2) exit 1 }
        END { if (!seen) exit 1 }'
}

@test "a solver skips the puzzles that it does not serve" {
    write_one_deal
    echo 1 0 2 3 4 5 6 7 8 >a.tiles
    run -0 searchbench run --out out --solvers astar:manhattan,packed-bfs one.gap a.tiles
    contains "$output" "astar:manhattan does not serve gap"
    equals "$(fields out solver domain | sort | xargs)" \
        "astar:manhattan tiles packed-bfs gap packed-bfs tiles"
}

@test "a parallel solver's runs go after the others, on the threads asked for" {
    deals 6 >a.gap
    searchbench run --out out --solvers parallel-bfs,packed-bfs --jobs 2 --threads 2 a.gap
    equals "$(fields out solver threads | uniq)" $'packed-bfs 1\nparallel-bfs 2'
}

@test "shards are even, and together hold every run once" {
    deals 7 >a.gap
    options=(--solvers "packed-bfs,astar" --repeats 2 a.gap)
    searchbench run --out whole "${options[@]}"
    for shard in 1 2 3; do
        searchbench run --out "part$shard" --shard "$shard/3" "${options[@]}"
    done
    equals "$(row_count part1) $(row_count part2) $(row_count part3)" "10 9 9"
    searchbench merge --out joined part1 part2 part3
    equals "$(stable_rows joined)" "$(stable_rows whole)"
    searchbench run --out none --shard 40/40 "${options[@]}"
    equals "$(row_count none)" 0
}

@test "--dry-run counts the runs and writes nothing" {
    deals 7 >a.gap
    run -0 searchbench run --dry-run --out out --solvers astar --shard 1/2 --jobs 1 --threads 1 \
        --time-limit 2.5 --memory-limit 1M a.gap
    equals "$(xargs <<<"$output")" \
        "runs 4 missing 4 time_limit_s 2.5 memory_limit_bytes 1048576 jobs 1 threads 1"
    [[ ! -e out ]]
}

@test "bad input is refused before anything is written" {
    write_one_deal
    printf '1\n11 12\n21 22\n31 32\n41 41\n' >bad.gap
    refuses bad.gap:5: run --out out one.gap bad.gap
    refuses nowhere.gap run --out out nowhere.gap
    refuses nonsense run --out out --solvers astar,nonsense one.gap
    refuses "empty name" run --out out --solvers astar, one.gap
    refuses --nonsense run --out out --nonsense one.gap
    refuses --out run one.gap
    refuses corpus run --out out
    refuses --jobs run --out out --jobs 0 one.gap
    refuses --shard run --out out --shard 3/2 one.gap
    refuses --shard run --out out --shard 3 one.gap
    refuses "limit of 100000000 runs" run --out out --repeats 99999999 one.gap
    refuses NAME=COMMAND run --out out --external cat one.gap
    refuses "called astar already" run --out out --external astar=cat one.gap
    refuses twice run --out out --external a=cat --external a=true one.gap
    refuses nowhere.so run --out out --plugin ./nowhere.so one.gap
    refuses nonsense run --out out --allocator nonsense one.gap
    cp one.gap $'line\nbreak.gap'
    refuses "control characters" run --out out $'line\nbreak.gap'
    echo 1 2 >one.ans
    refuses one.ans run --out out one.gap
    [[ ! -e out ]]
}

@test "an earlier result folder is never overwritten" {
    write_one_deal
    searchbench run --out deep/out --solvers astar one.gap
    cp -r deep/out before
    refuses "already holds results" run --out deep/out one.gap
    diff -r before deep/out
}

@test "closed standard streams do not end up in the results" {
    write_one_deal
    searchbench run --out out --solvers astar --isolate one.gap <&- >&- 2>&-
    equals "$(fields out status)" solved
}

@test "progress shows on a terminal and nowhere else" {
    write_one_deal
    command="searchbench run --external 'slow=until grep -q \"0/1 r[u]ns\" screen; do sleep 0.02; done; $SOLVE_GAP' --solvers slow one.gap"
    script -qfec "$command --out shown" screen </dev/null
    contains "$(<screen)" "0/1 runs"
    [[ $(bash -c "$command --out quiet" 2>&1) != *$'\r'* ]]
}

# jemalloc's own count of requests must hold those that the run says it made.
@test "runs allocate through jemalloc, unless told otherwise" {
    skip_if_sanitized "a sanitizer build has no jemalloc"
    searchbench generate --domain gap --size 10 --count 1 --seed 1 --min-states 20000 >a.gap
    requests() {
        MALLOC_CONF=stats_print:true,stats_print_opts:Jgablxe \
            searchbench run --out "$1" --allocator "$1" --solvers string-map a.gap 2>&1 |
            grep '^{' | jq '.jemalloc."stats.arenas".merged | .small.nrequests + .large.nrequests'
    }
    with=$(requests jemalloc)
    without=$(requests system)
    made=$(fields jemalloc allocations)
    ((made >= 20000 && with >= made && without < made / 4))
    equals "$(fields jemalloc allocator) $(fields system allocator)" "jemalloc system"
    [[ $(jq -r .allocator.version jemalloc/manifest.json) == [0-9]* ]]
}
