#!/usr/bin/env bash
# Times a batch of 1,000 different 256x256 six-octave PNGs into an empty folder, and the same batch
# when it is up to date. Prints the medians of wall and processor time, in seconds.
#
#   tests/bench/batch_bench.sh [TEXKILN [OPTIONS OF batch]]
set -euo pipefail

texkiln=$(readlink -f "${1:-$(dirname "${BASH_SOURCE[0]}")/../../build/texkiln}")
options=("${@:2}")
rounds=7
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

"$texkiln" show noise >noise.json
cat >jobs.json <<'END'
{ "jobs": [{ "preset": "noise.json", "out": "{seed}.png", "size": 256, "set": { "octaves": 6 },
             "sweep": { "seed": { "from": 1, "to": 1000 } } }] }
END

TIMEFORMAT='%R %U %S'
for ((round = 0; round < rounds; ++round)); do
    for times in fresh up-to-date; do
        { time "$texkiln" batch jobs.json --out-dir "$round" "${options[@]}" 2>&3; } 3>&2 2>>$times
    done
done
different=$(sha256sum 0/*.png | cut -d' ' -f1 | sort -u | wc -l)
((different == 1000)) || { echo "only $different files differ" >&2; exit 1; }

median() { awk "{ printf \"%.3f\\n\", $1 }" "$2" | sort -n | sed -n "$((rounds / 2 + 1))p"; }
for times in fresh up-to-date; do
    printf '%-12s wall %s   processor %s\n' $times "$(median '$1' $times)" "$(median '$2 + $3' $times)"
done
