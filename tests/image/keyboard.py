"""Inside the emulated Pi: a keyboard that types the key codes written to /run/keys.

Under load, a key on QEMU's USB keyboard has left the Pi 3 in an endless run of interrupts.
"""

import fcntl
import os
import struct

EV_KEY, ALLOW_TYPE, ALLOW_KEY, SET_UP, CREATE = 1, 0x40045564, 0x40045565, 0x405C5503, 0x5501

with open("/dev/uinput", "wb", buffering=0) as device:
    fcntl.ioctl(device, ALLOW_TYPE, EV_KEY)
    for key in range(1, 112):
        fcntl.ioctl(device, ALLOW_KEY, key)
    fcntl.ioctl(device, SET_UP, struct.pack("4H80sI", 3, 1, 1, 1, b"Keyboard", 0))
    fcntl.ioctl(device, CREATE)
    os.mkfifo("/run/keys")
    for line in open(os.open("/run/keys", os.O_RDWR)):  # noqa: SIM115
        for down in (1, 0):
            device.write(struct.pack("16xHHi24x", EV_KEY, int(line), down))
