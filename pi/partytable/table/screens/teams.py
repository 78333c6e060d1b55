"""The menus of teams, for the pads and the host's phone."""

from collections.abc import Callable, Iterator
from functools import partial

from partytable.table.menus import Submenu, cached, finish
from partytable.table.messages import Refused
from partytable.table.play import running
from partytable.table.room import Room
from partytable.table.saved.people import Team
from partytable.table.scene import Choice, choice
from partytable.table.teams import MOST_PRESENT
from partytable.table.views.evening import Page
from partytable.table.views.view import member_list
from partytable.text import Plural, Text

MOST_UNNAMED = 40
IN_A_GAME = Text("Finish or quit the game first.")
TOO_MANY = Text("Teams can have {most} people in all.", most=MOST_PRESENT)


def teams_choice(room: Room) -> Choice:
    menu = Submenu(room, Page(Text("Teams")), partial(team_choices, room), stays=True)
    return menu.choice("teams", help=Text("Several people share a pad."))


def team_choices(room: Room) -> Iterator[Choice]:
    teams = room.teams

    def list_present(everyone: Team) -> None:
        teams.present = everyone

    help = Text("By lot, with the Little ones spread out.")
    if teams.present.size < 2:
        help = Text("First say who is here.")
    page = Page(Text("Deal even teams"), (help,))
    yield Submenu(room, page, partial(_counts, room)).choice("deal", help=help)
    here = _members_menu(room, Text("Who is here"), lambda: teams.present, list_present)
    yield here.choice("present", value=str(teams.present.size))
    yield Submenu(room, Page(Text("Pick the teams")), partial(_seats, room)).choice("pick")
    if any(seat.team for seat in room.seats.values()):
        yield choice("disband", Text("No more teams"), partial(_reseat, room, teams.disband))


def form(room: Room, number: int, team: Team) -> None:
    """Anybody can join a team in mid-game, unless that would empty their own seat."""
    if number not in room.seating.guests:  # it was left while its menu was open
        return
    then = partial(room.teams.form, number, team)
    if any(n != number and seat.person in team.members for n, seat in room.seats.items()):
        _reseat(room, then)
    else:
        then()


def _reseat(room: Room, change: Callable[[], None]) -> None:
    """The lobby shows who sits where now, and no scene is left waiting for a seat that is gone."""
    if running(room):
        raise Refused(IN_A_GAME)
    owners, phones = room.teams.phone_owners, dict(room.phones.seats)
    for phone, number in phones.items():
        seat = room.seats[number]
        if not seat.team:
            owners[phone] = room.seating.person_at(number)
        elif owners.get(phone) not in seat.team.members:
            owners.pop(phone, None)
    change()
    for phone in phones:
        for number in room.seating.guests:
            if owners.get(phone) in room.teams.at(number).members:
                is_pad = number in room.pads.on_phones or number not in room.wired
                room.phones.bind(phone, number, is_pad)
    room.scenes.to_lobby()


def _counts(room: Room) -> Iterator[Choice]:
    size = room.teams.present.size
    for count in range(2, min(size, len({*room.wired, *room.seating.guests})) + 1):
        sizes = "–".join(map(str, sorted({size // count, -(-size // count)})))
        deal = partial(_reseat, room, partial(room.teams.deal, count, room.wired))
        label = Plural("{n} team", "{n} teams", count)
        yield choice(str(count), label, deal, value=Text("{sizes} in each", sizes=sizes))


def _seats(room: Room) -> Iterator[Choice]:
    for number in room.seating.guests:
        seat, now = room.seats[number], partial(room.teams.at, number)
        menu = _members_menu(room, Text("Who is in this team"), now, partial(form, room, number))
        yield menu.choice(f"seat-{number}", seat.name, help=member_list(seat), seat=number)


def _members_menu(
    room: Room, title: str, now: Callable[[], Team], change: Callable[[Team], None]
) -> Submenu:
    """A hold adds somebody, or takes them out again. The menu stays open for the next."""

    def checked(team: Team) -> None:
        if team.size > MOST_PRESENT:
            raise Refused(TOO_MANY)
        change(team)

    def numbers() -> Iterator[Choice]:
        for n in range(MOST_UNNAMED + 1):
            yield choice(str(n), str(n), finish(room, checked, Team(now().members, n)))

    def choices() -> Iterator[Choice]:
        team, people = now(), room.saved.people
        unnamed = Submenu(room, Page(Text("Guests without a name")), numbers, str(team.guests))
        yield unnamed.choice("guests", value=str(team.guests))
        for who in people.newest_first():
            person, is_in = people.by_id[who], who in team.members
            members = [each for each in team.members if each != who] + [who] * (not is_in)
            flip = partial(checked, Team(tuple(members), team.guests))
            mark = Text("In") if is_in else ""
            yield choice(f"person-{who}", person.name, flip, value=mark, icon=person.picture)

    listed = cached(choices, lambda: (now(), room.saved.people.by_id))
    return Submenu(room, Page(title), listed, stays=True)
