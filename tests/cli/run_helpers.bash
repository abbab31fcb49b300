# For the tests of `run` and `stress`. Load it after helpers.
# shellcheck disable=SC2034 # The tests use these.
SOLVE_GAP='searchbench solve --domain gap'

# deals COUNT [SEED]: random 4x7 deals.
deals() {
    searchbench generate --domain gap --size 7 --count "$1" --seed "${2:-1}"
}

# A solvable deal, and its .ans file.
write_one_deal() {
    printf '1\n11 12 13\n21 22 23\n31 32 33\n41 42 43\n' >one.gap
    searchbench solve one.gap >one.ans
}

build_unruly() {
    build_plugin "$ROOT/tests/cli/unruly_plugin.c" "$PWD/unruly.so" -D_GNU_SOURCE -pthread "$@"
}

row_count() {
    echo $(($(wc -l <"$1/runs.csv") - 1))
}

# fields FOLDER COLUMN...: those columns of each row, joined by spaces, in the file's order.
fields() {
    awk -F, -v names="${*:2}" 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; n = split(names, name, " "); next }
        { for (i = 1; i <= n; i++) printf "%s%s", name[i] in at ? $at[name[i]] : "no column " name[i], i < n ? " " : "\n" }' "$1/runs.csv"
}

# All that must not depend on timing or order.
stable_rows() {
    fields "$1" domain corpus instance solver repeat status length size initial_h expanded \
        generated stored peak_bytes allocations | sort
}

# eventually COMMAND...: waits for it to succeed, far longer than it should take.
eventually() {
    for _ in {1..3000}; do
        "$@" 2>/dev/null && return
        sleep 0.02
    done
    echo "never came true: $*" >&2
    return 1
}

has_rows() {
    [[ -f $1/runs.csv ]] && (($(row_count "$1") >= $2))
}

has_lines() {
    (($(wc -l <"$1") >= $2))
}

# all_gone FILE: none of the processes whose ids it lists exists.
all_gone() {
    [[ -s $1 ]] || return
    while read -r id; do
        [[ ! -e /proc/$id ]] || return
    done <"$1"
}

# start ARGUMENT...: searchbench in the background, as $started.
start() {
    searchbench "$@" >started.out 2>started.err 3>&- &
    started=$!
}

# finish STATUS: waits for it to end so.
finish() {
    local status=0
    wait "$started" || status=$?
    started=
    equals "$status" "$1"
}

teardown() {
    [[ -z ${started:-} ]] || kill -9 "$started"
}
