#!/usr/bin/env bats
# What `report` says and writes.
# shellcheck disable=SC2154 # bats' `run` sets stderr.
load helpers
load made_up

@test "it leads with the winner, and the tables hold the right figures" {
    made_up r 'if (slow && instance > 15) status = "timeout"'
    run -0 --separate-stderr searchbench report --no-plots r
    equals "$stderr" ""
    contains "$output" "quick finishes most: 20 of 20 instances. Next is slow, with 15."
    contains "$output" "quick is fastest. Next is slow, which needs 4.00× [4.00, 4.00] the time over 15 instances that both finished."
    contains "$(<r/report.html)" "quick is fastest"
    equals "$(tail -n 1 r/tables/gap-summary.csv)" "slow,15,0.042,4,4,4,15,21000,2,2,2,15"
    equals "$(column_of timeout r/tables/gap-coverage.csv | xargs)" "0 5"
    equals "$(column_of bytes_per_state r/tables/gap-effort.csv | xargs)" "10 20"
    equals "$(tail -n 1 r/tables/gap-instances-time.csv)" "a.gap,20,6,30,0.02,timeout"
    contains "$(<r/tables/gap-summary.md)" "over the 20 of 20 instances that quick finished"
    contains "$(<r/tables/gap-summary.tex)" "slow & 15 & 42.0 ms & 4.00"
}

@test "each corpus has its own winner" {
    made_up r 'if (instance > 10) { corpus = "b.gap"; if (slow) wall /= 8 }'
    searchbench report --no-plots r
    equals "$(column_of best r/tables/winners.csv | xargs)" "quick slow"
}

@test "options choose the baseline, the solvers, the clock and the folder" {
    made_up r 'if (slow) cpu /= 2'
    searchbench report --no-plots --baseline slow --cpu-time --out deep/er r
    equals "$(column_of time_ratio deep/er/tables/gap-summary.csv | xargs)" "0.5 1"
    [ ! -e r/report.html ]
    searchbench report --no-plots --solver slow r
    equals "$(column_of solver r/tables/gap-summary.csv)" slow
    refuses "named 'fast'" report --baseline fast r
    refuses "named 'fast'" report --solver slow --solver fast r
    refuses "no runs of the chosen solvers" report --solver fast r
    refuses "--scatter takes" report --scatter colour r
}

@test "it warns where the figures could mislead" {
    warns() {
        made_up r "$1"
        run -0 --separate-stderr searchbench report --no-plots r
        contains "$stderr" "$2"
        contains "$(<r/report.html)" "$2"
    }
    warns 'if (slow) wall /= 3.9; wall *= 1 + repeat / 5' "noise between repeats swamps"
    warns 'cpu = wall = int(wall * 200) / 200' "cannot resolve times under 100 ms"
    warns 'wall /= 1e5' "cannot resolve times under 1 µs"
    warns 'skip = repeat > 1' "holds 40 of the 120 runs"
    warns 'skip = repeat > 1' "timed each run once"
    warns 'if (!slow) h = 40' "not admissible: quick"
    warns 'if (row == 0) solver = "Quick"' "solver 'Quick' that manifest.json does not list"
    warns 'if (slow) { rss = bytes; bytes = "" }' "not counted bytes: slow"
    warns 'if (row == 0) status = "timeout"' "counts as unfinished: quick"
}

@test "every plot comes in three formats, and its script draws it again" {
    made_up r 'if (slow && instance == 20) status = "memout"; rss = bytes + 4096'
    run -0 --separate-stderr env LC_ALL=C searchbench report r
    equals "$stderr" ""
    local plots=(cactus-{time,memory,rss} profile-{time,memory} scatter-slow-time memory-states
        bytes-per-state heuristic growth-{length-time,size-time,size-memory})
    for plot in "${plots[@]}"; do
        grep -q '</svg>' "r/plots/gap-$plot.svg"
        grep -q PNG "r/plots/gap-$plot.png"
        grep -q %PDF "r/plots/gap-$plot.pdf"
    done
    equals "$(grep -c '^- ' r/plots/index.md)" "$(find r/plots -name '*.pdf' | wc -l)"
    contains "$(sed '/^## Time/q' r/plots/index.md)" "[gap-cactus-time](gap-cactus-time.pdf)"
    cp -r r first
    sleep 1 # A PDF would tell the time to the second.
    searchbench report r
    diff -r first r
    run -1 grep -E '(src|href)="[^d#]' r/report.html
    contains "$(<r/plots/gap-cactus-time.dat)" $'0.019 19\n0.02 20\n'
    contains "$(<r/plots/gap-scatter-slow-time.svg)" "unfinished (1)"
    # slow is first in the plan, so it has the first colour wherever it ranks.
    contains "$(<r/plots/gap-cactus-time.gp)" "colour[2] = '#332288'"
    contains "$(<r/plots/gap-scatter-slow-time.gp)" "colour[1] = '#332288'"

    mkdir copy
    cp r/plots/gap-heuristic.{gp,dat} copy
    (cd copy && LC_ALL=C.UTF-8 gnuplot gap-heuristic.gp)
    cmp copy/gap-heuristic.svg r/plots/gap-heuristic.svg
}

@test "one run, none finished, and extreme figures and names all give a report" {
    for rows in 'skip = row > 0' 'status = "timeout"' 'wall = cpu = bytes = states = 0' \
        'wall = row ? 1e-9 : 8e18; if (slow) solver = sprintf("%5000d.", 1); gsub(/ /, "x", solver)'; do
        made_up r "$rows"
        run -0 searchbench report r
        [[ $output != *nan* && $output != *'.gp"'* ]]
    done
}

@test "a file that a spreadsheet has sorted and saved gives the same tables" {
    made_up r 'wall *= 1 + row % 7 / 100'
    cp -r r saved
    {
        printf '\xef\xbb\xbf'
        { head -n 1 r/runs.csv && tail -n +2 r/runs.csv | sort -r; } |
            awk -F, '{ sub(/\./, ",", $12); for (i = NF; i > 0; i--) printf "%s;", $i; print "mine\r" }'
    } >saved/runs.csv
    searchbench report --no-plots r
    searchbench report --no-plots saved
    diff -r r/tables saved/tables
}

@test "bad folders are refused before anything is written" {
    refuses "nowhere/runs.csv: No such file" report nowhere
    made_up r 'if (row == 7) status = "great"'
    refuses "r/runs.csv:9: unknown status 'great'" report r
    made_up r 'if (row == 7) instance = 1'
    refuses "r/runs.csv:9: this run is also on line 2" report r
    made_up r 'skip = 1'
    refuses "holds no runs" report r
    made_up r
    edit_manifest r '.format = 2'
    refuses "format 2 needs a later searchbench" report r
    echo '{"format": ' >r/manifest.json
    refuses "r/manifest.json:2:" report r
    equals "$(ls r)" $'manifest.json\nruns.csv'
}

@test "a torn last row is named and left out" {
    made_up r
    truncate -s -20 r/runs.csv
    run -0 searchbench report --no-plots r
    contains "$output" "r/runs.csv:121: the last row was cut short"
    contains "$output" "holds 119 of the 120 runs"
}

@test "a long experiment gives a thinned plot and a whole CSV file" {
    mkdir r
    {
        echo domain,corpus,instance,solver,repeat,status,wall_s
        seq 5000 | sed 's/.*/gap,a.gap,&,x,1,solved,&/'
    } >r/runs.csv
    searchbench report r
    equals "$(wc -l <r/tables/gap-instances-time.csv)" 5001
    contains "$(<r/plots/gap-cactus-time.dat)" "of 5001 points"
    contains "$(<r/plots/gap-cactus-time.dat)" " 5000"
}
