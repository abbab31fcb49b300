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
    contains "$output" "slow finishes 20 of 20"
    contains "$output" "Left out for a wrong or disputed answer: quick."
    contains "$(<r/tables/faults.csv)" "gap,a.gap,3,quick,1,wrong,move 3 is illegal"
    equals "$(tail -1 r/tables/fault-groups.csv)" "move 3 is illegal,quick,wrong,1,a.gap: 3"
}

@test "a replayed solution refutes a row, whatever runs.csv says and whoever is left out" {
    made_up r 'if (!slow) status = "unsolvable"'
    run -0 searchbench report --no-plots r
    contains "$output" "slow finishes 20 of 20"
    contains "$(<r/tables/faults.csv)" "1,quick,1,wrong,answered -1 but slow has a replayed solution of 11"
    equals "$(column_of wrong r/tables/gap-coverage.csv | xargs)" "0 20"
    run -0 searchbench report --no-plots --solver quick r
    [[ $output == *"but another solver has a replayed"* && $output != *finishes* ]]
}

@test "a real program that calls everything unsolvable does not lead" {
    searchbench generate --domain slider --size 5 --count 12 --seed 1 >boards.slider
    run searchbench run --out r --solvers packed-bfs,denier --external 'denier=echo -1' boards.slider
    run -0 searchbench report --no-plots r
    contains "$output" "packed-bfs finishes 12 of 12"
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
    contains "$output" "slow is fastest"
    contains "$output" "slow needs least memory"
    contains "$output" "Time and memory count shared tables: 1.00 MiB, built in 2.00 s, for quick."
    equals "$(column_of median_time_s r/tables/gap-summary.csv | xargs)" "0.042 0.1105"
    equals "$(column_of median_memory_bytes r/tables/gap-summary.csv | xargs)" "21000 1059076"
    equals "$(column_of bytes_per_state r/tables/gap-effort.csv | xargs)" "20 10"
    contains "$(<r/plots/gap-growth-size-memory.dat)" "4 1059076"
    contains "$(<r/plots/gap-growth-size-memory.svg)" "peak memory, with tables"

    run -0 searchbench report --search-only r
    contains "$output" "quick is fastest"
    contains "$output" "quick needs least memory"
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
    equals "$(tail -1 r/tables/winners.csv)" "gap,a.gap,20,quick,20,slow,20,4,4,4,20,slow,quick,4,4,4,20,"
    contains "$(head -1 r/tables/winners.csv)" ",best_on_memory,next_on_memory,next_memory_ratio,"
}

@test "a solver that finishes only the easy instances changes no other's figures" {
    made_up r 'if (repeat > 1 && slow) skip = 1; if (slow && instance <= 2) wall /= 8
        if (repeat == 3 && slow) { skip = 0; solver = "weak"; wall /= 100
            if (instance > 2) status = "timeout" }'
    run -0 searchbench report --no-plots r
    contains "$output" "quick is fastest, among those that finish at least half as many as any. Next is slow, which needs 3.25×"
    equals "$(cut -d, -f 1-4 r/tables/gap-summary.csv | tail -n +2 | xargs)" \
        "quick,20,0.0105,1 slow,20,0.042,3.24900959 weak,2,,0.005"
    equals "$(column_of time_ratio_low r/tables/gap-summary.csv | tail -1)" ""
}

@test "two instances give no interval, and no sure winner" {
    made_up r 'skip = instance > 2'
    run -0 searchbench report --no-plots r
    contains "$output" "needs 4.00× the time over 2 instances that both finished: too few to be sure."
}

@test "a claim with no moves bars no solver whose solutions were replayed, and a crasher goes last" {
    searchbench generate --domain tiles --size 3 --count 3 --seed 1 >boards.tiles
    run searchbench run --out r --solvers dead,bad,astar,packed-bfs --external 'bad=echo 0' --external 'dead=exit 1' boards.tiles
    run -0 searchbench report --no-plots r
    contains "$output" "each finish 3 of 3 instances."
    contains "$output" "Left out for a wrong or disputed answer: bad."
    equals "$(column_of solver r/tables/tiles-summary.csv | tail -2 | xargs)" "bad dead"
    run -0 searchbench report --no-plots --exclude bad,dead r
    equals "${lines[0]}" "No run is wrong or crashed, and no two runs disagree."
}

@test "to finish most and to be fastest are two statements, and equal figures tie" {
    made_up r 'bytes = 4096; if (!slow && instance == 20) status = "timeout"'
    run -0 searchbench report --no-plots r
    contains "$output" "slow finishes most: 20 of 20 instances. Next is quick, with 19."
    contains "$output" "quick is fastest. Next is slow, which needs 4.00×"
    contains "$output" "slow and quick tie on peak memory"
    equals "$(column_of best r/tables/winners.csv) $(column_of finishes_most r/tables/winners.csv)" "quick slow"
}

@test "skipping a corpus is no failure, and unit and heavy corpora are not pooled" {
    searchbench generate --domain tiles --size 3 --count 6 --seed 1 >unit.tiles
    searchbench generate --domain tiles --size 3 --count 5 --seed 2 --cost heavy >heavy.tiles
    searchbench run --out r --solvers 'packed-bfs,astar,wastar:w={w}' --sweep w=2,3 unit.tiles heavy.tiles
    run -0 searchbench report --no-plots --table mean:cost --by w --baseline astar r
    contains "$output" "each finish 6 of the 6 instances that every solver ran."
    contains "$output" "Medians are over the 6 of 11 instances that every solver ran and"
    for pair in unit/ "heavy/-on-heavy-costs_2"; do
        equals "$(column_of astar "r/tables/tiles-mean-cost-by-param_w${pair#*/}.csv" | uniq)" \
            "$(searchbench solve "${pair%/*}.tiles" | awk '{ sum += $1 } END { printf "%.9g", sum / NR }')"
    done
}

@test "a geometric mean has the same instances for all, and a mean cost those that have one" {
    made_up r 'skip = instance > 2; states = slow ? (instance == 1 ? 1 : 200) : (instance == 1 ? 0 : 100)'
    searchbench report --no-plots --table geomean:expanded r
    contains "$(<r/tables/gap-geomean-expanded-by-corpus.md)" "| a.gap | 1 of 2 | **100** | 200 |"
    swept r 'if (instance > 5) status = "unsolvable"'
    searchbench report --no-plots r
    contains "$(<r/tables/gap-cost.md)" "For cost, it is the 5 of them that have such a figure."
}

@test "--cpu-time adds the CPU time of tables" {
    made_up r "$TABLE"
    sed -i '1s/$/,table_cpu_s/; 2,$s/$/,4/' r/runs.csv
    searchbench report --no-plots --cpu-time --solver quick r
    equals "$(column_of quick r/tables/gap-instances-time.csv | head -1)" 0.201
}

@test "values that are spelled apart stay apart, and names reach a family's members and two puzzles" {
    searchbench generate --domain tiles --size 3 --count 2 >a.tiles
    searchbench generate --domain gap --size 4 --count 2 >a.gap
    searchbench run --out r --solvers 'py-{v}' --sweep v=3.1,3.10 --external 'py-{v}=searchbench solve --domain tiles' a.tiles
    searchbench report --by v --name 'py-{v}=Python' r
    equals "$(column_of param_v r/tables/tiles-mean-time-by-param_v.csv | xargs)" "3.1 3.10"
    contains "$(<r/plots/tiles-cactus-time.dat)" "# Python (v=3.10)"
    searchbench run --out two --solvers idastar:manhattan,astar:blockers a.tiles a.gap
    searchbench report --no-plots --name idastar:manhattan=Ours --name astar:blockers=Ours two
}

@test "every stated figure is that of a plain calculation, on made-up folders" {
    command -v node >/dev/null || skip "node is not installed"
    for seed in {1..25}; do
        node "$ROOT/tests/cli/plain_figures.js" "$seed"
    done
}
