#!/usr/bin/env bash
# Prints a hash of the floats of each kind of noise, as noise_hashes.txt holds them. Each covers one
# to four dimensions, on a grid and warped, plain and tiled.
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

# pin NAME NODES OUTPUT
pin() {
    local tile
    for tile in false true; do
        echo "{\"size\": [67, 37], \"seed\": 12, \"origin\": [3, -2], \"tile\": $tile,
               \"nodes\": {$2}, \"outputs\": {\"o\": \"$3\"}}" |
            texkiln render - --depth float --format raw -o -
    done >"$folder/floats"
    echo "$1 $(sha256sum <"$folder/floats" | cut -c 1-16)"
}

# pin_lattice NAME INPUTS
pin_lattice() {
    local at count=0 nodes=
    local wave='0.2 * sin(tau * (p.x / extent.x + p.y / extent.y))'
    for at in p.x p 'vec3(p, 0.3)' 'vec4(p, 0.3, 0.7)' \
        "$wave" "p + $wave" "vec3(p, $wave)" "vec4(p, $wave, 0.7)"; do
        nodes+="${nodes:+,} \"n$((++count))\": {$2, \"at\": \"$at\", \"frequency\": 5, \"octaves\": 3}"
    done
    pin "$1" "$nodes" 'vec4(n1, n2, n3, n4)'
    pin "$1-warped" "$nodes" 'vec4(n5, n6, n7, n8)'
}

for type in value perlin value_gradient simplex; do
    pin_lattice $type "\"type\": \"$type\""
done
for fractal in turbulence ridged; do
    pin_lattice perlin-$fractal "\"type\": \"perlin\", \"fractal\": \"$fractal\""
done
for feature in f1 f2 f2-f1 cell; do
    for metric in euclidean manhattan chebyshev; do
        pin_lattice worley-$feature-$metric \
            "\"type\": \"worley\", \"feature\": \"$feature\", \"metric\": \"$metric\""
    done
done
pin_lattice worley-edge '"type": "worley", "feature": "edge"'
for type in white lcg blue_noise gabor; do
    pin $type "\"n\": {\"type\": \"$type\"}" n
done
pin snoise '"q": "sin(tau * uv) * 3"' 'snoise(vec3(q, 0.3))'
pin hashes '' 'vec3(random(pixel), sin_hash(uv, 1000.5), gelfond_hash(uv))'
