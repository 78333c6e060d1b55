"""``partytable doctor``: the service screen's findings in a terminal, each fault with a remedy."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path

from partytable.app.options import AppOptions
from partytable.cli import seconds
from partytable.cli.doctor import box, report
from partytable.cli.doctor.checkup import Checkup
from partytable.cli.listener import stored_documents
from partytable.devices import machine, trace, wiring
from partytable.errors import BadInput
from partytable.store import log
from partytable.store.home import WIRING, home
from partytable.table.service import findings
from partytable.table.service.findings import Finding

LOG_LINES = 40


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--wiring", type=Path, metavar="FILE", help="default: wiring.toml in the home folder")
    add("--reader", metavar="PORT", help="a Pico's port, or pn532:PATH (default: search)")
    add("--seconds", type=seconds, default=20, metavar="N", help="how long to listen (20)")
    add("--record", type=Path, metavar="TRACE", help="write every edge heard, for decode")
    add("--report", action="store_true", help="one text for a bug report, with no names or keys")


def run(args: Namespace) -> int:
    """Exits 1 if there is a fault."""
    service = box.load_service_settings()
    health = findings.health_findings(*machine.health())
    if args.report and service.running:
        found = [Finding("Devices", "not tried, since the running table has them"), *health]
    else:
        found = [*_controls(args, service.options), *health, *box.screen(service), box.sound()]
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


def _controls(args: Namespace, service: AppOptions) -> Iterator[Finding]:
    """The pads, lamps, dreidel and reader."""
    path = wiring.chosen(args.wiring or service.wiring, home() / WIRING)
    wires = wiring.load(path)
    parts = f"{len(wires.pads)} pads, {len(wires.lamps)} lamps, {len(wires.tilts)} tilt switches"
    yield Finding("Wiring", f"{path or 'the default'}: {parts}")
    try:
        documents = stored_documents()
    except (BadInput, OSError) as error:
        remedy = "Start the table, which recovers a damaged store, or run this as its user."
        yield Finding("Store", str(error), remedy)
        documents = {}
    port = args.reader or (None if service.reader == "simulated" else service.reader)
    checkup = Checkup(wires, port, documents)
    with closing(checkup.header), ExitStack() as files:
        if args.record and checkup.header.working:
            checkup.trace = files.enter_context(args.record.open("w", buffering=1))
            print(trace.HEADER, file=checkup.trace)
        elif args.record:
            yield Finding("Trace", "not written", "Record on the Pi, with its lines free.")
        checkup.listen(args.seconds)
        yield from checkup.findings(named=not args.report)
