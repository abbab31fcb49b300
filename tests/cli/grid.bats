#!/usr/bin/env bats
# Maps and scenarios, as a user meets them.
# shellcheck disable=SC2154 # bats' `run` sets stderr.
load helpers
load run_helpers

# The way round the wall cuts no corner, and the last cell is shut in.
setup() {
    enter_scratch
    mkdir in
    printf '%s\n' "type octile" "height 4" "width 6" map ..@... ..@... ....TT ....O. >in/yard.map
    scenario "0 0 5 0 7.82842712" "0 0 1 1 1.41421356" "3 3 3 3 0" "0 0 5 3 0" >in/yard.scen
    COSTS="7.82842712 1.41421356 0.00000000 -1"
}

# scenario 'X Y GOAL_X GOAL_Y COST'...
scenario() {
    echo "version 1"
    printf '0 maps/yard.map 6 4 %s\n' "$@" | tr ' ' '\t'
}

@test "every solver that heeds costs agrees with the scenario" {
    equals "$(searchbench solve in/yard.scen | xargs)" "$COSTS"
    searchbench run --out out in/yard.scen \
        --solvers dijkstra,astar,astar:octile,astar:octile+jump,idastar,mm,nbs,bae,parallel-astar,arastar,dps,ees,wastar
    equals "$(column_of status out/runs.csv | sort | uniq -c | xargs)" "39 solved 13 unsolvable"
    sed -i 's/7.82842712/7.4142/' in/yard.scen
    run -1 searchbench run --out wrong --solvers astar in/yard.scen
    contains "$(<wrong/runs.csv)" "7.4142"
}

@test "the standard solvers that count moves are left out without a word" {
    run -0 --separate-stderr searchbench run --out out in/yard.scen
    [[ $stderr != *"does not serve"* ]]
    equals "$(column_of solver out/runs.csv | sort -u | xargs)" "astar idastar"
}

@test "--show draws the path" {
    scenario "0 0 1 1 1.41421356" >in/one.scen
    equals "$(searchbench solve --show in/one.scen | tail -4 | xargs)" "A.@... .B@... ....@@ ....@."
}

@test "files saved on Windows, or typed by hand, give the same costs" {
    sed -i '1s/^/\xEF\xBB\xBF/; s/$/\r/; s/height/Height/' in/yard.map
    sed -i '1s/^/\xEF\xBB\xBF# Mine\n\n/; s/\t/,/g; s/$/\r/' in/yard.scen
    equals "$(searchbench solve in/yard.scen | xargs)" "$COSTS"
}

@test "a bad scenario or map gets its file, line and cause" {
    scenario "0 0 1 1 1" "2 0 1 1 1" >in/blocked.scen
    refuses "blocked.scen:3: the start, x = 2 and y = 0, is a blocked cell of yard.map" solve in/blocked.scen
    scenario "0 0 6 1 1" >in/outside.scen
    refuses "outside.scen:2: the goal, x = 6 and y = 1, lies outside" solve in/outside.scen
    sed 's/\t6\t4/\t4\t6/' in/yard.scen >in/turned.scen
    refuses "turned.scen:2: the row is for a map of width 4 and height 6" solve in/turned.scen
    cp in/yard.scen alone.scen
    refuses "alone.scen:2: cannot find the map maps/yard.map" solve alone.scen
    equals "$(searchbench solve --map in/yard.map alone.scen | xargs)" "$COSTS"
    sed '6s/$/./' in/yard.map >wide.map
    refuses "wide.map:6: the row has 7 cells, but the width is 6" solve --map wide.map alone.scen
    sed 's/width 6/width 20000/' in/yard.map >huge.map
    refuses "huge.map:3: the width is 20000, but must be 1 to 16384" solve --map huge.map alone.scen
}

@test "the folder keeps the map, for reruns, shards, isolated runs and other programs" {
    options=(--solvers 'astar,other' --external 'other=cd / && searchbench solve --domain grid' --isolate)
    searchbench run --out whole "${options[@]}" in/yard.scen
    for shard in 1 2; do
        searchbench run --out $shard --shard $shard/2 "${options[@]}" in/yard.scen
    done
    rm -r in
    searchbench merge --out merged 1 2
    rm -r 1 2
    for folder in whole merged; do
        searchbench rerun $folder --out $folder-again
        equals "$(fields $folder-again solver instance status cost | sort)" "$(fields whole solver instance status cost | sort)"
    done
    equals "$(column_of status whole/runs.csv | sort | uniq -c | xargs)" "6 solved 2 unsolvable"
}

@test "generated maps of each terrain come with true costs, on paper or by name" {
    for terrain in random rooms maze; do
        options=(--domain grid --terrain "$terrain" --size 48 --count 20 --seed 3)
        searchbench generate "${options[@]}" --out $terrain
        searchbench generate "${options[@]}" | cmp - $terrain/grid-48.scen
        equals "$(find $terrain -name '*.map' | wc -l)" 1
        equals "$(searchbench solve --solver dijkstra --domain grid <$terrain/grid-48.scen)" \
            "$(tail -n +2 $terrain/grid-48.scen | cut -f 9 | sed 's/^0$/-1/')"
    done
}

@test "the shipped scenarios have their answers" {
    searchbench run --out out --solvers dijkstra,astar "$ROOT/instances/grids"
    equals "$(column_of status out/runs.csv | grep -c solv)" 600
}

@test "a puzzle of one's own has a data file by the same means" {
    build_plugin "$ROOT/tests/cli/corridor_puzzle.c" corridor.so
    echo "....#.." >in/hall.txt
    printf '%s\n' "map hall.txt" 3 6 >in/walks.corridor
    equals "$(searchbench solve --puzzle ./corridor.so in/walks.corridor | xargs)" "3 -1"
    equals "$(searchbench solve --puzzle ./corridor.so --map in/hall.txt <<<2)" 2
    refuses "map" solve --puzzle ./corridor.so <<<2
    searchbench run --puzzle ./corridor.so --out out --solvers packed-bfs --isolate in/walks.corridor
    rm -r in
    searchbench rerun out --out again
    equals "$(fields again instance status length | sort | xargs)" "1 solved 3 2 unsolvable"
}
