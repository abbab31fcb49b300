#!/usr/bin/env bats
# Follows "Without root" of docs/installing.md. The program and gnuplot then run on this system's
# glibc, and on the glibc 2.17 that the environment brings.
load ../cli/helpers

make_environment() {
    CONDA_OVERRIDE_GLIBC=2.17 micromamba create --yes --quiet --prefix "$prefix" \
        --file "$ROOT/bench/packaging/environment.yml"
    # Debian's copies stand in for the two libraries that a user downloads.
    cp /usr/include/{csv,uthash}.h "$prefix/include"
    cp "$(cc -print-file-name=libcsv.a)" "$prefix/lib"
}

# Fills the folder `old` with a searchbench and a gnuplot that load the old glibc.
make_old_programs() {
    local libraries loader
    libraries=$(echo "$prefix"/*/sysroot/lib64)
    loader=$(echo "$libraries"/ld-linux*)
    mkdir "$old"
    cmake -DCMAKE_EXE_LINKER_FLAGS="-Wl,--dynamic-linker=$loader,-rpath,$libraries" build-conda
    cmake --build build-conda --target searchbench
    cp build-conda/searchbench "$old"
    printf '#!/bin/sh\nexec "%s" --library-path "%s" "%s" "$@"\n' "$loader" "$libraries" \
        "$prefix/bin/gnuplot" >"$old/gnuplot"
    chmod +x "$old/gnuplot"
}

setup_file() {
    export prefix=$BATS_FILE_TMPDIR/environment old=$BATS_FILE_TMPDIR/old
    make_environment
    mkdir "$BATS_FILE_TMPDIR/checkout"
    cd "$BATS_FILE_TMPDIR/checkout" || return
    copy_checkout .
    sed -n '/^cmake .*CONDA_PREFIX/,/^```/p' docs/installing.md |
        sed '$d; 1s/$/ -DSEARCHBENCH_PORTABLE_ONLY=ON/' >steps
    CMAKE_BUILD_TYPE=Debug micromamba run --prefix "$prefix" bash -e steps
    PATH=$prefix/bin:$PATH make_old_programs
}

setup() {
    enter_scratch
    PATH=$prefix/bin:$PATH
}

run_and_report() {
    searchbench generate --domain tiles --size 3 --pieces 12 --count 4 >four.tiles
    searchbench run --out threads --solvers packed-bfs,parallel-bfs four.tiles
    searchbench run --out out --solvers packed-bfs,outside --allocator system,jemalloc \
        --external "outside=searchbench solve --domain tiles --solver packed-bfs" four.tiles
    equals "$(column_of status threads/runs.csv | sort -u)" solved
    equals "$(column_of status out/runs.csv | sort -u)" solved
    run -0 --separate-stderr searchbench report out
    [[ -s out/report.html && -n $(find out/plots -name '*.png') ]]
    equals "$(grep -v '^searchbench: warning' <<<"${stderr?}")" ""
}

@test "the program needs nothing past glibc 2.17, and no other library of this system" {
    newest=$(objdump -T "$prefix/bin/searchbench" | grep -oE 'GLIBC_[0-9.]+' | sort -V | tail -1)
    equals "$(printf '%s\n' "$newest" GLIBC_2.17 | sort -V | tail -1)" GLIBC_2.17
    run -0 env LD_TRACE_LOADED_OBJECTS=1 searchbench
    equals "$(grep -F '=>' <<<"$output" | grep -vF "$prefix/" | grep -vE 'lib(c|m|dl|rt|pthread)\.so')" ""
}

@test "threads, processes, an external program and plots work on this system's glibc" {
    run_and_report
}

@test "threads, processes, an external program and plots work on glibc 2.17" {
    PATH=$old:$PATH run_and_report
    contains "$(<out/manifest.json)" '"2.17"'
}

@test "names stay text in this gnuplot too" {
    echo 1 2 5 3 4 0 6 7 8 >one.tiles
    searchbench run --out out --solvers packed-bfs,astar one.tiles
    sed -i 's/,astar,/,a@1#20`3\\4,/' out/runs.csv
    searchbench report out
    grep -qF 'a@1#20`3\4' out/plots/tiles-cactus-time.svg
}

@test "it traces memory on the system allocator" {
    searchbench stress --out out --domain gap --solvers packed-bfs --allocator system --memory-limit 2M
    [[ $(column_of counted_bytes out/memory.csv | sort -n | tail -1) -gt 0 ]]
    # This glibc counts in 32 bits, so its figures are left out.
    equals "$(column_of allocated_bytes out/memory.csv | sort -u)" ""
    searchbench report out
}
