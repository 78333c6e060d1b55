"""The screens that only a table with USB devices shows."""

from partytable.signals.events import MS, SECOND, Edge
from partytable.signals.usb import big_button
from partytable.table.layout import Hardware
from tests.table.evening import BLUE, RED, WHITE
from tests.table.usb import KEYBOARD, SERIAL_PORT, UsbEvening, buzz, gamepad


def usb_tour(tour):
    def evening(*devices, **more):
        return tour.watch(UsbEvening(*devices, language=tour.language, **more))

    devices = buzz(1), gamepad(2), KEYBOARD, SERIAL_PORT
    table = evening(*devices, hardware=Hardware())
    table.press(8)
    table.schedule(Edge(table.now + n * 5 * MS, "pad7", n % 2 == 0) for n in range(60))
    table.seat(RED, BLUE)
    table.wait(12 * SECOND)
    table.choose("table", "usb", "allowance")
    table.wait(SECOND)
    table.choose("5")
    table.wait(SECOND)
    table.choose("table", "usb", "reader")
    table.wait(SECOND)
    table.choose("back", "check")
    table.wait(SECOND)
    table.hold(RED)
    table.choose("buttons")
    table.tap(RED)
    table.click(KEYBOARD, 29)
    table.wait(SECOND)

    table = evening(buzz(1), buzz(2)).start("gelt", RED, WHITE)
    while not (table.keys and table.view.menu.options[0].icon == "buzz-blue"):
        table.until(lambda: table.view.menu)
        if table.view.menu.options[0].icon != "buzz-blue":
            table.choose("done" if "done" in table.keys else table.keys[0])
    table.wait(SECOND)

    table = evening(buzz(1), buzz(2)).seat(RED, BLUE, WHITE)
    table.choose("gremlins", "deck", "start")
    table.push(buzz(1), big_button(0))
    table.push(buzz(1), big_button(1))
    table.push(buzz(2), big_button(0), after=23 * MS)
    table.wait(SECOND)
