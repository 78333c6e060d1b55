"""What repeats in a text tells its labels, and where its questions start."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from partytable.decks.formats.answers import LETTERS
from partytable.decks.formats.lines import STARTS, TextLine, labelled
from partytable.decks.formats.rows import most
from partytable.decks.formats.titles import role_of

_FIRST_WORDS = re.compile(
    r"(?P<title>[^\W\d_]{1,15}(?: [^\W\d_]{1,15})?) ?\d{0,4}:\s+"
    r"|(?P<bare>Q|A|(?i:question(?! \d)|answer|ans))\s++(?![-–—:=.]|is |\d+[:.)](?: |$))"
)


def prepare(raw: Iterable[TextLine]) -> list[TextLine]:
    """The lines that hold something, with their labels read."""
    filled: list[TextLine] = []
    gap = False
    for line in raw:
        if line.text or line.media:
            line.gap = gap
            filled.append(line)
        gap = not (line.text or line.media)
    _learn_labels(filled)
    dashed = [line for line in filled if line.text[:1] == "-" and line.text[1:2].isalnum()]
    if most(line.text[1].isalpha() for line in dashed):  # then "-1945" has a bullet too
        for line in dashed:
            line.text = line.text if line.code or line.kind else f"- {line.text[1:]}"
    lines = [part for line in filled for part in labelled(line)]
    for at, line in enumerate(lines):
        if line.whole[:2] in ("A ", "A.", "a.") and line.kind in ("", "letter") and not line.code:
            _read_bare_letters(lines[at : at + 8])
        if line.kind == "answer" and line.place and at + 1 < len(lines):
            below = lines[at + 1]
            if line.gap and line.label.upper() == "A":
                break  # a key: A1, A2
            if below.kind == "answer" and below.place == line.place + 1 and not below.gap:
                line.kind = below.kind = "letter"  # Answer 1, Answer 2
            elif at and lines[at - 1].kind == "letter" and lines[at - 1].label == line.label:
                line.kind = "letter"
    for at, line in enumerate(lines):
        if line.kind == "letter":
            _settle_letter(line, lines[max(0, at - 4) : at], lines[at + 1 : at + 5])
    headings = [at for at, line in enumerate(lines) if line.names_round or line.heading]
    for start, end in pairwise([-1, *headings, len(lines)]):
        section = lines[start + 1 : end]
        for line in _starts_by_shape(section) or _starts_by_period(section):
            line.asks = True
    _number_the_key(lines)
    return _pictures_moved_down(lines)


def are_labelled(lines: Sequence[TextLine]) -> bool:
    """Whether labels such as "Answer:" and "b)" show that these lines make blocks."""
    kinds = ("question", "answer", "letter")
    # Choices within a line may as well be in a row's cell.
    own = [line for line in lines if line.kind != "letter" or line.whole != line.text]
    marked = (line.kind in kinds or line.hidden or line.ticked is not None for line in own)
    return most(marked, 0.2)


def _learn_labels(lines: Sequence[TextLine]) -> None:
    """A word that starts one line of most cards is a label, in whatever language."""
    groups = defaultdict(list)
    for line in lines:
        if not (line.kind or line.code) and (found := _FIRST_WORDS.match(line.text)):
            groups[found["title"] or found["bare"], bool(found["bare"])].append((line, found.end()))
    cards = max(sum(line.asks for line in lines), sum(line.text[1:3] == ". " for line in lines) / 4)
    usual = {
        key: group
        for key, group in groups.items()
        if max(2, 0.7 * cards) < len(group) < 0.6 * len(lines)
    }
    letters = {LETTERS.get(title.lower()) for title, bare in usual if not bare}
    asker = ""
    for (title, bare), group in usual.items():
        place = LETTERS.get(title.lower(), -9)
        is_choice = title.upper() == "A" or letters & {place - 1, place + 1}
        if bare:
            kind = "answer" if title == "A" and asker == "Q" else role_of(title)
        elif is_choice or (role_of(title) and (len(title) > 1 or place < 0)):
            continue  # we know it anyway
        elif most(line.asks for line, _ in group) or (not (cards or asker) and len(usual) > 1):
            kind = "question"
        else:  # the matcher gets it as a column with this title
            kind = "answer" if len(title) == len(asker) == 1 else "-"
        asker = title if kind == "question" else asker
        for line, end in group if kind != "choice" else ():
            line.kind, line.label, line.text = kind, title, line.text[end:]


def _starts_by_shape(lines: Sequence[TextLine]) -> list[TextLine]:
    """The first lines of equal blocks, which an empty line, a bullet or a style sets off."""
    if any(line.code or line.kind in STARTS for line in lines):
        return []
    if most(not line.kind and line.styled_end() for line in lines[:50]):
        return [line for line in lines if line.styled_end()]
    if most(line.asks and line.text.endswith(")") for line in lines[:50]):
        return [line for line in lines if line.text.endswith(")")]
    places = defaultdict(list)
    for at, line in enumerate(lines):
        if line.kind in ("", "bullet") and line.ticked is None and not line.hidden:
            places[line.shape].append(at)
    paragraphs = [at for at, line in enumerate(lines) if line.gap or not at]
    found: list[list[TextLine]] = []
    for starts in (paragraphs, *places.values()):
        blocks = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
        sizes = Counter(len(block) for block in blocks if len(block) > 1)
        size = max(sizes, key=sizes.__getitem__, default=0)
        equal = [block for block in blocks if len(block) == size]
        asking = [line is block[0] for block in equal for line in block if line.asks]
        covers = len(equal) > 1 and len(equal) * size > 0.6 * len(lines)
        if covers and (most(asking, 0.8) or (not asking and len(equal) > 2)):
            found.append([block[0] for block in equal if block[0].kind in ("", "bullet")])
    return max(found, key=lambda starts: sum(len(line.text) for line in starts), default=[])


def _starts_by_period(lines: Sequence[TextLine]) -> list[TextLine]:
    """If every card takes as many lines, a question needs no question mark."""
    asking = [at for at, line in enumerate(lines) if line.asks]
    steps = Counter(after - before for before, after in pairwise(asking))
    period = max(steps, key=steps.__getitem__, default=0)
    if period < 2 or steps[period] < 2 or any(step % period or step > 4 * period for step in steps):
        return []
    # Beyond the outer question marks stand titles and farewells, so only a sentence is trusted.
    first, last = asking[0] - period, asking[-1] + period
    outer = [lines[0]] * (first == 0) + [*lines[last : last + 1]] * (last + period == len(lines))
    starts = [*lines[asking[0] : last : period], *(o for o in outer if o.text.count(" ") > 3)]
    return [line for line in starts if not (line.kind or line.code or lines[asking[0]].kind)]


def _number_the_key(lines: Sequence[TextLine]) -> None:
    """Without numbers, a key must have just one line for each question."""
    at = next((at for at, line in enumerate(lines) if line.names_key), len(lines))
    asked, key = [line for line in lines[:at] if line.asks], lines[at + 1 :]
    if len(asked) == len(key) > 1 and not any(line.place for line in key):
        for number, (question, answer) in enumerate(zip(asked, key, strict=True), 1):
            answer.place = question.place = number


def _pictures_moved_down(lines: list[TextLine]) -> list[TextLine]:
    """A picture belongs to the question above it, unless the file puts each above its question."""
    starts = [line.asks or line.kind in STARTS for line in lines] + [False]
    alone = [at for at, line in enumerate(lines) if not line.whole]
    if not alone or starts[alone[0] - 1] or not all(starts[at + 1] for at in alone):
        return lines
    for at in alone:
        lines[at + 1].media += lines[at].media
    return [line for line in lines if line.whole]


def _read_bare_letters(lines: Sequence[TextLine]) -> None:
    """In "A Corn" or "a.1945", only the lines that follow show that the letter is a label."""
    letter, mark = lines[0].whole[0], lines[0].whole[1]
    run = 0
    while run < len(lines) and lines[run].whole.startswith(chr(ord(letter) + run) + mark):
        run += 1
    for place, line in enumerate(lines[:run] if run > 1 else (), 1):
        if not line.kind:
            line.kind, line.place, line.text = "letter", place, line.text[2:].strip()


def _settle_letter(line: TextLine, above: Sequence[TextLine], below: Sequence[TextLine]) -> None:
    """A letter without a neighbour labels no choice: "A:" is the answer, and "C." an initial."""
    after = next((other for other in below if other.kind or other.asks), None)
    before = next((other for other in reversed(above) if other.kind), None)
    if after and after.kind == "letter" and (after.place or 0) > (line.place or 0):
        return
    earlier = [other.place or 0 for other in above if other.kind == "letter"]
    is_next = earlier and (earlier[-1] < (line.place or 0) or earlier[-2:] == [1, 3])  # A, C, B
    if before and before.kind == "letter" and is_next:
        return
    names_a_choice = before and before.kind == "letter" and line.label != ":"
    if line.place == 1 and line.text[1:3] != ". " and not names_a_choice:
        line.kind = "answer"
    else:
        line.kind, line.label, line.place = "bullet" * bool(line.bullet), line.bullet, None
        line.text = line.whole.removeprefix(line.bullet).lstrip("* ")
