"""Whether cards are ready in time, in a model of a Pi 4. tools/bench/speech.py uses real Piper."""

import pytest

from partytable.app import soundtrack
from partytable.app.narration import LETTER
from partytable.show.speech.sentences import sentences
from partytable.show.speech.server import PREFETCH_THREADS
from partytable.signals.events import MS
from partytable.table.bots import SKILLS
from partytable.table.messages import VoiceState
from tests.speech.test_announcer import card_of
from tests.table.evening import Evening
from tools.bench.speech import GOAL, PI_4


def length(sentence):
    return len(sentence.words) * LETTER + 150 * MS


class SlowVoice:
    """The server's threads and the clip player, on the virtual clock, with an empty cache."""

    languages = frozenset({"en"})

    def __init__(self, table):
        self.table, self.made, self.lanes, self.started = (
            table,
            {},
            [0] * (1 + PREFETCH_THREADS),
            [],
        )

    def order(self, now, soon):
        for lane, wanted in enumerate((now, *[now + soon] * PREFETCH_THREADS)):
            sentence = next((each for each in wanted if each not in self.made), None)
            if sentence and self.lanes[lane] <= self.table.now:
                self.made[sentence] = self.lanes[lane] = self.table.now + round(
                    PI_4 * length(sentence)
                )

    def start(self, sentence):
        if self.made.get(sentence, self.table.now + 1) > self.table.now:
            return None
        self.started.append((self.table.now, sentence.words))
        return length(sentence)

    def poll(self, now):
        pass

    def stop(self):
        pass


@pytest.mark.system
@pytest.mark.parametrize("guests", ["patient", "impatient"])
def test_95_in_100_cards_are_read_within_300_ms(guests, monkeypatch):
    """One game shows too few cards to tell 3% from 5%."""
    games = [late_and_shown(seed, guests, monkeypatch) for seed in range(1, 9)]
    late, shown = map(sum, zip(*games, strict=True))
    assert late <= 0.05 * shown


def late_and_shown(seed, guests, monkeypatch):
    table, shown = Evening(seed=seed, music_volume=0), {}
    voice = SlowVoice(table)
    monkeypatch.setattr(soundtrack, "SpeechClient", lambda *_: voice)
    monkeypatch.setattr(soundtrack, "MixerPlayer", lambda _: voice)

    def tell(state):
        table.schedule(
            [VoiceState(state.t, state.languages, state.speaking and guests == "patient")]
        )

    def step():
        due = sound.step(table.now)
        table.alarm = min([due, *(end for end in voice.lanes if end > table.now)]), step

    def see(view):
        if (card := card_of(view)) and card.text:
            shown.setdefault(sentences(card.text)[0], table.now)
        sound.see(view)
        step()

    sound = soundtrack.Soundtrack(table.table.games.values(), None, table.view, tell, lambda *_: 0)
    table.watchers.append(see)
    table.start("gelt", *range(4))
    for seat in range(4):
        table.guests.add(seat, SKILLS["steady"])
    table.play_to_results()
    sound.speaker.close()
    late = [
        text
        for text, since in shown.items()
        if not any(since <= t <= since + GOAL and words == text for t, words in voice.started)
    ]
    assert len(shown) >= 20
    return len(late), len(shown)
