#!/usr/bin/env bats
# What external programs print: --answer, --counter, and the output that is kept.
# shellcheck disable=SC2016 # External commands are expanded by their own shell.
# shellcheck disable=SC2154 # start() sets $started.
load helpers
load run_helpers

setup() {
    enter_scratch
    echo 1 2 5 3 4 0 6 7 8 >three.tiles # Three moves.
}

# it EXIT_STATUS COMMAND [OPTION...]
it() {
    rm -rf out
    run "-$1" searchbench run --out out --solvers it --external "it=$2" "${@:3}" three.tiles
}

kept() {
    echo "out/$(grep ',it,' out/runs.csv | sed 's/.*,//')"
}

@test "a program may say timeout or memout, as solve does" {
    it 0 'searchbench solve --domain tiles --solver packed-bfs --node-limit 1'
    equals "$(fields out status)" timeout
    it 0 'printf "working\r\nMEMOUT\r\n"' --answer 'it=cost (.*)'
    equals "$(fields out status)" memout
}

@test "--answer takes the first group of the last match, however much else is printed" {
    it 1 'echo best 9; echo best 3'
    contains "$output" --answer
    it 0 'printf "best 9\r\nbest 3\r\nbye\r\n"' --answer 'it=^best (-?\d+)$'
    equals "$(fields out status cost)" "solved 3"
    it 0 'echo seed 7; yes chatter | head -c 3000000; echo best 3' --answer 'it=best ([0-9]+)' \
        --counter 'seed=seed ([0-9]+)'
    equals "$(fields out cost counter_seed)" "3 7"
    it 1 'echo nothing' --answer 'it=best ([0-9]+)'
    contains "$output" "nothing in its standard output matches"
}

@test "--answer may find a bare length where answers have moves" {
    printf '3\n303\n323\n333\n' >a.slider
    searchbench run --out out --solvers it --external 'it=echo took 1 move' --answer 'it=took (\d+)' a.slider
    equals "$(fields out status cost replayed)" "solved 1 0"
}

@test "--counter reads either stream, also of a run that timed out" {
    it 0 'echo nodes 5; echo nodes 12; echo rate 1.5e3 >&2; echo big 1,234; sleep 60' --time-limit 2 \
        --counter 'nodes=nodes (\d+)' --counter 'rate=rate (.*)' --counter 'big=big (.*)' --counter 'no=never (\d+)'
    equals "$(fields out counter_nodes counter_rate counter_big counter_no status)" "12 1.5e3   timeout"
    contains "$output" "big: its --counter found text that is not a number"
}

@test "bad options for programs are refused" {
    again=(run --out out --external 'it=echo 3' three.tiles)
    refuses "regular expression" "${again[@]}" --answer 'it=('
    refuses "regular expression" "${again[@]}" --counter 'n=('
    refuses "NAME of an --external" "${again[@]}" --answer 'other=(.*)'
    refuses "NAME of an --external" "${again[@]}" --bound astar=2
    refuses "from 1 up" "${again[@]}" --bound it=0.5
    refuses "NAME=REGEX" "${again[@]}" --counter 'a b=(.*)'
    refuses "there is none" run --out out --counter 'n=(.*)' three.tiles
    [[ ! -e out ]]
}

@test "a program may bear the name of a solver that is not a standard one" {
    searchbench run --out out --solvers greedy --external 'greedy=echo 3' three.tiles
    equals "$(fields out replayed bound)" "0 1"
}

@test "SEARCHBENCH_INSTANCE is a file with the puzzle's extension, and is never left behind" {
    mkdir tmp
    export TMPDIR=$PWD/tmp
    it 0 'cmp - "$SEARCHBENCH_INSTANCE" && touch "$SEARCHBENCH_INSTANCE.log" &&
        searchbench solve "$SEARCHBENCH_INSTANCE"'
    equals "$(fields out cost)" 3
    it 0 'sleep 60' --time-limit 0.1
    equals "$(ls tmp)" ""
    start run --out killed --solvers it --external 'it=echo $SEARCHBENCH_INSTANCE >path; sleep 60' three.tiles
    eventually test -s path
    [[ -f $(<path) ]]
    kill -9 "$started"
    finish 137
    eventually rmdir tmp
}

@test "a crash keeps its input, the expected answer and both streams whole" {
    echo 3 >three.ans
    it 1 'echo partial; printf "Exception\n\tat Main.a\n\tat Main.b\n" >&2; exit 1'
    equals "$(searchbench solve "$(kept)/input.tiles") $(<"$(kept)/expected.txt")" "3 3"
    equals "$(<"$(kept)/stdout.txt")" partial
    equals "$(<"$(kept)/stderr.txt")" $'Exception\n\tat Main.a\n\tat Main.b'
}

@test "of long output the start and the end are kept" {
    it 1 'seq 1000000 >&2; exit 1'
    errors=$(kept)/stderr.txt
    (($(wc -c <"$errors") < (1 << 20) + 100))
    equals "$(sed -n '1p;$p' "$errors" | xargs)" "1 1000000"
    equals "$(awk '/^\[/ { gaps++; last = 0; next } last && $1 != last + 1 { breaks++ } { last = $1 }
        END { print gaps, breaks + 0 }' "$errors")" "1 0"
}

@test "a run that is refuted later keeps its output too" {
    it 1 'echo thinking >&2; echo 5' --solvers astar
    equals "$(cat "$(kept)"/{expected,stdout,stderr}.txt | xargs)" "3 5 thinking"
    it 1 'exit 1' --solvers astar
    equals "$(<"$(kept)/expected.txt")" 3
}

@test "a good run keeps nothing, unless asked" {
    it 0 'echo 3' --solvers astar
    equals "$(cd out && echo .[!.]* *)" ".[!.]* manifest.json runs.csv speed.csv stored-inputs"
    it 0 'echo 3' --keep-output
    equals "$(<"$(kept)/stdout.txt")" 3
}

@test "kept output and stored corpora are not taken for corpora" {
    options=(--out out --resume --solvers it --external 'it=echo 3' --keep-output .)
    searchbench run "${options[@]}"
    searchbench run "${options[@]}" --repeats 2
    equals "$(fields out corpus | xargs)" "three.tiles three.tiles"
}
