"""A party with nothing but phones: Chromium behind poor Wi-Fi, and the table on the real clock."""

import re
import time
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from partytable import plugins
from partytable.decks.card import Card, Pack
from partytable.games.gremlins.views import GremlinsTable
from partytable.kit.views import Buzzing
from partytable.rules.gelt import pieces
from partytable.signals.events import MS
from partytable.store.database import Store
from partytable.table.messages import Change
from partytable.table.views.evening import Ready, Results
from tests.remote.browser import RunningTable, expect, shot, tap
from tests.remote.phones import PATIENCE, eventually
from tests.remote.proxy import DelayingProxy
from tests.store.samples import add_cards
from tests.table.phones import crowded, quiet

pytestmark = pytest.mark.browser

UPRIGHT, SIDEWAYS = {"width": 390, "height": 720}, {"width": 720, "height": 340}
QUIZ = Pack(
    "Short quiz",
    (
        Card(None, "Which city stands on two continents?", "Istanbul"),
        Card(None, "Which of these is fried?", "Latke", ("Gelt", "Latke", "Challah", "Kugel")),
    ),
)


class Guest:
    def __init__(self, table, phones, stack, name):
        self.table, self.name = table, name
        self.wifi = stack.enter_context(closing(DelayingProxy(table.code, quiet)))
        self.page = phones.open(self.wifi.url)
        self.pad = self.page.locator("#pad")

    def join(self):
        self.page.get_by_label("Your name").fill(self.name)
        tap(self.page, "Play")
        expect(self.pad).to_contain_text(self.name)
        self.seat = int(self.pad.get_attribute("data-seat"))
        self.wifi.delay = crowded

    def slap(self):
        size = self.page.viewport_size
        self.page.touchscreen.tap(size["width"] / 2, size["height"] - 30)

    def choose(self, *labels):
        for label in labels:
            state = self.table.view.state
            self.page.get_by_role("button", name=re.compile(f"^{label}")).tap()
            eventually(lambda state=state: self.table.view.state != state)

    def take_any_button(self):
        """The last, since that is Right and not Wrong. It may be gone by the time it is tapped."""
        buttons = self.page.locator(".own .options button:enabled, .own .verdict button:enabled")
        script = (
            "(all) => all.filter((b) => b.checkVisibility() && !b.matches('.back')).pop()?.click()"
        )
        buttons.evaluate_all(script)

    def pictures(self, name):
        for way, size in (("sideways", SIDEWAYS), ("upright", UPRIGHT)):
            self.page.set_viewport_size(size)
            shot(self.page, f"pad-{name}-{way}")


@pytest.fixture
def short_games(monkeypatch):
    """The shipped games, with smaller deals."""
    games = plugins.installed()
    gremlins = {"decks": [["g1", "g2", "sunrise"], ["g1", "g2"]]}
    for key, deal in {"gremlins": gremlins, "dreidel": {"rounds": 2}}.items():
        short = replace(games[key], deal=lambda *_, deal=deal: deal)
        monkeypatch.setitem(games, key, short)
    monkeypatch.setitem(pieces.ROUNDS_BY_NIGHTS, 8, (1,))


@pytest.fixture
def table(home):
    with Store.open(home) as store:
        add_cards(store, QUIZ.name, QUIZ.cards)
    with closing(RunningTable(home, settings={"hints": True})) as table:
        yield table


@pytest.fixture
def guests(table, phones):
    with ExitStack() as stack:
        yield [Guest(table, phones, stack, name) for name in ("Ana", "Ben")]


def start(table, guests, title):
    guests[0].choose(title, "Start")
    while not table.view.can_pause:
        if isinstance(table.view.screen, Ready):
            for guest in guests:
                guest.slap()
        else:  # the lessons
            guests[0].page.locator(".bar .gold").evaluate_all("(all) => all[0]?.click()")
        time.sleep(0.3)


def play(table, guests, until=lambda view: isinstance(view.screen, Results) and view.screen.final):
    """Each guest does whatever their phone asks."""
    give_up, slapped = time.monotonic() + PATIENCE, None
    while not until(view := table.view):
        assert time.monotonic() < give_up, view
        menu = view.menu
        if isinstance(view.screen, GremlinsTable):
            if any(spot.glowing for spot in view.screen.spots) and slapped != view.stamp:
                slapped = view.stamp
                time.sleep(0.3)
                guests[0].slap()
        elif view.can_pause:
            for guest in guests:
                if view.phones.private or (menu and menu.gesture == "choose") or view.secret:
                    guest.take_any_button()
                if menu and menu.gesture != "choose" and guest.seat in view.lit:
                    if view.phones.private or slapped == view.state:
                        continue
                    slapped = view.state
                    time.sleep(0.3)
                    guest.pad.tap() if menu.gesture == "slap" else guest.pad.click(delay=1200)
        time.sleep(0.1)
    return view


def back_to_the_games(table, guests):
    eventually(lambda: "scene" in table.view.offers)
    guests[0].choose("Lobby", "Choose a game")


def test_phones_alone_play_all_four_games_through_a_lost_network_and_a_restart(
    short_games, table, guests, home
):
    ana, ben = guests
    ana.pictures("joining")
    for guest in guests:
        guest.join()
    ben.pictures("lobby")
    ana.choose("Choose a game")
    ana.pictures("menu")

    start(table, guests, "Gremlins")
    play(table, guests)
    back_to_the_games(table, guests)

    start(table, guests, "Gelt Galore")
    play(table, guests, until=lambda view: view.secret)
    ben.wifi.dropped = True
    eventually(lambda: any("No phone: Ben" in notice.text for notice in table.view.notices))
    expect(ben.page.get_by_role("status")).to_have_text("Reconnecting…")
    ben.wifi.dropped = False
    eventually(lambda: not table.view.notices)
    play(table, guests)
    back_to_the_games(table, guests)

    start(table, guests, "Quiz Night")
    play(table, guests, until=lambda view: view.phones.private)
    expect(ben.page.locator(".private button").first).to_be_visible()
    ben.pictures("private")
    play(table, guests)
    back_to_the_games(table, guests)

    start(table, guests, "Dreidel")
    ana.choose("Pause")
    table.restart()
    ben.page.reload()
    eventually(lambda: len(table.view.phones.seats) == 2 and not table.view.notices)
    for guest in guests:
        expect(guest.pad).to_have_attribute("data-seat", str(guest.seat))
    ana.choose("Carry on with it")
    play(table, guests)

    with Store.open(home) as store:
        eventually(lambda: all(game.summary for game in store.games()))
        results = [game.result for game in store.games()]
    assert [each.game for each in results] == ["dreidel", "quiz", "gelt", "gremlins"]
    assert all(each.finished for each in results)


def test_the_first_touch_beats_the_better_wifi(table, guests):
    ana, ben = guests
    for guest in guests:
        guest.join()
        guest.wifi.delay = quiet
    ana.choose("Choose a game")
    start(table, guests, "Quiz Night")
    eventually(lambda: isinstance(getattr(table.view.screen, "crowd", None), Buzzing))
    for guest in guests:
        expect(guest.pad).to_contain_text("Slap to answer")
    ana.pictures("race")

    ana.wifi.delay = lambda rng: 120 * MS
    touch = """async (at) => {
        await new Promise((resolve) => setTimeout(resolve, at - Date.now()));
        for (const type of ["pointerdown", "pointerup"]) pad.dispatchEvent(new PointerEvent(type));
    }"""
    soon = time.time() * 1000 + 300
    for guest, at in ((ana, soon), (ben, soon + 60)):
        guest.page.evaluate(f"(at) => void ({touch})(at)", at)
    race = eventually(lambda: (race := table.view.screen.race) and race.slaps[1:] and race)
    assert [slap.seat for slap in race.slaps] == [ana.seat, ben.seat] and not race.dead_heat
    ben.pictures("dark")


def test_a_slap_takes_a_seat_and_the_pad_keeps_still_in_its_guests_language(table, guests):
    ana, ben = guests
    ana.pad.tap()
    expect(ana.pad).to_have_attribute("data-seat", "0")
    ana.page.get_by_role("button", name="options").tap()
    ana.page.get_by_role("dialog").get_by_role("combobox").select_option(label="עברית")
    tap(ana.page, "Done")
    expect(ana.pad).to_contain_text("זה הלחצן שלך")
    ana.pictures("hebrew")
    assert ana.pad.bounding_box()["height"] > 0.7 * UPRIGHT["height"]

    finger = ana.page.context.new_cdp_session(ana.page)
    where = {"x": 195, "y": 500, "gestureSourceType": "touch"}
    finger.send("Input.synthesizePinchGesture", where | {"scaleFactor": 2})
    finger.send("Input.synthesizeScrollGesture", where | {"yDistance": -200})
    finger.send("Input.synthesizeTapGesture", where | {"tapCount": 2})
    ana.pad.dblclick()
    moved = "[visualViewport.scale, visualViewport.pageTop, main.scrollTop, `${getSelection()}`]"
    assert ana.page.evaluate(moved) == [1, 0, 0, ""]
    eventually(lambda: not table.box.loop._session._table.room.pads.down)

    table.box.loop.order(Change("language", "en", "he")).result()
    expect(ben.pad).to_contain_text("חבטו")
    ben.pictures("hebrew-joining")
    ben.slap()
    ana.page.locator(".bar .gold, .own .explained").first.tap()
    expect(ana.page.locator(".own .explained").first).to_be_enabled()
    ana.pictures("hebrew-menu")
