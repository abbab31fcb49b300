#!/usr/bin/env bats
# Follows docs/adding-a-puzzle.md in a copy of the tree.
load ../cli/helpers

@test "a puzzle is one folder and one row, and every solver then works on it" {
    enter_scratch
    copy_checkout .
    cp -r docs/examples/pancake solvers/domains/
    echo 'DOMAIN(sb_pancake)' >>solvers/domains/domains.def
    cmake -S . -B build -DCMAKE_BUILD_TYPE=None -DSEARCHBENCH_WERROR=ON
    cmake --build build --parallel "$(nproc)" --target searchbench
    build/searchbench generate --domain pancake --size 5 --count 20 >stacks.pancake
    build/searchbench check-heuristic stacks.pancake
    build/searchbench run --out out stacks.pancake
    equals "$(column_of status out/runs.csv | grep -cx solved)" $((8 * 20))
    equals "$(echo 3 0 2 1 | build/searchbench solve --domain pancake)" 3
}
