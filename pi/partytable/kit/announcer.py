"""What is said of spins, cards and crowds.

It reads the cards, and spends its other words on names and on what has just changed. What the
picture shows anyway is explained to a newcomer, once.
"""

from collections.abc import Iterable, Iterator

from partytable.kit.views import Buzzing, Dreidel, KitScreen, Race
from partytable.signals.events import MS
from partytable.table.announcing import Announcer, Call, Line, Quote, heading, one_of
from partytable.table.settings import LITTLE_ONE
from partytable.table.views.cards import CardFace, OwnWords
from partytable.table.views.view import FACE_NAMES, View
from partytable.text import Plural, Text

THE_ANSWER_IS = Text("Here’s the answer.")
A_PHOTO_FINISH = Text("A photo finish!")
CLOSE = 100 * MS
"""Wider margins are not worth the words."""


class KitAnnouncer(Announcer):
    screens: tuple[type[KitScreen], ...] = (KitScreen,)

    def __init__(self) -> None:
        super().__init__()
        self._explained: set[tuple[str, int]] = set()
        """Each message that a newcomer has heard, with their seat."""

    # What a game's announcer may override

    def verdict(self, view: View) -> Iterable[Line]:
        """The first words about a judged card."""
        return heading(view)

    def remark(self, before: View, view: View) -> str:
        """The last words about a card that was answered right."""
        return ""

    def changes(self, before: View, view: View) -> Iterable[Line]:
        """What a spin or a choice has done, beyond what the headline says."""
        return ()

    # What it can use

    def explain(self, view: View, words: str, seat: int | None = None) -> Iterator[Line]:
        """Says how a thing is done, if this guest (or else anyone) is new and has not heard it.

        A guest with a language of their own also hears it once in that.
        """
        message, newcomers = getattr(words, "message", words), view.screen_as(KitScreen).newcomers
        listeners = newcomers if seat is None else newcomers & {seat}
        if any((message, each) not in self._explained for each in listeners):
            self._explained |= {(message, each) for each in newcomers}
            yield words
        if (own := view.own_language(seat)) and words and self.once(f"{own}/{message}"):
            yield Quote(words, own)

    # What the show calls

    def call(self, before: View, view: View) -> Call | None:
        screen = view.screen_as(KitScreen)
        if isinstance(before.screen, KitScreen) and _step(before.screen) == _step(screen):
            return _race(view, before.screen.race, screen.race)
        if isinstance(screen.centre, Dreidel):
            if screen.centre.state == "spinning":
                return None
            return Call(tuple(self._dreidel(before, view, screen, screen.centre)))
        if screen.card and screen.card.right is not None:
            return Call(tuple(self._judged(before, view, screen.card)))
        if screen.card and screen.card.text:
            return Call(tuple(self._card(before, view, screen, screen.card)), reads_menu=False)
        if screen.crowd:
            return Call((screen.headline, *self._how(view)))
        seat = view.menu.seat if view.menu else None
        if screen.card and screen.detail:
            return Call(self._real_card(before, view, screen, seat))
        is_looking = before.menu and before.menu.seat == seat and not _card_of(before)
        if seat is not None and (is_looking or view.seat(seat).bot):
            return Call(tuple(self.explain(view, screen.headline, seat)))
        lines = _in_both(view, screen.headline)
        return Call((*lines, screen.detail, *self.changes(before, view)))

    def expected(self, view: View) -> Iterable[Line]:
        screen = view.screen_as(KitScreen)
        if isinstance(screen.crowd, Buzzing) and screen.turn is None:
            yield from (_buzzed(view.seat(seat).name) for seat in screen.crowd.seats)
        yield from (quoted(card, card.text) for card in screen.upcoming)
        if isinstance(screen.centre, Dreidel):
            yield from (_landing(face) for face, _ in screen.centre.legend)
        yield from (line for card in screen.upcoming for line in _question(card))

    def language(self, view: View) -> str | None:
        card = _card_of(view)
        return card.language or None if card else None

    def music(self, view: View) -> str:
        card = _card_of(view)
        return "thinking" if card and card.answer is None and not card.reward else ""

    def _dreidel(
        self, before: View, view: View, screen: KitScreen, dreidel: Dreidel
    ) -> Iterator[Line]:
        menu = view.menu
        if dreidel.face:
            yield _landing(dreidel.face)
            yield from self.explain(view, dict(dreidel.legend)[dreidel.face])
            yield from (self.once(screen.detail), *self.changes(before, view))
        elif screen.detail or screen.turn is None or screen.about is not None:
            yield from _in_both(view, screen.detail or screen.headline)
        else:
            yield your_spin(screen.round + screen.turn, view.seat(screen.turn).name)
            slaps = menu and menu.gesture == "slap"
            how = menu.options[0].label if menu and slaps else screen.headline
            yield from self.explain(view, how, screen.turn)

    def _card(self, before: View, view: View, screen: KitScreen, card: CardFace) -> Iterator[Line]:
        seen, seat = _card_of(before), view.menu.seat if view.menu else None
        is_new = seen is None or seen.text != card.text or seen.right is not None
        if is_new:
            yield from _question(card)
        if card.answer is not None:
            yield from _answer(card) if is_new or not (seen and seen.answer) else ()
            yield from self.explain(view, screen.headline, seat)
        elif is_new:
            yield self.once(screen.detail)
            yield from self._how(view) if screen.crowd else self.explain(view, _advice(view), seat)
        elif screen.crowd and card.picked is not None:  # the time to slap is short
            yield quoted(card, card.choices[card.picked])
            yield from (*self.explain(view, screen.headline), *self._how(view))
        else:
            yield from (screen.headline, *self.explain(view, screen.detail), *self._how(view))

    def _real_card(
        self, before: View, view: View, screen: KitScreen, seat: int | None
    ) -> tuple[Line, ...]:
        """The deck to draw from is said each time, and so is what is wrong with a scan."""
        seen = _card_of(before)
        if screen.card and screen.card.wanted and not (seen and seen.wanted):
            return screen.headline, *self.explain(view, screen.detail, seat)
        return screen.detail, *self.explain(view, screen.headline, seat)

    def _how(self, view: View) -> Iterable[Line]:
        """The instruction at the foot of the screen, where it is for everyone."""
        menu = view.menu
        return self.explain(view, menu.options[0].label) if menu and menu.seat is None else ()

    def _judged(self, before: View, view: View, card: CardFace) -> Iterator[Line]:
        seen, turn, verdict = _card_of(before), view.screen_as(KitScreen).turn, self.verdict(view)
        is_known = (seen and seen.answer) or (card.right and card.picked is not None)
        answer = _answer(card) if card.answer and not is_known else ()
        # After a win, a bare "False" would seem to take it back.
        is_won = card.right or view.screen_as(KitScreen).addressed != turn
        yield from (*answer, *verdict) if is_won else (*verdict, *answer)
        # The fact is for the eye, unless the table stops for it or its player cannot read.
        if view.menu or (turn is not None and view.seat(turn).options.get(LITTLE_ONE.name)):
            yield quoted(card, card.fact)
            yield Quote(card.own.fact, card.own.language) if card.own else ""
        if card.right:
            yield self.remark(before, view)


def margin(race: Race) -> Iterator[str]:
    """How close the first two slaps were, if that is worth saying."""
    gap = race.behind(race.slaps[1])
    if race.head_start_decided:
        yield Text("The head start decided it.")
    elif race.dead_heat:
        yield Text("It’s a dead heat!")
    elif gap < MS:
        yield A_PHOTO_FINISH
    elif gap < CLOSE and race.rounded:
        yield Plural("By about {n} millisecond!", "By about {n} milliseconds!", round(gap / MS))
    elif gap < CLOSE:
        yield Plural("By {n} millisecond!", "By {n} milliseconds!", round(gap / MS))


def your_spin(variation: int, name: str) -> str:
    return one_of(
        variation,
        Text("Your turn, {name}!", name=name),
        Text("Now {name}!", name=name),
        _buzzed(name),
        Text("Spin, {name}!", name=name),
        Text("Go, {name}!", name=name),
    )


def quoted(card: CardFace, words: str) -> Quote:
    return Quote(words, card.language or None)


def _race(view: View, old: Race | None, race: Race | None) -> Call | None:
    """The winner's name cuts the question short, as a quizmaster would."""
    if race is None:
        return None
    is_second_new = len(race.slaps) > 1 and (old is None or len(old.slaps) == 1)
    how_close = tuple(margin(race)) if is_second_new else ()
    if old is None:
        return Call((_buzzed(view.seat(race.slaps[0].seat).name), *how_close), reads_menu=False)
    return Call(how_close, interrupts=False, reads_menu=False) if how_close else None


def _buzzed(name: str) -> str:
    return Text("{name}!", name=name)


def _step(screen: KitScreen) -> object:
    return screen.headline, screen.detail, screen.centre


def _card_of(view: View) -> CardFace | None:
    return view.screen.card if isinstance(view.screen, KitScreen) else None


def _in_both(view: View, words: str) -> tuple[Line, ...]:
    """A decision is asked for in the guest's own language too."""
    own = view.own_language(view.menu.seat) if view.menu else ""
    return (words, Quote(words, own)) if own else (words,)


def _advice(view: View) -> str:
    """How to go on from a card."""
    card, menu = _card_of(view), view.menu
    if not card or not menu or menu.seat is None:
        return ""
    name = view.seat(menu.seat).name
    if card.reward:
        return Text("{name}, hold your button when it’s done.", name=name)
    if menu.gesture == "hold":
        return Text("{name}, hold your button once you have heard the answer.", name=name)
    return Text("{name}, tap to move, and hold to answer.", name=name) if card.choices else ""


def _landing(face: str) -> str:
    return Text("{letter}!", letter=FACE_NAMES[face])


def _question(card: CardFace) -> Iterator[Line]:
    """Then again in the asked guest's own language, which is heard if that has a voice."""
    wordings: list[CardFace | OwnWords] = [card, card.own] if card.own else [card]
    for words in wordings:
        for line in (words.text, *(() if _is_true_or_false(card) else words.choices)):
            yield Quote(line, words.language or None)


def _is_true_or_false(card: CardFace) -> bool:
    """Only those two choices are the table's own words. A card that opens with them needs none."""
    return all(isinstance(choice, Text) for choice in card.choices) and "? " in card.text


def _answer(card: CardFace) -> Iterator[Line]:
    yield quoted(card, card.answer or "")
    if card.own and card.own.answer != card.answer:
        yield Quote(card.own.answer, card.own.language)
