# Made-up result folders, so that tests of what reads them do not depend on the machine's speed.

# made_up DIR [AWK]: solvers quick and slow on 20 instances of one corpus, three times each. slow
# needs 4 times the time and twice the memory. AWK may change a row's variables, or set skip.
made_up() {
    mkdir -p "$1"
    awk -v OFS=, 'BEGIN {
        print "domain,corpus,instance,solver,repeat,status,length,size,initial_h,expanded,stored," \
              "wall_s,cpu_s,peak_bytes,max_rss_bytes,note,cost,bound,replayed,table_s," \
              "table_bytes,table_source,kept,param_w,counter_reopened"
        for (row = 0; row < 120; row++) {
            instance = row % 20 + 1; repeat = int(row / 40) + 1; slow = int(row / 20) % 2
            domain = "gap"; corpus = "a.gap"; solver = slow ? "slow" : "quick"; status = "solved"
            moves = 10 + instance; h = slow ? "" : instance; states = 100 * instance
            wall = cpu = instance / (slow ? 250 : 1000); bytes = states * (slow ? 20 : 10)
            size = 4 + instance % 3; skip = 0
            rss = note = cost = bound = replayed = table_s = table_bytes = source = kept = ""
            w = reopened = ""
            '"${2:-}"'
            if (status != "solved") moves = cost = ""
            if (!skip) print domain, corpus, instance, solver, repeat, status, moves, size, h, states,
                states, sprintf("%.9f,%.9f", wall, cpu), bytes, rss, note, cost, bound, replayed,
                table_s, table_bytes, source, kept, w, reopened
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

# swept DIR [AWK]: astar, then wastar at w = 1.5, 2 and 10, once each on 20 instances. Against astar
# they need 1/2, 1/4 and 1/2 of the time, for 1.1, 1.2 and 1.5 times the cost.
swept() {
    made_up "$1" 'k = int(row / 20); skip = k > 3; repeat = 1
        split("1.5 2 10", weights); split("2 4 2 1 1", gains); split("11 12 15", tenths)
        solver = k ? "wastar:w=" weights[k] : "astar"; w = weights[k]; bound = k ? w : 1
        moves = instance * (k ? tenths[k] : 10); h = instance; bytes = 4096
        wall = cpu = instance / 1000 / (k ? gains[k] : 1); states = 1200 / (k + 1)
        reopened = k * instance
        '"${2:-}"
    edit_manifest "$1" '.plan.repeats = 1 | del(.plan.solvers)'
}

# edit_manifest DIR JQ_FILTER
edit_manifest() {
    local edited
    edited=$(jq "$2" "$1/manifest.json") && printf '%s\n' "$edited" >"$1/manifest.json"
}

# crowd DIR SOLVERS INSTANCES [PUZZLE...]: with random figures, and two corpora of so many instances for
# each puzzle. Later solvers are slower, and time out on the hardest.
crowd() {
    mkdir -p "$1"
    awk -v OFS=, -v solvers="$2" -v count="$3" -v puzzles="${*:4}" 'BEGIN {
        print "domain,corpus,instance,solver,repeat,status,length,size,initial_h,expanded,generated," \
              "stored,wall_s,peak_bytes"
        for (p = split(puzzles ? puzzles : "gap", names); p > 0; p--)
            for (size = 5; size <= 7; size += 2)
                for (i = 1; i <= count; i++) {
                    hardness = exp(size + 4 * rand())
                    for (s = 1; s <= solvers; s++) {
                        states = int(hardness * s * (1 + rand())); wall = states * (1 + rand()) / 1e6
                        print names[p], "deals-" size "." names[p], i, "student-" s, 1,
                            wall < 3 ? "solved" : "timeout", wall < 3 ? int(log(hardness) * 4) : "", size,
                            int(log(hardness) * 3 * rand()), states, 3 * states, states,
                            sprintf("%.9f", wall), states * (9 + s * 7 % 50)
                    }
                }
    }' >"$1/runs.csv"
}

# carried PAGE: the files that a page carries, one after another.
carried() {
    sed -n '/^<script id="archive"/,/^<\/script>/{/^</!p}' "$1" | base64 -d | gzip -df
}
