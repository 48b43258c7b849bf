# The sections of performance.sh that have a target to meet.

# score WORK AGAINST TARGET SIMD RATIO adds a figure to the summary.
score() { (IFS='|' && echo "$*") >>scores; }

simd_title() { sed 's/avx512/AVX-512/; s/avx2/AVX2/' <<<"$1"; }

section_machine() {
    lscpu | awk -F': +' -v cores="$(nproc)" '{ cpu[$1] = $2 } END {
        printf "%d cores of %s (family %s, model %s).\n", cores, cpu["Model name"], cpu["CPU family"], cpu["Model"] }'
    echo "$(texkiln --version), $(vips --version | grep -o 'vips-[0-9.]*' | sed 's/vips-/libvips /')," \
        "G'MIC $(gmic -version 2>&1 | grep -m1 -o '[0-9]\+\.[0-9]\+\.[0-9]\+')."
}

# score_noise SIMD WORK TARGET mean|least PATTERN [AGAINST] sums up the rows that match.
score_noise() {
    score "$2" "${6:-FastNoise2}" "$3" "$1" "$(awk -F'|' -v how="$4" -v pattern="$5" '
        $2 ~ pattern && ($3 > 1 || $2 ~ /,/) {
            for (i = 5; i <= 7; i += 2) {
                split($(i - 1), rates, "/")  # Near 1, these have more figures than their ratio.
                ratio = $i + 0 < 2.5 ? rates[1] / rates[2] : $i + 0
                logs += log(ratio)
                if (!count++ || ratio < least) least = ratio
            }
        }
        END {
            ratio = how == "mean" ? exp(logs / count) : least
            printf(ratio < 2.5 ? "%.2fx" : "%.1fx", ratio)
        }' "noise-$1")"
}

section_noise() {
    local simd lattices='`(value|perlin|worley)` [23]D $'
    for simd in "${simds[@]}"; do
        noise_bench ./fastnoise.so "$simd" | grep '^| `' >"noise-$simd"
        [[ $simd == "${simds[0]}" ]] || echo
        heading "$(simd_title "$simd")" Octaves Small Ratio Large Ratio
        cat "noise-$simd"
        score_noise "$simd" 'Value, Perlin and Worley fBm, geometric mean' 4x mean "$lattices"
        score_noise "$simd" 'Value, Perlin and Worley fBm, worst' 2x least "$lattices"
        score_noise "$simd" 'Tiling Perlin fBm, worst' 10x least tiling "FastNoise2's tileable call"
        score_noise "$simd" 'Simplex fBm in 2D, worst' 2x least 'simplex` 2D'
        score_noise "$simd" 'Simplex fBm in 3D, worst' 1x least 'simplex` 3D'
        score_noise "$simd" 'Noise in 4D, worst' 1x least 4D
        score_noise "$simd" 'Warped fBm, worst' 1x least warped
    done
}

fbm_cells=11 fbm_seed=7723
fbm_preset() {
    preset fbm "\"n\": {\"type\": \"perlin\", \"frequency\": $fbm_cells, \"octaves\": 6}" \
        "\"size\": 4096, \"seed\": $fbm_seed"
}

section_png() {
    local simd encoder library name target title noise
    fbm_preset
    heading Peer SIMD texkiln Peer Ratio 'Our file' 'Its file' 'Its best, of our texels'
    for encoder in fpnge stb; do
        for simd in "${simds[@]}"; do
            library=./fpnge-$simd.so name=fpnge target=2x
            [[ $encoder == fpnge ]] || library=stb name=stb_image_write target=30x
            noise="./fastnoise.so $simd $fbm_cells $fbm_seed" title="FastNoise2, then $name"
            race 2 "texkiln render fbm.json --depth 8 --simd $simd -o ours.png" \
                "peer_png theirs.png $library 4096 $noise"
            texkiln render fbm.json --depth 8 --format raw -o - | peer_png same.png "$library" 4096
            row "$title" "$(simd_title "$simd")" "$(number "${ms[0]}") ms" "$(number "${ms[1]}") ms" \
                "$(ratio "${ms[1]}" "${ms[0]}")" $(for file in ours theirs same; do
                    echo "$(($(bytes $file.png) / 1024))&nbsp;KiB"
                done)
            score 'Preset to a 4096² PNG' "$title" $target "$simd" "$(ratio "${ms[1]}" "${ms[0]}")"
            [[ $encoder == stb ]] || score "That file's size" 'fpnge, on the same texels' \
                'at most 1.05x' "$simd" "$(close_ratio "$(bytes ours.png)" "$(bytes same.png)")"
        done
    done
}

section_processes() {
    local simd name command
    fbm_preset
    heading Work SIMD Time Against Time Ratio
    for simd in "${simds[@]}"; do
        race 0.5 "texkiln lut asin --simd $simd" true
        row '`lut asin`' "$(simd_title "$simd")" "$(number "${ms[0]}") ms" '`true`' \
            "$(number "${ms[1]}") ms" "$(ratio "${ms[0]}" "${ms[1]}")"
        score 'Time of `lut asin`' '`true`' 'at most 5x' "$simd" "$(ratio "${ms[0]}" "${ms[1]}")"
    done
    while IFS='|' read -r name command; do
        for simd in "${simds[@]}"; do
            race 8 "texkiln render $command --simd $simd --threads "{2,1}
            row "$name, two threads" "$(simd_title "$simd")" "$(number "${ms[0]}") ms" 'One thread' \
                "$(number "${ms[1]}") ms" "$(close_ratio "${ms[1]}" "${ms[0]}")"
            score "$name, two threads" 'One thread' 1.8x "$simd" "$(close_ratio "${ms[1]}" "${ms[0]}")"
        done
    done <<'END'
The 4096² PNG|fbm.json --depth 8
That PNG at 16384²|fbm.json --depth 8 --size 16384
`brick` at 2048²|brick --size 2048
END
}

section_targets() {
    local simd titles=()
    for simd in "${simds[@]}"; do titles+=("$(simd_title "$simd")"); done
    heading Work Against Target "${titles[@]}"
    awk -F'|' '{
        key = $1 " | " $2 " | " $3
        if (!(key in figures)) order[++count] = key
        missed = $3 ~ /^at most/ ? $5 + 0 > substr($3, 9) + 0 : $5 + 0 < $3 + 0
        figures[key] = figures[key] " | " (missed ? "**" $5 "**" : $5)
    } END { for (i = 1; i <= count; ++i) print "| " order[i] figures[order[i]] " |" }' scores
}

# chain NAME COUNT FORMAT writes a preset of that many nodes. The format is given the number of the
# node before, and a number that differs for each.
chain() {
    preset "$1" "$(awk -v count="$2" -v format="$3" 'BEGIN {
        printf "\"n0\": \"uv.x * uv.y\""
        for (i = 1; i <= count; ++i) printf ", \"n%s\": " format, i < count ? i : "", i - 1, i }')"
}

sweep() {
    echo "{\"jobs\": [{\"preset\": \"fbm.json\", \"out\": \"jobs/{seed}.png\", \"size\": 256,
           \"sweep\": {\"seed\": {\"from\": 1, \"to\": $1}}}]}" >"jobs$1.json"
}

# grow WORK FACTOR USUAL LARGER, the last two being texkiln's arguments.
grow() {
    race 0.5 "texkiln $3" "texkiln $4"
    row "$1" "$(number "${ms[0]}") ms" "$(number "${ms[1]}") ms" \
        "$(close_ratio "${ms[1]}" "${ms[0]} * $2")" "$(peak_mb texkiln $3) MB" "$(peak_mb texkiln $4) MB"
}

section_scaling() {
    local count png='--format png -o /dev/null'
    fbm_preset
    preset blurred '"a": {"type": "perlin"}, "n": {"type": "blur", "in": "a"}'
    for count in 20 200; do
        chain "noises$count" $count '{"type": "perlin", "at": "p + 0.1 * n%d", "seed": %d}'
        chain "formulas${count}0" "${count}0" '"abs(n%d * 0.9 - uv.y / %d)"'
        sweep "${count}0"
    done
    heading 'From, to' Usual Larger 'Time for each unit' 'Peak memory' Larger
    grow 'fBm as PNG, 1500² to 15000²' 100 "render fbm.json $png --size "{1500,15000}
    grow 'A blur as PNG, 700² to 7000²' 100 "render blurred.json $png --size "{700,7000}
    grow 'A chain of noises, 20 to 200' 10 "render noises"{20,200}".json --size 1000 $png"
    grow 'A chain of formulas, 200 to 2000' 10 "render formulas"{200,2000}".json --size 1000 $png"
    grow 'Jobs of 256², 200 to 2000' 10 "batch jobs"{200,2000}".json --force"
}

section_batch() {
    heading '1,000 PNGs of 256²' Time 'Processor time'
    "$bench/batch_bench.sh" | awk '{
        printf "| %s | %d ms | %d ms |\n", $1 == "fresh" ? "Into an empty folder" : "Up to date", $3 * 1000, $5 * 1000 }'
}

section_materials() {
    local name command maps
    heading Material Maps Time 'For each map' 'Peak memory'
    for name in $(texkiln list | awk '/material\.$/ { print $1 }'); do
        command="texkiln render $name --size 2048 -o maps/"
        maps=$($command --dry-run | wc -l)
        race 0 "$command"
        row "\`$name\`" "$maps" "$(number "${ms[0]}") ms" "$(number "${ms[0]} / $maps") ms" \
            "$(peak_mb $command) MB"
        rm -r maps
    done
}
