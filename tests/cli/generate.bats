#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' `run` sets stderr.
load helpers

# measured COLUMN CORPUS: what plain breadth-first search records for each instance.
measured() {
    searchbench run --out "result-$1" --solvers packed-bfs "$2" >/dev/null 2>&1
    column_of "$1" "result-$1/runs.csv"
}

# all_between LEAST MOST COUNT <NUMBERS
all_between() {
    equals "$(awk -v least="$1" -v most="$2" '$1 >= least && $1 <= most' | wc -l)" "$3"
}

@test "a seed fixes the corpus, and solve reads it" {
    for shape in gap:5 slider:6 tiles:3; do
        options=(--domain "${shape%:*}" --size "${shape#*:}" --count 20)
        searchbench generate "${options[@]}" --seed 7 >first
        searchbench generate "${options[@]}" --seed 7 | cmp - first
        [[ $(searchbench generate "${options[@]}" --seed 8) != "$(<first)" ]]
        equals "$(searchbench solve --domain "${shape%:*}" first | grep -cxE -- '-1|[0-9]{1,3}')" 20
    done
}

@test "--pieces deals the highest cards to the ends of rows" {
    searchbench generate --domain gap --size 7 --pieces 8 --count 5 >deals.gap
    equals "$(grep -c ' [1-4]6 [1-4]7$' deals.gap)" 20
    searchbench solve deals.gap
}

@test "--pieces sets the number of sliders" {
    searchbench generate --domain slider --size 9 --pieces 5 --count 4 >boards
    equals "$(tr -dc 2 <boards | wc -c)" 20
}

@test "filters by search size and by solvability" {
    searchbench generate --domain gap --size 7 --count 6 --solver packed-bfs --min-states 3000 \
        --max-states 4000 --solvable >deals.gap
    measured stored deals.gap | all_between 3000 4000 6
    equals "$(measured status deals.gap | uniq)" solved
}

@test "hill climbing reaches sizes that as many fresh draws do not, the same way each time" {
    options=(--domain gap --size 5 --solver packed-bfs --min-states 5000)
    run -1 searchbench generate "${options[@]}" --attempts 3000
    searchbench generate "${options[@]}" --attempts 3 --climb 1000 >deal.gap
    measured stored deal.gap | all_between 5000 1000000000 1
    searchbench generate "${options[@]}" --attempts 3 --climb 1000 | cmp - deal.gap
}

@test "gives up on a size that cannot be had" {
    run -1 --separate-stderr searchbench generate --domain gap --size 2 --min-states 1000000
    equals "$output" ""
    contains "$stderr" "found 0 of 1 instances"
}

@test "refuses what it cannot make" {
    refuses "--domain is required" generate --size 7
    refuses "--size is required" generate --domain gap
    refuses "from 2 to 13" generate --domain gap --size 14
    refuses "28" generate --domain gap --size 7 --pieces 29
    refuses "9" generate --domain slider --size 3 --pieces 9
    refuses "--count at this size is at most" generate --domain slider --size 64 --count 1000000
    refuses "above --max-states" generate --domain gap --size 7 --min-states 9 --max-states 8
}

@test "--size takes a list or range, and each size gets the instances that it gets alone" {
    options=(generate --domain slider --count 3 --seed 5)
    for size in 4 6 8 9; do
        searchbench "${options[@]}" --size $size
    done >each
    for sizes in 4,6,8,9 4-8:2,9 4,6,8..9,4; do
        searchbench "${options[@]}" --size $sizes | cmp - each
    done
    for sizes in 8-4 4- 4,,5 4:2 4-8:0 4-99 -4; do
        refuses --size "${options[@]}" --size $sizes
    done
}

@test "--out writes a file for each size, which Gap needs, and overwrites none" {
    options=(generate --domain gap --count 3 --solvable)
    refuses "add --out" "${options[@]}" --size 4-5
    searchbench "${options[@]}" --size 4-5 --out ladder
    equals "$(echo ladder/*)" "ladder/gap-04.gap ladder/gap-05.gap"
    searchbench "${options[@]}" --size 5 | cmp - ladder/gap-05.gap
    refuses "gap-04.gap exists" "${options[@]}" --size 3-4 --out ladder
    [[ ! -e ladder/gap-03.gap ]]
}
