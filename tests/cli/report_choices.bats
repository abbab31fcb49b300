#!/usr/bin/env bats
# The options of `report` that choose, name and order what it shows.
# shellcheck disable=SC2154 # bats' `run` sets stderr.
load helpers
load made_up

# mentions WORD FOLDER: the files of a report that hold the word, also among those that its page carries.
mentions() {
    { carried "$2/report.html" && sed '/^<script id="archive"/,$d' "$2/report.html"; } >page.txt
    grep -rlia --exclude='*.png' --exclude='*.pdf' "$1" "$2"/{.report-files,plots,tables} page.txt
    find "$2" -iname "*$1*"
}

@test "solvers are chosen by a list or left out, and the report says so" {
    crowd r 4 5
    run -0 searchbench report --no-plots --solvers 'student-3, student-1' --solver student-4 --exclude student-4 r --out a
    contains "$output" "This report is filtered: it shows only the runs of student-1, student-3."
    contains "$(<a/report.html)" "This report is filtered"
    searchbench report --no-plots --exclude student-2,student-4 r --out b
    diff -r a/tables b/tables
    run -0 searchbench report --no-plots r
    [[ $output != *filtered* ]]
    refuses "--exclude: no solver is named 'student-9'" report --exclude student-9 r
    refuses "one is empty" report --solvers student-1, r
}

@test "a corpus is chosen with or without its extension" {
    crowd r 2 5 gap tiles
    run -0 searchbench report --no-plots --corpus deals-5.gap --corpus deals-7 r
    contains "$output" "only the runs on deals-5.gap, deals-7.gap, deals-7.tiles."
    equals "$(column_of corpus r/tables/winners.csv | xargs)" "deals-5.gap deals-7.gap deals-7.tiles"
    equals "$(column_of finished r/tables/tiles-summary.csv | xargs)" "5 5"
    searchbench report --no-plots --corpus deals-5.gap r
    equals "$(find r -name 'tiles-*')" ""
    refuses "--corpus takes deals-5.gap, deals-5.tiles, deals-7.gap, deals-7.tiles; not 'deals'" report --corpus deals r
}

@test "a report for one student holds nothing of the others, though it replaces one that did" {
    searchbench generate --domain gap --size 4 --count 6 --seed 1 >deals.gap
    run -1 searchbench run --out r --solvers 'ann,zed-{who}' --sweep who=yolanda,xerxes deals.gap \
        --external 'ann=echo -1' --external 'zed-{who}=searchbench solve --domain gap # {who} is a secret'
    made_up zedfolder 'solver = "zed" solver; skip = instance > 2'
    searchbench report r zedfolder --out out --plot time:who
    [[ -n $(mentions 'zed-\|zedq\|zeds\|zedf' out) ]]
    echo mine >out/plots/mine.gp
    run -0 searchbench report r zedfolder --out out --solver ann
    contains "$output" "out/plots holds 1 other file"
    contains "$(<out/report.html)" "echo -1"
    [[ $output != *zed* ]]
    equals "$(mentions 'zed-\|zedq\|zeds\|zedf' out)$(mentions secret out)$(mentions yolanda out)$(<out/plots/mine.gp)" mine
    searchbench report r --out out --solver zed-xerxes --plot time:who
    equals "$(mentions yolanda out)" ""
}

@test "a note that the judge wrote during the run does not name a solver that is left out" {
    made_up r 'if (row == 0) { status = "wrong"; note = "answered 12 but slow has a replayed solution of 11" }'
    searchbench report --no-plots --solver quick r
    equals "$(column_of note r/tables/faults.csv)" "answered 12 but another solver has a replayed solution of 11"
}

@test "plots that are not drawn again stay, unless the report is filtered" {
    made_up r
    searchbench report r
    searchbench report --no-plots r
    [ -s r/plots/gap-scatter-slow-time.pdf ]
    printf '%s\n' runs.csv plots/../runs.csv >>r/.report-files
    searchbench report --no-plots --solver quick r
    equals "$(ls r/plots)" ""
    [ -s r/runs.csv ]
}

@test "a title, names and an order change what is shown, and not who wins" {
    swept r
    run -0 searchbench report r --title 'Weights & <costs>' --name 'astar=A*' --name 'wastar:w=2=WA* (w=2)' \
        --name wastar=Weighted --order wastar:w=10,astar --baseline wastar:w=2
    contains "$output" "Of the optimal solvers, A* finishes 20 of 20"
    contains "$(<r/report.html)" "<title>Weights &amp; &lt;costs&gt;</title>"
    equals "$(column_of solver r/tables/gap-summary.csv | paste -sd'|')" "Weighted (w=10)|A*|WA* (w=2)|Weighted (w=1.5)"
    equals "$(grep '#' r/plots/gap-cactus-time.dat | head -2 | paste -sd'|')" "# Weighted (w=10)|# A*"
    equals "$(grep '#' r/plots/gap-time-by-param_w.dat)" "# Weighted"
    refuses "--name takes SOLVER=TEXT" report r --name idastar=IDA
    refuses "--name takes SOLVER=TEXT" report r --name astar=
    refuses "two solvers of gap as 'astar'" report r --name wastar:w=2=astar
    refuses "--order: no solver is named 'best'" report r --order best
}

@test "runs that reached a limit are counted at the top, and listed" {
    made_up r 'if (slow && (instance > 15 || instance == 9)) status = "timeout"; if (row == 0) status = "memout"'
    run -0 searchbench report --no-plots r
    equals "${lines[1]}" "19 of 120 runs reached a limit: 18 timeouts and 1 memout."
    contains "$(<r/report.html)" "${lines[1]}"
    equals "$(tail -n +2 r/tables/unfinished.csv)" $'slow,a.gap,timeout,18,6,"9, 16–20",\nquick,a.gap,memout,1,1,1,'
}

@test "a stress test's report ranks nobody on time" {
    cp -r "$ROOT/tests/fixtures/format-1/stress" r
    run -0 searchbench report r
    run -1 grep -iE 'leads on|on time|time ratio|profile of time|against time|noise between' r/report.html - <<<"$output"
    equals "$(column_of best r/tables/winners.csv | xargs)$(column_of time_ratio r/tables/gap-summary.csv | xargs)" ""
}

@test "the lines of a stress test's reach stay inside their plot" {
    cp -r "$ROOT/tests/fixtures/format-1/stress" r
    searchbench report r
    plot=$(find r/plots -name '*-reach.dat' | head -1)
    marks=$(grep -c '^[0-9#]' "$plot") # The key has one for each solver.
    equals "$(grep -o "<use[^>]*translate" "${plot%.dat}.svg" | wc -l)" "$marks"
}

@test "the disk that runs held is shown if any held some" {
    made_up r
    sed -i '1s/$/,disk_bytes,disk_read_bytes,disk_written_bytes/; /slow/s/$/,4096,8192,9216/; /quick/s/$/,,,/' r/runs.csv
    run -0 searchbench report r
    [[ $output == *"4.00 KiB"*"8.00 KiB"*"9.00 KiB"* ]]
    contains "$(<r/report.html)" "4.00 KiB on disk"
    equals "$(column_of mean_disk_bytes r/tables/gap-counters.csv | xargs)" 4096
    [ -s r/plots/gap-cactus-disk_bytes.pdf ]
    searchbench report --solver quick r
    equals "$(find r -name '*disk*')" ""
}
