#!/usr/bin/env bash
# Renders the manual's pictures into docs/images.
set -euo pipefail
cd "$(dirname "$0")/images"
texkiln=../../build/texkiln

picture() { $texkiln render "$1" -o "$2" "${@:3}"; }

picture marble marble.jpg --size 256 --output albedo
picture cracked-mud cracked-mud.jpg --size 256 --output albedo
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
