"""Text from a PDF or an editor breaks its sentences at the margin. They are joined again."""

from collections.abc import Sequence
from itertools import pairwise

from partytable.decks.formats import limits
from partytable.decks.formats.lines import STARTS, Line
from partytable.decks.formats.rows import JUDGED, Cell, asks, most

_MARGIN = 40
"""No shorter line was broken for its length."""


def unwrapped(lines: Sequence[Line]) -> list[Line]:
    """A line in lower case goes on from a long, unfinished one, unless it may be its answer."""
    top = lines[:JUDGED]
    has_marks = most((line.asks for line in top), 0.15)
    pairs = [(a, b) for a, b in pairwise(lines) if not (b.kind or b.code or b.heading)]
    wrapped = {line: above for above, line in pairs if _goes_on(above, line, has_marks)}
    others = (x.text[:1].islower() for _, x in pairs[:JUDGED] if not (x in wrapped or x.asks))
    is_labelled = most((line.kind in ("answer", "choice") for line in top), 0.2)
    if not is_labelled and (most(others, 0.2) or len(wrapped) > len(lines) / 3):
        # The answers may be in lower case, so only a question mark shows a sentence's end.
        wrapped = {line: above for line, above in wrapped.items() if line.asks and not above.asks}
    for line, above in reversed(wrapped.items()):
        rest = f" {line.text[: limits.TEXT]}"  # a longer text makes no card anyway
        above.text, above.whole = above.text + rest, above.whole + rest
        above.spans = [*above.spans, Cell(rest, look=line.look())]
        above.media, above.last = above.media + line.media, line.last
    return [line for line in lines if line not in wrapped]


def _goes_on(above: Line, line: Line, has_marks: bool) -> bool:
    if line.gap or above.code or line.hidden != above.hidden or not line.text[:1].islower():
        return False
    is_short = line.text.count(" ") < 2 and _is_unfinished(line)
    may_ask = above.kind in ("", *STARTS) and (above.asks or above.heading or not has_marks)
    may_answer = is_short and may_ask and not asks(above.text)
    return len(above.whole) > _MARGIN and _is_unfinished(above) and not may_answer


def _is_unfinished(line: Line) -> bool:
    return line.whole[-1].isalnum() or line.whole[-1] == ","
