"""The kit's bot, which also takes its rewards and, under party rules, doubts."""

from partytable.api import MS, CardFace, View
from partytable.api.kit import KitBot, KitScreen
from partytable.games.gelt.views import GeltTable

MAKING_SURE = 900 * MS
"""Before a doubt, so that a guest who knows better can be first."""


class GeltBot(KitBot):
    def buzzes_after(self, view: View, screen: KitScreen) -> int | None:
        card = screen.card
        assert card and view.secret
        if card.picked is None:  # only simulated guests get here, who "hear" each other
            is_wrong = not self.knows(card, screen.turn)
        else:
            is_wrong = card.choices[card.picked] != view.secret.answer
        return MAKING_SURE if is_wrong and self.knows(card, self.seat) else None

    def verdict(self, screen: KitScreen, card: CardFace, keys: list[str]) -> str:
        verdict = super().verdict(screen, card, keys)
        stolen = "stolen" in keys and self.knows(card, _doubter(screen))
        return "stolen" if verdict == "wrong" and stolen else verdict

    def guesses(self, screen: KitScreen) -> bool:
        return _doubter(screen) == self.seat

    def choose_key(self, keys: list[str]) -> int:
        if "done" in keys:
            return keys.index("done")
        return self.rng.choice([n for n, key in enumerate(keys) if key not in ("back", "cost")])


def _doubter(screen: KitScreen) -> int | None:
    return screen.doubter if isinstance(screen, GeltTable) else None
