# Times the export of `tour` against its own length and against ffmpeg alone, and watches memory as a video grows.
# scripts/measure runs it.
set -euo pipefail

seconds() { /usr/bin/time -f %e -o "$WORK/time" "$@" 2>/dev/null && cat "$WORK/time"; }
length() { ffprobe -v error -show_entries format=duration -of csv=p=0 "$1"; }

printf '%-10s %9s %9s %10s %9s %10s\n' size 'length s' 'export s' 'of length' 'ffmpeg s' 'of ffmpeg'
for size in 1280x720 1920x1080; do
    export=$(seconds "$VEDETTE" record tour -o "$WORK/tour.mp4" --size "$size")
    # The same frames with the same settings, less the time that it takes to decode them.
    both=$(seconds ffmpeg -i "$WORK/tour.mp4" -c:v libx264 -preset veryfast -crf 21 -y "$WORK/again.mp4")
    decoding=$(seconds ffmpeg -i "$WORK/tour.mp4" -f null -)
    awk -v size="$size" -v plays="$(length "$WORK/tour.mp4")" -v took="$export" -v both="$both" -v decoding="$decoding" 'BEGIN {
        alone = both - decoding
        printf "%-10s %9.1f %9.1f %10.2f %9.1f %10.1f\n", size, plays, took, took / plays, alone, took / alone
    }'
done

# The first chapter of `forts` rewinds, so it can be played any number of times.
printf '\n%9s %9s\n' 'length s' 'peak MB'
for times in 1 8; do
    awk -v times="$times" '/Chapter\(/ { chapter++ } chapter == 1 { body = body $0 "\n" } !chapter { print }
        END { while (times--) printf "%s", body; print "])" }' scenarios/lessons/forts.ron >"$WORK/long.ron"
    /usr/bin/time -f %M -o "$WORK/peak" "$VEDETTE" record "$WORK/long.ron" -o "$WORK/long.mp4" --size 640x360 --fps 10 2>/dev/null
    printf '%9.0f %9d\n' "$(length "$WORK/long.mp4")" $(($(cat "$WORK/peak") / 1024))
done
