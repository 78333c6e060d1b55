"""Inside the rig: one game from lobby to results.

evening gremlins|gelt
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from partytable.devices.bounce import rest_edges, spin_edges
from partytable.rules.gremlins.cards import opened
from partytable.signals.events import FACE_PATTERNS, MS, US
from partytable.store.database import Store
from tests.rig import machine
from tests.rig.guests import LEAD, at_the_table
from tests.rig.hands import lamp_changes

SEATS = (0, 1)


def over(guests):
    return guests.view["kind"] == "Results" and guests.screen["final"]


def slap_200_micros_apart(guests, seat, t):
    guests.press(seat, t)
    guests.press(1 - seat, t + 200 * US)


def gremlins(guests, seats=SEATS, slap=slap_200_micros_apart, after_a_race=lambda: None):
    """Both guests slap every match. Returns who was first, and whom the TV named."""
    guests.choose("gremlins", "start")
    first, named, stamp = [], [], None
    while True:
        guests.until(lambda seen=stamp: guests.view["stamp"] != seen or over(guests))
        if over(guests):
            return first, named
        stamp, screen = guests.view["stamp"], guests.screen
        if screen.get("flipper") is None or screen["countdown"]:
            continue
        piles = [
            [card for card in (spot["under"], spot["top"]) if card] for spot in screen["spots"]
        ]
        if opened(piles, seats.index(screen["flipper"])):
            seat, t = guests.rng.choice(seats), guests.view["t"] + 400 * MS
            slap(guests, seat, t)
            guests.until(lambda: guests.screen.get("race"))
            first.append(seat)
            named.append(guests.screen["race"]["slaps"][0]["seat"])
            after_a_race()


def gelt(guests):
    """Every turn is spun on the tilt switches. Returns the faces spun, and those the TV showed."""
    face, spun, named = "nun", [], []
    guests.hands.play(rest_edges(time.monotonic_ns() + LEAD, face))
    guests.choose("gelt", "start")

    def dreidel():
        return (guests.screen.get("centre") or {}).get("state")

    while True:
        guests.until(lambda: guests.view["menu"] or over(guests))
        if over(guests):
            return spun, named
        if dreidel() == "waiting":
            old, face = face, guests.rng.choice(list(FACE_PATTERNS))
            guests.hands.play(spin_edges(guests.rng, time.monotonic_ns() + LEAD, old, face))
            guests.until(lambda: dreidel() == "landed")
            spun.append(face)
            named.append(guests.screen["centre"]["face"])
        else:
            keys = [option["key"] for option in guests.view["menu"]["options"]]
            guests.choose("done" if "done" in keys else keys[0])


def refereed():
    """What ``referee`` makes of the record that the table stored."""
    with Store.open(Path(os.environ["PARTYTABLE_HOME"])) as store:
        (game,) = store.games(10)
        Path("record").write_text(
            "".join(json.dumps(line) + "\n" for line in store.record(game.id))
        )
    return json.loads(subprocess.check_output(["partytable", "referee", "record"]))


def main(game):
    with lamp_changes() as lamps, at_the_table() as guests:
        notices = set()
        guests.watchers.append(lambda view: notices.update(n["text"] for n in view["notices"]))
        guests.seat(*SEATS)
        done, named = {"gremlins": gremlins, "gelt": gelt}[game](guests)
        winners = [row["seat"] for row in guests.screen["standings"] if row["winner"]]
    machine.report(
        {
            "done": done,
            "named": named,
            "winners": sorted(winners),
            "notices": sorted(notices),
            "lamps": lamps,
            "referee": refereed(),
        }
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
