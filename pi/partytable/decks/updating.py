"""What importing a file would do: which of its cards are new, and which are corrections."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from partytable.decks.card import BUILTIN, TRIVIA_DECKS, Card, Pack
from partytable.text.words import normalised

Mode = Literal["merge", "replace", "add"]
"""``merge`` corrects and adds. ``replace`` also removes the pack's cards that the file lacks.
``add`` corrects nothing, so both answers to a question are kept."""

MIN_LIKENESS = 0.8
"""How much of a question must stay, for a card with the same answer to be the same card."""
MAX_COMPARISONS = 400
"""Among reworded cards with one answer, such as "True"."""
_OPTIONAL_FIELDS = ("round", "points", "seconds", "picture", "sound")
_ANSWER_FIELDS = ("answer", "choices", "also_right", "fact")


class CardChange(NamedTuple):
    pack: str
    old: Card
    new: Card


@dataclass(frozen=True)
class Update:
    """The preview of an import. Saving its ``packs`` carries it out."""

    name: str
    """Of the pack that takes the new cards. It need not exist yet."""
    changed: tuple[CardChange, ...]
    """In any pack. Where two old cards become the same card, one of them goes."""
    added: tuple[Card, ...]
    missing: tuple[Card, ...]
    """The pack's cards that the file lacks."""
    removed: tuple[Card, ...]
    unchanged: int
    repeats: int
    """Cards that the file has more than once."""
    reorders: bool
    """Otherwise the pack's cards stay put, and new ones go last."""
    packs: tuple[Pack, ...] = field(repr=False)
    """Those that it touches, as they will be."""

    @property
    def is_empty(self) -> bool:
        return not (self.changed or self.added or self.removed or self.reorders)


def plan(
    name: str,
    cards: Sequence[Card],
    packs: Sequence[Pack],
    deck: str | None = None,
    mode: Mode = "merge",
    language: str | None = None,
) -> Update:
    """``packs`` are all the imported ones. ``deck`` is for new cards that name none.

    ``language`` is for the file's cards, and for those of the pack that have none.
    """
    pack = next((pack for pack in packs if pack.name == name), Pack(name, ()))
    file = _distinct((replace(card, language=language) for card in cards) if language else cards)
    matches = _matches(file, packs)
    if mode == "add":
        matches = [match for match in matches if match.old.wording_id == match.new.wording_id]
    own = [match for match in matches if match.pack == name]
    is_new_edition = mode == "replace" or (
        mode == "merge" and len(own) * 2 >= min(len(file), len(pack.cards))
    )
    if is_new_edition:  # among mostly other questions, a similar question is only one more
        old = _without(pack.cards, (match.old for match in own))
        own += _reworded(name, old, _without(file, (match.new for match in own)))
    new, its_language = _without(file, (match.new for match in own)), pack.language
    added = deal((replace(card, language=card.language or its_language) for card in new), deck)
    missing = _without(pack.cards, (match.old for match in own))
    removed = missing if mode == "replace" else ()

    # What the host added on the phone stays, unless the file is to have the last word on it.
    preserved = [f for f in _OPTIONAL_FIELDS if mode == "merge" or not _any_has(file, f)]
    updated = [] if mode == "add" else [_updated(match, preserved) for match in own]
    changed = [change for change in updated if change.old != change.new]
    elsewhere = _corrections(match for match in matches if match.pack != name)

    appended = [*_applied(changed, _without(pack.cards, removed)), *added]
    if language:
        appended = [replace(card, language=card.language or language) for card in appended]
    ordered = _in_order(appended, file, own) if is_new_edition else appended
    return Update(
        name=name,
        changed=(*changed, *elsewhere),
        added=added,
        missing=missing,
        removed=removed,
        unchanged=len(own) - len(changed),
        repeats=len(cards) - len(file),
        reorders=ordered != appended,
        packs=(Pack(name, tuple(ordered)), *_corrected_packs(elsewhere, packs)),
    )


def correct_copies(old: Card, new: Card, packs: Sequence[Pack]) -> list[Pack]:
    """Those of the packs that have a card's old wording, with its new answer."""
    copies = [
        Pack(pack.name, tuple(card for card in pack.cards if card.wording_id == old.wording_id))
        for pack in packs
    ]
    return _corrected_packs(_corrections(_matches([new], copies)), packs)


def pack_for(name: str, cards: Sequence[Card], packs: Sequence[Pack], mode: Mode = "merge") -> str:
    """The pack that a file of this name is a new edition of, or else the name itself.

    A second download is called "Years (1)". Under any other name, the file must hold most of the
    pack, and correct it or add little, and that guess is never grounds for removing cards.
    """
    if any(pack.name == name for pack in packs):
        return name
    original = re.sub(r"(?i)(\s*\(\d+\)|[ -]+copy( \d+)?)+$", "", name).casefold()
    matches = _matches(_distinct(cards), packs)
    shared = Counter(match.pack for match in matches)
    corrected = {change.pack for change in _corrections(matches)}
    for pack in sorted(packs, key=lambda pack: -shared[pack.name]):
        count = shared[pack.name]
        if count and pack.name.casefold() == original:
            return pack.name
        least_share = 0.2 if pack.name in corrected else 0.75
        is_most = count >= max(2, 0.75 * len(pack.cards), least_share * len(cards))
        if mode == "merge" and is_most:
            return pack.name
    return name


def deal(cards: Iterable[Card], deck: str | None = None) -> tuple[Card, ...]:
    """Gives ``deck``, or else the smallest trivia deck, to each that names none. Drops repeats."""
    distinct = _distinct(cards)
    sizes = Counter(card.deck for card in distinct)
    dealt = []
    for card in distinct:
        if card.deck is None:
            card = replace(card, deck=deck or min(TRIVIA_DECKS, key=lambda name: sizes[name]))
            sizes[card.deck] += 1
        dealt.append(card)
    return tuple(dealt)


def language_code(typed: str) -> str | None:
    """Such as "he" for "he-IL". None if there is no such language."""
    from babel import localedata  # slow to load

    found = re.fullmatch(r"([a-z]{2,3})(?:[-_]\w{2,8})*", typed.strip().lower())
    return found[1] if found and localedata.exists(found[1]) else None


def overridden(packs: Sequence[Pack]) -> dict[str, tuple[str, ...]]:
    """By card id, the later packs that ask the same. While one is in play, that card is not.

    A host's card also overrides one that ships with another answer.
    """
    asked: dict[Hashable, list[tuple[Pack, Card]]] = defaultdict(list)
    found: dict[str, tuple[str, ...]] = {}
    texts = [list(map(_text, pack.cards)) for pack in packs]
    copies = Counter(text for of_pack in texts for text in of_pack)
    for pack, of_pack in zip(packs, texts, strict=True):
        cards = zip(pack.cards, of_pack, strict=True)
        mine = [(_question(card), card) for card, text in cards if copies[text] > 1]
        for question, card in mine:
            drawn = asked.get(_text(card), ()) if card.picture else ()
            for earlier, old in (*asked.get(question, ()), *drawn):
                if old.id != card.id and _stands_in(card, old, earlier):
                    found[old.id] = (*found.get(old.id, ()), pack.name)
        for question, card in mine:
            asked[_text(card) if _is_drawn(card) else question].append((pack, card))
    return found


def _is_drawn(card: Card) -> bool:
    """An export has such a picture as another file, so the copy is known by its words."""
    return (card.picture or "").endswith(".svg")


def _stands_in(card: Card, old: Card, its_pack: Pack) -> bool:
    if _is_drawn(old):
        return _answer(old) == _answer(card) or old.fact == card.fact != ""
    ships = its_pack.name == BUILTIN or its_pack.game
    return _could_be_the_same(old, card) if ships else _answer(old) == _answer(card)


def _matches(file: Sequence[Card], packs: Sequence[Pack]) -> list[CardChange]:
    """Each stored card that asks what a card of the file asks, with that card."""
    if not packs:
        return []
    by_wording = {card.wording_id: card for card in file}
    by_question, by_words = _unique(file, _question), _unique(file, _words)
    texts, matches = set(map(_text, file)), []
    for pack in packs:
        candidates = [card for card in pack.cards if _text(card) in texts]
        # A question that comes twice, such as "Name this tune", has more than one answer.
        asked_once = _unique(candidates, _question)
        for old in candidates:
            new = by_wording.get(old.wording_id)
            if not new and (question := _question(old)) in asked_once:
                new = by_question.get(question)
            new = new or by_words.get(_words(old))
            if new and not _media_differ(old, new) and _could_be_the_same(old, new):
                matches.append(CardChange(pack.name, old, new))
    return matches


def _reworded(pack: str, old: Sequence[Card], new: Sequence[Card]) -> list[CardChange]:
    """Pairs the cards that still have their text or their answer, the most alike first."""
    pairs: list[CardChange] = []
    taken: set[str] = set()
    for shared in (_text, _answer):
        old_groups, new_groups = _grouped(old, shared), _grouped(new, shared)
        for key, group in old_groups.items():
            if len(group) * len(new_groups[key]) > MAX_COMPARISONS:
                continue
            scored = [
                (_likeness(one, other), one, other) for one in group for other in new_groups[key]
            ]
            for score, one, other in sorted(scored, key=lambda entry: -entry[0]):
                if score >= MIN_LIKENESS and taken.isdisjoint((one.wording_id, other.wording_id)):
                    taken |= {one.wording_id, other.wording_id}
                    pairs.append(CardChange(pack, one, other))
    return pairs


def _likeness(one: Card, other: Card) -> float:
    if (one.answer is None) != (other.answer is None):
        return 0
    if _text(one) != _text(other):
        return SequenceMatcher(None, _text(one)[:200], _text(other)[:200], False).ratio()
    if _answer(one) != _answer(other) and _media_differ(one, other):
        return 0
    mine, theirs = ({card.answer, *card.choices, *card.media} for card in (one, other))
    return 1 + len(mine & theirs)


def _updated(match: CardChange, preserved: Sequence[str]) -> CardChange:
    """To the file's card, with the old one's values where the file gives none."""
    pack, old, new = match
    blank = [name for name in ("deck", "language", *preserved) if getattr(new, name) is None]
    return CardChange(pack, old, replace(new, **{name: getattr(old, name) for name in blank}))


def _corrections(matches: Iterable[CardChange]) -> list[CardChange]:
    """A card of another pack takes only the file's answer. Its round and points are that pack's."""
    changes = []
    for pack, old, new in matches:
        if old.wording_id == new.wording_id and old.also_right == new.also_right:
            continue  # nearly every card of a large file, so it must be quick
        card = replace(old, picture=new.picture or old.picture, sound=new.sound or old.sound)
        same_others = not new.choices or set(old.also_right) == set(new.also_right)
        if not (same_others and _answer(old) == _answer(new)):
            card = replace(card, **{name: getattr(new, name) for name in _ANSWER_FIELDS})
        if card != old:
            changes.append(CardChange(pack, old, card))
    return changes


def _applied(changes: Iterable[CardChange], cards: Iterable[Card]) -> tuple[Card, ...]:
    """A corrected card keeps its id, and so its sticker."""
    becomes = {old.id: replace(new, stored_id=old.id) for _, old, new in changes}
    return tuple(becomes.get(card.id, card) for card in cards)


def _corrected_packs(changes: Sequence[CardChange], packs: Sequence[Pack]) -> list[Pack]:
    names = {change.pack for change in changes}
    return [Pack(pack.name, _applied(changes, pack.cards)) for pack in packs if pack.name in names]


def _in_order(cards: Sequence[Card], file: Sequence[Card], own: Sequence[CardChange]) -> list[Card]:
    """The file's order. A card that the file lacks stays behind the one that it followed."""
    places = {card.wording_id: place for place, card in enumerate(file)}
    matched = {old.id: places[new.wording_id] for _, old, new in own}
    ranked, place = [], -1
    for card in cards:
        place = places.get(card.wording_id, matched.get(card.id, place))
        ranked.append((place, card))
    return [card for _, card in sorted(ranked, key=lambda entry: entry[0])]


def _text(card: Card) -> str:
    return normalised(card.text).rstrip("?.: ")


def _answer(card: Card) -> str:
    return normalised(card.answer or "")


def _words(card: Card) -> Hashable:
    return _text(card), _answer(card)


def _question(card: Card) -> Hashable:
    return _text(card), card.media, card.answer is None


def _media_differ(one: Card, other: Card) -> bool:
    """A card that has only gained or lost its picture is still the same card."""
    pairs = (one.picture, other.picture), (one.sound, other.sound)
    return any(mine and theirs and mine != theirs for mine, theirs in pairs)


def _could_be_the_same(one: Card, other: Card) -> bool:
    """With wholly other choices, "Which is the odd one out?" is another question."""
    mine, theirs = set(map(normalised, one.choices)), set(map(normalised, other.choices))
    return _answer(one) == _answer(other) or not (mine and theirs and mine.isdisjoint(theirs))


def _any_has(cards: Iterable[Card], name: str) -> bool:
    return any(getattr(card, name) is not None for card in cards)


def _grouped(cards: Iterable[Card], key: Callable[[Card], Hashable]) -> dict[Hashable, list[Card]]:
    groups = defaultdict(list)
    for card in cards:
        groups[key(card)].append(card)
    return groups


def _unique(cards: Iterable[Card], key: Callable[[Card], Hashable]) -> dict[Hashable, Card]:
    return {value: group[0] for value, group in _grouped(cards, key).items() if len(group) == 1}


def _distinct(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(group[0] for group in _grouped(cards, lambda card: card.wording_id).values())


def _without(cards: Iterable[Card], others: Iterable[Card]) -> tuple[Card, ...]:
    wordings = {card.wording_id for card in others}
    return tuple(card for card in cards if card.wording_id not in wordings)
