"""A card's picture or sound: any file's bytes in, a small file without metadata out.

The result is named after its content, so neither a file's name nor its tags can give an answer
away. A result that comes in again is left as it is, so an export reads back as the same cards.
"""

import base64
import hashlib
import io
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from partytable.text import Text

if TYPE_CHECKING:  # both are slow to load
    from av.container import InputContainer
    from PIL.Image import Image

MAX_FILE_BYTES = 20 * 2**20
MAX_PIXELS = 64_000_000
MAX_DECODED_PIXELS = 16_000_000
"""A JPEG is decoded at a fraction of its size. Others take up to 16 bytes a pixel."""
LONGEST_SIDE = 1280
MAX_SECONDS = 60
MAX_FILES = 500
MAX_TOTAL_BYTES = 60 * 2**20

_PICTURE_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF", "AVIF")
_SOUND_FORMATS = "mp3,mov,aac,wav,aiff,flac,ogg,matroska"
"""No playlists, whose entries FFmpeg would fetch."""
_SAMPLE_RATE = 44_100
_BIT_RATE = 96_000


class BadMedia(Exception):
    """One file cannot be used."""

    def __init__(self, cause: Text) -> None:
        super().__init__(cause)
        self.cause = cause


class TooMuchMedia(Exception):
    """A quiz's files together are past the limit."""

    cause = Text("a quiz may have 500 pictures and sounds, and 60 MB of them; split it")


class Media(NamedTuple):
    id: str
    """What ``Card.picture`` and ``Card.sound`` hold."""
    data: bytes

    @classmethod
    def of(cls, data: bytes, extension: str) -> "Media":
        return cls(f"{hashlib.sha256(data).hexdigest()[:32]}.{extension}", data)


class MediaSet:
    """The pictures and sounds of one quiz. A file that many cards use is converted once."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        """By id."""
        self._ids: dict[tuple[object, bytes], str | Text] = {}
        """For each file that was given, its id or why it cannot be used."""

    def add_picture(self, data: bytes) -> str:
        """Returns its id. Raises BadMedia or TooMuchMedia."""
        return self._add(picture, data)

    def add_sound(self, data: bytes) -> str:
        """Returns its id. Raises BadMedia or TooMuchMedia."""
        return self._add(sound, data)

    def _add(self, convert: Callable[[bytes], Media], data: bytes) -> str:
        key = convert, hashlib.sha256(data).digest()
        if key not in self._ids:
            try:
                media = convert(data)
                self.files[media.id] = media.data
                self._ids[key] = media.id
            except BadMedia as error:
                self._ids[key] = error.cause
        if len(self._ids) > MAX_FILES or sum(map(len, self.files.values())) > MAX_TOTAL_BYTES:
            raise TooMuchMedia
        if isinstance(result := self._ids[key], Text):
            raise BadMedia(result)
        return result


def picture(data: bytes) -> Media:
    """Upright and scaled down: a JPEG, or a PNG if it is transparent or has few colours."""
    from PIL import Image, ImageOps

    _check_size(data)
    too_large = BadMedia(Text("the picture has too many pixels; save a smaller copy"))
    try:
        with warnings.catch_warnings(action="ignore"):  # about broken metadata, which is dropped
            image = Image.open(io.BytesIO(data), formats=_PICTURE_FORMATS)
            width, height = image.size
            scale = min(1, LONGEST_SIDE / max(width, height))
            image.draft(None, (max(1, int(width * scale)), max(1, int(height * scale))))
            if width * height > MAX_PIXELS or image.width * image.height > MAX_DECODED_PIXELS:
                raise too_large
            image.load()
            if scale == 1 and (extension := _extension_if_clean(image, data)):
                return Media.of(data, extension)
            ImageOps.exif_transpose(image, in_place=True)
            return _encode_picture(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, RuntimeError):
        raise BadMedia(Text("the picture is damaged, or is no JPEG, PNG, GIF or WebP")) from None


def _extension_if_clean(image: "Image", data: bytes) -> str | None:
    """If the file holds pixels and nothing else. Encoding it again would only blur it."""
    from PIL.JpegImagePlugin import JpegImageFile
    from PIL.PngImagePlugin import PngImageFile

    if isinstance(image, JpegImageFile) and image.mode == "RGB":
        only_a_header = [(name, len(body)) for name, body in image.applist] == [("APP0", 14)]
        return "jpg" if only_a_header and data.find(b"\xff\xd9") == len(data) - 2 else None
    if isinstance(image, PngImageFile) and not image.info and not image.private_chunks:
        is_ours = image.mode == "RGBA" or (image.mode == "RGB" and image.getcolors())
        return "png" if is_ours and data[-8:-4] == b"IEND" else None
    return None


def _encode_picture(image: "Image") -> Media:
    if image.mode.startswith("I;16"):  # convert() would clip it to white
        image = image.point(lambda grey: grey / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode != mode:
        image = image.convert(mode)
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    is_opaque = mode == "RGB" or image.getchannel("A").getextrema() == (255, 255)
    # Always a copy, since the image of a file can load its metadata again.
    image = image.convert("RGB" if is_opaque else "RGBA")
    image.info.clear()
    file = io.BytesIO()
    if image.mode == "RGBA" or image.getcolors():
        image.save(file, "PNG")
        return Media.of(file.getvalue(), "png")
    image.save(file, "JPEG", quality=85)
    return Media.of(file.getvalue(), "jpg")


def thumbnail_uri(data: bytes) -> str:
    """A ``data:`` address for a small copy of what ``picture`` returned."""
    from PIL import Image

    image, file = Image.open(io.BytesIO(data)), io.BytesIO()
    image.thumbnail((160, 160))
    image.save(file, "WEBP")
    return "data:image/webp;base64," + base64.b64encode(file.getvalue()).decode()


def sound(data: bytes) -> Media:
    """A mono MP3, which every phone and the TV's mixer can play. A video gives its sound."""
    import av

    _check_size(data)
    options = {"format_whitelist": _SOUND_FORMATS, "protocol_whitelist": "none"}
    try:
        with av.open(io.BytesIO(data), "r", options=options) as source:
            converted = _encode_sound(source)
            return Media.of(data if _is_clean_sound(source, data) else converted, "mp3")
    except (av.FFmpegError, OSError, IndexError, ValueError):
        raise BadMedia(Text("the sound is damaged, or is no MP3, M4A, WAV, Ogg or FLAC")) from None


def _is_clean_sound(source: "InputContainer", data: bytes) -> bool:
    """Whether it is as ``_encode_sound`` writes: MP3 frames from the first byte to the last."""
    stream = source.streams.audio[0]
    codec = stream.codec_context
    if (source.format.name, codec.rate, codec.layout.name) != ("mp3", _SAMPLE_RATE, "mono"):
        return False
    source.seek(0)
    packets = [packet for packet in source.demux(stream) if packet.size]
    usual_size = 144 * _BIT_RATE // _SAMPLE_RATE  # a tag would make the last frame longer
    sizes = [packet.size for packet in packets]
    return sum(sizes) == len(data) and set(sizes) <= {usual_size, usual_size + 1}


def _encode_sound(source: "InputContainer") -> bytes:
    import av

    file = io.BytesIO()
    seconds = 0.0
    without_tags = {"id3v2_version": "0", "write_xing": "0"}
    with av.open(file, "w", format="mp3", options=without_tags) as output:
        stream = output.add_stream("mp3", rate=_SAMPLE_RATE, layout="mono")
        assert isinstance(stream, av.AudioStream)
        stream.codec_context.bit_rate = _BIT_RATE
        for frame in source.decode(audio=0):
            # Counted, because the length in a file's header may be a guess.
            seconds += frame.samples / frame.sample_rate
            if seconds > MAX_SECONDS + 0.5:
                raise BadMedia(Text("the sound is longer than 60 seconds; cut it shorter"))
            frame.pts = None
            output.mux(stream.encode(frame))
        if not seconds:
            raise ValueError("no samples")
        output.mux(stream.encode(None))
    return file.getvalue()


def _check_size(data: bytes) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise BadMedia(Text("a picture or sound may take 20 MB, and this one takes more"))
