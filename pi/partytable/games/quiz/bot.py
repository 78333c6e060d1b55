"""A contestant that buzzes for what it knows, and now and then for what it only thinks it does."""

from random import Random

from partytable.api import CardFace, Menu, View
from partytable.api.kit import KitBot, KitScreen
from partytable.games.quiz.views import QuizScreen

RASH = 0.15


class QuizBot(KitBot):
    def knows(self, card: CardFace, seat: int | None) -> bool:
        """By the card's words, so that an undo teaches it nothing."""
        about = card.text + card.picture + card.sound or card.since
        return Random(f"{about}/{seat}").random() < self.skill.knows

    def buzzes_after(self, view: View, screen: KitScreen) -> int | None:
        is_sure = screen.card is not None and self.knows(screen.card, self.seat)
        return self.thinking(view) if is_sure or self.rng.random() < RASH else None

    def raises_hand(self, view: View, screen: KitScreen) -> bool:
        has_written = isinstance(screen, QuizScreen) and screen.step == "open"
        return has_written or super().raises_hand(view, screen)

    def has_menu(self, view: View, menu: Menu) -> bool:
        return menu.seat == self.seat

    def choose(self, view: View, menu: Menu) -> int:
        """Only a simulated guest is asked to judge: it takes the earliest who knew."""
        screen, keys = view.screen, [option.key for option in menu.options]
        if not isinstance(screen, QuizScreen) or screen.card is None or len(keys) == 1:
            return 0
        answered = screen.order if screen.turn is None else (screen.turn,)
        guests = (seat for seat in answered if not view.seat(seat).bot)
        right = next((seat for seat in guests if self.knows(screen.card, seat)), None)
        fitting = ("wrong", "nobody") if right is None else ("right", f"seat-{right}")
        return next((place for place, key in enumerate(keys) if key in fitting), 0)
