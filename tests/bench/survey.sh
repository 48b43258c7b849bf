# The sections of performance.sh that time everything else, to find outliers.

small=128 large=2048

# against WORK OURS PEER COMMAND [PEER COMMAND] prints a row for the peer that is fastest on the
# large picture. In a command, SIZE stands for the side, and TEXELS for a hundredth of it.
against() {
    local size i commands figures=() best=1 peers=('' "$3" "${5:-}")
    for size in $large $small; do
        commands=("$2" "${@:4:1}" "${@:6:1}")
        ((size == large)) || commands=("$2" "${commands[best]}")
        commands=("${commands[@]//SIZE/$size}")
        race 0.1 "${commands[@]//TEXELS/$(number "$size / 100")}"
        i=1
        if ((${#ms[@]} == 3)) && awk "BEGIN { exit !(${ms[2]} < ${ms[1]}) }"; then best=2 i=2; fi
        figures=("$(number "${ms[0]}") / $(number "${ms[i]}")" "$(ratio "${ms[i]}" "${ms[0]}")" "${figures[@]}")
    done
    row "$1" "${peers[best]}" "${figures[@]}"
}

against_heading() { heading "$1" Peer "$small², ms" Ratio "$large², ms" Ratio; }

# Like `preset`, but it tiles if its nodes can.
tiling_preset() {
    preset "$1" "$2" '"tile": true'
    texkiln check "$1.json" 2>/dev/null || preset "$1" "$2"
}

# filter WORK INPUTS PEER... reads a grey PNG, filters it, and writes bytes.
filter() {
    local size
    for size in $small $large; do
        tiling_preset "filter$size" "\"a\": {\"type\": \"image\", \"file\": \"grey$size.png\", \"as\": \"data\"},
            \"n\": {\"in\": \"a\", $2}"
    done
    against "$1" "texkiln render filterSIZE.json --size SIZE --depth 8 -o out.raw" "${@:3}"
}

section_filters() {
    local size gmic='gmic -v -1 greySIZE.png' bytes='-o out.raw,uchar' files='greySIZE.png out.pgm'
    for size in $small $large; do texkiln render noise --size $size --depth 8 -o grey$size.png; done
    against_heading Filter
    filter 'None: the PNG alone' '"type": "levels"' libvips "vips copy $files" "G'MIC" "$gmic $bytes"
    filter '`blur`' '"type": "blur"' libvips "vips gaussblur $files TEXELS" \
        "G'MIC" "$gmic -blur TEXELS $bytes"
    filter '`sharpen`' '"type": "sharpen", "sigma": 0.01' "G'MIC" "$gmic -unsharp TEXELS,1 $bytes"
    filter '`directional_blur`' '"type": "directional_blur", "length": 0.01, "angle": 30' \
        "G'MIC" "$gmic -blur_linear TEXELS,0,30 $bytes"
    filter '`distance`' '"type": "distance"' "G'MIC" "$gmic -gt 127 -distance 1 $bytes"
    filter '`dilate`' '"type": "dilate", "radius": 0.005' "G'MIC" "$gmic -dilate_circ TEXELS $bytes"
    filter '`flood_fill`' '"type": "flood_fill"' "G'MIC" "$gmic -gt 127 -label $bytes"
    filter '`normalize`' '"type": "normalize"' libvips "vips scale $files" \
        "G'MIC" "$gmic -normalize 0,255 $bytes"
    filter '`transform`' '"type": "transform", "rotate": 30' \
        "G'MIC" "$gmic -rotate 30,1,2,50%,50% $bytes"
}

# format WORK FILE OPTIONS [ARGUMENTS OF vips]. Without the last, the peer copies our file.
format() {
    local ours="texkiln render colour.json --size SIZE $3 -o SIZE$2"
    if (($# > 3)); then
        against "$1" "$ours" libvips "vips $4"
    else
        against "$1" "$ours" '`cp`' "cp SIZE$2 copy"
    fi
}

# input WORK EXTENSION PEER COMMAND reads a file that `format` wrote.
input() {
    local size
    for size in $small $large; do
        preset "input$size" "\"n\": {\"type\": \"image\", \"file\": \"$size$2\"}" "\"size\": $size"
    done
    against "Reading $1" "texkiln render inputSIZE.json --depth 8 -o out.raw" "$3" "$4"
}

section_formats() {
    local size extension name
    preset colour '"a": {"type": "perlin", "frequency": 8, "octaves": 6},
        "n": "color(a, 1 - a, a * a)"'
    for size in $small $large; do
        texkiln render colour.json --size $size --depth 8 -o colour.png
        vips copy colour.png bytes$size.v
        texkiln render colour.json --size $size --depth 16 -o colour.png
        vips copy colour.png words$size.v
    done
    against_heading Format
    format PNG .png '--depth 8' 'pngsave bytesSIZE.v out.png --compression 1'
    format 'PNG, 16 bits' -16.png '--depth 16' 'pngsave wordsSIZE.v out.png --compression 1'
    format 'PNG, `--compress small`' -small.png '--depth 8 --compress small' \
        'pngsave bytesSIZE.v out.png --filter all'
    format 'TIFF, 16 bits' .tif '--depth 16' 'tiffsave wordsSIZE.v out.tif --compression deflate'
    format JPEG .jpg '' 'jpegsave bytesSIZE.v out.jpg --Q 95'
    format 'Radiance HDR' .hdr '' 'radsave bytesSIZE.v out.hdr'
    for extension in exr tga bmp ktx2 dds npy raw; do format "\`.$extension\`" .$extension ''; done
    format '`.ktx2`, with mips' -mips.ktx2 --mips
    format '`.dds`, BC1' -bc1.dds '--compress bc1'
    for name in PNG.png TIFF.tif JPEG.jpg EXR.exr; do
        extension=.${name#*.} name=${name%.*}
        input $name $extension libvips "vips rawsave SIZE$extension out.raw"
        input $name $extension OpenImageIO "oiiotool SIZE$extension -d uint8 --compression none -o out.tif"
    done
}

section_commands() {
    local command
    fbm_preset
    heading '`texkiln ...`' Time 'Against `true`'
    while read -r command; do
        race 0.1 "texkiln $command" true
        row "\`${command% $to_nowhere}\`" "$(number "${ms[0]}") ms" "$(ratio "${ms[0]}" "${ms[1]}")"
    done <<END
--version
list
show brick
nodes
schema
completions bash
manpage
devices
export marble --lang glsl
check noise
check brick
lut grade
analyze noise --size 128
analyze noise --size 2048
preview noise
preview brick --sphere --side 128
preview brick
bench noise --size 128
render brick --size 128
render fbm.json --size 1024x1024 $to_nowhere
render fbm.json --size 65536x16 $to_nowhere
render fbm.json --size 16x65536 $to_nowhere
render fbm.json --size 65536x1 $to_nowhere
render fbm.json --size 1x65536 $to_nowhere
END
}

# What a node needs beside `in`, which is a noise wherever there is one.
declare -A node_inputs=(
    [table]='"values": [0, 1, 0.3, 0.7]'
    [plane_waves]='"a": [3, 0, 7], "b": [-5, 2, 1], "profile": [0, 1, 0.4]'
    [ramp]='"stops": [[0.2, "#f00"], [0.5, "#0f0"], [0.8, "#26f"]]'
    [curves]='"points": [[0, 0], [0.4, 0.6], [1, 1]]'
    [hsl]='"in": "color(a, uv.x, uv.y)", "hue": 40'
    [blend]='"base": "a", "layer": "uv.x", "mode": "overlay"'
    [normal_blend]='"base": "vec3(uv, 1)", "layer": "vec3(a, 0.5, 1)"'
    [transform]='"rotate": 30'
    [warp]='"by": "a"'
    [sum]='"in": "a(p + index)", "count": 4'
    [directional_blur]='"angle": 30'
    [slope_blur]='"slope": "a"'
    [image]='"file": "picture.png"'
    [preset]='"from": "noise"'
)

time_on_gpu() { number "$(MESA_SHADER_CACHE_DISABLE=true time_each "$1 --backend gpu")"; }

section_nodes() {
    local type inputs side render="texkiln render node.json --depth float $to_nowhere" cpu gpu
    texkiln render noise --size 512 -o picture.png
    head -c $((4096 * 4096 * 4)) /dev/urandom >floats
    heading Node "$small², ms" '4096², ms' 'Copies' "GPU, $small², ms" "GPU, $large², ms"
    for type in $(texkiln nodes | awk '/^[a-z]/ { print $1 }'); do
        inputs=${node_inputs[$type]:-}
        if [[ $inputs != *'"in"'* && $(texkiln nodes "$type") == *$'\n  in  '* ]]; then
            inputs+="${inputs:+, }\"in\": \"a\""
        fi
        tiling_preset node "\"a\": {\"type\": \"perlin\", \"frequency\": 24},
            \"n\": {\"type\": \"$type\"${inputs:+, }$inputs}"
        gpu=("$(time_on_gpu "$render --size $small")" '')
        if [[ $type == blue_noise ]]; then  # It has no large size.
            race 0 "$render --size $small"
            cpu=('' '')
        else
            race 0 "$render --size "{$small,4096} 'cat floats'
            cpu=("$(number "${ms[1]}")" "$(number "${ms[1]} / ${ms[2]}")")
            gpu[1]=$(time_on_gpu "$render --size $large")
        fi
        row "\`$type\`" "$(number "${ms[0]}")" "${cpu[@]}" "${gpu[@]}"
    done
}

section_techniques() { techniques_bench; }

# One thread keeps llvmpipe's timing steady.
section_shader() { LP_NUM_THREADS=1 gpu_bench; }
