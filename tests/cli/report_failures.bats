#!/usr/bin/env bats
# What `report` says and leaves behind when it cannot finish, and how much memory it needs.
# shellcheck disable=SC2154,SC2016 # bats' `run` sets stderr; the scripts expand their own words.
load helpers
load made_up

setup() {
    enter_scratch
    made_up r
}

# stand_in SCRIPT: a gnuplot of the test's own, first on the path.
stand_in() {
    mkdir -p bin
    printf '#!/bin/bash\n%s\n' "$1" >bin/gnuplot
    chmod +x bin/gnuplot
    PATH=$PWD/bin:$PATH
}

# many_rows COUNT: one solver, so that each row is an instance too.
many_rows() {
    awk -v count="$1" 'BEGIN {
        print "domain,corpus,instance,solver,repeat,status,length,expanded,stored,wall_s,cpu_s,peak_bytes"
        for (i = 1; i <= count; i++)
            printf "gap,a.gap,%d,x,1,solved,%d,%d,%d,%.9f,%.9f,%d\n", i, i % 50, 1e6 * rand(),
                1e6 * rand(), rand(), rand(), 1e8 * rand()
    }' >r/runs.csv
}

@test "without gnuplot it says how to install it, and writes the rest" {
    run -1 --separate-stderr env PATH=/nowhere "$SEARCHBENCH" report r
    contains "$stderr" "apt-get install gnuplot-nox"
    [ -s r/tables/gap-summary.tex ]
    contains "$(<r/report.html)" "There are no files of plots"
}

@test "a failure of gnuplot is told in its own words, and leaves no torn picture" {
    stand_in 'echo "<svg" >gap-cactus-time.svg; echo "line 3: unknown terminal pdfcairo" >&2; exit 1'
    run -1 --separate-stderr searchbench report r
    contains "$stderr" "gnuplot: line 3: unknown terminal pdfcairo"
    [[ $stderr != *version* && ! -e r/plots/gap-cactus-time.svg ]]
    equals "$(tail -1 r/report.html)" "</html>"
    stand_in 'echo "<svg" >gap-overview.svg'
    run -1 --separate-stderr searchbench report r
    contains "$stderr" "gap-overview.svg: gnuplot did not write all of this"
}

@test "a signal ends gnuplot too, and the earlier page stays whole" {
    searchbench report --no-plots r
    cp r/report.html earlier.html
    for signal in INT TERM KILL; do
        stand_in "echo \$\$ >>../../pids; kill -$signal \$PPID; exec sleep 60"
        run timeout 20 env --default-signal searchbench report r
        equals "$status" $((128 + $(kill -l $signal)))
        cmp r/report.html earlier.html
    done
    timeout 10 bash -c 'while ps -o stat= -p "$(xargs <pids)" | grep -q "^[^Z]"; do sleep 0.05; done'
    equals "$(find r -name '*.part')" ""
}

@test "a page that cannot be written leaves the earlier one" {
    searchbench report --no-plots r
    cp r/report.html earlier.html
    run -1 bash -c 'ulimit -f 8; searchbench report --no-plots r'
    contains "$output" "r/report.html: cannot write: File too large"
    cmp r/report.html earlier.html
    equals "$(find r -name '*.part')" ""
}

@test "a row takes at most 150 bytes, and running out of memory is explained" {
    skip_if_sanitized "the sanitizers need far more memory"
    "${CC:-cc}" -D_GNU_SOURCE "$ROOT/bench/stopwatch/stopwatch.c" -o stopwatch
    ./stopwatch few 'searchbench report --no-plots r'
    many_rows 300000
    ./stopwatch many 'searchbench report r'
    local kib=$(($(cut -d' ' -f 3 many) - $(cut -d' ' -f 3 few)))
    ((kib > 0 && kib * 1024 / 300000 <= 150))

    local limit=8000
    until bash -c "ulimit -v $limit; searchbench list" &>/dev/null; do limit=$((limit + 2000)); done
    run ! bash -c "ulimit -v $((limit + 8000)); searchbench report --no-plots r"
    contains "$output" "rows of runs.csv read. Each needs up to 150 bytes"
}
