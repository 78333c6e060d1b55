"""A game in progress that is written as a script."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from random import Random
from typing import Never, TypeVar

from msgspec import Struct, structs

from partytable.kit.crowd import Crowd
from partytable.kit.outcomes import points_outcome
from partytable.kit.views import CrowdView, Dreidel, Gain, KitScreen, ScoreLine
from partytable.rules.core import Count, Join, Move, Rules
from partytable.signals.events import Face
from partytable.table.layout import SEATS
from partytable.table.outcome import Outcome
from partytable.table.play import Play
from partytable.table.scene import Choice, choice
from partytable.table.script import Choose, Scripted, Wait
from partytable.table.settings import LITTLE_ONE
from partytable.table.views.cards import CardFace
from partytable.table.views.cues import Sound
from partytable.table.views.view import Option, Secret
from partytable.text import Text

R = TypeVar("R", bound=Rules)
K = TypeVar("K")
T = TypeVar("T")
STEPPED_OUT = Text("Stepped out")


class Asked(Struct, frozen=True, omit_defaults=True):
    """What the guests have seen and said of a question, which no undo can take back."""

    card: str = ""
    closed: bool = False
    """Nobody else may claim it any more: somebody has, or a phone may have shown the answer."""
    claimed_by: Count | None = None
    """The player who buzzed for it, or who doubts another's answer."""
    picked: Count | None = None
    revealed: bool = False


class Skipped(Struct, frozen=True):
    """A card that was put aside, with all that an undo needs to bring it back."""

    turn: Count
    deck: str
    card: str
    lines: Count
    """How long the record was, which says whether a move has been made since."""
    scan: str | None = None
    asked: Asked | None = None


class KitNotes(Struct, frozen=True):
    """What the real world gave, by the number of the turn, so that it is never asked for twice."""

    faces: dict[int, Face] = {}
    scans: dict[int, str] = {}
    cards: dict[str, str] = {}
    """The ids of the cards dealt on screen, by "turn/deck"."""
    asked: dict[str, Asked] = {}
    """Also by "turn/deck"."""
    skipped: tuple[Skipped, ...] = ()


class KitPlay(Scripted, Play[R]):
    """Runs ``script`` again and again until the game is over.

    Undo and resume run a new script, so it must tell from the record alone what is due. Chance
    comes from ``luck``, so that they never roll again. The kit counts players, not seats.
    """

    notes: KitNotes

    active: int | None = None
    """The player whose turn is on screen. The rules move on as soon as it is scored."""
    upcoming: tuple[CardFace, ...] = ()
    recap: CardFace | None = None
    in_hand: Skipped | None = None
    """What skipping the card that was last drawn would put aside."""
    flights: tuple[Gain, ...] = ()
    """What flies across the screen."""
    headline = detail = ""
    centre: Dreidel | CardFace | None = None
    _about: int | None = None
    _crowd: CrowdView | None = None
    _secret: Secret | None = None

    # What a game supplies

    async def script(self) -> None:
        """Play from ``self.game`` to a later state, such as the end of this turn."""
        raise NotImplementedError

    @property
    def turn_number(self) -> int:
        """A turn has one spin, and one card of each deck. By default each move ends a turn."""
        return len(self.moves)

    @property
    def seed(self) -> object:
        return self.id

    def progress(self) -> tuple[int, int, str]:
        """The round, from 1, how many there are, and that in words."""
        return 0, 0, ""

    def others(self, player: int) -> list[int]:
        """Everyone else at the table, from the player's left."""
        rest = (other for other in self.players if other != player)
        return sorted(rest, key=lambda other: (self.seats[other] - self.seats[player]) % SEATS)

    def cards_out(self) -> Collection[str]:
        """The cards and tags that may not come again. By default, those of earlier turns."""
        earlier = (item for item in self.notes.cards.items() if self._is_past(item[0]))
        scanned = (uid for turn, uid in self.notes.scans.items() if turn < self.turn_number)
        return {*(card for _, card in earlier), *scanned}

    def stacked(self, deck: str) -> Iterable[str]:
        """The ids of cards that are dealt first, in this order."""
        return ()

    def is_decision(self, move: Move) -> bool:
        """Whether an undo stops at it. A late guest's arrival is none, and comes back by itself."""
        return not isinstance(move, Join)

    # What a script can use

    def show(
        self,
        headline: str,
        detail: str = "",
        centre: Dreidel | CardFace | None = None,
        *,
        about: int | None = None,
        secret: Secret | None = None,
        crowd: CrowdView | None = None,
    ) -> None:
        """``about`` is the player whom the headline speaks to, if that is not the active one."""
        self.headline, self.detail, self.centre = headline, detail, centre
        self._about, self._secret, self._crowd = about, secret, crowd

    async def choose(
        self,
        player: int,
        headline: str,
        options: Mapping[Option, T],
        centre: CardFace | None = None,
        unless: Wait[Never] | None = None,
    ) -> T:
        """A player's menu, with any wait that can cut it short. A single option needs no menu."""
        if len(options) == 1:
            return next(iter(options.values()))
        self.show(headline, centre=centre, about=player)
        menu = Choose(options, self.seats[player])
        return await (menu | unless if unless else menu)

    def option_for(self, player: int, value: str = "") -> Option:
        seat = self.seats[player]
        return Option(f"seat-{seat}", self.name(player), value, seat=seat)

    def luck(self, what: str) -> Random:
        return Random(f"{self.seed}/{self.turn_number}/{what}")

    @property
    def players(self) -> list[int]:
        """Those who have neither left nor stepped out."""
        return [self.player_at(seat) for seat in self.here]

    def seats_of(self, players: Iterable[int]) -> tuple[int, ...]:
        return tuple(self.seats[player] for player in players)

    def is_bot(self, player: int) -> bool:
        return self.room.is_bot(self.seats[player])

    def is_little(self, player: int) -> bool:
        return self.room.option(self.seats[player], LITTLE_ONE)

    def judge_of(self, player: int) -> int:
        """The next guest on the left who is no Little one, or else the player.

        Bots cannot hear an answer, so they judge only their own.
        """
        if self.is_bot(player):
            return player
        fit = (p for p in self.others(player) if not self.is_bot(p) and not self.is_little(p))
        return next(fit, player)

    def next_script(self) -> None:
        """Drops the script in progress, if any, and goes on from the record."""
        if self.game.over:
            self.finish()
        else:
            self.active = self.in_hand = None
            self.run(self.script(), then=self.next_script)

    # What the table calls

    def carry_on(self) -> None:
        self.next_script()

    def pause_choices(self) -> Iterator[Choice]:
        if self.spec.uses_cards:
            yield self._skip_choice()

    def host_choices(self) -> Iterator[Choice]:
        yield self._skip_choice()

    def admit(self, seat: int) -> bool:
        """If the rules take a Join, the late guest comes after the player on their right."""
        neighbour = min(self.present, key=lambda other: (seat - other - 1) % SEATS)
        after = self.player_at(neighbour)
        if allowed := self.allows(Join(after=after)):
            self.add_player(seat, after)
        return allowed

    def undo_point(self) -> int | None:
        lines = (line for line, move in enumerate(self.moves, 1) if self.is_decision(move))
        return max(lines, default=None)

    def undo_offer(self) -> str:
        if self._skip_to_undo:
            return Text("Bring back the card that was skipped.")
        return super().undo_offer()

    def undo(self) -> None:
        if skip := self._skip_to_undo:
            self._deal_again(skip, self.notes.skipped[:-1], back=True)
            self.room.cue(Sound.UNDO)
            return
        seated = self.present
        super().undo()
        for seat in seated:
            # A late guest's arrival went with the moves that were taken back.
            if seat in self.room.seats and seat not in self.present:
                self.admit(seat)

    def scoreboard(self) -> tuple[ScoreLine, ...]:
        away = self.away
        return tuple(
            ScoreLine(seat, self.score(self.player_at(seat)), STEPPED_OUT if seat in away else "")
            for seat in sorted(self.present)
        )

    def screen(self) -> KitScreen:
        number, rounds, caption = self.progress()
        return KitScreen(
            headline=self.headline,
            detail=self.detail,
            centre=self.centre,
            crowd=self.waiting.view() if isinstance(self.waiting, Crowd) else self._crowd,
            turn=None if self.active is None else self.seats[self.active],
            about=None if self._about is None else self.seats[self._about],
            scores=self.scoreboard(),
            flights=self.flights,
            round=number,
            rounds=rounds,
            caption="" if caption == self.headline else caption,
            upcoming=self.upcoming,
            recap=self.recap,
            newcomers=self.newcomers,
        )

    def outcome(self) -> Outcome:
        return points_outcome({line.seat: line.score or 0 for line in self.scoreboard()})

    def secret(self) -> Secret | None:
        return self._secret

    def lit(self) -> frozenset[int]:
        if self.active is None or self.waiting.lit() is not None:
            return super().lit()
        return frozenset({self.seats[self.active]})

    @property
    def waits_for_voice(self) -> bool:  # type: ignore[override]
        """Speech must not stretch the time that everyone has to slap."""
        return not isinstance(self.waiting, Crowd)

    # Skipping a card is not a move, since the rules never know which card was drawn

    def _skip_choice(self) -> Choice:
        card, face = self.in_hand, self.centre
        is_open = isinstance(face, CardFace) and face.right is None
        is_current = card is not None and card.turn == self.turn_number
        why = Text("Nobody loses by it: another is drawn.")
        skip = choice("skip-card", Text("Skip this card"), self._skip, help=why)
        return skip.only_if(is_open and is_current, Text("No card is open."))

    def _skip(self) -> None:
        card = self.in_hand
        assert card
        asked = self.notes.asked.get(f"{card.turn}/{card.deck}")
        skip = structs.replace(card, lines=len(self.lines), asked=asked)
        self._deal_again(skip, (*self.notes.skipped, skip), back=False)

    @property
    def _skip_to_undo(self) -> Skipped | None:
        """The last one, if it is of this turn and no decision has followed it."""
        skip = self.notes.skipped[-1] if self.notes.skipped else None
        is_latest = skip and (self.undo_point() or 0) < skip.lines <= len(self.lines)
        return skip if skip and is_latest and skip.turn == self.turn_number else None

    def _deal_again(self, skip: Skipped, skipped: tuple[Skipped, ...], back: bool) -> None:
        """Takes the card out of the turn's notes, or puts it back, and runs the script again."""

        def changed(notes: Mapping[K, T], key: K, value: T | None) -> dict[K, T]:
            others = {each: notes[each] for each in notes if each != key}
            return {**others, key: value} if back and value else others

        notes, place = self.notes, f"{skip.turn}/{skip.deck}"
        self.note(
            skipped=skipped,
            cards=changed(notes.cards, place, skip.card),
            asked=changed(notes.asked, place, skip.asked),
            scans=changed(notes.scans, skip.turn, skip.scan) if skip.scan else notes.scans,
        )
        self.restart()

    def _is_past(self, place: str) -> bool:
        turn = place.partition("/")[0]
        return turn.isdecimal() and int(turn) < self.turn_number


class RestartAfterPause(Wait[Never]):
    """Goes beside a wait that rests on something which a pause can change."""

    def __init__(self, play: KitPlay[R], if_moved: bool = False) -> None:
        """``if_moved``: it rests only on the game, which the host may correct."""
        self._play, self._rests_on = play, play.game if if_moved else None

    def resumed(self) -> None:
        if self._play.game is not self._rests_on:
            self._play.next_script()
