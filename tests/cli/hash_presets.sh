#!/usr/bin/env bash
# Prints a hash of the floats of each built-in preset, as preset_hashes.txt holds them.
set -euo pipefail
for name in $(texkiln list | cut -d ' ' -f 1); do
    folder=$(mktemp -d)
    texkiln render "$name" --size 48 --frames 2 --depth float -o "$folder/{output}.raw"
    echo "$name $(LC_ALL=C; cat "$folder"/* | sha256sum | cut -c 1-16)"
    rm -r "$folder"
done
