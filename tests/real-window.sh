#!/usr/bin/env bash
# Uses the real window under Xvfb: click, save, start again, open, and check the saved file.
# Then checks what involves the desktop: the screen, a window manager, fonts and the MIME type.
# Usage: tests/real-window.sh [FOLDER OF THE TWO PROGRAMS]. Needs the packages that .ci/run lists.
set -euo pipefail
programs=$(realpath "${1:-target/debug}")
root=$(realpath "$(dirname "$0")/..")
# shellcheck source=tests/desktop.sh
source "$root/tests/desktop.sh"

mkdir bin
printf '#!/bin/sh\necho "$*" >"%s/box"\n' "$scratch" >bin/zenity
chmod +x bin/zenity
message=$(env -u DISPLAY -u WAYLAND_DISPLAY PATH="$scratch/bin" "$programs/knights-tour" 2>&1) && fail "it ran with no display"
[[ $message == *knights-tour-cli* && $message != *$'\n'* ]] || fail "with no display it said: $message"
grep -qF "$message" box || fail "a failure to start got no message box"

start_display

# The program sees no portal, and only the zenity that is put in ./bin.
launch() {
  PATH=$scratch/bin DBUS_SESSION_BUS_ADDRESS=disabled: "$programs/knights-tour" "$@" &
  program=$!
  started+=("$program")
  await_window "Knight's Tour"
  xdotool windowmove "$window" 0 0 windowfocus --sync "$window" sleep 2
}
has_size() { [[ $(xdotool getwindowgeometry "$window") == *"Geometry: $1" ]]; }
is_active() { [[ $(xdotool getactivewindow 2>/dev/null) == "$window" ]]; }
# When a file dialog gives no file, a message offers to take a typed path.
type_path() {
  xdotool sleep 2 key ctrl+Return sleep 1 key ctrl+a type "$1"
  xdotool key Return
}
quit() {
  xdotool key ctrl+q
  timeout 30 tail --pid="$program" -f /dev/null || fail "it did not quit"
  wait "$program" || fail "it ended with an error"
}

printf '#!/bin/sh\necho "%s/first"\n' "$scratch" >bin/zenity
launch
has_size 1200x660 || fail "the first window does not suit the screen"
xdotool windowsize --sync "$window" 1280 800 sleep 1
xdotool mousemove 660 450 sleep 0.3 click 1
xdotool sleep 1 key End sleep 1 key ctrl+s
await_title first.ron
quit
"$programs/knights-tour-cli" check first.ron | grep 'tour of the 8×8 board, from e4' || fail "first.ron is wrong"
grep -q first.ron knights-tour/app.ron || fail "the recent file was not remembered"

# Again with damaged settings, and no dialog but the window's own.
rm bin/zenity
echo '{"settings": "(size: \"0x0\", speed: Warp"}' >knights-tour/app.ron
launch
xdotool key ctrl+o
type_path "$scratch/first.ron"
await_title first.ron
xdotool key ctrl+shift+s
type_path "$scratch/second"
await_title second.ron
quit
cmp first.ron second.ron || fail "opening and saving changed the file"

# This xdg-open stands in for the browser.
cat >bin/xdg-open <<END
#!/bin/sh
/bin/cp "\$1" "$scratch/browsed"
END
chmod +x bin/xdg-open
launch second.ron
await_title second.ron
xdotool key shift+F1
await "the manual" grep -qs '<h1 id="window/the-window">' browsed
quit

# Closed while zoomed and presenting, it comes back at its own size and zoom.
start_manager
launch
xdotool windowsize "$window" 1000 640 sleep 1 key --delay 300 ctrl+equal ctrl+equal F5
await "full screen" has_size 1366x768
quit
grep -q 'zoom:120' knights-tour/app.ron || fail "the zoom was not remembered"

# This zenity fails without a word.
printf '#!/bin/sh\nexit 255\n' >bin/zenity
chmod +x bin/zenity
launch second.ron
has_size 1000x640 || fail "the window came back at another size"
await_title second.ron
xdotool key ctrl+shift+s
type_path "$scratch/third"
await_title third.ron

# Closing a hidden window with a note in it brings the window back, to ask.
xdotool key F2 sleep 1 type Unsaved
xdotool sleep 1 windowminimize --sync "$window" sleep 1
wmctrl -i -c "$window"
await "the window to come back" is_active
await_title '*third.ron'

# Killed outright, it has the note again at the next launch.
await "the safety copy" grep -qs Unsaved knights-tour/unsaved/0/tour.ron
kill -9 "$program"
wait "$program" 2>/dev/null || true
launch
await_title '*Untitled'
xdotool key ctrl+s
type_path "$scratch/fourth"
await_title fourth.ron
quit
cmp third.ron <(grep -v Unsaved fourth.ron) || fail "the work that came back is not what was lost"
[[ -e knights-tour/unsaved/0/tour.ron ]] && fail "saved work would come back again"

# A letter that the built-in font lacks is no question mark in a picture.
picture_titled() { sed "s/version: [0-9],/& title: \"$1\",/" first.ron | "$programs/knights-tour-cli" convert - --format png 2>/dev/null; }
cmp -s <(picture_titled 'Việt') <(picture_titled 'Vi?t') && fail "a system font was not used"

install -D "$root/packaging/linux/knights-tour.xml" mime/packages/knights-tour.xml
update-mime-database mime
echo '(version: 1)' >other.ron
is_ours() { [[ $(gio info -a standard::content-type "$1") == *application/x-knights-tour ]]; }
is_ours first.ron || fail "a saved tour does not have our MIME type"
is_ours other.ron && fail "another program's file has our MIME type"
echo "real window: passed"
