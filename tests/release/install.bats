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
    for package in libc6 libjemalloc2 libjansson4 libcsv3 libunistring omp gnuplot-nox; do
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
    printf '%s\n' 'add_executable(embed embed.c)' \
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
    contains "$(bash -c '. "$0" && complete -p searchbench' "$prefix/share/bash-completion/completions/searchbench")" _searchbench
    contains "$(searchbench-slurm --help)" "Usage: searchbench-slurm"
}
