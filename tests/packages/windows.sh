#!/usr/bin/env bash
# Builds the Windows packages, and tries them under Wine: the engine's tests, the zip, the window with and without
# OpenGL, and the installer. Screenshots go to target/packages-tried.
# Needs what docs/packaging.md lists for Windows, the packages that .ci/run lists, and:
# wine wine64 imagemagick unzip mesa-vulkan-drivers
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
cd "$root"
.ci/add-targets x86_64-pc-windows-gnu
packaging/build windows
built=$(realpath "${CARGO_TARGET_DIR:-target}")
package=$built/packages/knights-tour-$(cargo pkgid | sed 's/.*[#@]//')-windows-x86_64
mkdir -p "$built/packages-tried"
# shellcheck source=tests/desktop.sh
source "$root/tests/desktop.sh"

export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=d' LC_ALL=C.UTF-8
trap 'screenshot last || true; wineserver -k || true; clean_up' EXIT

# Wine's server keeps the display that it was started on.
start_wine() {
  wineserver -k 2>/dev/null || true
  start_display "$@"
  start_manager
  mkdir -p "$WINEPREFIX"
  wineserver -w
  wineserver --persistent
  wineboot &>/dev/null
}
screenshot() { sleep 1 && import -window root "$built/packages-tried/$1.png"; }
cli() { wine unzipped/knights-tour-cli.exe "$@"; }
# Usage: launch COMMAND...
launch() {
  wine "$@" &
  await_window "Knight's Tour$"
  app=$window
  sleep 3
}
# Usage: choose_file TITLE OF THE DIALOG, NAME
choose_file() {
  await_window "^$1"
  xdotool sleep 1 key Home shift+End type "Z:${scratch//\//\\}\\$2"
  screenshot "dialog-for-$2"
  xdotool key Return
  await "the dialog to close" is_gone
  window=$app
}
solve_and_save() {
  xdotool mousemove --window "$window" 600 300 sleep 0.5 click 1 sleep 2 key End sleep 2 key ctrl+s
  choose_file Save "$1.ron"
  await_title "$1.ron"
  screenshot "$1"
  quit_window
  cli check "$1.ron" | grep 'tour of the 8×8 board' || fail "$1.ron is wrong"
}

start_wine
# Rust's standard library needs this function, which Wine 8 lacks.
if [[ ! -e $WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll ]]; then
  x86_64-w64-mingw32-gcc -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" -x c - <<'END'
unsigned char SystemFunction036(void *bytes, unsigned long length);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long length) { return SystemFunction036(bytes, length); }
END
fi

echo "== The engine's tests"
(cd "$root" && CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine \
  cargo test --locked --no-default-features --target x86_64-pc-windows-gnu --lib --test engine)

echo "== The zip"
unzip -q "$package.zip" -d unzipped
cli solve 8 --start e4 --closed -o José.ron
cli check José.ron | grep 'closed tour' || fail "the command line's tour is wrong"
launch unzipped/knights-tour.exe
solve_and_save clicked
launch unzipped/knights-tour.exe
xdotool key ctrl+o
choose_file Open clicked.ron
await_title clicked.ron
xdotool key ctrl+e
screenshot export
xdotool key Return
choose_file Save exported.png
await "the picture" test -e exported.png
identify exported.png
cp exported.png "$built/packages-tried"
quit_window

echo "== The installer"
installed=$WINEPREFIX/drive_c/users/$(id -un)/AppData/Local/Programs/knights-tour
wine reg add 'HKCU\Software\Classes\.ron' /d OtherProgram /f
classes() { wine reg query 'HKCU\Software\Classes' /s; }
classes >before
wine "$package-setup.exe" &
await_window Setup
screenshot installer
xdotool key Return sleep 5
await "the files" test -e "$installed/uninstall.exe"
# The last page offers to run the app.
xdotool key Return
await_window "Knight's Tour$"
sleep 3
quit_window
wine reg query 'HKCU\Software\Classes\.ron' /ve | grep OtherProgram || fail "it took .ron files over"
wine reg query 'HKCU\Software\Classes\.ron\OpenWithProgids' /v KnightsTour.ron || fail "it is not offered for .ron files"
command=$(wine reg query 'HKCU\Software\Classes\KnightsTour.ron\shell\open\command' /ve | sed -n 's/.*REG_SZ *//p')
echo "$command" >open-with.bat
launch cmd /c open-with.bat José.ron
await_title José.ron
quit_window

cp clicked.ron "$installed"
wine "$installed/uninstall.exe" /S
is_uninstalled() { ! wine reg query 'HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\KnightsTour' &>/dev/null; }
await "the uninstaller" is_uninstalled
[[ $(ls "$installed") == clicked.ron ]] || fail "uninstalling left $(ls "$installed")"
classes | diff before - || fail "uninstalling did not put the file types back"
[[ -z $(find "$WINEPREFIX" -name "Knight*.lnk") ]] || fail "uninstalling left the Start menu entry"

echo "== With no OpenGL"
# Wine 8 cannot run wgpu's Direct3D 12, which is what Windows would use.
export WGPU_BACKEND=vulkan
start_wine -extension GLX
launch unzipped/knights-tour.exe
solve_and_save no-opengl

echo "== With no renderer at all"
WINEDLLOVERRIDES+=';vulkan-1=d' wine unzipped/knights-tour.exe 2>message &
await_window "Knight's Tour$"
screenshot no-renderer
grep 'Cannot open a window.*OpenGL.*Direct3D' message || fail "a failure to start was not explained"
xdotool key Return
wait $! && fail "a failure to start exited with 0"
echo "Windows packages: passed"
