"""The turns of Gelt Galore. Decks are only counted: which card is drawn is not a rule."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from partytable.rules.core import Forbidden, Join, StepOut, clockwise, one_of, put, tag_of
from partytable.rules.gelt import moves, pieces
from partytable.rules.gelt.moves import Answer, Give, Pick, Swap, Take
from partytable.rules.gelt.pieces import GOODY, POT_O_GELT, SHAMASH, TATER_TOTS, Player, plus
from partytable.rules.roster import MOST_SEATS, ComingOrGoing, TakingTurns

ALLOWED = {
    "spin": ("spin",),
    "answer": ("answer",),
    "prompt": ("treat", "pick", "swap", "done"),
    "pick": ("pick",),
    "swap": ("swap",),
}


@dataclass(frozen=True)
class Gelt(TakingTurns):
    players: tuple[Player, ...]
    variant: str
    three_wrong: bool
    bag: pieces.Counts
    sizes: pieces.Counts
    """Cards that can still be drawn from each deck, its discard included."""
    rounds: tuple[int | str, ...]
    """Fewer, once the host has called the last night."""
    deck: str | None = None
    category: str | None = None
    """The deck that was spun, for which a Tater Tots card counts."""
    party: bool = False
    turns: int = 0
    """Turns that are behind us, those skipped for guests who left included."""
    waiting: str | None = "spin"
    arriving: tuple[tuple[int, int], ...] = ()
    """Late guests who wait for the next night, each with the seat after which they sit."""

    @classmethod
    def start(cls, header: moves.GeltHeader) -> Self:
        seats = header.count_players(2, MOST_SEATS)
        for design in header.bag:  # ignored, a misspelt one would be missing from the bag
            one_of(design, 'a name in "bag"', pieces.DESIGNS)
        if missing := [deck for deck in pieces.DECKS if deck not in header.sizes]:
            raise Forbidden(f'"sizes" names all four decks, but lacks {", ".join(missing)}')
        return cls(
            players=tuple(
                replace(pieces.newcomer(seat, header.variant), tater_tots=seat in header.tater_tots)
                for seat in range(seats)
            ),
            variant=header.variant,
            three_wrong=header.three_wrong,
            order=tuple(clockwise(header.first, seats)),
            turn=header.first,
            bag={design: count for design, count in header.bag.items() if count},
            sizes={deck: header.sizes[deck] for deck in pieces.DECKS},
            rounds=pieces.ROUNDS_BY_NIGHTS[header.nights],
            party=header.party,
        )

    @property
    def over(self) -> bool:
        return self.waiting is None

    @property
    def seats(self) -> int:
        return len(self.players)

    @property
    def round(self) -> int | str:
        return self.rounds[min(self.rounds_played, len(self.rounds) - 1)]

    @property
    def in_last_round(self) -> bool:
        return self.round == self.rounds[-1]

    @property
    def playing(self) -> frozenset[int]:
        """Those who can win, which they can while they are away. A latecomer is not yet one."""
        return frozenset(self.order) - self.left

    @property
    def latecomers(self) -> list[int]:
        """Those who will join at the next night."""
        return [seat for seat, _ in self.arriving if seat not in self.left]

    @property
    def stake(self) -> int:
        return 0 if self.variant == "presents" else pieces.STAKE

    @property
    def doubters(self) -> list[int]:
        """Those who may doubt this turn's answer."""
        return [seat for seat in self.others(self.turn) if not self._objection_to(seat)]

    def score(self, seat: int) -> int | None:
        return self.players[seat].points if self.variant == "tokens" else None

    def rank(self, seat: int) -> tuple[int]:
        return (self.score(seat) or 0,)

    def apply(self, move: moves.GeltMove) -> Self:
        if isinstance(move, moves.TurnMove):
            return self._take_turn(move)
        match move:
            case Join(after=after):
                return self._join(self.order[-1] if after is None else after)
            case moves.Restock(deck, count):
                one_of(deck, '"deck"', pieces.DECKS)
                return replace(self, sizes={**self.sizes, deck: count})
            case moves.LastNight():
                return replace(self, rounds=self.rounds[: self.rounds_played + 1])
            case _ if move.seat in self.left:
                raise Forbidden(f"seat {move.seat} has left the game")
            case moves.Tots(seat, on):
                return self._with(seat, replace(self.players[seat], tater_tots=on))
            case Give() | Take():
                return self._correct(move)
        return self._come_or_go(move)

    def _take_turn(self, move: moves.TurnMove) -> Self:
        assert self.waiting
        if tag_of(move) not in ALLOWED[self.waiting]:
            expected = " or ".join(ALLOWED[self.waiting])
            raise Forbidden(f"the game waits for {expected}, not for {tag_of(move)}")
        seat = self._present(self.turn if move.seat is None else move.seat)
        if seat != self.turn and self.waiting != "prompt":
            raise Forbidden(f"it is the turn of seat {self.turn}, not of seat {seat}")
        match move:
            case moves.Spun(face):
                return self._spin(face)
            case Answer():
                return self._settle_doubt(move)._answer(move)
            case moves.Done():
                return self._end_turn()
            case moves.Treat(count=count):
                if count is None:
                    raise Forbidden('"count" is missing')
                return self._treats(seat, count)
            case Pick():
                game = self._pick(seat, move)
            case Swap():
                game = self._swap(seat, move)
        return game if self.waiting == "prompt" else game._end_turn()

    def report(self) -> dict[str, Any]:
        late = {"arriving": sorted(self.latecomers)} if self.latecomers else {}
        return {
            "over": self.over,
            "round": self.round,
            "turn": self.turn,
            "reader": next(iter(self.others(self.turn)), self.turn),
            "waiting": self.waiting,
            "deck": self.deck,
            "winners": list(self.winners),
            "players": [
                {
                    "treats": player.treats,
                    "perks": dict(player.perks),
                    "cards": dict(player.cards),
                    "present": player.present and asdict(player.present),
                    "awards": list(player.awards),
                    "score": self.score(seat),
                }
                for seat, player in enumerate(self.players)
            ],
            **super().report(),
            **late,
        }

    def _present(self, seat: int) -> int:
        if seat in self.left:
            raise Forbidden(f"seat {seat} has left the game")
        if seat not in self.at_the_table:
            raise Forbidden(f"seat {seat} is not at the table just now")
        return seat

    def _with(self, seat: int, player: Player) -> Self:
        return replace(self, players=put(self.players, seat, player))

    def _treats(self, seat: int, count: int) -> Self:
        return self._with(seat, self.players[seat].with_treats(count))

    def _spin(self, face: str) -> Self:
        if self.round == SHAMASH:
            return self._shakeup(face)
        player, category = self.players[self.turn], pieces.FACE_DECKS[face]
        rescued = self.three_wrong and player.streak >= 3 and self.sizes.get(TATER_TOTS)
        deck = TATER_TOTS if player.tater_tots or rescued else category
        if category == POT_O_GELT or not self.sizes.get(deck):
            return replace(self, waiting="prompt", deck=POT_O_GELT)
        return replace(self, waiting="answer", deck=deck, category=category)

    def _shakeup(self, face: str) -> Self:
        seat, here = self.turn, self.at_the_table
        if face == "nun":
            anything = any(self.players[s].perks or self.players[s].present for s in here)
            return replace(self, waiting="swap") if anything else self._end_turn()
        if face == "shin":
            passed = min(1, self.players[seat].treats)
            return self._treats(seat, -passed)._treats(self.others(seat)[-1], passed)._end_turn()
        return self._treats(seat, 2 if face == "gimmel" else 1)._end_turn()

    def _settle_doubt(self, answer: Answer) -> Self:
        right, stolen = answer.right, answer.stolen
        if answer.doubter is None:
            if stolen:
                raise Forbidden('"stolen" needs a "doubter"')
            return self
        doubter = self._present(answer.doubter)
        if objection := self._objection_to(doubter):
            raise Forbidden(objection)
        if stolen and right:
            raise Forbidden('a right answer cannot be "stolen"')
        if stolen:
            return self._treats(doubter, pieces.TREATS_FOR_A_STEAL)
        return self._treats(doubter, -self.stake)._treats(self.turn, self.stake if right else 0)

    def _objection_to(self, doubter: int) -> str | None:
        if not self.party:
            return 'a "doubter" needs party rules'
        if doubter == self.turn:
            return 'the "doubter" must be another seat'
        if self.players[self.turn].tater_tots:
            return "nobody doubts a Tater Tots player"
        if self.players[doubter].treats < self.stake:
            return f"seat {doubter} has no Treat to stake"
        return None

    def _answer(self, answer: Answer) -> Self:
        assert self.deck and self.category
        seat, player = self.turn, self.players[self.turn]
        if not answer.right:
            streak = 0 if self.deck == TATER_TOTS else player.streak + 1
            return self._with(seat, replace(player, streak=streak))._end_turn()
        game = self._with(seat, replace(player, streak=0, cards=plus(player.cards, self.category)))
        game = replace(game, sizes=plus(self.sizes, self.deck, -1))
        if self.variant == "presents":
            return replace(game, waiting="pick", deck=None)
        return game._pick(seat, Pick(perk=answer.perk))._end_turn()

    def _pick(self, seat: int, pick: Pick) -> Self:
        player = self.players[seat]
        if self.variant == "treats":
            return self._with(seat, player.with_perk(GOODY))
        if self.variant == "presents":
            choice = one_of(pick.choice, '"choice"', ("unwrap", "keep", "swap"))
            if choice == "swap":
                return self._swap(seat, Swap(partner=pick.partner))
            return self._with(seat, player.unwrapped()) if choice == "unwrap" else self
        if not self.bag and pick.perk is None:
            return self._treats(seat, pieces.TREATS_FOR_A_PERK)
        return self._perk(seat, pick.perk, 1)

    def _perk(self, seat: int, design: str | None, count: int) -> Self:
        """A Perk out of the bag or, with a count of -1, back into it."""
        if self.variant == "presents":
            raise Forbidden("with presents there are no Perks")
        counted = self.variant == "tokens"
        perk = one_of(design, '"perk"', pieces.DESIGNS if counted else (GOODY,))
        if count < 0 and perk not in self.players[seat].perks:
            raise Forbidden(f"seat {seat} has no {perk}")
        if count > 0 and counted and perk not in self.bag:
            raise Forbidden(f"the bag holds no {perk}")
        game = self._with(seat, self.players[seat].with_perk(perk, count))
        return replace(game, bag=plus(self.bag, perk, -count)) if counted else game

    def _swap(self, seat: int, swap: Swap) -> Self:
        if swap.partner is None:
            raise Forbidden('"with" is missing')
        other = self._present(swap.partner)
        if other == seat:
            raise Forbidden('"with" must be another seat')
        a, b = self.players[seat], self.players[other]
        if self.variant == "presents":
            a, b = replace(a, present=b.present), replace(b, present=a.present)
        else:
            give = self._traded(seat, swap.give, "give")
            take = self._traded(other, swap.take, "take")
            a, b = pieces.swapped(a, b, give, take)
        return self._with(seat, a)._with(other, b)

    def _traded(self, seat: int, named: str | None, key: str) -> str | None:
        """The Perk that one side of a swap parts with."""
        perks = self.players[seat].perks
        if self.variant == "treats":
            return GOODY if perks else None
        if not perks and named is None:
            return None
        design = one_of(named, f'"{key}"', pieces.DESIGNS)
        if design not in perks:
            raise Forbidden(f"seat {seat} has no {design}")
        return design

    def _correct(self, move: Give | Take) -> Self:
        seat, sign = move.seat, 1 if isinstance(move, Give) else -1
        if seat not in self.playing:
            raise Forbidden(f"seat {seat} has not joined yet")
        if (move.perk is None) == (move.count is None):
            raise Forbidden('name either a "count" of Treats or a "perk"')
        if move.count is None:
            return self._perk(seat, move.perk, sign)
        if self.players[seat].treats + sign * move.count < 0:
            raise Forbidden(f"seat {seat} has too few Treats")
        return self._treats(seat, sign * move.count)

    def _join(self, after: int) -> Self:
        if len(self.playing) + len(self.latecomers) >= MOST_SEATS:
            raise Forbidden(f"this game is for {MOST_SEATS} players at most")
        if self.in_last_round and not self._night_begins:
            raise Forbidden("the last night has begun")
        seat = len(self.players)
        players = (*self.players, pieces.newcomer(seat, self.variant))
        return replace(self, players=players, arriving=(*self.arriving, (seat, after)))._let_in()

    @property
    def _night_begins(self) -> bool:
        return self.turn == self.order[0] and self.waiting == "spin" and self.round != SHAMASH

    def _let_in(self) -> Self:
        if not self._night_begins:
            return self
        game, lowest = self, min(self.players[seat].points for seat in self.playing)
        for seat, after in self.arriving:
            game = game._seated(seat, after)
            if self.variant == "tokens":
                game = game._with(seat, replace(game.players[seat], treats=lowest))
        return replace(game, arriving=())

    def _come_or_go(self, move: ComingOrGoing) -> Self:
        if isinstance(move, StepOut):
            self._present(move.seat)
            if len(self.at_the_table) <= 2:
                raise Forbidden("two players must stay at the table")
        game = super()._come_or_go(move)
        if len(game.playing) < 2:
            return game._finish()
        if len(game.at_the_table) < 2:  # nobody plays alone, so the game waits for the others
            game = replace(game, away=frozenset())
        return game if game.turn in game.at_the_table else game._end_turn()

    def _end_turn(self) -> Self:
        game = self._passed_on()
        game = replace(game, turns=self.turns + 1, waiting="spin", deck=None, category=None)
        if game.rounds_played == len(self.rounds):
            return game._finish()
        game = game._let_in()
        return game if game.turn in game.at_the_table else game._end_turn()

    def _finish(self) -> Self:
        players = pieces.awarded(self.players, sorted(self.playing), self.variant == "tokens")
        return replace(self, players=players, waiting=None, deck=None)
