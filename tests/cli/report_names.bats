#!/usr/bin/env bats
# Users' names stay text in everything that `report` writes.
# shellcheck disable=SC2016 # The names hold what a shell would expand.
load helpers

setup_file() {
    export FOLDER=$BATS_FILE_TMPDIR/r
    mkdir "$FOLDER"
    local place=0 name
    {
        echo domain,corpus,instance,solver,repeat,status,length,size,stored,wall_s,peak_bytes
        while IFS= read -r name; do
            place=$((place + 1))
            for instance in 1 2; do
                printf '../<i>_%%,"%s",%d,"%s",1,solved,5,%d,10,%d,100\n' 'c"",`x`%s' "$instance" \
                    "${name//\"/\"\"}" "$instance" $((place * instance))
            done
        done <<'END'
=1+1
a,b "c"
`touch ran`';system('touch ran') #@name\
<script>document.title='ran'</script>]]>
[a_b]^{c} & 100% $x~|*--
größe-λ-ą-日本𓀀
END
    } >"$FOLDER/runs.csv"
    searchbench report "$FOLDER" >"$FOLDER/output" 2>&1
}

@test "files stay in the folder, and gnuplot runs nothing" {
    equals "$(ls "$BATS_FILE_TMPDIR")" r
    equals "$(find "$FOLDER" -name ran)" ""
    run -1 grep -F '.gp"' "$FOLDER/output"
}

@test "in plots" {
    local plot
    plot=$(<"$FOLDER/plots/i-_1-cactus-time.svg")
    contains "$plot" "\`touch ran\`';system('touch ran') #@name\\<"
    contains "$plot" "&lt;script>document.title='ran'&lt;/script>]]"
    contains "$plot" '[a_b]^{c} &amp; 100% $x~|*--<'
    contains "$plot" "größe-λ-ą-日本𓀀"
    [[ $plot != *']]>'* ]]
}

@test "in every place of a plot's script" {
    # shellcheck disable=SC1003 # A name ends in a backslash.
    local names=("astar''" "'''" "'a" '\0471\n\t' 'a\' '"\"#' '%s%n%' '@a{/b}_c^d' '\U+221E' "';" '$x $0')
    local name quoted
    mkdir r
    echo domain,corpus,instance,solver,repeat,status,wall_s,param_k >r/runs.csv
    for name in "${names[@]}"; do
        quoted=${name//\"/\"\"}
        printf '"p%s",c,1,"s %s",1,solved,1,"%s"\n' "''" "$quoted" "$quoted"
    done >>r/runs.csv
    run -0 --separate-stderr searchbench report r
    # shellcheck disable=SC2154 # bats' `run` sets it.
    [[ $stderr != *gnuplot* ]]
    for name in "${names[@]}"; do
        contains "$(<r/plots/p-_1-cactus-time.svg)" ">s $name<"
        contains "$(cat r/plots/p-_1-scatter-*.svg)" ">s $name<"
        contains "$(<r/plots/p-_1-time-by-param_k.svg)" ">$name<"
    done
    contains "$(<r/plots/p-_1-cactus-time.svg)" ">p'': instances"
}

@test "wide characters and accents line up" {
    mkdir r
    printf '%s\n' domain,corpus,instance,solver,repeat,status,wall_s gap,c,1,日本語日本,1,solved,1 \
        gap,c,1,$'cafe\xcc\x81',1,solved,2 gap,c,1,plain,1,solved,3 >r/runs.csv
    run -0 searchbench report r
    contains "$output" $'\n日本語日本         1 '
    contains "$output" $'\ncafe\xcc\x81               1 '
    contains "$output" $'\nplain              1 '
    # At 7 pixels a column, 46 wide characters need more than a plot's usual width.
    sed -i "s/plain/$(printf '日%.0s' {1..46})/" r/runs.csv
    searchbench report r
    (($(sed -n 's/^width = //p' r/plots/gap-cactus-time.gp) >= 46 * 2 * 7))
}

@test "in CSV and Markdown" {
    equals "$(cut -c 1-8 "$FOLDER/tables/i-_1-summary.csv" | sed -n 2,3p)" $'"\'=1+1",\n"a,b ""c'
    contains "$(<"$FOLDER/tables/i-_1-summary.md")" '| \[a\_b\]^{c} &amp; 100% \$x\~\|\*-- |'
}

@test "in the page" {
    equals "$(grep -c '<script>' "$FOLDER/report.html")" 1
    contains "$(<"$FOLDER/report.html")" "&lt;script&gt;document.title='ran'&lt;/script&gt;"
}

@test "in a browser, where every plot is drawn and a click sorts a table" {
    need_browser
    run -0 browse "$FOLDER/report.html" 'unfold()' \
        'click=#i-_1-summary th:nth-child(3)' 'click=#i-_1-summary th:nth-child(3)' \
        'one("#i-_1-summary td").textContent' \
        'all("figure").filter((figure) => !one("[data-series]", figure)).length' \
        'all(".key button")[3].textContent.replace(/ \(.*/, "")' 'point=figure[id$=cactus-time] g:nth-of-type(4) .marks' \
        'tip.innerText.split("\n", 2).join().replace(/ \(.*?\)/, "")' 'scope.selectedIndex = 2; applyChoice(); document.title'
    equals "${lines[1]} ${lines[2]}" "größe-λ-ą-日本𓀀 0"
    equals "${lines[3]}" "<script>document.title='ran'</script>]]>"
    equals "${lines[4]}" "${lines[3]}"',c",`x`%s, instance 1'
    equals "${lines[5]}" "searchbench report"
}

@test "in LaTeX" {
    contains "$(<"$FOLDER/tables/i-_1-summary.tex")" \
        '{[}a\_b]\textasciicircum{}\{c\} \& 100\% \$x\textasciitilde{}\textbar{}{*}-{}-'
    command -v pdflatex >/dev/null || skip "pdflatex is not installed"
    cp "$FOLDER"/tables/*.tex .
    pdflatex -halt-on-error -interaction nonstopmode all.tex
    printf '%s\n' '\documentclass{article}\begin{document}\input{i-_1-summary}\end{document}' >bare.tex
    pdflatex -halt-on-error -interaction nonstopmode bare.tex
}
