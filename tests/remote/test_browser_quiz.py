"""A quizmaster's phone, in a real browser."""

from contextlib import closing

import pytest

from tests.games.quizzes import QuizEvening, holding, multiple_choice, open_question, quiz
from tests.remote.browser import expect, shot, tap
from tests.remote.phones import Party, eventually
from tests.table.evening import BLUE, GREEN, RED

pytestmark = pytest.mark.browser


def test_a_quizmaster_needs_only_a_phone(phones, home):
    table = quiz(*map(open_question, range(3))).reach("open")
    with closing(Party(home, table)) as party:
        page = phones.open(party.host.url.geturl())
        expect(page.locator(".card")).to_contain_text("Question 0?")
        shot(page, "quiz-before")
        tap(page, "Be the quizmaster")
        expect(page.locator(".covered")).to_be_visible()
        assert "Hush" not in page.content()
        tap(page, "I am not playing")
        expect(page.locator(".secret")).to_contain_text("Hush 0")
        tap(page, "Hold the clock")
        eventually(lambda: table.screen.held)
        with party.pads():
            table.buzz(BLUE, GREEN)
        expect(page.locator(".verdict")).to_be_visible()
        shot(page, "quiz-verdict")
        tap(page, "Right")
        eventually(lambda: table.scores[BLUE] == 100)
        tap(page, "Go on")
        tap(page, "Skip this question")
        tap(page, "Take a break")
        expect(page.locator(".headline")).to_contain_text("Time for a break")
        shot(page, "quiz-break")
        tap(page, "Pause or undo")
        page.get_by_role("button", name="Green").tap()
        shot(page, "quiz-correct")
        page.get_by_role("button", name="Add 50 points").tap()
        eventually(lambda: table.scores == [0, 100, 50, 0])


def test_a_guests_phone_picks_in_private(phones, home):
    table = QuizEvening(snapshot=holding(*map(multiple_choice, range(3)))).seat(RED, BLUE)
    with closing(Party(home, table)) as party:
        page = phones.open(party.phone().url.geturl())
        tap(page, "Blue")
        eventually(lambda: party.waiting)
        with party.pads():
            table.hold(BLUE)
            table.choose("quiz", "start")
            table.reach("open")
        tap(page, "Cee")
        eventually(lambda: table.screen.crowd.answered == (BLUE,))
        shot(page, "quiz-pick")
        with party.pads():
            assert table.reach("result").scores == [0, 100]


def test_a_phone_says_that_its_guest_has_won_the_buzz(phones, home):
    table = QuizEvening(snapshot=holding(*map(open_question, range(3))), quizmaster=True)
    with closing(Party(home, table.seat(RED, BLUE))) as party:
        page = phones.open(party.phone().url.geturl())
        tap(page, "Blue")
        eventually(lambda: party.waiting)
        with party.pads():
            table.hold(BLUE)
            table.choose("quiz", "start")
            table.reach("open").buzz(BLUE)
        expect(page.locator(".prompt")).to_contain_text("Blue, answer aloud")
