#!/usr/bin/env bats
# Whole state spaces against published counts, which lie beside the checkout, not in it.
load ../cli/helpers

setup() {
    enter_scratch
    layers=$ROOT/../shared/outside/layers
}

# Four pegs, written as in instances/psvn/hanoi.psvn.
write_hanoi() {
    awk -v disks="$1" 'function side(d, from, to, left,    i, peg, text) {
        for (i = 0; i < 4 * disks; i++) {
            peg = i % 4
            if (i >= 4 * d + 4 || (peg != from && peg != to)) text = text " -"
            else if (i < 4 * d) text = text (left ? " 0" : " -")
            else text = text ((peg == from) == left ? " 1" : " *0")
        }
        return text
    }
    BEGIN {
        print 4 * disks
        for (d = 0; d < disks; d++) { printf "2 2 2 2 "; goal = goal " 1 0 0 0" }
        print ""
        for (d = 0; d < disks; d++) for (from = 0; from < 4; from++) for (to = 0; to < 4; to++)
            if (from != to) print side(d, from, to, 1), "=>", side(d, from, to, 0)
        print "GOAL" goal
    }'
}

@test "sliding tiles" {
    for shape in 3x3 5x2 4x3; do
        seq -s ' ' 0 $((${shape/x/*} - 1)) | searchbench enumerate --domain tiles --shape $shape |
            diff "$layers/tiles-$shape.csv" -
    done
}

@test "pancakes" {
    for height in 10 12; do
        seq -s ' ' $height | searchbench enumerate --domain pancake | diff "$layers/pancake-$height.csv" -
    done
}

@test "Hanoi" {
    for disks in 12 14; do
        write_hanoi $disks >hanoi.psvn
        searchbench enumerate --puzzle hanoi.psvn | diff "$layers/hanoi4-$disks.csv" -
    done
}
