#!/usr/bin/env bash
# Installs into a temporary folder, directly and as a Debian package, and uses each from there.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh tests package
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

run_demo() {
    "$1/bin/tutti" run "$1/share/tutti/configs/demo/pipeline.toml" -o "$2" |
        grep 'meets 6 of 6 properties'
    test -s "$2/report.html"
}

cmake --install "$checkout/build" --prefix installed >/dev/null
run_demo installed from-install

cmake -S "$checkout/tests/install" -B user -G Ninja -DCMAKE_PREFIX_PATH="$scratch/installed" >/dev/null
cmake --build user
test "$(user/final_level)" = 1

if command -v dpkg-shlibdeps >/dev/null; then
    cpack --config "$checkout/build/CPackConfig.cmake" -B package >/dev/null
    depends=$(dpkg-deb --field package/tutti_*.deb Depends)
    for library in openmpi sbml gvc; do
        grep -q "lib$library" <<<"$depends"
    done
    dpkg-deb --extract package/tutti_*.deb unpacked
    run_demo unpacked/usr from-package
else
    echo "skipped: the Debian package needs dpkg-shlibdeps"
fi
echo "The installed program and libraries work."
