"""Stickers, the chip model, the firmware in MicroPython, a pseudo-terminal and the real program."""

import pytest

from partytable.decks import builtin
from partytable.store.database import Store
from partytable.table.saved.snapshot import DocumentWritten
from tests.app.program import Program
from tests.devices.cable import eventually
from tests.firmware.pico import Pico
from tests.rules.records import replay

PADS = ("a", "l")
LORE = [card for card in builtin.load().cards if card.deck == "latke-lore"][:3]
PRINTED = ["0419EEB2757181", "0419EE00000001", "0400A1B2C3D4E5F60700"]
BOUGHT = ["AC8C5E0A", "00000001", "04AA0000000002", "04AA0000000003"]
POT, STRANGER = "04BB0000000001", "04CC0000000001"


@pytest.fixture
def pico(tmp_path):
    pico = Pico(tmp_path)
    yield pico
    pico.unplug()


@pytest.fixture
def table(tmp_path, home, pico):
    with Store.open(home) as store:
        store.apply([DocumentWritten("settings", {"cards": "real", "spinner": "die"})])
    program = Program(tmp_path, "--reader", pico.port, "--seed", "1")
    yield program
    program.close()


@pytest.mark.firmware
def test_tagging_and_a_whole_game_of_gelt_galore_with_one_unplugging(table, pico, home):
    def touch(uid):
        """Lay a card on the reader until the table reacts, and take it off again."""
        state, said = table.view["state"], len(pico.said)
        pico.do("lay", uid)
        eventually(lambda: table.view["state"] != state)
        pico.do("lift")
        eventually(lambda: b"GONE" in pico.said[said:])

    def roll(face):
        table.choose(face)
        eventually(lambda: "untagged" in table.keys)

    def answer(verdict):
        pad = PADS[table.screen["turn"]]
        table.choose(verdict)
        # A slap from the player who just answered: should it come late, it means nothing.
        table.type(pad)

    def bought(face, uid, verdict):
        roll(face)
        touch(uid)
        assert (table.screen["centre"]["text"], table.keys) == ("", ["right", "wrong"])
        answer(verdict)

    def printed(number):
        card = LORE[number]
        roll("hey")
        touch(PRINTED[number])
        assert table.screen["centre"]["text"] == card.text
        answer(str(card.choices.index(card.answer)) if card.choices else "right")

    # The reader is plugged in after the table has started.
    eventually(lambda: table.view["kind"] == "Lobby")
    assert not table.screen["reader"]
    pico.plug_in()
    eventually(lambda: table.screen["reader"])
    table.type(*PADS, "return")

    table.choose("table", "tagging", "pack-builtin", "latke-lore")
    for card, uid in zip(LORE, PRINTED, strict=True):
        assert table.screen["card"]["text"] == card.text
        touch(uid)
    table.choose("done", "back", "bought", "spin-class")
    for uid in BOUGHT:
        touch(uid)
    table.choose("done", "pot-o-gelt")
    touch(POT)
    table.choose("done", "back", "back", "back", "gelt", "starter", "seat-0", "start")

    # Nights 1 and 2
    printed(0)
    bought("shin", BOUGHT[0], "right")
    roll("hey")
    for uid, message in ((BOUGHT[1], "is Spin Class"), (PRINTED[0], "won"), ("phone", "phone")):
        touch(uid)
        table.shows(message)
    touch(STRANGER)
    table.choose("latke-lore")
    answer("right")
    roll("gimmel")
    touch(POT)
    table.choose("treat-2", "spinner")

    # Night 3: the cable comes out while a card is wanted, and goes back in.
    roll("shin")
    pico.unplug()
    table.shows("No reader")
    pico.plug_in()
    table.shows("Touch it to the reader")
    table.choose("untagged")
    answer("right")
    bought("shin", BOUGHT[1], "wrong")

    # Night 4: two cards at once, then a chip that hangs.
    roll("shin")
    pico.do("lay", f"{BOUGHT[1]} {BOUGHT[2]}")
    table.shows("One card at a time")
    pico.do("lift", BOUGHT[2])
    answer("right")
    pico.do("lift")
    pico.do("ailment", "hung")
    printed(1)

    table.choose("hey", "gimmel")  # the Shamash Shakeup has no cards

    # Nights 5 to 8
    roll("gimmel")
    touch(POT)
    table.choose("done")
    printed(2)
    for uid, verdict in [(BOUGHT[2], "wrong"), (BOUGHT[3], "wrong")] * 2:
        bought("shin", uid, verdict)
    bought("shin", BOUGHT[2], "right")
    bought("shin", BOUGHT[3], "right")

    eventually(lambda: table.view["kind"] == "Results")
    table.process.terminate()
    assert table.process.wait(60) == 0
    with Store.open(home) as store:
        tags, (game,) = store.tags(), store.games()
        lines = store.record(game.id)
    assert set(tags) == {*PRINTED, *BOUGHT, POT, STRANGER}
    assert [line.get("card") for line in lines if line.get("right")] == [
        *(LORE[0].id, BOUGHT[0], STRANGER, None, BOUGHT[1]),
        *(LORE[1].id, LORE[2].id, BOUGHT[2], BOUGHT[3]),
    ]
    assert [(line["seat"], line["count"]) for line in lines if line.get("do") == "treat"] == [
        (1, 2),
        (0, 2),
    ]
    assert replay(lines).over


@pytest.mark.system
def test_a_host_can_try_real_cards_with_the_simulated_reader(tmp_path):
    table = Program(tmp_path, "--reader", "simulated")
    try:
        eventually(lambda: table.screen.get("reader"))
        table.type(*PADS, "return")
        table.choose("table", "tagging", "bought", "tater-tots")
        table.type("f6", "f6", "f7", "f8")
        table.shows("phone")
        assert table.screen["progress"] == "2 tagged"
        table.choose("done", "back", "back", "back", "gelt", "spinner")
        table.choose("cards", until=lambda: table.view["settings"]["cards"] == "real")
        table.choose("start", "hey")
        table.shows("Touch it to the reader")
        table.type("f2")
        table.shows("That one is Spin Class")
        table.type("f1")
        text = eventually(lambda: table.screen["centre"]["text"])
        assert text in {card.text for card in builtin.load().cards if card.deck == "latke-lore"}
    finally:
        table.close()
