"""The menus of seats and of known people: names, pictures, helps, bots, merging and deleting."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from partytable.signals.events import Scan
from partytable.table.inputs import naming
from partytable.table.layout import SEATS
from partytable.table.menus import (
    MenuScene,
    Submenu,
    cached,
    confirmation,
    finish,
    opening,
    setting_choices,
)
from partytable.table.messages import BACKSPACE, Change
from partytable.table.room import Room
from partytable.table.saved.people import ANIMALS
from partytable.table.scene import Ask, Choice, Scene, Signal, choice
from partytable.table.screens.phone import phone_choice
from partytable.table.screens.teams import teams_choice
from partytable.table.settings import HEAD_START, LITTLE_ONE, LONGEST_NAME, Setting
from partytable.table.views.evening import Page
from partytable.table.views.view import Screen, Strength
from partytable.text import Joined, Text

RENAME_BY_PHONE = Text("A phone can type another name.")
STRENGTHS: dict[Strength, tuple[Text, Text]] = {
    "sleepy": (Text("Sleepy"), Text("Slow and forgetful: a child can beat it.")),
    "steady": (Text("Steady"), Text("About as good as a guest with a drink in one hand.")),
    "sharp": (Text("Sharp"), Text("Quick and well read.")),
}


def players_choice(room: Room) -> Choice:
    page = Page(Text("Players and bots"))
    help = Text("Teams, Little ones, head starts, pictures and bots.")
    menu = Submenu(room, page, partial(_everyone, room), stays=True)
    return menu.choice("players", value=str(len(room.seats)), help=help)


def add_bot(room: Room, strength: Strength) -> None:
    """Bots take seats without a pad first, and the last of the others, to leave room for guests.

    With a button for each Location it is the other way round, or no guest could slap their piles.
    """
    purist = room.devices.hardware.buttons_per_seat > 1
    free = [seat for seat in range(SEATS) if seat not in room.seats]
    if free:
        best = max(free, key=lambda seat: ((seat in room.wired) == purist, seat))
        room.seating.join(best, strength)


def _everyone(room: Room) -> Iterator[Choice]:
    yield from (seat_choice(seat_menu(room, number), number) for number in sorted(room.seats))
    if len(room.seats) < SEATS:
        yield Submenu(room, Page(Text("Add a bot")), partial(_strengths, room)).choice("add-bot")
    yield teams_choice(room)
    yield from _people_choice(room)


def seat_choice(menu: Submenu, number: int, standing: str = "") -> Choice:
    room, seat = menu.room, menu.room.seats[number]
    strength = STRENGTHS[seat.bot][0] if seat.bot else ""
    summary = Joined(", ", (standing, strength, *badges(room, number)))
    return menu.choice(f"seat-{number}", seat.name, value=summary, seat=number)


def badges(room: Room, seat: int) -> Iterator[str]:
    """The helps that a seat has."""
    for setting in room.catalogue.seat_settings.values():
        value = room.option(seat, setting)
        if setting.badge and value != setting.default:
            yield setting.badge(value)


def _strengths(room: Room) -> Iterator[Choice]:
    for strength, (label, words) in STRENGTHS.items():
        yield choice(strength, label, finish(room, add_bot, room, strength), help=words)


def seat_menu(room: Room, number: int) -> Submenu:
    def choices() -> Iterator[Choice]:
        if number in room.seats:
            options = list(seat_options(room, number, room.catalogue.seat_settings.values()))
            yield from options[:2]
            yield from _identity_choices(room, number)
            leave = finish(room, room.seating.unseat, number)
            yield choice("leave", Text("Leave the table"), leave)
            yield from options[2:]

    return Submenu(room, Page(Text("This seat"), seats=(number,)), choices)


def _identity_choices(room: Room, number: int) -> Iterator[Choice]:
    seat, seating = room.seats[number], room.seating

    def others() -> Iterator[Choice]:
        for n, (who, person) in enumerate(seating.candidates(number)):
            then = finish(room, seating.become, number, who, person)
            new = "" if who else Text("New")
            yield choice(f"person-{who or n}", person.name, then, value=new, icon=person.picture)

    if room.devices.hardware.keys:
        yield choice("name", Text("Type a name"), opening(NameEntry, room, number))
    if not seat.bot:
        yield Submenu(room, Page(Text("Somebody else")), others).choice("who")
        yield _picture_choice(room, seat.picture, partial(seating.person_at, number))


def seat_options(room: Room, number: int, settings: Iterable[Setting[Any]]) -> Iterator[Choice]:
    for setting in settings:
        if setting is HEAD_START and room.option(number, LITTLE_ONE):
            continue  # theirs finds its own level
        value = room.option(number, setting)
        yield from setting_choices(room, setting, value, partial(room.set_option, number, setting))


def _people_choice(room: Room) -> Iterator[Choice]:
    if room.saved.people.by_id:
        page = Page(Text("People"))
        everyone = _people(room, partial(_person_menu, room))
        yield Submenu(room, page, everyone).choice(
            "people", help=Text("Everyone who has played here.")
        )


def _picture_choice(room: Room, now: str, who: Callable[[], str]) -> Choice:
    """``who`` gives the person's id. Asking for a newcomer's stores them, so that has to wait."""

    def choices() -> Iterator[Choice]:
        for key, name in ANIMALS.items():
            paint = finish(room, lambda new: room.seating.edit(who(), picture=new), key)
            yield choice(key, name, paint, icon=key)

    return Submenu(room, Page(Text("Picture")), choices, start=now).choice("picture", icon=now)


class PersonMenu(MenuScene):
    """It closes when anybody is merged or deleted, since it may be about them."""


def merge_and_delete(room: Room, who: str) -> Iterator[Choice]:
    people = room.saved.people.by_id
    name = people[who].name

    def forget(into: str | None) -> None:
        room.scenes.close(PersonMenu)
        room.forget(who, into)

    def merge_into(into: str, other: str) -> Submenu:
        question = Text("Is {name} really {other}?", name=name, other=other)
        result = Text("{other} gets all wins and records.", other=other)
        merge = partial(forget, into)
        return confirmation(room, question, Text("Merge them"), merge, result, local=True)

    if len(people) > 1 and not people[who].team:
        page, others = Page(Text("The same person as…")), _people(room, merge_into, who)
        yield Submenu(room, page, others).choice(
            "merge", help=Text("For somebody who is here twice.")
        )
    question, loss = Text("Delete {name}?", name=name), Text("Their wins and records go too.")
    delete = confirmation(room, question, Text("Delete"), partial(forget, None), loss, local=True)
    yield delete.choice("delete", Text("Delete"), help=loss)


def _people(
    room: Room, menu: Callable[[str, str], Submenu], besides: str = ""
) -> Callable[[], list[Choice]]:
    """``menu`` gets each person's id and name."""
    people = room.saved.people

    def choices() -> Iterator[Choice]:
        for who in people.newest_first():
            if who != besides:
                person = people.by_id[who]
                name = person.name
                yield menu(who, name).choice(f"person-{who}", name, icon=person.picture)

    return cached(choices, lambda: people.by_id)


def _person_menu(room: Room, who: str, name: str) -> Submenu:
    def choices() -> Iterator[Choice]:
        if person := room.saved.people.by_id.get(who):
            yield _picture_choice(room, person.picture, lambda: who)
            yield phone_choice(room)
            yield from merge_and_delete(room, who)

    return Submenu(room, Page(name, (RENAME_BY_PHONE,)), choices, scene=PersonMenu)


class NameEntry(Scene):
    """At a laptop, a guest's name is typed. While it is up, no key is a pad."""

    def __init__(self, room: Room, seat: int, text: str = "") -> None:
        super().__init__(room)
        self._seat, self._text = seat, text

    def screen(self) -> Screen:
        return Page(Text("Who sits here?"), seats=(self._seat,), typed=self._name)

    @property
    def _name(self) -> str:
        return self._text[:1].upper() + self._text[1:]

    def ask(self) -> Ask:
        help = Text("Type the name, then press Enter.")
        done = choice("done", Text("Done"), self._save, help=help)
        return Ask("", (done, choice("back", Text("Back"), self.escape)))

    def typed(self, text: str, is_a_pad: bool) -> bool:
        longer = (self._text + text).lstrip()[:LONGEST_NAME]
        self._text = self._text[:-1] if text == BACKSPACE else longer
        return True

    def signal(self, signal: Signal) -> bool:
        if isinstance(signal, Scan):  # those letters were a card reader's
            self.escape()
        return False

    def _save(self) -> None:
        room, seat = self.room, self._seat
        if self._text and seat in room.seats:
            naming.change_seat(room, seat, Change("name", room.name(seat), self._name))
        finish(room, room.scenes.pop)()
