"""The backup file: a zip of a manifest, the store and the host's own files."""

import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import msgspec

from partytable.errors import BadInput
from partytable.store import connection
from partytable.store.database import Store
from partytable.store.faults import Damaged, Newer, Unavailable, as_store_fault
from partytable.store.home import HOST_FILE, STORE, WIRING, host_files, replacing

FORMAT = 2
MANIFEST = "partytable.json"
LARGEST_STORE, LARGEST_FILE, MOST_FILES = 1 << 30, 1 << 20, 100
"""Sizes are in bytes, unpacked. A small zip can unpack to fill any disk."""
PAGE_SIZE = 4096
_BROKEN_ZIP = (
    *(zipfile.BadZipFile, zlib.error, msgspec.DecodeError),
    *(EOFError, RuntimeError, ValueError, OverflowError),
)


class _Version(msgspec.Struct):
    format: Annotated[int, msgspec.Meta(ge=1)]


class Manifest(_Version):
    revision: str = ""
    files: Annotated[list[str], msgspec.Meta(max_length=MOST_FILES)] = []
    """The host's files are listed, since zip's checksums do not cover names."""
    wiring: bool = False
    """Format 1 has this in place of ``files``."""


@dataclass(frozen=True)
class Contents:
    store: Store
    files: dict[str, bytes]
    """The host's own, by name."""
    format: int

    def replaces(self, name: str) -> bool:
        """Format 1 left the lexicons out, so their absence from it says nothing."""
        return self.format > 1 or name == WIRING


def write(store: Store, path: Path) -> None:
    """Checks the copy first, so a backup that exists can be restored."""
    with as_store_fault(path):
        files = host_files(store.file.parent)
    pack(Contents(store, files, FORMAT), path)


def pack(contents: Contents, path: Path) -> None:
    with TemporaryDirectory(prefix="partytable-") as scratch:
        file = Path(scratch, STORE)
        contents.store.copy_to(file)
        try:
            with Store(connection.for_reading(file), file) as copy:
                copy.verify()
                manifest = Manifest(FORMAT, copy.revision(), list(contents.files))
        except Damaged as fault:
            raise Damaged(contents.store.file, fault.detail) from fault
        with (
            as_store_fault(path),
            replacing(path) as draft,
            # A Pi without a network may think that it is 1970, before any date that zip knows.
            zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
        ):
            archive.write(file, STORE)
            for name, data in {MANIFEST: msgspec.json.encode(manifest), **contents.files}.items():
                if len(data) > LARGEST_FILE:
                    raise Unavailable(path, f"{name} is too large for a backup")
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


def is_backup(path: Path) -> bool:
    """At a glance: it may still be damaged."""
    try:
        with zipfile.ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except (OSError, zipfile.BadZipFile, NotImplementedError, ValueError):
        return False


def is_current(path: Path, store: Store) -> bool:
    """Whether the backup at ``path`` is whole, and holds the store and the host's files."""
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = _manifest(archive, path)
            return (
                (manifest.format, manifest.revision) == (FORMAT, store.revision())
                and _files(archive, manifest) == host_files(store.file.parent)
                and archive.testzip() is None
            )
    except (BadInput, OSError, *_BROKEN_ZIP):
        return False


@contextmanager
def opened(path: Path) -> Iterator[Contents]:
    """A checked scratch copy of the backup, in today's format. Raises BadInput if it is none."""
    with TemporaryDirectory(prefix="partytable-") as scratch:
        file = Path(scratch, STORE)
        files, version = _unpack(path, file)
        try:
            _check(file)
        except Damaged as fault:
            raise BadInput(path, 1, f"this backup is damaged ({fault.detail})") from fault
        except Newer as fault:
            raise BadInput(path, 1, fault.cause) from fault
        with Store(connection.for_reading(file), file) as store:
            yield Contents(store, files, version)


def _check(file: Path) -> None:
    with closing(connection.for_writing(file, may_create=False)) as db:
        Store(db, file).verify()
        if db.execute("PRAGMA page_size").fetchone()[0] != PAGE_SIZE:
            # SQLite cannot copy between page sizes into a store that others may have open.
            with as_store_fault(file):
                db.executescript(f"PRAGMA journal_mode=OFF; PRAGMA page_size={PAGE_SIZE}; VACUUM")


def _unpack(path: Path, file: Path) -> tuple[dict[str, bytes], int]:
    with as_store_fault(path):
        source = path.open("rb")
    with source:
        if not zipfile.is_zipfile(source):
            source.seek(0)
            cut = source.read(2) == b"PK"
            cause = "this backup is cut short" if cut else "this is not a partytable backup"
            raise BadInput(path, 1, cause)
        try:
            with zipfile.ZipFile(source) as archive:
                manifest = _manifest(archive, path)
                with (
                    archive.open(STORE) as packed,
                    as_store_fault(file),
                    file.open("wb") as unpacked,
                ):
                    shutil.copyfileobj(packed, unpacked)
                return _files(archive, manifest), manifest.format
        except (OSError, *_BROKEN_ZIP) as error:  # a damaged offset makes a seek fail
            raise BadInput(path, 1, f"this backup is damaged ({error})") from error


def _manifest(archive: zipfile.ZipFile, path: Path) -> Manifest:
    if MANIFEST not in archive.namelist():
        raise BadInput(path, 1, "this is not a partytable backup")
    for member in archive.infolist():
        name = member.filename
        if name not in (MANIFEST, STORE) and not HOST_FILE.fullmatch(name):
            continue
        if member.file_size > (LARGEST_STORE if name == STORE else LARGEST_FILE):
            raise BadInput(path, 1, f"{name} in this backup is too large")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("unknown compression")
    text = archive.read(MANIFEST)
    try:
        version = msgspec.json.decode(text, type=_Version).format
    except msgspec.DecodeError:
        raise ValueError("it names no format") from None
    if version > FORMAT:
        raise BadInput(path, 1, Newer(path, version).cause)
    if STORE not in archive.namelist():
        raise ValueError("it holds no store")
    return msgspec.json.decode(text, type=Manifest)


def _files(archive: zipfile.ZipFile, manifest: Manifest) -> dict[str, bytes]:
    names = [WIRING] if manifest.wiring else manifest.files
    for name in names:
        if not HOST_FILE.fullmatch(name) or name not in archive.namelist():
            raise ValueError(f"{name!r:.40} is missing")
    return {name: archive.read(name) for name in names}
