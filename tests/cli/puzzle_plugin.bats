#!/usr/bin/env bats
# Puzzles that a plugin gives by their plain rules.
# shellcheck disable=SC2154 # bats' `run` sets stderr.
load helpers

ONE_SIDED=dijkstra,astar,idastar,wastar:w=1,parallel-astar,parallel-idastar
COUNTING=string-map,memo-dfs,packed-bfs,bidirectional,lean,parallel-bfs
JAM=GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo

hanoi() {
    build_plugin "$ROOT/docs/examples/hanoi/rules.c" hanoi.so
}

rush() {
    build_plugin "$ROOT/tests/cli/rush_hour.c" rush.so "$@"
}

shift_with() {
    build_plugin "$ROOT/tests/cli/shift_puzzle.c" shift.so "$@"
}

# costs_of FOLDER: the distinct pairs of a status and a cost.
costs_of() {
    sed 's/"[^"]*"//g' "$1/runs.csv" >unquoted.csv
    paste -d' ' <(column_of status unquoted.csv) <(column_of cost unquoted.csv) | sort -u | xargs
}

@test "every solver that can serve the plain rules agrees, and the others say why not" {
    hanoi
    echo 1 1 1 1 >tower.hanoi
    run -0 --separate-stderr searchbench run --out out --plugin ./hanoi.so \
        --solvers $ONE_SIDED,$COUNTING,auto,astar:zero,astar:indirect,mm,nbs,bae tower.hanoi
    equals "$(costs_of out)" "solved 9"
    equals "$(column_of solver out/runs.csv | wc -l)" 15
    equals "$(grep -c 'needs one goal state and an estimate towards the start' <<<"$stderr")" 3
}

@test "a plugin's puzzle is found wherever --plugin stands" {
    hanoi
    echo 1 1 1 1 1 1 1 1 >tower.txt
    equals "$(searchbench solve --domain hanoi tower.txt --plugin ./hanoi.so)" 33
    equals "$(searchbench solve tower.txt --puzzle hanoi.so)" 33
    searchbench run --external 'guess:hanoi=echo 33' --domain hanoi --solvers guess,astar --isolate \
        --out out tower.txt --plugin hanoi.so
    equals "$(costs_of out)" "solved 33"
    contains "$(searchbench list --domain hanoi --plugin hanoi.so)" strays
    refuses "unknown domain 'hanoi'" solve --domain hanoi tower.txt
    refuses "--puzzle gives hanoi, but --domain names tiles" solve --puzzle hanoi.so --domain tiles tower.txt
}

@test "another plugin's heuristic and solver serve it" {
    hanoi
    cat >idle.c <<'END'
#include <searchbench/plugin2.h>
static int half(const sb_instance *i, const uint8_t *board, const sb_context *c) { return 7 * (board[0] != 4); }
static const sb_heuristic_spec spec = {"sevens", "too much", "hanoi", .estimate = half};
const sb_plugin2 searchbench_plugin2 = {SB_PLUGIN2, .heuristics = &spec, .heuristic_count = 1};
END
    build_plugin idle.c sevens.so
    run -1 searchbench check-heuristic --plugin sevens.so --puzzle hanoi.so <<<"1 1 1"
    contains "$output" "astar:strays: no overestimate on any of 64 states"
    contains "$output" "astar:sevens: OVERESTIMATES"
}

@test "generate, stress and --show work on it" {
    hanoi
    searchbench generate --puzzle hanoi.so --size 3-5 --count 4 --min-states 3 --climb 5 >towers.hanoi
    equals "$(awk '{ print NF }' towers.hanoi | uniq -c | xargs)" "4 3 4 4 4 5"
    searchbench stress --puzzle hanoi.so --solvers packed-bfs --memory-limit 256K --out stress
    equals "$(column_of status stress/runs.csv | uniq | xargs)" "solved memout"
    equals "$(searchbench solve --puzzle hanoi.so --show <<<"4 2" | grep -c '^Move . of 3: [1-4]>[1-4]$')" 3
    rush
    refuses "the plugin of rush has no generate()" generate --puzzle rush.so
    refuses "the plugin of rush has no generate()" stress --puzzle rush.so --out none
    [[ ! -e none ]]
}

@test "a file of numbers may be saved in any way, and a wrong one gets its line" {
    hanoi
    printf '\xEF\xBB\xBFMy towers\r\n# two of them\r\n1,1,1\r\n\r\n[4; 4; 1]' >towers.hanoi
    equals "$(searchbench solve --plugin hanoi.so towers.hanoi | xargs)" "5 5"
    refuses "input:2: a peg is from 1 to 4" solve --puzzle hanoi.so <<<$'1 1\n1 5'
    refuses "input:1: expected a number from 0 to 255" solve --puzzle hanoi.so <<<"1 256"
    refuses "no board of hanoi has 32 cells" solve --puzzle hanoi.so <<<"$(yes 1 | head -32 | xargs)"
}

@test "Rush Hour has moves wider than a byte, a text of its own and costs" {
    rush
    printf '\xEF\xBB\xBF# a long one\r\n%s \r\n' $JAM >jam.rush
    searchbench run --out moves --plugin rush.so --save-moves --solvers string-map,packed-bfs,astar,lean jam.rush
    equals "$(costs_of moves)" "solved 51"
    equals "$(column_of moves moves/runs.csv | xargs -n1 | awk '$1 >= 65 * 2^24' | wc -l)" $((4 * 51))
    refuses "input:3: '?' is no car" solve --puzzle rush.so <<<$'\n'$JAM$'\n?'
    refuses "holds no instance" solve --puzzle rush.so <<<"# nothing"

    rush -DSTEPS -DROWS
    { echo "; twice" && fold -w6 <<<$JAM && echo && fold -w6 <<<$JAM; } >rows.rush
    run -0 --separate-stderr searchbench run --out steps --plugin rush.so --isolate \
        --solvers dijkstra,astar,packed-bfs rows.rush
    contains "$stderr" "packed-bfs counts moves"
    equals "$(costs_of steps) $(column_of cost steps/runs.csv | wc -l)" "solved 81 4"
}

@test "256 successors and the largest board work with every solver" {
    shift_with
    { echo 255 255 255 255 255 255 255 255 && yes 255 | head -519 | xargs; } >wide.shift
    searchbench run --out near --plugin shift.so --solvers $ONE_SIDED,$COUNTING --node-limit 300 wide.shift
    equals "$(costs_of near | sed 's/ timeout//')" "solved 1"
    echo 0 0 >far.shift
    searchbench run --out far --plugin shift.so --solvers packed-bfs,lean,parallel-bfs,idastar far.shift
    equals "$(costs_of far)" "solved 2"
    refuses "more than the limit of 519 cells" solve --puzzle shift.so <<<"$(yes 0 | head -520 | xargs)"
}

@test "a plugin that breaks the interface is told how" {
    for fault in '.max_moves=257|above the limit of 256' '.play=NULL|needs SB_PUZZLE, a name' \
        '.size=4096|later searchbench' '.max_size=520|520 cells' '.paragraphs=true|read() and write()' \
        '.solver="greedy"|optimal solver' '.solver="auto"|optimal solver' '.name="a/b"|no slash' \
        '.heuristic="zero"|name of a heuristic'; do
        shift_with -w "-DMORE=${fault%|*}"
        refuses "${fault#*|}" list --plugin shift.so
    done
    shift_with -DMOVES=257
    run -1 searchbench solve --puzzle shift.so <<<"0 0"
    contains "$output" "moves() returned 257, but may return 0 to 256"
    build_plugin "$ROOT/docs/examples/simple_bfs.c" bfs.so
    refuses "holds no puzzle" list --puzzle bfs.so
}

@test "builds of one edition are one puzzle, and other builds are not" {
    echo 255 255 >near.shift
    for build in 'plain|-O1' 'rebuilt|-O0' 'first|-O1 -DMORE=.edition="1"' 'second|-O0 -DMORE=.edition="1"'; do
        read -ra flags <<<"${build#*|}"
        shift_with "${flags[@]}"
        searchbench run --out "${build%|*}" --plugin shift.so --solvers packed-bfs near.shift
    done
    run searchbench compare plain rebuilt
    contains "$output" "of another puzzle named shift"
    run -0 searchbench compare first second
    [[ $output != *"another puzzle"* ]]
    rm shift.so near.shift
    searchbench rerun first --out again --domain shift
    equals "$(costs_of again)" "solved 1"
}
