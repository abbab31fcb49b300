#!/usr/bin/env bats
# Other people's programs: their patterns, their moves, their files, and those that stay running.
# shellcheck disable=SC2016,SC2154 # Commands are expanded by their own shell, and `run` sets stderr.
load helpers
load run_helpers

setup() {
    enter_scratch
    printf '%s\n' "1 0 2 3 4 5 6 7 8" "1 2 0 3 4 5 6 7 8" "1 2 5 3 4 0 6 7 8" >three.tiles
    searchbench solve three.tiles >three.ans
}

@test "patterns work as in Python, and a counter fills its column or gets a warning" {
    echo 28 >one.ans
    searchbench generate --domain tiles --size 3 --count 1 >deal.tiles
    run -0 searchbench run --out out --solvers lazy,class,posix deal.tiles \
        --external 'lazy=echo cost: 28; echo nodes 7' --answer 'lazy=cost.*?(\d+)' \
        --external 'class=echo Cost= 28' --answer 'class=Cost[=:] *(\d+)' \
        --external 'posix=echo took 28' --answer 'posix=took ([[:digit:]]+)' \
        --counter 'expanded=nodes (\d+)' --counter 'absent=never (\d+)'
    equals "$(fields out solver cost expanded | sort | xargs)" "class 28 lazy 28 7 posix 28"
    contains "$output" "absent"
}

@test "moves are replayed" {
    run -1 searchbench run --out out --solvers true,false three.tiles \
        --external 'true=searchbench solve --moves --domain tiles' --answer 'true=^(\d+)' --moves 'true=^\d+ (.*)' \
        --external 'false=searchbench solve --domain tiles; echo up up up' --answer 'false=^(\d+)' --moves 'false=(up.*)'
    equals "$(fields out solver status replayed | sort -u | xargs)" "false wrong true solved 1"
}

@test "a program that stays running starts once, and again after a crash or a limit" {
    cat >server <<'END'
echo start >>starts
echo ready
while read -r path; do
    case $MODE:$(xargs <"$path") in
    "crash:1 2 0"*) exit 3 ;;
    "hang:1 2 0"*) sleep 60 ;;
    esac
    searchbench solve --domain tiles "$path"
    echo ready
done
END
    options=(--solvers it --external 'it=sh server' --persistent it --jobs 1 --warmup 0 --repeats 2 three.tiles)
    searchbench run --out sound "${options[@]}"
    equals "$(fields sound status table_source | sort | uniq -c | xargs) $(wc -l <starts)" "6 solved built 1"
    MODE=crash run -1 searchbench run --out crash "${options[@]}"
    equals "$(fields crash status | sort | uniq -c | xargs)" "2 crashed 4 solved"
    MODE=hang searchbench run --out hang --time-limit 2 "${options[@]}"
    equals "$(fields hang status | sort | uniq -c | xargs)" "4 solved 2 timeout"
}

@test "a changed script is noticed, and a clone runs its own" {
    mkdir project
    cd project
    echo 'searchbench solve --domain tiles' >solver.sh
    searchbench run --out out --solvers it --external 'it=sh solver.sh' ../three.tiles
    cp -r . ../clone
    cd ../clone
    echo 'touch ran; searchbench solve --domain tiles' >solver.sh
    run -0 searchbench rerun out --out again
    contains "$output" solver.sh
    [[ -e ran && ! -e ../project/ran ]]
    run searchbench compare out again
    contains "$output" solver.sh
    run -0 searchbench run --out again --resume --solvers it --external 'it=sh solver.sh' ../three.tiles
    echo true >>solver.sh
    run -0 searchbench run --out again --resume --solvers it --external 'it=sh solver.sh' ../three.tiles
    contains "$output" solver.sh
}

@test "a sweep says once that it does not serve a corpus" {
    searchbench generate --domain gap --size 4 --count 1 >a.gap
    run -0 searchbench run --out out --solvers 'packed-bfs,wastar:manhattan+w={w}' --sweep w=1.5,2,3 three.tiles a.gap
    equals "$(grep -c 'serve' <<<"$output")" 1
}

@test "a full standard output and too many threads are explained" {
    run -1 bash -c 'searchbench solve three.tiles >/dev/full'
    contains "$output" "No space left on device"
    skip_if_sanitized "a sanitizer needs more addresses"
    run -0 --separate-stderr bash -c 'ulimit -v 1000000; searchbench solve --jobs 1024 three.tiles'
    equals "$output" "$(<three.ans)"
}
