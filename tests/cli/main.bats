#!/usr/bin/env bats
load helpers

commands() {
    searchbench --help | sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\).*/\1/p'
}

@test "every command has help with an example, and refuses an unknown flag" {
    equals "$(commands | sort | xargs)" "check-heuristic compare enumerate generate list merge report rerun run solve stress"
    for command in $(commands); do
        run -0 searchbench "$command" --help
        contains "$output" "Usage: searchbench $command"
        contains "${output#*Example}" "searchbench $command"
        equals "$(searchbench help "$command")" "$output"
        refuses "--no-such-flag" "$command" --no-such-flag
    done
}

@test "--version gives the project's version" {
    version=$(sed -n 's/^project(searchbench VERSION \([0-9.]*\).*/\1/p' "$ROOT/CMakeLists.txt")
    equals "$(searchbench --version)" "searchbench $version"
}

@test "a missing or unknown command is bad usage" {
    refuses "Usage: searchbench COMMAND"
    refuses "unknown command 'slove'" slove
    refuses "unknown option '--jobs'" --jobs 2
}

@test "a failed write to standard output is a failure" {
    run -1 sh -c 'searchbench list >/dev/full'
    contains "$output" "No space left on device"
}

@test "list names puzzles, solvers and heuristics, and can keep to one puzzle" {
    searchbench list | awk '{ print $1, $2 }' >all
    for line in "puzzle "{gap,slider,tiles} "heuristic manhattan" \
        "solver "{string-map,memo-dfs,packed-bfs,bidirectional,astar,idastar,lean,parallel-bfs}; do
        grep -qx "$line" all
    done
    equals "$(searchbench list --domain gap | awk '{ print $3 }' | sort -u | xargs)" "all gap"
}

@test "completion offers commands, options, puzzles and solvers" {
    # shellcheck source=bench/packaging/completion.bash
    source "$ROOT/bench/packaging/completion.bash"
    offered() {
        COMP_WORDS=(searchbench "$@") COMP_CWORD=$#
        _searchbench searchbench "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        echo "${COMPREPLY[*]}"
    }
    equals "$(offered ge)" generate
    equals "$(offered solve --sho)" --show
    equals "$(offered enumerate --pu)" --puzzle
    touch ring.psvn ring.txt
    equals "$(offered solve --puzzle r)" ring.psvn
    equals "$(offered solve --domain s)" slider
    equals "$(offered run --solvers astar,pack)" astar,packed-bfs
}
