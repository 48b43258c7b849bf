#!/usr/bin/env bash
# Prints the tables of docs/performance.md.
#
#   ./run performance [--write] [--only SECTION]... FASTNOISE FPNGE_AVX512 FPNGE_AVX2
#
# The arguments are the peers' shared libraries. --write also puts the tables into that page and
# draws its chart.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C

bench=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
root=$(dirname "$(dirname "$bench")")
PATH=$root/build:$PATH
source "$bench/race.sh"
source "$bench/targets.sh"
source "$bench/survey.sh"

fail() {
    echo "performance.sh: $*" >&2
    exit 2
}

# `targets` sums up the three sections before it.
all_sections=(machine noise png processes targets scaling batch materials filters formats commands
    nodes techniques shader)
sections=() write=false
while [[ ${1:-} == --* ]]; do
    case $1 in
        --write) write=true ;;
        --only)
            shift
            [[ " ${all_sections[*]} " == *" ${1:-} "* ]] || fail "the sections are: ${all_sections[*]}"
            [[ $1 != targets ]] || sections+=(noise png processes)
            sections+=("$1")
            ;;
        *) fail "there is no option $1" ;;
    esac
    shift
done
((${#sections[@]})) || sections=("${all_sections[@]}")
(($# == 3)) || fail "give the paths of libFastNoise.so, and of fpnge built for AVX-512 and for AVX2"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
ln -s "$(readlink -e "$1")" "$work/fastnoise.so" || fail "cannot find $1"
ln -s "$(readlink -e "$2")" "$work/fpnge-avx512.so" || fail "cannot find $2"
ln -s "$(readlink -e "$3")" "$work/fpnge-avx2.so" || fail "cannot find $3"
cd "$work"

simds=(avx2)
! grep -qw avx512vl /proc/cpuinfo || simds=(avx512 avx2)

# Replaces what lies between a section's two markers.
publish() {
    local page=$root/docs/performance.md
    awk -v name="$1" '
        $0 == "<!-- end -->" { stale = 0 }
        !stale { print }
        $0 == "<!-- " name " -->" { stale = 1; while ((getline line < (name ".md")) > 0) print line }
    ' "$page" >page
    cp page "$page"
    [[ $1 != targets ]] || awk -f "$bench/chart.awk" targets.md >"$root/docs/images/performance.svg"
}

for section in "${sections[@]}"; do
    printf '## %s\n\n' "${section^}"
    "section_$section" | tee "$section.md"
    echo
    ! $write || publish "$section"
done
echo "performance.sh: took $SECONDS s" >&2
