"""Hands each view to its announcer, and adds what all screens share: menus, presses, notices."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from partytable.show.announcer.evening import EveningAnnouncer
from partytable.show.speech.protocol import Sentence
from partytable.show.speech.sentences import sentences
from partytable.signals.events import SECOND
from partytable.table.announcing import Announcer, Call, Line, Quote
from partytable.table.game import Game
from partytable.table.settings import LITTLE_ONE
from partytable.table.views.view import Option, Screen, Secret, View
from partytable.text import Text, languages
from partytable.text.letters import is_written_for, unmarked

log = logging.getLogger("partytable")
T = TypeVar("T")
INTERRUPT = Call()
NOTICE_LASTS = 4 * SECOND


class AnnouncerRouter:
    def __init__(self, games: Iterable[Game]) -> None:
        self._kinds = {game.key: game.announcer for game in games}
        self._evening = EveningAnnouncer()
        self._announcers: dict[type[Announcer], Announcer] = {}
        self._view = View(Screen())
        self._secret: Secret | None = None
        self._noticed: set[str] = set()

    def see(self, view: View) -> list[Call]:
        self._secret = view.secret
        before, view = self._view, replace(view, secret=None)
        self._view = view
        if view.game != before.game:
            self._announcers.clear()
        call = self._asked(lambda announcer: announcer.call(before, view))
        calls = [INTERRUPT] if _pressed(before, view) else []
        if call:
            calls.append(call)
        option = _highlighted(view)
        if option and (call.reads_menu if call else option != _highlighted(before)):
            calls.append(Call(self._said(option), interrupts=before.menu is not None and not call))
        # A fault that comes and goes is told once. Remarks answer something, so each time.
        for notice in view.notices:
            if notice not in before.notices and notice.text not in self._noticed:
                calls.append(Call((notice.text,), interrupts=False, fresh_for=NOTICE_LASTS))
                self._noticed.update([notice.text] if notice.level == "warning" else [])
        return calls

    def expected(self) -> Iterator[Line]:
        """What to make ready. The hidden answer is added here, out of every announcer's sight."""
        view = self._view
        if self._secret:
            yield from map(self._quoted, (self._secret.answer, self._secret.fact))
        if view.menu and _highlighted(view):
            for option in view.menu.options:
                yield from self._said(option)
        yield from self._asked(lambda announcer: list(announcer.expected(view)))

    def music(self) -> str:
        return self._asked(lambda announcer: announcer.music(self._view))

    def _said(self, option: Option) -> tuple[Line, ...]:
        from_a_card = option.seat is None and not isinstance(option.label, Text)
        return self._quoted(option.label) if from_a_card else option.label, option.value

    def _quoted(self, words: str) -> Quote:
        return Quote(words, self._asked(lambda announcer: announcer.language(self._view)))

    def _asked(self, question: Callable[[Announcer], T]) -> T:
        screen, kinds = type(self._view.screen), self._kinds
        # Games can share a kind of screen, so the one that is being played is asked first.
        candidates = (kinds.get(self._view.game), *kinds.values())
        if kind := next((k for k in candidates if k and issubclass(screen, k.screens)), None):
            try:
                if kind not in self._announcers:
                    self._announcers[kind] = kind()
                return question(self._announcers[kind])
            except Exception:
                log.exception("%s failed, so only headings are read.", kind.__name__)
                self._kinds = {key: each for key, each in kinds.items() if each is not kind}
        return question(self._evening)


def _pressed(before: View, view: View) -> bool:
    """Whether the acting pad went down. A slap shows only in the question that it answered."""
    if view.menu and view.menu.holding_since is not None:
        return before.menu is None or before.menu.holding_since != view.menu.holding_since
    return before.menu is not None and before.state != view.state


def _highlighted(view: View) -> Option | None:
    menu = view.menu
    if not menu or menu.gesture != "choose" or not menu.options:
        return None
    # In a game, a player reads their own choices unless they cannot.
    reads = menu.seat is not None and not view.seat(menu.seat).options.get(LITTLE_ONE.name)
    return None if reads and view.can_pause else menu.options[menu.cursor]


def worded(line: Line, view: View) -> Sentence:
    """A line in the words that a voice is given."""
    text, language = (line.words, line.language) if isinstance(line, Quote) else (line, None)
    language = language or view.language
    wording = languages.wording(language)
    words = wording(text)
    for seat in view.seats:
        # A card's "Dan" is not the guest, so only the table's own sentences are changed.
        if isinstance(text, Text) or text == seat.name:
            written, spoken = wording(seat.name), wording(seat.called(language))
            if spoken != written:
                words = spoken.join(re.split(rf"(?<!\w){re.escape(written)}(?!\w)", words))
    return Sentence(language, unmarked(words))


@lru_cache(maxsize=512)
def clips(line: Sentence) -> tuple[Sentence, ...]:
    """None at all where the language's voice could not read the letters."""
    if not is_written_for(line.words, line.language):
        return ()
    return tuple(Sentence(line.language, words) for words in sentences(line.words))
