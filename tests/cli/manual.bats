#!/usr/bin/env bats
# Follows the manual's pages as they are written.
load helpers

# follow PAGE: in a mock of the checkout, without the commands that need an installation or Slurm.
follow() {
    ln -s "$ROOT/docs" "$ROOT/solvers" .
    "$ROOT/scripts/follow-page" "docs/$1" 'PREFIX|slurm'
    # Each file that the page names or shows has been made.
    while read -r file; do
        [[ -n $(find . -path "*/${file#pictures/}" -size +0) ]]
    done < <(grep -oE '\b(pictures|(paper|mine|paths|first)(/[a-z]+)?)/[a-z_-]+\.[a-z]+' "docs/$1")
}

statuses() {
    column_of status "$1/runs.csv" | sort | uniq -c | xargs
}

@test "a first comparison" {
    follow first-comparison.md
    equals "$(statuses first)" "600 solved"
    [ -s second/plots/gap-growth-size-time.pdf ]
}

@test "plots for a paper: a sweep, with the table that the page shows" {
    follow plots-for-a-paper.md
    equals "$(statuses paper)" "270 solved"
    equals "$(column_of bound paper/runs.csv | sort -u | xargs)" "1 1.25 1.5 2 3"
    contains "$(<docs/plots-for-a-paper.md)" "$(grep '^|' paper/tables/tiles-mean-expanded-by-param_w.md)"
}

@test "a memory test" {
    skip_if_sanitized "it compares jemalloc's settings"
    follow stress.md
    equals "$(column_of stopped_by memory/tables/slider-answer.csv | uniq -c | xargs)" "8 memout"
}

@test "the tutorial takes a C++ plugin to a table and an anytime plot, on heavy tiles and a map" {
    follow tutorial.md
    equals "$(column_of solver paths/tables/grid-anytime.csv | sort | xargs)" \
        "arastar awastar beam:by=d ees:w=3 wastar:w=3"
    equals "$(grep -c '^tiles,.*,awastar:manhattan,' mine/solutions.csv)" \
        "$(grep -c '^tiles,.*,awastar:manhattan,' edited/solutions.csv)"
    equals "$(grep -c '^grid,.*,awastar,1,solved' paths/runs.csv)" 20
    [ -s both/tables/tiles-builds.csv ]
}

@test "a puzzle in text and in C" {
    follow adding-a-puzzle.md
    equals "$(statuses text), $(statuses plain)" "60 solved, 60 solved"
}

@test "shards without Slurm" {
    follow cluster.md
    equals "$(column_of status whole/runs.csv | grep -c solv)" 200
}

@test "a plugin's heuristic has its table in the columns of the built-in ones" {
    follow adding-a-solver.md
    equals "$(column_of table_bytes heuristics/runs.csv | sort | uniq -c | xargs)" "10 0 10 64"
    equals "$(column_of table_s heuristics/runs.csv | sort -u | wc -l)" 2
}

@test "every link of the manual leads to a file, and to a heading in it" {
    cd "$ROOT"
    while IFS=: read -r page link; do
        link=${link#](}
        file=$(dirname "$page")/${link%%#*}
        [[ $link != \#* ]] || file=$page
        echo "$page: $link"
        [[ -e $file ]]
        [[ $link != *#* ]] || sed -n 's/^#\+ //p' "$file" | tr 'A-Z ' 'a-z-' | tr -d '`:,.*' | grep -qx -- "${link#*#}"
    done < <(grep -o ']([^):]*)' README.md docs/*.md instances/README.md | tr -d ')')
}
