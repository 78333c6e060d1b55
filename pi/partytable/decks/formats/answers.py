"""Which choice is right: by a mark, or by an answer that holds its text, letter or number."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from partytable.decks.formats.rows import Answers, Cell, folded, look_of, retyped

Readings = dict[Answers, tuple[int, ...]]
"""Each way to read an answer, with the places of the choices that it then means."""

LETTERS = {
    letter: at for run in ("abcdefgh", "אבגדהוזח", "абвгде") for at, letter in enumerate(run)
}
_NOUN = re.compile(r"(?i)^(?:option|answer|choice|[^\W\d_]{3,}(?=[ _]?\d$|[ _]\w$))[ _]?|\.0+$")
_BETWEEN = re.compile(r"[\s,;&/|+.()\[\]:'\"׳]+(?:(?:and|or) )?")
_LABELLED = re.compile(r"(?is)(?:option )?[(\[]?(\w)(?:[.)\],]\s+|\)| ?[-–—:] | (?=\())(.+)")
_IN_LINE = re.compile(r"(?<![^\s,;|])\(?([A-Ha-h]|(?<=\n)[1-8])(?:[.:]\s|\))")
_TICK = r"(?:\*+|[✓✔✅☑☒]\ufe0f?|\[x\]|[(\[](?:correct|right)(?: answer)?[)\]]|(?:<-+|←) ?correct)"
_TICKED = re.compile(rf"(?is){_TICK}([^*]+?){_TICK}?|([^*]+?){_TICK}")
_LOOKALIKES = str.maketrans("‘’׳“”״–—", "'''\"\"\"--", "\u200e\u200f\u202a\u202b\u202c")


def _loosely(text: str) -> str:
    """Without what differs when a text is typed twice: case, quotes, a full stop."""
    text = folded(text.translate(_LOOKALIKES)).removesuffix(".")
    return {"t": "true", "f": "false"}.get(text, text)


def place_of(answer: str, choices: Sequence[str]) -> int | None:
    """That of the choice which the answer repeats."""
    if answer in choices:
        return choices.index(answer)
    wanted = _loosely(answer)
    alike = [at for at, choice in enumerate(choices) if choice and _loosely(choice) == wanted]
    return alike[0] if len({choices[at] for at in alike}) == 1 else None


def _label_place(label: str) -> int | None:
    return int(label) - 1 if label in "123456789" else LETTERS.get(label.lower())


def pointers(answer: str) -> Readings:
    """What "B", "Option 2" or "1, 3" would mean, given enough choices."""
    if len(answer) > 30:
        return {}
    answer = unicodedata.normalize("NFKC", answer) if "\uff00" < answer < "\uff60" else answer
    if answer.isupper() and list(answer) == sorted(set(answer)) and answer.isalpha():
        answer = " ".join(answer)
    marks = [mark for mark in _BETWEEN.split(_NOUN.sub("", answer).lower()) if mark]
    if marks and all(mark in LETTERS for mark in marks):
        return {"letter": tuple(LETTERS[mark] for mark in marks)}
    if marks and all(len(mark) == 1 and mark in "0123456789" for mark in marks):
        return {"number": tuple(int(m) - 1 for m in marks), "index": tuple(map(int, marks))}
    return {}


def readings(answer: str, choices: Sequence[str]) -> Readings:
    """An empty choice keeps its place."""
    if not answer:
        return {}
    found: Readings = {
        way: places
        for way, places in pointers(answer).items()
        if all(0 <= at < len(choices) and choices[at] for at in places)
    }
    if (at := place_of(answer, choices)) is not None:
        return {**(found if len(answer) < 4 else {}), "text": (at,)}
    if not found and (places := _worded(answer, choices)):
        return {"text": places}
    return found


def _worded(answer: str, choices: Sequence[str]) -> tuple[int, ...]:
    """What "B) Olive" means, or "B - Olive, as it burns clean", "Olive (green)" or "Olive; Fig"."""
    if found := _LABELLED.fullmatch(answer):
        at, rest = _label_place(found[1]), folded(found[2]).lstrip("(")
        if at is not None and at < len(choices) and choices[at]:
            if rest.startswith((_loosely(choices[at]), "because")):
                return (at,)
            if place_of(found[2], choices) == at:
                return (at,)
    if (
        answer.endswith(")")
        and (at := place_of(answer.rpartition(" (")[0] or answer, choices)) is not None
    ):
        return (at,)
    for mark in "\n|;,":
        parts = [part.strip() for part in answer.split(mark, len(choices))]
        if len(parts) > 1 and all(part and part in choices for part in parts):
            return tuple(map(choices.index, parts))
    return ()


def likely_ways(all_readings: Sequence[Readings], from_zero: bool) -> list[Answers]:
    """The ways that explain most of a table's answers. Several are left if the file cannot tell.

    Among the choices 2, 4 and 6, the answer "2" can mean any of them, but other rows often show
    how the file is written. People count from 1, so only a program or some zeros suggest otherwise.
    """
    fits = Counter(way for found in all_readings for way in found)
    zeros = sum("index" in found and "number" not in found for found in all_readings)
    lasts = sum("number" in found and "index" not in found for found in all_readings)
    if not (from_zero or zeros) or lasts > 3 * zeros:
        del fits["index"]
    elif zeros > 3 * lasts and (from_zero or zeros > 1 or 3 < len(all_readings) < 9):
        del fits["number"]
    elif zeros:
        fits["number"] = fits["index"] = max(fits["number"], fits["index"])
    return [way for way, count in fits.items() if count == max(fits.values())]


def marked(choices: Sequence[str]) -> tuple[list[str], tuple[int, ...]]:
    """The choices without their ticks, and the places of those that the file marks as right."""
    bare, right = list(choices), []
    for at, choice in enumerate(choices):
        ticked = _TICKED.fullmatch(choice) if len(choice) < 500 else None
        if ticked:
            bare[at] = retyped(choice, (ticked[1] or ticked[2]).strip())
        elif len(choice) > 2 and {choice[0], choice[-1]} & set("❌✗✘"):
            bare[at] = retyped(choice, choice.strip("❌✗✘ "))
        if ticked or (isinstance(choice, Cell) and choice.right):
            right.append(at)
    looks = {at: look_of(choice) for at, choice in enumerate(choices) if choice}
    if not right:  # the only one with a style that all the others lack
        styles = Counter(style for look in looks.values() for style in look)
        right = [at for at, look in looks.items() if any(styles[style] == 1 for style in look)]
        right = right if len(right) == 1 else []
    return (bare, tuple(right)) if len(right) < len(looks) else (list(choices), ())


def unlabelled(choices: Sequence[str]) -> list[str]:
    """Without the letters of "A) Corn" and "B) Olive", or such numbers."""
    bare = list(choices)
    for at, choice in enumerate(choices):
        if choice:
            found = _LABELLED.fullmatch(choice)
            if not found or _label_place(found[1]) != at:
                return list(choices)
            bare[at] = retyped(choice, found[2].strip())
    return bare


def lettered(text: str, first: int = 0) -> tuple[str, list[str]]:
    """Splits "Oil? A) Corn B) Olive" into what comes first and the choices, if it has any.

    ``first`` is the place of the first of them, where others stood on the line before.
    """
    marks: list[re.Match[str]] = []
    for mark in _IN_LINE.finditer(text):
        if _label_place(mark[1]) == first + len(marks):
            marks.append(mark)
    if len(marks) < 2:
        return text, []
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    choices = [text[m.end() : end].strip(" \t\n,;|") for m, end in zip(marks, ends, strict=True)]
    return text[: marks[0].start()].strip(), choices


def several(cell: str) -> list[str]:
    """The choices that share one cell, by the least ambiguous separator in it."""
    if cell.startswith("["):
        try:
            return [str(item).strip() for item in json.loads(cell)]
        except (ValueError, RecursionError):
            if items := re.findall(r"""'([^']*)'|"([^"]*)["]""", cell):  # a Python list
                return [(single or double).strip() for single, double in items]
    before, choices = lettered(cell)
    if choices and not before:
        return choices
    prose = max(", ", " / ", key=cell.count)
    separator = next((mark for mark in ("\n", "|", "\t", ";", prose) if mark in cell), ",")
    return [part.strip() for part in cell.split(separator) if part.strip()]


def all_letters(answers: Iterable[str]) -> bool:
    listed = list(answers)
    return len(listed) > 2 and all(answer.lower().strip(".)") in LETTERS for answer in listed)
