"""An evening at a box whose buttons are on USB."""

from msgspec.structs import replace

from partytable.signals.events import MS, SECOND
from partytable.signals.usb import Button, Device, Plugged, UsbRoles, big_button
from partytable.table.layout import Hardware
from partytable.table.views.view import HOLD
from tests.table.evening import Evening

TAP = 60 * MS
BLUE_BUTTON, ORANGE_BUTTON, GREEN_BUTTON, YELLOW_BUTTON = 4, 3, 2, 1


def buzz(socket):
    return Device(f"buzz-{socket}", "buzz", "Buzz", "054c:0002", "", f"usb-{socket}", 10 * MS)


def gamepad(socket, serial=""):
    return Device(f"pad-{socket}", "gamepad", "Pad", "0810:e501", serial, f"usb-{socket}", 8 * MS)


KEYBOARD = Device("keys", "keys", "I-PAC", "d209:0420", "", "usb-9")
SERIAL_PORT = Device("/dev/ttyUSB0", "serial", "1a86 USB Serial", "usb-1a86_USB_Serial-if00")


class UsbEvening(Evening):
    def __init__(self, *devices, hardware=None, **arguments):
        super().__init__(hardware=hardware or Hardware(pads=()), **arguments)
        self.buttons = {}
        """What ``tap`` presses for each seat, where that is not its Buzz! handset."""
        self.plug(*devices)

    def plug(self, *devices):
        """These are all the devices now. Each plugging gives a device a new handle."""
        before = getattr(self, "devices", {})
        self.devices = {
            device: before.get(device) or replace(device, handle=f"{device.handle}@{self.now}")
            for device in devices
        }
        self.send(Plugged(self.now, tuple(self.devices.values())))

    def restarted(self, *devices):
        return UsbEvening(*devices, snapshot=self.snapshot)

    def push(self, device, code, duration=TAP, after=0):
        t, handle = self.now + after, self.devices[device].handle
        self.schedule([Button(t, handle, code, True), Button(t + duration, handle, code, False)])

    def click(self, device, code, duration=TAP):
        self.push(device, code, duration)
        self.wait(duration + SECOND // 5)

    def tap(self, seat, duration=TAP):
        self.click(*self.buttons.get(seat, (buzz(1 + seat // 4), big_button(seat % 4))), duration)

    def slap_to_be_ready(self, seat, after):
        if (device := buzz(1 + seat // 4)) in self.devices:
            self.push(device, big_button(seat % 4), after=after)
        else:
            super().slap_to_be_ready(seat, after)

    def long_click(self, device, code):
        self.click(device, code, HOLD + TAP)

    @property
    def seated(self):
        return [seat.number for seat in self.view.seats]

    @property
    def roles(self):
        return [UsbRoles(), *(each for each in self.outputs if isinstance(each, UsbRoles))][-1]
