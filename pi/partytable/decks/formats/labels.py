"""What a line's label says that it is. A label counts only if the file confirms it.

A letter or number is confirmed by the next in its list, and an unknown word by standing before
one line of most cards. So "C. S. Lewis" and "1945." stay whole.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from partytable.decks.formats import answers, limits, wrapping
from partytable.decks.formats.lines import STARTS, Line
from partytable.decks.formats.rows import most
from partytable.decks.formats.titles import ANSWER, KEY_HEADING, ROUND_HEADING, is_weak, role_of

_BULLET = re.compile(r"([-*+=•◦▪☐○●·]\s+|[-+=•](?=[^\W\d]|\[.\])|(?:-+>|=>|→|👉)\s*)")
_TICK = re.compile(r"[(\[]([ xX]?)[)\]](?:\s+|$)|(\*)(?=\w[.)])")
_LETTER = re.compile(
    r"(?i:option |choice |[(\[])?(?P<count>[a-jA-Jא-חа-еА-Е])"
    r"(?P<close>[.:)\]．、]\.?| [-–]|[-–] )\s*"
)
_NUMBER = re.compile(
    r"(?P<title>[^\W\d]++(?: [^\W\d]++)?\.? ?)?[(\[#№]?(?P<count>\d{1,4})"
    r"(?P<close>[)\]．、]\.?|\s?[.:](?![\d.])|\t|\.?[-/] | [-–→] |(?(title)(?: |$)|(?!)))\s*"
)
_TITLE = re.compile(
    r"[^\w\"'“‘¿¡?#^<\[]{0,4}(?P<title>[^\W\d_][^\d:：=?.,]{0,30}?)"
    r"(?P<close> ?[:：=]| [-–—] |(?<=\w{3})-(?=\w$)|[.)](?= |$)| is (?!.*\?)|$)\s*"
)
_BARE_TITLE = re.compile(
    r"(?P<title>#Q|\^|(?:Q|A|(?i:question|answer|ans))(?! +(?:[-–—:=.]|is |\w+:)))(?P<close> )\s*"
)
_INITIALS = dict.fromkeys(("#q", "q", "f", "p", "ש", "в"), "question")
_INITIALS |= dict.fromkeys(("^", "a", "r", "ת", "о"), "answer")
_MAY_ASK = ("question", "answer", "wrong", "wrongs", "choices", "fact", "-")
_PARTS = (*_MAY_ASK, "round", "points", "seconds", "picture", "sound", "type")
_INNER_LABEL = re.compile(
    r"(?<=[Kk]ey:)\s*(?=Q?1\W)|(?<=\S) ?(?=Question \d+:)"
    r"|(?:\t|\s\s)\s*+(?=\(?[A-Ha-h][.)] |[B-H] [-–]|[B-H][.．、](?!\w\.)|(?:Correct ?)?Answer:"
    r"|A\d+[.:)])"
    rf"|(?i:(?:(?<=[?.!”])|(?<!option)(?<!choice)(?<!correct)(?<!right)"
    rf"(?= \S?\s?(?-i:(?:Correct )?Answer|ANSWER|Ans|A):))"
    rf"\s{{1,20}}+(?:[-–—|] )?(?=\(?(?:(?:correct )?(?:{ANSWER})|a(?!.*\sb ?:)) ?: *\S))"
)
_SECOND_CHOICE = re.compile(r"\(?[Bb][.)] ")
_BEFORE_FIRST_CHOICE = re.compile(r"(?<=[?:]) (?=\(?[Aa][.)] )")
_LAYOUT = re.compile(r"<!--.*-->|</?(?:p|b|br) ?/?>|</?(?:[ou]l|div)\b[^<>]*>|[-=_*:| ]{3,}|")
_KEY_ENTRY = re.compile(r"\b(\d{1,4})(?:\W{1,3}|(?=[A-H]))([A-Ha-h]\b|(?<=\. )\?)")
_BARE_KEY = re.compile(r"([^:]+:) *(?=[A-Ha-h ,;]+$)(?=.*(\w).*\2)((?:[A-Ha-h]\b[ ,;]*){5,})")
"""A letter that comes twice shows that it is not one question's answer."""


def read(raw: Iterable[Line]) -> list[Line]:
    """The lines that hold something, with their labels read."""
    lines: list[Line] = []
    gap = in_question = False
    for line in raw:
        # In OpenTriviaQA, all from a question's mark down to its answer's is plain text.
        line.code |= in_question and not line.text.startswith(("#Q ", "^ "))
        in_question = line.text.startswith("#Q ") or (in_question and line.code)
        is_empty = not line.media and bool(_LAYOUT.fullmatch(line.text))
        line.gap, gap = gap, is_empty
        if lines and _SECOND_CHOICE.match(line.text) and not lines[-1].code:
            lines[-1:] = _apart(lines[-1], _BEFORE_FIRST_CHOICE.split(lines[-1].text, 1))
        if not is_empty:
            lines += _pieces(line)
    prose = [line for line in lines if not line.code and len(line.text) < limits.TEXT]
    for line in prose:
        if bullet := _BULLET.match(line.text):
            _take(line, bullet, "bullet", bullet[1].strip())
    _bare_letters(prose)
    _half_lettered(prose)
    _letters([line for line in prose if line.kind != "choice"])
    _numbers(prose)
    _numbered_choices(prose)
    for line in prose:
        if tick := _TICK.match(line.text):
            _take(line, tick, "choice", "box")
            line.ticked = bool(tick[2] or tick[1].strip())
    _titles([line for line in prose if line.kind != "choice"])
    _answered_bullets(prose)
    return wrapping.unwrapped(lines)


def _take(line: Line, found: re.Match[str], kind: str, label: str, place: int = 0) -> None:
    line.text = line.text[found.end() :]
    if found[0].startswith("(") and not place:  # (Answer: Olive)
        line.text = line.text.removesuffix(")")
    line.kind, line.label, line.place = kind, label, place or line.place


def _pieces(line: Line) -> list[Line]:
    """Choices, an answer or a key's entries that share a line become lines of their own."""
    if line.code or len(line.text) > limits.TEXT or line.text.startswith("#Q "):
        return [line]
    entries = _KEY_ENTRY.findall(line.text)
    before, rest = re.split(r"(?=\b\d)|$", line.text, maxsplit=1)
    if len(entries) > 1 and not re.search(r"[\w+]", _KEY_ENTRY.sub("", rest)):
        texts = [before, *map(". ".join, entries)]
    elif (bare := _BARE_KEY.fullmatch(line.text)) and KEY_HEADING.fullmatch(bare[1]):
        texts = [bare[1], *(f"{n}. {x}" for n, x in enumerate(re.findall(r"\w", bare[3]), 1))]
    else:
        texts = [part for text in _INNER_LABEL.split(line.text) for part in _choices_apart(text)]
    return _apart(line, texts)


def _apart(line: Line, texts: list[str]) -> list[Line]:
    texts = [text.strip(" \t,;|") for text in texts if any(map(str.isalnum, text))]
    if len(texts) < 2:
        return [line]
    others = replace(line, gap=False, heading=0, media=())
    return [replace(others if at else line, text=text) for at, text in enumerate(texts)]


def _choices_apart(text: str) -> list[str]:
    starts = [mark.start() for mark in answers.letters_in(text)]
    if not starts:
        return [text]
    before = text[: starts[0]].strip("-* ")
    is_answer = role_of(before.partition(":")[0]) == "answer"
    is_list = not before or (len(starts) > 2 and not is_answer)
    return [text[a:b] for a, b in pairwise([0, *starts, len(text)])] if is_list else [text]


def _bare_letters(lines: Sequence[Line]) -> None:
    """In "A Corn", only a "B" right below shows that the letter is a label."""
    for at, first in enumerate(lines):
        if first.text.startswith("A ") and not _LETTER.match(first.text):
            pairs = zip(lines[at : at + 10], "ABCDEFGHIJ", strict=False)
            run = list(takewhile(lambda pair: pair[0].text.startswith(f"{pair[1]} "), pairs))
            for place, (line, _) in enumerate(run if len(run) > 1 else [], 1):
                line.text, line.place = line.text[2:].strip(), place
                line.kind, line.label = "choice", "bare"


def _half_lettered(lines: Sequence[Line]) -> None:
    """In one list, Word's own letters, which are read as bullets, may stand beside typed ones."""

    def is_item(line: Line) -> bool:
        return not line.asks and (line.label == "◦" or bool(_LETTER.match(line.text)))

    for items in (items for is_list, items in groupby(lines, is_item) if is_list):
        run = [(line, _LETTER.match(line.text)) for line in items]
        gaps = [answers.LETTERS[x["count"].lower()] - at for at, (_, x) in enumerate(run) if x]
        if 0 < len(gaps) < len(run) <= limits.CHOICES and {*gaps} <= {0, 1}:
            for place, (line, found) in enumerate(run, 1):
                line.text = line.text[found.end() if found else 0 :]
                line.kind, line.label, line.place = "choice", "letter", place


def _letters(lines: Sequence[Line]) -> None:
    """A list starts at A, and ends at the next question. It may stand in columns: A, C, B, D."""
    runs: list[dict[int, tuple[Line, re.Match[str]]]] = [{}]
    for line in lines:
        is_starred = bool(re.match(r"\*\w[.)]", line.text))
        found = _LETTER.match(line.text, 1 if is_starred else 0)
        place = answers.LETTERS[found["count"].lower()] + 1 if found else 0
        if place == 1 or (not found and (line.asks or _NUMBER.match(line.text))):
            runs.append({})
        run = runs[-1]
        if found and place not in run and (place == 1 or (run and place <= len(run) + 2)):
            run[place], line.ticked = (line, found), line.ticked or is_starred
    for run in (run for run in runs if len(run) > 1):
        bulleted = [line for line, _ in run.values() if line.kind == "bullet"]
        if len(bulleted) == 1 and bulleted[0].label[-1] in ">→👉":
            bulleted[0].ticked = True
        for place, (line, found) in run.items():
            _take(line, found, "choice", "letter", place)


def _numbers(lines: Sequence[Line]) -> None:
    """Such as "3.", "(3)" or "Question 3:", where the file has a 2 or a 4 in the same form."""
    alike = defaultdict(list)
    for line in lines:
        found = _NUMBER.match(line.text)
        if found and line.kind != "choice" and not ROUND_HEADING.fullmatch(line.text):
            title = (found["title"] or "").strip(". ")
            alike[title, found["close"].strip()[:1], line.label, line.hidden].append((line, found))
    for (title, close, *_), group in alike.items():
        places = [int(found["count"]) for _, found in group]
        role = _INITIALS.get(title.lower()) or role_of(title)
        role = role if role in ("question", "answer", "choice", "wrong") else ""
        known = {*places, 2} if places.count(1) > 1 else {*places}  # Markdown counts 1, 1, 1
        is_label = close == ":" or not title or (close and len(group) > 4)
        for (line, found), place in zip(group, places, strict=True):
            is_series = len(group) > 1 and (role == "question" or found.end() < len(line.text))
            counts_on = {place - 1, place + 1} & known and is_label
            if counts_on or (role and (close or len(title) > 1 or is_series)):
                _take(line, found, role or "number", title + close, place)
            elif line.asks and close in (".", ")", ":") and not title:
                _take(line, found, "number", close, place)


def _numbered_choices(lines: Sequence[Line]) -> None:
    """Below one question alone, such a list may as well be the key, unless an answer follows."""
    runs = list(_short_lists(lines))
    is_usual = len(runs) * 2 > sum(line.asks for line in lines)
    for above, run, below in runs:
        if below and below.kind == "choice" and (above.asks or above.kind in STARTS):
            for line in run:  # the question's own list, to which its choices refer
                line.kind, line.place, line.text, line.code = "", 0, line.whole, True
        elif is_usual or (below and role_of(below.text.partition(":")[0]) == "answer"):
            for line in run:
                line.kind, line.label = "choice", "number"


def _short_lists(lines: Sequence[Line]) -> Iterator[tuple[Line, Sequence[Line], Line | None]]:
    """Numbered lines that stand below a question and do not ask, with the lines around them."""
    for at, (above, first) in enumerate(pairwise(lines), 1):
        is_heading = ROUND_HEADING.fullmatch(above.whole) or KEY_HEADING.fullmatch(above.whole)
        if first.place != 1 or first.kind in ("question", "choice") or is_heading:
            continue
        near = lines[at : at + limits.CHOICES + 2]
        count = next(
            (n for n, x in enumerate(near) if x.place != n + 1 or x.asks or x.label != first.label),
            len(near),
        )
        if count < len(near) and near[count].place == 1 and near[count].label == first.label:
            count -= 1  # the last was the next question, and here are its choices
        if 1 < count <= limits.CHOICES and (at > 1 or above.asks or above.kind):
            yield above, near[:count], near[count] if count < len(near) else None


def _answered_bullets(lines: Sequence[Line]) -> None:
    """Bullets are choices if the answer right below them names one."""
    runs = ([*run] for _, run in groupby(lines, lambda line: line.shape))
    for run, (below, *_) in pairwise(runs):
        is_list = run[0].kind == "bullet" and len(run) > 1 and below.kind == "answer"
        if is_list and answers.readings(below.text, [line.text for line in run]):
            for place, line in enumerate(run, 1):
                line.kind, line.place = "choice", place


def _titles(lines: Sequence[Line]) -> None:
    """A word such as "Time" or "Right" is a label only before a colon."""
    alike = defaultdict(list)
    for line in lines:
        if found := _BARE_TITLE.match(line.text) or _TITLE.match(line.text):
            alike[found["title"], found["close"].strip()].append((line, found))
        elif found := re.match(r"\? ?(?=[\w\[«“\"])", line.text):
            _take(line, found, "question", "?")
        elif line.text == "?":  # as Obsidian parts a card's front from its back
            line.kind, line.label, line.text = "answer", "?", ""
    cards = max(sum(x.asks for x in lines), sum(x.kind == "number" for x in lines))
    for (title, close), group in alike.items():
        role = _INITIALS.get(title.lower()) or role_of(title)
        repeats = max(2, 0.7 * cards) < len(group) < 0.6 * len(lines)
        is_plain = title.lower() in ("q", "a") or re.search(f"question|{ANSWER}", title.lower())
        has_colon = close in (":", "：")
        for line, found in group:
            rest = line.text[found.end() :]
            if found["close"] == " ":
                sure = title in ("#Q", "^") or (repeats and (title != "A" or ("Q", "") in alike))
            elif line.kind == "number":
                sure = role == "question" and not is_weak(title)
            elif role in ("question", "answer") and is_plain:
                is_initial = close == "." and re.match(r"\w\. ", rest)  # A. A. Milne
                sure = len(title) > 1 or (close in (":", ".", ")") and not is_initial)
                # A lone "Questions" stands over them all.
                sure = sure and bool(rest or role == "answer" or not title.lower().endswith("s"))
            elif len(title) == 1 or role in ("", "choice"):
                sure = repeats and has_colon
            else:
                is_alone = role == "choices" and repeats and not rest  # "Options"
                sure = (
                    (has_colon or is_alone)
                    and role in _PARTS
                    and (role in _MAY_ASK or not line.asks)
                )
            if sure:
                asking = not role and most(other.asks for other, _ in group)
                kind = "answer" if role == "choice" and line.hidden else role or "-"
                _take(line, found, "question" if asking else kind, title)
