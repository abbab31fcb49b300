#!/usr/bin/env bats
load helpers
load run_helpers
load made_up

# answer FOLDER COLUMN...: those columns of each row of the report's first table.
answer() {
    searchbench report --no-plots "$1" >/dev/null 2>&1
    mkdir -p answer
    cp "$1"/tables/*-answer.csv answer/runs.csv
    fields answer "${@:2}"
}

# The reach of each solver and budget, worked out from the rows of steps of three instances.
reaches_from_rows() {
    fields "$1" solver budget_bytes corpus status | awk '
        { pair = $1 " " $2; pairs[pair]; finished[pair, substr($3, 6, 2) + 0] += $4 ~ /solv/ }
        END { for (pair in pairs) { for (step = 0; finished[pair, step + 1] >= 2;) step++; print pair, step } }' | sort
}

@test "each solver climbs under each budget until it loses a step, on every puzzle" {
    for domain in $(searchbench list | awk '$1 == "puzzle" { print $2 }'); do
        solvers=string-map,packed-bfs
        [[ $domain != grid ]] || solvers=dijkstra,astar:zero
        run -0 searchbench stress --domain "$domain" --out "$domain" --memory-limit 256K,64K --solvers "$solvers"
        contains "$output" "Bytes per state"
        equals "$(answer "$domain" solver budget_bytes step | sort)" "$(reaches_from_rows "$domain")"
        equals "$(answer "$domain" stopped_by | xargs)" "memout memout memout memout"
        equals "$(fields "$domain" peak_bytes budget_bytes | awk '$1 > $2')" ""
        fields "$domain" status | grep -q solv
        equals "$(jq -c '[.kind, .plan.budgets]' "$domain/manifest.json")" '["stress",[65536,262144]]'
    done
}

@test "the steps are saved, the same for any solvers, and give the same rows under run" {
    searchbench stress --domain gap --out first --memory-limit 256K --solvers packed-bfs
    searchbench stress --domain gap --out second --memory-limit 64K,128K --solvers string-map
    for step in second/steps/*; do
        cmp "$step" "first/${step#*/}"
    done
    searchbench run --out again --memory-limit 256K --solvers packed-bfs first/steps
    equals "$(comm -13 <(stable_rows again) <(stable_rows first))" ""
}

@test "one lucky instance sets no reach, and one unlucky instance ends none" {
    searchbench stress --domain gap --out out --solvers packed-bfs --memory-limit 256K
    reach=$(answer out step)
    ((reach >= 3))
    miss() { sed -i -E "/,step-02.gap,$1,/s/,(solved|unsolvable),/,timeout,/" out/runs.csv; }
    miss 1
    equals "$(answer out step stopped_by)" "$reach memout"
    miss 3
    equals "$(answer out step stopped_by)" "1 timeout"
    run -0 searchbench report --no-plots out --corpus step-01.gap
    contains "$output" "filtered out"
}

@test "--instances sets the size of a step" {
    searchbench stress --domain gap --out out --solvers packed-bfs --memory-limit 64K --instances 5
    equals "$(fields out corpus | grep -c step-01)" 5
    refuses --instances stress --domain gap --out none --instances 0
}

@test "a solver that adapts to its budget fares as it does with that budget alone" {
    searchbench stress --domain gap --out both --solvers idastar,lean --memory-limit 32K,256K \
        --instances 1 --time-limit 0.5 --duration 10
    searchbench run --out alone --solvers idastar,lean --memory-limit 32K both/steps/step-0[1-4].gap
    stable_rows both | sed -n '/step-0[1-4]/s/@32K//p' >small
    grep -q idastar small
    equals "$(comm -13 <(stable_rows alone) <(sort small))" ""
}

@test "shared tables count against a budget" {
    searchbench stress --domain slider --out out --solvers astar --memory-limit 1K,64K,256K
    fields out status peak_bytes table_bytes budget_bytes >rows
    equals "$(awk '/solv/ && $2 + $3 > $4' rows)" ""
    [[ $(awk '/solv/ && $3 > 0' rows) ]]
    equals "$(answer out step stopped_by | head -1)" "0 tables"
    contains "$(<out/runs.csv)" "its shared tables alone take"
}

@test "the report opens with what stress printed, and has one figure of bytes per state" {
    searchbench stress --domain gap --out out --solvers string-map,packed-bfs --memory-limit 256K >printed
    run -0 searchbench report --no-plots out
    contains "$output" "$(grep -B1 -A1 '^packed-bfs' printed)"
    contains "$(carried out/report.html)" '"answerTables":[{"name":"gap-answer"'
    run ! grep -i -e 'time ratio' -e fastest out/report.html
    expected=$(fields out solver status stored peak_bytes |
        awk '$1 == "string-map" && /solv/ && $3 > most { most = $3; bytes = $4 } END { printf "%.9g", bytes / most }')
    for table in answer largest effort; do
        equals "$(column_of bytes_per_state "out/tables/gap-$table.csv" | tail -1)" "$expected"
    done
}

@test "every run has its memory over time, from the counter, jemalloc and the kernel" {
    skip_if_sanitized "a sanitizer build has no jemalloc"
    searchbench stress --domain slider --out out --memory-limit 16M --solvers string-map \
        --allocator jemalloc,system
    equals "$(cut -d, -f2-4 out/memory.csv | uniq | sort)" "$(cut -d, -f2-4 out/runs.csv | sort)"
    for name in counted_bytes active_bytes resident_bytes rss_bytes; do
        grep -e ^domain -e @jemalloc out/memory.csv >jemalloc.csv
        (($(column_of $name jemalloc.csv | sort -n | tail -1) > 4 << 20))
    done
}

@test "an external solver is traced by its RSS, and one that fails gives out" {
    run -1 searchbench stress --domain gap --out out --solvers it --memory-limit 64M \
        --external 'it=sleep 0.1; exit 1'
    equals "$(fields out corpus status | xargs)" "step-01.gap crashed step-01.gap crashed"
    equals "$(answer out step stopped_by)" "0 crashed"
    (($(column_of rss_bytes out/memory.csv | sort -n | tail -1) > 0))
    equals "$(column_of counted_bytes out/memory.csv | sort -u)" ""
}

@test "a search on disk tells its disk from its memory" {
    searchbench stress --domain gap --out out --solvers disk-bfs --memory-limit 4K,16M --threads 1 \
        --disk-limit 256K --scratch .
    equals "$(answer out stopped_by | xargs)" "memout disk"
    (($(answer out disk_bytes | tail -1) > 0))
}

@test "a small puzzle runs out of harder steps" {
    run -0 searchbench stress --domain tiles --shape 3x2 --solvers packed-bfs --memory-limit 1M --out out
    contains "$output" "found no harder instances"
    equals "$(answer out stopped_by)" "no harder step"
}

@test "--duration cuts a run short, which leaves no row" {
    run -0 timeout 30 searchbench stress --domain gap --out out --solvers packed-bfs,it \
        --external 'it=sleep 100' --memory-limit 64M --time-limit 100 --jobs 1 --duration 5
    contains "$output" "time is up"
    equals "$(fields out solver | sort -u)" packed-bfs
    equals "$(answer out stopped_by)" duration
}

@test "a slow solver does not hold the others back" {
    start stress --domain gap --out out --solvers packed-bfs,slow --memory-limit 1G \
        --external "slow=sleep 2; $SOLVE_GAP" --instances 1
    eventually has_rows out 4
    kill "$started"
    finish 143
    (($(fields out solver | head -4 | grep -c slow) <= 1))
    equals "$(answer out stopped_by | tail -1)" interrupted
}

@test "--duration does not wait for a table" {
    SEARCHBENCH_CACHE_DIR=$PWD/cache run -0 searchbench stress --domain tiles --out out --solvers astar \
        --duration 0.05
    contains "$output" "time is up"
    equals "$(row_count out)" 0
    [[ ! -d cache || -z $(ls -A cache) ]]
}

resumable=(stress --domain gap --solvers "string-map,packed-bfs" --memory-limit "64K,1M")

@test "--resume ends with the rows of an unbroken test, whatever stopped it" {
    searchbench "${resumable[@]}" --out whole
    searchbench "${resumable[@]}" --out out --duration 0.001
    searchbench "${resumable[@]}" --out out --duration 0.1 --resume
    for signal in TERM KILL; do
        start "${resumable[@]}" --out out --resume
        eventually has_rows out $(($(row_count out) + 2))
        kill -$signal "$started" || true
        wait "$started" || true
        started=
    done
    printf 'gap,step-0' | tee -a out/memory.csv >>out/runs.csv
    flock out/.lock true # The killed test's workers hold it for a moment longer.
    searchbench "${resumable[@]}" --out out --resume
    equals "$(stable_rows out)" "$(stable_rows whole)"
    diff -r out/steps whole/steps
    equals "$(cut -d, -f2-4 out/memory.csv | uniq | sort)" "$(cut -d, -f2-4 out/runs.csv | sort)"
    equals "$(answer out solver step stopped_by)" "$(answer whole solver step stopped_by)"
}

@test "--resume adds solvers, and refuses what would change the steps or the budgets" {
    same=(stress --domain gap --memory-limit 64K --resume)
    searchbench "${same[@]}" --out out --solvers packed-bfs
    cp -r out before
    refuses --seed "${same[@]}" --out out --seed 2
    refuses --instances "${same[@]}" --out out --instances 5
    refuses --memory-limit "${same[@]}" --out out --memory-limit 32K,64K
    refuses "the puzzle" "${same[@]}" --out out --domain slider
    diff -r before out
    searchbench "${same[@]}" --out out --solvers lean
    searchbench "${same[@]}" --out both --solvers packed-bfs,lean
    equals "$(stable_rows out)" "$(stable_rows both)"
    cp -r "$ROOT/tests/compatibility/1.0.0/folders/stress" old
    refuses "release 1.0.0" stress --domain slider --out old --resume
}

@test "a variant and a PSVN file are resumed and rerun" {
    for puzzle in "--domain tiles --shape 3x3 --goal blank-last" "--puzzle $ROOT/instances/psvn/flips.psvn"; do
        read -ra same <<<"stress $puzzle --solvers packed-bfs --memory-limit 64K,128K"
        rm -rf whole out again
        searchbench "${same[@]}" --out whole
        cp -r whole out
        head -4 whole/runs.csv >out/runs.csv
        searchbench "${same[@]}" --out out --resume
        searchbench rerun out --out again
        equals "$(stable_rows out)" "$(stable_rows whole)"
        equals "$(stable_rows again)" "$(stable_rows whole)"
    done
}

@test "bad usage writes nothing, and results are never overwritten" {
    refuses --domain stress --out out
    refuses --out stress --domain gap
    refuses --memory-limit stress --domain gap --out out --memory-limit 1M,,2M
    refuses nonsense stress --domain gap --out out --solvers nonsense
    [[ ! -e out ]]
    searchbench stress --domain gap --out out --solvers packed-bfs --memory-limit 64K
    refuses "already holds results" stress --domain gap --out out
    refuses "kind of experiment" run --out out --resume out/steps
}

@test "a solver that memory stops shows a finished search that fills a third of its budget" {
    searchbench stress --domain slider --out out --solvers packed-bfs,string-map --memory-limit 8M
    equals "$(answer out stopped_by | sort -u)" memout
    equals "$(answer out memory_bytes | awk '$1 >= 8 * 2 ^ 20 / 3' | wc -l)" 2
}

@test "sentences, tables and plots agree on who got furthest" {
    searchbench stress --domain pancake --out out --solvers astar,wastar --memory-limit 256K,1M --duration 8
    run -0 searchbench report out
    for pair in "astar/Of the optimal solvers" "wastar/Of those that are not optimal"; do
        step=$(answer out solver step | awk -v name="${pair%/*}" '$1 == name { step = $2 } END { printf "%02d", step }')
        [[ $output =~ "${pair#*/}, furthest"( so far)?" within 1 MiB, at step-$step" ]]
    done
    equals "$(grep -h '^[0-9]' out/plots/pancake-reach.dat | cut -d' ' -f 2,3)" \
        "$(answer out step stopped_by | awk '{ print $1, $2 != "memout" && $2 != "timeout" }')"
    run ! grep -x 0 <(column_of counted_bytes out/tables/pancake-fragmentation.csv)
}
