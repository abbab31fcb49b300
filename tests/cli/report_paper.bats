#!/usr/bin/env bats
# The tables and plots that `report` makes for a paper.
# shellcheck disable=SC2154,SC2016 # bats sets stderr, and LaTeX has dollars.
load helpers
load made_up

# typeset CLASS_OPTIONS PREAMBLE TABLE...: fails if anything overflows its column or its page.
typeset_tables() {
    {
        printf '\\documentclass[%s]{article}%s\\begin{document}\n' "$1" "$2"
        printf '\\input{%s}\n\n' "${@:3}"
        printf '\\end{document}\n'
    } >paper.tex
    pdflatex -halt-on-error -interaction nonstopmode paper.tex >latex.out || { tail -30 latex.out && false; }
    run -1 grep -A 2 Overfull paper.log
}

@test "a table has a row for each corpus, the best in bold, and marks for unfinished runs" {
    made_up r 'if (instance > 16) { corpus = "b.gap"; if (slow) states /= 2 }
        if (slow && instance == 20) status = "timeout"'
    run -0 searchbench report --no-plots r --table mean:expanded --table median:time,total:stored,geomean:cost --over own
    equals "$(<r/tables/gap-mean-expanded-by-corpus.csv)" "corpus,instances,quick,quick_unfinished,slow,slow_unfinished
a.gap,16,850,0,850,0
b.gap,4,1850,0,900,1"
    contains "$(<r/tables/gap-mean-expanded-by-corpus.tex)" 'b.gap & 4 & \textbf{1.85k} & 900 ($\dagger$1)'
    contains "$(<r/tables/gap-mean-expanded-by-corpus.md)" '| b.gap | 4 | **1.85k** | 900 (†1) |'
    equals "$(tail -3 r/tables/gap-median-time-total-stored-geomean-cost-by-corpus.csv)" "b.gap,median time,4,0.0185,0,0.072,1
b.gap,total states stored,4,7400,0,2700,1
b.gap,geometric mean of cost,4,28.4780509,0,27.9880902,1"
    contains "$output" "18.5 ms"
    searchbench report --no-plots r --table mean:expanded
    contains "$(<r/tables/gap-mean-expanded-by-corpus.md)" '| b.gap | 3 of 4 | 1.80k | **900 (†1)** |'
    refuses "--over takes common or own" report r --over all
}

@test "a wrong solver is never bold" {
    made_up r 'if (!slow && instance == 20) status = "wrong"'
    searchbench report --no-plots r
    contains "$(<r/tables/gap-mean-time-by-corpus.md)" "| a.gap | 19 of 20 | **40.0 ms** | 10.0 ms (†1) |"
}

@test "rows may be sizes or a parameter's values" {
    swept r
    searchbench report --no-plots r --table mean:reopened --by w --by size --name wastar='WA*'
    equals "$(xargs <r/tables/gap-mean-counter_reopened-by-param_w.csv)" \
        "param_w,instances,WA*,WA*_unfinished,astar,astar_unfinished 1.5,20,10.5,0,0,0 2,20,21,0,0,0 10,20,31.5,0,0,0"
    equals "$(cut -d, -f 1,2,5 r/tables/gap-mean-counter_reopened-by-size.csv | xargs)" \
        "size,instances,WA* (w=2) 4,6,21 5,7,20 6,7,22"
    refuses "--table takes mean, median, geomean or total" report r --table average:time
    refuses "--table takes time, memory" report r --table mean:colour
    refuses "w is a parameter; try --by" report r --table mean:w
    refuses "--by takes corpus, size or a parameter" report r --by expanded
    swept r 'status = "timeout"'
    run -0 searchbench report --no-plots r --table mean:stored
    contains "$output" "no finished runs with the figures for gap-mean-stored-by-corpus"
}

@test "every table fits a plain article and a column of two" {
    command -v pdflatex >/dev/null || skip "pdflatex is not installed"
    crowd many 14 40
    sed -i "s/student-2,/$(printf 'W%.0s' {1..40}),/; s/student-3,/widastar:linear-conflict+w=1.25@jemalloc,/
        /,1,student-5,/s/solved/crashed/; /,[0-9]*[13579],student-6,/s/solved/timeout/" many/runs.csv
    swept weights
    cp -r "$ROOT/tests/fixtures/format-1/stress" .
    for folder in many weights stress; do
        searchbench report --no-plots $folder --table mean:expanded,total:time
    done
    mapfile -t tables < <(find . -name '*.tex' ! -name all.tex)
    typeset_tables 10pt '' "${tables[@]}"
    typeset_tables 12pt,twocolumn '\usepackage{booktabs,array}' "${tables[@]}"
    typeset_tables twocolumn '' "${tables[@]}"

    # A table that is split loses no column, and repeats the names.
    typeset_tables twocolumn '' weights/tables/winners-bounded.tex
    command -v pdftotext >/dev/null || skip "pdftotext is not installed"
    text=$(pdftotext -layout paper.pdf -)
    for title in Instances Fastest 'Its time' 'Least memory' 'Its memory'; do
        equals "$(grep -c "$title" <<<"$text")" 1
    done
    (($(grep -c 'gap *a.gap' <<<"$text") > 1))
}

@test "plots for a paper fit its column, with text of 8 pt and a dash or marker for each colour" {
    { command -v pdflatex && command -v pdftohtml; } >/dev/null || skip "pdflatex or poppler is not installed"
    swept r 'if (k == 3) solver = "wastar:linear-conflict+w=10+tie=deepest-first@jemalloc"; size = 4'
    searchbench report --paper r
    {
        printf '%s\n' '\usepackage{graphicx}\setlength{\textwidth}{6.85in}\setlength{\columnsep}{.25in}' >preamble
        for plot in r/plots/*.pdf; do
            printf '\\noindent\\includegraphics{%s}\n\n' "$plot"
        done
    } >figures.tex
    typeset_tables twocolumn "$(<preamble)" figures.tex
    typeset_tables 10pt '\usepackage{graphicx}' figures.tex
    for plot in r/plots/gap-{overview,cactus-time,time-cost,scatter-*_4-time}.pdf; do
        pdftohtml -xml -zoom 3 -stdout "$plot" >text.xml
        equals "$(sed -n 's/.*<fontspec.* size="\([0-9]*\)".*/\1/p' text.xml | sort -u)" 24
        run -1 grep -E '(top|left)="-' text.xml
    done
    contains "$(pdftotext r/plots/gap-cactus-time.pdf - | tr -d '\n')" "wastar:linear-conflict+w=10+tie=deepest-first@jemalloc"
    equals "$(grep -o 'marker\[.*; stride' r/plots/gap-cactus-time.gp | tail -4 | tr -dc '0-9 \n' | awk '{ print $2; print "d" $4 }' | sort -u | wc -l)" 8
}

@test "a size plot shows quartiles and unfinished runs, and joins only corpora that are alike" {
    # a.gap is split into deal-4, deal-5 and deal-6.
    made_up r 'corpus = "deal-" size ".gap"; if (slow && size == 6 && instance > 5) status = "timeout"'
    searchbench report r
    mapfile -t data < <(sed -n '/# slow/,$p' r/plots/gap-growth-size-time.dat)
    edge=$(sed -n 's/^edge = //p' r/plots/gap-growth-size-time.gp)
    equals "$(printf '%s|' "${data[@]:1:3}")" "4 0.042 0.024 0.06 0|5 0.04 0.016 0.064 0|6 $edge 0.02 $edge 5|"
    sed -i 's/deal-6/walk-6/' r/runs.csv
    searchbench report r
    contains "$(<r/plots/gap-growth-size-time.gp)" 'set xtics ("deal-4" 1, "deal-5" 2, "walk-6" 3)'
    equals "$(sed -n 2,5p r/plots/gap-growth-size-time.dat | cut -c 1 | paste -sd'|')" "1|2||3"
}
