"""``partytable doctor``: the service screen's findings in a terminal, each fault with a remedy."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path

from partytable.cli.doctor import box, report
from partytable.cli.doctor.checkup import Checkup
from partytable.devices import machine, reader, system, trace, wiring
from partytable.devices.gpio import Gpio, GpioUnavailable, is_pi, open_gpio
from partytable.devices.listener import Listener
from partytable.errors import BadInput
from partytable.signals.events import SECOND, Edge
from partytable.store import log
from partytable.store.database import Store
from partytable.store.home import STORE, WIRING, home
from partytable.table.layout import Layout
from partytable.table.saved.documents import read_document
from partytable.table.saved.snapshot import Json
from partytable.table.service import findings
from partytable.table.service.findings import Finding
from partytable.table.usb import USB_DOCUMENT

LOG_LINES = 40


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--wiring", type=Path, metavar="FILE", help="default: wiring.toml in the home folder")
    add("--reader", metavar="PORT", help="a Pico's port, or pn532:PATH (default: search)")
    add("--seconds", type=_seconds, default=20, metavar="N", help="how long to listen (20)")
    add("--record", type=Path, metavar="TRACE", help="write every edge heard, for decode")
    add("--report", action="store_true", help="one text for a bug report, with no names or keys")


def run(args: Namespace) -> int:
    """Exits 1 if there is a fault."""
    service = box.load_service_settings()
    health = findings.health_findings(*machine.health())
    if args.report and service.installed and system.service_is_running():
        found = [Finding("Devices", "not tried, since the running table has them"), *health]
    else:
        found = [*_controls(args, service), *health, *box.screen(service), box.sound()]
    found.append(box.voice())
    if service.installed:
        found.append(box.hotspot())
    try:
        logged = log.read(home())
    except OSError as error:
        logged = []
        found.append(Finding("Log", str(error.strerror), "Run this as the table's user."))
    if args.report:
        print(report.compose(_lines(found), logged, service, args.seconds))
    else:
        print(*_lines(found), sep="\n")
        if logged:
            print(f"\nThe end of {home() / log.LOG}:", *logged[-LOG_LINES:], sep="\n")
    return int(any(finding.remedy for finding in found))


def _lines(found: Iterable[Finding]) -> Iterator[str]:
    for finding in found:
        yield f"{'FAULT' if finding.remedy else 'ok':6}{finding.subject:13} {finding.reading}"
        if finding.remedy:
            yield f"{'':20}{finding.remedy}"


def _controls(args: Namespace, service: box.InstalledService) -> list[Finding]:
    """The pads, lamps, dreidel and reader."""
    path = wiring.chosen(args.wiring or service.wiring, home() / WIRING)
    wires = wiring.load(path)
    parts = f"{len(wires.pads)} pads, {len(wires.lamps)} lamps, {len(wires.tilts)} tilt switches"
    found = [Finding("Wiring", f"{path or 'the default'}: {parts}")]
    documents = _stored_documents(found)
    checkup = Checkup(wires, read_document(documents, Layout))
    with ExitStack() as stack:
        gpio = _open_header(wires, checkup.inbox.put, found)
        if gpio:
            stack.callback(gpio.close)
        if args.record and gpio:
            file = stack.enter_context(args.record.open("w", encoding="ascii", buffering=1))
            print(trace.HEADER, file=file)
            checkup.record = lambda edge: print(trace.row(edge), file=file)
        elif args.record:
            found.append(Finding("Trace", "not written", "Record on the Pi, with its lines free."))
        port = args.reader or service.reader
        listener = Listener(checkup.inbox.put, port, documents.get(USB_DOCUMENT, {}))
        ports = listener.ports
        if gpio or ports or listener.devices:
            checkup.listen(gpio, listener, args.seconds * SECOND)
        else:
            listener.usb.search()  # a permission error is reported only once it has come twice
        found += checkup.usb_findings(listener, named=not args.report)
        if gpio:
            found += [Finding("GPIO", "partly working", fault) for fault in gpio.faults()]
            found += checkup.switch_findings()
    return [*found, _reader(ports, checkup.reader), *checkup.scans]


def _open_header(
    wires: wiring.Wiring, emit: Callable[[Edge], None], found: list[Finding]
) -> Gpio | None:
    try:
        if gpio := open_gpio(wires, emit):
            return gpio
        if not is_pi():
            found.append(Finding("GPIO", "no Raspberry Pi header: keyboard and gamepads only"))
            return None
        found.append(Finding("GPIO", "no chip", "Use Raspberry Pi OS, with its own kernel."))
    except GpioUnavailable as error:
        found.append(Finding("GPIO", "unavailable", str(error)))
    return None


def _stored_documents(found: list[Finding]) -> Mapping[str, Json]:
    if not os.path.exists(home() / STORE):
        return {}
    try:
        with Store.open(home()) as store:
            return store.documents()
    except (BadInput, OSError) as error:
        remedy = "Start the table, which recovers a damaged store, or run this as its user."
        found.append(Finding("Store", str(error), remedy))
        return {}


def _reader(ports: list[str], state: str) -> Finding:
    if ports and state == "absent" and ports[0].startswith(reader.PN532):
        remedy = "Check its plug and its path, and close any program that has the port."
        return Finding("Card reader", f"{ports[0]} says nothing", remedy)
    if ports and state == "absent":
        remedy = "Close any program that has the port. If the Pico is new, run: make firmware"
        return Finding("Card reader", f"the Pico at {ports[0]} says nothing", remedy)
    return findings.reader_finding(state)


def _seconds(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 1 <= int(text) <= 86_400):
        raise ArgumentTypeError(f"{text!r} is no number from 1 to 86400")
    return int(text)
