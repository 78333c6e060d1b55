"""The languages that the table can speak: English, and one for each file in catalogues/."""

import functools
import re
import string
from collections.abc import Mapping, Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable

from partytable.text.values import ENGLISH, Wording

FOLDER = files(__package__) / "catalogues"
PSEUDO = "pseudo"
"""For tests. No menu offers it."""
NAME_HEADER = "Language-Team"
_NAME = re.compile(rf'^"{NAME_HEADER}: (.+)\\n"$', re.MULTILINE)
_added_folders: dict[str, Traversable] = {}


def add_catalogues(folder: Traversable) -> None:
    """A plug-in's. They supply the messages that the table's own catalogues lack."""
    if folder.is_dir():
        _added_folders[str(folder)] = folder
        wording.cache_clear()


@functools.cache
def names() -> Mapping[str, str]:
    """What each language calls itself, by its code. Only the head of each catalogue is read."""
    found = {"en": "English"}
    for file in sorted(FOLDER.iterdir(), key=lambda file: file.name):
        if (code := file.name.removesuffix(".po")) != file.name:
            with file.open(encoding="utf-8-sig", errors="replace") as lines:
                name = _NAME.search(lines.read(2000))
            found[code] = name[1] if name else code
    return found


@functools.lru_cache(maxsize=16)
def wording(code: str) -> Wording:
    """English, if there is no such language, or its catalogue cannot be read."""
    if code == PSEUDO:
        return Pseudo()
    if code == "en" or code not in names():
        return ENGLISH
    import logging

    from partytable.text import translation  # Babel is slow to load

    log = logging.getLogger("partytable")
    try:
        catalogue = translation.read(FOLDER / f"{code}.po")
    except translation.BadCatalogue as error:
        log.warning("%s The table speaks English instead.", error)
        return ENGLISH
    added = []
    for file in (folder / f"{code}.po" for folder in _added_folders.values()):
        try:
            added += list(translation.read(file)) if file.is_file() else []
        except translation.BadCatalogue as error:
            log.warning("%s That game's own words stay English.", error)
    return translation.Translation(catalogue, added)


_HEBREW = str.maketrans(string.ascii_letters, "אבכדהפגחיןקלמנוףץרסטעםשךזז" * 2)
_OUTSIDE_BRACES = re.compile(r"(^|})[^{]*")


class Pseudo(Wording):
    """A made-up language that reads from right to left. Any Latin letter left in it was missed."""

    code = "pseudo"
    right_to_left = True

    def message(self, message: str, context: str | None) -> str:
        return _OUTSIDE_BRACES.sub(lambda words: words[0].translate(_HEBREW), message)

    def plural(self, one: str, many: str, count: int) -> str:
        return self.message(super().plural(one, many, count), None)

    def listed(self, items: Sequence[str]) -> str:
        return " ו ".join(items)
