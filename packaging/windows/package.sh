# The part of packaging/build that makes a zip and an installer for Windows. It runs on Debian.
# shellcheck shell=bash disable=SC2154
require x86_64-w64-mingw32-gcc makensis advzip

target=x86_64-pc-windows-gnu
compile "$target"

name=knights-tour-$version-windows-x86_64
files=$stage/$name
add_documents "$target" "$files"
printf '\n======== The MinGW-w64 runtime\n\n' | cat - /usr/share/doc/mingw-w64-common/copyright >>"$files/notices.txt"
cp "$programs/knights-tour.exe" "$programs/knights-tour-cli.exe" "$files"

# Windows unpacks a zip into a new folder, so the zip has none of its own.
rm -f "$packages/$name.zip"
advzip --add --shrink-normal --quiet "$packages/$name.zip" "$files"/*
makensis -V2 -WX -DVERSION="$version" -DFILES="$files" -DOUTPUT="$packages/$name-setup.exe" packaging/windows/installer.nsi
