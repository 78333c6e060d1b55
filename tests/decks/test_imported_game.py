from partytable.app.simulation import Simulation
from partytable.cli import main
from partytable.store.database import Store
from partytable.table.bots import SKILLS
from tests.decks.files import workbook
from tests.rules.records import replay


def test_a_whole_game_is_played_with_an_imported_workbook(tmp_path, home):
    rows = [
        *([None, f"כמה זה {n} ועוד 1?", n + 1, n, n + 2] for n in range(30)),
        *([None, f"Who hosted in {1990 + n}?", "Aunt Ruth"] for n in range(30)),
        ["Pot o' Gelt", "Hum a song.", None, None, None, "treat"],
    ]
    file = tmp_path / "family.xlsx"
    file.write_bytes(workbook(["Deck", "Question", "Answer", "Wrong", "Wrong", "Reward"], *rows))
    assert main(["deck", "import", str(file)]) == 0
    with Store.open(home) as store:
        snapshot = store.snapshot()

    table = Simulation(1, snapshot)
    screens = set()
    table.watchers.append(lambda view: screens.add(repr(view.screen)))
    table.plug_in_dreidel()
    for seat in range(2):
        table.tap(seat)
        table.guests.add(seat, SKILLS["steady"])
    table.hold(0)
    table.choose("gelt", "start")
    table.play_to_results()

    assert replay(table.record).report()["over"]
    (pack,) = snapshot.packs
    shown = {card.deck for card in pack.cards if any(card.text in screen for screen in screens)}
    assert len(shown) > 1
