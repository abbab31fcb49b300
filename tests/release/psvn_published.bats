#!/usr/bin/env bats
# PSVN against other people's files and counts, which lie beside the checkout, not in it.
load ../cli/helpers

setup() {
    enter_scratch
    outside=$ROOT/../shared/outside
}

@test "every file is read, and a short walk back from its goal is solved" {
    for puzzle in "$outside"/psvn/*.psvn; do
        searchbench generate --puzzle "$puzzle" --pieces 3 --count 3 >states
        searchbench solve --puzzle "$puzzle" --solver dijkstra states >expected
        searchbench solve --puzzle "$puzzle" --solver idastar:size=256K states | diff expected -
    done
}

@test "enumerate prints the published counts" {
    for counts in "$outside"/psvn/*.csv; do
        searchbench enumerate --puzzle "${counts%.csv}.psvn" | diff "$counts" -
    done
}

@test "the 8-puzzle and pancakes cost what the built-in ones do" {
    searchbench generate --domain tiles --size 3 --count 50 >boards.tiles
    sed -E '/^[a-z#]/d; s/\b0\b/B/' boards.tiles >boards
    searchbench solve --puzzle "$outside/psvn/sliding_tile3x3.psvn" boards |
        diff <(searchbench solve boards.tiles) -
    searchbench generate --puzzle "$outside/psvn/pancake9.psvn" --count 50 >stacks
    searchbench solve --puzzle "$outside/psvn/pancake9.psvn" stacks |
        diff <(searchbench solve --domain pancake stacks) -
}
