#!/usr/bin/env bats
# One report over several folders, and its links to what the folders keep.
# shellcheck disable=SC2154 # bats' `run` sets stderr.
load helpers
load made_up

# only DIR SOLVER [AWK]: a folder that planned and holds only the runs of slow, under another name.
only() {
    made_up "$1" "skip = !slow; solver = \"$2\"; ${3:-}"
    edit_manifest "$1" ".plan.solvers = [{name: \"$2\", domains: [\"gap\"]}]"
}

@test "corpora are joined by their contents, whatever their names" {
    made_up a
    only b mine 'corpus = "copy.gap"; wall /= 8'
    edit_manifest b '.plan.corpora[0] += {name: "copy.gap", digest: "answers", instances_digest: "aaaa"}'
    run -0 --separate-stderr searchbench report --no-plots a b --out both
    equals "$stderr" ""
    contains "$output" "mine is fastest. Next is quick, which needs 2.00×"
    equals "$(column_of corpus both/tables/winners.csv)" a.gap
    equals "$(ls a)" $'manifest.json\nruns.csv'
}

@test "solvers of one name stay apart, and differences between the folders are said" {
    made_up x/run
    only y/run slow 'wall /= 2'
    edit_manifest y/run '.build.commit = "2222" | .machine.cpu = "Other" | .plan.limits.time_s = 5'
    run -0 --separate-stderr searchbench report --no-plots x/run y/run/ --out both --baseline 'slow (y/run)'
    equals "$(cut -d, -f 1,4 both/tables/gap-summary.csv | tail -n +2 | paste -sd'|')" \
        "quick,0.5|slow (y/run),1|slow (x/run),2"
    for what in "the build" "the processor" --time-limit; do
        contains "$stderr" "the folders differ in $what"
        contains "$(<both/report.html)" "the folders differ in $what"
    done
    equals "$(grep -c '<pre>' both/report.html)" 2
    searchbench report --no-plots x/run y/run --out both --solver slow
    equals "$(wc -l <both/tables/gap-summary.csv)" 3
    refuses "could be 'slow (x/run)' or 'slow (y/run)'" report x/run y/run --out both --baseline slow
}

@test "corpora of one name with other contents stay apart" {
    made_up a
    only b mine 'moves++'
    edit_manifest b '.plan.corpora[0].digest = "bbbb"'
    run -0 searchbench report --no-plots a b --out both
    contains "${lines[0]}" "No run is wrong"
    contains "$output" "the ranking covers only the instances that every solver ran"
    equals "$(cut -d, -f 2,4 both/tables/winners.csv | tail -n +2 | paste -sd'|')" "a.gap (a),quick|a.gap (b),mine"
}

@test "the judge sees the rows of all folders" {
    made_up a
    only b mine 'wall /= 8; moves += instance == 7'
    run -0 searchbench report --no-plots b a --out both
    contains "$output" "quick is fastest"
    contains "$(<both/tables/faults.csv)" "7,mine,1,wrong,answered 18 but slow has a replayed solution of 17"
}

@test "two sweeps give a line each, and two stress tests their own traces" {
    swept a
    swept b 'wall *= 2'
    searchbench report a b --out both
    equals "$(grep '#' both/plots/gap-time-by-param_w.dat | xargs)" "# wastar (a) # wastar (b)"
    cp -r "$ROOT/tests/fixtures/format-1/stress" c
    cp -r c d
    run -0 searchbench report --no-plots c d --out both
    contains "$output" "at step-06.gap, size 10: packed-bfs (c), packed-bfs (d)."
    equals "$(grep -c '^packed-bfs (.),2097152,' both/tables/gap-fragmentation.csv)" 2
}

@test "several folders need --out, and each must be another" {
    made_up a
    refuses "needs --out" report a a
    refuses "a and ./a/ are the same folder" report a ./a/ --out both
    refuses "nowhere/runs.csv" report a nowhere --out both
    [ ! -e both ]
}

@test "the links of a real run lead to what the program printed" {
    searchbench generate --domain gap --size 4 --count 1 --seed 1 >deals.gap
    run -1 searchbench run --out r --solvers 'bad/x,late' --time-limit 2 deals.gap \
        --external 'bad/x=echo oops >&2; exit 3' --external 'late=echo begun; sleep 20'
    searchbench report --no-plots r --out elsewhere
    equals "$(<"elsewhere/$(sed -n '2s/.*,//p' elsewhere/tables/faults.csv)stderr.txt")" oops
    equals "$(<"elsewhere/$(column_of kept elsewhere/tables/kept.csv)stdout.txt")" begun
}

@test "kept output is linked from wherever the report is, whatever its name" {
    local folder='my: results #1'
    made_up "$folder" 'if (row < 3) { kept = "kept/a %?&é-" row; status = row == 1 ? "timeout" : "crashed" }'
    mkdir -p "$folder/kept/a %?&é-"{0,1} deep/er
    searchbench report --no-plots "$folder"
    equals "$(column_of kept "$folder/tables/faults.csv" | tail -1)" missing
    equals "$(tail -n +2 "$folder/tables/kept.csv")" "gap,a.gap,2,quick,1,timeout,kept/a %?&é-1/"
    ln -s deep/er link
    searchbench report --no-plots "$folder" --out link/out
    need_browser
    links='one("#kept").open = true; frames().then(() => all("#kept a:not([download])").map((link) => link.getAttribute("href")))'
    equals "$(browse link/out/report.html "$links")" '../../../my%3A%20results%20%231/kept/a%20%25%3F%26%C3%A9-1/'
    cp -r "$folder" copy
    equals "$(browse copy/report.html "$links")" 'kept/a%20%25%3F%26%C3%A9-1/'
}

@test "two builds of a solver open the report with their paired ratio" {
    made_up old
    made_up new 'wall /= 2; if (instance > 15) corpus = "b.gap"'
    run -0 searchbench report --no-plots old new --out both
    equals "${lines[2]}" "  slow (new) needs 0.500× [0.500, 0.500] the time and 1.00× [1.00, 1.00] the memory of slow (old), over 15 instances that both finished."
    equals "$(column_of median_time_s both/tables/gap-summary.csv | xargs)" "0.004 0.008 0.016 0.032"
}
