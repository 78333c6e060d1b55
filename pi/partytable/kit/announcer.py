"""What is said of spins, cards and crowds. A game of the kit can be followed by ear."""

from collections.abc import Iterable, Iterator

from partytable.kit.views import Buzzing, Dreidel, KitScreen, Race
from partytable.signals.events import MS
from partytable.table.announcing import Announcer, Call, Line, Quote, heading, one_of
from partytable.table.views.cards import CardFace, OwnWords
from partytable.table.views.view import FACE_NAMES, View
from partytable.text import Plural, Text

THE_ANSWER_IS = Text("Here’s the answer.")
A_PHOTO_FINISH = Text("A photo finish!")
CLOSE = 100 * MS
"""Wider margins are not worth the words."""


class KitAnnouncer(Announcer):
    screens: tuple[type[KitScreen], ...] = (KitScreen,)

    # What a game's announcer may override

    def verdict(self, view: View) -> Iterable[Line]:
        """The first words about a judged card."""
        return heading(view)[:1]

    def remark(self, before: View, view: View) -> str:
        """The last words about a card that was answered right."""
        return ""

    def changes(self, before: View, view: View) -> Iterable[Line]:
        """What a spin or a choice has done, beyond what the headline says."""
        return ()

    # What the show calls

    def call(self, before: View, view: View) -> Call | None:
        screen = view.screen
        assert isinstance(screen, KitScreen)
        if isinstance(before.screen, KitScreen) and _step(before.screen) == _step(screen):
            return _race(view, before.screen.race, screen.race)
        if isinstance(screen.centre, Dreidel):
            return self._dreidel(before, view, screen, screen.centre)
        if screen.card and screen.card.right is not None:
            return Call(tuple(self._judged(before, view, screen, screen.card)))
        if screen.card and screen.card.text:
            return self._card(before, view, screen, screen.card)
        if screen.crowd:
            return Call((screen.headline, self._how(view)))
        return Call((screen.headline, screen.detail, *self.changes(before, view)))

    def expected(self, view: View) -> Iterable[Line]:
        screen = view.screen
        assert isinstance(screen, KitScreen)
        if isinstance(screen.crowd, Buzzing) and screen.turn is None:
            yield from (_buzzed(view.seat(seat).name) for seat in screen.crowd.seats)
        if screen.card and screen.card.right is None:
            yield THE_ANSWER_IS
        yield from (quoted(card, card.text) for card in screen.upcoming)
        if isinstance(screen.centre, Dreidel):
            yield from (line for landing in screen.centre.legend for line in _landing(*landing))
        yield from (line for card in screen.upcoming for line in _question(card))

    def language(self, view: View) -> str | None:
        card = _card_of(view)
        return card.language or None if card else None

    def music(self, view: View) -> str:
        card = _card_of(view)
        return "thinking" if card and card.answer is None and not card.reward else ""

    def _dreidel(
        self, before: View, view: View, screen: KitScreen, dreidel: Dreidel
    ) -> Call | None:
        menu = view.menu
        if dreidel.face:
            landing = _landing(dreidel.face, dict(dreidel.legend)[dreidel.face])
            return Call((*landing, screen.detail, *self.changes(before, view)))
        if dreidel.state == "spinning":
            return None
        if screen.detail or not menu or menu.gesture == "choose" or screen.turn is None:
            return Call((screen.detail or screen.headline,))
        spinner = view.seat(screen.turn)
        how = self._how(view) if menu.gesture == "slap" and not spinner.bot else ""
        return Call((your_spin(screen.round + screen.turn, spinner.name), how))

    def _card(self, before: View, view: View, screen: KitScreen, card: CardFace) -> Call:
        seen = _card_of(before)
        is_new = seen is None or seen.text != card.text or seen.right is not None
        if card.answer is not None:
            lines = (*(_question(card) if is_new else ()), *_answer(card), screen.headline)
            return Call(lines, reads_menu=False)
        if is_new:
            advice = self._how(view) if screen.crowd else self._advice(view, card)
            return Call((*_question(card), card.reward, screen.detail, advice), reads_menu=False)
        if screen.crowd:  # the time to slap is short
            given = "" if card.picked is None else card.choices[card.picked]
            return Call((quoted(card, given), screen.headline, self._how(view)))
        return Call((screen.headline, screen.detail))

    def _how(self, view: View) -> str:
        """The instruction at the foot of the screen, the first time that it comes."""
        return self.once(view.menu.options[0].label) if view.menu else ""

    def _advice(self, view: View, card: CardFace) -> str:
        """How to go on. Each guest is told once."""
        if not view.menu or view.menu.seat is None or view.seat(view.menu.seat).bot:
            return ""
        name = view.seat(view.menu.seat).name
        if card.choices:
            advice = Text("{name}, tap to move, and hold to answer.", name=name)
        elif card.reward:
            advice = Text("{name}, hold your button when it’s done.", name=name)
        elif view.menu.gesture == "hold":
            advice = Text("{name}, hold your button once you have heard the answer.", name=name)
        else:
            return ""
        return self.once(advice)

    def _judged(
        self, before: View, view: View, screen: KitScreen, card: CardFace
    ) -> Iterator[Line]:
        yield from self.verdict(view)
        yield screen.detail
        seen = _card_of(before)
        if card.answer and not (seen and seen.answer):
            heard = card.right and _pick_was_read(before, card)
            yield from (quoted(card, card.fact),) if heard else _answer(card)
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
        Text("{name}, spin the dreidel!", name=name),
        Text("Over to you, {name}!", name=name),
        Text("{name}, give it a spin!", name=name),
        Text("Next to spin is {name}!", name=name),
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


def _pick_was_read(before: View, card: CardFace) -> bool:
    """A choice is read when others may still slap, or when a guest's cursor moves to it."""
    seen, menu = _card_of(before), before.menu
    if seen and seen.picked is not None:
        return True
    if menu is None or menu.seat is None or before.seat(menu.seat).bot:
        return False
    return menu.cursor == card.picked != 0


def _landing(face: str, meaning: str) -> tuple[str, str]:
    return Text("It’s {letter}!", letter=FACE_NAMES[face]), meaning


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
    yield from (THE_ANSWER_IS, quoted(card, card.answer or ""))
    if card.own:
        yield Quote(card.own.answer, card.own.language)
    yield quoted(card, card.fact)
