#!/usr/bin/env bash
# Installs what is missing and builds into build/. Arguments name further things to prepare:
# "tests", "lint", "slurm", "package" and "sanitize".
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(
    g++ cmake ninja-build ccache pkg-config
    libopenmpi-dev openmpi-bin libboost-dev libboost-serialization-dev libhdf5-dev libhwy-dev
    libfmt-dev libcli11-dev nlohmann-json3-dev libicu-dev libarchive-dev
    libssl-dev libpugixml-dev libsbml5-dev libxml2-dev libbz2-dev
    libtomlplusplus-dev libzstd-dev libxxhash-dev
    libsimdjson-dev libeigen3-dev libopenblas-serial-dev
    libgraphviz-dev curl
    python3-dev pybind11-dev python3-pandas
)
options=(-DTUTTI_TESTS=OFF -DTUTTI_PYTHON=ON)
targets=(tutti tutti_python)
for purpose in "$@"; do
    case $purpose in
        tests)
            packages+=(libgtest-dev libgmock-dev librandom123-dev libxlsxwriter-dev)
            packages+=(hdf5-tools iproute2 procps time xz-utils chromium)
            packages+=(python3-pytest python3-mpi4py python3-nbclient python3-ipykernel)
            options+=(-DTUTTI_TESTS=ON)
            targets=(all)
            ;;
        lint)
            packages+=(clang-format clang-tidy libomp-dev shellcheck git flake8 mypy)
            options+=(-DTUTTI_WERROR=ON)
            ;;
        package) packages+=(dpkg-dev file) ;;
        sanitize) packages+=(clang llvm libclang-rt-dev libomp-dev) ;;
        slurm) packages+=(slurm-wlm munge) ;;
        *)
            echo "usage: $0 [tests] [lint] [slurm] [package] [sanitize]" >&2
            exit 2
            ;;
    esac
done

is_debian_12() {
    grep -qsx 'ID=debian' /etc/os-release && grep -qx 'VERSION_ID="12"' /etc/os-release
}

install_missing() {
    local package missing=() as_root=()
    for package in "${packages[@]}"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get -qq update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null
}

if is_debian_12; then
    install_missing
    options+=(-DPython_EXECUTABLE=/usr/bin/python3)
fi
# The sanitizers have a build of their own.
[[ " $* " != *" sanitize "* ]] || exit 0
if ! cmake -S . -B build -G Ninja --log-level=WARNING "${options[@]}"; then
    echo "Install your system's equivalents of these Debian packages, then run this again:" >&2
    echo "${packages[*]}" >&2
    exit 1
fi
cmake --build build --parallel "$(getconf _NPROCESSORS_ONLN)" --target "${targets[@]}"
