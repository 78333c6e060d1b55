"""Evenings at the real table, which between them visit every screen. Nothing here makes a view."""

from collections import deque

from partytable import plugins
from partytable.signals.events import MS, SECOND, ReaderState
from partytable.table.bots import SKILLS
from partytable.table.layout import Hardware
from partytable.table.messages import Change, PhoneState, Shortcut, Trouble
from partytable.table.network import Hotspot, WifiState
from partytable.table.saved.snapshot import Snapshot
from partytable.table.screens.lobby import IDLE
from partytable.table.views.evening import HowTo, Page
from partytable.text import Text
from tests.table.evening import BLUE, RED, Evening
from tools.gallery.usb import usb_tour

NAMES = (
    "Great-Aunt Wilhelmina II",
    "סבתא רבקה בת 92",
    "Zoë 🎉👩‍👩‍👧",
    "WWWWWWWWWWWWWWWWWWWWWWWW",
    "Даша",
    "Νίκος",
    "ليلى",
    "Nguyễn Thị Ánh",
)
APPLIANCE = Hardware(can_power_off=True, can_change_network=True, can_open_console=True)
LAPTOP = Hardware(pads=(), keys=tuple("ALVUQPZM"), can_exit=True)
HOTSPOT = Hotspot("Party Table 4F2A", "latke-spin-4827")
ADDRESS = "http://192.168.1.23:8080/#"
_LEADS_NOWHERE_NEW = {"back", "start", "resume", "undo", "yes", "exit", "lessons"}


class Tour:
    """Notes every view of the evenings that it begins."""

    def __init__(self, language):
        self.language = language
        self.timelines = []

    def watch(self, evening):
        self.timelines.append(views := [(evening.now, evening.view)])
        evening.watchers.append(lambda view: views.append((evening.now, view)))
        return evening

    def evening(self, hardware=APPLIANCE, snapshot=None, **settings):
        snapshot = snapshot or Snapshot(packs=plugins.shipped_packs())
        return self.watch(Evening(1, snapshot, hardware, language=self.language, **settings))

    def game(self, key, players, crowded=False, **settings):
        """A `crowded` one has awkward names, and a notice that stays."""
        table = self.evening(**settings)
        for seat in range(players):
            table.tap(seat)
            if crowded:
                assert not table.order(
                    Change("rename", table.view.seat(seat).name, NAMES[seat], seat)
                ).refusal
        if crowded:
            words = Text("The power supply is too weak. Use the official one.")
            table.send(Trouble(table.now, "power", words))
            table.wait(5 * SECOND)
        table.hold(0)
        table.choose(key)
        table.wait(SECOND)
        table.choose("start")
        for seat in range(players):
            table.guests.add(seat, SKILLS["steady" if seat % 2 else "sharp"])
        table.guests.see(table.view, table.now)
        return table


def _topic(view):
    """What tells one menu from another, whoever it is about."""
    page = next((option.value for option in view.menu.options if option.key == "next-page"), "")
    return getattr(view.screen.title, "message", None) or view.menu.options[0].key, page


def _every_menu(begin):
    """Chooses each option of each menu, on a fresh table every time."""
    paths, seen = deque([()]), set()
    while paths:
        table = begin()
        table.choose(*(path := paths.popleft()))
        table.wait(SECOND)
        view = table.view
        is_a_menu = isinstance(view.screen, Page) and view.menu and view.menu.gesture == "choose"
        if is_a_menu and _topic(view) not in seen:
            seen.add(_topic(view))
            first_seat = next((o for o in view.menu.options if o.seat is not None), None)
            options = [o for o in view.menu.options if o.seat is None or o is first_seat]
            paths.extend((*path, o.key) for o in options if o.key not in _LEADS_NOWHERE_NEW)


def menus(tour):
    def begin():
        table = tour.evening()
        table.plug_in_dreidel()
        table.send(ReaderState(table.now, "ready"))
        return table.seat(RED, BLUE, 2)

    _every_menu(begin)


def pauses(tour):
    for key in plugins.installed():

        def begin(key=key):
            table = tour.evening().start(key, RED, BLUE, 2)
            table.wait(4 * SECOND)
            table.pause()
            return table

        _every_menu(begin)


def first_party(tour):
    """Guests whom the table has never met, and so the lessons."""
    for key in plugins.installed():
        table = tour.evening(snapshot=Snapshot({"people": {}}, plugins.shipped_packs()))
        table.wait(SECOND)
        table.start(key, *range(4))
        table.wait(120 * SECOND, lambda table=table: not isinstance(table.screen, HowTo))
        table.wait(10 * SECOND)


def laptop(tour):
    table = tour.evening(LAPTOP)
    table.wait(IDLE + 5 * SECOND)
    table.tap(RED)
    table.tap(RED)
    table.wait(SECOND)
    table.hold(RED)
    table.choose("gremlins", "start")
    table.wait(12 * SECOND)
    table.send(Shortcut(table.now, "escape"))


def phones(tour):
    table = tour.evening().seat(RED)
    table.choose("table", "phone")
    for news in (
        lambda: PhoneState(table.now, on=True),
        lambda: PhoneState(table.now, True, ADDRESS + "Zm9vYmFyYmF6cXV4"),
        lambda: WifiState(table.now, HOTSPOT),
    ):
        table.send(news())
        table.wait(5 * SECOND)


def _to_the_end(table):
    table.play_to_results()
    table.wait(8 * SECOND)
    return table


def gremlins(tour):
    table = _to_the_end(tour.game("gremlins", 4, best_of=3))
    again = tour.watch(table.after_a_power_cut())
    again.wait(2 * SECOND)


def gremlins_crowded(tour):
    _to_the_end(tour.game("gremlins", 8, crowded=True, all_at_once=True))
    tour.game("gremlins", 5, crowded=True).wait(90 * SECOND)
    tour.game("gremlins", 8, crowded=True, all_at_once=False).wait(10 * SECOND)


def real_deck(tour):
    table = tour.evening(deck="real").start("gremlins", *range(4))
    table.wait(5 * SECOND)
    for seat in range(3):
        table.press(seat + 1, after=seat * 7 * MS)
    table.wait(8 * SECOND)
    table.hold(RED)
    table.wait(2 * SECOND)


def gelt(tour):
    table = _to_the_end(tour.game("gelt", 4))
    table.guests.by_seat.clear()
    table.choose("lobby")
    table.hold(RED)
    table.choose("table", "fame")
    table.wait(2 * SECOND)
    table.tap(RED)
    table.choose("season")
    table.wait(2 * SECOND)
    later = tour.watch(table.after_a_power_cut())
    later.wait(IDLE + 12 * SECOND)
    tour.game("gelt", 2, spinner="die", cards="real").wait(60 * SECOND)


def gelt_variants(tour):
    for variant in ("treats", "presents"):
        _to_the_end(tour.game("gelt", 3, variant=variant, nights=4, party=True))
    table = tour.evening()
    table.tap(RED)
    table.order(Change("little_one", False, True, RED))
    table.start("gelt", BLUE)
    for seat in (RED, BLUE):
        table.guests.add(seat, SKILLS["steady"])
    table.guests.see(table.view, table.now)
    table.wait(200 * SECOND)


def gelt_crowded(tour):
    _to_the_end(tour.game("gelt", 8, crowded=True, party=True, nights=4))


def quiz(tour):
    _to_the_end(tour.game("quiz", 4, quiz_length=10))
    tour.game("quiz", 2, pen_and_paper=True).wait(120 * SECOND)
    table = tour.evening(pen_and_paper=True).seat(RED, BLUE)
    table.choose("quiz", "lessons")
    table.wait(10 * SECOND)
    tour.game("quiz", 3, quiz_cards="real").wait(30 * SECOND)
    table = tour.game("quiz", 3, quizmaster=True)
    table.until(lambda: table.screen.step == "answering", seconds=600)
    table.until(lambda: table.screen.step == "open")
    for button in ("clock", "break"):
        assert not table.by_phone("game", button)
        table.wait(5 * SECOND)


def quiz_crowded(tour):
    _to_the_end(tour.game("quiz", 8, crowded=True))


def dreidel(tour):
    _to_the_end(tour.game("dreidel", 4))
    tour.game("dreidel", 2, spinner="die").wait(30 * SECOND)
    table = tour.evening()
    table.tap(RED)
    table.order(Change("little_one", False, True, RED))
    table.start("dreidel", RED, BLUE, first=RED).wait(20 * SECOND)


def dreidel_crowded(tour):
    tour.game("dreidel", 8, crowded=True).wait(90 * SECOND)


def teams_crowded(tour):
    table = tour.evening().seat(RED)
    everyone = ", ".join((*NAMES, *(f"Cousin {n}" for n in range(1, 20)), "+3"))
    assert not table.order(Change("members", None, everyone)).refusal
    assert not table.by_phone("teams", "deal", "8")
    table.wait(5 * SECOND)


TOURS = {
    "first": first_party,
    "menu": menus,
    "pause": pauses,
    "phone": phones,
    "gremlins": gremlins,
    "real-deck": real_deck,
    "gelt": gelt,
    "gelt-variant": gelt_variants,
    "quiz": quiz,
    "dreidel": dreidel,
    "laptop": laptop,
    "usb": usb_tour,
    "gremlins-crowded": gremlins_crowded,
    "gelt-crowded": gelt_crowded,
    "quiz-crowded": quiz_crowded,
    "dreidel-crowded": dreidel_crowded,
    "teams-crowded": teams_crowded,
}
