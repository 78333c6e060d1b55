"""An announcer watches views and decides what is said. What it cannot see, it cannot give away."""

from collections.abc import Iterable
from dataclasses import dataclass

from partytable.signals.events import SECOND
from partytable.table.views.view import Screen, View


@dataclass(frozen=True)
class Quote:
    """Words that are in a language of their own, such as a card's. None is the table's."""

    words: str
    language: str | None


Line = str | Quote


@dataclass(frozen=True)
class Call:
    lines: tuple[Line, ...] = ()
    """Empty ones are left out."""
    interrupts: bool = True
    """Whether it cuts off all that is being said. If not, it waits its turn."""
    fresh_for: int = 60 * SECOND
    """What has not begun by then is dropped, so that the voice never falls behind."""
    piece: str = ""
    """Music that plays once, in place of the loop: the name of an Ogg file in ``sounds``."""
    reads_menu: bool = True
    """Whether the highlighted choice follows."""


class Announcer:
    """It reads out each new heading. A game's own overrides what it can say better.

    Each game gets a new one. Its views never hold ``secret``. The table itself speaks moves of
    the cursor and notices, and stops the speech at a press.
    """

    screens: tuple[type[Screen], ...] = ()
    """The kinds that it is given."""

    def __init__(self) -> None:
        self._said: set[str] = set()

    def call(self, before: View, view: View) -> Call | None:
        """What to say about a change. ``before`` may be of any screen."""
        lines = heading(view)
        if type(before.screen) is not type(view.screen):
            return Call(lines)
        return Call(lines) if lines != heading(before) else None

    def expected(self, view: View) -> Iterable[Line]:
        """What may be said soon, the most pressing first. Its speech is made ahead."""
        return ()

    def language(self, view: View) -> str | None:
        """The language of the open card's choices and answer, if it is not the table's."""
        return None

    def music(self, view: View) -> str:
        """The loop to play, if any: the name of an Ogg file in ``sounds``."""
        return ""

    def once(self, advice: str) -> str:
        """The advice the first time, and nothing afterwards."""
        new = advice not in self._said
        self._said.add(advice)
        return advice if new else ""


def heading(view: View) -> tuple[str, ...]:
    """A screen's ``headline`` or ``title``, its ``detail``, and the title of its menu."""
    parts = [getattr(view.screen, name, "") for name in ("headline", "title", "detail")]
    parts.append(view.menu.title if view.menu else "")
    return tuple(part for part in parts if part and isinstance(part, str))


def one_of(turn: int, *ways: str) -> str:
    """Ways of saying a thing take turns, so that the next is known in time to be prepared."""
    return ways[turn % len(ways)]
