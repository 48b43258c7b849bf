# What the sections of performance.sh share.

# race SECONDS COMMAND...
# The commands take turns for about that long, and at least three times, so that a change in the
# machine's speed falls on all. Sets `ms` to the median of each, from start to exit.
race() {
    local seconds=$1 rounds turns=("${@:2}")
    shift
    time_each "$@" >times
    rounds=$(awk -v seconds="$seconds" '{ round += $1 / 1000 }
        END { n = int(seconds / round / 2) * 2; print (n < 2 ? 2 : n > 100 ? 100 : n) }' times)
    while ((${#turns[@]} < rounds * $#)); do turns+=("$@"); done
    time_each "${turns[@]}" >>times
    mapfile -t ms < <(awk -v count=$# '{ print (NR - 1) % count, $1 }' times | sort -k1,1n -k2,2g |
        awk -v rounds="$rounds" '(NR - 1) % (rounds + 1) == rounds / 2 { print $2 }')
}

# Runs each command once, with no shell, and prints its milliseconds.
time_each() {
    hyperfine --shell none --runs 1 --style none --export-csv times.csv "$@" 2>errors ||
        fail "$(<errors)"$'\n'"in one of: $*"
    awk -F, 'NR > 1 { print $NF * 1000 }' times.csv
}

peak_mb() {
    command time --format %M --output memory "$@" >/dev/null
    number "$(<memory) / 1024"
}

# Evaluates an expression, to two figures or to a whole number.
number() {
    awk "BEGIN { x = $1; printf(x < 0.995 ? \"%.2f\" : x < 9.95 ? \"%.1f\" : \"%.0f\", x) }"
}

ratio() { echo "$(number "($1) / ($2)")x"; }
close_ratio() { awk "BEGIN { printf \"%.2fx\", ($1) / ($2) }"; }
bytes() { stat --format %s "$1"; }

row() {
    printf '| %s ' "$@"
    echo '|'
}

heading() {
    row "$@"
    printf '|---%.0s' "$@"
    echo '|'
}

# preset NAME NODES [MORE KEYS] writes NAME.json, whose output is the node `n`.
preset() {
    echo "{\"version\": 1, ${3:+$3,} \"nodes\": {$2}, \"outputs\": {\"out\": \"n\"}}" >"$1.json"
}

to_nowhere='--format raw -o /dev/null'
