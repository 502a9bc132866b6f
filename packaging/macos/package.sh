# The part of packaging/build that makes an app for both processors, in a dmg. It runs only on macOS.
# shellcheck shell=bash disable=SC2154
require lipo codesign hdiutil

export MACOSX_DEPLOYMENT_TARGET=11.0
compile x86_64-apple-darwin
for_intel=$programs
compile aarch64-apple-darwin

app="$stage/disk/Knight's Tour.app"
mkdir -p "$app/Contents/MacOS"
for program in knights-tour knights-tour-cli; do
  lipo -create "$for_intel/$program" "$programs/$program" -output "$app/Contents/MacOS/$program"
done
add_documents aarch64-apple-darwin "$app/Contents/Resources"
cp packaging/macos/knights-tour.icns "$app/Contents/Resources"
sed "s/{version}/$version/" packaging/macos/Info.plist >"$app/Contents/Info.plist"

# This signature names nobody. Without it, macOS calls a downloaded app damaged, and offers no Open Anyway.
codesign --force --sign - "$app/Contents/MacOS/knights-tour-cli"
codesign --force --sign - "$app"

ln -s /Applications "$stage/disk/Applications"
hdiutil create -ov -format ULMO -fs HFS+ -volname "Knight's Tour" -srcfolder "$stage/disk" \
  "$packages/knights-tour-$version-macos.dmg"
