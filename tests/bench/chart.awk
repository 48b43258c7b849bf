# Draws the rows of the summary table that are against FastNoise2, as SVG bars on a log scale.
function x_of(ratio) { return left + log(ratio / 0.5) / log(2) * doubling }

function text(x, y, words, style) {
    printf "<text x=\"%.0f\" y=\"%.0f\" %s>%s</text>\n", x, y, style, words
}

function line(x, top, bottom, colour) {
    printf "<path d=\"M%.0f %dV%d\" stroke=\"%s\"/>\n", x, top, bottom, colour
}

BEGIN { FS = " *[|] *" }
NR == 1 { for (i = 5; i < NF; ++i) series[++series_count] = $i }
$3 ~ /FastNoise2/ {
    gsub(/[*]/, "")
    rows[++count] = $0
}

END {
    left = 330; doubling = 54; top = 56; pitch = 38; bottom = top + count * pitch
    split("#1f6fb5 #e69f00", colours, " ")
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"800\" height=\"%d\"", bottom + 30
    print " font-family=\"sans-serif\" font-size=\"12\">"
    print "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>"
    text(16, 28, "Times as fast as the peer", "font-size=\"16\" font-weight=\"bold\"")
    for (s = 1; s <= series_count; ++s) {
        text(left + 90 * (s - 1), 28, "■ " series[s], "fill=\"" colours[s] "\"")
    }
    text(left + 90 * series_count, 28, "| target", "")
    for (tick = 1; tick <= 128; tick *= 2) {
        line(x_of(tick), top - 6, bottom, tick == 1 ? "#888" : "#e4e4e4")
        text(x_of(tick), bottom + 16, tick "x", "text-anchor=\"middle\" fill=\"#555\"")
    }
    for (i = 1; i <= count; ++i) {
        $0 = rows[i]
        y = top + (i - 1) * pitch
        text(left - 10, y + 11, $2, "text-anchor=\"end\"")
        text(left - 10, y + 25, $3, "text-anchor=\"end\" font-size=\"10\" fill=\"#666\"")
        for (s = 1; s <= series_count; ++s) {
            end = x_of($(4 + s) + 0 > 0.5 ? $(4 + s) + 0 : 0.5)
            printf "<rect x=\"%d\" y=\"%d\" width=\"%.0f\" height=\"13\" fill=\"%s\"/>\n",
                left, y + 14 * (s - 1), end - left, colours[s]
            text((end > x_of($4 + 0) ? end : x_of($4 + 0)) + 5, y + 14 * s - 3, $(4 + s), "font-size=\"11\"")
        }
        line(x_of($4 + 0), y - 3, y + 30, "black")
    }
    print "</svg>"
}
