"""A card's picture on the TV, and its sound."""

import threading
from dataclasses import replace

import pygame
import pytest

from partytable.decks import media
from partytable.kit.views import Buzzing, KitScreen
from partytable.show import card_media
from partytable.show.sound import CARD_CHANNEL
from partytable.show.stage import Stage
from partytable.signals.events import SECOND
from partytable.table.views.cards import CardFace
from tests.decks.media_files import photo, recording
from tests.remote.phones import eventually
from tests.show.samples import NOW, SAMPLES

PICTURE, SOUND = media.picture(photo(colour="#ff00ff")), media.sound(recording(1))
ASKED = CardFace("latke-lore", "What is this?", 0, picture=PICTURE.id, sound=SOUND.id)


@pytest.fixture(autouse=True)
def readers(monkeypatch):
    """The threads that have asked for bytes."""
    threads = []

    def source(media_id):
        threads.append(threading.current_thread())
        return dict([PICTURE, SOUND]).get(media_id)

    monkeypatch.setattr(card_media, "_source", source)
    return threads


def showing(card, **changes):
    view = next(view for name, view in SAMPLES.items() if "photo-question" in name)
    return replace(view, screen=replace(view.screen, centre=card), **changes)


def magenta(surface):
    return pygame.mask.from_threshold(surface, "#ff00ff", (20, 20, 20)).count()


def test_a_picture_comes_up_and_no_frame_reads_it_not_even_a_timed_one(readers):
    stage, surface = Stage(), pygame.Surface((640, 360), depth=32)
    stage.draw(surface, showing(None), NOW)
    view = showing(ASKED, stamp=7)
    eventually(lambda: (stage.draw(surface, view, NOW), magenta(surface) > 3000)[1])
    assert readers and threading.current_thread() not in readers


def test_a_lost_picture_leaves_the_question_on_screen():
    stage, surface = Stage(settled=True), pygame.Surface((640, 360), depth=32)
    stage.draw(surface, showing(replace(ASKED, picture="0" * 32 + ".png")), NOW)
    assert ASKED.text in [written.text for written in stage.canvas.written]


def test_a_sound_is_wanted_until_somebody_buzzes_or_the_answer_shows():
    def wanted(card, crowd=None):
        return KitScreen(headline="", centre=card, crowd=crowd).card_sound

    assert wanted(ASKED) == wanted(ASKED, Buzzing((0, 1), 0, SECOND)) == SOUND.id
    assert not wanted(ASKED, Buzzing((0, 1), 0, SECOND, first=1))
    assert not wanted(replace(ASKED, interrupted=True))
    assert not wanted(replace(ASKED, answer="A tone"))


@pytest.fixture
def channel():
    pygame.mixer.init()
    pygame.mixer.set_num_channels(16)
    yield pygame.mixer.Channel(CARD_CHANNEL)
    pygame.mixer.quit()


@pytest.mark.parametrize(("voice_ends", "starts"), [(3, [3, 7, 11]), (99, [8, 12, 16])])
def test_a_short_sound_waits_for_the_voice_and_plays_three_times(channel, voice_ends, starts):
    player, heard = card_media.CardSound(), []
    for second in range(30):
        player.run(second * SECOND, SOUND.id, 1, second < voice_ends)
        heard += [second] * bool(channel.get_sound())
        channel.stop()
    assert heard == starts


def test_a_sound_stops_with_its_card_and_a_lost_one_is_silent(channel):
    player = card_media.CardSound()
    player.run(0, SOUND.id, 1, False)
    channel.play(channel.get_sound(), loops=-1)
    player.run(1, "0" * 32 + ".mp3", 1, False)
    eventually(lambda: not channel.get_busy())
    assert player.deadline is None
