#!/usr/bin/env bash
# emulator.sh FOLDER: unpacks what an emulated Pi needs from Debian 13, and installs nothing.
#   qemu/     QEMU 10, since Debian 12's has no Pi 4
#   kernel/   the ARM64 kernel, busybox, and simpledrm.ko, which Debian does not build
set -euo pipefail
mkdir -p "$1.part"
cd "$1.part"
# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)

# unpack ARCHITECTURE FOLDER PACKAGES [OPTION...]: those packages, and all that they need.
unpack() {
    mmdebstrap --quiet --mode=root --variant=extract --skip=check/qemu --architectures="$1" \
        --keyring=/usr/share/keyrings/debian-archive-keyring.gpg --include="$3" "${@:4}" \
        trixie "$2" "$mirror"
    for folder in bin lib lib64; do ln -sfn usr/$folder "$2/$folder"; done
}

# download PACKAGE...: from Trixie for ARM64, without what they need.
download() { apt-get "${APT[@]}" download "$@"; }

mkdir -p apt/{lists/partial,none}
touch apt/status
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >apt/list
APT=(-qq -o Dir::Etc::SourceList="$PWD/apt/list" -o Dir::Etc::SourceParts="$PWD/apt/none"
    -o Dir::State="$PWD/apt" -o Dir::State::Status="$PWD/apt/status" -o Dir::Cache="$PWD/apt"
    -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User=root)
apt-get "${APT[@]}" update

rm -rf qemu kernel cross
unpack amd64 qemu qemu-system-arm
version=$(apt-cache "${APT[@]}" depends linux-image-arm64 | sed -n 's/.*Depends: linux-image-//p')
download "linux-image-$version" busybox-static
for package in *.deb; do dpkg-deb --extract "$package" kernel && rm "$package"; done
depmod --basedir kernel/usr "$version"

# QEMU has no VC4, so without simpledrm there would be no /dev/dri.
release=${version%-arm64} series=$(cut -d . -f 1,2 <<<"$version")
unpack amd64 cross "gcc-14-aarch64-linux-gnu linux-kbuild-$release make dash bash coreutils sed grep findutils diffutils mawk"
download "linux-source-$series" "linux-headers-$release"-{arm64,common}
for package in *.deb; do
    dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C cross && rm "$package"
done
mkdir -p cross/{module,dev,tmp}
tar -xf "cross/usr/src/linux-source-$series.tar.xz" --occurrence -C cross/module \
    --transform 's,.*/,,' "linux-source-$series/drivers/gpu/drm/tiny/simpledrm.c"
echo 'obj-m := simpledrm.o' >cross/module/Kbuild
ln -sf mawk cross/usr/bin/awk
[ -e cross/dev/null ] || mknod -m 666 cross/dev/null c 1 3
chroot cross make -s -C "/usr/src/linux-headers-$version" M=/module \
    CROSS_COMPILE=aarch64-linux-gnu- CONFIG_DEBUG_INFO_BTF_MODULES= modules
cp cross/module/simpledrm.ko kernel/usr/lib/modules
rm -r cross apt
mv "$1.part" "$1"
