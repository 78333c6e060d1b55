"""An evening at a host's own quiz."""

from partytable import plugins
from partytable.api import MS, SECOND
from partytable.api.kit import Buzzing, Card, Pack, Polling
from partytable.table.saved.snapshot import Snapshot
from tests.table.evening import Evening


def open_question(number, **keys):
    return Card("latke-lore", f"Question {number}?", f"Hush {number}", **keys)


def multiple_choice(number, **keys):
    """The third choice is right."""
    return Card("latke-lore", f"Pick {number}?", "Cee", ("Ay", "Bee", "Cee", "Dee"), **keys)


def holding(*cards, name="Ours"):
    return Snapshot(packs=(*plugins.shipped_packs(), Pack(name, cards)))


class QuizEvening(Evening):
    def after_a_power_cut(self, seed=99):
        table = QuizEvening(seed, self.snapshot)
        table.choose("resume")
        return table

    @property
    def step(self):
        return getattr(self.screen, "step", None)

    @property
    def scores(self):
        return list(self.game.scores)

    def reach(self, step):
        self.until(lambda: self.step == step, seconds=200)
        return self

    def buzz(self, *seats):
        """They slap in this order, once the race is open, and it closes."""
        self.until(lambda: isinstance(self.screen.crowd, Buzzing) and not self.screen.race)
        for place, seat in enumerate(seats):
            self.press(seat + 1, after=1200 * MS + place * 100 * MS)
        self.until(lambda: self.step != "open")

    def answer_aloud(self, *seats):
        for seat in seats:
            assert self.step == "answering" and self.view.lit == {seat}
            self.hold(seat)

    def slap_at_the_light(self, *picks):
        """Takes ``(lap, place, seat)``, in the order in which they come."""
        for lap, place, seat in picks:
            self.until(lambda at=(lap, place): self._light == at)
            self.press(seat + 1, after=400 * MS)
        self.wait(SECOND)

    def raise_hands(self, *seats):
        self.until(lambda: isinstance(self.screen.crowd, Polling))
        for seat in seats:
            self.tap(seat)

    @property
    def _light(self):
        poll = self.screen.crowd
        return (poll.lap, poll.light) if isinstance(poll, Polling) else None


def quiz(*cards, guests=4, **settings):
    settings = {"quiz_final": False, **settings}
    return QuizEvening(snapshot=holding(*cards), **settings).start("quiz", *range(guests))
