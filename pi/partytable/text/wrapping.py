"""Breaks text into lines, for the TV and for printed cards. The caller does the measuring."""

from collections.abc import Callable, Iterator, Sequence

from partytable.text.letters import clusters

_CLOSERS, _OPENERS = "，。、！？：；）」』", "（「『เแโใไ"
"""No line starts with one of the first, or ends with one of the second."""


def fill_lines(
    words: Sequence[str],
    width: float,
    measure: Callable[[str], float],
    fits: Callable[[str], bool] = lambda line: True,
) -> Iterator[str]:
    """Adding up words is quick. If ``measure`` can fall short, ``fits`` checks each whole line."""
    space, start = measure(" "), 0
    while start < len(words):
        end, used = start + 1, measure(words[start])
        while end < len(words) and (used := used + space + measure(words[end])) <= width:
            end += 1
        while end > start + 1 and not fits(" ".join(words[start:end])):
            end -= 1
        yield " ".join(words[start:end])
        start = end


def split_word(word: str, fits: Callable[[str], bool]) -> Iterator[str]:
    """Breaks a word that is too wide, after a hyphen or a part of an address if it can."""
    if len(word) < 100 and fits(word):
        yield word
        return
    part = ""
    for cluster in clusters(word):
        while part and not fits(part + cluster):
            cut = max(map(part.rfind, "-/:?&")) + 1 or len(part)
            if cut == len(part) > 1 and (cluster in _CLOSERS or part[-1] in _OPENERS):
                cut -= 1
            yield part[:cut]
            part = part[cut:]
        part += cluster
    yield part
