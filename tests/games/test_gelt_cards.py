"""Which cards Gelt Galore deals, whatever becomes of the packs and of the saved game."""

from dataclasses import replace
from itertools import groupby

import pytest

from partytable.decks.card import BUILTIN, Card, Effect, Pack
from partytable.show.stage import Stage
from partytable.signals.events import SECOND
from partytable.table.bots import SKILLS
from partytable.table.messages import Change, Reloaded
from partytable.table.saved.snapshot import Snapshot
from tests.games.test_gelt import OPEN, game, next_menu, rolls, treats
from tests.table.evening import BLUE, GREEN, RED, YELLOW, Evening, shipped


def pack(name, cards=5):
    return Pack(name, tuple(Card("latke-lore", f"{name} {n}?", "Yes") for n in range(cards)))


def playing(*packs, off=()):
    table = Evening(snapshot=Snapshot(packs=(shipped(), *packs)), spinner="die")
    for name in off:
        table.order(Change(f"gelt.pack-{name}", True, False))
    return table.start("gelt", RED, BLUE, first=RED)


def resumed(table, **changes):
    again = Evening(99, replace(table.snapshot, **changes))
    again.choose("resume")
    return next_menu(again)


def test_after_a_pack_is_removed_every_resume_has_the_same_card_and_none_that_is_off():
    table = rolls(playing(pack("gone"), pack("off"), off=(BUILTIN, "off")), "hey")
    assert table.screen.centre.text.startswith("gone")
    table = resumed(table, packs=(shipped(), pack("off")))
    card = table.screen.centre.text
    assert not card.startswith(("gone", "off"))
    assert resumed(resumed(table)).screen.centre.text == card


def test_a_pack_switched_off_in_mid_game_is_asked_no_more():
    table = playing(pack("a"), pack("b"), off=(BUILTIN,))
    table.order(Change("gelt.pack-a", True, False))
    for _ in range(6):
        assert rolls(table, "hey").screen.centre.text.startswith("b")
        table.choose("reveal", "wrong")


def test_the_table_says_when_built_in_cards_fill_a_gap():
    table = playing(pack("ours"), off=(BUILTIN,))
    assert "built-in" not in rolls(table, "hey").notices
    table.choose("reveal", "wrong")
    assert "no Spin Class cards, so built-in ones fill in" in rolls(table, "shin").notices


def test_a_card_that_arrives_in_mid_game_comes_before_any_repeat():
    table = playing(pack("ours", cards=2), off=(BUILTIN,))
    for _ in range(2):
        rolls(table, "hey").choose("reveal", "wrong")
    table.send(Reloaded(table.now, replace(table.snapshot, packs=(shipped(), pack("ours", 3)))))
    assert rolls(table, "hey").screen.centre.text == "ours 2?"


def test_a_swap_that_cannot_happen_pays_a_treat_and_says_so():
    table = rolls(game(Effect("swap")), "gimmel")
    assert table.screen.centre.reward == "1 Treat for you" and "swap" in table.screen.detail
    table.choose("done")
    assert treats(table) == [3, 2, 2]


def test_bots_settle_prompts_that_name_no_reward():
    prompts = Pack("ours", (Card("pot-o-gelt", "Sing!", None),))
    table = Evening(snapshot=Snapshot(packs=(prompts,)), nights=4).start("gelt", RED)
    table.guests.add(RED, SKILLS["steady"])
    table.play_to_results()
    assert sum(line.get("do") == "done" for line in table.record) == 4 * 3


@pytest.mark.parametrize(
    "damage",
    [
        {"faces": {"0": "aleph"}},
        {"scans": [1]},
        {"asked": {"0/pot-o-gelt": {"picked": -1}}},
        {"cards": {"0/pot-o-gelt": OPEN[0].id}},
        {"owed": {"turn": 0, "reward": "treat", "count": 0, "players": [0], "card": {}}},
        {"owed": {"turn": 0, "reward": "pick", "count": 1, "players": [7], "card": {}}},
    ],
)
def test_a_game_with_damaged_notes_plays_on(damage):
    table = rolls(game(Effect("treat")), "gimmel")
    saved = table.snapshot.unfinished
    table = resumed(table, unfinished=replace(saved, notes={**saved.notes, **damage}))
    assert table.keys in (["done", "skip"], ["nun", "gimmel", "hey", "shin"])


@pytest.mark.parametrize(
    "damage", [{"seed": "x"}, {"real_cards": None}, {"cards": [1]}, {"nights": 3}]
)
def test_a_game_with_a_damaged_header_is_not_resumed(damage):
    snapshot = game().snapshot
    saved = replace(snapshot.unfinished, lines=({**snapshot.unfinished.lines[0], **damage},))
    assert "cannot be resumed" in Evening(99, replace(snapshot, unfinished=saved)).notices


@pytest.mark.parametrize("size", [(480, 270), (400, 300)])
def test_the_end_of_a_long_fact_comes_up_before_the_turn_moves_on(size):
    fact = " ".join(f"Jar {n * n} burned." for n in range(50))
    card = Card("latke-lore", "Long?", "Yes", fact=fact)
    table = Evening(snapshot=Snapshot(packs=(Pack(BUILTIN, (card,)),)), spinner="die")
    rolls(table.start("gelt", RED, BLUE, first=RED), "hey").choose("reveal", "right")
    stage, frames = Stage(live=False), []
    while table.keys == ["next"]:
        canvas = stage.lay_out(size, table.view, table.now)
        (written,) = (each for each in canvas.written if each.text == fact)
        frames.append([line.area for line in written.lines])
        table.wait(2 * SECOND)
    seconds_up = [2 * len(list(run)) for _, run in groupby(frames)]
    assert len(written.fitted.pages) > 1 and seconds_up[len(written.fitted.pages) - 1] >= 10


def test_a_guest_says_when_the_room_has_done_a_bots_challenge():
    together = Card("pot-o-gelt", "All hum!", None, effect=Effect("treat", "everyone"))
    table = Evening(snapshot=Snapshot(packs=(Pack(BUILTIN, (together,)),)), nights=4)
    table.start("gelt", RED).guests.add(RED, SKILLS["steady"])
    views = []
    table.watchers.append(views.append)
    table.play_to_results()
    asked = [view for view in views if view.menu and view.menu.options[0].key == "done"]
    assert len({view.screen.turn for view in asked}) == 3
    assert {view.menu.seat for view in asked} == {RED}


def test_a_prepared_quiz_is_dealt_only_after_every_other_unseen_card():
    cards = [Card("latke-lore", f"Ruth {n}?", "Yes", round="Ruth", points=10) for n in range(40)]
    packs = (Pack(BUILTIN, pack("Usual", 3).cards), Pack("Birthday", tuple(cards)))
    table = Evening(snapshot=Snapshot(packs=packs), nights=4).start(
        "gelt", RED, BLUE, GREEN, YELLOW
    )
    views = []
    table.watchers.append(views.append)
    for seat in table.view.seats:
        table.guests.add(seat.number, SKILLS["steady"])
    table.play_to_results()
    asked = dict.fromkeys(v.screen.card.text for v in views if v.can_pause and v.screen.card)
    assert [text.split()[0] for text in asked if text][:3] == ["Usual"] * 3
