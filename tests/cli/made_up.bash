# Made-up result folders, so that tests of what reads them do not depend on the machine's speed.

# made_up DIR [AWK]: solvers quick and slow on 20 instances of one corpus, three times each. slow
# needs 4 times the time and twice the memory. AWK may change a row's variables, or set skip.
made_up() {
    mkdir -p "$1"
    awk 'BEGIN {
        print "domain,corpus,instance,solver,repeat,status,length,size,initial_h,expanded,stored," \
              "wall_s,cpu_s,peak_bytes,max_rss_bytes,note"
        for (row = 0; row < 120; row++) {
            instance = row % 20 + 1; repeat = int(row / 40) + 1; slow = int(row / 20) % 2
            domain = "gap"; corpus = "a.gap"; solver = slow ? "slow" : "quick"; status = "solved"
            moves = 10 + instance; h = slow ? "" : instance; states = 100 * instance
            wall = cpu = instance / (slow ? 250 : 1000); bytes = states * (slow ? 20 : 10)
            rss = note = ""; skip = 0
            '"${2:-}"'
            if (!skip) printf "%s,%s,%d,%s,%d,%s,%s,%d,%s,%s,%s,%.9f,%.9f,%s,%s,%s\n", domain, corpus,
                instance, solver, repeat, status, status == "solved" ? moves : "",
                4 + instance % 3, h, states, states, wall, cpu, bytes, rss, note
        }
    }' >"$1/runs.csv"
    cat >"$1/manifest.json" <<'END'
{"format": 1, "kind": "run",
 "plan": {"corpora": [{"name": "a.gap", "domain": "gap", "instances": 20, "digest": "aaaa"}],
          "solvers": [{"name": "slow", "domains": ["gap"]}, {"name": "quick", "domains": ["gap"]}],
          "repeats": 3, "limits": {"time_s": 0.082, "nodes": null}},
 "shard": {"index": 1, "count": 1}, "build": {"commit": "1111"},
 "machine": {"cpu": "Test", "clock_resolution_s": 1e-9},
 "execution": {"jobs": 1, "memory_limit_bytes": 41000}}
END
}

# edit_manifest DIR JQ_FILTER
edit_manifest() {
    local edited
    edited=$(jq "$2" "$1/manifest.json") && printf '%s\n' "$edited" >"$1/manifest.json"
}
