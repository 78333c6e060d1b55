"""The one gate for a phone's commands. Each is applied once, or refused with the reason."""

from collections.abc import Iterable
from typing import Any

from partytable.table.inputs import naming
from partytable.table.inputs.claims import Claims
from partytable.table.menus import MenuScene
from partytable.table.messages import (
    Change,
    ClaimSeat,
    Command,
    ConfirmHost,
    ConfirmRestore,
    Correct,
    DropClaim,
    EndSeason,
    Forget,
    Refused,
    Reply,
    Steer,
    Tell,
    Verdict,
)
from partytable.table.play import Play
from partytable.table.room import Room
from partytable.table.scene import Ask, Choice, choice
from partytable.table.screens import season
from partytable.table.screens.pause import undo_and_stay_paused
from partytable.table.screens.phone import PhoneQuestion, host_question, restore_question
from partytable.table.screens.results import Results
from partytable.table.settings import ON_OFF, Setting
from partytable.table.views.view import HostView, Menu
from partytable.text import Text

STALE = Text("The table has moved on since then, so nothing was changed.")
PACK = "pack:"
"""A Change with this before a pack's name puts that pack in play, or leaves it out."""
PACK_IN_PLAY = Setting(PACK, Text("A pack"), True, ON_OFF)


def running(room: Room) -> Play[Any] | None:
    """The game that is being played, or is paused."""
    return room.scenes.find(Play)


def paused(room: Room) -> Play[Any] | None:
    play = running(room)
    return None if play is room.scenes.top else play


def undoable(room: Room) -> Play[Any] | Results | None:
    if isinstance(room.scenes.top, Results):
        return room.scenes.top if room.scenes.top.can_undo else None
    play = running(room)
    return play if play and play.undo_point() is not None else None


class Orders:
    def __init__(self, room: Room) -> None:
        self._room = room
        self.claims = Claims(room)
        self._packs, self._packs_edition = room.saved.library.packs, 0

    def obey(self, command: Command, state: int) -> None:
        room, order = self._room, command.order
        try:
            if isinstance(order, Verdict | Steer | Tell) and order.state != state:
                raise Refused(STALE)
            asking = isinstance(room.scenes.top, PhoneQuestion)
            if asking and not isinstance(order, Change | DropClaim):
                raise Refused(Text("The TV is asking something. Answer that at the pads first."))
            match order:
                case ClaimSeat():
                    return self.claims.open(command.ticket, order)
                case ConfirmRestore():
                    return self._ask_restore(command.ticket)
                case ConfirmHost():
                    return self._ask_host(command.ticket, order.number)
                case DropClaim():
                    self.claims.withdraw(order.phone)
                case Verdict():
                    top = room.scenes.top
                    if not (isinstance(top, Play) and top.take_verdict(order.right)):
                        raise Refused(Text("No answer is waiting for a verdict."))
                case Steer():
                    self._steer(order.move)
                case Tell():
                    self._tell(order.key)
                case EndSeason():
                    self._end_season(order.games)
                case Change():
                    self._change(order)
                case Correct():
                    self._correct(order)
                case Forget():
                    self._forget(order.who, order.heir)
            room.send(Reply(command.ticket))
        except Refused as refusal:
            room.send(Reply(command.ticket, refusal.args[0]))

    def host_view(self) -> HostView:
        """What takes time to work out is left out while the game is played."""
        room, play = self._room, paused(self._room)
        if room.saved.library.packs is not self._packs:
            self._packs, self._packs_edition = room.saved.library.packs, self._packs_edition + 1
        target = None if room.scenes.top.pausable else undoable(room)
        corrections = {
            seat: tuple(each.option for each in _corrections(play, seat))
            for seat in (play.present if play else ())
            if play
        }
        ask = _ask_of_the_host(room)
        return HostView(
            target.undo_label() if target else "",
            corrections,
            len(play.lines) if play else 0,
            room.saved.packs_left_out,
            self._packs_edition,
            (room.leaderboards.hall.last_game, room.leaderboards.season.games),
            Menu(ask.title, tuple(each.option for each in ask.choices)) if ask else None,
        )

    def _ask_restore(self, ticket: int) -> None:
        if running(self._room):
            raise Refused(Text("Finish or quit the game first."))
        self._room.scenes.push(restore_question(self._room, ticket))

    def _ask_host(self, ticket: int, number: int) -> None:
        if self._room.scenes.top.pausable:
            raise Refused(Text("A game is running. Hold two pads to pause it first."))
        self._room.scenes.push(host_question(self._room, ticket, number))

    def _steer(self, move: str) -> None:
        room, play = self._room, paused(self._room)
        if move == "undo":
            if not (target := undoable(room)):
                raise Refused(Text("There is nothing to undo."))
            if play:
                undo_and_stay_paused(play)
            else:
                target.undo()
        elif move == "pause":
            if not room.scenes.top.pausable:
                raise Refused(Text("No game is running."))
            room.scenes.top.pause()
        elif play:
            room.scenes.back_to(play)
        else:
            raise Refused(Text("No game is paused."))

    def _tell(self, key: str) -> None:
        ask = _ask_of_the_host(self._room)
        chosen = _still_offered(ask.choices if ask else (), key)
        self._room.scenes.top.ask_serial += 1  # so that a second tap is stale
        chosen.then()

    def _end_season(self, games: int) -> None:
        room = self._room
        if not games or games != room.leaderboards.season.games:
            raise Refused(STALE)
        if running(room):
            raise Refused(Text("Finish or quit the game first."))
        season.crown(room)

    def _correct(self, order: Correct) -> None:
        if not (play := paused(self._room)):
            raise Refused(Text("No game is paused."))
        fresh = order.seat in play.present and order.moves == len(play.lines)
        offered = _corrections(play, order.seat) if fresh else []
        _still_offered(offered, order.key).then()
        if len(play.lines) == order.moves:
            raise Refused(Text("There is none left."))
        if self._room.scenes.top is play:  # the host has not said to carry on
            play.pause()

    def _forget(self, who: str, heir: str | None) -> None:
        room = self._room
        naming.known(room, who)
        if heir is not None:
            naming.known(room, heir)
        if who == heir:
            raise Refused(Text("Choose somebody else."))
        if room.seating.seat_of(who) is not None and (running(room) or room.games.unfinished):
            raise Refused(Text("They are at the table. Finish or quit the game first."))
        room.forget(who, heir)
        while not running(room) and isinstance(room.scenes.top, MenuScene):  # it may offer them
            room.scenes.pop()

    def _change(self, change: Change) -> None:
        room = self._room
        if change.person is not None:
            naming.change_person(room, change.person, change)
        elif change.seat is None:
            self._change_table(change)
            return
        elif change.seat not in room.seats:
            raise Refused(Text("Nobody sits there any more."))
        elif change.name in naming.PERSONAL:
            naming.change_seat(room, change.seat, change)
        else:
            setting = _checked(room.declared.of_seats.get(change.name), change)
            change.expect(room.option(change.seat, setting))
            room.set_option(change.seat, setting, change.value)
            self._say_if_it_waits(setting)
        if play := running(room):
            play.note()

    def _change_table(self, change: Change) -> None:
        room = self._room
        if change.name.startswith(PACK):  # it may be so new that the table has not heard of it
            name = change.name.removeprefix(PACK)
            _checked(PACK_IN_PLAY, change)
            change.expect(name not in room.saved.packs_left_out)
            room.saved.switch_pack(name, bool(change.value))
        else:
            setting = _checked(room.declared.of_table.get(change.name), change)
            change.expect(room.setting(setting))
            room.saved.set(setting, change.value)
            self._say_if_it_waits(setting)

    def _say_if_it_waits(self, setting: Setting[Any]) -> None:
        if setting.next_game and running(self._room):
            self._room.say(Text("{setting} changes from the next game on.", setting=setting.label))


def _still_offered(choices: Iterable[Choice], key: str) -> Choice:
    for each in choices:
        if each.option.key == key:
            return each
    raise Refused(STALE)


def _ask_of_the_host(room: Room) -> Ask | None:
    top = room.scenes.top
    return top.ask_host() if isinstance(top, Play) else None


def _corrections(play: Play[Any], seat: int) -> list[Choice]:
    offered = list(play.corrections(seat))
    if seat in play.away:
        offered.append(choice("step-in", Text("Bring them back in"), lambda: play.step_in(seat)))
    elif seat in play.free_to_step_out:
        kept = Text("They are skipped, and keep everything.")
        out = choice("step-out", Text("Let them step out"), lambda: play.step_out(seat), help=kept)
        offered.append(out)
    return offered


def _checked(setting: Setting[Any] | None, change: Change) -> Setting[Any]:
    if setting is None:
        raise Refused(Text("There is no such setting."))
    if not setting.allows(change.value):
        raise Refused(Text("{setting} cannot be set to that.", setting=setting.label))
    return setting
