#!/usr/bin/env bats
# Great costs, the largest puzzles that are allowed, and the limits of tables.
# shellcheck disable=SC2154 # bats' `run` sets stderr.
load helpers
load run_helpers

setup() {
    enter_scratch
    export SEARCHBENCH_CACHE_DIR=$PWD/cache
}

# repeat COUNT WORD
repeat() {
    yes -- "$2" | head -n "$1" | xargs
}

# pancakes COUNT: the puzzle in PSVN.
pancakes() {
    echo "$1"
    repeat "$1" "$1"
    for ((k = 2; k <= $1; k++)); do
        echo "$(seq -f V%g $k | xargs) $(repeat $(($1 - k)) -) => $(seq -f V%g $k -1 1 | xargs) $(repeat $(($1 - k)) -)"
    done
    echo "GOAL $(seq 0 $(($1 - 1)) | xargs)"
}

@test "a cost past 2^27 is the answer of every solver that heeds costs" {
    {
        printf '1\n141\n'
        for i in {0..139}; do echo "$i => $((i + 1)) COST 1000000"; done
        echo GOAL 140
    } >chain.psvn
    for solver in auto dijkstra astar wastar greedy idastar parallel-astar parallel-idastar mm nbs bae; do
        equals "$solver $(searchbench solve --puzzle chain.psvn --solver $solver <<<0)" "$solver 140000000"
    done
}

@test "an estimate of 30,000 is no dead end" {
    cat >counter.c <<'END'
#include <searchbench/own_puzzle.h>
static int value(const sb_instance *i, const uint8_t *b) { return b[0] * 256 + b[1]; }
static size_t moves(const sb_instance *i, const uint8_t *b, uint32_t *m) { *m = 0; return value(i, b) > 0; }
static void play(const sb_instance *i, uint8_t *b, uint32_t m) { b[0] -= b[1]-- == 0; }
static bool is_goal(const sb_instance *i, const uint8_t *b) { return value(i, b) == 0; }
const sb_puzzle searchbench_puzzle = {SB_PUZZLE, .name = "counter", .moves = moves, .play = play,
                                      .is_goal = is_goal, .estimate = value};
END
    build_plugin counter.c counter.so
    for solver in auto astar idastar greedy packed-bfs; do
        equals "$solver $(searchbench solve --puzzle ./counter.so --solver $solver <<<'117 48')" "$solver 30000"
    done
}

@test "a state of 64 words and a puzzle of 32,768 rules are read" {
    printf '512\n%s\n0 %s => 1 %s\nGOAL 1 %s\n' "$(repeat 512 256)" "$(repeat 511 -)"{,,} >wide.psvn
    equals "$(repeat 512 0 | searchbench solve --puzzle wide.psvn --solver packed-bfs)" 1
    awk 'BEGIN { print 3; print "32 32 32"; print "GOAL 0 0 0"
        for (i = 0; i < 32768; i++) print int(i / 1024), int(i / 32) % 32, i % 32, "=> - -", (i + 1) % 32 }' >long.psvn
    equals "$(searchbench solve --puzzle long.psvn --solver packed-bfs <<<'0 0 29')" 3
}

@test "a table is charged and cached at its real size" {
    printf '#@abstraction drop 2\n5\n200 200 200 200 200\n0 - - - - => 1 - - - -\nGOAL 1 1 1 1 1\n' >two.psvn
    echo 0 1 1 1 1 >state.txt
    searchbench run --out out --puzzle two.psvn --solvers astar:pdb state.txt
    (($(fields out table_bytes) < 20000))
    (($(cat cache/* | wc -c) < 20000))
}

@test "a table that does not fit says why" {
    { echo '#@abstraction drop 1' && pancakes 12; } >stack.psvn
    searchbench generate --puzzle stack.psvn --count 3 >states.txt
    run -0 --separate-stderr searchbench run --out out --puzzle stack.psvn --solvers astar:pdb+size=1M states.txt
    equals "$(grep -c "memout.*abstraction 1 does not fit in size=1048576" out/runs.csv)" 3
}

@test "a table's build ends at its own limits" {
    pancakes 14 >stack.psvn
    searchbench generate --puzzle stack.psvn --count 2 >states.txt
    searchbench run --out late --puzzle stack.psvn --solvers astar:pdb --table-time-limit 0.01 states.txt
    equals "$(grep -c "timeout.*table time limit of 0.01 s" late/runs.csv)" 2
    searchbench run --out large --puzzle stack.psvn --solvers astar:pdb --table-memory-limit 1M states.txt
    equals "$(grep -c "memout.*table memory limit of 1 MiB" large/runs.csv)" 2
}

@test "a plugin that hangs in its table does not hang an isolated run" {
    cat >stuck.c <<'END'
#include <searchbench/plugin2.h>
#include <unistd.h>
static size_t bytes(const sb_instance *i, const double *p) { return 1; }
static bool build(uint8_t *t, const sb_instance *i, const double *p, int n) { return sleep(600) == 0; }
static int zero(const sb_instance *i, const uint8_t *b, const sb_context *c) { return 0; }
static const sb_heuristic_spec spec = {"stuck", "never ready", .table = &(sb_table_recipe){bytes, build}, .estimate = zero};
const sb_plugin2 searchbench_plugin2 = {SB_PLUGIN2, .heuristics = &spec, .heuristic_count = 1};
END
    build_plugin stuck.c stuck.so
    deals 2 >two.gap
    searchbench run --out out --plugin ./stuck.so --solvers astar:stuck --isolate --table-time-limit 0.1 two.gap
    equals "$(grep -c "timeout.*table time limit" out/runs.csv)" 2
}

@test "solve grows a puzzle's tables as its states need them, and run takes the full ones" {
    pancakes 11 >stack.psvn
    equals "$(searchbench solve --puzzle stack.psvn <<<'1 0 2 3 4 5 6 7 8 9 10')" 1
    [[ ! -e cache ]]
    searchbench generate --puzzle stack.psvn --count 3 --seed 19 >states.txt
    searchbench solve --puzzle stack.psvn states.txt >states.ans
    equals "$(find cache -type f | grep -o '[0-9]*.2.table$')" 524288.2.table
    searchbench solve --puzzle stack.psvn --solver bidirectional states.txt | cmp - states.ans
    run -0 searchbench run --out out --puzzle stack.psvn --solvers auto --table-memory-limit 2M states.txt
    equals "$(fields out status | sort -u)" memout
}

@test "a puzzle's tables are the same on any number of threads" {
    pancakes 13 >stack.psvn
    for threads in 1 2; do
        SEARCHBENCH_CACHE_DIR=$PWD/$threads searchbench solve --puzzle stack.psvn --threads $threads \
            --solver astar:pdb+size=9M <<<"1 0 $(seq 2 12 | xargs)"
    done
    # The last 32 bytes tell of the build.
    cmp <(head -c -32 1/*.table) <(head -c -32 2/*.table)
}
