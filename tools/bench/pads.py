"""Fairness and lamp delay on the kernel rig, each beside its peers. Prints Markdown.

python -m tools.bench.pads [--races N] [--peer-races N] [--lamps N]
"""

import argparse
import os
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

from partytable.signals.events import MS, US
from tests.rig import bursts, machine, races

ONE_BOOT = 1250
COLUMNS = ("races", "wrong_winners", "lost_taps", "phantom_presses")
LISTENERS = {
    "partytable": "partytable",
    "lgpio_stamps": "Our debouncer on gpiozero's and lgpio's raw edges",
    "gpiozero_button": "gpiozero `Button(bounce_time=0.02)`",
    "rpi_lgpio": "rpi-lgpio, `bouncetime=20`",
    "polling": "Polling at 60 Hz",
}


def fairness(ours, peers):
    def call(listener, count, seed):
        return races.run(listener, count, 20 * US, "drawing", "loaded", seed=seed, timeout=None)

    yield "| Listener | Races | Wrong winners | Lost taps | Phantom presses |"
    yield "|---|--:|--:|--:|--:|"
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        boots = {}
        for listener in LISTENERS:
            count = ours if listener == "partytable" else peers
            shares = [min(ONE_BOOT, count - done) for done in range(0, count, ONE_BOOT)]
            boots[listener] = [pool.submit(call, listener, n, s) for s, n in enumerate(shares, 1)]
        for listener, name in LISTENERS.items():
            sums = (sum(boot.result()[column] for boot in boots[listener]) for column in COLUMNS)
            yield f"| {name} | {' | '.join(f'{total:,}' for total in sums)} |"


def first_contacts():
    heads = " | ".join(f"{length} edges" for length in bursts.LENGTHS)
    yield f"| First contacts lost in {bursts.PRESSES} bursts of | {heads} |"
    yield "|---|" + "--:|" * len(bursts.LENGTHS)
    for source, counts in machine.run("tests.rig.bursts", timeout=None).items():
        yield f"| {source} | {' | '.join(map(str, counts))} |"


def lamp_delay(count):
    figures = []
    yield f"| First contact to the winner's lamp, {count} races | Median | p99 |"
    yield "|---|--:|--:|"
    for contender, name in ("partytable", "partytable"), ("gpiozero", "`Button` and `LED`"):
        delays = machine.run("tests.rig.latency", contender, count, timeout=None)
        middle, p99 = median(delays), quantiles(delays, n=100, method="inclusive")[-1]
        figures.append((middle, p99))
        yield f"| {name} | {middle / MS:.1f} ms | {p99 / MS:.1f} ms |"
    ratios = [ours / theirs for ours, theirs in zip(*figures, strict=True)]
    yield f"| Ratio (the goal is 10 ms) | {ratios[0]:.2f}× | {ratios[1]:.2f}× |"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--races", type=int, default=5000, help="0 skips them")
    parser.add_argument("--peer-races", type=int, default=150)
    parser.add_argument("--lamps", type=int, default=40, help="0 skips them")
    args = parser.parse_args()
    tables = [fairness(args.races, args.peer_races), first_contacts()] if args.races else []
    tables += [lamp_delay(args.lamps)] if args.lamps else []
    for table in tables:
        for line in table:
            print(line, flush=True)
        print()


if __name__ == "__main__":
    main()
