"""A brisk quizmaster's voice, which says each thing once."""

from collections.abc import Iterator

from partytable.api import SECOND, Call, CardFace, Line, Listed, Plural, Quote, Text, View
from partytable.api.kit import KitAnnouncer, Polling, lines
from partytable.games.quiz.views import QuizScreen


class QuizAnnouncer(KitAnnouncer):
    screens = (QuizScreen,)

    def __init__(self) -> None:
        super().__init__()
        self._worth: int | None = None
        self._read: set[tuple[str, str]] = set()
        """Each question's caption, with the parts of it that have been read."""

    def call(self, before: View, view: View) -> Call | None:
        screen, old = view.screen_as(QuizScreen), before.screen
        if isinstance(old, QuizScreen) and _step(old) == _step(screen):
            if screen.step == "judging" and screen.crowd and view.menu:
                how = self.once(view.menu.options[0].label)
                return Call((how,), interrupts=False) if how else None
            if isinstance(poll := screen.crowd, Polling):
                return _lit_choice(old, screen, poll)
            return super().call(before, view) if screen.race else None
        if screen.step == "title":
            return Call((screen.detail, screen.headline), piece="quiz/round")
        said = tuple(self._lines(view, screen))
        # A name that was called at the buzzer, or an answer that is being read, is not cut short.
        interrupts = screen.step not in ("answering", "result")
        return Call(said, interrupts=interrupts, reads_menu=False)

    def expected(self, view: View) -> Iterator[Line]:
        for card in view.screen_as(QuizScreen).upcoming:
            yield from (lines.quoted(card, words) for words in (card.text, *card.choices))
        yield from super().expected(view)

    def music(self, view: View) -> str:
        step = view.screen_as(QuizScreen).step
        if step in ("title", "standings"):
            return "quiz/theme"
        return "quiz/thinking" if step in ("stakes", "open") else ""

    def _lines(self, view: View, screen: QuizScreen) -> Iterator[Line]:
        card, menu = screen.card, view.menu
        match screen.step:
            case "standings":
                yield from (screen.headline, _leaders(view, screen))
            case "ready" if not menu:
                yield screen.detail if screen.worth != self._worth else ""
                self._worth = screen.worth
                self._read.clear()
            case "open" if card and self._is_new(screen, "question"):
                yield from (self.once(screen.detail), lines.quoted(card, card.text))
                yield Quote(card.own.text, card.own.language) if card.own else ""
                if isinstance(screen.crowd, Polling) and not screen.crowd.choices:
                    yield self.once(screen.headline)
            case "answering":
                is_called = screen.turn == screen.order[0] or not menu  # at the buzzer
                yield self.once(screen.detail) or ("" if is_called else screen.headline)
                if menu and menu.gesture == "hold":
                    yield from self.explain(view, menu.options[0].label, menu.seat)
            case "judging" if card:
                yield from self._answer(screen, card)
                yield from (self.once(screen.detail), screen.headline if menu else "")
            case "result" if card:
                yield from (*self._answer(screen, card), screen.headline)
            case _:
                yield from (screen.headline, screen.detail)

    def _answer(self, screen: QuizScreen, card: CardFace) -> Iterator[Line]:
        if card.answer and self._is_new(screen, "answer"):
            yield from (self.once(lines.THE_ANSWER_IS), lines.quoted(card, card.answer))

    def _is_new(self, screen: QuizScreen, part: str) -> bool:
        is_new = (screen.caption, part) not in self._read
        self._read.add((screen.caption, part))
        return is_new


def _step(screen: QuizScreen) -> object:
    return screen.step_since, screen.headline, screen.detail


def _lit_choice(old: QuizScreen, screen: QuizScreen, poll: Polling) -> Call | None:
    """Each is read as the light first reaches it, so that a child can pick without reading."""
    has_moved = isinstance(old.crowd, Polling) and old.crowd.light != poll.light
    if not has_moved or poll.light is None or poll.lap > 1:
        return None
    choice = poll.choices[poll.light]
    line = lines.quoted(screen.card, choice) if screen.card else choice
    return Call((line,), interrupts=False, fresh_for=SECOND)


def _leaders(view: View, screen: QuizScreen) -> str:
    best = max(line.score or 0 for line in screen.scores)
    names = [view.seat(line.seat).name for line in screen.scores if line.score == best]
    if len(names) == len(screen.scores):
        return Text("It’s all level.")
    if len(names) > 1:
        return Text("{names} share the lead.", names=Listed(names))
    return Plural(
        "{name} leads with {n} point.", "{name} leads with {n} points.", best, name=names[0]
    )
