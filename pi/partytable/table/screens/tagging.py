"""Teaching the table which sticker is on which real card, from the pads and the TV."""

from collections.abc import Iterator
from functools import partial

from partytable.decks.card import BUILTIN, DECK_NAMES, Card, Pack, Tag
from partytable.signals.events import Scan
from partytable.signals.reader import is_phone
from partytable.table.menus import Submenu, opening
from partytable.table.notices import PHONE_IS_NO_CARD
from partytable.table.room import Room
from partytable.table.saved.documents import TaggingPlaces
from partytable.table.scene import Choice, choice
from partytable.table.script import Choose, Heard, Scripted
from partytable.table.settings import LANGUAGE
from partytable.table.views.cues import Sound
from partytable.table.views.evening import Page, Tagging
from partytable.table.views.view import Option, Screen
from partytable.text import Plural, Text

READER_ADVICE = {
    "absent": Text("No card reader found. Plug it in, and carry on."),
    "crowd": Text("Two cards at once. Lift one."),
}
QUOTED = 60
DONE = Option("done", Text("Done"))


def tagging_choice(room: Room) -> Choice:
    advice = Text("Put an NFC sticker on each card. Then scan each one once.")
    menu = Submenu(room, Page(Text("Tag real cards"), (advice,)), partial(_sources, room))
    return menu.choice("tagging", help=Text("Teach the reader your cards."))


def _sources(room: Room) -> Iterator[Choice]:
    for pack in room.saved.library.packs:
        if pack.game:  # a sticker needs a deck, so its cards are scanned by their codes
            continue
        title = Text("Printed: {pack}", pack=pack.name)
        if pack.name == BUILTIN:
            title = Text("Printed: built-in cards")
        page = Page(title, (Text("Keep the cards in the order in which they were printed."),))
        menu = Submenu(room, page, partial(_stacks, room, pack))
        yield menu.choice(f"pack-{pack.name}", value=_share(room, _as_printed(room, pack)))
    page = Page(Text("A bought box"), (Text("Sort the cards by category. Which stack is next?"),))
    yield Submenu(room, page, partial(_categories, room)).choice("bought")


def _stacks(room: Room, pack: Pack) -> Iterator[Choice]:
    def stack(key: str, title: str, cards: tuple[Card, ...], icon: str = "") -> Choice:
        start = opening(PrintedStack, room, pack, key, cards)
        return choice(key, title, start, value=_share(room, cards), icon=icon)

    if printed := _as_printed(room, pack):
        yield stack("all", Text("Every card"), printed)
    for deck, title in DECK_NAMES.items():
        cards = tuple(card for card in printed if card.deck == deck)
        if 0 < len(cards) < len(printed):
            yield stack(deck, Text("Only {deck}", deck=title), cards, deck)


def _as_printed(room: Room, pack: Pack) -> tuple[Card, ...]:
    """In the table's language, without the cards that its translation leaves out."""
    cards = pack.translated(room.setting(LANGUAGE)).values() or pack.cards
    return tuple(sorted(cards, key=lambda card: card.number or 0))


def _categories(room: Room) -> Iterator[Choice]:
    for deck, title in DECK_NAMES.items():
        start = opening(BoughtStack, room, deck)
        yield choice(deck, title, start, value=_bought(room, deck), icon=deck)


def _untagged(room: Room, cards: tuple[Card, ...]) -> list[int]:
    tagged = {tag.card for tag in room.saved.library.tags.values()}
    return [place for place, card in enumerate(cards) if card.id not in tagged]


def _share(room: Room, cards: tuple[Card, ...]) -> str:
    return Text("{part} of {all}", part=len(cards) - len(_untagged(room, cards)), all=len(cards))


def _bought(room: Room, deck: str) -> str:
    tags = room.saved.library.tags.values()
    return Plural("{n} tagged", "{n} tagged", sum(t.deck == deck and not t.card for t in tags))


class _Stack(Scripted):
    """What both kinds of stack share: phones are refused, and a sticker in use asks first."""

    _message = ""
    _asking = False
    _early_scan: Scan | None = None
    _last_menu: tuple[Option, ...] | None = None

    @property
    def message(self) -> str:
        return READER_ADVICE.get(self.room.devices.reader, self._message)

    def tell(self, message: str, sound: Sound | None = None) -> None:
        self._message = message
        if sound:
            self.room.cue(sound)

    async def step_or_scan(self, *steps: Option) -> str | Scan:
        """A step's key, or a scan. After a step, the cursor stays where it was."""
        options = {step: step.key for step in steps}
        while True:
            start = self.cursor[1] if steps == self._last_menu else 0
            event = self._early_scan or await (Choose(options, start=start) | Heard(Scan))
            self._early_scan = self._last_menu = None
            if not isinstance(event, Scan):
                self._last_menu = steps
                return event
            if not is_phone(event.uid):
                self.tell("")
                return event
            self.tell(PHONE_IS_NO_CARD, Sound.REFUSE)

    async def bind(self, tag: Tag) -> bool:
        """False if the sticker keeps the meaning that it has."""
        library = self.room.saved.library
        old = library.tags.get(tag.uid)
        if old and (old.deck, old.card) == (tag.deck, tag.card):
            tag = old
        elif old and not await self._may_replace(old):
            return False
        library.bind(tag)
        self.room.cue(Sound.SCAN)
        return True

    async def _may_replace(self, old: Tag) -> bool:
        """The next card answers with "leave it", so that the scanning never stalls."""
        message = Text("It belongs to a {deck} card", deck=DECK_NAMES[old.deck])
        if card := self.room.saved.library.card(old.card):
            text = " ".join(card.text.split())
            quote = text[:QUOTED].rstrip() + "…" * (len(text) > QUOTED)
            message = Text("It belongs to “{card}”", card=quote)
        self.tell(message, Sound.WARNING)
        keep = Option("keep", Text("Leave it as it is"))
        rebind = Option("rebind", Text("Use it for this card"))
        question = Choose({keep: False, rebind: True}, title=Text("This sticker is in use"))
        self._asking = True
        answer = await (question | Heard(Scan))
        self._asking, self._early_scan = False, answer if isinstance(answer, Scan) else None
        self.tell("")
        return answer is True

    def escape(self) -> None:
        if self._asking:
            self.waiting.done(False)
        else:
            super().escape()


class PrintedStack(_Stack):
    """Cards whose texts the table has, one after another as they were printed."""

    def __init__(self, room: Room, pack: Pack, key: str, cards: tuple[Card, ...]) -> None:
        super().__init__(room)
        self._name, self._cards = f"{pack.name}/{key}", cards
        self._printed_as = pack.numbers
        self.run(self._tag_each(), then=room.scenes.pop)

    async def _tag_each(self) -> None:
        left_at = self.room.saved.read(TaggingPlaces).get(self._name)
        places = [place for place, card in enumerate(self._cards) if card.id == left_at]
        self._go((places or _untagged(self.room, self._cards) or [0])[0])
        gaps_only = False
        while (event := await self.step_or_scan(*self._steps())) != "done":
            card = self._card
            match event:
                case "skip":
                    self._go(self._after(self._place, gaps_only))
                case "previous":
                    self._go(max(0, self._place - 1))
                case "first" | "skipped":
                    gaps_only = event == "skipped"
                    self._go(self._after(-1, gaps_only))
                case Scan() if card and event.uid == self._just_bound:
                    again = Text("That was the card before. Scan the one on the screen.")
                    self.tell(again, Sound.REFUSE)
                case Scan() if card and card.deck:
                    if await self.bind(Tag(event.uid, card.deck, card.id)):
                        self._go(self._after(self._place, gaps_only), just_bound=event.uid)

    def _steps(self) -> Iterator[Option]:
        if self._card:
            yield Option("skip", Text("Skip"), help=Text("It comes again at the end."))
        else:
            if _untagged(self.room, self._cards):
                yield Option("skipped", Text("Tag the rest"))
            yield DONE
        yield Option("previous", Text("Back one card"), help=Text("To scan it again."))
        if self._card:
            yield Option("first", Text("Start over"), help=Text("Tags are kept."))
            yield Option("done", Text("Stop for now"), help=Text("The table keeps your place."))

    @property
    def _card(self) -> Card | None:
        """None once the last one is behind us."""
        return self._cards[self._place] if self._place < len(self._cards) else None

    def _after(self, place: int, gaps_only: bool) -> int:
        count = len(self._cards)
        places = _untagged(self.room, self._cards) if gaps_only else range(count)
        return next((each for each in places if each > place), count)

    def _go(self, place: int, just_bound: str | None = None) -> None:
        self._place, self._just_bound = place, just_bound
        places = {k: v for k, v in self.room.saved.read(TaggingPlaces).items() if k != self._name}
        self.tell("")
        if card := self._card:
            places[self._name] = card.id
            if not _untagged(self.room, (card,)):
                self.tell(Text("This card has a sticker already. Skip it, or scan it again."))
        self.room.saved.save(places, TaggingPlaces)

    def screen(self) -> Screen:
        if (card := self._card) is None:
            left = len(_untagged(self.room, self._cards))
            rest = Plural("{n} card still to tag.", "{n} cards still to tag.", left)
            line = rest if left else Text("Every card is tagged.")
            return Page(Text("That was the last card"), (line,))
        assert card.deck
        count = len(self._cards)
        title = Text("Scan card {number}", number=self._printed_as[card.id])
        progress = Text("{part} of {all}", part=self._place + 1, all=count)
        return Tagging(title, card.deck, card, progress, self._place / count, self.message)


class BoughtStack(_Stack):
    """Cards of which the table learns only the category."""

    def __init__(self, room: Room, deck: str) -> None:
        super().__init__(room)
        self._deck = deck
        self.run(self._tag_each(), then=room.scenes.pop)

    async def _tag_each(self) -> None:
        library = self.room.saved.library
        bound: list[tuple[str, Tag | None]] = []  # each scan, with what its sticker meant before
        while True:
            undo = [Option("undo", Text("Undo the last scan"))] if bound else []
            match await self.step_or_scan(DONE, *undo):
                case "done":
                    return
                case "undo":
                    uid, before = bound.pop()
                    if before:
                        library.bind(before)
                    else:
                        library.unbind(uid)
                    self.tell(Text("Undone."), Sound.UNDO)
                case Scan(uid=uid):
                    before = library.tags.get(uid)
                    if before and before.deck == self._deck:
                        self.tell(Text("That one is in this stack already."), Sound.MOVE)
                    elif await self.bind(Tag(uid, self._deck)):
                        bound.append((uid, before))

    def screen(self) -> Screen:
        title = Text("Scan every {deck} card", deck=DECK_NAMES[self._deck])
        return Tagging(title, self._deck, None, _bought(self.room, self._deck), None, self.message)
