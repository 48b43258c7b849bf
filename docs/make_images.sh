#!/usr/bin/env bash
# Renders the manual's pictures into docs/images.
set -euo pipefail
cd "$(dirname "$0")/images"
texkiln=../../build/texkiln

picture() { $texkiln render "$1" -o "$2" "${@:3}"; }

for name in bark brick brushed-metal ceramic-tiles cobblestone concrete cracked-mud fabric granite \
    leather marble parquet rusted-metal sand wood-planks planet; do
    $texkiln preview $name --sphere --side 256 -o $name.jpg
done

# The banner is a preset that lays eight of those out in two rows.
nodes='"grid": {"type": "tiles", "frequency": 1}'
choice="#000"
place=0
for name in brick marble wood-planks rusted-metal ceramic-tiles cobblestone fabric parquet; do
    nodes+=", \"s$place\": {\"type\": \"image\", \"file\": \"$name.jpg\"}"
    choice="grid.id == $place ? s$place(grid.local * extent) : $choice"
    place=$((place + 1))
done
picture - materials.jpg <<END
{"size": [1024, 512], "extent": 4, "tile": true, "nodes": {$nodes}, "outputs": {"all": "$choice"}}
END

for name in grunge dirt scratches fibres rosette; do
    picture $name $name.jpg --size 192 --samples 16
done
picture pattern-kinds pattern-kinds.jpg --size 512 --samples 16
picture clouds clouds.jpg --size 256
picture wood wood.jpg --size 256
picture fire fire.jpg --size 256
picture marble-sphere marble-sphere.png --size 256 --compress small
picture noise-kinds noise-kinds.png --size 512 --compress small
picture tilted-tiles tilted-tiles.jpg --size 256 --output normal --set tilt=0.3
picture sparkle sparkle.jpg --size 256 --output normal --set grains=40
picture fire fire-atlas.jpg --size 96 --frames 16 --atlas 8x2
picture screen-fuzz screen-fuzz.png --size 256 --frames 1
picture tv-static tv-static.jpg --size 320
picture lcg-static lcg-static.png --size 160
picture forest-terrain forest-terrain.jpg --size 560 --output map
for shape in asin sine linear normal; do
    picture $shape "lut-$shape.png" --size 512x20 --compress small
done
$texkiln analyze screen-fuzz -o analysis.jpg >/dev/null
$texkiln preview cracked-mud --side 400 -o preview.jpg
$texkiln preview cloud-shape --size 128x128x1 --side 300 -o cloud-shape.jpg
picture curl-2d curl-2d.jpg --size 192 --depth 8
picture flow-map flow-map.jpg --size 192 --output flow
picture caustics caustics.jpg --size 192 --frames 1
picture blue-noise blue-noise.png
for name in smoke flame; do
    picture - $name.jpg <<END
{"size": 192, "nodes": {"n": {"type": "preset", "from": "$name"}},
 "outputs": {"n": "mix(#202226, color(n.rgb), n.a)"}}
END
done

# The tutorial's pictures come from its own blocks.
step() { awk -v n="$1" '/^```/ { inside = /jsonc/ && ++seen == n; next } inside' ../tutorial.md; }
step 1 | picture - tutorial-1.jpg --size 256
step 2 | picture - tutorial-2.jpg --size 256
step 2 | picture - tutorial-2-worn.jpg --size 256 --set wear=0.7 --set 'paint=#a33a2a' --seed 2
step 3 | $texkiln preview - --side 300 -o tutorial-3.jpg
