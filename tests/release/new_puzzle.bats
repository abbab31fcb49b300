#!/usr/bin/env bats
# Follows docs/adding-a-puzzle.md in a copy of the tree.
load ../cli/helpers

@test "a puzzle is one folder and one row, and every solver then works on it" {
    enter_scratch
    copy_checkout .
    # The other puzzles' kernels would be most of the build.
    truncate --size 0 solvers/domains/{gap,slider,tiles,pancake}/CMakeLists.txt
    cp -r docs/examples/hanoi solvers/domains/
    echo 'DOMAIN(sb_hanoi)' >>solvers/domains/domains.def
    cmake -S . -B build -DCMAKE_BUILD_TYPE=None -DSEARCHBENCH_WERROR=ON
    cmake --build build --parallel "$(nproc)" --target searchbench
    build/searchbench generate --domain hanoi --size 3 --count 20 >towers.hanoi
    build/searchbench check-heuristic towers.hanoi
    build/searchbench run --out usual towers.hanoi
    equals "$(column_of status usual/runs.csv | sort -u)" solved
    build/searchbench run --out two-way --solvers string-map,mm,nbs,bae towers.hanoi
    equals "$(column_of status two-way/runs.csv | grep -cx solved)" $((4 * 20))
    # The Frame-Stewart numbers of 3 and 8 discs.
    equals "$(printf '1 1 1\n1 1 1 1 1 1 1 1\n' | build/searchbench solve --domain hanoi)" $'5\n33'
}
