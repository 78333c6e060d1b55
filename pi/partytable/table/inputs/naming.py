"""Names, spoken forms and pictures, as a phone sends them."""

import re
import unicodedata

from partytable.table.layout import SEATS
from partytable.table.messages import Change, Refused
from partytable.table.room import Room
from partytable.table.saved.people import ANIMALS, Team
from partytable.table.screens import teams
from partytable.table.settings import LANGUAGE, LONGEST_NAME, OWN_LANGUAGE
from partytable.table.teams import MOST_PRESENT
from partytable.table.views.view import member_list, usual_name
from partytable.text import Listed, Text, languages
from partytable.text.letters import clusters

PERSONAL = ("name", "rename", "spoken", "picture")
"""At a seat, ``name`` says who sits there, and ``rename`` gives that person another name."""
LONGEST_SPOKEN = 60
MOST_CODE_POINTS = 400
"""What the store takes. One letter can carry any number of accents."""
BIDI_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
"""These would reach beyond a name, into the sentence around it."""


def change_seat(room: Room, number: int, change: Change) -> None:
    seat, seating = room.seats[number], room.seating
    if seat.bot and change.name != "name":
        raise Refused(Text("There is no such setting."))
    value = _usable(change)
    change.expect(seat.name if change.name == "rename" else getattr(seat, change.name))
    if change.name != "name":
        change_person(room, seating.person_at(number), change)
    elif seat.bot:
        check_free(room, value, number, "")
        seating.name_bot(number, value)
    else:
        value = untranslated(room, value)
        other = seating.seat_named(value)
        if other is None or room.is_bot(other):
            check_free(room, value, number, room.saved.people.named(value) or "")
        seating.identify(number, value)
        if other not in (None, number):
            swapped = Listed((room.name(number), seat.name))
            room.say(Text("{names} have changed places.", names=swapped))


def change_person(room: Room, who: str, change: Change) -> None:
    if who not in room.saved.people.by_id:
        raise Refused(Text("The table no longer knows that person."))
    if change.name not in PERSONAL:
        raise Refused(Text("There is no such setting."))
    value, field = _usable(change), "name" if change.name == "rename" else change.name
    if field == "name":
        check_free(room, value, room.seating.seat_of(who), who)
    change.expect(getattr(room.saved.people.by_id[who], field))
    room.seating.edit(who, **{"typed_name" if field == "name" else field: value})


def change_members(room: Room, change: Change) -> None:
    """A list like "Ana, Ben, +2" says who is in a seat's team or, with no seat, who is here."""
    number = change.seat
    if number is not None:
        if number not in room.seating.guests:
            raise Refused(Text("Nobody sits there any more."))
        change.expect(member_list(room.seats[number]))
    if not isinstance(change.value, str):
        raise Refused(Text("A name must be text."))
    parts = [part.strip() for part in re.split(r"[,;\n]|(?=\+\d)", change.value)]
    counts = [part for part in parts if re.fullmatch(r"\+?\d{1,9}", part)]
    names = [name for part in parts if part not in counts and (name := clean_name(part))]
    guests = sum(map(int, counts))
    if len(names) + guests > MOST_PRESENT:
        raise Refused(teams.TOO_MANY)
    names = [untranslated(room, name) for name in names]
    for name in names:
        who, seat = room.saved.people.named(name), room.seating.seat_named(name)
        if who and room.saved.people.by_id[who].team:
            raise Refused(Text("{name} is a team already.", name=name))
        check_free(room, name, None if seat is None or room.is_bot(seat) else seat, who or "")
    team = Team(room.teams.find_or_add(names), guests)
    if number is None:
        room.teams.present = team
    elif team.size or room.seats[number].team:
        teams.form(room, number, team)


def check_free(room: Room, name: str, seat: int | None, who: str) -> None:
    """The screen tells guests apart by name."""
    taken = [room.name(each) for each in room.seats if each != seat]
    taken += [usual_name(each, bot=True) for each in range(SEATS) if each != seat]
    taken += [each.key for other, each in room.saved.people.by_id.items() if other != who]
    if untranslated(room, name).casefold() in (each.casefold() for each in taken):
        raise Refused(Text("Somebody else has that name. Add an initial."))


def untranslated(room: Room, name: str) -> str:
    """A ready-made name is typed as it is shown, but is stored and compared in English."""
    people = room.saved.people
    if people.named(name):
        return name
    codes = {room.setting(LANGUAGE), *(room.option(seat, OWN_LANGUAGE) for seat in room.seats)}
    known = [*map(room.name, room.seats), *(each.name for each in people.by_id.values())]
    shown = {languages.wording(code)(each).casefold(): each for code in codes for each in known}
    return str(shown.get(name.casefold(), name))


def _usable(change: Change) -> str:
    if not isinstance(change.value, str):
        raise Refused(Text("A name must be text."))
    if change.name != "picture":
        return clean_name(change.value, LONGEST_SPOKEN if change.name == "spoken" else LONGEST_NAME)
    if change.value not in ANIMALS:
        raise Refused(Text("There is no such picture."))
    return change.value


def clean_name(typed: str, longest: int = LONGEST_NAME) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    kept = (c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs"))
    name = "".join(c for c in kept if c not in BIDI_CONTROLS).strip()
    if len(name) > MOST_CODE_POINTS or len(clusters(name)) > longest:
        raise Refused(Text("A name can have {most} characters at most.", most=longest))
    return name if any(unicodedata.category(c) not in ("Cf", "Zs") for c in name) else ""
