#!/usr/bin/env bats
# report.html in a browser, away from the folder that it was written in.
# shellcheck disable=SC2016 # JavaScript has dollars.
load helpers
load made_up

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    made_up r 'size = 4 + instance % 2; if (instance > 12) { corpus = "b.gap"; if (slow) wall /= 8 }
        if (slow && instance == 20) { status = "timeout"; kept = "kept" }'
    mkdir r/kept
    edit_manifest r 'del(.plan.corpora)'
    searchbench report r
}

setup() {
    need_browser
    enter_scratch
    REPORT=$BATS_FILE_TMPDIR/r
    cp "$REPORT/report.html" alone.html
}

UNFOLD='all(document, "main details").forEach((details) => (details.open = true))'

# seen SELECTOR: an expression for the text of the visible elements.
seen() {
    printf 'all(document, `%s`).filter((e) => e.checkVisibility()).map((e) => e.textContent.trim()).join("|")' "$1"
}

@test "the answer is a picture on the first screen, and the setup is in words" {
    run -0 browse alone.html "$(seen '.row:not(.head) > *')" 'all(document, ".row").pop().getBoundingClientRect().bottom < innerHeight' \
        'point=.row:last-child .gauge' 'tip.innerText.replaceAll("\n", "|")' "$(seen .conditions\ dd)" \
        'scrollTo(0, 1e5); [scrollY > 500, all(document, "nav")[0].getBoundingClientRect().top]'
    equals "${lines[0]}" "quick|20 of 20|10.5 ms 1.00×|10.3 KiB 1.00×|slow|19 of 20 1 timeout|14.0 ms 1.86×|20.5 KiB 2.00×"
    equals "${lines[1]}" true
    [[ ${lines[2]} == "slow|median time: 14.0 ms|1.86× ["*"] that of quick|over 19 instances that both finished" ]]
    equals "${lines[3]}" "82 ms a run, 40 KiB of memory|3 repeats, 1 at a time|Test|commit 1111"
    equals "${lines[4]}" true,0
}

@test "a solver that is hidden leaves the picture, the plots and the tables, and comes back" {
    local state='[all(document, "[data-plot$=cactus-time] [data-series]").length, plots.filter((plot) => plot.figure.hidden).length]'
    run -0 browse alone.html "$UNFOLD" 'click=#solvers summary' 'click=#solvers input' "$state" \
        "$(seen '.row:not(.head) .name, #gap-coverage td.text, #gap-instances-time th[data-owner]')" \
        'click=[data-plot$=cactus-time] .key > :last-child' "$state"
    equals "${lines[*]:1}" "1,1 quick|quick|quick 2,0"
}

@test "a corpus or a size has its own answer, rows and marks" {
    local marks='all(document, "[data-plot$=slow-time] .canvas use").length'
    local choose='dispatchEvent(new Event("change", { bubbles: true }))'
    run -0 browse alone.html "$UNFOLD" "scope.value = 'b.gap'; scope.$choose" "$marks" \
        "$(seen '.row:not(.head) :is(.name, .finished), #answer h4')" "$(seen '#gap-instances-time td:nth-child(2)')" \
        'all(document, ".unnarrowed #gap-effort").length' \
        "scope.value = 'Size 5'; scope.$choose" "$marks" "$(seen '#gap-instances-time td:nth-child(2)')"
    equals "${lines[2]}" 8
    contains "${lines[3]}" "quick|8 of 8|slow|7 of 8 1 timeout|gap: instances finished against time, on b.gap"
    equals "${lines[4]} ${lines[5]}" "13|14|15|16|17|18|19|20 1"
    equals "${lines[7]} ${lines[8]}" "10 1|3|5|7|9|11|13|15|17|19"
}

@test "pointing at a mark names its instance and values" {
    local tip='tip.innerText.replaceAll("\n", "|")'
    run -0 browse alone.html "$UNFOLD" 'point=[data-plot$=slow-time] [data-series="0"] use:nth-of-type(3)' "$tip" \
        'point=[data-plot$=slow-time] [data-series="1"] use' "$tip" 'point=[data-plot$=cactus-memory] [data-series="0"] use' "$tip" \
        'point=[data-plot$=size-time] [data-series="1"] use' "$tip" 'point=h1' tip.hidden
    equals "${lines[1]}" "both finished (19)|a.gap, instance 3|quick: 3 ms|slow: 12 ms"
    equals "${lines[2]}" "unfinished (1)|b.gap, instance 20|quick: 20 ms|slow: unfinished"
    equals "${lines[3]}" "quick|a.gap, instance 1|peak memory: 1,000 B|instances finished: 1"
    equals "${lines[4]}" "slow|a.gap, 6 instances; quartiles 16.0 ms and 40.0 ms|instance size: a: 4|time: 28 ms"
    equals "${lines[5]}" true
}

@test "every plot and table offers its files, and no link is dead" {
    local offers='[...new Set(all(document, ".downloads").map((place) => place.textContent))].sort()'
    local outside='all(document, "a[href]:not([download])").filter((link) => !link.hash || !document.querySelector(link.hash)).length'
    run -0 browse alone.html "$offers" "$outside" 'Promise.all(all(document, "a[download]").map(async (link) =>
        `${link.download} ${btoa(String.fromCharCode(...new Uint8Array(await (await fetch(link.href)).arrayBuffer())))}`)).then((found) => found.join("\n"))'
    equals "${lines[0]} ${lines[1]}" "LaTeXMarkdownCSV,PDFSVGScriptData 0"
    for file in plots/gap-{overview,scatter-slow-time}.{pdf,svg,gp,dat} tables/gap-{summary.{tex,md,csv},instances-time.csv}; do
        grep "^${file#*/} " <<<"$output" | head -1 | cut -d' ' -f 2 | base64 -d | cmp - "$REPORT/$file"
    done
    run -0 browse "$REPORT/report.html" "$outside"
    equals "$output" 3 # At home, the kept output of each repeat.
}

@test "on a dark phone, text keeps its size and names stay in view" {
    run -0 browse alone.html screen=360x740 dark "$UNFOLD" 'point=footer' document.documentElement.scrollWidth \
        'Math.min(...all(document, ".canvas text").map((text) => text.getScreenCTM()).map(({ a, b }) => 12 * Math.hypot(a, b))) > 11.5' \
        'const cell = document.querySelector("#gap-effort td"); cell.closest(".scroll").scrollLeft = 999;
            [cell.closest(".scroll").scrollLeft > 300, cell.getBoundingClientRect().left > 0]' \
        'getComputedStyle(document.body).backgroundColor.match(/\d+/g).every((part) => part < 40)'
    equals "${lines[*]:1}" "360 true true,true true"
}

@test "a print holds the folded tables and every column" {
    command -v pdftotext >/dev/null || skip "pdftotext is not installed"
    crowd many 14 3
    searchbench report --no-plots many
    browse many/report.html pdf=many.pdf
    text=$(pdftotext -layout many.pdf - | sed -n '/time on each instance/,/peak memory on each/p')
    equals "$(grep -o 'student-[0-9]*' <<<"$text" | sort -u | wc -l)" 14
    (($(grep -c 'Corpus *Instance' <<<"$text") > 1))
    run -0 browse alone.html pdf=alone.pdf 'all(document, ".printed, .group[open]").length'
    equals "$output" 2
    contains "$(pdftotext alone.pdf -)" "factor over the best"
}

@test "fifty solvers take at most 3 MB, and each has a marker of its own" {
    crowd many 50 100
    searchbench report many
    (($(stat -c %s many/report.html) <= 3000000))
    run -0 browse many/report.html 'new Set(all(document, "#solvers svg").map((marker) => marker.outerHTML)).size' \
        'all(document, "[data-plot$=cactus-time] [data-series]").length' \
        'plots.length + Number(document.querySelector("[data-count]")?.dataset.count ?? 0)'
    equals "${lines[*]}" "50 50 $(grep -c '<figure' many/report.html)"
}
