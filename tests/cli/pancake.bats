#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' `run` sets stderr.
load helpers

@test "a stack counts from 0 or from 1, and is read as people paste it" {
    printf '%s\r\n' 'Stacks from the lecture' '1 3 2' '0 2 1 # from 0' '[1, 3, 2],' '(1;3;2)' \
        '4: 1 3 2' '5) 1 3 2' '6. 1 3 2' '[1. 3. 2.]' '' '2 1' '1 2 3 4' >typed.pancake
    equals "$(searchbench solve typed.pancake | xargs)" "3 3 3 3 3 3 3 3 1 0"
}

@test "a bad stack gets its line and cause" {
    while IFS='|' read -r text cause; do
        printf '%b\n' "$text" >bad.pancake
        refuses "bad.pancake:$cause" solve bad.pancake
    done <<END
2 1\n1 2 2|2: size 2 is repeated
3 3 1 2|1: size 3 is repeated; if the first one numbers the line
3\n3 1 2|1: the line has one number
2 -1 3|1: -1 is not a size
3 l 2\n1 2|1: expected a pancake's size, found "l"
start: 2 1\n1 2|1: expected a pancake's size, found "start"
$(seq -s ' ' 65)|1: a stack is one line of at most 64 pancakes
END
}

@test "solve --show names each flip" {
    run -0 searchbench solve --domain pancake --show <<<'3 2 1 4'
    contains "$output" "flip 3"
    contains "$output" "1 2 3 4"
}

@test "the shipped stacks have their answers, up to 60 high" {
    for stacks in "$ROOT"/instances/graded/*.pancake; do
        head -n 3 "$stacks" | searchbench solve --domain pancake >costs
        head -n "$(grep -c . costs)" "${stacks%.*}.ans" | cmp - costs
        [[ -s costs ]]
    done
}

@test "generate --pieces stays within that many flips of the goal" {
    searchbench generate --domain pancake --size 64 --pieces 5 --count 20 >near.pancake
    equals "$(searchbench solve near.pancake | sort -n | tail -n 1)" 5
    refuses "2 to 64" generate --domain pancake --size 65
}

@test "the vector and portable kernels count alike" {
    for height in 12 16 17 40; do
        searchbench generate --domain pancake --size "$height" --pieces 7 --count 3
    done >stacks.pancake
    for portable in 0 1; do
        SEARCHBENCH_PORTABLE=$portable searchbench run --out "$portable" --jobs 1 --warmup 0 \
            --solvers astar,idastar:gaps+ignore=1,bae:gaps+ignore=2,mm,nbs stacks.pancake
        for column in instance solver length expanded generated; do
            column_of "$column" "$portable/runs.csv" >"$portable.$column"
        done
        paste "$portable".* | sort >"counts-$portable"
    done
    equals "$(column_of status 1/runs.csv | grep -cx solved)" $((5 * 12))
    cmp counts-0 counts-1
}

@test "check-heuristic and stress take pancakes" {
    searchbench generate --domain pancake --size 6 --count 5 >six.pancake
    run -0 searchbench check-heuristic six.pancake
    contains "$output" gaps
    searchbench stress --domain pancake --out out --solvers packed-bfs,astar --memory-limit 64K --instances 1
    equals "$(column_of domain out/runs.csv | sort -u)" pancake
}

@test "any distinct sizes are ranked, and a heavy flip costs its deepest pancake" {
    equals "$(searchbench solve --domain pancake --moves <<<'23, 10, 20, 11')" \
        "$(searchbench solve --domain pancake --moves <<<'4 1 3 2')"
    equals "$(searchbench solve --domain pancake --cost heavy <<<$'2 1 3\n3 2 1\n3 1 2' | xargs)" "1 1 3"
    refuses "with heavy costs, a stack of 2 has each of the sizes 1 to 2" solve --domain pancake --cost heavy <<<'23 10'
}
