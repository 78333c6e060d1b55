"""What a quizmaster can do beside judging, from the phone or the pause menu, and undo."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import field, structs

from partytable.api import (
    Choice,
    Count,
    Json,
    Page,
    Plural,
    Submenu,
    Text,
    Then,
    choice,
    kit,
)
from partytable.games.quiz.lineup import POINTS
from partytable.games.quiz.options import QUIZMASTER
from partytable.games.quiz.question import Progress
from partytable.rules.quiz import Adjust, AllAnswered, Buzzed, EndQuiz, Quiz, Skip


class QuizNotes(kit.KitNotes, frozen=True):
    questions: dict[Count, Progress] = field(default_factory=dict)
    """By number, from 0, for each that has been opened."""


class HostedQuiz(kit.KitPlay[Quiz]):
    notes: QuizNotes

    on_a_break = can_skip = False
    _held: kit.Wait[object] | None = None

    def host_choices(self) -> Iterator[Choice]:
        if not self.room.setting(QUIZMASTER):
            take_over = partial(self.room.saved.set, QUIZMASTER, True)
            yield choice("quizmaster", Text("Be the quizmaster"), take_over)
            return
        held = self.clock_is_held
        label = Text("Start the clock") if held else Text("Hold the clock")
        yield choice("clock", label, partial(self._hold_clock, not held))
        yield from (self._skip_question(), *self._take_a_break())

    def pause_choices(self) -> Iterator[Choice]:
        yield self._skip_question()
        page, about = Page(Text("Run the quiz")), Text("Take a break, or end early.")
        yield Submenu(self.room, page, self._running).choice("quiz", page.title, help=about)

    def _running(self) -> Iterator[Choice]:
        yield from self._take_a_break()
        is_on = self.room.setting(QUIZMASTER)
        switch = self._and_go_on(self.room.saved.set, QUIZMASTER, not is_on)
        yield choice("quizmaster", QUIZMASTER.label, switch, value=QUIZMASTER.words(is_on))
        end = self._and_go_on(self.act, EndQuiz())
        yield choice("end", Text("End the quiz"), end, help=Text("The scores so far decide."))

    def _skip_question(self) -> Choice:
        skip = choice("skip", Text("Skip this question"), self._and_go_on(self.act, Skip()))
        return skip.only_if(self.can_skip, Text("No card is open."))

    def _take_a_break(self) -> Iterator[Choice]:
        if not self.on_a_break and not self.game.over:
            rest = self._and_go_on(setattr, self, "on_a_break", True)
            yield choice("break", Text("Take a break"), rest)

    def _and_go_on(self, change: Callable[..., object], *arguments: object) -> Then:
        def go_on() -> None:
            change(*arguments)
            self.restart()

        return go_on

    def corrections(self, seat: int) -> Iterator[Choice]:
        """In steps of the last question's points, which is what a wrong verdict is out by."""
        if seat not in self.present:
            return
        player = self.player_at(seat)
        worth = self.game.points[max(0, self.game.asked - 1)] or POINTS
        score = str(self.score(player))
        for by in dict.fromkeys(filter(None, (worth, worth // 2, -(worth // 2), -worth))):
            label = Plural("Add {n} point", "Add {n} points", by)
            if by < 0:
                label = Plural("Take {n} point away", "Take {n} points away", -by)
            yield choice(f"by{by:+}", label, partial(self.act, Adjust(player, by)), value=score)

    # The clock

    @property
    def clock_is_held(self) -> bool:
        if isinstance(self.waiting, kit.Crowd):
            return self.waiting.held_at is not None
        return self.waiting is self._held

    def _hold_clock(self, held: bool) -> None:
        if isinstance(self.waiting, kit.Crowd):
            self.waiting.hold_clock(held)
        else:
            self._held = self.waiting if held else None

    @property
    def deadline(self) -> int | None:
        return None if self.waiting is self._held else super().deadline

    def resumed(self) -> None:
        self._held = None
        super().resumed()

    # Undo

    @property
    def _last_ruled(self) -> int | None:
        """The player whom a quizmaster has last ruled wrong on the question that is open."""
        progress = self.notes.questions.get(self.game.asked)
        wrong = progress.wrong if progress and not progress.revealed else ()
        return wrong[-1] if wrong and wrong[-1] in self.players else None

    def undo_point(self) -> int | None:
        return super().undo_point() if self._last_ruled is None else len(self.lines)

    def undo_label(self) -> str:
        if (player := self._last_ruled) is not None:
            return Text("Take back {name}’s wrong answer.", name=self.name(player))
        match self.moves_to_undo:
            case [Buzzed() | AllAnswered(), *_]:
                return Text("Judge question {number} again.", number=self.game.asked)
            case [Skip(), *_]:
                return Text("Bring question {number} back.", number=self.game.asked)
            case [Adjust(player), *_]:
                return Text("Take back the correction of {name}’s score.", name=self.name(player))
        return super().undo_label()

    def notes_at(self, keep: int) -> Json:
        """The question goes back to its last verdict. An answer that has shown stays up."""
        number = self.history[keep - 1].asked
        progress = self.notes.questions.get(number)
        stays_open = number == self.game.asked
        if progress is None or (stays_open and keep < len(self.lines)):
            return {}
        if stays_open:
            order = progress.order[: len(progress.wrong)]
            progress = structs.replace(progress, order=order, wrong=progress.wrong[:-1])
        elif progress.revealed:
            progress = structs.replace(progress, wrong=())
        return {"questions": {**self.notes.questions, number: progress}}
