"""The one matcher: what each column of a table may hold, and whether the file vouches for that."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from partytable.decks.card import POT_O_GELT
from partytable.decks.formats import answers
from partytable.decks.formats.archive import kind_of_file
from partytable.decks.formats.columns import Column, could_be_titles
from partytable.decks.formats.rows import (
    JUDGED,
    NO_ANSWERS,
    Grid,
    asks,
    commonest,
    most,
    quoted,
)
from partytable.decks.formats.titles import REPEATABLE, deck_named, is_weak, label_of, role_of
from partytable.text import Text
from partytable.text.words import normalised

UNKNOWN_COLUMNS = Text("cannot tell which part is the question, and which the right answer")
NO_RIGHT_CHOICE = Text("there are choices, but no answers: nothing says which choice is right")
_SIGNS = {"points": re.compile(r"\d"), "program": re.compile(r"[(=;{\n]")}
"""What most cells must hold, to be what their title says."""
_REPLY = re.compile(r"(?i)wh(?:at|o|ere) (?:is|are|was|were) ")
_DATA = re.compile(r'\{\s*"[^"]+"\s*:')
Roles = dict[int, str]
"""By column."""


class Guess(NamedTuple):
    roles: Roles
    doubt: str = ""
    """Empty if the file vouches for it."""
    skip: int = 0
    """The line of a first row that may be a header."""


def having(roles: Roles, role: str) -> list[int]:
    return [at for at in sorted(roles) if roles[at] == role]


class Matcher:
    def __init__(self, table: Grid) -> None:
        self.table, self.titles = table, table.titles
        rows = [row for row in table.rows[:JUDGED] if row.cells != table.titles]
        self.rows = [row for row in rows if len(row.cells) > 1] or rows
        used = {at for row in self.rows for at in row.cells} | table.titles.keys()
        self.columns = {at: Column(at, self.rows) for at in sorted(used)}
        self.known = self._by_titles()

    def guesses(self) -> Iterator[Guess]:
        """The likeliest first. There is always one."""
        free = [c for at, c in self.columns.items() if at not in self.known and c.cells]
        titled = [self.columns[at] for at in having(self.known, "question")]
        worded = [c for c in free if c.full and not c.counts and not c.constant]
        questions = [(titled[0], True)] if titled else _questions_among(worded)
        for question, is_sure in questions:
            rest = [column for column in free if column is not question]
            extras = self._extras(question, rest)
            rest = [column for column in rest if column.at not in extras]
            for roles, doubt, skip in self._answers(question, rest):
                roles = self.known | extras | roles | {question.at: "question"}
                doubt = self.table.doubt or (doubt if is_sure else UNKNOWN_COLUMNS)
                yield Guess(roles, doubt or self._implausible(roles), skip)
        if not questions:
            yield Guess(self.known, UNKNOWN_COLUMNS)

    def _by_titles(self) -> Roles:
        titles, columns = self.titles, self.columns
        named = {at: role for at, title in titles.items() if (role := role_of(title))}
        if not having(named, "question"):  # then "F" is for "Frage", and no sixth choice
            named = {at: r for at, r in named.items() if r != "choice" or columns[at].asking < 0.5}
        plain = [at for at in having(named, "answer") if is_weak(titles[at])]
        if len({titles[at] for at in plain}) < len(plain):  # Answer, Answer, Answer, Correct
            named |= dict.fromkeys(plain, "choice")
        choices = having(named, "choice")
        letters = [at for at in choices if len(titles[at].strip(":.")) == 1]
        for at, role in list(named.items()):
            column, title = columns[at], titles[at]
            is_single = [*titles.values()].count(title) == 1 and not label_of(title)
            if letters == [at]:  # Q, A
                named[at] = "answer" if normalised(title)[0] == "a" else "-"
            elif role == "choice" and is_single and most(map(answers.letters_in, column.cells)):
                named[at] = "choices"
            elif role == "choice" and is_single and (len(choices) > 2 or having(named, "choices")):
                del named[at]  # a lone "Option" beside the options says which one is right
            elif role == "wrong" and is_single and _are_lists(column.cells, 0.8):
                said = self._cells(having(named, "answer"))
                named[at] = role if _are_lists(said, 0.3) else "wrongs"
            elif role == "true or false":
                named[at] = "-" if having(named, "answer") else "answer"
            elif role == "choices" and not _are_lists(column.cells, 0.5):
                named[at] = role if having(named, "answer") or self._runs_on(at) else "answer"
            elif role == "-" and column.asking > 0.5 and not having(named, "question"):
                del named[at]  # a chat's "comment"
            elif (role == "question" and column.counts) or (
                role in _SIGNS and not most(map(_SIGNS[role].search, column.cells))
            ):
                named[at] = "-"
        roles: Roles = {}

        def rank(at: int) -> tuple[object, ...]:
            """Of two columns for one thing, "Question 1", "Question 2" only names the rows."""
            is_name = len({cell.rstrip("0123456789 :.") for cell in columns[at].cells}) < 2
            return not columns[at].cells, named[at] == "question" and is_name, is_weak(titles[at])

        for at in sorted(named, key=rank):
            is_free = named[at] in REPEATABLE or named[at] not in roles.values()
            roles[at] = named[at] if is_free else "-"
        spanning = ""  # one such title may stand over several columns
        for at, column in columns.items():
            files = [kind_of_file(cell) for cell in column.cells]
            is_spanned = at not in titles and column.full and column.asking < 0.3
            # The picture of an answer would give it away.
            if at not in roles and most(files, 0.8):
                role = commonest(files, "")
                is_other = role in roles.values() or "answer" in titles.get(at, "").lower()
                roles[at] = "-" if is_other else role
            elif is_spanned and spanning in ("wrong", "wrongs", "choices"):
                roles[at - 1] = roles[at] = spanning.removesuffix("s")
            spanning = spanning if at not in titles and at in roles else roles.get(at, "")
        return self._as_in_jeopardy(roles)

    def _runs_on(self, at: int) -> bool:
        """Whether a column's title may stand over the next two as well."""
        untitled = {n for n in self.columns.keys() - self.titles.keys() if self.columns[n].full}
        return at in self.titles and {at + 1, at + 2} <= untitled and self.table.source != "blocks"

    def _as_in_jeopardy(self, roles: Roles) -> Roles:
        """There the clue may be titled "Answer", and the reply, "What is…?", "Question"."""
        clues = [at for at in self.titles if normalised(self.titles[at]) == "clue"]
        if having(roles, "answer") and having(roles, "points"):
            clues = having(roles, "answer")
        for clue, reply in zip(clues, having(roles, "question"), strict=False):
            is_longer = self.columns[clue].length > self.columns[reply].length
            if clue < reply and is_longer and self.columns[reply].asking > 0.5:
                return roles | {clue: "question", reply: "answer"}
        return roles

    def _extras(self, question: Column, free: Sequence[Column]) -> Roles:
        """What repeats or counts before the question, the choices' letters, and sums at the end."""
        labels = [
            c.at for c in free if c.constant and c.cells[-1].lower().strip(".)") in answers.LETTERS
        ]
        extras: Roles = dict.fromkeys(labels if labels[1:] else (), "-")
        for column in free:
            is_before = column.at < question.at and (column.counts or column.repeats)
            is_last = column is free[-1] and column.at > question.at + 1
            is_last = is_last and not any(before.numeric for before in free[-2:-1])
            if column.scores and (column.at < question.at or is_last):
                role = "points"
            elif is_before:
                role = "round" if column.length > 2 and not column.numeric else "-"
            else:
                continue
            is_taken = role in {*self.known.values(), *extras.values()} or column.at in self.titles
            extras[column.at] = "-" if is_taken or not column.full else role
        return extras

    def _answers(self, question: Column, free: list[Column]) -> Iterator[Guess]:
        """Each way to find the right answers, from the strongest evidence down."""
        known, rows = self.known, self.rows
        told = [self.columns[at] for at in having(known, "answer")]
        listed = having(known, "choice")
        run = [column for column in free if column.at > question.at]
        decks = map(deck_named, rows[0].cells.values())
        is_prompt = "reward" in known.values() or POT_O_GELT in decks
        if (told and {"choice", "choices", "wrong", "wrongs"} & {*known.values()}) or is_prompt:
            yield Guess({})
            if told and listed:
                yield Guess(dict.fromkeys(listed, "wrong"))
            unused = {at: "-" for at in known if known[at].startswith(("choice", "wrong"))}
            yield from (Guess(unused) for answer in told if answer.length > 3)
        keys = told or free[::-1]
        # A key in words or letters is stronger evidence than a mark, and one in numbers weaker.
        for key in (key for key in keys if not key.numeric):
            yield from self._keyed(key, run)
        if not told:
            yield from self._marked(listed, run)
        numbered = [guess for key in keys if key.numeric for guess in self._keyed(key, run)]
        yield from sorted(numbered, key=lambda guess: bool(guess.doubt))
        if told:
            # Several columns under one title that we do not know may be the wrong choices.
            stems = {
                c.at: self.titles[c.at].rstrip("0123456789 _")
                for c in run
                if c.at in self.titles and len(c.cells) * 3 > len(rows) and not c.repeats
            }
            counts = Counter(stem for stem in stems.values() if not role_of(stem))
            wrong = [at for at, stem in stems.items() if counts[stem] > 1]
            if self._runs_on(told[0].at):
                wrong = [c.at for c in run if c.at > told[0].at and c.at not in self.titles]
            if wrong:
                yield Guess(dict.fromkeys(wrong, "wrong"), UNKNOWN_COLUMNS)
            yield Guess({})
            yield Guess({c.at: "-" for c in run}, UNKNOWN_COLUMNS)
        else:
            rivals = sorted(free, key=lambda column: column not in run)
            yield from self._unkeyed(question, [self.columns[at] for at in listed] or rivals)

    def _marked(self, listed: list[int], run: Sequence[Column]) -> Iterator[Guess]:
        """If a tick or a style sets one choice off. A column that is all bold marks nothing."""
        places = listed or [column.at for column in run if column.full or not column.numeric]
        lists = [[row.at(at) for at in places] for row in self.rows]
        for at in having(self.known, "choices"):
            places, lists = [], [answers.several(row.at(at)) for row in self.rows]
        marks = [answers.marked(choices)[1] for choices in lists]
        is_styled = any(choice.look for choices in lists for choice in choices)
        is_meant = len({*marks} - {()}) > 1 or (listed and self.table.source == "blocks")
        if (is_meant or not is_styled) and most(marks, 0.2 if listed else 0.5):
            if places and not listed:
                reach = max(at for marked in marks for at in marked) + 1
                places = [c.at for c in _alike([self.columns[at] for at in places], max(reach, 2))]
            yield Guess(dict.fromkeys(places, "choice"))

    def _keyed(self, key: Column, run: Sequence[Column]) -> Iterator[Guess]:
        """If the key's cells point at choices, or repeat one of them."""
        listed, rows = having(self.known, "choice"), self.rows
        others = [column for column in run if column is not key]
        before = [column for column in others if column.at < key.at]
        others = before if len(before) > 1 else others[len(before) if key.numeric else 0 :]
        places = listed or [column.at for column in others]
        together = having(self.known, "choices") or ([] if listed else places[:1])
        offering = [row for row in rows if row.cells.keys() & places]  # the others are open
        offering = offering if len(offering) * 2 > len(rows) else rows
        found = [answers.readings(row.at(key.at), [*map(row.at, places)]) for row in offering]
        roles = {key.at: "answer"}
        if key.constant and (key.numeric or key.at in self.titles.keys() - self.known):
            return  # it may only label a choice
        if len(places) > 1 and most(found, 0.8 if key.numeric or listed else 0.55):
            way = min(answers.likely_ways(found, False), key=lambda way: way != "text")
            if way == "text" and not listed and places[0] < key.at < places[-1]:
                return  # it is the choice that the real key repeats
            is_flag = key.repeats and key.at not in self.known and not listed
            if way == "text" and is_flag and not others[0].repeats:
                return  # it only agrees with another column of yes and no
            picked = {at for ways in found for at in ways.get(way, ())}
            if way == "text" and not listed and len(rows) > 20 and len(picked) > 1:
                # A column in front that is never right, and of another length, is no choice.
                length = others[min(picked)].length
                odd = (n for n in range(min(picked)) if not 0.6 < others[n].length / length < 1.6)
                start = max(odd, default=-1) + 1
                others, picked = others[start:], {at - start for at in picked}
            reach = max(picked) + 1
            places = listed or [c.at for c in _alike(others, max(reach, 2))]
            is_key = way in ("text", "letter") or self._is_no_difficulty(key, places, reach)
            is_key = is_key and most(found, 0.8)
            spare = [c for c in before if c.full and not c.numeric and c.at > max(places)]
            if way != "text" and not listed and spare[1:]:  # each choice may have its remark
                is_key = False
                yield Guess(roles | {c.at: "choice" for c in others[::2]}, UNKNOWN_COLUMNS)
            if not listed and reach * 2 <= len(places) and len(rows) > 20 and not key.constant:
                places, is_key = places[:reach], False  # the others may be translations
            yield Guess(roles | dict.fromkeys(places, "choice"), "" if is_key else UNKNOWN_COLUMNS)
        for at in together:
            lists = [(row.at(key.at), answers.several(row.at(at))) for row in rows]
            if most((items[1:] and answers.readings(said, items) for said, items in lists), 0.8):
                is_key = key.at in self.known or not key.numeric or 0 in key.numbers
                yield Guess(roles | {at: "choices"}, "" if is_key else UNKNOWN_COLUMNS)

    def _is_no_difficulty(self, key: Column, choices: Sequence[int], reach: int) -> bool:
        """Numbers beside choices are their key if they follow and reach the last, unrivalled."""
        usual = commonest(key.numbers, 0)
        if key.at not in self.known and most((n == usual for n in key.numbers), 0.7):
            return False  # as a counter that is mostly 0
        is_index = 0 in key.numbers and key.at > min(choices) and reach * 2 > len(choices)
        if key.at in self.known or is_index:
            return reach == len(choices) or 0 in key.numbers
        rivals = [c for c in self.columns.values() if c.numeric and c.at > min(choices)]
        rivals = [c for c in rivals if c is not key and c.at not in choices]
        if (
            key.at in self.titles
            or key.at < min(choices)
            or any(not c.constant and max(c.numbers) <= reach for c in rivals)
        ):
            return False
        counts = {sum(at in row.cells for at in choices) for row in self.rows}
        return reach == len(choices) and (counts != {3} or bool(rivals))  # few count beyond 3

    def _unkeyed(self, question: Column, rivals: list[Column]) -> Iterator[Guess]:
        """With nothing that points at a choice, only a column without a rival is surely right."""
        if not rivals or having(self.known, "choices"):
            yield Guess({}, UNKNOWN_COLUMNS if rivals else NO_ANSWERS)
            return
        rivals = [column for column in rivals if not (column.constant and column.full)] or rivals
        is_small = rivals[0].numeric and max(rivals[0].numbers) < 6
        if is_small and sum(column.full and not column.numeric for column in rivals) > 2:
            rivals = rivals[1:]  # a difficulty
        answer, *others = rivals
        unused = {column.at: "-" for column in others if column.full or column.at in self.known}
        doubt: str = NO_RIGHT_CHOICE if answer.at in self.known else UNKNOWN_COLUMNS
        # Where most questions have only one, the others are remarks, or more ways to say it.
        is_alone = not any(len(column.cells) > 0.65 * len(answer.cells) for column in others)
        is_rare = not any(len(column.cells) * 5 > len(answer.cells) for column in others)
        # Beside a title that we know, one that we do not may stand over anything.
        is_strange = answer.at in self.titles and question.at in self.known
        is_sure = (is_rare and not is_strange) or self.table.flashcards
        is_topic = answer.repeats and answer.length > 10 and len(self.columns) > 2
        is_sure = is_sure and answer.full and not (answer.constant or is_topic)
        if is_sure or (is_alone and answer.at in self.known):
            yield from self._with_header(question, {answer.at: "answer"} | unused)
        if is_alone:
            yield Guess({answer.at: "answer"} | {c.at: "-" for c in others}, doubt)
        # Where few rows have a further cell, it is more likely the rest of a text than a choice.
        least = 0 if answer.at in self.known else len(answer.cells) / 4
        beside = [c for c in rivals if (c.at > question.at) == (answer.at > question.at)]
        listed = [column for column in _alike(beside, 1) if len(column.cells) > least]
        for right in (listed[0], listed[-1]) if len(listed) > 1 else []:
            yield Guess(unused | {c.at: "wrong" for c in listed} | {right.at: "answer"}, doubt)
        for right in (answer, *listed[-1:], *(column for column in others if column.full)):
            yield Guess(unused | {answer.at: "-", right.at: "answer"}, doubt)

    def _with_header(self, question: Column, roles: Roles) -> Iterator[Guess]:
        """In a plain list of pairs, nothing may show whether the first one names the columns."""
        first, *rest = self.rows
        if self.titles or self.table.flashcards or question.asking:
            yield Guess(roles)
        elif len(rest) > 1 and could_be_titles(first):
            doubt = Text(
                "cannot tell whether {text} is a card or a header", text=quoted(first.text)
            )
            yield from (Guess(roles, doubt, first.line), Guess(roles, doubt))
        else:
            yield Guess(roles, "" if rest else UNKNOWN_COLUMNS)

    def _implausible(self, roles: Roles) -> str:
        """What no quiz looks like, whatever its titles say."""
        said, asked = (self._cells(having(roles, role)) for role in ("answer", "question"))
        if said and all(cell in "xX✓✔*" for cell in said):
            return Text("the answers are only ticks, which name no choice")
        if {"choice", "choices"} & {*roles.values()} or any(map(answers.letters_in, asked)):
            return ""
        if most(map(_DATA.search, said)):
            return Text("the answers seem to be pieces of a program")
        spanning = (at for at in having(roles, "answer") if self._runs_on(at))
        if any(roles.get(at + 1, "-") == "-" for at in spanning):
            return UNKNOWN_COLUMNS
        is_constant = len({*said}) == 1 and len(said) > 9
        if is_constant and len(self.columns) > 2 and not having(roles, "wrong"):
            return UNKNOWN_COLUMNS
        if 1 < len({*said}) < len(said) > 2 and all(
            c.lower().strip(".)") in answers.LETTERS for c in said
        ):
            return Text("the answers point at choices that were not found")
        if most(len(answers.lettered(cell)[1]) > 2 for cell in said):
            return NO_RIGHT_CHOICE
        alone = sum(asks(row.text) for row in self.table.rows[:JUDGED] if len(row.cells) == 1)
        is_cut = most(text.count("(") > text.count(")") for text in asked)
        has_more = any(most(cell.count(mark) > 1 for cell in said) for mark in "_|;#*~^/\t")
        is_odd = is_cut or has_more or alone > max(1, sum(map(asks, asked)))
        return (
            UNKNOWN_COLUMNS if is_odd and (self.table.source == "blocks" or not self.titles) else ""
        )

    def _cells(self, columns: Iterable[int]) -> list[str]:
        return [cell for at in columns for cell in self.columns[at].cells]


def _are_lists(cells: Sequence[str], share: float) -> bool:
    """Whether more than this share of them holds several items."""
    return most((answers.several(cell)[1:] for cell in cells), share)


def _alike(columns: Sequence[Column], least: int) -> Sequence[Column]:
    """The first few, and as many more as look like further choices."""
    first = columns[0]
    for count, column in enumerate(columns):
        is_alike = (column.numeric, column.repeats and column.full) <= (
            first.numeric,
            first.repeats,
        )
        if count >= least and (not is_alike or column.length > 3 * first.length + 10):
            return columns[:count]
    return columns


def _questions_among(columns: Sequence[Column]) -> list[tuple[Column, bool]]:
    """The likeliest, with whether it is clear, and its rival."""
    if not columns:
        return []
    best, *others = sorted(columns, key=lambda column: -column.asking)
    if best.asking > 0.3 and all(other.asking * 2 < best.asking for other in others):
        # After a longer text, it may be the reply to a Jeopardy clue.
        clues = [other for other in others if other.at < best.at and other.length > best.length]
        leftmost = best if columns[0].numeric else columns[0]
        likeliest, *rivals = dict.fromkeys([*clues[:1], best, leftmost])
        replies = best is columns[-1] and most(map(_REPLY.match, best.cells), 0.8)
        is_clear = not clues or (replies and not clues[1:] and clues[0].length > 2 * best.length)
        return [(likeliest, is_clear), *((rival, False) for rival in rivals)]
    first, *others = [column for column in columns if not column.repeats] or columns
    if len(columns) == 2 and not (first.numeric and others and not others[0].numeric):
        return [(first, first is columns[0] and not first.repeats), *((c, False) for c in others)]
    longest = max(columns, key=lambda column: column.length)
    if longest is first or first.numeric:
        rivals = [c for c in columns if c is not longest and c.length * 1.5 >= longest.length]
        return [(longest, not (rivals or longest.repeats))]
    return [(first, False), (longest, False)]
