"""Skipping a card, the last night, and what Gelt does for a child, a bot and a second language."""

import pytest

from partytable.decks.card import BUILTIN, Card, Effect, Pack
from partytable.kit.views import Dreidel
from partytable.remote.snapshot import snapshot
from partytable.signals.events import SECOND
from partytable.table.bots import SKILLS
from partytable.table.saved.snapshot import Snapshot
from partytable.table.settings import LITTLE_ONE, OWN_LANGUAGE
from tests.games.test_gelt import OPEN, game, next_menu, rolls, treats
from tests.games.test_gelt_undo import loses_power, undoes
from tests.games.test_real_cards import BOUGHT, TAGS, Game
from tests.speech.test_announcer import listen
from tests.table.evening import BLUE, GREEN, RED, YELLOW, Evening, shipped
from tests.table.scanning import remembering
from tools.gallery.audit import drawn


def at_the_pads(table, key):
    table.pause()
    table.choose(key)


def by_phone(table, key):
    if key == "skip-card":
        assert not table.by_phone("game", key)
    else:
        assert not table.by_phone("game", "pause") and not table.by_phone("scene", key)


def on_the_tv(table):
    canvas, _ = drawn(table.view, table.now + 3 * SECOND, (960, 540))
    return "\n".join(each.text for each in canvas.written)


@pytest.mark.parametrize("way", [at_the_pads, by_phone])
def test_a_skipped_card_costs_nothing_stays_skipped_and_comes_back_with_undo(way):
    table = rolls(game(), "hey")
    first, record = table.screen.card.text, list(table.record)
    table.choose("reveal")
    way(table, "skip-card")
    second = table.screen.card.text
    assert second != first and table.screen.card.answer is None
    assert (table.screen.turn, table.record) == (RED, record)
    table = loses_power(table)
    assert table.screen.card.text == second
    table.choose("reveal", "right")
    assert undoes(table).screen.card.text == second
    assert undoes(table).screen.card.text == first
    assert (table.keys, table.record) == (["right", "wrong"], record)


def test_a_skipped_card_comes_again_only_when_no_other_is_left():
    table, seen = rolls(game(), "hey"), []
    for _ in range(len(OPEN) + 1):
        seen.append(table.screen.card.text)
        by_phone(table, "skip-card")
    assert sorted(seen[:-1]) == [card.text for card in OPEN] and seen[-1] in seen[:-1]


def test_skipping_frees_the_doubter_and_only_an_open_card_can_be_skipped():
    table = game(party=True)
    assert table.by_phone("game", "skip-card")
    rolls(table, "hey").choose("reveal")
    table.tap(GREEN)
    by_phone(table, "skip-card")
    assert (table.screen.doubter, treats(table), table.keys) == (None, [2, 2, 2], ["reveal"])


def test_a_real_card_is_skipped_by_scanning_another():
    table = Game(snapshot=remembering(*TAGS), cards="real", spinner="die")
    table.start("gelt", RED, BLUE, first=RED).roll("hey").scan(BOUGHT.uid)
    by_phone(table, "skip-card")
    assert table.wants_a_card
    assert undoes(table).keys == ["right", "wrong"]


def test_the_pause_keeps_its_rows_in_the_last_round():
    def rows():
        return [each.option.key for each in table.table.room.scenes.top.pause_choices()]

    table = rolls(game(), "hey")
    before = rows()
    by_phone(table, "last-night")
    assert rows() == before


@pytest.mark.parametrize("way", [at_the_pads, by_phone])
def test_the_last_night_ends_the_game_once_everyone_has_had_as_many_turns(way):
    table = rolls(game(), "hey")
    way(table, "last-night")
    assert (table.record[-1], table.keys) == ({"do": "last-night"}, ["reveal"])
    assert "Night 1 of 1" in on_the_tv(table)
    undo = table.table.room.scenes.top.undo_offer()
    assert undo == "Take back the call for the last night."
    assert undoes(table).screen.rounds == 8 and table.keys == ["reveal"]
    way(table, "last-night")
    table = loses_power(table)
    for seat in (RED, BLUE, GREEN):
        table.guests.add(seat, SKILLS["steady"])
    table.play_to_results()
    assert sum(line.get("do") == "spin" for line in table.record) == 3
    assert table.game.winners


def test_the_answer_and_its_fact_stay_up_while_the_next_player_spins():
    table = rolls(game(), "hey")
    answer = table.view.secret.answer
    table.choose("reveal", "wrong")
    table.until(lambda: table.screen.turn == BLUE, seconds=2)
    assert f"{answer}\nA fact." in on_the_tv(table)
    assert "A fact." not in on_the_tv(rolls(table, "shin"))


def with_a_child(**settings):
    table = Evening(nights=4, **settings).seat(RED, BLUE, GREEN, YELLOW)
    table.table.room.set_option(BLUE, LITTLE_ONE, True)
    table.choose("gelt", "starter", "seat-0", "start")
    return table


@pytest.mark.parametrize("party", [True, False])
def test_under_party_rules_a_little_one_has_a_job_in_every_round(party):
    table, jobs = with_a_child(party=party), set()

    def see(view):
        if view.can_pause and view.menu and view.menu.seat == BLUE:
            key, screen = view.menu.options[0].key, view.screen
            if key == "light" or (key == "spin" and screen.turn != BLUE):
                jobs.add(("shakeup" if screen.shakeup else screen.night, key))

    see(table.view)
    table.watchers.append(see)
    for seat in (RED, BLUE, GREEN, YELLOW):
        table.guests.add(seat, SKILLS["steady"])
    table.play_to_results()
    every = {(night, job) for night in (1, 2, 3, 4) for job in ("light", "spin")}
    assert jobs == (every | {("shakeup", "spin")} if party else set())
    assert sum(line.get("do") == "spin" for line in table.record) == 4 * 5


def test_a_child_who_has_wandered_off_holds_nobody_up():
    table = with_a_child(party=True)
    table.tap(RED)
    assert table.keys == ["light"]
    table.until(lambda: table.view.menu and table.view.menu.seat == RED, seconds=20)
    for seat in (RED, BLUE, GREEN, YELLOW):
        table.guests.add(seat, SKILLS["steady"])
    table.guests.see(table.view, table.now)
    table.until(lambda: table.screen.headline == "Blue, spin for Yellow!", seconds=200)
    table.guests.by_seat.clear()
    table.until(lambda: table.view.menu.seat == YELLOW, seconds=16)
    assert isinstance(table.screen.centre, Dreidel)


@pytest.mark.parametrize("speaker", [RED, BLUE], ids=["player", "judge"])
def test_a_guests_own_language_reaches_the_instruction_the_answer_and_the_fact(speaker):
    table = Evening(spinner="die").seat(RED, BLUE)
    table.table.room.set_option(speaker, OWN_LANGUAGE, "es")
    heard = listen(table)
    table.choose("gelt", "starter", "seat-0", "start")
    rolls(table, "hey")
    while table.screen.card.choices or not table.view.secret.own:
        by_phone(table, "skip-card")
    (card,) = (each for each in shipped().cards if each.text == table.screen.card.text)
    spanish = shipped().translated("es")[card.id]
    secret = snapshot(table.view, "guest", BLUE)["secret"]
    assert (secret["answer"], secret["own"]["answer"]) == (card.answer, spanish.answer)
    asked = on_the_tv(table)
    assert spanish.answer not in asked
    table.choose("reveal")
    assert all(w in on_the_tv(table) for w in (card.fact, spanish.fact, spanish.answer))
    instruction = "responde en voz alta" if speaker == RED else "Mantén"
    assert instruction in asked
    assert any("¡" in words or "mantén" in words for words, _ in heard)


@pytest.mark.parametrize("party", [False, True])
def test_bots_are_given_no_performance_and_are_never_asked_whether_they_were_right(party):
    together = Card("pot-o-gelt", "All hum!", None, effect=Effect("treat", "everyone"))
    solos = [
        Card("pot-o-gelt", f"Sing {n}!", None, effect=Effect("treat"), performance=bool(n % 2))
        for n in range(9)
    ]
    pack = Pack(BUILTIN, (*OPEN, together, *solos))
    table = Evening(snapshot=Snapshot(packs=(pack,)), party=party).start("gelt", RED)
    views = []
    table.watchers.append(views.append)
    table.guests.add(RED, SKILLS["steady"])
    table.play_to_results()
    theirs = [v for v in views if v.can_pause and v.screen.turn != RED and v.screen.card]
    assert {v.screen.card.text for v in theirs if v.screen.card.reward} == {"All hum!"}
    assert {v.screen.card.right for v in theirs} == {None, True, False}
    assert not any(v.menu and v.menu.options[0].key in ("right", "reveal") for v in theirs)


def test_a_name_that_the_voice_cannot_read_is_called_by_what_the_tv_shows():
    table = Evening().seat(RED, BLUE)
    table.table.room.seating.identify(RED, "דנה")
    table.table.room.seating.edit(table.table.room.seating.person_at(RED), knows=("gelt/*",))
    heard = listen(table)
    table.choose("gelt", "starter", "seat-0", "start")
    next_menu(table)
    assert heard[-1][0] == "Now Red!"
    assert any("Red" in line and "דנה" in line for line in on_the_tv(table).split("\n"))


@pytest.mark.parametrize("path", [("scene", "last-night"), ("correct", "seat-0", "give-treat")])
@pytest.mark.parametrize(
    ("effect", "steps"), [(Effect("treat", "chosen"), ["done"]), (None, ["treat-2"])]
)
def test_a_move_in_a_pause_does_not_start_a_finished_challenge_again(effect, steps, path):
    table = rolls(game(effect), "gimmel")
    table.choose(*steps)
    asked = table.screen.headline, table.keys
    assert not table.by_phone("game", "pause") and not table.by_phone(*path)
    if table.view.paused:
        table.choose("resume")
    assert (table.screen.headline, table.keys) == asked
