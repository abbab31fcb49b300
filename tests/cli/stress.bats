#!/usr/bin/env bats
load helpers
load run_helpers

@test "each solver climbs until it meets the budget twice, on every puzzle" {
    for domain in $(searchbench list | awk '$1 == "puzzle" { print $2 }'); do
        run -0 searchbench stress --domain "$domain" --out "$domain" --memory-limit 256K,64K \
            --solvers string-map,packed-bfs
        contains "$output" "bytes per state"
        for solver in string-map packed-bfs; do
            equals "$(fields "$domain" solver status | grep "^$solver " | tail -2 | uniq)" \
                "$solver memout"
        done
        fields "$domain" status | grep -q solv
        (($(fields "$domain" peak_bytes | sort -n | tail -1) <= 256 << 10))
        equals "$(jq -c '[.kind, .plan.budgets]' "$domain/manifest.json")" '["stress",[65536,262144]]'
    done
}

@test "the steps are saved, the same for one seed, and give the same rows under run" {
    for folder in first second; do
        searchbench stress --domain gap --out $folder --memory-limit 256K --solvers packed-bfs
    done
    diff -r first/steps second/steps
    searchbench run --out again --memory-limit 256K --solvers packed-bfs first/steps
    equals "$(stable_rows again)" "$(stable_rows first)"
}

@test "every run has its memory over time, from the counter, jemalloc and the kernel" {
    skip_if_sanitized "a sanitizer build has no jemalloc"
    searchbench stress --domain slider --out out --memory-limit 16M --solvers string-map \
        --allocator jemalloc,system
    equals "$(cut -d, -f2,4 out/memory.csv | uniq | sort)" "$(cut -d, -f2,4 out/runs.csv | sort)"
    for name in counted_bytes active_bytes resident_bytes rss_bytes; do
        grep -e ^domain -e @jemalloc out/memory.csv >jemalloc.csv
        (($(column_of $name jemalloc.csv | sort -n | tail -1) > 4 << 20))
    done
}

@test "an external solver is traced by its RSS, and one that fails gives out" {
    run -1 searchbench stress --domain gap --out out --solvers it \
        --external 'it=sleep 0.1; exit 1'
    equals "$(fields out corpus status | xargs)" "step-01.gap crashed step-02.gap crashed"
    (($(column_of rss_bytes out/memory.csv | sort -n | tail -1) > 0))
    equals "$(column_of counted_bytes out/memory.csv | sort -u)" ""
}

@test "--duration ends the climb and says so" {
    run -0 searchbench stress --domain gap --out out --solvers packed-bfs --memory-limit 8G \
        --duration 0.2
    contains "$output" "time is up"
    contains "$output" "not reached"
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

@test "shared tables count against a budget" {
    run -0 searchbench stress --domain slider --out out --solvers astar --memory-limit 32K,64K
    reach() { awk '$1 <= 32768 && $4 ~ /solv/ { step = NR } END { print step ? step : "none" }'; }
    with_tables=$(fields out peak_bytes table_bytes size status | awk '{ $1 += $2; print }' | reach)
    [[ $with_tables != "$(fields out peak_bytes table_bytes size status | reach)" ]]
    equals "$(awk '$1 == "astar" { print $2 }' <<<"$output")" "$with_tables"
}
