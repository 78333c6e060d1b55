"""The menus of everyone whom the table knows: pictures, merging and deleting."""

from collections.abc import Callable, Iterator
from functools import partial

from partytable.table.menus import are_you_sure, open_menu, submenu
from partytable.table.room import Room
from partytable.table.saved.people import ANIMALS
from partytable.table.scene import Choice, choice
from partytable.table.screens.phone import phone_choice
from partytable.table.views.evening import Page
from partytable.text import Text


def people_choice(room: Room) -> Iterator[Choice]:
    if room.saved.people.by_id:
        page = Page(Text("People"))
        everyone = partial(_people, room, partial(_open_person, room))
        yield submenu(room, "people", page, everyone, Text("Everyone who has played here."))


def picture_choice(room: Room, now: str, change: Callable[[str], None]) -> Choice:
    def pick(picture: str) -> None:
        change(picture)
        room.scenes.pop()

    options = [choice(key, name, partial(pick, key), icon=key) for key, name in ANIMALS.items()]
    edit = partial(open_menu, room, Page(Text("Picture")), lambda: options)
    return choice("picture", Text("Picture"), edit, icon=now)


def _people(room: Room, then: Callable[[str], None], besides: str = "") -> Iterator[Choice]:
    people = room.saved.people
    for who in people.newest_first():
        if who != besides:
            person = people.by_id[who]
            yield choice(f"person-{who}", person.name, partial(then, who), icon=person.picture)


def _open_person(room: Room, who: str) -> None:
    page = Page(room.saved.people.by_id[who].name, (Text("A phone can type another name."),))
    open_menu(room, page, partial(_one_person, room, who))


def _one_person(room: Room, who: str) -> Iterator[Choice]:
    people, menu = room.saved.people.by_id, room.scenes.top
    if who not in people:  # a phone has deleted them
        return

    def strike(heir: str | None) -> None:
        room.forget(who, heir)
        room.scenes.back_to(menu)
        room.scenes.pop()

    def merge_into(heir: str) -> None:
        question = Text("Is {name} really {other}?", name=name, other=people[heir].name)
        result = Text("{other} gets all wins and records.", other=people[heir].name)
        are_you_sure(room, question, Text("Merge them"), partial(strike, heir), result)

    name = people[who].name
    yield picture_choice(room, people[who].picture, lambda new: room.seating.edit(who, picture=new))
    yield phone_choice(room)
    if len(people) > 1:
        page, others = Page(Text("The same person as…")), partial(_people, room, merge_into, who)
        yield submenu(room, "merge", page, others, Text("For somebody who is here twice."))
    question, loss = Text("Delete {name}?", name=name), Text("Their wins and records go too.")
    delete = partial(are_you_sure, room, question, Text("Delete"), partial(strike, None), loss)
    yield choice("delete", Text("Delete"), delete, help=loss)
