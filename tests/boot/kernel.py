"""A kernel for the virtual machine, and a RAM disk that boots a whole system with it."""

import lzma
import re
import shutil
import subprocess
from pathlib import Path

from tests.rig import machine as rig

HERE = Path(__file__).resolve().parent
TO_BOOT = ("virtio_pci", "virtio_blk", "virtio_console", "crc32c_generic", "ext4", "autofs4")
DEVICES = ("virtio_net", "evdev", "bochs", "gpio-sim")
RADIOS = ("ctr", "ccm", "cmac", "ghash-generic", "gcm", "mac80211_hwsim", "veth")


class Kernel:
    """Debian's packages of a kernel and of busybox-static, unpacked in a folder."""

    def __init__(self, folder):
        self.image = next(folder.glob("**/boot/vmlinuz-*"))
        self.busybox = next(folder.glob("**/bin/busybox"))
        self._modules = {file.name.split(".")[0]: file for file in self._files(folder)}

    @classmethod
    def of_the_rig(cls):
        """It has a simulated GPIO chip."""
        rig.build()
        kernel = cls(rig.RIG / "root")
        kernel._modules |= {file.stem: file for file in rig.RIG.glob("gpio-sim/*.ko")}
        return kernel

    @staticmethod
    def _files(folder):
        for modules in ("lib/modules", "usr/lib/modules"):
            yield from (folder / modules).rglob("*.ko*")

    def write_modules(self, names, folder):
        """Numbered, each after those that it needs. One that is built in has no file."""
        folder.mkdir(parents=True)
        added = []

        def add(name):
            if name in self._modules and name not in added:
                code = self._modules[name].read_bytes()
                code = lzma.decompress(code) if self._modules[name].suffix == ".xz" else code
                for needed in re.findall(
                    r"[\w-]+", re.search(rb"depends=(.*?)\0", code)[1].decode()
                ):
                    add(needed)
                (folder / f"{len(added):02}-{name}.ko").write_bytes(code)
                added.append(name)

        for name in names:
            add(name)

    def write_initrd(self, folder, init=HERE / "init", modules=(*TO_BOOT, *DEVICES)):
        tree = folder / "initrd"
        for name in ("bin", "dev", "root", "sys"):
            (tree / name).mkdir(parents=True)
        shutil.copy(self.busybox, tree / "bin")
        shutil.copy(init, tree)
        self.write_modules(modules, tree / "modules")
        pack = "find . | cpio -o -H newc > ../initrd.cpio"
        subprocess.run(pack, shell=True, cwd=tree, check=True, capture_output=True)
        return folder / "initrd.cpio"
