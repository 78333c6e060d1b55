"""Telling the table which sticker is on which real card, from the pads and the TV."""

from collections.abc import Iterator
from functools import partial

from partytable.decks.card import BUILTIN, Card, Pack, Tag
from partytable.decks.names import DECK_NAMES
from partytable.signals.events import ReaderSignal, Scan, SwitchSignal
from partytable.signals.reader import is_phone
from partytable.table.menus import open_menu, submenu
from partytable.table.notices import PHONE_IS_NO_CARD
from partytable.table.room import Room
from partytable.table.scene import Ask, Choice, Scene, choice
from partytable.table.settings import LANGUAGE
from partytable.table.views.cues import Sound
from partytable.table.views.evening import Page, Tagging
from partytable.table.views.view import Screen
from partytable.text import Plural, Text

DOCUMENT = "tagging"
"""For each stack of printed cards, the id of the card at which tagging stopped."""
READER_ADVICE = {
    "absent": Text("No card reader found. Plug it in, and carry on."),
    "crowd": Text("Two cards at once. Lift one."),
}
QUOTED = 60


def tagging_choice(room: Room) -> Choice:
    page = Page(
        Text("Tag real cards"), (Text("Put an NFC sticker on each card. Then scan each one once."),)
    )
    return submenu(
        room, "tagging", page, partial(_sources, room), Text("Teach the reader your cards.")
    )


def _sources(room: Room) -> Iterator[Choice]:
    for pack in room.saved.library.packs:
        cards = _as_printed(room, pack)
        title = (
            Text("Printed: built-in cards")
            if pack.name == BUILTIN
            else Text("Printed: {pack}", pack=pack.name)
        )
        page = Page(title, (Text("Keep the cards in the order in which they were printed."),))
        then = partial(open_menu, room, page, partial(_stacks, room, pack))
        yield choice(f"pack-{pack.name}", title, then, value=_share(room, cards))
    page = Page(Text("A bought box"), (Text("Sort the cards by category. Which stack is next?"),))
    yield submenu(room, "bought", page, partial(_categories, room))


def _stacks(room: Room, pack: Pack) -> Iterator[Choice]:
    def stack(key: str, title: str, cards: tuple[Card, ...], icon: str = "") -> Choice:
        def start() -> None:
            room.scenes.push(PrintedStack(room, pack, key, cards))

        return choice(key, title, start, value=_share(room, cards), icon=icon)

    if printed := _as_printed(room, pack):
        yield stack("all", Text("Every card"), printed)
    for deck, title in DECK_NAMES.items():
        cards = tuple(card for card in printed if card.deck == deck)
        if 0 < len(cards) < len(printed):
            yield stack(deck, Text("Only {deck}", deck=title), cards, deck)


def _as_printed(room: Room, pack: Pack) -> tuple[Card, ...]:
    """In the table's language, without the cards that its translation leaves out."""
    return tuple(pack.translated(room.setting(LANGUAGE)).values()) or pack.cards


def _categories(room: Room) -> Iterator[Choice]:
    def start(deck: str) -> None:
        room.scenes.push(BoughtStack(room, deck))

    for deck, title in DECK_NAMES.items():
        yield choice(deck, title, partial(start, deck), value=_bought(room, deck), icon=deck)


def _untagged(room: Room, cards: tuple[Card, ...]) -> list[int]:
    tagged = {tag.card for tag in room.saved.library.tags.values()}
    return [place for place, card in enumerate(cards) if card.id not in tagged]


def _share(room: Room, cards: tuple[Card, ...]) -> str:
    return Text("{part} of {all}", part=len(cards) - len(_untagged(room, cards)), all=len(cards))


def _bought(room: Room, deck: str) -> str:
    tags = room.saved.library.tags.values()
    return Plural("{n} tagged", "{n} tagged", sum(t.deck == deck and not t.card for t in tags))


class Stack(Scene):
    """What both kinds of stack share: phones are refused, and a sticker in use asks first."""

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._message = ""
        self._disputed: Tag | None = None
        """The new meaning of a sticker that has one already."""

    def scanned(self, uid: str) -> None:
        raise NotImplementedError

    def bind(self, tag: Tag) -> None:
        raise NotImplementedError

    def choices(self) -> Iterator[Choice]:
        raise NotImplementedError

    @property
    def message(self) -> str:
        return READER_ADVICE.get(self.room.devices.reader, self._message)

    def ask(self) -> Ask:
        if self._disputed:
            keep = choice("keep", Text("Leave it as it is"), self._settle)
            rebind = choice(
                "rebind", Text("Use it for this card"), partial(self._settle, self._disputed)
            )
            return Ask(Text("This sticker is in use"), (keep, rebind))
        return Ask("", tuple(self.choices()))

    def signal(self, signal: SwitchSignal | ReaderSignal) -> bool:
        if isinstance(signal, Scan):
            # The next card answers an open question with "leave it", so the scanning never stalls.
            self._settle()
            self.ask_serial += 1
            if is_phone(signal.uid):
                self.tell(PHONE_IS_NO_CARD, Sound.REFUSE)
            else:
                self.scanned(signal.uid)
        return False

    def escape(self) -> None:
        if self._disputed:
            self._settle()
        else:
            super().escape()

    def tell(self, message: str, sound: Sound | None = None) -> None:
        self._message = message
        if sound:
            self.room.cue(sound)

    def offer(self, tag: Tag) -> None:
        old = self.room.saved.library.tags.get(tag.uid)
        if old is None or (old.deck, old.card) == (tag.deck, tag.card):
            self.bind(old or tag)
            return
        self._disputed = tag
        if card := self.room.saved.library.card(old.card):
            text = " ".join(card.text.split())
            quote = text[:QUOTED].rstrip() + "…" * (len(text) > QUOTED)
            message = Text("It belongs to “{card}”", card=quote)
        else:
            message = Text("It belongs to a {deck} card", deck=DECK_NAMES[old.deck])
        self.tell(message, Sound.WARNING)

    def _settle(self, rebound: Tag | None = None) -> None:
        self._disputed = None
        self.tell("")
        if rebound:
            self.bind(rebound)


class PrintedStack(Stack):
    """Cards whose texts the table has, one after another as they were printed."""

    def __init__(self, room: Room, pack: Pack, key: str, cards: tuple[Card, ...]) -> None:
        super().__init__(room)
        self._name, self._cards = f"{pack.name}/{key}", cards
        self._printed_as = {card.id: number for number, card in enumerate(pack.cards, 1)}
        self._just_bound: str | None = None
        self._gaps_only = False
        left_at = room.saved.document(DOCUMENT).get(self._name)
        places = [place for place, card in enumerate(cards) if card.id == left_at]
        self._go((places or _untagged(room, cards) or [0])[0])

    @property
    def _card(self) -> Card | None:
        """None once the last one is behind us."""
        return self._cards[self._place] if self._place < len(self._cards) else None

    def screen(self) -> Screen:
        if (card := self._card) is None:
            left = len(_untagged(self.room, self._cards))
            line = (
                Plural("{n} card still to tag.", "{n} cards still to tag.", left)
                if left
                else Text("Every card is tagged.")
            )
            return Page(Text("That was the last card"), (line,))
        assert card.deck
        count = len(self._cards)
        title = Text("Scan card {number}", number=self._printed_as[card.id])
        progress = Text("{part} of {all}", part=self._place + 1, all=count)
        return Tagging(title, card.deck, card, progress, self._place / count, self.message)

    def choices(self) -> Iterator[Choice]:
        back = partial(self._go, max(0, self._place - 1))
        previous = choice("previous", Text("Back one card"), back, help=Text("To scan it again."))
        if self._card:
            yield choice(
                "skip", Text("Skip"), self._onward, help=Text("It comes again at the end.")
            )
            yield previous
            yield choice(
                "first",
                Text("Start over"),
                partial(self._again, False),
                help=Text("Tags are kept."),
            )
            yield choice(
                "done",
                Text("Stop for now"),
                self.room.scenes.pop,
                help=Text("The table keeps your place."),
            )
        else:
            if _untagged(self.room, self._cards):
                yield choice("skipped", Text("Tag the rest"), partial(self._again, True))
            yield choice("done", Text("Done"), self.room.scenes.pop)
            yield previous

    def scanned(self, uid: str) -> None:
        if (card := self._card) is None:
            return
        assert card.deck
        if uid == self._just_bound:
            self.tell(Text("That was the card before. Scan the one on the screen."), Sound.REFUSE)
        else:
            self.offer(Tag(uid, card.deck, card.id))

    def bind(self, tag: Tag) -> None:
        self.room.saved.library.bind(tag)
        self.room.cue(Sound.SCAN)
        self._onward()
        self._just_bound = tag.uid

    def _again(self, gaps_only: bool) -> None:
        self._gaps_only, self._place = gaps_only, -1
        self._onward()

    def _onward(self) -> None:
        count = len(self._cards)
        places = _untagged(self.room, self._cards) if self._gaps_only else range(count)
        self._go(next((place for place in places if place > self._place), count))

    def _go(self, place: int) -> None:
        self._place, self._just_bound = place, None
        places = {k: v for k, v in self.room.saved.document(DOCUMENT).items() if k != self._name}
        self.tell("")
        if card := self._card:
            places[self._name] = card.id
            if not _untagged(self.room, (card,)):
                self.tell(Text("This card has a sticker already. Skip it, or scan it again."))
        self.room.saved.write(DOCUMENT, places)


class BoughtStack(Stack):
    """Cards of which the table learns only the category."""

    def __init__(self, room: Room, deck: str) -> None:
        super().__init__(room)
        self._deck = deck
        self._bound: list[tuple[str, Tag | None]] = []
        """Each scan, with what its sticker meant before."""

    def screen(self) -> Screen:
        title = Text("Scan every {deck} card", deck=DECK_NAMES[self._deck])
        return Tagging(title, self._deck, None, _bought(self.room, self._deck), None, self.message)

    def choices(self) -> Iterator[Choice]:
        yield choice("done", Text("Done"), self.room.scenes.pop)
        if self._bound:
            yield choice("undo", Text("Undo the last scan"), self._undo)

    def scanned(self, uid: str) -> None:
        old = self.room.saved.library.tags.get(uid)
        if old and old.deck == self._deck:
            self.tell(Text("That one is in this stack already."), Sound.MOVE)
        else:
            self.offer(Tag(uid, self._deck))

    def bind(self, tag: Tag) -> None:
        self._bound.append((tag.uid, self.room.saved.library.tags.get(tag.uid)))
        self.room.saved.library.bind(tag)
        self.room.cue(Sound.SCAN)

    def _undo(self) -> None:
        uid, before = self._bound.pop()
        if before:
            self.room.saved.library.bind(before)
        else:
            self.room.saved.library.unbind(uid)
        self.tell(Text("Undone."), Sound.UNDO)
