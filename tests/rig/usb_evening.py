"""Inside the rig: two Buzz! sets and a scanner at the unchanged program.

usb_evening turn|gremlins|gelt
"""

import sys

from partytable.signals.events import MS
from tests.rig import evening, machine
from tests.rig.gadgets import TypingReader
from tests.rig.guests import at_the_table
from tests.rig.usb_guests import BuzzGuests

SEATS = (0, 5)
COLOURS = ("blue", "orange", "green", "yellow")


def notices(guests):
    return " ".join(notice["text"] for notice in guests.view["notices"])


def options(guests):
    return guests.view["menu"]["options"] if guests.view["menu"] else []


def replug(guests):
    """Both sets are pulled out, and come back in the other order. Returns what the TV said."""
    for each in guests.sets:
        each.unplug()
    guests.wait(2)
    said = notices(guests)
    for each in reversed(guests.sets):
        each.plug_in()
        guests.wait(1)
    guests.until(lambda: "Unplugged" not in notices(guests))
    return said


def answer(guests, text):
    place = [option["label"] for option in options(guests)].index(text)
    guests.tap(guests.view["menu"]["seat"], button=COLOURS[place])


def turn(guests):
    """Eight guests, and one turn with a printed card. Returns what was seen along the way."""
    seen, cards = {}, machine.given()
    scanner = TypingReader(socket=3)
    for seat in range(8):
        guests.tap(seat)
    seen["seats"] = [seat["number"] for seat in guests.view["seats"]]
    guests.hold(6)
    guests.wait(2)
    seen["lit_in_the_menu"] = guests.lit
    state = guests.view["state"]
    scanner.scan("AC8C5E0A")
    guests.wait(1)
    seen["a_scan_moved_the_menu"] = guests.view["state"] != state
    guests.choose("gelt")
    guests.choose("cards", "start")
    seen["unplugged"] = replug(guests)

    def wanted():
        centre = guests.screen.get("centre") or {}
        return centre.get("wanted") and centre["deck"] in cards and centre["deck"]

    while not wanted():
        guests.until(lambda: guests.view["menu"])
        keys = [option["key"] for option in options(guests)]
        if not wanted():
            guests.choose(next((key for key in ("screen", "done") if key in keys), keys[0]))
    card = cards[wanted()]
    seen["the_scanner_typed_elsewhere"] = scanner.typed_elsewhere(card["code"])
    guests.until(lambda: guests.screen["centre"]["text"] == card["text"] and options(guests))
    seen["icons"] = [option["icon"] for option in options(guests)]
    answer(guests, card["answer"])
    seen["right"] = guests.screen["centre"]["right"]
    return seen


def printed_cards():
    """Outside the rig: a multiple-choice card of each deck that has one, for ``turn``."""
    from partytable.decks import builtin
    from partytable.decks.card import code_of

    return {
        card.deck: {"code": code_of(card), "text": card.text, "answer": card.answer}
        for card in builtin.load().cards
        if len(card.choices) == len(COLOURS)
    }


def gremlins(guests):
    unplugged = []

    def slap(guests, seat, t):
        guests.play([(t, seat), (t + 25 * MS, sum(SEATS) - seat)])

    def replug_once():
        if not unplugged:
            unplugged.append(replug(guests))

    guests.seat(*SEATS)
    done, named = evening.gremlins(guests, SEATS, slap, replug_once)
    return {"done": done, "named": named, "unplugged": unplugged[0]}


def gelt(guests):
    """Every multiple-choice card is answered rightly, by its colour."""
    guests.seat(*SEATS)
    guests.choose("gelt", "start")
    unplugged, verdicts = replug(guests), []
    while True:
        guests.until(lambda: guests.view["menu"] or evening.over(guests))
        if evening.over(guests):
            return {"done": [True] * len(verdicts), "named": verdicts, "unplugged": unplugged}
        keys = [option["key"] for option in options(guests)]
        if options(guests)[0]["icon"] == "buzz-blue":
            answer(guests, guests.view["secret"]["answer"])
            verdicts.append(guests.screen["centre"]["right"])
        else:
            guests.choose("done" if "done" in keys else keys[0])


def main(part):
    with at_the_table(guests=BuzzGuests, tv=part == "gremlins") as guests:
        guests.plug_in()
        seen = {"turn": turn, "gremlins": gremlins, "gelt": gelt}[part](guests)
    if part != "turn":
        seen["referee"] = evening.refereed()
    machine.report(seen)


if __name__ == "__main__":
    main(*sys.argv[1:])
