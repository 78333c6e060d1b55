"""After a game: the awards one by one, the podium, what to play next, and the season."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from partytable.signals.events import MS
from partytable.table.game import Game
from partytable.table.menus import Submenu, confirmation, opening
from partytable.table.messages import Touch
from partytable.table.play import Play
from partytable.table.room import Room
from partytable.table.saved.leaderboards import USUAL_NIGHTS
from partytable.table.scene import Ask, Choice, FixedScene, Slides, choice
from partytable.table.screens.players import players_choice
from partytable.table.series import Series
from partytable.table.settings import HEAD_START
from partytable.table.views import evening
from partytable.table.views.cues import Sound
from partytable.table.views.evening import Contender, Ladder
from partytable.table.views.view import Menu, Option, Screen, Seat, usual_name
from partytable.text import Joined, Listed, Plural, Text

AWARD = 2800 * MS
APPLAUSE = 2000 * MS
"""The standings have no menu at first, so that the last slaps choose nothing."""
STANDINGS_SHOWN = 8


class ResultsScene(Slides):
    hold = Option("skip", Text("Hold to skip"))

    def __init__(self, play: Play[Any], start: Callable[[Room, Game, Series | None], None]):
        super().__init__(play.room)
        room = self.room
        self.play, self._start = play, start
        self._outcome = outcome = play.outcome()
        self._series = play.series.after(outcome.ranks, play.spec.seats_in_a_game(room))
        self._winners = [standing.seat for standing in outcome.standings if standing.winner]

        self._boards_before = room.leaderboards.documents()
        if room.leaderboards.hall.last_game != play.id:  # or else it was entered before a power cut
            joined_late = play.seats[len(play.series.players) :]  # and so missed the lessons
            # The settings may have changed since the start, so only the usual lessons count.
            usual = set(play.spec.lessons) & set(play.spec.lessons_now(room))
            topics = play.spec.taught_by(usual)
            taught = outcome.ranks.keys() - joined_late
            guests = room.seating.remember_game(topics, taught, room.now)
            people = {seat: who for seat, who in guests.items() if seat in outcome.ranks}
            self._seats = dict(room.seats)  # before any head start adapts
            play.concluded()
            room.leaderboards.enter(play.id, outcome, people, play.spec.boards)
        else:
            self._seats = {n: room.seats[n] for n in room.seating.stayed_since_last_game}
        self._boards_after = room.leaderboards.documents()
        play.end(outcome, series_goes_on=not self._series.over)
        self._reveal(1)

    @property
    def _final(self) -> bool:
        return self._revealed > len(self._outcome.awards)

    def screen(self) -> Screen:
        outcome = self._outcome
        return evening.Results(
            self.play.spec.key,
            self._announcement() if self._final else Text("And the awards go to…"),
            outcome.standings,
            outcome.unit,
            outcome.awards[: self._revealed],
            self._final,
            self._revealed_at,
            self._state_of_the_series(),
            tuple(map(self._seat, sorted({*self._seats, *outcome.ranks}))),
        )

    def lit(self) -> frozenset[int]:
        awards = self._outcome.awards
        return frozenset(self._winners if self._final else awards[self._revealed - 1].seats)

    def own_menu(self) -> Menu | None:
        return None if self._final else super().own_menu()

    def touch(self, touch: Touch) -> None:
        if not self._final:
            super().touch(touch)

    def enter(self) -> None:
        if not self._final:
            self._reveal(len(self._outcome.awards) + 1)

    def timeout(self) -> None:
        if self._final:
            self.until = None
        else:
            self._reveal(self._revealed + 1)

    def _reveal(self, count: int) -> None:
        """So many awards, and after the last of them the standings."""
        room = self.room
        self._revealed, self._revealed_at = count, room.now
        if self._final:
            self.holds.clear()
        self.until = room.now + (APPLAUSE if self._final else AWARD)
        self.is_read_aloud = not self._final
        room.cue(Sound.VICTORY if self._final else Sound.AWARD, *self.lit())

    def ask(self) -> Ask | None:
        return None if self.until else Ask("", tuple(self._choices()))

    def escape(self) -> None:
        if self._next():
            confirm_abandon(self.room, self._to_lobby)()
        else:
            self._to_lobby()

    def _to_lobby(self) -> None:
        self.room.games.end_series()
        self.room.scenes.to_lobby()

    @property
    def can_undo(self) -> bool:
        room, play = self.room, self.play
        entered_here = self._boards_after != self._boards_before
        unchanged_since = self._boards_after == room.leaderboards.documents()
        stayed = room.seating.stayed_since_last_game
        same = {n for n in stayed if room.seats[n].person == self._seats[n].person}
        still_here = set(play.present) <= same
        return entered_here and unchanged_since and still_here and play.undo_point() is not None

    def undo(self) -> None:
        for document in self._boards_before:
            self.room.saved.save(document)
        for number in self.play.present:
            self.room.set_option(number, HEAD_START, self._seats[number].head_start_ms)
        self.play.undo()

    def _choices(self) -> Iterator[Choice]:
        room, spec = self.room, self.play.spec
        if series := self._next():
            names = Listed(map(room.name, series.players))
            yield choice("next", series.stage, partial(self._start, room, spec, series), help=names)
        elif len(room.seats) >= spec.fewest:
            joining = Text("Anyone new? Slap a free pad to join.")
            again = partial(self._start, room, spec, None)
            yield choice("rematch", Text("Rematch"), again, help=joining)
        yield players_choice(room)
        yield choice("lobby", Text("Lobby"), self.escape)
        yield from season_choice(room)
        if self.can_undo:
            yield choice("undo", Text("Undo"), self.undo, help=self.play.undo_label())

    def _seat(self, number: int) -> Seat:
        """Whoever played there, under today's name."""
        if number in self.room.seating.stayed_since_last_game:
            return self.room.seats[number]
        seat = self._seats.get(number) or Seat(number, usual_name(number))
        if person := self.room.saved.people.by_id.get(seat.person):
            return replace(seat, name=person.name, picture=person.picture, spoken=person.spoken)
        return seat if seat.bot else Seat(number, usual_name(number))

    def _name(self, number: int) -> str:
        return self._seat(number).name

    def _next(self) -> Series | None:
        room, spec = self.room, self.play.spec
        if self._series.over:
            return None
        series = self._series.keeping(self.room.seating.stayed_since_last_game)
        return series.next_among(room.seats, spec.fewest, spec.seats_in_a_game(room))

    def _announcement(self) -> str:
        if self._outcome.standings[0].score is None:
            return Text("Everyone wins!")
        if (count := len(self._winners)) > 2:
            return Plural("{n} player shares the win!", "{n} players share the win!", count)
        names = Listed(map(self._name, self._winners))
        if count > 1:
            return Text("{names} share the win!", names=names)
        return Text("{name} wins!", name=names)

    def _state_of_the_series(self) -> str:
        before, after, name = self.play.series, self._series, self._name
        if before.heat:
            still_in = dict.fromkeys((*after.through, *after.players, *after.next_heat))
            through = Listed(name(seat) for seat in still_in if seat in before.players)
            return Text("Going through: {names}", names=through)
        leaders = Listed(map(name, after.leaders))
        if after.tied:
            return Text("{names} are level, so one more game decides", names=leaders)
        if after.best_of == 1:
            return self._outcome.remark
        score = "–".join(str(n) for n in sorted(after.wins, reverse=True)[:2])
        if len(after.leaders) > 1:
            return Text("{names} are level, {score}", names=leaders, score=score)
        if after.over:
            return Text("{name} takes the series {score}", name=leaders, score=score)
        return Text("{name} leads {score}", name=leaders, score=score)


def confirm_abandon(room: Room, then: Callable[[], None]) -> Submenu:
    kept = Text("The games that were finished still count.")
    return confirmation(room, Text("Abandon this series?"), Text("Abandon it"), then, kept)


def season_choice(room: Room) -> Iterator[Choice]:
    season = room.leaderboards.season
    if any(who in room.saved.people.by_id for who in season.points):
        over = season.nights >= USUAL_NIGHTS
        help = Text("Time to crown the champion?") if over else Text("The standings of all nights.")
        yield choice("season", Text("Season"), opening(Standings, room), help=help)


def _contenders(room: Room) -> tuple[Contender, ...]:
    season, people = room.leaderboards.season, room.saved.people.by_id
    contenders = []
    for who, place in islice(season.places(people).items(), STANDINGS_SHOWN):
        person, wins = people[who], Plural("{n} win", "{n} wins", season.wins.get(who, 0))
        points = season.points[who]
        contenders.append(Contender(person.name, person.picture, place, points, (wins,)))
    return tuple(contenders)


def _length(room: Room) -> Text:
    season = room.leaderboards.season
    nights = Plural("{n} night", "{n} nights", season.nights)
    return Joined(" · ", (nights, Plural("{n} game", "{n} games", season.games)))


class Standings(FixedScene):
    def __init__(self, room: Room) -> None:
        ladder = Ladder(Text("The season so far"), _length(room), _contenders(room))
        scoring = Text("A point for each game, and one for each guest you beat.")
        back = choice("back", Text("Back"), room.scenes.pop, help=scoring)
        super().__init__(room, ladder, lambda: Ask("", (back, crown_choice(room, "crown"))))


def crown_choice(room: Room, key: str) -> Choice:
    label, warning = Text("Crown the champion"), Text("The next game starts a new season.")
    sure = confirmation(room, Text("End the season?"), label, partial(_crown, room), warning)
    return sure.choice(key, label, help=warning)


def _crown(room: Room) -> None:
    """Ends the season. Its champion takes the place of the standings, if those are up."""
    room.scenes.close(Standings)
    if contenders := _contenders(room):  # a phone may have deleted them all
        champions = [each.name for each in contenders if each.place == 1]
        title = Text("{name} is the champion!", name=champions[0])
        if len(champions) > 1:
            title = Text("{names} share the title!", names=Listed(champions))
        ladder = Ladder(title, _length(room), contenders, final=True)
        go_on = Ask("", (choice("back", Text("Hold to go on"), room.scenes.pop),), "hold")
        room.cue(Sound.VICTORY)
        room.scenes.push(FixedScene(room, ladder, lambda: go_on))
    room.leaderboards.end_season()
