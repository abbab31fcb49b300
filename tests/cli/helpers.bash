# Loaded by every bats file with `load helpers`. To run one file by hand:
#   SEARCHBENCH=build/searchbench bats tests/cli/solve.bats
# shellcheck disable=SC2154 # bats' `run` sets status, output and stderr.
bats_require_minimum_version 1.5.0

ROOT=$(realpath "${BASH_SOURCE[0]%/*}/../..")
SEARCHBENCH=$(realpath "${SEARCHBENCH:-$ROOT/build/searchbench}")
export ROOT SEARCHBENCH
export PATH=${SEARCHBENCH%/*}:$PATH
export SEARCHBENCH_CACHE_DIR=${SEARCHBENCH_CACHE_DIR:-$BATS_RUN_TMPDIR/cache}

# Each test starts in an empty folder of its own. A file with its own setup() calls this first.
enter_scratch() {
    cd "$BATS_TEST_TMPDIR" || return
}

setup() {
    enter_scratch
}

# contains TEXT PART
contains() {
    [[ $1 == *"$2"* ]] || {
        printf 'expected to find: %s\nin: %s\n' "$2" "$1" >&2
        return 1
    }
}

# equals ACTUAL EXPECTED
equals() {
    [[ $1 == "$2" ]] || {
        printf 'expected: %s\nactual:   %s\n' "$2" "$1" >&2
        return 1
    }
}

# refuses PART ARGUMENT...: searchbench exits 2, names PART on standard error and writes no result.
refuses() {
    run -2 --separate-stderr searchbench "${@:2}"
    contains "$stderr" "$1"
    equals "$output" ""
}

# column_of NAME FILE: one column of a CSV file that has no quoted commas, without its header.
column_of() {
    awk -F, -v name="$1" '{ sub(/\r$/, "") }
        NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i; if (!at) { print "no column " name; exit 1 }; next }
        { print $at }' "$2" || echo "cannot read $2"
}

# build_plugin SOURCE LIBRARY [FLAG...]: against the public headers alone.
build_plugin() {
    "${CC:-cc}" -std=c17 -O2 -shared -fPIC -I "$ROOT/solvers/include" "$1" -o "$2" "${@:3}"
}

skip_if_sanitized() {
    [[ ${SEARCHBENCH_SANITIZED:-0} == 0 ]] || skip "$1"
}

# copy_checkout FOLDER: the files that git has or would take.
copy_checkout() {
    git -C "$ROOT" ls-files -z --cached --others --exclude-standard |
        tar -C "$ROOT" --null --files-from=- -c | tar -C "$1" -x
}

need_browser() {
    { command -v chromium && command -v node; } >/dev/null || skip "chromium or node is not installed"
}

# browse PAGE STEP...: see browser.js.
browse() {
    timeout 120 node "$ROOT/tests/cli/browser.js" "$@"
}
