#!/usr/bin/env bats
# report.html in a browser, away from the folder that it was written in.
# shellcheck disable=SC2016 # JavaScript has dollars.
load helpers
load made_up

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    made_up r 'size = 4 + instance % 2; if (instance > 12) { corpus = "b.gap"; if (slow) wall /= 8 }
        if (slow && instance == 20) status = "timeout"'
    edit_manifest r 'del(.plan.corpora)'
    searchbench report r
    crowd many 3 2500
    awk -F, '$2 != "deals-5.gap" || $3 <= 1000' many/runs.csv | sed '/,[0-9]*7,student-3,/s/solved/crashed/' >rows
    mv rows many/runs.csv
    searchbench report many
}

setup() {
    need_browser
    enter_scratch
    cp "$BATS_FILE_TMPDIR/r/report.html" alone.html
    cp "$BATS_FILE_TMPDIR/many/report.html" many.html
}

# rows CONDITION: the solved rows of many/runs.csv that meet it.
rows() {
    awk -F, "\$6 == \"solved\" && $1" "$BATS_FILE_TMPDIR/many/runs.csv"
}

# What a reader does with thousands of instances, held against runs.csv.
filter_sort_download_and_print() {
    run -0 browse many.html 'choose("deals-5.gap")' 'unfold()' 'seen("#gap-cactus-time .key > *")' \
        'one("#gap-scatter-student-2-time [data-marks]").dataset.marks' 'seen("#gap-scatter-student-2-time figcaption")' \
        'click=#gap-instances-time th:nth-child(6)' 'seen("#gap-instances-time tr:first-child td:nth-child(2)")' \
        'seen("#faulty > p")' 'click=#solvers summary' 'click=#solvers label:nth-of-type(3) input' reload \
        'seen("#filters") + " " + seen("#faulty > p")' 'unfold()' pdf=many.pdf 'saved("#gap-instances-time", "CSV")'
    local first='$2 == "deals-5.gap"'
    equals "${lines[2]}" "student-1 (1,000)|student-2 (1,000)|student-3 ($(rows "$first"' && $4 == "student-3"' | wc -l))"
    equals "${lines[3]}" 1000
    contains "${lines[4]}" "student-2 needs more on $(rows "$first"' && $4 ~ /[12]/' | awk -F, '$4 ~ /2/ && $13 > before { n++ } { before = $13 } END { print n }') and"
    equals "${lines[5]}" "$(rows "$first"' && $4 == "student-2"' | sort -t, -k13g | tail -1 | cut -d, -f 3)"
    equals "${lines[6]}" "100 of the 3,000 runs shown are wrong, crashed or disputed."
    equals "${lines[7]}" "Showing only: deals-5.gap. Hidden: student-3. 0 of the 2,000 runs shown are wrong, crashed or disputed."
    equals "${lines[9]} ${lines[10]}" "gap-instances-time-on-deals-5-gap_1-shown.csv corpus,instance,size,length,student-1,student-2"
    equals "$(printf '%s\n' "${lines[@]:11}" | awk -F, '{ print $2, $6 + 0 }')" "$(rows "$first"' && $4 == "student-2"' | awk -F, '{ print $3, $13 + 0 }')"
    command -v pdftotext >/dev/null || skip "pdftotext is not installed"
    contains "$(pdftotext -l 1 many.pdf -)" "Hidden: student-3"
    contains "$(pdftotext -l 1 many.pdf -)" "student-1 is fastest"
    pdftotext -layout many.pdf - | awk -v RS='\f' '/deals-5.gap +[0-9]+ +5 / { pages++; titled += /Corpus +Instance +Size/ } END { exit !(pages > 2 && titled == pages) }'
}

@test "chromium filters, sorts, downloads and prints thousands of instances as runs.csv has them" {
    filter_sort_download_and_print
}

@test "and so does Firefox" {
    command -v firefox-esr >/dev/null || skip "firefox-esr is not installed"
    BROWSER=firefox filter_sort_download_and_print
}

@test "the answer is a picture on the first screen, and the setup is in words" {
    run -0 browse alone.html 'seen(".row:not(.head) > *")' 'all(".row").pop().getBoundingClientRect().bottom < innerHeight' \
        'point=.row:last-child .gauge' 'tip.innerText.replaceAll("\n", "|")' 'seen(".conditions dd")' 'seen("#lack")'
    equals "${lines[0]}" "quick|20 of 20|10.5 ms 1.00×|10.3 KiB 1.00×|slow|19 of 20 1 timeout|14.0 ms 1.86×|20.5 KiB 2.00×"
    [[ ${lines[2]} == "slow|median time: 14.0 ms|1.86× ["*"] that of quick|over 19 instances that both finished" ]]
    equals "${lines[1]} ${lines[3]} ${lines[4]}" "true 82 ms a run, 40 KiB of memory|3 repeats, 1 at a time|Test|commit 1111 -"
}

@test "a corpus or a size has its own answer, tables and plots, and a mark names its instance" {
    local tip='tip.innerText.replaceAll("\n", "|")'
    run -0 browse alone.html 'choose("b.gap")' 'unfold()' 'seen(".row:not(.head) :is(.name, .finished)")' \
        'seen("#gap-instances-time td:nth-child(2), #gap-effort td:nth-child(2), #views .badge")' \
        'point=#gap-scatter-slow-time .marks' "$tip" \
        'choose("Size 5")' 'unfold()' 'seen("#gap-instances-time td:nth-child(2)")' 'point=#gap-growth-size-time .marks' "$tip"
    equals "${lines[2]}" "quick|8 of 8|slow|7 of 8 1 timeout"
    equals "${lines[3]}" "112 ms|56.0 ms|13|14|15|16|17|18|19|20"
    equals "${lines[4]}" "slow (8)|b.gap, instance 13|quick: 13.0 ms|slow: 6.50 ms"
    equals "${lines[7]}" "1|3|5|7|9|11|13|15|17|19"
    contains "${lines[8]}" "quick|a.gap, 6 instances; quartiles"
}

@test "a hidden solver leaves a sweep's lines, frontier and tables, which sort by value" {
    swept r 'if (k == 3) { solver = "wastar:w=1.25"; w = bound = 1.25; moves = instance * 12 }'
    searchbench report --no-plots --table mean:time --by w r
    local ringed='one("#gap-time-cost [data-series^=Pareto]").dataset.marks'
    local by_w='seen("#gap-mean-time-by-param_w td:first-child")'
    run -0 browse r/report.html 'unfold()' 'click=#gap-mean-time-by-param_w th' 'click=#gap-mean-time-by-param_w th' "$by_w" "$ringed" \
        'seen("#gap-time-by-param_w .key button")' 'toggleSolver(report().solvers.findIndex(({ name }) => name === "wastar:w=2") + 1); unfold()' \
        "$by_w" "$ringed" 'one("#gap-time-by-param_w [data-series=wastar]").dataset.marks' 'seen("#gap-cost .badge")' \
        'saved("#gap-time-by-param_w", "SVG").then((text) => text.split("\n")[0] + " " + /<svg xmlns.*wastar/.test(text))'
    equals "${lines[*]:1}" "2|1.5|1.25 3 astar - 1.5|1.25 2 2 hidden solvers still count gap-time-by-param_w-shown.svg true"
}

@test "a flood of crashes hides no wrong answer, and the page carries the files for a paper" {
    made_up r 'if (slow) { status = "crashed"; note = "exit status " row } else if (row == 99) { status = "wrong"; note = "illegal move" }'
    searchbench report r
    run -0 browse r/report.html 'seen("#faulty td:nth-child(-n + 4)")' 'saved("#gap-summary", "LaTeX")'
    equals "${lines[0]}" "illegal move|quick|wrong|1|exit status 20|slow|crashed|60"
    equals "$(printf '%s\n' "${lines[@]:2}")" "$(<r/tables/gap-summary.tex)"
    run -0 browse alone.html 'seen("#gap-cactus-time .downloads a")'
    equals "$output" "SVG|CSV|PDF|Script|Data"
}

@test "on a dark phone, nothing is cut off and text keeps its size" {
    run -0 browse alone.html screen=360x740 dark 'unfold()' document.documentElement.scrollWidth \
        'Math.min(...all(".canvas text").map((text) => text.getScreenCTM()).map(({ a, b }) => 12 * Math.hypot(a, b))) > 11.5' \
        'all(".rows").filter((rows) => rows.scrollWidth > rows.clientWidth || rows.scrollHeight > rows.clientHeight).map((rows) => rows.parentElement.id)' \
        'getComputedStyle(document.body).backgroundColor.match(/\d+/g).every((part) => part < 40)'
    equals "${lines[*]:1}" "360 true - true"
}

@test "100,000 runs of fifty solvers take at most 3 MB, whole, with the answer first" {
    crowd many 50 1000
    searchbench report --no-plots many
    (($(stat -c %s many/report.html) <= 3000000))
    run -0 browse many/report.html 'new Set(all("#solvers svg").map((marker) => marker.outerHTML)).size' \
        'all("#gap-cactus-time [data-series]").length' 'seen(".badge")' 'one(".card li").getBoundingClientRect().bottom < innerHeight'
    equals "${lines[*]}" "50 50 - true"
}

@test "past its limit the page keeps the extremes, and says so" {
    mkdir r
    {
        echo domain,corpus,instance,solver,repeat,status,wall_s
        seq 130000 | sed 's/.*/gap,a.gap,&,x,1,solved,&/; s/,77777$/,999999/'
    } >r/runs.csv
    searchbench report --no-plots r
    run -0 browse r/report.html 'unfold()' 'click=#gap-instances-time th:last-child' \
        'seen("#gap-instances-time :is(.badge, tr:first-child td:nth-child(2))")'
    equals "${lines[1]}" "only 26,002 of 130,000 instances: an even sample, and the extremes|77,777"
}
