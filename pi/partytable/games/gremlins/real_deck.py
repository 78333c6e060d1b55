"""The guests flip a real deck. The table times their slaps, and is told everything else."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from partytable.api import (
    HOLD,
    LOST_RACE,
    MS,
    SECOND,
    Ask,
    Choice,
    Menu,
    Option,
    Outcome,
    Play,
    Race,
    Screen,
    Text,
    Timer,
    Touch,
    choice,
)
from partytable.games.gremlins import effects, options, outcome, undoing
from partytable.games.gremlins.board import frozen_line
from partytable.games.gremlins.counting import Counting
from partytable.games.gremlins.head_starts import HeadStarts
from partytable.games.gremlins.real_race import RealRace, among, verdict_words
from partytable.games.gremlins.views import Hand, RealTable
from partytable.rules.gremlins.moves import RaceRun, RealDeckMove, Sunrise, WrongSlap
from partytable.rules.gremlins.real_deck import RealDeck

REARM = LOST_RACE + 800 * MS
FROZEN_FOR = 1 * SECOND
"""No card's appearance can be timed here, so a frozen seat's slap counts as this much later."""
LINGER = 8 * SECOND
"""An untouched menu closes by itself: a hand that rested on its pad may have opened it."""
IDLE = 180 * SECOND
"""After this long it pauses, which is also the way out for a table with one working pad."""


@dataclass
class ReportMenu:
    """The menu in which a guest tells the table what happened."""

    step: Literal["what", "who"]
    seat: int | None
    since: int
    cursor: int = 0


class RealDeckPlay(Play[RealDeck]):
    moves: list[RealDeckMove]

    def carry_on(self) -> None:
        self._last: Race | None = None
        self._counting = Counting(self)
        self.resumed()

    def resumed(self) -> None:
        self._running: RealRace | None = None
        self._menu: ReportMenu | None = None
        self._held: Touch | None = None
        self._armed_at = self.room.now

    def pause(self, reason: str = "") -> None:
        self._close_race()
        super().pause(reason)

    def step_in(self, seat: int) -> None:
        self._close_race()
        super().step_in(seat)

    def pause_choices(self) -> Iterable[Choice]:
        return self._happenings() if self.game.waiting == "race" else ()

    def undo_point(self) -> int | None:
        return undoing.of_real_deck(self.moves, self.name).keep

    def undo_label(self) -> str:
        return undoing.of_real_deck(self.moves, self.name).label

    def outcome(self) -> Outcome:
        return outcome.of_real_deck(self.game, self.seats, self._races())

    def _races(self) -> list[dict[int, int]]:
        """Each race's seats in their decided order, with milliseconds, and without wrong slaps."""
        races: list[dict[int, int]] = [{}]
        for move in self.moves:
            if isinstance(move, RaceRun):
                us = dict(zip(move.order, move.us, strict=False))
                races.append({self.seats[p]: us.get(p, 0) // 1000 for p in move.order})
            elif isinstance(move, WrongSlap):
                races[-1].pop(self.seats[move.seat], None)
        return races

    # Races

    def _frozen(self) -> list[int]:
        wrong = (self.seats[player] for player in sorted(self.game.frozen))
        return [seat for seat in wrong if options.freezes(self.room, seat)]

    def touch(self, touch: Touch) -> None:
        if touch.bot or touch.seat not in self.present:
            return
        if not touch.down:
            if self._held and self._held.seat == touch.seat:
                self._held = None
        elif touch.seat not in self.away:
            race = self._running = self._running or RealRace(self.room, self._head_starts())
            # A hand that has just raced another is not asking for the menu, however long it stays.
            self._held = None if race.contested(touch) else touch
            race.slap(touch)

    def _head_starts(self) -> dict[int, int]:
        racers = (seat for seat in self.present if seat not in self.away)
        starts = HeadStarts(self.room, racers, ((times, ()) for times in self._races()))
        wrong = starts.little_ones & {self.seats[player] for player in self.game.frozen}
        penalties = dict.fromkeys(wrong, 0) | dict.fromkeys(self._frozen(), -FROZEN_FOR)
        return {seat: penalties.get(seat, start) for seat, start in starts.by_seat.items()}

    def _close_race(self, asker: Touch | None = None) -> None:
        """Presses that turned out to be a pause, or a call for the menu, do not count as slaps."""
        race = self._running
        self.resumed()
        if race is None:
            return
        gestures = {(each.seat, each.t) for each in (*(self.room.pads.pair or ()), asker) if each}
        if slaps := dict(slap for slap in race.final_order() if slap not in gestures):
            start = min(slaps.values())
            us = tuple((t - start) // 1000 for t in slaps.values())
            self.act(RaceRun(tuple(map(self.player_at, slaps)), us))
            self._last = among(race.report, slaps)

    # What the guests tell the table

    def enter(self) -> None:
        self._open_menu("what", None)

    def _open_menu(self, step: Literal["what", "who"], seat: int | None) -> None:
        self._close_race(None if seat is None else self._held)
        self.room.scenes.only(self)
        self.ask_serial += 1
        self._menu = ReportMenu(step, seat, self.room.now)

    def _happenings(self) -> Iterator[Choice]:
        ends = Text("That ends the game: everyone counts their cards.")
        help = ends if self.game.sunrises else Text("Play goes on until the second one.")
        yield choice("sunrise", Text("Sunrise!"), self._sunrise, icon="sunrise", help=help)
        who = partial(self._open_menu, "who", self._menu.seat if self._menu else None)
        help = Text("Whoever slapped wrongly starts the next race late.")
        yield choice("wrong", Text("A wrong slap"), who, icon="wrong", help=help)

    def _sunrise(self) -> None:
        self._close_race()
        self.act(Sunrise())
        self.room.cue(effects.SUNRISE)
        self.room.scenes.only(self)
        self.resumed()

    def _suspects(self) -> Iterator[Choice]:
        """Those of the last race come first, in its order."""
        players = dict.fromkeys((*self.game.order, *sorted(self.game.playing)))
        for player in filter(self.game.at_the_table.__contains__, players):
            seat, blame = self.seats[player], partial(self._wrong, player)
            yield choice(f"seat-{seat}", self.name(player), blame, seat=seat)

    def _wrong(self, player: int) -> None:
        self.act(WrongSlap(player))
        if self.seats[player] in self._frozen():
            self.room.cue(effects.FREEZE, self.seats[player])
        self._last = among(self._last, [self.seats[each] for each in self.game.order])
        self.resumed()

    def ask(self) -> Ask | None:
        if self.game.due:
            return self._counting.ask()
        if (menu := self._menu) is None:
            return None
        choices = self._happenings() if menu.step == "what" else self._suspects()
        return Ask("", (*choices, choice("back", Text("Back"), self.resumed)), seat=menu.seat)

    def phone_ask(self) -> Ask:
        """The pads' own menus, without the hold that opens them."""
        asked = self.ask()
        if asked and self.game.due:
            return replace(asked, title=self._counting.words()[0])
        if asked and self._menu and self._menu.step == "who":
            return replace(asked, title=Text("Whose slap was wrong?"))
        title = Text("One more Sunrise to go!") if self.game.sunrises else Text("What happened?")
        return Ask(title, tuple(self._happenings()))

    def own_menu(self) -> Menu:
        tell = Option("tell", Text("Sunrise, or a wrong slap? Hold your pad"))
        return Menu("", (tell,), "hold", holding_since=self._held.t if self._held else None)

    def escape(self) -> None:
        if self._menu:
            self.resumed()
        else:
            self.pause()

    # The clock

    def timers(self) -> Iterator[Timer]:
        running, held = self._running, self._held
        if self._menu:
            if self._menu.step == "what":
                yield self._menu.since + LINGER, self._close_if_untouched
        elif running and running.due is not None:
            yield running.due, running.decide
        elif running and running.won_at is not None:
            yield running.won_at + REARM, self._rearm
        elif self.game.waiting == "race":
            yield self._armed_at + IDLE, partial(self.pause, Text("Nobody slapped for a while."))
        if held and not self.room.pads.pair:
            yield held.t + HOLD, partial(self._open_menu, "what", held.seat)

    def _rearm(self) -> None:
        held = self._held
        self._close_race()
        self._held = held

    def _close_if_untouched(self) -> None:
        assert self._menu
        if self._menu.cursor == self.cursor[1]:
            self.resumed()
        else:
            self._menu.cursor, self._menu.since = self.cursor[1], self.room.now

    # The screen

    def lit(self) -> frozenset[int]:
        race = self._running and self._running.report
        return frozenset(slap.seat for slap in race.slaps if slap.won) if race else frozenset()

    def score(self, player: int) -> int | None:
        return self.game.counts[player]

    def screen(self) -> Screen:
        game, race = self.game, self._running.report if self._running else None
        presses = self._running.presses if self._running else []
        hands = tuple(
            Hand(
                seat,
                game.counts[self.player_at(seat)],
                seat in self._frozen() and game.waiting == "race",
                self.series.wins[seat],
                seat in self.away,
                any(press.seat == seat for press in presses),
            )
            for seat in self.present
        )
        table = partial(RealTable, hands=hands, sunrises=game.sunrises, stage=self.series.stage)
        if game.due:
            return table("count", None, *self._counting.words())
        if self._menu:
            asks_who = self._menu.step == "who"
            question = Text("Whose slap was wrong?") if asks_who else Text("What happened?")
            return table("report", self._last, question)
        if race:
            return table("decided", race, *verdict_words(self.room, race))
        starts = Text("{name} flips first", name=self.name(game.first))
        hint = frozen_line(self.room, self._frozen()) or ("" if self.moves else starts)
        return table("armed", self._last, Text("Flip, and slap for a match"), hint)
