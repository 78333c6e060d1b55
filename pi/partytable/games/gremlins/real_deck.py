"""The guests flip a real deck. The table times their slaps, and is told everything else."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Literal, TypeVar

from partytable import api
from partytable.api import LOST_RACE, MS, SECOND, Joined, Option, Race, Sound, Text, Touch, kit
from partytable.games.gremlins import options, outcome, views
from partytable.games.gremlins.board import frozen_line
from partytable.games.gremlins.head_starts import PAID, HeadStarts
from partytable.rules.gremlins.cards import BOX, MULTIPLIES
from partytable.rules.gremlins.moves import DeckCount, MultiplyCount, RaceRun, Sunrise, WrongSlap
from partytable.rules.gremlins.real_deck import RealDeck

T = TypeVar("T")
REARM = LOST_RACE + 800 * MS
FROZEN_FOR = 1 * SECOND
"""No card's appearance can be timed here, so a frozen seat's slap counts as this much later."""
LINGER = 8 * SECOND
IDLE = 180 * SECOND
"""After this long it pauses, which is also the way out for a table with one working pad."""
TIME_TO_COUNT = 60 * SECOND
BACK = Option("back", Text("Back"))
TENS = [range(tens, tens + 10) for tens in range(0, BOX - 10, 10)] + [range(BOX - 10, BOX + 1)]


class RealDeckPlay(kit.Scripted, api.Play[RealDeck]):
    _phase: Literal["armed", "report", "count"]

    def carry_on(self) -> None:
        self._races = Races(self)
        self.resumed()

    def resumed(self) -> None:
        if self.game.due:
            self.run(self._count(), then=self.restart)
        else:
            self.run(self._race(), then=self.resumed)

    async def _race(self) -> None:
        """One race after another, until somebody has something to tell."""
        self._phase = "armed"
        title = Text("One more Sunrise to go!") if self.game.sunrises else Text("What happened?")
        told = await (self._races | kit.ChooseByPhone(self._happenings(), title=title))
        await (self._report(asker=told) if isinstance(told, Touch) else self._report(told))

    async def _report(self, what: str | None = None, asker: Touch | None = None) -> None:
        """A guest tells the table what it cannot see. ``asker`` is the hold that asked to."""
        self._races.close(asker)
        self._phase, self._words = "report", (Text("What happened?"), "")
        seat = asker.seat if asker else None
        if what is None:
            what = await (kit.Choose({**self._happenings(), BACK: None}, seat) | Untouched(LINGER))
        if what == "sunrise":
            self.act(Sunrise())
            self.room.cue(views.SUNRISE)
        elif what == "wrong":
            self._words = Text("Whose slap was wrong?"), ""
            player = await kit.Choose({**self._suspects(), BACK: None}, seat, paged=False)
            if player is not None:
                self.act(WrongSlap(player))
                if self.seats[player] in self.frozen:
                    self.room.cue(views.FREEZE, self.seats[player])
                self._races.narrow_to([self.seats[each] for each in self.game.order])

    def _happenings(self) -> dict[Option, str]:
        ends = Text("That ends the game: everyone counts their cards.")
        follows = ends if self.game.sunrises else Text("Play goes on until the second one.")
        costs = Text("Whoever slapped wrongly starts the next race late.")
        return {
            Option("sunrise", Text("Sunrise!"), icon="sunrise", help=follows): "sunrise",
            Option("wrong", Text("A wrong slap"), icon="wrong", help=costs): "wrong",
        }

    def _suspects(self) -> dict[Option, int]:
        """Those of the last race come first, in its order."""
        here = self.game.at_the_table
        players = (player for player in (*self.game.order, *sorted(here)) if player in here)
        return {
            Option(f"seat-{self.seats[p]}", self.name(p), seat=self.seats[p]): p for p in players
        }

    async def _count(self) -> None:
        """After the second Sunrise, a player enters a count: first its tens, then the rest."""
        game, player = self.game, self.game.due[0]
        name = self.name(player)
        if game.waiting == "count":
            ask, box = Text("{name}, how many cards?", name=name), BOX
            hint = Text("Count your deck. Piles on the table count for nobody.")
        else:
            ask, box = Text("{name}, how many Multiply cards?", name=name), MULTIPLIES
            hint = Text("Level on cards: most Multiply cards decides")
        if total := game.miscount:
            hint = Text("That makes {total} cards, of {box}. Count again.", total=total, box=box)
        self._phase, self._words = "count", (ask, hint)

        def choose(menu: Mapping[Option, T]) -> kit.Choose[T]:
            """Anyone may count for a guest who has stepped out."""
            seat = None if player in game.away else self.seats[player]
            return kit.Choose(menu, seat, patience=TIME_TO_COUNT, paged=False)

        if game.waiting == "multiply":
            possible = range(game.most_multiplies(player) + 1)
            self.act(MultiplyCount(player, await choose(_numbers(possible))))
        else:
            cards = None
            while cards is None:
                span = await choose({_span(span): span for span in TENS})
                cards = await choose({**_numbers(span), BACK: None})
            self.act(DeckCount(player, cards))
        if self.game.miscount:
            self.room.cue(Sound.REFUSE)

    # Other ways in: a keyboard, the pause menu and the phone

    def enter(self, what: str | None = None) -> None:
        self.room.scenes.only(self)
        self.run(self._report(what), then=self.resumed)

    def escape(self) -> None:
        if self._phase == "report":
            self.resumed()
        else:
            self.pause()

    def pause_choices(self) -> Iterator[api.Choice]:
        for option, what in self._happenings().items() if self.game.waiting == "race" else ():
            yield api.Choice(option, partial(self.enter, what))

    def phone_ask(self) -> api.Ask | None:
        ask = super().phone_ask()
        return ask and replace(ask, title=ask.title or self._words[0])

    def pause(self, reason: str = "") -> None:
        self._races.close()
        super().pause(reason)

    def step_in(self, seat: int) -> None:
        self._races.close()
        super().step_in(seat)

    def undo_point(self) -> int | None:
        """Back to before the last thing that the table was told. It cannot move real cards."""
        told = (line for line, move in enumerate(self.moves, 1) if not isinstance(move, RaceRun))
        return max(told, default=None)

    def undo_label(self) -> str:
        match self.moves_to_undo:
            case [Sunrise(), *_]:
                return Text("Take back the last Sunrise.")
            case [WrongSlap(player), *_]:
                return Text("{name}’s slap was not wrong after all.", name=self.name(player))
            case [DeckCount(player, cards) | MultiplyCount(player, cards), *_]:
                name = self.name(player)
                return Text("Take back {name}’s count of {cards}.", name=name, cards=cards)
        return super().undo_label()

    # What the record says

    @property
    def frozen(self) -> list[int]:
        wrong = (self.seats[player] for player in sorted(self.game.frozen))
        return [seat for seat in wrong if options.freezes(self.room, seat)]

    def past_races(self) -> Iterator[dict[int, int]]:
        """Each race's seats in their decided order, with milliseconds, and without wrong slaps.

        Lazily, since a verdict waits for this only if a Little one plays.
        """
        race: dict[int, int] = {}
        for move in self.moves:
            if isinstance(move, RaceRun):
                yield race
                us = dict(zip(move.order, move.us, strict=False))
                race = {self.seats[p]: us.get(p, 0) // 1000 for p in move.order}
            elif isinstance(move, WrongSlap):
                race.pop(self.seats[move.seat], None)
        yield race

    def outcome(self) -> api.Outcome:
        return outcome.of_real_deck(self, list(self.past_races()))

    def score(self, player: int) -> int | None:
        return self.game.counts[player]

    def screen(self) -> views.RealTable:
        game, races, hands = self.game, self._races, tuple(map(self._hand, self.present))
        table = partial(
            views.RealTable, hands=hands, sunrises=game.sunrises, stage=self.series.stage
        )
        if self._phase != "armed":
            return table(self._phase, None if game.due else races.last, *self._words)
        if races.running:
            return table("decided", races.running, *_verdict(self.room, races.running))
        starts = Text("{name} flips first", name=self.name(game.first))
        hint = frozen_line(self.room, self.frozen) or ("" if self.moves else starts)
        return table("armed", races.last, Text("Flip, and slap for a match"), hint)

    def _hand(self, seat: int) -> views.Hand:
        count, wins = self.score(self.player_at(seat)), self.series.wins[seat]
        frozen = seat in self.frozen and self.game.waiting == "race"
        slapped = any(press.seat == seat for press in self._races.presses)
        return views.Hand(seat, count, frozen, wins, seat in self.away, slapped)


class Races(kit.Wait[Touch]):
    """Times each race, and writes it in the record. Gives the press that becomes a hold."""

    last: Race | None = None

    def __init__(self, play: RealDeckPlay) -> None:
        self._play, self.room = play, play.room
        self.begin()

    def begin(self) -> None:
        self.running: Race | None = None
        """The race in progress, from its first verdict on."""
        self.presses: list[Touch] = []
        self._arbiter = api.Arbiter.by_lot(self.room, {})
        self._armed_at = self.room.now
        self._held: Touch | None = None

    def touch(self, touch: Touch) -> None:
        if touch.bot or touch.seat not in self._play.present:
            return
        if touch.down and touch.seat not in self._play.away:
            self._slap(touch)
        elif self._held and self._held.seat == touch.seat:
            self._held = None

    def _slap(self, touch: Touch) -> None:
        if not self.presses:
            self._arbiter = api.Arbiter.by_lot(self.room, self._head_starts())
        # A hand that has just raced another is not asking for the menu, however long it stays.
        rivals = (press.t for press in self.presses if press.seat != touch.seat)
        self._held = None if any(touch.t - t < api.SLAP_LASTS for t in rivals) else touch
        self.presses.append(touch)
        if not self.running or touch.t <= self.running.since + LOST_RACE:
            self._arbiter.enter(touch.seat, touch.t)
        if not self.running and self._arbiter.keeps_waiting(touch.seat):
            self.room.cue(Sound.CONFIRM, touch.seat)

    def _head_starts(self) -> dict[int, int]:
        play = self._play
        starts = HeadStarts(self.room, play.here, ((times, ()) for times in play.past_races()))
        wrong = starts.little_ones & {play.seats[player] for player in play.game.frozen}
        penalties = dict.fromkeys(wrong, 0) | dict.fromkeys(play.frozen, -FROZEN_FOR)
        return {seat: penalties.get(seat, start) for seat, start in starts.by_seat.items()}

    def timers(self) -> Iterator[api.Timer]:
        if self._arbiter.due is not None:
            yield self._arbiter.due, self._decide
        elif self.running:
            yield self.running.since + REARM, self._rearm
        else:
            reason = Text("Nobody slapped for a while.")
            yield self._armed_at + IDLE, partial(self._play.pause, reason)
        if self._held and not self.room.pads.pair:
            yield self._held.t + api.HOLD, partial(self.done, self._held)

    def _decide(self) -> None:
        arbiter, entry = self._arbiter, self._arbiter.verdict()
        entry.won = len(arbiter.decided) <= PAID
        if entry.won:
            self.room.cue(Sound.TAKE, entry.seat)
        won_at = self.running.since if self.running else self.room.now
        self.running = arbiter.report(min(each.t for each in arbiter.decided), won_at)

    def _rearm(self) -> None:
        held = self._held
        self.close()
        self._held = held

    def close(self, asker: Touch | None = None) -> None:
        """Presses that turned out to be a pause, or a call for the menu, do not count as slaps."""
        while self._arbiter.due is not None:
            self._decide()
        gestures = {(each.seat, each.t) for each in (*(self.room.pads.pair or ()), asker) if each}
        if slaps := {e.seat: e.t for e in self._arbiter.decided if (e.seat, e.t) not in gestures}:
            us = tuple((t - min(slaps.values())) // 1000 for t in slaps.values())
            self._play.act(RaceRun(tuple(map(self._play.player_at, slaps)), us))
            self.last = self.running
            self.narrow_to(slaps)
        self.begin()

    def narrow_to(self, seats: Collection[int]) -> None:
        """Leaves only these seats' slaps in the last race. Those behind a removed one move up."""
        if self.last and any(slap.seat not in seats for slap in self.last.slaps):
            slaps = (slap for slap in self.last.slaps if slap.seat in seats)
            moved_up = tuple(replace(slap, won=place < PAID) for place, slap in enumerate(slaps))
            self.last = Race(moved_up, "", False, False, self.last.since) if moved_up else None

    def lit(self) -> frozenset[int]:
        return frozenset(self.running.winners if self.running else ())

    def own_menu(self) -> api.Menu:
        tell = Option("tell", Text("Sunrise, or a wrong slap? Hold your pad"))
        return api.Menu("", (tell,), "hold", holding_since=self._held.t if self._held else None)


class Untouched(kit.Delay):
    """Closes a menu whose cursor has not moved: a hand that rested on a pad may have opened it."""

    _cursor = 0

    def tick(self) -> None:
        before, self._cursor = self._cursor, self.room.scenes.top.cursor[1]
        if before == self._cursor:
            self.done(None)
        else:
            self.begin()


def _span(span: range) -> Option:
    return Option(f"from-{span[0]}", Text("{least} to {most}", least=span[0], most=span[-1]))


def _numbers(numbers: Iterable[int]) -> dict[Option, int]:
    return {Option(str(number), str(number)): number for number in numbers}


def _verdict(room: api.Room, race: Race) -> tuple[str, str]:
    first, *others = (room.name(slap.seat) for slap in race.slaps)
    if not others:
        return Text("{name}!", name=first), ""
    second = Text("On a pair, {name} takes the other pile", name=others[0])
    if race.dead_heat:
        return Text("{name}, by lot!", name=first), Joined(". ", (Text("A dead heat"), second))
    return Text("{name} by {margin}!", name=first, margin=race.margin), second
