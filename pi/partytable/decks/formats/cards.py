"""A row to a card, whichever format it came from."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import get_args

from partytable.decks.card import (
    MAX_POINTS,
    MAX_TIME_LIMIT,
    POT_O_GELT,
    WHO_WORDS,
    BadValue,
    Card,
    Effect,
    parse_effect,
)
from partytable.decks.formats import answers, markup
from partytable.decks.formats.archive import Attachments, MissingMedia
from partytable.decks.formats.matching import Column, ColumnLayout, is_header
from partytable.decks.formats.rows import (
    JUDGED,
    MAX_CHOICES,
    MAX_TEXT,
    Answers,
    Cell,
    GridRow,
    Note,
    Options,
    Unclear,
    Unusable,
    Way,
    asks,
    folded,
    left_out,
    look_of,
    most,
    quoted,
    retyped,
)
from partytable.decks.formats.titles import ROUND_HEADING, deck_named, role_of
from partytable.text import Text
from partytable.text.words import one_line

EXPORT_VERSION = 1
GUARD = re.compile(r"'*\s*[-=+@＝＋－＠]")
"""Text that a spreadsheet would take for a formula, or that looks as if we had guarded it."""
TRUE_OR_FALSE = ("True", "False")
_UNFILLED = ("-", "–", "—", "n/a", "null", "nan")
_NO_FILE = ("", "false", "no", "none", "0", *_UNFILLED)
_ESSENTIAL = ("question", "answer", "choice", "wrong")
_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\0-\x08\x0e-\x1f\x7f-\x9f\ufeff\ufffe\uffff]")
_NEEDS_MEDIA = re.compile(
    r"(?i)\b(?:in|on|at|from) (?:this|the(?= \w+(?: above| below)?\W*$))"
    r" (?:picture|photo|image|clip)\b"
    r"|\b(?:pictured|shown) (?:here|above|below)\W*$|\bis (?:pictured|shown)\W*$"
    r"|^(?:(?:who|what|where) is this|name this (?:song|tune))\W*$"
    r"|^(?P<placeholder>\W*(?:audio|sound|song|track|clip|video|picture|photo|image)"
    r"(?: clip)?[\W\d]*)$"
)


def clean(text: str) -> str:
    if isinstance(text, Cell) and text.fault:
        raise Unusable(text.fault)
    if len(text) > MAX_TEXT:
        raise Unusable(Text("{text} is longer than 5,000 characters", text=quoted(text)))
    if text.isascii() and text.isprintable():
        return text.strip()
    # Only Latin accents are composed: Unicode's order for Hebrew points is not how they are typed.
    text = re.sub(r".[\u0300-\u036f]+", lambda found: unicodedata.normalize("NFC", found[0]), text)
    text = _CONTROLS.sub("", "\n".join(text.replace("\xa0", " ").splitlines()))
    visible = any(letter.isprintable() and letter != " " for letter in text)
    return text.encode(errors="replace").decode().strip() if visible else ""


def make_card(
    text: str,
    answer: str,
    choices: Iterable[str] = (),
    *,
    deck: str | None = None,
    fact: str = "",
    effect: Effect | None = None,
    also_right: Iterable[str] = (),
) -> Card:
    """Raises Unusable for what could not be played."""
    text, answer, fact = clean(text), clean(answer), clean(fact)
    options = tuple(dict.fromkeys(filter(None, map(clean, choices))))
    if not text:
        raise Unusable(Text("no question"))
    if deck == POT_O_GELT or (effect and not deck):
        if answer or options:
            raise Unusable(Text("a Pot o’ Gelt prompt has no answer or choices"))
        return Card(POT_O_GELT, text, None, fact=fact, effect=effect)
    if effect:
        raise Unusable(Text("only a Pot o’ Gelt prompt has a reward"))
    if not answer:
        raise Unusable(Text("no answer to {question}", question=quoted(text)))
    if len(options) > MAX_CHOICES:
        raise Unusable(Text("too many choices: a card has room for {most}", most=MAX_CHOICES))
    if options:
        if (place := answers.place_of(answer, options)) is None:
            raise _no_such_choice(answer)
        answer = options[place]
    others = tuple(option for option in options if option != answer and option in also_right)
    return Card(deck, text, answer, options if len(options) > 1 else (), fact, also_right=others)


def _no_such_choice(answer: str) -> Unusable:
    return Unusable(Text("the answer {answer} is none of the choices", answer=quoted(answer)))


@dataclass
class _Draft:
    """A row's tidied cells, before it is known how the table writes its answers."""

    row: GridRow
    parts: dict[str, str]
    """By role."""
    choices: list[str]
    wrong: list[str]
    marks: tuple[int, ...]
    readings: answers.Readings
    media: list[str]


class CardMaker:
    """Makes the cards of one table."""

    def __init__(self, layout: ColumnLayout, options: Options, attachments: Attachments) -> None:
        self._layout, self._options, self._attachments = layout, options, attachments
        self._at = {"question": -1} | {role: at for at, role in layout.roles.items()}
        self._last = max(layout.roles)
        self._choices, self._wrong = layout.columns("choice"), layout.columns("wrong")
        self._answer_title = layout.titles.get(self._at.get("answer", -1), "").casefold()
        titles = "\n".join(layout.titles.values()).casefold()
        self._export = re.search(r"partytable format (\d{1,6})( guarded)?", titles)
        if self._export and int(self._export[1]) > EXPORT_VERSION:
            raise Unclear(Text("a newer partytable wrote this file; update this one to read it"))
        self.notes: list[Note] = []
        self._repeated: Counter[str] = Counter()
        self._verdicts = role_of(self._answer_title) == "true or false"

    def cards(self) -> Iterator[tuple[int, Card]]:
        """Each with its line. Raises Unclear if the answers can be read in several ways."""
        drafts, rows = [], list(self._card_rows())
        headings = {row.heading for row in rows}
        is_title = len(headings) == 1 and not ROUND_HEADING.fullmatch(min(headings))
        if is_title and not any(row.heading for row in self._layout.rows):
            rows = [row._replace(heading="") for row in rows]
        rows = rows if self._export else self._without_shared_marks(rows)
        for row in rows:
            try:
                drafts.append(self._draft(row))
            except Unusable as fault:
                self.notes.append(Note(row.line, fault.cause))
        way = self._way([draft for draft in drafts if any(draft.choices)])
        texts = [draft.parts.get("question", "") for draft in drafts]
        rounds = [draft.parts["round"] for draft in drafts if draft.parts.get("round")]
        if 1 < len({*rounds}) == len(rounds) <= len(drafts) / 2 and not self._export:
            for above, draft in pairwise(drafts):  # each round is named beside its first card only
                draft.parts["round"] = draft.parts.get("round") or above.parts.get("round", "")
        self._repeated = Counter(map(_unnumbered, texts))
        self._verdicts |= {draft.parts.get("answer") for draft in drafts} == {"T", "F"}
        for draft in drafts:
            try:
                yield draft.row.line, self._with_extras(self._card(draft, way), draft)
            except Unusable as fault:
                weight = 0 if isinstance(fault, MissingMedia) else 1
                self.notes.append(Note(draft.row.line, fault.cause, weight=weight))

    def _without_shared_marks(self, rows: list[GridRow]) -> list[GridRow]:
        """Below a title, a sign is more likely the host's own, so only questions lose theirs."""
        layout = self._layout
        is_typed = not layout.titles or layout.table.source == "blocks"
        for at, role in layout.roles.items():
            if role == "question" or (is_typed and role in _ESSENTIAL):
                texts = [row.cells.get(at, "") for row in rows]
                # Beside choices, a letter or number in front says which one is meant.
                only_pairs = role != "question" and bool(self._choices)
                bare = markup.without_shared_marks(texts, only_pairs)
                if bare is not texts:
                    rows = [
                        row._replace(cells={**row.cells, at: text}) if text else row
                        for row, text in zip(rows, bare, strict=True)
                    ]
        return rows

    def _card_rows(self) -> Iterator[GridRow]:
        """Without headings, which go into the rows below them, and a template's empty rows."""
        layout, heading = self._layout, ""
        needed = {at for at, role in layout.roles.items() if role in _ESSENTIAL}
        title = layout.titles.get(self._at["question"], "").casefold()
        asking = Column(self._at["question"], layout.rows[:JUDGED]).asking > 0.5
        for row in layout.rows:
            texts = list(row.cells.values())
            if len(texts) == 1 and self._is_heading(row, needed.isdisjoint(row.cells), asking):
                heading = texts[0]
            elif title in map(str.casefold, texts) and not self._export and is_header(row):
                if any(
                    role_of(row.cells.get(at, "")) != role_of(layout.titles.get(at, ""))
                    for at in needed
                ):
                    cause = Text("a second header has its columns in another order")
                    raise Unclear(cause, row.line)
            elif row is layout.rows[-1] and _is_total(texts) and not self._export:
                self.notes.append(left_out(row.line, " ".join(texts), 0))
            elif not needed.isdisjoint(row.cells):
                yield row._replace(heading=heading) if heading else row
            elif any(
                len(text) > 9 and layout.roles.get(at, "-") == "-" for at, text in row.cells.items()
            ):
                self.notes.append(Note(row.line, Text("no question")))

    def _is_heading(self, row: GridRow, apart: bool, others_ask: bool) -> bool:
        """Of a row with one cell, which stands ``apart`` from the questions and answers, or not."""
        layout, (text,) = self._layout, row.cells.values()
        worded = any(map(str.isalpha, text)) and not asks(text) and len(text) <= 60
        if not worded or self._export or layout.table.titles is not None:
            return False
        unlike_a_question = others_ask and text.count(" ") < 4 and text[-1] not in ".:"
        set_off = layout.titles and (apart or look_of(text) or row is layout.rows[0])
        return bool(ROUND_HEADING.fullmatch(text) or unlike_a_question or set_off)

    def _draft(self, row: GridRow) -> _Draft:
        layout = self._layout
        if layout.table.source == "text" and max(row.cells) > self._last:
            raise Unusable(Text("more cells than columns; put texts with separators in quotes"))
        question = row.cells.get(self._at.get("question", -1), "")
        media: list[str] = []

        def cell(at: int) -> str:
            raw = text = row.cells.get(at, "")
            if self._export:
                guarded = self._export[2] and text.startswith("'") and GUARD.match(text)
                return retyped(raw, clean(text[1:] if guarded else text))
            if not getattr(raw, "literal", False) and ("<" in text or "&" in text or "[" in text):
                keeps_tags = markup.ABOUT_HTML.search(question[:MAX_TEXT])
                if not keeps_tags:
                    text, names = markup.without_media(text)
                    media.extend(names if raw is question else ())
                text = markup.without_html(text, tags=not keeps_tags)
            return retyped(raw, clean(retyped(raw, text)))

        parts = {
            role: cell(at) for role, at in self._at.items() if role not in ("choice", "wrong", "-")
        }
        choices = [*map(cell, self._choices)]
        wrong = [*map(cell, self._wrong)]
        choices += answers.several(parts["choices"]) if parts.get("choices") else []
        wrong += answers.several(parts["wrongs"]) if parts.get("wrongs") else []
        answer, marks = parts.get("answer", ""), tuple[int, ...]()
        if self._export:
            marks = tuple(at for at, choice in enumerate(choices) if getattr(choice, "right", 0))
        elif any(choices):
            bare, marks = answers.marked(choices)
            choices = answers.unlabelled(choices if answer in choices and answer else bare)
        elif answer and not any(wrong):
            text, listed = answers.lettered(parts.get("question", ""))
            if text and answers.readings(answer, listed):
                parts["question"], choices = text, listed
        readings = answers.readings(answer, choices) if any(choices) else {}
        return _Draft(row, parts, choices, wrong, marks, readings, media)

    def _way(self, drafts: Sequence[_Draft]) -> Answers | None:
        """How the answers name their choices. None if they do not: all the choices are wrong."""
        if self._options.answers or self._export:
            return self._options.answers or "text"
        drafts = [draft for draft in drafts if draft.parts.get("answer") and not draft.marks]
        said = [draft.parts["answer"] for draft in drafts]
        program, title = self._layout.table.source == "program", self._answer_title
        zeroth = any(self._layout.titles.get(at, "").endswith("0") for at in self._choices[:1])
        indexed = zeroth or "index" in title or "idx" in title
        ways = answers.likely_ways([draft.readings for draft in drafts], program or indexed)
        unlisted = len(drafts) > 2 and not (ways or most(map(answers.pointers, said)))
        # An answer that holds a choice is a remark about it, and no further choice.
        remarks = (any(len(c) > 2 and c in d.parts["answer"] for c in d.choices) for d in drafts)
        if unlisted and not most(remarks, 0.3) and self._layout.table.source != "blocks":
            cause = Text("no answer is among its choices, so each was added to them")
            self.notes.append(Note(drafts[0].row.line, cause, lost=False))
            return None
        hints: dict[Answers, object] = {
            "index": indexed,
            "number": any(word in title for word in ("number", "#", "(1", "answer(s)")),  # Kahoot
            "letter": "letter" in title,
            # A program writes a place in a list as a number.
            "text": "text" in title or (program and not any(getattr(a, "number", 0) for a in said)),
        }
        ways = [way for way in hints if hints[way] and way in ways][:1] or ways

        def meanings(draft: _Draft) -> int:
            return len({draft.readings.get(way) for way in ways})

        if len(ways) > 1 and any(meanings(draft) > 1 for draft in drafts):
            shown = max(drafts, key=lambda d: (all(way in d.readings for way in ways), meanings(d)))
            if len({shown.readings[way] for way in ways if way in shown.readings}) > 1:
                raise self._which_way(shown, ways)
        return ways[0] if ways else "text"

    def _which_way(self, shown: _Draft, ways: Sequence[Answers]) -> Unclear:
        offered = [
            Way(
                example(shown.parts.get("question", ""), shown.choices[shown.readings[way][0]]),
                replace(self._options, answers=way),
            )
            for way in get_args(Answers)
            if way in ways and way in shown.readings
        ]
        cause = Text(
            "cannot tell which choice the answer {answer} means",
            answer=quoted(shown.parts["answer"]),
        )
        return Unclear(cause, shown.row.line, "answers", offered)

    def _card(self, draft: _Draft, way: Answers | None) -> Card:
        part = draft.parts.get
        text, answer, choices = part("question", ""), part("answer", ""), draft.choices
        right = draft.marks
        # Beside marked choices, what is titled "correct" may be the praise for a right answer.
        if answer and any(choices) and way and (draft.readings or not right):
            right = self._meant(draft, way) + (right if self._export else ())
        if right:
            answer = choices[right[0]]
            choices = [*choices, *draft.wrong]
        elif answer and any([*choices, *draft.wrong]):
            choices = _shuffled(text, answer, [*choices, *draft.wrong])
        elif (
            way in answers.pointers(answer if self._layout.titles else answer[:1])
            and self._layout.table.source != "blocks"
        ):
            cause = Text("no choices for the answer {answer} to point at", answer=quoted(answer))
            raise Unusable(cause)
        elif self._verdicts or folded(part("type", "")).startswith(("bool", "true", "tf", "t/f")):
            choices = [] if answers.place_of(answer, TRUE_OR_FALSE) is None else [*TRUE_OR_FALSE]
        also = [choices[at] for at in right]
        also += [
            choice for at, choice in enumerate(choices) if chr(ord("A") + at) in part("also", "")
        ]
        if not self._export and all(any(map(str.isalnum, choice)) for choice in choices[:2]):
            choices[2:] = [c for c in choices[2:] if c == answer or c.lower() not in _UNFILLED]
        deck = deck_named(
            part("deck") or part("round") or draft.row.heading or self._layout.table.name
        )
        effect = None if answer else _effect(draft.parts)
        return make_card(
            text, answer, choices, deck=deck, fact=part("fact", ""), effect=effect, also_right=also
        )

    def _meant(self, draft: _Draft, way: Answers) -> tuple[int, ...]:
        """A row may depart from the table's way, but a lone number is more likely a wrong text."""
        found, answer = draft.readings, draft.parts["answer"]
        for fallback in (way, "text", "letter"):
            if fallback in found:
                return found[fallback]
        if "number" in found and way != "index" and not any(c[:1].isdigit() for c in draft.choices):
            return found["number"]
        raise _no_such_choice(answer)

    def _with_extras(self, card: Card, draft: _Draft) -> Card:
        part = draft.parts.get
        topics = (part("round", ""), part("deck", ""), clean(draft.row.heading[:MAX_TEXT]))
        topic = next((one_line(topic) for topic in topics if topic and not deck_named(topic)), "")
        language = part("language", "") if self._export else ""
        media = self._media(card.text, draft)
        return replace(
            card,
            round=str(part("round", "") if self._export else topic) or None,
            points=self._whole(draft, "points", range(MAX_POINTS + 1)),
            seconds=self._whole(draft, "seconds", range(1, MAX_TIME_LIMIT + 1)),
            picture=media.get("picture"),
            sound=media.get("sound"),
            language=str(language) if language.isalpha() and len(language) < 4 else None,
        )

    def _media(self, question: str, draft: _Draft) -> dict[str, str]:
        cells = (draft.parts.get(role, "") for role in ("picture", "sound"))
        named = [name for name in cells if name.lower() not in _NO_FILE]
        media = self._attachments.load([*draft.row.media, *draft.media, *named], question)
        needs = None if media or self._export else _NEEDS_MEDIA.search(question)
        # In a list of terms, a single "Picture" is a word to learn.
        is_term = (
            self._layout.table.source != "blocks" and self._repeated[_unnumbered(question)] < 2
        )
        if needs and not (needs["placeholder"] and is_term):
            shown = quoted(question)
            raise MissingMedia(
                Text("{question} needs a picture or sound, and has none", question=shown)
            )
        return media

    def _whole(self, draft: _Draft, role: str, allowed: range) -> int | None:
        """Such as "$1,000", "20 s" or "2 min"."""
        if not (text := draft.parts.get(role, "")):
            return None
        found = re.fullmatch(
            r"[$€£₪]? ?(\d{1,7}|\d{1,3}(?:[,. ]\d{3})+)(?:[.,]0{1,2})? ?([^\d.,:]*)\.?", text
        )
        if found:
            number = int("".join(filter(str.isdecimal, found[1])))
            number *= 60 if found[2].startswith("min") else 1
            if role == "seconds" and number % 1000 == 0:  # Kahoot counts milliseconds
                number //= 1000
            if number in allowed:
                return number
        cause = Text(
            "{text} is no whole number from {least} to {most}, and is not used",
            text=quoted(text),
            least=allowed[0],
            most=allowed[-1],
        )
        self.notes.append(Note(draft.row.line, cause, lost=False))
        return None


def _is_total(texts: Sequence[str]) -> bool:
    is_named = len(texts) > 1 and texts[0].lower().strip(":") in ("total", "sum")
    return is_named and all(text[0].isdecimal() for text in texts[1:])


def _unnumbered(text: str) -> str:
    return text.rstrip("0123456789 ")


def example(question: str, answer: str) -> Text:
    return Text(
        "{question} has the answer {answer}", question=quoted(question), answer=quoted(answer)
    )


def _shuffled(text: str, answer: str, wrong: Iterable[str]) -> list[str]:
    """For files that list the right choice first: an order that tells nothing, and never varies."""
    choices = dict.fromkeys([answer, *(c for c in wrong if c and c.lower() not in _UNFILLED[3:])])
    if sorted(map(folded, choices)) == ["false", "true"]:
        return sorted(choices, key=folded, reverse=True)

    def place(choice: str) -> tuple[bool, bytes]:
        last = choice.lower().rstrip(".").endswith(("of the above", "of these"))
        return last, hashlib.sha256(f"{text}\0{choice}".encode(errors="replace")).digest()

    return sorted(choices, key=place)


def _effect(parts: Mapping[str, str]) -> Effect | None:
    if not parts.get("reward"):
        return None
    said = {key: folded(parts[key]) for key in ("reward", "who", "count") if parts.get(key)}
    rewards = {"treats": "treat", "pick a perk": "pick", "perk": "pick", "none": "nothing"}
    words = rewards | {folded(words): who for who, words in WHO_WORDS.items()}
    try:
        return parse_effect({key: words.get(word, word) for key, word in said.items()})
    except BadValue as fault:
        raise Unusable(fault.cause) from None
