#!/usr/bin/env bats
# What `compare` counts as a regression.
# shellcheck disable=SC2154 # bats' `run` sets stderr.
load helpers
load made_up

# Up to 20% of noise, which differs between the two folders.
OLD_NOISE='cpu = wall *= 1 + row * 7 % 11 / 50;'
NEW_NOISE='cpu = wall *= 1 + row * 5 % 13 / 60;'

setup() {
    enter_scratch
    made_up old "$OLD_NOISE"
}

# gives STATUS PART AWK [OPTION...]: compares with a new folder that AWK has changed.
gives() {
    made_up new "$NEW_NOISE $3"
    run "-$1" searchbench compare "${@:4}" old new
    contains "$output" "$2"
}

@test "noise is no regression, even when one repeat is far slower" {
    gives 0 "No regression" ''
    gives 0 "No regression" 'if (repeat == 2) cpu = wall *= 3'
}

@test "a 25% slowdown is caught, in the solver that has it" {
    gives 1 "REGRESSION: gap: quick is slower: 1.2" 'if (!slow) cpu = wall *= 1.25'
    contains "$output" "1 regression, at thresholds of 10% for time and 10% for memory."
    gives 1 "the CPU time" 'cpu *= 1.25'
    gives 0 "No regression" 'cpu = wall *= 1.25' --threshold 40%
    gives 1 "2 regressions" 'wall *= 1.25'
    gives 0 "No regression" 'wall *= 1.25' --cpu-time
    gives 0 "Improved: gap: slow is faster" 'cpu = wall /= 1.25'
}

@test "one instance is judged by its repeats, and one run is not judged" {
    made_up old 'skip = instance > 1'
    gives 1 "2 regressions" 'wall = instance / (slow ? 250 : 1000) * (1.24 + repeat / 100)'
    made_up old 'skip = row > 0'
    gives 0 "too uncertain to judge" 'wall *= 2'
}

@test "memory has its own threshold" {
    gives 1 "slow is larger: 1.20× [1.20, 1.20] the peak memory" 'if (slow) bytes *= 1.2'
    gives 0 "No regression" 'bytes *= 1.2' --memory-threshold 25
}

@test "a changed answer, a wrong one or a crash is a regression" {
    gives 1 "quick gives a changed answer to 1 instance (a.gap, instance 3: wrong)" \
        'if (row == 82) moves++'
    gives 1 "slow gives a changed answer" 'if (instance == 3) status = "unsolvable"'
    gives 1 "added is now wrong or crashes on 1 instance" \
        'if (slow) solver = "added"; if (row == 20) status = "crashed"'
    contains "$output" "slow has no runs in new"
    edit_manifest new '.plan.solvers[0].name = "added"'
    run -0 searchbench compare new new
    contains "$output" "added is still wrong or crashes"
}

@test "a lost instance is a regression unless it was at the limit" {
    gives 1 "quick no longer finishes 1 instance (a.gap, instance 2: timeout)" \
        'if (!slow && instance == 2) status = "timeout"'
    run -0 searchbench compare new old
    contains "$output" "Improved: gap: quick now finishes 1 instance"
    gives 0 "slow was at the limit already" 'if (slow && instance == 20) status = "timeout"'
    gives 0 "slow was at the limit already" 'if (slow && instance == 20) status = "memout"'
    gives 1 "slow no longer finishes" 'if (slow && instance == 10) status = "memout"'
}

@test "corpora match by digest, and other conditions are named" {
    made_up new 'corpus = "renamed.gap"'
    edit_manifest new '.plan.corpora[0].name = "renamed.gap" | .execution.jobs = 2'
    run -0 --separate-stderr searchbench compare old new
    equals "$stderr" "searchbench: warning: the folders differ in --jobs: execution.jobs is 1 in old and 2 in new."
    made_up new
    edit_manifest new '.plan.corpora[0].digest = "bbbb"'
    refuses "a.gap holds other instances" compare old new
    contains "$stderr" "no solver and instance in common"
}

@test "the vector code and MALLOC_CONF are among those conditions" {
    edit_manifest old '.machine.kernel = "avx2" | .allocator.environment = null'
    made_up new
    edit_manifest new '.machine.kernel = "portable" | .allocator.environment = "tcache:false"'
    run -0 --separate-stderr searchbench compare old new
    contains "$stderr" "differ in the vector code"
    contains "$stderr" "differ in MALLOC_CONF"
}

@test "a corpus matches after an .ans file is added, also that of release 1.0.0" {
    cp "$ROOT"/tests/compatibility/1.0.0/folders/boards.tiles .
    searchbench run --out before --solvers astar boards.tiles
    searchbench solve boards.tiles >answers
    mv answers boards.ans
    searchbench run --out after --solvers astar boards.tiles
    for old in before "$ROOT/tests/compatibility/1.0.0/folders/merged"; do
        run searchbench compare "$old" after
        [[ $output == *"tiles   astar     2    2     2"* && $output != *"other instances"* ]]
    done
}

@test "planned runs that the new folder lacks fail it, and those that the old one lacks are said" {
    gives 1 "REGRESSION: new lacks 85 of its 120 planned runs; 'run --resume'" 'skip = row >= 35'
    run -0 searchbench compare new old
    contains "$output" "against only 35 of the old folder's 120 planned runs."
    gives 1 "new lacks 1 of its 120" 'if (row == 0) instance = 21'
}

@test "a shard is whole only beside the same shard" {
    searchbench generate --domain gap --size 5 --count 7 --seed 1 >deals.gap
    searchbench run --out whole --solvers astar deals.gap
    searchbench run --out part --shard 1/2 --solvers astar deals.gap
    searchbench compare part part
    run -1 searchbench compare whole part
    contains "$output" "part lacks 3 of its 7 planned runs; 'merge' joins the shards."
    cp -r part cut
    sed -i '$d' cut/runs.csv
    run -1 searchbench compare part cut
    contains "$output" "cut lacks 1 of its 4 planned runs"
}

@test "changes in expansions and in shared tables are shown" {
    gives 0 "Note: gap: slow has expanded 1.50× the states." 'if (slow) states *= 1.5'
    local table='size = 4; if (slow) { table_s = 0.1; table_bytes = 1048576; source = "built" }'
    made_up old "$OLD_NOISE $table"
    gives 0 "from 1.00 MiB, built in 100 ms to 1.00 MiB, built in 300 ms." "$table; if (slow) table_s *= 3"
    [[ ${lines[0]} == *"Table time" && ${lines[1]} == *" 3.00×" ]]
    gives 1 "the peak memory with its shared tables" "$table; if (slow) table_bytes *= 2"
}

@test "a bounded solver's cost may change within its bound, and a large rise is said" {
    swept old
    swept new 'if (k == 2) moves++; if (k == 3) moves *= 2'
    run -0 searchbench compare old new
    contains "$output" "Note: gap: wastar:w=10 finds costlier solutions: 2.00× the cost."
    [[ $output != *"w=2 finds"* ]]
    swept new 'skip = k != 1; moves *= 2'
    run -1 searchbench compare old new
    contains "$output" "wastar:w=1.5 gives a changed answer to 20 instances"
}

@test "a new dispute is a regression, though the old folder had no answer" {
    made_up old 'if (instance == 3) status = "timeout"'
    gives 1 "slow now disagrees with another run on 1 instance" 'replayed = 0; moves += instance == 3 && slow'
}

@test "bad usage" {
    refuses "name two result folders" compare old
    refuses "nowhere/runs.csv" compare old nowhere
    refuses "--threshold takes" compare --threshold much old old
}

@test "a machine that became slower is no regression, and hides none" {
    printf 'sort_s\n0.000040\n0.000041\n0.000090\n' >old/speed.csv
    mkdir new
    printf 'sort_s\n0.000050\n0.000051\n0.000052\n' >new/speed.csv
    gives 0 "the machine itself needed 1.25× the time" 'cpu = wall *= 1.25'
    run -0 searchbench compare new old
    [[ $output != *Improved* ]]
    gives 1 "2 regressions" 'cpu = wall *= 1.25 * 1.25'
}

@test "a real folder records the machine's speed, and equals itself" {
    searchbench generate --domain gap --size 5 --count 7 --seed 1 >deals.gap
    searchbench run --out real --solvers astar deals.gap
    column_of sort_s real/speed.csv | grep -E '^0\.0*[1-9]'
    run -0 searchbench compare real real
    contains "$output" "1.00× [1.00, 1.00]"
}
