"""Which choice is right: by a mark, or by an answer that holds its text, letter or number."""

import ast
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from partytable.decks.formats import limits
from partytable.decks.formats.rows import Answers, Cell, commonest
from partytable.text.words import normalised

Readings = dict[Answers, tuple[int, ...]]
"""Each way to read an answer, with the places of the choices that it then means."""

LETTERS = {
    letter: at for run in ("abcdefghij", "אבגדהוזח", "абвгде") for at, letter in enumerate(run)
}
_NOUN = re.compile(
    r"(?i)^(?:option|answer|choice|[^\W\d_]{3,}(?=[ _]?\d$|[ _]\w[.)]?$))[ _]?|\.0+$"
    r"| (?:is|are) correct\.?$"
)
_BETWEEN = re.compile(r"[\s,;&/|+.()\[\]:'\"׳]+(?:(?:and|or) )?")
_LABELLED = re.compile(r"(?is)(?:option )?[(\[]?(\w)(?:[.)\],]\s+|[)．、]| ?[-–—:] | (?=\())(.+)")
_IN_LINE = re.compile(r"(?<![^\s,;|])\(?([A-Ha-h]|(?<=\n)[1-8])(?:[.:]\s|\))")
_ARROW = "<-+ ?correct|(?:←|<--).{0,20}"
_TICK = rf"(?:\*+|[✓✔✅☑☒]\ufe0f?|\[x\]|[(\[](?:correct|right)(?: answer)?[)\]]|{_ARROW})"
_TICKED = re.compile(
    rf"(?is){_TICK}([^*]+?){_TICK}?|([^*]+?){_TICK}|(.+?) ?\(correct(?: answer)?\)(.+)"
)


def _loosely(text: str) -> str:
    """Without its letters' width or a full stop, too."""
    text = normalised(unicodedata.normalize("NFKC", text)).removesuffix(".")
    return {"t": "true", "f": "false"}.get(text, text)


def place_of(answer: str, choices: Sequence[str]) -> int | None:
    """That of the choice which the answer repeats."""
    if answer in choices:
        return choices.index(answer)
    wanted = _loosely(answer).replace(" ", "")
    alike = [at for at, x in enumerate(choices) if x and _loosely(x).replace(" ", "") == wanted]
    return alike[0] if len({choices[at] for at in alike}) == 1 else None


def _label_place(label: str) -> int | None:
    return int(label) - 1 if label in "123456789" else LETTERS.get(label.lower())


def pointers(answer: str) -> Readings:
    """What "B", "Option 2" or "1, 3" would mean, given enough choices."""
    if len(answer) > 30:
        return {}
    answer = unicodedata.normalize("NFKC", answer) if "\uff00" < answer < "\uff60" else answer
    if list(answer) == sorted(set(answer)) and answer.isalpha() and answer[-1] not in "fghij":
        answer = " ".join(answer)
    marks = [mark for mark in _BETWEEN.split(_NOUN.sub("", answer).lower()) if mark]
    if len({*marks}) < len(marks):  # "0 0 1 0" names no choice twice
        return {}
    if marks and all(mark in LETTERS for mark in marks):
        return {"letter": tuple(LETTERS[mark] for mark in marks)}
    if marks and all(len(mark) == 1 and mark in "0123456789" for mark in marks):
        return {"number": tuple(int(m) - 1 for m in marks), "index": tuple(map(int, marks))}
    return {}


def readings(answer: str, choices: Sequence[str]) -> Readings:
    """An empty choice keeps its place."""
    if not (answer and choices):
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
    labelled = _LABELLED.fullmatch(answer)
    if found := labelled or re.fullmatch(r"(?s)(\w)[ .,](.+)", answer):
        at, rest = _label_place(found[1]), normalised(found[2]).lstrip("(")
        if at is not None and at < len(choices) and choices[at]:
            if labelled and rest.startswith((_loosely(choices[at]), "because")):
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


def marked(choices: Sequence[Cell]) -> tuple[list[Cell], tuple[int, ...]]:
    """The choices without their ticks, and the places of those that the file marks as right."""
    bare, right = list(choices), []
    for at, choice in enumerate(choices):
        if ticked := _TICKED.fullmatch(choice) if len(choice) < 500 else None:
            bare[at] = choice.retyped("".join(ticked.groups("")).strip())
        elif len(choice) > 2:
            bare[at] = choice.retyped(choice.strip("❌✗✘ "))
        if ticked or choice.right:
            right.append(at)
    if not right and any(choice.look for choice in choices):  # a style that the others lack
        kept = {at: x.look for at, x in enumerate(choices) if x and "struck" not in x.look}
        styles = Counter(style for look in kept.values() for style in look)
        least = min(styles.values(), default=0)
        right = [at for at, look in kept.items() if any(styles[s] == least for s in look)]
        right = right if len(right) == least <= len(choices) / 2 else []
        right = [*kept] if len(kept) == 1 else right
    return (bare, tuple(right)) if len(right) < sum(map(bool, choices)) else (list(choices), ())


def unlabelled(choices: list[Cell]) -> list[Cell]:
    """Without the letters of "A) Corn" and "B) Olive", or such numbers."""
    bare = list(choices)
    for at, choice in enumerate(choices):
        if (found := _LABELLED.fullmatch(choice)) and _label_place(found[1]) == at:
            bare[at] = choice.retyped(found[2].strip())
        elif choice:
            return choices
    return bare if any(choices[1:]) else choices


def letters_in(text: str) -> list[re.Match[str]]:
    """The labels of "Oil? A) Corn B) Olive". A line may start with a later letter."""
    marks: list[re.Match[str]] = []
    first = 0
    for mark in _IN_LINE.finditer(text):
        first = first if mark.start() else _label_place(mark[1]) or 0
        is_text = marks and (  # as in "B) C. S. Lewis" and "A) a: 1, b: 2"
            mark.start() <= marks[-1].end() + 1 or mark[1].islower() != marks[0][1].islower()
        )
        if _label_place(mark[1]) == first + len(marks) and not is_text:
            marks.append(mark)
    return marks if len(marks) > 1 else []


def lettered(text: str) -> tuple[str, list[Cell]]:
    """What stands before such labels, and the choices."""
    marks = letters_in(text)
    ends = [*(mark.start() for mark in marks), len(text)]
    choices = [text[mark.end() : end] for mark, end in zip(marks, ends[1:], strict=True)]
    return text[: ends[0]].strip(" \t\n,;|"), [Cell(choice.strip(" \t\n,;|")) for choice in choices]


def several(cell: str) -> list[Cell]:
    """The choices that share one cell, by the least ambiguous separator in it."""
    before, choices = lettered(cell)
    prose = max(", ", " / ", key=cell.count)
    items = cell.rstrip(",").split(
        next((mark for mark in ("\n", "|", "\t", ";", prose) if mark in cell), ",")
    )
    if cell.startswith(("[", "{")):
        if cell[-1] == "]" and cell.count("[") == 1:  # [Corn, Olive]
            items = [item.strip(" []") for item in items]
        with suppress(ValueError, SyntaxError, RecursionError, TypeError):
            listed = ast.literal_eval(cell[: limits.TEXT])
            items = list(map(str, listed.values() if isinstance(listed, dict) else listed))
    return choices if choices and not before else [Cell(x.strip()) for x in items if x.strip()]


def at_any_sign(cell: str) -> list[Cell]:
    """Where a cell is known to hold several choices, its commonest sign stands between them."""
    sign = commonest(re.findall(r"[:#~^/_*@&+]+", cell), "\n")
    return [Cell(item.strip()) for item in cell.split(sign) if item.strip()]
