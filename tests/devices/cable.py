"""A USB cable that a test can speak into and pull out."""

import os
import time
import tty
from functools import reduce
from operator import xor


def line_of(body):
    """As the firmware writes it."""
    data = body.encode("ascii")
    return b"%s*%02X\r\n" % (data, reduce(xor, data, 0))


def eventually(condition, meanwhile=lambda: None):
    """Wait for another thread or process. The limit only ends a test that has already failed."""
    give_up = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < give_up, "it never happened"
        meanwhile()
        time.sleep(0.03)
    return result


class Cable:
    def __init__(self, folder, name="ttyACM0"):
        self.port = str(folder / name)
        self.ends = ()

    def plug_in(self, buffered=b""):
        self.ends = os.openpty()
        tty.setraw(self.ends[1])
        self.write(buffered)
        os.symlink(os.ttyname(self.ends[1]), self.port)

    def unplug(self):
        if self.ends:
            os.unlink(self.port)
        for end in self.ends:
            os.close(end)
        self.ends = ()

    def write(self, data):
        while data:
            data = data[os.write(self.ends[0], data) :]

    def say(self, *bodies):
        self.write(b"".join(map(line_of, bodies)))

    def __enter__(self):
        self.plug_in()
        return self

    def __exit__(self, *_):
        self.unplug()
