"""Erases a deleted or changed name from the files, once it is gone from the store's rows.

The name waits in the table ``erasures`` until all is done, so a power cut only delays this.
"""

import json
import os
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path

from partytable.decks.encoding import decode
from partytable.errors import BadInput
from partytable.store import archive, connection
from partytable.store.database import Store
from partytable.store.faults import Unavailable, as_store_fault
from partytable.store.home import LAST_GOOD, SPEECH_CACHE, WIRING, host_files, replacing
from partytable.store.log import LOG
from partytable.table.saved.documents import Saved, read_document
from partytable.table.saved.people import StoredPeople
from partytable.table.saved.snapshot import PersonReplaced, Snapshot, Write
from partytable.table.settings import SettingNames
from partytable.text.words import folded


def finish(home: Path) -> None:
    """Does nothing unless a name is waiting."""
    with Store.open(home) as store, as_store_fault(home):
        if not (erasures := store.erasures()):
            return
        names, remaining = [name for name, _ in erasures], store.snapshot()
        for folder in (home, *home.glob("damaged-*/")):
            for file, data in _cleaned_lexicons(host_files(folder), names, remaining).items():
                with replacing(folder / file) as draft:
                    draft.write_bytes(data)
        newest, before = (home / name for name in LAST_GOOD)
        newest.parent.mkdir(exist_ok=True)
        archive.write(store, newest)
        # A clip's file does not tell what it says. Those with a dot are drafts that were cut short.
        for path in (before, *newest.parent.glob(".*"), *home.glob(f"{SPEECH_CACHE}/*")):
            path.unlink(missing_ok=True)
        for path in newest.parent.glob("replaced-*.zip"):
            _change_in_backup(path, erasures)
        for path in home.glob("damaged-*/*.zip"):
            path.unlink()  # it is there because it cannot be read
        for name in names:
            for path in home.glob("damaged-*/store.*"):
                _blank_out(path, rb'(?<=")%b(?=")', json.dumps(name)[1:-1])
            for path in (home / LOG, home / f"{LOG}.1"):  # in this order, or a rollover hides it
                _blank_out(path, rb"(?<!\w)%b(?!\w)", name)
        store.wipe_free_space(names)


def _change_in_backup(path: Path, erasures: list[tuple[str, str]]) -> None:
    """It may be another box's, where the same id is somebody else, so this goes by name."""
    names = [name for name, _ in erasures]
    try:
        with archive.opened(path) as contents:
            file = contents.store.file
            is_named = any(json.dumps(name).encode() in file.read_bytes() for name in names)
            if not (is_named or _cleaned_lexicons(contents.files, names, Snapshot())):
                return
            with Store(connection.for_writing(file, may_create=False), file) as store:
                writes: list[Write] = []
                saved = Saved(store.snapshot(), SettingNames(), writes.append)
                for name, new_name in erasures:
                    who, heir = saved.people.named(name), saved.people.named(new_name)
                    if who and new_name and heir in (None, who):
                        saved.people.update(who, typed_name=new_name)
                    elif who:
                        saved.remove_person(who, heir)
                    if not new_name:
                        writes.append(PersonReplaced(name, name, erase=(name,)))
                store.apply(writes)
                files = contents.files | _cleaned_lexicons(contents.files, names, store.snapshot())
                archive.write(store, path, files)
    except Unavailable:
        raise  # the disk is at fault, so this is tried again
    except BadInput:
        return  # damaged or from a newer release


def _cleaned_lexicons(
    files: Mapping[str, bytes], names: Collection[str], remaining: Snapshot
) -> dict[str, bytes]:
    """Those of the host's files that change, without the entries for these names or their parts.

    An entry stays while another person's name or an imported card has its words.
    """
    people = read_document(remaining.documents, StoredPeople).people
    texts = [person.name for person in people.values()]
    texts += [text for pack in remaining.packs for card in pack.cards for text in card.texts]
    erased = [words for words in map(_words, names) if words]

    def is_theirs(line: str) -> bool:
        entry = _words(line.partition("#")[0].partition("=")[0])
        if not entry or entry == {"format"}:
            return False
        matches = any(entry <= name or name <= entry for name in erased)
        return matches and not any(entry <= _words(text) for text in texts)

    cleaned = {}
    for file in files.keys() - {WIRING}:
        with suppress(BadInput):  # it is no text
            lines = decode(files[file], file).text.splitlines(keepends=True)
            if any(map(is_theirs, lines)):
                cleaned[file] = "".join(filterfalse(is_theirs, lines)).encode()
    return cleaned


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", folded(text)))


def _blank_out(path: Path, pattern: bytes, name: str) -> None:
    """In place and at the same length, since the file may be open, or have fixed offsets."""
    wanted = re.compile(pattern % re.escape(name.encode(errors="backslashreplace")))
    with suppress(FileNotFoundError, IsADirectoryError), path.open("r+b", buffering=0) as file:
        # Not mmap, which would crash the table if a rollover emptied the log meanwhile.
        for found in wanted.finditer(file.readall()):
            file.seek(found.start())
            file.write(b"?" * len(found[0]))
        os.fsync(file.fileno())
