"""A plug-in that ships its own cards, beside Gelt Galore and the host's packs."""

import sys
from dataclasses import replace

import pygame
import pytest

from partytable import plugins
from partytable.decks import builtin
from partytable.decks.card import Card, Pack
from partytable.errors import BadInput
from partytable.kit.play import KitPlay
from partytable.show import card_media
from partytable.store.database import read_media
from partytable.table.messages import Change, Reloaded
from partytable.table.saved.snapshot import Snapshot
from tests.evenings.test_plug_in import install as install
from tests.table.evening import BLUE, RED, Evening

GAME = """
from dataclasses import dataclass
from partytable.api import Header, Leave, Text
from partytable.api.kit import ANY_DECK, KitGame, KitPlay, Question, draw

@dataclass(frozen=True)
class Rules:
    over: bool = False

    @classmethod
    def start(cls, header: Header):
        return cls()

    def apply(self, move: Leave):
        return Rules(True)

    def report(self):
        return {"over": self.over}

class Play(KitPlay[Rules]):
    async def script(self):
        self.active = 0
        await Question(self, await draw(self, ANY_DECK)).ask()

    def score(self, player):
        return 0

GAME = KitGame("flags", Text("Flags"), "", rules=Rules, play=Play, uses_cards=True, assets=__name__)
"""
CARDS = """format = 1
[[card]]
question = "Whose flag is this?"
answer = "Japan"
round = "Asia"
points = 200
seconds = 15
picture = "japan.svg"
"""
FLAG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20">'
    '<circle cx="15" cy="10" r="6" fill="#ff0000"/></svg>'
)
OURS = Pack("Ours", (Card("latke-lore", "Who is 40 today?", "Noa"),))


@pytest.fixture
def folder(tmp_path, monkeypatch, install):
    """The ``cards`` folder of the installed game."""
    folder = tmp_path / "flags/cards"
    (folder / "es").mkdir(parents=True)
    (folder.parent / "__init__.py").write_text(GAME)
    (folder / "world.toml").write_text(CARDS)
    (folder / "japan.svg").write_text(FLAG)
    monkeypatch.syspath_prepend(tmp_path)
    install(flags="flags:GAME")
    yield folder
    sys.modules.pop("flags", None)


def with_its_packs(**settings):
    return Evening(snapshot=Snapshot(packs=(*plugins.shipped_packs(), OURS)), **settings)


def names(table, game):
    return [pack.name for pack in table.table.room.saved.packs_for(game)]


def test_each_game_has_its_own_switches_and_no_other_games_cards(folder):
    table = with_its_packs()
    assert names(table, "gelt") == ["builtin", "Ours"]
    assert names(table, "flags") == ["builtin/flags", "Ours"]
    table.order(Change("gelt.pack-Ours", True, False))
    table.seat(RED, BLUE).choose("flags", "decks", "pack-builtin")
    assert names(table, "gelt") == ["builtin"]
    assert names(table, "flags") == ["builtin", "builtin/flags", "Ours"]

    packs = table.table.room.saved.library.packs
    for now in (packs[:-1], packs):  # removed, and imported again
        table.send(Reloaded(table.now, Snapshot(packs=now)))
    assert names(table, "gelt") == ["builtin", "Ours"]


def test_a_pack_that_a_release_switched_off_stays_off_for_every_game(folder):
    table = with_its_packs(packs_left_out=["Ours"])
    assert (names(table, "gelt"), names(table, "flags")) == (["builtin"], ["builtin/flags"])


def test_its_own_card_is_asked_under_its_round_translated_and_with_its_picture(
    folder, home, monkeypatch
):
    (card,) = next(pack for pack in plugins.game_packs() if pack.game == "flags").cards
    assert replace(card, picture=None) == Card(
        None, "Whose flag is this?", "Japan", round="Asia", points=200, seconds=15
    )
    line = f"{builtin.translations.key(card)} ¿De quién es? | Japón | Oriente"
    (folder / "es/world.txt").write_text(f"format 1\n{line}\n", "utf-8")
    table = with_its_packs(language="es", packs_left_out=["Ours"]).start("flags", RED, BLUE)
    face = table.screen.card
    assert (face.deck, face.text) == ("Oriente", "¿De quién es?")
    monkeypatch.setattr(card_media, "_source", lambda media_id: read_media(home, media_id))
    assert card_media.picture(face.picture, (60, 40)).get_at((30, 20)) == pygame.Color("red")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("200", '"200"', "6: points is a number"),
        ("15", "0", "7: seconds is a number from 1 to 600"),
        ("japan.svg", "china.svg", "8: picture names a file"),
        ("japan.svg", "../cards/japan.svg", "8: picture names a file"),
    ],
)
def test_a_wrong_edit_is_named_and_costs_only_that_pack(folder, caplog, old, new, message):
    (folder / "world.toml").write_text(CARDS.replace(old, new))
    with pytest.raises(BadInput, match=f"world.toml:{message}"):
        builtin.load_for_game("flags", folder)
    assert [pack.name for pack in plugins.shipped_packs()] == ["builtin", "builtin/quiz"]
    assert message in caplog.text


def test_a_game_that_has_used_every_question_asks_one_again(folder, monkeypatch):
    table = with_its_packs()
    used = {card.id for pack in table.table.room.saved.library.packs for card in pack.cards}
    monkeypatch.setattr(KitPlay, "cards_out", lambda _: used)
    table.start("flags", RED, BLUE)
    assert table.screen.card.text in ("Whose flag is this?", "Who is 40 today?")
