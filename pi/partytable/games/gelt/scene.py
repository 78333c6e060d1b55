"""Gelt Galore, turn by turn."""

from collections.abc import Iterator
from functools import partial

from partytable.api import MS, Choice, Join, Json, Leave, Outcome, StepIn, StepOut, Text, choice
from partytable.api.kit import (
    DECK_NAMES,
    POT_O_GELT,
    TATER_TOTS,
    TIME_TO_HELP,
    TRIVIA_DECKS,
    Delay,
    Drawn,
    Dreidel,
    Face,
    Scan,
    ScoreLine,
    Signal,
    Spin,
    draw,
    keep_early_spin,
    peek,
    slap,
    spin,
)
from partytable.games.gelt import corrections, effects, payouts, prompts, rewards, undoing
from partytable.games.gelt.outcome import outcome
from partytable.games.gelt.questions import Trivia
from partytable.games.gelt.turn import GeltTurn, Owed
from partytable.games.gelt.views import ABSENT, GeltTable, Purse
from partytable.rules.gelt.game import Gelt
from partytable.rules.gelt.moves import LastNight, Restock, Spun, Tots
from partytable.rules.gelt.pieces import DECKS, FACE_DECKS, SHAMASH

LIGHTING, LANDED, EXPLAINED = 2800 * MS, 900 * MS, 2000 * MS
PLACING = 530 * MS
"""The start of the lighting, which is over where the candles have waited for a Little one."""
NIGHTS = (
    Text("First night"),
    Text("Second night"),
    Text("Third night"),
    Text("Fourth night"),
    Text("Fifth night"),
    Text("Sixth night"),
    Text("Seventh night"),
    Text("Eighth night"),
)
SHAKEUP: dict[Face, str] = {
    "nun": Text("Swap with anyone"),
    "gimmel": Text("Take 2 Treats"),
    "hey": Text("Take 1 Treat"),
    "shin": Text("Pass a Treat right"),
}


class GeltPlay(GeltTurn):
    _round: int | str | None = None
    _lit_at: int | None = 0
    _lighting = False

    async def script(self) -> None:
        """One turn, from wherever the record has got to."""
        self.active, self.doubter, self._lighting = self.game.turn, None, False
        if self.game.waiting == "spin":
            self._look_ahead()
        if self.game.round != self._round:
            await self._light_candles()
        if self.game.waiting == "spin":
            await self._spin()
        if self.game.waiting == "answer":
            await Trivia(self, await self._draw()).ask_and_score()
        if self.game.waiting == "prompt":
            if not (owed := self._owed):
                owed = await prompts.perform(self, await self._draw())
                self.note(owed=owed)
            await payouts.pay(self, owed)
        if self.game.waiting == "pick":
            await rewards.pick(self, self.spinner)
        if self.game.waiting == "swap":
            await rewards.swap(self, self.spinner)

    async def _light_candles(self) -> None:
        self._round, self._lit_at, self._lighting = self.game.round, None, True
        if self._round == SHAMASH:
            headline: str = Text("Shamash Shakeup!")
            detail: str = Text("No questions this round: just Treats and swaps")
        else:
            headline = self._name_of(self._round)
            detail = Text("The last round!") if self.game.in_last_round else ""
        if (helpers := self._helpers) and self._round != SHAMASH:
            child = helpers[(self._night - 1) % len(helpers)]
            invitation = Text("{name}, light the candles!", name=self.name(child))
            self.show(headline, invitation, about=child)
            light = slap("light", Text("Slap to light the candles"), self.seats[child])
            await (light | Delay(TIME_TO_HELP))
        self._lit_at = self.room.now - (PLACING if helpers else 0)
        self.room.cue(effects.CANDLE)
        self.show(headline, detail)
        await Delay(LIGHTING)
        self._lighting = False

    @property
    def _helpers(self) -> list[int]:
        """Under party rules, Little ones have things to do between their turns."""
        return [p for p in sorted(self.game.at_the_table) if self.game.party and self.is_little(p)]

    def _helper_of(self, player: int) -> int | None:
        """Each spins for the grown-up opposite, which is halfway between their own turns."""
        for child in self._helpers:
            grown_ups = [other for other in self.others(child) if not self.is_little(other)]
            if grown_ups and grown_ups[len(grown_ups) // 2] == player:
                return child
        return None

    async def _spin(self) -> None:
        player, shakeup = self.spinner, self.game.round == SHAMASH
        decks = {face: DECK_NAMES[FACE_DECKS[face]] for face in SHAKEUP}
        landing = await spin(self, player, SHAKEUP if shakeup else decks, self._helper_of(player))
        if (easy := self.plays_tots(player)) != self.game.players[player].tater_tots:
            self.act(Tots(player, easy))  # it was switched in mid-game
        self._restock()
        before = self.game
        self.move(Spun(landing.face, landing.entered, self.is_bot(player)))
        self.detail = _surprise(landing.face, before, self.game)
        is_over = self.game.turns != before.turns
        await Delay(EXPLAINED if is_over or self.detail else LANDED)
        self.recap = None

    def _restock(self) -> None:
        """A deck that has run out has cards again once the host switches another pack on."""
        saved = self.room.saved
        for deck in () if self.header.real_cards else DECKS:
            if not self.game.sizes.get(deck):
                cards = saved.library.deck(deck, saved.packs_left_out(self.spec.key))
                if left := len(cards) - sum(card in cards for card in self.cards_out()):
                    self.act(Restock(deck, left))

    async def _draw(self) -> Drawn:
        assert self.game.deck
        drawn = await draw(self, self.game.deck, self._has_real_cards)
        self._look_ahead()
        return drawn

    def _look_ahead(self) -> None:
        """A spin is too short for a Pi to make a card's speech, so that starts a turn earlier."""
        decks = (TATER_TOTS,) if self.plays_tots(self.spinner) else TRIVIA_DECKS
        self.upcoming = () if self._has_real_cards else peek(self, (*decks, POT_O_GELT))

    @property
    def _has_real_cards(self) -> bool:
        return self.header.real_cards and not self.is_bot(self.spinner)

    @property
    def _owed(self) -> Owed | None:
        """The payout of this turn's prompt, from its confirmation until all is paid."""
        owed = self.notes.owed
        due = owed and owed.turn == self.game.turns and self.game.waiting == "prompt"
        return owed if due else None

    def _name_of(self, night: int | str) -> str:
        return NIGHTS[night - 1] if isinstance(night, int) else Text("Shamash Shakeup")

    @property
    def _night(self) -> int:
        return self._round if isinstance(self._round, int) else self.game.rounds.index(SHAMASH)

    # Between the steps

    def carry_on(self) -> None:
        self.flights, self.corrected, self.recap = (), False, None
        if self._round is not None:
            self._round = self.game.round  # an undo does not light the candles again
        super().carry_on()

    def resumed(self) -> None:
        super().resumed()
        self.corrected = False

    def signal(self, signal: Signal) -> bool:
        landed = isinstance(self.centre, Dreidel) and self.game.deck
        if isinstance(signal, Scan) and landed and self.header.real_cards:
            self.next_script()  # a quick hand: the card now rests there, and will not scan again
        between_turns = self.active != self.game.turn or self._lighting
        if isinstance(signal, Spin) and between_turns and self.game.waiting == "spin":
            keep_early_spin(self, self.game.turn, signal.face)
        return super().signal(signal)

    # The pause

    def undo_point(self) -> int | None:
        moves = undoing.moves_to_keep(self.moves, self.is_bot, paying=self._owed is not None)
        return None if moves is None else 1 + moves  # the header is a line too

    def undo_label(self) -> str:
        kept = (self.undo_point() or 1) - 1
        before = self.history[kept]
        going = (move for move in self.moves[kept:] if not isinstance(move, Join | Tots | Restock))
        if isinstance(move := next(going, None), Leave | StepOut | StepIn):
            return super().undo_label()
        return undoing.label(move, before.waiting, self.name(before.turn), self.name)

    def notes_at(self, keep: int) -> Json:
        """A payout goes on where only a move from the pause is taken back."""
        going = self.moves[keep - 1 :]
        return {} if len(going) == 1 and undoing.from_the_pause(going[0]) else {"owed": None}

    def pause_choices(self) -> Iterator[Choice]:
        yield from super().pause_choices()
        if not self.game.in_last_round:
            last = Text(
                "The game ends after this round: {round}.", round=self._name_of(self.game.round)
            )
            yield choice("last-night", Text("Last night"), self._call_last_night, help=last)
        scanned = self.notes.scans.get(self.game.turns, "") if self.game.deck else ""
        if tag := self.room.saved.library.tags.get(scanned):
            forget = partial(self._forget_tag, tag.uid)
            why = Text("Forget which deck this card is from, and scan it again.")
            yield choice("retag", Text("Wrong tag"), forget, help=why)

    def corrections(self, seat: int) -> Iterator[Choice]:
        if seat in self.present and (player := self.player_at(seat)) in self.game.playing:
            yield from corrections.ways(self, player)

    def _call_last_night(self) -> None:
        self.act(LastNight())
        self.room.scenes.back_to(self)
        self.room.say(Text("The last round!"))

    def _forget_tag(self, uid: str) -> None:
        self.room.saved.library.unbind(uid)
        self.room.scenes.back_to(self)
        self.next_script()

    def step_in(self, seat: int) -> None:
        """The turn on screen goes on as it was."""
        self.act(StepIn(self.player_at(seat)))
        if self.room.scenes.top is not self:
            self.room.scenes.back_to(self)

    # What is shown

    def outcome(self) -> Outcome:
        return outcome(self.game, zip(self.history, self.moves, strict=False), self.seats)

    def progress(self) -> tuple[int, int, str]:
        night = Text("Night {night}", night=self._night)
        caption = Text("Shamash Shakeup") if self._round == SHAMASH else night
        return self._night, sum(each != SHAMASH for each in self.game.rounds), caption

    def score(self, player: int) -> int | None:
        return self.game.score(player)

    def scoreboard(self) -> tuple[ScoreLine, ...]:
        return tuple(ScoreLine(p.seat, p.score, ABSENT[p.absent]) for p in self._purses())

    def screen(self) -> GeltTable:
        return GeltTable(
            **vars(super().screen()),
            purses=self._purses(),
            shakeup=self._round == SHAMASH,
            night_since=self._lit_at,
            lighting=self._lighting,
            doubter=None if self.doubter is None else self.seats[self.doubter],
        )

    def _purses(self) -> tuple[Purse, ...]:
        players = sorted([*self.game.playing, *self.game.latecomers], key=self.seats.__getitem__)
        return tuple(map(self._purse, players))

    def _purse(self, number: int) -> Purse:
        game, arriving = self.game, number in self.game.latecomers
        player, score = game.players[number], None if arriving else game.score(number)
        return Purse(
            self.seats[number],
            player.treats,
            tuple(sorted(player.perks.items())),
            tuple(sorted(player.cards.items())),
            (self.seats[player.present.id], player.present.wrapped) if player.present else None,
            None if score is None else score - player.award_points,  # awards wait for the results
            "arriving" if arriving else "away" if number in game.away else "",
        )


def _surprise(face: Face, before: Gelt, after: Gelt) -> str:
    """Why a spin did not do what its face says."""
    if before.round == SHAMASH:
        if face == "nun" and after.waiting != "swap":
            return Text("Nobody has a Perk to swap yet")
        if face == "shin" and not before.players[before.turn].treats:
            return Text("No Treat to pass")
    elif after.deck == TATER_TOTS:
        return Text("The card comes from the Tater Tots")
    elif after.deck != FACE_DECKS[face]:
        return Text("That deck has run out: Pot o’ Gelt instead")
    return ""
