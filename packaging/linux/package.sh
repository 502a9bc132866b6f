# The part of packaging/build that makes a .deb and a .tar.gz of one tree, for this computer's processor.
# shellcheck shell=bash disable=SC2154
require dpkg-deb dpkg-shlibdeps

target=$(rustc --print host-tuple)
compile "$target"

usr=$stage/deb/usr
doc=$usr/share/doc/knights-tour
install -Dm755 -t "$usr/bin" "$programs/knights-tour" "$programs/knights-tour-cli"
install -Dm644 -t "$usr/share/applications" packaging/linux/knights-tour.desktop
install -Dm644 -t "$usr/share/mime/packages" packaging/linux/knights-tour.xml
install -Dm644 assets/knight.svg "$usr/share/icons/hicolor/scalable/apps/knights-tour.svg"
add_documents "$target" "$doc"

generated=$stage/generated
mkdir "$generated"
"$programs/knights-tour-cli" generate "$generated"
install -Dm644 -t "$usr/share/man/man1" "$generated"/*.1 packaging/linux/knights-tour.1
gzip -9n "$usr/share/man/man1"/*
install -Dm644 "$generated/knights-tour-cli.bash" "$usr/share/bash-completion/completions/knights-tour-cli"
install -Dm644 -t "$usr/share/zsh/vendor-completions" "$generated/_knights-tour-cli"
install -Dm644 -t "$usr/share/fish/vendor_completions.d" "$generated/knights-tour-cli.fish"

name=knights-tour-$version-linux-$(uname -m)
tar -c --owner=0 --group=0 --sort=name -C "$stage/deb" --transform "s/^usr/$name/" usr | gzip -9n >"$packages/$name.tar.gz"

# Debian wants an address and a date. They are those of the last commit, unless DEBEMAIL is set.
maintainer="Knight's Tour developers <${DEBEMAIL:-$(git log -1 --format=%ce)}>"
gzip -9n <CHANGELOG.md >"$doc/NEWS.gz"
gzip -9n >"$doc/changelog.gz" <<END
knights-tour ($version) stable; urgency=medium

  * NEWS.gz says what has changed.

 -- $maintainer  $(date -R -d "$(git log -1 --format=%cI)")
END

# dpkg-shlibdeps will only run beside a debian/control.
install -D /dev/null "$stage/debian/control"
linked=$(cd "$stage" && dpkg-shlibdeps -O "$usr"/bin/* | cut -d= -f2-)
architecture=$(dpkg --print-architecture)
mkdir "$stage/deb/DEBIAN"
# The libraries after $linked are loaded at run time.
cat >"$stage/deb/DEBIAN/control" <<END
Package: knights-tour
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du -sk "$usr" | cut -f1)
Depends: $linked, libegl1, libgl1, libwayland-client0, libwayland-egl1, libx11-xcb1, libxcursor1, libxi6, libxkbcommon-x11-0
Recommends: bubblewrap, libfontconfig1, xdg-utils, zenity
Section: education
Priority: optional
Description: watch, count and teach knight's tours
 A knight's tour is a path on which a chess knight visits every square once.
 Click a square to watch one being found, step through the search, and use it
 to teach backtracking and heuristics. A command line serves scripts.
END
(cd "$stage/deb" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
dpkg-deb --root-owner-group -Zxz --build "$stage/deb" "$packages/knights-tour_${version}_$architecture.deb"
