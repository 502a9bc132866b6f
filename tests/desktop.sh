# What the scripts that use a real window share: a scratch folder, a private display, and ways to wait.
# shellcheck shell=bash
scratch=$(mktemp -d)
started=()
clean_up() {
  kill "${started[@]}" 2>/dev/null || true
  rm -rf "$scratch"
}
trap clean_up EXIT
cd "$scratch" || exit

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# Usage: await WHAT COMMAND...
await() {
  for _ in $(seq 300); do
    "${@:2}" && return
    sleep 0.2
  done
  fail "waited in vain for $1"
}

# Usage: start_display [OPTION OF XVFB]...
start_display() {
  rm -f display
  mkfifo display
  Xvfb -displayfd 3 -screen 0 1366x768x24 -nolisten tcp -noreset "$@" 3>display 2>/dev/null &
  started+=($!)
  read -r number <display
  export DISPLAY=:$number XDG_DATA_HOME=$scratch
  unset WAYLAND_DISPLAY
}

has_manager() { wmctrl -m &>/dev/null; }
start_manager() {
  openbox &>/dev/null &
  started+=($!)
  await "the window manager" has_manager
}

find_window() { window=$(xdotool search --onlyvisible --limit 1 --name "$1" 2>/dev/null); }
# Usage: await_window PATTERN. It sets $window.
await_window() { await "a window called $1" find_window "$1"; }

has_title() { [[ $(xdotool getwindowname "$window") == "$1 - Knight's Tour" ]]; }
await_title() { await "the title $1" has_title "$1"; }

is_gone() { ! xdotool getwindowname "$window" &>/dev/null; }
quit_window() {
  xdotool key ctrl+q
  await "the window to close" is_gone
}
