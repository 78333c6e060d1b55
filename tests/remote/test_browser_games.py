"""Phones in Chromium at a game. The table runs on a virtual clock, so nobody waits for it."""

import re
from contextlib import closing
from dataclasses import replace
from itertools import cycle

import pytest

from partytable.decks.card import TRIVIA_DECKS, Card, Pack
from partytable.signals.events import SECOND
from partytable.table.settings import LANGUAGE, OWN_LANGUAGE
from partytable.table.views.evening import Results
from partytable.text import coverage, languages
from partytable.text.languages import Pseudo
from partytable.text.translation import forms
from tests.evenings.test_buzzer import at_the_buzzers, buzzes
from tests.evenings.test_plug_in import install  # noqa: F401
from tests.remote.browser import expect, shot, tap, toasted, type_in
from tests.remote.phones import Party, aloud, ask_red, eventually, party_rules
from tests.table.evening import BLUE, GREEN, RED, YELLOW, Evening
from tools.catalogues.messages import template

pytestmark = pytest.mark.browser

SMALL = {"upright": {"width": 375, "height": 553}, "sideways": {"width": 667, "height": 320}}
LONG = Card(
    None,
    "Which village, half a day’s walk from Jerusalem, was home to Mattathias and his five sons "
    "when the king’s officers came?",
    "Modi’in, in the Judean hills",
    fact="A city of that name stands nearby today, and runners carry a torch from there each year.",
)


def only(card):
    return Pack("only", tuple(replace(card, deck=deck, stored_id=deck) for deck in TRIVIA_DECKS))


def host_of(party, phones):
    """A host who only watches."""
    page = phones.open(party.host.url.geturl())
    expect(page.locator(".chips li").first).to_be_visible()
    watch(party, page)
    return page


def watch(party, page):
    script = "async (seats) => (await import('./page/me.js')).thisIsMe(null, seats)"
    page.evaluate(script, party.host.table["seats"])


def ask_for(party, phones, name):
    page = phones.open(party.phone().url.geturl())
    tap(page, name)
    expect(page.get_by_role("heading", name=re.compile("pad( or phone)?!"))).to_be_visible()
    return page


def press(party, seat, how="tap"):
    eventually(lambda: party.waiting)
    with party.pads() as evening:
        getattr(evening, how)(seat)


def guest_at(party, phones, seat, name):
    page = ask_for(party, phones, name)
    press(party, seat)
    expect(page.get_by_label(f"{name}’s name")).to_be_visible()
    return page


def play_until_a_question(party, faces):
    """Does all that is done at the pads. Returns the view with a question, or None at the end."""
    with party.pads() as evening:
        while True:
            evening.until(lambda: evening.keys)
            if isinstance(evening.screen, Results):
                return None
            if evening.view.secret:
                return evening.view
            evening.choose(next(faces) if "hey" in evening.keys else evening.keys[0])


def test_the_host_and_two_guests_judge_a_whole_game(phones, home):
    with closing(Party(home, aloud().seat(RED, BLUE))) as party:
        host = host_of(party, phones)
        guests = {RED: guest_at(party, phones, RED, "Red")}
        guests[BLUE] = guest_at(party, phones, BLUE, "Blue")
        for page, seat, name in [(guests[RED], "Red", "שרה"), (guests[BLUE], "Blue", "נועה")]:
            type_in(page, f"{seat}’s name", name)
        expect(host.locator(".chips li")).to_have_text(["שרה", "נועה"])
        watch(party, host)
        with party.pads() as evening:
            evening.choose("gelt", "start")
        faces, given = cycle(["hey", "shin", "nun", "hey", "gimmel", "nun", "shin"]), []
        while view := play_until_a_question(party, faces):
            answer, reader = view.secret.answer, guests[view.secret.judge]
            spinner = guests[view.screen.turn]
            for page in (host, reader):
                expect(page.locator(".secret strong")).to_have_text(answer)
            expect(spinner.get_by_role("button", name="Pad")).to_contain_text(view.screen.card.text)
            assert answer not in spinner.content()
            assert spinner.get_by_role("button", name="Right").count() == 0
            if len(given) == 5:
                for name, page in {"judging": host, "reader": reader, "spinner": spinner}.items():
                    shot(page, name)
            given.append(len(given) % 3 != 1)
            tap(reader if len(given) % 2 else host, "Right" if given[-1] else "Wrong")
            eventually(lambda view=view: evening.view.state != view.state)

        assert [line["right"] for line in evening.record[1:] if line["do"] == "answer"] == given
        assert len(given) >= 12
        with party.pads():
            evening.until(lambda: evening.screen.final)
        headline = host.get_by_role("heading", name="wins!")
        expect(headline).to_be_visible()
        shot(host, "winner")
        assert headline.evaluate("(node) => getComputedStyle(node).direction") == "ltr"


def test_the_host_starts_a_game_and_a_guest_spins_with_no_pad(party, phones):
    host, red = host_of(party, phones), guest_at(party, phones, RED, "Red")
    for n, name in enumerate(["^Gelt Galore", "^Who starts", "^Red", "^Start", "^Start now"]):
        button = host.get_by_role("button", name=re.compile(name))
        expect(button).to_be_enabled()
        shot(host, f"menu-{n}")
        button.tap()
    eventually(lambda: party.evening.view.game)  # or the pads would keep the last tap waiting
    with party.pads() as evening:
        evening.until(lambda: "hey" in evening.keys)
    hey = red.get_by_role("button", name="Hey")
    expect(hey).to_be_visible()
    shot(red, "guest-spinning")
    hey.tap()
    eventually(lambda: evening.record[-1].get("face") == "hey")


def test_two_guests_claim_together_through_a_reload_and_a_stray_tap_lets_nobody_in(party, phones):
    red, blue = ask_for(party, phones, "Red"), ask_for(party, phones, "Blue")
    eventually(lambda: len(party.waiting) == 2)
    red.reload()
    expect(red.get_by_role("heading", name="Now press your pad!")).to_be_visible()
    shot(red, "guest-claiming")
    press(party, BLUE)
    press(party, RED)
    expect(red.get_by_label("Red’s name")).to_be_visible()
    expect(blue.get_by_label("Blue’s name")).to_be_visible()

    tap(red, "Red’s options")
    shot(red, "guest-options")
    tap(red, "Not me")
    expect(red.get_by_label("Your name")).to_be_visible()
    shot(red, "guest-choosing")
    tap(red, "Blue")
    expect(red.get_by_role("heading", name="Ask Blue to hold their pad!")).to_be_visible()
    press(party, BLUE)
    assert party.waiting
    press(party, BLUE, "hold")
    expect(red.get_by_label("Blue’s name")).to_be_visible()
    expect(blue.get_by_label("Blue’s name")).to_be_visible()
    with party.pads() as evening:
        evening.table.room.seating.unseat(BLUE)
        evening.tap(RED)
    toasted(blue, "no longer this phone’s")


def test_the_question_the_answer_and_the_verdict_fit_both_small_screens(phones, home):
    with closing(Party(home, aloud(only(LONG)).seat(RED, BLUE))) as party:
        pages = {"host": host_of(party, phones), "guest": guest_at(party, phones, BLUE, "Blue")}
        party.ask_red()
        for role, page in pages.items():
            for way, size in SMALL.items():
                page.set_viewport_size(size)
                for part in (".question", ".secret strong", ".verdict"):
                    expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
                shot(page, f"small-{role}-{way}")
                question, answer = (
                    page.locator(s).bounding_box() for s in (".question", ".answer")
                )
                assert question["y"] + question["height"] <= answer["y"] + 1


def test_in_a_pause_the_host_corrects_and_a_double_tap_undoes_once(party, phones):
    party_rules(party)
    host = host_of(party, phones)
    host.set_viewport_size(SMALL["upright"])
    answer = party.ask_red().secret.answer
    expect(host.get_by_text("no phone has the answer yet")).to_be_visible()
    assert answer not in host.content()
    tap(host, "Pause or undo")
    tap(host, "Green")
    host.get_by_role("button", name="Give a Treat").tap()
    eventually(lambda: party.evening.record[-1]["do"] == "give")
    shot(host, "corrections")
    host.get_by_role("button", name="Let them step out").tap()
    expect(host.get_by_role("button", name="Bring them back in")).to_be_visible()
    tap(host, "Done")
    expect(host.locator(".note:visible")).to_have_text(
        party.evening.view.offers["game"].options[1].help
    )
    shot(host, "paused")

    undo = host.get_by_role("button", name="Undo")
    expect(undo).to_be_enabled()
    host.clock.install()
    host.clock.pause_at(host.evaluate("() => Date.now() / 1000") + 60)
    undo.tap()
    expect(host.locator(".note:visible")).to_contain_text("Treat")
    # The page has caught up, and the thumb has not: no button can take a second tap.
    expect(undo).to_be_disabled()
    assert (party.evening.view.paused, party.evening.record[-1]["do"]) == (True, "give")


def test_the_judge_sees_the_answer_and_its_fact_in_the_players_language_too(phones, home):
    with closing(Party(home, Evening(spinner="die").seat(RED, BLUE))) as party:
        host = host_of(party, phones)
        with party.pads() as evening:
            evening.table.room.set_option(RED, OWN_LANGUAGE, "he")
            ask_red(evening)
            while evening.screen.card.choices:
                evening.by_phone("game", "skip-card")
        secret = evening.view.secret
        expect(host.locator(".secret strong")).to_have_text([secret.answer, secret.own.answer])
        expect(host.locator(".secret p")).to_have_text([secret.fact, secret.own.fact])
        shot(host, "two-languages")
        tap(host, "Skip this card")
        eventually(lambda: evening.view.secret != secret)


def test_the_host_judges_a_spinner_and_then_their_doubter(party, phones):
    party_rules(party)
    host = host_of(party, phones)
    host.set_viewport_size(SMALL["upright"])
    party.ask_red()
    with party.pads() as evening:
        evening.choose("reveal")
        evening.tap(GREEN)
        evening.choose("reveal")
    expect(host.locator(".note:visible")).to_have_text("Was Red right?")
    expect(host.locator(".answer strong")).to_be_in_viewport(ratio=0.99)
    shot(host, "doubted")
    tap(host, "Wrong")
    expect(host.locator(".note:visible")).to_have_text("Was Green right?")
    tap(host, "Right")
    expect(host.get_by_role("heading", name="Well doubted! Green")).to_be_visible()
    assert (evening.record[-1]["right"], evening.record[-1]["stolen"]) == (False, True)


def test_a_late_newcomer_claims_a_seat_and_types_a_name_that_needs_a_font(
    party, phones, monkeypatch
):
    monkeypatch.setattr(coverage, "system_face", lambda character: None)
    host = host_of(party, phones)
    party.ask_red()
    with party.pads() as evening:
        evening.choose("reveal", "wrong")
        evening.until(lambda: "hey" in evening.keys)
        evening.tap(YELLOW)
        evening.hold(YELLOW)
    expect(host.locator(".scores li", has_text="Yellow")).to_contain_text("Joins next night")
    shot(host, "late-guest")
    tap(host, "Pause or undo")
    guest = guest_at(party, phones, YELLOW, "Yellow")
    type_in(guest, "Yellow’s name", "สมชาย")
    expect(guest.get_by_role("dialog")).to_contain_text("fonts-noto-core")
    tap(host, "Seats", "link")
    expect(host.get_by_text("fonts-noto-core")).to_be_in_viewport()
    shot(host, "no-font")


def test_a_host_who_only_watched_and_then_sits_down_has_the_answer_covered(party, phones):
    host = phones.open(party.host.url.geturl())
    party.ask_red()
    tap(host, "Say who I am")
    tap(host, "I am not playing")
    expect(host.locator(".secret strong")).to_be_visible()
    with party.pads() as evening:
        evening.tap(YELLOW)
        evening.hold(YELLOW)
    expect(host.get_by_text("covered, in case this is your turn")).to_be_visible()
    assert evening.view.secret.answer not in host.content()


def test_names_typed_at_seats_swap_people_and_leave_the_hosts_seat_in_doubt(party, phones):
    host = phones.open(party.host.url.geturl())
    tap(host, "Seats", "link")
    tap(host, "Red’s options")
    host.get_by_role("switch", name="This is me").check()
    type_in(host, "Rename this person", "Noa")
    expect(host.get_by_role("heading", name="Noa")).to_be_visible()
    shot(host, "seat-sheet")
    tap(host, "Done")
    expect(host.locator("li.seat", has_text="This is me")).to_have_count(1)
    type_in(host, "Red’s name", "Blue")
    expect(host.get_by_label("Blue’s name")).to_have_value("Noa")
    expect(host.locator("li.seat", has_text="This is me")).to_have_count(0)
    assert [seat.person for seat in party.evening.view.seats[:2]] == ["Blue", "Red"]
    shot(host, "swapped-seats")


def test_a_picture_card_shows_its_pictures(phones, home):
    pictures = ("picture-ball", "picture-bee", "picture-boat")
    card = Card(None, "Which can fly?", "Bee", ("Ball", "Bee", "Boat"), pictures=pictures)
    with closing(Party(home, aloud(only(card)).seat(RED, BLUE))) as party:
        host = host_of(party, phones)
        party.ask_red()
        expect(host.locator(".choices li", has_text="Bee").locator("img")).to_have_attribute(
            "src", "art/picture-bee.svg"
        )
        shot(host, "picture-card")


@pytest.mark.parametrize("language", [languages.PSEUDO, "he", "es"])
def test_every_word_follows_the_tables_language_and_fits(party, phones, monkeypatch, language):
    pseudo = Pseudo()
    english = [forms(message.id) for message in template() if message.id]
    messages = {each[0]: [pseudo.message(form, None) for form in each] for each in english}
    page = pseudo.for_page() | {"messages": messages}
    monkeypatch.setattr(Pseudo, "for_page", lambda self: page)
    host = host_of(party, phones)
    host.set_viewport_size(SMALL["upright"])
    with party.pads() as evening:
        evening.table.room.saved.set(LANGUAGE, language)
        evening.tap(GREEN)
        evening.wait(SECOND)
    expect(host.locator("html")).to_have_attribute("lang", "es" if language == "es" else "he")
    expect(host.locator("html")).to_have_attribute("dir", "ltr" if language == "es" else "rtl")

    def check(name, ready):
        expect(host.locator(ready).first).to_be_visible()
        shot(host, f"{language}-{name}")
        if language != languages.PSEUDO:
            return
        theirs = "|".join([*party.evening.view.people, *languages.names().values(), "A4", language])
        text = re.sub(
            theirs + r"|Question \d of [\w-]+|Hush-hush [\w-]+", "", host.inner_text("body")
        )
        assert re.findall("[A-Za-z]+", text) == [], name

    for tab, ready in {
        "settings": ".row",
        "games": ".empty",
        "decks": ".pack",
        "seats": ".seat",
    }.items():
        host.locator(f"a[href='#{tab}']").tap()
        check(tab, f"{ready}:visible")
    for tab, opener in [
        ("seats", ".seat button"),
        ("seats", ".players button"),
        ("decks", ".controls button"),
        ("decks", "article button"),
    ]:
        host.locator(f"a[href='#{tab}']").tap()
        host.locator(f"{opener}:visible").first.tap()
        check(f"{tab}-{opener.split()[0].strip('.')}", "dialog")
        host.keyboard.press("Escape")
        expect(host.locator("dialog")).to_have_count(0)
    host.locator("a[href='#table']").tap()
    party.ask_red()
    check("card", ".secret")
    host.set_viewport_size(SMALL["sideways"])
    check("card-sideways", ".secret")
    host.set_viewport_size(SMALL["upright"])
    host.locator(".controls .plain:visible").last.tap()
    check("paused", ".menu .hint")
    host.locator(".menu .hint + .options button").first.tap()
    check("corrections", "dialog .options button")


def test_a_game_of_the_kit_fills_the_phones_card_and_scoreboard(install, phones, home):  # noqa: F811
    with closing(Party(home, aloud().seat(RED, BLUE))) as party:
        host = host_of(party, phones)
        with party.pads() as evening:
            evening.choose("buzzer", "start")
            evening.until(lambda: evening.view.can_pause)
        expect(host.locator(".scores li")).to_have_count(2)
        shot(host, "kit-scores")
        with party.pads():
            buzzes(at_the_buzzers(evening), BLUE)
        expect(host.locator(".secret strong")).to_have_text(evening.view.secret.answer)
        shot(host, "kit-card")
        tap(host, "Right")
        eventually(lambda: evening.game.points == (0, 1))
