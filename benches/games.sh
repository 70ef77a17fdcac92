# Times whole games of each battle, with the computer in both seats. scripts/measure runs it.
set -euo pipefail

for battle in $("$VEDETTE" list | awk '$2 == "battle" { print $1 }'); do
    figures=$("$VEDETTE" simulate "$battle" --games 200 --json)
    printf '%-18s %6.1f games a second\n' "$battle" "$(grep -o '"games_per_second": *[0-9.]*' <<<"$figures" | cut -d: -f2)"
done
