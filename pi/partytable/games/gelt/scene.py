"""Gelt Galore, turn by turn."""

from partytable.api import MS, Outcome, Text, kit
from partytable.api.kit import DECK_NAMES, POT_O_GELT, TATER_TOTS, Delay, Face
from partytable.games.gelt import prompts, rewards
from partytable.games.gelt.hosting import HostedGelt
from partytable.games.gelt.outcome import outcome
from partytable.games.gelt.questions import Trivia
from partytable.games.gelt.views import ABSENT, CANDLE, GeltTable, Purse, name_of_round
from partytable.rules.gelt.game import Gelt
from partytable.rules.gelt.moves import Restock, Spun, Tots
from partytable.rules.gelt.pieces import DECKS, FACE_DECKS, SHAMASH

LIGHTING, LANDED, EXPLAINED = 2800 * MS, 900 * MS, 2000 * MS
PLACING = 530 * MS
"""The start of the lighting, which is over where the candles have waited for a Little one."""
SHAKEUP: dict[Face, str] = {
    "nun": Text("Swap with anyone"),
    "gimmel": Text("Take 2 Treats"),
    "hey": Text("Take 1 Treat"),
    "shin": Text("Pass a Treat right"),
}


class GeltPlay(HostedGelt):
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
            await prompts.pay(self, self.owed or await prompts.perform(self, await self._draw()))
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
            headline = name_of_round(self._round)
            detail = Text("The last round!") if self.game.in_last_round else ""
        if (helpers := self._helpers) and self._round != SHAMASH:
            child = helpers[(self._night - 1) % len(helpers)]
            invitation = Text("{name}, light the candles!", name=self.name(child))
            self.show(headline, invitation, about=child)
            light = kit.slap("light", Text("Slap to light the candles"), self.seats[child])
            await (light | Delay(kit.TIME_TO_HELP))
        self._lit_at = self.room.now - (PLACING if helpers else 0)
        self.room.cue(CANDLE)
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
        player = self.spinner
        decks = {face: DECK_NAMES[FACE_DECKS[face]] for face in SHAKEUP}
        legend = SHAKEUP if self.game.round == SHAMASH else decks
        landing = await kit.spin(self, player, legend, self._helper_of(player))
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

    async def _draw(self) -> kit.Drawn:
        assert self.game.deck
        drawn = await kit.draw(self, self.game.deck, self._has_real_cards)
        self._look_ahead()
        return drawn

    def _look_ahead(self) -> None:
        """A spin is too short for a Pi to make a card's speech, so that starts a turn earlier."""
        decks = (TATER_TOTS,) if self.plays_tots(self.spinner) else kit.TRIVIA_DECKS
        self.upcoming = () if self._has_real_cards else kit.peek(self, (*decks, POT_O_GELT))

    @property
    def _has_real_cards(self) -> bool:
        return self.header.real_cards and not self.is_bot(self.spinner)

    @property
    def _night(self) -> int:
        return self._round if isinstance(self._round, int) else self.game.rounds.index(SHAMASH)

    # Between the steps

    def carry_on(self) -> None:
        self.flights, self.recap = (), None
        if self._round is not None:
            self._round = self.game.round  # an undo does not light the candles again
        super().carry_on()

    def signal(self, signal: kit.Signal) -> bool:
        landed = isinstance(self.centre, kit.Dreidel) and self.game.deck
        if isinstance(signal, kit.Scan) and landed and self.header.real_cards:
            self.next_script()  # a quick hand: the card now rests there, and will not scan again
        between_turns = self.active != self.game.turn or self._lighting
        if isinstance(signal, kit.Spin) and between_turns and self.game.waiting == "spin":
            kit.keep_early_spin(self, self.game.turn, signal.face)
        return super().signal(signal)

    # What is shown

    def outcome(self) -> Outcome:
        return outcome(self)

    def progress(self) -> tuple[int, int, str]:
        night = Text("Night {night}", night=self._night)
        caption = Text("Shamash Shakeup") if self._round == SHAMASH else night
        return self._night, sum(each != SHAMASH for each in self.game.rounds), caption

    def score(self, player: int) -> int | None:
        return self.game.score(player)

    def scoreboard(self) -> tuple[kit.ScoreLine, ...]:
        return tuple(kit.ScoreLine(p.seat, p.score, ABSENT[p.absent]) for p in self._purses())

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
