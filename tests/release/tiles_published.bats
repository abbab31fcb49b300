#!/usr/bin/env bats
# Tiles, real costs and maps against published answers, which lie beside the checkout, not in it.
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

@test "the largest databases find the lengths of Korf's 100, and of the transposed board" {
    cat "$outside/korf-100.ans" "$outside/../answers/transposed.ans" >expected
    for corpus in "$outside/korf-100.tiles" "$outside/../answers/transposed.tiles"; do
        timeout 300 searchbench solve --solver idastar:pdb+group=8 "$corpus"
    done | cmp - expected
}

@test "the default solver finds the lengths of Korf and Felner's three easiest 24-puzzles" {
    easiest='25p;38p;40p'
    sed -n "$easiest" "$outside/korf-felner-50.tiles" >easiest.tiles
    timeout 600 searchbench solve easiest.tiles | cmp - <(sed -n "$easiest" "$outside/korf-felner-50.ans")
}

@test "the largest databases agree with the usual ones on fresh boards, under either goal" {
    for goal in blank-first blank-last; do
        searchbench generate --domain tiles --size 4 --goal $goal --count 100 --seed 15 >fresh.tiles
        searchbench solve --solver idastar fresh.tiles >expected
        for solver in {astar,idastar,parallel-idastar}:pdb+group=8; do
            timeout 300 searchbench solve --solver "$solver" fresh.tiles | cmp - expected
        done
    done
}

@test "real costs, heavy pancakes and every row of the published scenarios agree" {
    timeout 600 searchbench run --out out --solvers auto "$outside"/korf-easy-*.tiles \
        "$outside/../answers/heavy-11.pancake" "$outside"/grids/*.scen
    equals "$(column_of status out/runs.csv | grep -v solv)" ""
    (($(wc -l <out/runs.csv) > 10000))
}
