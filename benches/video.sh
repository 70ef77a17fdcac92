# Times exports against ffmpeg alone, and the narrator against its own speech, and watches memory as a video grows.
# scripts/measure runs it.
set -euo pipefail

seconds() { /usr/bin/time -f %e -o "$WORK/time" "$@" 2>/dev/null && cat "$WORK/time"; }
length() { ffprobe -v error -show_entries format=duration -of csv=p=0 "$1"; }

time_export() {
    export=$(seconds "$VEDETTE" record "${@:3}" -o "$WORK/film.mp4" --size "$2")
    # The same frames and sound with the same settings, less the time that it takes to decode them.
    both=$(seconds ffmpeg -i "$WORK/film.mp4" -c:v libx264 -preset veryfast -crf 21 -c:a aac -aac_coder fast -b:a 160k -y "$WORK/again.mp4")
    decoding=$(seconds ffmpeg -i "$WORK/film.mp4" -f null -)
    awk -v name="$1" -v size="$2" -v plays="$(length "$WORK/film.mp4")" -v took="$export" -v both="$both" -v decoding="$decoding" 'BEGIN {
        alone = both - decoding
        printf "%-11s %-10s %9.1f %9.1f %9.1f %10.2f\n", name, size, plays, took, alone, took / alone
    }'
}

"$VEDETTE" simulate hougoumont --games 1 --seed 3 --save "$WORK/games" >/dev/null
printf '%-11s %-10s %9s %9s %9s %10s\n' film size 'length s' 'export s' 'ffmpeg s' 'of ffmpeg'
time_export tour 1280x720 tour
time_export tour 1920x1080 tour
time_export highlights 1920x1080 "$WORK"/games/*.ron --highlights 120

# The first run fetches the voice, which then speaks into an empty cache. A line there is 96,000 bytes a second.
speak() { XDG_CACHE_HOME=$WORK/cache seconds "$VEDETTE" record tour -o "$WORK/frame.png" --size 64x36 --at 0 --narrate; }
speak >/dev/null
rm -r "$WORK/cache/vedette/lines"
took=$(speak)
awk -v took="$took" -v bytes="$(cat "$WORK"/cache/vedette/lines/* | wc -c)" 'BEGIN {
    printf "\nThe narrator makes %.0f s of speech in %.1f s, which is %.1f times as fast as it plays\n", bytes / 96000, took, bytes / 96000 / took
}'

# The first chapter of `forts` rewinds, so it can be played any number of times.
printf '\n%9s %9s\n' 'length s' 'peak MB'
for times in 1 8; do
    awk -v times="$times" '/Chapter\(/ { chapter++ } chapter == 1 { body = body $0 "\n" } !chapter { print }
        END { while (times--) printf "%s", body; print "])" }' scenarios/lessons/forts.ron >"$WORK/long.ron"
    /usr/bin/time -f %M -o "$WORK/peak" "$VEDETTE" record "$WORK/long.ron" -o "$WORK/long.mp4" --size 640x360 --fps 10 2>/dev/null
    printf '%9.0f %9d\n' "$(length "$WORK/long.mp4")" $(($(cat "$WORK/peak") / 1024))
done
