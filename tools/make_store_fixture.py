"""Makes the fixture of a new format: python -m tools.make_store_fixture

An evening is played by the real table, commands and writer, with bots on a virtual clock. A
fixture is never made again: its worth is that an old release wrote it.
"""

import io
import json
import os
import shutil
import tempfile
from dataclasses import asdict, replace
from pathlib import Path

from PIL import Image

from partytable.cli import main
from partytable.decks import media, tagfile
from partytable.decks.card import Card, Effect, Tag
from partytable.devices import wiring
from partytable.store import schema
from partytable.store.database import Store
from partytable.store.home import WIRING, host_files
from partytable.store.writer import StoreWriter
from partytable.table.bots import SKILLS
from partytable.table.messages import Change, ClaimSeat
from partytable.table.saved.snapshot import Write
from partytable.table.views.evening import Ready
from partytable.table.views.view import member_list
from tests.store.samples import add_cards, stored
from tests.table.evening import BLUE, GREEN, RED, Evening, shipped

FORMATS = Path(__file__).parents[1] / "tests/store/formats"
QUIZ = """\
deck,question,answer
latke-lore,Who burnt the latkes last year?,Uncle Avi
spin-class,Which letter is on the lucky side?,ג
jam-packed,How many sufganiyot did we eat? 🍩,31
""" + "".join(f"spin-class,How many candles burn on night {n}?,{n + 1}\n" for n in range(1, 9))


def evening_from(snapshot):
    return Evening(snapshot=replace(snapshot, packs=(shipped(), *snapshot.packs)))


def card_on_screen(evening):
    return getattr(getattr(evening.screen, "centre", None), "text", "")


def contents(home):
    """All that the store holds, as JSON."""
    with Store.open(home) as store:
        games = [asdict(game) | {"lines": store.record(game.id)} for game in store.games()]
        ids = [each for pack in store.packs() for card in pack.cards for each in card.media]
        files = {name: data.hex() for name, data in (store.media(ids) | host_files(home)).items()}
        found = {"memory": asdict(store.snapshot()), "games": games, "files": files}
        return json.loads(json.dumps(found))


def play(home, script):
    writer = StoreWriter(home, warn=print, changed=print)
    evening = evening_from(writer.open())
    script(evening)
    for output in evening.outputs:
        if isinstance(output, Write):
            writer.put(output)
    writer.close()
    return evening


def a_whole_game_of_gremlins(evening):
    evening.start("gremlins", RED, BLUE)
    for seat in (RED, BLUE):
        evening.guests.add(seat, SKILLS["sharp"])
    evening.play_to_results()


def half_a_game_of_gelt(evening):
    """Blue is a team, Green has a phone, and the cards that ship are off for this game alone."""
    evening.seat(RED, BLUE, GREEN)
    team = Change("members", member_list(evening.view.seat(BLUE)), "Avi, שרה, +1", BLUE)
    assert not evening.order(team).refusal
    evening.order(ClaimSeat(seat=GREEN, phone="a-phone"))
    evening.tap(GREEN)
    assert evening.table.room.phones.seats == {"a-phone": GREEN}
    evening.choose("gelt", "decks", "pack-builtin", "back", "start")
    for seat in (RED, BLUE, GREEN):
        evening.guests.add(seat, SKILLS["steady"])
    evening.guests.see(evening.view, evening.now)
    evening.until(lambda: isinstance(evening.screen, Ready))  # after the team's lessons
    evening.get_ready()
    evening.until(lambda: getattr(evening.screen, "night", 0) > 2, 3600)
    # It stops at an imported card, since a later release may reword the cards that ship.
    evening.until(lambda: "candles burn on" in card_on_screen(evening), 3600)


def add_a_picture_round(home):
    png = io.BytesIO()
    Image.new("RGB", (8, 8), "gold").save(png, "PNG")
    picture = media.picture(png.getvalue())
    card = Card("tater-tots", "Which colour is this?", "Gold", round="Art", points=200, seconds=15)
    with Store.open(home) as store:
        store.add_media({picture.id: picture.data})
        add_cards(store, "pictures", [replace(card, picture=picture.id)])


def make(folder, target):
    home = folder / "home"
    os.environ["PARTYTABLE_HOME"] = str(home)
    (folder / "family.csv").write_text(QUIZ)
    assert main(["deck", "import", str(folder / "family.csv")]) == 0
    card = stored(home).packs[0].cards[0]
    tags = [Tag("0419EEB2757181", card.deck, card.id)]
    tags.append(Tag("AC8C5E0A", "pot-o-gelt", effect=Effect("treat", "everyone", 2)))
    (folder / "tags.jsonl").write_text(tagfile.write(tags))
    assert main(["tags", "import", str(folder / "tags.jsonl")]) == 0
    shutil.copy(wiring.DEFAULT, home / WIRING)
    (home / "lexicon.txt").write_text("format = 1\nAvi = AH-vee\n")
    add_a_picture_round(home)
    play(home, a_whole_game_of_gremlins)
    cut_short = play(home, half_a_game_of_gelt)
    assert main(["backup", str(target)]) == 0
    expected = contents(home) | {
        "card": card_on_screen(cut_short),
        "members": {str(seat.number): seat.members for seat in cut_short.view.seats},
        "state": cut_short.game.report(),
    }
    target.with_suffix(".json").write_text(json.dumps(expected, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    fixture = FORMATS / f"{schema.current()}.zip"
    if fixture.exists():
        raise SystemExit(f"{fixture} exists, and must stay as it is")
    with tempfile.TemporaryDirectory() as scratch:
        make(Path(scratch), fixture)
