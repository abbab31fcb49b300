#!/usr/bin/env bats
# Builds a copy of the tree, installs and packages it, and removes the copy before any test runs.
load ../cli/helpers

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    mkdir checkout
    copy_checkout checkout
    cmake -S checkout -B checkout/build -DSEARCHBENCH_WERROR=ON
    cmake --build checkout/build --parallel "$(nproc)" --target searchbench
    cmake --install checkout/build --prefix "$PWD/first"
    (cd checkout/build && cpack -B "$BATS_FILE_TMPDIR")
    rm -rf checkout
    mv first moved
    dpkg-deb --extract searchbench_*.deb unpacked
}

setup() {
    enter_scratch
    prefix=$BATS_FILE_TMPDIR/moved
    examples=$prefix/share/doc/searchbench/examples
    PATH=$prefix/bin:$PATH
    echo "1 2 5 3 4 0 6 7 8" >one.tiles
    cat >embed.c <<'END'
#include <searchbench/solver.h>
int main(void) {
    const sb_domain *tiles = sb_domain_named("tiles");
    sb_corpus corpus; sb_solver solver; sb_error error; sb_result result;
    if (!sb_corpus_read(tiles, stdin, &corpus, &error) || !sb_solver_find("auto", tiles, &solver, &error))
        return 1;
    sb_solve(&solver, corpus.instances, &(sb_limits){0}, &result);
    printf("%d\n", result.answer.length);
}
END
}

@test "the installation and the package each run and report an experiment" {
    for home in "$prefix" "$BATS_FILE_TMPDIR/unpacked/usr"; do
        "$home/bin/searchbench" run --out out --solvers packed-bfs,astar --node-limit 100000 \
            "$home/share/searchbench/instances/default"
        "$home/bin/searchbench" report out
        [[ -s out/report.html && -n $(find out/plots -name '*.png') ]]
        equals "searchbench $(jq -r .version out/manifest.json)" "$("$home/bin/searchbench" --version)"
        rm -r out
    done
}

@test "the package depends on the libraries that it loads, and on gnuplot" {
    depends=$(dpkg-deb --field "$BATS_FILE_TMPDIR"/searchbench_*.deb Depends)
    for package in libc6 libjemalloc2 libjansson4 libcsv3 libglib2.0 omp gnuplot-nox; do
        contains "$depends" "$package"
    done
    apt-get install --simulate "$BATS_FILE_TMPDIR"/searchbench_*.deb
}

@test "CMake names every library that is too old, and goes on once they are replaced" {
    mkdir -p old/include old/lib/pkgconfig
    printf '%s\n' "Name: Jansson" "Description: old" "Version: 2.13.1" >old/lib/pkgconfig/jansson.pc
    echo "#define UTHASH_VERSION 2.0.2" >old/include/uthash.h
    run -1 cmake -S "$ROOT" -B build -DCMAKE_PREFIX_PATH="$PWD/old"
    equals "$(grep 'or later' <<<"$output" | xargs)" "uthash 2.1 or later Jansson 2.14 or later"
    contains "$output" docs/installing.md
    rm old/lib/pkgconfig/jansson.pc
    cp /usr/include/uthash.h old/include
    cmake -S "$ROOT" -B build
}

@test "pkg-config builds a plugin and a program" {
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
    read -ra cflags < <(pkg-config --cflags searchbench)
    read -ra libs < <(pkg-config --libs searchbench)
    cc -O2 -shared -fPIC "${cflags[@]}" "$examples/simple_bfs.c" -o bfs.so
    equals "$(searchbench solve --plugin ./bfs.so --solver simple-bfs one.tiles)" 3
    cc "${cflags[@]}" embed.c "${libs[@]}" -o embed
    equals "$(./embed <one.tiles)" 3
}

@test "CMake builds the example plugins and a program" {
    cp -r "$examples"/* .
    mkdir program
    mv embed.c program
    printf '%s\n' 'add_executable(embed program/embed.c)' \
        'target_link_libraries(embed PRIVATE searchbench::library)' >>CMakeLists.txt
    cmake -S . -B build -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build build
    equals "$(searchbench solve --plugin build/simple_bfs.so --solver simple-bfs one.tiles)" 3
    searchbench check-heuristic --plugin build/misplaced_tiles.so one.tiles
    equals "$(build/embed <one.tiles)" 3
}

@test "the man page, the completion and the Slurm script are installed" {
    run -0 --separate-stderr man --warnings -M "$prefix/share/man" searchbench
    equals "${stderr?}" ""
    contains "$output" "--memory-limit"
    contains "$output" "CHECK-HEURISTIC"
    contains "$output" "enumerate [OPTION...] --puzzle FILE.psvn"
    contains "$(bash -c '. "$0" && complete -p searchbench' "$prefix/share/bash-completion/completions/searchbench")" _searchbench
    contains "$(searchbench-slurm --help)" "Usage: searchbench-slurm"
}

@test "the manual's task pages work against the package" {
    export PREFIX=$BATS_FILE_TMPDIR/unpacked/usr
    export CPATH=$PREFIX/include # As /usr/include would be.
    PATH=$PREFIX/bin:$PATH
    ln -s "$PREFIX/share/doc/searchbench" docs
    for page in first-comparison plots-for-a-paper stress tutorial cluster adding-a-puzzle; do
        "$ROOT/scripts/follow-page" docs/$page.md slurm
    done
    equals "$(for way in text plain packed; do column_of status $way/runs.csv; done | uniq -c | xargs)" "200 solved"
    cd hanoi

    # The Frame-Stewart number of 5 discs, from every solver on both builds of the kernel.
    echo 1 1 1 1 1 >five.hanoi
    for solver in $(searchbench list --puzzle build/hanoi.so | awk '$1 == "solver" && $2 !~ /greedy|wastar|dps|ees|beam/ { print $2 }'); do
        for portable in 0 1; do
            equals "$(SEARCHBENCH_PORTABLE=$portable searchbench solve --plugin build/hanoi.so --solver "$solver" five.hanoi)" 13
        done
    done

    LC_ALL=C sed 's/kernel-[0-9a-f]\{8\}/kernel-00000000/' build/hanoi.so >other.so
    refuses "built for another version of searchbench. Build it against this installation" list --plugin other.so
    LC_ALL=C sed 's/sb_problem_complete/sb_problem_complain/' build/hanoi.so >older.so
    refuses "built for another version of searchbench" list --plugin older.so
}

@test "the kernel of release 1.1 builds again, and gives the counts that its rules gave" {
    released=$ROOT/tests/compatibility/1.1
    cmake -S "$released/examples/hanoi" -B build -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build build --parallel "$(nproc)"
    searchbench run --out out --puzzle build/hanoi.so --solvers packed-bfs,astar,idastar "$released/folders/five.hanoi"
    for name in cost expanded generated; do
        equals "$(column_of $name out/runs.csv | sort)" "$(column_of $name "$released/folders/own/runs.csv" | sort)"
    done
}

@test "a kernel may have costs, 256 successors and heuristics of its own" {
    cp "$ROOT/tests/cli/shift_puzzle.c" "$ROOT/tests/release/shift_kernel.h" .
    printf '%s\n' 'cmake_minimum_required(VERSION 3.18)' 'project(shift C)' 'find_package(searchbench 1 REQUIRED)' \
        'searchbench_add_puzzle(shift SOURCES shift_puzzle.c KERNEL shift_kernel.h PORTABLE DEFINES MORE=.cost=by_sevens)' >CMakeLists.txt
    cmake -S . -B build -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_BUILD_TYPE=Debug
    cmake --build build --parallel "$(nproc)"
    echo 1 1 >ones.shift
    searchbench run --plugin build/shift.so --out out --solvers dijkstra,auto,astar:blind,parallel-astar,lean ones.shift
    equals "$(column_of cost out/runs.csv | xargs)" "5 5 5 5"
    equals "$(column_of initial_h out/runs.csv | sort | xargs)" "0 5 5"
    refuses "kernel does not accept" solve --puzzle build/shift.so <<<"1 1 1"
}
