#!/usr/bin/env bash
# Checks the format and lints all C++, Python and shell code. Any finding is an error. Arguments name the
# source files for clang-tidy, in place of all.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh tests lint
find include python src tests -name '*.[ch]pp' -print0 | xargs -0 clang-format --dry-run --Werror
shellcheck scripts/*.sh jobs/*.sbatch tests/base/*/*.sh .ci/run
flake8 python tests
mypy --cache-dir build/mypy python/tutti

# clang-tidy needs a command for each file by itself.
cmake -S . -B build/lint -G Ninja --log-level=WARNING -DTUTTI_UNITY=OFF -DTUTTI_TESTS=ON -DTUTTI_PYTHON=ON >/dev/null

# clang-tidy takes seconds for each file, so a file is passed over if it was found clean with the
# same text, project headers, checks, build files and clang-tidy.
export clean_marks=${XDG_CACHE_HOME:-$HOME/.cache}/tutti/lint
mkdir -p "$clean_marks"
clang_tidy_version=$(clang-tidy --version)
export clang_tidy_version

tidy() {
    set -euo pipefail
    local inputs mark findings
    mapfile -t inputs < <(g++ -std=c++20 -M -MG -nostdinc -w -Iinclude -Isrc -Itests "$1" |
        grep -oE '\b(include|python|src|tests)/[a-z_0-9/]+\.[ch]pp')
    mark=$({
        echo "$clang_tidy_version"
        cat "${inputs[@]}" .clang-tidy tests/.clang-tidy CMakeLists.txt
    } | sha256sum)
    mark=$clean_marks/${mark%% *}
    [[ -e $mark ]] && return
    if ! findings=$(clang-tidy -p build/lint --quiet --extra-arg=-Wno-unknown-warning-option "$1" 2>&1); then
        echo "$findings"
        return 1
    fi
    touch "$mark"
}
export -f tidy
sources=("$@")
(($# > 0)) || sources=(python src tests)
# shellcheck disable=SC2016  # the inner shell expands it
find "${sources[@]}" -name '*.cpp' -print0 | xargs -0 -n 1 -P "$(nproc)" bash -c 'tidy "$1"' tidy
echo "Format and lint are clean."
