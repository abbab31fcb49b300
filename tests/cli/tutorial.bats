#!/usr/bin/env bats
# Follows the manual's pages as they are written.
load helpers

# follow PAGE: runs its blocks of shell, up to a heading "A program", in a mock of the checkout.
follow() {
    ln -s "$ROOT/docs" "$ROOT/solvers" .
    awk '/^## A program/ { exit } /^```$/ { on = 0 } on; /^```sh$/ { on = 1 }' "docs/$1" >commands
    bash -euo pipefail commands
}

@test "the tutorial goes from a plugin to a sweep, its plots and its table" {
    follow tutorial.md
    while read -r file; do
        [ -s "$file" ]
    done < <(grep -oE 'paper/[a-z]+/[a-z_.-]+' docs/tutorial.md)
    equals "$(column_of status paper/runs.csv | sort | uniq -c | xargs)" "180 solved"
    equals "$(column_of bound paper/runs.csv | sort -u | xargs)" "1 1.25 1.5 2 3"
    equals "$(wc -l <paper/tables/tiles-by-param_w.csv)" 10
    equals "$(column_of counter_cutoffs edited/runs.csv | sort)" \
        "$(column_of counter_cutoffs paper/runs.csv | grep . | sort)"
    [ -s both/report.html ]
}

@test "a plugin's heuristic has its table in the columns of the built-in ones" {
    follow adding-a-solver.md
    equals "$(column_of table_bytes heuristics/runs.csv | sort | uniq -c | xargs)" "10 0 10 64"
    equals "$(column_of table_s heuristics/runs.csv | sort -u | wc -l)" 2
}
