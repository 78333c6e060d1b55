"""Gelt Galore, turn by turn: which step is due, and what the screen shows."""

from collections.abc import Iterator
from functools import partial

from partytable.api import (
    MS,
    SEATS,
    Ask,
    Choice,
    Json,
    Menu,
    Outcome,
    Screen,
    Secret,
    Sound,
    StepIn,
    Text,
    Then,
    Touch,
    choice,
)
from partytable.games.gelt import (
    corrections,
    dealing,
    drawing,
    payouts,
    prompts,
    questions,
    rewards,
    spinning,
    undoing,
)
from partytable.games.gelt.outcome import outcome
from partytable.games.gelt.stored import Owed
from partytable.games.gelt.turn import Step, Turns
from partytable.games.gelt.views import CardFace, Dreidel, GeltTable, Purse
from partytable.rules.gelt.moves import Arrive, Give, Take, Tots
from partytable.rules.gelt.pieces import SHAMASH
from partytable.signals.events import ReaderSignal, Scan, Spin, SwitchSignal

LIGHTING = 3200 * MS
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


class GeltPlay(Turns):
    _round: int | str | None = None
    _round_since = 0
    _upcoming: tuple[CardFace, ...] = ()
    _redo: Then | None = None
    """What replaces the step on screen, if the pause has changed what it took for granted."""
    can_step_out = True

    def carry_on(self) -> None:
        self.gains = ()
        if self._round is not None:
            self._round = self.game.round  # an undo does not light the candles again
        self.next_step()

    def next_step(self) -> None:
        game = self.game
        if game.over:
            self.finish()
            return
        self.spinner, self._redo = game.turn, None
        if game.waiting == "spin":
            self._upcoming = dealing.upcoming(self)
        if game.round != self._round:
            self._light_candles()
        elif game.waiting == "spin":
            spinning.begin(self)
        elif game.waiting == "answer":
            drawing.draw(self, partial(questions.ask, self))
        elif owed := self._owed:
            payouts.pay(self, owed)
        elif game.waiting == "prompt":
            drawing.draw(self, lambda drawn: prompts.Prompt(self, drawn).ask())
        elif game.waiting == "pick":
            rewards.pick(self, game.turn)
        else:
            rewards.swap(self, game.turn)

    @property
    def _owed(self) -> Owed | None:
        """The payout of this turn's prompt, from its confirmation until all is paid."""
        owed = self.notes.owed
        due = owed and owed.turn == self.game.turns and self.game.waiting == "prompt"
        return owed if due else None

    @property
    def _night(self) -> int:
        return self._round if isinstance(self._round, int) else self.game.rounds.index(SHAMASH)

    def _light_candles(self) -> None:
        self._round, self._round_since = self.game.round, self.room.now
        self.room.cue(Sound.CANDLE)
        headline = NIGHTS[self._night - 1]
        detail = Text("The last round!") if self._night == self.game.nights else ""
        if self._round == SHAMASH:
            headline = Text("Shamash Shakeup!")
            detail = Text("No questions this round: just Treats and swaps")
        self.show(Step(headline, detail, wait=LIGHTING, then=self.next_step, lighting=True))

    def undo_point(self) -> int | None:
        moves = undoing.moves_to_keep(self.moves, self.is_bot, paying=self._owed is not None)
        return None if moves is None else 1 + moves  # the header is a line too

    def undo_label(self) -> str:
        kept = (self.undo_point() or 1) - 1
        before = self.history[kept]
        going = (move for move in self.moves[kept:] if not isinstance(move, Arrive | Tots))
        return undoing.label(next(going, None), before.waiting, self.name(before.turn), self.name)

    def notes_at(self, keep: int) -> Json:
        """A payout goes on where only a move from the pause is taken back."""
        going = self.moves[keep - 1 :]
        return {} if len(going) == 1 and undoing.from_the_pause(going[0]) else {"owed": None}

    def undo(self) -> None:
        seated = self.present
        super().undo()
        for seat in seated:
            # A late guest's arrival went with the moves that were taken back.
            if seat in self.room.seats and seat not in self.present:
                self.admit(seat)

    def pause_choices(self) -> Iterator[Choice]:
        yield corrections.menu_entry(self, self._correct)
        if tag := drawing.scanned(self):
            forget = partial(self._forget_tag, tag.uid)
            why = Text("Forget which deck this card is from, and scan it again.")
            yield choice("retag", Text("Wrong tag"), forget, help=why)

    def corrections(self, seat: int) -> Iterator[Choice]:
        if seat in self.present and (player := self.player_at(seat)) in self.game.playing:
            yield from corrections.ways(self, player, self._correct)

    def _correct(self, move: Give | Take) -> None:
        self.move(move)
        self._redo = self._redo or self.step.afresh

    def _forget_tag(self, uid: str) -> None:
        self.room.saved.library.unbind(uid)
        self._redo = self.next_step
        self.room.scenes.back_to(self)

    def admit(self, seat: int) -> bool:
        game = self.game
        if game.over or game.objection_to_joining:
            return False
        nearest_on_the_right = min(
            [*game.playing, *game.latecomers], key=lambda p: (seat - self.seats[p] - 1) % SEATS
        )
        self.add_player(seat, after=nearest_on_the_right)
        return True

    def step_in(self, seat: int) -> None:
        """The turn on screen goes on as it was."""
        self.act(StepIn(self.player_at(seat)))
        if self.room.scenes.top is not self:
            self.room.scenes.back_to(self)

    @property
    def away(self) -> list[int]:
        return list(self.seats_of(sorted(self.game.away)))

    def outcome(self) -> Outcome:
        return outcome(self.game, zip(self.history, self.moves, strict=False), self.seats)

    def ask(self) -> Ask | None:
        return self.step.ask

    def secret(self) -> Secret | None:
        return self.step.secret

    def take_verdict(self, right: bool) -> bool:
        on_verdict = self.step.on_verdict
        if on_verdict:
            on_verdict(right)
        return on_verdict is not None

    def signal(self, signal: SwitchSignal | ReaderSignal) -> bool:
        landed = isinstance(self.step.centre, Dreidel) and self.game.deck
        if isinstance(signal, Scan) and landed and self.header.real_cards:
            self.next_step()  # a quick hand: the card now rests there, and will not scan again
        if self.step.listen:
            self.step.listen(signal)
        elif isinstance(signal, Spin) and (self.spinner != self.game.turn or self.step.lighting):
            spinning.early(self, signal.face)
        return False

    def tick(self) -> None:
        if self.step.crowd:
            self.step.crowd.tick()
        elif self.step.then:
            self.step.then()

    def touch(self, touch: Touch) -> None:
        if self.step.crowd:
            self.step.crowd.hear(touch)

    def own_menu(self) -> Menu | None:
        return self.step.crowd.menu() if self.step.crowd else None

    def resumed(self) -> None:
        wanted = isinstance(self.step.centre, CardFace) and self.step.centre.wanted
        redo, self._redo = self._redo, None
        if redo:
            redo()
        elif wanted or (self.game.waiting == "spin" and self.step.listen):
            self.next_step()  # the dreidel or the reader may have come unplugged in the pause
        else:
            self.show(self.step)

    def lit(self) -> frozenset[int]:
        crowd = self.step.crowd
        return crowd.lit() if crowd else frozenset({self.seats[self.spinner]})

    def screen(self) -> Screen:
        step, game = self.step, self.game
        players = sorted([*game.playing, *game.latecomers], key=self.seats.__getitem__)
        return GeltTable(
            tuple(map(self._purse, players)),
            self._night,
            self._round == SHAMASH,
            self._round_since,
            self.seats[self.spinner],
            self.seats[self.judge],
            step.headline,
            step.centre,
            step.detail,
            self.gains,
            step.lighting,
            game.nights,
            None if step.about is None else self.seats[step.about],
            step.crowd.view() if step.crowd else step.ovation,
            None if step.doubter is None else self.seats[step.doubter],
            self._upcoming,
        )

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
