# Times whole games of each battle, with the quick player in both seats. scripts/measure runs it.
# The first release's Hougoumont is there too, since that release can play the same file.
set -euo pipefail

for battle in $("$VEDETTE" list | awk '$2 == "battle" { print $1 }') tests/format-1/scenarios/hougoumont.ron; do
    figures=$("$VEDETTE" simulate "$battle" --games 200 --json)
    printf '%6.1f games a second: %s\n' "$(grep -o '"games_per_second": *[0-9.]*' <<<"$figures" | cut -d: -f2)" "$battle"
done
