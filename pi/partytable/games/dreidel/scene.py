"""Dreidel, spin by spin."""

from collections.abc import Mapping
from dataclasses import dataclass

from partytable import api
from partytable.api import MS, GameSound, Joined, Plural, Text, kit
from partytable.api.kit import Delay, Dreidel, Face, Gain, Honour
from partytable.rules.dreidel import DreidelGame, DreidelMove, SpinDreidel

LANDED, ANTEING = 2200 * MS, 1600 * MS
PAY, TAKE = GameSound("dreidel/pay", "s"), GameSound("dreidel/take", "ss")
JACKPOT = GameSound("dreidel/jackpot", ">>>>aa")
SOUNDS = (PAY, TAKE, JACKPOT)
MEANINGS: dict[Face, str] = {
    "nun": Text("Nothing happens"),
    "gimmel": Text("Take it all"),
    "hey": Text("Take half"),
    "shin": Text("Put one in"),
}
STANDS_FOR: dict[Face, str] = {
    "nun": Text("Nun is for “nes”: a miracle"),
    "gimmel": Text("Gimmel is for “gadol”: great"),
    "hey": Text("Hey is for “haya”: it happened"),
    "shin": Text("Shin is for “sham”: there"),
}

IN_ONE_SPIN = Plural("{n} gelt in one spin", "{n} gelt in one spin", 0).counting
BIGGEST_POTS = api.RecordBoard("dreidel-pot", Text("Dreidel"), IN_ONE_SPIN)
GIMMELS = Plural("{n} Gimmel", "{n} Gimmels", 0).counting
SHINS, NUNS = Plural("{n} Shin", "{n} Shins", 0).counting, Plural("{n} Nun", "{n} Nuns", 0).counting
HONOURS = (
    Honour("pot", "dreidel/pot", Text("Jackpot"), IN_ONE_SPIN, least=3),
    Honour("gimmel", "dreidel-gimmel", Text("Golden touch"), GIMMELS, least=3),
    Honour("shin", "dreidel-shin", Text("Heart of gold"), SHINS, least=3),
    Honour("nun", "dreidel-nun", Text("Endless patience"), NUNS, least=3),
)


@dataclass(frozen=True, kw_only=True)
class DreidelTable(kit.KitScreen):
    pot: int
    anteing: bool = False

    def for_phones(self) -> Mapping[str, object]:
        pot = Plural("{n} in the pot", "{n} in the pot", self.pot)
        return {**super().for_phones(), "caption": Joined(" · ", (self.caption, pot))}


class DreidelPlay(kit.KitPlay[DreidelGame]):
    moves: list[DreidelMove]

    _antes: dict[int, int]
    """By player: what the rules have put in the pot already, and the screen not yet."""
    _anteing = _has_spun = False

    async def script(self) -> None:
        self._round, self._antes, self._has_spun = self.game.round, {}, False
        if not self.moves and not self.notes.faces:
            self._antes = dict.fromkeys(self.players, 1)
            self.centre = Dreidel("waiting", self.room.now, legend=tuple(MEANINGS.items()))
            await self._ante()
        self._anteing, self.flights = False, ()
        player = self.game.turn
        face = (await kit.spin(self, player, MEANINGS)).face
        won, paid = self.game.winnings(face), self.game.paid(face)
        self.act(SpinDreidel(face, bot=self.is_bot(player)))
        self._has_spun = True
        self._antes = {p: n - self.game.gelt[p] for p, n in enumerate(paid.gelt)}
        self._show_winnings(player, face, won)
        await Delay(LANDED)
        if any(self._antes.values()):
            await self._ante()

    def _show_winnings(self, player: int, face: Face, won: int) -> None:
        seat, self.detail = self.seats[player], STANDS_FOR[face]
        if won > 0:
            self.flights = (Gain("gelt", won, None, seat, self.room.now),)
            self.room.cue(JACKPOT if face == "gimmel" else TAKE, seat)
        elif won < 0:
            self.flights = (Gain("gelt", -won, seat, None, self.room.now),)
            self.room.cue(PAY, seat)
        elif face == "shin":
            self.detail = Text("Nothing to put in? You still play on!")

    async def _ante(self) -> None:
        payers = self.seats_of(player for player, count in self._antes.items() if count)
        self.active, self._anteing = None, True
        self.show(Text("Everyone puts one in"), centre=self.centre)
        await Delay(ANTEING // 4)  # or a game's first picture would have them paid already
        self.flights = tuple(Gain("gelt", 1, seat, None, self.room.now) for seat in payers)
        self._antes = {}
        self.room.cue(PAY, *payers)
        await Delay(ANTEING)

    def signal(self, signal: kit.Signal) -> bool:
        between_turns = self._has_spun or self._anteing
        if isinstance(signal, kit.Spin) and between_turns and not self.game.over:
            kit.keep_early_spin(self, self.game.turn, signal.face)
        return super().signal(signal)

    # Undo

    def is_decision(self, move: api.Move) -> bool:
        """A bot would only spin again."""
        return super().is_decision(move) and not (isinstance(move, SpinDreidel) and move.bot)

    def undo_label(self) -> str:
        kept = (self.undo_point() or 1) - 1
        if isinstance(move := self.moves[kept], SpinDreidel):
            name, face = self.name(self.history[kept].turn), api.FACE_NAMES[move.face]
            return Text("Take back {name}’s spin: {face}.", name=name, face=face)
        return super().undo_label()

    def notes_at(self, keep: int) -> api.Json:
        """A real dreidel is spun again, since the wrong hand may have had it."""
        spins = self.history[keep - 1].spins
        return {"faces": {turn: face for turn, face in self.notes.faces.items() if turn < spins}}

    # What is shown

    @property
    def turn_number(self) -> int:
        return self.game.spins

    def score(self, player: int) -> int:
        return self.game.gelt[player] + self._antes.get(player, 0)

    def progress(self) -> tuple[int, int, str]:
        number, rounds = self._round, self.game.rounds
        return number, rounds, Text("Round {number} of {all}", number=number, all=rounds)

    def screen(self) -> DreidelTable:
        pot = self.game.pot - sum(self._antes.values())
        return DreidelTable(**vars(super().screen()), pot=pot, anteing=self._anteing)

    def outcome(self) -> api.Outcome:
        did = kit.Tally(self.seats, self.game.playing)
        for before, move in self.steps:
            if isinstance(move, SpinDreidel):
                did.add(before.turn, **{str(move.face): 1})
                did.keep_best(before.turn, pot=before.winnings(move.face))
        gelt = {seat: self.game.gelt[self.player_at(seat)] for seat in self.present}
        feats = did.feats(BIGGEST_POTS, "pot")
        return kit.points_outcome(gelt, Text("gelt"), did.for_most(HONOURS), feats)
