"""USB devices, with a folder for /sys and pipes for /dev/input."""

import os
import shutil
import struct
import time
from itertools import count

import pytest

from partytable.cli.listener import Listener
from partytable.devices import evdev, reader
from partytable.devices.usb import LETTERS, Usb
from partytable.signals.events import MS, SECOND, US, ReaderState, Scan
from partytable.signals.usb import Button, Plugged, ReaderFound, UsbRoles, big_button
from partytable.table.messages import Shortcut, Touch
from tests.devices.cable import eventually

CODES = {letter: code for code, letter in reversed(LETTERS.items())}
BUZZ = "054c:0002", range(0x2C0, 0x2D4)
GAMEPAD = "0810:0001", range(0x120, 0x12C)
KEYBOARD = "ffff:0035", range(1, 100)
NUMBERS = count()


class Gadget:
    def __init__(self, root, model, codes, bus="0003", interval=None):
        number, bits = next(NUMBERS), 8 * struct.calcsize("l")
        self._interface = root / "devices" / f"1-{number}:1.0"
        folder = self._interface / "hid" / "input" / f"input{number}"
        mask = sum(1 << code for code in codes)
        words = (f"{mask >> n & (1 << bits) - 1:x}" for n in reversed(range(0, 768, bits)))
        files = {
            "id/vendor": model[:4],
            "id/product": model[5:],
            "id/bustype": bus,
            "capabilities/key": " ".join(words),
            "name": "A  gadget",
            "uniq": "",
            "phys": f"usb-{number}/input0",
            f"event{number}/dev": "",
            f"device/hidraw/hidraw{number}/dev": "",
        } | ({"../../../ep_81/interval": interval} if interval else {})
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text + "\n")
        self.handle = folder.name
        self.hidraw = root / "dev" / f"hidraw{number}"
        self.hidraw.touch()
        os.mkfifo(root / "dev/input" / f"event{number}")
        self._pipe = os.open(root / "dev/input" / f"event{number}", os.O_RDWR)
        self._link = root / "class" / f"event{number}"
        self._link.symlink_to(folder / f"event{number}")

    def send(self, t, code, value, kind=evdev.EV_KEY):
        os.write(self._pipe, evdev.EVENT.pack(*divmod(t // US, 1_000_000), kind, code, value))

    def type(self, text, t, pace=8 * MS):
        for place, letter in enumerate(text):
            self.send(t + place * pace, CODES[letter], 1)
            self.send(t + place * pace + MS, CODES[letter], 0)

    def unplug(self):
        self._link.unlink()
        shutil.rmtree(self._interface)
        os.close(self._pipe)


@pytest.fixture
def grabs(monkeypatch):
    seen = []

    def ioctl(file, request, argument):
        if request == evdev.EVIOCGRAB:
            seen.append(argument)

    monkeypatch.setattr(evdev, "_ioctl", ioctl)
    return seen


@pytest.fixture
def plug_in(tmp_path, monkeypatch, grabs):
    for name in ("class", "dev/input"):
        (tmp_path / name).mkdir(parents=True)
    monkeypatch.setattr(evdev, "CLASS", tmp_path / "class")
    monkeypatch.setattr(evdev, "DEVICES", tmp_path / "dev")
    monkeypatch.setattr(reader, "BY_NAME", tmp_path / "by-id")
    return lambda kind, **more: Gadget(tmp_path, *kind, **more)


@pytest.fixture
def heard():
    return []


@pytest.fixture
def usb(plug_in, heard):
    usb = Usb(heard.append)
    yield usb
    usb.close()


def later():
    """A stamp that the clock will not reach while the test runs, so that no pause is seen."""
    return (time.monotonic_ns() // SECOND + 1000) * SECOND


def only(kind, heard):
    return [each for each in heard if isinstance(each, kind)]


def test_each_device_is_known_by_its_kind_and_its_pace(plug_in, usb, heard):
    plug_in(BUZZ)
    plug_in(GAMEPAD, interval="4ms")
    plug_in(GAMEPAD, bus="0005")
    plug_in(KEYBOARD, interval="125us")
    plug_in(KEYBOARD, bus="0011")  # a laptop's own
    plug_in(("06cb:0001", [0x110, 0x14A]))  # a touchpad
    usb.search()
    assert [(device.kind, device.grain // MS) for device in heard[0].devices] == [
        ("buzz", 10),
        ("gamepad", 4),
        ("gamepad", 15),
        ("keys", 1),
    ]


@pytest.mark.parametrize(
    ("codes", "kind"),
    [
        ([*range(1, 128), 0x120, 0x121, 0x2C0], "keys"),  # a keyboard with joystick bits
        ([113, 140, 155, 164, *range(0x120, 0x130)], "keys"),  # the same keyboard's media keys
        (range(0x110, 0x124), "keys"),  # a mouse with twenty buttons
        ([158, 164, *range(0x130, 0x13F)], "gamepad"),  # with Back and Play
        ([0x120], "gamepad"),  # one big button
    ],
)
def test_keyboards_and_mice_do_not_pass_for_gamepads(plug_in, usb, heard, codes, kind):
    plug_in(("1234:0001", codes))
    usb.search()
    assert [device.kind for device in heard[0].devices] == [kind]


def test_a_flush_brings_the_kernel_s_stamps_and_unplugging_lets_go(plug_in, usb, heard):
    buzz = plug_in(BUZZ)
    usb.search()
    for value in (1, 2):
        buzz.send(5 * SECOND, big_button(1), value)
    usb.flush()
    assert heard[1:] == [Button(5 * SECOND, buzz.handle, big_button(1), True)]
    buzz.unplug()
    usb.search()
    release, plugged = heard[2:]
    assert (release.code, release.down, plugged.devices) == (big_button(1), False, ())


def test_a_set_lights_only_its_own_lamps_and_goes_dark_at_the_end(plug_in, usb):
    buzz, other = plug_in(BUZZ), plug_in(BUZZ)
    usb.search()
    usb.light(frozenset({1, (buzz.handle, 2), (other.handle, 0)}))
    usb.close()
    eventually(lambda: len(buzz.hidraw.read_bytes()) == 16)
    assert buzz.hidraw.read_bytes() == bytes([0, 0, 0, 0, 255, 0, 0, 0]) + bytes(8)


def test_what_stays_forbidden_is_named_with_its_remedy(plug_in, usb, monkeypatch):
    def forbidden(*_):
        raise PermissionError(13, "Permission denied")

    plug_in(BUZZ).hidraw.unlink()
    usb.search()
    assert usb.problem is None
    usb.search()
    assert "udev" in usb.problem
    plug_in(GAMEPAD)
    monkeypatch.setattr(evdev, "_ioctl", forbidden)
    usb.search()
    usb.search()
    assert "group input" in usb.problem


def test_a_reader_s_first_code_is_a_scan_and_reaches_no_pad_or_menu(plug_in, usb, heard, grabs):
    scanner, t = plug_in(KEYBOARD), later()
    usb.search()
    scanner.type("A", t)
    usb.window_key(Touch(t, 0, True))
    scanner.type("C8C5E0A\n", t + 8 * MS)
    usb.window_key(Shortcut(t, "confirm"))
    assert only(Touch | Shortcut, heard) == []
    assert [scan.uid for scan in only(Scan, heard)] == ["AC8C5E0A"]
    assert (len(only(ReaderFound, heard)), grabs) == (1, [1])
    scanner.unplug()
    usb.flush()
    assert [news.state for news in only(ReaderState, heard)] == ["ready", "absent"]


def test_a_keyboard_s_first_key_only_waits_and_is_never_grabbed(plug_in, usb, heard, grabs):
    keyboard, t = plug_in(KEYBOARD), later()
    usb.search()
    keyboard.type("A", t)
    usb.window_key(Touch(t, 0, True))
    keyboard.type("123456L\n", t + SECOND, pace=90 * MS)
    usb.flush()
    assert (only(Touch | Scan, heard), grabs) == ([Touch(t, 0, True)], [])


def test_a_slow_reader_is_learnt_once(plug_in, usb, heard):
    scanner = plug_in(KEYBOARD)
    usb.search()
    usb.follow(UsbRoles(learning_a_reader=True))
    scanner.type("AAAAAAAA\n", later(), pace=200 * MS)  # a guest's taps on Red's key
    usb.flush()
    assert only(ReaderFound, heard) == []
    scanner.type("0012345678\n", later() + 10 * SECOND, pace=200 * MS)
    usb.flush()
    assert [found.handle for found in only(ReaderFound, heard)] == [scanner.handle]


def test_a_code_with_keys_missing_is_no_scan(plug_in, usb, heard):
    scanner, t = plug_in(KEYBOARD), later()
    usb.search()
    usb.follow(UsbRoles(readers=frozenset({scanner.handle})))
    scanner.send(t, evdev.SYN_DROPPED, 0, evdev.EV_SYN)
    scanner.type("345678\n", t)
    scanner.type("12345678\n", t + SECOND)
    usb.flush()
    assert [scan.uid for scan in only(Scan, heard)] == ["12345678"]


def test_a_reader_that_is_unplugged_in_mid_code_scans_nothing(plug_in, usb, heard, monkeypatch):
    scanner, t = plug_in(KEYBOARD), later()
    usb.search()
    usb.follow(UsbRoles(readers=frozenset({scanner.handle})))
    scanner.type("123456", t)
    usb.flush()
    scanner.unplug()
    monkeypatch.setattr(time, "monotonic_ns", lambda: t + SECOND)  # the program was held up
    usb.flush()
    assert only(Scan, heard) == []


def test_without_a_table_a_remembered_reader_is_ready_at_once(plug_in, heard):
    plug_in(KEYBOARD)
    known = {"model": KEYBOARD[0], "name": "A gadget", "reader": True}
    Listener(heard.append, None, {"devices": [known]}).close()
    assert [news.state for news in only(ReaderState, heard)] == ["ready"]


def test_all_readers_count_as_one(usb, heard):
    usb.from_serial(ReaderState(1, "fault"))
    usb.window_key(Scan(2, "AC8C5E0A"))  # from a reader that types where the table cannot grab it
    for state in ("absent", "crowd", "absent"):
        usb.from_serial(ReaderState(3, state))
    assert [getattr(news, "state", "scan") for news in heard] == [
        *("fault", "ready", "scan", "crowd", "ready")
    ]


def test_serial_ports_are_listed_and_none_is_opened(plug_in, usb, heard, tmp_path):
    (tmp_path / "by-id").mkdir()
    for number, name in enumerate(["1a86_USB_Serial-if00-port0", "MicroPython_Board_e6-if00"]):
        (tmp_path / "by-id" / f"usb-{name}").symlink_to(tmp_path / f"no-such-tty{number}")
    usb.search()
    ((port,),) = (plugged.devices for plugged in only(Plugged, heard))
    assert (port.name, port.handle) == ("1a86 USB Serial", str(tmp_path / "no-such-tty0"))
