import io
import struct
import zlib

import msgspec
import pygame
import pytest
from PIL import Image

from partytable.decks import media
from partytable.decks.card import Card, PictureId, SoundId
from tests.decks.media_files import SECRET, photo, recording


def saved(image, kind="PNG"):
    file = io.BytesIO()
    image.save(file, kind)
    return file.getvalue()


def opened(result):
    return Image.open(io.BytesIO(result.data))


def test_a_photo_is_scaled_down_and_turned_upright():
    image = opened(media.picture(photo((2000, 1000), orientation=6)))
    assert image.size == (640, 1280)
    red, green, _ = image.getpixel((320, 100))
    assert red > 240 and green < 15


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP", "TIFF", "BMP"])
def test_a_picture_loses_its_metadata_and_then_stays_as_it_is(kind):
    result = media.picture(photo(kind=kind))
    assert msgspec.convert(result.id, PictureId)
    assert SECRET.encode() not in result.data
    assert media.picture(result.data) == result
    assert SECRET.encode() not in media.picture(result.data + SECRET.encode()).data
    assert pygame.image.load(io.BytesIO(result.data)).size == (64, 48)


def test_transparency_and_deep_greys_survive():
    clear = media.picture(saved(Image.new("LA", (9, 9), (10, 0))))
    assert opened(clear).getpixel((0, 0))[3] == 0
    assert media.picture(clear.data) == clear
    grey = media.picture(saved(Image.new("I;16", (9, 9), 0x8000)))
    assert opened(grey).getpixel((0, 0)) == (128, 128, 128)


@pytest.mark.parametrize("side", [4001, 9000, 60_000])
def test_a_picture_with_too_many_pixels_is_refused_from_its_header(side):
    data = saved(Image.new("RGB", (1, 1)))
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(media.BadMedia, match="too many pixels"):
        media.picture(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


@pytest.mark.parametrize(
    ("container", "codec"),
    [("wav", "pcm_s16le"), ("mp3", "mp3"), ("ipod", "aac"), ("ogg", "libopus"), ("flac", "flac")],
)
def test_a_sound_loses_its_tags_and_the_mixer_can_play_it(container, codec, monkeypatch):
    data = recording(0.5, container, codec)
    result = media.sound(data)
    assert msgspec.convert(result.id, SoundId)
    assert SECRET.encode() in data and SECRET.encode() not in result.data
    assert media.sound(result.data) == result
    tagged = result.data + f"TAG{SECRET}".encode().ljust(128, b"\0")
    assert SECRET.encode() not in media.sound(tagged).data
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.mixer.init()
    try:
        assert pygame.mixer.Sound(io.BytesIO(result.data)).get_length() == pytest.approx(0.55, 0.2)
    finally:
        pygame.mixer.quit()


def test_a_tag_that_is_not_unicode_does_not_spoil_a_sound():
    data = recording().replace(SECRET.encode(), "Tour Eiffèl!".encode("latin-1"))
    assert media.sound(data) == media.sound(recording())


def test_a_long_sound_is_refused(monkeypatch):
    monkeypatch.setattr(media, "MAX_SECONDS", 1)
    with pytest.raises(media.BadMedia, match="longer than"):
        media.sound(recording(2))


@pytest.mark.parametrize("convert", [media.picture, media.sound])
def test_other_files_are_refused(convert):
    other_kind = recording() if convert is media.picture else photo()
    avif = photo(kind="AVIF")
    for data in (
        b"",
        avif[:-200] + bytes(200),
        b"Question,Answer\n" * 50,
        photo()[:400],
        other_kind,
    ):
        with pytest.raises(media.BadMedia, match="damaged"):
            convert(data)
    with pytest.raises(media.BadMedia, match="20 MB"):
        convert(bytes(media.MAX_FILE_BYTES + 1))


def test_a_playlist_does_not_lead_to_another_file(tmp_path, monkeypatch):
    (tmp_path / "other.wav").write_bytes(recording())
    monkeypatch.chdir(tmp_path)
    with pytest.raises(media.BadMedia):
        media.sound(b"ffconcat version 1.0\nfile other.wav\n")


def test_a_quiz_has_a_limit_and_a_repeated_file_counts_once(monkeypatch):
    monkeypatch.setattr(media, "MAX_FILES", 2)
    found = media.MediaSet()
    ids = {found.add_picture(photo()), found.add_picture(photo()), found.add_sound(recording())}
    assert set(found.files) == ids and len(ids) == 2
    with pytest.raises(media.TooMuchMedia):
        found.add_picture(photo(colour="blue"))


def test_a_bad_file_is_tried_once_and_counts_too(monkeypatch):
    monkeypatch.setattr(media, "MAX_FILES", 1)
    found = media.MediaSet()
    for _ in range(2):
        with pytest.raises(media.BadMedia, match="damaged"):
            found.add_sound(b"one")
    with pytest.raises(media.TooMuchMedia):
        found.add_sound(b"another")


def test_the_picture_tells_two_cards_apart_and_other_ids_stay():
    red, blue = (media.picture(photo(colour=colour)).id for colour in ("red", "blue"))
    cards = [Card(None, "What is this?", "A flag", picture=picture) for picture in (red, blue)]
    assert cards[0].id != cards[1].id
    assert Card(None, "What is this?", "A flag", round="Flags", points=5).id == "8e42d248badcd571"
