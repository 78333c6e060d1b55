#!/usr/bin/env bash
# base.sh IMAGE EMULATOR: Debian 13 for ARM64, laid out as Raspberry Pi OS Lite is. Needs root.
# It has the same partitions, cloud-init fed from the boot partition, an SSH server that is off, a
# locked first account, and a stand-in for the wizard that asks for a user on the screen.
set -euo pipefail
image=$1 kernel=$2/kernel root=$1.root
# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
packages=(systemd-sysv udev kmod login libpam-systemd sudo network-manager wpasupplicant python3
    ca-certificates openssh-server cloud-init e2fsprogs fdisk)
rm -rf --one-file-system "$root"
mmdebstrap --quiet --mode=root --variant=apt --architectures=arm64 --skip=check/qemu \
    --keyring=/usr/share/keyrings/debian-archive-keyring.gpg --include="${packages[*]}" \
    --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' \
    --dpkgopt='path-exclude=/usr/share/man/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
    trixie "$root" "$mirror"
chroot "$root" useradd --create-home --shell /bin/bash --groups sudo pi
systemctl --root "$root" --quiet disable ssh.service
cp -a "$kernel/usr/lib/modules" "$root/usr/lib"
echo raspberrypi >"$root/etc/hostname"
mkdir "$root/boot/firmware"
cat >"$root/etc/fstab" <<END
PARTUUID=0b1e55ed-01 /boot/firmware vfat defaults 0 2
PARTUUID=0b1e55ed-02 / ext4 defaults,noatime 0 1
END
cat >"$root/etc/cloud/cloud.cfg.d/99_raspberry-pi.cfg" <<END
datasource_list: [NoCloud, None]
datasource: {NoCloud: {seedfrom: "file:///boot/firmware/"}}
network: {config: disabled}
users: []
END
mkdir "$root/etc/systemd/system/cloud-init-main.service.d"
printf '[Unit]\nRequiresMountsFor=/boot/firmware\n' \
    >"$root/etc/systemd/system/cloud-init-main.service.d/boot.conf"
cat >"$root/usr/lib/systemd/system/userconfig.service" <<END
[Service]
ExecStart=sleep infinity
[Install]
WantedBy=multi-user.target
END
systemctl --root "$root" --quiet enable userconfig.service

boot=$(mktemp -d)
cp "$kernel"/boot/vmlinuz-* "$boot/kernel8.img"
cp "$kernel"/usr/lib/linux-image-*/broadcom/bcm{2837-rpi-3-b,2711-rpi-4-b}.dtb "$boot"
echo 'console=serial0,115200 console=tty1 root=PARTUUID=0b1e55ed-02 rootfstype=ext4 rootwait' \
    >"$boot/cmdline.txt"
echo 'dtoverlay=vc4-kms-v3d' >"$boot/config.txt"
echo 'instance_id: stand-in' >"$boot/meta-data"
echo '#cloud-config' >"$boot/user-data"

rm -f "$image.part"
truncate -s $((8 + 512 + 900))M "$image.part"
sfdisk --quiet "$image.part" <<END
label: dos
label-id: 0x0b1e55ed
start=8MiB,size=512MiB,type=c
start=520MiB,type=83
END
mkfs.vfat -F 32 -s 1 -n BOOTFS --offset $((8 * 2048)) "$image.part" $((512 * 1024)) &>/dev/null
mcopy -i "$image.part@@8M" "$boot"/* ::
mke2fs -q -t ext4 -L rootfs -d "$root" -E offset=$((520 << 20)) "$image.part" 900M
rm -rf --one-file-system "$root" "$boot"
mv "$image.part" "$image"
