"""Names, spoken forms and pictures, as a phone sends them."""

import unicodedata

from partytable.table.layout import SEATS
from partytable.table.messages import Change, Refused
from partytable.table.room import Room
from partytable.table.saved.people import ANIMALS
from partytable.table.settings import LONGEST_NAME
from partytable.table.views.view import usual_name
from partytable.text import Listed, Text
from partytable.text.letters import clusters

PERSONAL = ("name", "rename", "spoken", "picture")
"""At a seat, ``name`` says who sits there, and ``rename`` gives that person another name."""
_FIELDS = {"name": "name", "rename": "name", "spoken": "spoken", "picture": "picture"}
LONGEST_SPOKEN = 60
MOST_CODE_POINTS = 400
"""What the store takes. One letter can carry any number of accents."""
TURNS_TEXT_ROUND = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
"""These would reach beyond a name, into the sentence around it."""


def change_seat(room: Room, number: int, change: Change) -> None:
    seat, seating = room.seats[number], room.seating
    if seat.bot and change.name != "name":
        raise Refused(Text("There is no such setting."))
    value = _usable(change)
    change.expect(getattr(seat, _FIELDS[change.name]))
    if change.name != "name":
        change_person(room, seating.person_at(number), change)
    elif seat.bot:
        check_free(room, value, number, "")
        seating.name_bot(number, value)
    else:
        other = seating.seat_named(value)
        if other is None or room.is_bot(other):
            check_free(room, value, number, room.saved.people.named(value) or "")
        seating.identify(number, value)
        if other not in (None, number):
            swapped = Listed((room.name(number), seat.name))
            room.say(Text("{names} have changed places.", names=swapped))


def change_person(room: Room, who: str, change: Change) -> None:
    known(room, who)
    if change.name not in PERSONAL:
        raise Refused(Text("There is no such setting."))
    value, field = _usable(change), _FIELDS[change.name]
    if field == "name":
        check_free(room, value, room.seating.seat_of(who), who)
    change.expect(getattr(room.saved.people.by_id[who], field))
    room.seating.edit(who, **{"typed_name" if field == "name" else field: value})


def known(room: Room, who: str) -> None:
    if who not in room.saved.people.by_id:
        raise Refused(Text("The table no longer knows that person."))


def check_free(room: Room, name: str, seat: int | None, who: str) -> None:
    """The screen tells guests apart by name."""
    taken = [room.name(each) for each in room.seats if each != seat]
    taken += [usual_name(each, bot=True) for each in range(SEATS) if each != seat]
    taken += [each.key for other, each in room.saved.people.by_id.items() if other != who]
    if name.casefold() in (each.casefold() for each in taken):
        raise Refused(Text("Somebody else has that name. Add an initial."))


def _usable(change: Change) -> str:
    if not isinstance(change.value, str):
        raise Refused(Text("A name must be text."))
    if change.name != "picture":
        return tidy(change.value, LONGEST_SPOKEN if change.name == "spoken" else LONGEST_NAME)
    if change.value not in ANIMALS:
        raise Refused(Text("There is no such picture."))
    return change.value


def tidy(typed: str, longest: int = LONGEST_NAME) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    kept = (c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs"))
    name = "".join(c for c in kept if c not in TURNS_TEXT_ROUND).strip()
    if len(name) > MOST_CODE_POINTS or len(clusters(name)) > longest:
        raise Refused(Text("A name can have {most} characters at most.", most=longest))
    return name if any(unicodedata.category(c) not in ("Cf", "Zs") for c in name) else ""
