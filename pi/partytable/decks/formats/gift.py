"""Moodle's GIFT: a question, with its answers in braces, ``=`` if right and ``~`` if wrong."""

import re
from collections.abc import Iterator

from partytable.decks.formats.rows import Cell, Grid, Record, tabulate
from partytable.text import Text

_ANSWERS = re.compile(r"\{\s*+(?:[=~]|#\s*+[-=\d]|(?:TRUE|FALSE|T|F)\s*+[#}])")
_COMMENT = re.compile(r"(?m)^[ \t]*+(?://|\$CATEGORY:).*")
_CATEGORY = re.compile(r"\$CATEGORY:(.*)")
_SPECIAL = "~=#{}:\\n"
# While the text is cut up, an escaped character is kept out of the way as one for private use.
_HIDDEN = {letter: chr(0xF0000 + at) for at, letter in enumerate(_SPECIAL)}
_SHOWN = {ord(hidden): letter.replace("n", "\n") for letter, hidden in _HIDDEN.items()}


def table(text: str) -> Grid | None:
    """None if the text is no GIFT."""
    sample = re.sub(r"\\.", "", _COMMENT.sub("", text[: 1 << 16]))
    found = len(_ANSWERS.findall(sample))
    is_gift = found * 3 > sample.count("{") and found * 40 > sample.count("\n")
    return tabulate(_records(text)) if is_gift else None


def _records(text: str) -> Iterator[Record]:
    """A question is a paragraph, or a line where several share one."""
    text = re.sub(r"\\([~=#{}:\\n])", lambda found: _HIDDEN[found[1]], text)
    line, category = 1, ""
    for paragraph in re.split(r"(?<=\n)(?=[ \t]*\n)", text):
        if named := _CATEGORY.search(paragraph):
            category = named[1].rpartition("/")[2].strip()
        several = paragraph.count("{") > 1
        for piece in re.split(r"(?<=\}\n)", paragraph) if several else [paragraph]:
            bare = _COMMENT.sub("", piece)
            start = line + bare[: len(bare) - len(bare.lstrip())].count("\n")
            if bare.strip():
                yield Record(start, _parts(bare.strip()), category)
            line += piece.count("\n")


def _parts(item: str) -> list[tuple[str, str]]:
    before, _, rest = item.partition("{")
    inside, _, after = rest.partition("}")
    title, _, question = before[2:].partition("::") if before[:2] == "::" else ("", "", before)
    question = question.strip() or title
    if after.strip():
        question = f"{question} _____{after.rstrip()}"
    inside, _, fact = inside.strip().partition("####")
    return [("Question", _shown(question)), *_answers(inside), ("Fact", _shown(fact))]


def _answers(inside: str) -> list[tuple[str, str]]:
    verdict = inside.partition("#")[0].strip().upper()
    if verdict in ("T", "TRUE", "F", "FALSE"):
        return [("Option", Cell(word, right=word[0] == verdict[0])) for word in ("True", "False")]
    if number := re.match(r"#\s*=?(?:%\d+%)?([^:#=~\s]+)", inside):
        return [("Answer", number[1].replace("..", "–"))]
    if "->" in inside and "~" not in inside:
        cause = Text("a question that asks to match pairs makes no card")
        return [("Answer", Cell(inside, fault=cause))]
    # With an answer on each line, an equals sign further along is part of the text.
    parts = re.split(r"(?m)^[ \t]*([=~])", inside)
    parts = parts if len(parts) > 3 else re.split("([=~])", inside)
    choices = []
    for sign, part in zip(parts[1:40:2], parts[2:41:2], strict=True):
        weight, _, text = part[1:].partition("%") if part[:1] == "%" else ("", "", part)
        right = weight.strip("0.")[:1].isdecimal() if weight else sign == "="
        choices.append(Cell(_shown(text.partition("#")[0]), right=right))
    if "~" not in parts[1::2]:  # the accepted spellings of a short answer
        return [("Answer", "".join(choices[:1]))]
    return [("Option", choice) for choice in choices]


def _shown(text: str) -> str:
    return (
        re.sub(r"^\[(?:html|moodle|plain|markdown)\]", "", text.strip()).translate(_SHOWN).strip()
    )
