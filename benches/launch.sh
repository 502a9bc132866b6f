#!/usr/bin/env bash
# Usage: benches/launch.sh COMMAND...
# Times nine launches under Xvfb, in milliseconds. eframe shows the window once its first frame is drawn.
set -euo pipefail
here=$PWD
# shellcheck source=tests/desktop.sh
source "$(realpath "$(dirname "$0")")/../tests/desktop.sh"
start_display
cd "$here"

for _ in $(seq 9); do
  start=$(date +%s%3N)
  "$@" &
  until find_window "Knight's Tour"; do
    kill -0 $! || fail "it ended with no window"
    sleep 0.005
  done
  echo $(($(date +%s%3N) - start))
  kill $!
  await "the window to close" is_gone
done
