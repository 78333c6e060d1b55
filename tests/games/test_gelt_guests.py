"""Gelt Galore with guests who come late, step out, cannot read yet or speak another language."""

from dataclasses import replace

import pytest

from partytable import plugins
from partytable.decks.card import BUILTIN, Card, Effect, Pack
from partytable.games.gelt import GAME
from partytable.table.messages import Change
from partytable.table.saved.snapshot import Snapshot
from partytable.table.settings import LANGUAGE, OWN_LANGUAGE
from tests.games.test_gelt import CHOICE, OPEN, game, next_menu, rolls, treats
from tests.table.evening import BLUE, GREEN, RED, YELLOW, Evening

BY_PICTURE = Card(
    "tater-tots",
    "Which spins?",
    "Top",
    ("Top", "Bun", "Coin"),
    pictures=("dreidel-nun", "latke", "gelt"),
)
IN_WORDS = Card("tater-tots", "Which is round?", "Coin", ("Top", "Coin"))


def misses(table):
    rolls(table, "hey").choose("reveal", "wrong")
    return next_menu(table)


def with_a_little_one(seat, card):
    snapshot = Snapshot(packs=(Pack(BUILTIN, (*OPEN, CHOICE, card)),))
    table = Evening(snapshot=snapshot, spinner="die").start("gelt", RED, BLUE, GREEN, first=RED)
    assert not table.order(Change("little_one", False, True, seat)).refusal
    return table


def undo_says(table):
    return next(option.help for option in table.view.menu.options if option.key == "undo")


def test_tater_tots_switched_on_and_off_in_mid_game_apply_from_the_next_card():
    table = game(seats=(RED, BLUE))
    for deck, on in (("tater-tots", True), ("latke-lore", False)):
        table.pause()
        if on:
            table.order(Change("tater_tots", False, True, RED))
        else:  # the menu has it only while it is on
            table.choose("players", "seat-0", "tater_tots")
        table.choose("resume")
        assert rolls(table, "hey").screen.centre.deck == table.game.deck == deck
        table.choose("reveal", "wrong")
        misses(table)


def test_only_the_spinner_can_be_changed_in_the_middle_of_a_game():
    assert [setting.name for setting in GAME.settings if not setting.next_game] == ["spinner"]


def test_a_little_one_never_judges():
    assert rolls(with_a_little_one(BLUE, IN_WORDS), "hey").view.lit == {GREEN}


def test_a_little_one_answers_by_picture_or_aloud():
    table = rolls(with_a_little_one(RED, BY_PICTURE), "hey")
    card = table.screen.centre
    assert dict(zip(card.choices, card.pictures, strict=True))["Top"] == "dreidel-nun"
    table.choose(str(card.choices.index("Top")))
    assert table.record[-1]["right"]
    aloud = rolls(with_a_little_one(RED, IN_WORDS), "hey")
    assert (aloud.keys, aloud.view.lit) == (["reveal"], {BLUE})


def late_to(table, seat):
    table.tap(seat)
    table.hold(seat)
    return next_menu(table)


def test_a_late_guest_plays_from_the_next_night_in_their_own_place_also_after_a_power_cut():
    table = late_to(misses(game(seats=(RED, GREEN))), BLUE)
    assert [purse.absent for purse in table.screen.purses] == ["", "arriving", ""]
    table = misses(table).after_a_power_cut()
    table.choose("resume")
    turns = []
    for _ in range(3):
        play = next_menu(table).table.room.scenes.top
        turns.append((table.screen.night, table.screen.turn, play.seats[play.judge]))
        misses(table)
    assert turns == [(2, RED, BLUE), (2, BLUE, GREEN), (2, GREEN, RED)]


def test_undo_does_not_send_a_late_guest_away():
    table = late_to(misses(game()), YELLOW)
    table.pause()
    assert undo_says(table) == "Take back Red’s wrong answer."
    table.choose("undo", "resume")
    assert (table.keys, table.game.latecomers) == (["right", "wrong"], [3])


def test_a_guest_who_steps_out_is_neither_asked_nor_paid_until_they_are_back():
    table = game(Effect("treat", "everyone"))
    table.pause(RED, GREEN)
    table.choose("players", "seat-1", "step-out")
    assert rolls(table, "gimmel").view.lit == {GREEN}
    table.choose("done")
    assert (treats(table), next_menu(table).screen.turn) == ([3, 2, 3], GREEN)
    table.pause(RED, GREEN)
    table.choose("players", "seat-1", "step-in")
    assert misses(misses(table)).screen.turn == BLUE


def test_the_hosts_corrections_are_on_the_record_and_undo_names_each():
    table = misses(game())
    table.pause()
    table.choose("players", "seat-1", "correct")
    table.choose("give-latke", "take-treat", "take-sufganiyah", "back")
    assert table.record[-2:] == [
        {"do": "give", "seat": 1, "perk": "latke", "host": True},
        {"do": "take", "seat": 1, "count": 1, "host": True},
    ]
    said = []
    for _ in range(4):
        said.append(undo_says(table))
        table.choose("undo")
    assert said == [
        "Return the Treat taken from Blue.",
        "Take back the Latke given to Blue.",
        "Take back Red’s wrong answer.",
        "Take back Red’s roll: Hey.",
    ]
    assert len(table.record) == 1


def test_a_menu_never_offers_what_the_host_has_just_taken():
    table = game(Effect("swap"))
    table.pause()
    table.choose("players", "seat-1", "correct", "give-latke", "give-sufganiyah", "back", "resume")
    rolls(table, "gimmel").choose("done")
    assert table.keys == ["latke", "sufganiyah"]
    table.pause()
    table.choose("players", "seat-1", "correct", "take-latke", "back", "resume")
    assert table.screen.purses[RED].perks == (("sufganiyah", 1),)


@pytest.mark.parametrize("variant", ["treats", "presents"])
def test_the_lessons_teach_no_points_where_there_are_none(variant):
    lessons = GAME.lessons_now(Evening(variant=variant, nights=4, party=True).table.room)
    words = " ".join(f"{lesson.title} {lesson.text}" for lesson in lessons).lower()
    assert "point" not in words and "eight" not in words and "doubt" in words
    assert ("present" in words, "stake" in words) == (variant == "presents", variant == "treats")


def translated(card, language):
    def words(text):
        return text if language == "en" else f"{text} ({language})"

    choices = tuple(map(words, card.choices))
    texts = {"text": words(card.text), "answer": words(card.answer), "choices": choices}
    return replace(card, **texts, stored_id=card.id, language=language)


@pytest.mark.parametrize(("tables", "own"), [("xa", "en"), ("en", "xb"), ("xa", "xb")])
def test_a_question_comes_in_the_tables_language_and_the_spinners_own(tables, own, monkeypatch):
    class Shipped(Pack):
        def translated(self, language):
            return {} if language == "en" else {CHOICE.id: translated(CHOICE, language)}

    for code in (tables, own):
        monkeypatch.setitem(LANGUAGE.choices, code, code)
        monkeypatch.setitem(OWN_LANGUAGE.choices, code, code)
    monkeypatch.setitem(plugins.installed().seat_settings, OWN_LANGUAGE.name, OWN_LANGUAGE)
    wordplay = tuple(Card("spin-class", f"Pun {n}?", "Ha") for n in range(9))
    snapshot = Snapshot(packs=(Shipped(BUILTIN, (*wordplay, CHOICE)),))
    table = Evening(snapshot=snapshot, spinner="die").start("gelt", RED, BLUE, first=RED)
    table.table.room.saved.set(LANGUAGE, tables)
    table.table.room.set_option(RED, OWN_LANGUAGE, own)

    shown, theirs = translated(CHOICE, tables), translated(CHOICE, own)
    face = rolls(table, "shin").screen.centre
    assert (face.text, face.own.text, face.own.answer) == (shown.text, theirs.text, "")
    pairs = dict(zip(face.choices, face.own.choices, strict=True))
    assert pairs == dict(zip(shown.choices, theirs.choices, strict=True))
    table.choose(str(face.choices.index(shown.answer)))
    assert (table.screen.centre.own.answer, table.record[-1]["card"]) == (theirs.answer, CHOICE.id)
    assert table.record[-1]["right"]


def test_everyone_gets_an_award_that_says_what_they_did():
    table = game(seats=(RED, BLUE, GREEN, YELLOW), nights=4)
    rolls(table, "hey").choose("reveal", "right")
    misses(table)
    rolls(table, "gimmel").choose("nothing")
    play = table.table.room.scenes.top
    said = {award.seats: award.detail for award in play.outcome().awards}
    assert said == {
        (RED,): "1 right answer",
        (BLUE,): "Took on 1 question",
        (GREEN,): "Spun the dreidel once",
        (YELLOW,): "Came to the party",
    }


def test_a_guest_who_has_yet_to_play_can_neither_step_out_nor_stand_in_for_one_who_does():
    two = late_to(misses(game(seats=(RED, BLUE))), YELLOW)
    two.pause()
    two.choose("players", "seat-0")
    assert "leave" in two.keys and "step-out" not in two.keys
    assert two.by_phone("correct", f"seat-{RED}", "step-out")
    three = late_to(misses(game()), YELLOW)
    three.pause()
    three.choose("players")
    for seat in range(4):
        three.choose(f"seat-{seat}")
        assert ("step-out" in three.keys) == (seat != YELLOW)
        three.choose("back")


def test_undo_takes_a_guest_who_left_and_sat_down_elsewhere_back_to_their_seat():
    table = misses(game())
    table.pause()
    table.choose("players", "seat-2", "leave")
    table.hold(YELLOW)
    table.pick_until(YELLOW, lambda seat: seat.name == "Green")
    table.pause()
    table.choose("undo", "resume")
    assert [seat.name for seat in table.view.seats] == ["Red", "Blue", "Green"]
    assert len(table.game.players) == 3
