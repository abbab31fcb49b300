# Bash completion for searchbench. It asks the program, so it knows every command and option.

# _searchbench_names PROGRAM KIND
_searchbench_names() {
    "$1" list | awk -v kind="$2" '$1 == kind && !seen[$2]++ { print $2 }'
}

_searchbench() {
    local program=${1/#\~\//$HOME/} current=$2 previous=$3 words="" done_part=""
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    if ((COMP_CWORD == 1)); then
        words="--help --version $("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\).*/\1/p')"
    elif [[ $previous == --domain ]]; then
        words=$(_searchbench_names "$program" puzzle)
    elif [[ $previous == --puzzle ]]; then
        compopt -o filenames -o plusdirs 2>/dev/null || true # It fails outside a completion.
        mapfile -t COMPREPLY < <(compgen -f -- "$current" | grep -iE '\.(psvn|so)$')
        return 0
    elif [[ $previous == --solver || $previous == --solvers ]]; then
        [[ $current == *,* ]] && done_part=${current%,*},
        words=$(_searchbench_names "$program" solver)
    elif [[ $current == -* ]]; then
        words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -n 's/^  \(-., \|    \)\(--[a-z-]*\).*/\2/p')
    fi
    mapfile -t COMPREPLY < <(compgen -P "$done_part" -W "$words" -- "${current#"$done_part"}")
}

# With no match, file names are offered.
complete -o default -F _searchbench searchbench
