# Watches the window on a virtual screen: its start-up, memory and idle CPU, or a drag. scripts/measure runs it.
set -euo pipefail

export XDG_DATA_HOME=$WORK XDG_CONFIG_HOME=$WORK XDG_RUNTIME_DIR=$WORK XDG_CACHE_HOME=$WORK
mkdir -p "$WORK/vedette"
echo '(format: 1, seating: OpenTable, is_muted: true)' >"$WORK/vedette/settings.ron"

now() { date +%s%3N; }
cpu_ticks() { awk '{ print $14 + $15 }' "/proc/$1/stat"; }
# The mean brightness of the middle of the table: the desk is dark, and paper is light.
brightness() {
    ffmpeg -v error -f x11grab -video_size 300x300 -i "$DISPLAY+330,230" -frames:v 1 -vf scale=1:1 -pix_fmt gray -f rawvideo - | od -An -tu1
}

open() {
    started=$(now)
    "$VEDETTE" "$@" &
    game=$!
    until [ "$(brightness)" -gt 120 ]; do sleep 0.05; done
    shown=$(now)
    # The last tile has been painted once the process stops working.
    until ticks=$(cpu_ticks $game) && sharp=$(now) && sleep 0.2 && [ "$(cpu_ticks $game)" = "$ticks" ]; do :; done
}
close() {
    kill $game
    wait $game || true
    rm -rf "$WORK/vedette/unsaved"
}

window() {
    idle_seconds=10
    printf '%-18s %9s %9s %9s %9s\n' battle 'shown ms' 'sharp ms' 'peak MB' 'idle %'
    for battle in $("$VEDETTE" list | awk '$2 == "battle" { print $1 }'); do
        open play "$battle" --seed 1
        xdotool mousemove 1046 694 sleep 0.5 click 1 mousemove 500 400 sleep 8
        ticks=$(cpu_ticks $game)
        sleep $idle_seconds
        idle=$(awk "BEGIN { print ($(cpu_ticks $game) - $ticks) * 100 / $(getconf CLK_TCK) / $idle_seconds }")
        peak=$(awk '/VmHWM/ { print int($2 / 1024) }' "/proc/$game/status")
        close
        printf '%-18s %9d %9d %9d %9.1f\n' "$battle" $((shown - started)) $((sharp - started)) "$peak" "$idle"
    done
}

# Drags whatever is at that pixel to and fro, and counts the different pictures that the screen shows round it.
drag_from() {
    local what=$1 x=$2 y=$3 seconds=5 moves=() step
    open "${@:4}"
    [ "$4" = edit ] || xdotool mousemove 1046 694 sleep 0.5 click 1 sleep 5 # past the briefing
    xdotool mousemove "$x" "$y" sleep 0.5 mousedown 1 sleep 0.3 mousemove $((x - 10)) "$y" sleep 0.5
    for step in {1..600}; do moves+=(mousemove $((x - 10 - step % 97)) $((y + step % 97 / 3)) sleep 0.01); done
    xdotool "${moves[@]}" &
    pictures=$(ffmpeg -v error -f x11grab -draw_mouse 0 -framerate 60 -video_size 160x80 -i "$DISPLAY+$((x - 140)),$((y - 20))" \
        -t $seconds -c:v copy -f framecrc - | awk '!/^#/ && $NF != last { count++; last = $NF } END { print count }')
    wait $!
    xdotool mouseup 1
    close
    awk "BEGIN { printf \"%-34s %5.1f frames a second\n\", \"$what\", $pictures / $seconds }"
}

drag() {
    drag_from 'a block at Hougoumont' 408 112 play hougoumont --seed 1
    drag_from 'a brigade at the Sunken Road' 494 82 play sunken-road --seed 1
    drag_from 'a block in the editor' 408 576 edit hougoumont
    drag_from 'a wood in the editor' 350 505 edit hougoumont
}

"$1"
