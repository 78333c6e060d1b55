"""The one gate for a phone's commands. Each is applied once, or refused with the reason."""

from typing import Any

from partytable.table import messages
from partytable.table.inputs import naming, offers
from partytable.table.inputs.offers import STALE
from partytable.table.inputs.phones import Claims, unseat_phone
from partytable.table.messages import Change, Order, Refused, Reply
from partytable.table.network import WifiRequest
from partytable.table.play import running
from partytable.table.room import Room
from partytable.table.screens import wifi
from partytable.table.screens.phone import PhoneQuestion, host_question, restore_question
from partytable.table.screens.teams import IN_A_GAME
from partytable.table.settings import ON_OFF, Setting
from partytable.text import Text


class Orders:
    def __init__(self, room: Room) -> None:
        self._room = room
        self.claims = Claims(room)
        self.state = 0
        """Rises whenever what can be chosen may have changed."""

    def handle(self, command: messages.Command) -> None:
        try:
            reply = self._apply(command.order, command.ticket)
        except Refused as refusal:
            reply = Reply(command.ticket, refusal.args[0])
        if reply:
            self._room.send(reply)

    def _apply(self, order: Order, ticket: int) -> Reply | None:
        """None means that the pads have to answer first."""
        room = self._room
        match order:
            case Change():
                self._change(order)
            case messages.DropClaim():
                self.claims.withdraw(order.phone)
                unseat_phone(room, order.phone)
            case WifiRequest():
                wifi.check_request(room, order)
                room.send(order)
            case messages.Browse():
                return Reply(ticket, menu=offers.browse(room, order.path))
            case messages.Select() if order.state != self.state:
                raise Refused(STALE)
            case _ if isinstance(room.scenes.top, PhoneQuestion):
                raise Refused(Text("The TV is asking something. Answer that at the pads first."))
            case messages.Select():
                offers.find(room, order.path, order.sender).then()
                if order.path[0] != "private":  # which the other seats are still choosing from
                    self.state += 1  # so that a second tap is stale
            case messages.ClaimSeat():
                self.claims.open(ticket, order)
                return None
            case messages.ConfirmRestore():
                if running(room):
                    raise Refused(IN_A_GAME)
                room.scenes.push(restore_question(room, ticket))
                return None
            case messages.ConfirmHost():
                if room.scenes.top.pausable:
                    raise Refused(Text("A game is running. Pause it first."))
                room.scenes.push(host_question(room, ticket, order.number))
                return None
        return Reply(ticket)

    def _change(self, change: Change) -> None:
        room = self._room
        if change.person is not None:
            naming.change_person(room, change.person, change)
        elif change.name == "members":
            naming.change_members(room, change)
        elif change.seat is None:
            self._change_table(change)
        elif change.seat not in room.seats:
            raise Refused(Text("Nobody sits there any more."))
        elif change.name in naming.PERSONAL:
            naming.change_seat(room, change.seat, change)
        else:
            setting = _checked(room.catalogue.seat_settings.get(change.name), change)
            change.expect(room.option(change.seat, setting))
            room.set_option(change.seat, setting, change.value)
            self._say_if_it_waits(setting)

    def _change_table(self, change: Change) -> None:
        """A pack's switch is called ``GAME.pack-NAME``, and is not declared: packs come and go."""
        room, (game, _, pack) = self._room, change.name.partition(".pack-")
        if pack and game in room.catalogue.card_games:
            _checked(Setting(change.name, pack, True, ON_OFF), change)
            change.expect(pack not in room.saved.packs_left_out(game))
            room.saved.switch_pack(game, pack, bool(change.value))
            return
        setting = _checked(room.catalogue.settings.get(change.name), change)
        change.expect(room.setting(setting))
        room.saved.set(setting, change.value)
        self._say_if_it_waits(setting)

    def _say_if_it_waits(self, setting: Setting[Any]) -> None:
        if setting.next_game and running(self._room):
            self._room.say(Text("{setting} changes from the next game on.", setting=setting.label))


def _checked(setting: Setting[Any] | None, change: Change) -> Setting[Any]:
    if setting is None:
        raise Refused(Text("There is no such setting."))
    if not setting.allows(change.value):
        raise Refused(Text("{setting} cannot be set to that.", setting=setting.label))
    return setting
