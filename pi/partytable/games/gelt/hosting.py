"""What the host can do in a pause: undo, correct a purse or a tag, and call the last night."""

from collections.abc import Iterator
from functools import partial

from partytable.api import (
    FACE_NAMES,
    Choice,
    Join,
    Json,
    Move,
    StepIn,
    Text,
    choice,
)
from partytable.games.gelt.turn import GeltTurn
from partytable.games.gelt.views import PERK_NAMES, name_of_round
from partytable.rules.gelt import moves
from partytable.rules.gelt.moves import Answer, GeltMove, Give, LastNight, Spun, Take
from partytable.rules.gelt.pieces import DESIGNS, GOODY


class HostedGelt(GeltTurn):
    def pause_choices(self) -> Iterator[Choice]:
        yield from super().pause_choices()
        night = name_of_round(self.game.round)
        last = Text("The game ends after this round: {round}.", round=night)
        call = choice("last-night", Text("Last night"), self._call_last_night, help=last)
        yield call.only_if(not self.game.in_last_round, last)
        if self.notes.scans:
            uid = self.notes.scans.get(self.game.turns, "") if self.game.deck else ""
            why = Text("Forget which deck this card is from, and scan it again.")
            retag = choice("retag", Text("Wrong tag"), partial(self._forget_tag, uid), help=why)
            yield retag.only_if(uid in self.room.saved.library.tags, Text("No card is open."))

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

    def corrections(self, seat: int) -> Iterator[Choice]:
        """The same entries whatever is held, so that the cursor stays put between holds."""
        if seat not in self.present or (player := self.player_at(seat)) not in self.game.playing:
            return
        game, holder = self.game, self.game.players[player]
        refuse = partial(self.room.refuse, Text("There is none left."))

        def way(key: str, label: str, held: int, move: Give | Take, possible: bool) -> Choice:
            then = partial(self.move, move) if possible else refuse
            return choice(
                key, label, then, value=Text("Has {n}", n=held), icon=move.perk or "treat"
            )

        treats = holder.treats
        staked = game.stake if game.waiting == "answer" and self.doubter == player else 0
        yield way("give-treat", Text("Give a Treat"), treats, Give(player, 1, host=True), True)
        away = Text("Take a Treat away")
        yield way("take-treat", away, treats, Take(player, 1, host=True), treats > staked)
        for perk in {"tokens": DESIGNS, "treats": (GOODY,)}.get(game.variant, ()):
            name, held = PERK_NAMES[perk], holder.perks.get(perk, 0)
            give, take = Give(player, perk=perk, host=True), Take(player, perk=perk, host=True)
            in_stock = perk == GOODY or perk in game.bag
            yield way(f"give-{perk}", Text("Give: {perk}", perk=name), held, give, in_stock)
            yield way(f"take-{perk}", Text("Take: {perk}", perk=name), held, take, held > 0)

    # Undo

    def is_decision(self, move: Move) -> bool:
        """The others come back by themselves."""
        return not isinstance(move, moves.Tots | Join | moves.Restock)

    def undo_point(self) -> int | None:
        """Just before a guest's last decision.

        A spin is luck, unless a guest entered its face. A prompt's whole payout is one decision.
        A bot's are passed over: it would only make them again, quicker than anyone can pause.
        """
        keep, before_the_reward, bots_turn = None, 1, False
        for line, move in enumerate(self.moves, 1):
            match move:
                case _ if _from_the_pause(move):
                    keep = line
                case Spun():
                    bots_turn = move.bot
                    keep = line if move.entered else keep
                case Answer(doubter=doubter):
                    if not bots_turn or (doubter is not None and not self.is_bot(doubter)):
                        keep = line
                case moves.Pick(seat=int(player)) | moves.Swap(seat=int(player)):
                    keep = keep if self.is_bot(player) else before_the_reward
                case _ if self.is_decision(move) and not bots_turn:
                    keep = before_the_reward
            if isinstance(move, Spun | Answer) or _from_the_pause(move):
                before_the_reward = line + 1
        if self.owed and not bots_turn and not _from_the_pause(self.moves[-1]):
            return before_the_reward
        return keep

    def undo_label(self) -> str:
        before = self.history[(self.undo_point() or 1) - 1]
        name = self.name(before.turn)
        match move := next(filter(self.is_decision, self.moves_to_undo), None):
            case Give(host=True) | Take(host=True):
                name, item = self.name(move.seat), PERK_NAMES.get(move.perk or "", Text("Treat"))
                if isinstance(move, Give):
                    return Text("Take back the {item} given to {name}.", item=item, name=name)
                return Text("Return the {item} taken from {name}.", item=item, name=name)
            case LastNight():
                return Text("Take back the call for the last night.")
            case _ if move and _from_the_pause(move):
                return super().undo_label()
            case Spun(face):
                return Text("Take back {name}’s roll: {face}.", name=name, face=FACE_NAMES[face])
            case Answer(right=True):
                return Text("Take back {name}’s right answer.", name=name)
            case Answer():
                return Text("Take back {name}’s wrong answer.", name=name)
        if before.waiting == "prompt":
            return Text("Take back what {name}’s Pot o’ Gelt card paid.", name=name)
        if before.waiting == "swap":
            return Text("Take back {name}’s swap.", name=name)
        return Text("Take back what {name} did with the present.", name=name)

    def notes_at(self, keep: int) -> Json:
        """A payout goes on where only a move from the pause is taken back."""
        going = self.moves[keep - 1 :]
        return {} if len(going) == 1 and _from_the_pause(going[0]) else {"owed": None}


def _from_the_pause(move: GeltMove) -> bool:
    """Such a move is no part of a turn, and is taken back by itself."""
    if isinstance(move, Give | Take):
        return move.host
    return isinstance(move, moves.FromThePause)
