"""The backup file: a zip of a manifest, the store and the host's own files."""

import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Annotated

import msgspec

from partytable.errors import BadInput
from partytable.store import connection
from partytable.store.database import Store
from partytable.store.faults import Damaged, Newer, Unavailable, as_store_fault
from partytable.store.home import HOST_FILE, STORE, WIRING, host_files, replacing, scratch_folder

FORMAT = 2
MANIFEST = "partytable.json"
LARGEST_STORE, LARGEST_FILE, MOST_FILES = 1 << 30, 1 << 20, 100
"""Sizes are in bytes, unpacked. A small zip can unpack to fill any disk."""
PAGE_SIZE = 4096
NO_BACKUP = "this is not a partytable backup"
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, msgspec.DecodeError),
    *(EOFError, RuntimeError, ValueError, OverflowError, OSError),  # a bad offset makes a seek fail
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


def write(store: Store, path: Path, files: dict[str, bytes] | None = None) -> None:
    """With the host's files that lie beside the store, unless others are given.

    Checks the copy first, so a backup that exists can be restored.
    """
    with as_store_fault(path):
        files = host_files(store.file.parent) if files is None else files
    with scratch_folder() as scratch:
        file = scratch / STORE
        store.copy_to(file)
        try:
            with Store(connection.for_reading(file), file) as copy:
                copy.verify()
                manifest = Manifest(FORMAT, copy.revision(), list(files))
        except Damaged as fault:
            raise Damaged(store.file, fault.detail) from fault
        with (
            as_store_fault(path),
            replacing(path) as draft,
            # A Pi without a network may think that it is 1970, before any date that zip knows.
            zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
        ):
            archive.write(file, STORE)
            for name, data in {MANIFEST: msgspec.json.encode(manifest), **files}.items():
                if len(data) > LARGEST_FILE:
                    raise Unavailable(path, f"{name} is too large for a backup")
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


def is_backup(path: Path) -> bool:
    """At a glance: it may still be damaged."""
    try:
        with zipfile.ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except _DAMAGE:
        return False


def is_current(path: Path, store: Store) -> bool:
    """Whether the backup at ``path`` is whole, and holds the store and the host's files."""
    with suppress(BadInput), _unzipped(path) as (archive, manifest, files):
        is_same = (manifest.format, manifest.revision) == (FORMAT, store.revision())
        return is_same and files == host_files(store.file.parent) and archive.testzip() is None
    return False


@contextmanager
def opened(path: Path) -> Iterator[Contents]:
    """A checked scratch copy of the backup, in today's format. Raises BadInput if it is none."""
    with scratch_folder() as scratch:
        file = scratch / STORE
        with _unzipped(path) as (archive, manifest, files):
            packed = _member(archive, STORE)
            with packed, as_store_fault(file), file.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
        try:
            _check(file)
        except Damaged as fault:
            raise BadInput(path, 1, f"this backup is damaged ({fault.detail})") from fault
        except Newer as fault:
            raise BadInput(path, 1, fault.cause) from fault
        with Store(connection.for_reading(file), file) as store:
            yield Contents(store, files, manifest.format)


def _check(file: Path) -> None:
    with closing(connection.for_writing(file, may_create=False)) as db, as_store_fault(file):
        Store(db, file).verify()
        if db.execute("PRAGMA page_size").fetchone()[0] != PAGE_SIZE:
            # SQLite cannot copy between page sizes into a store that others may have open.
            db.executescript(f"PRAGMA journal_mode=OFF; PRAGMA page_size={PAGE_SIZE}; VACUUM")


@contextmanager
def _unzipped(path: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest, dict[str, bytes]]]:
    """With its manifest and the host's files. Any damage that shows meanwhile is BadInput."""
    with as_store_fault(path), path.open("rb") as source:
        if not zipfile.is_zipfile(source):
            source.seek(0)
            is_cut = source.read(2) == b"PK"
            raise BadInput(path, 1, "this backup is cut short" if is_cut else NO_BACKUP)
        try:
            with zipfile.ZipFile(source) as archive:
                manifest = _manifest(archive, path)
                names = [WIRING] if manifest.wiring else manifest.files
                yield archive, manifest, {name: _member(archive, name).read() for name in names}
        except _DAMAGE as error:
            raise BadInput(path, 1, f"this backup is damaged ({error})") from error


def _manifest(archive: zipfile.ZipFile, path: Path) -> Manifest:
    if MANIFEST not in archive.namelist():
        raise BadInput(path, 1, NO_BACKUP)
    text = _member(archive, MANIFEST).read()
    try:
        version = msgspec.json.decode(text, type=_Version).format
    except msgspec.DecodeError:
        raise ValueError("it names no format") from None
    if version > FORMAT:
        raise BadInput(path, 1, Newer(path, version).cause)
    manifest = msgspec.json.decode(text, type=Manifest)
    if strays := [name for name in manifest.files if not HOST_FILE.fullmatch(name)]:
        raise ValueError(f"{strays[0]!r:.40} is missing")
    return manifest


def _member(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    if name not in archive.namelist():
        raise ValueError("it holds no store" if name == STORE else f"{name!r} is missing")
    member = archive.getinfo(name)
    if member.file_size > (LARGEST_STORE if name == STORE else LARGEST_FILE):
        raise ValueError(f"{name} is too large")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("unknown compression")
    return archive.open(member)
