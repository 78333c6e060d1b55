"""Quiz Night, played through bouncing pads."""

import json
from dataclasses import replace

import pytest

from partytable import plugins
from partytable.api import LITTLE_ONE, MS, SECOND, Sound
from partytable.api.kit import Buzzing, Card, Pack, Scan
from partytable.app.narration import Narration
from partytable.decks.card import code_of
from partytable.remote.snapshot import snapshot
from partytable.show.stage import Stage
from partytable.signals.events import ReaderState
from partytable.signals.typed_codes import uid_of
from partytable.signals.usb import big_button
from partytable.table.bots import SKILLS
from partytable.table.messages import Reloaded
from partytable.table.saved.snapshot import Snapshot
from partytable.table.screens.main_menu import boards
from partytable.table.views.evening import Results
from partytable.table.views.view import SEAT_NAMES
from tests.games.quizzes import QuizEvening, holding, multiple_choice, open_question, quiz
from tests.table.evening import BLUE, GREEN, RED, WHITE, YELLOW
from tests.table.phones import PhoneEvening
from tests.table.scanning import sticker, tag_of
from tests.table.usb import GREEN_BUTTON, ORANGE_BUTTON, UsbEvening, buzz

OPEN = tuple(map(open_question, range(3)))
CHOICES = tuple(map(multiple_choice, range(3)))


def give(table, **points):
    """The host's corrections, in hundreds."""
    table.reach("ready")
    assert not table.by_phone("game", "pause")
    for colour, hundreds in points.items():
        seat = SEAT_NAMES.index(colour.title())
        for _ in range(hundreds):
            assert not table.by_phone("correct", f"seat-{seat}", "by+100")
    assert not table.by_phone("game", "resume")
    return table


def undo(table):
    for key in ("pause", "undo", "resume"):
        assert not table.by_phone("game", key)


def play_by_bots(table):
    for seat in table.view.seats:
        table.guests.add(seat.number, SKILLS["steady"])
    table.play_to_results()


# Which questions


def test_an_imported_quiz_plays_unasked_in_its_own_order_and_rounds_and_then_a_draw_does():
    cards = [open_question(n, round="AB"[n // 3], points=n * 10) for n in range(6)]
    table = quiz(*cards)
    shown = [table.screen]
    table.watchers.append(lambda view: shown.append(view.screen))
    play_by_bots(table)
    steps = [(s.step, s.card.text if s.card else s.headline) for s in shown if hasattr(s, "step")]
    assert [
        text for step, text in dict.fromkeys(steps) if step in ("title", "standings", "open")
    ] == [
        *("A", "Question 0?", "Question 1?", "Question 2?", "After round 1"),
        *("B", "Question 3?", "Question 4?", "Question 5?"),
    ]
    assert table.record[0]["points"] == [0, 10, 20, 30, 40, 50]
    table.guests.by_seat.clear()
    table.choose(table.keys[0])
    assert len(table.record[0]["cards"]) == 20
    assert not {card.id for card in cards} & {*table.record[0]["cards"]}


@pytest.mark.parametrize("count", [10, 20, 30])
def test_a_draw_has_unseen_questions_in_rounds_on_one_subject(count):
    cards = [open_question(n, round=f"Subject {n % 7}") for n in range(140)]
    seen = tuple(card.id for card in cards[:100])
    table = QuizEvening(snapshot=Snapshot(packs=(Pack("Many", tuple(cards)),), seen=seen))
    table.seat(RED, BLUE).choose("quiz", "questions", f"draw-{count}", "start")
    drawn = [table.table.room.saved.library.card(each) for each in table.record[0]["cards"]]
    assert len(set(drawn)) == count and not {card.id for card in drawn} & {*seen}
    assert all(len({c.round for c in drawn[n : n + 5]}) == 1 for n in range(0, count, 5))


def test_a_warm_up_draw_leaves_a_prepared_quiz_alone():
    cards = [open_question(n, round="AB"[n // 50]) for n in range(100)]
    table = QuizEvening(snapshot=holding(*cards)).seat(RED, BLUE)
    table.choose("quiz", "questions", "draw-30", "start")
    assert len(table.record[0]["cards"]) == 30
    assert not {card.id for card in cards} & {*table.record[0]["cards"]}


def test_a_new_import_outranks_an_earlier_choice():
    table = QuizEvening(snapshot=holding(*OPEN)).seat(RED, BLUE)
    table.choose("quiz", "questions", "draw-10")
    packs = (*table.snapshot.packs, Pack("Birthday", CHOICES))
    table.send(Reloaded(table.now, replace(table.snapshot, packs=packs)))
    table.choose("start")
    assert table.record[0]["title"] == "Birthday"


def test_categories_that_change_with_every_question_make_no_rounds():
    cards = [open_question(n, round=f"Category {n % 4}") for n in range(12)]
    assert quiz(*cards).record[0]["rounds"] == [5, 5, 2]


def test_questions_that_are_deleted_in_mid_quiz_are_skipped():
    table = quiz(*OPEN)
    table.send(Reloaded(table.now, replace(table.snapshot, packs=table.snapshot.packs[:-1])))
    table.until(lambda: isinstance(table.screen, Results))
    assert [line["do"] for line in table.record[1:]] == ["skip"] * 3


# Buzzing


def test_without_a_quizmaster_three_answer_and_only_those_before_the_right_one_lose():
    table = give(quiz(*OPEN, guests=5), blue=1, green=1, white=1)
    table.buzz(BLUE, RED, GREEN, WHITE)
    table.answer_aloud(BLUE, RED, GREEN)
    assert table.screen.card.answer == "Hush 0" and table.view.lit == {YELLOW}
    table.choose(f"seat-{RED}")
    assert table.scores == [100, 50, 100, 0, 100]
    assert table.screen.gains == {RED: 100, BLUE: -50}


def test_when_all_have_answered_the_first_judges():
    table = quiz(*OPEN, guests=2)
    table.buzz(BLUE, RED)
    table.answer_aloud(BLUE, RED)
    assert table.view.lit == {BLUE}
    table.choose("nobody")
    assert table.record[-1] == {"do": "buzz", "wrong": [BLUE, RED]}


def test_a_question_has_its_own_time_limit():
    table = quiz(open_question(0, seconds=5), *OPEN[1:]).reach("open")
    table.wait(4900 * MS)
    assert table.screen.card.answer is None
    table.wait(300 * MS)
    assert table.screen.card.answer == "Hush 0"


def test_a_little_one_gets_in_ahead_loses_nothing_and_does_not_judge():
    table = give(quiz(*OPEN, guests=3), red=1, green=1)
    for seat in (RED, BLUE):
        table.table.room.set_option(seat, LITTLE_ONE, True)
    table.buzz(GREEN, RED)
    assert table.view.lit == {RED}
    table.until(lambda: table.view.lit == {GREEN})  # a child need not hold
    table.answer_aloud(GREEN)
    assert table.view.lit == {GREEN}
    table.choose("nobody")
    assert table.scores == [100, 0, 50]


@pytest.mark.parametrize("quizmaster", [False, True])
@pytest.mark.parametrize("rival", ["drums", "buzzes first"])
def test_a_guest_who_drums_or_always_buzzes_first_ends_behind_one_who_knows(rival, quizmaster):
    """Red is right by luck once in four. Blue knows three in four, and takes a while."""
    table = quiz(*map(open_question, range(8)), guests=3, quizmaster=quizmaster)
    free_at = 0
    while not table.game.over:
        screen, number = table.screen, table.game.asked
        right = {RED: number % 4 == 0, BLUE: number % 4 != 1}
        is_open = isinstance(screen.crowd, Buzzing)
        if rival == "drums" and RED not in ((table.view.menu and {table.view.menu.seat}) or ()):
            table.press(RED + 1)
        elif is_open and RED in table.view.lit and table.now > free_at:
            table.press(RED + 1)
            free_at = table.now + 2 * SECOND
        if is_open and right[BLUE] and 2 <= (table.now - screen.crowd.since) / SECOND < 2.25:
            table.press(BLUE + 1)
        if screen.step == "answering" and quizmaster:
            table.by_phone("scene", "right" if right[screen.turn] else "wrong")
        elif screen.step == "answering":
            table.hold(screen.turn)
        elif screen.step == "judging" and table.view.menu:
            first = next((seat for seat in screen.order if right[seat]), None)
            fitting = ("wrong", "nobody") if first is None else ("right", f"seat-{first}")
            table.by_phone("scene", next(key for key in table.keys if key in fitting))
        table.wait(250 * MS)
    red, blue, _ = table.scores
    assert red <= 100 and blue >= 400
    assert any(RED in line.get("wrong", ()) for line in table.record) == (rival != "drums")


# The quizmaster


def test_a_quizmaster_rules_at_once_and_the_others_may_slap_after_a_wrong_answer():
    table = give(quiz(*OPEN), blue=1)
    assert not table.by_phone("game", "quizmaster")
    table.buzz(BLUE, RED)
    assert table.view.lit == {BLUE}
    assert snapshot(table.view, "host", None)["secret"]["answer"] == "Hush 0"
    assert table.by_phone("scene", "right", sender=BLUE)
    assert not table.by_phone("scene", "wrong")
    assert table.screen.card.answer is None and table.screen.gains == {BLUE: -50}
    table.buzz(BLUE, GREEN)
    assert not table.by_phone("scene", "right")
    assert table.scores == [0, 50, 100, 0]


@pytest.mark.parametrize("cards", [OPEN, CHOICES], ids=["buzz", "pick"])
def test_the_quizmaster_holds_the_clock(cards):
    table = quiz(*cards, quizmaster=True).reach("open")
    table.wait(3 * SECOND)
    table.by_phone("game", "clock")
    table.wait(100 * SECOND)
    assert table.screen.held and table.step == "open"
    table.by_phone("game", "clock")
    table.wait(5 * SECOND)
    assert table.step == "open"
    table.reach("result").by_phone("game", "clock")
    table.wait(100 * SECOND)
    assert table.step == "result"
    table.by_phone("scene", "next")
    assert table.step == "ready"


def test_the_quizmaster_skips_and_takes_a_break():
    table = quiz(*OPEN, quizmaster=True).reach("open")
    table.by_phone("game", "skip")
    assert table.record[-1] == {"do": "skip"}
    table.by_phone("game", "break")
    table.wait(900 * SECOND)
    assert table.step == "standings"
    table.hold(GREEN)
    assert table.reach("open").screen.card.text == "Question 1?"


def test_the_pads_go_on_when_the_quizmasters_phone_has_gone_dark():
    table = quiz(*OPEN, quizmaster=True)
    table.buzz(BLUE)
    table.until(lambda: "alone" in table.keys, seconds=16)
    table.choose("alone")
    table.answer_aloud(BLUE)
    table.choose("right")
    assert table.scores == [0, 100, 0, 0]


def test_the_pads_alone_correct_a_score_and_end_the_quiz():
    table = quiz(*OPEN).reach("open")
    table.pause()
    table.choose("players", f"seat-{GREEN}", "correct", "by+50")
    while "quiz" not in table.keys:
        table.choose("back")
    table.choose("quiz", "end")
    assert table.game.winners == (GREEN,) and isinstance(table.screen, Results)


def test_real_cards_are_scanned_or_read_out():
    tag = tag_of(OPEN[2])
    table = QuizEvening(snapshot=replace(holding(*OPEN), tags={tag.uid: tag}), quiz_cards="real")
    table.send(ReaderState(table.now, "ready"))
    table.start("quiz", RED, BLUE).reach("ready").send(Scan(table.now, tag.uid))
    table.buzz(BLUE)
    assert (table.screen.card.text, table.screen.card.answer) == ("Question 2?", None)
    table.choose("right")
    table.reach("ready").send(Scan(table.now, tag.uid))
    assert table.cues[-1].sound == Sound.REFUSE
    table.send(Scan(table.now, sticker(1)))
    table.buzz(BLUE)
    table.choose("wrong")
    table.buzz(RED)
    table.choose("right")
    assert table.scores == [100, 50]


def test_the_code_on_one_of_its_own_printed_cards_brings_that_question():
    card = plugins.game_packs()[0].cards[0]
    table = QuizEvening(snapshot=holding(*OPEN), quiz_cards="real")
    table.send(ReaderState(table.now, "ready"))
    table.start("quiz", RED, BLUE).reach("ready").send(Scan(table.now, uid_of(code_of(card))))
    assert table.reach("open").screen.card.text == card.text


# Everyone at once


def test_the_last_slap_at_the_light_counts_and_a_wrong_one_costs_nothing():
    table = give(quiz(*CHOICES), green=1)
    table.slap_at_the_light((1, 0, RED), (1, 2, BLUE), (1, 2, GREEN), (2, 1, GREEN), (2, 2, RED))
    assert table.screen.picks == {} and table.screen.crowd.answered == (RED, BLUE, GREEN)
    assert table.reach("result").screen.picks == {RED: 2, BLUE: 2, GREEN: 1}
    assert table.scores == [100, 100, 100, 0]


def test_phones_pick_in_private_and_the_question_closes_soon_after_the_last_has():
    table = quiz(*CHOICES, guests=2).reach("open")
    assert not table.by_phone("private", "0", sender=RED)
    before = table.screen, snapshot(table.view, "guest", BLUE), snapshot(table.view, "host", None)
    assert not table.by_phone("private", "2", sender=RED)
    after = table.screen, snapshot(table.view, "guest", BLUE), snapshot(table.view, "host", None)
    assert before == after
    assert not table.by_phone("private", "1", sender=BLUE)
    table.until(lambda: table.step == "result", seconds=3)
    assert table.screen.picks == {RED: 2, BLUE: 1}


@pytest.mark.parametrize(("pads", "prompt"), [(0, "Pick on your phone"), (1, "Wait for the light")])
def test_only_plain_pads_are_told_to_wait_for_the_light(pads, prompt):
    table = PhoneEvening(snapshot=holding(*CHOICES))
    for seat in range(pads):
        table.tap(seat)
    table.seated("Ana", "Ben")
    table.play("quiz")
    table.until(lambda: table.screen.step == "open")
    assert table.view.menu.options[0].label == prompt


def test_the_standings_before_the_final_do_not_call_its_round_over():
    cards = [open_question(n, round="A") for n in range(5)]
    table, headlines = quiz(*cards, quiz_final=True), set()
    table.watchers.append(lambda view: headlines.add(getattr(view.screen, "headline", "")))
    play_by_bots(table)
    assert "Before the final" in headlines and "After round 1" not in headlines


def test_the_colours_of_buzz_handsets_pick_directly():
    table = UsbEvening(buzz(1), snapshot=holding(*CHOICES)).start("quiz", RED, BLUE)
    table.until(lambda: table.screen.step == "open")
    table.click(buzz(1), big_button(RED) + ORANGE_BUTTON)
    table.click(buzz(1), big_button(BLUE) + GREEN_BUTTON)
    table.until(lambda: table.screen.step == "result", seconds=3)
    assert table.screen.picks == {RED: 1, BLUE: 2} and table.game.scores == (0, 100)


def test_a_slap_just_after_the_light_has_moved_on_is_for_the_choice_before():
    table = quiz(*CHOICES).reach("open")
    table.until(lambda: table.screen.crowd.light == 3)
    table.press(RED + 1, after=150 * MS)
    table.press(BLUE + 1, after=250 * MS)
    assert table.reach("result").screen.picks == {RED: 2, BLUE: 3}


def test_the_presses_that_pause_pick_nothing():
    table = quiz(*CHOICES)
    table.slap_at_the_light((1, 2, RED))
    table.wait(SECOND)
    table.pause(RED, BLUE)
    table.choose("resume")
    assert table.reach("result").screen.picks == {RED: 2}


def test_with_pen_and_paper_those_who_were_right_slap_and_a_drummer_gets_nothing():
    table = quiz(*OPEN, pen_and_paper=True).reach("open")
    table.raise_hands(RED, BLUE, GREEN, YELLOW)
    table.until(lambda: table.screen.card.answer, seconds=3)
    table.drum(YELLOW, 14)
    table.raise_hands(RED, BLUE, GREEN, GREEN)
    assert table.reach("result").scores == [100, 100, 0, 0]


def test_the_final_wins_or_loses_the_stakes_but_a_little_one_loses_nothing():
    cards = [*map(open_question, range(4)), multiple_choice(0)]
    table = give(quiz(*cards, quiz_final=True), red=3, blue=3, green=2, yellow=2)
    table.table.room.set_option(YELLOW, LITTLE_ONE, True)
    table.until(lambda: table.view.paused)  # nobody has buzzed for three questions
    table.choose("resume")
    table.reach("stakes").slap_at_the_light((1, 1, BLUE), (1, 2, RED), (1, 2, YELLOW))
    table = table.reach("open").after_a_power_cut()
    table.reach("open").slap_at_the_light((1, 0, BLUE), (1, 2, RED))
    assert table.reach("result").scores == [700, 150, 200, 200]
    table.play_to_results()
    assert [(award.title, award.seats) for award in table.screen.awards] == [
        ("Nerves of steel", (RED,))
    ]


# Secrets


@pytest.mark.parametrize(
    "settings", [{}, {"pen_and_paper": True}, {"quizmaster": True}], ids=["buzz", "paper", "host"]
)
def test_no_screen_voice_or_players_phone_gives_an_answer_away_early(settings):
    cards = [open_question(n, fact=f"Hush, fact {n}") for n in range(4)]
    cards.insert(1, multiple_choice(0, fact="Hush, the fact"))
    table, stage, leaks = quiz(*cards, quiz_final=True, **settings), Stage(settled=True), []
    phones = [("guest", seat) for seat in (None, RED, BLUE, GREEN, YELLOW)] + [("host", RED)]
    phones += [] if settings.get("quizmaster") else [("host", None)]
    checked = set()

    def check(words):
        if table.step in ("title", "stakes", "ready", "open", "answering"):
            checked.add(table.step)
            leaks.extend([words] if "Hush" in words else [])

    def look(view):
        check(repr(view.screen))
        check(repr([text.text for text in stage.lay_out((640, 360), view, table.now).written]))
        for phone in phones:
            check(json.dumps(snapshot(view, *phone)))
        if table.step == "open":
            assert not view.screen.right_choices and not view.screen.picks

    table.watchers.append(look)
    Narration(table, check)
    play_by_bots(table)
    assert leaks == [] and {"ready", "open", "stakes"} <= checked


def test_the_voice_says_each_question_and_answer_once():
    table, said = quiz(*OPEN, multiple_choice(0), quizmaster=True), []
    Narration(table, said.append)
    table.buzz(RED)
    table.by_phone("scene", "wrong")
    play_by_bots(table)
    for words in (*(text for card in OPEN for text in (card.text, card.answer)), "Ay", "Dee"):
        assert said.count(words) == 1, said


# Undo, resume and late guests


def test_undo_and_a_power_cut_return_to_the_verdict_with_the_answer_up():
    table = quiz(*OPEN)
    table.buzz(BLUE, RED)
    table.answer_aloud(BLUE, RED)
    table.choose(f"seat-{BLUE}")
    undo(table.reach("open"))
    table = table.after_a_power_cut()
    assert table.scores == [0] * 4 and table.screen.card.answer == "Hush 0"
    table.choose(f"seat-{RED}")
    assert table.scores == [100, 0, 0, 0]


def test_undo_takes_back_a_quizmasters_wrong_before_and_after_the_question_closes():
    table = quiz(*OPEN, quizmaster=True)
    table.buzz(BLUE)
    table.by_phone("scene", "wrong")
    undo(table)
    assert table.view.lit == {BLUE} and table.screen.card.answer is None
    table.by_phone("scene", "wrong")
    table.buzz(RED)
    table.by_phone("scene", "right")
    undo(table)
    assert not table.by_phone("scene", f"seat-{BLUE}")
    assert table.record[1:] == [{"do": "buzz", "right": BLUE}]


def test_after_an_undo_of_multiple_choice_the_guests_put_right_who_was_right():
    table = quiz(*CHOICES)
    table.slap_at_the_light((1, 2, RED), (1, 3, BLUE))
    undo(table.reach("result"))
    assert table.screen.card.answer == "Cee"
    table.raise_hands(BLUE)
    assert table.reach("result").scores == [100, 100, 0, 0]


def test_a_late_guest_plays_from_the_next_question_with_the_lowest_score_and_outlasts_an_undo():
    table = give(quiz(*CHOICES, guests=2), red=2, blue=1).reach("open")
    table.hold(GREEN)
    assert table.scores == [200, 100, 100] and table.screen.crowd.seats == (RED, BLUE)
    assert table.reach("result").reach("open").screen.crowd.seats == (RED, BLUE, GREEN)
    undo(table)
    undo(table)
    assert table.scores == [200, 0, 0]


def test_a_streak_earns_an_award_and_a_place_in_the_hall_of_fame():
    table = quiz(*CHOICES, guests=2)
    for _ in CHOICES:
        table.reach("ready").reach("open").by_phone("private", "2", sender=BLUE)
    table.play_to_results()
    awards = {award.title: award.seats for award in table.screen.awards}
    assert awards == {"Bright spark": (BLUE,), "On a roll": (BLUE,)}
    fame = boards(table.table.room)
    assert "3 right in a row" in repr(next(each for each in fame if each.title == "Quiz Night"))


def test_a_lone_guest_plays_bots_and_is_never_asked_to_judge_one():
    cards = [Card("latke-lore", f"Is it {n}?", "Yes") for n in range(8)]
    table = quiz(*cards, guests=1)
    table.play_to_results(400 * SECOND)
    assert table.scores[0] == 0 < max(table.scores)


def test_a_sound_question_plays_until_somebody_buzzes_and_gets_time_to_listen():
    def time_to_buzz(table):
        start = table.reach("open").now
        table.until(lambda: table.step != "open", seconds=200)
        return table.now - start

    tune = open_question(0, sound="0" * 32 + ".mp3")
    table = quiz(tune, *OPEN[1:]).reach("ready")
    assert table.screen.card_sound == ""
    assert table.reach("open").screen.card_sound == tune.sound
    table.buzz(BLUE)
    assert (table.step, table.screen.card_sound) == ("answering", "")
    assert time_to_buzz(quiz(tune, *OPEN[1:])) > time_to_buzz(quiz(*OPEN)) + 5 * SECOND


def test_at_the_ready_check_a_phone_asks_for_a_slap_until_it_has_had_one():
    table = QuizEvening(snapshot=holding(*OPEN)).seat(RED, BLUE)
    table.choose("quiz")
    table.hold(RED)
    table.tap(RED)
    prompts = [snapshot(table.view, "guest", seat)["prompt"] for seat in (RED, BLUE)]
    assert prompts == ["", "Ready? Slap your pad!"]


@pytest.mark.parametrize("card", [open_question, multiple_choice])
def test_an_unattended_quiz_pauses_and_keeps_its_other_answers(card):
    table = quiz(*map(card, range(9)))
    table.wait(600 * SECOND)
    assert table.view.paused and table.game.asked == 3
    table.choose("resume")
    table.until(lambda: table.game.asked == 5, seconds=200)
    table.reach("open").tap(RED)
    table.until(lambda: table.game.asked == 7 or table.step == "answering", seconds=200)
    assert not table.view.paused
