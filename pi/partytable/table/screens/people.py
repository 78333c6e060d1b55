"""The menus of everyone whom the table knows: pictures, merging and deleting."""

from collections.abc import Callable, Iterator
from functools import partial

from partytable.table.menus import MenuScene, Submenu, close, confirmation, open_menu, submenu
from partytable.table.room import Room
from partytable.table.saved.people import ANIMALS
from partytable.table.scene import Choice, choice
from partytable.table.screens.phone import phone_choice
from partytable.table.views.evening import Page
from partytable.text import Text

ON_A_PAGE = 20


def people_choice(room: Room) -> Iterator[Choice]:
    if room.saved.people.by_id:
        page = Page(Text("People"))
        everyone = partial(_people, room, partial(_person_menu, room))
        yield submenu(room, "people", page, everyone, Text("Everyone who has played here."))


def picture_choice(room: Room, now: str, change: Callable[[str], None]) -> Choice:
    def pick(picture: str) -> None:
        change(picture)
        room.scenes.pop()

    options = [choice(key, name, partial(pick, key), icon=key) for key, name in ANIMALS.items()]
    edit = partial(open_menu, room, Page(Text("Picture")), lambda: options)
    return choice("picture", Text("Picture"), edit, icon=now)


class PersonMenu(MenuScene):
    """It closes when anybody is merged or deleted, since it may be about them."""


def merge_and_delete(room: Room, who: str) -> Iterator[Choice]:
    people = room.saved.people.by_id
    name = people[who].name

    def forget(heir: str | None) -> None:
        close(room, PersonMenu)
        room.forget(who, heir)

    def merge_into(heir: str) -> Submenu:
        other = room.saved.people.by_id[heir].name
        question = Text("Is {name} really {other}?", name=name, other=other)
        result = Text("{other} gets all wins and records.", other=other)
        merge = partial(forget, heir)
        return confirmation(room, question, Text("Merge them"), merge, result, local=True)

    if len(people) > 1:
        page, others = Page(Text("The same person as…")), partial(_people, room, merge_into, who)
        yield submenu(room, "merge", page, others, Text("For somebody who is here twice."))
    question, loss = Text("Delete {name}?", name=name), Text("Their wins and records go too.")
    delete = confirmation(room, question, Text("Delete"), partial(forget, None), loss, local=True)
    yield delete.choice("delete", Text("Delete"), help=loss)


def _people(
    room: Room, menu: Callable[[str], Submenu], besides: str = "", start: int = 0
) -> Iterator[Choice]:
    """The latest guests, and a way to those before them."""
    people = room.saved.people
    rest = [who for who in people.newest_first() if who != besides][start:]
    for who in rest[:ON_A_PAGE]:
        person = people.by_id[who]
        yield menu(who).choice(f"person-{who}", person.name, icon=person.picture)
    if len(rest) > ON_A_PAGE:
        earlier = partial(_people, room, menu, besides, start + ON_A_PAGE)
        yield submenu(room, "earlier", Page(Text("Earlier guests")), earlier)


def _person_menu(room: Room, who: str) -> Submenu:
    def choices() -> Iterator[Choice]:
        if person := room.saved.people.by_id.get(who):
            yield picture_choice(
                room, person.picture, lambda new: room.seating.edit(who, picture=new)
            )
            yield phone_choice(room)
            yield from merge_and_delete(room, who)

    page = Page(room.saved.people.by_id[who].name, (Text("A phone can type another name."),))
    return Submenu(room, page, choices, scene=PersonMenu)
