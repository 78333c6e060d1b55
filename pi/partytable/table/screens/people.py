"""The menus of everyone whom the table knows: pictures, merging and deleting."""

from collections.abc import Callable, Iterator
from functools import partial

from partytable.table.menus import MenuScene, Submenu, confirmation, finish, submenu
from partytable.table.room import Room
from partytable.table.saved.people import ANIMALS
from partytable.table.scene import Choice, choice
from partytable.table.screens.phone import phone_choice
from partytable.table.views.evening import Page
from partytable.text import Text


def people_choice(room: Room) -> Iterator[Choice]:
    if room.saved.people.by_id:
        page = Page(Text("People"))
        everyone = partial(_people, room, partial(_person_menu, room))
        yield submenu(room, "people", page, everyone, Text("Everyone who has played here."))


def picture_choice(room: Room, now: str, change: Callable[[str], None]) -> Choice:
    def choices() -> Iterator[Choice]:
        for key, name in ANIMALS.items():
            yield choice(key, name, finish(room, change, key), icon=key)

    page = Page(Text("Picture"))
    return Submenu(room, page, choices, start=now).choice("picture", page.title, icon=now)


class PersonMenu(MenuScene):
    """It closes when anybody is merged or deleted, since it may be about them."""


def merge_and_delete(room: Room, who: str) -> Iterator[Choice]:
    people = room.saved.people.by_id
    name = people[who].name

    def forget(heir: str | None) -> None:
        room.scenes.close(PersonMenu)
        room.forget(who, heir)

    def merge_into(heir: str) -> Submenu:
        other = room.saved.people.by_id[heir].name
        question = Text("Is {name} really {other}?", name=name, other=other)
        result = Text("{other} gets all wins and records.", other=other)
        merge = partial(forget, heir)
        return confirmation(room, question, Text("Merge them"), merge, result, local=True)

    if len(people) > 1 and not people[who].team:
        page, others = Page(Text("The same person as…")), partial(_people, room, merge_into, who)
        yield submenu(room, "merge", page, others, Text("For somebody who is here twice."))
    question, loss = Text("Delete {name}?", name=name), Text("Their wins and records go too.")
    delete = confirmation(room, question, Text("Delete"), partial(forget, None), loss, local=True)
    yield delete.choice("delete", Text("Delete"), help=loss)


def _people(room: Room, menu: Callable[[str], Submenu], besides: str = "") -> Iterator[Choice]:
    people = room.saved.people
    for who in people.newest_first():
        if who != besides:
            person = people.by_id[who]
            yield menu(who).choice(f"person-{who}", person.name, icon=person.picture)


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
