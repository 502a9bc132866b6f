#!/usr/bin/env bash
# Uses the real window under Xvfb: click, save, start again, open, and check the saved file.
# Usage: tests/real-window.sh [FOLDER OF THE TWO PROGRAMS]. Needs xvfb and xdotool.
set -euo pipefail
programs=$(realpath "${1:-target/debug}")
scratch=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null || true; rm -rf "$scratch"' EXIT
cd "$scratch"
fail() { echo "real window: $*" >&2; exit 1; }

message=$(env -u DISPLAY -u WAYLAND_DISPLAY "$programs/knights-tour" 2>&1) && fail "it ran with no display"
[[ $message == *knights-tour-cli* && $message != *$'\n'* ]] || fail "with no display it said: $message"

mkfifo display
Xvfb -displayfd 3 -screen 0 1280x800x24 -nolisten tcp -noreset 3>display 2>/dev/null &
started+=($!)
read -r number <display
export DISPLAY=:$number XDG_DATA_HOME=$scratch
unset WAYLAND_DISPLAY

# The program sees no portal, and only the zenity that is put in ./bin.
launch() {
  PATH=$scratch/bin DBUS_SESSION_BUS_ADDRESS=disabled: "$programs/knights-tour" "$@" &
  program=$!
  started+=("$program")
  window=$(timeout 60 xdotool search --sync --onlyvisible --name "Knight's Tour") || fail "no window appeared"
  xdotool windowmove "$window" 0 0 windowfocus --sync "$window" sleep 2
}
await_title() {
  for _ in $(seq 150); do
    [[ $(xdotool getwindowname "$window") == "$1 - Knight's Tour" ]] && return
    sleep 0.2
  done
  fail "the title is '$(xdotool getwindowname "$window")', not '$1'"
}
quit() {
  xdotool key ctrl+q
  timeout 30 tail --pid="$program" -f /dev/null || fail "it did not quit"
  wait "$program" || fail "it ended with an error"
}

mkdir bin
printf '#!/bin/sh\necho "%s/first"\n' "$scratch" >bin/zenity
chmod +x bin/zenity
launch
xdotool mousemove 670 450 sleep 0.3 click 1
await_title '*Untitled'
xdotool key End sleep 1 key ctrl+s
await_title first.ron
quit
"$programs/knights-tour-cli" check first.ron | grep 'tour of the 8×8 board, from e4' || fail "first.ron is wrong"
grep -q first.ron knights-tour/app.ron || fail "the recent file was not remembered"

# Again with damaged settings, and no dialog but the window's own.
rm bin/zenity
echo '{"settings": "(size: \"0x0\", speed: Warp"}' >knights-tour/app.ron
launch
xdotool key ctrl+o sleep 2 type first.ron
xdotool key Return
await_title first.ron
xdotool key ctrl+shift+s sleep 2 key ctrl+a type second
xdotool key Return
await_title second.ron
quit
cmp first.ron second.ron || fail "opening and saving changed the file"

launch second.ron
await_title second.ron
quit
echo "real window: passed"
