"""Drafts to cards, whichever format they came from."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import get_args

from partytable.decks import card as c
from partytable.decks.card import POT_O_GELT, Card, Effect
from partytable.decks.formats import answers, drafts, limits
from partytable.decks.formats.archive import Attachments, MissingMedia
from partytable.decks.formats.drafts import Draft
from partytable.decks.formats.markup import clean
from partytable.decks.formats.matching import Roles, having
from partytable.decks.formats.rows import (
    Answers,
    Doubt,
    Grid,
    Note,
    Options,
    Unusable,
    Way,
    most,
    quoted,
    refused,
)
from partytable.decks.formats.titles import deck_named, role_of
from partytable.text import Text
from partytable.text.words import normalised, one_line

_TRUE_OR_FALSE = ("True", "False")
_UNFILLED = ("-", "–", "—", "n/a", "null", "nan")
_NO_FILE = ("", "false", "no", "none", "0", "_", *_UNFILLED)
_AMOUNT = re.compile(r"[$€£₪]? ?(\d{1,7}|\d{1,3}(?:[,. ]\d{3})+)(?:[.,]0{1,2})? ?([^\d.,:]*)\.?")
_NEEDS_MEDIA = re.compile(
    r"(?i)\b(?:in|on|at|from) (?:this|the(?= \w+(?: above| below)?\W*$))"
    r" (?:picture|photo|image|clip)\b"
    r"|\b(?:pictured|shown) (?:here|above|below)\W*$|\bis (?:pictured|shown)\W*$"
    r"|^(?:(?:who|what|where) is this|name this (?:song|tune))\W*$"
    r"|^(?P<placeholder>\W*(?:audio|sound|song|track|clip|video|picture|photo|image|bild|foto)"
    r"(?: clip)?[\W\d]*)$"
)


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
        raise Unusable(Text("no answer to {question}", question=quoted(text)), unanswered=True)
    if len(options) > limits.CHOICES:
        raise Unusable(Text("too many choices: a card has room for {most}", most=limits.CHOICES))
    if options:
        if (place := answers.place_of(answer, options)) is None:
            raise _no_such_choice(answer)
        answer = options[place]
    others = tuple(option for option in options if option != answer and option in also_right)
    return Card(deck, text, answer, options if len(options) > 1 else (), fact, also_right=others)


def _no_such_choice(answer: str) -> Unusable:
    return Unusable(Text("the answer {answer} is none of the choices", answer=quoted(answer)))


class CardMaker:
    """Makes the cards of one table."""

    def __init__(self, table: Grid, roles: Roles, options: Options, files: Attachments) -> None:
        self._table, self._options, self._files = table, options, files
        self._export = drafts.export_of(table)
        self._titles = {
            role: "".join(table.titles.get(at, "") for at in having(roles, role)[:1]).casefold()
            for role in ("answer", "choice")
        }
        self.notes: list[Note] = []
        self._drafts = drafts.drafts(table, roles, self.notes)
        self._repeated = Counter(draft["question"].rstrip("0123456789 ") for draft in self._drafts)
        said = {draft["answer"] for draft in self._drafts}
        marks = [draft.marks for draft in self._drafts]
        is_final = self._export or options.is_final
        self._checks_marks = not is_final and most(marks) and len({*marks} - {()}) > 1
        self._verdicts = role_of(self._titles["answer"]) == "true or false" or said == {"T", "F"}

    def cards(self) -> Iterator[tuple[int, Card]]:
        """Each with its line. Raises Doubt if the answers can be read in several ways."""
        readings = [answers.readings(draft["answer"], draft.choices) for draft in self._drafts]
        way = self._options.answers or ("text" if self._export else self._way(readings))
        for draft, found in zip(self._drafts, readings, strict=True):
            try:
                yield draft.row.line, self._with_extras(self._card(draft, found, way), draft)
            except Unusable as fault:
                weight = 0 if isinstance(fault, MissingMedia) else 1
                self.notes.append(Note(draft.row.line, fault.cause, True, weight, fault.unanswered))

    def _way(self, readings: Sequence[answers.Readings]) -> Answers | None:
        """How the answers name their choices. None if they do not: all the choices are wrong."""
        pairs = zip(self._drafts, readings, strict=True)
        keyed = [(d, found) for d, found in pairs if d["answer"] and any(d.choices) and not d.marks]
        program, title = self._table.source == "program", self._titles["answer"]
        indexed = self._titles["choice"].endswith("0") or "index" in title or "idx" in title
        ways = answers.likely_ways([found for _, found in keyed], program or indexed)
        # An answer that holds a choice is a remark about it, and no further choice.
        remarks = (any(len(c) > 2 and c in d["answer"] for c in d.choices) for d, _ in keyed)
        points = most((found or answers.pointers(d["answer"]) for d, found in keyed), 0.3)
        points |= 1 < len({d["answer"] for d, _ in keyed}) <= len(keyed) / 2  # as codes repeat
        if len(keyed) > 2 and not (points or most(remarks, 0.3)) and self._table.source != "blocks":
            cause = Text("no answer is among its choices, so each was added to them")
            self.notes.append(Note(keyed[0][0].row.line, cause, lost=False))
            return None
        hints: dict[Answers, object] = {
            "index": indexed,
            "number": any(word in title for word in ("number", "#", "(1", "answer(s)")),  # Kahoot
            "letter": "letter" in title,
            # A program writes a place in a list as a number.
            "text": "text" in title or (program and not any(d["answer"].number for d, _ in keyed)),
        }
        ways = [way for way in hints if hints[way] and way in ways][:1] or ways
        meanings = [(len({found[w] for w in ways if w in found}), d, found) for d, found in keyed]
        count, draft, found = max(meanings, key=lambda each: each[0], default=(0, None, {}))
        if not draft or count < 2:
            return ways[0] if ways else "text"
        offered = (
            Way(
                example(draft["question"], draft.choices[found[way][0]]),
                replace(self._options, answers=way),
            )
            for way in get_args(Answers)
            if way in ways and way in found
        )
        cause = Text(
            "cannot tell which choice the answer {answer} means", answer=quoted(draft["answer"])
        )
        raise Doubt(cause, draft.row.line, "answers", offered)

    def _card(self, draft: Draft, found: answers.Readings, way: Answers | None) -> Card:
        text, answer, right = draft["question"], draft["answer"], draft.marks
        choices: list[str] = [*draft.choices, *draft.wrong]
        # Beside marked choices, what is titled "correct" may be the praise for a right answer.
        if answer and any(draft.choices) and way and (found or not right):
            right = _meant(draft, found, way) + (right if self._export else ())
            if self._checks_marks and draft.marks and right[0] not in draft.marks:
                raise Unusable(refused(text, Text("its answer is not the choice that is marked")))
        if right:
            answer = draft.choices[right[0]]
        elif answer and any(choices):
            choices = _shuffled(text, answer, choices)
        elif (
            len(answer) == 1 and way in answers.pointers(answer) and self._table.source != "blocks"
        ):
            cause = Text("no choices for the answer {answer} to point at", answer=quoted(answer))
            raise Unusable(cause)
        elif self._verdicts or normalised(draft["type"]).startswith(("bool", "true", "tf", "t/f")):
            choices = [] if answers.place_of(answer, _TRUE_OR_FALSE) is None else [*_TRUE_OR_FALSE]
        also = [x for at, x in enumerate(choices) if at in right or chr(65 + at) in draft["also"]]
        if not self._export and all(any(map(str.isalnum, choice)) for choice in choices[:2]):
            choices[2:] = [x for x in choices[2:] if x == answer or x.lower() not in _UNFILLED]
        deck = deck_named(draft["deck"] or draft["round"] or draft.row.heading or self._table.name)
        effect = None if answer else _effect(draft)
        return make_card(
            text, answer, choices, deck=deck, fact=draft["fact"], effect=effect, also_right=also
        )

    def _with_extras(self, card: Card, draft: Draft) -> Card:
        topics = (draft["round"], draft["deck"], clean(draft.row.heading[: limits.TEXT]))
        topic = next(
            (
                one_line(re.sub(r"(?i)^(?:category: |topic: |// ?)", "", topic))
                for topic in topics
                if topic and not deck_named(topic)
            ),
            "",
        )
        language = draft["language"] if self._export else ""
        named = [
            draft[role] for role in ("picture", "sound") if draft[role].lower() not in _NO_FILE
        ]
        media = self._files.load([*draft.media, *named], card.text)
        needs = None if media or self._export else _NEEDS_MEDIA.search(card.text)
        # In a list of terms, a single "Picture" is a word to learn.
        is_term = (
            self._table.source != "blocks" and self._repeated[card.text.rstrip("0123456789 ")] < 2
        )
        if needs and not (needs["placeholder"] and is_term):
            shown = quoted(card.text)
            raise MissingMedia(
                Text("{question} needs a picture or sound, and has none", question=shown)
            )
        return replace(
            card,
            round=str(draft["round"] if self._export else topic) or None,
            points=self._whole(draft, "points", range(c.MAX_POINTS + 1)),
            seconds=self._whole(draft, "seconds", range(1, c.MAX_TIME_LIMIT + 1)),
            picture=media.get("picture"),
            sound=media.get("sound"),
            language=str(language) if language.isalpha() and len(language) < 4 else None,
        )

    def _whole(self, draft: Draft, role: str, allowed: range) -> int | None:
        """Such as "$1,000", "20 s" or "2 min"."""
        if found := _AMOUNT.fullmatch(draft[role]):
            number = int(re.sub(r"\D", "", found[1])) * (60 if found[2].startswith("min") else 1)
            if role == "seconds" and number % 1000 == 0:  # Kahoot counts milliseconds
                number //= 1000
            if number in allowed:
                return number
        if draft[role]:
            cause = Text(
                "{text} is no whole number from {least} to {most}, and is not used",
                text=quoted(draft[role]),
                least=allowed[0],
                most=allowed[-1],
            )
            self.notes.append(Note(draft.row.line, cause, lost=False))
        return None


def example(question: str, answer: str) -> Text:
    return Text(
        "{question} has the answer {answer}", question=quoted(question), answer=quoted(answer)
    )


def _meant(draft: Draft, found: answers.Readings, way: Answers) -> tuple[int, ...]:
    """A row may depart from the table's way, but a lone number is more likely a wrong text."""
    if any(len(at) == len(draft.choices) and [*at] != sorted(at) for at in found.values()):
        raise _no_such_choice(draft["answer"])  # it puts all the choices in an order
    for fallback in (way, "text", "letter"):
        if fallback in found:
            return found[fallback]
    if "number" in found and way != "index" and not any(x[:1].isdigit() for x in draft.choices):
        return found["number"]
    raise _no_such_choice(draft["answer"])


def _shuffled(text: str, answer: str, wrong: Iterable[str]) -> list[str]:
    """For files that list the right choice first: an order that tells nothing, and never varies."""
    choices = dict.fromkeys([answer, *(x for x in wrong if x and x.lower() not in _UNFILLED[3:])])
    if sorted(map(normalised, choices)) == ["false", "true"]:
        return sorted(choices, key=normalised, reverse=True)

    def place(choice: str) -> tuple[bool, bytes]:
        last = choice.lower().rstrip(".").endswith(("of the above", "of these"))
        return last, hashlib.sha256(f"{text}\0{choice}".encode(errors="replace")).digest()

    return sorted(choices, key=place)


def _effect(draft: Draft) -> Effect | None:
    said = {key: normalised(draft[key]) for key in ("reward", "who", "count") if draft[key]}
    rewards = {"treats": "treat", "pick a perk": "pick", "perk": "pick", "none": "nothing"}
    words = rewards | {normalised(words): who for who, words in c.WHO_WORDS.items()} if said else {}
    try:
        return (
            c.parse_effect({k: words.get(v, v) for k, v in said.items()})
            if draft["reward"]
            else None
        )
    except c.BadValue as fault:
        raise Unusable(fault.cause) from None
