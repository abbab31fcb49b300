# Shared by the scripts that build searchbench: messages, packages and the build itself.

root=$(realpath "${BASH_SOURCE[0]%/*}/..")

say() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
}

# fail STATUS MESSAGE
fail() {
    say "${@:2}"
    exit "$1"
}

is_installed() {
    # Any flavour of gnuplot will do, and they conflict with each other.
    [[ $1 == gnuplot-nox ]] && command -v gnuplot >/dev/null && return
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

# Installs whichever of the named Debian packages are missing.
need_packages() {
    if ! command -v apt-get >/dev/null; then
        say "this is not Debian or Ubuntu; going on in the hope that it has the likes of: $*"
        say "if it has not, see \"Without root\" in docs/installing.md"
        return
    fi
    local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        command -v sudo >/dev/null ||
            fail 1 "packages are missing; see docs/installing.md, or as root run: apt-get install ${missing[*]}"
        as_root=(sudo "${as_root[@]}")
    fi
    say "installing ${missing[*]}"
    # One unreachable third-party source fails the update without harming what we need.
    "${as_root[@]}" apt-get update -qq >&2 || say "apt-get update failed; trying the old lists"
    "${as_root[@]}" apt-get install -qq --no-install-recommends -o DPkg::Lock::Timeout=120 \
        "${missing[@]}" >&2 || fail 1 "as root, run: apt-get install ${missing[*]}"
}

# need_build_packages [EXTRA...]
need_build_packages() {
    need_packages build-essential cmake ninja-build pkg-config libjemalloc-dev libcsv-dev \
        libjansson-dev libxxhash-dev uthash-dev libglib2.0-dev zlib1g-dev libbenchmark-dev \
        gnuplot-nox "$@"
}

need_test_packages() {
    need_build_packages libcmocka-dev bats jq
}

# build FOLDER TARGET [CMAKE_OPTION...]
build() {
    # Ninja is quicker with many small targets. A folder that exists keeps its own generator.
    ! command -v ninja >/dev/null || export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
    cmake -S "$root" -B "$1" --log-level=WARNING "${@:3}" >&2
    cmake --build "$1" --target "$2" --parallel "$(nproc)" >&2
}

# run_tests FOLDER [CTEST_OPTION...]
run_tests() (
    cd "$1" || exit
    ctest --output-on-failure --no-tests=error --parallel "$(nproc)" "${@:2}" || exit
    # ctest hides what a passing bats file skipped.
    sed -n 's/^ok [0-9]* \(.*\) # skip \(.*\)/Skipped "\1": \2/p' Testing/Temporary/LastTest.log
)
