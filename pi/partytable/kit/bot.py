"""A bot that spins, buzzes and answers as well as its skill allows, applauds and votes."""

from random import Random

from partytable.kit.polls import LAPS
from partytable.kit.views import Buzzing, Clapping, CrowdView, Dreidel, KitScreen, Polling, Voting
from partytable.signals.events import MS
from partytable.table.bots import Bot, Push
from partytable.table.views.cards import CardFace
from partytable.table.views.view import HOLD, Menu, Option, View

READING = 45 * MS
"""For each letter of a question, so that the guests can read along."""
BETWEEN_CLAPS, BETWEEN_TAPS = (160 * MS, 420 * MS), 400 * MS
AT_THE_LIGHT = 550 * MS, 900 * MS


class KitBot(Bot):
    _favourite: int | None = None

    # What a game's bot may override

    def buzzes_after(self, view: View, screen: KitScreen) -> int | None:
        """How long it takes to make sure, so that a guest can be first. None if it stays out."""
        is_sure = screen.card is None or self.knows(screen.card, self.seat)
        return self.thinking(view) if is_sure else None

    def verdict(self, screen: KitScreen, card: CardFace, keys: list[str]) -> str:
        return "right" if self.knows(card, screen.turn) else "wrong"

    def guesses(self, screen: KitScreen) -> bool:
        """Whether it may be lucky where it does not know. Otherwise its skill includes luck."""
        return False

    def raises_hand(self, view: View, screen: KitScreen) -> bool:
        return screen.card is None or self.knows(screen.card, self.seat)

    def knows(self, card: CardFace, seat: int | None) -> bool:
        """The same whenever it is asked about one card, and whichever bot asks."""
        return Random(f"{card.since}/{seat}").random() < self.skill.knows

    # What the table calls

    def watch(self, view: View, now: int) -> None:
        crowd = _crowd(view)
        if crowd is None or self.seat not in crowd.seats:
            self.due = self._favourite = None
        elif isinstance(crowd, Buzzing):
            seen = _crowd(self.view)
            before = (seen.since, seen.first) if isinstance(seen, Buzzing) else None
            if before != (crowd.since, crowd.first):
                self.due = None
                delay = self.buzzes_after(view, _screen(view))
                if crowd.first is None and delay is not None:
                    self.react(now + delay)
        elif isinstance(crowd, Polling):
            if self.seat in crowd.answered or not self._wants_to_slap(view, crowd):
                self.due = None
            elif self.due is None:
                self.due = max(now + self.rng.randint(*AT_THE_LIGHT), self.hand_free)
        elif self.seat not in view.lit:
            self.due = None
        elif self.due is None and isinstance(crowd, Clapping):
            self.due = max(now + self.rng.randint(*BETWEEN_CLAPS), self.hand_free)
        elif self.due is None:
            self.due = max(now, self.hand_free) + BETWEEN_TAPS

    def act(self) -> Push:
        crowd, push = _crowd(self.view), super().act()
        if isinstance(crowd, Voting):
            if self._favourite not in crowd.seats:
                self._favourite = self.rng.choice([s for s in crowd.seats if s != self.seat])
            mine = next(ballot for ballot in crowd.ballots if ballot.voter == self.seat)
            if mine.cast or mine.candidate == self._favourite:
                push = Push(self.seat, push.t, HOLD + push.duration)
                self.hand_free += HOLD
        return push

    def has_menu(self, view: View, menu: Menu) -> bool:
        my_turn = _screen(view).turn == self.seat
        return not _crowd(view) and (menu.seat == self.seat or (menu.seat is None and my_turn))

    def thinking(self, view: View) -> int:
        card = _screen(view).card
        letters = len(card.text) if card and card.answer is None else 0
        return super().thinking(view) + READING * min(140, letters)

    def choose(self, view: View, menu: Menu) -> int:
        keys, screen = [option.key for option in menu.options], _screen(view)
        if view.secret and screen.card:
            if view.secret.judging and "wrong" in keys:
                return keys.index(self.verdict(screen, screen.card, keys))
            return self._answer(screen, screen.card, menu, view.secret.answer)
        return self.choose_key(keys)

    def choose_key(self, keys: list[str]) -> int:
        """In a menu that is about no question."""
        return self.rng.choice([n for n, key in enumerate(keys) if key != "back"])

    def at_the_dreidel(self, view: View) -> bool:
        holds = bool(view.menu and view.menu.gesture == "hold")
        return holds and isinstance(_screen(view).centre, Dreidel)

    def _wants_to_slap(self, view: View, poll: Polling) -> bool:
        """It waits for the light's last lap, so that there is little to copy from it."""
        screen = _screen(view)
        if not poll.choices:
            return self.raises_hand(view, screen)
        if self._favourite is None:
            menu = Menu("", tuple(Option("", label) for label in poll.choices))
            self._favourite = self.rng.randrange(len(poll.choices))
            if screen.card and view.secret:
                self._favourite = self._answer(screen, screen.card, menu, view.secret.answer)
        return poll.lap == LAPS and poll.light == self._favourite

    def _answer(self, screen: KitScreen, card: CardFace, menu: Menu, answer: str) -> int:
        knows, every = self.knows(card, self.seat), range(len(menu.options))
        fitting = [n for n in every if (menu.options[n].label == answer) == knows]
        guesses = not knows and self.guesses(screen)
        return self.rng.choice(every if guesses or not fitting else fitting)


def _screen(view: View) -> KitScreen:
    """A blank one, where a game shows a screen of another kind."""
    return view.screen if isinstance(view.screen, KitScreen) else KitScreen(headline="")


def _crowd(view: View | None) -> CrowdView | None:
    return _screen(view).crowd if view else None
