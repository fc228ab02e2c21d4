#!/bin/sh
# build.sh FOLDER VERSION DESTINATION: packs the files installed in FOLDER/root as a Debian package.
# dpkg-shlibdeps finds what is linked. EGL and its driver are opened at run time, so control.in
# names them itself.
set -eu
umask 022
here=$(realpath "$(dirname "$0")")
version=$2
destination=$(realpath "$3")
# The project has no mailbox, so the default is an address that is reserved never to exist.
maintainer="${DEBFULLNAME:-The shadervid authors} <${DEBEMAIL:-packages@shadervid.invalid}>"
cd "$1"

library=$(find root -name "libshadervid.so.$version")
strip --strip-unneeded root/usr/bin/shadervid "$library"
strip --strip-debug "$(dirname "$library")/libshadervid.a"
gzip -9n root/usr/share/man/man*/*
mv root/usr/share/doc/shadervid/LICENSE root/usr/share/doc/shadervid/copyright
gzip -9n > root/usr/share/doc/shadervid/changelog.gz << END
shadervid ($version) unstable; urgency=medium

  * Built from the source tree, whose commits are the record of changes.

 -- $maintainer  $(date -R -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")
END

mkdir debian root/DEBIAN
echo 'Source: shadervid' > debian/control # dpkg-shlibdeps insists on one
linked=$(dpkg-shlibdeps -O --warnings=0 root/usr/bin/shadervid "$library")
sed -e "s/@VERSION@/$version/" -e "s/@ARCHITECTURE@/$(dpkg --print-architecture)/" \
    -e "s/@SIZE@/$(du -sk root | cut -f 1)/" -e "s/@LINKED@/${linked#shlibs:Depends=}/" \
    "$here/control.in" > root/DEBIAN/control
printf 'Maintainer: %s\n' "$maintainer" >> root/DEBIAN/control
echo "libshadervid ${version%%.*} shadervid (>= $version)" > root/DEBIAN/shlibs
echo 'activate-noawait ldconfig' > root/DEBIAN/triggers
(cd root && find usr -type f -exec md5sum {} + | sort -k 2 > DEBIAN/md5sums)
chmod 755 root
dpkg-deb --root-owner-group --build root "$destination"
