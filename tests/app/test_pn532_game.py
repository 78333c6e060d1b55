"""The model of a PN532, a pseudo-terminal and the real program."""

import pytest

from partytable import plugins
from partytable.app.simulation import with_regulars
from partytable.decks.card import DECK_TITLES, Tag
from partytable.store.database import Store
from partytable.table.saved.snapshot import DocumentWritten, Snapshot, TagBound
from tests.app.program import Program
from tests.devices.cable import eventually
from tests.devices.pn532 import PluggedChip

STICKERS = {
    deck: [f"04{place:02X}{number:010X}" for number in range(20)]
    for place, deck in enumerate(DECK_TITLES)
}
SETTINGS = {"cards": "real", "nights": 4, "voice_volume": 0, "reduced_motion": True}
ONWARD = ("right", "done")


@pytest.mark.system
def test_a_whole_game_of_gelt_galore_with_one_unplugging(tmp_path, home):
    with Store.open(home) as store:
        snapshot = Snapshot(documents={"settings": SETTINGS})
        documents = with_regulars(snapshot, plugins.installed()).documents
        store.apply(DocumentWritten(name, value) for name, value in documents.items())
        store.apply(TagBound(Tag(uid, deck)) for deck in STICKERS for uid in STICKERS[deck])
    laid, reader = [], PluggedChip(tmp_path)
    options = "--reader", f"pn532:{reader.port}", "--seed", "1"
    with reader, Program(tmp_path, *options, size="320x180") as table:

        def wanted():
            centre = table.screen.get("centre") or {}
            return centre.get("wanted") and centre["deck"]

        def moved_on_from(view):
            return (table.view["state"], table.view["kind"]) != (view["state"], view["kind"])

        def lay_a_card(deck):
            if len(laid) == 2:
                reader.unplug()
                eventually(lambda: "Touch it to the reader" not in str(table.screen))
                reader.plug_in()
            laid.append(STICKERS[deck][len(laid)])
            reader.chip.tags = laid[-1:]
            eventually(lambda: not wanted())

        eventually(lambda: table.screen.get("reader"))
        table.type("a", "l", "return")
        table.choose("gelt", "start")
        while (view := table.view)["kind"] != "Results":
            keys = [option["key"] for option in (view["menu"] or {}).get("options", ())]
            if deck := wanted():
                lay_a_card(deck)
            elif keys and view is table.view:
                place = next((keys.index(key) for key in ONWARD if key in keys), 0)
                table.type(*["down"] * ((place - view["menu"]["cursor"]) % len(keys)), "return")
                eventually(lambda view=view: moved_on_from(view))
            else:
                eventually(lambda view=view: table.view is not view)
        table.process.terminate()
        assert table.process.wait(60) == 0
    with Store.open(home) as store:
        (game,) = store.games()
        answered = {line.get("card") for line in store.record(game.id) if "right" in line}
    assert len(laid) > 3 and set(laid) - set(STICKERS["pot-o-gelt"]) <= answered
