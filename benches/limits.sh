# Times the refusal of a file that is over each limit, under a 1 GB cap on memory. scripts/measure runs it.
set -euo pipefail

# So many megabytes of that text, over and over.
flood() { awk -v text="$2" -v times=$(($1 * 1040000 / ${#2})) 'BEGIN { while (times--) printf "%s", text }'; }
# The limit is met only after all the rest of the file, which is as dense as it can be, has been read.
late() { printf '(format: 1, title: "T", rules: Blocks, script: ['; flood 15 "Dice([$(printf '1,%.0s' {1..200})]),"; printf '], %s' "$1"; }
units() { printf '(name: "%s", units: [' "$1"; printf '(id: "%s", arm: Infantry, at: (1, 1), facing: 0),' {1..1001}; printf ']),'; }
armies='armies: [(name: "A", units: []), (name: "B", units: [])]'
save='(format: 1, seed: 1, mode: Match, seating: OpenTable, journal: ['
event='(order: EndMove, events: [MoveEnded, Moved(piece: Piece(1), route: [(stride: Slide, from: (at: (1.5, 2.5)))])]),'

try() {
    cat >"$WORK/it.ron"
    told=$(ulimit -v 1048576 && /usr/bin/time -f '%e %M' -o "$WORK/time" "$VEDETTE" check "$WORK/it.ron" 2>&1) && exit 1
    read -r seconds kilobytes < <(tail -1 "$WORK/time")
    printf '%5.2f s %4d MB  %s\n' "$seconds" $((kilobytes / 1024)) "$(head -1 <<<"${told#"$WORK"/}")"
}
{ late ''; flood 40 '(1,1),'; } | try
{ printf %s "$save"; flood 1040 "$event"; } | try
{ late 'about: '; flood 1 '('; } | try
late "table: (241, 24), $armies)" | try
late "table: (24, 24), armies: [$(units A) $(units B)])" | try
{ late 'terrain: ['; flood 1 'Ford(id: "f", at: (1, 1)),'; } | try
{ late 'markers: ['; flood 1 '(id: "m", at: (1, 1)),'; } | try
late "terrain: [Wood(id: \"w\", outline: [$(printf '(%s, 1),' {1..1001})])], table: (24, 24), $armies)" | try
{ printf %s "$save"; flood 63 "$event"; printf '], scenario: (markers: ['; flood 1 '(id: "m", at: (1, 1)),'; } | try
