#!/usr/bin/env bats
# Follows "Without root" of docs/installing.md, then runs the program and gnuplot on the glibc 2.17
# that the environment brings.
load ../cli/helpers

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    export prefix=$PWD/environment
    CONDA_OVERRIDE_GLIBC=2.17 micromamba create --yes --quiet --prefix "$prefix" \
        --file "$ROOT/bench/packaging/environment.yml"
    # Debian's copies stand in for the two libraries that a user downloads.
    cp /usr/include/{csv,uthash}.h "$prefix/include"
    cp "$(cc -print-file-name=libcsv.a)" "$prefix/lib"

    local old loader
    old=$(echo "$prefix"/*/sysroot/lib64)
    loader=$(echo "$old"/ld-linux*)
    mkdir checkout wrappers
    copy_checkout checkout
    sed -n '/^cmake .*CONDA_PREFIX/,/^```/p' "$ROOT/docs/installing.md" | sed '$d' >steps
    (cd checkout && CMAKE_BUILD_TYPE=Debug LDFLAGS="-Wl,--dynamic-linker=$loader,-rpath,$old" \
        micromamba run --prefix "$prefix" bash -e ../steps)
    printf '#!/bin/sh\nexec "%s" --library-path "%s" "%s" "$@"\n' "$loader" "$old" "$prefix/bin/gnuplot" \
        >wrappers/gnuplot
    chmod +x wrappers/gnuplot
}

setup() {
    enter_scratch
    PATH=$BATS_FILE_TMPDIR/wrappers:$prefix/bin:$PATH
}

@test "the program needs nothing past glibc 2.17, and no library of this system" {
    newest=$(objdump -T "$prefix/bin/searchbench" | grep -oE 'GLIBC_[0-9.]+' | sort -V | tail -1)
    equals "$(printf '%s\n' "$newest" GLIBC_2.17 | sort -V | tail -1)" GLIBC_2.17
    run -0 env LD_TRACE_LOADED_OBJECTS=1 searchbench
    equals "$(grep -vF -e "$prefix/" -e linux-vdso <<<"$output")" ""
}

@test "it runs threads, processes and an external program, and reports with plots" {
    searchbench generate --domain tiles --size 3 --pieces 12 --count 4 >four.tiles
    searchbench run --out threads --solvers packed-bfs,parallel-bfs four.tiles
    searchbench run --out out --solvers packed-bfs,outside --allocator system,jemalloc \
        --external "outside=searchbench solve --domain tiles --solver packed-bfs" four.tiles
    equals "$(column_of status threads/runs.csv | sort -u)" solved
    equals "$(column_of status out/runs.csv | sort -u)" solved
    contains "$(<out/manifest.json)" '"2.17"'
    run -0 --separate-stderr searchbench report out
    [[ -s out/report.html && -n $(find out/plots -name '*.png') ]]
    equals "$(grep -v '^searchbench: warning' <<<"${stderr?}")" ""
}

@test "it traces memory on the system allocator" {
    searchbench stress --out out --domain gap --solvers packed-bfs --allocator system --memory-limit 2M
    [[ $(column_of counted_bytes out/memory.csv | sort -n | tail -1) -gt 0 ]]
    # This glibc counts in 32 bits, so its figures are left out.
    equals "$(column_of allocated_bytes out/memory.csv | sort -u)" ""
    searchbench report out
}
