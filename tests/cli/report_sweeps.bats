#!/usr/bin/env bats
# Bounds, costs, parameters and counters in `report`.
# shellcheck disable=SC2154 # bats' `run` sets stderr.
load helpers
load made_up

# points FILE: a plot's data on one line.
points() {
    grep . "r/plots/gap-$1.dat" | paste -sd'|'
}

@test "a loose bound wins nothing from an optimal solver, and is ranked apart" {
    swept r
    run -0 searchbench report --no-plots r
    equals "${lines[0]}" "No run is wrong or crashed, and no two runs disagree."
    contains "$output" "Of the optimal solvers, astar finishes 20 of 20 instances."
    contains "$output" "Of those that are not optimal, wastar:w=2 is fastest. Next is wastar:w=1.5, which needs 2.00×"
    contains "$output" "On the 20 that it solved, wastar:w=2 averages 1.200× the best known cost."
    contains "$output" "tie on peak memory"
    equals "$(column_of best r/tables/winners.csv)" astar
    equals "$(column_of best r/tables/winners-bounded.csv)" wastar:w=2
    equals "$(column_of bound r/tables/gap-summary.csv | xargs)" "1 2 1.5 10"
}

@test "a solver is wrong only past its bound" {
    swept r 'if (k == 1 && instance == 2) moves = 30; if (k == 1 && instance == 4) moves = 61
        if (k == 3) { bound = "inf"; moves *= 1000 }'
    searchbench report --no-plots r
    equals "$(cut -d, -f 3,4,6 r/tables/faults.csv | tail -n +2)" "4,wastar:w=1.5,wrong"
    contains "$(<r/tables/gap-cost.csv)" "wastar:w=10,inf,20,"
}

@test "cost is the answer, and only an optimal solver gives the optimum" {
    swept r 'cost = moves; moves = 3 - (k > 0); h = 9 * instance; if (!k && instance == 1) status = "timeout"'
    run -0 searchbench report r
    [[ ${lines[0]} == "No run is wrong"* && $output != *admissible* ]]
    contains "$output" "On 1 instance no optimal solver confirms the best known cost."
    equals "$(cut -d, -f 2,4-7 r/tables/gap-instances-cost.csv | head -3 | xargs)" \
        "instance,length,cost,astar,wastar:w=2 1,,,timeout,12 2,3,20,20,24"
    contains "$(<r/plots/gap-heuristic.svg)" "optimal cost"
}

@test "cost over the best known has a table and two plots, with the frontier marked" {
    swept r
    searchbench report r
    equals "$(tail -n +2 r/tables/gap-cost.csv)" "astar,1,20,105,1,1,1,0.0105,yes
wastar:w=2,2,20,126,1.2,1.2,0,0.002625,yes
wastar:w=1.5,1.5,20,115.5,1.1,1.1,0,0.00525,yes
wastar:w=10,10,20,157.5,1.5,1.5,0,0.00525,"
    contains "$(points time-cost)" "# Pareto frontier|1 0.0105|1.1 0.00525|1.2 0.002625"
    contains "$(points cost)" "# wastar:w=10|1.5 1|"
    searchbench report --no-plots --solver wastar:w=2 r
    equals "$(column_of mean_cost_ratio r/tables/gap-cost.csv)" 1.2
}

@test "a parameter that varies gets a table, and a plot for each figure and counter" {
    swept r
    searchbench report r
    equals "$(<r/tables/gap-by-param_w.csv)" "solver,param_w,mean_time_s,mean_memory_bytes,mean_expanded,\
mean_cost,mean_cost_ratio,mean_counter_reopened,finished
wastar:w=1.5,1.5,0.00525,4096,600,115.5,1.1,10.5,20
wastar:w=2,2,0.002625,4096,400,126,1.2,21,20
wastar:w=10,10,0.00525,4096,300,157.5,1.5,31.5,20"
    equals "$(points counter_reopened-by-param_w)" "# wastar|1.5 10.5|2 21|10 31.5"
    for plot in time memory expanded cost cost_ratio; do
        [ -s "r/plots/gap-$plot-by-param_w.pdf" ]
    done
    equals "$(column_of mean_counter_reopened r/tables/gap-counters.csv | xargs)" "0 21 10.5 31.5"
}

@test "a real sweep is three commands, and a sweep's other name for a parameter adds nothing" {
    searchbench generate --domain pancake --size 9 --count 6 --seed 1 >stacks.pancake
    searchbench run --out r --solvers 'astar,wastar:w={weight}' --sweep weight=1,1.5,3 stacks.pancake
    searchbench report r
    equals "$(column_of param_w r/tables/pancake-by-param_w.csv | xargs)" "1 1.5 3"
    equals "$(column_of mean_cost_ratio r/tables/pancake-by-param_w.csv | head -1)" 1
    equals "$(grep -c '^[0-9]' r/plots/pancake-counter_reopened-by-param_w.dat)" 3
    equals "$(find r -name '*param_weight*')" ""
}

@test "a family is the names that differ only in the value, however it is written" {
    mkdir r
    cat >r/runs.csv <<'END'
domain,corpus,instance,solver,repeat,status,wall_s,param_w,param_tie
gap,c,1,a:w=1.50+gaps,1,solved,1,1.5,
gap,c,1,a:gaps,1,solved,2,2,
gap,c,1,a:w=3,1,solved,3,3,
gap,c,1,x2-2,1,solved,4,2,
gap,c,1,x2-12,1,solved,5,12,
gap,c,1,b,1,solved,6,,new
gap,c,1,b:tie=deep,1,solved,7,,deep
END
    searchbench report r
    equals "$(points time-by-param_w)" "# a:gaps|1.5 1|2 2|# x2-{w}|2 4|12 5"
    equals "$(points time-by-param_tie)" "# b|1 6|2 7"
    contains "$(<r/plots/gap-time-by-param_tie.gp)" 'set xtics ("new" 1, "deep" 2)'
    equals "$(column_of param_tie r/tables/gap-by-param_tie.csv | xargs)" "new deep"
}

@test "means are over the same instances, and one that finishes few has none" {
    swept r 'if ((k == 1 && instance > 2) || (k == 2 && instance > 15)) status = "timeout"'
    searchbench report --no-plots r
    equals "$(column_of mean_cost r/tables/gap-by-param_w.csv | paste -sd,)" ",96,120"
    contains "$(<r/tables/gap-by-param_w.md)" "the 15 of 20 instances that all these solvers finished \
(not counting wastar:w=1.5, which finished too few)"
}

@test "any numeric column can be asked for, and an unknown one is refused with the valid ones" {
    swept r
    sed -i '1s/$/,mine,remark/; 2,$s/$/,-2.5,text/' r/runs.csv
    searchbench report --plot stored:w --plot reopened:length --plot mine:size --plot time:param_w \
        --column mine --column param_w --scatter counter_reopened r
    equals "$(sed -n 's/^set ytics (//p' r/plots/gap-memory-by-param_w.gp | grep -o '"[^"]*"' | uniq -d)" ""
    equals "$(points stored-by-param_w)" "# wastar|1.5 600|2 400|10 300|# astar|1.5 1200|10 1200"
    contains "$(points counter_reopened-by-length)" "# wastar:w=2|12 2|24 4|"
    contains "$(points mine-by-size)" "# astar|4 -2.5 -2.5 -2.5 0|5 -2.5 -2.5 -2.5 0|"
    contains "$(points scatter-wastar-w-2_3-counter_reopened)" "(20)|0 2|0 4|"
    equals "$(grep -c gap-time-by-param_w r/plots/index.md)" 1
    equals "$(tail -1 r/tables/gap-counters.csv)" "wastar:w=10,300,31.5,-2.5,10"
    equals "$(column_of mean_mine r/tables/gap-by-param_w.csv | uniq)" -2.5
    run -0 searchbench report --no-plots --plot allocations:w --plot time:rss r
    contains "$output" "no finished runs with the figures for gap-allocations-by-param_w"
    contains "$output" "no finished runs with the figures for gap-time-by-rss"
    refuses "param_w, counter_reopened, mine; not 'remark'" report --column remark r
    refuses "--plot takes time, memory," report --plot time:weight r
    refuses "--plot takes Y:X" report --plot time r
    refuses "w is a parameter" report --scatter w r
}

@test "parameters and counters read the same from a spreadsheet" {
    swept r
    cp -r r saved
    sed -E 's/,/;/g; 1s/.*/\U&/; 2,$s/;([0-9]+)\.([0-9]+);([0-9]+)$/;\1,\20;\3/; s/$/\r/' r/runs.csv >saved/runs.csv
    grep -q ';1,50;' saved/runs.csv
    searchbench report --no-plots r
    searchbench report --no-plots saved
    diff -r r/tables saved/tables
}
