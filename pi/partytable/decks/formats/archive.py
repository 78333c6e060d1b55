"""Zip files, Office's among them, opened within the limits; and a quiz's pictures and sounds."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring

from partytable.decks import media
from partytable.decks.formats import limits
from partytable.decks.formats.rows import Doubt, Unusable, quoted, refused
from partytable.text import Text

DAMAGED = Text("this file is damaged; open it and save it again")
MAX_PARTS = 5_000
MAX_MEDIA_BYTES = 500 * 2**20
"""Of all the pictures and sounds that are opened for one quiz, before they are scaled down."""
_PICTURES = ("jpg", "jpeg", "png", "gif", "webp", "avif", "bmp", "tif", "tiff", "heic", "svg")
_SOUNDS = ("mp3", "m4a", "wav", "ogg", "opus", "flac", "aac", "mp4")
_KINDS = dict.fromkeys(_PICTURES, "picture") | dict.fromkeys(_SOUNDS, "sound")
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, ParseError, EOFError, OSError, OverflowError),
    *(LookupError, ValueError, RuntimeError),
)


def kind_of_file(name: str) -> str:
    """By its ending: "picture", "sound" or nothing."""
    stem, _, ending = name.rpartition(".")
    return _KINDS.get(ending.lower(), "") if stem else ""


@contextmanager
def readable() -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise Doubt(DAMAGED) from None


class Archive:
    def __init__(self, data: bytes) -> None:
        if data.count(b"PK\x01\x02") > MAX_PARTS:  # before zipfile makes an object of each
            raise Doubt(Text("this zip holds more than 5,000 files"))
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self.names = [name for name in self._zip.namelist() if not name.endswith("/")]
        self._counted: dict[str, int] = {}

    def unpack(self, name: str, limit: int) -> bytes:
        """At most one byte more than the limit, whatever size the zip declares."""
        if self._zip.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(name)  # only these are unpacked a bounded piece at a time
        with self._zip.open(name) as packed:
            return packed.read(limit + 1)

    def read(self, name: str) -> bytes:
        """A part that counts towards the limit of a deck, as pictures do not."""
        size = self._counted[name] = self._zip.getinfo(name).file_size
        if sum(self._counted.values()) > limits.BYTES:
            raise Doubt(limits.TOO_BIG)
        data = self.unpack(name, size)
        if name.endswith((".xml", ".rels")) and b"<!DOCTYPE" in data.replace(b"\0", b""):
            raise ValueError(name)  # no office program writes one, and its entities can multiply
        return data

    def xml(self, name: str) -> Element:
        """Without namespaces. An empty element if there is no such part."""
        root = fromstring(self.read(name)) if name in self.names else Element("none")
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
            if element.attrib:
                element.attrib = {key.rpartition("}")[2]: value for key, value in element.items()}
        return root

    def links(self, name: str) -> dict[str, str]:
        """The parts that one refers to, by their id."""
        folder, file = posixpath.split(name)
        return {
            link.attrib["Id"]: _joined(folder, link.attrib["Target"]).lstrip("/")
            for link in self.xml(posixpath.join(folder, "_rels", f"{file}.rels"))
        }


def _joined(folder: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(folder, name))


class MissingMedia(Unusable):
    """The card was read well, but lacks its picture or sound."""


class Embedded(str):
    """The name of a part of the document itself."""


Stored = Callable[[str], bytes | None]
"""Gives a picture or sound that the table has, by its id, which is its file's name in an export."""


class Attachments:
    """Finds a card's files: in the document, its folder or zip, or the store, and nowhere else."""

    def __init__(self, folder: Path | None, stored: Stored | None = None) -> None:
        self.folder, self.stored = folder, stored
        self.document: Archive | None = None
        self.zip: tuple[Archive, str] | None = None
        """With the quiz's folder in it."""
        self.media = media.MediaSet()
        self._found: dict[tuple[type, str], str | Text] = {}
        self._opened = 0

    def load(self, names: Sequence[str], question: str) -> dict[str, str]:
        """The ids of a card's "picture" and "sound". Raises MissingMedia."""
        ids: dict[str, str] = {}
        for name in names:
            key = type(name), str(name)
            if key not in self._found:
                self._found[key] = self._convert(name)
            found = self._found[key]
            kind = "sound" if found.endswith(".mp3") else "picture"
            if not isinstance(found, Text) and ids.setdefault(kind, found) != found:
                found = Text("a card has room for one picture and one sound")
            if isinstance(found, Text):
                raise MissingMedia(refused(question, found))
        return ids

    def _convert(self, name: str) -> str | Text:
        """Its id, or why it has none."""
        if "://" in name:
            return Text("{name} is an address, and none is fetched", name=quoted(name))
        try:
            data = self._bytes(name)
        except _DAMAGE:
            return Text("its file {name} did not come with the quiz", name=quoted(name))
        self._opened += len(data)
        try:
            if self._opened > MAX_MEDIA_BYTES:
                raise media.TooMuchMedia
            is_sound = kind_of_file(name) == "sound"
            return self.media.add_sound(data) if is_sound else self.media.add_picture(data)
        except media.BadMedia as fault:
            return fault.cause
        except media.TooMuchMedia as fault:
            raise Doubt(fault.cause) from None

    def _bytes(self, name: str) -> bytes:
        if isinstance(name, Embedded) and self.document:
            return self.document.unpack(name, media.MAX_FILE_BYTES)
        name = posixpath.normpath(name.replace("\\", "/"))
        try:
            return self._beside(name)
        except (LookupError, OSError):
            if self.stored and (data := self.stored(posixpath.basename(name))):
                return data
            raise

    def _beside(self, name: str) -> bytes:
        if name.startswith(("/", "../")):
            raise LookupError(name)
        if self.zip:
            archive, folder = self.zip
            names = {part.casefold(): part for part in archive.names}
            return archive.unpack(names[_joined(folder, name).casefold()], media.MAX_FILE_BYTES)
        if self.folder is None:
            raise LookupError(name)
        path = self.folder / name
        if not path.exists():  # Windows and macOS would have found it in any case of its letters
            alike = (x for x in path.parent.iterdir() if x.name.casefold() == path.name.casefold())
            path = next(alike, path)
        path = path.resolve()  # a link may lead elsewhere
        if not (path.is_relative_to(self.folder.resolve()) and path.is_file()):
            raise LookupError(name)
        with path.open("rb") as file:
            return file.read(media.MAX_FILE_BYTES + 1)
