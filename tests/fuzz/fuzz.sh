#!/usr/bin/env bash
# Usage: ./run fuzz preset|expression|manifest [LIBFUZZER OPTIONS]
# Runs one fuzzer, for 20 minutes or until a finding.
# Its corpus and its findings stay in build-fuzz/fuzz/NAME/.
set -euo pipefail
root=$(readlink -f "$(dirname "$0")/../..")
name=$1
work=$root/build-fuzz/fuzz/$name
mkdir -p "$work/corpus" "$work/scratch"
cd "$work/scratch"
cp "$root/presets/noise.json" mine.json
cp "$root/docs/images/lut-sine.png" a.png
ln -sf /proc/self/fd/99 manifest.json

# Each line of standard input becomes a file of the corpus.
seed_lines() { split -l 1 -a 4 - "$work/corpus/seed-"; }

case $name in
    preset)
        cp "$root"/presets/*.json "$work/corpus"
        # Every type of node by itself, with the inputs that it requires.
        awk -F '`' '
            function finish() { if (node) print "{\"nodes\": {\"n\": {" node "}}, \"outputs\": {\"o\": \"n\"}}" }
            /^## / { finish(); node = "\"type\": \"" substr($0, 4) "\"" }
            /a field.* required \|$/ { node = node ", \"" $2 "\": \"uv.x\"" }
            /^\| `file`/ { node = node ", \"file\": \"a.png\"" }
            /^\| `from`/ { node = node ", \"from\": \"mine.json\"" }
            match($0, /\| [0-9.]+ \|$/) { node = node ", \"" $2 "\":" substr($0, RSTART + 1, RLENGTH - 3) }
            END { finish() }' "$root/docs/nodes.md" | seed_lines
        ;;
    expression)
        seed_lines <<'SEEDS'
mix(tint, #0f0, smoothstep(0.2, 0.8, a(p * k + 1e3))).rgb
uv.x < uv.y && !(pixel.x == 3) || t >= 0.9 ? -uv : uv / p
wall(mod(p, extent).yx).id * pow(length(v), 2.5) - snoise(v)
color(to_linear(vec3(pack16(frame), random(p, index))), atan(pi, size.y))
SEEDS
        ;;
    manifest)
        seed_lines <<'SEEDS'
{"jobs": [{"preset": "mine.json", "out": "o/{output}_{seed}.png", "size": [8, 4], "sweep": {"seed": {"from": 1, "to": 3, "step": 1}}}]}
{"jobs": [{"preset": "noise", "out": "{octaves}.ktx2", "mips": true, "compress": "bc4", "set": {"frequency": 3}, "sweep": {"octaves": [1, 2]}}]}
{"jobs": [{"preset": "noise", "size": "4x4x4", "atlas": "2x2", "depth": 16, "crop": [1, 1, 2, 2], "depfile": "a.d"}]}
{"jobs": [{"preset": "noise", "frames": 3, "out": "f{frame:03}.exr", "origin": [1, 2], "samples": 2}, {"preset": "identity", "format": "cube"}]}
SEEDS
        ;;
esac

# The manual's names, and numbers that lie at edges.
{
    grep -ohE '[a-z][a-z_0-9]{2,}' <(grep -ohE '`[^`]+`|^## .*|one of [^|]*' "$root"/docs/{nodes,presets,command-line}.md)
    printf '%s\n' 1e9 1e-9 1e38 1e-45 1e308 -0 1048576 2147483648 4294967295 /0
} | sort -u | sed 's/.*/"&"/' >"$work/dictionary"

export LSAN_OPTIONS=suppressions=$root/tests/support/lsan.supp
exec "$root/build-fuzz/fuzz_$name" "$work/corpus" -dict="$work/dictionary" -artifact_prefix="$work/" \
    -max_total_time=1200 -max_len=4096 -timeout=120 -print_final_stats=1 "${@:2}"
