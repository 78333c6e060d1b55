"""Getting a card: from a deck on screen, or from the real box and the reader."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from partytable.decks.card import ANY_DECK, BUILTIN, DECK_NAMES, POT_O_GELT, Card, Pack, Tag
from partytable.kit.play import KitPlay, RestartAfterPause, Skipped
from partytable.kit.translation import Translator
from partytable.signals.events import SECOND, ReaderState, Scan
from partytable.signals.reader import is_phone
from partytable.signals.typed_codes import printed_card
from partytable.table.notices import PHONE_IS_NO_CARD
from partytable.table.room import Room
from partytable.table.scene import Choice
from partytable.table.script import Choose, Heard
from partytable.table.views.cards import CardFace
from partytable.table.views.cues import Sound
from partytable.table.views.view import Option
from partytable.text import Text

ON_SCREEN, UNTAGGED = "screen", "untagged"
"""Where a card came from, as ``notes.scans`` has it in place of a tag's UID."""
READ_IT_OUT = Option(UNTAGGED, Text("Read it out, no scan"))
USE_THE_SCREEN = Option(ON_SCREEN, Text("Use a card on screen"))


@dataclass(frozen=True)
class Drawn:
    deck: str
    """A key of DECK_NAMES or, for a card that a game deals itself, any title."""
    card: Card | None
    """None where only the real card has the text."""
    real: bool = False
    tag: Tag | None = None
    instead: tuple[Choice, ...] = ()
    """Another way to get a card, where nobody was asked which they wanted."""

    @property
    def id(self) -> str:
        """What the record notes of it, so that it does not come again."""
        return self.card.id if self.card else self.tag.uid if self.tag else ""

    def face(self, room: Room, seat: int | None) -> CardFace:
        if self.card is None:
            return CardFace(self.deck, "", room.now)
        return Translator(room, seat).face(self.card, self.deck, room.now)


async def draw(play: KitPlay[Any], deck: str, real: bool = False) -> Drawn:
    """The turn's card, for the active player or for all. Undo and resume bring the same one back.

    On screen it is one that nobody has seen, or else the one seen longest ago. A real one is
    scanned by the judge. ``ANY_DECK`` is always on screen, under the name of the card's round.
    """
    room, tags = play.room, play.room.saved.library.tags
    source = play.notes.scans.get(play.turn_number) if real and deck != ANY_DECK else ON_SCREEN
    known = source in (ON_SCREEN, UNTAGGED) or _fits(play, tags.get(source or ""), deck)
    if not known and room.devices.reader == "ready":
        source, known = await _scan(play, deck), True
        _note_source(play, source)
    if not known:
        instead = Choice(USE_THE_SCREEN, partial(_use_the_screen, play))
        drawn = Drawn(deck, None, real=True, instead=(instead,))
    elif source == ON_SCREEN:
        card = _deal(play, deck)
        drawn = Drawn(_title(play, card) if deck == ANY_DECK else deck, card)
    else:
        tag = room.saved.library.tags.get(source or "")
        drawn = Drawn(deck, _printed(room, tag) if tag else None, real=True, tag=tag)
    if drawn.id:  # or else the judge simply takes another from the box
        scan = drawn.tag.uid if drawn.tag else None
        play.in_hand = Skipped(play.turn_number, deck, drawn.id, len(play.lines), scan)
    room.cue(Sound.CARD, *play.seats_of(() if play.active is None else (play.active,)))
    return drawn


def peek(play: KitPlay[Any], decks: Iterable[str]) -> tuple[CardFace, ...]:
    """The card that each deck would give, for ``play.upcoming``."""
    translator = _translator(play)
    tops = ((deck, _top(play, deck)) for deck in decks)
    return tuple(translator.face(card, deck, since=0) for deck, card in tops if card)


# On screen


def _deal(play: KitPlay[Any], deck: str) -> Card | None:
    room, dealt = play.room, play.notes.cards
    place = f"{play.turn_number}/{deck}"
    card = room.saved.library.card(dealt.get(place))
    if card is None or not card.is_in(deck) or card.id in play.cards_out():
        card = _top(play, deck)
        if card is None:
            return None
        is_first = not any(key.endswith(deck) for key in dealt)
        if is_first and deck in room.saved.empty_decks(play.spec.key):
            name = DECK_NAMES[deck]
            gap = Text("Your decks have no {deck} cards, so built-in ones fill in.", deck=name)
            room.say(gap, 8 * SECOND)
        play.note(cards={**dealt, place: card.id})
    room.saved.library.saw(card)
    return card


def _top(play: KitPlay[Any], deck: str) -> Card | None:
    """A skipped card comes again only when its deck has no other, and a used one after that."""
    skipped = [skip.card for skip in play.notes.skipped]
    out = set(play.cards_out())
    card = _first(play, deck, out.union(skipped)) or _first(play, deck, out)
    # One of the five decks falls back on the real box instead.
    return card or (_first(play, deck, ()) if deck == ANY_DECK else None)


def _first(play: KitPlay[Any], deck: str, out: Collection[str]) -> Card | None:
    library, translator = play.room.saved.library, _translator(play)
    for_a_bot = play.active is not None and play.is_bot(play.active)
    for ids in _piles(play, deck):
        unsuitable = None
        for card in (library.card(each) for each in ids if each not in out):
            if card and card.is_in(deck):
                if translator.can_ask(card) and not (for_a_bot and _needs_a_person(card)):
                    return card
                unsuitable = unsuitable or card
        if unsuitable:
            return unsuitable
    return None


def _needs_a_person(card: Card) -> bool:
    """Any challenge but one for the whole room has a part for the spinner."""
    for_the_room = card.effect is not None and card.effect.who in ("everyone", "fewest")
    return card.answer is None and (card.performance or not for_the_room)


def _is_a_quiz(pack: Pack) -> bool:
    return not pack.game and any(card.round and card.points for card in pack.cards[:1])


def _piles(play: KitPlay[Any], deck: str) -> Iterator[Iterable[str]]:
    saved, seed = play.room.saved, f"{play.seed}/{deck}"
    yield play.stacked(deck)
    off = saved.packs_left_out(play.spec.key)
    # A warm-up must not give away the quiz that the host has prepared for later.
    if quizzes := {pack.name for pack in saved.library.packs if _is_a_quiz(pack)}:
        yield saved.library.chosen(deck, off | quizzes).unseen(seed)
    yield saved.library.freshest(deck, off, seed)
    # The rules may still count the cards of a pack that has gone since the game began.
    imported = frozenset(pack.name for pack in saved.library.packs) - {BUILTIN}
    yield saved.library.freshest(deck, imported, seed)


def _title(play: KitPlay[Any], card: Card | None) -> str:
    return (card and Translator(play.room, None).at_the_table(card).round) or play.spec.title


def _translator(play: KitPlay[Any]) -> Translator:
    return Translator(play.room, None if play.active is None else play.seats[play.active])


# From the real box


@dataclass(frozen=True)
class _Retag:
    uid: str


_Event = Scan | ReaderState | _Retag | str


async def _scan(play: KitPlay[Any], deck: str) -> str:
    """Waits for a real card of the deck. The pads can always go on without one."""
    room = play.room
    reader = play.judge_of(play.players[0] if play.active is None else play.active)

    async def ask(message: str = "", disputed: str = "") -> _Event:
        ways: dict[Option, _Event] = {READ_IT_OUT: UNTAGGED, USE_THE_SCREEN: ON_SCREEN}
        if disputed:
            ways[Option("retag", Text("Its tag is wrong"))] = _Retag(disputed)
        ready = room.devices.reader == "ready"
        usual = Text("Touch it to the reader") if ready else Text("No reader: use the pads")
        headline = Text("{name}, draw a {deck} card", name=play.name(reader), deck=DECK_NAMES[deck])
        wanted = CardFace(deck, "", room.now, wanted=True)
        play.show(headline, message or usual, wanted, about=reader)
        # The reader may come unplugged in a pause.
        heard = Heard(Scan) | Heard(ReaderState) | RestartAfterPause(play)
        return await (Choose(ways, play.seats[reader]) | heard)

    event = await ask()
    while not isinstance(event, str):
        match event:
            case ReaderState(state=state):
                event = await ask(Text("One card at a time, please") if state == "crowd" else "")
            case Scan(uid=uid) if is_phone(uid):
                room.cue(Sound.REFUSE)
                event = await ask(PHONE_IS_NO_CARD)
            case Scan(uid=uid) if tag := room.saved.library.tags.get(uid):
                objection = _objection(play, tag, deck)
                room.cue(Sound.REFUSE if objection else Sound.SCAN)
                event = await ask(objection, uid if tag.deck != deck else "") if objection else uid
            case Scan(uid=uid) if printed_card(uid):  # any of a deck has a tag by now
                room.cue(Sound.REFUSE)
                event = await ask(Text("That card belongs to another game. Draw another!"))
            case Scan(uid=uid) | _Retag(uid=uid):
                event = await _learn_deck(play, reader, uid, deck) or await ask()
    return event


async def _learn_deck(play: KitPlay[Any], reader: int, uid: str, due: str) -> _Event | None:
    """Gives the card as if it were scanned again, or whatever came instead. None is "Back"."""
    room, known = play.room, play.room.saved.library.tags.get(uid)
    headline = Text("A new card! Which deck is it from?")
    if known:
        headline = Text("Which deck is it really from?")
    decks: dict[Option, str | None] = {
        Option(deck, DECK_NAMES[deck], icon=deck): deck
        for deck in sorted(DECK_NAMES, key=lambda deck: deck != due)
    }
    decks[Option("back", Text("Back"))] = None
    room.cue(Sound.SCAN)
    play.show(headline, about=reader)
    answer = await (Choose(decks, play.seats[reader]) | Heard(Scan) | Heard(ReaderState))
    if not isinstance(answer, str):
        return answer
    room.saved.library.bind(known if known and known.deck == answer else Tag(uid, answer))
    return Scan(room.now, uid)


def _objection(play: KitPlay[Any], tag: Tag, deck: str) -> str:
    if tag.deck != deck:
        found, wanted = DECK_NAMES[tag.deck], DECK_NAMES[deck]
        return Text("That one is {found}. This turn needs {wanted}.", found=found, wanted=wanted)
    if tag.uid in (out := play.cards_out()) or tag.card in out:
        return Text("Somebody has already won that card. Draw another!")
    return ""


def _fits(play: KitPlay[Any], tag: Tag | None, deck: str) -> bool:
    return tag is not None and not _objection(play, tag, deck)


def _printed(room: Room, tag: Tag) -> Card | None:
    card = room.saved.library.card(tag.card)
    if card is None or (card.answer is None) != (tag.deck == POT_O_GELT):
        return None
    room.saved.library.saw(card)
    return card


def _note_source(play: KitPlay[Any], source: str) -> None:
    play.note(scans={**play.notes.scans, play.turn_number: source})


def _use_the_screen(play: KitPlay[Any]) -> None:
    _note_source(play, ON_SCREEN)
    play.next_script()
