#!/usr/bin/env bats
# Heavy tiles and 24-puzzles against published answers, which lie beside the checkout, not in it.
load ../cli/helpers

setup() {
    enter_scratch
    outside=$ROOT/../shared/outside
}

# A broken table would keep any of these searching for hours, hence their timeouts.

@test "the default solver finds the least heavy costs of Korf's 100" {
    timeout 300 searchbench solve "$outside/korf-100-heavy.tiles" | cmp - "$outside/korf-100-heavy.ans"
}

@test "Korf's 100, turned round for the other goal, keep their lengths" {
    awk '{ for (i = NF; i > NF - 16; i--) printf "%d%s", ($i ? 16 - $i : 0), (i > NF - 15 ? " " : "\n") }' \
        "$outside/korf-100.tiles" >turned.tiles
    timeout 300 searchbench solve --goal blank-last turned.tiles | cmp - "$outside/korf-100.ans"
}

@test "the default solver finds the lengths of Korf and Felner's three easiest 24-puzzles" {
    easiest='25p;38p;40p'
    sed -n "$easiest" "$outside/korf-felner-50.tiles" >easiest.tiles
    timeout 600 searchbench solve easiest.tiles | cmp - <(sed -n "$easiest" "$outside/korf-felner-50.ans")
}
