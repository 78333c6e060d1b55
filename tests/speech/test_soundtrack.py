"""The sound thread's work, with the real speech process and mixer."""

from dataclasses import replace

import pygame
import pytest

from partytable import plugins
from partytable.app.soundtrack import Soundtrack
from partytable.decks import media
from partytable.kit.views import KitScreen
from partytable.show import card_media
from partytable.show.sound import CARD_CHANNEL, SPEECH_CHANNEL
from partytable.show.speech.server import MOST_FAILURES
from partytable.signals.events import SECOND
from partytable.table.views.cards import CardFace
from partytable.table.views.evening import Page
from partytable.table.views.view import View
from tests.decks.media_files import recording
from tests.speech.test_process import until


class Room:
    def __init__(self, voices):
        self.told, self.now = [], 0
        self.view = View(Page(""), volume=1)
        games = plugins.installed().values()
        self.sound = Soundtrack(games, voices, self.view, self.told.append, lambda *_: None)

    def shows(self, **changes):
        self.sound.see(replace(self.view, **changes))
        self.sound.step(self.now)
        return self.told[-1]

    def until(self, condition):
        until(lambda: (self.sound.step(self.now), condition())[1])


@pytest.fixture
def room(voices, espeak):
    room = Room(voices)
    room.until(lambda: room.told)
    yield room
    room.sound.close()
    room.sound.speaker.close()


def test_a_cards_sound_plays_with_the_effects_off_and_stops_in_a_pause(room, monkeypatch):
    sound = media.sound(recording(5))
    monkeypatch.setattr(card_media, "_source", dict([sound]).get)
    asked = KitScreen(headline="", centre=CardFace("spin-class", "Tune?", 0, sound=sound.id))
    room.shows(screen=asked, settings={"voice_volume": 0, "effects_volume": 0})
    channel = pygame.mixer.Channel(CARD_CHANNEL)
    assert channel.get_sound().get_volume() == 1
    channel.play(channel.get_sound(), loops=-1)
    room.shows(screen=Page("Paused"))
    room.until(lambda: not channel.get_busy())


def test_the_table_is_told_when_it_has_a_voice_and_while_that_speaks(room, espeak, monkeypatch):
    assert "en" in room.told[-1].languages
    assert room.shows(screen=Page("Hello")).speaking
    room.until(pygame.mixer.Channel(SPEECH_CHANNEL).get_busy)
    assert espeak.given == ["Hello."]
    room.now += 2 * SECOND
    assert not room.shows(screen=Page("Hello")).speaking

    assert not room.shows(screen=Page("שלום")).speaking
    assert not room.shows(screen=Page("שלום!"), language="he").speaking
    assert room.shows(settings={"voice_volume": 0}).languages == frozenset()
    assert room.shows(settings={"music_volume": 0, "effects_volume": 0}).languages
    assert room.shows(volume=0).languages == frozenset()

    room.shows()
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    room.sound.speaker.handle(pygame.event.Event(pygame.AUDIODEVICEREMOVED, iscapture=0))
    assert room.shows(screen=Page("Unplugged")).languages == frozenset()


def test_a_cache_that_cannot_be_written_never_silences_the_voice(room, voices):
    cache, channel = voices.folder / "cache", pygame.mixer.Channel(SPEECH_CHANNEL)
    cache.rmdir()
    cache.touch()
    for number in range(MOST_FAILURES + 2):
        room.now += 2 * SECOND
        channel.stop()
        assert room.shows(screen=Page(f"Page {number}")).speaking
        room.until(channel.get_busy)
