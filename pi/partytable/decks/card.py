"""What a card is. Pure, so that the table may import it."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal, get_args

import msgspec

from partytable.signals.typed_codes import printed_card, printed_code
from partytable.text import InContext, Plural, Text
from partytable.text.words import one_line

TRIVIA_DECKS = ("latke-lore", "spin-class", "jam-packed")
TATER_TOTS = "tater-tots"
POT_O_GELT = "pot-o-gelt"
ANY_DECK = "any"
"""To draw from: every card that has an answer, whatever its deck."""
DECK_NAMES = {
    "latke-lore": Text("Latke Lore"),
    "spin-class": Text("Spin Class"),
    "jam-packed": Text("Jam-Packed"),
    TATER_TOTS: Text("Tater Tots"),
    POT_O_GELT: Text("Pot o’ Gelt"),
}
"""A deck's place here is in the codes on printed cards, so it must never change."""
NO_DECK = 9
"""In place of a deck in the code of a game's own card."""
DECK_TITLES = {deck: str(name) for deck, name in DECK_NAMES.items()}
"""In English, as files have them."""
VERDICTS = {"True": InContext("answer", "True"), "False": InContext("answer", "False")}
"""A true-or-false card keeps these two in every language, and the catalogue words them."""
BUILTIN = "builtin"
"""The name of the pack that ships. A game's own pack is called ``builtin/KEY``."""
LONGEST_PACK_NAME = 60
CARD_ID = "[0-9a-f]{16}"
MOST_TREATS = 99
"""What one prompt may pay, wherever it was written."""
MAX_POINTS = 1_000_000
MAX_TIME_LIMIT = 600
"""In seconds."""
MEDIA_TYPES = {"jpg": "image/jpeg", "png": "image/png", "svg": "image/svg+xml", "mp3": "audio/mpeg"}
"""Only a game's own cards have SVG."""
PictureId = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{32}\.(jpg|png)$")]
SoundId = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{32}\.mp3$")]
"""Each is a hash of the file's bytes, and its extension."""
Points = Annotated[int, msgspec.Meta(ge=0, le=MAX_POINTS)]
TimeLimit = Annotated[int, msgspec.Meta(ge=1, le=MAX_TIME_LIMIT)]

Reward = Literal["treat", "pick", "swap", "nothing"]
Cost = Literal["lose-treat", "lose-perk", "give-treat"]
"""Only a bought card's tag has one. ``give-treat`` is paid by the spinner, to ``who``."""
Who = Literal["spinner", "left", "right", "everyone", "others", "chosen", "fewest"]
WHO_WORDS: dict[Who, Text] = {
    "spinner": InContext("gets a reward", "you"),
    "left": InContext("gets a reward", "the player on your left"),
    "right": InContext("gets a reward", "the player on your right"),
    "everyone": InContext("gets a reward", "everyone"),
    "others": InContext("gets a reward", "everyone else"),
    "chosen": InContext("gets a reward", "the winner"),
    "fewest": InContext("gets a reward", "whoever has the fewest Treats"),
}


@dataclass(frozen=True)
class Effect:
    """What a Pot o' Gelt prompt pays once it is done.

    ``chosen`` is one player, whom the table picks; ``fewest`` is everyone level on fewest Treats.
    """

    reward: Reward | Cost
    who: Who = "spinner"
    count: Annotated[int, msgspec.Meta(ge=1, le=MOST_TREATS)] = 1
    """How many Treats. Other rewards come once."""

    @property
    def words(self) -> Text:
        """Such as "2 Treats for everyone"."""
        who = WHO_WORDS[self.who]
        if self.reward == "treat":
            return Plural("{n} Treat for {who}", "{n} Treats for {who}", self.count, who=who)
        if self.reward == "pick":
            return Text("Pick a Perk for {who}", who=who)
        if self.reward == "swap":
            return Text("A swap for {who}", who=who)
        if self.reward == "lose-treat":
            return Plural("{n} Treat from {who}", "{n} Treats from {who}", self.count, who=who)
        if self.reward == "lose-perk":
            return Text("A Perk from {who}", who=who)
        if self.reward == "give-treat":
            return Plural(
                "{n} of your Treats for {who}", "{n} of your Treats for {who}", self.count, who=who
            )
        return Text("Just for fun")


class BadValue(ValueError):
    """One field of a card or an effect is wrong."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(cause)
        self.key, self.cause = key, cause


def parse_effect(fields: Mapping[str, object], *, may_cost: bool = False) -> Effect:
    """From a file or a form, where the count may be text. Raises BadValue."""
    rewards = get_args(Reward) + (get_args(Cost) if may_cost else ())
    try:
        effect = msgspec.convert(fields, Effect, strict=False)
        if effect.reward in rewards:
            return effect
        key = "reward"
    except msgspec.ValidationError as error:
        place = re.search(r"`\$\.(\w+)`$", str(error))
        key = place[1] if place else "reward"  # the only field that can be missing
    given = f"“{fields.get(key, '')!s:.40}”"
    if key == "count":
        cause = Text(
            "count is a number from 1 to {most}, not {given}", most=MOST_TREATS, given=given
        )
    else:
        words = ", ".join(WHO_WORDS if key == "who" else rewards)
        cause = Text("{key} is one of {words}, not {given}", key=key, words=words, given=given)
    raise BadValue(key, cause)


@dataclass(frozen=True)
class Card:
    """A trivia question or, without an answer, a Pot o' Gelt prompt."""

    deck: str | None
    """A key of DECK_TITLES. None in a game's own pack, and until an import has been dealt."""
    text: str
    answer: str | None
    choices: tuple[str, ...] = ()
    """All options, the answer among them. True-or-false cards have ("True", "False")."""
    fact: str = ""
    """A line that teaches something, shown with the answer."""
    effect: Effect | None = None
    """A prompt without one leaves the outcome to the table."""
    also_right: tuple[str, ...] = ()
    """Other choices that count as right: a Kahoot question can have several."""
    language: str | None = None
    """A code such as "he". None where nobody has said."""
    stored_id: str | None = field(default=None, compare=False, repr=False)
    """The card's id, where a correction or a translation has changed its wording."""
    pictures: tuple[str, ...] = field(default=(), compare=False)
    """A drawing's name for each choice. A spreadsheet's copy has none, yet is the same card."""
    performance: bool = field(default=False, compare=False)
    """Whether a prompt earns applause. A spreadsheet's copy loses this too."""
    round: str | None = None
    """The round or category that the host put it in."""
    points: Points | None = None
    seconds: TimeLimit | None = None
    picture: PictureId | None = None
    """The id of a picture that is part of the question. The store has its bytes."""
    sound: SoundId | None = None
    """Likewise, of a sound."""
    number: int | None = field(default=None, compare=False, repr=False)
    """What is printed on it. The store gives it once, so that no correction outdates a print."""

    @property
    def media(self) -> tuple[str, ...]:
        """The ids of its picture and sound."""
        return tuple(media for media in (self.picture, self.sound) if media)

    @property
    def texts(self) -> tuple[str, ...]:
        """All the host's words that may be shown."""
        return (self.text, self.answer or "", self.fact, self.round or "", *self.choices)

    def is_in(self, deck: str) -> bool:
        return self.answer is not None if deck == ANY_DECK else self.deck == deck

    def accepts(self, choice: str) -> bool:
        return choice == self.answer or choice in self.also_right

    @property
    def id(self) -> str:
        """Stable across decks, packs, releases and corrections. Tags and saved games store it."""
        return self.stored_id or self.wording_id

    @cached_property
    def wording_id(self) -> str:
        """The same for the same question, answer, picture and sound, on any table."""
        parts = (self.text, self.answer or "", *self.media)
        key = "\0".join(" ".join(part.split()).casefold() for part in parts)
        return hashlib.sha256(key.encode("utf-8", "replace")).hexdigest()[:16]


@dataclass(frozen=True)
class Pack:
    """Cards that came together, such as one imported file, in the host's order."""

    name: str
    cards: tuple[Card, ...]

    @property
    def game(self) -> str:
        """The key of the game that ships it, and alone may deal it. Otherwise empty."""
        return ""

    def translated(self, language: str) -> dict[str, Card]:
        """Its cards in a language, by id. Only packs that ship have any but their own."""
        return {}

    @property
    def numbers(self) -> dict[str, int]:
        """Each card's printed number, by id. Those that ship are numbered by their place."""
        return {card.id: card.number or place for place, card in enumerate(self.cards, 1)}

    @property
    def rounds(self) -> tuple[str, ...]:
        """Their names, in the order in which they begin."""
        return tuple(dict.fromkeys(card.round for card in self.cards if card.round))

    @property
    def language(self) -> str | None:
        """That of all its cards, if they share one."""
        languages = {card.language for card in self.cards}
        return languages.pop() if len(languages) == 1 else None


def deck_sizes(cards: Iterable[Card]) -> dict[str, int]:
    """In the decks' order, without the empty ones."""
    sizes = Counter(card.deck for card in cards)
    return {deck: sizes[deck] for deck in DECK_TITLES if sizes[deck]}


def pdf_name(pack: str) -> str:
    return re.sub(r"[^\w -]", "_", pack[:LONGEST_PACK_NAME]) + ".pdf"


def pack_named(name: str, packs: Sequence[Pack]) -> Pack | None:
    """By its exact name or, failing that, in any case."""
    for same in (str, str.casefold):
        for pack in packs:
            if same(pack.name) == same(name):
                return pack
    return None


def name_for_pack(wanted: str, packs: Sequence[Pack]) -> str | None:
    """An existing pack's name, however it was typed, or a tidy new one. None if it cannot serve."""
    name = one_line(wanted)
    if not name or name.casefold().partition("/")[0] == BUILTIN:
        return None
    if pack := pack_named(name, packs):
        return pack.name
    return name if len(name) <= LONGEST_PACK_NAME else None


@dataclass(frozen=True)
class Tag:
    """An NFC sticker on a real card."""

    uid: str
    """Upper-case hex: 8, 14 or 20 digits."""
    deck: str
    card: str | None = None
    """The Card.id, where the table has the card's text."""
    effect: Effect | None = None
    """What this Pot o' Gelt card paid last time, where its text is unknown."""


def code_of(card: Card) -> str:
    """What ``deck print --codes`` puts on a card. It names the card and its deck."""
    return printed_code(list(DECK_NAMES).index(card.deck) if card.deck else NO_DECK, card.id)


def printed_tag(uid: str) -> Tag | None:
    """The tag that such a code stands for. None for any other UID, or a card of no deck."""
    decks = list(DECK_NAMES)
    place, card = printed_card(uid) or (len(decks), "")
    return Tag(uid, decks[place], card) if place < len(decks) else None
