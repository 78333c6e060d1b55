"""The host says what a text's first lines are, and every other line is matched to one of those.

This is a hidden Markov model, with a state for each of the host's lines. A state leads to the next
one, or jumps to another. A few examples cannot show which features matter, or how strictly the
cards keep their order, so that is learnt from the file, by matching and counting in turn.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import pairwise, starmap
from math import inf, log
from typing import NamedTuple

from partytable.decks.formats.answers import readings
from partytable.decks.formats.lines import Line
from partytable.decks.formats.marks import SIGN
from partytable.decks.formats.titles import ESSENTIAL, KEY_HEADING, ROUND_HEADING

_LEARNT_FROM, _PASSES = 600, 3
_STRICTNESS = (1, 20)
"""How often a state is assumed to have led to the next. Learning starts from each of these."""
_NOISE = 0.02
"""The chance that a feature says nothing about its line."""
_REMARK, _HEADING = 7.0, 3.0
"""What those cost if they are like no example."""
_WORD = re.compile(r"[^\W\d]+|\d|\S")
_Value = tuple[float, int, object]
"""A feature's weight, a number that tells it from the others, and its value."""


class _Features(NamedTuple):
    is_code: bool
    as_heading: float
    """What it would cost as one."""
    values: tuple[_Value, ...]


def roles_of(lines: Sequence[Line], told: Sequence[str]) -> list[str]:
    """One for each line, starting with those that were told. They must include a question."""
    if len(lines) <= len(told):
        return [*told[: len(lines)]]
    levels = {line.heading for line, role in zip(lines, told, strict=False) if role in ESSENTIAL}
    features = _features(lines, levels)
    right = [at for at, role in enumerate(told) if role == "answer"]
    wrong = [at for at, role in enumerate(told) if role in ("choice", "wrong")]
    if not (right and wrong) or readings(lines[right[0]].text, [lines[at].text for at in wrong]):
        return _matched(features, told)
    signs = [{*line.values[:-2]} for line in features]
    if "-" in told[right[0] + 1 : right[0] + 2]:  # the mark may stand in the line below
        for own, line, below in zip(signs, lines[1:], features[1:], strict=False):
            own |= {(-1, n, value) for _, n, value in below.values[:-2]} | {(-1, -1, line.text)}
    mark = _mark(signs, right, wrong, len(lines) * len(right) / len(told[told.index("question") :]))
    order = "".join(role[0] for role in told if role in ESSENTIAL)  # such as "qwawqaww"
    if not (mark or (re.search("[cw]a", order) and re.search("a[cw]", order))):
        return _matched(features, told)  # the right choice always comes first, or always last
    other = told[wrong[0]]
    roles = _matched(features, [other if role == "answer" else role for role in told])
    rest = [*zip(roles, signs, strict=True)][len(told) :]
    return [*told, *("answer" if role == other and mark in own else role for role, own in rest)]


def _mark(signs: Sequence[set[_Value]], right: list[int], wrong: list[int], cards: float) -> object:
    """What only the right choices have, about once for each card."""
    counts = Counter(value for own in signs for value in own if value[2])
    shared = set.intersection(*(signs[at] for at in right)).difference(*(signs[x] for x in wrong))
    fitting = (value for value in shared if 0.6 < counts[value] / cards < 1.3)
    return min(fitting, key=lambda value: (-value[0], value[1]), default=None)


def _matched(features: Sequence[_Features], told: Sequence[str]) -> list[str]:
    top, learnt = features[:_LEARNT_FROM], []
    for strictness in _STRICTNESS:
        path = [*range(len(told))]
        for _ in range(_PASSES):
            model = _Model(told, top, path, strictness)
            cost, path = model.best_path(top)
        learnt.append((cost, model))
    _, model = min(learnt, key=lambda pair: pair[0])
    return [model.roles[state] for state in model.best_path(features)[1]]


class _Model:
    """Counted along ``path``, which gives the first lines their states. A cost is -log(chance)."""

    def __init__(
        self, told: Sequence[str], lines: Sequence[_Features], path: Sequence[int], strictness: int
    ) -> None:
        self.roles = roles = [*told, "round", "-"]
        """By state. The last two take the headings and remarks that are like no example."""
        first = told.index("question")
        is_begun = told[-1] == "question" and first < len(told) - 1  # a further card, that is
        self._next = [*range(1, len(told)), first + is_begun]
        seen: defaultdict[object, Counter[object]] = defaultdict(Counter)
        self._seen = seen
        """The features by state, by role, and in all the "file". None counts the lines."""
        seen["file"].update(value for line in lines for value in (None, *line.values))
        for state, line in zip(path, lines, strict=False):
            for key in (state, roles[state]) if state < len(told) else ():
                seen[key].update([None, *line.values])
        steps = [(a, b) for a, b in pairwise(path) if max(a, b) < len(told)]
        went_on = Counter(a for a, b in steps if b == self._next[a])
        self._going_on = [
            log((seen[at][None] + strictness) / (went_on[at] + strictness))
            for at in range(len(told))
        ]
        jumps = Counter((roles[a], roles[b]) for a, b in steps if b != self._next[a])
        known = {*pairwise(told), *((role, "question") for role in told if role != "question")}
        self._jumping = {
            (a, b): log(seen[a][None] + strictness + 1)
            - log(jumps[a, b] + (1 if (a, b) in known or a not in told else 0.4))
            for a in {*roles}
            for b in {*roles}
        }
        self._costs = cache(self._costs_of)

    def _costs_of(self, line: _Features) -> list[float]:
        """By state. One that has seen little goes by its role, and that by the whole file."""
        costs, file = [0.0] * len(self._next), self._seen["file"]
        for value in line.values:
            in_file = (file[value] + 0.5) / (file[None] + 1)
            for at in range(len(costs)):
                state, role = self._seen[at], self._seen[self.roles[at]]
                in_role = (role[value] + 0.5 * in_file) / (role[None] + 0.5)
                in_state = (state[value] + in_role) / (state[None] + 1)
                costs[at] -= value[0] * log(_NOISE + (1 - _NOISE) * in_state / in_file)
        return [*costs, line.as_heading, inf if line.is_code else _REMARK]

    def best_path(self, lines: Sequence[_Features]) -> tuple[float, list[int]]:
        """Its cost, and each line's state, by the Viterbi algorithm."""
        roles, told = self.roles, len(self._next)
        states = {role: [at for at, own in enumerate(roles) if own == role] for role in roles}
        costs = [0.0 if at == told - 1 else inf for at in range(len(roles))]
        trail: list[bytes] = []
        for line in lines[told:]:
            best = [min(alike, key=costs.__getitem__) for alike in states.values()]
            into = {
                b: min((costs[a] + self._jumping[roles[a], b], a) for a in best) for b in states
            }
            moves = [into[role] for role in roles[:told]] + [min((costs[a], a) for a in best)] * 2
            for at, below in enumerate(self._next):
                moves[below] = min(moves[below], (costs[at] + self._going_on[at], at))
            costs = [cost + own for (cost, _), own in zip(moves, self._costs(line), strict=True)]
            trail.append(bytes(above for _, above in moves))
        path = [costs.index(min(costs))]
        for above in reversed(trail):
            path.append(above[path[-1]])
        return min(costs), [*range(told - 1), *reversed(path)]


def _features(lines: Sequence[Line], levels: set[int]) -> list[_Features]:
    """A word counts only if many lines start or end with it. Cards use these levels of heading."""
    words = (_WORD.findall(re.sub(r"\d+", "0", x.text[:500].lower())) or [""] for x in lines)
    ends = [(f"{own[: 1 + (own[0] == '0')]}…", f"…{own[-1]}") for own in words]
    counts, least = Counter(end for own in ends for end in own), max(2, 0.04 * len(lines))

    def features(at: int, line: Line) -> _Features:
        sign = SIGN.search(line.text[-40:])
        is_named = KEY_HEADING.fullmatch(line.whole[:200]) or ROUND_HEADING.fullmatch(line.whole)
        as_heading = _HEADING if line.heading not in (0, *levels) and not line.asks else inf
        as_heading = -_REMARK if is_named and not (line.kind or line.code) else as_heading
        layout = (
            *((line.kind, line.label), line.heading, as_heading, line.indent, line.look()),
            *(line.hidden, line.code, line.ticked, line.gap, line.asks, bool(line.media)),
        )
        wording = (  # these say much the same, so each counts for less
            sign and sign[0].strip()[0],
            *(counts[end] > least and end for end in ends[at]),
            len(line.text).bit_length() // 2,  # nobody marks an answer by these last two
            any(above.text == line.text for above in lines[max(0, at - 6) : at]),
        )
        weighted = ((1.0, layout), (0.35, wording))
        values = ((weight, n, value) for weight, own in weighted for n, value in enumerate(own))
        return _Features(line.code, as_heading, tuple(values))

    alike: dict[_Features, _Features] = {}  # most lines are, so they share their features
    return [alike.setdefault(own, own) for own in starmap(features, enumerate(lines))]
