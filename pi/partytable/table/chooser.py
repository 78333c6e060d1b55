"""The one convention: tap to move, hold to confirm, and only the lit pad acts."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from partytable.signals.events import MS
from partytable.table.messages import Touch
from partytable.table.pads import SLAP_LASTS, TOGETHER
from partytable.table.room import Room
from partytable.table.scene import ONLY_AT_THE_TABLE, Ask, Choice, Scene, Timer, choice
from partytable.table.views.cues import Sound
from partytable.table.views.view import HOLD, Menu, Notice
from partytable.text import Joined, Text

RELEASE_GAP = 250 * MS
"""Two guests who give up a pause let go within this time of each other."""
COLOURS = ("buzz-blue", "buzz-orange", "buzz-green", "buzz-yellow")
"""The icons of a Buzz! handset's answer buttons, from the top."""
ON_A_PAGE = 6
NEXT_PAGE = "next-page"


def _page_of(scene: Scene) -> Ask | None:
    """A long menu comes a page at a time, each with More and, if it fits, the way back.

    A card's choices stay whole, since a player has to see all that they can pick.
    """
    ask = scene.ask()
    if ask is None or ask.by_colour or not ask.paged or len(ask.choices) <= ON_A_PAGE:
        return ask
    entries = [each for each in ask.choices if each.option.key != "back"]
    # Outside a game two pads go back as well, which beats a second page.
    if len(entries) == ON_A_PAGE and not scene.pausable:
        return replace(ask, choices=tuple(entries), start=ask.start % ON_A_PAGE)
    size = ON_A_PAGE - 1 - (len(ask.choices) - len(entries))
    pages = [entries[first : first + size] for first in range(0, len(entries), size)]
    first_page, start = divmod(ask.start, size)
    whole = scene.ask_serial, ask.identity
    if scene.page[0] != whole:
        scene.page = whole, first_page
    page = scene.page[1] % len(pages)
    following = (page + 1) % len(pages)

    def turn() -> None:
        scene.page = whole, following

    place = Text("{chosen} of {all}", chosen=page + 1, all=len(pages))
    preview = Joined(" · ", (each.option.label for each in pages[following]))
    more = choice(NEXT_PAGE, Text("More"), turn, value=place, help=preview)
    back = (each for each in ask.choices if each.option.key == ask.back and each not in pages[page])
    choices = (*pages[page], more, *back)[:ON_A_PAGE]
    return replace(ask, choices=choices, start=start if page == first_page else 0)


class Chooser:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._scenes = room.scenes
        self.ask: Ask | None = None
        self.question: object = None
        """Equal for as long as the same thing is being asked."""
        self._hold: Touch | None = None
        self._ring_full = False
        """Whether the hold's ring has filled."""
        self._pair_since: int | None = None
        """Since when a second pad has been down beside the hold."""
        self._pair_ended = 0
        """When such a pad came up, if it had been down for longer than a slap."""
        self._takeovers: dict[int, Touch] = {}
        """Holds on other pads, to take over. Nobody else's drumming interrupts one."""
        self._last_press = room.now
        self._overdue = False

    def refresh(self) -> None:
        """Call after anything that may have changed the scene."""
        scene = self._scenes.top
        self._watch_pair()
        self.ask = _page_of(scene)
        asked = scene.ask_serial, self.ask and self.ask.identity
        if (scene, asked) != self.question:
            self.question = scene, asked
            self._hold, self._last_press, self._overdue = None, self._room.now, False
            self._takeovers.clear()
            if self.ask and scene.cursor[0] != asked:
                scene.cursor = asked, self.ask.start

    @property
    def owner(self) -> int | None:
        """Whose pad acts. None is anyone's: a stuck or silent pad never holds up the table."""
        if self.ask is None:
            return None
        seat = self.ask.seat
        if seat is None and self.ask.gesture == "choose":
            seat = self._room.seating.host
        return seat if seat is not None and self._room.pads.working(seat) else None

    @property
    def is_open_to_all(self) -> bool:
        return self.ask is not None and (self.owner is None or self._overdue)

    def touch(self, touch: Touch) -> None:
        assert self.ask
        if not touch.down:
            self._release(touch)
        elif self._may_act(touch):
            self._act(touch)
        elif not touch.bot and (self.ask.seat is None or self._overdue):
            self._takeovers[touch.seat] = touch

    @property
    def _cursor(self) -> int:
        return self._scenes.top.cursor[1]

    def point_at(self, index: int) -> None:
        if self.ask and self.ask.gesture == "choose":
            self._scenes.top.cursor = self._scenes.top.cursor[0], index % len(self.ask.choices)
            self._hold = None
            self._room.cue(Sound.MOVE)

    @property
    def back(self) -> Choice | None:
        scene = self._scenes.top
        if scene.pausable or not (ask := scene.ask()):
            return None
        return next((each for each in ask.choices if each.option.key == ask.back), None)

    def confirm(self, *seats: int) -> None:
        if self.ask and self.ask.gesture != "slap":
            self._room.cue(Sound.CONFIRM, *seats)
        self._choose()

    def pick(self, seat: int, colour: int) -> None:
        """A coloured button of a Buzz! handset went down."""
        ask, private = self.ask, self._scenes.top.private_ask(seat)
        if private and private.by_colour and colour < len(private.choices):
            private.choices[colour].then()
        elif ask and self._colours and seat == ask.seat and colour < len(ask.choices):
            self._scenes.top.cursor = self._scenes.top.cursor[0], colour
            self.confirm(seat)

    @property
    def _colours(self) -> bool:
        room, ask = self._room, self.ask
        if ask is None or ask.seat is None or not ask.by_colour:
            return False
        return room.usb.has_colours(ask.seat) and not room.is_bot(ask.seat)

    def timers(self) -> Iterator[Timer]:
        if self._hold:
            yield self._hold_due(self._hold), self._held
        elif self.ask and self.ask.seat is not None and not self._overdue:
            yield self._last_press + self.ask.patience, self._time_out
        for seat, takeover in self._takeovers.items():
            yield takeover.t + HOLD, partial(self._take_over, seat)

    def menu(self) -> Menu | None:
        if self.ask is None:
            return None
        options = [each.option for each in self.ask.choices]
        if self._colours:
            options[: len(COLOURS)] = (
                replace(option, icon=icon) for option, icon in zip(options, COLOURS, strict=False)
            )
        return Menu(
            self.ask.title,
            tuple(options),
            self.ask.gesture,
            self.owner,
            self._cursor,
            self._hold.t if self._hold else None,
            can_go_back=self.back is not None,
        )

    def notice(self) -> Notice | None:
        if not self._overdue or self.owner is None:
            return None
        name = self._room.name(self.owner)
        advice = Text("Waiting for {name}. Others can hold their pad to stand in.", name=name)
        return Notice(advice, "info")

    def _may_act(self, touch: Touch) -> bool:
        owner = self.owner
        if owner is None:
            return not touch.bot or (self.ask is not None and self.ask.seat == touch.seat)
        if self.ask and self.ask.seat is not None and self._room.is_bot(owner) != touch.bot:
            return False
        return touch.seat == owner

    def _act(self, touch: Touch) -> None:
        ask = self.ask
        assert ask
        self._last_press, self._overdue = touch.t, False
        if ask.seat is not None:
            self._takeovers.clear()  # that pad works after all
        elif ask.gesture == "choose":
            self._room.seating.host = touch.seat  # or everyone's taps would move one cursor
        if ask.gesture == "slap":
            self.confirm(touch.seat)
        elif self._hold is None or touch.seat in (self._hold.seat, self.owner):
            self._hold, self._ring_full = touch, False

    def _release(self, touch: Touch) -> None:
        room, hold = self._room, self._hold
        takeover = self._takeovers.pop(touch.seat, None)
        if hold and (hold.seat, hold.at) == (touch.seat, touch.at):
            self._hold = None
            if not self._ring_full:
                self.point_at(self._cursor + 1)
            elif self._was_half_a_pause(touch.t):
                room.refuse(Text("Two pads were down, so nothing was chosen. Hold again."))
            else:
                self._choose()
        elif takeover and self.ask and self.ask.seat is None and self.owner is not None:
            name = room.name(self.owner)
            room.say(Text("{name} has the menu. Hold your pad to take it.", name=name))

    def _was_half_a_pause(self, now: int) -> bool:
        still_paired = self._pair_since is not None and now - self._pair_since >= SLAP_LASTS
        return still_paired or now < self._pair_ended + RELEASE_GAP

    def _watch_pair(self) -> None:
        before, self._pair_since = self._pair_since, self._pausing()
        if before and not self._pair_since and self._room.now - before >= SLAP_LASTS:
            self._pair_ended = self._room.now

    def _pausing(self) -> int | None:
        """Since when two pads have been down, if the hold may be half of the pause gesture."""
        pair = self._room.pads.pair if self._scenes.top.pausable else None
        return pair[1].t if pair and not (self._hold and self._hold.bot) else None

    def _hold_due(self, hold: Touch) -> int | None:
        if not self._ring_full:
            return hold.t + HOLD
        if self._pausing():
            return None
        return max(hold.t + TOGETHER + 1, self._pair_ended + RELEASE_GAP)

    def _held(self) -> None:
        """In a game, a full ring waits for the pad to come up: a second pad could still join it
        for a pause, and an answer cannot be unsaid."""
        hold = self._hold
        assert hold and self.ask
        if hold.timing.phone and self.ask.choices[self._cursor].option.local:
            self._hold = None
            self._room.refuse(ONLY_AT_THE_TABLE)
        elif self._ring_full:
            self._choose()
        elif self._scenes.top.pausable and not hold.bot:
            self._ring_full = True
            if not self._pausing():
                self._room.cue(Sound.CONFIRM, hold.seat)
        else:
            self.confirm(hold.seat)

    def _choose(self) -> None:
        assert self.ask
        self._hold = None
        self.ask.choices[self._cursor].then()

    def _time_out(self) -> None:
        self._overdue = True

    def _take_over(self, seat: int) -> None:
        assert self.ask
        self._takeovers.clear()
        if self._pausing():
            return
        self._hold = None
        if self.ask.seat is None:
            self._room.seating.host = seat
            self._room.cue(Sound.TURN, seat)
        else:
            self._room.pads.silent.add(self.ask.seat)
            self._room.cue(Sound.WARNING)
