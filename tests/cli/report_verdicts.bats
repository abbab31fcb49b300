#!/usr/bin/env bats
# Whom `report` names best, and on what grounds.
# shellcheck disable=SC2154 # bats' `run` sets stderr.
load helpers
load made_up

# quick has a table of 1 MiB that takes 2 s to build: 100 ms for each of its 20 instances.
TABLE='size = 4; if (!slow) { table_s = 2; table_bytes = 1048576; source = "built" };'

@test "faults come first, and a wrong solver cannot win" {
    made_up r 'if (row == 2) { status = "wrong"; note = "move 3 is illegal" }'
    run -0 searchbench report --no-plots r
    equals "${lines[0]}" "1 run is wrong, crashed, or in disagreement with another."
    contains "$output" "slow leads on time"
    contains "$output" "Left out for a wrong or disputed answer: quick."
    contains "$(<r/tables/faults.csv)" "gap,a.gap,3,quick,1,wrong,move 3 is illegal"
    contains "$(sed '/<article/q' r/report.html)" "move 3 is illegal"
}

@test "a replayed solution refutes a row, whatever runs.csv says and whoever is left out" {
    made_up r 'if (!slow) status = "unsolvable"'
    run -0 searchbench report --no-plots r
    contains "$output" "slow leads on time"
    contains "$(<r/tables/faults.csv)" "1,quick,1,wrong,answered -1 but slow has a replayed solution of 11"
    equals "$(column_of wrong r/tables/gap-coverage.csv | xargs)" "0 20"
    run -0 searchbench report --no-plots --solver quick r
    [[ $output == *"but another solver has a replayed"* && $output != *leads* ]]
}

@test "a real program that calls everything unsolvable does not lead" {
    searchbench generate --domain slider --size 5 --count 12 --seed 1 >boards.slider
    run searchbench run --out r --solvers packed-bfs,denier --external 'denier=echo -1' boards.slider
    run -0 searchbench report --no-plots r
    contains "$output" "packed-bfs leads on time"
    equals "$(column_of solver r/tables/faults.csv | uniq)" denier
}

@test "where nothing can decide, no disputed solver is named best" {
    made_up r 'replayed = 0; if (row == 24) moves++'
    run -0 searchbench report --no-plots r
    contains "$output" "No solver finished an instance without giving a wrong or disputed answer."
    equals "$(column_of best r/tables/winners.csv)$(column_of best_on_memory r/tables/winners.csv)" ""
    contains "$(<r/tables/faults.csv)" "gap,a.gap,5,slow,1,disputed,answered 16 but"
}

@test "shared tables count in verdicts, ratios and size plots, unless search alone is asked for" {
    made_up r "$TABLE"
    run -0 searchbench report r
    contains "$output" "slow leads on time"
    contains "$output" "slow leads on peak memory"
    contains "$output" "Time and memory count shared tables: 1.00 MiB, built in 2.00 s, for quick."
    equals "$(column_of median_time_s r/tables/gap-summary.csv | xargs)" "0.042 0.1105"
    equals "$(column_of median_memory_bytes r/tables/gap-summary.csv | xargs)" "21000 1059076"
    equals "$(column_of bytes_per_state r/tables/gap-effort.csv | xargs)" "20 10"
    contains "$(<r/plots/gap-growth-size-memory.dat)" "4 1059076"
    contains "$(<r/plots/gap-growth-size-memory.svg)" "peak memory, with tables"

    run -0 searchbench report --search-only r
    contains "$output" "quick leads on time"
    contains "$output" "quick leads on peak memory"
    contains "$output" "for search alone"
    contains "$(<r/plots/gap-growth-size-memory.dat)" "4 10500"
}

@test "each table is paid for once, by the instances that used it" {
    price() {
        made_up r "$TABLE $1"
        run -0 searchbench report --no-plots --solver quick r
        equals "$(column_of quick r/tables/gap-instances-time.csv | head -1)" "$2"
        equals "$(tail -1 r/tables/gap-effort.csv | cut -d, -f 7,10)" "$3"
    }
    price 'skip = repeat > 1' 0.101 2,built
    price 'if (!slow) table_s += repeat - 2' 0.101 2,built # Each isolated process builds it again.
    price 'if (row > 0) { table_s = 0.01; source = "loaded" }' 0.101 2,built
    price 'if (row > 0) table_s = 0.01; source = ""' 0.101 "2,built or loaded"
    price 'if (instance > 4) size = 5' 0.501 4,built
    price 'table_s = 0.02; source = "loaded"' 0.002 0.02,loaded
    contains "$output" "loaded in 20.0 ms"
    price 'table_s = slow ? 2 : 0.02; table_bytes = 99; source = slow ? "built" : "loaded"' 0.101 2,built
}

@test "a process's resident size holds its tables already" {
    made_up r "$TABLE"' rss = bytes; bytes = ""'
    searchbench report --no-plots r
    equals "$(column_of median_memory_bytes r/tables/gap-summary.csv | xargs)" "21000 10500"
}

@test "in the winners' table each figure stands by its solver" {
    made_up r 'if (slow) bytes /= 8'
    searchbench report --no-plots r
    equals "$(tail -1 r/tables/winners.csv)" "gap,a.gap,20,quick,20,slow,20,4,4,4,20,slow,quick,4,4,4,20"
    contains "$(head -1 r/tables/winners.csv)" ",best_on_memory,next_on_memory,next_memory_ratio,"
}

@test "a solver that finishes only the easy instances changes no other's figures" {
    made_up r 'if (repeat > 1 && slow) skip = 1; if (slow && instance <= 2) wall /= 8
        if (repeat == 3 && slow) { skip = 0; solver = "weak"; wall /= 100
            if (instance > 2) status = "timeout" }'
    run -0 searchbench report --no-plots r
    contains "$output" "quick leads on time, and finishes 20 of 20 instances. Next is slow, which needs 3.25×"
    equals "$(cut -d, -f 1-4 r/tables/gap-summary.csv | tail -n +2 | xargs)" \
        "quick,20,0.0105,1 slow,20,0.042,3.24900959 weak,2,,0.005"
    equals "$(column_of time_ratio_low r/tables/gap-summary.csv | tail -1)" ""
}

@test "two instances give no interval, and no sure winner" {
    made_up r 'skip = instance > 2'
    run -0 searchbench report --no-plots r
    contains "$output" "needs 4.00× the time over 2 instances that both finished: too few to be sure."
}

@test "the rows shown as the hardest are the hardest, though one solver always times out" {
    mkdir r
    {
        echo domain,corpus,instance,solver,repeat,status,wall_s
        seq 2000 | sed 's/.*/gap,a.gap,&,x,1,solved,&\ngap,a.gap,&,y,1,timeout,9/; s/,7,x,1,solved/,7,x,1,memout/'
    } >r/runs.csv
    searchbench report --no-plots r
    shown=$(carried r/report.html | sed -n '/id="gap-instances-time"/,/<\/table>/p' | tail -n +2 | cut -s -d'"' -f 4 | grep '^[0-9]')
    equals "$(xargs <<<"$shown")" "7 $(seq 1002 2000 | xargs)"
}
