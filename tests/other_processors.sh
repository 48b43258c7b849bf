#!/usr/bin/env bash
# Checks the pinned hashes of noises and presets on emulated processors: x86-64 without AVX, x86-64
# with AVX2, and AArch64. It takes build/texkiln as it is, and cross-builds into build-aarch64/.
# `./run processors` installs what it needs.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
cross=$root/build-aarch64
sysroot=$cross/sysroot
libraries=$sysroot/usr/lib/aarch64-linux-gnu
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

# check LABEL COMMAND...
check() {
    printf '#!/usr/bin/env bash\nexec %s "$@"\n' "$(printf '%q ' "${@:2}")" >"$folder/texkiln"
    chmod +x "$folder/texkiln"
    local kind
    for kind in noise preset; do
        PATH=$folder:$PATH bash "$root/tests/cli/hash_${kind}s.sh" |
            diff "$root/tests/cli/${kind}_hashes.txt" -
    done
    echo "$1: all $(cat "$root"/tests/cli/*_hashes.txt | wc -l) hashes hold"
}

unpack_libraries() {
    local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o Dir::State::Lists="$folder/lists" -o Dir::State::status=/dev/null -o Dir::Cache="$folder")
    mkdir -p "$folder/lists/partial" "$sysroot"
    "${apt[@]}" update
    (cd "$folder" && "${apt[@]}" download libdeflate-dev libfmt-dev libfmt9 libimath-3-1-29 \
        libimath-dev libopenexr-3-1-30 libopenexr-dev libopenimageio-dev libopenimageio2.4 \
        libpng-dev libtbb-dev libtbb12 libtbbmalloc2 libtbbbind-2-5 libtiff-dev libtiff6 zlib1g-dev)
    local package
    for package in "$folder"/*.deb; do dpkg -x "$package" "$sysroot"; done
}

# Libraries come from the sysroot, and those that are only headers from this machine.
cross_build() {
    [[ -d $libraries ]] || unpack_libraries
    PKG_CONFIG_PATH=$libraries/pkgconfig PKG_CONFIG_SYSROOT_DIR=$sysroot \
        cmake -S "$root" -B "$cross" -G Ninja -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
        -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_FIND_ROOT_PATH="$sysroot" \
        -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -DCMAKE_UNITY_BUILD=ON -DTEXKILN_TESTS=OFF >/dev/null
    cmake --build "$cross" --parallel "$(nproc)" --target texkiln
}

check "Core 2" qemu-x86_64 -cpu core2duo "$root/build/texkiln"
check "AVX2" qemu-x86_64 -cpu max "$root/build/texkiln"
cross_build
check "AArch64" qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$libraries" "$cross/texkiln"
