#!/usr/bin/env bash
# Tries what `packaging/build linux` made. It installs the .deb and removes it again, so it needs root.
# Needs the packages that .ci/run lists, and lintian, man-db, desktop-file-utils and xdg-utils.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
packages=$(realpath "${CARGO_TARGET_DIR:-$root/target}")/packages
version=$(cd "$root" && cargo pkgid | sed 's/.*[#@]//')
deb=$packages/knights-tour_${version}_$(dpkg --print-architecture).deb
# shellcheck source=tests/desktop.sh
source "$root/tests/desktop.sh"

# The app has no licence yet, and so no copyright file.
lintian --fail-on error,warning --suppress-tags no-copyright-file "$deb"

tar -xf "$packages/knights-tour-$version-linux-$(uname -m).tar.gz" --strip-components=1
bin/knights-tour-cli solve 8 --start e4 -o 'my tour.ron'
grep -q '^egui ' share/doc/knights-tour/notices.txt || fail "the notices do not name egui"
rm -r bin share

dpkg -s knights-tour &>/dev/null && fail "knights-tour is installed already, and would be removed"
trap 'dpkg --purge knights-tour; clean_up' EXIT
apt-get install -y -qq --no-install-recommends "$deb"
[[ $(knights-tour --version) == "knights-tour $version" ]] || fail "it has another version"
[[ $(man knights-tour-cli-solve) == *--closed* ]] || fail "solve has no manual page"
completions=$(bash -c 'source /usr/share/bash-completion/completions/knights-tour-cli
  COMP_WORDS=(knights-tour-cli solve --clo) COMP_CWORD=2; _knights__tour__cli knights-tour-cli --clo solve; echo "${COMPREPLY[@]}"')
[[ $completions == --closed ]] || fail "bash completes --clo as '$completions'"

# This is what a double click in a file manager does.
start_display
start_manager
gio open 'my tour.ron'
await_window "my tour.ron - Knight's Tour"
sleep 2
quit_window
echo "Linux packages: passed"
